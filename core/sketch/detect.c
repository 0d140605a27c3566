// Which console a sketch is for: the one that sketch.json names, or the one that its files tell.
#include "base/bits.h"
#include "sketch/sketch.h"

static const char *const console_names[] = {"ps2", "n64", "md"};

// Kinds of file that only one console has.
static const struct {
    const char *extension, *console;
} telling_kinds[] = {
    {".vcl", "ps2"}, {".vclpp", "ps2"}, {".vsm", "ps2"},      {".rsp", "n64"},
    {".asm", "md"},  {".gen", "md"},    {".imem.bin", "n64"}, {".text.bin", "n64"},
};

enum { VU_CODE_BYTES = 16384, ROM_HEADER = 0x100 };

static const char *refuse(mc_diagnostic *why_not, const char *file, uint32_t line,
                          const char *message) {
    *why_not = (mc_diagnostic){true, {file, line, 1}, message};
    return nullptr;
}

static const char *named_console(Sketch *sketch, const Setting *setting, mc_diagnostic *why_not) {
    for (size_t i = 0; i < COUNT_OF(console_names); i++)
        if (str_is_any_case(setting->value, console_names[i])) return console_names[i];
    return refuse(why_not, "sketch.json", setting->line,
                  str_format(&sketch->arena,
                             "there is no console \"%.40s\"; write \"ps2\", \"n64\" or \"md\"",
                             setting->value.chars)
                      .chars);
}

const char *console_of_name(Str file_name) {
    for (size_t i = 0; i < COUNT_OF(telling_kinds); i++)
        if (str_ends_with_any_case(file_name, str_from(telling_kinds[i].extension)))
            return telling_kinds[i].console;
    return nullptr;
}

static const File *first_ending(const Sketch *sketch, Str extension) {
    for (uint32_t i = 0; i < sketch->files.count; i++)
        if (str_ends_with_any_case(sketch->files.items[i].name, extension))
            return &sketch->files.items[i];
    return nullptr;
}

static bool is_rom(const File *file) {
    return file->bytes.length > VU_CODE_BYTES ||
           (file->bytes.length > ROM_HEADER + 4 &&
            memcmp(file->bytes.chars + ROM_HEADER, "SEGA", 4) == 0);
}

static bool c_mentions(const Sketch *sketch, const char *word) {
    for (uint32_t i = 0; i < sketch->files.count; i++) {
        const File *file = &sketch->files.items[i];
        const bool is_c = str_ends_with_any_case(file->name, STR(".c")) ||
                          str_ends_with_any_case(file->name, STR(".h"));
        if (is_c && strstr(file->text.chars, word)) return true;
    }
    return false;
}

// C and raw images serve more than one console, so their contents decide.
static const char *console_of_contents(const Sketch *sketch) {
    const File *c = first_ending(sketch, STR(".c")), *image = first_ending(sketch, STR(".bin"));
    if (c_mentions(sketch, "ultra64.h") || c_mentions(sketch, "gbi.h") ||
        c_mentions(sketch, "gs2dex.h"))
        return "n64";
    if (c_mentions(sketch, "gifpacket.h")) return "ps2";
    if (image) return !c && is_rom(image) ? "md" : "ps2";
    return c ? "n64" : nullptr;
}

static const char *told_console(Sketch *sketch, mc_diagnostic *why_not) {
    const File *teller = nullptr;
    const char *console = nullptr;
    for (uint32_t i = 0; i < sketch->files.count; i++) {
        const File *file = &sketch->files.items[i];
        const char *own = console_of_name(file->name);
        if (!own) continue;
        if (!console) teller = file, console = own;
        if (strcmp(own, console) == 0) continue;
        const Str message = str_format(
            &sketch->arena,
            "this file is for the console \"%s\", but %s is for \"%s\"; remove one, or add a "
            "sketch.json with {\"console\": \"%s\"}",
            own, teller->name.chars, console, console);
        return refuse(why_not, file->name.chars, 1, message.chars);
    }
    if (!console) console = console_of_contents(sketch);
    if (console) return console;
    return refuse(why_not, "", 0,
                  "the sketch has no code; add a .vcl or .vsm file for the PS2, a .c or .rsp file "
                  "for the N64, or an .asm file for the Mega Drive");
}

static const char *find_console(Sketch *sketch, mc_diagnostic *why_not) {
    for (uint32_t i = 0; i < sketch->settings.count; i++)
        if (str_equal(sketch->settings.items[i].key, STR("console")))
            return named_console(sketch, &sketch->settings.items[i], why_not);
    return told_console(sketch, why_not);
}

const char *mc_sketch_console(mc_sketch *sketch, mc_diagnostic *why_not) {
    if (setjmp(sketch->escape)) return refuse(why_not, "", 0, "out of memory");
    return find_console(sketch, why_not);
}
