// The calls of the operating system that are found around display lists.
#pragma once

#include <PR/ultratypes.h>

// Where the CPU sees RDRAM through its cache, and without.
#define K0BASE 0x80000000
#define K1BASE 0xa0000000

#define OS_K0_TO_PHYSICAL(pointer) ((u32)((char *)(pointer) - K0BASE))
#define OS_K1_TO_PHYSICAL(pointer) ((u32)((char *)(pointer) - K1BASE))
#define OS_PHYSICAL_TO_K0(address) ((void *)((u32)(address) + K0BASE))
#define OS_PHYSICAL_TO_K1(address) ((void *)((u32)(address) + K1BASE))
#define K0_TO_PHYS(pointer) ((u32)(pointer) & 0x1fffffff)
#define K1_TO_PHYS(pointer) ((u32)(pointer) & 0x1fffffff)
#define PHYS_TO_K0(address) ((u32)(address) | K0BASE)
#define PHYS_TO_K1(address) ((u32)(address) | K1BASE)

u32 osVirtualToPhysical(const void *pointer);
void *osPhysicalToVirtual(u32 address);

// There is no cache here, so these do nothing. A console needs them before the RSP reads the data.
void osWritebackDCache(const void *pointer, s32 size);
void osWritebackDCacheAll(void);
void osInvalDCache(const void *pointer, s32 size);
void osInvalICache(const void *pointer, s32 size);

// Shows a 320 by 240 image of 16-bit pixels in place of the board's.
void osViSwapBuffer(void *image);
// Prints as printf does.
void osSyncPrintf(const char *format, ...);
