// Small Mega Drive sketches for tests.
#pragma once

#include "support/unit.h"

enum { CODE_START = 0x200, SLOTS = 0xd000, FIRST_FREE_SLOT = 0xd800, SPRITE_TABLE = 0xf800 };

// A whole ROM whose code, in code.asm, starts at CODE_START.
mc_program *build_rom(const char *code);
// The same after the VDP has been set up, with a5 and a6 at its ports, and with an end that waits.
// Tile 1 is solid colour 1, which is red. Plane A is at $C000, B at $E000, and sprites at $F800.
mc_program *build_video_rom(const char *code);
// `source` is objects.asm. main.asm has `settings`, then the engine.
mc_program *build_objects(const char *settings, const char *source);
// A sketch with one object, whose code is `source`, in the first free slot.
mc_program *build_one_object(const char *settings, const char *source);

uint32_t word_at(mc_machine *machine, const char *memory, uint32_t address);
// As lower-case hexadecimal.
const char *hex_of(const uint8_t *bytes, uint32_t size);
mc_bytes rom_of(const mc_program *program);
