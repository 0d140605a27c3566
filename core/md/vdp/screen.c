// Mixes the layers into lines of the screen, and turns those into the picture.
//
// A line is kept as CRAM entries, with CRAM as it then stood. That is a third of the picture's
// size, which is what a snapshot pays.
#include "md/vdp/chip.h"

enum { RAISES = 0x3e, DARKENS = 0x3f, NEVER_DARK = 14 };

ALWAYS_INLINE i8x16 at_least(u8x16 a, u8x16 b) {
    return max_u8(a, b) == a;
}

ALWAYS_INLINE i8x16 is_in_front(u8x16 upper, u8x16 lower) {
    return at_least(upper | PIXEL_ENTRY, lower);
}

ALWAYS_INLINE u8x16 front_of(u8x16 upper, u8x16 lower) {
    return SELECT(is_in_front(upper, lower), upper, lower);
}

ALWAYS_INLINE u8x16 entry_of(u8x16 pixels, u8x16 backdrop) {
    return SELECT((pixels & PIXEL_OPAQUE) == 0, backdrop, pixels & PIXEL_ENTRY);
}

ALWAYS_INLINE u8x16 mix_with_shadows(u8x16 a, u8x16 b, u8x16 sprites, u8x16 backdrop) {
    const u8x16 planes = front_of(a, b), entry = sprites & PIXEL_ENTRY;
    const i8x16 is_lit = ((i8x16)(a | b) < 0) | (a == PIXEL_CLEAR_HIGH) | (b == PIXEL_CLEAR_HIGH);
    const i8x16 wins = is_in_front(sprites, planes) & (sprites != 0);
    const i8x16 raises = wins & (entry == RAISES), darkens = wins & (entry == DARKENS);
    const i8x16 is_drawn = wins & ~(raises | darkens);
    const i8x16 is_bright = is_drawn & (((i8x16)sprites < 0) | ((sprites & 15) == NEVER_DARK));
    const i8x16 is_dark = darkens | ~(is_lit | is_bright | raises);
    return entry_of(SELECT(is_drawn, sprites, planes), backdrop) | ((u8x16)is_dark & PIXEL_SHADOW) |
           ((u8x16)(raises & is_lit) & PIXEL_HIGHLIGHT);
}

ALWAYS_INLINE u8x16 mix(bool has_shadows, u8x16 a, u8x16 b, u8x16 sprites, u8x16 backdrop) {
    if (has_shadows) return mix_with_shadows(a, b, sprites, backdrop);
    return entry_of(front_of(sprites, front_of(a, b)), backdrop);
}

static u8x16 backdrop_of(const Vdp *vdp) {
    return (u8x16){} + (uint8_t)(vdp->state.registers[REG_BACKDROP] & PIXEL_ENTRY);
}

u8x16 vdp_mix(const Vdp *vdp, u8x16 a, u8x16 b, u8x16 sprites) {
    return mix(vdp_is_on(vdp, REG_MODE_4, MODE_4_SHADOW), a, b, sprites, backdrop_of(vdp));
}

ALWAYS_INLINE void mix_line(const Vdp *vdp, bool has_shadows, uint8_t *pixels) {
    const u8x16 backdrop = backdrop_of(vdp);
    for (uint32_t x = 0; x < VDP_WIDEST; x += 16)
        store_vector(pixels + x, mix(has_shadows, load_vector(vdp->a + LINE_MARGIN + x),
                                     load_vector(vdp->b + LINE_MARGIN + x),
                                     load_vector(vdp->sprites + LINE_MARGIN + x), backdrop));
}

static ScreenLine *screen_line(const Vdp *vdp, uint32_t y) {
    return (ScreenLine *)vdp->screen->bytes + y;
}

void vdp_draw_line(Vdp *vdp, uint32_t y) {
    ScreenLine *line = screen_line(vdp, y);
    const u8x16 backdrop = backdrop_of(vdp);
    line->width = vdp_width(vdp);
    for (uint32_t i = 0; i < CRAM_BYTES; i += 16)
        store_vector(line->cram + i, load_vector(vdp->cram->bytes + i));
    if (!vdp_is_on(vdp, REG_MODE_2, MODE_2_DISPLAY)) {
        memset(line->pixels, backdrop[0], sizeof line->pixels);
        vdp->state.ran_out_of_cells = false;
        if (vdp->trace) vdp_trace_line(vdp, y);
        return;
    }
    if (!y && vdp->gives_notes) vdp_check_frame(vdp);
    vdp_draw_planes(vdp, y);
    vdp_draw_sprites(vdp, y);
    if (vdp_is_on(vdp, REG_MODE_4, MODE_4_SHADOW)) mix_line(vdp, true, line->pixels);
    else mix_line(vdp, false, line->pixels);
    if (vdp_is_on(vdp, REG_MODE_1, MODE_1_BLANK_LEFT)) memcpy(line->pixels, &backdrop, 8);
    if (vdp->trace) vdp_trace_line(vdp, y);
    if (vdp->line_counts[y]) memset(vdp->sprites, 0, sizeof vdp->sprites);
}

// The DAC's 15 levels are not evenly spaced.
uint32_t vdp_colour(const uint8_t *cram, uint32_t pixel) {
    static const uint8_t levels[] = {0,   29,  52,  70,  87,  101, 116, 130,
                                     144, 158, 172, 187, 206, 228, 255};
    const uint32_t word = load_be16(cram + 2 * (pixel & PIXEL_ENTRY));
    uint32_t colour = 0xffU << 24;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t c = word >> (4 * i + 1) & 7;
        colour |= levels[pixel & PIXEL_SHADOW      ? c
                         : pixel & PIXEL_HIGHLIGHT ? 7 + c
                                                   : 2 * c]
                  << 8 * i;
    }
    return colour;
}

// `before` is the CRAM that the palette holds, or nullptr.
static void update_palette(uint32_t *palette, const uint8_t *cram, const uint8_t *before) {
    for (uint32_t i = 0; i < CRAM_BYTES; i += 16) {
        uint32_t changed = 0xffff;
        if (before) changed = top_bits_i8(load_vector(cram + i) != load_vector(before + i));
        for (changed = (changed | changed >> 1) & 0x5555; changed; changed &= changed - 1)
            for (uint32_t pixel = (i + __builtin_ctz(changed)) / 2; pixel < PIXEL_HIGH;
                 pixel += PIXEL_SHADOW)
                palette[pixel] = vdp_colour(cram, pixel);
    }
}

mc_picture vdp_picture(Vdp *vdp) {
    const uint32_t width = screen_line(vdp, VDP_SHOWN_LINES - 1)->width == 256 ? 256 : VDP_WIDEST;
    uint32_t palette[256] = {};
    if (!vdp->picture)
        vdp->picture = NEW_ARRAY(&vdp->machine->arena, uint32_t, VDP_WIDEST *VDP_SHOWN_LINES);
    for (uint32_t y = 0; y < VDP_SHOWN_LINES; y++) {
        const ScreenLine *line = screen_line(vdp, y);
        uint32_t *row = vdp->picture + y * width;
        update_palette(palette, line->cram, y ? line[-1].cram : nullptr);
        for (uint32_t x = 0; x < width; x += 8)
            for (uint32_t i = x; i < x + 8; i++) row[i] = palette[line->pixels[i]];
    }
    return (mc_picture){width, VDP_SHOWN_LINES, (const uint8_t *)vdp->picture};
}
