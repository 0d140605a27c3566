// Finds the row of the table that an instruction means, checks its values and encodes it.
#include "lang/m68k/assembler.h"

// A size that is chosen for the user may shrink only in the first passes, so that they settle.
enum { FREE_PASSES = 6, ROW_LIMIT = 12, NOP_WORD = 0x4e71 };

typedef struct {
    const M68kOpcode *rows[ROW_LIMIT];
    uint32_t count;
    M68kCondition condition;
} Mnemonic;

typedef struct {
    Assembler *m;
    AsmStatement *statement;
    const Mnemonic *mnemonic;
    Operand operands[2];
    uint32_t count, size; // the size is 0 if none was written
} Line;

static void add_row(Assembler *m, Str name, const M68kOpcode *opcode, M68kCondition condition) {
    Mnemonic *mnemonic = map_get(&m->mnemonics, name);
    if (!mnemonic) map_put(&m->mnemonics, name, mnemonic = NEW(m->arena, Mnemonic));
    mnemonic->rows[mnemonic->count++] = opcode;
    mnemonic->condition = condition;
}

void m68k_list_mnemonics(Assembler *m) {
    // The first name also has the rows of the second.
    // clang-format off
    static const char *const also[][2] = {
        {"move", "movea"}, {"add", "adda"}, {"add", "addi"}, {"sub", "suba"}, {"sub", "subi"},
        {"cmp", "cmpa"}, {"cmp", "cmpi"}, {"cmp", "cmpm"}, {"and", "andi"}, {"or", "ori"},
        {"eor", "eori"}, {"addi", "adda"}, {"subi", "suba"}, {"cmpi", "cmpa"},
    };
    // clang-format on
    for (const M68kOpcode *opcode = m68k_opcodes; opcode < m68k_opcodes + m68k_opcode_count;
         opcode++)
        for (M68kCondition condition = IF_T; condition < CONDITION_COUNT; condition++) {
            if (!m68k_takes_condition(opcode, condition)) continue;
            const char *other = m68k_other_mnemonic(m->arena, opcode, condition);
            add_row(m, m68k_mnemonic(m->arena, opcode, condition), opcode, condition);
            if (other) add_row(m, str_from(other), opcode, condition);
        }
    for (size_t i = 0; i < COUNT_OF(also); i++) {
        const Mnemonic *other = map_get(&m->mnemonics, str_from(also[i][1]));
        for (uint32_t row = 0; row < other->count; row++)
            add_row(m, str_from(also[i][0]), other->rows[row], other->condition);
    }
}

// ---- Choosing the row

// The mode that the operand has in this slot; MODE_COUNT if it does not fit.
static M68kMode mode_in(M68kSlot slot, const Operand *operand) {
    const M68kMode mode = operand->operand.mode;
    if (slot.modes >> mode & 1) return mode;
    if (slot.modes >> MODE_LABEL & 1 && operand->is_bare) return MODE_LABEL;
    if (slot.modes >> MODE_LIST & 1 && (mode <= MODE_A || mode == MODE_IMMEDIATE)) return MODE_LIST;
    return slot.modes >> MODE_OFFSET & 1 && mode == MODE_INDIRECT ? MODE_OFFSET : MODE_COUNT;
}

// How many operands fit, from the first; -1 if the row takes another number of them.
static int32_t fitting(const Line *line, const M68kOpcode *row) {
    if (m68k_slot_count(row) != line->count) return -1;
    uint32_t count = 0;
    while (count < line->count && mode_in(row->slots[count], &line->operands[count]) != MODE_COUNT)
        count++;
    return (int32_t)count;
}

static const M68kOpcode *first_fitting(const Line *line, const Mnemonic *mnemonic) {
    for (uint32_t i = 0; i < mnemonic->count; i++)
        if (fitting(line, mnemonic->rows[i]) == (int32_t)line->count) return mnemonic->rows[i];
    return nullptr;
}

// True unless the shorter form fits, and has done since the passes began to settle.
static bool needs_long_form(Assembler *m, bool fits) {
    const uint32_t choice = m->pass.size_choices++;
    while (m->is_long.count <= choice) LIST_PUSH(m->arena, m->is_long, false);
    bool *is_long = &m->is_long.items[choice];
    return *is_long = !fits || (*is_long && m->as->pass > FREE_PASSES);
}

// ASM68K writes add #n,Dn as addi, and makes quick forms if `opt` asks.
static const M68kOpcode *preferred_row(const Line *line, const M68kOpcode *row) {
    Assembler *m = line->m;
    const Options *options = &m->pass.options;
    const int64_t number = as_signed(line->operands[0].value.integer);
    if (line->count != 2 || line->operands[0].operand.mode != MODE_IMMEDIATE ||
        row->slots[0].place == PLACE_QUICK)
        return row;
    const bool adds = row->action == DO_ADD || row->action == DO_ADDA,
               subtracts = row->action == DO_SUB || row->action == DO_SUBA;
    const bool may_be_moveq = options->moveq && row->action == DO_MOVE && line->size == 4 &&
                              line->operands[1].operand.mode == MODE_D;
    const char *name = nullptr;
    if ((adds && options->addq) || (subtracts && options->subq) || may_be_moveq) {
        const bool fits = may_be_moveq ? number == (int8_t)number : number >= 1 && number <= 8;
        if (!needs_long_form(m, fits)) name = adds ? "addq" : subtracts ? "subq" : "moveq";
    }
    if (name) return first_fitting(line, map_get(&m->mnemonics, str_from(name)));
    for (uint32_t i = 0; i < line->mnemonic->count && m->dialect != DIALECT_AS; i++) {
        const M68kOpcode *other = line->mnemonic->rows[i];
        if (other->slots[0].place == PLACE_IMPLICIT && fitting(line, other) == 2) return other;
    }
    return row;
}

static void report_misfit(const Line *line) {
    const AsmScanner word = asm_at(&line->statement->operands, line->statement->word);
    const Mnemonic *mnemonic = line->mnemonic;
    int32_t best = -1;
    uint32_t modes = 0;
    for (uint32_t i = 0; i < mnemonic->count; i++) {
        const int32_t count = fitting(line, mnemonic->rows[i]);
        if (count > best) best = count, modes = 0;
        if (count == best && best >= 0) modes |= mnemonic->rows[i]->slots[best].modes;
    }
    if (best < 0) {
        static const char *const counts[] = {"no operands", "one operand", "two operands"};
        asm_error(&word, "`%.*s` takes %s", STR_ARG(line->statement->word),
                  counts[m68k_slot_count(mnemonic->rows[0])]);
        return;
    }
    Text allowed = {.arena = line->m->arena};
    for (uint32_t rest = modes; rest; rest &= rest - 1)
        text_format(&allowed, "%s%s",
                    rest == modes       ? ""
                    : rest & (rest - 1) ? ", "
                                        : " or ",
                    m68k_mode_name(__builtin_ctz(rest)));
    const Operand *operand = &line->operands[best];
    asm_error(&operand->at, "`%.*s` cannot take %s here, only %s%s", STR_ARG(line->statement->word),
              operand->is_bare ? "an address" : m68k_mode_name(operand->operand.mode),
              text_str(&allowed).chars,
              operand->is_bare && modes >> MODE_IMMEDIATE & 1 ? "; put # before a number" : "");
}

// ---- Sizes and values

static uint32_t choose_size(const Line *line, const M68kOpcode *row) {
    uint32_t sizes = m68k_sizes(row);
    const M68kMode last = line->operands[line->count == 2].operand.mode;
    if (row->sizing == SIZING_TARGET) sizes = last == MODE_D ? 4 : 1;
    const bool has_address_register =
        line->count && (last == MODE_A || line->operands[0].operand.mode == MODE_A);
    if (has_address_register) sizes &= ~1U;
    if (line->size & sizes) return line->size;
    // Sources give these a size that makes no difference.
    const bool is_harmless = !sizes || row->sizing == SIZING_TARGET || last == MODE_CCR ||
                             row->slots[0].place == PLACE_BYTE || row->action == DO_SWAP;
    const AsmScanner at = asm_at(&line->statement->operands, line->statement->word);
    if (line->size == 1 && has_address_register)
        asm_error(&at, "an address register has no bytes; use .w or .l");
    else if (line->size && !is_harmless)
        asm_error(&at, "`%.*s` cannot be .%.*s here, only%s%s%s", STR_ARG(line->statement->word),
                  STR_ARG(line->statement->suffix),
                  sizes & 1 ? row->sizing == SIZING_BRANCH ? " .s" : " .b" : "",
                  sizes & 2 ? " .w" : "", sizes & 4 ? " .l" : "");
    return sizes & 2 ? 2 : sizes;
}

static bool is_short_address(int64_t address) {
    address = as_signed(address);
    return address == (int16_t)address || (address >= 0xff8000 && address <= 0xffffff);
}

// From the word after the first, in the 68000's 24 bits of address.
static int32_t distance_to(const Assembler *m, const Operand *operand, uint32_t start) {
    return sign_extend((uint32_t)operand->value.integer - (uint32_t)address_of(m) - start, 24);
}

static void shorten(Assembler *m, M68kSlot slot, Operand *operand) {
    const Options *options = &m->pass.options;
    uint8_t *mode = &operand->operand.mode;
    if (*mode == MODE_OFFSET && options->zero_offsets && slot.modes >> MODE_INDIRECT & 1 &&
        !needs_long_form(m, !operand->value.integer && !operand->value.is_unknown))
        *mode = MODE_INDIRECT;
    if (*mode != MODE_LONG || !operand->is_bare) return;
    const int32_t distance = distance_to(m, operand, 2);
    if (options->short_addresses && !needs_long_form(m, is_short_address(operand->value.integer)))
        *mode = MODE_SHORT;
    else if (options->pc_relative && slot.modes >> MODE_PC & 1 &&
             !needs_long_form(m, distance > INT16_MIN + 2 && distance <= INT16_MAX))
        *mode = MODE_PC;
}

static uint32_t choose_branch_size(const Line *line, const M68kOpcode *row) {
    const int32_t distance = distance_to(line->m, line->operands, 2);
    const bool is_next = distance == 0 || distance == 2;
    const bool fits = line->operands[0].value.is_unknown ||
                      (distance == (int8_t)distance &&
                       !(is_next && (row->action == DO_BSR || line->m->dialect != DIALECT_AS)));
    return needs_long_form(line->m, fits) ? 2 : 1;
}

static void check_range(const Operand *operand, int64_t low, int64_t high, const char *what,
                        const char *advice) {
    const int64_t number = as_signed(operand->value.integer);
    if (number < low || number > high)
        asm_error(&operand->at, "%s must be from %lld to %lld, but is %lld%s", what, (long long)low,
                  (long long)high, (long long)number, advice);
}

static void check_reach(const Line *line, const Operand *operand,
                        const M68kInstruction *instruction) {
    const Str name = line->statement->word;
    const M68kMode mode = operand->operand.mode;
    const bool is_branch = instruction->opcode->sizing == SIZING_BRANCH;
    const bool is_short = is_branch ? instruction->size == 1 : mode == MODE_PC_INDEX;
    const int32_t distance = distance_to(line->m, operand, operand->operand.start),
                  limit = is_short ? 128 : 32768;
    // Instructions lie at even addresses, so a branch reaches one byte less than its field holds.
    const int32_t excess =
        distance < 0 ? -limit - distance : distance - limit + (mode == MODE_LABEL ? 2 : 1);
    const char *advice =
        mode == MODE_PC_INDEX ? "move the table nearer, or put its address in a register with lea"
        : mode == MODE_PC     ? "leave out the (pc)"
        : is_short            ? str_format(line->m->arena, "write %.*s.w", STR_ARG(name)).chars
        : instruction->opcode->action == DO_BSR ? "write jsr"
        : instruction->opcode->action == DO_BCC && !instruction->condition
            ? "write jmp"
            : "branch to a jmp that is nearer";
    if (mode == MODE_LABEL && distance & 1)
        asm_error(&operand->at, "this branches to an odd address; put `even` before the label");
    else if (excess > 0)
        asm_error(
            &operand->at,
            "this is out of range by %d bytes: the target is %d bytes %s, and %s reaches %d; %s",
            excess, distance < 0 ? -distance : distance, distance < 0 ? "back" : "ahead",
            is_branch && is_short ? "a short branch" : "this form",
            (distance < 0 ? -distance : distance) - excess, advice);
    else if (is_branch && is_short && !distance &&
             (line->m->dialect != DIALECT_AS || instruction->opcode->action == DO_BSR))
        asm_error(&operand->at,
                  "a short branch cannot go to the very next instruction; remove it, or %s",
                  advice);
}

static void check_value(const Line *line, const M68kInstruction *instruction, uint32_t i) {
    Operand operand = line->operands[i];
    operand.operand = instruction->operands[i];
    const M68kMode mode = operand.operand.mode;
    const M68kPlace place = instruction->opcode->slots[i].place;
    const M68kAction action = instruction->opcode->action;
    if (operand.value.is_unknown) return;
    if (operand.value.is_real) m68k_check_fit(&operand.at, operand.value, 4);
    else if (mode == MODE_LABEL || mode == MODE_PC || mode == MODE_PC_INDEX)
        check_reach(line, &operand, instruction);
    else if (mode == MODE_OFFSET) check_range(&operand, INT16_MIN, INT16_MAX, "an offset", "");
    else if (mode == MODE_INDEX)
        check_range(&operand, INT8_MIN, INT8_MAX, "an offset beside an index", "");
    else if (mode == MODE_SHORT && !is_short_address(operand.value.integer))
        asm_error(&operand.at,
                  "$%llX is no short address, which is below $8000 or from $FFFF8000 up; write .l",
                  (unsigned long long)operand.value.integer);
    else if (place == PLACE_QUICK)
        check_range(&operand, 1, 8, "this number",
                    action == DO_ADD   ? "; write addi"
                    : action == DO_SUB ? "; write subi"
                                       : "; shift twice, or put the count in a data register");
    else if (place == PLACE_BYTE)
        check_range(&operand, INT8_MIN, INT8_MAX, "the number of a moveq", "; write move.l");
    else if (place == PLACE_VECTOR) check_range(&operand, 0, 15, "a trap's number", "");
    else if (place == PLACE_WORD && instruction->opcode->sizing == SIZING_TARGET)
        check_range(&operand, 0, 255, "a bit's number", "");
    else if (mode == MODE_IMMEDIATE || mode == MODE_LONG || mode == MODE_LIST)
        m68k_check_fit(&operand.at, operand.value,
                       mode == MODE_LONG     ? 4
                       : place == PLACE_WORD ? 2
                                             : instruction->size);
}

static void emit(Line *line, const M68kOpcode *row) {
    Assembler *m = line->m;
    const bool chooses_size =
        row->sizing == SIZING_BRANCH && !line->size && m->pass.options.short_branches;
    M68kInstruction instruction = {row, (uint32_t)address_of(m),
                                   chooses_size ? choose_branch_size(line, row)
                                                : choose_size(line, row),
                                   line->mnemonic->condition, line->count};
    for (uint32_t i = 0; i < line->count; i++) {
        Operand *operand = &line->operands[i];
        operand->operand.mode = mode_in(row->slots[i], operand);
        operand->operand.value = (uint32_t)operand->value.integer;
        shorten(m, row->slots[i], operand);
        instruction.operands[i] = operand->operand;
    }
    uint8_t bytes[M68K_LONGEST];
    m68k_encode(&instruction, bytes);
    for (uint32_t i = 0; i < line->count; i++) check_value(line, &instruction, i);
    if (row->sizing == SIZING_BRANCH && instruction.size == 1 && !bytes[1])
        store_be16(bytes, NOP_WORD);
    const AsmScanner at = asm_at(&line->statement->operands, line->statement->word);
    uint8_t *out = m68k_put(&at, instruction.length);
    if (out) memcpy(out, bytes, instruction.length);
}

// False after an error.
static bool read_operands(Line *line) {
    AsmScanner *text = &line->statement->operands;
    for (bool has_more = !asm_at_end(text); has_more; has_more = asm_accept(text, ",")) {
        if (line->count == COUNT_OF(line->operands)) {
            asm_error(text, "an instruction has at most two operands");
            return false;
        }
        line->m->pass.is_near = line->size == 1 && line->mnemonic->rows[0]->sizing == SIZING_BRANCH;
        line->operands[line->count++] = m68k_operand(asm_operand(text));
        line->m->pass.is_near = false;
    }
    // AS reads "lsl d0" as a shift by one.
    const M68kAction action = line->mnemonic->rows[0]->action;
    if (line->count == 1 && line->operands[0].operand.mode == MODE_D && action >= DO_ASL &&
        action <= DO_ROXR) {
        line->operands[line->count++] = line->operands[0];
        line->operands[0] = (Operand){{MODE_IMMEDIATE}, {1}, line->operands[1].at};
    }
    return true;
}

bool m68k_instruction(AsmStatement *statement) {
    Assembler *m = assembler_of(&statement->operands);
    Line line = {m, statement, map_get(&m->mnemonics, statement->word)};
    if (!line.mnemonic) return false;
    m68k_settle(m, m->pass.options.pads);
    const AsmScanner at = asm_at(&statement->operands, statement->word);
    if (address_of(m) & 1)
        asm_error(&at, "this instruction would lie at an odd address; put `even` before it");
    const uint32_t errors = m->as->diagnostics.error_count;
    line.size = m68k_size_of(statement, 0);
    if (!read_operands(&line)) return true;
    const M68kOpcode *row = first_fitting(&line, line.mnemonic);
    if (row) emit(&line, preferred_row(&line, row));
    else if (errors == m->as->diagnostics.error_count) report_misfit(&line);
    return true;
}
