#include "ps2/gs/registers.h"

static const GsRegisterInfo registers[GS_REGISTER_LIMIT] = {
#define X(name, address, layout, description) [address] = {#name, #layout, description},
    GS_REGISTERS(X)
#undef X
};

static const GsRegisterInfo descriptors[] = {
#define X(name, number, description) [number] = {#name, "", description},
    GIF_DESCRIPTORS(X)
#undef X
};

static const GsFieldInfo fields[] = {
#define X(layout, name, low, width, description) {#layout, #name, description, low, width},
    GS_FIELDS(X)
#undef X
};

const GsRegisterInfo *gs_register_info(uint32_t address) {
    return address < COUNT_OF(registers) && registers[address].name ? &registers[address] : nullptr;
}

const GsRegisterInfo *gif_descriptor_info(uint32_t number) {
    return number < COUNT_OF(descriptors) && descriptors[number].name ? &descriptors[number]
                                                                      : nullptr;
}

const GsFieldInfo *gs_field_info(const char *layout, uint32_t index) {
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (strcmp(fields[i].layout, layout) == 0 && index-- == 0) return &fields[i];
    return nullptr;
}
