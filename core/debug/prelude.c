// Frame 0: what ran at build time, run again on a machine of its own.
//
// Meanwhile the console's memory mirrors the data that is being made for it, so that it can be seen
// and watched as it fills.
#include "debug/debugger.h"

typedef struct {
    Probe probe;
    Debugger *debugger;
    const Prelude *prelude;
    const Memory *from;
    Memory *to;
} Mirror;

// The range is in the prelude's memory. Returns the part of it that is mirrored, as a store.
static StoreEvent mirror_range(const Mirror *mirror, uint32_t address, uint32_t size) {
    const Prelude *prelude = mirror->prelude;
    const uint32_t start = MAX(address, prelude->address);
    const uint32_t end =
        MIN(MIN(address + size, prelude->address + prelude->size), mirror->from->size);
    if (start >= end) return (StoreEvent){};
    memory_copy(mirror->to, start - prelude->address, mirror->from, start, end - start);
    return (StoreEvent){.memory = mirror->to->name, start - prelude->address, end - start};
}

static void listen(Probe *probe, const Event *event) {
    const Mirror *mirror = (const Mirror *)probe;
    if (event->kind == EVENT_STEP) {
        probe_report_step(&mirror->debugger->probe, event->step);
        return;
    }
    StoreEvent store = mirror_range(mirror, event->store.address, event->store.size);
    store.instruction = event->store.instruction;
    if (store.size) probe_report(&mirror->debugger->probe, &(Event){EVENT_STORE, .store = store});
}

void end_prelude(Debugger *debugger) {
    mc_machine_free(debugger->prelude_machine);
    debugger->prelude_machine = nullptr;
}

void replay_prelude(Debugger *debugger) {
    Machine *console = debugger->machine;
    const Prelude *prelude = &console->program->prelude;
    if (!prelude->program || !probe_wants(&debugger->probe, EVENT_STEP)) return;
    Machine *machine = debugger->prelude_machine =
        machine_new(prelude->program->board, prelude->program, true);
    if (!machine) longjmp(debugger->escape, 1);
    Mirror mirror = {{EVENT_STEP | EVENT_STORE, .listen = listen},
                     debugger,
                     prelude,
                     machine->memories.items[0],
                     machine_find_memory(console, prelude->memory)};
    memset(mirror.to->bytes, 0, prelude->size);
    memory_wrote(mirror.to, 0, prelude->size, ORIGIN_NONE);
    mirror_range(&mirror, prelude->address, prelude->size);
    machine->probe = &mirror.probe;
    mc_machine_run_frame(machine);
    end_prelude(debugger);
    mc_snapshot_restore(console, debugger->timeline.keyframes[0].snapshot);
}
