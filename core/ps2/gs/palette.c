// The palette buffer inside the GS: 512 halfwords. A 32-bit colour has its halves 256 apart.
#include "ps2/gs/uploads.h"

enum { LOAD_ALWAYS = 1, LOAD_AND_REMEMBER = 2, LOAD_IF_NEW = 4, LOAD_UNDEFINED = 6 };
enum { HIGH_HALVES = 256 };

static uint32_t entry_count(uint64_t tex0) {
    const uint32_t bits = psm_bits(GS_GET(tex0, TEX0, PSM));
    return bits == 4 || bits == 8 ? 1U << bits : 0;
}

static bool has_wide_entries(uint64_t tex0) {
    return psm_bits(GS_GET(tex0, TEX0, CPSM)) != 16;
}

uint32_t palette_place(uint64_t tex0, uint32_t entry) {
    return (16 * GS_GET(tex0, TEX0, CSA) + entry) %
           (has_wide_entries(tex0) ? HIGH_HALVES : PALETTE_HALFWORDS);
}

static bool should_load(GsState *state, uint64_t tex0) {
    const uint32_t control = GS_GET(tex0, TEX0, CLD), block = GS_GET(tex0, TEX0, CBP);
    if (control < LOAD_AND_REMEMBER || control >= LOAD_UNDEFINED) return control == LOAD_ALWAYS;
    uint32_t *remembered = &state->palette_blocks[control % 2];
    if (control >= LOAD_IF_NEW && *remembered == block) return false;
    *remembered = block;
    return true;
}

typedef struct {
    uint32_t x, y;
} Spot;

ALWAYS_INLINE Spot spot_of_entry(const Gs *gs, uint64_t tex0, uint32_t entry) {
    const uint64_t texclut = gs->state.registers[GS_TEXCLUT];
    if (GS_GET(tex0, TEX0, CSM))
        return (Spot){16 * GS_GET(texclut, TEXCLUT, COU) + entry, GS_GET(texclut, TEXCLUT, COV)};
    // Each 16 entries are a patch of 8 by 2, and the patches lie two abreast.
    return (Spot){entry % 8 + entry / 16 % 2 * 8, entry / 8 % 2 + entry / 32 * 2};
}

void palette_load(Gs *gs, uint64_t tex0) {
    const uint32_t count = entry_count(tex0);
    if (!count || !should_load(&gs->state, tex0) || !gs_spend(gs, 2 * count * WORK_PIXEL)) return;
    gs_flush(gs);
    gs->mode.ready = false;
    const uint32_t width =
        GS_GET(tex0, TEX0, CSM) ? GS_GET(gs->state.registers[GS_TEXCLUT], TEXCLUT, CBW) : 1;
    const Buffer buffer =
        buffer_at(gs->swizzles, GS_GET(tex0, TEX0, CBP), width, GS_GET(tex0, TEX0, CPSM));
    for (uint32_t entry = 0; entry < count; entry++) {
        const Spot spot = spot_of_entry(gs, tex0, entry);
        const uint32_t colour = buffer_read(&buffer, gs->vram->bytes, spot.x, spot.y);
        uint16_t *place = &gs->state.palette[palette_place(tex0, entry)];
        place[0] = (uint16_t)colour;
        if (has_wide_entries(tex0)) place[HIGH_HALVES] = (uint16_t)(colour >> 16);
    }
    for (uint32_t entry = 0; gs->uploads && entry < count; entry++) {
        const Spot spot = spot_of_entry(gs, tex0, entry);
        uploads_add_entry(gs, palette_place(tex0, entry),
                          uploads_find(gs, &buffer, spot.x, spot.y));
    }
}

void palette_expand(const Gs *gs, uint64_t tex0, const TextureKey *key, uint32_t *colours) {
    const bool wide = has_wide_entries(tex0);
    const uint32_t count = entry_count(tex0);
    for (uint32_t entry = 0; entry < count; entry += 8) {
        const uint16_t *place = &gs->state.palette[palette_place(tex0, entry)];
        const u16x8 low = LOAD_VECTOR(u16x8, place);
        const u16x8 high = wide ? LOAD_VECTOR(u16x8, place + HIGH_HALVES) : (u16x8){};
        const u32x4 first = widen_low_u16(low) | widen_low_u16(high) << 16;
        const u32x4 second = widen_high_u16(low) | widen_high_u16(high) << 16;
        STORE_VECTOR(colours + entry, texels_expanded(key, first, wide ? 32 : 16));
        STORE_VECTOR(colours + entry + 4, texels_expanded(key, second, wide ? 32 : 16));
    }
}
