// The machine at the cursor: its registers, variables and pipeline.
#include "debug/answer.h"
#include "lang/c/vm/vm.h"

enum {
    PIPELINE_REACH = 10, // the steps that it shows on each side of the cursor
    STALL_REACH = 16,    // the cause of a stall lies within this many steps before it
};

static const char *const unit_names[UNIT_COUNT] = {
    [UNIT_C] = "c", [UNIT_VU1] = "vu1", [UNIT_RSP] = "rsp", [UNIT_M68K] = "m68k"};

static void write_registers(Debugger *debugger) {
    Machine *machine = debugger->machine;
    Json *json = &debugger->json;
    json_open(json, "registers", '[');
    for (uint32_t i = 0; i < machine->registers.count; i++) {
        const Register *entry = &machine->registers.items[i];
        mc_value value;
        mc_machine_get(machine, entry->name, &value);
        json_open(json, nullptr, '{');
        json_string(json, "name", entry->name);
        json_int(json, "bits", entry->bits);
        json_open(json, "words", '[');
        for (uint32_t word = 0; 32 * word < entry->bits; word++)
            json_int(json, nullptr, value.words[word]);
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_variables(Debugger *debugger, Origin instruction) {
    Json *json = &debugger->json;
    const Vm *vm = vm_of(debugger->prelude_machine ?: debugger->machine);
    const VmVariables variables = vm ? vm_variables(vm, &debugger->scratch) : (VmVariables){};
    json_open(json, "variables", '[');
    for (uint32_t i = 0; i < variables.count; i++) {
        const VmVariable *variable = &variables.items[i];
        json_open(json, nullptr, '{');
        json_str(json, "name", variable->name);
        json_str(json, "type", variable->type);
        json_str(json, "value", variable->value);
        json_bool(json, "isLocal", variable->is_local);
        json_int(json, "pointer", variable->address);
        json_int(json, "size", variable->size);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "aliases", '[');
    if (instruction && origin_unit(instruction) != UNIT_C && debugger->views->name_registers)
        debugger->views->name_registers(json, debugger->machine, instruction);
    json_close(json, ']');
}

static Str text_of(Debugger *debugger, Origin instruction) {
    Text text = {.arena = &debugger->scratch};
    if (origin_unit(instruction) != UNIT_C && debugger->views->disassemble)
        debugger->views->disassemble(&text, debugger->machine, instruction);
    return text_str(&text);
}

static void write_instruction(Debugger *debugger, Origin instruction, Str text) {
    const StepLines lines = lines_of_step(debugger, instruction);
    Json *json = &debugger->json;
    json_string(json, "processor", unit_names[origin_unit(instruction)]);
    json_int(json, "address", origin_address(instruction));
    json_str(json, "text", text);
    json_open(json, "lines", '[');
    if (lines.second.file) answer_origin(debugger, nullptr, instruction + 4);
    answer_origin(debugger, nullptr, instruction);
    json_close(json, ']');
}

typedef struct {
    int32_t step;
    StepEvent near[2 * PIPELINE_REACH + 1];
    Str texts[2 * PIPELINE_REACH + 1]; // taken at the time, since code may be overwritten
} Pipeline;

static void listen_near_cursor(Probe *probe, const Event *event) {
    Debugger *debugger = debugger_of(probe);
    Pipeline *pipeline = debugger->listening;
    const int32_t offset = pipeline->step++ - debugger->cursor;
    if (offset < -PIPELINE_REACH) return;
    if (offset == PIPELINE_REACH) probe->steps_to_skip = UINT32_MAX;
    pipeline->near[PIPELINE_REACH + offset] = event->step;
    pipeline->texts[PIPELINE_REACH + offset] = text_of(debugger, event->step.instruction);
    if (offset) return;
    write_registers(debugger);
    write_variables(debugger, event->step.instruction);
}

static void write_pipeline(Debugger *debugger, const Pipeline *pipeline) {
    Json *json = &debugger->json;
    json_open(json, "pipeline", '[');
    for (int32_t i = 0; i < (int32_t)COUNT_OF(pipeline->near); i++) {
        const StepEvent *step = &pipeline->near[i];
        if (!step->instruction) continue;
        json_open(json, nullptr, '{');
        json_int(json, "step", debugger->cursor + i - PIPELINE_REACH);
        write_instruction(debugger, step->instruction, pipeline->texts[i]);
        json_int(json, "cycle", (int64_t)step->cycle);
        json_int(json, "stall", step->stall);
        json_string(json, "waitsFor", step->stall ? step->stall_register : nullptr);
        if (step->stall) answer_origin(debugger, "cause", step->stall_cause);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_moment(Debugger *debugger, const void *) {
    Pipeline pipeline = {MAX(debugger->cursor - PIPELINE_REACH - STALL_REACH, 0)};
    json_open(&debugger->json, nullptr, '{');
    json_int(&debugger->json, "frame", frame_in_question(debugger));
    if (debugger->cursor == NO_INDEX) {
        write_registers(debugger);
        write_variables(debugger, ORIGIN_NONE);
    } else {
        json_int(&debugger->json, "step", debugger->cursor);
        replay(debugger, (Probe){EVENT_STEP, .listen = listen_near_cursor, (uint32_t)pipeline.step},
               &pipeline);
    }
    write_pipeline(debugger, &pipeline);
    json_close(&debugger->json, '}');
}

const char *mc_debugger_moment(mc_debugger *debugger) {
    return answer(debugger, write_moment, nullptr);
}

static void write_listing(Debugger *debugger, const void *) {
    const Program *program = debugger->machine->program;
    json_open(&debugger->json, nullptr, '[');
    for (uint32_t i = 0; i < program->source_map.units[UNIT_VU1].count; i++) {
        const SourceRange *range = &program->source_map.units[UNIT_VU1].items[i];
        if (range->address % 8 || !range->site.position.file) continue;
        json_open(&debugger->json, nullptr, '{');
        const Origin instruction = origin_at(UNIT_VU1, range->address);
        write_instruction(debugger, instruction, text_of(debugger, instruction));
        json_close(&debugger->json, '}');
    }
    json_close(&debugger->json, ']');
}

const char *mc_debugger_listing(mc_debugger *debugger) {
    return answer(debugger, write_listing, nullptr);
}
