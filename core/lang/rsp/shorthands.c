// Statements that stand for other instructions. The expansions are those of GNU's assembler, but
// for li and move, which armips makes in its own way.
#include "lang/rsp/assembler.h"
#include "lang/rsp/words.h"

enum { LESS = 0, GREATER = 1, NEGATED = 2, UNSIGNED = 4 };

// A register or a constant.
typedef struct {
    bool is_constant, is_final;
    uint8_t number;
    int32_t value;
} Source;

static Source read_source_by(AsmScanner *operand, int32_t (*read)(AsmScanner *, bool *)) {
    Source source = {};
    source.is_constant = !rsp_take_scalar(operand, &source.number);
    if (source.is_constant) source.value = read(operand, &source.is_final);
    asm_expect_end(operand);
    return source;
}

static Source read_source(AsmScanner *operand) {
    return read_source_by(operand, rsp_read_constant);
}

static bool is_register(AsmScanner operand) {
    uint8_t number;
    return rsp_take_scalar(&operand, &number) || asm_next(&operand) == '$';
}

static void put_registers(const Line *line, RspMnemonic mnemonic, uint8_t rd, uint8_t rs,
                          uint8_t rt) {
    rsp_put(line, mnemonic, (RspInstruction){.rd = rd, .rs = rs, .rt = rt});
}

static void put_immediate(const Line *line, RspMnemonic mnemonic, uint8_t rt, uint8_t rs,
                          int32_t value) {
    rsp_put(line, mnemonic, (RspInstruction){.rt = rt, .rs = rs, .immediate = value});
}

static bool fits_signed(int32_t value) {
    return value == (int16_t)value;
}

static bool fits_unsigned(int32_t value) {
    return value == (uint16_t)value;
}

// The upper half, for a lower half that will be sign-extended.
static int32_t adjusted_upper(int32_t value) {
    return (int32_t)(((uint32_t)value + 0x8000) >> 16);
}

static void put_constant(const Line *line, uint8_t rt, Source source, bool is_address) {
    const bool is_gnu = assembler_of(&line->at)->is_gnu, may_shorten = source.is_final;
    const int32_t value = source.value;
    if (may_shorten && fits_signed(value) && (is_gnu || value < 0))
        put_immediate(line, RSP_ADDIU, rt, ZERO, value);
    else if (may_shorten && fits_unsigned(value)) put_immediate(line, RSP_ORI, rt, ZERO, value);
    else if (may_shorten && !(uint16_t)value && !(is_gnu && is_address))
        put_immediate(line, RSP_LUI, rt, ZERO, value >> 16);
    else {
        const bool adds = is_address || !is_gnu;
        put_immediate(line, RSP_LUI, rt, ZERO, adds ? adjusted_upper(value) : value >> 16);
        put_immediate(line, adds ? RSP_ADDIU : RSP_ORI, rt, rt, value);
    }
}

static uint8_t borrow_at(const Line *line) {
    if (!assembler_of(&line->at)->pass.may_use_at)
        asm_error(&line->at, "this needs the register at for a moment, which .set noat forbids");
    return AT;
}

// `other` is a register that the instruction reads as well.
static uint8_t in_register(const Line *line, Source source, uint8_t other) {
    if (!source.is_constant) return source.number;
    if (other == AT)
        asm_error(
            &line->at,
            "this constant has to go through the register at, which the instruction also reads");
    put_constant(line, borrow_at(line), source, false);
    return AT;
}

// Each instruction on three registers, and its twin with a constant.
static const struct {
    uint8_t registers, immediate;
} twins[] = {
    {RSP_ADD, RSP_ADDI}, {RSP_ADDU, RSP_ADDIU}, {RSP_SUB, RSP_ADDI}, {RSP_SUBU, RSP_ADDIU},
    {RSP_SLT, RSP_SLTI}, {RSP_SLTU, RSP_SLTIU}, {RSP_AND, RSP_ANDI}, {RSP_OR, RSP_ORI},
    {RSP_XOR, RSP_XORI}, {RSP_NOR, RSP_ORI},
};

static void put_operation(const Line *line, RspMnemonic mnemonic, uint8_t rd, uint8_t rs,
                          Source source) {
    RspMnemonic twin = RSP_UNDEFINED;
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        if (twins[i].registers == mnemonic) twin = twins[i].immediate;
    const bool subtracts = mnemonic == RSP_SUB || mnemonic == RSP_SUBU;
    const int32_t value = subtracts ? (int32_t)-(uint32_t)source.value : source.value;
    const bool fits =
        rsp_opcodes[twin].operands[2] == ARG_SIGNED ? fits_signed(value) : fits_unsigned(value);
    if (!source.is_final || !fits) {
        put_registers(line, mnemonic, rd, rs, in_register(line, source, rs));
        return;
    }
    put_immediate(line, twin, rd, rs, value);
    if (mnemonic == RSP_NOR) put_registers(line, RSP_NOR, rd, rd, ZERO);
}

// "add t0, t1" means "add t0, t0, t1".
static void repeat_first(Line *line, uint32_t count) {
    if (line->count + 1 != count) return;
    line->operands[2] = line->operands[1];
    line->operands[1] = line->operands[0];
    line->count++;
}

static void operate(Line *line, uint32_t mnemonic) {
    const uint8_t rd = rsp_read_scalar(&line->operands[0]),
                  rs = rsp_read_scalar(&line->operands[1]);
    put_operation(line, mnemonic, rd, rs, read_source(&line->operands[2]));
}

static void nothing(Line *line, uint32_t) {
    rsp_put(line, RSP_SLL, (RspInstruction){});
}

static void load_constant(Line *line, uint32_t is_address) {
    const uint8_t rt = rsp_read_scalar(&line->operands[0]);
    const Source source =
        read_source_by(&line->operands[1], is_address ? rsp_read_word : rsp_read_constant);
    if (!source.is_constant) asm_error(&line->at, "this loads a constant; move copies a register");
    put_constant(line, rt, source, is_address);
}

static void one_source(Line *line, uint32_t mnemonic) {
    const uint8_t rd = rsp_read_scalar(&line->operands[0]),
                  rs = rsp_read_scalar(&line->operands[1]);
    if (mnemonic == RSP_ADDU && assembler_of(&line->at)->is_gnu) mnemonic = RSP_OR;
    if (mnemonic == RSP_SUB || mnemonic == RSP_SUBU) put_registers(line, mnemonic, rd, ZERO, rs);
    else put_registers(line, mnemonic, rd, rs, ZERO);
}

static void always(Line *line, uint32_t mnemonic) {
    rsp_put_branch(line, mnemonic, ZERO, ZERO);
}

static void test_zero(Line *line, uint32_t mnemonic) {
    rsp_put_branch(line, mnemonic, rsp_read_scalar(&line->operands[0]), ZERO);
}

// Sets rd to the relation, leaving out NEGATED.
static void put_relation(const Line *line, uint32_t relation, uint8_t rd, uint8_t rs,
                         Source source) {
    const RspMnemonic mnemonic = relation & UNSIGNED ? RSP_SLTU : RSP_SLT;
    if (relation & GREATER) put_registers(line, mnemonic, rd, in_register(line, source, rs), rs);
    else put_operation(line, mnemonic, rd, rs, source);
}

static void branch_if(Line *line, uint32_t relation) {
    static const uint8_t against_zero[] = {RSP_BLTZ, RSP_BGTZ, RSP_BGEZ, RSP_BLEZ,
                                           0,        RSP_BNE,  0,        RSP_BEQ};
    const uint8_t rs = rsp_read_scalar(&line->operands[0]);
    Source source = read_source(&line->operands[1]);
    // Greater than n is not less than n + 1, and less than 1 is not greater than 0.
    if (source.is_final && relation & GREATER &&
        source.value != (relation & UNSIGNED ? -1 : INT32_MAX)) {
        source.value = (int32_t)((uint32_t)source.value + 1);
        relation ^= GREATER | NEGATED;
    }
    const bool is_one = source.is_final && source.value == 1 && !(relation & GREATER);
    const bool is_zero =
        source.is_constant ? source.is_final && !source.value : source.number == ZERO;
    const RspMnemonic direct = against_zero[is_one ? relation ^ (GREATER | NEGATED) : relation];
    if ((is_zero || is_one) && direct) rsp_put_branch(line, direct, rs, ZERO);
    else if (!source.is_constant && rs == ZERO && against_zero[relation ^ GREATER])
        rsp_put_branch(line, against_zero[relation ^ GREATER], source.number, ZERO);
    else {
        put_relation(line, relation, borrow_at(line), rs, source);
        rsp_put_branch(line, relation & NEGATED ? RSP_BEQ : RSP_BNE, AT, ZERO);
    }
}

static void set_if(Line *line, uint32_t relation) {
    const uint8_t rd = rsp_read_scalar(&line->operands[0]),
                  rs = rsp_read_scalar(&line->operands[1]);
    put_relation(line, relation, rd, rs, read_source(&line->operands[2]));
    if (relation & NEGATED) put_immediate(line, RSP_XORI, rd, rd, 1);
}

static void set_if_equal(Line *line, uint32_t is_equal) {
    const uint8_t rd = rsp_read_scalar(&line->operands[0]);
    uint8_t difference = rsp_read_scalar(&line->operands[1]);
    const Source source = read_source(&line->operands[2]);
    if (source.is_constant ? !source.is_final || source.value : source.number) {
        const bool adds = source.value < 0 && source.value > INT16_MIN;
        put_operation(line, adds ? RSP_SUBU : RSP_XOR, rd, difference, source);
        difference = rd;
    }
    if (is_equal) put_immediate(line, RSP_SLTIU, rd, difference, 1);
    else put_registers(line, RSP_SLTU, rd, ZERO, difference);
}

static const struct {
    const char *name;
    void (*expand)(Line *line, uint32_t argument);
    uint32_t argument;
    const char *operands;
} shorthands[] = {
#define X(name, expand, argument, operands, help) {#name, expand, argument, operands},
    RSP_SHORTHANDS(X)
#undef X
};

bool rsp_expand_shorthand(Line *line) {
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        if (!str_is_any_case(line->word, shorthands[i].name)) continue;
        const char *operands = shorthands[i].operands;
        uint32_t count = *operands != 0;
        for (const char *c = operands; *c; c++) count += *c == ',';
        if (strstr(operands, ", rs") && line->count) repeat_first(line, count);
        if (rsp_has_operands(line, count, count, operands))
            shorthands[i].expand(line, shorthands[i].argument);
        return true;
    }
    return false;
}

void rsp_offer_shorthands(Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(shorthands); i++)
        suggestion_offer(suggestion, str_from(shorthands[i].name));
}

static void shift_by_register(Line *line, RspMnemonic mnemonic) {
    const uint8_t rd = rsp_read_scalar(&line->operands[0]),
                  rt = rsp_read_scalar(&line->operands[1]);
    put_registers(line, mnemonic + RSP_SLLV - RSP_SLL, rd, rsp_read_scalar(&line->operands[2]), rt);
}

static void branch_on_constant(Line *line, RspMnemonic mnemonic) {
    const uint8_t rs = rsp_read_scalar(&line->operands[0]);
    const Source source = read_source(&line->operands[1]);
    rsp_put_branch(line, mnemonic, rs,
                   source.is_final && !source.value ? ZERO : in_register(line, source, rs));
}

// The chip ignores the code, which is for debuggers.
static void break_with_code(Line *line) {
    const bool is_gnu = assembler_of(&line->at)->is_gnu;
    const int64_t code = asm_integer(&line->operands[0], 0, is_gnu ? 0x3ff : 0xfffff, "the code");
    const uint32_t word = rsp_encode(&(RspInstruction){.opcode = &rsp_opcodes[RSP_BREAK]});
    rsp_emit(&line->at, word | code << (is_gnu ? 16 : 6), 4, 1);
    assembler_of(&line->at)->pass.is_in_slot = false;
}

bool rsp_adapt_operands(Line *line, const RspOpcode *opcode) {
    const RspMnemonic mnemonic = (RspMnemonic)(opcode - rsp_opcodes);
    const RspOperand third = opcode->operands[2];
    if (third && third != ARG_BRANCH) repeat_first(line, 3);
    const bool is_one_register = line->count == 1 && is_register(line->operands[0]);
    if (line->count == 3 && third == ARG_RT) operate(line, mnemonic);
    else if (line->count == 3 && third == ARG_SHIFT && is_register(line->operands[2]))
        shift_by_register(line, mnemonic);
    else if (line->count == 3 && third == ARG_BRANCH && !is_register(line->operands[1]))
        branch_on_constant(line, mnemonic);
    else if (is_one_register && mnemonic == RSP_J)
        put_registers(line, RSP_JR, ZERO, rsp_read_scalar(&line->operands[0]), ZERO);
    else if (is_one_register && (mnemonic == RSP_JAL || mnemonic == RSP_JALR))
        put_registers(line, RSP_JALR, RSP_RA, rsp_read_scalar(&line->operands[0]), ZERO);
    else if (line->count == 1 && mnemonic == RSP_BREAK) break_with_code(line);
    else return false;
    return true;
}

// GNU's assembler builds all 32 bits of a label's address, although the RSP looks at only 12.
void rsp_put_transfer(const Line *line, const RspOpcode *opcode, uint8_t rt, Address address) {
    const bool is_in_dmem = is_rsp_address(address.offset);
    if (address.offset != sign_extend((uint32_t)address.offset, 17) && !is_in_dmem)
        asm_error(&address.at,
                  "0x%X is not in DMEM, which is all that loads and stores reach; RDRAM is reached "
                  "by DMA",
                  (uint32_t)address.offset);
    if (is_in_dmem && assembler_of(&line->at)->is_gnu) {
        const bool may_use_rt = opcode->traits & RSP_LOADS && rt && rt != address.base;
        const uint8_t upper = may_use_rt ? rt : borrow_at(line);
        put_immediate(line, RSP_LUI, upper, ZERO, adjusted_upper(address.offset));
        if (address.base) put_registers(line, RSP_ADDU, upper, upper, address.base);
        address.base = upper;
    }
    put_immediate(line, (RspMnemonic)(opcode - rsp_opcodes), rt, address.base, address.offset);
}
