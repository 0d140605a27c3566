// Load Block, Load Tile and Load TLUT. They move whole words, and swap the halves of each word in
// an odd row, so that the four texels of a filter always lie in different banks.
#include "n64/rdp/pipeline.h"

typedef enum { WORDS_WHOLE, WORDS_RGBA32, WORDS_YUV } Split;

typedef struct {
    Rdp *rdp;
    Split split;
    uint32_t start, line; // bytes of TMEM
    uint64_t blocks;      // that have been written
    bool is_odd_row;
} Load;

ALWAYS_INLINE uint64_t read_word(const Rdp *rdp, uint32_t address) {
    return load_le64(rdp->rdram->bytes + MIN(address & 0xffffff, RDRAM_BYTES));
}

ALWAYS_INLINE void note_write(Load *load, uint32_t to, uint32_t from) {
    Origin *origins = load->rdp->tmem->origins;
    load->blocks |= 1ULL << to / TMEM_BLOCK;
    load->rdp->state.in_odd_row[to / 8] = load->is_odd_row;
    if (origins) origins[to / 8] = memory_origin(load->rdp->rdram, from % RDRAM_BYTES);
}

static void load_split_word(Load *load, uint32_t to, uint32_t from) {
    const u8x16 word = (u8x16)(u64x2){read_word(load->rdp, from)};
    const u32x4 halves =
        (u32x4)pick_bytes(word, load->split == WORDS_YUV ? (u8x16){0, 2, 4, 6, 1, 3, 5, 7}
                                                         : (u8x16){0, 1, 4, 5, 2, 3, 6, 7});
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t address = to % (TMEM_BYTES / 2) + half * TMEM_BYTES / 2;
        store_le32(load->rdp->tmem->bytes + address, halves[half]);
        note_write(load, address, from);
    }
}

ALWAYS_INLINE void load_word(Load *load, uint32_t row, uint32_t n, uint32_t from) {
    const uint32_t row_start = load->start + row * load->line;
    load->is_odd_row = row & 1;
    if (load->split) {
        load_split_word(load, (row_start + 4 * n) ^ (row & 1) * 4, from);
        return;
    }
    const uint32_t to = (row_start + 8 * n) % TMEM_BYTES;
    const uint64_t word = read_word(load->rdp, from);
    store_le64(load->rdp->tmem->bytes + to, row & 1 ? word << 32 | word >> 32 : word);
    note_write(load, to, from);
}

static uint32_t source_address(uint64_t image, uint32_t s, uint32_t t) {
    const uint32_t texel = t * (rdp_field(image, IMAGE_WIDTH) + 1) + s;
    return rdp_field(image, IMAGE_ADDRESS) + (texel << rdp_field(image, IMAGE_SIZE) >> 1);
}

LoadShape load_shape(uint64_t word, uint64_t image) {
    const uint32_t opcode = rdp_opcode(word), fraction = opcode == RDP_LOAD_BLOCK ? 0 : 2;
    const uint32_t s = rdp_field(word, AREA_SL) >> fraction,
                   t = rdp_field(word, AREA_TL) >> fraction;
    const uint32_t texels = ((rdp_field(word, AREA_SH) >> fraction) - s + 1) & 0xfff;
    const uint32_t last_row = opcode == RDP_LOAD_BLOCK ? t : rdp_field(word, AREA_TH) >> 2;
    return (LoadShape){
        .address = source_address(image, s, t),
        .stride = source_address(image, 0, 1) - source_address(image, 0, 0),
        .rows = last_row >= t ? last_row - t + 1 : 0,
        .words =
            opcode == RDP_LOAD_TLUT ? texels : ((texels << rdp_field(image, IMAGE_SIZE)) + 15) / 16,
    };
}

static void load_palette(Load *load, LoadShape shape) {
    for (uint32_t n = 0; n < shape.words; n++) {
        const uint32_t to = (load->start + 8 * n) % TMEM_BYTES, from = shape.address + 2 * n;
        const uint64_t entry = (uint16_t)read_word(load->rdp, from);
        store_le64(load->rdp->tmem->bytes + to, entry * 0x0001000100010001U);
        note_write(load, to, from);
    }
}

static Split find_split(uint64_t setting) {
    const uint32_t format = rdp_field(setting, TILE_FORMAT);
    if (format == FORMAT_YUV) return WORDS_YUV;
    return format == FORMAT_RGBA && rdp_field(setting, TILE_SIZE) == SIZE_32 ? WORDS_RGBA32
                                                                             : WORDS_WHOLE;
}

bool tile_is_split(uint64_t setting) {
    return find_split(setting) != WORDS_WHOLE;
}

void run_load(Rdp *rdp, uint64_t word) {
    const uint64_t setting = rdp->state.tiles[rdp_field(word, AREA_TILE)].setting;
    const LoadShape shape = load_shape(word, rdp->state.last[RDP_SET_TEXTURE_IMAGE]);
    Load load = {rdp, find_split(setting), 8 * rdp_field(setting, TILE_TMEM),
                 8 * rdp_field(setting, TILE_LINE)};
    if (rdp_opcode(word) == RDP_LOAD_TLUT) {
        load_palette(&load, shape);
    } else if (rdp_opcode(word) == RDP_LOAD_BLOCK) {
        const uint32_t rows_per_word = rdp_field(word, AREA_TH);
        for (uint32_t n = 0; n < shape.words; n++)
            load_word(&load, n * rows_per_word >> 11, n, shape.address + 8 * n);
    } else {
        for (uint32_t row = 0; row < shape.rows; row++)
            for (uint32_t n = 0; n < shape.words; n++)
                load_word(&load, row, n, shape.address + row * shape.stride + 8 * n);
    }
    memory_mark(rdp->tmem, 0, TMEM_BYTES);
    forget_texels(&rdp->pipeline->texels, load.blocks);
    rdp->state.loaded |= load.blocks;
    rdp->state.cycles += MAX(shape.rows, 1) * (shape.words + 1);
    rdp->state.memory_bytes +=
        shape.rows * shape.words * (rdp_opcode(word) == RDP_LOAD_TLUT ? 2 : 8);
}
