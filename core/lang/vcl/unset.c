// Reports values that are read before anything has written them.
#include "lang/vcl/ir.h"

// A search from an entry, along which one field of one variable is set or not.
typedef struct {
    const Vcl *vcl;
    uint32_t variable, field;
    const VclOp *reader; // the first that finds it unset
    bool is_set_on_some_path;
    uint8_t *is_seen; // by block and state
    uint32_t *queue, count;
} Search;

static void visit(Search *search, uint32_t block, bool is_set) {
    if (!search->is_seen[2 * block + is_set]) search->queue[search->count++] = 2 * block + is_set;
    search->is_seen[2 * block + is_set] = true;
}

// False if the path ends in the block.
static bool cross_block(Search *search, const VclBlock *block, bool *is_set) {
    uint32_t field = search->field;
    for (const VclOp *op = block->ops.items; op && op < block->ops.items + block->ops.count; op++) {
        const VclEffects effects = vcl_effects(op);
        if (op == search->reader) {
            search->is_set_on_some_path |= *is_set;
            return false;
        }
        EACH_EFFECT (effect, effects) {
            if (effect->variable != search->variable || !(effect->fields & field)) continue;
            *is_set |= effect->writes;
            if (*is_set || search->reader || op->is_raw || op->may_read_unset) continue;
            search->reader = op;
            return false;
        }
    }
    return true;
}

static void run_search(Search *search, uint32_t entry) {
    memset(search->is_seen, 0, 2 * search->vcl->blocks.count);
    search->count = 0;
    visit(search, entry, false);
    for (uint32_t i = 0; i < search->count; i++) {
        const VclBlock *block = &search->vcl->blocks.items[search->queue[i] / 2];
        bool is_set = search->queue[i] % 2;
        if (!cross_block(search, block, &is_set)) continue;
        for (uint32_t next = 0; next < block->successors.count; next++)
            visit(search, block->successors.items[next], is_set);
    }
}

// The fields of each variable that any line writes.
static uint8_t *fields_written(const Vcl *vcl, const Vcl *as_written) {
    uint8_t *written = arena_alloc(vcl->arena, vcl->variables.count);
    for (uint32_t b = 0; b < as_written->blocks.count; b++)
        for (uint32_t i = 0; i < as_written->blocks.items[b].ops.count; i++) {
            const VclEffects effects = vcl_effects(&as_written->blocks.items[b].ops.items[i]);
            EACH_EFFECT (effect, effects)
                if (effect->writes) written[effect->variable] |= effect->fields;
        }
    return written;
}

static const char *advice_for(const Vcl *vcl, uint32_t variable, const uint8_t *written) {
    static const char *const setters[] = {"an instruction such as mula",
                                          "loi",
                                          "",
                                          "div, sqrt or rsqrt",
                                          "a function such as eleng",
                                          "fcset 0",
                                          "an add, sub or mul"};
    if (variable < FIRST_ALIAS)
        return str_format(vcl->arena, "; put %s before it", setters[variable - VAR_ACC]).chars;
    if (written[variable]) return "";
    const VclVariable *unset = &vcl->variables.items[variable];
    Suggestion suggestion = {unset->name};
    for (uint32_t other = FIRST_ALIAS; other < vcl->variables.count; other++) {
        if (!written[other]) continue;
        if (str_equal_any_case(vcl->variables.items[other].name, unset->name))
            return "; floats and integers have separate names, so copy it with mfir or mtir";
        suggestion_offer(&suggestion, vcl->variables.items[other].name);
    }
    if (asm_defined(vcl->assembly.as, unset->name))
        return "; it is also a constant, which iaddiu or loi can put in a register";
    return did_you_mean(vcl->arena, &suggestion);
}

static Str describe(const Vcl *vcl, uint32_t variable, uint32_t fields, uint32_t written) {
    const VclVariable *described = &vcl->variables.items[variable];
    Text text = {.arena = vcl->arena};
    if ((described->file == VU_VF || variable == VAR_ACC) && written && fields != VU_XYZW) {
        text_add(&text, STR("the "));
        for (uint32_t i = 0; i < 4; i++)
            if (fields & VU_X >> i) text_add_char(&text, "xyzw"[i]);
        text_add(&text, STR(" of "));
    }
    text_format(&text, variable < FIRST_ALIAS ? "%.*s" : "`%.*s`", STR_ARG(described->name));
    return text_str(&text);
}

static void check_variable(Search *search, uint32_t entry, const uint8_t *written) {
    const Vcl *vcl = search->vcl;
    const uint32_t variable = search->variable, live = vcl->blocks.items[entry].live_in[variable];
    const VclOp *reader = nullptr;
    uint32_t unset = 0;
    bool is_certain = false;
    for (search->field = VU_X; search->field; search->field >>= 1) {
        if (!(live & search->field)) continue;
        search->reader = nullptr;
        search->is_set_on_some_path = false;
        run_search(search, entry);
        // A line that is there for its flags may take in fields whose flags nobody tests.
        if (!search->reader || (reader && reader != search->reader) ||
            (search->reader->live_flags && written[variable] &&
             !(written[variable] & search->field)))
            continue;
        reader = search->reader;
        unset |= search->field;
        is_certain |= !search->is_set_on_some_path;
    }
    if (!reader) return;
    const Str what = describe(vcl, variable, unset, written[variable]);
    // Paths that enter a routine by one call and leave it by another do not exist.
    if (is_certain)
        asm_error(&reader->at, "this reads %.*s, which nothing has set yet%s", STR_ARG(what),
                  advice_for(vcl, variable, written));
    else if (!vcl->has_calls)
        asm_warning(&reader->at, "this reads %.*s, which some paths to here do not set",
                    STR_ARG(what));
}

void vcl_report_unset_reads(const Vcl *vcl, const Vcl *as_written) {
    const uint8_t *written = fields_written(vcl, as_written);
    Search search = {vcl, .is_seen = arena_alloc(vcl->arena, 2 * vcl->blocks.count),
                     .queue = NEW_ARRAY(vcl->arena, uint32_t, 2 * vcl->blocks.count)};
    uint32_t checked = 0;
    for (uint32_t entry = 0; entry < vcl->blocks.count; entry++)
        for (uint32_t variable = VAR_ACC;
             vcl->blocks.items[entry].is_entry && variable < vcl->variables.count; variable++) {
            // R and the sticky flags always hold something that makes sense.
            const bool is_exempt =
                variable < FIRST_ALIAS &&
                (variable == VAR_R || variable > VAR_MAC || vcl->inputs & VAR_BIT(variable));
            search.variable = variable;
            if (!is_exempt && vcl->blocks.items[entry].live_in[variable] &&
                checked++ < DIAGNOSTIC_LIMIT)
                check_variable(&search, entry, written);
        }
}
