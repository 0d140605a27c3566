// Turns a run of instructions into a block of operations.
#include "n64/rsp/chip.h"

typedef struct {
    Rsp *rsp;
    RspPlace place;
    uint32_t cost, pc;
} Translator;

// Instructions that run as another does, most with a constant in place of a register.
// clang-format off
static const uint8_t same_as[RSP_MNEMONICS] = {
    [RSP_ADD] = RSP_ADDU, [RSP_ADDI] = RSP_ADDU, [RSP_ADDIU] = RSP_ADDU, [RSP_SUB] = RSP_SUBU,
    [RSP_SLL] = RSP_SLLV, [RSP_SRL] = RSP_SRLV, [RSP_SRA] = RSP_SRAV,
    [RSP_SLTI] = RSP_SLT, [RSP_SLTIU] = RSP_SLTU,
    [RSP_ANDI] = RSP_AND, [RSP_ORI] = RSP_OR, [RSP_XORI] = RSP_XOR,
    [RSP_LWU] = RSP_LW, [RSP_VRSQH] = RSP_VRCPH,
    [RSP_JAL] = RSP_J, [RSP_JALR] = RSP_JR, [RSP_BLTZAL] = RSP_BLTZ, [RSP_BGEZAL] = RSP_BGEZ,
};
// clang-format on

static uint8_t kind_of(const RspInstruction *in) {
    return same_as[in->mnemonic] ? same_as[in->mnemonic] : in->mnemonic;
}

static RspOp *emit(Translator *tr, RspOp op) {
    RspBlocks *blocks = tr->rsp->blocks;
    op.pc = tr->pc;
    op.cost = tr->cost;
    blocks->ops[blocks->op_count] = op;
    return &blocks->ops[blocks->op_count++];
}

static uint32_t *scalar(Translator *tr, uint32_t number) {
    return &tr->rsp->state.r[number];
}

static uint32_t *destination(Translator *tr, uint32_t number) {
    return number ? scalar(tr, number) : &tr->rsp->discarded;
}

static void emit_with_constant(Translator *tr, uint8_t kind, uint32_t *d, const uint32_t *s,
                               int32_t constant) {
    RspOp *op = emit(tr, (RspOp){kind, .immediate = constant, .d = d, .s = s});
    op->t = &op->immediate;
}

static void emit_copy(Translator *tr, uint32_t *d, const uint32_t *s) {
    emit_with_constant(tr, RSP_ADDU, d, s, 0);
}

static void emit_set(Translator *tr, uint32_t *d, uint32_t value) {
    emit_with_constant(tr, RSP_ADDU, d, scalar(tr, 0), (int32_t)value);
}

static void emit_arithmetic(Translator *tr, const RspInstruction *in) {
    const uint8_t *operands = in->opcode->operands;
    const uint32_t number = operands[0] == ARG_RD_OUT ? in->rd : in->rt;
    if (!number) return;
    uint32_t *d = scalar(tr, number);
    const uint32_t *s = scalar(tr, operands[1] == ARG_RS ? in->rs : in->rt);
    if (in->mnemonic == RSP_LUI) emit_set(tr, d, (uint32_t)in->immediate << 16);
    else if (operands[2] != ARG_RS && operands[2] != ARG_RT)
        emit_with_constant(tr, kind_of(in), d, s, in->immediate);
    else
        emit(tr, (RspOp){kind_of(in), .d = d, .s = s,
                         .t = scalar(tr, operands[2] == ARG_RS ? in->rs : in->rt)});
}

static void emit_vector_operation(Translator *tr, const RspInstruction *in) {
    Rsp *rsp = tr->rsp;
    if (!in->opcode->operands[0]) return;
    RspOp op = {kind_of(in),
                in->element,
                .immediate = (int32_t)offsetof(Rsp, tables.lanes) + 16 * in->element,
                .d = &rsp->state.v[in->sa],
                .s = &rsp->state.v[in->rd],
                .t = &rsp->state.v[in->rt]};
    if (in->opcode->operands[0] == ARG_LANE_OUT) {
        op.s = &rsp->tables.one_lane[in->rd % RSP_LANES];
        op.element %= RSP_LANES;
    }
    emit(tr, op);
}

static void emit_vector_move(Translator *tr, const RspInstruction *in) {
    Rsp *rsp = tr->rsp;
    i16x8 *vector = &rsp->state.v[in->rd];
    RspOp op = {in->mnemonic, in->rd & 3, .d = destination(tr, in->rt), .s = scalar(tr, in->rt)};
    if (in->mnemonic == RSP_MFC2) op.s = (int16_t *)vector + in->element / 2;
    if (in->mnemonic == RSP_MTC2) op.d = vector, op.t = &rsp->tables.one_lane[in->element / 2];
    if ((in->mnemonic == RSP_MFC2 || in->mnemonic == RSP_MTC2) && in->element % 2)
        op.kind = OP_SLOW;
    emit(tr, op);
}

static void emit_control_move(Translator *tr, const RspInstruction *in) {
    Rsp *rsp = tr->rsp;
    const RspControl number = in->rd % RSP_CONTROLS;
    const bool reads = in->mnemonic == RSP_MFC0;
    if (reads && !rsp->is_watching && (number == SP_DMA_FULL || number == SP_DMA_BUSY))
        emit_set(tr, destination(tr, in->rt), 0);
    else if (!reads && number == SP_MEM_ADDR)
        emit_copy(tr, &rsp->state.next_sp_address, scalar(tr, in->rt));
    else if (!reads && number == SP_DRAM_ADDR)
        emit_copy(tr, &rsp->state.next_rdram_address, scalar(tr, in->rt));
    else emit(tr, (RspOp){OP_SLOW});
}

static RspOp transfer_op(Translator *tr, const RspInstruction *in) {
    Rsp *rsp = tr->rsp;
    const RspOpcode *opcode = in->opcode;
    RspOp op = {kind_of(in),
                in->element,
                .immediate = in->immediate,
                .d = destination(tr, in->rt),
                .s = scalar(tr, in->rs),
                .t = scalar(tr, in->rt)};
    if (opcode->group == RSP_PRIMARY) return op;
    op.d = &rsp->state.v[in->rt];
    if (opcode->group == RSP_LWC2) op.t = &rsp->tables.loads[in->element][opcode->unit];
    else op.t = &rsp->tables.stores[in->element];
    if (opcode->group == RSP_SWC2 && opcode->traits & RSP_PACKED && in->element) op.kind = OP_SLOW;
    return op;
}

static void emit_transfer(Translator *tr, const RspInstruction *in) {
    const Rsp *rsp = tr->rsp;
    const RspOp op = transfer_op(tr, in);
    const bool stores = in->opcode->traits & RSP_STORES;
    const bool is_plain = in->opcode->group == RSP_PRIMARY ||
                          in->opcode->number <= rsp_opcodes[RSP_LQV].number ||
                          in->opcode->traits & RSP_PACKED;
    const bool is_quick = is_plain && !probe_wants(rsp->machine->probe, EVENT_STORE);
    const RspOp watch = {stores ? OP_STORED : OP_CHECK, is_quick ? in->opcode->unit : 0,
                         .immediate = op.immediate, .s = op.s};
    if (rsp->is_watching && !stores) emit(tr, watch);
    emit(tr, op);
    if (rsp->is_watching && stores) emit(tr, watch);
}

static void emit_instruction(Translator *tr, const RspInstruction *in) {
    const RspOpcode *opcode = in->opcode;
    if (in->mnemonic == RSP_UNDEFINED) return;
    if (in->mnemonic == RSP_BREAK) emit(tr, (RspOp){OP_SLOW});
    else if (opcode->group == RSP_VECTOR) emit_vector_operation(tr, in);
    else if (opcode->group == RSP_COP2) emit_vector_move(tr, in);
    else if (opcode->group == RSP_COP0) emit_control_move(tr, in);
    else if (opcode->unit) emit_transfer(tr, in);
    else emit_arithmetic(tr, in);
}

// These may halt the RSP or change IMEM.
static bool ends_block(const RspInstruction *in) {
    const RspControl number = in->rd % RSP_CONTROLS;
    return in->mnemonic == RSP_BREAK ||
           (in->mnemonic == RSP_MTC0 && number >= SP_RD_LEN && number <= SP_STATUS);
}

static uint32_t issue(const Translator *tr, RspPlace *place) {
    return COST_INSTRUCTION + rsp_issue(place, tr->rsp->imem->bytes).cycles;
}

static void emit_exit(Translator *tr, RspOp op, RspPlace place, uint32_t cost) {
    RspBlocks *blocks = tr->rsp->blocks;
    op.immediate = (int32_t)blocks->key_count;
    blocks->keys[blocks->key_count++].place = place;
    RspOp *exit = emit(tr, op);
    exit->cost = cost;
    for (int i = 0; op.kind == RSP_JR && i < JUMP_TARGETS; i++)
        emit(tr, (RspOp){OP_TARGET, .immediate = op.immediate})->cost = cost;
}

// A branch tests its registers as they were before its link and its delay slot.
static const uint32_t *branch_operand(Translator *tr, uint32_t which, uint32_t number,
                                      uint32_t overwritten) {
    if (!(overwritten >> number & 1)) return scalar(tr, number);
    emit_copy(tr, &tr->rsp->branch_operands[which], scalar(tr, number));
    return &tr->rsp->branch_operands[which];
}

// The delay slot goes first, so that both ways on share it, unless it holds something odd such as
// another branch. Returns whether there is a way on in this block.
static bool translate_branch(Translator *tr, const RspInstruction *in, bool may_take_slot) {
    const RspInstruction slot = rsp_fetch(tr->rsp->imem->bytes, tr->place.pc);
    const bool takes_slot = may_take_slot && !rsp_is_doubtful(&slot, true) && !ends_block(&slot);
    const RspUse use = rsp_use(in);
    const uint32_t link = use.written.scalars;
    const uint32_t overwritten =
        use.read.scalars & (link | (takes_slot ? rsp_use(&slot).written.scalars : 0));
    RspOp exit = {kind_of(in)};
    exit.s = branch_operand(tr, 0, in->rs, overwritten);
    if (in->opcode->operands[1] == ARG_RT) exit.t = branch_operand(tr, 1, in->rt, overwritten);
    if (link) emit_set(tr, scalar(tr, __builtin_ctz(link)), (tr->pc + 8) & RSP_ADDRESS_MASK);

    RspPlace taken = rsp_take_branch(tr->place, exit.kind == RSP_JR ? 0 : rsp_target(in, tr->pc));
    uint32_t taken_cost = tr->cost;
    if (takes_slot) {
        tr->pc = tr->place.pc;
        emit_instruction(tr, &slot);
        taken_cost += issue(tr, &taken);
        tr->cost += issue(tr, &tr->place);
    }
    if (exit.kind == RSP_J || (exit.kind == RSP_BEQ && in->rs == in->rt)) {
        tr->place = taken;
        tr->cost = taken_cost;
    } else emit_exit(tr, exit, taken, taken_cost);
    return exit.kind != RSP_JR;
}

void rsp_translate(Rsp *rsp, const RspBlockKey *key) {
    Translator tr = {rsp, key->place};
    const uint32_t limit = key->is_single ? 1 : BLOCK_INSTRUCTIONS - 1;
    while (tr.cost / COST_INSTRUCTION < limit) {
        const RspInstruction in = rsp_fetch(rsp->imem->bytes, tr.place.pc);
        const bool is_in_slot =
            tr.place.arrival == AFTER_TAKEN || tr.place.arrival == AFTER_UNTAKEN;
        tr.pc = tr.place.pc;
        if (rsp->is_watching && rsp_is_doubtful(&in, is_in_slot))
            emit(&tr, (RspOp){OP_NOTE, is_in_slot});
        if (tr.pc == RSP_PC_MASK && !is_in_slot && !load_be32(rsp->imem->bytes + tr.pc))
            emit(&tr, (RspOp){OP_PAST_END});
        if (in.opcode->traits & RSP_BRANCHES) {
            tr.cost += issue(&tr, &tr.place);
            if (translate_branch(&tr, &in, !key->is_single && !is_in_slot)) continue;
            return;
        }
        emit_instruction(&tr, &in);
        tr.cost += issue(&tr, &tr.place);
        if (ends_block(&in)) break;
    }
    emit_exit(&tr, (RspOp){OP_GO}, tr.place, tr.cost);
}
