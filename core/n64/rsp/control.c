// Coprocessor 0: DMA, status and signals, and the RDP's command registers. A DMA, and the RDP's
// work, are over as soon as they start.
#include "n64/rsp/chip.h"

enum { RDRAM_ADDRESS_MASK = 0xfffff8, SP_ADDRESS_MASK = 0xff8 };

// Finding the blocks for other code, or making them anew, costs us as much as this many
// instructions.
enum { CODE_CHANGE_WORK = 4000 };

static void set_busy(RspState *state, RspBusyKind kind, uint32_t start, uint32_t size) {
    state->busy_kinds |= 1U << kind;
    state->busy[kind] = (RspRange){start & RSP_ADDRESS_MASK, MIN(size, RSP_MEMORY_BYTES)};
}

// Nothing is stored past the end of RDRAM, and zeros come from there.
static void copy_piece(Rsp *rsp, Memory *memory, uint32_t at, uint32_t rdram_address, uint32_t size,
                       bool is_write) {
    Memory *rdram = rsp->rdp->rdram;
    if (rdram_address >= RDRAM_BYTES) {
        if (is_write) return;
        memset(memory->bytes + at, 0, size);
        memory_wrote(memory, at, size, ORIGIN_NONE);
    } else if (is_write) {
        memory_copy(rdram, rdram_address, memory, at, size);
        rdp_forget_hidden_bits(rsp->rdp, rdram_address, size);
    } else memory_copy(memory, at, rdram, rdram_address, size);
}

// `origin` is that of the instruction, if there is one to report.
static void copy_row(Rsp *rsp, uint32_t sp_address, uint32_t rdram_address, uint32_t size,
                     bool is_write, Origin origin) {
    Memory *memory = sp_address & RSP_IMEM ? rsp->imem : rsp->dmem;
    rsp->code_has_changed |= memory == rsp->imem && !is_write;
    for (uint32_t done = 0, piece = 0; done < size; done += piece) {
        const uint32_t at = (sp_address + done) & RSP_ADDRESS_MASK;
        const uint32_t far = (rdram_address + done) % (2 * RDRAM_BYTES);
        piece = MIN(size - done, MIN(RSP_MEMORY_BYTES - at, RDRAM_BYTES - far % RDRAM_BYTES));
        copy_piece(rsp, memory, at, far, piece, is_write);
        if (!origin) continue;
        if (!is_write) rsp_report_store(rsp, origin, memory, at, piece);
        else if (far < RDRAM_BYTES) rsp_report_store(rsp, origin, rsp->rdp->rdram, far, piece);
    }
}

void rsp_copy_in(Rsp *rsp, uint32_t sp_address, uint32_t rdram_address, uint32_t size) {
    copy_row(rsp, sp_address, rdram_address, size, false, ORIGIN_NONE);
}

static void run_dma(Rsp *rsp, uint32_t value, bool is_write, Origin origin) {
    RspState *state = &rsp->state;
    const RspDma dma = rsp_dma_of(value);
    const uint32_t imem = state->next_sp_address & RSP_IMEM;
    uint32_t at = state->next_sp_address & SP_ADDRESS_MASK;
    uint32_t far = state->next_rdram_address & RDRAM_ADDRESS_MASK;
    if (rsp->is_watching && !imem)
        set_busy(state, is_write ? BUSY_LEAVING : BUSY_ARRIVING, at, dma.rows * dma.row_bytes);
    for (uint32_t row = 0; row < dma.rows; row++) {
        if (row) far += dma.skip;
        copy_row(rsp, imem | at, far, dma.row_bytes, is_write, origin);
        at = (at + dma.row_bytes) & SP_ADDRESS_MASK;
        far += dma.row_bytes;
    }
    state->next_sp_address = state->sp_address = imem | at;
    state->next_rdram_address = state->rdram_address = far & RDRAM_ADDRESS_MASK;
    state->length = dma.skip << 20 | SP_ADDRESS_MASK;
    state->dma_work += dma.rows * dma.row_bytes / 8 + (imem && !is_write ? CODE_CHANGE_WORK : 0);
    if (state->dma_work > RSP_WORK_LIMIT && rsp->machine->program)
        machine_fail(rsp->machine, rsp_has_source(origin) ? origin : state->issuer,
                     "the RSP has used up its budget for DMA in one frame; is this in a loop that "
                     "never ends?");
}

static void feed_rdp(Rsp *rsp, Origin origin) {
    RspState *state = &rsp->state;
    if (state->dp_status & DP_FREEZE || state->dp_current >= state->dp_end) return;
    const Memory *memory = state->dp_status & DP_XBUS ? rsp->dmem : rsp->rdp->rdram;
    if (rsp->is_watching && memory == rsp->dmem)
        set_busy(state, BUSY_DRAWING, state->dp_current, state->dp_end - state->dp_current);
    while (state->dp_current < state->dp_end) {
        const uint32_t at = state->dp_current % memory->size;
        const uint32_t piece = MIN(state->dp_end - state->dp_current, memory->size - at);
        rdp_feed(rsp->rdp, memory, at, piece, origin);
        state->dp_current += piece;
    }
}

// One bit of a write clears a flag and the next sets it. Both together change nothing.
static void apply_pair(uint32_t *flags, uint32_t flag, uint32_t value, uint32_t clear_bit) {
    const uint32_t pair = bit_field(value, clear_bit, 2);
    if (pair == 1) *flags &= ~flag;
    if (pair == 2) *flags |= flag;
}

static void write_status(RspState *state, uint32_t value) {
    apply_pair(&state->status, STATUS_HALT, value, 0);
    if (value & 4) state->status &= ~STATUS_BROKE;
    // Single step, interrupt on break, and the eight signals.
    for (uint32_t i = 0; i < 10; i++) apply_pair(&state->status, 1U << (5 + i), value, 5 + 2 * i);
}

void rsp_write_control(Rsp *rsp, RspControl number, uint32_t value, Origin origin) {
    RspState *state = &rsp->state;
    if (rsp->is_watching) rsp_check_control(rsp, number, value, origin);
    switch (number) {
    case SP_MEM_ADDR: state->next_sp_address = value; break;
    case SP_DRAM_ADDR: state->next_rdram_address = value; break;
    case SP_RD_LEN:
    case SP_WR_LEN: run_dma(rsp, value, number == SP_WR_LEN, origin); break;
    case SP_STATUS: write_status(state, value); break;
    case SP_SEMAPHORE: state->semaphore = 0; break;
    case DPC_START:
        if (!(state->dp_status & DP_START_PENDING)) state->dp_start = value & RDRAM_ADDRESS_MASK;
        state->dp_status |= DP_START_PENDING;
        break;
    case DPC_END:
        if (state->dp_status & DP_START_PENDING) state->dp_current = state->dp_start;
        state->dp_status &= ~DP_START_PENDING;
        state->dp_end = value & RDRAM_ADDRESS_MASK;
        feed_rdp(rsp, origin);
        break;
    case DPC_STATUS:
        for (uint32_t i = 0; i < 3; i++) apply_pair(&state->dp_status, 1U << i, value, 2 * i);
        feed_rdp(rsp, origin);
        break;
    default: break;
    }
}

uint32_t rsp_control_value(const RspState *state, RspControl number) {
    switch (number) {
    case SP_MEM_ADDR: return state->sp_address;
    case SP_DRAM_ADDR: return state->rdram_address;
    case SP_RD_LEN:
    case SP_WR_LEN: return state->length;
    case SP_STATUS: return state->status;
    case SP_SEMAPHORE: return state->semaphore;
    case DPC_START: return state->dp_start;
    case DPC_END: return state->dp_end;
    case DPC_CURRENT: return state->dp_current;
    case DPC_STATUS: return state->dp_status;
    default: return 0;
    }
}

uint32_t rsp_read_control(Rsp *rsp, RspControl number, uint64_t cycle) {
    RspState *state = &rsp->state;
    const uint32_t value = rsp_control_value(state, number);
    if (number == SP_SEMAPHORE) state->semaphore = 1;
    if (number == SP_STATUS || number == SP_DMA_BUSY) state->busy_kinds &= 1U << BUSY_DRAWING;
    if (number == DPC_CURRENT || number == DPC_STATUS) state->busy_kinds &= ~(1U << BUSY_DRAWING);
    return number == DPC_CLOCK ? bit_field(cycle, 0, 24) : value;
}
