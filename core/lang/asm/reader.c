// Reads statements from a stack of files, macros and loops, and obeys the keywords that steer that.
#include "lang/asm/reader.h"

const AsmKeyword *asm_keyword(const Asm *as, Str word) {
    return map_get(&as->reader->keywords, word);
}

static void give_up(Asm *as) {
    as->reader->frame_count = as->reader->conditional_count = 0;
    as->reader->has_given_up = true;
}

void asm_push_frame(Asm *as, AsmFrame frame, const AsmScanner *at) {
    AsmReader *reader = as->reader;
    if (reader->frame_count == ASM_NESTING_LIMIT) {
        asm_error(at,
                  "includes, macros and repeats nest deeper here than the limit of %d; does one "
                  "use itself?",
                  ASM_NESTING_LIMIT);
        give_up(as);
    }
    frame.conditionals = reader->conditional_count;
    if (!reader->has_given_up) reader->frames[reader->frame_count++] = frame;
}

void asm_push_lines(Asm *as, AsmLines lines) {
    const AsmScanner at = asm_scan(as, as->reader->raw_line);
    asm_push_frame(as, (AsmFrame){lines}, &at);
}

void asm_include(Asm *as, const File *file) {
    asm_push_lines(as, asm_split_lines(as, file));
}

static AsmStatement split(Asm *as, AsmLine line) {
    AsmStatement statement = {.operands = asm_scan(as, line)};
    as->syntax->split(&statement);
    if (statement.word.length) statement.keyword = asm_keyword(as, statement.word);
    return statement;
}

static AsmRole role_of(const AsmStatement *statement) {
    return statement->keyword ? statement->keyword->role : ASM_PLAIN;
}

void asm_spend(Asm *as, uint32_t bytes) {
    as->reader->bytes_read += bytes;
}

// False once a limit has been passed.
static bool count_work(Asm *as, AsmLine line) {
    AsmReader *reader = as->reader;
    const AsmScanner at = asm_scan(as, line);
    // Each word has been sought among the parameters, of which there are seldom many.
    reader->bytes_read +=
        line.text.length * (1 + (line.call ? line.call->macro->parameters.count / 16 : 0));
    if (line.text.length > ASM_LINE_BYTES)
        asm_error(&at, "this line expands to more than the limit of %d bytes", ASM_LINE_BYTES);
    else if (++reader->lines_read > ASM_LINE_LIMIT || reader->bytes_read > ASM_TEXT_LIMIT)
        asm_error(&at,
                  "the source expands to more than the limit of %d lines or %d MiB; does a loop or "
                  "a macro never end?",
                  ASM_LINE_LIMIT, ASM_TEXT_LIMIT >> 20);
    else return true;
    give_up(as);
    return false;
}

static bool passes_test(AsmStatement *statement) {
    const AsmSyntax *syntax = statement->operands.as->syntax;
    if (syntax->test) return syntax->test(statement);
    const AsmValue value = asm_expression(&statement->operands);
    return asm_expect_end(&statement->operands) && asm_real(value) != 0;
}

static bool goes_round_again(Asm *as, AsmFrame *frame) {
    if (!frame->loop_test.text.length) return frame->repeats-- > 0;
    AsmStatement test = split(as, asm_substitute(as, frame->loop_test));
    return count_work(as, test.operands.line) && passes_test(&test);
}

static void end_frame(Asm *as, AsmFrame *frame) {
    AsmReader *reader = as->reader;
    if (reader->conditional_count > frame->conditionals)
        asm_error(&reader->conditionals[frame->conditionals].opener,
                  "this conditional is never closed");
    reader->conditional_count = frame->conditionals;
    if (goes_round_again(as, frame)) frame->next = 0;
    else if (reader->frame_count) reader->frame_count--;
}

bool asm_take_line(Asm *as, AsmLine *line) {
    AsmReader *reader = as->reader;
    while (reader->frame_count) {
        AsmFrame *frame = &reader->frames[reader->frame_count - 1];
        if (frame->next == frame->lines.count) {
            end_frame(as, frame);
            continue;
        }
        *line = frame->lines.items[frame->next++];
        if (frame->call) line->call = frame->call;
        reader->raw_line = *line;
        if (!build_file(as->build, line->position.file)->is_sdk)
            as->build->reading = line->position;
        return true;
    }
    return false;
}

// The block's lines are a slice of those being read.
static AsmLines raw_block(AsmStatement *opener) {
    Asm *as = opener->operands.as;
    if (!as->reader->frame_count) return (AsmLines){};
    AsmFrame *frame = &as->reader->frames[as->reader->frame_count - 1];
    const uint32_t first = frame->next;
    for (uint32_t depth = 1; frame->next < frame->lines.count;) {
        const AsmLine line = frame->lines.items[frame->next++];
        const AsmStatement inner = split(as, line);
        if (!count_work(as, line)) return (AsmLines){};
        depth += role_of(&inner) >= ASM_MACRO && role_of(&inner) <= ASM_BLOCK;
        if (role_of(&inner) == ASM_END_BLOCK && !--depth)
            return (AsmLines){frame->lines.items + first, frame->next - 1 - first};
    }
    const AsmScanner at = asm_at(&opener->operands, opener->word);
    asm_error(&at, "this `%.*s` is never closed", STR_ARG(opener->word));
    return (AsmLines){};
}

AsmLines asm_take_block(AsmStatement *opener) {
    Asm *as = opener->operands.as;
    const AsmLines raw = raw_block(opener);
    if (!opener->operands.line.call) return raw;
    // It will be read outside the macro that holds it, so it takes that macro's arguments now.
    AsmLines block = {};
    for (uint32_t i = 0; i < raw.count; i++) {
        AsmLine line = raw.items[i];
        line.call = opener->operands.line.call;
        line = asm_substitute(as, line);
        if (!count_work(as, line)) return (AsmLines){};
        LIST_PUSH(as->arena, block, line);
    }
    return block;
}

static void start_loop(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    AsmFrame frame = {.call = operands->line.call};
    bool runs;
    if (role_of(statement) == ASM_WHILE) {
        frame.loop_test = operands->as->reader->raw_line;
        runs = passes_test(statement);
    } else {
        frame.repeats = asm_integer(operands, 0, ASM_LINE_LIMIT, "the count") - 1;
        runs = asm_expect_end(operands) && frame.repeats >= 0;
    }
    frame.lines = raw_block(statement);
    if (runs && frame.lines.count) asm_push_frame(operands->as, frame, operands);
}

static void exit_macro(const AsmScanner *at) {
    AsmReader *reader = at->as->reader;
    for (uint32_t depth = reader->frame_count; depth--;) {
        if (!reader->frames[depth].is_macro) continue;
        reader->conditional_count = reader->frames[depth].conditionals;
        reader->frame_count = depth;
        return;
    }
    asm_error(at, "this is not inside a macro");
}

static void include(AsmScanner *operands) {
    const File *file = asm_file(operands);
    if (file && asm_expect_end(operands)) asm_include(operands->as, file);
}

static bool is_assembling(const AsmReader *reader) {
    return !reader->conditional_count || reader->conditionals[reader->conditional_count - 1].is_on;
}

static void open_conditional(AsmStatement *statement, const AsmScanner *at) {
    AsmReader *reader = at->as->reader;
    if (reader->conditional_count == ASM_NESTING_LIMIT) {
        asm_error(at, "conditionals nest deeper here than the limit of %d", ASM_NESTING_LIMIT);
        give_up(at->as);
        return;
    }
    const bool is_reached = is_assembling(reader), is_on = is_reached && passes_test(statement);
    reader->conditionals[reader->conditional_count++] =
        (AsmConditional){is_on, is_on || !is_reached, false, *at};
}

static void continue_conditional(AsmStatement *statement, const AsmScanner *at) {
    AsmReader *reader = at->as->reader;
    const AsmRole role = role_of(statement);
    if (reader->conditional_count == reader->frames[reader->frame_count - 1].conditionals) {
        asm_error(at, "this `%.*s` belongs to no conditional", STR_ARG(statement->word));
        return;
    }
    AsmConditional *open = &reader->conditionals[reader->conditional_count - 1];
    if (role == ASM_END_IF) {
        reader->conditional_count--;
        return;
    }
    if (open->had_else) asm_error(at, "this conditional has had its last branch already");
    open->had_else = role == ASM_ELSE;
    open->is_on = !open->is_done && (role == ASM_ELSE || passes_test(statement));
    open->is_done |= open->is_on;
}

static void obey(AsmStatement *statement) {
    Asm *as = statement->operands.as;
    const AsmScanner at = asm_at(&statement->operands, statement->word);
    switch (role_of(statement)) {
    case ASM_IF: open_conditional(statement, &at); break;
    case ASM_MACRO: asm_define_macro(statement); break;
    case ASM_REPEAT:
    case ASM_WHILE: start_loop(statement); break;
    case ASM_END_BLOCK:
        asm_error(&at, "this `%.*s` closes nothing", STR_ARG(statement->word));
        break;
    case ASM_EXIT_MACRO: exit_macro(&at); break;
    case ASM_INCLUDE: include(&statement->operands); break;
    case ASM_END: as->reader->frame_count = as->reader->conditional_count = 0; break;
    default: continue_conditional(statement, &at);
    }
}

// In a part that is switched off, only conditionals count.
static void skip_line(Asm *as, AsmLine line) {
    AsmStatement statement = split(as, line);
    const AsmRole role = role_of(&statement);
    if (role == ASM_ELSE_IF) statement = split(as, asm_substitute(as, line));
    if (count_work(as, line) && role >= ASM_IF && role <= ASM_END_IF) obey(&statement);
}

bool asm_next_statement(Asm *as, AsmStatement *statement) {
    for (AsmLine line; asm_take_line(as, &line);) {
        if (!is_assembling(as->reader)) {
            skip_line(as, line);
            continue;
        }
        line = asm_substitute(as, line);
        if (!count_work(as, line)) break;
        *statement = split(as, line);
        const AsmRole role = role_of(statement);
        const bool is_own = role == ASM_PLAIN || role == ASM_BLOCK;
        const AsmMacro *macro =
            is_own && !statement->is_builtin ? map_get(&as->macros, statement->word) : nullptr;
        if (is_own && !macro) return true;
        if (macro) asm_call(macro, statement);
        else obey(statement);
        if (!statement->label.length || role == ASM_MACRO || (macro && macro->takes_label))
            continue;
        *statement = (AsmStatement){statement->label, .operands = statement->operands};
        statement->operands.at = statement->operands.end;
        return true;
    }
    return false;
}
