#include "rig.h"

static const char rig_header[] =
    "#include <microcade.h>\n"
    "_Alignas(8) u16 texture[256] = {[0 ... 255] = 0xf801};\n"
    "uObjTxtr load = {.block = {G_OBJLT_TXTRBLOCK, (u64 *)texture, 0, 63, 512, 0, -1, 0}};\n"
    "uObjSprite sprite = {{40, 1024, 512, 0, 80, 1024, 512, 0, 4, 0, G_IM_FMT_RGBA, "
    "G_IM_SIZ_16b}};\n"
    "uObjBg background = {.s = {0, 64, 0, 64, 0, 64, 0, 64, (u64 *)texture, G_BGLT_LOADTILE,\n"
    "                           G_IM_FMT_RGBA, G_IM_SIZ_16b, 0, 0, 1024, 1024}};\n"
    "Vtx corners[3] = {{{{-1, -1, 0}, 0, {0}, {0, 0, 127, 255}}}, {{{1, -1, 0}, 0, {0}, {0, 0, "
    "127, 255}}},\n"
    "                  {{{0, 1, 0}, 0, {0}, {0, 0, 127, 255}}}};\n"
    "Lights1 light = gdSPDefLights1(0, 0, 64, 255, 0, 0, 0, 0, 127);\n"
    "#define PLAIN_TRIANGLES gSPSetGeometryMode(g++, G_SHADE | G_SHADING_SMOOTH | G_CULL_BACK)\n"
    "#define TRIANGLE gSPVertex(g++, corners, 3, 0); gSP1Triangle(g++, 0, 1, 2, 0)\n"
    "#define SPRITE gSPObjLoadTxtr(g++, &load); gSPObjRectangle(g++, &sprite)\n";

mc_program *build_n64_sketch(const char *declarations, const char *body) {
    const Str source =
        str_format(test_arena(), "#include \"rig.h\"\n%s\nGfx *draw(Gfx *g) { %s; return g; }\n",
                   declarations, body);
    return BUILD_FILES("main.c", source.chars, "rig.h", rig_header);
}

mc_machine *start_n64(const char *declarations, const char *body) {
    return start_machine(build_n64_sketch(declarations, body));
}

const char *n64_diagnostics(const char *declarations, const char *body) {
    return diagnostics_of_run(build_n64_sketch(declarations, body), 1);
}

static void record(Probe *probe, const Event *event) {
    Recorder *recorder = (Recorder *)probe;
    if (event->kind == EVENT_PRIMITIVE)
        LIST_PUSH(test_arena(), recorder->primitives, event->primitive);
    if (event->kind == EVENT_FRAGMENT)
        LIST_PUSH(test_arena(), recorder->fragments, event->fragment);
}

void start_recording(Recorder *recorder, mc_machine *machine, int32_t x, int32_t y) {
    *recorder =
        (Recorder){{EVENT_COMMAND | EVENT_PRIMITIVE | EVENT_FRAGMENT, x, y, x + 1, y + 1, record}};
    machine->probe = &recorder->probe;
}
