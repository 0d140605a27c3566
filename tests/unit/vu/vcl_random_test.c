// Scheduled VCL gives what a line-by-line reading gives. Each random program is written twice: as
// VCL, and as dual-issue assembly that waits after every line until all of it has landed.
//
// VCL_FIRST_SEED and VCL_PROGRAMS in the environment choose a longer run.
#include <stdio.h>
#include <stdlib.h>

#include "ps2/vu/isa.h"
#include "support/unit.h"

enum { FLOATS = 8, FLOAT_TEMPORARIES = 16, INTEGERS = 4, POINTERS = 3, DEPTH = 2 };
// Real registers, for the plain reading.
enum { FIRST_INTEGER = 2, FIRST_POINTER = 6, FIRST_COUNTER = 9, LINK = 11, INTEGER_TEMPORARY = 12 };
// Quadword 0 is an empty packet, and the pointers stay far from it.
enum { RESULTS = 1, POINTED_AT = 480 };

// $F and $I are written, and $f and $i read; $d is a dest, $x a field, $p a pointer, $o an offset,
// $n a number, $t a tag, and $* room for another line. $G is written in part, $P is one pointer
// throughout its line, $T a temporary, $L the link, and $0 and $1 count loops.
// clang-format off
static const char *const float_lines[] = {
    "add$d $F,$f,$f", "sub$d $F,$f,$f[$x]", "mul$d $F,$f,$f", "mul$d $F,$f,$f[$x]", "max$d $F,$f,$f",
    "mini$d $F,$f,$f[$x]", "abs$d $F,$f", "ftoi4$d $F,$f", "itof12$d $F,$f", "move$d $F,$f",
    "mr32$d $F,$f", "mfir$d $F,$i", "lq$d $F,$o($p)$t", "sq$d $f,$o($p)$t", "lq$d $F,$o($p)",
    "sq$d $f,$o($p)", "lqi$d $F,($p++)", "sqi$d $f,($p++)", "lqd$d $F,(--$p)", "sqd$d $f,(--$p)",
    "lq$d $F,480+$o(vi00)", "sq$d $f,480+$o(vi00)",
    "mul acc,$f,$f[$x]|$*|madd$d acc,$f,$f|madd$d $F,$f,$f[$x]", "loi $n.5|$*|mul$d $F,$f,i",
    "opmula.xyz acc,$f,$f|opmsub.xyz $G,$f,$f", "div q,$f[$x],$f[$x]|$*|mul$d $F,$f,q",
};
static const char *const integer_lines[] = {
    "iadd $I,$i,$i", "isub $I,$i,$p", "iand $I,$i,$i", "ior $I,$i,$i", "iaddiu $I,$i,$n",
    "isubiu $I,$i,$n", "iaddi $I,$i,$o", "mtir $I,$f[$x]", "ilw.$x $I,$o($p)$t", "isw$d $i,$o($p)$t",
    "ilwr.$x $I,($p)", "iswr$d $i,($p)", "iaddi $P,$P,$o", "iaddi $P,$P,1", "iaddi $p,$p,$o",
    "iaddiu $T,vi00,7|iand $T,$T,$i|iaddiu $p,$T,478",
};
static const char *const timed_lines[] = {
    "sqrt q,$f[$x]", "rsqrt q,$f[$x],$f[$x]", "add$d $F,$f,q", "loi -$n", "add$d $F,$f,i",
    "add$d acc,$f,$f", "msub$d $F,$f,$f", "eleng p,$f|$*|mfp$d $F,p", "esum p,$f", "ercpr p,$f[$x]",
    "mfp$d $F,p", "rnext$d $F,r", "rget$d $F,r", "rxor r,$f[$x]", "rinit r,$f[$x]",
    "clipw.xyz $f,$f[w]", "clipw.xyz $f,$f[w]|$*|fcand vi01,0x3f|iadd $I,vi01,$i", "fcget $I",
    "fcand vi01,0x3ffff|iadd $I,vi01,vi00", "fcor vi01,0xfdf7df|isw.x vi01,$o($p)", "fcset $n",
    "sub$d vf00,$f,$f|$*|fmand $I,$i", "fmor $I,$i", "fmeq $I,$i", "fsand $I,3", "fsand $I,0xfff",
    "fsand $I,0xc0", "fsand $I,0x830", "fsor $I,0xff0", "fsset 0", "xgkick vi00",
};
// clang-format on

typedef struct {
    uint64_t seed;
    Arena *arena;
    Text vcl, plain;
    uint32_t labels, lines_left;
    uint32_t float_temporaries; // how many have been set since the last label or branch
    uint32_t timed_share;       // of 16
    bool has_routine, may_trust;
} Writer;

typedef struct {
    Text vcl, plain;
    uint32_t pointer;
    bool sets_temporary;
} Line;

static uint32_t pick(Writer *w, uint32_t limit) {
    return random_below(&w->seed, limit);
}

static void add_register(Line *line, char file, uint32_t number) {
    text_format(&line->vcl, "%c%u", file, number);
    text_format(&line->plain, "v%c%02u", file, number);
}

static void add_both(Line *line, Str text) {
    text_add(&line->vcl, text);
    text_add(&line->plain, text);
}

static void add_dest(Writer *w, Line *line) {
    static const char *const dests[] = {".x", ".w", ".xy", ".zw", ".xyz", ".yw"};
    if (!line->sets_temporary && pick(w, 2)) add_both(line, str_from(dests[pick(w, 6)]));
}

static uint32_t pick_float(Writer *w) {
    return 1 + (w->float_temporaries && pick(w, 3) ? FLOATS + pick(w, w->float_temporaries)
                                                   : pick(w, FLOATS));
}

static void fill_in(Writer *w, Line *line, char kind) {
    const uint32_t next_temporary = 1 + FLOATS + w->float_temporaries;
    switch (kind) {
    case 'F': add_register(line, 'f', line->sets_temporary ? next_temporary : pick_float(w)); break;
    case 'G':
    case 'f': add_register(line, 'f', pick_float(w)); break;
    case 'I':
    case 'i': add_register(line, 'i', FIRST_INTEGER + pick(w, INTEGERS)); break;
    case 'T': add_register(line, 'i', INTEGER_TEMPORARY); break;
    case 'p': add_register(line, 'i', FIRST_POINTER + pick(w, POINTERS)); break;
    case 'P': add_register(line, 'i', line->pointer); break;
    case 'd': add_dest(w, line); break;
    case 'x': add_both(line, (Str){&"xyzw"[pick(w, 4)], 1}); break;
    case 'o': add_both(line, str_format(w->arena, "%d", (int)pick(w, 6) - 2)); break;
    case 'n': add_both(line, str_format(w->arena, "%u", pick(w, 200))); break;
    case 't': text_add(&line->vcl, pick(w, 4) ? STR("") : STR(":tag")); break;
    case 'L': add_register(line, 'i', LINK); break;
    default: add_register(line, 'i', FIRST_COUNTER + (uint32_t)(kind - '0')); break;
    }
}

static void add_plainly(Writer *w, Str text) {
    char name[8] = {};
    memcpy(name, text.chars, strcspn(text.chars, ". "));
    text_format(&w->plain, vu_find_opcode(name, true) ? " %s nop\n" : " nop %s\n", text.chars);
    text_add(&w->plain, STR(" nop nop\n nop waitq\n nop waitp\n"));
}

static void write_random_line(Writer *w);

static void write_lines(Writer *w, const char *pattern) {
    while (*pattern) {
        const Str part = {pattern, strcspn(pattern, "|")};
        pattern += part.length + (pattern[part.length] == '|');
        if (str_equal(part, STR("$*"))) {
            if (!pick(w, 3)) write_random_line(w);
            continue;
        }
        Line line = {{w->arena}, {w->arena}, FIRST_POINTER + pick(w, POINTERS)};
        line.sets_temporary = memchr(part.chars, 'F', part.length) &&
                              w->float_temporaries < FLOAT_TEMPORARIES &&
                              (w->may_trust || pick(w, 3));
        for (uint32_t at = 0; at < part.length; at++)
            if (part.chars[at] == '$') fill_in(w, &line, part.chars[++at]);
            else add_both(&line, str_slice(part, at, at + 1));
        w->float_temporaries += line.sets_temporary;
        w->lines_left -= w->lines_left > 0;
        text_format(&w->vcl, " %s\n", line.vcl.chars);
        add_plainly(w, text_str(&line.plain));
    }
}

PRINTF_LIKE(2) static void write_format(Writer *w, const char *format, ...) {
    Text pattern = {w->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&pattern, format, arguments);
    va_end(arguments);
    write_lines(w, pattern.chars);
}

static void write_random_line(Writer *w) {
    if (pick(w, 16) < w->timed_share) write_lines(w, timed_lines[pick(w, COUNT_OF(timed_lines))]);
    else if (pick(w, 3)) write_lines(w, float_lines[pick(w, COUNT_OF(float_lines))]);
    else write_lines(w, integer_lines[pick(w, COUNT_OF(integer_lines))]);
}

static void write_label(Writer *w, uint32_t label) {
    text_format(&w->vcl, "at%u:\n", label);
    text_format(&w->plain, "at%u:\n", label);
    w->float_temporaries = 0;
}

static void write_run(Writer *w, uint32_t longest) {
    for (uint32_t count = pick(w, longest + 1); count-- && w->lines_left;) write_random_line(w);
}

static void write_code(Writer *w, uint32_t depth);

static void write_choice(Writer *w, uint32_t depth) {
    static const char *const tests[] = {"ibeq $i,$i", "ibne $i,vi00", "ibltz $i",
                                        "ibgtz $i",   "iblez $i",     "ibgez $i"};
    const uint32_t otherwise = w->labels++, end = w->labels++;
    write_format(w, "%s,at%u", tests[pick(w, COUNT_OF(tests))], otherwise);
    write_code(w, depth + 1);
    const bool has_else = pick(w, 2);
    if (has_else) write_format(w, "b at%u", end);
    write_label(w, otherwise);
    if (has_else) write_run(w, 4);
    write_label(w, end);
}

static void write_loop(Writer *w, uint32_t depth) {
    const uint32_t start = w->labels++, turns = 1 + pick(w, 5);
    const bool counts_first = pick(w, 2);
    write_format(w, "iaddiu $%u,vi00,%u", depth, turns);
    if (!pick(w, 3)) write_lines(w, "iaddiu $p,vi00,470+$o|iaddiu $p,vi00,490+$o");
    // Results that are still on their way as the loop begins.
    if (!pick(w, 3)) write_random_line(w);
    write_label(w, start);
    if (w->may_trust) text_add(&w->vcl, STR(" --LoopCS 1,1\n"));
    if (counts_first) write_format(w, "isubiu $%u,$%u,1", depth, depth);
    if (pick(w, 3)) write_run(w, 22);
    else write_code(w, depth + 1);
    if (!counts_first) write_format(w, "isubiu $%u,$%u,1", depth, depth);
    write_format(w, pick(w, 2) ? "ibgtz $%u,at%u" : "ibne $%u,vi00,at%u", depth, start);
}

static void write_stop(Writer *w, const char *directive) {
    text_format(&w->vcl, " %s\n", directive);
    text_add(&w->plain, STR(" nop[e] nop\n nop nop\n"));
}

static void write_code(Writer *w, uint32_t depth) {
    for (uint32_t parts = 1 + pick(w, depth ? 2 : 5); parts-- && w->lines_left;) {
        const uint32_t kind = pick(w, 16);
        write_run(w, 8);
        if (depth == DEPTH) return;
        if (kind < 8) write_loop(w, depth);
        else if (kind < 12) write_choice(w, depth);
        else if (kind == 12) write_stop(w, "--cont");
        else if (kind == 13) text_add(&w->vcl, STR(" --barrier\n"));
        else if (w->has_routine) write_lines(w, "bal $L,at0"), w->float_temporaries = 0;
    }
}

// Loads every register, or stores some.
static void write_transfers(Writer *w, bool stores) {
    for (uint32_t i = 1; i < FLOATS + FIRST_COUNTER; i++) {
        const bool is_float = i <= FLOATS;
        const uint32_t number = is_float ? i : i - FLOATS;
        Line line = {{w->arena}, {w->arena}};
        if ((!is_float && number < FIRST_INTEGER) || (stores && pick(w, 2))) continue;
        const bool is_constant = !stores && !is_float && number >= FIRST_POINTER;
        const char *names[2][2] = {{"ilw.x ", "isw.x "}, {"lq ", "sq "}};
        add_both(&line, str_from(is_constant ? "iaddiu " : names[is_float][stores]));
        add_register(&line, is_float ? 'f' : 'i', number);
        add_both(&line, is_constant ? str_format(w->arena, ",vi00,%u", POINTED_AT + pick(w, 12))
                                    : str_format(w->arena, ",%u(vi00)", RESULTS + i));
        text_format(&w->vcl, " %s\n", line.vcl.chars);
        add_plainly(w, text_str(&line.plain));
    }
}

static void write_program(Writer *w) {
    w->timed_share = pick(w, 3) * 3;
    w->has_routine = !pick(w, 3);
    w->may_trust = pick(w, 2);
    write_transfers(w, false);
    write_lines(w, "fcset 0|loi 2|mul acc,$f,$f|div q,$f[$x],$f[$x]|esum p,$f");
    if (w->has_routine) {
        write_lines(w, "b at1");
        write_label(w, 0);
        write_run(w, 8);
        write_lines(w, "jr $L");
        write_label(w, 1);
    }
    write_code(w, 0);
    write_transfers(w, true);
    write_lines(w, "isw.x vi00,1(vi00)");
    write_stop(w, "--exit\n --endexit");
}

static mc_machine *run(const char *name, const char *source, const char *schedule, uint64_t seed) {
    mc_sketch *sketch = mc_sketch_new();
    uint32_t data[VU_MEMORY_BYTES / 4] = {0x8000};
    // Floats near 1, whose low halves are often small or equal.
    for (size_t i = 4; i < COUNT_OF(data); i++)
        data[i] = 0x3f000000 + (random_next(&seed) & (i % 3 ? 0x81ff8003 : 0x81ffffff));
    mc_sketch_add_file(sketch, name, source, (uint32_t)strlen(source));
    mc_sketch_add_file(sketch, "data.dat", data, sizeof data);
    mc_sketch_set(sketch, "schedule", schedule, 1);
    mc_program *program = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    if (*program_diagnostics(program)) fail_msg("%s\n%s", source, program_diagnostics(program));
    mc_machine *machine = mc_machine_start(program, false);
    mc_program_free(program);
    run_frames(machine, 3);
    return machine;
}

// False if the program breaks the promise of its --LoopCS, and is told so.
static bool check_program(uint64_t number) {
    Arena arena = {};
    Writer w = {number * 0x9e3779b97f4a7c15, &arena, {&arena}, {&arena}, 2, 200};
    write_program(&w);
    mc_machine *plain = run("main.vsm", w.plain.chars, "fast", number);
    mc_machine *scheduled = run("main.vcl", w.vcl.chars, number % 8 ? "fast" : "in-order", number);
    const char *notes = machine_diagnostics(scheduled);
    const bool is_fair = !strstr(notes, "--LoopCS");
    const bool differs = memcmp(get_memory(plain, "vu1.data"), get_memory(scheduled, "vu1.data"),
                                VU_MEMORY_BYTES) != 0;
    if (is_fair ? differs || *notes : !w.may_trust) {
        printf("%s", w.vcl.chars);
        fail_msg("program %llu, above, goes wrong when scheduled\n%s", (unsigned long long)number,
                 notes);
    }
    mc_machine_free(plain);
    mc_machine_free(scheduled);
    arena_free(&arena);
    return is_fair;
}

TEST(scheduled_code_gives_what_its_lines_say) {
    const uint64_t first = from_environment("VCL_FIRST_SEED", 1);
    const uint64_t count = from_environment("VCL_PROGRAMS", 300);
    uint64_t compared = 0;
    for (uint64_t number = first; number < first + count; number++)
        compared += check_program(number);
    printf("%llu programs compared\n", (unsigned long long)compared);
    assert_true(compared >= count * 3 / 4);
}

RUN_TESTS(T(scheduled_code_gives_what_its_lines_say))
