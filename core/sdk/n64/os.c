#include <PR/os.h>
#include <PR/ucode.h>
#include <stdarg.h>
#include <stdio.h>

// The microcodes are built in. Their "code" is their name, which is how gSPLoadUcode knows them.
#define F3DEX2 0x4633444558320000LL
#define S2DEX2 0x5332444558320000LL
#ifndef MC_F3DEX2_TEXT
long long gspF3DEX2_fifoTextStart[] = {F3DEX2}, gspF3DEX2_fifoDataStart[] = {0};
long long gspF3DEX2_xbusTextStart[] = {F3DEX2}, gspF3DEX2_xbusDataStart[] = {0};
#endif
#ifndef MC_S2DEX2_TEXT
long long gspS2DEX2_fifoTextStart[] = {S2DEX2}, gspS2DEX2_fifoDataStart[] = {0};
long long gspS2DEX2_xbusTextStart[] = {S2DEX2}, gspS2DEX2_xbusDataStart[] = {0};
#endif

u32 osVirtualToPhysical(const void *pointer) {
    return K0_TO_PHYS(pointer);
}

void *osPhysicalToVirtual(u32 address) {
    return (void *)PHYS_TO_K0(address);
}

void osWritebackDCache(const void *pointer, s32 size) {
}

void osWritebackDCacheAll(void) {
}

void osInvalDCache(const void *pointer, s32 size) {
}

void osInvalICache(const void *pointer, s32 size) {
}

void osSyncPrintf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}
