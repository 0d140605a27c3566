// The inner loop: runs the operations of linked blocks. It calls nothing, so that the accumulator
// and the clock can stay in the host's registers.
#include "n64/rsp/chip.h"

#define RD (*(uint32_t *)op->d)
#define RS (*(const uint32_t *)op->s)
#define RT (*(const uint32_t *)op->t)
#define VD (*(i16x8 *)op->d)
#define VS (*(const i16x8 *)op->s)
#define WHOLE_VT (*(const u8x16 *)op->t)
#define VT ((i16x8)pick_bytes(WHOLE_VT, *(const u8x16 *)((uint8_t *)rsp + op->immediate)))
#define ADDRESS ((RS + (uint32_t)op->immediate) & RSP_ADDRESS_MASK)

// An access that would wrap round the end of DMEM is left to rsp_do_slowly.
#define REACH(size)    \
    address = ADDRESS; \
    if (UNLIKELY(address > RSP_MEMORY_BYTES - (size))) goto leave

// WebAssembly has no byte swap, and these are shorter than what compilers make of one.
ALWAYS_INLINE uint32_t swap_word(uint32_t word) {
    const uint32_t even = word & 0x00ff00ff, odd = word ^ even;
    return (even >> 8 | even << 24) | (odd << 8 | odd >> 24);
}

ALWAYS_INLINE i16x8 merge_bytes(i16x8 old, u8x16 bytes, u8x16 pattern) {
    return (i16x8)pick_bytes(bytes, pattern) | (old & (i16x8)((i8x16)pattern < 0));
}

ALWAYS_INLINE void load_bytes(const RspOp *op, u8x16 bytes) {
    VD = merge_bytes(VD, bytes, *(const u8x16 *)op->t);
}

ALWAYS_INLINE u8x16 bytes_to_store(const RspOp *op) {
    return pick_bytes(*(const u8x16 *)op->d, *(const u8x16 *)op->t);
}

// The slack after DMEM is written back as it was.
ALWAYS_INLINE void store_quad(const Rsp *rsp, uint8_t *at, uint32_t count, u8x16 bytes) {
    if (count < 16) bytes = SELECT(rsp->tables.leading[count], bytes, load_vector(at));
    store_vector(at, bytes);
}

// Each byte is at the top of its lane.
ALWAYS_INLINE u16x8 load_packed(const Rsp *rsp, const RspOp *op, const uint8_t *dmem,
                                uint32_t address) {
    const u8x16 pattern = rsp->tables.packed[((address & 7) - op->element) & 15];
    return (u16x8)pick_bytes(load_vector(dmem + (address & ~7)), pattern);
}

ALWAYS_INLINE void store_packed(uint8_t *at, i16x8 lanes) {
    store_le64(at, ((u64x2)narrow_to_i8(lanes >> 8, lanes >> 8))[0]);
}

// `s` is the mask of the lane.
ALWAYS_INLINE void write_lane(const RspOp *op, i16x8 value) {
    VD = SELECT(VS, value, VD);
}

ALWAYS_INLINE int16_t divider_input(const RspOp *op) {
    return ((const int16_t *)op->t)[op->element];
}

ALWAYS_INLINE void divide(Rsp *rsp, const RspOp *op, bool is_root, bool is_wide) {
    RspState *state = &rsp->state;
    int32_t x = divider_input(op);
    if (is_wide && state->divider_loaded) x = state->divider_in * 0x10000 | (uint16_t)x;
    const int32_t result = rsp_divide(x, is_root, rsp->tables.divider[is_root]);
    state->divider_loaded = false;
    state->divider_out = (int16_t)(result >> 16);
    write_lane(op, splat_i16(result));
}

ALWAYS_INLINE void divide_high(RspState *state, const RspOp *op) {
    state->divider_in = divider_input(op);
    state->divider_loaded = true;
    write_lane(op, splat_i16(state->divider_out));
}

// Whether a hardware note could apply. `element` is the size, and 0 sends it the slow way.
ALWAYS_INLINE bool is_suspect(const Rsp *rsp, const RspOp *op) {
    const uint32_t address = RS + (uint32_t)op->immediate;
    return (address & (BEYOND_DMEM | (op->element - 1U))) | rsp->state.busy_kinds | !op->element;
}

ALWAYS_INLINE void keep_origin(const Rsp *rsp, const RspOp *op) {
    Origin *origins = rsp->dmem->origins + ADDRESS / 4;
    const Origin origin = rsp_instruction_origin(rsp, op->pc);
    if (op->element == 16) STORE_VECTOR(origins, (u32x4){} + origin);
    else origins[0] = origins[op->element / 8] = origin;
}

RspOp *rsp_execute(Rsp *rsp, RspOp *op, uint32_t until) {
    RspState *state = &rsp->state;
    Flags *flags = &state->flags;
    uint8_t *dmem = rsp->dmem->bytes;
    const Accumulator zero = {}, half = {.low = splat_i16(INT16_MIN)};
    Accumulator acc = state->acc;
    uint32_t clock = rsp->clock, address = 0;
    op--;
    // An operation that goes on to the next one continues, and one that leaves its block breaks.
    for (;;) {
        op++;
        // clang-format off
        switch (op->kind) {
        case RSP_ADDU: RD = RS + RT; continue;
        case RSP_SUBU: RD = RS - RT; continue;
        case RSP_AND:  RD = RS & RT; continue;
        case RSP_OR:   RD = RS | RT; continue;
        case RSP_XOR:  RD = RS ^ RT; continue;
        case RSP_NOR:  RD = ~(RS | RT); continue;
        case RSP_SLT:  RD = (int32_t)RS < (int32_t)RT; continue;
        case RSP_SLTU: RD = RS < RT; continue;
        case RSP_SLLV: RD = RS << (RT & 31); continue;
        case RSP_SRLV: RD = RS >> (RT & 31); continue;
        case RSP_SRAV: RD = (uint32_t)((int32_t)RS >> (RT & 31)); continue;

        case RSP_LB:  RD = (uint32_t)(int8_t)dmem[ADDRESS]; continue;
        case RSP_LBU: RD = dmem[ADDRESS]; continue;
        case RSP_LH:  REACH(2); RD = (uint32_t)((int8_t)dmem[address] * 256 | dmem[address + 1]); continue;
        case RSP_LHU: REACH(2); RD = (uint32_t)(dmem[address] << 8 | dmem[address + 1]); continue;
        case RSP_LW:  REACH(4); RD = swap_word(load_le32(dmem + address)); continue;
        case RSP_SB:  dmem[ADDRESS] = (uint8_t)RT; continue;
        case RSP_SH:  REACH(2); store_be16(dmem + address, (uint16_t)RT); continue;
        case RSP_SW:  REACH(4); store_le32(dmem + address, swap_word(RT)); continue;

        case RSP_MFC2: RD = (uint32_t)*(const int16_t *)op->s; continue;
        case RSP_MTC2: VD = SELECT(*(const i16x8 *)op->t, splat_i16((int)RS), VD); continue;
        case RSP_CFC2: RD = (uint32_t)(int16_t)read_flags(flags, op->element); continue;
        case RSP_CTC2: write_flags(flags, op->element, RS); continue;

        case RSP_VMULF: acc = add_fractions(half, VS, VT); VD = signed_result(acc); continue;
        case RSP_VMULU: acc = add_fractions(half, VS, VT); VD = unsigned_result(acc); continue;
        case RSP_VMUDL: acc = add_low(zero, VS, VT);       VD = acc.low; continue;
        case RSP_VMUDM: acc = add_middle(zero, VS, VT);    VD = signed_result(acc); continue;
        case RSP_VMUDN: acc = add_middle(zero, VT, VS);    VD = acc.low; continue;
        case RSP_VMUDH: acc = add_high(zero, VS, VT);      VD = signed_result(acc); continue;
        case RSP_VMACF: acc = add_fractions(acc, VS, VT);  VD = signed_result(acc); continue;
        case RSP_VMACU: acc = add_fractions(acc, VS, VT);  VD = unsigned_result(acc); continue;
        case RSP_VMADL: acc = add_low(acc, VS, VT);        VD = low_result(acc); continue;
        case RSP_VMADM: acc = add_middle(acc, VS, VT);     VD = signed_result(acc); continue;
        case RSP_VMADN: acc = add_middle(acc, VT, VS);     VD = low_result(acc); continue;
        case RSP_VMADH: acc = add_high(acc, VS, VT);       VD = signed_result(acc); continue;
        case RSP_VSAR:  VD = accumulator_slice(acc, op->element); continue;

        case RSP_VADD:  VD = vadd(flags, &acc.low, VS, VT); continue;
        case RSP_VSUB:  VD = vsub(flags, &acc.low, VS, VT); continue;
        case RSP_VABS:  VD = vabs(&acc.low, VS, VT); continue;
        case RSP_VADDC: VD = acc.low = vaddc(flags, VS, VT); continue;
        case RSP_VSUBC: VD = acc.low = vsubc(flags, VS, VT); continue;
        case RSP_VLT:   VD = acc.low = choose(flags, is_less(flags, VS, VT), VS, VT); continue;
        case RSP_VGE:   VD = acc.low = choose(flags, ~is_less(flags, VS, VT), VS, VT); continue;
        case RSP_VEQ:   VD = acc.low = choose(flags, is_equal(flags, VS, VT), VS, VT); continue;
        case RSP_VNE:   VD = acc.low = choose(flags, ~is_equal(flags, VS, VT), VS, VT); continue;
        case RSP_VMRG:  VD = acc.low = vmrg(flags, VS, VT); continue;
        case RSP_VCH:   VD = acc.low = vch(flags, VS, VT); continue;
        case RSP_VCL:   VD = acc.low = vcl(flags, VS, VT); continue;
        case RSP_VCR:   VD = acc.low = vcr(flags, VS, VT); continue;
        case RSP_VAND:  VD = acc.low = VS & VT; continue;
        case RSP_VNAND: VD = acc.low = ~(VS & VT); continue;
        case RSP_VOR:   VD = acc.low = VS | VT; continue;
        case RSP_VNOR:  VD = acc.low = ~(VS | VT); continue;
        case RSP_VXOR:  VD = acc.low = VS ^ VT; continue;
        case RSP_VNXOR: VD = acc.low = ~(VS ^ VT); continue;
        case RSP_VRESERVED: acc.low = plus(VS, VT); VD = (i16x8){}; continue;

        case RSP_VMOV:  acc.low = VT; write_lane(op, acc.low); continue;
        case RSP_VRCP:  acc.low = VT; divide(rsp, op, false, false); continue;
        case RSP_VRCPL: acc.low = VT; divide(rsp, op, false, true); continue;
        case RSP_VRSQ:  acc.low = VT; divide(rsp, op, true, false); continue;
        case RSP_VRSQL: acc.low = VT; divide(rsp, op, true, true); continue;
        case RSP_VRCPH: acc.low = VT; divide_high(state, op); continue;

        // Reading no more than is needed lets the host forward a recent store.
        case RSP_LBV: load_bytes(op, (u8x16){dmem[ADDRESS]}); continue;
        case RSP_LSV: REACH(2); load_bytes(op, (u8x16)(u32x4){load_le16(dmem + address)}); continue;
        case RSP_LLV: REACH(4); load_bytes(op, (u8x16)(u32x4){load_le32(dmem + address)}); continue;
        case RSP_LDV: REACH(8); load_bytes(op, (u8x16)(u64x2){load_le64(dmem + address)}); continue;
        case RSP_LQV:
            address = ADDRESS;
            VD = merge_bytes(VD, load_vector(dmem + address), *((const u8x16 *)op->t - address % 16));
            continue;
        case RSP_LRV:
            address = ADDRESS;
            VD = merge_bytes(VD, load_vector(dmem + (address & ~15)),
                             rsp->tables.loads[MIN(op->element + 16 - address % 16, 16)][16]);
            continue;
        case RSP_LPV: REACH(16); VD = (i16x8)load_packed(rsp, op, dmem, address); continue;
        case RSP_LUV: REACH(16); VD = (i16x8)(load_packed(rsp, op, dmem, address) >> 1); continue;
        case RSP_SBV: dmem[ADDRESS] = bytes_to_store(op)[0]; continue;
        case RSP_SSV: REACH(2); store_le16(dmem + address, ((u16x8)bytes_to_store(op))[0]); continue;
        case RSP_SLV: REACH(4); store_le32(dmem + address, ((u32x4)bytes_to_store(op))[0]); continue;
        case RSP_SDV: REACH(8); store_le64(dmem + address, ((u64x2)bytes_to_store(op))[0]); continue;
        case RSP_SQV:
            address = ADDRESS;
            store_quad(rsp, dmem + address, 16 - address % 16, bytes_to_store(op));
            continue;
        case RSP_SRV:
            address = ADDRESS;
            store_quad(rsp, dmem + (address & ~15), address % 16,
                       pick_bytes((u8x16)VD, rsp->tables.stores[(op->element - address) % 16]));
            continue;
        case RSP_SPV: REACH(8); store_packed(dmem + address, VD); continue;
        case RSP_SUV: REACH(8); store_packed(dmem + address, plus(VD, VD)); continue;

        case OP_CHECK:  if (is_suspect(rsp, op)) goto leave; continue;
        case OP_STORED: if (is_suspect(rsp, op)) goto leave; keep_origin(rsp, op); continue;

        case RSP_BEQ:  if (RS == RT) break; continue;
        case RSP_BNE:  if (RS != RT) break; continue;
        case RSP_BLTZ: if ((int32_t)RS < 0) break; continue;
        case RSP_BGEZ: if ((int32_t)RS >= 0) break; continue;
        case RSP_BLEZ: if ((int32_t)RS <= 0) break; continue;
        case RSP_BGTZ: if ((int32_t)RS > 0) break; continue;
        case OP_GO: break;
        // clang-format on
        case RSP_JR:
            address = RS & RSP_PC_MASK;
            op += 1 + (address >> 2 ^ address >> 5 ^ address >> 8) % JUMP_TARGETS;
            if (op->pc != address) op->pc = (uint16_t)address, op->d = nullptr;
            break;
        default: goto leave;
        }
        clock += op->cost;
        if (UNLIKELY(!op->d || clock >= until)) break;
        op = (RspOp *)op->d - 1;
    }
leave:
    state->acc = acc;
    rsp->clock = clock;
    return op;
}
