// The names of a finished assembly, for C and for the debugger.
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

// A label reaches to the next one, or to the end of its section.
static uint32_t size_of_label(const RspAssembler *rsp, const AsmSymbol *label) {
    const Map *symbols = &rsp->as->symbols;
    const int64_t start = *(int64_t *)map_get(&rsp->label_offsets, label->name);
    int64_t size = rsp->sections[label->kind - 1].extent - start;
    for (uint32_t i = 0; i < symbols->capacity; i++) {
        const AsmSymbol *other = symbols->entries[i].value;
        if (other && other->kind == label->kind && other->value.integer > label->value.integer &&
            is_public_label(rsp, other))
            size = MIN(size, other->value.integer - label->value.integer);
    }
    return (uint32_t)MAX(size, 0);
}

void rsp_add_labels(const RspAssembly *assembly) {
    const RspAssembler *rsp = assembly->assembler;
    const Map *symbols = &rsp->as->symbols;
    // More than one for each word would only slow the build down.
    uint32_t room = 2 * RSP_MEMORY_BYTES / 4;
    for (uint32_t i = 0; i < symbols->capacity && room; i++) {
        const AsmSymbol *label = symbols->entries[i].value;
        if (!is_public_label(rsp, label)) continue;
        const uint32_t address = label->value.integer & RSP_ADDRESS_MASK;
        build_add_symbol(
            rsp->as->build,
            (Symbol){label->name, rsp->sections[label->kind - 1].is_text ? "rsp.imem" : "rsp.dmem",
                     address, MIN(size_of_label(rsp, label), RSP_MEMORY_BYTES - address),
                     label->position});
        room--;
    }
}

static void add_alias(const RspAssembly *assembly, Str name, AsmScanner text, uint32_t first_bank,
                      RspAliases *aliases) {
    Arena *kept = text.as->build->kept;
    RspAlias alias = {.first_bank = first_bank, .banks = assembly->overlays};
    VectorOperand vector = {0};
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
