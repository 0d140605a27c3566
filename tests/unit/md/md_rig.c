#include "md_rig.h"

static const char vectors[] = " dc.l $FFFE00,$200\n org $200\n";

mc_program *build_rom(const char *code) {
    return BUILD_FILES("main.asm", FORMAT("%s include \"code.asm\"\n", vectors), "code.asm", code);
}

mc_program *build_video_rom(const char *code) {
    static const char main[] = " lea $C00000,a5\n lea $C00004,a6\n"
                               " move.l #$80048154,(a6)\n move.l #$82308407,(a6)\n"
                               " move.l #$857C8C81,(a6)\n move.l #$8D3F8F02,(a6)\n"
                               " move.l #$C0020000,(a6)\n move.w #$00E,(a5)\n"
                               " move.l #$40200000,(a6)\n rept 8\n move.l #$11111111,(a5)\n endr\n"
                               " include \"code.asm\"\n bra.s *\n";
    return BUILD_FILES("main.asm", FORMAT("%s%s", vectors, main), "code.asm", code);
}

mc_program *build_objects(const char *settings, const char *source) {
    return BUILD_FILES("main.asm",
                       FORMAT("%s\n include \"engine.asm\"\n include \"objects.asm\"\n", settings),
                       "objects.asm", source);
}

mc_program *build_one_object(const char *settings, const char *source) {
    static const char main[] =
        " include \"engine.asm\"\n"
        "Obj_Index: dc.l Object\n"
        "Init: jsr FindFreeObj\n move.b #1,(a1)\n move.l #Map,obMap(a1)\n"
        " move.b #4,obRender(a1)\n move.w #100,obX(a1)\n move.w #50,obY(a1)\n rts\n"
        "Map: mappingsTable\n mappingsTableEntry.w Dot\n mappingsTableEntry.w Two\n"
        "Dot: spriteHeader\n spritePiece 0,0,1,1,1,0,0,0,0\nDot_End:\n"
        "Two: spriteHeader\n spritePiece -16,-8,2,1,2,0,0,1,0\n"
        " spritePiece 4,6,1,3,5,1,0,0,1\nTwo_End:\n even\n"
        "Object: include \"object.asm\"\n";
    return BUILD_FILES("main.asm", FORMAT("%s\n%s", settings, main), "object.asm", source);
}

uint32_t word_at(mc_machine *machine, const char *memory, uint32_t address) {
    return load_be16(get_memory(machine, memory) + address);
}

const char *hex_of(const uint8_t *bytes, uint32_t size) {
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < size; i++) text_format(&text, "%02x", bytes[i]);
    return text_str(&text).chars;
}

mc_bytes rom_of(const mc_program *program) {
    mc_file file;
    assert_string_equal(program_diagnostics(program), "");
    assert_true(mc_program_export(program, 0, &file));
    return file.content;
}
