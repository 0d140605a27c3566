#include "n64/rdp/checks.h"

#include "n64/rdp/pipeline.h"

typedef struct {
    Rdp *rdp;
    RdpState *state;
    const uint64_t *words;
    RdpOpcode opcode;
    Origin origin;
    const RdpSource *source;
} Check;

enum { BLEND_SHADE_ALPHA = 2, BLEND_ZERO };
enum { UNDER_TALL_SCISSOR = 1 << 16 }; // in `checked_kind`

// `check` is the function's own.
#define NOTE_AT(origin, name, ...) machine_note(check->rdp->machine, name, origin, __VA_ARGS__)
#define NOTE(name, ...) NOTE_AT(check->origin, name, __VA_ARGS__)
#define MODE(field) rdp_mode(check->rdp, field)

// A mode is blamed on the user's line that set it, or else on the primitive.
static Origin setter_of(const Check *check, RdpOpcode opcode) {
    const Origin origin = check->state->origins[opcode];
    return origin_unit(origin) > UNIT_BOARD ? origin : check->origin;
}

// ---- State

static void check_new_image(const Check *check) {
    enum { EXCEPTION_VECTORS_END = 0x400, SEARCH_WORK = 1024 };
    const uint64_t word = check->words[0];
    const uint32_t address = rdp_field(word, IMAGE_ADDRESS), format = rdp_field(word, IMAGE_FORMAT),
                   size = rdp_field(word, IMAGE_SIZE);
    if (address < EXCEPTION_VECTORS_END || address >= RDRAM_BYTES)
        NOTE("image-address", "this image is at 0x%x, %s; check the pointer", address,
             address < RDRAM_BYTES ? "over a console's exception vectors"
                                   : "past the end of RDRAM");
    else if (address % 64)
        NOTE("image-alignment",
             "a console needs an image to be aligned to 64 bytes; declare it with _Alignas(64)");
    const bool is_true =
        size >= SIZE_16 ? format == FORMAT_RGBA : format == FORMAT_CI || format == FORMAT_I;
    if (check->opcode == RDP_SET_COLOR_IMAGE) {
        check->state->image_room = check->rdp->room_at(check->rdp->board, address);
        check->state->extra_work += SEARCH_WORK;
    }
    if (check->opcode == RDP_SET_COLOR_IMAGE && size != SIZE_4 && !is_true)
        NOTE("image-format",
             "only the size decides how the RDP writes pixels, so these will be %s; give that "
             "format",
             size >= SIZE_16 ? "G_IM_FMT_RGBA" : "G_IM_FMT_I");
}

static void check_setting(const Check *check) {
    const uint64_t word = check->words[0];
    // These three travel with each primitive, and the texture image is only for loads.
    const bool needs_sync =
        check->opcode != RDP_SET_PRIM_COLOR && check->opcode != RDP_SET_PRIM_DEPTH &&
        check->opcode != RDP_SET_SCISSOR && check->opcode != RDP_SET_TEXTURE_IMAGE;
    if (needs_sync && check->state->busy.pipe && word != check->state->last[check->opcode]) {
        NOTE("pipe-sync", "on a console this change reaches the last pixels of the primitive "
                          "before it; put gDPPipeSync first");
        check->state->busy.pipe = false;
    }
    // All that was to be drawn with the last texture may have been culled.
    if (check->opcode == RDP_SET_COMBINE) check->state->has_new_texels = false;
    if (check->opcode == RDP_SET_COLOR_IMAGE || check->opcode == RDP_SET_DEPTH_IMAGE)
        check_new_image(check);
}

static void check_tile_change(const Check *check) {
    const uint32_t number = rdp_field(check->words[0], TILE_NUMBER);
    const RdpTile *tile = &check->state->tiles[number];
    const uint64_t old = check->opcode == RDP_SET_TILE ? tile->setting : tile->area;
    if (!(check->state->busy.tiles >> number & 1) || old == check->words[0]) return;
    NOTE("tile-sync",
         "the primitive before this is still using tile %u on a console; put gDPTileSync first",
         number);
    check->state->busy.tiles = 0;
}

// ---- Loads

static void check_palette_load(const Check *check, LoadShape shape, uint32_t start) {
    if (shape.rows > 1)
        NOTE("palette-rows",
             "a Load TLUT of more than one row hangs a console; give it the same first and last T");
    const uint32_t first = rdp_field(check->words[0], AREA_SL),
                   last = rdp_field(check->words[0], AREA_SH);
    if (last < first || last >= 4 * 256 || (first | last) % 4)
        NOTE("palette-range", "a Load TLUT takes whole entries from 0 to 255, and hangs a console "
                              "if the last is before the first; give from 1 to 256 of them");
    if (start < PALETTE_ADDRESS)
        NOTE("palette-address",
             "palettes are read from word 256 of TMEM up, but this one goes to word %u; add 256, "
             "as GS_PAL_HEAD does",
             start / 8);
    if (rdp_field(check->state->last[RDP_SET_TEXTURE_IMAGE], IMAGE_SIZE) != SIZE_16)
        NOTE(
            "palette-size",
            "palette entries have 16 bits; set the texture image to G_IM_SIZ_16b before this load");
}

// The step is rounded up, so with some widths a late row is taken for the next one too early.
static void check_row_step(const Check *check, LoadShape shape) {
    enum { WHOLE = 2048, LONGEST_CERTAIN_ROW = 45 };
    const uint32_t step = rdp_field(check->words[0], AREA_TH);
    const uint32_t row = step ? (WHOLE + step - 1) / step : 0;
    if (!row || row > LONGEST_CERTAIN_ROW || step != (WHOLE + row - 1) / row || shape.words < row)
        return;
    const uint32_t rows = shape.words / row;
    if ((rows * row - 1) * step / WHOLE != rows - 1)
        NOTE("block-width",
             "a block load cannot keep count of %u rows of %u bytes, so the lower ones are "
             "scrambled; load it as a tile, or make the width a power of two",
             rows, 8 * row);
}

static void check_load(const Check *check) {
    const uint64_t image = check->state->last[RDP_SET_TEXTURE_IMAGE];
    const uint64_t setting = check->state->tiles[rdp_field(check->words[0], AREA_TILE)].setting;
    const LoadShape shape = load_shape(check->words[0], image);
    const bool halved = check->opcode != RDP_LOAD_TLUT && tile_is_split(setting);
    const uint32_t start = 8 * rdp_field(setting, TILE_TMEM), room = TMEM_BYTES >> halved;
    const uint32_t size =
        (MAX(shape.rows, 1) - 1) * 8 * rdp_field(setting, TILE_LINE) + (8 * shape.words >> halved);
    if (check->state->busy.tmem & tmem_blocks(start, size))
        NOTE("load-sync", "the primitive before this is still reading these texels on a console; "
                          "put gDPLoadSync first");
    if (start + size > room)
        NOTE("tmem-overflow",
             "this load runs %u bytes past the end of TMEM, and wraps over its start; load less at "
             "a time, or use smaller texels",
             (start + size - room) << halved);
    if (rdp_field(image, IMAGE_SIZE) == SIZE_4)
        NOTE("load-4-bit", "a load from a 4-bit texture image hangs a console; load it as 8- or "
                           "16-bit texels, as gDPLoadTextureBlock_4b does");
    if (image % 8)
        NOTE("texture-alignment", "a load from an address that is not a multiple of 8 can hang a "
                                  "console; declare the array with _Alignas(8)");
    if (check->opcode == RDP_LOAD_TLUT) check_palette_load(check, shape, start);
    if (check->opcode == RDP_LOAD_BLOCK) check_row_step(check, shape);
    if (check->opcode == RDP_LOAD_BLOCK &&
        rdp_field(check->words[0], AREA_SH) >= rdp_field(check->words[0], AREA_SL) + 2048)
        NOTE("block-length", "a block load takes at most 2048 texels; load them as fewer 16-bit "
                             "ones, as gDPLoadTextureBlock does");
    check->state->has_new_texels = true;
    check->state->busy = (RdpBusy){};
}

// ---- Primitives

static void check_palette_use(const Check *check, uint64_t setting) {
    const uint32_t format = rdp_field(setting, TILE_FORMAT), size = rdp_field(setting, TILE_SIZE);
    const uint32_t palette = size == SIZE_4 ? rdp_field(setting, TILE_PALETTE) : 0;
    const bool to_indices =
        rdp_field(check->state->last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE) == SIZE_8;
    if (format == FORMAT_CI && size == SIZE_8 && rdp_field(setting, TILE_PALETTE))
        NOTE("palette-number",
             "8-bit indices reach all 256 entries, so their palette number is ignored; make it 0");
    if (!MODE(MODE_TLUT)) {
        if (format == FORMAT_CI && !to_indices)
            NOTE("palette-off", "this texture's indices are drawn as greys, since the palette is "
                                "off; add gDPSetTextureLUT(G_TT_RGBA16)");
    } else if (format != FORMAT_CI && (size >= SIZE_16 || format == FORMAT_IA)) {
        NOTE("palette-on", "the palette is on, so this texture's colours are taken for indices; "
                           "add gDPSetTextureLUT(G_TT_NONE)");
    } else if (!(check->state->loaded &
                 tmem_blocks(PALETTE_ADDRESS + 128 * palette, size == SIZE_4 ? 128 : 2048))) {
        NOTE("palette-not-loaded",
             "nothing has been loaded into palette %u; load it before this is drawn", palette);
    }
}

static void check_conversion(const Check *check, uint32_t format) {
    const bool converts = !MODE(MODE_FILTER_0) || MODE(MODE_CONVERT_ONE);
    if (format != FORMAT_YUV) {
        if (!MODE(MODE_FILTER_0))
            NOTE(
                "yuv-conversion",
                "this texture is converted as if it were YUV; add gDPSetTextureConvert(G_TC_FILT)");
    } else if (MODE(MODE_SAMPLE_2X2) &&
               (!MODE(MODE_CONVERT_ONE) || MODE(MODE_CYCLE_TYPE) != CYCLE_TWO)) {
        NOTE("yuv-filter", "filtering a YUV texture takes one cycle, and converting it another; "
                           "use G_CYC_2CYCLE with G_TC_FILTCONV, or G_TF_POINT");
    } else if (!converts) {
        NOTE("yuv-unconverted",
             "this YUV texture is drawn as if it were RGB; add gDPSetTextureConvert(G_TC_CONV)");
    }
}

// Whether a rectangle's last texel along S or T lies past the tile's, with no mask to bring it
// back.
static bool runs_past_tile(const Check *check, const RdpTile *tile, bool is_t) {
    const uint64_t box = check->words[0];
    const bool is_copy = MODE(MODE_CYCLE_TYPE) == CYCLE_COPY;
    const int32_t pixels = ((int32_t)rdp_field(box, is_t ? RECT_Y1 : RECT_X1) -
                            (int32_t)rdp_field(box, is_t ? RECT_Y0 : RECT_X0)) /
                               4 -
                           !is_copy;
    const int32_t start = (int16_t)(check->words[1] >> (is_t ? 32 : 48));
    const int32_t step = (int16_t)(check->words[1] >> (is_t ? 0 : 16)) / (is_copy && !is_t ? 4 : 1);
    const bool is_meant =
        rdp_field(tile->setting, is_t ? TILE_MASK_T : TILE_MASK_S) ||
        rdp_field(tile->setting, is_t ? TILE_SHIFT_T : TILE_SHIFT_S) ||
        (!is_copy && rdp_field(tile->setting, is_t ? TILE_CLAMP_T : TILE_CLAMP_S));
    return !is_meant && (start + pixels * step / 32) / 32 >
                            (int32_t)rdp_field(tile->area, is_t ? AREA_TH : AREA_SH) / 4 + !is_copy;
}

static void check_tile_edges(const Check *check, uint32_t number) {
    const RdpTile *tile = &check->state->tiles[number];
    if (!tile->area) {
        if (MODE(MODE_CYCLE_TYPE) != CYCLE_COPY &&
            (!rdp_field(tile->setting, TILE_MASK_S) || rdp_field(tile->setting, TILE_CLAMP_S)))
            NOTE("tile-size-not-set",
                 "tile %u has no size, so it shows one texel; add gDPSetTileSize", number);
    } else if (check->opcode == RDP_TEXTURE_RECTANGLE &&
               (runs_past_tile(check, tile, false) || runs_past_tile(check, tile, true))) {
        NOTE("past-tile", "this rectangle runs past its tile, %s",
             MODE(MODE_CYCLE_TYPE) == CYCLE_COPY
                 ? "and copy mode does not clamp; make it smaller, or give the tile a mask"
                 : "which has no mask and so cannot wrap; give it a mask, or G_TX_CLAMP if that is "
                   "meant");
    }
}

static void check_tile_use(const Check *check, uint32_t number) {
    static const uint8_t sizes_of_format[8] = {[FORMAT_RGBA] = 0xf,
                                               [FORMAT_YUV] = 0x4,
                                               [FORMAT_CI] = 0x3,
                                               [FORMAT_IA] = 0x7,
                                               [FORMAT_I] = 0x3};
    const RdpTile *tile = &check->state->tiles[number];
    const uint32_t format = rdp_field(tile->setting, TILE_FORMAT),
                   size = rdp_field(tile->setting, TILE_SIZE);
    const uint32_t start = rdp_field(tile->setting, TILE_TMEM);
    const int32_t rows =
        ((int32_t)rdp_field(tile->area, AREA_TH) - (int32_t)rdp_field(tile->area, AREA_TL)) / 4;
    const bool repeats = rdp_field(tile->setting, TILE_MASK_T);
    if (!tile->setting) {
        NOTE("tile-not-set",
             "this is textured from tile %u, which has not been set; load a texture, or use a "
             "combine mode without that texel",
             number);
        return;
    }
    if (!(check->state->loaded & tmem_blocks(8 * start, 8)))
        NOTE("texture-not-loaded",
             "nothing has been loaded to word %u of TMEM, where this texture starts; load it "
             "before this is drawn",
             start);
    else if (check->state->in_odd_row[start])
        NOTE("odd-row", "this texture starts in an odd row of the image that was loaded, so its "
                        "texels are swapped in pairs; start at an even row");
    if (!(sizes_of_format[format] >> size & 1) && !MODE(MODE_TLUT))
        NOTE("texel-format",
             "there is no texel format %u of %u bits; I and CI have 4 or 8, IA up to 16, and RGBA "
             "16 or 32",
             format, 4U << size);
    if (MODE(MODE_TLUT) && !repeats && rows < 512 &&
        8 * (int32_t)(start + (uint32_t)MAX(rows, 0) * rdp_field(tile->setting, TILE_LINE)) >=
            PALETTE_ADDRESS)
        NOTE("texture-in-palette", "with the palette on, texels must lie in the first 2048 bytes "
                                   "of TMEM; make the texture smaller, or draw it in parts");
    if (tile_is_split(tile->setting) && 8 * start >= TMEM_BYTES / 2)
        NOTE("split-address", "32-bit and YUV texels use both halves of TMEM, so their tile must "
                              "start below word 256");
    if (MODE(MODE_CYCLE_TYPE) != CYCLE_COPY) check_conversion(check, format);
    check_tile_edges(check, number);
    if (!rdp_is_triangle(check->opcode) && MODE(MODE_PERSPECTIVE))
        NOTE("rectangle-perspective", "a rectangle has no W to divide by, so it shows one texel; "
                                      "add gDPSetTexturePersp(G_TP_NONE)");
    check_palette_use(check, tile->setting);
}

static void check_fill(const Check *check) {
    if (rdp_field(check->state->last[RDP_SET_SCISSOR], SCISSOR_X0) / 4 % 4)
        NOTE("fill-scissor", "fill mode writes several pixels at once; put the scissor's left edge "
                             "at a multiple of 4");
    if (MODE(MODE_IMAGE_READ) || MODE(MODE_Z_COMPARE) ||
        (MODE(MODE_Z_UPDATE) && !MODE(MODE_Z_FROM_PRIM)))
        NOTE("fill-render-mode", "fill mode hangs a console if the render mode reads the image or "
                                 "uses depth; add gDPSetRenderMode(G_RM_NOOP, G_RM_NOOP2)");
    if (rdp_is_textured_rectangle(check->opcode) ||
        (rdp_is_triangle(check->opcode) && check->opcode != RDP_TRIANGLE))
        NOTE("fill-mode",
             "in fill mode everything has the fill colour; add gDPSetCycleType(G_CYC_1CYCLE)");
}

static void check_copy(const Check *check, uint32_t tile) {
    const uint32_t image_size = rdp_field(check->state->last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE);
    const uint32_t texel_size =
        MODE(MODE_TLUT) ? SIZE_16 : rdp_field(check->state->tiles[tile].setting, TILE_SIZE);
    const int32_t step =
        check->opcode == RDP_TEXTURE_RECTANGLE ? (int16_t)(check->words[1] >> 16) : 0;
    const uint32_t format = rdp_field(check->state->tiles[tile].setting, TILE_FORMAT);
    if (rdp_field(check->state->last[RDP_SET_SCISSOR], SCISSOR_X0))
        NOTE("copy-scissor", "copy mode can hang a console unless the scissor's left edge is 0; "
                             "move that, or use G_CYC_1CYCLE");
    if (MODE(MODE_Z_COMPARE) || MODE(MODE_Z_UPDATE))
        NOTE("copy-depth", "copy mode has no depth; add gDPSetRenderMode(G_RM_NOOP, G_RM_NOOP2)");
    if (image_size == SIZE_32)
        NOTE("copy-32-bit", "copy mode to a 32-bit image hangs a console; use G_CYC_1CYCLE");
    else if (check->opcode != RDP_TEXTURE_RECTANGLE)
        NOTE("copy-shape", "copy mode draws only upright texture rectangles; use G_CYC_1CYCLE");
    else if (texel_size != image_size || (format == FORMAT_IA && !MODE(MODE_TLUT)))
        NOTE("copy-texels",
             "copy mode converts nothing, so texels must be just like pixels; use G_CYC_1CYCLE");
    else if (image_size == SIZE_16 && step != 4096)
        NOTE("copy-step", "copy mode cannot scale or flip across: it needs a dsdx of 4 << 10, or a "
                          "sprite's scaleW of 1 << 10; use that, or G_CYC_1CYCLE");
}

static void check_missing_inputs(const Check *check, const Plan *plan) {
    const bool is_triangle = rdp_is_triangle(check->opcode);
    const bool blends_by_alpha = MODE(MODE_FORCE_BLEND) && plan->last_blend.opaque_passes;
    const bool alpha_matters =
        MODE(MODE_COVERAGE_TIMES_ALPHA) ||
        (!MODE(MODE_ALPHA_FROM_COVERAGE) && (blends_by_alpha || MODE(MODE_ALPHA_COMPARE)));
    const bool has_texture =
        is_triangle ? check->opcode & TRIANGLE_TEXTURE : check->opcode != RDP_FILL_RECTANGLE;
    const bool has_shade = is_triangle && check->opcode & TRIANGLE_SHADE;
    if (!has_shade && MODE(MODE_A_0) == BLEND_SHADE_ALPHA &&
        (plan->two_cycles || MODE(MODE_FORCE_BLEND)))
        NOTE("no-shade-alpha", "the blender weighs by SHADE's alpha, as fog does, and that is zero "
                               "here; use a render mode without fog");
    if (!plan->has_texel[0] && !plan->has_texel[1] && has_texture &&
        (!is_triangle || check->state->has_new_texels))
        NOTE("unused-texture",
             "this is textured, but the combiner uses no texel; use a mode such as G_CC_DECALRGBA");
    if (plan_reads(plan, PLANE_SHADE, ALPHA + alpha_matters) && !has_shade)
        NOTE("no-shade", "the combiner uses SHADE, which is zero here; %s",
             is_triangle && MODE(MODE_PERSPECTIVE)
                 ? "set G_SHADE in the geometry mode"
                 : "use a mode with PRIMITIVE in its place, or G_CC_DECALRGBA");
    if ((plan->has_texel[0] || plan->has_texel[1]) && !has_texture)
        NOTE("no-texture", "the combiner uses a texel, but this has no texture coordinates; %s",
             is_triangle ? "turn them on with gSPTexture" : "use G_CC_PRIMITIVE");
    if (plan->has_depth && !MODE(MODE_Z_FROM_PRIM) &&
        !(is_triangle && check->opcode & TRIANGLE_DEPTH))
        NOTE("no-depth",
             "the render mode uses depth, but this has none, so it is in front of everything; %s",
             is_triangle ? "set G_ZBUFFER in the geometry mode"
                         : "use a mode without ZB, or gDPSetDepthSource(G_ZS_PRIM)");
    if (plan->has_depth && MODE(MODE_Z_FROM_PRIM) && !check->state->last[RDP_SET_PRIM_DEPTH])
        NOTE("no-prim-depth",
             "the depth source is G_ZS_PRIM, but no depth has been given; add gDPSetPrimDepth");
    if (plan->has_depth && MODE(MODE_Z_FROM_PRIM) && is_triangle && check->opcode & TRIANGLE_DEPTH)
        NOTE("unused-depth", "this triangle's own depth is ignored, since the source is G_ZS_PRIM; "
                             "use G_ZS_PIXEL, or clear G_ZBUFFER");
    if (plan->has_depth && !check->state->last[RDP_SET_DEPTH_IMAGE])
        NOTE("no-depth-image",
             "the render mode uses depth, but no depth image has been set; add gDPSetDepthImage");
}

// Right programs leave G_SHADE on for what does not use it, and use shade for only some of what
// they light. So shade is wasted only if work has gone into it, and nothing has ever used any.
static void check_shade_use(const Check *check, const Plan *plan) {
    enum { SHADE_ACROSS = 5, SHADE_DOWN = 9 }; // the words with the whole parts of its slopes
    RdpState *state = check->state;
    if (!rdp_is_triangle(check->opcode) || !(check->opcode & TRIANGLE_SHADE)) return;
    state->has_used_shade |= plan->has_shade;
    const uint64_t *words = check->words;
    const bool is_own_gradient =
        check->source->memory &&
        words[SHADE_ACROSS] | words[SHADE_ACROSS + 2] | words[SHADE_DOWN] | words[SHADE_DOWN + 2];
    if (!state->shade_waster && (state->has_lit || is_own_gradient))
        state->shade_waster = setter_of(check, RDP_SET_COMBINE);
}

void rdp_end_frame(Rdp *rdp) {
    if (rdp->state.shade_waster && !rdp->state.has_used_shade)
        machine_note(rdp->machine, "unused-shade", rdp->state.shade_waster,
                     "%s, but no combine mode uses SHADE, so that never shows; use G_CC_SHADE or "
                     "G_CC_MODULATERGB, or %s",
                     rdp->state.has_lit ? "the vertices are lit" : "the triangles are shaded",
                     rdp->state.has_lit ? "clear G_LIGHTING" : "send them without shade");
}

static void check_combiner(const Check *check, const Plan *plan) {
    const Origin origin = setter_of(check, RDP_SET_COMBINE);
    if (!check->state->last[RDP_SET_COMBINE])
        NOTE("no-combine", "no combine mode has been set, so a console uses whatever it had; add "
                           "gDPSetCombineMode");
    else if (plan->reads_stale_combined)
        NOTE_AT(origin, "stale-combined", "%s",
                plan->two_cycles
                    ? "in the first cycle, COMBINED is the pixel before on a console; use it only "
                      "in the second"
                    : "one-cycle mode runs only the second combine mode, where COMBINED is the "
                      "pixel before on a console; give the first mode twice, or use G_CYC_2CYCLE");
    if (plan->reads_stale_texel)
        NOTE_AT(origin, "stale-texel",
                "on a console, TEXEL1 in the last cycle is the next pixel's TEXEL0; use it in the "
                "first of two cycles");
    if (plan->two_cycles && MODE(MODE_ALPHA_COMPARE))
        NOTE("two-cycle-alpha-compare",
             "in two-cycle mode, alpha compare tests the first cycle's alpha, of the next pixel; "
             "use a TEX_EDGE render mode, or one cycle");
}

static void check_levels(const Check *check, const Plan *plan) {
    const bool is_triangle = rdp_is_triangle(check->opcode),
               has_texel = plan->has_texel[0] || plan->has_texel[1];
    if (has_texel && !MODE(MODE_LOD) &&
        (MODE(MODE_DETAIL) || MODE(MODE_SHARPEN) ||
         (is_triangle && rdp_field(check->words[0], TRI_MAX_LEVEL))))
        NOTE("lod-off",
             "mipmaps, detail and sharpening do nothing here; add gDPSetTextureLOD(G_TL_LOD)");
    if (plan->two_cycles && plan->has_lod && !is_triangle)
        NOTE("rectangle-lod", "a rectangle has no levels of detail; use G_TL_TILE and no "
                              "LOD_FRACTION, or draw triangles");
    if (!plan->two_cycles && plan->has_lod)
        NOTE("one-cycle-lod", "on a console, the level of detail is right only in two-cycle mode; "
                              "use G_CYC_2CYCLE, or G_TL_TILE");
}

static bool blends_memory(const Check *check, int cycle) {
    enum { MEMORY = 1 };
    return MODE(cycle ? MODE_P_1 : MODE_P_0) == MEMORY ||
           MODE(cycle ? MODE_M_1 : MODE_M_0) == MEMORY;
}

static void check_weights(const Check *check, const Plan *plan) {
    const uint32_t first_b = MODE(MODE_B_0), last_b = MODE(plan->two_cycles ? MODE_B_1 : MODE_B_0);
    if (plan->two_cycles && first_b != WEIGHT_INVERSE &&
        (first_b != WEIGHT_ONE || MODE(MODE_A_0) != BLEND_ZERO))
        NOTE("first-blend-weights", "the first of two blends is not divided by its weights, so "
                                    "they must add up to 1; use G_BL_1MA, or G_RM_PASS");
    if (plan->two_cycles && MODE(MODE_A_1) == BLEND_SHADE_ALPHA)
        NOTE("late-shade-alpha", "on a console, the second blend gets SHADE's alpha from the next "
                                 "pixel; use it in the first");
    if (blends_memory(check, plan->two_cycles) && last_b == WEIGHT_INVERSE &&
        !MODE(MODE_FORCE_BLEND) && !MODE(MODE_ANTIALIAS))
        NOTE("blend-off", "the render mode has a formula that mixes with the image, but the "
                          "blender is off; add FORCE_BL");
}

static void check_blender(const Check *check, const Plan *plan) {
    check_weights(check, plan);
    if (plan->two_cycles && blends_memory(check, 0) && MODE(MODE_IMAGE_READ))
        NOTE("first-blend-memory", "on a console the first of two cycles blends with the wrong "
                                   "pixel of the image; give gDPSetRenderMode G_RM_PASS first");
    if (!plan->two_cycles && !blends_memory(check, 0) && blends_memory(check, 1) &&
        MODE(MODE_IMAGE_READ))
        NOTE("one-cycle-blend", "one-cycle mode runs only the first render mode, which does not "
                                "blend with the image; give a matching pair, or use G_CYC_2CYCLE");
    if (MODE(MODE_FORCE_BLEND) && blends_memory(check, plan->two_cycles) && !MODE(MODE_IMAGE_READ))
        NOTE("no-image-read",
             "the blender mixes with the image, but the render mode does not read it; add IM_RD");
}

static void check_image(const Check *check) {
    const uint64_t image = check->state->last[RDP_SET_COLOR_IMAGE];
    const uint32_t width = rdp_field(image, IMAGE_WIDTH) + 1;
    const uint64_t scissor = check->state->last[RDP_SET_SCISSOR];
    const uint32_t right = rdp_field(scissor, SCISSOR_X1);
    const bool may_pass_width =
        rdp_is_triangle(check->opcode) || rdp_field(check->words[0], RECT_X1) > 4 * width;
    if (rdp_field(image, IMAGE_SIZE) == SIZE_4)
        NOTE("color-image", "the colour image is not set, or has 4-bit pixels, which hang a "
                            "console; set one of 16 or 32 bits");
    else if (right <= rdp_field(scissor, SCISSOR_X0) ||
             rdp_field(scissor, SCISSOR_Y1) <= rdp_field(scissor, SCISSOR_Y0))
        NOTE("no-scissor", "the scissor is empty, so nothing is drawn; add gDPSetScissor");
    else if (right > 4 * width && may_pass_width)
        NOTE("wide-scissor",
             "the scissor is wider than the image's %u pixels, so drawing can run into the next "
             "row; set it to the image's size",
             width);
}

// The rows of the colour image that lie inside what holds it, if the scissor lets more be drawn.
// Otherwise 0.
static uint32_t rows_short_of_scissor(const RdpState *state) {
    const uint64_t image = state->last[RDP_SET_COLOR_IMAGE];
    const uint32_t row_bytes =
        ((rdp_field(image, IMAGE_WIDTH) + 1) << rdp_field(image, IMAGE_SIZE) >> 1);
    const uint32_t rows = row_bytes ? (state->image_room + row_bytes - 1) / row_bytes : 0;
    return 4 * rows < rdp_field(state->last[RDP_SET_SCISSOR], SCISSOR_Y1) ? rows : 0;
}

// The RDP is never told an image's height, and a tall scissor does no harm until it is used.
static void check_last_row(const Check *check) {
    const uint64_t word = check->words[0], scissor = check->state->last[RDP_SET_SCISSOR];
    const bool is_triangle = rdp_is_triangle(check->opcode);
    const int32_t top =
        is_triangle ? sign_extend(rdp_field(word, TRI_YH), 14) : (int32_t)rdp_field(word, RECT_Y0);
    const int32_t bottom =
        is_triangle ? sign_extend(rdp_field(word, TRI_YL), 14)
                    : (int32_t)rdp_field(word, RECT_Y1) + (MODE(MODE_CYCLE_TYPE) >= CYCLE_COPY);
    const int32_t limit = (int32_t)rdp_field(scissor, SCISSOR_Y1);
    const uint32_t rows = rows_short_of_scissor(check->state);
    if (top < MIN(bottom, limit) && bottom > 4 * (int32_t)rows)
        NOTE("tall-scissor",
             "this draws below the colour image's %u rows, over whatever lies after it, because "
             "the scissor is taller; set that to the image's size",
             rows);
}

// Returns a bit for each tile that the primitive reads.
static uint32_t check_state_for(const Check *check, uint32_t tile) {
    check_image(check);
    if (MODE(MODE_CYCLE_TYPE) == CYCLE_FILL) {
        check_fill(check);
        return 0;
    }
    if (MODE(MODE_CYCLE_TYPE) == CYCLE_COPY) {
        check_copy(check, tile);
        return check->opcode == RDP_TEXTURE_RECTANGLE ? 1U << tile : 0;
    }
    const Plan *plan = pipeline_plan(check->rdp->pipeline);
    check_missing_inputs(check, plan);
    check_shade_use(check, plan);
    check_combiner(check, plan);
    check_levels(check, plan);
    check_blender(check, plan);
    if (rdp_is_triangle(check->opcode) ? !(check->opcode & TRIANGLE_TEXTURE)
                                       : check->opcode == RDP_FILL_RECTANGLE)
        return 0;
    const bool has_next = plan->has_texel[1] && !MODE(MODE_CONVERT_ONE) && !MODE(MODE_LOD);
    return (uint32_t)plan->has_texel[0] << tile | (uint32_t)has_next << (tile + 1) % RDP_TILES;
}

// Primitives of one kind that follow each other are checked once, but for their rows.
static void check_primitive(const Check *check) {
    RdpBusy *busy = &check->state->busy;
    const uint32_t tile =
        rdp_field(check->words[0], rdp_is_triangle(check->opcode) ? TRI_TILE : RECT_TILE);
    const uint32_t kind = check->opcode * RDP_TILES + tile;
    if (check->state->checked_kind == kind) return;
    const bool is_tall = rows_short_of_scissor(check->state);
    if (is_tall) check_last_row(check);
    if (check->state->checked_kind == (kind | UNDER_TALL_SCISSOR)) return;
    check->state->checked_kind = is_tall ? kind | UNDER_TALL_SCISSOR : kind;
    *busy = (RdpBusy){.pipe = true, .tiles = (uint8_t)check_state_for(check, tile)};
    for (uint32_t left = busy->tiles; left; left &= left - 1) {
        check_tile_use(check, (uint32_t)__builtin_ctz(left));
        busy->tmem |= tile_reach(check->rdp, (uint32_t)__builtin_ctz(left));
    }
    check->state->has_new_texels = false;
}

// A sync is only a wait, so a longer one does for a shorter.
void check_rdp_command(Rdp *rdp, const uint64_t *words, const RdpSource *source) {
    const Check *check =
        &(Check){rdp, &rdp->state, words, (RdpOpcode)rdp_opcode(words[0]), source->origin, source};
    RdpBusy *busy = &rdp->state.busy;
    switch (rdp_layout(check->opcode)) {
    case RDP_TRIANGLE:
    case RDP_TEXTURE_RECTANGLE: check_primitive(check); return;
    case RDP_NO_OP: return;
    case RDP_SYNC_FULL:
    case RDP_SYNC_PIPE: busy->pipe = false; [[fallthrough]];
    case RDP_SYNC_TILE: busy->tiles = 0; [[fallthrough]];
    case RDP_SYNC_LOAD: busy->tmem = 0; break;
    case RDP_SET_TILE: check_tile_change(check); break;
    case RDP_LOAD_TLUT:
        if (check->opcode == RDP_SET_TILE_SIZE) check_tile_change(check);
        else check_load(check);
        break;
    default:
        if (rdp_command_info(check->opcode).name) check_setting(check);
        else
            NOTE("unknown-command",
                 "the RDP has no command 0x%02x, and skips it; is the command before it too short?",
                 check->opcode);
    }
    rdp->state.checked_kind = 0;
}
