// Hardware notes: what goes wrong on a console, or silently does something else than was meant.
// Microcode with no source gets none, since finished programs break these rules on purpose.
#include "n64/rsp/chip.h"

bool rsp_is_doubtful(const RspInstruction *instruction, bool is_in_slot) {
    return instruction->mnemonic < RSP_FIRST_NAMED ||
           (is_in_slot && instruction->opcode->traits & RSP_BRANCHES);
}

void rsp_note_instruction(Rsp *rsp, uint32_t pc, bool is_in_slot) {
    const Origin origin = rsp_instruction_origin(rsp, pc);
    if (!rsp_has_source(origin)) return;
    if (is_in_slot && rsp_fetch(rsp->imem->bytes, pc).opcode->traits & RSP_BRANCHES)
        machine_note(rsp->machine, "rsp-branch-in-delay-slot", origin,
                     "this branch is in the delay slot of another; if both are taken, only one "
                     "instruction runs at the first target, so put a nop between the two");
    else
        machine_note(rsp->machine, "rsp-undefined-instruction", origin,
                     "the word %08X is no instruction of the RSP's; has the program run on into "
                     "data? End it with break",
                     load_be32(rsp->imem->bytes + pc));
}

static bool is_busy(const RspState *state, RspBusyKind kind, RspRange range) {
    const RspRange busy = state->busy[kind];
    return state->busy_kinds >> kind & 1 && range.size &&
           (((range.start - busy.start) & RSP_ADDRESS_MASK) < busy.size ||
            ((busy.start - range.start) & RSP_ADDRESS_MASK) < range.size);
}

static void check_waits(Rsp *rsp, RspRange range, bool writes, Origin origin) {
    const RspState *state = &rsp->state;
    if (is_busy(state, BUSY_ARRIVING, range) || (writes && is_busy(state, BUSY_LEAVING, range)))
        machine_note(rsp->machine, "rsp-dma-not-awaited", origin,
                     "on a console a DMA may still be moving DMEM 0x%03X; first read sp_dma_busy "
                     "in a loop until it is 0",
                     range.start);
    if (writes && is_busy(state, BUSY_DRAWING, range))
        machine_note(rsp->machine, "rsp-rdp-not-awaited", origin,
                     "on a console the RDP may not have read the commands at DMEM 0x%03X yet; "
                     "before you write over them, wait until dpc_current reaches dpc_end",
                     range.start);
}

// Whether any lrv or srv in IMEM could finish what an lqv or sqv starts.
static bool code_has_rest(Rsp *rsp, const RspInstruction *quad) {
    RspRests *rests = &rsp->blocks->rests[rsp->blocks->version];
    for (uint32_t pc = 0; !rests->is_known && pc < RSP_MEMORY_BYTES; pc += 4) {
        const RspInstruction in = rsp_fetch(rsp->imem->bytes, pc);
        if (in.mnemonic == RSP_LRV) rests->loaded |= 1U << in.rt;
        if (in.mnemonic == RSP_SRV) rests->stored |= 1U << in.rt;
    }
    rests->is_known = true;
    return (quad->mnemonic == RSP_LQV ? rests->loaded : rests->stored) >> quad->rt & 1;
}

void rsp_check_transfer(Rsp *rsp, const RspInstruction *instruction, RspRange range,
                        Origin origin) {
    if (!rsp_has_source(origin)) return;
    const uint32_t address = rsp->state.r[instruction->rs] + (uint32_t)instruction->immediate;
    const bool stores = instruction->opcode->traits & RSP_STORES;
    check_waits(rsp, range, stores, origin);
    if (address & BEYOND_DMEM && ~address & BEYOND_DMEM)
        machine_note(rsp->machine, "rsp-address-beyond-dmem", origin,
                     "loads and stores reach only the 4 KiB of DMEM, so address 0x%X means 0x%03X; "
                     "RDRAM is reached by DMA",
                     address, address & RSP_ADDRESS_MASK);
    const bool is_quad = instruction->mnemonic == RSP_LQV || instruction->mnemonic == RSP_SQV;
    if (is_quad && range.size + instruction->element < 16 && !code_has_rest(rsp, instruction))
        machine_note(rsp->machine, "rsp-unaligned-vector", origin,
                     "address 0x%03X is not a multiple of 16, so this moves only %u bytes; align "
                     "the data to 16, or move the rest with %s",
                     range.start, range.size, stores ? "srv" : "lrv");
}

static void check_dma(Rsp *rsp, uint32_t value, Origin origin) {
    const uint32_t near = rsp->state.next_sp_address, far = rsp->state.next_rdram_address;
    const RspDma dma = rsp_dma_of(value);
    const uint32_t length = value & RSP_ADDRESS_MASK, size = dma.rows * dma.row_bytes;
    if ((near | far) % 8)
        machine_note(rsp->machine, "rsp-dma-unaligned", origin,
                     "a DMA drops the low three bits of its addresses, so 0x%X means 0x%X; align "
                     "the data to 8 bytes",
                     far % 8 ? far : near, (far % 8 ? far : near) & ~7U);
    if (length && length % 8 == 0)
        machine_note(rsp->machine, "rsp-dma-length", origin,
                     "a DMA's length is written less one, so %u moves %u bytes; write %u", length,
                     dma.row_bytes, length - 1);
    else if ((near & 0xff8) + size > RSP_MEMORY_BYTES)
        machine_note(rsp->machine, "rsp-dma-wraps", origin,
                     "%u bytes from 0x%03X pass the end of %s, so this DMA goes on at its start",
                     size, near & RSP_ADDRESS_MASK, near & RSP_IMEM ? "IMEM" : "DMEM");
    if ((far & 0xfffff8) + size + (dma.rows - 1) * dma.skip > RDRAM_BYTES)
        machine_note(rsp->machine, "rsp-dma-beyond-rdram", origin,
                     "this DMA at 0x%X passes the end of the 8 MiB of RDRAM, where nothing is kept",
                     far);
}

static void check_commands(Rsp *rsp, uint32_t end, Origin origin) {
    const RspState *state = &rsp->state;
    const uint32_t start =
        state->dp_status & DP_START_PENDING ? state->dp_start : state->dp_current;
    end &= 0xffffff;
    if (end < start)
        machine_note(rsp->machine, "rsp-commands-end-early", origin,
                     "dpc_end is 0x%X, and the RDP is already at 0x%X, so it runs nothing; write "
                     "dpc_start first",
                     end, start);
    else if (!(state->dp_status & DP_XBUS) && end > start && end <= RSP_MEMORY_BYTES)
        machine_note(rsp->machine, "rsp-commands-from-rdram", origin,
                     "the RDP takes these commands from RDRAM 0x%X; if they are in DMEM, first "
                     "write DP_WSTATUS_SET_XBUS_DMEM_DMA (2) to dpc_status",
                     start);
}

void rsp_check_control(Rsp *rsp, RspControl number, uint32_t value, Origin origin) {
    if (!rsp_has_source(origin)) return;
    if (number == SP_RD_LEN || number == SP_WR_LEN) check_dma(rsp, value, origin);
    if (number == DPC_END) check_commands(rsp, value, origin);
    if ((number == DPC_START || number == DPC_END) && value % 8)
        machine_note(rsp->machine, "rsp-commands-unaligned", origin,
                     "the RDP drops the low three bits of 0x%X; align its commands to 8 bytes",
                     value);
}
