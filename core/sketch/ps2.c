#include "sketch/ps2.h"

#include "lang/vcl/vcl.h"
#include "ps2/board.h"
#include "sketch/includes.h"
#include "sketch/ps2_data.h"

// The index of the setting's value among `choices`, which end with nullptr. The first is the
// default.
static uint32_t read_choice(Build *build, Str key, const char *const *choices) {
    const Setting *setting = build_setting(build, key);
    Text list = {.arena = build->scratch};
    if (!setting) return 0;
    for (uint32_t i = 0; choices[i]; i++) {
        if (str_is_any_case(setting->value, choices[i])) return i;
        text_format(&list, "%s\"%s\"", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    build_error(build, build_setting_position(build, setting), "\"%.*s\" must be %s", STR_ARG(key),
                list.chars);
    return 0;
}

#define CHOICE(build, key, ...) \
    read_choice(build, STR(key), (const char *const[]){__VA_ARGS__, nullptr})

// Its name without folders and extension.
static Str stem(const File *file) {
    const char *slash = strrchr(file->name.chars, '/'),
               *start = slash ? slash + 1 : file->name.chars;
    return (Str){start, (uint32_t)(strrchr(start, '.') - start)};
}

static const char *extension_of(const File *file) {
    return strrchr(file->name.chars, '.');
}

// What is made from a source may lie beside it under the same name, and the source wins.
static bool is_made_from(const File *file, const File *source) {
    return !str_ends_with_any_case(file->name, str_from(extension_of(source))) &&
           str_starts_with(stem(file), stem(source));
}

// The first of the files, or nullptr if there is none. Any rival is an error.
static const File *only_file(Build *build, FileList files, const char *role) {
    for (uint32_t i = 1; i < files.count; i++)
        if (!is_made_from(files.items[i], files.items[0]))
            build_error(build, file_start(files.items[i]),
                        "a sketch has one file of %s, but both this and %s could be it; remove one",
                        role, files.items[0]->name.chars);
    return files.count ? files.items[0] : nullptr;
}

static const File *find_code(Build *build) {
    FileList sources = build_files_ending(build, STR(".vclpp"));
    build_add_files_ending(build, STR(".vcl"), &sources);
    build_add_files_ending(build, STR(".vsm"), &sources);
    return only_file(build,
                     sources.count ? outermost_files(build, sources)
                                   : build_files_ending(build, STR(".bin")),
                     "VU code");
}

static bool fits_memory(Build *build, const File *file, const char *memory) {
    if (file->bytes.length > VU_MEMORY_BYTES)
        build_error(build, file_start(file), "this file has %u bytes, but VU1's %s memory holds %d",
                    file->bytes.length, memory, VU_MEMORY_BYTES);
    return file->bytes.length <= VU_MEMORY_BYTES;
}

static Ps2Data make_data(Build *build) {
    Ps2Data data = ps2_build_data(build);
    if (build_files_ending(build, STR(".c")).count) return data;
    const File *file = only_file(build, build_files_ending(build, STR(".dat")), "data");
    if (!file || !fits_memory(build, file, "data")) return data;
    const Origin origin =
        source_map_add_data(&build->program->source_map, build->kept, file_start(file));
    data.size = file->bytes.length;
    memcpy(data.bytes, file->bytes.chars, data.size);
    for (uint32_t word = 0; word * 4 < data.size; word++) data.origins[word] = origin;
    return data;
}

static void load_code(Build *build, const File *file, VuProgram *program) {
    if (!fits_memory(build, file, "code")) return;
    if (file->bytes.length % VU_PAIR_BYTES)
        build_error(build, file_start(file),
                    "VU code comes in pairs of %d bytes, but this file has %u", VU_PAIR_BYTES,
                    file->bytes.length);
    memcpy(program->code, file->bytes.chars, file->bytes.length);
    program->pairs = file->bytes.length / VU_PAIR_BYTES;
    source_map_add(&build->program->source_map, build->kept, vu_origin(0, false),
                   (SourceSite){file_start(file)});
}

static void add_exports(Build *build, const File *code, const VuProgram *program) {
    const Str name = stem(code);
    const Str listing = vu_disassemble(build->kept, build->program, program->code, program->pairs);
    // dvp-as pads to a whole quadword.
    const uint32_t code_bytes = (program->pairs + 1) / 2 * VU_QUADWORD_BYTES;
    build_add_export(build, str_format(build->scratch, "%.*s.vsm", STR_ARG(name)), listing.chars,
                     listing.length);
    build_add_export(build, str_format(build->scratch, "%.*s.bin", STR_ARG(name)), program->code,
                     code_bytes);
    build_add_export(build, str_format(build->scratch, "%.*s.dat", STR_ARG(name)), program->data,
                     VU_MEMORY_BYTES);
}

void ps2_build(Build *build) {
    Ps2Details *details = NEW(build->kept, Ps2Details);
    details->is_pal = CHOICE(build, "video", "ntsc", "pal");
    details->start = CHOICE(build, "start", "auto", "resume", "restart");
    const bool in_order = CHOICE(build, "schedule", "fast", "in-order");
    const File *code = find_code(build);
    const Ps2Data data = make_data(build);
    // The VU code would miss the names that the C program gives.
    if (build_failed(build)) return;
    if (!code) {
        build_error(build, (Position){}, "the sketch has no VU code; add a .vcl or .vsm file");
        return;
    }
    VuProgram program = {NEW_ARRAY(build->kept, uint64_t, VU_PAIRS), .data = data.bytes,
                         .data_origins = data.origins, .data_size = data.size,
                         .is_pal = details->is_pal};
    const bool is_image = str_ends_with_any_case(code->name, STR(".bin"));
    const bool is_assembly = str_ends_with_any_case(code->name, STR(".vsm"));
    if (is_image) load_code(build, code, &program);
    else if (is_assembly) vu_assemble(build, code, &program);
    else vcl_compile(build, code, in_order, &program);
    if (!build_failed(build) && !program.pairs)
        build_error(build, file_start(code), "this file has no instructions");
    if (build_failed(build)) return;

    details->expected = (VuExpectations){is_image || is_assembly, program.pairs, program.promises,
                                         PS2_HARNESS_QUADWORD};
    details->aliases = program.aliases;
    build->program->details = details;
    LIST_PUSH(build->kept, build->program->images,
              (Image){"vu1.code", 0, VU_MEMORY_BYTES, (const uint8_t *)program.code});
    LIST_PUSH(build->kept, build->program->images,
              (Image){"vu1.data", 0, VU_MEMORY_BYTES, data.bytes, data.origins});
    add_exports(build, code, &program);
}
