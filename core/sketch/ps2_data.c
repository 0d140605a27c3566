#include "sketch/ps2_data.h"

#include "lang/c/vm/vm.h"
#include "sketch/c_pictures.h"

enum {
    MIB = 1 << 20,
    QUADWORD_BYTES = 16,
    ARGUMENT_BYTES = 16,
    NAME_LIMIT = 4096,
    NAME_LENGTH_LIMIT = 256
};

// The fields of the C library's list of written files, in sdk/c/libc/files.c.
enum { FILE_NEXT = 0, FILE_NAME = 4, FILE_BYTES = 8, FILE_SIZE = 12, FILE_RECORD = 16 };

// The wiring of the board that the program runs on.
typedef struct {
    const CProgram *code;
    Memory *memory;
    Vm *vm;
    uint32_t buffer, buffer_size; // a pointer, or 0
    LIST(Symbol) names;
    uint32_t data_address, data_size; // in the memory, once the program has ended
} Generator;

static CValue give_buffer(Vm *vm, const CValue *arguments) {
    Generator *generator = vm_host(vm);
    generator->buffer = arguments[0].u32;
    const uint32_t room = vm_object_room(vm, generator->buffer);
    generator->buffer_size = room ? room : PS2_DATA_BYTES;
    return (CValue){};
}

static CValue give_name(Vm *vm, const CValue *arguments) {
    Generator *generator = vm_host(vm);
    Machine *machine = vm_machine(vm);
    const Str name = vm_string(vm, arguments[0].u32);
    const uint32_t quadword = arguments[1].u32;
    const Position position = source_map_find(&machine->program->source_map, vm_origin(vm));
    if (quadword > PS2_DATA_BYTES / QUADWORD_BYTES)
        vm_fail(vm, "quadword %d is outside VU1's data memory, which has 1024", arguments[1].i32);
    else if (generator->names.count == NAME_LIMIT || name.length > NAME_LENGTH_LIMIT)
        vm_fail(vm, "names pass their limit of %d, with %d characters each", NAME_LIMIT,
                NAME_LENGTH_LIMIT);
    else
        LIST_PUSH(&machine->arena, generator->names,
                  (Symbol){str_copy(&machine->arena, name), "vu1.data", quadword * QUADWORD_BYTES,
                           QUADWORD_BYTES, position});
    return (CValue){};
}

static const CHostFunction functions[] = {
    {"__microcade_vu_data", "vp", give_buffer},
    {"__microcade_vu_name", "vpu", give_name},
    {},
};

// As on a PS2, programs start at 1 MiB, and have 32 MiB.
static const CTarget target = {
    .memory = "ee.ram",
    .base = MIB,
    .start = ARGUMENT_BYTES,
    .end = 32 * MIB,
    .heap_is_last = true,
    .stack_size = 2 * MIB,
    .predefined = "#define _EE 1\n",
    .functions = functions,
    .macros = (const CHostMacro[]){PICTURE_MACROS, {}},
};

static void take_data(Generator *generator, uint32_t pointer, uint32_t size) {
    if (size && vm_offset(generator->vm, pointer, size, &generator->data_address))
        generator->data_size = size;
}

// Up to the last word that was written.
static void take_buffer(Generator *generator) {
    const Memory *memory = generator->memory;
    uint32_t offset;
    if (!vm_offset(generator->vm, generator->buffer, 1, &offset)) return;
    const uint32_t room = MIN(generator->buffer_size, memory->size - offset);
    uint32_t size = 0;
    for (uint32_t end = 4; end <= room; end += 4)
        if (origin_unit(memory_origin(memory, offset + end - 4)) == UNIT_C ||
            load_le32(memory->bytes + offset + end - 4))
            size = end;
    if (size <= PS2_DATA_BYTES) take_data(generator, generator->buffer, size);
    else
        machine_fail(
            vm_machine(generator->vm), memory_origin(memory, offset + size - 4),
            "this writes %u bytes into the packet's buffer, but VU1's data memory holds %d", size,
            PS2_DATA_BYTES);
}

// False if the program has written no file.
static bool take_file(Generator *generator) {
    Vm *vm = generator->vm;
    const Memory *memory = generator->memory;
    const CSymbol *list = c_find_variable(generator->code, "__microcade_files");
    const uint32_t first = list ? load_le32(memory->bytes + (list->address - target.base)) : 0;
    uint32_t offset;
    if (!first || !vm_offset(vm, first, FILE_RECORD, &offset)) return false;
    const uint8_t *file = memory->bytes + offset;
    const Str name = vm_string(vm, load_le32(file + FILE_NAME));
    const uint32_t size = load_le32(file + FILE_SIZE);
    const Origin maker = memory_origin(memory, offset + FILE_NAME);
    if (load_le32(file + FILE_NEXT))
        machine_fail(vm_machine(vm), maker,
                     "`%.*s` is a second file, but only one can be VU1's data; write just one",
                     STR_ARG(name));
    else if (size > PS2_DATA_BYTES)
        machine_fail(vm_machine(vm), maker, "`%.*s` has %u bytes, but VU1's data memory holds %d",
                     STR_ARG(name), size, PS2_DATA_BYTES);
    else take_data(generator, load_le32(file + FILE_BYTES), size);
    return true;
}

// Returns the program's status. The memory starts with main's list of arguments.
static int32_t run_main(Generator *generator) {
    Vm *vm = generator->vm;
    const CSymbol *main = c_find_function(generator->code, "main");
    const CSymbol *at_exit = c_find_function(generator->code, "__microcade_at_exit");
    store_le32(generator->memory->bytes, target.base + 8);
    memcpy(generator->memory->bytes + 8, "main", sizeof "main");
    const CValue arguments[] = {{.u32 = 1}, {.u32 = target.base}};
    CValue result = {};
    if (vm_call(vm, main, arguments, COUNT_OF(arguments), VM_START_BUDGET, &result) && at_exit)
        vm_call(vm, at_exit, nullptr, 0, VM_START_BUDGET, nullptr);
    int32_t status;
    return vm_exited(vm, &status) ? status : result.i32;
}

static void power_on(Machine *machine) {
    Generator *generator = machine->wiring = NEW(&machine->arena, Generator);
    generator->code = machine->program->details;
    generator->memory = machine_add_memory(
        machine, (Memory){target.memory, c_memory_needed(generator->code), .origin_shift = 2});
}

static void start(Machine *machine) {
    Generator *generator = machine->wiring;
    generator->vm = vm_attach(machine, generator->memory, generator->code, generator);
}

static void run_frame(Machine *machine) {
    Generator *generator = machine->wiring;
    const int32_t status = run_main(generator);
    if (status)
        machine_fail(machine, vm_origin(generator->vm),
                     "the program ends with the status %d, and must end with 0", status);
    if (!machine->state.failed && !take_file(generator) && generator->buffer)
        take_buffer(generator);
}

static void hand_over(Build *build, const Machine *machine, Ps2Data *data) {
    const Generator *generator = machine->wiring;
    text_add(&build->program->output, text_str(&machine->output));
    build_add_diagnostics(build, &machine->diagnostics);
    for (uint32_t i = 0; i < generator->names.count; i++)
        build_add_symbol(build, generator->names.items[i]);
    data->size = generator->data_size;
    memcpy(data->bytes, generator->memory->bytes + generator->data_address, data->size);
    for (uint32_t word = 0; word * 4 < data->size; word++) {
        const Origin origin = memory_origin(generator->memory, generator->data_address + word * 4);
        if (origin_unit(origin) != UNIT_NONE) data->origins[word] = origin;
    }
    build->program->prelude =
        (Prelude){machine->program, "vu1.data", generator->data_address, data->size};
}

// The machine must be freed even if the build's memory runs out.
static void hand_over_and_free(Build *build, Machine *machine, Ps2Data *data) {
    jmp_buf escape, *const outer = build->kept->escape;
    build->kept->escape = &escape;
    volatile bool has_run_out = true;
    if (!setjmp(escape)) {
        hand_over(build, machine, data);
        has_run_out = false;
    }
    build->kept->escape = outer;
    mc_machine_free(machine);
    if (has_run_out) longjmp(*outer, 1);
}

// A copy of the build's Program that has only the C's images, or nullptr after an error. It lies in
// the other's arena, and is never freed by itself.
static Program *compile(Build *build, FileList files) {
    static const Board board = {"ee", .power_on = power_on, .start = start, .run_frame = run_frame};
    const uint32_t first_image = build->program->images.count,
                   symbol_count = build->program->symbols.count;
    const CProgram *code = c_compile(build, &target, files);
    // The VU code must not take the address of a C variable for a quadword of its own memory.
    build->program->symbols.count = symbol_count;
    Program own = *build->program;
    own.symbols.count = 0;
    own.images.count -= first_image;
    own.images.items = own.images.count ? arena_copy(build->kept, own.images.items + first_image,
                                                     own.images.count * sizeof(Image))
                                        : nullptr;
    build->program->images.count = first_image;
    own.board = &board;
    own.details = code;
    own.users = 1;
    if (code && c_find_function(code, "main")) return arena_copy(build->kept, &own, sizeof own);
    if (code)
        build_error(
            build, file_start(files.items[0]),
            "the C of a PS2 sketch is a program that makes the data, so it needs `int main(void)`");
    return nullptr;
}

Ps2Data ps2_build_data(Build *build) {
    Ps2Data data = {arena_alloc(build->kept, PS2_DATA_BYTES),
                    NEW_ARRAY(build->kept, Origin, PS2_DATA_WORDS)};
    const FileList files = build_files_ending(build, STR(".c"));
    Program *program = files.count ? compile(build, files) : nullptr;
    Machine *machine = program ? machine_new(program->board, program, true) : nullptr;
    if (machine) {
        mc_machine_run_frame(machine);
        hand_over_and_free(build, machine, &data);
    } else if (program) {
        build_error(build, file_start(files.items[0]),
                    "there is not enough memory to run this program");
    }
    return data;
}
