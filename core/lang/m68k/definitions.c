// The directives that give names: constants, counters, functions, enumerations and structures.
#include "lang/m68k/assembler.h"

static void define_value(AsmStatement *statement, const AsmScanner *at, NameKind kind) {
    AsmScanner *operands = &statement->operands;
    Assembler *m = assembler_of(operands);
    const uint32_t registers = kind == KIND_LABEL ? 0 : m68k_registers(*operands);
    if (registers) {
        m->has_register_names = true;
        operands->at = operands->end;
        m68k_define(at, statement->label, (AsmValue){registers}, KIND_REGISTERS);
    } else if (key_of(statement) == KEY_REG) {
        asm_expected(operands, "a register, or a list such as d0-d3/a0");
    } else if (str_is_any_case(statement->label, "__rs")) {
        m->pass.rs = (int32_t)asm_expression(operands).integer;
    } else {
        m68k_define(at, statement->label, asm_expression(operands), kind);
    }
}

static void reserve(AsmStatement *statement, const AsmScanner *at) {
    Pass *pass = &assembler_of(at)->pass;
    const uint32_t size = m68k_size_of(statement, 2);
    if (size > 1) pass->rs += pass->rs & 1;
    if (statement->label.length)
        m68k_define(at, statement->label, (AsmValue){pass->rs}, KIND_CONSTANT);
    pass->rs += size * asm_integer(&statement->operands, INT32_MIN, INT32_MAX, "the count");
}

// function: {parameter,} expression
static void define_function(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Assembler *m = assembler_of(operands);
    Function *function = NEW(m->arena, Function);
    for (;;) {
        AsmScanner item = asm_operand(operands);
        function->body = asm_rest(&item);
        if (!asm_accept(operands, ",")) break;
        LIST_PUSH(m->arena, function->parameters, function->body);
    }
    const bool is_ours = build_file(m->as->build, operands->line.position.file)->is_sdk;
    if (!is_ours || !map_get(&m->pass.functions, statement->label))
        map_put(&m->pass.functions, statement->label, function);
}

static void begin_structure(AsmStatement *statement, const AsmScanner *at) {
    Assembler *m = assembler_of(at);
    if (m->pass.structure) asm_error(at, "one struct cannot be defined inside another");
    m->pass.structure = NEW(m->arena, Structure);
    *m->pass.structure =
        (Structure){statement->label, *at, asm_accept(&statement->operands, "dots") ? '.' : '_'};
}

static void define_fields(const AsmScanner *at, const Structure *structure, Str owner,
                          int64_t base) {
    Assembler *m = assembler_of(at);
    for (uint32_t i = 0; i < structure->fields.count; i++) {
        const Field *field = &structure->fields.items[i];
        const Str name = str_format(m->arena, "%.*s%c%.*s", STR_ARG(owner), structure->separator,
                                    STR_ARG(field->name));
        if (m->pass.structure)
            LIST_PUSH(m->arena, m->pass.structure->fields, (Field){name, base + field->offset});
        else m68k_define(at, name, (AsmValue){base + field->offset}, KIND_CONSTANT);
    }
}

static void end_structure(AsmStatement *statement, const AsmScanner *at) {
    Assembler *m = assembler_of(at);
    Structure *structure = m->pass.structure;
    statement->operands.at = statement->operands.end;
    if (!structure) {
        asm_error(at, "this `endstruct` closes nothing");
        return;
    }
    m->pass.structure = nullptr;
    if (structure->length != (int32_t)structure->length) {
        asm_error(&structure->at, "this struct is larger than the limit of 2 GiB");
        structure->length = 0;
    }
    define_fields(at, structure, structure->name, 0);
    m68k_define(at,
                str_format(m->arena, "%.*s%clen", STR_ARG(structure->name), structure->separator),
                (AsmValue){structure->length}, KIND_CONSTANT);
    map_put(&m->pass.structures, structure->name, structure);
}

bool m68k_use_structure(AsmStatement *statement) {
    Assembler *m = assembler_of(&statement->operands);
    const Structure *structure = map_get(&m->pass.structures, statement->word);
    if (!structure) return false;
    m68k_settle(m, false);
    if (statement->label.length)
        define_fields(&statement->operands, structure, statement->label, address_of(m));
    m68k_skip(m, structure->length);
    return true;
}

// enum: name [= value] {, name [= value]}
void m68k_enumerate(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Pass *pass = &assembler_of(operands)->pass;
    if (key_of(statement) == KEY_ENUM) pass->next_enum = 0;
    do {
        const AsmScanner at = *operands;
        const Str name = asm_name(operands);
        if (asm_accept(operands, "="))
            pass->next_enum = asm_integer(operands, INT32_MIN, UINT32_MAX, "the value");
        m68k_define(&at, name, (AsmValue){pass->next_enum}, KIND_CONSTANT);
        pass->next_enum += pass->enum_step;
    } while (asm_accept(operands, ","));
}

// pushv, popv: [stack] {, name}. All stacks are one.
void m68k_stack_values(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Assembler *m = assembler_of(operands);
    asm_name(operands);
    while (asm_accept(operands, ",")) {
        const AsmScanner at = *operands;
        const Str name = asm_name(operands);
        if (key_of(statement) == KEY_PUSHV)
            LIST_PUSH(m->arena, m->pass.saved_values, m68k_name_value(&at, name));
        else if (!m->pass.saved_values.count) asm_error(&at, "no pushv has saved a value for this");
        else
            m68k_define(&at, name, m->pass.saved_values.items[--m->pass.saved_values.count],
                        KIND_VARIABLE);
    }
}

void m68k_naming_directive(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    // AS also takes "set name, value".
    if (!statement->label.length &&
        (key_of(statement) == KEY_SET || key_of(statement) == KEY_EQU)) {
        AsmScanner rest = *operands;
        const Str name = asm_name(&rest);
        if (asm_accept(&rest, ",")) statement->label = name, *operands = rest;
    }
    const AsmScanner at =
        asm_at(operands, statement->label.length ? statement->label : statement->word);
    const uint32_t errors = operands->as->diagnostics.error_count;
    const Key key = key_of(statement);
    m68k_settle(assembler_of(operands), false);
    if (!statement->label.length && key != KEY_RS && key != KEY_END_STRUCT) {
        asm_error(&at, "`%.*s` needs a name before it", STR_ARG(statement->word));
        return;
    }
    switch (key) {
    case KEY_ASSIGN: define_value(statement, &at, KIND_ASSIGNED); break;
    case KEY_SET:
    case KEY_EQUS: define_value(statement, &at, KIND_VARIABLE); break;
    case KEY_LABEL: define_value(statement, &at, KIND_LABEL); break;
    case KEY_RS: reserve(statement, &at); break;
    case KEY_FUNCTION: define_function(statement); break;
    case KEY_STRUCT: begin_structure(statement, &at); break;
    case KEY_END_STRUCT: end_structure(statement, &at); break;
    case KEY_MACROS: m68k_macro_directive(statement); return;
    default: define_value(statement, &at, KIND_CONSTANT);
    }
    if (errors == operands->as->diagnostics.error_count) asm_expect_end(operands);
}
