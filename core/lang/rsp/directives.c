// Directives: definitions, sections and data.
#include "lang/rsp/assembler.h"

static int64_t optional(AsmScanner *operands, int64_t fallback) {
    if (!asm_accept(operands, ",") || asm_next(operands) == ',') return fallback;
    return asm_integer(operands, INT64_MIN, INT64_MAX, "the value");
}

static int64_t read_count(AsmScanner *operands) {
    return asm_integer(operands, 0, INT32_MAX, "the count");
}

static void define_text(AsmScanner *operands, Str name) {
    RspAssembler *rsp = assembler_of(operands);
    const Str text = asm_rest(operands);
    if (!text.length) asm_expected(operands, "what the name stands for");
    const AsmScanner at = asm_at(operands, name);
    const Equate equate = {name, text, asm_position(&at)},
                 *earlier = map_get(&rsp->pass.texts, name);
    if ((earlier && str_equal(earlier->text, text)) || rsp_is_unclaimed(&at, name))
        map_put(&rsp->pass.texts, name, arena_copy(operands->as->arena, &equate, sizeof equate));
    operands->at = operands->end;
}

static bool is_register(AsmScanner operand) {
    uint8_t scalar;
    VectorOperand vector;
    return asm_next(&operand) == '$' &&
           (rsp_take_scalar(&operand, &scalar) || rsp_take_vector(&operand, &vector));
}

// A name from one of our own files gives way to the sketch's.
static void define(AsmScanner *operands, Str name, bool is_variable) {
    Asm *as = operands->as;
    RspAssembler *rsp = as->user;
    if (is_register(*operands)) {
        define_text(operands, name);
        return;
    }
    rsp->pass.used_c = false;
    const AsmValue value = asm_expression(operands);
    const AsmScanner at = asm_at(operands, name);
    if (build_file(as->build, operands->line.position.file)->is_sdk && !operands->line.call)
        asm_predefine(as, name, value.integer);
    else asm_define(&at, name, value, is_variable)->kind = rsp->pass.used_c ? KIND_FROM_C : 0;
}

// .set name, value | .set option
static void set(AsmScanner *operands, bool is_variable) {
    const AsmScanner start = *operands;
    const Str name = asm_name(operands);
    if (!name.length) asm_expected(operands, "a name");
    else if (asm_accept(operands, ",")) define(operands, name, is_variable);
    else if (str_equal(name, STR("at")) || str_equal(name, STR("noat")))
        assembler_of(operands)->pass.may_use_at = name.length == 2;
    else if (str_equal(name, STR("reorder")))
        asm_error(&start,
                  "delay slots are yours to fill; remove this, and put a nop after each branch");
    else if (!str_equal(name, STR("noreorder")) && !str_ends_with_any_case(name, STR("macro")))
        asm_expected(operands, "a comma and a value");
}

static void write_string(AsmScanner *at, Str bytes, uint32_t width) {
    for (uint32_t i = 0; i < bytes.length; i++) rsp_emit(at, (uint8_t)bytes.chars[i], width, 1);
}

static void write_data(AsmScanner *operands, uint32_t width, bool ends_in_zero) {
    static const char *const names[] = {
        [1] = "a byte", [2] = "a halfword", [4] = "a word", [8] = "a doubleword"};
    const int64_t span = width == 8 ? 0 : 1LL << 8 * width;
    do {
        Str bytes;
        AsmScanner start = *operands;
        if (asm_next(operands) == '"' && asm_string(operands, &bytes)) {
            write_string(&start, bytes, width);
            rsp_emit(&start, 0, 1, ends_in_zero);
            continue;
        }
        // A label in a halfword keeps the part of its address that the RSP looks at.
        AsmValue value = asm_expression(operands);
        if (width == 2 && is_rsp_address(value.integer)) value.integer &= 0xffff;
        if (value.is_real)
            asm_error(&start, "the RSP has no floats; write int(x * 65536) or the like");
        else if (value.integer && rsp_section(&start)->is_blank)
            asm_error(&start, ".bss only reserves room; put values in .data");
        else if (span && (value.integer < -span || value.integer >= span))
            asm_error(&start, "%lld does not fit in %s", (long long)value.integer, names[width]);
        rsp_emit(&start, (uint64_t)value.integer, width, 1);
    } while (asm_accept(operands, ","));
}

static void write_block(AsmScanner *operands, uint32_t width) {
    const AsmScanner start = *operands;
    const int64_t count = read_count(operands);
    rsp_emit(&start, (uint64_t)optional(operands, 0), width, count);
}

static void fill_as_gnu(AsmScanner *operands) {
    const AsmScanner start = *operands;
    const int64_t count = read_count(operands);
    const int64_t width = asm_accept(operands, ",") ? asm_integer(operands, 1, 8, "the width") : 1;
    rsp_emit(&start, (uint64_t)optional(operands, 0), (uint32_t)width, count);
}

static void include_bytes(AsmScanner *operands) {
    AsmScanner at = *operands;
    const Str part = asm_file_part(operands);
    // What cannot fit is only counted, for the error.
    if (rsp_section(&at)->offset + part.length > RSP_IMAGE_LIMIT) rsp_emit(&at, 0, 1, part.length);
    else write_string(&at, part, 1);
}

static void align(AsmScanner *operands, bool is_power) {
    const AsmScanner start = *operands;
    uint32_t bytes = 4;
    if (is_power)
        bytes = 1U << asm_integer(operands, 0, 12,
                                  "in GNU's dialect .align takes a power of two, which");
    else if (!asm_at_end(operands))
        bytes = asm_integer(operands, 1, RSP_MEMORY_BYTES, "the alignment");
    if (bytes & (bytes - 1))
        asm_error(&start, "the alignment is in bytes, and must be 2, 4, 8, 16 and so on");
    else rsp_align(&start, bytes, optional(operands, 0));
}

static void create(AsmScanner *operands) {
    const AsmScanner start = *operands;
    AsmScanner first = asm_operand(operands);
    Str name = asm_rest(&first);
    asm_string(&first, &name);
    if (assembler_of(operands)->is_gnu)
        asm_error(&start, "this file is in GNU's dialect; write .text or .data");
    else if (!asm_accept(operands, ","))
        asm_expected(operands, "a comma, and 0x1000 for code or 0 for data");
    else rsp_create_file(&start, name, asm_integer(operands, 0, UINT32_MAX, "the address"));
}

static void enter_section(const AsmScanner *at, Str name) {
    if (assembler_of(at)->is_gnu) rsp_enter_section(at, name);
    else
        asm_error(
            at,
            "this file is in the dialect of armips; write .create \"code.bin\", 0x1000 for code, "
            "or .create \"data.bin\", 0 for data");
}

// ".text 1" goes after all of ".text".
static Str subsection_name(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const int64_t number =
        asm_at_end(operands) ? 0 : asm_integer(operands, 0, SUBSECTIONS - 1, "the subsection");
    return str_format(operands->as->arena, number ? "%s %d" : "%s", statement->keyword->name,
                      (int)number);
}

static void seek(AsmScanner *operands, bool is_address) {
    Section *section = rsp_section(operands);
    const AsmScanner start = *operands;
    const AsmValue value = asm_expression(operands);
    const bool is_gnu = assembler_of(operands)->is_gnu;
    const int64_t lowest = is_gnu ? section->offset : 0;
    const int64_t header =
        is_address && (!is_gnu || value.integer >= section->header) ? section->header : 0;
    if (value.is_unknown) return;
    if (value.integer < header + lowest || value.integer > header + INT32_MAX)
        asm_error(&start, "0x%llX is outside this file, which %s 0x%llX", (long long)value.integer,
                  is_gnu ? "has reached" : "starts at", (long long)header + lowest);
    else if (is_gnu) rsp_emit(&start, 0, 1, value.integer - header - lowest);
    else section->offset = value.integer - header;
}

static void start_overlay(AsmScanner *operands) {
    Section *section = rsp_section(operands);
    RspAssembler *rsp = assembler_of(operands);
    const AsmScanner start = *operands;
    section->header = asm_integer(operands, INT32_MIN, UINT32_MAX, "the header's size");
    if (rsp->pass.overlays >= OVERLAY_LIMIT)
        asm_error(&start, "this is past the limit of %d overlays", OVERLAY_LIMIT);
    else if (section->is_text) section->overlay = rsp->pass.overlays++;
}

static void start_area(AsmScanner *operands) {
    RspAssembler *rsp = assembler_of(operands);
    const Area area = {*operands, rsp_section(operands)->offset, read_count(operands)};
    if (rsp->pass.area_count < AREA_LIMIT) rsp->pass.areas[rsp->pass.area_count++] = area;
    else asm_error(&area.at, "areas nest deeper here than the limit of %d", AREA_LIMIT);
}

static void end_area(const AsmScanner *at) {
    RspAssembler *rsp = assembler_of(at);
    if (!rsp->pass.area_count) {
        asm_error(at, "this closes no .area");
        return;
    }
    const Area *area = &rsp->pass.areas[--rsp->pass.area_count];
    const int64_t excess = rsp_section(at)->offset - area->start - area->size;
    if (excess > 0) asm_error(&area->at, "this area is too small by %lld bytes", (long long)excess);
}

// .irp name {, value}
static void repeat_for_each(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Arena *arena = operands->as->arena;
    AsmMacro *macro = NEW(arena, AsmMacro);
    macro->name = statement->word;
    LIST_PUSH(arena, macro->parameters, asm_name(operands));
    LIST_PUSH(arena, macro->defaults, STR(""));
    AsmWords values = {};
    asm_accept(operands, ",");
    while (!asm_at_end(operands)) {
        AsmScanner value = asm_list_item(operands);
        LIST_PUSH(arena, values, asm_rest(&value));
    }
    asm_repeat(statement, macro, values.count, values.items);
}

static void give_message(AsmScanner *operands, bool is_error) {
    AsmScanner rest = *operands;
    Str message = asm_rest(operands);
    asm_string(&rest, &message);
    (is_error ? asm_error : asm_warning)(operands, "%.*s", STR_ARG(message));
    operands->at = operands->end;
}

// False if the directive is none that aligns.
static bool obey_alignment(AsmScanner *operands, uint32_t code) {
    const bool is_gnu = assembler_of(operands)->is_gnu;
    if (is_gnu && code > DO_DATA && code < DO_BLOCK) rsp_align(operands, code - DO_DATA, 0);
    if (code < DO_ALIGN || code > DO_ALIGN_POWER) return false;
    align(operands, code == DO_ALIGN_POWER || (code == DO_ALIGN && is_gnu));
    return true;
}

static void obey_other(AsmStatement *statement, uint32_t code) {
    AsmScanner *operands = &statement->operands;
    RspAssembler *rsp = assembler_of(operands);
    const AsmScanner at = asm_at(operands, statement->word);
    Section *previous = rsp->pass.previous;
    switch (code) {
    case DO_TEXT_EQUATE:
    case DO_ASSIGN:
        if (!statement->label.length)
            asm_error(&at, "a name must come before `%.*s`", STR_ARG(statement->word));
        else if (code == DO_ASSIGN) define(operands, statement->label, true);
        else define_text(operands, statement->label);
        break;
    case DO_SET:
    case DO_CONSTANT: set(operands, code == DO_SET); break;
    case DO_PURGE: map_put(&rsp->as->macros, asm_name(operands), nullptr); break;
    case DO_EACH: repeat_for_each(statement); break;
    case DO_CREATE: create(operands); break;
    case DO_CLOSE: rsp->pass.section = nullptr; break;
    case DO_SECTION: enter_section(&at, subsection_name(statement)); break;
    case DO_PREVIOUS: rsp->pass.previous = rsp->pass.section, rsp->pass.section = previous; break;
    case DO_ORG:
    case DO_ORGA: seek(operands, code == DO_ORG); break;
    case DO_HEADER_SIZE: start_overlay(operands); break;
    case DO_AREA: start_area(operands); break;
    case DO_END_AREA: end_area(&at); break;
    case DO_SKIP: write_block(operands, rsp->is_gnu); break;
    case DO_FILL: rsp->is_gnu ? fill_as_gnu(operands) : write_block(operands, 1); break;
    case DO_INCLUDE_BYTES: include_bytes(operands); break;
    case DO_STRING_ZERO: write_data(operands, 1, true); break;
    case DO_ERROR:
    case DO_WARNING: give_message(operands, code == DO_ERROR); break;
    default: {
        // What else these say is for linkers and debuggers.
        const Str name = asm_name(operands);
        if (code == DO_NAMED_SECTION) enter_section(&at, name);
        if (code == DO_FUNCTION && !rsp->is_gnu && name.length) rsp_add_label(operands, name);
        operands->at = operands->end;
    }
    }
}

void rsp_obey(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const uint32_t code = statement->keyword->code, errors = operands->as->diagnostics.error_count;
    if (!obey_alignment(operands, code)) {
        rsp_settle_labels(assembler_of(operands));
        if (code > DO_BLOCK) write_block(operands, code - DO_BLOCK);
        else if (code > DO_DATA) write_data(operands, code - DO_DATA, false);
        else obey_other(statement, code);
    }
    if (errors == operands->as->diagnostics.error_count) asm_expect_end(operands);
}
