// Where bytes go: armips's files, or GNU's sections as libdragon links them.
#include "lang/rsp/assembler.h"

#define GNU_DATA 0xa4000000U
enum { BLANK_ALIGNMENT = 8, WORK_PER_BYTE = 8 };

static Section *open_section(const AsmScanner *at, uint32_t index, Str name, bool is_text) {
    RspAssembler *rsp = assembler_of(at);
    if (index == SECTION_LIMIT) {
        asm_error(at, "this is past the limit of %d files or sections", SECTION_LIMIT);
        index--;
    }
    rsp->section_count = MAX(rsp->section_count, index + 1);
    Section *section = &rsp->sections[index];
    if (!section->is_used) {
        section->name = name;
        section->is_text = is_text;
        section->is_used = true;
    }
    rsp->pass.previous = rsp->pass.section;
    return rsp->pass.section = section;
}

void rsp_create_file(const AsmScanner *at, Str name, uint32_t address) {
    RspAssembler *rsp = assembler_of(at);
    Section *section = open_section(at, rsp->pass.files, name, address & RSP_IMEM);
    rsp->pass.files = MIN(rsp->pass.files + 1, SECTION_LIMIT);
    section->header = section->base = address;
    section->is_kept = true;
    if (section->is_text) section->overlay = rsp->pass.overlays++;
}

// libdragon's linker script knows .text, .data, .bss and .bssovl1 to 3, each with any ".suffix".
void rsp_enter_section(const AsmScanner *at, Str name) {
    RspAssembler *rsp = assembler_of(at);
    const bool is_text = str_starts_with(name, STR(".text")),
               is_blank = str_starts_with(name, STR(".bss"));
    if (!is_text && !is_blank && !str_starts_with(name, STR(".data")))
        asm_error(at, "a section's name starts with .text, .data or .bss");
    uint32_t index = 0;
    while (index < rsp->section_count && !str_equal(rsp->sections[index].name, name)) index++;
    Section *section = open_section(at, index, name, is_text);
    section->is_blank = is_blank;
    if (!section->base) section->base = GNU_DATA + (is_text ? RSP_IMEM : 0);
    section->header = section->base;
    rsp->pass.overlays = 1;
}

Section *rsp_section(const AsmScanner *at) {
    RspAssembler *rsp = assembler_of(at);
    if (rsp->pass.section) return rsp->pass.section;
    if (rsp->is_gnu) rsp_enter_section(at, STR(".text"));
    else if (rsp->pass.files) {
        asm_error(at, "this comes after .close; start more code with .create \"code.bin\", 0x1000");
        rsp->pass.section = &rsp->sections[rsp->pass.files - 1];
    } else rsp_create_file(at, STR("code"), RSP_IMEM);
    return rsp->pass.section;
}

int64_t rsp_address(const AsmScanner *at) {
    const Section *section = rsp_section(at);
    return section->header + section->offset;
}

static void make_room(Arena *arena, Section *section, uint32_t size) {
    if (size <= section->capacity) return;
    const uint32_t capacity = size <= RSP_MEMORY_BYTES ? RSP_MEMORY_BYTES : RSP_IMAGE_LIMIT;
    uint8_t *bytes = arena_alloc(arena, capacity);
    RspWord *words = NEW_ARRAY(arena, RspWord, capacity / 4);
    if (section->capacity) {
        memcpy(bytes, section->bytes, section->capacity);
        memcpy(words, section->words, section->capacity / 4 * sizeof *words);
    }
    section->capacity = capacity;
    section->bytes = bytes;
    section->words = words;
}

static void write_bytes(const AsmScanner *at, Section *section, uint64_t value, uint32_t width,
                        int64_t end) {
    make_room(at->as->arena, section, (uint32_t)end);
    // A loop with .orga in it can fill the same room again and again.
    asm_spend(at->as, WORK_PER_BYTE * (uint32_t)(end - section->offset));
    const SourceSite site = asm_site(at);
    for (int64_t offset = section->offset; offset < end; offset++) {
        section->bytes[offset] = value >> 8 * (width - 1 - (offset - section->offset) % width);
        RspWord *word = &section->words[offset / 4];
        if (offset % 4 == 0 || !word->site.position.file)
            *word = (RspWord){site, (section->header + offset) & RSP_PC_MASK, section->overlay};
    }
    section->size = MAX(section->size, end);
}

static uint32_t memory_start(const RspAssembler *rsp, const Section *section) {
    if (rsp->is_gnu) return GNU_DATA + (section->is_text ? RSP_IMEM : 0);
    return section->base & ~RSP_ADDRESS_MASK;
}

void rsp_emit(const AsmScanner *at, uint64_t value, uint32_t width, int64_t count) {
    Section *section = rsp_section(at);
    if (!count) return;
    const int64_t end = section->offset + count * MAX(width, 1);
    const int64_t past =
        section->header + end - memory_start(assembler_of(at), section) - RSP_MEMORY_BYTES;
    if (past > 0 && !section->overflow) section->overflow_at = *at;
    section->overflow = MAX(section->overflow, past);
    if (end > RSP_IMAGE_LIMIT && past <= 0)
        asm_error(at, "with its overlays the file is past the limit of %d KiB",
                  RSP_IMAGE_LIMIT / 1024);
    if (width && !section->is_blank && end <= RSP_IMAGE_LIMIT)
        write_bytes(at, section, value, width, end);
    section->offset = end;
    section->extent = MAX(section->extent, end);
}

void rsp_align(const AsmScanner *at, uint32_t alignment, uint8_t filler) {
    Section *section = rsp_section(at);
    section->alignment = MAX(section->alignment, alignment);
    rsp_emit(at, filler, 1, -rsp_address(at) & (alignment - 1));
}

void rsp_begin_sections(RspAssembler *rsp) {
    for (Section *section = rsp->sections; section < rsp->sections + rsp->section_count;
         section++) {
        *section = (Section){section->name, .base = section->base, .capacity = section->capacity,
                             .bytes = section->bytes, .words = section->words};
        if (!section->capacity) continue;
        memset(section->bytes, 0, section->capacity);
        memset(section->words, 0, section->capacity / 4 * sizeof(RspWord));
    }
}

// ".text" for ".text.name" and for ".text 1".
static Str family_of(const Section *section) {
    uint32_t end = MIN(1, section->name.length);
    while (end < section->name.length && !strchr(". ", section->name.chars[end])) end++;
    return str_slice(section->name, 0, end);
}

// Its turn in its family: the number of its subsection, or SUBSECTIONS if it has a name.
static uint32_t rank_of(const Section *section) {
    const Str rest = str_slice(section->name, family_of(section).length, section->name.length);
    if (!rest.length) return 0;
    return rest.chars[0] == ' ' ? (uint32_t)(rest.chars[1] - '0') : SUBSECTIONS;
}

static void keep(RspAssembler *rsp, Section *section) {
    if (section->is_kept || !section->is_used) return;
    section->is_kept = true;
    for (uint32_t i = 0; i < rsp->section_count; i++)
        if (section->references >> i & 1) keep(rsp, &rsp->sections[i]);
}

// Returns the address after the family's sections.
static uint32_t place_family(RspAssembler *rsp, Str family, uint32_t address) {
    for (uint32_t rank = 0; rank <= SUBSECTIONS; rank++)
        for (Section *section = rsp->sections; section < rsp->sections + rsp->section_count;
             section++) {
            if (!section->is_kept || rank_of(section) != rank ||
                !str_equal(family_of(section), family))
                continue;
            if (rank % SUBSECTIONS == 0) address += -address & (MAX(section->alignment, 1) - 1);
            rsp->as->is_unsettled |= section->base != address;
            section->base = address;
            address += (uint32_t)MIN(section->extent, RSP_IMAGE_LIMIT);
        }
    return address;
}

static void link_sections(RspAssembler *rsp) {
    for (uint32_t i = 0; i < rsp->section_count; i++)
        if (rank_of(&rsp->sections[i]) < SUBSECTIONS) keep(rsp, &rsp->sections[i]);
    place_family(rsp, STR(".text"), GNU_DATA + RSP_IMEM);
    uint32_t end = place_family(rsp, STR(".data"), GNU_DATA);
    end += -end % BLANK_ALIGNMENT;
    // These lie over one another.
    for (uint32_t i = 0; i < rsp->section_count; i++)
        if (rsp->sections[i].is_blank) place_family(rsp, family_of(&rsp->sections[i]), end);
}

static void report_overflow(const RspAssembler *rsp, bool is_text) {
    const Section *first = nullptr;
    int64_t worst = 0;
    for (const Section *section = rsp->sections; section < rsp->sections + rsp->section_count;
         section++) {
        if (!section->is_kept || section->is_text != is_text || !section->overflow) continue;
        if (!first || section->base < first->base) first = section;
        worst = MAX(worst, section->overflow);
    }
    if (first)
        asm_error(&first->overflow_at,
                  "from here on the %s is past the end of %s's 4 KiB, by %lld byte%s",
                  is_text ? "code" : "data", is_text ? "IMEM" : "DMEM", (long long)worst,
                  worst > 1 ? "s" : "");
}

void rsp_end_sections(RspAssembler *rsp) {
    if (rsp->is_gnu) link_sections(rsp);
    report_overflow(rsp, true);
    report_overflow(rsp, false);
}

static RspImage image_of(const Section *section) {
    return (RspImage){section->name, section->base & RSP_ADDRESS_MASK, (uint32_t)section->size,
                      section->bytes, section->words};
}

static bool is_free(const RspImage *image, const RspImage *part) {
    for (uint32_t at = 0; at < part->size; at += 4)
        if (part->words[at / 4].site.position.file &&
            image->words[(part->start - image->start + at) / 4].site.position.file)
            return false;
    return true;
}

// Code starts at 0, or where a task's loader puts it.
static uint32_t start_of_text(const RspAssembler *rsp) {
    uint32_t lowest = RSP_MEMORY_BYTES;
    for (const Section *section = rsp->sections; section < rsp->sections + rsp->section_count;
         section++)
        if (section->is_kept && section->is_text && section->size)
            lowest = MIN(lowest, image_of(section).start);
    return lowest == RSP_TASK_START ? RSP_TASK_START : 0;
}

static RspImage blank_image(Arena *arena, uint32_t start) {
    enum { ROOM = RSP_IMAGE_LIMIT + RSP_MEMORY_BYTES };
    return (RspImage){.start = start,
                      .bytes = arena_alloc(arena, ROOM),
                      .words = NEW_ARRAY(arena, RspWord, ROOM / 4)};
}

RspAssembly *rsp_gather_images(RspAssembler *rsp) {
    Arena *arena = rsp->as->arena;
    RspAssembly *assembly = NEW(arena, RspAssembly);
    *assembly = (RspAssembly){blank_image(arena, start_of_text(rsp)), blank_image(arena, 0),
                              .overlays = rsp->pass.overlays, .assembler = rsp};
    for (const Section *section = rsp->sections; section < rsp->sections + rsp->section_count;
         section++) {
        if (!section->is_kept || !section->size) continue;
        RspImage *image = section->is_text ? &assembly->text : &assembly->data;
        const RspImage part = image_of(section);
        const uint32_t offset = part.start - image->start;
        if (!rsp->is_gnu && !is_free(image, &part)) {
            LIST_PUSH(arena, assembly->others, part);
            continue;
        }
        memcpy(image->bytes + offset, part.bytes, part.size);
        memcpy(image->words + offset / 4, part.words, (part.size + 3) / 4 * sizeof(RspWord));
        image->size = MAX(image->size, offset + part.size);
    }
    return assembly;
}
