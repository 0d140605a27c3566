#pragma once

#include "base/arena.h"
#include "microcade.h"

// With its pictures decoded, and without the settings of sketch.json. Null if a file is refused.
mc_sketch *read_sketch_folder(Arena *arena, const char *folder);
