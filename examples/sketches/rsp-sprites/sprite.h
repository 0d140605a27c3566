// Both main.c and sprites.rsp read this, so they agree on what a sprite is.
#define SPRITE_TEXELS 32 // each way
#define SPRITE_BYTES 16

// Offsets of the fields.
#define SPRITE_PLACE 0
#define SPRITE_SIZE 4
#define SPRITE_COLOR 8

#ifndef __ASSEMBLER__
typedef struct {
    s16 x, y;          // the top left corner, in quarter pixels
    s16 width, height; // the same, from 3 to 63 pixels
    u32 color;
    float depth; // only C uses this
} __attribute__((aligned(8))) Sprite;

_Static_assert(sizeof(Sprite) == SPRITE_BYTES, "the microcode steps by SPRITE_BYTES");
#endif
