// From registers to the mode: the buffers, the tests and the blend.
#include "ps2/gs/chip.h"
#include "ps2/gs/notes.h"

enum { SKIP_EVEN_ROWS = 2 }; // and one more skips the odd ones

static void resolve_window(Gs *gs) {
    Mode *mode = &gs->mode;
    const uint64_t offset = context_register(gs, GS_XYOFFSET_1);
    const uint64_t scissor = context_register(gs, GS_SCISSOR_1);
    mode->offset_x = (int32_t)GS_GET(offset, XYOFFSET, OFX);
    mode->offset_y = (int32_t)GS_GET(offset, XYOFFSET, OFY);
    mode->scissor = (Box){
        (int32_t)GS_GET(scissor, SCISSOR, SCAX0), (int32_t)GS_GET(scissor, SCISSOR, SCAY0),
        (int32_t)GS_GET(scissor, SCISSOR, SCAX1) + 1, (int32_t)GS_GET(scissor, SCISSOR, SCAY1) + 1};
    const int skipped = (int)GS_GET(gs->state.registers[GS_SCANMSK], SCANMSK, MSK);
    mode->rows = STAMP_Y != splat_i16(skipped - SKIP_EVEN_ROWS);
}

static bool same_buffer(const Buffer *a, const Buffer *b) {
    return a->swizzle == b->swizzle && a->base == b->base && a->page_row == b->page_row &&
           a->flip == b->flip;
}

// Fills in the tables as far as the scissor reaches. Only colour and depth formats can be drawn.
static const Surface *resolve_surface(Gs *gs, Surface *surface, uint32_t page, uint32_t psm) {
    const uint32_t width = GS_GET(context_register(gs, GS_FRAME_1), FRAME, FBW);
    const Buffer buffer =
        buffer_at(gs->swizzles, page * BLOCKS_PER_PAGE, width, psm_bits(psm) < 16 ? PSM_CT32 : psm);
    if (!same_buffer(&surface->buffer, &buffer)) surface->column_count = surface->row_count = 0;
    surface->buffer = buffer;
    const uint32_t corner = buffer_address(&buffer, 0, 0) / 2;
    const Box scissor = gs->mode.scissor;
    for (uint32_t *i = &surface->column_count; *i * STAMP_WIDTH < (uint32_t)scissor.right; ++*i)
        surface->columns[*i] = buffer_address(&buffer, *i * STAMP_WIDTH, 0) / 2 - corner;
    for (uint32_t *i = &surface->row_count; *i * STAMP_HEIGHT < (uint32_t)scissor.bottom; ++*i)
        surface->rows[*i] = buffer_address(&buffer, 0, *i * STAMP_HEIGHT) / 2;
    return surface;
}

static void resolve_buffers(Gs *gs) {
    Mode *mode = &gs->mode;
    const uint64_t frame = context_register(gs, GS_FRAME_1), zbuf = context_register(gs, GS_ZBUF_1);
    mode->frame = resolve_surface(gs, &gs->frames[mode->context], GS_GET(frame, FRAME, FBP),
                                  GS_GET(frame, FRAME, PSM));
    mode->depth = resolve_surface(gs, &gs->depths[mode->context], GS_GET(zbuf, ZBUF, ZBP),
                                  PSM_Z + GS_GET(zbuf, ZBUF, PSM));
}

static TestMode resolve_tests(const Gs *gs) {
    const uint64_t test = context_register(gs, GS_TEST_1);
    const int16_t reference = (int16_t)GS_GET(test, TEST, AREF);
    const int16_t ranges[8][3] = {
        {0, 255, true},         {0, 255},
        {reference, 255, true}, {0, reference},
        {reference, reference}, {reference, 255},
        {0, reference, true},   {reference, reference, true},
    };
    const int16_t *range = ranges[GS_GET(test, TEST, ATST)];
    const uint32_t frame_bits = gs->mode.frame->buffer.bits;
    const bool depth_on = GS_GET(test, TEST, ZTE);
    TestMode mode = {
        .alpha = GS_GET(test, TEST, ATE) && (range[0] > 0 || range[1] < 255 || range[2]),
        .low = range[0],
        .high = range[1],
        .inverted = range[2],
        .on_fail = (AlphaFail)GS_GET(test, TEST, AFAIL),
        // A 24-bit frame has no alpha to test.
        .destination = GS_GET(test, TEST, DATE) && frame_bits != 24,
        .destination_bit = GS_GET(test, TEST, DATM),
        .depth = depth_on ? (DepthTest)GS_GET(test, TEST, ZTST) : DEPTH_ALWAYS,
        .writes_depth = depth_on && !GS_GET(context_register(gs, GS_ZBUF_1), ZBUF, ZMSK),
    };
    if (mode.on_fail == FAIL_RGB_ONLY && frame_bits != 32) mode.on_fail = FAIL_FRAME_ONLY;
    mode.uses_depth = mode.writes_depth || mode.depth != DEPTH_ALWAYS;
    return mode;
}

static Equation resolve_equation(uint64_t alpha) {
    const uint32_t a = GS_GET(alpha, ALPHA, A), b = GS_GET(alpha, ALPHA, B);
    const uint32_t d = GS_GET(alpha, ALPHA, D);
    return (Equation){(int16_t)((a == BLEND_SOURCE) - (b == BLEND_SOURCE)),
                      (int16_t)((a == BLEND_DESTINATION) - (b == BLEND_DESTINATION)),
                      d == BLEND_SOURCE, d == BLEND_DESTINATION,
                      (BlendInput)MIN(GS_GET(alpha, ALPHA, C), BLEND_FIXED)};
}

static void resolve_dither(BlendMode *blend, uint64_t dimx) {
    for (int half = 0; half < 2; half++)
        for (int lane = 0; lane < STAMP_PIXELS; lane++) {
            const int low = 16 * (half * STAMP_HEIGHT + STAMP_Y[lane]) + 4 * STAMP_X[lane];
            blend->dither[half][lane] = (int16_t)sign_extend(bit_field(dimx, low, 3), 3);
        }
}

static BlendMode resolve_blend(const Gs *gs, uint32_t prim) {
    static const uint32_t written_on_fail[] = {0, ~0U, 0, ~ALPHA_BITS};
    const uint64_t *registers = gs->state.registers, alpha = context_register(gs, GS_ALPHA_1);
    const uint32_t frame_bits = gs->mode.frame->buffer.bits;
    const bool on = GS_GET(prim, PRIM, ABE) || gs->mode.smooth;
    BlendMode blend = {
        .on = on,
        .per_pixel = on && GS_GET(registers[GS_PABE], PABE, PABE),
        .clamps = GS_GET(registers[GS_COLCLAMP], COLCLAMP, CLAMP),
        .dithers = frame_bits == 16 && GS_GET(registers[GS_DTHE], DTHE, DTHE),
        .equation = on ? resolve_equation(alpha) : (Equation){.added_source = 1},
        .fixed_factor = (int16_t)GS_GET(alpha, ALPHA, FIX),
        .set_bits = GS_GET(context_register(gs, GS_FBA_1), FBA, FBA) << 31,
        .written = ~GS_GET(context_register(gs, GS_FRAME_1), FRAME, FBMSK),
        .written_on_fail = written_on_fail[gs->mode.test.on_fail],
    };
    if (frame_bits == 24) blend.written &= ~ALPHA_BITS;
    if (frame_bits == 24 && blend.equation.factor == BLEND_DESTINATION) {
        blend.equation.factor = BLEND_FIXED;
        blend.fixed_factor = 0x80;
    }
    if (blend.dithers) resolve_dither(&blend, registers[GS_DIMX]);
    return blend;
}

// The pages inside the scissor.
PageRange surface_pages(const Gs *gs, const Surface *surface) {
    const Box box = gs->mode.scissor;
    return buffer_pages(&surface->buffer, MIN(box.left, box.right - 1),
                        MIN(box.top, box.bottom - 1), box.right - 1, box.bottom - 1);
}

static bool reads_what_it_writes(const Gs *gs) {
    const Mode *mode = &gs->mode;
    const PageRange frame = surface_pages(gs, mode->frame), depth = surface_pages(gs, mode->depth);
    if (mode->test.destination || (mode->test.uses_depth && pages_overlap(frame, depth)))
        return true;
    for (uint32_t level = 0; mode->textured && level <= mode->texture.last_level; level++) {
        const PageRange texture = texture_pages(gs, &mode->texture.levels[level].key);
        if (pages_overlap(texture, frame)) return true;
        if (mode->test.writes_depth && pages_overlap(texture, depth)) return true;
    }
    return false;
}

static uint32_t stamp_work(const Mode *mode) {
    const uint32_t stages = mode->blend.on + mode->fogged + mode->test.alpha +
                            mode->test.destination + 2 * (mode->frame->buffer.bits == 16);
    const uint32_t texture = mode->texture.uses_lod ? WORK_MIPMAPS : WORK_TEXTURE;
    return WORK_STAMP + stages * WORK_STAGE + (mode->textured ? texture : 0);
}

void mode_resolve(Gs *gs) {
    Mode *mode = &gs->mode;
    const uint32_t prim = prim_in_force(&gs->state), type = GS_GET(prim, PRIM, PRIM);
    mode->context = GS_GET(prim, PRIM, CTXT);
    mode->lines = type == GS_LINE || type == GS_LINE_STRIP;
    mode->sloped = type != GS_POINT && type != GS_SPRITE;
    mode->gouraud = mode->sloped && GS_GET(prim, PRIM, IIP);
    mode->smooth = mode->sloped && GS_GET(prim, PRIM, AA1);
    mode->textured = GS_GET(prim, PRIM, TME);
    mode->fogged = GS_GET(prim, PRIM, FGE);
    mode->fog_colour = (uint32_t)gs->state.registers[GS_FOGCOL];
    resolve_window(gs);
    resolve_buffers(gs);
    mode->test = resolve_tests(gs);
    mode->blend = resolve_blend(gs, prim);
    if (mode->textured) texture_mode_resolve(gs, prim);
    mode->stamp_work = stamp_work(mode);
    mode->one_at_a_time = reads_what_it_writes(gs);
    mode->ready = true;
    gs_spend(gs, WORK_MODE);
    notes_mode(gs);
}
