// Registers, lanes and addresses. Each reader takes a whole operand.
#include "lang/rsp/assembler.h"

// Letters and digits, after a dollar if there is one.
static Str take_word(AsmScanner *scanner, bool *has_dollar) {
    *has_dollar = asm_accept(scanner, "$");
    return asm_take(scanner, ASM_WORD_PART);
}

// The number after `prefix`, or -1.
static int number_in(Str word, const char *prefix) {
    const uint32_t start = (uint32_t)strlen(prefix);
    if (word.length <= start || word.length > start + 2 ||
        !str_is_any_case(str_slice(word, 0, start), prefix))
        return -1;
    int number = 0;
    for (uint32_t i = start; i < word.length; i++) {
        if (!ascii_is_digit(word.chars[i])) return -1;
        number = 10 * number + word.chars[i] - '0';
    }
    return number;
}

bool rsp_take_scalar(AsmScanner *scanner, uint8_t *number) {
    AsmScanner trial = *scanner;
    bool has_dollar;
    const Str word = take_word(&trial, &has_dollar);
    int found = MAX(number_in(word, "r"), has_dollar ? number_in(word, "") : -1);
    for (int i = 0; found < 0 && word.length <= 4 && i < RSP_REGISTERS; i++)
        if (str_is_any_case(word, rsp_scalar_names[i])) found = i;
    if (str_is_any_case(word, "s8")) found = 30;
    if (str_is_any_case(word, "ra2")) found = 29;
    if (found < 0 || found >= RSP_REGISTERS) return false;
    *number = (uint8_t)found;
    *scanner = trial;
    return true;
}

uint8_t rsp_read_scalar(AsmScanner *scanner) {
    uint8_t number = 0;
    VectorOperand vector;
    AsmScanner trial = *scanner;
    if (rsp_take_scalar(scanner, &number)) asm_expect_end(scanner);
    else if (!rsp_take_vector(&trial, &vector))
        asm_expected(scanner, "a scalar register, such as t0 or $8");
    else if (assembler_of(scanner)->is_gnu && vector.kind == PICK_NONE)
        asm_warning(scanner, "a scalar register is needed here, so this means $%u and no vector",
                    number = vector.number);
    else
        asm_error(scanner, "this needs a scalar register, such as t0 or $8; mfc2 and mtc2 copy "
                           "between the two kinds");
    return number;
}

static void set_pick(const AsmScanner *at, VectorOperand *vector, PickKind kind, int64_t pick) {
    static const uint8_t counts[] = {1, 2, 4, 8, 16, 16, 16};
    static const char *const ranges[] = {"",
                                         "quarters are 0q and 1q",
                                         "halves are 0h to 3h",
                                         "lanes are 0 to 7",
                                         "bytes are 0 to 15",
                                         "lanes are 0 to 7, and bytes 0 to 15",
                                         "elements are 0 to 15"};
    const bool fits = pick >= 0 && pick < counts[kind];
    if (!fits) asm_error(at, "a vector's %s", ranges[kind]);
    vector->kind = kind;
    vector->pick = fits ? (uint8_t)pick : 0;
}

// pick: digit "q" | digit "h" | expression
static void read_index(AsmScanner *scanner, VectorOperand *vector, PickKind plain) {
    const AsmScanner start = *scanner;
    const char digit = asm_next(scanner), letter = ascii_lower(asm_peek(scanner, 1));
    if (ascii_is_digit(digit) && (letter == 'q' || letter == 'h')) {
        scanner->at += 2;
        set_pick(&start, vector, letter == 'q' ? PICK_QUARTER : PICK_HALF, digit - '0');
    } else set_pick(&start, vector, plain, asm_expression(scanner).integer);
}

// suffix: "v" | ("q" | "h" | "e" | "b") number
static void read_suffix(AsmScanner *scanner, VectorOperand *vector) {
    const AsmScanner start = *scanner;
    bool has_dollar;
    const Str word = take_word(scanner, &has_dollar);
    static const char letters[][2] = {"q", "h", "e", "b"};
    for (PickKind kind = PICK_QUARTER; kind <= PICK_BYTE; kind++) {
        const int pick = number_in(word, letters[kind - PICK_QUARTER]);
        if (pick < 0) continue;
        set_pick(&start, vector, kind, pick);
        return;
    }
    if (!str_is_any_case(word, "v"))
        asm_error(&start,
                  "write .e0 to .e7 for a lane, .h0 to .h3, .q0, .q1, or .b0 to .b15 for a byte");
}

bool rsp_take_vector(AsmScanner *scanner, VectorOperand *vector) {
    AsmScanner trial = *scanner;
    bool has_dollar;
    const int number = number_in(take_word(&trial, &has_dollar), "v");
    if (number < 0 || number >= RSP_REGISTERS || (!has_dollar && assembler_of(scanner)->is_gnu))
        return false;
    *vector = (VectorOperand){(uint8_t)number, .at = *scanner};
    *scanner = trial;
    if (asm_accept(scanner, ".")) read_suffix(scanner, vector);
    else if (asm_accept(scanner, "[")) {
        read_index(scanner, vector, PICK_INDEX);
        asm_expect(scanner, "]");
    }
    return true;
}

VectorOperand rsp_read_vector(AsmScanner *scanner) {
    VectorOperand vector = {.at = *scanner};
    if (rsp_take_vector(scanner, &vector)) asm_expect_end(scanner);
    else asm_expected(scanner, "a vector register, $v0 to $v31");
    return vector;
}

// libdragon's rsp.inc turns e(2) into VE_2.
void rsp_read_pick(AsmScanner *scanner, VectorOperand *vector) {
    AsmScanner trial = *scanner;
    const Str name = asm_name(&trial);
    const bool is_call = str_equal(name, STR("e")) && asm_accept(&trial, "(");
    if (vector->kind != PICK_NONE)
        asm_error(scanner, "the register before this has picked its lanes already");
    if (is_call) *scanner = trial;
    else if (str_starts_with(name, STR("VE_"))) scanner->at = trial.at - name.length + 3;
    else {
        read_index(scanner, vector, PICK_RAW);
        asm_expect_end(scanner);
        return;
    }
    if (!asm_accept(scanner, "v")) read_index(scanner, vector, PICK_LANE);
    if (!is_call || asm_expect(scanner, ")")) asm_expect_end(scanner);
}

uint8_t rsp_element(const VectorOperand *vector) {
    static const uint8_t firsts[] = {
        [PICK_QUARTER] = 2, [PICK_HALF] = 4, [PICK_LANE] = 8, [PICK_INDEX] = 8, [PICK_RAW] = 0};
    if (vector->kind == PICK_BYTE || (vector->kind == PICK_INDEX && vector->pick >= RSP_LANES))
        asm_error(&vector->at,
                  "arithmetic picks a lane, 0 to 7; only loads, stores and moves count bytes");
    return (firsts[vector->kind] + vector->pick) % 16;
}

uint8_t rsp_byte_element(const VectorOperand *vector, const RspOpcode *opcode) {
    if (vector->kind == PICK_QUARTER || vector->kind == PICK_HALF)
        asm_error(&vector->at, "a load, store or move starts at a byte of the register, 0 to 15");
    const bool counts_lanes = vector->kind == PICK_LANE && !(opcode->traits & RSP_PACKED);
    return counts_lanes ? 2 * vector->pick : vector->pick;
}

// Any register may be given by its number, as $4 or $c4.
static uint8_t read_special(AsmScanner *scanner, const char *const (*names)[2], int count,
                            const char *what) {
    const AsmScanner start = *scanner;
    bool has_dollar;
    const Str word = take_word(scanner, &has_dollar);
    Suggestion suggestion = {word};
    int found = has_dollar ? MAX(number_in(word, ""), number_in(word, "c")) : -1;
    for (int i = 0; i < 2 * count; i++)
        if (str_is_any_case(word, names[i / 2][i % 2])) found = i / 2;
    if (found >= 0 && found < RSP_REGISTERS) return asm_expect_end(scanner) ? (uint8_t)found : 0;
    for (int i = 0; i < 2 * count; i++)
        suggestion_offer(&suggestion, str_from(names[i / 2][i % 2]));
    asm_error(&start, "this must be %s%s", what, did_you_mean(scanner->as->arena, &suggestion));
    return 0;
}

uint8_t rsp_read_control_register(AsmScanner *scanner) {
    return read_special(scanner, rsp_control_names, RSP_CONTROLS,
                        "a register of coprocessor 0, such as sp_status or dpc_end");
}

uint8_t rsp_read_flag_register(AsmScanner *scanner) {
    static const char *const names[][2] = {
        {"vco", "COP2_CTRL_VCO"}, {"vcc", "COP2_CTRL_VCC"}, {"vce", "COP2_CTRL_VCE"}};
    return read_special(scanner, names, COUNT_OF(names), "$vco, $vcc or $vce");
}

int32_t rsp_read_word(AsmScanner *scanner, bool *is_final) {
    RspAssembler *rsp = assembler_of(scanner);
    const AsmScanner start = *scanner;
    AsmScanner trial = *scanner;
    uint8_t number;
    if (rsp_take_scalar(&trial, &number) && asm_at_end(&trial)) {
        asm_error(scanner, "this must be a constant or a label, not a register");
        return 0;
    }
    rsp->pass.used_c = rsp->pass.used_label = false;
    const AsmValue value = asm_expression(scanner);
    if (value.is_real) asm_error(&start, "the RSP has no floats; write int(x * 65536) or the like");
    else if (value.integer < -(int64_t)UINT32_MAX - 1 || value.integer > UINT32_MAX)
        asm_error(&start, "%lld does not fit in 32 bits", (long long)value.integer);
    if (is_final) *is_final = !value.is_unknown && !rsp->pass.used_c;
    return (int32_t)value.integer;
}

int32_t rsp_read_constant(AsmScanner *scanner, bool *is_final) {
    const RspAssembler *rsp = assembler_of(scanner);
    const int32_t value = rsp_read_word(scanner, is_final);
    return rsp->is_gnu && rsp->pass.used_label && is_rsp_address(value) ? (int16_t)value : value;
}

// address: [expression] ["(" register ")"]
Address rsp_read_address(AsmScanner *scanner) {
    Address address = {.at = *scanner};
    AsmScanner trial = *scanner;
    const bool is_bracketed = asm_accept(&trial, "(");
    if (!rsp_take_scalar(&trial, &address.base)) address.offset = rsp_read_word(scanner, nullptr);
    else if (!is_bracketed) {
        asm_error(scanner, "a register that holds an address goes in brackets, as in 0(%s)",
                  rsp_scalar_names[address.base]);
        return address;
    }
    if (asm_accept(scanner, "(")) {
        if (!rsp_take_scalar(scanner, &address.base)) {
            asm_expected(scanner, "a scalar register, such as t0 or $8");
            return address;
        }
        asm_expect(scanner, ")");
    }
    asm_expect_end(scanner);
    return address;
}
