#include "sketch/n64_microcode.h"

#include "lang/rsp/rsp_program.h"
#include "lang/suggest.h"
#include "sketch/includes.h"

// Each microcode has a slot in RDRAM for its text, and one for its data.
enum { SLOT_BYTES = RSP_IMAGE_LIMIT + RSP_MEMORY_BYTES, MICROCODE_LIMIT = 16 };

typedef struct {
    Str name;         // as C knows it
    const File *file; // the source, or the image of the text
    const RspAssembly *assembly;
    bool is_source, had_errors;
} Entry;

struct Microcodes {
    Build *build;
    N64Program *program;
    Entry entries[MICROCODE_LIMIT];
    RspMicrocode *placed;
    uint32_t count, banks;
};

// Where a kind of image goes in IMEM, and what its data's name ends in.
static const struct {
    const char *text, *data;
    uint32_t start;
} image_kinds[] = {
    {".text.bin", ".data.bin", RSP_TASK_START},
    {".imem.bin", ".data.bin", 0},
    {".code", ".data", RSP_TASK_START},
};

static Str without_ending(Str name, const char *ending) {
    return str_slice(name, 0, name.length - (uint32_t)strlen(ending));
}

static Str identifier_of(Arena *arena, Str path) {
    Text name = {.arena = arena};
    for (uint32_t i = 0; i < path.length; i++) {
        if (path.chars[i] == '/') name.length = 0;
        else
            text_add_char(&name, ascii_is_word_part(path.chars[i]) || path.chars[i] & 0x80
                                     ? path.chars[i]
                                     : '_');
    }
    return str_copy(arena, text_str(&name));
}

static Entry *find_entry(Microcodes *all, Str name) {
    for (Entry *entry = all->entries; entry < all->entries + all->count; entry++)
        if (str_equal_any_case(entry->name, name)) return entry;
    return nullptr;
}

static Entry *add_entry(Microcodes *all, const File *file, const char *ending) {
    Build *build = all->build;
    const Str name = identifier_of(build->scratch, without_ending(file->name, ending));
    const Entry *other = find_entry(all, name);
    if (other)
        build_error(build, file_start(file),
                    "this and %s are both the microcode '%s'; rename or remove one",
                    other->file->name.chars, name.chars);
    else if (all->count == MICROCODE_LIMIT)
        build_error(build, file_start(file), "the sketch is past the limit of %d microcodes",
                    MICROCODE_LIMIT);
    else {
        const uint32_t text =
            N64_PROGRAM_START + RSP_TASK_BUFFER_BYTES + 2 * SLOT_BYTES * all->count;
        all->placed[all->count] = (RspMicrocode){text, text + SLOT_BYTES};
        all->entries[all->count] = (Entry){name, file};
        return &all->entries[all->count++];
    }
    return nullptr;
}

static void add_sources(Microcodes *all) {
    Build *build = all->build;
    FileList sources = build_files_ending(build, STR(".rsp"));
    build_add_files_ending(build, STR(".s"), &sources);
    sources = outermost_files(build, sources);
    for (uint32_t i = 0; i < sources.count && !build_failed(build); i++) {
        Entry *entry = add_entry(all, sources.items[i], strrchr(sources.items[i]->name.chars, '.'));
        if (entry) entry->is_source = true;
    }
}

static RspImage image_from(Build *build, const File *file, uint32_t start, uint32_t limit) {
    if (!file) return (RspImage){};
    if (file->bytes.length > limit)
        build_error(build, file_start(file), "this image is past its limit of %u KiB, by %u bytes",
                    limit / 1024, file->bytes.length - limit);
    return (RspImage){.start = start,
                      .size = MIN(file->bytes.length, limit),
                      .bytes = (uint8_t *)file->bytes.chars};
}

static void add_images(Microcodes *all, size_t kind) {
    Build *build = all->build;
    const FileList texts = build_files_ending(build, str_from(image_kinds[kind].text));
    for (uint32_t i = 0; i < texts.count && !build_failed(build); i++) {
        const Str stem = without_ending(texts.items[i]->name, image_kinds[kind].text);
        const File *data = build_find_file(
            build, nullptr,
            str_format(build->scratch, "%.*s%s", STR_ARG(stem), image_kinds[kind].data));
        // What `microcade build` has written may lie beside its source.
        const Entry *source = find_entry(all, identifier_of(build->scratch, stem));
        Entry *entry = source && source->is_source
                           ? nullptr
                           : add_entry(all, texts.items[i], image_kinds[kind].text);
        const RspAssembly images = {
            image_from(build, texts.items[i], image_kinds[kind].start, RSP_IMAGE_LIMIT),
            image_from(build, data, 0, RSP_MEMORY_BYTES)};
        if (entry) entry->assembly = arena_copy(build->scratch, &images, sizeof images);
    }
}

static RspConstants constants_for(const Microcodes *all, const Entry *entry) {
    const Build *build = all->build;
    const RspMicrocode *placed = &all->placed[entry - all->entries];
    const RspConstant board[] = {{STR("MC_WIDTH"), N64_WIDTH},
                                 {STR("MC_HEIGHT"), N64_HEIGHT},
                                 {STR("MC_COLOR_IMAGE"), N64_COLOR_IMAGE},
                                 {STR("MC_DEPTH_IMAGE"), N64_DEPTH_IMAGE},
                                 {STR("MC_INPUT"), N64_INPUT},
                                 {STR("MC_TEXT"), placed->text},
                                 {STR("MC_DATA"), placed->data},
#define X(name, opcode, ...) {STR("RDP_" #name), opcode},
                                 RDP_COMMANDS(X)
#undef X
    };
    RspConstants constants = {};
    for (size_t i = 0; i < COUNT_OF(board); i++) LIST_PUSH(build->scratch, constants, board[i]);
    for (uint32_t i = 0; i < build->program->symbols.count; i++) {
        const Symbol *symbol = &build->program->symbols.items[i];
        if (strcmp(symbol->memory, "rdram") == 0 &&
            !build_file(build, symbol->position.file)->is_sdk)
            LIST_PUSH(build->scratch, constants,
                      (RspConstant){symbol->name, symbol->address, true});
    }
    return constants;
}

static void assemble(Microcodes *all, Entry *entry) {
    const RspConstants constants = constants_for(all, entry);
    entry->assembly = rsp_assemble(all->build, entry->file, &constants);
}

// Its errors may be only for want of C's names, so they wait for the second time.
static void assemble_before_c(Microcodes *all, Entry *entry) {
    Diagnostics *diagnostics = &all->build->program->diagnostics;
    const Diagnostics before = *diagnostics;
    assemble(all, entry);
    entry->had_errors = diagnostics->error_count != before.error_count;
    *diagnostics = before;
}

static bool starts_with_any_case(Str name, const char *prefix) {
    return str_equal_any_case(str_slice(name, 0, MIN(name.length, (uint32_t)strlen(prefix))),
                              str_from(prefix));
}

// A microcode named like one of the built-in two takes its place.
static const RspMicrocode *find_replacement(Microcodes *all, const char *family, Text *predefined) {
    const char prefix[] = {family[0], family[1], family[2], 0};
    for (uint32_t i = 0; i < all->count; i++) {
        Str name = all->entries[i].name;
        if (starts_with_any_case(name, "gsp")) name = str_slice(name, 3, name.length);
        if (!starts_with_any_case(name, prefix)) continue;
        text_format(predefined, "#define MC_%s_TEXT 0x%x\n#define MC_%s_DATA 0x%x\n", family,
                    N64_KSEG0 + all->placed[i].text, family, N64_KSEG0 + all->placed[i].data);
        return &all->placed[i];
    }
    return nullptr;
}

static const RspMicrocode *choose_lone_microcode(Microcodes *all) {
    const Entry *main = all->count == 1 ? all->entries : find_entry(all, STR("main"));
    if (!main && all->count)
        build_error(all->build, file_start(all->entries[1].file),
                    "with no C only one microcode runs; name that one main.rsp, or run them from C "
                    "with gMCRunTask");
    return main ? &all->placed[main - all->entries] : nullptr;
}

Microcodes *prepare_microcodes(Build *build, N64Program *program, CTarget *target, bool has_c) {
    Microcodes *all = NEW(build->scratch, Microcodes);
    *all =
        (Microcodes){build, program,
                     .placed = NEW_ARRAY(build->kept, RspMicrocode, MICROCODE_LIMIT), .banks = 1};
    add_sources(all);
    for (size_t kind = 0; kind < COUNT_OF(image_kinds); kind++) add_images(all, kind);
    for (Entry *entry = all->entries; entry < all->entries + all->count; entry++)
        if (entry->is_source) (has_c ? assemble_before_c : assemble)(all, entry);
    program->microcodes = all->placed;
    program->microcode_count = all->count;
    if (!has_c) program->lone = choose_lone_microcode(all);
    Text predefined = {.arena = build->scratch};
    text_add(&predefined, str_from(target->predefined));
    program->f3dex2 = find_replacement(all, "F3DEX2", &predefined);
    program->s2dex2 = find_replacement(all, "S2DEX2", &predefined);
    target->predefined = predefined.chars;
    if (all->count) target->start = all->placed[all->count - 1].data + SLOT_BYTES;
    // The macros below find it here.
    build->program->details = all;
    return all;
}

static Origin *origins_of(Microcodes *all, const RspImage *image, bool is_text) {
    Build *build = all->build;
    const uint32_t count = (image->size + 3) / 4;
    Origin *origins = NEW_ARRAY(build->kept, Origin, count);
    for (uint32_t i = 0; i < count; i++) {
        const RspWord word = image->words[i];
        if (!word.site.position.file) continue;
        origins[i] = is_text ? rsp_origin(all->banks + word.overlay, word.address)
                             : source_map_add_data(&build->program->source_map, build->kept,
                                                   word.site.position);
        if (is_text)
            source_map_add(&build->program->source_map, build->kept, origins[i], word.site);
    }
    return origins;
}

static void publish_image(Microcodes *all, const Entry *entry, const RspImage *image,
                          uint32_t address, const char *ending) {
    Build *build = all->build;
    if (!image->size) return;
    const uint8_t *bytes = arena_copy(build->kept, image->bytes, image->size);
    const Origin *origins =
        image->words ? origins_of(all, image, image == &entry->assembly->text) : nullptr;
    LIST_PUSH(build->kept, build->program->images,
              (Image){"rdram", address, image->size, bytes, origins});
    build_add_export(build, str_format(build->scratch, "%s%s", entry->name.chars, ending), bytes,
                     image->size);
}

static void publish(Microcodes *all, const Entry *entry, RspMicrocode *placed) {
    Build *build = all->build;
    const RspAssembly *assembly = entry->assembly;
    if (!assembly->text.size)
        build_error(build, file_start(entry->file), "this microcode has no instructions");
    placed->start = assembly->text.start;
    placed->data_size = MIN(assembly->data.size, RSP_MEMORY_BYTES);
    placed->bank = entry->is_source ? all->banks : 0;
    publish_image(all, entry, &assembly->text, placed->text, image_kinds[!placed->start].text);
    publish_image(all, entry, &assembly->data, placed->data, image_kinds[0].data);
    for (uint32_t i = 0; i < assembly->others.count; i++) {
        const RspImage *other = &assembly->others.items[i];
        build_add_export(build, str_format(build->scratch, "%s.%u.bin", entry->name.chars, i + 1),
                         arena_copy(build->kept, other->bytes, other->size), other->size);
    }
    if (!entry->is_source) return;
    rsp_add_labels(assembly);
    rsp_add_aliases(assembly, all->banks, &all->program->aliases);
    all->banks += assembly->overlays;
}

static void assemble_again(Microcodes *all, Entry *entry) {
    const RspAssembly *first = entry->assembly;
    assemble(all, entry);
    if (!build_failed(all->build) && (first->text.size != entry->assembly->text.size ||
                                      first->data.size != entry->assembly->data.size))
        build_error(all->build, file_start(entry->file),
                    "the length of this microcode depends on the address of a C variable, which "
                    "depends on it in turn");
}

void finish_microcodes(Microcodes *all) {
    // C that has failed leaves no names, and so would bring errors that are none.
    if (build_failed(all->build)) return;
    for (Entry *entry = all->entries; entry < all->entries + all->count; entry++)
        if (entry->is_source && all->program->code) assemble_again(all, entry);
    for (uint32_t i = 0; i < all->count && !build_failed(all->build); i++)
        publish(all, &all->entries[i], &all->placed[i]);
}

static Entry *named_microcode(Build *build, Position position, Str name) {
    Microcodes *all = (Microcodes *)build->program->details;
    Entry *entry = find_entry(all, name);
    if (entry) return entry;
    Suggestion suggestion = {name};
    for (uint32_t i = 0; i < all->count; i++) suggestion_offer(&suggestion, all->entries[i].name);
    build_error(build, position,
                "the sketch has no microcode '%.*s'; for cube.rsp write cube, with no quotes%s",
                STR_ARG(name), did_you_mean(build->scratch, &suggestion));
    return nullptr;
}

Str expand_microcode_index(Build *build, Position position, const Str *arguments, uint32_t count) {
    const Microcodes *all = build->program->details;
    const Entry *entry = named_microcode(build, position, count ? arguments[0] : STR(""));
    return str_format(build->scratch, "%d", entry ? (int)(entry - all->entries) : 0);
}

static const Entry *find_value(Build *build, Position position, const Str *arguments,
                               uint32_t count, int64_t *value) {
    if (count != 2) {
        build_error(build, position, "give a microcode and a name from it, as in (cube, angle)");
        return nullptr;
    }
    Entry *entry = named_microcode(build, position, arguments[0]);
    const char *hint = "";
    if (!entry || (entry->is_source && rsp_find_value(entry->assembly, arguments[1], value, &hint)))
        return entry;
    build_error(build, position, "%s has no label or constant '%.*s'%s", entry->file->name.chars,
                STR_ARG(arguments[1]), hint);
    return nullptr;
}

Str expand_microcode_symbol(Build *build, Position position, const Str *arguments, uint32_t count) {
    int64_t value = 0;
    find_value(build, position, arguments, count, &value);
    return str_format(build->scratch, "(%lld)", (long long)value);
}

Str expand_microcode_data(Build *build, Position position, const Str *arguments, uint32_t count) {
    const Microcodes *all = build->program->details;
    int64_t value = 0;
    const Entry *entry = find_value(build, position, arguments, count, &value);
    if (!entry) return STR("((void *)0)");
    const uint32_t offset = value & (RSP_IMEM | RSP_ADDRESS_MASK);
    if (offset >= MIN(entry->assembly->data.size, RSP_MEMORY_BYTES) && !entry->had_errors)
        build_error(build, position,
                    "'%.*s' is not in the data that a task loads; declare it with .fill or .space, "
                    "outside .bss",
                    STR_ARG(arguments[1]));
    return str_format(build->scratch, "((void *)0x%x)",
                      N64_KSEG0 + all->placed[entry - all->entries].data + offset);
}
