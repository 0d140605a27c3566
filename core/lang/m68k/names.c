// Which symbol a name means.
//
// A symbol's key is its name, but for these. A local label has its scope in front: "Parent.loop".
// A label that a macro keeps to itself has the call's number after it. What our own files define is
// kept apart, as the predefined names, so that the sketch's names replace them.
#include <stdlib.h>

#include "lang/m68k/assembler.h"

// Each use of a local label looks up its scope's name too, so a long one would be slow.
enum { NAME_LIMIT = 255 };

static bool is_local(Str name) {
    return name.length && (name.chars[0] == '.' || name.chars[0] == '@');
}

static bool is_ours(const AsmScanner *at) {
    return build_file(at->as->build, asm_position(at).file)->is_sdk;
}

// These two are only valid until the next of their calls.
static Str scoped(Assembler *m, Str name) {
    if (!is_local(name)) return name;
    m->key.length = 0;
    text_add(&m->key, m->pass.scope);
    text_add_char(&m->key, '.');
    text_add(&m->key, str_slice(name, 1, name.length));
    return text_str(&m->key);
}

static Str kept_by(Assembler *m, const AsmCall *call, Str name) {
    m->key.length = 0;
    text_format(&m->key, "%.*s (%u)", STR_ARG(name), call->number);
    return text_str(&m->key);
}

static AsmSymbol *live(const Map *map, Str key) {
    AsmSymbol *symbol = map_get(map, key);
    return symbol && symbol->defined_in ? symbol : nullptr;
}

Str m68k_take_name(AsmScanner *scanner) {
    const Str name = asm_name(scanner);
    if (!name.length || asm_peek(scanner, 0) != '{') return name;
    Text text = {.arena = scanner->as->arena};
    text_add(&text, name);
    while (asm_peek(scanner, 0) == '{') {
        scanner->at++;
        m68k_add_value_text(&text, asm_expression(scanner));
        asm_expect(scanner, "}");
        text_add(&text, asm_take(scanner, ASM_NAME_PART));
    }
    return text_str(&text);
}

// ---- Finding

static AsmSymbol *find_shared(const Assembler *m, Str key, bool prefers_any_case) {
    AsmSymbol *own = live(&m->as->symbols, key);
    if (own) return own;
    AsmSymbol *ours = live(&m->as->predefined, key);
    if (ours && !prefers_any_case) return ours;
    AsmSymbol *folded = live(&m->folded, key);
    return folded && !(ours && folded->name.chars[0] == ' ') ? folded : ours;
}

AsmSymbol *m68k_find(const AsmScanner *at, Str name) {
    Assembler *m = assembler_of(at);
    if (!name.length) return nullptr;
    const AsmCall *call = at->line.call;
    for (call = call && map_get(&m->private_names, name) ? call : nullptr; call;
         call = call->line.call) {
        AsmSymbol *symbol = live(&m->as->symbols, kept_by(m, call, name));
        if (symbol) return symbol;
    }
    const bool in_our_file = is_ours(at);
    // Our files keep their own local labels and variables, and what only a short form can reach.
    AsmSymbol *ours = in_our_file ? live(&m->as->predefined, scoped(m, name)) : nullptr;
    if (ours && (is_local(name) || ours->kind == KIND_VARIABLE || m->pass.is_near)) return ours;
    return find_shared(m, scoped(m, name), m->dialect == DIALECT_ASM68K && !in_our_file);
}

bool m68k_is_defined(const AsmScanner *at, Str name) {
    const AsmSymbol *symbol = m68k_find(at, name);
    return symbol && symbol->defined_in == at->as->pass;
}

bool m68k_find_name(const M68kAssembly *assembly, Str name, uint32_t *value) {
    const AsmSymbol *symbol = find_shared(assembly->assembler, name, false);
    if (symbol) *value = (uint32_t)symbol->value.integer;
    return symbol != nullptr;
}

static AsmValue read_symbol(const AsmScanner *at, AsmSymbol *symbol) {
    symbol->read_in = at->as->pass;
    return symbol->value;
}

AsmValue m68k_name_value(const AsmScanner *at, Str name) {
    Assembler *m = assembler_of(at);
    AsmSymbol *symbol = m68k_find(at, name);
    if (symbol && symbol->kind != KIND_REGISTERS) return read_symbol(at, symbol);
    AsmScanner word = asm_at(at, name);
    word.end = MIN(word.at + name.length, word.end);
    if (m->as->pass == 1) return (AsmValue){.is_unknown = true};
    if (m68k_registers(word))
        asm_error(at, "`%.*s` is a register, and cannot be part of a number", STR_ARG(name));
    else if (is_local(name))
        asm_error(at, "`%.*s` is not defined between `%.*s` and the next label without a %c",
                  STR_ARG(name), STR_ARG(m->pass.scope), name.chars[0]);
    else asm_symbol_value(at, name);
    return (AsmValue){.is_unknown = true};
}

// ---- Defining

static void define_key(const AsmScanner *at, Str key, AsmValue value, NameKind kind,
                       bool is_shared) {
    Assembler *m = assembler_of(at);
    Asm *as = m->as;
    const bool is_predefined = is_shared && is_ours(at);
    AsmSymbol *symbol = map_get(is_predefined ? &as->predefined : &as->symbols, key);
    // ASM68K lets a variable be assigned in another case.
    AsmSymbol *folded = is_shared && !is_predefined ? live(&m->folded, key) : nullptr;
    if (!(symbol && symbol->defined_in) && folded && folded->name.chars[0] != ' ' &&
        m->dialect == DIALECT_ASM68K &&
        (folded->kind == KIND_ASSIGNED || folded->kind == KIND_VARIABLE))
        symbol = folded;
    const bool is_new = !symbol || !symbol->defined_in;
    if (!is_new && (kind == KIND_ASSIGNED || kind == KIND_VARIABLE) &&
        (symbol->kind == KIND_VARIABLE ||
         (symbol->kind == KIND_ASSIGNED && symbol->defined_in == as->pass))) {
        symbol->is_variable = true;
        kind = KIND_VARIABLE;
    }
    const Str name = symbol
                         ? symbol->name
                         : str_format(m->arena, "%s%.*s", is_predefined ? " " : "", STR_ARG(key));
    symbol = asm_define(at, name, value, kind == KIND_VARIABLE);
    symbol->kind = kind;
    if (!is_new) return;
    as->is_unsettled = true;
    as->unsettled_at = symbol->position;
    const Str plain = str_slice(name, is_predefined, name.length);
    if (is_predefined) map_put(&as->predefined, plain, symbol);
    if (is_shared && !(is_predefined && live(&m->folded, plain)))
        map_put(&m->folded, plain, symbol);
}

// Empty after an error.
static Str checked_name(const AsmScanner *at, Str text) {
    AsmScanner scanner = asm_scan(at->as, (AsmLine){text, asm_position(at), at->line.call});
    if (m68k_registers(scanner) && !m68k_find(at, text)) {
        asm_error(at, "`%.*s` is a register, so it cannot be a name", STR_ARG(text));
        return STR("");
    }
    const Str name = m68k_take_name(&scanner);
    if (name.length > NAME_LIMIT) {
        asm_error(at, "this name is longer than the limit of %d bytes", NAME_LIMIT);
        return STR("");
    }
    if (name.length && asm_at_end(&scanner)) return name;
    asm_error(at,
              "`%.*s` cannot be a name, which is letters, digits and _, and starts with no digit",
              STR_ARG(text));
    return STR("");
}

void m68k_define(const AsmScanner *at, Str name, AsmValue value, NameKind kind) {
    Assembler *m = assembler_of(at);
    name = checked_name(at, name);
    if (!name.length) return;
    define_key(at, scoped(m, name), value, kind, true);
    if (!is_local(name) && (kind == KIND_LABEL || (m->assignments_end_scope && !is_ours(at))))
        m->pass.scope = name;
}

// The call that keeps its nameless labels to itself, or nullptr.
static const AsmCall *nameless_owner(const AsmScanner *at) {
    const AsmCall *call = at->line.call;
    while (call && (call->macro->flags & (MACRO_HAS_NAMELESS | MACRO_GLOBAL)) != MACRO_HAS_NAMELESS)
        call = call->line.call;
    return call;
}

static NamelessCounts *nameless_counts(const AsmScanner *at) {
    const AsmCall *owner = nameless_owner(at);
    return owner ? &((CallState *)owner->user)->nameless : &assembler_of(at)->pass.nameless;
}

static Str nameless_key(const AsmScanner *at, char sign, uint32_t number) {
    Text *key = &assembler_of(at)->key;
    const AsmCall *owner = nameless_owner(at);
    key->length = 0;
    text_format(key, "%c%u (%d)", sign, number, owner ? (int32_t)owner->number : -1);
    return text_str(key);
}

AsmValue m68k_nameless_value(const AsmScanner *at, int32_t count) {
    const NamelessCounts *counts = nameless_counts(at);
    const char sign = count > 0 ? '+' : '-';
    const uint32_t number = count > 0 ? counts->forward + count - 1 : counts->backward + count;
    AsmSymbol *symbol = live(&at->as->symbols, nameless_key(at, sign, number));
    if (symbol) return read_symbol(at, symbol);
    asm_error(at, "there are not %d nameless labels `%c` %s this line", count > 0 ? count : -count,
              sign, count > 0 ? "after" : "before");
    return (AsmValue){.is_unknown = true};
}

static bool is_kept_by_macro(const AsmCall *call, Str name) {
    if (!call || call->macro->flags & MACRO_GLOBAL) return false;
    if (call->macro->takes_label && call->label.length && str_starts_with(name, call->label))
        return false;
    return call->macro->flags & MACRO_AS_STYLE ||
           map_get(&((const CallState *)call->user)->locals, name);
}

static void define_private(const AsmScanner *at, Str name, AsmValue value) {
    Assembler *m = assembler_of(at);
    map_put(&m->private_names, name, m);
    define_key(at, kept_by(m, at->line.call, name), value, KIND_CONSTANT, false);
}

// ASM68K would refuse a second call in one scope. Here each call has its own local labels, and the
// lines around see those of the first.
static void define_local_in_macro(const AsmScanner *at, Str name, AsmValue value) {
    AsmScanner outside = *at;
    outside.line.position = asm_position(at);
    outside.line.call = nullptr;
    define_private(at, name, value);
    if (!m68k_is_defined(&outside, name)) m68k_define(at, name, value, KIND_LABEL);
}

void m68k_define_label(const AsmScanner *at, Str name) {
    Assembler *m = assembler_of(at);
    const AsmValue here = {address_of(m)};
    Structure *structure = m->pass.structure;
    if (name.length == 1 && strchr("+-/", name.chars[0])) {
        NamelessCounts *counts = nameless_counts(at);
        if (name.chars[0] != '-')
            define_key(at, nameless_key(at, '+', counts->forward++), here, KIND_CONSTANT, false);
        if (name.chars[0] != '+')
            define_key(at, nameless_key(at, '-', counts->backward++), here, KIND_CONSTANT, false);
    } else if (structure) {
        LIST_PUSH(m->arena, structure->fields, (Field){name, here.integer});
    } else if (is_kept_by_macro(at->line.call, name)) {
        define_private(at, name, here);
    } else if (at->line.call && is_local(name)) {
        define_local_in_macro(at, name, here);
    } else {
        m68k_define(at, name, here, KIND_LABEL);
    }
}

// ---- The program's symbols

static int compare_symbols(const void *a, const void *b) {
    const Symbol *x = a, *y = b;
    if (x->address != y->address) return x->address < y->address ? -1 : 1;
    return strcmp(x->name.chars, y->name.chars);
}

// In ASM68K's 32 bits, an address from $FFFF0000 up looks like a negative number.
static bool names_ram(const Assembler *m, int64_t value) {
    if (m->dialect == DIALECT_ASM68K && value >> 16 == -1) return value < -256;
    return value >> 16 == 0xff || value >> 16 == 0xffff;
}

// A label reaches to the next one, as far as we can tell.
void m68k_add_symbols(Assembler *m) {
    LIST(Symbol) found = {};
    for (uint32_t i = 0; i < m->as->symbols.capacity; i++) {
        const AsmSymbol *symbol = m->as->symbols.entries[i].value;
        if (!symbol || !symbol->defined_in || symbol->value.text) continue;
        const Str name = str_slice(symbol->name, symbol->name.chars[0] == ' ', symbol->name.length);
        const uint32_t address = (uint32_t)symbol->value.integer;
        const bool in_ram = names_ram(m, symbol->value.integer);
        if (find_shared(m, name, false) == symbol && symbol->kind != KIND_VARIABLE &&
            (in_ram || (symbol->kind == KIND_LABEL && address < m->result.size)))
            LIST_PUSH(
                m->arena, found,
                (Symbol){name, in_ram ? "ram" : "rom", address & 0xffffff, 0, symbol->position});
    }
    if (found.count) qsort(found.items, found.count, sizeof *found.items, compare_symbols);
    for (uint32_t i = 0, next = 0; i < found.count; i++) {
        Symbol symbol = found.items[i];
        while (next < found.count && found.items[next].address <= symbol.address) next++;
        const bool in_ram = symbol.address >> 16 == 0xff;
        const uint32_t limit = in_ram ? 1 << 24 : m->result.size;
        symbol.size =
            (next < found.count ? MIN(found.items[next].address, limit) : limit) - symbol.address;
        if (str_ends_with_any_case(symbol.name, STR("_End"))) symbol.size = 0;
        if (in_ram) symbol.address &= 0xffff;
        build_add_symbol(m->as->build, symbol);
    }
}
