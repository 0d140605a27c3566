// What the compiler gives the virtual machine.
//
// Code works on registers of 64 bits. Each call has its own window of them: a header, the
// arguments, then the variables whose addresses are never taken, then temporaries. A structure,
// array or 128-bit integer lies in memory, and a register holds its address. A function copies
// such an argument, and its caller such a result. Unnamed arguments lie in the caller's frame, each
// in a multiple of 8 bytes, and their address is passed after the named ones.
#pragma once

#include <math.h>

#include "base/bits.h"
#include "lang/c/c.h"

// A register is named by its offset in bytes from the start of the window.
enum { REGISTER_BYTES = 8, FRAME_REGISTER = 0, ZERO_REGISTER = 8, FIRST_ARGUMENT = 24 };

enum { WINDOW_BYTES = 1 << 16, WIDE_BYTES = 16 };

// Pointers to functions lie this far above the target's base, where there is no memory.
enum { FUNCTION_SPACE = 0x1f000000, FUNCTION_SPACING = 4, STACK_ALIGNMENT = 16 };

typedef enum {
    CLASS_I32,
    CLASS_U32,
    CLASS_I64,
    CLASS_U64,
    CLASS_F32,
    CLASS_F64,
    CLASS_MEMORY
} Class;

// Every NaN that arithmetic makes is the same one, whatever the host would give.
static inline float tidy_f32(float x) {
    return UNLIKELY(x != x) ? NAN : x;
}

static inline double tidy_f64(double x) {
    return UNLIKELY(x != x) ? (double)NAN : x;
}

// Conversions saturate, and a NaN gives 0.
static inline int32_t to_i32(double x) {
    if (LIKELY(fabs(x) < 0x1p31)) return (int32_t)x;
    return x > 0 ? INT32_MAX : x < 0 ? INT32_MIN : 0;
}

static inline int64_t to_i64(double x) {
    if (LIKELY(fabs(x) < 0x1p63)) return (int64_t)x;
    return x > 0 ? INT64_MAX : x < 0 ? INT64_MIN : 0;
}

static inline uint64_t to_u64(double x) {
    return x >= 0x1p64 ? UINT64_MAX : x >= 0x1p63 ? (uint64_t)x : (uint64_t)to_i64(x);
}

// clang-format off
// The interpreter and the compiler's constant folding both expand these lists.
// name, the field of the result, the field of the operand, the result from x
#define VM_UNARY_OPS(X) \
    X(MOVE_32, u32, u32, x) X(MOVE_64, u64, u64, x) \
    X(TO_I8, i32, u32, sign_extend(x, 8)) X(TO_U8, u32, u32, (uint8_t)x) \
    X(TO_I16, i32, i32, (int16_t)x) X(TO_U16, u32, u32, (uint16_t)x) \
    X(I32_TO_64, i64, i32, x) X(U32_TO_64, u64, u32, x) \
    X(I32_TO_F32, f32, i32, (float)x) X(U32_TO_F32, f32, u32, (float)x) \
    X(I64_TO_F32, f32, i64, (float)x) X(U64_TO_F32, f32, u64, (float)x) \
    X(I32_TO_F64, f64, i32, x) X(U32_TO_F64, f64, u32, x) \
    X(I64_TO_F64, f64, i64, (double)x) X(U64_TO_F64, f64, u64, (double)x) \
    X(F32_TO_I32, i32, f32, to_i32(x)) X(F32_TO_I64, i64, f32, to_i64(x)) X(F32_TO_U64, u64, f32, to_u64(x)) \
    X(F64_TO_I32, i32, f64, to_i32(x)) X(F64_TO_I64, i64, f64, to_i64(x)) X(F64_TO_U64, u64, f64, to_u64(x)) \
    X(F32_TO_F64, f64, f32, tidy_f64(x)) X(F64_TO_F32, f32, f64, tidy_f32((float)x))

// name, the field of the result, the field of the operands, whether y must not be 0, the result
#define VM_INTEGER_OPS(X, n) \
    X(ADD_##n, u##n, u##n, false, x + y) X(SUB_##n, u##n, u##n, false, x - y) \
    X(MUL_##n, u##n, u##n, false, x * y) X(AND_##n, u##n, u##n, false, x & y) \
    X(OR_##n, u##n, u##n, false, x | y) X(XOR_##n, u##n, u##n, false, x ^ y) \
    X(SHL_##n, u##n, u##n, false, x << (y & (n - 1))) \
    X(SHR_I##n, i##n, i##n, false, x >> (y & (n - 1))) X(SHR_U##n, u##n, u##n, false, x >> (y & (n - 1))) \
    X(DIV_I##n, u##n, i##n, true, y == -1 ? -(uint##n##_t)x : (uint##n##_t)(x / y)) \
    X(DIV_U##n, u##n, u##n, true, x / y) \
    X(MOD_I##n, i##n, i##n, true, y == -1 ? 0 : x % y) X(MOD_U##n, u##n, u##n, true, x % y)
#define VM_FLOAT_OPS(X, n) \
    X(ADD_F##n, f##n, f##n, false, tidy_f##n(x + y)) X(SUB_F##n, f##n, f##n, false, tidy_f##n(x - y)) \
    X(MUL_F##n, f##n, f##n, false, tidy_f##n(x * y)) X(DIV_F##n, f##n, f##n, false, tidy_f##n(x / y))
#define VM_BINARY_OPS(X) VM_INTEGER_OPS(X, 32) VM_INTEGER_OPS(X, 64) VM_FLOAT_OPS(X, 32) VM_FLOAT_OPS(X, 64)

// name, the field of the operands, the test
#define VM_TESTS_OF(X, n) \
    X(EQ_##n, u##n, x == y) X(LT_I##n, i##n, x < y) X(LT_U##n, u##n, x < y) \
    X(LE_I##n, i##n, x <= y) X(LE_U##n, u##n, x <= y) X(EQ_F##n, f##n, x == y) \
    X(LT_F##n, f##n, x < y) X(LE_F##n, f##n, x <= y) X(GT_F##n, f##n, x > y) X(GE_F##n, f##n, x >= y)
#define VM_TESTS(X) VM_TESTS_OF(X, 32) VM_TESTS_OF(X, 64)

// name, bytes, the field of the register, the value from `at`
#define VM_LOADS(X) \
    X(LOAD_I8, 1, i32, sign_extend(*at, 8)) X(LOAD_U8, 1, u32, *at) \
    X(LOAD_I16, 2, i32, (int16_t)load_le16(at)) X(LOAD_I16_BE, 2, i32, (int16_t)load_be16(at)) \
    X(LOAD_U16, 2, u32, load_le16(at)) X(LOAD_U16_BE, 2, u32, load_be16(at)) \
    X(LOAD_32, 4, u32, load_le32(at)) X(LOAD_32_BE, 4, u32, load_be32(at)) \
    X(LOAD_64, 8, u64, load_le64(at)) X(LOAD_64_BE, 8, u64, load_be64(at))

// name, bytes, the field of the register, the store of x to `at`
#define VM_STORES(X) \
    X(STORE_8, 1, u32, *at = (uint8_t)x) \
    X(STORE_16, 2, u32, store_le16(at, (uint16_t)x)) X(STORE_16_BE, 2, u32, store_be16(at, (uint16_t)x)) \
    X(STORE_32, 4, u32, store_le32(at, x)) X(STORE_32_BE, 4, u32, store_be32(at, x)) \
    X(STORE_64, 8, u64, store_le64(at, x)) X(STORE_64_BE, 8, u64, store_be64(at, x))

typedef enum {
#define ONE(name, ...) OP_##name,
#define TWO(name, ...) OP_##name, OP_##name##_CONSTANT,
    VM_UNARY_OPS(ONE)  // a = f(b)
    VM_BINARY_OPS(TWO) // a = b op c, or b op constant
    VM_TESTS_OF(TWO, 32) VM_TESTS_OF(ONE, 64) // jump by `extra` if (b op c, or b op number) is a
    VM_LOADS(ONE)      // a = the memory at b + c * extra + number
    VM_STORES(ONE)     // the memory at b + c * extra + number = a
#undef ONE
#undef TWO
    OP_CONSTANT, // a = constant
    OP_ADDRESS,  // a = b + c * extra + number
    OP_COPY,     // `number` bytes from the address in b to that in a, with their origins
    OP_CLEAR,    // `number` bytes at the address in a
    OP_WIDE,     // 128-bit arithmetic: `number` is a WideOp, and `extra` whether it is signed
    OP_JUMP,     // by `extra`
    OP_SWITCH,   // skips b - number instructions, or `extra` if that is fewer
    OP_CALL,     // a = function `number`, whose window starts at b
    OP_CALL_POINTER, // the same for the function that c points to
    OP_RETURN_32, OP_RETURN_64, // b
    OP_ALLOCATE, // a = the address of b more bytes of stack; if `number`, they end at c
    OP_GUARD,    // marks the gap that follows a local array; `number` is its index
    OP_STEP,     // stands in for the first instruction of a statement while the debugger steps
} Op;

// The operands are the addresses in b and c, and the result goes to the address in a. But a shift's
// count is in c, WIDEN takes b, NARROW gives a, and COMPARE gives -1, 0 or 1 in a.
typedef enum {
    WIDE_ADD, WIDE_SUB, WIDE_MUL, WIDE_DIV, WIDE_MOD, WIDE_AND, WIDE_OR, WIDE_XOR, WIDE_SHL,
    WIDE_SHR, WIDE_COMPARE, WIDE_WIDEN, WIDE_NARROW
} WideOp;
// clang-format on

typedef struct {
    uint16_t op, a, b, c;
    union {
        struct {
            uint32_t number;
            int32_t extra;
        };
        CValue constant;
    };
} Instruction;

typedef struct {
    const CHostFunction *native; // null for one that is in the code
    uint32_t entry, end;         // its instructions
    uint32_t frame_size, frame_alignment, window_size;
    bool is_sdk;
} Routine;

// ---- What the debugger needs

typedef enum { SHOW_SIGNED, SHOW_UNSIGNED, SHOW_FLOAT, SHOW_POINTER, SHOW_ARRAY, SHOW_RECORD } Show;

typedef struct DebugType DebugType;

typedef struct {
    Str name;
    const DebugType *type; // null for padding
    uint32_t offset;
    uint8_t container, shift, width; // of a bit-field
} DebugMember;

struct DebugType {
    Str name;
    Show show;
    uint32_t size, count; // of elements or members
    const DebugType *element;
    const DebugMember *members;
};

typedef enum { HOME_STATIC, HOME_REGISTER, HOME_FRAME, HOME_POINTED_TO } Home;

typedef struct {
    Str name;
    const DebugType *type;
    Home home;
    uint32_t where;      // an address, a register, or an offset in the frame
    uint32_t start, end; // the instructions of its scope; both 0 for a global
} DebugVariable;

// A gap after one of the sketch's arrays, where a store can only be a mistake.
typedef struct {
    Str name;
    uint32_t length;      // of the array
    uint32_t where, size; // an address, or an offset in the frame
    uint32_t start, end;  // the instructions of its scope; both 0 if it is static
} Guard;

typedef struct {
    Str name, header;
} UsedMacro;

typedef LIST(CSymbol) CSymbols;

struct CProgram {
    bool big_endian;
    uint32_t base, alias_bits;
    uint32_t heap_start, heap_end, stack_start, stack_end; // pointers
    LIST(Instruction) code;
    LIST(uint32_t) statements; // their first instructions
    LIST(Routine) routines;
    CSymbols functions, variables;
    LIST(DebugVariable) debug_variables;
    LIST(Guard) guards;
    LIST(UsedMacro) used_macros;
};

// Null if the list, which may be nullptr, has no function of this name.
const CHostFunction *find_host_function(const CHostFunction *list, Str name);
// The functions of the C library that the VM has natively. Null if this is not one.
const CHostFunction *vm_find_native(Str name);
