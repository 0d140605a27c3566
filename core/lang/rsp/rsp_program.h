// RSP assembly, in the dialect of armips or in GNU's as libdragon uses it, and back again.
//
//     const RspAssembly *assembly = rsp_assemble(build, file, &outside);
//     if (!build_failed(build)) rsp_add_labels(assembly);
#pragma once

#include "lang/build.h"
#include "n64/rsp/isa.h"

// With its overlays.
enum { RSP_IMAGE_LIMIT = 65536 };
// Where a task's loader puts the code.
enum { RSP_TASK_START = 0x80 };

typedef struct RspAssembler RspAssembler;

// Where a word comes from. Code in the same `overlay` has no two words at one address.
typedef struct {
    SourceSite site;
    uint16_t address, overlay;
} RspWord;

typedef struct {
    Str name;
    uint32_t start, size; // the address of its first byte in IMEM or DMEM, and its length
    uint8_t *bytes;
    RspWord *words;
} RspImage;

// It lies in the scratch arena.
typedef struct {
    RspImage text, data;
    LIST(RspImage) others; // further files for addresses that those two have taken
    uint32_t overlays;
    RspAssembler *assembler;
} RspAssembly;

// Names that the source may use without defining them.
typedef struct {
    Str name;
    uint32_t value;
    bool is_from_c; // its value may not be known yet, so it must not decide the length of any code
} RspConstant;

typedef LIST(RspConstant) RspConstants;

// Errors go to the build, and the result is then as much as could be made.
const RspAssembly *rsp_assemble(Build *build, const File *file, const RspConstants *outside);
// The value of a label or constant. If there is none, `hint` may suggest another name.
bool rsp_find_value(const RspAssembly *assembly, Str name, int64_t *value, const char **hint);
// Adds a Symbol to the program for each label.
void rsp_add_labels(const RspAssembly *assembly);
// Adds the names that `equ` and the file's own #define give to whole registers, in the kept arena.
void rsp_add_aliases(const RspAssembly *assembly, uint32_t first_bank, RspAliases *aliases);

// One statement for armips that assembles to `word` at `pc`, an address in IMEM from 0.
void rsp_disassemble(Text *out, uint32_t word, uint32_t pc);

extern const char rsp_scalar_names[RSP_REGISTERS][5];
// In armips and in libdragon.
extern const char *const rsp_control_names[RSP_CONTROLS][2];
