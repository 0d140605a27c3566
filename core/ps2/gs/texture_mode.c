// From registers to the mode: the texture, its levels and its filters.
#include "ps2/gs/chip.h"

enum { SIZE_SHIFT_LIMIT = 10, LAST_FILTER = 5 };

static uint32_t period_holding(uint32_t texel) {
    return texel ? 2U << (31 - __builtin_clz(texel)) : 1;
}

static void resolve_axis(TextureAxis *axis, Limits *limits, Wrap wrap, uint32_t size, uint32_t min,
                         uint32_t max) {
    *axis = (TextureAxis){size - 1, 0, size};
    if (wrap == WRAP_REGION_REPEAT) *axis = (TextureAxis){min, max, period_holding(min)};
    if (wrap == WRAP_REGION_CLAMP && max >= size)
        *axis = (TextureAxis){period_holding(max) - 1, 0, period_holding(max)};
    *limits =
        (Limits){wrap == WRAP_REPEAT || wrap == WRAP_REGION_REPEAT, 0, (int32_t)axis->period - 1};
    if (wrap == WRAP_REGION_CLAMP) *limits = (Limits){false, (int32_t)MIN(min, max), (int32_t)max};
}

static uint32_t level_size(uint32_t shift, uint32_t level) {
    return MAX(1U, 1U << MIN(shift, SIZE_SHIFT_LIMIT) >> level);
}

// The address and width of each level are laid out as in TEX0.
static uint64_t level_buffer(const Gs *gs, uint32_t level) {
    if (!level) return context_register(gs, GS_TEX0_1);
    return context_register(gs, level <= 3 ? GS_MIPTBP1_1 : GS_MIPTBP2_1) >>
           (level - 1) % 3 * GS_LOW_MIPTBP1_TBP2;
}

static Level resolve_level(const Gs *gs, uint32_t number) {
    const uint64_t tex0 = context_register(gs, GS_TEX0_1), clamp = context_register(gs, GS_CLAMP_1);
    const uint64_t texa = gs->state.registers[GS_TEXA], buffer = level_buffer(gs, number);
    Level level = {.key = {GS_GET(buffer, TEX0, TBP0), GS_GET(buffer, TEX0, TBW),
                           GS_GET(tex0, TEX0, PSM), GS_GET(texa, TEXA, TA0),
                           GS_GET(texa, TEXA, TA1), GS_GET(texa, TEXA, AEM)}};
    resolve_axis(&level.key.u, &level.u, (Wrap)GS_GET(clamp, CLAMP, WMS),
                 level_size(GS_GET(tex0, TEX0, TW), number), GS_GET(clamp, CLAMP, MINU) >> number,
                 GS_GET(clamp, CLAMP, MAXU) >> number);
    resolve_axis(&level.key.v, &level.v, (Wrap)GS_GET(clamp, CLAMP, WMT),
                 level_size(GS_GET(tex0, TEX0, TH), number), GS_GET(clamp, CLAMP, MINV) >> number,
                 GS_GET(clamp, CLAMP, MAXV) >> number);
    return level;
}

static void resolve_filters(TextureMode *texture, uint64_t tex1) {
    const uint32_t shrink = MIN(GS_GET(tex1, TEX1, MMIN), LAST_FILTER);
    const uint32_t last_level = MIN(GS_GET(tex1, TEX1, MXL), LEVEL_LIMIT - 1);
    texture->enlarges_smoothly = GS_GET(tex1, TEX1, MMAG);
    texture->shrinks_smoothly = shrink == 1 || shrink >= 4;
    texture->mipmap = shrink < 2 ? MIPMAP_NONE : shrink % 2 ? MIPMAP_LINEAR : MIPMAP_NEAREST;
    texture->last_level = texture->mipmap ? last_level : 0;
    texture->uses_lod =
        last_level && (texture->mipmap || texture->shrinks_smoothly != texture->enlarges_smoothly);
    texture->lod_scale = GS_GET(tex1, TEX1, LCM) ? 0 : (float)(16 << GS_GET(tex1, TEX1, L));
    texture->lod_bias = (float)sign_extend(GS_GET(tex1, TEX1, K), GS_WIDTH_TEX1_K);
}

void texture_mode_resolve(Gs *gs, uint32_t prim) {
    TextureMode *texture = &gs->mode.texture;
    const uint64_t tex0 = context_register(gs, GS_TEX0_1);
    texture->function = (TextureFunction)GS_GET(tex0, TEX0, TFX);
    texture->has_alpha = GS_GET(tex0, TEX0, TCC);
    texture->uses_uv = GS_GET(prim, PRIM, FST);
    texture->width = (float)(16 * level_size(GS_GET(tex0, TEX0, TW), 0));
    texture->height = (float)(16 * level_size(GS_GET(tex0, TEX0, TH), 0));
    resolve_filters(texture, context_register(gs, GS_TEX1_1));
    texture->perspective = !texture->uses_uv && (gs->mode.sloped || texture->uses_lod);
    texture->upright = !gs->mode.sloped && !texture->uses_lod;
    memset(gs->textures.of_level, 0, sizeof gs->textures.of_level);
    for (uint32_t level = 0; level <= texture->last_level; level++)
        texture->levels[level] = resolve_level(gs, level);
    palette_expand(gs, tex0, &texture->levels[0].key, texture->palette);
}
