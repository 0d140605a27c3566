// A cartridge's header and checksum.
#include "sketch/md.h"

enum {
    HEADER = 0x100,
    TITLES = 0x120, // for Japan, then for elsewhere
    TITLE_BYTES = 48,
    SERIAL = 0x180,
    CHECKSUM = 0x18e,
    DEVICES = 0x190,
    ROM_RANGE = 0x1a0,
    RAM_RANGE = 0x1a8,
    REGIONS = 0x1f0,
    HEADER_END = 0x200,
    BLOCK_BYTES = 512, // what copiers and flash cartridges move at a time
};

static bool leaves_room_for_header(const M68kAssembly *assembly) {
    for (uint32_t i = 0; i < assembly->pieces.count; i++) {
        const M68kPiece *piece = &assembly->pieces.items[i];
        if (piece->offset < HEADER_END && piece->offset + piece->size > HEADER) return false;
    }
    return true;
}

static void put_text(uint8_t *rom, uint32_t at, Str text) {
    for (uint32_t i = 0; i < MIN(text.length, TITLE_BYTES); i++)
        rom[at + i] = text.chars[i] >= ' ' && text.chars[i] <= '~' ? text.chars[i] : '?';
}

// A console with a lock starts only a cartridge whose header begins with these four letters.
static void write_header(const Build *build, uint8_t *rom) {
    const Setting *title = build_setting(build, STR("title"));
    memset(rom + HEADER, ' ', HEADER_END - HEADER);
    put_text(rom, HEADER, STR("SEGA MEGA DRIVE"));
    for (uint32_t i = 0; i < 2; i++)
        put_text(rom, TITLES + i * TITLE_BYTES, title ? title->value : STR("Microcade sketch"));
    put_text(rom, SERIAL, STR("GM 00000000-00"));
    put_text(rom, DEVICES, STR("J"));
    store_be32(rom + ROM_RANGE, 0);
    store_be32(rom + RAM_RANGE, 0xff0000);
    store_be32(rom + RAM_RANGE + 4, 0xffffff);
    put_text(rom, REGIONS, STR("JUE"));
}

static void seal(uint8_t *rom, uint32_t size) {
    uint16_t sum = 0;
    for (uint32_t at = HEADER_END; at < size; at += 2) sum += load_be16(rom + at);
    store_be16(rom + CHECKSUM, sum);
    store_be32(rom + ROM_RANGE + 4, size - 1);
}

mc_bytes md_make_cartridge(Build *build, const M68kAssembly *assembly) {
    const uint32_t size = MAX((assembly->size + BLOCK_BYTES - 1) / BLOCK_BYTES, 1) * BLOCK_BYTES;
    uint8_t *rom = memcpy(arena_alloc(build->kept, size), assembly->bytes, assembly->size);
    if (leaves_room_for_header(assembly)) write_header(build, rom);
    if (!memcmp(rom + HEADER, "SEGA", 4) || !memcmp(rom + HEADER, " SEGA", 5)) seal(rom, size);
    return (mc_bytes){rom, size};
}
