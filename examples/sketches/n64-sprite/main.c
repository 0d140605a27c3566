#include <microcade.h>

// A PNG becomes an array of texels. Try a picture of your own.
MC_TEXTURE(art, "stock/sprites.png", RGBA16);
uObjTxtr load = {MC_LOAD(art, 0)};

// Places are in quarter pixels, scales in 1024ths of a texel for each pixel.
uObjSprite sprite = {MC_SPRITE(art), .s.objX = 32 << 2, .s.objY = 56 << 2,
                     .s.scaleW = 1024 / 4, .s.scaleH = 1024 / 4};

Gfx scene[] = {gsSPObjLoadTxtr(&load), gsSPObjRectangle(&sprite),
               gsSPEndDisplayList()};
