// Display list commands, the structures that they point at, and what their macros are built from.
#pragma once

#include <PR/ultratypes.h>

typedef struct {
    unsigned int w0, w1;
} Gwords;

// One command.
typedef union {
    Gwords words;
    long long int force_structure_alignment;
} Gfx;

// `value`, cut to `width` bits and moved up by `shift`; and the way back.
#define _SHIFTL(value, shift, width) (((unsigned int)(value) & ((1u << (width)) - 1)) << (shift))
#define _SHIFTR(value, shift, width) (((unsigned int)(value) >> (shift)) & ((1u << (width)) - 1))

#define _gWORDS(opcode, w0, w1)                                     \
    {                                                               \
        {                                                           \
            (unsigned int)(opcode) << 24 | (w0), (unsigned int)(w1) \
        }                                                           \
    }

// Zero, or an error if `condition` is a constant and false. Nothing in it is evaluated.
#define _gNEED(condition, message)                                                              \
    (0 * sizeof(struct {                                                                        \
         _Static_assert(__builtin_choose_expr(__builtin_constant_p(condition), (condition), 1), \
                        message);                                                               \
         char unused;                                                                           \
     }))
#define _gBELOW(value, limit, message) _gNEED((unsigned int)(value) < (limit), message)

// `pkt` is evaluated once for each command, so gdl++ ends up after the last.
#define _gONE(pkt, ...)         \
    do {                        \
        Gfx *_g = (Gfx *)(pkt); \
        *_g = (Gfx)__VA_ARGS__; \
    } while (0)
#define _gEACH(pkt, ...)                                                  \
    do {                                                                  \
        const Gfx _gs[] = {__VA_ARGS__};                                  \
        for (unsigned int _gi = 0; _gi < sizeof _gs / sizeof *_gs; _gi++) \
            *(Gfx *)(pkt) = _gs[_gi];                                     \
    } while (0)

// A vertex with a colour.
typedef struct {
    short ob[3];         // x, y, z
    unsigned short flag; // unused
    short tc[2];         // s and t, in 32nds of a texel
    unsigned char cn[4]; // red, green, blue, alpha
} Vtx_t;

// A vertex with a normal, for G_LIGHTING.
typedef struct {
    short ob[3];
    unsigned short flag;
    short tc[2];
    signed char n[3]; // about 127 long
    unsigned char a;
} Vtx_tn;

typedef union {
    Vtx_t v;
    Vtx_tn n;
    long long int force_structure_alignment;
} Vtx;

// Sixteen s15.16 numbers: all the integer parts, and then all the fractions.
typedef long Mtx_t[4][4];

typedef union {
    Mtx_t m;
    long long int force_structure_alignment;
} Mtx;

#define G_MAXZ 0x03ff

// x and y are in quarter pixels; z is usually G_MAXZ / 2.
typedef struct {
    short vscale[4], vtrans[4];
} Vp_t;

typedef union {
    Vp_t vp;
    long long int force_structure_alignment;
} Vp;

// Vertices are lit in pairs: the first of a pair sees `colc`, and the second `col`.
typedef struct {
    unsigned char col[3];
    char pad1;
    unsigned char colc[3];
    char pad2;
    signed char dir[3]; // towards the light
    char pad3;
} Light_t;

typedef struct {
    unsigned char col[3];
    char pad1;
    unsigned char colc[3];
    char pad2;
} Ambient_t;

// Where two highlights lie in a texture.
typedef struct {
    int x1, y1, x2, y2;
} Hilite_t;

typedef union {
    Light_t l;
    long long int force_structure_alignment[2];
} Light;

typedef union {
    Ambient_t l;
    long long int force_structure_alignment[1];
} Ambient;

typedef union {
    Hilite_t h;
    long int force_structure_alignment[4];
} Hilite;

// The eye's right and up, for G_TEXTURE_GEN.
typedef struct {
    Light l[2];
} LookAt;

// An ambient light and some directional ones.
// clang-format off
typedef struct { Ambient a; Light l[1]; } Lights0;
typedef struct { Ambient a; Light l[1]; } Lights1;
typedef struct { Ambient a; Light l[2]; } Lights2;
typedef struct { Ambient a; Light l[3]; } Lights3;
typedef struct { Ambient a; Light l[4]; } Lights4;
typedef struct { Ambient a; Light l[5]; } Lights5;
typedef struct { Ambient a; Light l[6]; } Lights6;
typedef struct { Ambient a; Light l[7]; } Lights7;
typedef struct { Ambient a; Light l[7]; } Lightsn;
// clang-format on

#define gdSPDefAmbient(r, g, b) {{{r, g, b}, 0, {r, g, b}, 0}}
#define _gLIGHT(r, g, b, x, y, z) {{{r, g, b}, 0, {r, g, b}, 0, {x, y, z}, 0}}

// Initialisers: the ambient colour, and then each light's colour and direction.
#define gdSPDefLights0(ar, ag, ab)    \
    {                                 \
        gdSPDefAmbient(ar, ag, ab), { \
            _gLIGHT(0, 0, 0, 0, 0, 0) \
        }                             \
    }
#define gdSPDefLights1(ar, ag, ab, r1, g1, b1, x1, y1, z1) \
    {                                                      \
        gdSPDefAmbient(ar, ag, ab), {                      \
            _gLIGHT(r1, g1, b1, x1, y1, z1)                \
        }                                                  \
    }
#define gdSPDefLights2(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2) \
    {                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2)       \
        }                                                                          \
    }
#define gdSPDefLights3(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2, r3, g3, b3, x3, \
                       y3, z3)                                                                     \
    {                                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2),                      \
                _gLIGHT(r3, g3, b3, x3, y3, z3)                                                    \
        }                                                                                          \
    }
#define gdSPDefLights4(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2, r3, g3, b3, x3, \
                       y3, z3, r4, g4, b4, x4, y4, z4)                                             \
    {                                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2),                      \
                _gLIGHT(r3, g3, b3, x3, y3, z3), _gLIGHT(r4, g4, b4, x4, y4, z4)                   \
        }                                                                                          \
    }
#define gdSPDefLights5(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2, r3, g3, b3, x3, \
                       y3, z3, r4, g4, b4, x4, y4, z4, r5, g5, b5, x5, y5, z5)                     \
    {                                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2),                      \
                _gLIGHT(r3, g3, b3, x3, y3, z3), _gLIGHT(r4, g4, b4, x4, y4, z4),                  \
                _gLIGHT(r5, g5, b5, x5, y5, z5)                                                    \
        }                                                                                          \
    }
#define gdSPDefLights6(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2, r3, g3, b3, x3, \
                       y3, z3, r4, g4, b4, x4, y4, z4, r5, g5, b5, x5, y5, z5, r6, g6, b6, x6, y6, \
                       z6)                                                                         \
    {                                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2),                      \
                _gLIGHT(r3, g3, b3, x3, y3, z3), _gLIGHT(r4, g4, b4, x4, y4, z4),                  \
                _gLIGHT(r5, g5, b5, x5, y5, z5), _gLIGHT(r6, g6, b6, x6, y6, z6)                   \
        }                                                                                          \
    }
#define gdSPDefLights7(ar, ag, ab, r1, g1, b1, x1, y1, z1, r2, g2, b2, x2, y2, z2, r3, g3, b3, x3, \
                       y3, z3, r4, g4, b4, x4, y4, z4, r5, g5, b5, x5, y5, z5, r6, g6, b6, x6, y6, \
                       z6, r7, g7, b7, x7, y7, z7)                                                 \
    {                                                                                              \
        gdSPDefAmbient(ar, ag, ab), {                                                              \
            _gLIGHT(r1, g1, b1, x1, y1, z1), _gLIGHT(r2, g2, b2, x2, y2, z2),                      \
                _gLIGHT(r3, g3, b3, x3, y3, z3), _gLIGHT(r4, g4, b4, x4, y4, z4),                  \
                _gLIGHT(r5, g5, b5, x5, y5, z5), _gLIGHT(r6, g6, b6, x6, y6, z6),                  \
                _gLIGHT(r7, g7, b7, x7, y7, z7)                                                    \
        }                                                                                          \
    }

#define gdSPDefLookAt(rightx, righty, rightz, upx, upy, upz)                             \
    {                                                                                    \
        {                                                                                \
            _gLIGHT(0, 0, 0, rightx, righty, rightz), _gLIGHT(0, 0x80, 0, upx, upy, upz) \
        }                                                                                \
    }
