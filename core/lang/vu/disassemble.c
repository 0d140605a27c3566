// Words back to the syntax of dvp-as.
#include <stdlib.h>

#include "lang/vu/vu_program.h"

enum { LOWER_COLUMN = 44 };

static void add_fields(Text *out, uint32_t fields) {
    for (uint32_t field = 0; field < 4; field++)
        if (fields & VU_X >> field) text_add_char(out, "xyzw"[field]);
}

// The shortest decimal that reads back the same; raw bits for what IEEE 754 has no number for.
static void add_float(Text *out, uint32_t bits) {
    const uint32_t start = out->length, exponent = bit_field(bits, 23, 8);
    for (int digits = 6; digits <= 9 && (!bits || (exponent > 0 && exponent < 254)); digits++) {
        text_format(out, "%.*g", digits, (double)float_from_bits(bits));
        if (float_to_bits((float)strtod(out->chars + start, nullptr)) == bits) return;
        out->length = start;
    }
    text_format(out, "0x%08x", bits);
}

static void add_operand(Text *out, const VuInstruction *half, uint32_t operand,
                        const char *target) {
    const VuOperand kind = half->opcode->operands[operand];
    const VuOperandInfo *info = &vu_operand_info[kind];
    if (kind == VU_FLOAT) add_float(out, (uint32_t)half->immediate);
    else if (kind == VU_TARGET && target) text_add(out, str_from(target));
    else if (kind == VU_IMM12 || kind == VU_IMM24) text_format(out, "0x%x", half->immediate);
    else if (info->high) text_format(out, "%d", half->immediate);
    if (info->is_address) text_add(out, info->step < 0 ? STR("(--") : STR("("));
    text_add(out, str_from(vu_file_names[info->file]));
    if (info->file == VU_VF || info->file == VU_VI)
        text_format(out, "%02u", half->registers[operand]);
    if (kind == VU_FT_BROADCAST || info->field_shift)
        add_fields(out, VU_X >> half->fields[operand]);
    if (info->is_address) text_add(out, info->step > 0 ? STR("++)") : STR(")"));
}

void vu_format_half(Text *out, const VuInstruction *half, uint32_t bits, const char *target) {
    const VuOpcode *opcode = half->opcode;
    text_add(out, str_from(opcode->name));
    if (bits & ~VU_BIT_I) {
        text_add_char(out, '[');
        for (uint32_t i = 1; VU_BIT_LETTERS[i]; i++)
            if (bits & VU_BIT_I >> i) text_add_char(out, VU_BIT_LETTERS[i]);
        text_add_char(out, ']');
    }
    if (half->dest && half->dest != VU_XYZW && !vu_uses_efu(opcode->action)) {
        text_add_char(out, '.');
        add_fields(out, half->dest);
    }
    for (uint32_t i = 0; i < VU_OPERANDS && opcode->operands[i]; i++) {
        text_add_char(out, i ? ',' : ' ');
        add_operand(out, half, i, target);
    }
}

static bool can_be_written(const VuInstruction *half) {
    if (!half->opcode) return false;
    if (half->opcode->dest == VU_ONE_DEST) return __builtin_popcount(half->dest) == 1;
    return half->dest || half->opcode->dest != VU_ANY_DEST;
}

// Not every word has a spelling: some have stray bits, or write no field.
static bool has_spelling(const VuPair *pair, uint64_t words) {
    return can_be_written(&pair->upper) && can_be_written(&pair->lower) && vu_encode(pair) == words;
}

// VU_PAIRS if the pair has no branch with a target.
static uint32_t target_of(const VuPair *pair, uint32_t pc) {
    const VuAction action = vu_action(&pair->lower);
    return vu_is_branch(action) && action != VU_JR
               ? (pc + 1 + (uint32_t)pair->lower.immediate) % VU_PAIRS
               : VU_PAIRS;
}

static bool is_global(const Symbol *symbol) {
    return str_ends_with_any_case(symbol->name, STR("_CodeStart")) ||
           str_ends_with_any_case(symbol->name, STR("_CodeEnd"));
}

static void add_globals(Text *out, const Program *program, bool at_start) {
    for (uint32_t i = 0; program && i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        if (!strcmp(symbol->memory, "vu1.code") && is_global(symbol) &&
            at_start == !symbol->address)
            text_format(out, "        .global %s\n%s:\n", symbol->name.chars, symbol->name.chars);
    }
}

static const char **name_pairs(Arena *arena, const Program *program, const uint64_t *code,
                               uint32_t pairs) {
    const char **names = NEW_ARRAY(arena, const char *, VU_PAIRS + 1);
    for (uint32_t i = 0; program && i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        const uint32_t pc = symbol->address / VU_PAIR_BYTES;
        if (!strcmp(symbol->memory, "vu1.code") && pc < pairs && !names[pc] && !is_global(symbol))
            names[pc] = symbol->name.chars;
    }
    for (uint32_t pc = 0; pc < pairs; pc++) {
        const VuPair pair = vu_decode(code[pc]);
        const uint32_t target = target_of(&pair, pc);
        if (target >= pairs || names[target]) continue;
        Str name = str_format(arena, "pair_%u", target);
        while (program && program_find_symbol(program, name))
            name = str_format(arena, "%s_", name.chars);
        names[target] = name.chars;
    }
    return names;
}

static void add_pair(Text *out, uint64_t words, uint32_t pc, const char *const *names) {
    const VuPair pair = vu_decode(words);
    const uint32_t start = out->length;
    text_add(out, STR("        "));
    if (!has_spelling(&pair, words)) {
        text_format(out, ".word 0x%08x,0x%08x\n", (uint32_t)words, (uint32_t)(words >> 32));
        return;
    }
    vu_format_half(out, &pair.upper, pair.bits, nullptr);
    text_format(out, "%*s", MAX(2, LOWER_COLUMN - (int)(out->length - start)), "");
    vu_format_half(out, &pair.lower, 0, names[target_of(&pair, pc)]);
    text_add_char(out, '\n');
}

Str vu_disassemble(Arena *arena, const Program *symbols, const uint64_t *code, uint32_t pairs) {
    const char **names = name_pairs(arena, symbols, code, pairs);
    Text out = {.arena = arena};
    text_add(&out, STR("        .vu\n        .align 4\n"));
    add_globals(&out, symbols, true);
    for (uint32_t pc = 0; pc < pairs; pc++) {
        if (names[pc]) text_format(&out, "%s:\n", names[pc]);
        add_pair(&out, code[pc], pc, names);
    }
    text_add(&out, STR("        .align 4\n"));
    add_globals(&out, symbols, false);
    return text_str(&out);
}
