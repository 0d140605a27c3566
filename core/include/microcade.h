// Microcade's core: builds a sketch for a console, and runs it frame by frame.
//
//     mc_sketch *sketch = mc_sketch_new();
//     mc_sketch_add_file(sketch, "main.vcl", source, length);
//     mc_program *program = mc_build(sketch, 1, NULL);
//     mc_machine *machine = mc_machine_start(program, false);
//     if (machine && mc_machine_run_frame(machine)) show(mc_machine_picture(machine));
//
// The core uses no files, clock, threads or globals, and the same input gives the same bytes on
// every host. Text is UTF-8. A function that makes an object returns NULL if memory runs out.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mc_sketch mc_sketch;
typedef struct mc_cache mc_cache;
typedef struct mc_program mc_program;
typedef struct mc_machine mc_machine;
typedef struct mc_snapshot mc_snapshot;
typedef struct mc_debugger mc_debugger;

// Bytes that belong to the object which they came from.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} mc_bytes;

typedef struct {
    const char *name;
    mc_bytes content;
} mc_file;

// Lines and columns count from 1, and columns count characters. Without a place, `file` is "".
typedef struct {
    const char *file;
    uint32_t line, column;
} mc_position;

typedef struct {
    bool is_error;
    mc_position position;
    const char *message;
} mc_diagnostic;

// Rows of R, G, B, A bytes.
typedef struct {
    uint32_t width, height;
    const uint8_t *pixels;
} mc_picture;

// A range of a memory, in bytes.
typedef struct {
    const char *memory;
    uint32_t address, size;
} mc_symbol;

// A register of up to 128 bits, least significant word first.
typedef struct {
    uint32_t words[4];
} mc_value;

// ---- Sketches. Each function copies what it is given.

mc_sketch *mc_sketch_new(void);
void mc_sketch_free(mc_sketch *sketch);
// A name is a path inside the sketch, with forward slashes. This says why one will not do, or NULL.
const char *mc_sketch_name_fault(const mc_sketch *sketch, const char *name);
// False for such a name, and past the limits of 2,000 files and 32 MiB.
bool mc_sketch_add_file(mc_sketch *sketch, const char *name, const void *bytes, uint32_t size);
// The host decodes text and images: these attach the result to the file that was added last.
bool mc_sketch_set_text(mc_sketch *sketch, const char *text, uint32_t size);
bool mc_sketch_set_picture(mc_sketch *sketch, const uint8_t *pixels, uint32_t width,
                           uint32_t height);
// A setting of sketch.json, such as "console", and the line there that holds it.
bool mc_sketch_set(mc_sketch *sketch, const char *key, const char *value, uint32_t line);
// False past the last file.
bool mc_sketch_file(const mc_sketch *sketch, uint32_t index, mc_file *file);
// "ps2", "n64" or "md". If the sketch does not tell, NULL, and `why_not` says what is missing.
const char *mc_sketch_console(mc_sketch *sketch, mc_diagnostic *why_not);

// ---- Links

// The sketch's files as the bytes of a link. The size is 0 if they are too large for one.
mc_bytes mc_link_pack(mc_sketch *sketch);
// Adds a link's files to an empty sketch and returns NULL, or adds none and says what is wrong.
const char *mc_link_unpack(mc_sketch *sketch, const void *bytes, uint32_t size);

// ---- Help

// What each word of "vu", "rsp" or "m68k" does, from the tables that drive the chips: a line for
// each, with its name, syntax and description between tabs. The caller frees it with free().
char *mc_help(const char *language);

// ---- Programs

// Keeps work between builds, such as the parsed state of our headers. It changes no result.
mc_cache *mc_cache_new(void);
void mc_cache_free(mc_cache *cache);

// `seed` seeds rand(), at build time and in machines. `cache` may be NULL.
mc_program *mc_build(mc_sketch *sketch, uint32_t seed, mc_cache *cache);
// Machines keep their program alive, so it may be freed before them.
void mc_program_free(mc_program *program);
bool mc_program_ok(const mc_program *program);
bool mc_program_diagnostic(const mc_program *program, uint32_t index, mc_diagnostic *diagnostic);
// What the sketch printed while it was built.
mc_bytes mc_program_output(const mc_program *program);
// Where a variable or a label lies. False if there is none of that name.
bool mc_program_symbol(const mc_program *program, const char *name, mc_symbol *symbol);
// The files for a real console.
bool mc_program_export(const mc_program *program, uint32_t index, mc_file *file);

// Our own files, which a sketch for `console` can include.
bool mc_sdk_file(const char *console, uint32_t index, mc_file *file);

// ---- Machines

// NULL if the program has errors. With `keep_origins`, the machine remembers who wrote each word,
// which puts hardware notes at their lines and is what the debugger needs.
mc_machine *mc_machine_start(mc_program *program, bool keep_origins);
// The name of each board that this build has, and NULL past the last.
const char *mc_board_name(uint32_t index);
// A board with no program, to be driven through its registers, memories and ports.
mc_machine *mc_machine_power_on(const char *board);
void mc_machine_free(mc_machine *machine);

// False once the sketch has failed; the diagnostics say why.
bool mc_machine_run_frame(mc_machine *machine);
uint32_t mc_machine_frame(const mc_machine *machine);
double mc_machine_frame_rate(const mc_machine *machine);
// The last finished frame. It stays valid until the machine next runs.
mc_picture mc_machine_picture(mc_machine *machine);
// Run-time errors and hardware notes, in the order of their first occurrence.
bool mc_machine_diagnostic(const mc_machine *machine, uint32_t index, mc_diagnostic *diagnostic);
// What the sketch has printed since the last call.
mc_bytes mc_machine_take_output(mc_machine *machine);

// The name of bit `bit` of the pad, or NULL if it has none.
const char *mc_machine_button(const mc_machine *machine, uint32_t bit);
void mc_machine_set_pad(mc_machine *machine, uint32_t buttons);

// These return NULL past the last.
const char *mc_machine_register_name(const mc_machine *machine, uint32_t index, uint32_t *bits);
const char *mc_machine_memory_name(const mc_machine *machine, uint32_t index, uint32_t *size);

// These return false for a name that the machine lacks or a range outside the memory.
bool mc_machine_get(mc_machine *machine, const char *name, mc_value *value);
bool mc_machine_set(mc_machine *machine, const char *name, mc_value value);
bool mc_machine_memory(mc_machine *machine, const char *name, mc_bytes *content);
bool mc_machine_load(mc_machine *machine, const char *name, uint32_t address, const void *bytes,
                     uint32_t size);
// The line that last wrote the word at `address`. False if that is not known.
bool mc_machine_origin(mc_machine *machine, const char *name, uint32_t address,
                       mc_position *position);
// Sends bytes to a command port, or runs one chip. Also false if the machine fails.
bool mc_machine_feed(mc_machine *machine, const char *port, const void *bytes, uint32_t size);
bool mc_machine_run(mc_machine *machine, const char *what, uint32_t count);
// Whether a register, memory, port or runnable part has this name.
bool mc_machine_has(const mc_machine *machine, const char *name);

// ---- Snapshots. One shares every page that has not changed with the one before.

mc_snapshot *mc_snapshot_take(mc_machine *machine);
// The snapshot must come from this machine.
void mc_snapshot_restore(mc_machine *machine, mc_snapshot *snapshot);
void mc_snapshot_free(mc_snapshot *snapshot);

// ---- The debugger: a machine that remembers its past, and answers questions about the frame that
// it ran last. Answers are JSON, as docs/api.md describes, and last until the next call. NULL means
// that memory ran out.

typedef enum { MC_MOVE_INSTRUCTION, MC_MOVE_LINE, MC_MOVE_OVER, MC_MOVE_OUT, MC_MOVE_STOP } mc_move;
typedef enum { MC_BY_PRIMITIVE, MC_BY_COMMAND, MC_BY_SCANLINE, MC_BY_STEP } mc_scrub;

// NULL if the program has errors.
mc_debugger *mc_debugger_start(mc_program *program);
void mc_debugger_free(mc_debugger *debugger);
// For the pad and for reading. Only the debugger may run it, restore it or free it.
mc_machine *mc_debugger_machine(mc_debugger *debugger);
// Runs a frame with the machine's pad. If it meets a stop, the cursor is left there.
bool mc_debugger_run_frame(mc_debugger *debugger);
// Goes towards any frame with the pad as it was, and runs at most `most_frames` on the way.
bool mc_debugger_seek(mc_debugger *debugger, uint32_t frame, uint32_t most_frames);

// Breakpoints and watchpoints. False for an unknown file or memory, and past 256 of them.
void mc_debugger_clear_stops(mc_debugger *debugger);
bool mc_debugger_break_at(mc_debugger *debugger, const char *file, uint32_t line);
bool mc_debugger_watch(mc_debugger *debugger, const char *memory, uint32_t address, uint32_t size);
// The number of the instruction that is about to run, or -1 at the frame's end.
int32_t mc_debugger_cursor(const mc_debugger *debugger);
// These answer whether the cursor has arrived. A move may go on into another frame.
const char *mc_debugger_set_cursor(mc_debugger *debugger, int32_t step);
const char *mc_debugger_move(mc_debugger *debugger, mc_move move, bool backwards);

// About the whole frame. The answer for a pixel outside the picture is empty.
const char *mc_debugger_pick(mc_debugger *debugger, uint32_t x, uint32_t y);
const char *mc_debugger_line_pixels(mc_debugger *debugger, const char *file, uint32_t line);
const char *mc_debugger_absences(mc_debugger *debugger);
const char *mc_debugger_partial_picture(mc_debugger *debugger, mc_scrub by, uint32_t count);
const char *mc_debugger_commands(mc_debugger *debugger, uint32_t first, uint32_t count);
const char *mc_debugger_geometry(mc_debugger *debugger);
const char *mc_debugger_profile(mc_debugger *debugger);
const char *mc_debugger_listing(mc_debugger *debugger);
const char *mc_debugger_symbols(mc_debugger *debugger);
// About the machine at the cursor. Without a title, the inspectors' titles.
const char *mc_debugger_moment(mc_debugger *debugger);
const char *mc_debugger_memory(mc_debugger *debugger, const char *name, uint32_t address,
                               uint32_t rows);
const char *mc_debugger_inspect(mc_debugger *debugger, const char *title);
// The picture that the last answer has as `"picture": index`.
mc_picture mc_debugger_picture(const mc_debugger *debugger, uint32_t index);

#ifdef __cplusplus
}
#endif
