// Between words and instructions, by the table.
#include "ps2/vu/isa.h"

enum { DEST_SHIFT = 21 };

const VuOpcode *vu_find_opcode(const char *name, bool is_upper) {
    for (const VuOpcode *opcode = vu_opcodes; opcode < vu_opcodes + vu_opcode_count; opcode++)
        if (opcode->is_upper == is_upper && strcmp(opcode->name, name) == 0) return opcode;
    return nullptr;
}

// The bits of a word that choose its instruction.
static uint32_t code_of(uint32_t word, bool is_upper) {
    const uint32_t low_bits = word & ((word & 0x3c) == 0x3c ? 0x7ff : 0x3f);
    if (is_upper) return low_bits;
    return (word & 0xfe000000) | (word >> 25 == 0x40 ? low_bits : 0);
}

static const VuOpcode *find_by_word(uint32_t word, bool is_upper) {
    const uint32_t code = code_of(word, is_upper);
    // The lower NOP is a MOVE of no fields, and has MOVE's code.
    const bool is_move = !is_upper && code == VU_LOWER_NOP && word != VU_LOWER_NOP;
    for (const VuOpcode *opcode = vu_opcodes; opcode->action != VU_LOI; opcode++)
        if (opcode->code == code && opcode->is_upper == is_upper &&
            !(is_move && opcode->action == VU_NOP))
            return opcode;
    return nullptr;
}

static int32_t decode_immediate(VuOperand operand, uint32_t word) {
    switch (operand) {
    case VU_IMM5: return sign_extend(word >> 6, 5);
    case VU_IMM12: return (int32_t)(bit_field(word, DEST_SHIFT, 1) << 11 | (word & 0x7ff));
    case VU_IMM15: return (int32_t)(bit_field(word, DEST_SHIFT, 4) << 11 | (word & 0x7ff));
    case VU_IMM24: return (int32_t)(word & 0xffffff);
    case VU_FLOAT: return (int32_t)word;
    default: return sign_extend(word, 11);
    }
}

static uint32_t encode_immediate(VuOperand operand, uint32_t value) {
    switch (operand) {
    case VU_IMM5: return (value & 31) << 6;
    case VU_IMM12:
    case VU_IMM15: return bit_field(value, 11, 4) << DEST_SHIFT | (value & 0x7ff);
    case VU_IMM24:
    case VU_FLOAT: return value;
    default: return value & 0x7ff;
    }
}

static VuInstruction decode_half(const VuOpcode *opcode, uint32_t word) {
    VuInstruction instruction = {.opcode = opcode};
    if (!opcode) return instruction;
    instruction.dest = opcode->dest < VU_ANY_DEST ? opcode->dest : bit_field(word, DEST_SHIFT, 4);
    for (uint32_t i = 0; i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(opcode, i);
        if (info->shift)
            instruction.registers[i] = bit_field(word, info->shift, info->file == VU_VI ? 4 : 5);
        if (info->field_shift) instruction.fields[i] = bit_field(word, info->field_shift, 2);
        if (info->high) instruction.immediate = decode_immediate(opcode->operands[i], word);
        if (opcode->operands[i] == VU_VI01_OUT) instruction.registers[i] = 1;
        if (opcode->operands[i] == VU_FT_BROADCAST) instruction.fields[i] = opcode->code & 3;
    }
    return instruction;
}

VuPair vu_decode(uint64_t words) {
    const uint32_t upper = words >> 32, lower = (uint32_t)words;
    const VuOpcode *loi = &vu_opcodes[vu_opcode_count - 1];
    return (VuPair){decode_half(find_by_word(upper, true), upper),
                    decode_half(upper & VU_BIT_I ? loi : find_by_word(lower, false), lower),
                    upper & VU_BITS};
}

static uint32_t encode_half(const VuInstruction *instruction, uint32_t nop) {
    const VuOpcode *opcode = instruction->opcode;
    if (!opcode) return nop;
    uint32_t word = opcode->code | (uint32_t)instruction->dest << DEST_SHIFT;
    for (uint32_t i = 0; i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(opcode, i);
        if (info->shift) word |= instruction->registers[i] << info->shift;
        if (info->field_shift) word |= (uint32_t)instruction->fields[i] << info->field_shift;
        if (info->high) word |= encode_immediate(opcode->operands[i], instruction->immediate);
    }
    // FSSET cannot reach the low six flags, and dvp-as leaves their bits out.
    return opcode->action == VU_FSSET ? word & ~0x3fU : word;
}

uint64_t vu_encode(const VuPair *pair) {
    const uint32_t bits = pair->bits | (vu_action(&pair->lower) == VU_LOI ? VU_BIT_I : 0);
    return (uint64_t)(encode_half(&pair->upper, VU_UPPER_NOP) | bits) << 32 |
           encode_half(&pair->lower, VU_LOWER_NOP);
}

uint32_t vu_operand_fields(const VuInstruction *instruction, uint32_t operand) {
    switch (instruction->opcode->operands[operand]) {
    case VU_FT_BROADCAST:
    case VU_FS_FIELD:
    case VU_FT_FIELD: return VU_X >> instruction->fields[operand];
    case VU_FS_TURNED: return (instruction->dest >> 1 | instruction->dest << 3) & VU_XYZW;
    default: return instruction->dest;
    }
}

int32_t vu_address_operand(const VuOpcode *opcode) {
    return opcode && vu_operand(opcode, 1)->is_address ? 1 : -1;
}

uint32_t vu_integers_read(const VuInstruction *instruction) {
    uint32_t read = 0;
    for (uint32_t i = 0; instruction->opcode && i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(instruction->opcode, i);
        if (info->file == VU_VI && info->reads) read |= 1U << instruction->registers[i];
    }
    return read & ~1U;
}

uint32_t vu_late_integer(const VuInstruction *instruction) {
    const VuAction action = vu_action(instruction);
    if (action == VU_MTIR || (action >= VU_IADD && action <= VU_ISUBI))
        return instruction->registers[0];
    return action != VU_NOP && vu_operand(instruction->opcode, 1)->step ? instruction->registers[1]
                                                                        : 0;
}
