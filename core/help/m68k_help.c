// Help for 68000 source: instructions, directives, and the object engine's routines.
#include "help/help.h"
#include "lang/m68k/m68k_asm.h"

// clang-format off
static const struct {
    const char *name, *syntax, *description;
} words[] = {
    {"dc", "dc.b/w/l value, …", "Puts values or strings here. [4]7 is four sevens."},
    {"dcb", "dcb.b/w/l count, value", "Puts one value here many times."},
    {"ds", "ds.b/w/l count", "Leaves room."},
    {"equ", "name equ value", "Names a constant, which may use later names."},
    {"set", "name set value", "Names a value that may be set again. := does the same."},
    {"rs", "name rs.b/w/l count", "Names the counter's value, and moves the counter on."},
    {"rsset", "rsset address", "Sets the counter of rs. rsreset sets it to 0."},
    {"even", "even", "Moves to an even address, as words, longs and code need."},
    {"align", "align size", "Moves to a multiple of the size."},
    {"org", "org address", "Goes on at this address."},
    {"phase", "phase address", "Counts addresses from here, up to dephase. With ds it lays out RAM."},
    {"include", "include \"file\"", "Reads another file here. \"engine.asm\" is the object engine."},
    {"incbin", "incbin \"file\", start, length", "Puts a file's bytes here. binclude is the same."},
    {"incsprite", "Name: incsprite \"file.png\", width, height", "A picture as frames of a sprite: Name_Palette, Name_Tiles, Name_Map, Name_TileCount and Name_Frames."},
    {"incplane", "Name: incplane \"file.png\"", "A picture for a plane: Name_Palette, Name_Tiles, Name_Map, Name_TileCount, Name_Columns and Name_Rows."},
    {"macro", "name macro parameters", "Starts a macro. endm ends it."},
    {"function", "name function a, b, expression", "Defines a function for expressions."},
    {"rept", "rept count", "Repeats the lines up to endr or endm."},
    {"if", "if condition", "Assembles the lines up to elseif, else or endif only if this is not 0."},
    {"enum", "enum a, b=5, c", "Names numbers that count up from 0."},

    {"DisplaySprite", "jmp DisplaySprite", "Queues the object in a0 to be drawn in this frame, by its obPriority. Changes d0 and a1."},
    {"DisplaySprite1", "jsr DisplaySprite1", "Queues the object in a1. Changes d0 and a2."},
    {"DisplaySprite3", "jmp DisplaySprite3", "Queues the object in a0; d0.w is its priority times $80. For objects with sub sprites. Changes a1."},
    {"FindFreeObj", "jsr FindFreeObj", "Gives a free slot in a1 and sets Z, or clears Z if there is none. Writing an ID claims it. Changes d0."},
    {"FindNextFreeObj", "jsr FindNextFreeObj", "As FindFreeObj, but looks from a0 on."},
    {"DeleteObject", "jmp DeleteObject", "Empties the slot in a0. Changes d0, d1 and a1."},
    {"DeleteChild", "jsr DeleteChild", "Empties the slot in a1. Changes d0, d1 and a1."},
    {"SpeedToPos", "jsr SpeedToPos", "Adds the velocity of the object in a0 to its position. Changes d0."},
    {"ObjectFall", "jsr ObjectFall", "As SpeedToPos, and then adds $38 to obVelY."},
    {"AnimateSprite", "jsr AnimateSprite", "Runs one tick of script obAnim, from the table in a1. Changes d0, d1 and a1."},
    {"CalcSine", "jsr CalcSine", "From an angle in d0.b, 256 to the turn, gives the sine in d0.w and the cosine in d1.w, from -256 to 256."},
    {"RandomNumber", "jsr RandomNumber", "Gives 32 random bits in d0. Changes d1."},
    {"LoadPicture", "jsr LoadPicture", "Loads the tiles and colours of the picture in a1, where the tile word in d0.w says."},
    {"DrawPicture", "jsr DrawPicture", "Writes the incplane in a1 to the VRAM address in d1.w, with the tile word in d0.w."},
    {"make_art_tile", "make_art_tile(tile, palette, front)", "A tile word, for obGfx and LoadPicture."},
    {"spritePiece", "spritePiece x, y, width, height, tile, xflip, yflip, palette, front", "One hardware sprite of a frame. Its size is 1 to 4 cells each way."},
};
// clang-format on

static void add_slot(Text *text, M68kSlot slot) {
    const bool is_one = !(slot.modes & (slot.modes - 1));
    if (slot.modes == 1 << MODE_LABEL) text_add(text, STR("label"));
    else if (slot.modes == 1 << MODE_LIST) text_add(text, STR("registers"));
    else text_add(text, str_from(is_one ? m68k_mode_name(__builtin_ctz(slot.modes)) : "operand"));
}

// Every row that has the first one's name.
static Str syntax_of(Arena *arena, const M68kOpcode *first, Str name) {
    Text text = {.arena = arena};
    for (const M68kOpcode *row = first;
         row == first || (row < m68k_opcodes + m68k_opcode_count && !row->help); row++) {
        text_format(&text, "%s%.*s", row == first ? "" : " | ", STR_ARG(name));
        const uint32_t sizes = row->sizing == SIZING_TARGET ? 0 : m68k_sizes(row);
        for (uint32_t rest = sizes; rest; rest &= rest - 1)
            text_format(&text, "%c%c", rest == sizes ? '.' : '/',
                        (row->sizing == SIZING_BRANCH ? "sw" : "bwl")[__builtin_ctz(rest)]);
        for (uint32_t i = 0; i < m68k_slot_count(row); i++) {
            text_add_char(&text, i ? ',' : ' ');
            add_slot(&text, row->slots[i]);
        }
    }
    return text_str(&text);
}

static void add_instruction(Text *table, const M68kOpcode *opcode, M68kCondition condition,
                            Str name) {
    Text text = {.arena = table->arena};
    for (const char *c = opcode->help; *c; c++)
        text_add(&text, *c == '*' ? str_from(m68k_conditions[condition].meaning) : (Str){c, 1});
    if (*opcode->flags) text_format(&text, " Flags: %s.", opcode->flags);
    else text_add(&text, STR(" Changes no flags."));
    help_add(table, name, syntax_of(table->arena, opcode, name), text_str(&text));
}

void help_m68k(Text *table) {
    for (const M68kOpcode *opcode = m68k_opcodes; opcode < m68k_opcodes + m68k_opcode_count;
         opcode++)
        for (M68kCondition condition = IF_T; opcode->help && condition < CONDITION_COUNT;
             condition++) {
            if (!m68k_takes_condition(opcode, condition)) continue;
            add_instruction(table, opcode, condition,
                            m68k_mnemonic(table->arena, opcode, condition));
            const char *other = m68k_other_mnemonic(table->arena, opcode, condition);
            if (other) add_instruction(table, opcode, condition, str_from(other));
        }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        help_add(table, str_from(words[i].name), str_from(words[i].syntax),
                 str_from(words[i].description));
}
