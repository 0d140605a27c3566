// Words to instructions and back, and the registers that an instruction uses.
#include "n64/rsp/isa.h"

const RspOpcode rsp_opcodes[RSP_MNEMONICS] = {
    [RSP_VRESERVED] = {"", RSP_VECTOR, 0x12, FORM_VECTORS},
#define X(name, group, number, form, traits, unit, help) \
    [RSP_##name] = {#name, RSP_##group, number, FORM_##form, traits, unit},
    RSP_INSTRUCTIONS(X)
#undef X
};

static const uint8_t mnemonics[RSP_GROUPS][64] = {
#define X(name, group, number, ...) [RSP_##group][number] = RSP_##name,
    RSP_INSTRUCTIONS(X)
#undef X
};

// The bits that mark a group, and the field that numbers its members.
static const struct {
    uint32_t bits;
    uint8_t low, width;
} groups[RSP_GROUPS] = {
    [RSP_PRIMARY] = {0, 26, 6},         [RSP_SPECIAL] = {0, 0, 6},
    [RSP_REGIMM] = {0x04000000, 16, 5}, [RSP_COP0] = {0x40000000, 21, 5},
    [RSP_COP2] = {0x48000000, 21, 4},   [RSP_VECTOR] = {0x4a000000, 0, 6},
    [RSP_LWC2] = {0xc8000000, 11, 5},   [RSP_SWC2] = {0xe8000000, 11, 5},
};

static RspGroup group_of(uint32_t word) {
    if (word >> 25 == groups[RSP_VECTOR].bits >> 25) return RSP_VECTOR;
    for (RspGroup group = RSP_SPECIAL; group < RSP_GROUPS; group++)
        if (word >> 26 == groups[group].bits >> 26) return group;
    return RSP_PRIMARY;
}

RspInstruction rsp_decode(uint32_t word) {
    const RspGroup group = group_of(word);
    RspMnemonic mnemonic =
        mnemonics[group][bit_field(word, groups[group].low, groups[group].width)];
    if (!mnemonic && group == RSP_VECTOR) mnemonic = RSP_VRESERVED;
    RspInstruction in = {mnemonic,
                         &rsp_opcodes[mnemonic],
                         bit_field(word, 21, 5),
                         bit_field(word, 16, 5),
                         bit_field(word, 11, 5),
                         bit_field(word, 6, 5),
                         bit_field(word, group == RSP_VECTOR ? 21 : 7, 4)};
    for (int i = 0; i < RSP_OPERANDS; i++) {
        switch (in.opcode->operands[i]) {
        case ARG_SHIFT: in.immediate = in.sa; break;
        case ARG_SIGNED:
        case ARG_ADDRESS: in.immediate = (int16_t)word; break;
        case ARG_UNSIGNED: in.immediate = (uint16_t)word; break;
        case ARG_BRANCH: in.immediate = (int16_t)word * 4; break;
        case ARG_JUMP: in.immediate = (int32_t)bit_field(word, 0, 26) * 4; break;
        case ARG_VECTOR_ADDRESS: in.immediate = sign_extend(word, 7) * in.opcode->unit; break;
        default: break;
        }
    }
    return in;
}

static uint32_t encode_operand(const RspInstruction *in, RspOperand operand) {
    const uint32_t rs = (uint32_t)in->rs << 21, rt = (uint32_t)in->rt << 16;
    const uint32_t rd = (uint32_t)in->rd << 11, sa = (uint32_t)in->sa << 6;
    const uint32_t element = in->element, immediate = (uint32_t)in->immediate;
    // clang-format off
    switch (operand) {
    case ARG_NONE: break;
    case ARG_RS: return rs;
    case ARG_RT: case ARG_RT_OUT: return rt;
    case ARG_RD_OUT: case ARG_CONTROL: case ARG_FLAGS: case ARG_FLAGS_OUT:
    case ARG_VS: case ARG_VS_UNREAD: return rd;
    case ARG_SHIFT: return (immediate & 31) << 6;
    case ARG_SIGNED: case ARG_UNSIGNED: return immediate & 0xffff;
    case ARG_ADDRESS: return rs | (immediate & 0xffff);
    case ARG_BRANCH: return bit_field(immediate, 2, 16);
    case ARG_JUMP: return bit_field(immediate, 2, 26);
    case ARG_VD_OUT: return sa;
    case ARG_VT: case ARG_VT_UNREAD: case ARG_SLICE: return rt | element << 21;
    case ARG_LANE_OUT: return sa | rd;
    case ARG_MOVED: case ARG_MOVED_OUT: return rd | element << 7;
    case ARG_STORED: case ARG_LOADED_OUT: return rt | element << 7;
    case ARG_VECTOR_ADDRESS: return rs | ((uint32_t)(in->immediate / in->opcode->unit) & 0x7f);
    }
    // clang-format on
    return 0;
}

uint32_t rsp_encode(const RspInstruction *instruction) {
    const RspOpcode *opcode = instruction->opcode;
    uint32_t word = groups[opcode->group].bits | (uint32_t)opcode->number
                                                     << groups[opcode->group].low;
    for (int i = 0; i < RSP_OPERANDS; i++) word |= encode_operand(instruction, opcode->operands[i]);
    return word;
}

uint32_t rsp_target(const RspInstruction *instruction, uint32_t pc) {
    const uint32_t from = instruction->opcode->operands[0] == ARG_JUMP ? 0 : pc + 4;
    return (from + (uint32_t)instruction->immediate) & RSP_PC_MASK;
}

RspUse rsp_use(const RspInstruction *instruction) {
    const uint32_t traits = instruction->opcode->traits;
    const uint32_t rs = 1U << instruction->rs, rt = 1U << instruction->rt;
    const uint32_t rd = 1U << instruction->rd, flag = 1U << MIN(instruction->rd & 3, 2);
    const uint32_t transferred = traits & RSP_EIGHT ? 0xffU << (instruction->rt & ~7) : rt;
    RspUse use = {.read.flags = traits & RSP_ALL_FLAGS,
                  .written = {traits & RSP_LINKS ? 1U << RSP_RA : 0, 0, traits & RSP_ALL_FLAGS}};
    for (int i = 0; i < RSP_OPERANDS; i++) {
        // clang-format off
        switch (instruction->opcode->operands[i]) {
        case ARG_RS: case ARG_ADDRESS: case ARG_VECTOR_ADDRESS: use.read.scalars |= rs; break;
        case ARG_RT:                        use.read.scalars |= rt; break;
        case ARG_RT_OUT:                    use.written.scalars |= rt; break;
        case ARG_RD_OUT:                    use.written.scalars |= rd; break;
        case ARG_FLAGS:                     use.read.flags |= flag; break;
        case ARG_FLAGS_OUT:                 use.written.flags |= flag; break;
        case ARG_VD_OUT: case ARG_LANE_OUT: use.written.vectors |= 1U << instruction->sa; break;
        case ARG_VS: case ARG_MOVED:        use.read.vectors |= rd; break;
        case ARG_VT:                        use.read.vectors |= rt; break;
        case ARG_MOVED_OUT:                 use.written.vectors |= rd; break;
        case ARG_STORED:                    use.read.vectors |= transferred; break;
        case ARG_LOADED_OUT:                use.written.vectors |= transferred; break;
        default: break;
        }
        // clang-format on
    }
    use.written.scalars &= ~1U;
    return use;
}
