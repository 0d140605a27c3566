// Variables as text, for the debugger.
#include "lang/c/vm/format.h"
#include "lang/c/vm/state.h"
#include "lang/c/vm/wide.h"

enum { TEXT_LIMIT = 240, FLOAT_DIGITS = 7, DOUBLE_DIGITS = 15 };

typedef struct {
    Text text;
    bool big_endian;
} Shown;

static void show_value(Shown *shown, const DebugType *type, const uint8_t *bytes);

static void show_integer(Shown *shown, Show show, uint64_t bits, uint32_t width) {
    const int64_t value = (int64_t)(bits << (64 - width)) >> (64 - width);
    if (show == SHOW_SIGNED) text_format(&shown->text, "%lld", (long long)value);
    else text_format(&shown->text, "%llu", (unsigned long long)(bits & UINT64_MAX >> (64 - width)));
}

static void show_member(Shown *shown, const DebugMember *member, const uint8_t *record) {
    const uint8_t *bytes = record + member->offset;
    if (member->name.length) text_format(&shown->text, "%s = ", member->name.chars);
    if (!member->width) show_value(shown, member->type, bytes);
    else
        show_integer(
            shown, member->type->show,
            (uint64_t)(load_wide(bytes, member->container, shown->big_endian) >> member->shift),
            member->width);
}

static void show_parts(Shown *shown, const DebugType *type, const uint8_t *bytes) {
    text_add_char(&shown->text, '{');
    for (uint32_t i = 0, count = 0; i < type->count; i++) {
        if (type->members && !type->members[i].type) continue;
        if (count++) text_add(&shown->text, STR(", "));
        if (shown->text.length > TEXT_LIMIT) {
            text_add(&shown->text, STR("..."));
            break;
        }
        if (type->members) show_member(shown, &type->members[i], bytes);
        else show_value(shown, type->element, bytes + (size_t)i * type->element->size);
    }
    text_add_char(&shown->text, '}');
}

static void show_value(Shown *shown, const DebugType *type, const uint8_t *bytes) {
    if (type->show == SHOW_ARRAY || type->show == SHOW_RECORD) {
        show_parts(shown, type, bytes);
        return;
    }
    const Wide wide = load_wide(bytes, type->size, shown->big_endian);
    const CValue value = {.u64 = (uint64_t)wide};
    if (type->show == SHOW_POINTER) {
        text_format(&shown->text, "0x%08x", value.u32);
    } else if (type->show == SHOW_FLOAT) {
        const bool is_single = type->size == sizeof(float);
        const double number = is_single ? value.f32 : value.f64;
        char digits[FLOAT_TEXT_LIMIT];
        if (signbit(number)) text_add_char(&shown->text, '-');
        text_add(&shown->text, format_float(digits, number, 'g',
                                            is_single ? FLOAT_DIGITS : DOUBLE_DIGITS, false));
    } else if (type->size > sizeof value) {
        text_format(&shown->text, "0x%016llx%016llx", (unsigned long long)(wide >> 64),
                    (unsigned long long)value.u64);
    } else {
        show_integer(shown, type->show, value.u64, 8 * type->size);
    }
}

static bool is_in_scope(const DebugVariable *variable, uint32_t instruction) {
    return !variable->end || (variable->start <= instruction && instruction < variable->end);
}

static VmVariable read_variable(const Vm *vm, const DebugVariable *variable, Arena *arena) {
    const DebugType *type = variable->type;
    const bool in_register = variable->home == HOME_REGISTER;
    const uint32_t frame = variable->home == HOME_FRAME ? ((const Window *)vm->window)->frame : 0;
    const uint32_t address = in_register ? 0 : frame + variable->where;
    Shown shown = {{.arena = arena}, !in_register && vm->program->big_endian};
    show_value(&shown, type,
               in_register ? vm->window + variable->where
                           : vm->memory->bytes + (address - vm->program->base));
    return (VmVariable){variable->name,     type->name, text_str(&shown.text),
                        variable->end != 0, address,    type->size};
}

static uint32_t room_in(const DebugVariable *variable, uint32_t frame, uint32_t pointer) {
    const uint32_t offset = pointer - frame - variable->where;
    return offset < variable->type->size ? variable->type->size - offset : 0;
}

uint32_t vm_lasting_room(const Vm *vm, uint32_t pointer) {
    const CProgram *program = vm->program;
    uint32_t room = vm_block_size(vm, pointer);
    for (uint32_t i = 0; i < program->debug_variables.count && !room; i++)
        if (program->debug_variables.items[i].home == HOME_STATIC)
            room = room_in(&program->debug_variables.items[i], 0, pointer);
    return room;
}

uint32_t vm_object_room(Vm *vm, uint32_t pointer) {
    enum { SEARCH_DEPTH = 8 };
    const CProgram *program = vm->program;
    const uint8_t *window = vm->window;
    uint32_t here = instruction_number(vm), room = vm_lasting_room(vm, pointer);
    vm_charge(vm, program->debug_variables.count);
    for (uint32_t depth = 0; here && !room && depth < SEARCH_DEPTH; depth++) {
        vm_charge(vm, program->debug_variables.count);
        for (uint32_t i = 0; i < program->debug_variables.count && !room; i++) {
            const DebugVariable *variable = &program->debug_variables.items[i];

            if (variable->home == HOME_FRAME && is_in_scope(variable, here))
                room = room_in(variable, ((const Window *)window)->frame, pointer);
        }
        here = ((const Window *)window)->call;
        window -= vm->code[here].b;
    }
    return room;
}

// The compiler lists inner scopes before outer ones, and the globals last.
VmVariables vm_variables(const Vm *vm, Arena *arena) {
    VmVariables variables = {};
    const uint32_t here = vm->is_stepping ? instruction_number(vm) : 0;
    for (uint32_t i = 0; i < vm->program->debug_variables.count; i++) {
        const DebugVariable *variable = &vm->program->debug_variables.items[i];
        if (is_in_scope(variable, here))
            LIST_PUSH(arena, variables, read_variable(vm, variable, arena));
    }
    return variables;
}
