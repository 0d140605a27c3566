// The directives for data, layout, settings and messages.
#include "lang/m68k/assembler.h"

static int64_t take_address(AsmScanner *operands) {
    return asm_integer(operands, INT32_MIN, UINT32_MAX, "an address");
}

static void put_repeated(const AsmScanner *at, uint32_t size, AsmValue value, int64_t count) {
    m68k_check_fit(at, value, size);
    uint8_t *bytes = count ? m68k_put(at, (uint32_t)count * size) : nullptr;
    for (uint32_t i = 0; bytes && i < count * size; i++)
        bytes[i] = (uint8_t)(value.integer >> 8 * (size - 1 - i % size));
}

// AS gives each character of a string a whole item. ASM68K packs them, and pads the end. False
// if there is no room.
static bool put_string(const AsmScanner *at, uint32_t size, Str text) {
    const Assembler *m = assembler_of(at);
    const uint32_t step = m->dialect == DIALECT_AS ? size : 1;
    const uint32_t total = (text.length * step + size - 1) / size * size;
    uint8_t *bytes = m68k_put(at, total);
    if (bytes) memset(bytes, 0, total);
    for (uint32_t i = 0; bytes && i < text.length; i++)
        bytes[(i + 1) * step - 1] = m->pass.options.charset[(uint8_t)text.chars[i]];
    return bytes != nullptr;
}

// dc: item {, item}; item: [[count]] expression
static void put_constants(AsmScanner *operands, uint32_t size) {
    Assembler *m = assembler_of(operands);
    do {
        int64_t count = 1;
        if (asm_accept(operands, "[")) {
            count = asm_integer(operands, 0, M68K_OUTPUT_LIMIT, "the count");
            asm_expect(operands, "]");
        }
        const bool is_character = asm_next(operands) == '\'' || m->dialect != DIALECT_AS;
        const AsmScanner at = *operands;
        const AsmValue value = asm_expression(operands);
        if (!value.text || (is_character && value.text->length && value.text->length <= size))
            put_repeated(&at, size, value, count);
        else
            while (count-- > 0 && value.text->length && put_string(&at, size, *value.text))
                continue;
    } while (asm_accept(operands, ","));
    if (m->result.pieces.count)
        m->result.pieces.items[m->result.pieces.count - 1].is_longs = size == 4;
}

static void put_block(AsmScanner *operands, uint32_t size) {
    const int64_t count = asm_integer(operands, 0, M68K_OUTPUT_LIMIT, "the count");
    const bool has_value = asm_accept(operands, ",");
    const AsmScanner at = *operands;
    put_repeated(&at, size, has_value ? asm_expression(operands) : (AsmValue){}, count);
}

static void put_file(AsmScanner *operands) {
    const AsmScanner at = *operands;
    const Str part = asm_file_part(operands);
    uint8_t *bytes = part.length ? m68k_put(&at, part.length) : nullptr;
    if (bytes) memcpy(bytes, part.chars, part.length);
}

static void align(AsmScanner *operands, int64_t offset) {
    Assembler *m = assembler_of(operands);
    const int64_t size = asm_integer(operands, 1, M68K_OUTPUT_LIMIT, "the alignment");
    const int64_t gap = ((offset - address_of(m)) % size + size) % size;
    if (asm_accept(operands, ",")) put_repeated(operands, 1, asm_expression(operands), gap);
    else m68k_skip(m, gap);
}

static void begin_phase(Pass *pass, Arena *arena, int64_t address) {
    LIST_PUSH(arena, pass->outer_phases, pass->phase);
    pass->phase = address - pass->offset;
}

// charset | charset first, last, code | charset character, code | charset first, "codes"
static void set_charset(AsmScanner *operands) {
    uint8_t *charset = assembler_of(operands)->pass.options.charset;
    if (asm_at_end(operands))
        for (uint32_t c = 0; c < 256; c++) charset[c] = (uint8_t)c;
    int64_t numbers[3] = {};
    uint32_t count = 0;
    const Str *codes = nullptr;
    for (bool has_more = !asm_at_end(operands); has_more && count < 3;
         has_more = asm_accept(operands, ",")) {
        const AsmValue value = asm_expression(operands);
        codes = value.text;
        numbers[count++] = (codes && codes->length ? codes->chars[0] : value.integer) & 255;
    }
    if (count == 1) asm_expected(operands, "a comma and the new code");
    const int64_t last =
        count == 3 ? numbers[1] : numbers[0] + (codes ? (int64_t)codes->length - 1 : 0);
    for (int64_t c = numbers[0]; count > 1 && c <= MIN(last, 255); c++)
        charset[c] = count == 2 && codes ? (uint8_t)codes->chars[c - numbers[0]]
                                         : (uint8_t)(numbers[count - 1] + c - numbers[0]);
}

// The options that are not listed make no difference here.
static void set_options(AsmScanner *operands) {
    Options *options = &assembler_of(operands)->pass.options;
    const struct {
        const char *name;
        bool *value;
    } switches[] = {{"ae", &options->pads},           {"op", &options->pc_relative},
                    {"os", &options->short_branches}, {"ow", &options->short_addresses},
                    {"oz", &options->zero_offsets},   {"oaq", &options->addq},
                    {"osq", &options->subq},          {"omq", &options->moveq}};
    do {
        AsmScanner item = asm_operand(operands);
        const Str name = asm_name(&item);
        for (size_t i = 0; i < COUNT_OF(switches); i++)
            if (str_is_any_case(name, switches[i].name))
                *switches[i].value = asm_next(&item) != '-';
    } while (asm_accept(operands, ","));
}

static void set_cpu(AsmScanner *operands) {
    if (str_starts_with(asm_rest(operands), STR("68000"))) operands->at = operands->end;
    else
        asm_error(operands, "only the 68000 can be assembled; bring in code for the Z80 with "
                            "binclude, though it will not run here");
}

// inform's text has %d, %h and %s for the values that follow it.
static Str take_message(AsmScanner *operands) {
    Text text = {.arena = operands->as->arena};
    if (asm_at_end(operands)) return STR("the source has asked to fail here");
    const AsmValue format = asm_expression(operands);
    if (!format.text) m68k_add_value_text(&text, format);
    for (uint32_t i = 0; format.text && i < format.text->length; i++) {
        const char c = format.text->chars[i],
                   next = i + 1 < format.text->length ? format.text->chars[i + 1] : ' ';
        if (c != '%' || !strchr("dhs", next) || !asm_accept(operands, ",")) {
            text_add_char(&text, c);
            continue;
        }
        const AsmValue value = asm_expression(operands);
        if (next == 'd') text_format(&text, "%lld", (long long)value.integer);
        else m68k_add_value_text(&text, value);
        i++;
    }
    return text_str(&text);
}

static void tell(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const AsmScanner at = asm_at(operands, statement->word);
    int64_t level = key_of(statement) - KEY_MESSAGE;
    if (key_of(statement) == KEY_INFORM) {
        level = asm_integer(operands, 0, 3, "the level");
        asm_expect(operands, ",");
    }
    const Str message = take_message(operands);
    if (level == 0) text_format(&assembler_of(operands)->pass.messages, "%.*s\n", STR_ARG(message));
    else (level == 1 ? asm_warning : asm_error)(&at, "%.*s", STR_ARG(message));
}

static void obey(Assembler *m, AsmStatement *statement, uint32_t size) {
    AsmScanner *operands = &statement->operands;
    Pass *pass = &m->pass;
    switch (key_of(statement)) {
    case KEY_DC: put_constants(operands, size); break;
    case KEY_DCB: put_block(operands, size); break;
    case KEY_DS:
        m68k_skip(m, size * asm_integer(operands, INT32_MIN, INT32_MAX, "the count"));
        break;
    case KEY_INCBIN: put_file(operands); break;
    case KEY_INCSPRITE:
    case KEY_INCPLANE: m68k_include_picture(statement); break;
    case KEY_EVEN: m68k_skip(m, address_of(m) & 1); break;
    case KEY_ALIGN: align(operands, 0); break;
    case KEY_CNOP: {
        const int64_t offset = take_address(operands);
        if (asm_expect(operands, ",")) align(operands, offset);
        break;
    }
    case KEY_ORG: pass->offset = take_address(operands) - pass->phase; break;
    case KEY_PHASE: begin_phase(pass, m->arena, take_address(operands)); break;
    case KEY_DEPHASE:
        pass->phase =
            pass->outer_phases.count ? pass->outer_phases.items[--pass->outer_phases.count] : 0;
        break;
    case KEY_RSRESET:
    case KEY_RSSET: pass->rs = asm_at_end(operands) ? 0 : take_address(operands); break;
    case KEY_ENUM:
    case KEY_NEXTENUM: m68k_enumerate(statement); break;
    case KEY_ENUMCONF:
        pass->enum_step = asm_integer(operands, INT32_MIN, INT32_MAX, "the step");
        break;
    case KEY_CHARSET: set_charset(operands); break;
    case KEY_SAVE: LIST_PUSH(m->arena, pass->saved_options, pass->options); break;
    case KEY_RESTORE:
        if (pass->saved_options.count)
            pass->options = pass->saved_options.items[--pass->saved_options.count];
        break;
    case KEY_PUSHV:
    case KEY_POPV: m68k_stack_values(statement); break;
    case KEY_OPT: set_options(operands); break;
    case KEY_PADDING:
        pass->options.pads = !asm_accept(operands, "off") && asm_expect(operands, "on");
        break;
    case KEY_CPU: set_cpu(operands); break;
    case KEY_IGNORED: operands->at = operands->end; break;
    case KEY_MESSAGE:
    case KEY_WARNING:
    case KEY_ERROR:
    case KEY_INFORM: tell(statement); break;
    default: m68k_macro_directive(statement);
    }
}

void m68k_directive(AsmStatement *statement) {
    Assembler *m = assembler_of(&statement->operands);
    const uint32_t errors = m->as->diagnostics.error_count;
    const Key key = key_of(statement);
    const uint32_t size = key <= KEY_DS ? m68k_size_of(statement, 2) : 1;
    m68k_settle(m,
                (size > 1 && m->pass.options.pads) || key == KEY_INCSPRITE || key == KEY_INCPLANE);
    obey(m, statement, size);
    if (errors == m->as->diagnostics.error_count) asm_expect_end(&statement->operands);
}
