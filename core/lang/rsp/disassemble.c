// Instructions as text.
#include "lang/rsp/rsp_program.h"
#include "lang/rsp/words.h"

const char rsp_scalar_names[RSP_REGISTERS][5] = {
    "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2",
    "t3",   "t4", "t5", "t6", "t7", "s0", "s1", "s2", "s3", "s4", "s5",
    "s6",   "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra",
};

const char *const rsp_control_names[RSP_CONTROLS][2] = {
#define X(number, armips, libdragon, help) {#armips, "COP0_" #libdragon},
    RSP_CONTROL_REGISTERS(X)
#undef X
};

static void add_lower_case(Text *out, const char *name) {
    while (*name) text_add_char(out, ascii_lower(*name++));
}

void rsp_add_mnemonic(Text *out, const RspOpcode *opcode) {
    add_lower_case(out, opcode->name);
}

Str rsp_operand_syntax(Arena *arena, const RspOpcode *opcode) {
    // clang-format off
    static const char *const names[] = {
        [ARG_RS] = "rs", [ARG_RT] = "rt", [ARG_RT_OUT] = "rt", [ARG_RD_OUT] = "rd", [ARG_SHIFT] = "bits",
        [ARG_SIGNED] = "constant", [ARG_UNSIGNED] = "constant", [ARG_ADDRESS] = "offset(base)",
        [ARG_BRANCH] = "target", [ARG_JUMP] = "target", [ARG_CONTROL] = "register",
        [ARG_FLAGS] = "flags", [ARG_FLAGS_OUT] = "flags", [ARG_VD_OUT] = "vd", [ARG_VS] = "vs",
        [ARG_VS_UNREAD] = "vs", [ARG_VT] = "vt[e]", [ARG_VT_UNREAD] = "vt", [ARG_SLICE] = "vt[slice]",
        [ARG_LANE_OUT] = "vd[lane]", [ARG_MOVED] = "vs[byte]", [ARG_MOVED_OUT] = "vd[byte]",
        [ARG_STORED] = "vt[byte]", [ARG_LOADED_OUT] = "vt[byte]", [ARG_VECTOR_ADDRESS] = "offset(base)",
    };
    // clang-format on
    Text text = {.arena = arena};
    for (int i = 0; i < RSP_OPERANDS && opcode->operands[i]; i++)
        text_format(&text, "%s%s", i ? ", " : "", names[opcode->operands[i]]);
    return text_str(&text);
}

static void add_number(Text *out, int32_t value) {
    const uint32_t size = value < 0 ? -(uint32_t)value : (uint32_t)value;
    text_format(out, size < 10 ? "%s%u" : "%s0x%x", value < 0 ? "-" : "", size);
}

static void add_vt(Text *out, uint32_t number, uint32_t element) {
    text_format(out, "$v%u", number);
    if (element >= 8) text_format(out, "[%u]", element - 8);
    else if (element >= 4) text_format(out, "[%uh]", element - 4);
    else if (element >= 2) text_format(out, "[%uq]", element - 2);
}

static void add_operand(Text *out, const RspInstruction *in, RspOperand operand, uint32_t pc) {
    static const char *const flags[] = {"$vco", "$vcc", "$vce"};
    // clang-format off
    switch (operand) {
    case ARG_NONE: break;
    case ARG_RS:                  text_format(out, "%s", rsp_scalar_names[in->rs]); break;
    case ARG_RT: case ARG_RT_OUT: text_format(out, "%s", rsp_scalar_names[in->rt]); break;
    case ARG_RD_OUT:              text_format(out, "%s", rsp_scalar_names[in->rd]); break;
    case ARG_SHIFT:               text_format(out, "%d", in->immediate); break;
    case ARG_SIGNED: case ARG_UNSIGNED: case ARG_JUMP: add_number(out, in->immediate); break;
    case ARG_BRANCH: add_number(out, (int32_t)(RSP_IMEM + pc + 4) + in->immediate); break;
    case ARG_ADDRESS: case ARG_VECTOR_ADDRESS:
        add_number(out, in->immediate);
        text_format(out, "(%s)", rsp_scalar_names[in->rs]);
        break;
    case ARG_CONTROL:
        if (in->rd < RSP_CONTROLS) add_lower_case(out, rsp_control_names[in->rd][0]);
        else text_format(out, "$%u", in->rd);
        break;
    case ARG_FLAGS: case ARG_FLAGS_OUT:
        if (in->rd < COUNT_OF(flags)) text_format(out, "%s", flags[in->rd]);
        else text_format(out, "$%u", in->rd);
        break;
    case ARG_VD_OUT:                 text_format(out, "$v%u", in->sa); break;
    case ARG_VS: case ARG_VS_UNREAD: text_format(out, "$v%u", in->rd); break;
    case ARG_VT: case ARG_VT_UNREAD: case ARG_SLICE: add_vt(out, in->rt, in->element); break;
    case ARG_LANE_OUT:                    text_format(out, "$v%u[%u]", in->sa, in->rd % RSP_LANES); break;
    case ARG_MOVED: case ARG_MOVED_OUT:   text_format(out, "$v%u[%u]", in->rd, in->element); break;
    case ARG_STORED: case ARG_LOADED_OUT: text_format(out, "$v%u[%u]", in->rt, in->element); break;
    }
    // clang-format on
}

// The chip ignores some bits that no statement can set.
static bool has_spelling(const RspInstruction *in, uint32_t word) {
    if (in->mnemonic < RSP_FIRST_NAMED || rsp_encode(in) != word) return false;
    if (in->opcode->operands[0] == ARG_LANE_OUT && in->rd / RSP_LANES != 1) return false;
    return in->opcode->group != RSP_VECTOR || in->element != 1;
}

void rsp_disassemble(Text *out, uint32_t word, uint32_t pc) {
    const RspInstruction in = rsp_decode(word);
    if (!word) {
        text_add(out, STR("nop"));
        return;
    }
    if (!has_spelling(&in, word))
        text_format(out, ".dw 0x%08x%s", word, in.mnemonic < RSP_FIRST_NAMED ? "" : " // ");
    rsp_add_mnemonic(out, in.opcode);
    for (int i = 0; in.opcode->name[0] && i < RSP_OPERANDS && in.opcode->operands[i]; i++) {
        text_format(out, "%s", i ? ", " : " ");
        add_operand(out, &in, in.opcode->operands[i], pc);
    }
}
