// A line with an instruction, by the operands that the table gives it.
#include "lang/rsp/assembler.h"
#include "lang/rsp/words.h"

// What other MIPS processors have, and what to do without it.
static const struct {
    const char *names, *advice;
} absent[] = {
    {" mul mult multu mfhi mflo mthi mtlo ",
     "the scalar unit cannot multiply; use shifts and adds, or the vector unit's vmudh"},
    {" div divu rem remu ", "the scalar unit cannot divide; use shifts, or the vector unit's vrcp"},
    {" lwl lwr swl swr ulw usw ulh ush ", "lw and sw work at any alignment"},
    {" ld sd dadd daddu daddi daddiu dsll dsrl dsra ",
     "its scalar registers have 32 bits; ldv and sdv move eight bytes"},
    {" beql bnel blezl bgtzl bltzl bgezl beqzl bnezl ",
     "it has no likely branches, so a delay slot always runs"},
    {" lwc1 swc1 mtc1 mfc1 ", "it has no floats; the vector unit works in fixed point"},
    {" syscall eret ", "it has no exceptions; end the program with break"},
};

bool rsp_has_operands(const Line *line, uint32_t least, uint32_t most, const char *syntax) {
    if (line->count >= least && line->count <= most) return true;
    if (*syntax) asm_error(&line->at, "write it as `%.*s %s`", STR_ARG(line->word), syntax);
    else asm_error(&line->at, "`%.*s` takes no operands", STR_ARG(line->word));
    return false;
}

static bool has_operands_of(const Line *line, const RspOpcode *opcode, uint32_t least,
                            uint32_t most) {
    return (line->count >= least && line->count <= most) ||
           rsp_has_operands(line, least, most,
                            rsp_operand_syntax(line->at.as->arena, opcode).chars);
}

void rsp_put(const Line *line, RspMnemonic mnemonic, RspInstruction fields) {
    fields.opcode = &rsp_opcodes[mnemonic];
    rsp_emit(&line->at, rsp_encode(&fields), 4, 1);
    assembler_of(&line->at)->pass.is_in_slot = fields.opcode->traits & RSP_BRANCHES;
}

void rsp_put_branch(Line *line, RspMnemonic mnemonic, uint8_t rs, uint8_t rt) {
    AsmScanner *operand = &line->operands[line->count - 1];
    const AsmScanner start = *operand;
    const uint32_t target = (uint32_t)rsp_read_word(operand, nullptr);
    asm_expect_end(operand);
    if (target % 4)
        asm_error(&start, "the target 0x%X is not a multiple of 4, so no instruction is there",
                  target);
    int32_t offset = (int32_t)(target - (uint32_t)rsp_address(operand) - 4);
    // Only 12 bits of an address count.
    if (offset != sign_extend((uint32_t)offset, 18)) offset = sign_extend((uint32_t)offset, 12);
    const bool is_jump = rsp_opcodes[mnemonic].operands[0] == ARG_JUMP;
    rsp_put(line, mnemonic,
            (RspInstruction){.rs = rs, .rt = rt, .immediate = is_jump ? (int32_t)target : offset});
}

// Bit patterns may be written as either signed or unsigned.
static int32_t read_halfword(AsmScanner *operand, bool is_signed) {
    AsmScanner start = *operand;
    const int32_t value = rsp_read_constant(operand, nullptr);
    const Str text = asm_rest(&start);
    asm_expect_end(operand);
    if (value > UINT16_MAX || value < (is_signed ? INT16_MIN : -0x10000))
        asm_error(&start,
                  "%d does not fit in this instruction's 16 bits; put it in a register with li",
                  value);
    else if (is_signed && value > INT16_MAX && !memchr(text.chars, 'x', text.length))
        asm_warning(&start, "this constant is sign-extended, so %d means %d", value,
                    (int16_t)value);
    return value;
}

static void read_scalar_operand(AsmScanner *operand, RspOperand kind, RspInstruction *in) {
    switch (kind) {
    case ARG_RS: in->rs = rsp_read_scalar(operand); break;
    case ARG_RD_OUT: in->rd = rsp_read_scalar(operand); break;
    case ARG_SIGNED:
    case ARG_UNSIGNED: in->immediate = read_halfword(operand, kind == ARG_SIGNED); break;
    case ARG_CONTROL: in->rd = rsp_read_control_register(operand); break;
    case ARG_FLAGS:
    case ARG_FLAGS_OUT: in->rd = rsp_read_flag_register(operand); break;
    case ARG_SHIFT:
        in->immediate = (int32_t)asm_integer(operand, 0, 31, "the shift");
        asm_expect_end(operand);
        break;
    default: in->rt = rsp_read_scalar(operand);
    }
}

static RspMnemonic mnemonic_of(const RspOpcode *opcode) {
    return (RspMnemonic)(opcode - rsp_opcodes);
}

static void assemble_scalar(Line *line, const RspOpcode *opcode) {
    uint32_t count = 0;
    while (count < RSP_OPERANDS && opcode->operands[count]) count++;
    if (rsp_adapt_operands(line, opcode) || !has_operands_of(line, opcode, count, count)) return;
    const RspOperand last = count ? opcode->operands[count - 1] : ARG_NONE;
    const bool has_target = last == ARG_BRANCH || last == ARG_JUMP;
    RspInstruction in = {};
    for (uint32_t i = 0; i < count - (has_target || last == ARG_ADDRESS); i++)
        read_scalar_operand(&line->operands[i], opcode->operands[i], &in);
    if (has_target) rsp_put_branch(line, mnemonic_of(opcode), in.rs, in.rt);
    else if (last == ARG_ADDRESS)
        rsp_put_transfer(line, opcode, in.rt, rsp_read_address(&line->operands[1]));
    else rsp_put(line, mnemonic_of(opcode), in);
}

static bool is_vector(AsmScanner operand) {
    VectorOperand vector;
    const Diagnostics before = operand.as->diagnostics;
    const bool is_one = rsp_take_vector(&operand, &vector);
    operand.as->diagnostics = before;
    return is_one;
}

// Reads vector registers, each of which an operand that picks its lanes may follow. Returns how
// many there are, or 0 after an error.
static uint32_t read_vectors(Line *line, VectorOperand *vectors) {
    const uint32_t errors = line->at.as->diagnostics.error_count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        AsmScanner *operand = &line->operands[i], trial = *operand;
        uint8_t scalar;
        const bool may_pick =
            count && assembler_of(operand)->is_gnu && !rsp_take_scalar(&trial, &scalar);
        if (may_pick && !is_vector(*operand)) rsp_read_pick(operand, &vectors[count - 1]);
        else vectors[count++] = rsp_read_vector(operand);
    }
    return errors == line->at.as->diagnostics.error_count ? count : 0;
}

static RspInstruction one_lane_fields(const VectorOperand *vd, const VectorOperand *vt) {
    if (vd->kind < PICK_LANE)
        asm_error(&vd->at, "this writes one lane; say which, as in $v%u[0]", vd->number);
    return (RspInstruction){
        .sa = vd->number, .rd = rsp_element(vd), .rt = vt->number, .element = rsp_element(vt)};
}

// With two registers vs is vd, unless the instruction does not read it.
static void assemble_operation(Line *line, const RspOpcode *opcode, uint8_t unread_vs) {
    const bool is_one_lane = opcode->operands[0] == ARG_LANE_OUT;
    const uint32_t least =
        opcode->operands[2] == ARG_VT_UNREAD || opcode->operands[2] == ARG_SLICE ? 1 : 2;
    VectorOperand vectors[OPERAND_LIMIT] = {};
    if (!has_operands_of(line, opcode, least, OPERAND_LIMIT)) return;
    const uint32_t count = read_vectors(line, vectors);
    RspInstruction in = {};
    if (count && (count < least || count > (is_one_lane ? 2 : 3)))
        has_operands_of(line, opcode, 1, 0);
    else if (count && is_one_lane) in = one_lane_fields(&vectors[0], &vectors[1]);
    else if (count) {
        const VectorOperand *vt = &vectors[count - 1];
        const bool lacks_vs = count < 3 && opcode->operands[1] == ARG_VS_UNREAD;
        for (const VectorOperand *other = vectors; other < vt; other++)
            if (other->kind != PICK_NONE)
                asm_error(&other->at, "only the last register may pick lanes");
        in = (RspInstruction){.sa = vectors[0].number,
                              .rd = lacks_vs ? unread_vs : vectors[count - 2].number,
                              .rt = count > 1 ? vt->number : 0,
                              .element = rsp_element(vt)};
        if (opcode->operands[2] == ARG_SLICE && assembler_of(&line->at)->is_gnu) in.rd = in.rt = 0;
    }
    rsp_put(line, mnemonic_of(opcode), in);
}

// mtc2 rt, vector [, pick]
static void assemble_move(Line *line, const RspOpcode *opcode) {
    if (!has_operands_of(line, opcode, 2, 3)) return;
    const uint8_t rt = rsp_read_scalar(&line->operands[0]);
    VectorOperand vector = rsp_read_vector(&line->operands[1]);
    if (line->count == 3) rsp_read_pick(&line->operands[2], &vector);
    rsp_put(line, mnemonic_of(opcode),
            (RspInstruction){
                .rt = rt, .rd = vector.number, .element = rsp_byte_element(&vector, opcode)});
}

static int32_t vector_offset(const Address *address, const RspOpcode *opcode) {
    const int32_t unit = opcode->unit, lowest = -64 * unit, highest = 63 * unit;
    int32_t offset = address->offset;
    if (is_rsp_address(offset)) offset &= RSP_ADDRESS_MASK;
    if (offset % unit)
        asm_error(&address->at,
                  "this instruction's offset must be a multiple of %d, but is %d; align the data, "
                  "or put the address in a register",
                  unit, offset);
    else if (offset < lowest || offset > highest)
        asm_error(&address->at,
                  "this instruction's offset must be from %d to %d, but is %d; put the address in "
                  "a register",
                  lowest, highest, offset);
    return offset;
}

// lqv vector, offset(base) | lqv vector, [pick,] offset, base
static void assemble_transfer(Line *line, const RspOpcode *opcode) {
    if (!has_operands_of(line, opcode, 2, OPERAND_LIMIT)) return;
    VectorOperand vector = rsp_read_vector(&line->operands[0]);
    if (line->count == 4) rsp_read_pick(&line->operands[1], &vector);
    Address address = rsp_read_address(&line->operands[line->count == 4 ? 2 : 1]);
    if (line->count > 2) address.base = rsp_read_scalar(&line->operands[line->count - 1]);
    rsp_put(line, mnemonic_of(opcode),
            (RspInstruction){.rs = address.base,
                             .rt = vector.number,
                             .element = rsp_byte_element(&vector, opcode),
                             .immediate = vector_offset(&address, opcode)});
}

static void refuse(const Line *line) {
    Asm *as = line->at.as;
    const Str spaced = str_format(as->arena, " %.*s ", STR_ARG(line->word));
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        if (!strstr(absent[i].names, spaced.chars)) continue;
        asm_error(&line->at, "the RSP has no `%.*s`: %s", STR_ARG(line->word), absent[i].advice);
        return;
    }
    Suggestion suggestion = {line->word};
    if (asm_shows_errors(as)) {
        suggestion_offer_keys(&suggestion, &assembler_of(&line->at)->mnemonics);
        asm_offer_words(&suggestion, as);
        rsp_offer_shorthands(&suggestion);
    }
    const char *hint = did_you_mean(as->arena, &suggestion);
    if (assembler_of(&line->at)->is_gnu && line->at.line.position.column > 1)
        hint = "; in GNU's dialect `;` joins statements, and comments start with # or //";
    else if (!*hint && !line->count && line->word.chars[0] != '.')
        hint = "; a label ends with a colon";
    asm_error(&line->at, "`%.*s` is no instruction, directive or macro%s", STR_ARG(line->word),
              hint);
}

static void assemble_line(Line *line) {
    const RspAssembler *rsp = assembler_of(&line->at);
    const RspOpcode *opcode = map_get(&rsp->mnemonics, line->word);
    if (!opcode) {
        if (!rsp_expand_shorthand(line)) refuse(line);
    } else if (opcode->group >= RSP_LWC2) assemble_transfer(line, opcode);
    else if (opcode->group == RSP_VECTOR && opcode->operands[0])
        assemble_operation(line, opcode, str_ends_with_any_case(line->word, STR("16")));
    else if (opcode->operands[1] == ARG_MOVED || opcode->operands[1] == ARG_MOVED_OUT)
        assemble_move(line, opcode);
    else assemble_scalar(line, opcode);
}

void rsp_assemble_instruction(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    RspAssembler *rsp = assembler_of(operands);
    Line line = {asm_at(operands, statement->word), statement->word};
    // What libdragon has as macros may have blanks for commas.
    for (bool has_more = !asm_at_end(operands); has_more; line.count++) {
        line.operands[MIN(line.count, OPERAND_LIMIT - 1)] =
            (statement->is_builtin ? asm_list_item : asm_operand)(operands);
        has_more = statement->is_builtin ? !asm_at_end(operands) : asm_accept(operands, ",");
    }
    if (rsp->is_gnu) rsp_align(&line.at, 4, 0);
    rsp_settle_labels(rsp);
    const int64_t start = rsp_address(&line.at);
    const bool is_in_slot = rsp->pass.is_in_slot;
    assemble_line(&line);
    const int64_t count = (rsp_address(&line.at) - start) / 4;
    if (count && !rsp_section(&line.at)->is_text)
        asm_error(&line.at, "this instruction is in DMEM, where it cannot run; %s",
                  rsp->is_gnu ? "put .text before it"
                              : "code follows .create \"code.bin\", 0x1000");
    else if (count && start % 4)
        asm_error(&line.at, "an instruction starts at a multiple of 4; put .align 4 before it");
    else if (is_in_slot && count > 1)
        asm_warning(&line.at,
                    "this takes %d instructions, and only the first is in the delay slot of the "
                    "branch before it; put a nop there, or move this before the branch",
                    (int)count);
}
