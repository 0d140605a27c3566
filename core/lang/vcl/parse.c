// VCL's lines and directives, to blocks of operations on variables.
#include "lang/vcl/ir.h"

#define FLOAT_REGISTERS (VAR_BIT(VAR_VI) - 2)
#define INTEGER_REGISTERS (VAR_BIT(VAR_ACC) - VAR_BIT(VAR_VI + 1))

typedef enum { IN_CODE, IN_ENTER, IN_EXIT, IN_RAW } Section;

typedef struct {
    Vcl vcl;
    Map aliases[2]; // of floats, and of integers
    Section section;
    AsmScanner section_start;
    bool has_syntax, has_entry, has_pool[2];
    bool slot_is_next; // in a raw block
    uint64_t named;    // the real registers that the source names
    uint32_t op_count;
    AsmScanner last_line;
} Parser;

static VclBlock *current(Parser *p) {
    return &p->vcl.blocks.items[p->vcl.blocks.count - 1];
}

static void start_block(Parser *p) {
    LIST_PUSH(p->vcl.arena, p->vcl.blocks, (VclBlock){.is_raw = p->section == IN_RAW});
}

static uint32_t add_variable(Vcl *vcl, Str name, VuFile file, uint32_t number) {
    LIST_PUSH(vcl->arena, vcl->variables,
              (VclVariable){name, file, number, number, vcl->variables.count});
    return vcl->variables.count - 1;
}

static void begin(VuAssembly *assembly) {
    static const char *const specials[] = {"ACC",           "I", "R", "Q", "P", "the clip flags",
                                           "the MAC flags", "",  ""};
    Parser *p = (Parser *)assembly;
    Vcl *vcl = &p->vcl;
    *p = (Parser){*vcl, {{vcl->arena, true}, {vcl->arena, true}}};
    vcl->variables.count = vcl->blocks.count = vcl->labels.count = 0;
    vcl->pool = vcl->inputs = 0;
    assembly->is_old_syntax = false;
    for (uint32_t i = 0; i < VAR_ACC; i++) {
        const VuFile file = i < VAR_VI ? VU_VF : VU_VI;
        add_variable(vcl, str_format(vcl->arena, "%s%02u", vu_file_names[file], i % VAR_VI),
                     i % VAR_VI ? file : VU_NO_FILE, i % VAR_VI);
    }
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        add_variable(vcl, str_from(specials[i]), VU_NO_FILE, 0);
    // The first block is for a jump to an entry that comes later.
    start_block(p);
    current(p)->is_entry = true;
    start_block(p);
}

static uint32_t find_alias(VuAssembly *assembly, VuFile file, Str name) {
    Parser *p = (Parser *)assembly;
    uint32_t *variable = map_get(&p->aliases[file == VU_VI], name);
    if (variable) return *variable;
    variable = NEW(p->vcl.arena, uint32_t);
    *variable = add_variable(&p->vcl, name, file, 0);
    map_put(&p->aliases[file == VU_VI], name, variable);
    return *variable;
}

static uint32_t real_variable(Parser *p, VuFile file, uint32_t number) {
    const uint32_t variable = number && file == VU_VI ? VAR_VI + number : number;
    p->named |= VAR_BIT(variable);
    return variable;
}

static void define_label(VuAssembly *assembly, const VuLabel *label) {
    Parser *p = (Parser *)assembly;
    Vcl *vcl = &p->vcl;
    if (p->slot_is_next) asm_error(&label->at, "a label cannot stand in a delay slot here");
    if (vcl->labels.count == VCL_LABEL_LIMIT)
        asm_error(&label->at, "the code has more than the limit of %d labels", VCL_LABEL_LIMIT);
    // A line before this one may use the label as a constant.
    map_put(&assembly->code_labels, label->name, assembly);
    start_block(p);
    LIST_PUSH(vcl->arena, vcl->labels, (VclLabel){*label, vcl->blocks.count - 1});
    start_block(p);
}

static void add_op(Parser *p, VclOp op) {
    VclBlock *block = current(p);
    if (++p->op_count == VCL_OP_LIMIT)
        asm_error(
            &op.at,
            "the code has %d instructions by here, which is more than VU1's %d pairs can hold",
            VCL_OP_LIMIT, VU_PAIRS);
    op.pair = block->pairs;
    op.is_raw = block->is_raw;
    LIST_PUSH(p->vcl.arena, block->ops, op);
    if (block->is_raw) return;
    block->pairs++;
    if (vu_is_branch(vcl_action(&op)) || block->ops.count == VCL_BLOCK_OPS) start_block(p);
}

static VclOp op_of(Parser *p, const VuParsed *parsed, const AsmScanner *at) {
    VclOp op = {parsed->instruction, *at, parsed->label, .tag = parsed->tag, .bits = parsed->bits};
    VuInstruction *instruction = &op.instruction;
    for (uint32_t i = 0; i < VU_OPERANDS; i++) {
        const VuFile file = vu_operand(instruction->opcode, i)->file;
        if ((file == VU_VF || file == VU_VI) && instruction->registers[i] < FIRST_ALIAS)
            instruction->registers[i] = real_variable(p, file, instruction->registers[i]);
    }
    // The forms with an offset can move past a step of their pointer.
    if (instruction->opcode->operands[1] == VU_AT_IS)
        instruction->opcode = vu_find_opcode(vcl_action(&op) == VU_ILW ? "ilw" : "isw", false);
    return op;
}

static void read_instruction(Parser *p, AsmScanner *line) {
    const AsmScanner at = *line;
    VuParsed parsed;
    if (!vu_parse_instruction(&p->vcl.assembly, line, VU_EITHER_HALF, 0, &parsed)) return;
    const VuAction action = vu_action(&parsed.instruction);
    if (parsed.bits) asm_error(&at, "VCL sets these bits itself; stop with --cont or --exit");
    // The compiler puts in whatever waiting is needed.
    else if (action != VU_NOP && action != VU_WAITQ && action != VU_WAITP)
        add_op(p, op_of(p, &parsed, &at));
}

static void read_raw_pair(Parser *p, AsmScanner *line) {
    const AsmScanner at = *line;
    VuParsed halves[2];
    if (!vu_parse_pair(&p->vcl.assembly, line, 0, halves)) return;
    const bool branches = vu_is_branch(vu_action(&halves[1].instruction)),
               is_slot = p->slot_is_next;
    if (branches && is_slot) asm_error(&at, "a branch cannot stand in a delay slot here");
    add_op(p, op_of(p, &halves[0], &at));
    add_op(p, op_of(p, &halves[1], &at));
    current(p)->pairs++;
    p->slot_is_next = branches;
    if (is_slot) start_block(p);
}

static void open_section(Parser *p, Section section, const AsmScanner *at) {
    p->section = section;
    p->section_start = *at;
}

// The code after a raw block expects nothing to be on its way.
static void end_raw(Parser *p, const AsmScanner *at) {
    static const char *const padding[] = {"waitq", "waitp", "nop"};
    if (p->slot_is_next) asm_error(at, "the branch before this needs a pair for its delay slot");
    for (size_t i = 0; i < COUNT_OF(padding); i++, current(p)->pairs++)
        add_op(p, vcl_new_op(padding[i], at));
    p->section = IN_CODE;
    p->slot_is_next = false;
    start_block(p);
}

static uint32_t read_real_register(AsmScanner *line, VuFile file) {
    AsmScanner at = *line;
    const int32_t number = vu_register_number(asm_name(line), file);
    if (number >= 0 && number < (file == VU_VF ? VU_FLOAT_REGISTERS : VU_INTEGER_REGISTERS))
        return (uint32_t)number;
    asm_expected(&at, file == VU_VF ? "a register such as vf01" : "a register such as vi01");
    line->at = line->end;
    return 0;
}

// registers: register [ - register ] { , ... }
static uint64_t read_registers(AsmScanner *line, VuFile file) {
    uint64_t set = 0;
    while (!asm_at_end(line)) {
        const uint32_t first = read_real_register(line, file);
        const uint32_t last = asm_accept(line, "-") ? read_real_register(line, file) : first;
        for (uint32_t i = MAX(first, 1); i <= last; i++)
            set |= VAR_BIT(file == VU_VI ? VAR_VI + i : i);
        asm_accept(line, ",");
    }
    return set;
}

static bool read_pool(Parser *p, AsmScanner *line) {
    static const char *const words[2][3] = {{".init_vf_all", ".init_vf", ".rem_vf"},
                                            {".init_vi_all", ".init_vi", ".rem_vi"}};
    for (uint32_t kind = 0; kind < 2; kind++) {
        const VuFile file = kind ? VU_VI : VU_VF;
        if (asm_accept(line, words[kind][0]))
            p->vcl.pool |= kind ? INTEGER_REGISTERS : FLOAT_REGISTERS;
        else if (asm_accept(line, words[kind][1])) p->vcl.pool |= read_registers(line, file);
        else if (asm_accept(line, words[kind][2])) p->vcl.pool &= ~read_registers(line, file);
        else continue;
        return p->has_pool[kind] = true;
    }
    return false;
}

// passage: alias ( register ). It becomes a copy, which goes if the alias gets that register.
static void read_passage(Parser *p, AsmScanner *line, VuFile file, bool is_input) {
    VclOp copy = vcl_new_op(file == VU_VF ? "move" : "iaddiu", line);
    AsmScanner name_text = *line;
    while (asm_next(line) && asm_peek(line, 0) != '(') line->at++;
    name_text.end = line->at;
    const Str name = asm_rest(&name_text);
    if (!asm_expect(line, "(")) return;
    const uint32_t number = read_real_register(line, file), real = real_variable(p, file, number);
    if (!number || !asm_expect(line, ")")) return;
    const uint32_t alias = vu_register_number(name, file) == (int32_t)number
                               ? real
                               : find_alias(&p->vcl.assembly, file, name);
    p->vcl.variables.items[alias].hint = number;
    copy.instruction.dest = file == VU_VF ? VU_XYZW : 0;
    copy.instruction.registers[!is_input] = alias;
    copy.instruction.registers[is_input] = real;
    copy.may_read_unset = true;
    add_op(p, copy);
    *(is_input ? &p->vcl.inputs : &current(p)->live_at_stop) |= VAR_BIT(real);
}

static void read_declaration(Parser *p, AsmScanner *line) {
    static const struct {
        const char *name;
        uint64_t variables;
    } hardware[] = {{"acc", VAR_BIT(VAR_ACC)},
                    {"i", VAR_BIT(VAR_I)},
                    {"r", VAR_BIT(VAR_R)},
                    {"q", VAR_BIT(VAR_Q)},
                    {"p", VAR_BIT(VAR_P)},
                    {"clip", VAR_BIT(VAR_CLIP)},
                    {"status", VAR_BIT(VAR_MAC) | VAR_BIT(VAR_STICKY) | VAR_BIT(VAR_DIVIDE)}};
    const bool is_input = p->section == IN_ENTER;
    const char *way = is_input ? "in" : "out";
    for (VuFile file = VU_VF; file <= VU_VI; file++) {
        if (!asm_accept(line, str_format(p->vcl.arena, "%s_%s", way, vu_file_names[file]).chars))
            continue;
        read_passage(p, line, file, is_input);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(hardware); i++) {
        if (!asm_accept(line, str_format(p->vcl.arena, "%s_hw_%s", way, hardware[i].name).chars))
            continue;
        *(is_input ? &p->vcl.inputs : &current(p)->live_at_stop) |= hardware[i].variables;
        return;
    }
    asm_expected(line, is_input ? "in_vf, in_vi, in_hw_... or --endenter"
                                : "out_vf, out_vi, out_hw_... or --endexit");
    p->section = IN_CODE;
}

static void enter(Parser *p, const AsmScanner *at) {
    start_block(p);
    current(p)->is_entry = true;
    if (!p->has_entry && p->op_count) {
        VclOp jump = vcl_new_op("b", at);
        jump.target = p->vcl.blocks.count - 1;
        LIST_PUSH(p->vcl.arena, p->vcl.blocks.items[0].ops, jump);
    }
    p->has_entry = true;
    open_section(p, IN_ENTER, at);
}

// Even an empty block that stops has a line.
static void stop(Parser *p, VclStop kind, const AsmScanner *at) {
    current(p)->stop = kind;
    current(p)->stop_line = *at;
    p->section = IN_CODE;
    start_block(p);
}

// False if the line is none of these. Their operands are hints that change no result.
static bool read_marker(Parser *p, AsmScanner *line) {
    static const char *const hints[] = {"--loopextra", "--loopabs",    ".vu",       ".global",
                                        ".align",      ".unique",      ".noaligns", ".hide",
                                        ".show",       ".vu_work_area"};
    const AsmScanner at = *line;
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (asm_accept(line, hints[i])) return true;
    if (asm_accept(line, "--loopcs")) current(p)->is_marked = true;
    else if (asm_accept(line, "--exit") || asm_accept(line, "--exitm"))
        open_section(p, IN_EXIT, &at);
    else return false;
    return true;
}

static bool read_directive(Parser *p, AsmScanner *line) {
    const AsmScanner at = *line;
    if (asm_accept(line, "--enter")) {
        enter(p, &at);
    } else if (asm_accept(line, "--cont")) {
        stop(p, VCL_CONTINUES, &at);
    } else if (asm_accept(line, ".name")) {
        p->vcl.name = asm_name(line);
    } else if (asm_accept(line, "--barrier")) {
        start_block(p);
    } else if (asm_accept(line, ".raw") || asm_accept(line, ".vsm")) {
        open_section(p, IN_RAW, &at);
        start_block(p);
    } else if (asm_accept(line, ".syntax")) {
        p->has_syntax = true;
        p->vcl.assembly.is_old_syntax = asm_accept(line, "old");
        if (!p->vcl.assembly.is_old_syntax && !asm_expect(line, "new")) return true;
    } else if (!read_pool(p, line)) {
        return read_marker(p, line);
    }
    // VCL's default is the old syntax, but a fragment with no frame is surely in the new.
    if (!p->has_syntax && p->has_entry) p->vcl.assembly.is_old_syntax = true;
    asm_expect_end(line);
    return true;
}

static void report_unknown_directive(AsmScanner *line) {
    static const char *const known[] = {
        "--enter",      "--endenter",   "--exit",  "--endexit", "--cont", "--barrier", "--LoopCS",
        ".init_vf_all", ".init_vi_all", ".syntax", ".raw",      ".macro", ".include",  ".assign"};
    const AsmScanner at = *line;
    asm_accept(line, "--");
    asm_name(line);
    Suggestion word = {str_slice(line->line.text, at.at, line->at)};
    for (size_t i = 0; i < COUNT_OF(known); i++) suggestion_offer(&word, str_from(known[i]));
    vu_offer_data_directives(&word);
    asm_error(&at, "`%.*s` is no directive that can stand here%s", STR_ARG(word.wanted),
              did_you_mean(at.as->arena, &word));
}

static void read_statement(VuAssembly *assembly, AsmScanner *line) {
    Parser *p = (Parser *)assembly;
    const char first = asm_next(line);
    const AsmScanner at = p->last_line = *line;
    if (p->op_count >= VCL_OP_LIMIT || p->vcl.labels.count > VCL_LABEL_LIMIT) return;
    if (p->vcl.blocks.count > 4 * VCL_LABEL_LIMIT) {
        asm_error(line, "the code has more than the limit of %d branches, labels and stops",
                  4 * VCL_LABEL_LIMIT);
        p->op_count = VCL_OP_LIMIT;
    } else if (p->section == IN_RAW) {
        if (asm_accept(line, ".endraw") || asm_accept(line, ".endvsm")) end_raw(p, &at);
        else read_raw_pair(p, line);
    } else if (p->section == IN_ENTER && asm_accept(line, "--endenter")) {
        p->section = IN_CODE;
    } else if (p->section == IN_EXIT && asm_accept(line, "--endexit")) {
        stop(p, VCL_EXITS, &p->section_start);
    } else if (p->section != IN_CODE) {
        read_declaration(p, line);
    } else if (first != '.' && first != '-') {
        read_instruction(p, line);
    } else if (!read_directive(p, line)) {
        report_unknown_directive(line);
    }
}

// The end of the source is an exit. A --cont with nothing after it is that exit.
static void finish(Parser *p) {
    Vcl *vcl = &p->vcl;
    VclBlock *last = current(p);
    if (p->section == IN_RAW) end_raw(p, &p->section_start);
    else if (p->section == IN_CODE && !last->ops.count && last[-1].stop == VCL_CONTINUES)
        last[-1].stop = VCL_EXITS;
    stop(p, VCL_EXITS, p->section == IN_EXIT ? &p->section_start : &p->last_line);
    vcl->blocks.count--;
    // Without .init_ lines, a register that the source names is its own.
    if (!p->has_pool[0]) vcl->pool |= FLOAT_REGISTERS & ~p->named;
    if (!p->has_pool[1]) vcl->pool |= INTEGER_REGISTERS & ~p->named;
    for (uint32_t i = 0; i < vcl->blocks.count; i++)
        if (vcl->blocks.items[i].stop)
            vcl->blocks.items[i].live_at_stop |= p->named & ~vcl->pool & ~1ULL;
}

bool vcl_parse(Vcl *vcl, const File *file) {
    Parser *p = NEW(vcl->arena, Parser);
    p->vcl = *vcl;
    VuAssembly *assembly = &p->vcl.assembly;
    *assembly = (VuAssembly){.program = assembly->program,
                             .begin = begin,
                             .label = define_label,
                             .statement = read_statement,
                             .alias = find_alias};
    if (!vu_read_source(vcl->build, file, assembly) || !p->op_count) return false;
    finish(p);
    *vcl = p->vcl;
    return true;
}
