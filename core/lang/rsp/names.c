// The names of a finished assembly, for C and for the debugger.
#include <stdlib.h>

#include "lang/rsp/assembler.h"

enum { ALIAS_LIMIT = 1000 };

bool rsp_find_value(const RspAssembly *assembly, Str name, int64_t *value, const char **hint) {
    const RspAssembler *rsp = assembly->assembler;
    const Equate *equate = map_get(&rsp->pass.texts, name);
    AsmScanner scanner = asm_scan(rsp->as, (AsmLine){equate ? equate->text : name});
    const AsmValue found = asm_expression(&scanner);
    *value = found.integer;
    if (!found.is_unknown && !found.is_real && asm_at_end(&scanner)) return true;
    Suggestion suggestion = {name};
    suggestion_offer_keys(&suggestion, &rsp->label_offsets);
    *hint = did_you_mean(rsp->as->arena, &suggestion);
    return false;
}

static bool is_public_label(const RspAssembler *rsp, const AsmSymbol *symbol) {
    return symbol && symbol->defined_in && symbol->kind && symbol->kind != KIND_FROM_C &&
           rsp->sections[symbol->kind - 1].is_kept &&
           !memchr(symbol->name.chars, ' ', symbol->name.length);
}

static int compare_labels(const void *a, const void *b) {
    const AsmSymbol *x = *(const AsmSymbol *const *)a, *y = *(const AsmSymbol *const *)b;
    if (x->kind != y->kind) return x->kind < y->kind ? -1 : 1;
    if (x->value.integer != y->value.integer) return x->value.integer < y->value.integer ? -1 : 1;
    return str_compare(x->name, y->name);
}

// A label reaches to the `next` one, which may be nullptr, or to the end of its section.
static void add_label(const RspAssembler *rsp, const AsmSymbol *label, const AsmSymbol *next) {
    const Section *section = &rsp->sections[label->kind - 1];
    const uint32_t address = label->value.integer & RSP_ADDRESS_MASK;
    int64_t size = section->extent - *(int64_t *)map_get(&rsp->label_offsets, label->name);
    if (next && next->kind == label->kind)
        size = MIN(size, next->value.integer - label->value.integer);
    build_add_symbol(rsp->as->build,
                     (Symbol){label->name, section->is_text ? "rsp.imem" : "rsp.dmem", address,
                              (uint32_t)MIN(MAX(size, 0), RSP_MEMORY_BYTES - address),
                              label->position});
}

void rsp_add_labels(const RspAssembly *assembly) {
    const RspAssembler *rsp = assembly->assembler;
    const Map *symbols = &rsp->as->symbols;
    LIST(const AsmSymbol *) labels = {};
    for (uint32_t i = 0; i < symbols->capacity; i++) {
        const AsmSymbol *symbol = symbols->entries[i].value;
        if (is_public_label(rsp, symbol)) LIST_PUSH(rsp->as->arena, labels, symbol);
    }
    if (labels.count) qsort(labels.items, labels.count, sizeof *labels.items, compare_labels);
    for (uint32_t i = 0, next = 0; i < labels.count; i++) {
        const AsmSymbol *label = labels.items[i];
        while (next < labels.count &&
               (next <= i || (labels.items[next]->kind == label->kind &&
                              labels.items[next]->value.integer == label->value.integer)))
            next++;
        add_label(rsp, label, next < labels.count ? labels.items[next] : nullptr);
    }
}

static void add_alias(const RspAssembly *assembly, Str name, AsmScanner text, uint32_t first_bank,
                      RspAliases *aliases) {
    Arena *kept = text.as->build->kept;
    RspAlias alias = {.first_bank = first_bank, .banks = assembly->overlays};
    VectorOperand vector = {};
    if (!rsp_take_scalar(&text, &alias.number)) {
        if (!rsp_take_vector(&text, &vector) || vector.kind != PICK_NONE) return;
        alias.is_vector = true;
        alias.number = vector.number;
    }
    if (!name.length || aliases->count == ALIAS_LIMIT) return;
    alias.name = str_copy(kept, name);
    LIST_PUSH(kept, *aliases, alias);
}

void rsp_add_aliases(const RspAssembly *assembly, uint32_t first_bank, RspAliases *aliases) {
    const RspAssembler *rsp = assembly->assembler;
    for (uint32_t i = 0; i < rsp->pass.texts.capacity; i++) {
        const Equate *equate = rsp->pass.texts.entries[i].value;
        if (equate)
            add_alias(assembly, equate->name, asm_scan(rsp->as, (AsmLine){equate->text}),
                      first_bank, aliases);
    }
    for (const char *at = rsp->file->text.chars; (at = strstr(at, "#define"));) {
        at += strlen("#define");
        AsmScanner line = asm_scan(rsp->as, (AsmLine){{at, (uint32_t)strcspn(at, "#\r\n")}});
        const Str name = asm_name(&line);
        add_alias(assembly, name, line, first_bank, aliases);
    }
}
