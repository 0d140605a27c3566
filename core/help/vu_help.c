// Help for VU source: VU1's instructions, VCL's directives and the GS's registers.
#include "help/help.h"
#include "ps2/gs/registers.h"
#include "ps2/vu/isa.h"

// clang-format off
static const char *const operand_names[] = {
    [VU_FD_OUT] = "fd", [VU_FT_OUT] = "ft", [VU_FS] = "fs", [VU_FT] = "ft", [VU_FS_TURNED] = "fs",
    [VU_FT_BROADCAST] = "ft", [VU_FS_FIELD] = "fs[field]", [VU_FT_FIELD] = "ft[field]",
    [VU_ID_OUT] = "id", [VU_IT_OUT] = "it", [VU_VI01_OUT] = "vi01", [VU_IS] = "is", [VU_IT] = "it",
    [VU_ACC_OUT] = "ACC", [VU_I_IN] = "I", [VU_Q_IN] = "Q", [VU_Q_OUT] = "Q", [VU_P_IN] = "P",
    [VU_P_OUT] = "P", [VU_R_IN] = "R", [VU_R_OUT] = "R",
    [VU_IMM5] = "imm5", [VU_IMM12] = "imm12", [VU_IMM15] = "imm15", [VU_IMM24] = "imm24",
    [VU_FLOAT] = "number", [VU_TARGET] = "label",
    [VU_OFFSET_IS] = "offset(is)", [VU_OFFSET_IT] = "offset(it)", [VU_AT_IS] = "(is)",
    [VU_IS_UP] = "(is++)", [VU_IT_UP] = "(it++)", [VU_IS_DOWN] = "(--is)", [VU_IT_DOWN] = "(--it)",
};

static const struct {
    const char *name, *operands, *description;
} directives[] = {
    {".data", "quadword", "Puts the data that follows at this address."},
    {".floats", "x, y, z, w", "A quadword of floats in data memory."},
    {".ints", "x, y, z, w", "A quadword of 32-bit integers in data memory."},
    {".quadwords", "count", "Leaves room in data memory."},
    {".giftag", "shape, modes, registers", "A GIF tag. It counts the quadwords that follow it."},
    {".rgba", "red, green, blue, alpha", "A colour for the GIF. An alpha of 128 is opaque."},
    {".xyz", "x, y, z", "A vertex for the GIF, in pixels of the screen."},
    {".uv", "u, v", "Texture coordinates for the GIF, in texels."},
    {".ad", "register, FIELD=value", "A write to any register of the GS."},
    {".endgif", "", "Ends the data that the last .giftag counts."},
    {".syntax", "new", "Chooses between mul c, a, b[x], which is new, and mulx c, a, bx, which is old."},
    {".init_vf_all", "", "Aliases may use every float register."},
    {".init_vi_all", "", "Aliases may use every integer register."},
    {".raw", "", "Up to .endraw, each line is a pair that stays as it is written."},
    {".name", "Demo", "Labels the ends of the exported code Demo_CodeStart and Demo_CodeEnd."},
    {".assign", "value", "Makes the name before it a constant."},
    {".macro", "Name parameters", "Starts a macro, in which \\name is an argument. .endm ends it."},
    {".include", "\"file\"", "Reads another file here, such as vcl_sml.i."},
    {"--enter", "", "The program starts here. --endenter closes the list of its inputs."},
    {"--exit", "", "Stops; the next frame starts from the top. --endexit closes the list of outputs."},
    {"--cont", "", "Stops; the next frame goes on from here, with every alias as it was."},
    {"--barrier", "", "The scheduler moves nothing across this line."},
    {"--LoopCS", "least, spare", "After a loop's label: overlap its turns. Accesses through different base registers must not overlap."},
};
// clang-format on

static Str syntax_of(Arena *arena, const VuOpcode *opcode) {
    Text syntax = {.arena = arena};
    const char *fields = opcode->dest == VU_ANY_DEST   ? ".xyzw"
                         : opcode->dest == VU_ONE_DEST ? ".x"
                                                       : "";
    text_format(&syntax, "%s%s", opcode->name, fields);
    for (int i = 0; i < VU_OPERANDS && opcode->operands[i]; i++)
        text_format(&syntax, "%s%s", i ? ", " : " ", operand_names[opcode->operands[i]]);
    return text_str(&syntax);
}

static Str description_of(Arena *arena, const VuOpcode *opcode) {
    Text text = {.arena = arena};
    text_format(&text, "%s %s half.", opcode->help, opcode->is_upper ? "Upper" : "Lower");
    if (opcode->latency)
        text_format(&text, " Latency: %u cycle%s.", opcode->latency,
                    opcode->latency > 1 ? "s" : "");
    if (vu_sets_flags(opcode->action)) text_add(&text, STR(" Sets the MAC and status flags."));
    else if (opcode->is_upper) text_add(&text, STR(" Leaves the MAC flags alone."));
    return text_str(&text);
}

static void add_gs_register(Text *table, uint32_t address, const GsRegisterInfo *info) {
    Text text = {.arena = table->arena};
    text_format(&text, "%s.", info->description);
    const GsFieldInfo *field = nullptr;
    for (uint32_t i = 0; (field = gs_field_info(info->layout, i)); i++)
        text_format(&text, "%s%s", i ? ", " : " Fields: ", field->name);
    help_add(table, str_from(info->name),
             str_format(table->arena, "%s, GS register 0x%02x", info->name, address),
             text_str(&text));
}

void help_vu(Text *table) {
    Arena *arena = table->arena;
    for (const VuOpcode *opcode = vu_opcodes; opcode < vu_opcodes + vu_opcode_count; opcode++)
        help_add(table, str_from(opcode->name), syntax_of(arena, opcode),
                 description_of(arena, opcode));
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        help_add(table, str_from(directives[i].name),
                 str_format(arena, "%s %s", directives[i].name, directives[i].operands),
                 str_from(directives[i].description));
    for (uint32_t address = 0; address < GS_REGISTER_LIMIT; address++)
        if (gs_register_info(address)) add_gs_register(table, address, gs_register_info(address));
}
