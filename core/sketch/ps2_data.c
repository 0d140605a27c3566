#include "sketch/ps2_data.h"

Ps2Data ps2_build_data(Build *build) {
    const FileList files = build_files_ending(build, STR(".c"));
    if (files.count) build_error(build, file_start(files.items[0]), "this build cannot run C");
    return (Ps2Data){arena_alloc(build->kept, PS2_DATA_BYTES),
                     NEW_ARRAY(build->kept, Origin, PS2_DATA_WORDS)};
}
