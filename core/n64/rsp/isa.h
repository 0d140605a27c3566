// The RSP's instructions, each stated once. The decoder, the stall model, the assembler, the
// disassembler and the editor's help all expand RSP_INSTRUCTIONS.
#pragma once

#include "base/bits.h"
#include "base/text.h"

enum { RSP_MEMORY_BYTES = 4096, RSP_ADDRESS_MASK = 0xfff, RSP_PC_MASK = 0xffc, RSP_IMEM = 0x1000 };
enum { RSP_REGISTERS = 32, RSP_LANES = 8, RSP_RA = 31, RSP_OPERANDS = 3 };

// Which field of the word holds an instruction's number.
typedef enum {
    RSP_PRIMARY,
    RSP_SPECIAL,
    RSP_REGIMM,
    RSP_COP0,
    RSP_COP2,
    RSP_VECTOR,
    RSP_LWC2,
    RSP_SWC2,
    RSP_GROUPS
} RspGroup;

// An operand that ends in _OUT is written, and one in _UNREAD is encoded but never waited for.
typedef enum {
    ARG_NONE,
    ARG_RS,
    ARG_RT,
    ARG_RT_OUT,
    ARG_RD_OUT,
    ARG_SHIFT,
    ARG_SIGNED,
    ARG_UNSIGNED,
    ARG_ADDRESS, // offset(rs)
    ARG_BRANCH,
    ARG_JUMP,
    ARG_CONTROL, // a register of coprocessor 0
    ARG_FLAGS,
    ARG_FLAGS_OUT,
    ARG_VD_OUT,
    ARG_VS,
    ARG_VS_UNREAD,
    ARG_VT, // with its choice of lanes
    ARG_VT_UNREAD,
    ARG_SLICE,    // vsar's vt and element
    ARG_LANE_OUT, // vd, with a lane in the vs field
    ARG_MOVED,    // the vs field, and a byte
    ARG_MOVED_OUT,
    ARG_STORED, // the vt field, and a byte
    ARG_LOADED_OUT,
    ARG_VECTOR_ADDRESS, // offset(rs), counted in the instruction's unit
} RspOperand;

enum {
    // Flag registers that a vector operation both reads and writes.
    RSP_VCO = 1 << 0,
    RSP_VCC = 1 << 1,
    RSP_VCE = 1 << 2,
    RSP_ALL_FLAGS = RSP_VCO | RSP_VCC | RSP_VCE,
    RSP_LOADS = 1 << 3,
    RSP_STORES = 1 << 4,
    RSP_MOVES = RSP_LOADS | RSP_STORES,
    RSP_BRANCHES = 1 << 5,
    RSP_LINKS = 1 << 6,  // writes ra
    RSP_EIGHT = 1 << 7,  // uses a group of eight registers
    RSP_PACKED = 1 << 8, // a byte for each lane
};

// clang-format off
#define FORM_NONE       {ARG_NONE}
#define FORM_SHIFT      {ARG_RD_OUT, ARG_RT, ARG_SHIFT}
#define FORM_SHIFT_BY   {ARG_RD_OUT, ARG_RT, ARG_RS}
#define FORM_REGISTERS  {ARG_RD_OUT, ARG_RS, ARG_RT}
#define FORM_SIGNED     {ARG_RT_OUT, ARG_RS, ARG_SIGNED}
#define FORM_UNSIGNED   {ARG_RT_OUT, ARG_RS, ARG_UNSIGNED}
#define FORM_UPPER      {ARG_RT_OUT, ARG_UNSIGNED}
#define FORM_JUMP       {ARG_JUMP}
#define FORM_JUMP_TO    {ARG_RS}
#define FORM_CALL_TO    {ARG_RD_OUT, ARG_RS}
#define FORM_TEST       {ARG_RS, ARG_BRANCH}
#define FORM_COMPARE    {ARG_RS, ARG_RT, ARG_BRANCH}
#define FORM_LOAD       {ARG_RT_OUT, ARG_ADDRESS}
#define FORM_STORE      {ARG_RT, ARG_ADDRESS}
#define FORM_FROM_COP0  {ARG_RT_OUT, ARG_CONTROL}
#define FORM_TO_COP0    {ARG_RT, ARG_CONTROL}
#define FORM_FROM_FLAGS {ARG_RT_OUT, ARG_FLAGS}
#define FORM_TO_FLAGS   {ARG_RT, ARG_FLAGS_OUT}
#define FORM_FROM_LANE  {ARG_RT_OUT, ARG_MOVED}
#define FORM_TO_LANE    {ARG_RT, ARG_MOVED_OUT}
#define FORM_VECTORS    {ARG_VD_OUT, ARG_VS, ARG_VT}
#define FORM_ROUND      {ARG_VD_OUT, ARG_VS_UNREAD, ARG_VT}
#define FORM_ODDIFY     {ARG_VD_OUT, ARG_VS_UNREAD, ARG_VT_UNREAD}
#define FORM_SLICE      {ARG_VD_OUT, ARG_VS_UNREAD, ARG_SLICE}
#define FORM_ONE_LANE   {ARG_LANE_OUT, ARG_VT}
#define FORM_VLOAD      {ARG_LOADED_OUT, ARG_VECTOR_ADDRESS}
#define FORM_VSTORE     {ARG_STORED, ARG_VECTOR_ADDRESS}

// Name, group, number, operands, traits, bytes in a unit of memory, and what it does.
#define RSP_INSTRUCTIONS(X) \
    X(SLL,    SPECIAL, 0x00, SHIFT,      0, 0, "Shifts left.") \
    X(SRL,    SPECIAL, 0x02, SHIFT,      0, 0, "Shifts right, bringing in zeros.") \
    X(SRA,    SPECIAL, 0x03, SHIFT,      0, 0, "Shifts right, keeping the sign.") \
    X(SLLV,   SPECIAL, 0x04, SHIFT_BY,   0, 0, "Shifts left by the low five bits of rs.") \
    X(SRLV,   SPECIAL, 0x06, SHIFT_BY,   0, 0, "Shifts right by the low five bits of rs, bringing in zeros.") \
    X(SRAV,   SPECIAL, 0x07, SHIFT_BY,   0, 0, "Shifts right by the low five bits of rs, keeping the sign.") \
    X(JR,     SPECIAL, 0x08, JUMP_TO,    RSP_BRANCHES, 0, "Jumps to the address in rs.") \
    X(JALR,   SPECIAL, 0x09, CALL_TO,    RSP_BRANCHES, 0, "Calls the address in rs, and puts the return address in rd.") \
    X(BREAK,  SPECIAL, 0x0d, NONE,       0, 0, "Halts the RSP, which ends the task.") \
    X(ADD,    SPECIAL, 0x20, REGISTERS,  0, 0, "Adds. The RSP never traps, so this is the same as addu.") \
    X(ADDU,   SPECIAL, 0x21, REGISTERS,  0, 0, "Adds.") \
    X(SUB,    SPECIAL, 0x22, REGISTERS,  0, 0, "Subtracts rt from rs. The RSP never traps, so this is the same as subu.") \
    X(SUBU,   SPECIAL, 0x23, REGISTERS,  0, 0, "Subtracts rt from rs.") \
    X(AND,    SPECIAL, 0x24, REGISTERS,  0, 0, "Bitwise AND.") \
    X(OR,     SPECIAL, 0x25, REGISTERS,  0, 0, "Bitwise OR.") \
    X(XOR,    SPECIAL, 0x26, REGISTERS,  0, 0, "Bitwise exclusive OR.") \
    X(NOR,    SPECIAL, 0x27, REGISTERS,  0, 0, "Bitwise OR, inverted.") \
    X(SLT,    SPECIAL, 0x2a, REGISTERS,  0, 0, "1 if rs < rt as signed numbers, else 0.") \
    X(SLTU,   SPECIAL, 0x2b, REGISTERS,  0, 0, "1 if rs < rt as unsigned numbers, else 0.") \
    X(BLTZ,   REGIMM,  0x00, TEST,       RSP_BRANCHES, 0, "Branches if rs < 0.") \
    X(BGEZ,   REGIMM,  0x01, TEST,       RSP_BRANCHES, 0, "Branches if rs >= 0.") \
    X(BLTZAL, REGIMM,  0x10, TEST,       RSP_BRANCHES | RSP_LINKS, 0, "Calls if rs < 0. It sets ra either way.") \
    X(BGEZAL, REGIMM,  0x11, TEST,       RSP_BRANCHES | RSP_LINKS, 0, "Calls if rs >= 0. It sets ra either way.") \
    X(J,      PRIMARY, 0x02, JUMP,       RSP_BRANCHES, 0, "Jumps.") \
    X(JAL,    PRIMARY, 0x03, JUMP,       RSP_BRANCHES | RSP_LINKS, 0, "Calls, and puts the return address in ra.") \
    X(BEQ,    PRIMARY, 0x04, COMPARE,    RSP_BRANCHES, 0, "Branches if rs equals rt.") \
    X(BNE,    PRIMARY, 0x05, COMPARE,    RSP_BRANCHES, 0, "Branches if rs differs from rt.") \
    X(BLEZ,   PRIMARY, 0x06, TEST,       RSP_BRANCHES, 0, "Branches if rs <= 0.") \
    X(BGTZ,   PRIMARY, 0x07, TEST,       RSP_BRANCHES, 0, "Branches if rs > 0.") \
    X(ADDI,   PRIMARY, 0x08, SIGNED,     0, 0, "Adds a constant. The RSP never traps, so this is the same as addiu.") \
    X(ADDIU,  PRIMARY, 0x09, SIGNED,     0, 0, "Adds a constant, which is signed despite the name.") \
    X(SLTI,   PRIMARY, 0x0a, SIGNED,     0, 0, "1 if rs is less than the constant as signed numbers, else 0.") \
    X(SLTIU,  PRIMARY, 0x0b, SIGNED,     0, 0, "1 if rs is less than the sign-extended constant as unsigned numbers, else 0.") \
    X(ANDI,   PRIMARY, 0x0c, UNSIGNED,   0, 0, "Bitwise AND with a constant whose upper half is zero.") \
    X(ORI,    PRIMARY, 0x0d, UNSIGNED,   0, 0, "Bitwise OR with a constant whose upper half is zero.") \
    X(XORI,   PRIMARY, 0x0e, UNSIGNED,   0, 0, "Bitwise exclusive OR with a constant whose upper half is zero.") \
    X(LUI,    PRIMARY, 0x0f, UPPER,      0, 0, "Puts a constant in the upper half of rt, and zero in the lower.") \
    X(LB,     PRIMARY, 0x20, LOAD,       RSP_LOADS, 1, "Loads a signed byte from DMEM.") \
    X(LH,     PRIMARY, 0x21, LOAD,       RSP_LOADS, 2, "Loads a signed halfword from DMEM, at any alignment.") \
    X(LW,     PRIMARY, 0x23, LOAD,       RSP_LOADS, 4, "Loads a word from DMEM, at any alignment.") \
    X(LBU,    PRIMARY, 0x24, LOAD,       RSP_LOADS, 1, "Loads an unsigned byte from DMEM.") \
    X(LHU,    PRIMARY, 0x25, LOAD,       RSP_LOADS, 2, "Loads an unsigned halfword from DMEM, at any alignment.") \
    X(LWU,    PRIMARY, 0x27, LOAD,       RSP_LOADS, 4, "The same as lw.") \
    X(SB,     PRIMARY, 0x28, STORE,      RSP_STORES, 1, "Stores a byte in DMEM.") \
    X(SH,     PRIMARY, 0x29, STORE,      RSP_STORES, 2, "Stores a halfword in DMEM, at any alignment.") \
    X(SW,     PRIMARY, 0x2b, STORE,      RSP_STORES, 4, "Stores a word in DMEM, at any alignment.") \
    X(MFC0,   COP0,    0x00, FROM_COP0,  RSP_MOVES, 0, "Reads a DMA, status or RDP register.") \
    X(MTC0,   COP0,    0x04, TO_COP0,    RSP_MOVES, 0, "Writes a DMA, status or RDP register.") \
    X(MFC2,   COP2,    0x00, FROM_LANE,  RSP_MOVES, 0, "Copies two bytes of a vector to rt, with their sign.") \
    X(CFC2,   COP2,    0x02, FROM_FLAGS, RSP_MOVES, 0, "Reads VCO, VCC or VCE. Lane n has bits n and 8 + n.") \
    X(MTC2,   COP2,    0x04, TO_LANE,    RSP_MOVES, 0, "Copies the lower half of rt to two bytes of a vector.") \
    X(CTC2,   COP2,    0x06, TO_FLAGS,   RSP_MOVES, 0, "Writes VCO, VCC or VCE. Lane n has bits n and 8 + n.") \
    X(VMULF,  VECTOR,  0x00, VECTORS,    0, 0, "Multiplies signed 1.15 fractions, and rounds. Sets the accumulator.") \
    X(VMULU,  VECTOR,  0x01, VECTORS,    0, 0, "As vmulf, but a negative result gives 0.") \
    X(VRNDP,  VECTOR,  0x02, ROUND,      0, 0, "Adds vt to the accumulator where that is not negative; shifted up 16 bits if the number of vs is odd.") \
    X(VMULQ,  VECTOR,  0x03, VECTORS,    0, 0, "Multiplies integers for MPEG's inverse quantisation.") \
    X(VMUDL,  VECTOR,  0x04, VECTORS,    0, 0, "Unsigned fraction times unsigned fraction. Sets the accumulator, and gives its low slice.") \
    X(VMUDM,  VECTOR,  0x05, VECTORS,    0, 0, "Signed integer times unsigned fraction. Sets the accumulator, and gives the integer part.") \
    X(VMUDN,  VECTOR,  0x06, VECTORS,    0, 0, "Unsigned fraction times signed integer. Sets the accumulator, and gives its low slice.") \
    X(VMUDH,  VECTOR,  0x07, VECTORS,    0, 0, "Signed integer times signed integer. Sets the accumulator, and gives the clamped product.") \
    X(VMACF,  VECTOR,  0x08, VECTORS,    0, 0, "Adds a product of signed 1.15 fractions to the accumulator, and gives the clamped sum.") \
    X(VMACU,  VECTOR,  0x09, VECTORS,    0, 0, "As vmacf, but a negative sum gives 0, and one above 32767 gives 65535.") \
    X(VRNDN,  VECTOR,  0x0a, ROUND,      0, 0, "Adds vt to the accumulator where that is negative; shifted up 16 bits if the number of vs is odd.") \
    X(VMACQ,  VECTOR,  0x0b, ODDIFY,     0, 0, "Makes the accumulator odd, for MPEG. It ignores vs and vt.") \
    X(VMADL,  VECTOR,  0x0c, VECTORS,    0, 0, "Adds unsigned fraction times unsigned fraction to the accumulator, and gives its low slice.") \
    X(VMADM,  VECTOR,  0x0d, VECTORS,    0, 0, "Adds signed integer times unsigned fraction to the accumulator, and gives the integer part.") \
    X(VMADN,  VECTOR,  0x0e, VECTORS,    0, 0, "Adds unsigned fraction times signed integer to the accumulator, and gives its low slice.") \
    X(VMADH,  VECTOR,  0x0f, VECTORS,    0, 0, "Adds signed integer times signed integer to the accumulator, and gives the integer part.") \
    X(VADD,   VECTOR,  0x10, VECTORS,    RSP_VCO, 0, "Adds, with the carry in VCO, and clamps. Clears VCO.") \
    X(VSUB,   VECTOR,  0x11, VECTORS,    RSP_VCO, 0, "Subtracts vt and the borrow in VCO, and clamps. Clears VCO.") \
    X(VABS,   VECTOR,  0x13, VECTORS,    RSP_VCO, 0, "Gives vt times the sign of vs: -1, 0 or 1.") \
    X(VADDC,  VECTOR,  0x14, VECTORS,    RSP_VCO, 0, "Adds without clamping, and leaves the carry in VCO for the next vadd.") \
    X(VSUBC,  VECTOR,  0x15, VECTORS,    RSP_VCO, 0, "Subtracts without clamping, and leaves the borrow in VCO for the next vsub.") \
    X(VSAR,   VECTOR,  0x1d, SLICE,      0, 0, "Reads the high, middle or low slice of the accumulator.") \
    X(VLT,    VECTOR,  0x20, VECTORS,    RSP_VCO | RSP_VCC, 0, "Gives the smaller, and sets VCC where vs < vt.") \
    X(VEQ,    VECTOR,  0x21, VECTORS,    RSP_VCO | RSP_VCC, 0, "Gives vt, and sets VCC where vs equals vt.") \
    X(VNE,    VECTOR,  0x22, VECTORS,    RSP_VCO | RSP_VCC, 0, "Gives vs, and sets VCC where vs differs from vt.") \
    X(VGE,    VECTOR,  0x23, VECTORS,    RSP_VCO | RSP_VCC, 0, "Gives the larger, and sets VCC where vs >= vt.") \
    X(VCL,    VECTOR,  0x24, VECTORS,    RSP_ALL_FLAGS, 0, "Finishes a 32-bit clip test on the low halves, after vch.") \
    X(VCH,    VECTOR,  0x25, VECTORS,    RSP_ALL_FLAGS, 0, "Clamps vs between -vt and vt, and records the sides that it passed in VCC.") \
    X(VCR,    VECTOR,  0x26, VECTORS,    RSP_ALL_FLAGS, 0, "Clamps vs between ~vt and vt, and records the sides that it passed in VCC.") \
    X(VMRG,   VECTOR,  0x27, VECTORS,    RSP_VCO | RSP_VCC, 0, "Gives vs where VCC is set, and vt elsewhere.") \
    X(VAND,   VECTOR,  0x28, VECTORS,    0, 0, "Bitwise AND.") \
    X(VNAND,  VECTOR,  0x29, VECTORS,    0, 0, "Bitwise AND, inverted.") \
    X(VOR,    VECTOR,  0x2a, VECTORS,    0, 0, "Bitwise OR.") \
    X(VNOR,   VECTOR,  0x2b, VECTORS,    0, 0, "Bitwise OR, inverted.") \
    X(VXOR,   VECTOR,  0x2c, VECTORS,    0, 0, "Bitwise exclusive OR.") \
    X(VNXOR,  VECTOR,  0x2d, VECTORS,    0, 0, "Bitwise exclusive OR, inverted.") \
    X(VRCP,   VECTOR,  0x30, ONE_LANE,   0, 0, "The low half of 2^31 / x, for one 16-bit lane. A vrcph then gives the high half.") \
    X(VRCPL,  VECTOR,  0x31, ONE_LANE,   0, 0, "The low half of 2^31 / x, where the vrcph before gave the high half of x.") \
    X(VRCPH,  VECTOR,  0x32, ONE_LANE,   0, 0, "Gives the high half of the divider's last result, and takes the high half of its next input.") \
    X(VMOV,   VECTOR,  0x33, ONE_LANE,   0, 0, "Copies one lane.") \
    X(VRSQ,   VECTOR,  0x34, ONE_LANE,   0, 0, "The low half of 2^31 / sqrt(x), for one 16-bit lane. A vrsqh then gives the high half.") \
    X(VRSQL,  VECTOR,  0x35, ONE_LANE,   0, 0, "The low half of 2^31 / sqrt(x), where the vrsqh before gave the high half of x.") \
    X(VRSQH,  VECTOR,  0x36, ONE_LANE,   0, 0, "The same as vrcph.") \
    X(VNOP,   VECTOR,  0x37, NONE,       0, 0, "Does nothing, in the vector unit.") \
    X(VNULL,  VECTOR,  0x3f, NONE,       0, 0, "Does nothing, in the vector unit.") \
    X(LBV,    LWC2,    0x00, VLOAD,      RSP_LOADS, 1, "Loads one byte of a vector.") \
    X(LSV,    LWC2,    0x01, VLOAD,      RSP_LOADS, 2, "Loads one lane.") \
    X(LLV,    LWC2,    0x02, VLOAD,      RSP_LOADS, 4, "Loads two lanes.") \
    X(LDV,    LWC2,    0x03, VLOAD,      RSP_LOADS, 8, "Loads four lanes.") \
    X(LQV,    LWC2,    0x04, VLOAD,      RSP_LOADS, 16, "Loads up to the next multiple of 16 bytes: all eight lanes, if the address is aligned.") \
    X(LRV,    LWC2,    0x05, VLOAD,      RSP_LOADS, 16, "Loads the rest of an unaligned vector. Give it the address of the lqv, plus 16.") \
    X(LPV,    LWC2,    0x06, VLOAD,      RSP_LOADS | RSP_PACKED, 8, "Loads eight signed bytes, each into the top of a lane.") \
    X(LUV,    LWC2,    0x07, VLOAD,      RSP_LOADS | RSP_PACKED, 8, "Loads eight unsigned bytes, each into bits 14 to 7 of a lane.") \
    X(LHV,    LWC2,    0x08, VLOAD,      RSP_LOADS, 16, "Loads every second byte into bits 14 to 7 of a lane.") \
    X(LFV,    LWC2,    0x09, VLOAD,      RSP_LOADS, 16, "Loads every fourth byte into bits 14 to 7 of four lanes.") \
    X(LWV,    LWC2,    0x0a, VLOAD,      RSP_LOADS, 16, "Does nothing on a console.") \
    X(LTV,    LWC2,    0x0b, VLOAD,      RSP_LOADS | RSP_EIGHT, 16, "Loads one lane into each of eight registers, along a diagonal. With stv it transposes.") \
    X(SBV,    SWC2,    0x00, VSTORE,     RSP_STORES, 1, "Stores one byte of a vector.") \
    X(SSV,    SWC2,    0x01, VSTORE,     RSP_STORES, 2, "Stores one lane.") \
    X(SLV,    SWC2,    0x02, VSTORE,     RSP_STORES, 4, "Stores two lanes.") \
    X(SDV,    SWC2,    0x03, VSTORE,     RSP_STORES, 8, "Stores four lanes.") \
    X(SQV,    SWC2,    0x04, VSTORE,     RSP_STORES, 16, "Stores up to the next multiple of 16 bytes: all eight lanes, if the address is aligned.") \
    X(SRV,    SWC2,    0x05, VSTORE,     RSP_STORES, 16, "Stores the rest of an unaligned vector. Give it the address of the sqv, plus 16.") \
    X(SPV,    SWC2,    0x06, VSTORE,     RSP_STORES | RSP_PACKED, 8, "Stores the top byte of each lane.") \
    X(SUV,    SWC2,    0x07, VSTORE,     RSP_STORES | RSP_PACKED, 8, "Stores bits 14 to 7 of each lane as a byte.") \
    X(SHV,    SWC2,    0x08, VSTORE,     RSP_STORES, 16, "Stores bits 14 to 7 of each lane in every second byte.") \
    X(SFV,    SWC2,    0x09, VSTORE,     RSP_STORES, 16, "Stores bits 14 to 7 of four lanes in every fourth byte.") \
    X(SWV,    SWC2,    0x0a, VSTORE,     RSP_STORES, 16, "Stores a whole vector, rotated.") \
    X(STV,    SWC2,    0x0b, VSTORE,     RSP_STORES | RSP_EIGHT, 16, "Stores one lane from each of eight registers, along a diagonal. With ltv it transposes.")

// Number, the names in armips and in libdragon, and what it is.
#define RSP_CONTROL_REGISTERS(X) \
    X(0,  SP_MEM_ADDR,  DMA_SPADDR,   "Where a DMA starts in DMEM, or in IMEM with bit 12. A multiple of 8.") \
    X(1,  SP_DRAM_ADDR, DMA_RAMADDR,  "Where a DMA starts in RDRAM. A multiple of 8.") \
    X(2,  SP_RD_LEN,    DMA_READ,     "Starts a DMA from RDRAM. Bits 0-11: bytes - 1. Bits 12-19: rows - 1. Bits 20-31: bytes to skip between rows.") \
    X(3,  SP_WR_LEN,    DMA_WRITE,    "Starts a DMA to RDRAM. Bits 0-11: bytes - 1. Bits 12-19: rows - 1. Bits 20-31: bytes to skip between rows.") \
    X(4,  SP_STATUS,    SP_STATUS,    "Halt, break, DMA state and eight signals. Writes use one bit to clear each and another to set it.") \
    X(5,  SP_DMA_FULL,  DMA_FULL,     "1 while a DMA waits behind the one that is running.") \
    X(6,  SP_DMA_BUSY,  DMA_BUSY,     "1 while a DMA is running.") \
    X(7,  SP_SEMAPHORE, SEMAPHORE,    "A read returns it and sets it to 1. A write clears it.") \
    X(8,  DPC_START,    DP_START,     "Where the next run of RDP commands starts.") \
    X(9,  DPC_END,      DP_END,       "Where the RDP's commands end. Writing it makes the RDP run up to there.") \
    X(10, DPC_CURRENT,  DP_CURRENT,   "How far the RDP has read.") \
    X(11, DPC_STATUS,   DP_STATUS,    "Write 2 to take commands from DMEM, and 1 to take them from RDRAM.") \
    X(12, DPC_CLOCK,    DP_CLOCK,     "Counts cycles, in 24 bits.") \
    X(13, DPC_BUFBUSY,  DP_BUSY,      "Counts cycles in which the RDP has commands.") \
    X(14, DPC_PIPEBUSY, DP_PIPE_BUSY, "Counts cycles in which the RDP's pipeline is busy.") \
    X(15, DPC_TMEM,     DP_TMEM_BUSY, "Counts cycles in which TMEM is loading.")

typedef enum {
    RSP_UNDEFINED,
    RSP_VRESERVED, // a vector function with no name
#define X(name, ...) RSP_##name,
    RSP_INSTRUCTIONS(X)
#undef X
    RSP_MNEMONICS,
    RSP_FIRST_NAMED = RSP_VRESERVED + 1
} RspMnemonic;

typedef enum {
#define X(number, name, ...) name = number,
    RSP_CONTROL_REGISTERS(X)
#undef X
    RSP_CONTROLS
} RspControl;
// clang-format on

typedef struct {
    char name[7]; // in capitals
    uint8_t group, number, operands[RSP_OPERANDS];
    uint16_t traits;
    uint8_t unit;
} RspOpcode;

extern const RspOpcode rsp_opcodes[RSP_MNEMONICS];

// A word's fields. A vector operation's vd, vs and vt lie in `sa`, `rd` and `rt`.
typedef struct {
    RspMnemonic mnemonic;
    const RspOpcode *opcode;
    uint8_t rs, rt, rd, sa, element;
    int32_t immediate; // extended as the instruction does; offsets and targets are in bytes
} RspInstruction;

RspInstruction rsp_decode(uint32_t word);
// The inverse, which leaves zero in every bit that no operand covers.
uint32_t rsp_encode(const RspInstruction *instruction);

// Where a branch or jump at `pc` goes, unless a register says.
uint32_t rsp_target(const RspInstruction *instruction, uint32_t pc);

// A source's name for a register, in the code of some banks.
typedef struct {
    Str name;
    bool is_vector;
    uint8_t number;
    uint32_t first_bank, banks;
} RspAlias;

typedef LIST(RspAlias) RspAliases;

// Sets of registers, a bit for each.
typedef struct {
    uint32_t scalars, vectors, flags;
} RspRegisters;

typedef struct {
    RspRegisters read, written;
} RspUse;

RspUse rsp_use(const RspInstruction *instruction);

// The lane of vt that `lane` sees.
static inline uint32_t rsp_chosen_lane(uint32_t element, uint32_t lane) {
    if (element < 2) return lane;
    if (element < 4) return (lane & 6) + (element & 1);
    return element < 8 ? (lane & 4) + (element & 3) : element & 7;
}
