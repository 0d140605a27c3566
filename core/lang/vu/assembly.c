// Walks the lines of either language: labels, constants and data here, and code through the hooks.
#include "lang/vu/assembly.h"

static const AsmSyntax vsm_syntax = {.name_starts = ".",
                                     .operators = asm_c_operators,
                                     .radixes = vu_radixes,
                                     .has_reals = true,
                                     .zero_starts_octal = true};
static const AsmSyntax vcl_syntax = {.name_starts = ".",
                                     .operators = asm_c_operators,
                                     .radixes = vu_radixes,
                                     .has_reals = true,
                                     .symbols_ignore_case = true};

void vu_add_pair(Build *build, VuProgram *program, uint64_t words, SourceSite upper,
                 SourceSite lower) {
    SourceMap *map = &build->program->source_map;
    source_map_add(map, build->kept, vu_origin(program->pairs, false), lower);
    source_map_add(map, build->kept, vu_origin(program->pairs, true), upper);
    program->code[program->pairs++] = words;
}

static void name_code(VuAssembly *assembly) {
    vu_close_tag(assembly, false);
    for (uint32_t i = 0; i < assembly->labels.count; i++)
        assembly->label(assembly, &assembly->labels.items[i]);
    assembly->labels.count = 0;
}

static bool accept_assignment(AsmScanner *line) {
    return asm_accept(line, "=") || asm_accept(line, ".equ") || asm_accept(line, ".assign") ||
           asm_accept(line, ".set");
}

// constant: name = value | name .equ value | .equ name, value
static bool read_constant(AsmScanner line) {
    const bool is_prefixed = accept_assignment(&line);
    const AsmScanner at = line;
    const Str name = asm_name(&line);
    if (!is_prefixed) asm_accept(&line, ":");
    if (!is_prefixed && !(name.length && accept_assignment(&line))) return false;
    if (is_prefixed && !asm_expect(&line, ",")) return true;
    const AsmValue value = asm_expression(&line);
    if (asm_expect_end(&line)) asm_define(&at, name, value, true);
    return true;
}

// gasp takes a word in the first column as a label even with no colon.
static bool is_bare_label(AsmScanner after, Str name) {
    if (name.chars != after.line.text.chars || name.chars[0] == '.' || vu_is_mnemonic(name))
        return false;
    return asm_at_end(&after) || (asm_peek(&after, 0) != ',' && vu_is_mnemonic(asm_name(&after)));
}

static void read_labels(VuAssembly *assembly, AsmScanner *line) {
    for (;;) {
        AsmScanner after = *line;
        const Str name = asm_name(&after);
        if (!name.length || !(asm_accept(&after, ":") || is_bare_label(after, name))) return;
        LIST_PUSH(line->as->arena, assembly->labels, (VuLabel){name, *line});
        *line = after;
    }
}

static void read_line(VuAssembly *assembly, AsmScanner line) {
    if (read_constant(line)) return;
    read_labels(assembly, &line);
    if (asm_at_end(&line)) return;
    AsmScanner operands = line;
    const Str word = asm_name(&operands);
    if (vu_is_data_directive(word)) {
        vu_declare_data(assembly, word, &operands);
    } else {
        name_code(assembly);
        assembly->statement(assembly, &line);
    }
}

static void read_pass(Asm *as) {
    VuAssembly *assembly = as->user;
    vu_begin_data(assembly);
    assembly->begin(assembly);
    for (uint32_t i = 0; i < assembly->lines.count; i++)
        read_line(assembly, asm_scan(as, assembly->lines.items[i]));
    name_code(assembly);
}

// Those of gasp have been put in as text already, but not on the lines before them.
static void predefine_names(Asm *as, const Map *constants) {
    const Program *program = as->build->program;
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        const Symbol *from_c = &program->symbols.items[i];
        asm_predefine(as, from_c->name, from_c->address / VU_QUADWORD_BYTES);
    }
    for (uint32_t i = 0; i < constants->capacity; i++) {
        AsmSymbol *constant = constants->entries[i].value;
        if (constant) map_put(&as->predefined, constant->name, constant);
    }
}

bool vu_read_source(Build *build, const File *file, VuAssembly *assembly) {
    const uint32_t errors_before = build->program->diagnostics.error_count;
    Map constants = {};
    assembly->lines = vu_preprocess(build, file, &constants);
    if (build->program->diagnostics.error_count != errors_before) return false;
    assembly->as = asm_new(build, assembly->alias ? &vcl_syntax : &vsm_syntax, assembly);
    assembly->whole_names = assembly->code_labels = (Map){build->scratch, true};
    predefine_names(assembly->as, &constants);
    if (!asm_run_passes(assembly->as, read_pass)) return false;
    vu_store_data(assembly);
    return true;
}
