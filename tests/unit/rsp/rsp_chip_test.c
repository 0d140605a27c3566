// The RSP as a chip: results, cycles, and what a probe is told.
#include "n64/rsp/chip.h"
#include "rsp_sketch.h"

static const char *lanes_of(mc_machine *machine, const char *name) {
    mc_value value;
    assert_true(mc_machine_get(machine, name, &value));
    return FORMAT("%08x %08x %08x %08x", value.words[3], value.words[2], value.words[1],
                  value.words[0]);
}

TEST(vector_operations_give_the_documented_results) {
    static const struct {
        const char *code, *v3;
    } cases[] = {
        {"vadd v3, v1, v2", "7fff8000 00051000 00000000 00000000"},
        {"vaddc v3, v1, v2 :: vadd v3, v0, v0", "00000001 00000001 00000000 00000000"},
        {"vmulf v3, v1, v2", "7ffe7fff 0000fc00 00000000 00000000"},
        {"vmudh v3, v1, v2[2]", "7fff8000 00066000 00000000 00000000"},
        {"vmudn v3, v1, v2[2] :: vsar v3, v3, v3[1]", "00010001 00000000 00000000 00000000"},
        {"vlt v3, v1, v0 :: vmrg v3, v0, v2", "7fff0000 0003f000 00000000 00000000"},
        {"vch v3, v1, v2[2]", "0003fffd 00020003 00000000 00000000"},
        {"vrcp v3[1], v2[2] :: vrcph v3[0], v0[0] :: vrsq v3[3], v1[2] :: vrsqh v3[2], v0[0]",
         "2aaaa000 5a824000 00000000 00000000"},
        {"li t0, 4 :: lqv v3, 0(t0) :: lrv v3, 16(t0)", "00022000 00000000 00000000 7fff8000"},
        {"luv v3, 0(zero)", "3f807f80 40000000 00000100 10000000"},
        {"li t0, 0xffe :: slv v2, 0(t0) :: lsv v3[14], 0(zero)",
         "00000000 00000000 00000000 00008000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str code =
            str_format(test_arena(), "lqv v1, 0(zero) :: lqv v2, 16(zero) :: %s", cases[i].code);
        mc_machine *machine = rsp_run_source(rsp_source(
            ".dh 0x7fff, 0x8000, 2, 0x2000, 0, 0, 0, 0, 0x7fff, 0x8000, 3, 0xf000", code.chars));
        assert_string_equal(lanes_of(machine, "rsp.v3"), cases[i].v3);
        mc_machine_free(machine);
    }
}

TEST(cycles_follow_pairs_and_stalls) {
    static const struct {
        const char *code;
        uint32_t cycles; // with the break
    } cases[] = {
        {"nop :: nop", 3},
        {"vxor v1, v2, v3 :: nop :: vxor v4, v2, v3 :: nop", 3},
        {"vxor v1, v2, v3 :: vxor v4, v1, v1 :: nop", 6},
        {"lw t0, 0(zero) :: addu t1, t0, t0", 5},
        {"lw t0, 0(zero) :: nop :: sw t1, 0(zero)", 5},
        {"b next :: nop :: next:", 4},
        {"bnez zero, next :: nop :: next:", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mc_machine *machine = rsp_run_source(rsp_source("", cases[i].code));
        assert_int_equal(get_register(machine, "rsp.cycles"), cases[i].cycles);
        mc_machine_free(machine);
    }
}

typedef struct {
    Probe probe;
    LIST(Event) events;
} Log;

static void keep_event(Probe *probe, const Event *event) {
    Log *log = (Log *)probe;
    if (log->events.count < 100) LIST_PUSH(test_arena(), log->events, *event);
}

// Anything but a break. DMA stays short, and may well overwrite the code.
static uint32_t random_word(uint64_t *seed) {
    RspInstruction in = rsp_decode(random_next(seed));
    const RspMnemonic mnemonic = RSP_VRESERVED + random_below(seed, RSP_MNEMONICS - RSP_VRESERVED);
    in.opcode = &rsp_opcodes[mnemonic == RSP_BREAK ? RSP_MTC0 : mnemonic];
    in.rs %= 8, in.rt %= 8, in.sa %= 8, in.rd %= 8;
    in.immediate = (int16_t)random_next(seed);
    if (in.opcode->group == RSP_COP0 && in.rd >= SP_RD_LEN && in.rd <= SP_STATUS) in.rt = 0;
    if (mnemonic == RSP_MFC0 && in.rd == 7) in.rd = DPC_CLOCK;
    return rsp_encode(&in);
}

static mc_machine *random_machine(uint64_t seed, bool keeps_origins) {
    mc_machine *bare = mc_machine_power_on("n64"),
               *machine = machine_new(bare->board, nullptr, keeps_origins);
    mc_machine_free(bare);
    static const char *const memories[] = {"rsp.imem", "rsp.dmem", "rdram"};
    for (size_t i = 0; i < COUNT_OF(memories); i++) {
        uint8_t bytes[RSP_MEMORY_BYTES];
        for (uint32_t at = 0; at < sizeof bytes; at += 4)
            store_be32(bytes + at, random_word(&seed));
        mc_machine_load(machine, memories[i], 0, bytes, sizeof bytes);
    }
    return machine;
}

static void assert_same_state(mc_machine *a, mc_machine *b) {
    uint32_t bits;
    const char *name;
    for (uint32_t i = 0; (name = mc_machine_register_name(a, i, &bits)); i++)
        assert_string_equal(lanes_of(a, name), lanes_of(b, name));
    assert_memory_equal(get_memory(a, "rsp.dmem"), get_memory(b, "rsp.dmem"), RSP_MEMORY_BYTES);
    assert_memory_equal(get_memory(a, "rsp.imem"), get_memory(b, "rsp.imem"), RSP_MEMORY_BYTES);
}

TEST(blocks_steps_origins_and_snapshots_change_no_result) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mc_machine *fast = random_machine(seed, false), *kept = random_machine(seed, true),
                   *stepped = random_machine(seed, true);
        Log log = {{EVENT_STEP | EVENT_STORE, .listen = keep_event}};
        stepped->probe = &log.probe;
        for (uint32_t round = 0; round < 20; round++) {
            mc_machine *machines[] = {fast, kept, stepped};
            for (size_t i = 0; i < COUNT_OF(machines); i++) {
                mc_machine_set(machines[i], "rsp.pc", (mc_value){{round * 204}});
                mc_machine_run(machines[i], "rsp", 300 + round);
            }
            mc_snapshot *snapshot = mc_snapshot_take(kept);
            mc_machine_run(kept, "rsp", 200);
            mc_snapshot_restore(kept, snapshot);
            mc_snapshot_free(snapshot);
        }
        assert_true(get_register(fast, "rsp.cycles") > 4000);
        assert_same_state(fast, kept);
        assert_same_state(fast, stepped);
        mc_machine_free(fast);
        mc_machine_free(kept);
        mc_machine_free(stepped);
    }
}

TEST(fast_loads_and_stores_equal_the_bytewise_ones) {
    mc_machine *fast = random_machine(9, false), *slow = random_machine(9, false);
    Rsp *quick = machine_chip_with(fast, "rsp"), *plain = machine_chip_with(slow, "rsp");
    uint64_t seed = 3;
    for (uint32_t done = 0; done < 4000;) {
        uint8_t word[4];
        store_be32(word, random_word(&seed));
        const RspInstruction in = rsp_decode(load_be32(word));
        if (!in.opcode->unit) continue;
        const uint32_t address = done++ % 2 ? random_next(&seed) : -random_below(&seed, 32);
        if (in.rs) quick->state.r[in.rs] = plain->state.r[in.rs] = address - (uint32_t)in.immediate;
        mc_machine_load(fast, "rsp.imem", 0, word, sizeof word);
        mc_machine_set(fast, "rsp.pc", (mc_value){});
        mc_machine_run(fast, "rsp", 1);
        rsp_transfer(plain, &in);
        assert_memory_equal(quick->state.v, plain->state.v, sizeof plain->state.v);
        assert_memory_equal(quick->state.r, plain->state.r, sizeof plain->state.r);
        assert_int_equal(memcmp(quick->dmem->bytes, plain->dmem->bytes, RSP_MEMORY_BYTES), 0);
    }
    mc_machine_free(fast);
    mc_machine_free(slow);
}

TEST(a_probe_sees_steps_stalls_calls_and_stores) {
    mc_machine *machine = start_machine(BUILD_FILES(
        "main.rsp",
        "vxor v1, v2, v3\njal store\nnop\nbreak\nstore: sdv v1, 8(zero)\njr ra\nnop\n"));
    Log log = {{EVENT_STEP | EVENT_STORE, .listen = keep_event}};
    machine->probe = &log.probe;
    run_frames(machine, 1);
    Text seen = {.arena = test_arena()};
    for (const Event *event = log.events.items; event < log.events.items + log.events.count;
         event++) {
        const StepEvent *step = &event->step;
        if (event->kind == EVENT_STORE)
            text_format(&seen, "%s %u+%u; ", event->store.memory, event->store.address,
                        event->store.size);
        else
            text_format(&seen, "line %u at %u depth %u; ", source_line(machine, step->instruction),
                        (uint32_t)step->cycle, step->call_depth);
        if (event->kind == EVENT_STEP && step->stall)
            text_format(&seen, "waits %u for %s of line %u; ", step->stall, step->stall_register,
                        source_line(machine, step->stall_cause));
    }
    assert_string_equal(
        seen.chars,
        "line 1 at 0 depth 0; line 2 at 0 depth 0; line 3 at 1 depth 0; line 5 at 3 depth 1; "
        "waits 1 for v1 of line 1; rsp.dmem 8+8; line 6 at 5 depth 1; line 7 at 6 depth 1; line 4 "
        "at 8 depth 0; ");
    mc_machine_free(machine);
}

static uint32_t writer_of(mc_machine *machine, const char *memory, uint32_t address) {
    mc_position position = {};
    return mc_machine_origin(machine, memory, address, &position) ? position.line : 0;
}

TEST(origins_travel_with_dma_and_with_overlays) {
    mc_machine *machine = rsp_run_source(rsp_source(
        ".dw 1, 2, 3, 4", "sw zero, 4(zero)\n"
                          "li t0, 0x1800 :: li t1, MC_TEXT + orga(overlay) :: dma_read t0, t1, 16 "
                          ":: dma_wait :: jal overlay :: nop\n"
                          "li t1, 0x200000 :: dma_write zero, t1, 16 :: dma_wait :: break\n"
                          ".align 8 :: .headersize 0x1800 - orga() :: overlay: jr ra\n"
                          "sh zero, 10(zero)"));
    static const uint32_t lines[] = {1, 2, 6, 1};
    for (uint32_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(writer_of(machine, "rdram", 0x200000 + 4 * i), lines[i]);
    mc_machine_free(machine);
}

RUN_TESTS(T(vector_operations_give_the_documented_results), T(cycles_follow_pairs_and_stalls),
          T(blocks_steps_origins_and_snapshots_change_no_result),
          T(fast_loads_and_stores_equal_the_bytewise_ones),
          T(a_probe_sees_steps_stalls_calls_and_stores),
          T(origins_travel_with_dma_and_with_overlays))
