// The microcodes that gSPLoadUcodeL can change to.
#pragma once

#define SP_UCODE_SIZE 4096
#define SP_UCODE_DATA_SIZE 2048
#define SP_DRAM_STACK_SIZE8 1024
#define SP_DRAM_STACK_SIZE64 (SP_DRAM_STACK_SIZE8 >> 3)

extern long long gspF3DEX2_fifoTextStart[], gspF3DEX2_fifoDataStart[];
extern long long gspF3DEX2_xbusTextStart[], gspF3DEX2_xbusDataStart[];
extern long long gspS2DEX2_fifoTextStart[], gspS2DEX2_fifoDataStart[];
extern long long gspS2DEX2_xbusTextStart[], gspS2DEX2_xbusDataStart[];

// A microcode of the sketch may take the place of either.
#ifdef MC_F3DEX2_TEXT
#define gspF3DEX2_fifoTextStart ((long long *)MC_F3DEX2_TEXT)
#define gspF3DEX2_fifoDataStart ((long long *)MC_F3DEX2_DATA)
#define gspF3DEX2_xbusTextStart ((long long *)MC_F3DEX2_TEXT)
#define gspF3DEX2_xbusDataStart ((long long *)MC_F3DEX2_DATA)
#endif
#ifdef MC_S2DEX2_TEXT
#define gspS2DEX2_fifoTextStart ((long long *)MC_S2DEX2_TEXT)
#define gspS2DEX2_fifoDataStart ((long long *)MC_S2DEX2_DATA)
#define gspS2DEX2_xbusTextStart ((long long *)MC_S2DEX2_TEXT)
#define gspS2DEX2_xbusDataStart ((long long *)MC_S2DEX2_DATA)
#endif
