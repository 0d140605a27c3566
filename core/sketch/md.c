// Finds a sketch's root, assembles it, and tells the board what it needs to know.
#include "sketch/md.h"

#include "md/board.h"
#include "sketch/includes.h"

enum { ADDRESS_MASK = 0xffffff, VECTOR_BYTES = 8 };

// Null after an error.
static const File *find_root(Build *build, FileList sources) {
    const File *main = build_find_file(build, nullptr, STR("main.asm"));
    if (main) return main;
    const FileList roots = outermost_files(build, sources);
    if (roots.count > 1)
        build_error(
            build, file_start(roots.items[1]),
            "no file includes this one or %s, so either could be the start; name one main.asm",
            roots.items[0]->name.chars);
    return build_failed(build) ? nullptr : roots.items[0];
}

static bool has_vectors(mc_bytes rom) {
    const uint32_t start = rom.size >= VECTOR_BYTES ? load_be32(rom.bytes + 4) & ADDRESS_MASK : 0;
    return start >= VECTOR_BYTES && start < rom.size && !(start & 1);
}

static void add_rom(Build *build, mc_bytes rom, const Origin *origins) {
    LIST_PUSH(build->kept, build->program->images, (Image){"rom", 0, rom.size, rom.bytes, origins});
    build_add_export(build, STR("rom.bin"), rom.bytes, rom.size);
}

// Only the sketch's own lines give origins, but the source map also knows the engine's.
static const Origin *map_source(Build *build, const M68kAssembly *assembly, uint32_t size) {
    Origin *origins = NEW_ARRAY(build->kept, Origin, size / 2);
    uint32_t *piece_at = NEW_ARRAY(build->scratch, uint32_t, size / 2);
    for (uint32_t i = 0; i < assembly->pieces.count; i++) {
        const M68kPiece *piece = &assembly->pieces.items[i];
        for (uint32_t word = piece->offset / 2; 2 * word < piece->offset + piece->size; word++)
            piece_at[word] = i + 1;
    }
    for (uint32_t word = 0, start = 0; word < size / 2; word++) {
        const SourceSite site =
            piece_at[word] ? assembly->pieces.items[piece_at[word] - 1].site : (SourceSite){};
        if (!word || piece_at[word] != piece_at[word - 1])
            source_map_add(&build->program->source_map, build->kept,
                           origin_at(UNIT_M68K, start = 2 * word), site);
        if (site.position.file && !build_file(build, site.position.file)->is_sdk)
            origins[word] = origin_at(UNIT_M68K, start);
    }
    source_map_add(&build->program->source_map, build->kept, origin_at(UNIT_M68K, size),
                   (SourceSite){});
    return origins;
}

static uint32_t end_of_longs(const M68kAssembly *assembly, uint32_t address) {
    for (uint32_t i = 0; i < assembly->pieces.count; i++)
        if (assembly->pieces.items[i].is_longs && assembly->pieces.items[i].offset == address)
            address += assembly->pieces.items[i].size;
    return address;
}

static void find_engine(Build *build, const M68kAssembly *assembly, MdDetails *details) {
    static const char *const names[ENGINE_PLACES] = {
        [ENGINE_WAITING] = "v_vbla_routine",
        [ENGINE_SLOTS] = "v_objspace",
        [ENGINE_QUEUES] = "v_spritequeue",
        [ENGINE_SPRITE_BUFFER] = "v_spritetablebuffer",
        [ENGINE_INDEX] = "Obj_Index",
        [ENGINE_CALL] = "ExecuteObjects_Call",
        [ENGINE_RETURNED] = "ExecuteObjects_Returned",
        [ENGINE_BUILD] = "Engine_Build",
        [ENGINE_BUILT] = "Engine_Built",
        [ENGINE_QUEUE_FULL] = "DisplaySprite_Full",
        [ENGINE_BUFFER_FULL] = "BuildSprites_Full",
        [ENGINE_DISPLAY] = "DisplaySprite",
        [ENGINE_MOVE] = "SpeedToPos",
        [ENGINE_FALL] = "ObjectFall",
        [ENGINE_ANIMATE] = "AnimateSprite",
    };
    details->has_engine = true;
    details->engine_origin =
        source_map_add_data(&build->program->source_map, build->kept, assembly->engine_include);
    m68k_find_name(assembly, STR("SonicMappingsVer"), &details->mappings_version);
    for (uint32_t i = 0; i < ENGINE_PLACES; i++)
        if (names[i] && m68k_find_name(assembly, str_from(names[i]), &details->places[i]))
            details->places[i] &= ADDRESS_MASK;
    details->places[ENGINE_INDEX_END] = end_of_longs(assembly, details->places[ENGINE_INDEX]);
    if (!details->places[ENGINE_INDEX])
        build_error(build, assembly->engine_include,
                    "the engine needs the label Obj_Index, with a dc.l after it for each kind of "
                    "object, such as dc.l Obj_Player");
}

static void build_source(Build *build, const File *root, MdDetails *details) {
    const M68kAssembly assembly = m68k_assemble(build, root);
    if (!assembly.bytes) return;
    const mc_bytes rom = md_make_cartridge(build, &assembly);
    details->has_source = true;
    if (assembly.engine_include.file) find_engine(build, &assembly, details);
    if (!has_vectors(rom))
        build_error(build, file_start(root),
                    "the CPU has nowhere to start. For objects, put include \"engine.asm\" first; "
                    "a whole ROM begins with "
                    "dc.l for the stack and for its first instruction");
    add_rom(build, rom, map_source(build, &assembly, rom.size));
}

static void build_image(Build *build) {
    FileList images = build_files_ending(build, STR(".gen"));
    if (!images.count) images = build_files_ending(build, STR(".bin"));
    if (images.count != 1) {
        build_error(build, images.count ? file_start(images.items[1]) : (Position){},
                    "a Mega Drive sketch needs an .asm file, or else one .bin or .gen file alone");
        return;
    }
    const File *file = images.items[0];
    const mc_bytes rom = {(const uint8_t *)file->bytes.chars, file->bytes.length};
    if (rom.size > MD_ROM_LIMIT)
        build_error(build, file_start(file),
                    "this is larger than the limit of %d MiB for a cartridge", MD_ROM_LIMIT >> 20);
    else if (!has_vectors(rom))
        build_error(build, file_start(file),
                    "this is no plain ROM: its second long is not the address of code in it. An "
                    ".smd or byte-swapped file must be converted first");
    else add_rom(build, rom, nullptr);
}

void md_build(Build *build) {
    MdDetails *details = NEW(build->kept, MdDetails);
    const FileList sources = build_files_ending(build, STR(".asm"));
    const File *root = sources.count ? find_root(build, sources) : nullptr;
    build->program->details = details;
    if (root) build_source(build, root, details);
    else if (!sources.count) build_image(build);
}
