// Help for RSP assembly: instructions, shorthands, directives, registers and the RDP's commands.
#include "help/help.h"
#include "lang/rsp/words.h"
#include "n64/rdp/commands.h"

typedef struct {
    const char *name, *operands, *description;
} Entry;

static const char *const descriptions[RSP_MNEMONICS] = {
#define X(name, group, number, form, traits, unit, help) [RSP_##name] = help,
    RSP_INSTRUCTIONS(X)
#undef X
};

// clang-format off
static const Entry words[] = {
#define X(name, expand, argument, operands, help) {#name, operands, help},
    RSP_SHORTHANDS(X)
#undef X
#define X(name, role, code, operands, help) {name, operands, help},
    RSP_DIRECTIVES(X)
#undef X
#define X(number, armips, libdragon, help) \
    {#armips, "(register " #number " of coprocessor 0)", help}, \
    {"COP0_" #libdragon, "(register " #number " of coprocessor 0)", help},
    RSP_CONTROL_REGISTERS(X)
#undef X
#define X(name, opcode, manual_name, help) {"RDP_" #name, "(RDP opcode " #opcode ")", help},
    RDP_COMMANDS(X)
#undef X
};
// clang-format on

static const char *timing_of(const RspOpcode *opcode) {
    const RspUse use = rsp_use(&(RspInstruction){.opcode = opcode, .rt = 1, .rd = 1});
    if (opcode->traits & RSP_BRANCHES)
        return " The next instruction, its delay slot, runs either way.";
    if (use.written.vectors) return " Latency: 4 cycles.";
    return use.written.scalars && opcode->traits & RSP_LOADS ? " Latency: 3 cycles." : "";
}

static void add_instruction(Text *table, RspMnemonic mnemonic) {
    const RspOpcode *opcode = &rsp_opcodes[mnemonic];
    Text name = {.arena = table->arena};
    rsp_add_mnemonic(&name, opcode);
    const Str operands = rsp_operand_syntax(table->arena, opcode);
    help_add(
        table, text_str(&name),
        str_format(table->arena, "%s%s%s", name.chars, operands.length ? " " : "", operands.chars),
        str_format(table->arena, "%s%s%s", descriptions[mnemonic], timing_of(opcode),
                   opcode->group == RSP_VECTOR
                       ? " It can share a cycle with a scalar instruction, load or store."
                       : ""));
}

void help_rsp(Text *table) {
    for (RspMnemonic mnemonic = RSP_FIRST_NAMED; mnemonic < RSP_MNEMONICS; mnemonic++)
        add_instruction(table, mnemonic);
    for (const Entry *word = words; word < words + COUNT_OF(words); word++)
        help_add(table, str_from(word->name),
                 str_format(table->arena, "%s%s%s", word->name, *word->operands ? " " : "",
                            word->operands),
                 str_from(word->description));
}
