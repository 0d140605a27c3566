// What microcode that is written for libdragon expects of <rsp.inc>. The vector instructions, the
// registers and e() are part of the assembler.
#pragma once

#include <microcade.inc>

#define COP2_ACC_HI 8
#define COP2_ACC_MD 9
#define COP2_ACC_LO 10

// For a DMA's length register: rows of so many bytes, and how far apart they start in RDRAM.
#define DMA_SIZE(bytes, rows) (((bytes) - 1) | (((rows) - 1) << 12))
#define DMA_SIZE3(bytes, rows, pitch) (DMA_SIZE(bytes, rows) | (((pitch) - (bytes)) << 20))

// For libdragon's DMA routine: the direction in the sign, and the status bits to wait for.
#define DMA_IN_ASYNC 0
#define DMA_OUT_ASYNC 0xffff8000
#define DMA_IN (DMA_IN_ASYNC | SP_STATUS_DMA_BUSY | SP_STATUS_DMA_FULL)
#define DMA_OUT (DMA_OUT_ASYNC | SP_STATUS_DMA_BUSY | SP_STATUS_DMA_FULL)

// Other spellings.
.definelabel SP_WSTATUS_RESET_HALT, SP_WSTATUS_CLEAR_HALT
.definelabel SP_WSTATUS_RESET_BROKE, SP_WSTATUS_CLEAR_BROKE
.definelabel SP_WSTATUS_RESET_RSP_INTERRUPT, SP_WSTATUS_CLEAR_INTR
.definelabel SP_WSTATUS_SET_RSP_INTERRUPT, SP_WSTATUS_SET_INTR
.definelabel SP_WSTATUS_RESET_SINGLE_STEP, SP_WSTATUS_CLEAR_SSTEP
.definelabel SP_WSTATUS_SET_SINGLE_STEP, SP_WSTATUS_SET_SSTEP
.definelabel SP_WSTATUS_RESET_INTR_ON_BREAK, SP_WSTATUS_CLEAR_INTR_BREAK
.definelabel SP_WSTATUS_SET_INTR_ON_BREAK, SP_WSTATUS_SET_INTR_BREAK
.definelabel SP_WSTATUS_RESET_SIG0, SP_WSTATUS_CLEAR_SIG0
.definelabel SP_WSTATUS_RESET_SIG1, SP_WSTATUS_CLEAR_SIG1
.definelabel SP_WSTATUS_RESET_SIG2, SP_WSTATUS_CLEAR_SIG2
.definelabel SP_WSTATUS_RESET_SIG3, SP_WSTATUS_CLEAR_SIG3
.definelabel SP_WSTATUS_RESET_SIG4, SP_WSTATUS_CLEAR_SIG4
.definelabel SP_WSTATUS_RESET_SIG5, SP_WSTATUS_CLEAR_SIG5
.definelabel SP_WSTATUS_RESET_SIG6, SP_WSTATUS_CLEAR_SIG6
.definelabel SP_WSTATUS_RESET_SIG7, SP_WSTATUS_CLEAR_SIG7

// Calls a routine, which returns to another place.
.macro jal_and_j _routine, _place
    j       \_routine
    li      ra, %lo(\_place)
.endm

// ---- Shifts are multiplies by a lane that holds a power of two. vsll_data and vsll8_data declare
// the powers, and setup_vsll and setup_vsll8 say which register has them, and load it unless told 0.

.macro vsll_data
    .balign 16
V_SHIFT: .half 1 << 7, 1 << 6, 1 << 5, 1 << 4, 1 << 3, 1 << 2, 1 << 1, 1 << 0
.endm

.macro vsll8_data
    .balign 16
V_SHIFT8: .half 1 << 15, 1 << 14, 1 << 13, 1 << 12, 1 << 11, 1 << 10, 1 << 9, 1 << 8
.endm

.macro load_powers _register, _table, _loads
    .if \_loads
    addiu   $1, $0, %lo(\_table)
    lqv     \_register, 0, $1
    .endif
.endm

// The lane is `_first + _step * bits`.
.macro define_shift _name, _multiply, _powers, _first, _step, _least, _most
    .macro \_name _to, _from, _bits
        .if (\_bits) < \_least || (\_bits) > \_most
        .error "\_name shifts by \_least to \_most bits"
        .else
        \_multiply \_to, \_from, \_powers, e(\_first + \_step * (\_bits))
        .endif
    .endm
.endm

.macro setup_vsll _register, _loads=1
    load_powers \_register, V_SHIFT, \_loads
    define_shift vsll, vmudn, \_register, 7, -1, 0, 7
    define_shift vsrl8, vmudl, \_register, -9, 1, 9, 15
    define_shift vsra8, vmudm, \_register, -9, 1, 9, 15
.endm

.macro setup_vsll8 _register, _loads=1
    load_powers \_register, V_SHIFT8, \_loads
    define_shift vsll8, vmudn, \_register, 15, -1, 8, 15
    define_shift vsrl, vmudl, \_register, -1, 1, 1, 8
    define_shift vsra, vmudm, \_register, -1, 1, 1, 8
.endm

// ---- A failed check goes to the label assertion_failed, with its code in the upper half of at.

.macro assert _code
#ifndef NDEBUG
    j       assertion_failed
    lui     $1, \_code
#endif
.endm

.macro assert_unless _branch, _a, _b, _code
#ifndef NDEBUG
    \_branch \_a, \_b, assertion_failed
    lui     $1, \_code
#endif
.endm

.macro assert_eq _a, _b, _code
    assert_unless bne, \_a, \_b, \_code
.endm

.macro assert_ne _a, _b, _code
    assert_unless beq, \_a, \_b, \_code
.endm

.macro assert_ge _a, _b, _code
    assert_unless blt, \_a, \_b, \_code
.endm

.macro assert_gt _a, _b, _code
    assert_unless ble, \_a, \_b, \_code
.endm

.macro assert_lt _a, _b, _code
    assert_unless bge, \_a, \_b, \_code
.endm

.macro assert_le _a, _b, _code
    assert_unless bgt, \_a, \_b, \_code
.endm
