#include "n64/board.h"

#include "lang/c/vm/vm.h"
#include "n64/gbi/gbi.h"
#include "n64/opening.h"
#include "n64/rsp/rsp.h"

enum { PIXELS = N64_WIDTH * N64_HEIGHT };

typedef struct {
    Rdp *rdp;
    Gbi *gbi;
    Vm *vm;
    uint32_t shown_image;
    uint8_t picture[4 * PIXELS];
} N64;

static void power_on(Machine *machine) {
    N64 *n64 = machine->wiring = NEW(&machine->arena, N64);
    machine->frame_rate = 60000.0 / 1001;
    n64->rdp = rdp_attach(machine);
    n64->gbi = gbi_attach(machine, n64->rdp);
    rsp_attach(machine, n64->rdp);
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
    n64->vm = vm_attach(machine, n64->rdp->rdram, program->code, n64);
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

static void run_frame(Machine *machine) {
    const N64 *n64 = machine->wiring;
    const N64Program *program = machine->program->details;
    if (machine->state.frame == 0 && program->init &&
        !call(machine, program->init, VM_START_BUDGET, NULL))
        return;
    if (program->draw && !call_draw(machine, program->draw)) return;
    write_opening(n64->rdp->rdram, program->starts_in_2d,
                  program->draw ? N64_FRAME_LIST : program->scene->address);
    rdp_begin_frame(n64->rdp);
    gbi_run_task(n64->gbi, F3DEX2, N64_BOARD_LIST);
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
    .buttons = {"c-right", "c-left", "c-down", "c-up", "r", "l", NULL, NULL, "right", "left",
                "down", "up", "start", "z", "b", "a"},
    .power_on = power_on,
    .start = start,
    .run_frame = run_frame,
    .picture = picture,
};

#define HOST_FUNCTION(name)                            \
    static CValue name(__attribute__((unused)) Vm *vm, \
                       __attribute__((unused)) const CValue *arguments)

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
    return (CValue){0};
}

const CHostFunction n64_functions[] = {
    {"mc_frame", "u", get_frame},
    {"mc_pad", "u", get_pad},
    {"mc_color_image", "p", get_color_image},
    {"mc_depth_image", "p", get_depth_image},
    {"osViSwapBuffer", "vp", show_image},
    {0},
};
