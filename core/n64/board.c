#include "n64/board.h"

#include "lang/c/vm/vm.h"
#include "n64/gbi/gbi.h"

enum { PIXELS = N64_WIDTH * N64_HEIGHT };

typedef struct {
    Rdp *rdp;
    Gbi *gbi;
    Rsp *rsp;
    Vm *vm;
    uint32_t shown_image;
    bool is_cleared; // in this frame
    uint8_t picture[4 * PIXELS];
} N64;

static void run_task(void *board, uint32_t microcode, uint32_t data, uint32_t size, Origin issuer) {
    const N64 *n64 = board;
    Machine *machine = n64->rdp->machine;
    const N64Program *program = machine->program ? machine->program->details : nullptr;
    if (program && microcode < program->microcode_count)
        rsp_run_task(n64->rsp, &program->microcodes[microcode],
                     (RspTask){data, size, N64_PROGRAM_START, issuer});
    else machine_fail(machine, issuer, "this task names no microcode of the sketch");
}

static uint32_t room_at(void *board, uint32_t address) {
    static const uint32_t images[] = {N64_COLOR_IMAGE, N64_DEPTH_IMAGE};
    const N64 *n64 = board;
    for (size_t i = 0; i < COUNT_OF(images); i++)
        if (address - images[i] < 2 * PIXELS) return images[i] + 2 * PIXELS - address;
    return n64->vm ? vm_lasting_room(n64->vm, N64_KSEG0 + address) : 0;
}

static void power_on(Machine *machine) {
    N64 *n64 = machine->wiring = NEW(&machine->arena, N64);
    machine->frame_rate = 60000.0 / 1001;
    n64->rdp = rdp_attach(machine);
    n64->gbi = gbi_attach(machine, n64->rdp);
    n64->rsp = rsp_attach(machine, n64->rdp);
    n64->gbi->run_task = run_task;
    n64->gbi->board = n64->rdp->board = n64;
    n64->rdp->room_at = room_at;
    n64->gbi->stack_start = N64_STACK_START;
    n64->gbi->stack_end = N64_PROGRAM_END;
    n64->shown_image = N64_COLOR_IMAGE;
    machine_add_state(machine, (StateBlock){&n64->shown_image, sizeof n64->shown_image});
    machine_add_register(machine,
                         (Register){"vi.origin", 24, &n64->shown_image, sizeof n64->shown_image});
}

static void start(Machine *machine) {
    N64 *n64 = machine->wiring;
    const N64Program *program = machine->program->details;
    if (program->code) n64->vm = vm_attach(machine, n64->rdp->rdram, program->code, n64);
}

static bool call(Machine *machine, const CSymbol *function, uint32_t budget, CValue *result) {
    Vm *vm = ((N64 *)machine->wiring)->vm;
    const CValue list = {.u32 = N64_KSEG0 + N64_FRAME_LIST};
    if (vm_call(vm, function, &list, function->parameter_count, budget, result)) return true;
    machine_fail(machine, vm_origin(vm),
                 "the program has called exit(), so there is nothing more to draw");
    return false;
}

// Has draw() write the frame's list, and ends that for it.
static bool call_draw(Machine *machine, const CSymbol *draw) {
    const N64 *n64 = machine->wiring;
    CValue result;
    if (!call(machine, draw, VM_FRAME_BUDGET, &result)) return false;
    const uint32_t end = result.u32 - N64_KSEG0;
    if (end < N64_FRAME_LIST || end > RDRAM_BYTES || end % 8)
        machine_fail(machine, vm_origin(n64->vm),
                     "draw must return the end of the list that it was given, as in 'return gdl;'");
    else if (end > RDRAM_BYTES - CLOSING_BYTES)
        machine_fail(machine, vm_origin(n64->vm),
                     "the frame's list is past its limit of %d commands",
                     (RDRAM_BYTES - CLOSING_BYTES - N64_FRAME_LIST) / 8);
    else write_closing(n64->rdp->rdram, end);
    return !machine->state.failed;
}

// For microcode that runs before the frame's list, or with none.
static void clear_early(N64 *n64) {
    if (n64->is_cleared) return;
    n64->is_cleared = true;
    write_opening(n64->rdp->rdram, (Opening){});
    gbi_run_task(n64->gbi, F3DEX2, N64_BOARD_LIST);
}

static void run_list(const N64 *n64, const N64Program *program) {
    const RspMicrocode *own = n64_list_microcode(program);
    write_opening(n64->rdp->rdram,
                  (Opening){program->draw ? N64_FRAME_LIST : program->scene->address,
                            program->starts_in_2d, program->s2dex2, own && own != program->f3dex2,
                            n64->is_cleared});
    if (!own) gbi_run_task(n64->gbi, F3DEX2, N64_BOARD_LIST);
    else
        rsp_run_task(n64->rsp, own,
                     (RspTask){N64_BOARD_LIST, 0, N64_PROGRAM_START,
                               program->draw ? vm_origin(n64->vm) : ORIGIN_BOARD});
}

static void write_input(Machine *machine, Memory *rdram) {
    store_be32(rdram->bytes + N64_INPUT, machine->state.frame);
    store_be32(rdram->bytes + N64_INPUT + 4, machine->state.pad);
    memory_wrote(rdram, N64_INPUT, 8, ORIGIN_BOARD);
}

static void run_frame(Machine *machine) {
    N64 *n64 = machine->wiring;
    const N64Program *program = machine->program->details;
    const bool is_first = machine->state.frame == 0;
    n64->is_cleared = false;
    rdp_begin_frame(n64->rdp);
    rsp_begin_frame(n64->rsp);
    write_input(machine, n64->rdp->rdram);
    if (program->lone) {
        clear_early(n64);
        rsp_run_alone(n64->rsp, program->lone, is_first);
    } else if (!is_first || !program->init ||
               call(machine, program->init, VM_START_BUDGET, nullptr)) {
        if (!program->draw || call_draw(machine, program->draw)) run_list(n64, program);
    }
    if (!machine->state.failed) rdp_end_frame(n64->rdp);
}

static mc_picture picture(Machine *machine) {
    N64 *n64 = machine->wiring;
    rdp_show_pixels(n64->rdp, rdp_put(IMAGE_SIZE, SIZE_16) | n64->shown_image, 0, PIXELS,
                    n64->picture);
    return (mc_picture){N64_WIDTH, N64_HEIGHT, n64->picture};
}

// The bits are those of a controller's own report.
const Board n64_board = {
    .name = "n64",
    .buttons = {"c-right", "c-left", "c-down", "c-up", "r", "l", nullptr, nullptr, "right", "left",
                "down", "up", "start", "z", "b", "a"},
    .power_on = power_on,
    .start = start,
    .run_frame = run_frame,
    .picture = picture,
};

#define HOST_FUNCTION(name) \
    static CValue name([[maybe_unused]] Vm *vm, [[maybe_unused]] const CValue *arguments)

HOST_FUNCTION(get_frame) {
    return (CValue){.u32 = vm_machine(vm)->state.frame};
}

HOST_FUNCTION(get_pad) {
    return (CValue){.u32 = vm_machine(vm)->state.pad};
}

HOST_FUNCTION(get_color_image) {
    return (CValue){.u32 = N64_KSEG0 + N64_COLOR_IMAGE};
}

HOST_FUNCTION(get_depth_image) {
    return (CValue){.u32 = N64_KSEG0 + N64_DEPTH_IMAGE};
}

HOST_FUNCTION(show_image) {
    uint32_t address;
    if (vm_offset(vm, arguments[0].u32, 2 * PIXELS, &address))
        ((N64 *)vm_host(vm))->shown_image = address;
    return (CValue){};
}

HOST_FUNCTION(run_task_now) {
    N64 *n64 = vm_host(vm);
    uint32_t data = 0;
    if (arguments[1].u32 && !vm_offset(vm, arguments[1].u32, arguments[2].u32, &data))
        return (CValue){};
    clear_early(n64);
    run_task(n64, arguments[0].u32, data, arguments[2].u32, vm_origin(vm));
    return (CValue){};
}

const CHostFunction n64_functions[] = {
    {"mc_frame", "u", get_frame},
    {"mc_pad", "u", get_pad},
    {"mc_color_image", "p", get_color_image},
    {"mc_depth_image", "p", get_depth_image},
    {"_mc_run_task", "vupu", run_task_now},
    {"osViSwapBuffer", "vp", show_image},
    {},
};
