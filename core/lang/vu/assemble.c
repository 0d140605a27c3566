// The dual-issue assembler. Each line is one pair, and nothing is reordered.
#include "lang/vu/assembly.h"

typedef struct {
    uint64_t words;
    SourceSite site;
} Pair;

typedef struct {
    VuAssembly assembly;
    LIST(Pair) pairs;
    LIST(Symbol) labels;
} Assembler;

static void begin(VuAssembly *assembly) {
    Assembler *assembler = (Assembler *)assembly;
    assembler->pairs.count = assembler->labels.count = 0;
}

static void define_label(VuAssembly *assembly, const VuLabel *label) {
    Assembler *assembler = (Assembler *)assembly;
    const uint32_t pair = assembler->pairs.count;
    asm_define(&label->at, label->name, (AsmValue){pair}, false)->kind = VU_CODE_LABEL;
    LIST_PUSH(assembly->as->arena, assembler->labels,
              (Symbol){label->name, "vu1.code", pair * VU_PAIR_BYTES, 0, asm_position(&label->at)});
}

static void add_pair(Assembler *assembler, const AsmScanner *at, uint64_t words) {
    if (assembler->pairs.count == VU_PAIRS)
        asm_error(at, "the code is longer than the %d pairs that VU1 holds", VU_PAIRS);
    LIST_PUSH(at->as->arena, assembler->pairs, (Pair){words, asm_site(at)});
}

// A pair given as bits: the lower word, then the upper.
static void read_words(Assembler *assembler, AsmScanner *line) {
    const AsmScanner at = *line;
    const uint32_t lower = (uint32_t)asm_integer(line, INT32_MIN, UINT32_MAX, "a word");
    if (!asm_expect(line, ",")) return;
    const uint64_t upper = (uint32_t)asm_integer(line, INT32_MIN, UINT32_MAX, "a word");
    if (asm_expect_end(line)) add_pair(assembler, &at, upper << 32 | lower);
}

static void align(Assembler *assembler, AsmScanner *line) {
    const AsmScanner at = *line;
    const uint32_t bytes = 1U << asm_integer(line, 0, 14, "the power of two");
    if (!asm_expect_end(line)) return;
    while (assembler->pairs.count * VU_PAIR_BYTES % bytes && assembler->pairs.count < VU_PAIRS)
        add_pair(assembler, &at, 0);
}

static bool read_directive(Assembler *assembler, AsmScanner *line) {
    static const char *const ignored[] = {".vu",      ".global", ".globl", ".text",
                                          ".section", ".type",   ".size"};
    const AsmScanner at = *line;
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        if (asm_accept(line, ignored[i])) return true;
    if (asm_accept(line, ".align") || asm_accept(line, ".p2align")) align(assembler, line);
    else if (asm_accept(line, ".word")) read_words(assembler, line);
    else if (asm_accept(line, "--enter") || asm_accept(line, ".syntax") ||
             asm_accept(line, ".init_vf_all"))
        asm_error(&at, "this is VCL, so the file's name must end in .vcl");
    else return false;
    return true;
}

static void read_statement(VuAssembly *assembly, AsmScanner *line) {
    Assembler *assembler = (Assembler *)assembly;
    const AsmScanner at = *line;
    VuParsed halves[2];
    if (read_directive(assembler, line)) return;
    const bool is_valid = vu_parse_pair(assembly, line, assembler->pairs.count, halves);
    add_pair(assembler, &at,
             is_valid ? vu_encode(
                            &(VuPair){halves[0].instruction, halves[1].instruction, halves[0].bits})
                      : 0);
}

void vu_assemble(Build *build, const File *file, VuProgram *program) {
    Assembler assembler = {
        {.program = program, .begin = begin, .label = define_label, .statement = read_statement}};
    if (!vu_read_source(build, file, &assembler.assembly)) return;
    for (uint32_t i = 0; i < assembler.pairs.count; i++) {
        const Pair *pair = &assembler.pairs.items[i];
        vu_add_pair(build, program, pair->words, pair->site, pair->site);
    }
    for (uint32_t i = 0; i < assembler.labels.count; i++)
        build_add_symbol(build, assembler.labels.items[i]);
}
