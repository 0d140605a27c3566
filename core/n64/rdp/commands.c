#include "n64/rdp/commands.h"

#include <stddef.h>

#define X(name, opcode, title, description) [opcode] = {title, description},
static const RdpCommandInfo commands[RDP_OPCODES] = {RDP_COMMANDS(X)};
#undef X

#define X(layout, name, low, width, description) {RDP_##layout, name, #name, description},
static const RdpFieldInfo fields[] = {RDP_FIELDS(X)};
#undef X

RdpCommandInfo rdp_command_info(uint32_t opcode) {
    return commands[rdp_is_triangle(opcode) ? RDP_TRIANGLE : opcode % RDP_OPCODES];
}

const RdpFieldInfo *rdp_field_info(uint32_t index) {
    return index < COUNT_OF(fields) ? &fields[index] : nullptr;
}

RdpOpcode rdp_layout(uint32_t opcode) {
    switch (opcode) {
    case RDP_FLIPPED_RECTANGLE:
    case RDP_FILL_RECTANGLE: return RDP_TEXTURE_RECTANGLE;
    case RDP_SET_TILE_SIZE:
    case RDP_LOAD_BLOCK:
    case RDP_LOAD_TILE: return RDP_LOAD_TLUT;
    case RDP_SET_BLEND_COLOR:
    case RDP_SET_PRIM_COLOR:
    case RDP_SET_ENV_COLOR: return RDP_SET_FOG_COLOR;
    case RDP_SET_DEPTH_IMAGE:
    case RDP_SET_COLOR_IMAGE: return RDP_SET_TEXTURE_IMAGE;
    default: return rdp_is_triangle(opcode) ? RDP_TRIANGLE : (RdpOpcode)opcode;
    }
}
