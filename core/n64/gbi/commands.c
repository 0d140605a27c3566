#include "n64/gbi/commands.h"

#define X(name, microcodes, word, mask, macro, description) \
    {microcodes, word, mask, "G_" #name, macro, description},
static const GbiCommandInfo commands[] = {GBI_COMMANDS(X){.name = "unknown", .macro = "a command"}};
#undef X

const GbiCommandInfo *gbi_command_info(GbiCommand command) {
    return &commands[command];
}

GbiCommand gbi_decode(Microcode microcode, uint32_t first_word) {
    // The rows of S2DEX2 that match a whole opcode or index are real commands of F3DEX2 too.
    if (microcode == F3DEX2 && first_word >> 24 == 0x04) return GBI_BRANCH_Z;
    if (microcode == F3DEX2 && first_word >> 16 == 0xdb08) return GBI_MOVEWORD;
#define X(name, microcodes, word, mask, ...) \
    if ((first_word & (mask)) == (word)) return GBI_##name;
    GBI_COMMANDS(X)
#undef X
    return GBI_UNKNOWN;
}
