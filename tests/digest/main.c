// digest FOLDER [SETTING VALUE]...
//
// Plays a sketch for 600 frames and prints a sum of its pictures and memories, for
// tests/browser/determinism.spec.js to compare with other hosts'.
#include <stdio.h>

#include "base/bits.h"
#include "support/sketch_folder.h"

enum { FRAMES = 600, PICTURE_INTERVAL = 20, PAD_BITS = 16 };

static uint32_t with_bytes(uint32_t digest, const uint8_t *bytes, uint32_t size) {
    for (uint32_t at = 0; at < size; at += 4) digest = digest * 16777619 + load_le32(bytes + at);
    return digest;
}

static uint32_t pad_in(const mc_machine *machine, uint32_t frame) {
    uint32_t pad = 0;
    for (uint32_t bit = 0, index = 0; bit < PAD_BITS; bit++)
        if (mc_machine_button(machine, bit) && index++ % 7 == (frame >> 4) % 7) pad |= 1U << bit;
    return pad;
}

static uint32_t digest_of(mc_machine *machine) {
    uint32_t digest = 0, size;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        mc_machine_set_pad(machine, pad_in(machine, frame));
        mc_machine_run_frame(machine);
        if (frame % PICTURE_INTERVAL) continue;
        const mc_picture picture = mc_machine_picture(machine);
        digest = with_bytes(digest, picture.pixels, 4 * picture.width * picture.height);
    }
    const char *name;
    for (uint32_t i = 0; (name = mc_machine_memory_name(machine, i, &size)); i++) {
        mc_bytes memory;
        mc_machine_memory(machine, name, &memory);
        digest = with_bytes(digest, memory.bytes, memory.size);
    }
    return digest;
}

int main(int count, char **arguments) {
    static Arena arena;
    mc_sketch *sketch = count > 1 ? read_sketch_folder(&arena, arguments[1]) : nullptr;
    if (!sketch) return 2;
    for (int i = 2; i + 1 < count; i += 2) mc_sketch_set(sketch, arguments[i], arguments[i + 1], 1);
    mc_machine *machine = mc_machine_start(mc_build(sketch, 1, nullptr), false);
    if (!machine) return 1;
    printf("%u\n", digest_of(machine));
}
