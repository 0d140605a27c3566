// The C compiler: turns a sketch's C files into data for a memory and code for the machine in
// vm/vm.h. An int, a long and a pointer have 32 bits, and a pointer is an address in that memory.
//
//     const CProgram *code = c_compile(build, &target, build_files_ending(build, STR(".c")));
//     if (code) details->draw = c_find_function(code, "draw");
#pragma once

#include "lang/build.h"

typedef struct CProgram CProgram;
typedef struct Vm Vm;

// An argument or a result. Pointers, and integers of up to 32 bits, are in `u32` and `i32`.
typedef union {
    uint64_t u64;
    int64_t i64;
    uint32_t u32;
    int32_t i32;
    float f32;
    double f64;
} CValue;

// A function that the board supplies. C may call it with or without a declaration, and a program's
// own function of that name wins.
typedef struct {
    const char *name;
    // The result and then each parameter: v void, i int, u unsigned, p pointer, l long long,
    // f float, d double. "vpu" is void (void *, unsigned).
    const char *signature;
    // To stop the program, call vm_fail.
    CValue (*call)(Vm *vm, const CValue *arguments);
} CHostFunction;

// A macro whose replacement the console's build writes, such as the texels of a picture. It gets
// the text of each argument, with macros expanded, and reports its own errors at `position`. In the
// replacement, `= __builtin_blob(N)` fills a static array with the build's blob of that number.
typedef struct {
    const char *name;
    Str (*expand)(Build *build, Position position, const Str *arguments, uint32_t count);
} CHostMacro;

// The program keeps `memory` and `functions`, so they must be static. Lists may be nullptr, and end
// with a nullptr name.
typedef struct {
    bool big_endian;
    const char *memory;
    // The pointer to the memory's first byte; never 0. Pointers may reach all of the memory.
    uint32_t base;
    // Bits that a pointer may have set and still mean the same byte: 0x20000000 for KSEG1.
    uint32_t alias_bits;
    // Offsets in the memory. Data lies from `start` up, then the heap, and the stack ends at `end`.
    uint32_t start, end, stack_size;
    // Puts the stack before the heap. The memory then grows with the heap, and can have no
    // snapshots.
    bool heap_is_last;
    // Lines such as "#define _MIPS_SZLONG 32\n", read before each file. May be nullptr.
    const char *predefined;
    // What to suggest for a name from one of the console's headers in a folder. May be nullptr.
    const char *main_header;
    // C files of the SDK, such as "gu.c". Only the functions that the program reaches are compiled.
    const char *const *libraries;
    const CHostFunction *functions;
    const CHostMacro *macros;
} CTarget;

// A function or a variable at file scope.
typedef struct {
    Str name;
    Position position;
    // A pointer, as the program sees it. A variable's offset in the memory is this less `base`.
    uint32_t address;
    uint32_t size;            // of a variable
    uint32_t parameter_count; // of a function
    bool returns_value;
} CSymbol;

// Adds the data's Images, a Symbol for each variable, and source map ranges to the build's program.
// The result is in the kept arena. It is nullptr if the C has errors.
const CProgram *c_compile(Build *build, const CTarget *target, FileList files);

// The size that the memory must have at the start.
uint32_t c_memory_needed(const CProgram *program);

// What the sketch defines under `name`, static or not, or nullptr. The C library's own names, which
// start with __microcade_, are found too if the program reaches them.
const CSymbol *c_find_function(const CProgram *program, const char *name);
const CSymbol *c_find_variable(const CProgram *program, const char *name);

// Whether a macro of this name was expanded, directly or through another.
bool c_used_macro(const CProgram *program, const char *name);
// Whether any macro that the SDK's file `header` defines was, as in "PR/gs2dex.h". With a `prefix`
// other than "", only the macros whose names start with it count.
bool c_used_macro_of(const CProgram *program, const char *header, const char *prefix);
