// The table of VU1's instructions.
#include "ps2/vu/isa.h"

// clang-format off
const VuOperandInfo vu_operand_info[] = {
    [VU_FD_OUT]       = {VU_VF, 6, .writes = true},
    [VU_FT_OUT]       = {VU_VF, 16, .writes = true},
    [VU_FS]           = {VU_VF, 11, .reads = true},
    [VU_FT]           = {VU_VF, 16, .reads = true},
    [VU_FS_TURNED]    = {VU_VF, 11, .reads = true},
    [VU_FT_BROADCAST] = {VU_VF, 16, .reads = true},
    [VU_FS_FIELD]     = {VU_VF, 11, 21, .reads = true},
    [VU_FT_FIELD]     = {VU_VF, 16, 23, .reads = true},
    [VU_ID_OUT]       = {VU_VI, 6, .writes = true},
    [VU_IT_OUT]       = {VU_VI, 16, .writes = true},
    [VU_VI01_OUT]     = {VU_VI, .writes = true},
    [VU_IS]           = {VU_VI, 11, .reads = true},
    [VU_IT]           = {VU_VI, 16, .reads = true},
    [VU_ACC_OUT]      = {VU_ACC, .writes = true},
    [VU_I_IN]         = {VU_I, .reads = true},
    [VU_Q_IN]         = {VU_Q, .reads = true},
    [VU_Q_OUT]        = {VU_Q, .writes = true},
    [VU_P_IN]         = {VU_P, .reads = true},
    [VU_P_OUT]        = {VU_P, .writes = true},
    [VU_R_IN]         = {VU_R, .reads = true},
    [VU_R_OUT]        = {VU_R, .writes = true},
    [VU_IMM5]         = {.low = -16, .high = 15},
    [VU_IMM12]        = {.high = 0xfff},
    [VU_IMM15]        = {.high = 0x7fff},
    [VU_IMM24]        = {.high = 0xffffff},
    [VU_FLOAT]        = {.low = INT32_MIN, .high = INT32_MAX},
    [VU_TARGET]       = {.low = -1024, .high = 1023},
    [VU_OFFSET_IS]    = {VU_VI, 11, .reads = true, .is_address = true, .low = -1024, .high = 1023},
    [VU_OFFSET_IT]    = {VU_VI, 16, .reads = true, .is_address = true, .low = -1024, .high = 1023},
    [VU_AT_IS]        = {VU_VI, 11, .reads = true, .is_address = true},
    [VU_IS_UP]        = {VU_VI, 11, .reads = true, .writes = true, .is_address = true, .step = 1},
    [VU_IT_UP]        = {VU_VI, 16, .reads = true, .writes = true, .is_address = true, .step = 1},
    [VU_IS_DOWN]      = {VU_VI, 11, .reads = true, .writes = true, .is_address = true, .step = -1},
    [VU_IT_DOWN]      = {VU_VI, 16, .reads = true, .writes = true, .is_address = true, .step = -1},
};

const char *const vu_file_names[VU_FILES] = {"", "vf", "vi", "acc", "i", "q", "p", "r", "mac", "status", "clip"};

// An arithmetic instruction has a form for each kind of last operand.
#define FORM(name, code, action, out, last, reads, help) \
    {name, code, action, VU_ANY_DEST, {out, VU_FS, last}, (out) == VU_ACC_OUT ? 1 : 4, help, reads, true}
#define FORMS(name, bc, vector, i, action, out, reads, help)                                       \
    FORM(name, vector, action, out, VU_FT, reads, help ", field by field."),                       \
    FORM(name "x", (bc) + 0, action, out, VU_FT_BROADCAST, reads, help ", with one field of ft."), \
    FORM(name "y", (bc) + 1, action, out, VU_FT_BROADCAST, reads, help ", with one field of ft."), \
    FORM(name "z", (bc) + 2, action, out, VU_FT_BROADCAST, reads, help ", with one field of ft."), \
    FORM(name "w", (bc) + 3, action, out, VU_FT_BROADCAST, reads, help ", with one field of ft."), \
    FORM(name "i", i, action, out, VU_I_IN, reads, help ", with I as ft.")
#define FORMS_WITH_Q(name, bc, vector, i, q, action, out, reads, help) \
    FORMS(name, bc, vector, i, action, out, reads, help),              \
    FORM(name "q", q, action, out, VU_Q_IN, reads, help ", with Q as ft.")
#define CONVERSION(name, code, action, help) \
    {name, code, action, VU_ANY_DEST, {VU_FT_OUT, VU_FS}, 4, help, .is_upper = true}
#define OP(number) ((uint32_t)(number) << 25)
#define LOWER(low_bits) (OP(0x40) | (low_bits))

const VuOpcode vu_opcodes[] = {
    {"nop", VU_UPPER_NOP, VU_NOP, VU_NO_DEST, {}, 0, "Does nothing.", .is_upper = true},
    FORMS_WITH_Q("add",   0x000, 0x028, 0x022, 0x020, VU_ADD,  VU_FD_OUT,  0,      "fd = fs + ft"),
    FORMS_WITH_Q("sub",   0x004, 0x02c, 0x026, 0x024, VU_SUB,  VU_FD_OUT,  0,      "fd = fs - ft"),
    FORMS_WITH_Q("mul",   0x018, 0x02a, 0x01e, 0x01c, VU_MUL,  VU_FD_OUT,  0,      "fd = fs * ft"),
    FORMS_WITH_Q("madd",  0x008, 0x029, 0x023, 0x021, VU_MADD, VU_FD_OUT,  VU_ACC, "fd = ACC + fs * ft"),
    FORMS_WITH_Q("msub",  0x00c, 0x02d, 0x027, 0x025, VU_MSUB, VU_FD_OUT,  VU_ACC, "fd = ACC - fs * ft"),
    FORMS_WITH_Q("adda",  0x03c, 0x2bc, 0x23e, 0x23c, VU_ADD,  VU_ACC_OUT, 0,      "ACC = fs + ft"),
    FORMS_WITH_Q("suba",  0x07c, 0x2fc, 0x27e, 0x27c, VU_SUB,  VU_ACC_OUT, 0,      "ACC = fs - ft"),
    FORMS_WITH_Q("mula",  0x1bc, 0x2be, 0x1fe, 0x1fc, VU_MUL,  VU_ACC_OUT, 0,      "ACC = fs * ft"),
    FORMS_WITH_Q("madda", 0x0bc, 0x2bd, 0x23f, 0x23d, VU_MADD, VU_ACC_OUT, VU_ACC, "ACC = ACC + fs * ft"),
    FORMS_WITH_Q("msuba", 0x0fc, 0x2fd, 0x27f, 0x27d, VU_MSUB, VU_ACC_OUT, VU_ACC, "ACC = ACC - fs * ft"),
    FORMS("max",  0x010, 0x02b, 0x01d, VU_MAX,  VU_FD_OUT, 0, "fd = the greater of fs and ft"),
    FORMS("mini", 0x014, 0x02f, 0x01f, VU_MINI, VU_FD_OUT, 0, "fd = the lesser of fs and ft"),
    CONVERSION("itof0",  0x13c, VU_ITOF, "Turns integers into floats."),
    CONVERSION("itof4",  0x13d, VU_ITOF, "Turns fixed point with 4 fraction bits into floats."),
    CONVERSION("itof12", 0x13e, VU_ITOF, "Turns fixed point with 12 fraction bits into floats."),
    CONVERSION("itof15", 0x13f, VU_ITOF, "Turns fixed point with 15 fraction bits into floats."),
    CONVERSION("ftoi0",  0x17c, VU_FTOI, "Turns floats into integers, toward zero, as colours need."),
    CONVERSION("ftoi4",  0x17d, VU_FTOI, "Turns floats into fixed point with 4 fraction bits, as screen positions need."),
    CONVERSION("ftoi12", 0x17e, VU_FTOI, "Turns floats into fixed point with 12 fraction bits."),
    CONVERSION("ftoi15", 0x17f, VU_FTOI, "Turns floats into fixed point with 15 fraction bits."),
    CONVERSION("abs",    0x1fd, VU_ABS,  "Clears the sign of each field."),
    {"clipw",  0x1ff, VU_CLIP,   VU_XYZ, {VU_FS, VU_FT_BROADCAST},   4, "Shifts six flags into clip: whether x, y and z of fs lie beyond +w or -w of ft.", VU_CLIP_FLAGS, true},
    {"opmula", 0x2fe, VU_OPMULA, VU_XYZ, {VU_ACC_OUT, VU_FS, VU_FT}, 1, "The first half of a cross product: ACC = fs.yzx * ft.zxy.", 0, true},
    {"opmsub", 0x02e, VU_OPMSUB, VU_XYZ, {VU_FD_OUT, VU_FS, VU_FT},  4, "The second half of a cross product: fd = ACC - fs.yzx * ft.zxy.", VU_ACC, true},

    {"nop",     VU_LOWER_NOP, VU_NOP,   VU_NO_DEST,  {},                            0, "Does nothing."},
    {"lq",      OP(0x00),     VU_LQ,    VU_ANY_DEST, {VU_FT_OUT, VU_OFFSET_IS},      4, "Loads a quadword."},
    {"sq",      OP(0x01),     VU_SQ,    VU_ANY_DEST, {VU_FS, VU_OFFSET_IT},          1, "Stores a quadword."},
    {"ilw",     OP(0x04),     VU_ILW,   VU_ONE_DEST, {VU_IT_OUT, VU_OFFSET_IS},      4, "Loads the low 16 bits of one field."},
    {"isw",     OP(0x05),     VU_ISW,   VU_ANY_DEST, {VU_IT, VU_OFFSET_IS},          1, "Stores an integer in each field, with zeros above it."},
    {"iaddiu",  OP(0x08),     VU_IADDI, VU_NO_DEST,  {VU_IT_OUT, VU_IS, VU_IMM15},   1, "Adds a constant of 0 to 32767."},
    {"isubiu",  OP(0x09),     VU_ISUBI, VU_NO_DEST,  {VU_IT_OUT, VU_IS, VU_IMM15},   1, "Subtracts a constant of 0 to 32767."},
    {"iaddi",   LOWER(0x032), VU_IADDI, VU_NO_DEST,  {VU_IT_OUT, VU_IS, VU_IMM5},    1, "Adds a constant of -16 to 15."},
    {"iadd",    LOWER(0x030), VU_IADD,  VU_NO_DEST,  {VU_ID_OUT, VU_IS, VU_IT},      1, "Adds two integers, modulo 65536."},
    {"isub",    LOWER(0x031), VU_ISUB,  VU_NO_DEST,  {VU_ID_OUT, VU_IS, VU_IT},      1, "Subtracts two integers, modulo 65536."},
    {"iand",    LOWER(0x034), VU_IAND,  VU_NO_DEST,  {VU_ID_OUT, VU_IS, VU_IT},      1, "The bits that are set in both integers."},
    {"ior",     LOWER(0x035), VU_IOR,   VU_NO_DEST,  {VU_ID_OUT, VU_IS, VU_IT},      1, "The bits that are set in either integer."},
    {"fceq",    OP(0x10),     VU_FCEQ,  VU_NO_DEST,  {VU_VI01_OUT, VU_IMM24},        1, "1 if the clip flags equal the constant, else 0.", VU_CLIP_FLAGS},
    {"fcset",   OP(0x11),     VU_FCSET, VU_NO_DEST,  {VU_IMM24},                     4, "Sets the clip flags."},
    {"fcand",   OP(0x12),     VU_FCAND, VU_NO_DEST,  {VU_VI01_OUT, VU_IMM24},        1, "1 if any clip flag of the mask is set, else 0.", VU_CLIP_FLAGS},
    {"fcor",    OP(0x13),     VU_FCOR,  VU_NO_DEST,  {VU_VI01_OUT, VU_IMM24},        1, "1 if every clip flag outside the mask is set, else 0.", VU_CLIP_FLAGS},
    {"fcget",   OP(0x1c),     VU_FCGET, VU_NO_DEST,  {VU_IT_OUT},                    1, "The clip flags of the last two clipw instructions.", VU_CLIP_FLAGS},
    {"fsset",   OP(0x15),     VU_FSSET, VU_NO_DEST,  {VU_IMM12},                     4, "Sets the sticky status flags, bits 6 to 11."},
    {"fseq",    OP(0x14), VU_FLAGS_EQUAL, VU_NO_DEST, {VU_IT_OUT, VU_IMM12},         1, "1 if the status flags equal the constant, else 0.", VU_STATUS},
    {"fsand",   OP(0x16), VU_FLAGS_AND,   VU_NO_DEST, {VU_IT_OUT, VU_IMM12},         1, "The status flags, masked by a constant.", VU_STATUS},
    {"fsor",    OP(0x17), VU_FLAGS_OR,    VU_NO_DEST, {VU_IT_OUT, VU_IMM12},         1, "The status flags, with the constant's bits set too.", VU_STATUS},
    {"fmeq",    OP(0x18), VU_FLAGS_EQUAL, VU_NO_DEST, {VU_IT_OUT, VU_IS},            1, "1 if the MAC flags equal the integer, else 0.", VU_MAC},
    {"fmand",   OP(0x1a), VU_FLAGS_AND,   VU_NO_DEST, {VU_IT_OUT, VU_IS},            1, "The MAC flags, masked by an integer: zero in bits 0-3 and sign in 4-7, with x highest.", VU_MAC},
    {"fmor",    OP(0x1b), VU_FLAGS_OR,    VU_NO_DEST, {VU_IT_OUT, VU_IS},            1, "The MAC flags, with the integer's bits set too.", VU_MAC},
    {"b",       OP(0x20),     VU_B,     VU_NO_DEST,  {VU_TARGET},                    0, "Branches."},
    {"bal",     OP(0x21),     VU_B,     VU_NO_DEST,  {VU_IT_OUT, VU_TARGET},         1, "Branches, and keeps the address to return to."},
    {"jr",      OP(0x24),     VU_JR,    VU_NO_DEST,  {VU_IS},                        0, "Jumps to the pair whose index is in the register."},
    {"jalr",    OP(0x25),     VU_JR,    VU_NO_DEST,  {VU_IT_OUT, VU_IS},             1, "Jumps through a register, and keeps the address to return to."},
    {"ibeq",    OP(0x28),     VU_IBEQ,  VU_NO_DEST,  {VU_IT, VU_IS, VU_TARGET},      0, "Branches if two integers are equal."},
    {"ibne",    OP(0x29),     VU_IBNE,  VU_NO_DEST,  {VU_IT, VU_IS, VU_TARGET},      0, "Branches if two integers differ."},
    {"ibltz",   OP(0x2c),     VU_IBLTZ, VU_NO_DEST,  {VU_IS, VU_TARGET},             0, "Branches if the integer is below zero, as 16 signed bits."},
    {"ibgtz",   OP(0x2d),     VU_IBGTZ, VU_NO_DEST,  {VU_IS, VU_TARGET},             0, "Branches if the integer is above zero, as 16 signed bits."},
    {"iblez",   OP(0x2e),     VU_IBLEZ, VU_NO_DEST,  {VU_IS, VU_TARGET},             0, "Branches if the integer is zero or below, as 16 signed bits."},
    {"ibgez",   OP(0x2f),     VU_IBGEZ, VU_NO_DEST,  {VU_IS, VU_TARGET},             0, "Branches if the integer is zero or above, as 16 signed bits."},
    {"move",    LOWER(0x33c), VU_MOVE,  VU_ANY_DEST, {VU_FT_OUT, VU_FS},             4, "Copies fields."},
    {"mr32",    LOWER(0x33d), VU_MR32,  VU_ANY_DEST, {VU_FT_OUT, VU_FS_TURNED},      4, "Copies with the fields turned: ft = fs.yzwx."},
    {"lqi",     LOWER(0x37c), VU_LQ,    VU_ANY_DEST, {VU_FT_OUT, VU_IS_UP},          4, "Loads a quadword, then adds 1 to the pointer."},
    {"sqi",     LOWER(0x37d), VU_SQ,    VU_ANY_DEST, {VU_FS, VU_IT_UP},              1, "Stores a quadword, then adds 1 to the pointer."},
    {"lqd",     LOWER(0x37e), VU_LQ,    VU_ANY_DEST, {VU_FT_OUT, VU_IS_DOWN},        4, "Takes 1 from the pointer, then loads a quadword."},
    {"sqd",     LOWER(0x37f), VU_SQ,    VU_ANY_DEST, {VU_FS, VU_IT_DOWN},            1, "Takes 1 from the pointer, then stores a quadword."},
    {"div",     LOWER(0x3bc), VU_DIV,   VU_NO_DEST,  {VU_Q_OUT, VU_FS_FIELD, VU_FT_FIELD}, 7, "Q = fs / ft."},
    {"sqrt",    LOWER(0x3bd), VU_SQRT,  VU_NO_DEST,  {VU_Q_OUT, VU_FT_FIELD},        7, "Q = the square root of ft's magnitude."},
    {"rsqrt",   LOWER(0x3be), VU_RSQRT, VU_NO_DEST,  {VU_Q_OUT, VU_FS_FIELD, VU_FT_FIELD}, 13, "Q = fs / the square root of ft's magnitude."},
    {"waitq",   LOWER(0x3bf), VU_WAITQ, VU_NO_DEST,  {},                            0, "Holds the pair until Q is ready."},
    {"mtir",    LOWER(0x3fc), VU_MTIR,  VU_NO_DEST,  {VU_IT_OUT, VU_FS_FIELD},       1, "Copies the low 16 bits of one field to an integer."},
    {"mfir",    LOWER(0x3fd), VU_MFIR,  VU_ANY_DEST, {VU_FT_OUT, VU_IS},             4, "Copies an integer to fields, and extends its sign."},
    {"ilwr",    LOWER(0x3fe), VU_ILW,   VU_ONE_DEST, {VU_IT_OUT, VU_AT_IS},          4, "Loads the low 16 bits of one field, with no offset."},
    {"iswr",    LOWER(0x3ff), VU_ISW,   VU_ANY_DEST, {VU_IT, VU_AT_IS},              1, "Stores an integer in each field, with no offset."},
    {"rnext",   LOWER(0x43c), VU_RNEXT, VU_ANY_DEST, {VU_FT_OUT, VU_R_IN},           4, "Steps R, and gives it as a random float from 1 up to 2."},
    {"rget",    LOWER(0x43d), VU_RGET,  VU_ANY_DEST, {VU_FT_OUT, VU_R_IN},           4, "Gives R as a float from 1 up to 2."},
    {"rinit",   LOWER(0x43e), VU_RINIT, VU_NO_DEST,  {VU_R_OUT, VU_FS_FIELD},        1, "Seeds R with the low 23 bits of one field."},
    {"rxor",    LOWER(0x43f), VU_RXOR,  VU_NO_DEST,  {VU_R_OUT, VU_FS_FIELD},        1, "Mixes the low 23 bits of one field into R.", VU_R},
    {"mfp",     LOWER(0x67c), VU_MFP,   VU_ANY_DEST, {VU_FT_OUT, VU_P_IN},           4, "Copies P to fields."},
    {"xtop",    LOWER(0x6bc), VU_XTOP,  VU_NO_DEST,  {VU_IT_OUT},                    1, "The address of VIF1's input buffer, which is 0 here."},
    {"xitop",   LOWER(0x6bd), VU_XTOP,  VU_NO_DEST,  {VU_IT_OUT},                    1, "VIF1's ITOP register, which is 0 here."},
    {"xgkick",  LOWER(0x6fc), VU_XGKICK, VU_NO_DEST, {VU_IS},                        0, "Starts to send the GIF packet at this address to the GS."},
    {"esadd",   LOWER(0x73c), VU_ESADD,   VU_XYZ,      {VU_P_OUT, VU_FS},           11, "P = x*x + y*y + z*z."},
    {"ersadd",  LOWER(0x73d), VU_ERSADD,  VU_XYZ,      {VU_P_OUT, VU_FS},           18, "P = 1 / (x*x + y*y + z*z)."},
    {"eleng",   LOWER(0x73e), VU_ELENG,   VU_XYZ,      {VU_P_OUT, VU_FS},           18, "P = the length of xyz."},
    {"erleng",  LOWER(0x73f), VU_ERLENG,  VU_XYZ,      {VU_P_OUT, VU_FS},           24, "P = 1 / the length of xyz."},
    {"eatanxy", LOWER(0x77c), VU_EATANXY, VU_X | VU_Y, {VU_P_OUT, VU_FS},           54, "P = the arctangent of y / x."},
    {"eatanxz", LOWER(0x77d), VU_EATANXZ, VU_X | VU_Z, {VU_P_OUT, VU_FS},           54, "P = the arctangent of z / x."},
    {"esum",    LOWER(0x77e), VU_ESUM,    VU_XYZW,     {VU_P_OUT, VU_FS},           12, "P = x + y + z + w."},
    {"esqrt",   LOWER(0x7bc), VU_ESQRT,   VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     12, "P = the square root of one field."},
    {"ersqrt",  LOWER(0x7bd), VU_ERSQRT,  VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     18, "P = 1 / the square root of one field."},
    {"ercpr",   LOWER(0x7be), VU_ERCPR,   VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     12, "P = 1 / one field."},
    {"waitp",   LOWER(0x7bf), VU_WAITP,   VU_NO_DEST,  {},                          0, "Holds the pair so that P is ready for the next."},
    {"esin",    LOWER(0x7fc), VU_ESIN,    VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     29, "P = the sine of one field, which must lie within pi/2 of zero."},
    {"eatan",   LOWER(0x7fd), VU_EATAN,   VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     54, "P = the arctangent of one field, which must not be negative."},
    {"eexp",    LOWER(0x7fe), VU_EEXP,    VU_NO_DEST,  {VU_P_OUT, VU_FS_FIELD},     44, "P = e to the power of minus one field, which must not be negative."},
    // It has no code of its own, and the decoder expects it last.
    {"loi",     0,            VU_LOI,     VU_NO_DEST,  {VU_FLOAT},                   1, "Puts a constant in I."},
};
// clang-format on

const uint32_t vu_opcode_count = COUNT_OF(vu_opcodes);
