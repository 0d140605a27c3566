// Turns words into instructions and back, by the table.
#include "md/m68k/isa.h"

enum { OTHER_MODES = 7, CONDITION_BITS = 0x0f00, LONG_INDEX = 0x800 };

static const uint16_t place_bits[] = {
    [PLACE_EA] = 0x3f,    [PLACE_MOVE_EA] = 0xfc0, [PLACE_LOW] = 7,
    [PLACE_HIGH] = 0xe00, [PLACE_QUICK] = 0xe00,   [PLACE_BYTE] = 0xff,
    [PLACE_VECTOR] = 0xf, [PLACE_BRANCH] = 0xff,   [PLACE_IMPLICIT] = 0,
};

// The size for each value of a field of the first word; 0 where that value is not allowed.
static const struct {
    uint8_t shift, mask, sizes[4];
} sizings[] = {
    [SIZING_BYTE] = {0, 0, {1}},           [SIZING_WORD] = {0, 0, {2}},
    [SIZING_LONG] = {0, 0, {4}},           [SIZING_ANY] = {6, 3, {1, 2, 4}},
    [SIZING_MOVE] = {12, 3, {0, 1, 4, 2}}, [SIZING_BIT_6] = {6, 1, {2, 4}},
    [SIZING_BIT_8] = {8, 1, {2, 4}},       [SIZING_TARGET] = {0, 0, {1, 4}},
    [SIZING_BRANCH] = {0, 0, {1, 2}},
};

uint32_t m68k_sizes(const M68kOpcode *opcode) {
    const uint8_t *sizes = sizings[opcode->sizing].sizes;
    const uint32_t all = sizes[0] | sizes[1] | sizes[2] | sizes[3];
    return opcode->action == DO_MOVEA ? all & ~1U : all;
}

static uint32_t variable_bits(const M68kOpcode *opcode) {
    return place_bits[opcode->slots[0].place] | place_bits[opcode->slots[1].place] |
           sizings[opcode->sizing].mask << sizings[opcode->sizing].shift |
           (m68k_has_condition(opcode) ? CONDITION_BITS : 0);
}

// MOVEM to -(An) lists its registers from a7 down.
static uint32_t list_as_stored(const M68kInstruction *instruction, uint32_t list) {
    if (instruction->operands[1].mode != MODE_PRE) return list;
    uint32_t reversed = 0;
    for (int i = 0; i < 16; i++) reversed |= (list >> i & 1) << (15 - i);
    return reversed;
}

static uint32_t extension_bytes(const M68kInstruction *instruction, uint32_t i) {
    const M68kPlace place = instruction->opcode->slots[i].place;
    const M68kMode mode = instruction->operands[i].mode;
    if (place == PLACE_WORD) return 2;
    if (place == PLACE_BRANCH) return instruction->size == 2 ? 2 : 0;
    if (place >= PLACE_QUICK && place <= PLACE_VECTOR) return 0;
    if (mode == MODE_IMMEDIATE) return MAX(instruction->size, 2);
    return mode == MODE_LONG ? 4 : mode >= MODE_OFFSET && mode <= MODE_PC_INDEX ? 2 : 0;
}

// A register list comes first, on whichever side it is written.
static void lay_out(M68kInstruction *instruction) {
    const bool swapped = instruction->operands[1].mode == MODE_LIST;
    instruction->length = 2;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        M68kOperand *operand = &instruction->operands[i ^ swapped];
        operand->start = instruction->length;
        operand->end = instruction->length += extension_bytes(instruction, i ^ swapped);
    }
}

// ---- Decoding

static M68kOperand effective_address(uint32_t mode, uint32_t reg) {
    if (mode == OTHER_MODES) return (M68kOperand){reg < 5 ? MODE_SHORT + reg : MODE_COUNT};
    return (M68kOperand){mode, mode == MODE_D ? reg : M68K_A0 + reg};
}

static M68kOperand decode_place(M68kSlot slot, uint32_t word) {
    const M68kMode only = __builtin_ctz(slot.modes);
    const uint32_t low = word & 7, high = word >> 9 & 7;
    switch ((M68kPlace)slot.place) {
    case PLACE_EA: return effective_address(word >> 3 & 7, low);
    case PLACE_MOVE_EA: return effective_address(word >> 6 & 7, high);
    case PLACE_LOW: return effective_address(only, low);
    case PLACE_HIGH: return effective_address(only, high);
    case PLACE_QUICK: return (M68kOperand){only, .value = high ? high : 8};
    case PLACE_BYTE:
    case PLACE_BRANCH: return (M68kOperand){only, .value = sign_extend(word, 8)};
    case PLACE_VECTOR: return (M68kOperand){only, .value = word & 15};
    default: return (M68kOperand){only};
    }
}

static void decode_extension(M68kInstruction *instruction, M68kOperand *operand,
                             const uint8_t *bytes) {
    const uint32_t size = operand->end - operand->start;
    if (size == 4) operand->value = load_be32(bytes + operand->start);
    if (size == 2) operand->value = sign_extend(load_be16(bytes + operand->start), 16);
    if (m68k_is_indexed(operand->mode)) {
        operand->index = operand->value >> 12 & 15;
        operand->has_long_index = operand->value & LONG_INDEX;
        operand->value = sign_extend(operand->value, 8);
    }
    if (operand->mode == MODE_PC || operand->mode == MODE_PC_INDEX || operand->mode == MODE_LABEL)
        operand->value += instruction->address + operand->start;
    if (operand->mode == MODE_LIST)
        operand->value = list_as_stored(instruction, operand->value & 0xffff);
}

static bool decode_first_word(M68kInstruction *instruction, uint32_t word) {
    const M68kOpcode *opcode = instruction->opcode;
    uint32_t field = word >> sizings[opcode->sizing].shift & sizings[opcode->sizing].mask;
    if (opcode->sizing == SIZING_TARGET) field = (word >> 3 & 7) == MODE_D;
    if (opcode->sizing == SIZING_BRANCH) field = (word & 0xff) == 0;
    instruction->size = sizings[opcode->sizing].sizes[field];
    instruction->condition = m68k_has_condition(opcode) ? word >> 8 & 15 : IF_T;
    instruction->operand_count = m68k_slot_count(opcode);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const M68kMode mode =
            (instruction->operands[i] = decode_place(opcode->slots[i], word)).mode;
        if (!(opcode->slots[i].modes >> mode & 1) || (mode == MODE_A && instruction->size == 1))
            return false;
    }
    return instruction->size || opcode->sizing == SIZING_NONE;
}

M68kInstruction m68k_decode(const uint8_t *bytes, uint32_t address) {
    const uint32_t word = load_be16(bytes);
    for (const M68kOpcode *opcode = m68k_opcodes; opcode < m68k_opcodes + m68k_opcode_count;
         opcode++) {
        if ((word & opcode->bits) != opcode->bits ||
            (word & ~variable_bits(opcode)) != opcode->bits)
            continue;
        M68kInstruction instruction = {opcode, address};
        if (!decode_first_word(&instruction, word)) continue;
        lay_out(&instruction);
        for (uint32_t i = 0; i < instruction.operand_count; i++)
            decode_extension(&instruction, &instruction.operands[i], bytes);
        return instruction;
    }
    return (M68kInstruction){.address = address, .length = 2};
}

// ---- Encoding

static uint32_t encode_place(M68kPlace place, const M68kOperand *operand, uint32_t value) {
    const bool is_other = operand->mode >= MODE_SHORT;
    const uint32_t mode = is_other ? OTHER_MODES : operand->mode;
    const uint32_t reg = is_other ? operand->mode - MODE_SHORT : operand->reg & 7;
    switch (place) {
    case PLACE_EA: return mode << 3 | reg;
    case PLACE_MOVE_EA: return mode << 6 | reg << 9;
    case PLACE_LOW: return reg;
    case PLACE_HIGH: return reg << 9;
    case PLACE_QUICK: return (value & 7) << 9;
    default: return operand->end > operand->start ? 0 : value & place_bits[place];
    }
}

static uint32_t value_as_stored(const M68kInstruction *instruction, const M68kOperand *operand) {
    uint32_t value = operand->value;
    if (operand->mode == MODE_PC || operand->mode == MODE_PC_INDEX || operand->mode == MODE_LABEL)
        value -= instruction->address + operand->start;
    if (m68k_is_indexed(operand->mode))
        return (value & 0xff) | operand->index << 12 | (operand->has_long_index ? LONG_INDEX : 0);
    if (operand->mode == MODE_IMMEDIATE && instruction->size == 1) return value & 0xff;
    return operand->mode == MODE_LIST ? list_as_stored(instruction, value) : value;
}

void m68k_encode(M68kInstruction *instruction, uint8_t bytes[M68K_LONGEST]) {
    const M68kOpcode *opcode = instruction->opcode;
    uint32_t word = opcode->bits | (m68k_has_condition(opcode) ? instruction->condition << 8 : 0);
    for (uint32_t field = 0; field <= sizings[opcode->sizing].mask; field++)
        if (sizings[opcode->sizing].sizes[field] == instruction->size)
            word |= field << sizings[opcode->sizing].shift;
    lay_out(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const M68kOperand *operand = &instruction->operands[i];
        const uint32_t value = value_as_stored(instruction, operand);
        word |= encode_place(opcode->slots[i].place, operand, value);
        if (operand->end - operand->start == 4) store_be32(bytes + operand->start, value);
        if (operand->end - operand->start == 2) store_be16(bytes + operand->start, (uint16_t)value);
    }
    store_be16(bytes, (uint16_t)word);
}
