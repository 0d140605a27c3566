#include "ps2/gs/chip.h"

enum { FIRST_POOL = 1 << 17, LAST_POOL = 1 << 22, PAGE_GROUP = 16 };

static Buffer texture_buffer(const Gs *gs, const TextureKey *key) {
    return buffer_at(gs->swizzles, key->block, key->width, key->psm);
}

static uint32_t stored_at(TextureAxis axis, uint32_t decoded) {
    return (decoded & axis.mask) | axis.bits;
}

PageRange texture_pages(const Gs *gs, const TextureKey *key) {
    const Buffer buffer = texture_buffer(gs, key);
    return buffer_pages(&buffer, key->u.bits, key->v.bits, stored_at(key->u, ~0U),
                        stored_at(key->v, ~0U));
}

static size_t palette_bytes(const TextureKey *key) {
    const uint32_t bits = psm_bits(key->psm);
    return bits == 4 || bits == 8 ? sizeof(uint32_t) << bits : 0;
}

void texture_cache_empty(TextureCache *cache) {
    if (cache->count)
        *cache = (TextureCache){
            .slots = cache->slots, .pool = cache->pool, .pool_size = cache->pool_size};
}

// When there is no room, starts afresh, with a larger pool if that is allowed.
static void make_room(Gs *gs, uint32_t size) {
    TextureCache *cache = &gs->textures;
    const bool fits = cache->pool_used + size <= cache->pool_size;
    if (fits && cache->count < TEXTURE_SLOTS) return;
    texture_cache_empty(cache);
    if (fits || cache->pool_size == LAST_POOL) return;
    if (!cache->slots) cache->slots = NEW_ARRAY(&gs->machine->arena, Texture, TEXTURE_SLOTS);
    uint32_t pool_size = MAX(FIRST_POOL, 2 * cache->pool_size);
    while (pool_size < size) pool_size *= 2;
    cache->pool = NEW_ARRAY(&gs->machine->arena, uint32_t, pool_size);
    cache->pool_size = pool_size;
}

static Texture *add_texture(Gs *gs, const TextureKey *key) {
    TextureCache *cache = &gs->textures;
    const uint32_t stride = key->u.period + STAMP_WIDTH;
    const uint32_t size = stride * (key->v.period + STAMP_HEIGHT);
    make_room(gs, size);
    Texture *texture = &cache->slots[cache->count++];
    *texture = (Texture){*key, texture_buffer(gs, key), texture_pages(gs, key),
                         cache->pool + cache->pool_used, stride};
    memcpy(texture->palette, gs->mode.texture.palette, palette_bytes(key));
    cache->pool_used += size;
    return texture;
}

static Texture *find_texture(Gs *gs, const TextureKey *key) {
    for (uint32_t i = gs->textures.count; i--;) {
        Texture *texture = &gs->textures.slots[i];
        if (texture->key.block == key->block &&
            same_vectors(texture->palette, gs->mode.texture.palette, palette_bytes(key)) &&
            memcmp(&texture->key, key, sizeof *key) == 0)
            return texture;
    }
    return add_texture(gs, key);
}

// Passes a group's dirty marks on to their readers, and returns the slots that it has news for.
static u32x4 collect_changes(Gs *gs, uint32_t first_page) {
    uint8_t *dirty = gs->vram->dirty + first_page;
    uint32_t *readers = gs->textures.readers + first_page, *stale = gs->textures.stale + first_page;
    if (ANY_BIT(load_vector(dirty) & DIRTY_CACHE)) {
        for (uint32_t i = 0; i < PAGE_GROUP; i++)
            if (dirty[i] & DIRTY_CACHE) stale[i] |= readers[i], readers[i] = 0;
        STORE_VECTOR(dirty, load_vector(dirty) & (uint8_t)~DIRTY_CACHE);
    }
    return (u32x4)(load_vector(stale) | load_vector(stale + 4) | load_vector(stale + 8) |
                   load_vector(stale + 12));
}

// A tile always lies inside one page of the GS.
static PageRange tile_pages(const Texture *texture, uint32_t column, uint32_t row) {
    const uint32_t x = stored_at(texture->key.u, column * TILE_SIZE);
    const uint32_t y = stored_at(texture->key.v, row * TILE_SIZE);
    return buffer_pages(&texture->buffer, x, y, x, y);
}

static uint32_t slot_bit_of(const Gs *gs, const Texture *texture) {
    return 1U << (texture - gs->textures.slots);
}

static bool any_is_stale(const Gs *gs, PageRange pages, uint32_t slot_bit) {
    for (uint32_t i = 0; i < pages.count; i++)
        if (gs->textures.stale[(pages.first + i) % VRAM_PAGES] & slot_bit) return true;
    return false;
}

static void forget_stale_tiles(Gs *gs, Texture *texture, uint32_t slot_bit) {
    for (uint32_t row = 0; row < COUNT_OF(texture->decoded); row++)
        for (uint64_t tiles = texture->decoded[row]; tiles; tiles &= tiles - 1) {
            const uint32_t column = (uint32_t)__builtin_ctzll(tiles);
            gs->state.work += WORK_TILE_CHECK;
            if (!any_is_stale(gs, tile_pages(texture, column, row), slot_bit)) continue;
            texture->decoded[row] &= ~(1ULL << column);
            texture->complete = false;
        }
}

static void check_memory(Gs *gs, Texture *texture) {
    const uint32_t slot_bit = slot_bit_of(gs, texture);
    const uint32_t first = texture->pages.first / PAGE_GROUP * PAGE_GROUP;
    const uint32_t end = (texture->pages.first + texture->pages.count - 1) | (PAGE_GROUP - 1);
    u32x4 stale = {};
    for (uint32_t page = first; page < end; page += PAGE_GROUP)
        stale |= collect_changes(gs, page % VRAM_PAGES);
    if (!ANY_BIT(stale & slot_bit)) return;
    forget_stale_tiles(gs, texture, slot_bit);
    for (uint32_t page = first; page < end; page += 4) {
        uint32_t *slots = &gs->textures.stale[page % VRAM_PAGES];
        STORE_VECTOR(slots, LOAD_VECTOR(u32x4, slots) & ~slot_bit);
    }
}

Texture *texture_at_level(Gs *gs, uint32_t level) {
    Texture *texture = gs->textures.of_level[level];
    if (!texture) texture = find_texture(gs, &gs->mode.texture.levels[level].key);
    gs->textures.of_level[level] = texture;
    check_memory(gs, texture);
    return texture;
}

ALWAYS_INLINE void decode_texels(const uint8_t *vram, const Texture *texture, TexelBox box,
                                 uint32_t bits) {
    const Buffer *buffer = &texture->buffer;
    const TextureKey *key = &texture->key;
    const uint32_t width = box.right - box.left + 1, x = stored_at(key->u, box.left);
    uint32_t columns[TILE_SIZE];
    for (uint32_t i = 0; i < width; i++)
        columns[i] = buffer->swizzle->columns[stored_at(key->u, box.left + i) % 128] ^ buffer->flip;
    for (uint32_t v = box.top; v <= box.bottom; v++) {
        const uint32_t y = stored_at(key->v, v), page = buffer_page_start(buffer, x, y);
        const uint32_t row_bits = buffer->swizzle->rows[y % 128];
        uint32_t *row = texture->texels + v * texture->stride + box.left;
        for (uint32_t i = 0; i < width; i++) {
            const uint32_t address = (page + (columns[i] ^ row_bits)) & NIBBLE_MASK;
            const uint32_t stored =
                bits == 8 ? vram[address / 2] : read_nibbles(vram, address, bits);
            row[i] = bits <= 8 ? texture->palette[stored]
                               : texels_expanded(key, splat_u32(stored), bits)[0];
        }
    }
}

ALWAYS_INLINE void decode_stamps(const uint8_t *vram, const Texture *texture, TexelBox box,
                                 uint32_t bits) {
    const Buffer buffer = texture->buffer;
    const TextureKey key = texture->key;
    const uint32_t stride = texture->stride, x = stored_at(key.u, box.left) / TILE_SIZE * TILE_SIZE;
    const uint32_t column_mask = key.u.mask % TILE_SIZE, column_bits = key.u.bits % TILE_SIZE;
    for (uint32_t v = box.top; v <= box.bottom; v += STAMP_HEIGHT) {
        const uint32_t y = stored_at(key.v, v), page = buffer_page_start(&buffer, x, y);
        const uint32_t row_bits = buffer.swizzle->rows[y % 128] ^ buffer.flip;
        const uint16_t *columns = buffer.swizzle->columns + x % 128;
        uint32_t *row = texture->texels + v * stride;
        for (uint32_t u = box.left; u <= box.right; u += STAMP_WIDTH) {
            const uint32_t address = page + (columns[(u & column_mask) | column_bits] ^ row_bits);
            const Pixels stored = stamp_load(vram, (address & NIBBLE_MASK) / 2, bits == 16);
            stamp_to_rows(row + u, stride,
                          (Pixels){texels_expanded(&key, stored.left, bits),
                                   texels_expanded(&key, stored.right, bits)});
        }
    }
}

static bool keeps_order(TextureAxis axis, uint32_t run) {
    return (axis.mask & ~axis.bits) % run == run - 1;
}

static void decode_tile(Gs *gs, const Texture *texture, uint32_t column, uint32_t row) {
    const TextureKey *key = &texture->key;
    const uint32_t left = column * TILE_SIZE, top = row * TILE_SIZE;
    const TexelBox box = {left, top, MIN(left + TILE_SIZE - 1, key->u.period),
                          MIN(top + TILE_SIZE - 1, key->v.period)};
    const uint32_t count = (box.right - left + 1) * (box.bottom - top + 1);
    const bool by_stamps = texture->buffer.bits >= 16 && keeps_order(key->u, STAMP_WIDTH) &&
                           keeps_order(key->v, STAMP_HEIGHT);
    const PageRange pages = tile_pages(texture, column, row);
    for (uint32_t i = 0; i < pages.count; i++)
        gs->textures.readers[(pages.first + i) % VRAM_PAGES] |= slot_bit_of(gs, texture);
    gs->state.work += (by_stamps ? count / STAMP_PIXELS : count) * WORK_PIXEL;
    if (texture->buffer.bits == 8) decode_texels(gs->vram->bytes, texture, box, 8);
    else if (texture->buffer.bits == 4) decode_texels(gs->vram->bytes, texture, box, 4);
    else if (!by_stamps) decode_texels(gs->vram->bytes, texture, box, texture->buffer.bits);
    else if (texture->buffer.bits == 32) decode_stamps(gs->vram->bytes, texture, box, 32);
    else if (texture->buffer.bits == 24) decode_stamps(gs->vram->bytes, texture, box, 24);
    else decode_stamps(gs->vram->bytes, texture, box, 16);
}

static uint64_t tiles_up_to(uint32_t texel) {
    return (2ULL << texel / TILE_SIZE) - 1;
}

static bool is_complete(const Texture *texture) {
    for (uint32_t row = 0; row <= texture->key.v.period / TILE_SIZE; row++)
        if (texture->decoded[row] != tiles_up_to(texture->key.u.period)) return false;
    return true;
}

void texture_decode(Gs *gs, Texture *texture, TexelBox box) {
    const uint64_t wanted = tiles_up_to(box.right) & ~(tiles_up_to(box.left) >> 1);
    for (uint32_t row = box.top / TILE_SIZE; row <= box.bottom / TILE_SIZE; row++) {
        for (uint64_t tiles = wanted & ~texture->decoded[row]; tiles; tiles &= tiles - 1)
            decode_tile(gs, texture, (uint32_t)__builtin_ctzll(tiles), row);
        texture->decoded[row] |= wanted;
    }
    texture->complete = is_complete(texture);
}
