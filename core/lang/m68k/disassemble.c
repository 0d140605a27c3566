// Turns instructions back into text.
#include "lang/m68k/m68k_asm.h"

Str m68k_mnemonic(Arena *arena, const M68kOpcode *opcode, M68kCondition condition) {
    const Str name = str_from(opcode->name);
    if (!m68k_has_condition(opcode)) return name;
    return str_format(arena, "%.*s%s", (int)name.length - 1, name.chars,
                      m68k_conditions[condition].name);
}

const char *m68k_other_mnemonic(Arena *arena, const M68kOpcode *opcode, M68kCondition condition) {
    if (opcode->action == DO_DBCC && condition == IF_F) return "dbra";
    if (condition != IF_CC && condition != IF_CS) return nullptr;
    return str_format(arena, "%.*s%s", (int)strlen(opcode->name) - 1, opcode->name,
                      condition == IF_CC ? "hs" : "lo")
        .chars;
}

const char *m68k_mode_name(M68kMode mode) {
    static const char *const names[MODE_COUNT] = {
        "Dn",          "An",          "(An)",   "(An)+",    "-(An)", "d(An)",           "d(An,Xn)",
        "(address).w", "(address).l", "d(pc)",  "d(pc,Xn)", "#n",    "a register list", "ccr",
        "sr",          "usp",         "a label"};
    return names[mode];
}

static void add_register(Text *text, uint32_t number) {
    if (number == M68K_SP) text_add(text, STR("sp"));
    else text_format(text, "%c%u", number < M68K_A0 ? 'd' : 'a', number & 7);
}

static void add_number(Text *text, int64_t number) {
    const long long size = number < 0 ? -number : number;
    if (size < 10) text_format(text, "%lld", (long long)number);
    else text_format(text, "%s$%llX", number < 0 ? "-" : "", size);
}

static void add_list(Text *text, uint32_t list) {
    if (!list) text_add(text, STR("#0"));
    for (uint32_t rest = list; rest;) {
        uint32_t first = __builtin_ctz(rest), last = first;
        while (last % 8 != 7 && rest >> (last + 1) & 1) last++;
        if (rest != list) text_add_char(text, '/');
        add_register(text, first);
        if (last > first) text_add_char(text, '-');
        if (last > first) add_register(text, last);
        rest &= ~1U << last;
    }
}

static void add_indirect(Text *text, const M68kOperand *operand) {
    const M68kMode mode = operand->mode;
    if (mode == MODE_PRE) text_add_char(text, '-');
    if (mode >= MODE_OFFSET) add_number(text, (int32_t)operand->value);
    text_add_char(text, '(');
    if (mode >= MODE_PC) text_add(text, STR("pc"));
    else add_register(text, operand->reg);
    if (m68k_is_indexed(mode)) {
        text_add_char(text, ',');
        add_register(text, operand->index);
        text_add(text, operand->has_long_index ? STR(".l") : STR(".w"));
    }
    text_add(text, mode == MODE_POST ? STR(")+") : STR(")"));
}

static void add_operand(Text *text, const M68kInstruction *instruction, uint32_t i) {
    const M68kOperand *operand = &instruction->operands[i];
    const uint32_t stored = operand->end - operand->start;
    switch ((M68kMode)operand->mode) {
    case MODE_D:
    case MODE_A: add_register(text, operand->reg); break;
    case MODE_SHORT:
    case MODE_LONG: text_format(text, "($%X).%c", operand->value, stored == 2 ? 'w' : 'l'); break;
    case MODE_IMMEDIATE:
        text_add_char(text, '#');
        if (!stored || instruction->opcode->action == DO_LINK)
            add_number(text, (int32_t)operand->value);
        else if (instruction->size == 1 || instruction->opcode->sizing == SIZING_TARGET)
            add_number(text, operand->value & 0xff);
        else add_number(text, stored == 2 ? operand->value & 0xffff : operand->value);
        break;
    case MODE_LIST: add_list(text, operand->value); break;
    case MODE_LABEL: add_number(text, (int32_t)operand->value); break;
    case MODE_CCR:
    case MODE_SR:
    case MODE_USP: text_add(text, str_from(m68k_mode_name(operand->mode))); break;
    default: add_indirect(text, operand);
    }
}

Str m68k_disassemble(Arena *arena, const uint8_t *bytes, uint32_t address, uint32_t *length) {
    const M68kInstruction instruction = m68k_decode(bytes, address);
    const M68kOpcode *opcode = instruction.opcode;
    *length = instruction.length;
    if (!opcode) return str_format(arena, "dc.w $%04X", load_be16(bytes));
    Text text = {.arena = arena};
    text_add(&text, m68k_mnemonic(arena, opcode, instruction.condition));
    if (opcode->sizing > SIZING_LONG && opcode->sizing != SIZING_TARGET)
        text_format(&text, ".%c",
                    (opcode->sizing == SIZING_BRANCH ? "?sw" : "?bw?l")[instruction.size]);
    for (uint32_t i = 0; i < instruction.operand_count; i++) {
        text_add_char(&text, i ? ',' : ' ');
        add_operand(&text, &instruction, i);
    }
    return text_str(&text);
}
