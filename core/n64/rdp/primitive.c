#include "n64/rdp/primitive.h"

static Edge decode_edge(uint64_t word) {
    return (Edge){sign_extend((uint32_t)(word >> 32), 28), sign_extend((uint32_t)word, 30)};
}

static i32x4 join_halves(uint64_t integers, uint64_t fractions) {
    const i32x4 reversed = (i32x4)zip_low_16((i16x8)(u64x2){fractions}, (i16x8)(u64x2){integers});
    return SHUFFLE(reversed, reversed, 3, 2, 1, 0);
}

static void decode_block(Primitive *primitive, int vector, const uint64_t *words) {
    primitive->value[vector] = join_halves(words[0], words[2]);
    primitive->dx[vector] = join_halves(words[1], words[3]);
    primitive->de[vector] = join_halves(words[4], words[6]);
    primitive->dy[vector] = join_halves(words[5], words[7]);
}

static void decode_triangle(Primitive *primitive, const uint64_t *words) {
    primitive->left_major = rdp_field(words[0], TRI_LEFT_MAJOR);
    primitive->max_level = rdp_field(words[0], TRI_MAX_LEVEL);
    primitive->tile = rdp_field(words[0], TRI_TILE);
    primitive->bottom = sign_extend(rdp_field(words[0], TRI_YL), 14);
    primitive->middle = sign_extend(rdp_field(words[0], TRI_YM), 14);
    primitive->top = sign_extend(rdp_field(words[0], TRI_YH), 14);
    primitive->lower = decode_edge(words[1]);
    primitive->major = decode_edge(words[2]);
    primitive->upper = decode_edge(words[3]);
    words += 4;
    if (primitive->opcode & TRIANGLE_SHADE) decode_block(primitive, RGBA, words), words += 8;
    if (primitive->opcode & TRIANGLE_TEXTURE) decode_block(primitive, STWZ, words), words += 8;
    const bool has_depth = primitive->opcode & TRIANGLE_DEPTH;
    const uint64_t first = has_depth ? words[0] : 0, second = has_depth ? words[1] : 0;
    primitive->value[STWZ][3] = (int32_t)(first >> 32);
    primitive->dx[STWZ][3] = (int32_t)first;
    primitive->de[STWZ][3] = (int32_t)(second >> 32);
    primitive->dy[STWZ][3] = (int32_t)second;
}

static void decode_rectangle_texture(Primitive *primitive, uint64_t word) {
    const i32x4 ds = {(int16_t)(word >> 16) * 2048}, dt = {0, (int16_t)word * 2048};
    const bool flipped = primitive->opcode == RDP_FLIPPED_RECTANGLE;
    primitive->value[STWZ] = (i32x4){(int16_t)(word >> 48) * 65536, (int16_t)(word >> 32) * 65536};
    primitive->dx[STWZ] = flipped ? dt : ds;
    primitive->de[STWZ] = primitive->dy[STWZ] = flipped ? ds : dt;
}

static void decode_rectangle(Primitive *primitive, const Rdp *rdp, const uint64_t *words) {
    const bool whole_lines = rdp_mode(rdp, MODE_CYCLE_TYPE) >= CYCLE_COPY;
    primitive->left_major = true;
    primitive->top = (int32_t)rdp_field(words[0], RECT_Y0);
    primitive->middle = primitive->bottom =
        (int32_t)rdp_field(words[0], RECT_Y1) | (whole_lines ? 3 : 0);
    primitive->major.x = (int32_t)rdp_field(words[0], RECT_X0) << 14;
    primitive->upper.x = primitive->lower.x = (int32_t)rdp_field(words[0], RECT_X1) << 14;
    if (primitive->opcode == RDP_FILL_RECTANGLE) return;
    primitive->tile = rdp_field(words[0], RECT_TILE);
    decode_rectangle_texture(primitive, words[1]);
}

static void derive_steps(Primitive *primitive, int vector, i32x4 step_bits) {
    const i32x4 de = primitive->de[vector] & ~0x1ff, dy = primitive->dy[vector] & ~0x1ff;
    primitive->step[vector] = (u32x4)(primitive->dx[vector] & step_bits);
    primitive->fine_step[vector] = (u32x4)(primitive->dx[vector] >> 8 & ~1);
    if (primitive->late) primitive->tilt[vector] = (u32x4)((de >> 2) - (dy >> 2)) * 3;
}

void decode_primitive(Primitive *primitive, const Rdp *rdp, const uint64_t *words, Origin origin) {
    *primitive = (Primitive){.opcode = (RdpOpcode)rdp_opcode(words[0]), .origin = origin};
    if (rdp_is_triangle(primitive->opcode)) decode_triangle(primitive, words);
    else decode_rectangle(primitive, rdp, words);
    primitive->late = primitive->left_major == (primitive->major.slope < 0);
    derive_steps(primitive, RGBA, splat_i32(~0x1f));
    derive_steps(primitive, STWZ, (i32x4){~0x1f, ~0x1f, ~0x1f, ~0});
}
