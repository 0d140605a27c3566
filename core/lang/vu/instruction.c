// Reads one instruction, by the table. dvp-as and VCL's two syntaxes differ mostly in what they
// refuse, so all take whatever has one meaning.
#include <float.h>

#include "lang/vu/assembly.h"

static const char field_letters[] = "xyzw";

typedef struct {
    VuAssembly *assembly;
    AsmScanner *scanner;
    AsmScanner mnemonic;
    VuParsed *parsed;
    uint32_t pair;
    uint32_t written_dest; // 0 if the mnemonic has none
} Parser;

// A register or alias as written. `field` is that of a last "[x]", or -1.
typedef struct {
    Str name;
    int32_t field;
    AsmScanner at;
} Name;

static int32_t field_of(char letter) {
    const char *found = letter ? strchr(field_letters, ascii_lower(letter)) : nullptr;
    return found ? (int32_t)(found - field_letters) : -1;
}

// 0 unless every letter is a different field.
static uint32_t fields_of(Str letters) {
    uint32_t fields = 0;
    for (uint32_t i = 0; i < letters.length; i++) {
        const int32_t field = field_of(letters.chars[i]);
        if (field < 0 || fields & VU_X >> field) return 0;
        fields |= VU_X >> field;
    }
    return fields;
}

static const VuOpcode *find_opcode(Str word, VuHalf half) {
    for (const VuOpcode *opcode = vu_opcodes; opcode < vu_opcodes + vu_opcode_count; opcode++)
        if (word.length && ascii_lower(word.chars[0]) == opcode->name[0] &&
            str_is_any_case(word, opcode->name) &&
            (half == VU_EITHER_HALF || opcode->is_upper == (half == VU_UPPER_HALF)))
            return opcode;
    return nullptr;
}

bool vu_is_mnemonic(Str word) {
    return find_opcode(word, VU_EITHER_HALF) != nullptr;
}

static void report_unknown_word(const AsmScanner *at, Str word) {
    Suggestion suggestion = {word};
    for (uint32_t i = 0; i < vu_opcode_count; i++)
        suggestion_offer(&suggestion, str_from(vu_opcodes[i].name));
    vu_offer_data_directives(&suggestion);
    if (str_is_any_case(word, "min")) suggestion.best = STR("mini");
    if (str_is_any_case(word, "clip")) suggestion.best = STR("clipw");
    asm_error(at, "`%.*s` is no instruction, macro or directive%s", STR_ARG(word),
              did_you_mean(at->as->arena, &suggestion));
}

// The length of "vf12" at the start of the name, or 0.
static uint32_t register_length(Str name, VuFile file) {
    uint32_t length = 2;
    if (name.length < 3 || !str_is_any_case(str_slice(name, 0, 2), vu_file_names[file])) return 0;
    while (length < MIN(name.length, 4) && ascii_is_digit(name.chars[length])) length++;
    return length > 2 ? length : 0;
}

int32_t vu_register_number(Str name, VuFile file) {
    if (!name.length || register_length(name, file) != name.length) return -1;
    const int32_t units = name.chars[name.length - 1] - '0';
    return name.length == 4 ? (name.chars[2] - '0') * 10 + units : units;
}

// name: word { [ digits ] [ word ] } [ [ field ] ]
static Name read_name(AsmScanner *scanner) {
    asm_next(scanner);
    Name name = {.field = -1, .at = *scanner};
    const bool has_word = asm_peek(scanner, 0) != '.' && asm_name_here(scanner).length;
    while (has_word && asm_peek(scanner, 0) == '[') {
        uint32_t close = 1;
        while (ascii_is_digit(asm_peek(scanner, close))) close++;
        if (close == 1 || asm_peek(scanner, close) != ']') break;
        scanner->at += close + 1;
        asm_take(scanner, ASM_NAME_PART);
    }
    name.name = str_slice(scanner->line.text, name.at.at, scanner->at);
    if (has_word && asm_peek(scanner, 0) == '[' && asm_peek(scanner, 2) == ']') {
        name.field = field_of(asm_peek(scanner, 1));
        if (name.field >= 0) scanner->at += 3;
    }
    return name;
}

static bool is_special(Str name) {
    for (VuFile file = VU_ACC; file <= VU_R; file++)
        if (str_is_any_case(name, vu_file_names[file])) return true;
    return false;
}

static bool resolve(Parser *p, const Name *name, VuFile file, uint32_t *number) {
    const int32_t real = vu_register_number(name->name, file);
    const int32_t count = file == VU_VF ? VU_FLOAT_REGISTERS : VU_INTEGER_REGISTERS;
    const bool is_other = vu_register_number(name->name, file == VU_VF ? VU_VI : VU_VF) >= 0 ||
                          (file == VU_VF && is_special(name->name));
    AsmScanner at = name->at;
    if (real >= count) {
        asm_error(&at, "there is no `%.*s`; the last is %s%d", STR_ARG(name->name),
                  vu_file_names[file], count - 1);
    } else if (real < 0 && (!p->assembly->alias || !name->name.length || is_other)) {
        asm_expected(&at, file == VU_VF ? "a float register" : "an integer register");
    } else {
        *number = real >= 0 ? (uint32_t)real : p->assembly->alias(p->assembly, file, name->name);
        return true;
    }
    return false;
}

// Takes the letters of `fields` off the end of a name, where they cannot be part of it.
static bool strip_fields(Parser *p, Name *name, uint32_t fields) {
    VuAssembly *assembly = p->assembly;
    const Str whole = name->name;
    const uint32_t real = register_length(whole, VU_VF),
                   count = (uint32_t)__builtin_popcount(fields);
    const Str letters = str_slice(whole, real, whole.length);
    if (real && fields_of(letters)) {
        name->name.length = real;
        if (fields_of(letters) == fields) return true;
        asm_error(&name->at, "the fields of `%.*s` are not those that the instruction uses",
                  STR_ARG(whole));
        return false;
    }
    if (!assembly->is_old_syntax || !whole.length || field_of(whole.chars[whole.length - 1]) < 0 ||
        map_get(&assembly->whole_names, whole))
        return true;
    if (name->field < 0 && whole.length > count &&
        fields_of(str_slice(whole, whole.length - count, whole.length)) == fields) {
        name->name.length -= count;
    } else {
        map_put(&assembly->whole_names, whole, assembly);
        assembly->as->is_unsettled = true;
    }
    return true;
}

static bool read_vector(Parser *p, uint32_t operand) {
    VuInstruction *instruction = &p->parsed->instruction;
    Name name = read_name(p->scanner);
    if (name.field >= 0 && (uint32_t)VU_X >> name.field != instruction->dest) {
        asm_error(&name.at,
                  "one field cannot be picked here; only the last operand of add, mul and the like "
                  "can be broadcast, and the fields to write go on the mnemonic, as in add.x");
        return false;
    }
    return strip_fields(p, &name, instruction->dest) &&
           resolve(p, &name, VU_VF, &instruction->registers[operand]);
}

static bool read_broadcast(Parser *p, uint32_t operand) {
    VuInstruction *instruction = &p->parsed->instruction;
    const int32_t field = (int32_t)(instruction->opcode->code & 3);
    Name name = read_name(p->scanner);
    instruction->fields[operand] = field;
    if (name.field >= 0 && name.field != field) {
        asm_error(&name.at, "`%s` takes field %c of its last operand, not %c",
                  instruction->opcode->name, field_letters[field], field_letters[name.field]);
        return false;
    }
    return strip_fields(p, &name, VU_X >> field) &&
           resolve(p, &name, VU_VF, &instruction->registers[operand]);
}

static bool read_one_field(Parser *p, uint32_t operand) {
    VuInstruction *instruction = &p->parsed->instruction;
    Name name = read_name(p->scanner);
    const bool may_end_in_field = p->assembly->is_old_syntax || register_length(name.name, VU_VF);
    if (name.field < 0 && name.name.length > 1 && may_end_in_field) {
        name.field = field_of(name.name.chars[name.name.length - 1]);
        name.name.length -= name.field >= 0;
    }
    if (!resolve(p, &name, VU_VF, &instruction->registers[operand])) return false;
    if (name.field < 0)
        asm_error(&name.at,
                  p->assembly->alias ? "`%s` takes one field, as in `%.*s[x]`"
                                     : "`%s` takes one field, as in `%.*sx`",
                  instruction->opcode->name, STR_ARG(name.name));
    instruction->fields[operand] = name.field & 3;
    return name.field >= 0 && (!p->assembly->is_old_syntax || strip_fields(p, &name, VU_XYZW));
}

static bool read_integer_register(Parser *p, uint32_t operand) {
    const Name name = read_name(p->scanner);
    VuInstruction *instruction = &p->parsed->instruction;
    const VuAction action = vu_action(instruction);
    if (!name.name.length && operand == 2 && action <= VU_IOR && asm_next(p->scanner)) {
        asm_error(&name.at, "`%s` takes only registers; %s", instruction->opcode->name,
                  action <= VU_ISUB ? "for a constant, use iaddiu or isubiu"
                                    : "put the constant in one first, with iaddiu");
        return false;
    }
    if (!resolve(p, &name, VU_VI, &instruction->registers[operand])) return false;
    if (name.field >= 0) asm_error(&name.at, "an integer register has no fields");
    else if (instruction->opcode->operands[operand] == VU_VI01_OUT &&
             instruction->registers[operand] != 1)
        asm_error(&name.at, "`%s` always writes vi01, and must name it", instruction->opcode->name);
    else return true;
    return false;
}

static bool names_accumulator(Str name) {
    return name.length >= 3 && str_is_any_case(str_slice(name, 0, 3), "acc") &&
           (name.length == 3 || fields_of(str_slice(name, 3, name.length)));
}

static bool read_special(Parser *p, VuFile file) {
    Name name = read_name(p->scanner);
    if (file == VU_ACC && names_accumulator(name.name) && name.name.length > 3) {
        if (fields_of(str_slice(name.name, 3, name.name.length)) == p->parsed->instruction.dest)
            return true;
        asm_error(&name.at, "the fields of `%.*s` are not those that the instruction uses",
                  STR_ARG(name.name));
        return false;
    }
    return str_is_any_case(name.name, vu_file_names[file]) ||
           asm_expect(&name.at, vu_file_names[file]);
}

uint32_t vu_parse_float(AsmScanner *scanner) {
    AsmScanner start = *scanner;
    while (asm_accept(&start, "(")) continue;
    const bool is_hex = asm_peek(&start, 0) == '0' && ascii_lower(asm_peek(&start, 1)) == 'x';
    const AsmValue value = asm_expression(scanner);
    if (is_hex && !value.is_real && !(value.integer >> 32)) return (uint32_t)value.integer;
    const double real = asm_real(value);
    if (!(is_hex && !value.is_real) && real >= -FLT_MAX && real <= FLT_MAX)
        return float_to_bits((float)real);
    asm_error(&start, "this does not fit in a float");
    return 0;
}

bool vu_choose_integer_add(VuInstruction *instruction, uint16_t value) {
    const bool subtracts = value > INT16_MAX;
    instruction->opcode = vu_find_opcode(subtracts ? "isubiu" : "iaddiu", false);
    instruction->immediate = subtracts ? 0x10000 - value : value;
    return value != 0x8000;
}

static bool report_range(Parser *p, const AsmScanner *at, const VuOperandInfo *info,
                         int64_t value) {
    const VuOpcode *opcode = p->parsed->instruction.opcode;
    const char *advice = "";
    if (info->is_address) advice = "; addresses count quadwords, and there are 1024";
    else if (opcode->operands[2] == VU_IMM5 && value >= -INT16_MAX && value <= INT16_MAX)
        advice = "; use iaddiu or isubiu";
    else if (opcode->operands[2] == VU_IMM15 && value < 0 && value >= -INT16_MAX)
        advice = opcode->action == VU_IADDI ? "; use isubiu" : "; use iaddiu";
    else if (opcode->action == VU_IADDI || opcode->action == VU_ISUBI)
        advice = "; do it in two steps, as integers wrap at 16 bits";
    asm_error(at, "the %s of `%s` must be from %d to %d, but is %lld%s",
              info->is_address ? "offset" : "constant", opcode->name, info->low, info->high,
              (long long)value, advice);
    return false;
}

static bool read_immediate(Parser *p, AsmScanner *scanner, const VuOperandInfo *info) {
    VuInstruction *instruction = &p->parsed->instruction;
    const AsmScanner at = *scanner;
    const VuAction action = vu_action(instruction);
    const int64_t value = asm_integer(scanner, INT64_MIN, INT64_MAX, "the constant");
    instruction->immediate = (int32_t)value;
    if (value >= info->low && value <= info->high) return true;
    // VCL picks whichever instruction takes the constant.
    if (!p->assembly->alias || (action != VU_IADDI && action != VU_ISUBI))
        return report_range(p, &at, info, value);
    if (value < -INT16_MAX || value > INT16_MAX)
        return report_range(p, &at, &vu_operand_info[VU_IMM15], value);
    return vu_choose_integer_add(instruction, (uint16_t)(action == VU_ISUBI ? -value : value));
}

// In VCL a label of code has no value until the code is laid out.
static bool read_code_label(Parser *p, bool must_be_one) {
    AsmScanner after = *p->scanner;
    const Str name = asm_name(&after);
    asm_accept(&after, ":");
    if (!must_be_one && !(asm_at_end(&after) && map_get(&p->assembly->code_labels, name)))
        return false;
    if (!name.length) asm_expected(p->scanner, "a label");
    p->parsed->label = (VuLabel){name, *p->scanner};
    *p->scanner = after;
    return name.length;
}

// A number is the offset field itself.
static bool read_target(Parser *p) {
    if (p->assembly->alias) return read_code_label(p, true);
    AsmScanner at = *p->scanner, after_name = at;
    const AsmSymbol *symbol = map_get(&at.as->symbols, asm_name(&after_name));
    const AsmValue value = asm_expression(p->scanner);
    const bool is_label = symbol && symbol->kind == VU_CODE_LABEL;
    if (symbol && symbol->kind == VU_DATA_LABEL)
        asm_error(&at, "`%.*s` labels data, not code", STR_ARG(symbol->name));
    else if (value.is_real || (!is_label && (value.integer < -1024 || value.integer > 1023)))
        asm_error(&at, "a branch takes a label, or an offset from -1024 to 1023");
    asm_accept(p->scanner, ":");
    // The PC wraps, so every pair is in reach.
    p->parsed->instruction.immediate =
        sign_extend((uint32_t)value.integer - (is_label ? p->pair + 1 : 0), 11);
    return true;
}

// Where the last bracketed part of the operand starts, or `end` if there is none.
static uint32_t find_base(const AsmScanner *scanner) {
    uint32_t found = scanner->end;
    for (uint32_t at = scanner->at; at < scanner->end; at++)
        if (scanner->line.text.chars[at] == '(') found = at;
    return found;
}

// After an address, ILW may repeat its field, and VCL may tag what the address points into.
static bool read_address_end(Parser *p) {
    VuInstruction *instruction = &p->parsed->instruction;
    const AsmScanner at = *p->scanner;
    const Str letters = asm_name_here(p->scanner);
    if (letters.length && !p->written_dest && fields_of(letters))
        instruction->dest = p->written_dest = fields_of(letters);
    if (letters.length && fields_of(letters) != instruction->dest) {
        asm_error(&at, "the fields after the address are not those that the instruction uses");
        return false;
    }
    if (p->assembly->alias && asm_accept(p->scanner, ":")) p->parsed->tag = asm_name(p->scanner);
    return true;
}

// address: [ offset ] ( base ) | ( base ++ ) | ( -- base )
static bool read_address(Parser *p, uint32_t operand) {
    const VuOpcode *opcode = p->parsed->instruction.opcode;
    const VuOperandInfo *info = vu_operand(opcode, operand);
    AsmScanner *scanner = p->scanner, offset = *scanner;
    offset.end = find_base(scanner);
    const char *form = info->step > 0 ? "(pointer++)"
                       : info->step   ? "(--pointer)"
                       : info->high   ? "0(pointer)"
                                      : "(pointer)";
    bool fits = offset.end < scanner->end && (info->high || asm_at_end(&offset));
    if (fits && !asm_at_end(&offset) &&
        !(read_immediate(p, &offset, info) && asm_expect_end(&offset)))
        return false;
    if (fits) {
        scanner->at = offset.end + 1;
        fits = asm_accept(scanner, "--") == (info->step < 0);
        if (fits && !read_integer_register(p, operand)) return false;
        fits = fits && asm_accept(scanner, "++") == (info->step > 0) && asm_accept(scanner, ")");
    }
    if (fits) return read_address_end(p);
    asm_error(&p->mnemonic, "`%s` takes an address written as %s%s", opcode->name, form,
              info->high
                  ? "; use vi00 as the pointer for a fixed address, and lqi or sqi to step one"
                  : "");
    return false;
}

static bool read_operand(Parser *p, uint32_t operand) {
    VuInstruction *instruction = &p->parsed->instruction;
    const VuOperand kind = instruction->opcode->operands[operand];
    const VuOperandInfo *info = &vu_operand_info[kind];
    if (info->is_address) return read_address(p, operand);
    if (kind == VU_FT_BROADCAST) return read_broadcast(p, operand);
    if (info->field_shift) return read_one_field(p, operand);
    if (info->file == VU_VF) return read_vector(p, operand);
    if (info->file == VU_VI) return read_integer_register(p, operand);
    if (info->file) return read_special(p, info->file);
    if (kind == VU_TARGET) return read_target(p);
    if (kind == VU_FLOAT) instruction->immediate = (int32_t)vu_parse_float(p->scanner);
    else if (vu_action(instruction) == VU_IADDI && read_code_label(p, false))
        vu_choose_integer_add(instruction, 0);
    else return read_immediate(p, p->scanner, info);
    return true;
}

// "mul acc, a, b[x]" is MULAx: the operands pick among the forms of an instruction.
static const VuOpcode *choose_form(const VuOpcode *written, AsmScanner operands) {
    if (!written->is_upper || !written->operands[2] || written->dest != VU_ANY_DEST) return written;
    const bool to_acc = str_is_any_case(read_name(&operands).name, "acc");
    if (asm_accept(&operands, ",")) read_name(&operands);
    const Name last = asm_accept(&operands, ",") ? read_name(&operands) : (Name){.field = -1};
    const VuOperand out = to_acc ? VU_ACC_OUT : written->operands[0];
    VuOperand in = written->operands[2];
    uint32_t field = written->code & 3;
    if (in == VU_FT && last.field >= 0) in = VU_FT_BROADCAST, field = (uint32_t)last.field;
    else if (in == VU_FT && str_is_any_case(last.name, "i")) in = VU_I_IN;
    else if (in == VU_FT && str_is_any_case(last.name, "q")) in = VU_Q_IN;
    for (const VuOpcode *form = vu_opcodes; form->is_upper; form++)
        if (form->action == written->action && form->operands[0] == out &&
            form->operands[2] == in && (in != VU_FT_BROADCAST || (form->code & 3) == field))
            return form;
    return written;
}

// suffixes: { [ bits ] | . fields | / fields }
static bool read_suffixes(Parser *p) {
    AsmScanner *scanner = p->scanner;
    for (char mark; (mark = asm_peek(scanner, 0)) == '[' || mark == '.' || mark == '/';) {
        const AsmScanner at = *scanner;
        scanner->at++;
        const Str letters = asm_name_here(scanner);
        bool is_valid =
            mark == '[' ? asm_accept(scanner, "]") : !p->written_dest && fields_of(letters);
        if (mark != '[') p->written_dest = fields_of(letters);
        for (uint32_t i = 0; mark == '[' && i < letters.length; i++) {
            static const char bit_letters[] = VU_BIT_LETTERS;
            const char *found = strchr(bit_letters, ascii_lower(letters.chars[i]));
            if (found) p->parsed->bits |= VU_BIT_I >> (found - bit_letters);
            else is_valid = false;
        }
        if (is_valid) continue;
        asm_error(&at, mark == '[' ? "the bits in brackets are I, E, M, D and T"
                                   : "the fields are x, y, z and w, each at most once");
        return false;
    }
    return true;
}

static bool check_dest(Parser *p) {
    const VuInstruction *instruction = &p->parsed->instruction;
    const VuOpcode *opcode = instruction->opcode;
    if (opcode->dest == VU_ONE_DEST && __builtin_popcount(p->written_dest) != 1)
        asm_error(&p->mnemonic, "`%s` loads one field; say which, as in `%s.x`", opcode->name,
                  opcode->name);
    else if (opcode->dest < VU_ANY_DEST && p->written_dest && p->written_dest != opcode->dest)
        asm_error(&p->mnemonic,
                  opcode->dest ? "`%s` always uses the same fields; leave them out"
                               : "`%s` takes no fields after its name",
                  opcode->name);
    else return true;
    return false;
}

static const VuOpcode *read_mnemonic(Parser *p, VuHalf half) {
    const Str word = asm_name(p->scanner);
    const VuOpcode *opcode = find_opcode(word, half);
    if (opcode) return opcode;
    if (!word.length && half == VU_LOWER_HALF && asm_at_end(p->scanner))
        asm_error(&p->mnemonic,
                  "a line of dual-issue code has an upper and a lower instruction; add `nop`");
    else if (!word.length) asm_expected(&p->mnemonic, "an instruction");
    else if (!vu_is_mnemonic(word)) report_unknown_word(&p->mnemonic, word);
    else
        asm_error(
            &p->mnemonic,
            half == VU_UPPER_HALF
                ? "`%.*s` is a lower instruction, so it comes second; put `nop` before it"
                : "`%.*s` is an upper instruction, and a pair has only one, which comes first",
            STR_ARG(word));
    return nullptr;
}

static bool read_end(Parser *p, VuHalf half) {
    AsmScanner rest = *p->scanner;
    const Str word = asm_name(&rest);
    if (half == VU_EITHER_HALF && vu_is_mnemonic(word))
        asm_error(p->scanner, "VCL takes one instruction a line; pairs belong in a .vsm file, or "
                              "between .raw and .endraw");
    else if (word.length == 2 && word.chars[0] == '.' && field_of(word.chars[1]) >= 0)
        asm_error(p->scanner, "a field of an operand goes in brackets, as in [%c]", word.chars[1]);
    else return asm_expect_end(p->scanner);
    return false;
}

bool vu_parse_instruction(VuAssembly *assembly, AsmScanner *scanner, VuHalf half, uint32_t pair,
                          VuParsed *parsed) {
    Parser p = {assembly, scanner, *scanner, parsed, pair};
    const uint32_t errors_before = scanner->as->diagnostics.error_count;
    *parsed = (VuParsed){};
    const VuOpcode *opcode = read_mnemonic(&p, half);
    if (!opcode || !read_suffixes(&p)) return false;
    opcode = parsed->instruction.opcode = choose_form(opcode, *scanner);
    parsed->instruction.dest = opcode->dest < VU_ANY_DEST ? opcode->dest
                               : p.written_dest           ? p.written_dest
                                                          : VU_XYZW;
    const uint32_t count = !!opcode->operands[0] + !!opcode->operands[1] + !!opcode->operands[2];
    for (uint32_t i = 0; i < count; i++) {
        if (i && asm_at_end(scanner))
            asm_error(scanner, "`%s` takes %u operands", opcode->name, count);
        else if ((!i || asm_expect(scanner, ",")) && read_operand(&p, i)) continue;
        return false;
    }
    // "jr link:label" tells Sony's VCL where it may go. We work that out.
    if (assembly->alias && opcode->action == VU_JR && asm_accept(scanner, ":")) asm_name(scanner);
    return check_dest(&p) && scanner->as->diagnostics.error_count == errors_before &&
           (half == VU_UPPER_HALF || read_end(&p, half));
}

bool vu_parse_pair(VuAssembly *assembly, AsmScanner *scanner, uint32_t pair, VuParsed halves[2]) {
    const AsmScanner start = *scanner;
    if (!vu_parse_instruction(assembly, scanner, VU_UPPER_HALF, pair, &halves[0]) ||
        !vu_parse_instruction(assembly, scanner, VU_LOWER_HALF, pair, &halves[1]))
        return false;
    halves[0].bits |= halves[1].bits;
    if (!(halves[0].bits & VU_BIT_I) || vu_action(&halves[1].instruction) == VU_LOI) return true;
    asm_error(&start, "with the I bit, the lower half is a constant; write it with loi");
    return false;
}
