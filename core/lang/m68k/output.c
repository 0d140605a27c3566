// The bytes that are put out, and the labels on them.
#include "lang/m68k/assembler.h"

enum { FIRST_CAPACITY = 1 << 15 };

static void grow_to(Assembler *m, uint32_t size) {
    if (size > m->capacity) {
        uint32_t capacity = MAX(m->capacity, FIRST_CAPACITY);
        while (capacity < size) capacity *= 2;
        uint8_t *bytes = arena_alloc(m->arena, capacity);
        if (m->bytes) memcpy(bytes, m->bytes, m->result.size);
        m->bytes = bytes;
        m->capacity = capacity;
    }
    m->result.size = MAX(m->result.size, size);
}

static void add_piece(Assembler *m, SourceSite site, uint32_t size) {
    const uint32_t offset = (uint32_t)m->pass.offset;
    M68kPiece *last =
        m->result.pieces.count ? &m->result.pieces.items[m->result.pieces.count - 1] : nullptr;
    if (last && last->offset + last->size == offset &&
        same_line(last->site.position, site.position) && last->site.call == site.call)
        last->size += size;
    else LIST_PUSH(m->arena, m->result.pieces, (M68kPiece){offset, size, site});
}

uint8_t *m68k_put(const AsmScanner *at, uint32_t size) {
    Assembler *m = assembler_of(at);
    const int64_t offset = m->pass.offset;
    const bool fits = offset >= 0 && offset + size <= M68K_OUTPUT_LIMIT &&
                      m->pass.bytes_put + size <= 2 * M68K_OUTPUT_LIMIT;
    if (m->pass.structure) {
        asm_error(at, "a struct only reserves room; use ds in it");
    } else if (fits) {
        grow_to(m, (uint32_t)offset + size);
        add_piece(m, asm_site(at), size);
        m->pass.offset += size;
        m->pass.bytes_put += size;
        return m->bytes + offset;
    } else if (!m->pass.is_full) {
        asm_error(at, "this goes past the limit of %d MiB for a cartridge%s",
                  M68K_OUTPUT_LIMIT >> 20,
                  (offset & 0xe00000) == 0xe00000
                      ? "; RAM has no contents at power-on, so use ds or rs there"
                      : "");
        m->pass.is_full = true;
    }
    return nullptr;
}

void m68k_skip(Assembler *m, int64_t size) {
    Pass *pass = &m->pass;
    if (pass->structure) {
        pass->structure->length += size;
        return;
    }
    pass->offset += size;
    if (size > 0 && !pass->phase && pass->offset > 0 && pass->offset <= M68K_OUTPUT_LIMIT)
        grow_to(m, (uint32_t)pass->offset);
}

void m68k_settle(Assembler *m, bool pads) {
    if (pads && address_of(m) & 1) m68k_skip(m, 1);
    m->pass.line_address = address_of(m);
    for (uint32_t i = 0; i < m->pass.pending.count; i++)
        m68k_define_label(&m->pass.pending.items[i].at, m->pass.pending.items[i].name);
    m->pass.pending.count = 0;
}

void m68k_place_label(const AsmScanner *at, Str name) {
    Assembler *m = assembler_of(at);
    if (address_of(m) & 1 && m->pass.options.pads)
        LIST_PUSH(m->arena, m->pass.pending, (PendingLabel){*at, name});
    else m68k_define_label(at, name);
}

void m68k_check_fit(const AsmScanner *at, AsmValue value, uint32_t size) {
    static const char *const names[] = {[1] = "byte", [2] = "word", [4] = "long"};
    const int64_t number = as_signed(value.integer), limit = 1LL << 8 * size;
    if (value.is_real) asm_error(at, "this must be a whole number; int() rounds down");
    else if (value.text && value.text->length > size)
        asm_error(at, "a %s holds only %u of these %u characters", names[size], size,
                  value.text->length);
    else if (number < -limit / 2 || number >= limit)
        asm_error(at, "%lld ($%llX) does not fit in a %s, which holds %lld to %lld",
                  (long long)number,
                  (unsigned long long)(number < INT32_MIN || number >= 0 ? (uint64_t)number
                                                                         : (uint32_t)number),
                  names[size], (long long)(-limit / 2), (long long)(limit - 1));
}

uint32_t m68k_size_of(AsmStatement *statement, uint32_t otherwise) {
    const Str suffix = statement->suffix;
    if (!suffix.length) return otherwise;
    const char letter = suffix.length == 1 ? ascii_lower(suffix.chars[0]) : '?';
    if (letter == 'b' || letter == 's') return 1;
    if (letter == 'w' || letter == 'l') return letter == 'w' ? 2 : 4;
    const AsmScanner at = asm_at(&statement->operands, suffix);
    asm_error(&at, "`.%.*s` is no size; write .b, .w or .l", STR_ARG(suffix));
    return otherwise;
}
