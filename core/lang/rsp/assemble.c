// The passes over a source.
#include "lang/c/preprocess.h"
#include "lang/rsp/assembler.h"
#include "lang/rsp/words.h"

static void assemble_statement(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const AsmKeyword *keyword = statement->keyword;
    const bool names_a_value =
        keyword && (keyword->code == DO_TEXT_EQUATE || keyword->code == DO_ASSIGN);
    if (statement->label.length && !names_a_value) rsp_add_label(operands, statement->label);
    if (keyword) rsp_obey(statement);
    else if (statement->word.length) rsp_assemble_instruction(statement);
    else if (asm_at_end(operands)) return;
    else if (!statement->label.length)
        asm_expected(operands, "a label, an instruction or a directive");
    else {
        AsmLines rest = {};
        AsmLine line = operands->line;
        line.text = asm_rest(operands);
        LIST_PUSH(operands->as->arena, rest, line);
        asm_push_lines(operands->as, rest);
    }
}

static void run_pass(Asm *as) {
    RspAssembler *rsp = as->user;
    rsp->earlier_texts = rsp->pass.texts;
    memset(&rsp->pass, 0, sizeof rsp->pass);
    rsp->pass.texts = (Map){as->arena, !rsp->is_gnu};
    rsp->pass.numbered = (Map){as->arena};
    rsp->pass.scope = STR("the start");
    rsp->pass.may_use_at = true;
    rsp_begin_sections(rsp);
    asm_push_lines(as, rsp->lines);
    for (AsmStatement statement; asm_next_statement(as, &statement);)
        assemble_statement(&statement);
    rsp_settle_labels(rsp);
    if (rsp->pass.area_count) asm_error(&rsp->pass.areas[0].at, "this .area has no .endarea");
    rsp_end_sections(rsp);
}

static AsmLines read_lines(RspAssembler *rsp, const File *file) {
    Asm *as = rsp->as;
    if (!rsp_uses_preprocessor(file->text)) return asm_split_lines(as, file);
    const CppOptions options = {rsp->is_gnu ? 0 : ';',
                                "#define __ASSEMBLER__ 1\n#define _LANGUAGE_ASSEMBLY 1\n"};
    const CppLines expanded = preprocess_file(as->build, file, options);
    AsmLines lines = {};
    for (uint32_t i = 0; i < expanded.count; i++)
        asm_add_line(as, &lines, expanded.items[i].text, expanded.items[i].position);
    return lines;
}

static void name_mnemonics(RspAssembler *rsp, Arena *arena) {
    rsp->mnemonics = (Map){arena, true};
    for (const RspOpcode *opcode = rsp_opcodes + RSP_FIRST_NAMED;
         opcode < rsp_opcodes + RSP_MNEMONICS; opcode++) {
        Text name = {.arena = arena};
        rsp_add_mnemonic(&name, opcode);
        map_put(&rsp->mnemonics, text_str(&name), (void *)opcode);
    }
    map_put(&rsp->mnemonics, STR("vrndp16"), (void *)&rsp_opcodes[RSP_VRNDP]);
    map_put(&rsp->mnemonics, STR("vrndn16"), (void *)&rsp_opcodes[RSP_VRNDN]);
}

const RspAssembly *rsp_assemble(Build *build, const File *file, const RspConstants *outside) {
    RspAssembler *rsp = NEW(build->scratch, RspAssembler);
    rsp->file = file;
    rsp->is_gnu = rsp_is_gnu(file->text);
    Asm *as = rsp->as = asm_new(build, rsp_syntax(rsp->is_gnu), rsp);
    rsp->label_offsets = (Map){as->arena, !rsp->is_gnu};
    name_mnemonics(rsp, as->arena);
    for (const RspConstant *constant = outside->items; constant < outside->items + outside->count;
         constant++) {
        asm_predefine(as, constant->name, constant->value);
        ((AsmSymbol *)map_get(&as->predefined, constant->name))->kind =
            constant->is_from_c ? KIND_FROM_C : 0;
    }
    rsp->lines = read_lines(rsp, file);
    asm_run_passes(as, run_pass);
    return rsp_gather_images(rsp);
}
