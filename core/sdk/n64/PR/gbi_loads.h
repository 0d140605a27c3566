// Macros of several commands that load a texture or a palette.
#pragma once

#include <PR/gbi_rdp.h>

// A load moves texels of fewer than 16 bits as 16-bit ones.
#define _gLOAD_SIZE(siz) MAX(siz, G_IM_SIZ_16b)
#define _gLOAD_SHIFT(siz) (_gLOAD_SIZE(siz) - (siz))
#define _gLOAD_INCR(siz) ((1 << _gLOAD_SHIFT(siz)) - 1)
#define _gBYTES(siz) (1 << (siz) >> 1)
// A row of 32-bit texels is split between the halves of TMEM.
#define _gLINE_BYTES(siz) MIN(_gBYTES(siz), 2)
#define _gLINE(width, siz) (((width) * _gLINE_BYTES(siz) + 7) >> 3)
#define _gLINE_4b(width) ((((width) >> 1) + 7) >> 3)

#define G_IM_SIZ_4b_BYTES 0
#define G_IM_SIZ_4b_TILE_BYTES 0
#define G_IM_SIZ_4b_LINE_BYTES 0
#define G_IM_SIZ_4b_LOAD_BLOCK G_IM_SIZ_16b
#define G_IM_SIZ_4b_SHIFT 2
#define G_IM_SIZ_4b_INCR 3
#define G_IM_SIZ_8b_BYTES 1
#define G_IM_SIZ_8b_TILE_BYTES 1
#define G_IM_SIZ_8b_LINE_BYTES 1
#define G_IM_SIZ_8b_LOAD_BLOCK G_IM_SIZ_16b
#define G_IM_SIZ_8b_SHIFT 1
#define G_IM_SIZ_8b_INCR 1
#define G_IM_SIZ_16b_BYTES 2
#define G_IM_SIZ_16b_TILE_BYTES 2
#define G_IM_SIZ_16b_LINE_BYTES 2
#define G_IM_SIZ_16b_LOAD_BLOCK G_IM_SIZ_16b
#define G_IM_SIZ_16b_SHIFT 0
#define G_IM_SIZ_16b_INCR 0
#define G_IM_SIZ_32b_BYTES 4
#define G_IM_SIZ_32b_TILE_BYTES 2
#define G_IM_SIZ_32b_LINE_BYTES 2
#define G_IM_SIZ_32b_LOAD_BLOCK G_IM_SIZ_32b
#define G_IM_SIZ_32b_SHIFT 0
#define G_IM_SIZ_32b_INCR 0

// The part of a row that each word of a block is, in 2048ths.
#define TXL2WORDS(txls, b_txl) MAX(1, (txls) * (b_txl) / 8)
#define TXL2WORDS_4b(txls) MAX(1, (txls) / 16)
#define _gDXT(words) (((1 << G_TX_DXT_FRAC) + (words) - 1) / (words))
#define CALC_DXT(width, b_txl) _gDXT(TXL2WORDS(width, b_txl))
#define CALC_DXT_4b(width) _gDXT(TXL2WORDS_4b(width))

#define _gSET_TILE(fmt, siz, line, tmem, tile, pal, cms, cmt, masks, maskt, shifts, shiftt) \
    gsDPSetTile(fmt, siz, line, tmem, tile, pal, cmt, maskt, shiftt, cms, masks, shifts)
#define _gFITS(texels, siz)                                                                      \
    (int)_gNEED((texels) << (siz) <= 8192, "the texture is larger than the 4096 bytes of TMEM; " \
                                           "load and draw it in parts, or use smaller texels")

#define _gBLOCK(timg, tmem, rtile, fmt, siz, width, height, dxt, line, pal, ...)                   \
    gsDPSetTextureImage(fmt, _gLOAD_SIZE(siz), 1 + _gFITS((width) * (height), siz), timg),         \
        _gSET_TILE(fmt, _gLOAD_SIZE(siz), 0, tmem, G_TX_LOADTILE, 0, __VA_ARGS__), gsDPLoadSync(), \
        gsDPLoadBlock(G_TX_LOADTILE, 0, 0,                                                         \
                      (((width) * (height) + _gLOAD_INCR(siz)) >> _gLOAD_SHIFT(siz)) - 1, dxt),    \
        gsDPPipeSync(), _gSET_TILE(fmt, siz, line, tmem, rtile, pal, __VA_ARGS__),                 \
        gsDPSetTileSize(rtile, 0, 0, ((width) - 1) * 4, ((height) - 1) * 4)

// Loads a whole texture to the start of TMEM, and sets tile 0 up to draw it.
#define gsDPLoadTextureBlock(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, shifts, \
                             shiftt)                                                             \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, siz, width, height, CALC_DXT(width, _gBYTES(siz)),    \
            _gLINE(width, siz), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlock(pkt, timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt,     \
                            shifts, shiftt)                                                      \
    _gEACH(pkt, gsDPLoadTextureBlock(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, \
                                     shifts, shiftt))

// The same for 4-bit texels.
#define gsDPLoadTextureBlock_4b(timg, fmt, width, height, pal, cms, cmt, masks, maskt, shifts, \
                                shiftt)                                                        \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, G_IM_SIZ_4b, width, height, CALC_DXT_4b(width),     \
            _gLINE_4b(width), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlock_4b(pkt, timg, fmt, width, height, pal, cms, cmt, masks, maskt, shifts, \
                               shiftt)                                                             \
    _gEACH(pkt, gsDPLoadTextureBlock_4b(timg, fmt, width, height, pal, cms, cmt, masks, maskt,     \
                                        shifts, shiftt))

// The same for YUV texels.
#define gsDPLoadTextureBlockYuv(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt,   \
                                shifts, shiftt)                                               \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, siz, width, height, CALC_DXT(width, _gBYTES(siz)), \
            ((width) + 7) >> 3, pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlockYuv(pkt, timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, \
                               shifts, shiftt)                                                  \
    _gEACH(pkt, gsDPLoadTextureBlockYuv(timg, fmt, siz, width, height, pal, cms, cmt, masks,    \
                                        maskt, shifts, shiftt))

// These take a place in TMEM and a tile as well.
#define gsDPLoadMultiBlock(timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, masks, \
                           maskt, shifts, shiftt)                                            \
    _gBLOCK(timg, tmem, rtile, fmt, siz, width, height, CALC_DXT(width, _gBYTES(siz)),       \
            _gLINE(width, siz), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadMultiBlock(pkt, timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, masks, \
                          maskt, shifts, shiftt)                                                 \
    _gEACH(pkt, gsDPLoadMultiBlock(timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt,    \
                                   masks, maskt, shifts, shiftt))
#define gsDPLoadMultiBlock_4b(timg, tmem, rtile, fmt, width, height, pal, cms, cmt, masks, maskt, \
                              shifts, shiftt)                                                     \
    _gBLOCK(timg, tmem, rtile, fmt, G_IM_SIZ_4b, width, height, CALC_DXT_4b(width),               \
            _gLINE_4b(width), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadMultiBlock_4b(pkt, timg, tmem, rtile, fmt, width, height, pal, cms, cmt, masks,     \
                             maskt, shifts, shiftt)                                                \
    _gEACH(pkt, gsDPLoadMultiBlock_4b(timg, tmem, rtile, fmt, width, height, pal, cms, cmt, masks, \
                                      maskt, shifts, shiftt))

// With an S, the odd rows of the texture have their words' halves swapped already.
#define gsDPLoadTextureBlockS(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, shifts, \
                              shiftt)                                                             \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, siz, width, height, 0, _gLINE(width, siz), pal, cms,   \
            cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlockS(pkt, timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt,     \
                             shifts, shiftt)                                                      \
    _gEACH(pkt, gsDPLoadTextureBlockS(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, \
                                      shifts, shiftt))
#define gsDPLoadTextureBlock_4bS(timg, fmt, width, height, pal, cms, cmt, masks, maskt, shifts,  \
                                 shiftt)                                                         \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, G_IM_SIZ_4b, width, height, 0, _gLINE_4b(width), pal, \
            cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlock_4bS(pkt, timg, fmt, width, height, pal, cms, cmt, masks, maskt,     \
                                shifts, shiftt)                                                 \
    _gEACH(pkt, gsDPLoadTextureBlock_4bS(timg, fmt, width, height, pal, cms, cmt, masks, maskt, \
                                         shifts, shiftt))
#define gsDPLoadTextureBlockYuvS(timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt,    \
                                 shifts, shiftt)                                                \
    _gBLOCK(timg, 0, G_TX_RENDERTILE, fmt, siz, width, height, 0, ((width) + 7) >> 3, pal, cms, \
            cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureBlockYuvS(pkt, timg, fmt, siz, width, height, pal, cms, cmt, masks, maskt, \
                                shifts, shiftt)                                                  \
    _gEACH(pkt, gsDPLoadTextureBlockYuvS(timg, fmt, siz, width, height, pal, cms, cmt, masks,    \
                                         maskt, shifts, shiftt))
#define gsDPLoadMultiBlockS(timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, masks, \
                            maskt, shifts, shiftt)                                            \
    _gBLOCK(timg, tmem, rtile, fmt, siz, width, height, 0, _gLINE(width, siz), pal, cms, cmt, \
            masks, maskt, shifts, shiftt)
#define gDPLoadMultiBlockS(pkt, timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, masks, \
                           maskt, shifts, shiftt)                                                 \
    _gEACH(pkt, gsDPLoadMultiBlockS(timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt,    \
                                    masks, maskt, shifts, shiftt))
#define gsDPLoadMultiBlock_4bS(timg, tmem, rtile, fmt, width, height, pal, cms, cmt, masks, maskt, \
                               shifts, shiftt)                                                     \
    _gBLOCK(timg, tmem, rtile, fmt, G_IM_SIZ_4b, width, height, 0, _gLINE_4b(width), pal, cms,     \
            cmt, masks, maskt, shifts, shiftt)
#define gDPLoadMultiBlock_4bS(pkt, timg, tmem, rtile, fmt, width, height, pal, cms, cmt, masks, \
                              maskt, shifts, shiftt)                                            \
    _gEACH(pkt, gsDPLoadMultiBlock_4bS(timg, tmem, rtile, fmt, width, height, pal, cms, cmt,    \
                                       masks, maskt, shifts, shiftt))

// Older names for some of the same.
#define _gsDPLoadTextureBlock(timg, tmem, fmt, siz, width, height, pal, cms, cmt, masks, maskt,  \
                              shifts, shiftt)                                                    \
    _gBLOCK(timg, tmem, G_TX_RENDERTILE, fmt, siz, width, height, CALC_DXT(width, _gBYTES(siz)), \
            _gLINE(width, siz), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define _gDPLoadTextureBlock(pkt, timg, tmem, fmt, siz, width, height, pal, cms, cmt, masks,     \
                             maskt, shifts, shiftt)                                              \
    _gEACH(pkt, _gsDPLoadTextureBlock(timg, tmem, fmt, siz, width, height, pal, cms, cmt, masks, \
                                      maskt, shifts, shiftt))
#define _gsDPLoadTextureBlock_4b(timg, tmem, fmt, width, height, pal, cms, cmt, masks, maskt, \
                                 shifts, shiftt)                                              \
    _gBLOCK(timg, tmem, G_TX_RENDERTILE, fmt, G_IM_SIZ_4b, width, height, CALC_DXT_4b(width), \
            _gLINE_4b(width), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define _gDPLoadTextureBlock_4b(pkt, timg, tmem, fmt, width, height, pal, cms, cmt, masks, maskt, \
                                shifts, shiftt)                                                   \
    _gEACH(pkt, _gsDPLoadTextureBlock_4b(timg, tmem, fmt, width, height, pal, cms, cmt, masks,    \
                                         maskt, shifts, shiftt))
#define _gsDPLoadTextureBlockTile(timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, \
                                  masks, maskt, shifts, shiftt)                              \
    _gBLOCK(timg, tmem, rtile, fmt, siz, width, height, CALC_DXT(width, _gBYTES(siz)),       \
            _gLINE(width, siz), pal, cms, cmt, masks, maskt, shifts, shiftt)
#define _gDPLoadTextureBlockTile(pkt, timg, tmem, rtile, fmt, siz, width, height, pal, cms, cmt, \
                                 masks, maskt, shifts, shiftt)                                   \
    _gEACH(pkt, _gsDPLoadTextureBlockTile(timg, tmem, rtile, fmt, siz, width, height, pal, cms,  \
                                          cmt, masks, maskt, shifts, shiftt))

// `per_texel` is the number of quarter texels of the load that one texel across is.
#define _gPART(timg, tmem, rtile, fmt, siz, load_siz, per_texel, line, width, uls, ult, lrs, lrt, \
               pal, ...)                                                                          \
    gsDPSetTextureImage(fmt, load_siz, width, timg),                                              \
        _gSET_TILE(fmt, load_siz, line, tmem, G_TX_LOADTILE, 0, __VA_ARGS__), gsDPLoadSync(),     \
        gsDPLoadTile(G_TX_LOADTILE, (uls) * per_texel, (ult) * 4, (lrs) * per_texel, (lrt) * 4),  \
        gsDPPipeSync(), _gSET_TILE(fmt, siz, line, tmem, rtile, pal, __VA_ARGS__),                \
        gsDPSetTileSize(rtile, (uls) * 4, (ult) * 4, (lrs) * 4, (lrt) * 4)

// Loads texels (uls, ult) to (lrs, lrt) of a larger image, and sets a tile up to draw them.
#define gsDPLoadMultiTile(timg, tmem, rtile, fmt, siz, width, height, uls, ult, lrs, lrt, pal,   \
                          cms, cmt, masks, maskt, shifts, shiftt)                                \
    _gPART(timg, tmem, rtile, fmt, siz, siz, 4, _gLINE((lrs) - (uls) + 1, siz), width, uls, ult, \
           lrs, lrt, pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadMultiTile(pkt, timg, tmem, rtile, fmt, siz, width, height, uls, ult, lrs, lrt, pal, \
                         cms, cmt, masks, maskt, shifts, shiftt)                                   \
    _gEACH(pkt, gsDPLoadMultiTile(timg, tmem, rtile, fmt, siz, width, height, uls, ult, lrs, lrt,  \
                                  pal, cms, cmt, masks, maskt, shifts, shiftt))
#define gsDPLoadMultiTile_4b(timg, tmem, rtile, fmt, width, height, uls, ult, lrs, lrt, pal, cms, \
                             cmt, masks, maskt, shifts, shiftt)                                   \
    _gPART(timg, tmem, rtile, fmt, G_IM_SIZ_4b, G_IM_SIZ_8b, 2, _gLINE_4b((lrs) - (uls) + 1),     \
           (width) >> 1, uls, ult, lrs, lrt, pal, cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadMultiTile_4b(pkt, timg, tmem, rtile, fmt, width, height, uls, ult, lrs, lrt, pal, \
                            cms, cmt, masks, maskt, shifts, shiftt)                              \
    _gEACH(pkt, gsDPLoadMultiTile_4b(timg, tmem, rtile, fmt, width, height, uls, ult, lrs, lrt,  \
                                     pal, cms, cmt, masks, maskt, shifts, shiftt))
// The same to the start of TMEM and tile 0.
#define gsDPLoadTextureTile(timg, fmt, siz, width, height, uls, ult, lrs, lrt, pal, cms, cmt,     \
                            masks, maskt, shifts, shiftt)                                         \
    gsDPLoadMultiTile(timg, 0, G_TX_RENDERTILE, fmt, siz, width, height, uls, ult, lrs, lrt, pal, \
                      cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureTile(pkt, timg, fmt, siz, width, height, uls, ult, lrs, lrt, pal, cms, cmt, \
                           masks, maskt, shifts, shiftt)                                          \
    _gEACH(pkt, gsDPLoadTextureTile(timg, fmt, siz, width, height, uls, ult, lrs, lrt, pal, cms,  \
                                    cmt, masks, maskt, shifts, shiftt))
#define gsDPLoadTextureTile_4b(timg, fmt, width, height, uls, ult, lrs, lrt, pal, cms, cmt, masks, \
                               maskt, shifts, shiftt)                                              \
    gsDPLoadMultiTile_4b(timg, 0, G_TX_RENDERTILE, fmt, width, height, uls, ult, lrs, lrt, pal,    \
                         cms, cmt, masks, maskt, shifts, shiftt)
#define gDPLoadTextureTile_4b(pkt, timg, fmt, width, height, uls, ult, lrs, lrt, pal, cms, cmt, \
                              masks, maskt, shifts, shiftt)                                     \
    _gEACH(pkt, gsDPLoadTextureTile_4b(timg, fmt, width, height, uls, ult, lrs, lrt, pal, cms,  \
                                       cmt, masks, maskt, shifts, shiftt))

// Loads `count` palette entries to a word of TMEM from 256 up.
#define gsDPLoadTLUT(count, tmemaddr, dram)                                                 \
    gsDPSetTextureImage(G_IM_FMT_RGBA, G_IM_SIZ_16b, 1, dram), gsDPTileSync(),              \
        gsDPSetTile(0, 0, 0, tmemaddr, G_TX_LOADTILE, 0, 0, 0, 0, 0, 0, 0), gsDPLoadSync(), \
        gsDPLoadTLUTCmd(G_TX_LOADTILE, (count) - 1), gsDPPipeSync()
#define gDPLoadTLUT(pkt, count, tmemaddr, dram) _gEACH(pkt, gsDPLoadTLUT(count, tmemaddr, dram))
// Loads one of the sixteen palettes of 4-bit textures.
#define gsDPLoadTLUT_pal16(pal, dram) gsDPLoadTLUT(16, 256 + ((pal) & 15) * 16, dram)
#define gDPLoadTLUT_pal16(pkt, pal, dram) _gEACH(pkt, gsDPLoadTLUT_pal16(pal, dram))
// Loads the palette of 8-bit textures.
#define gsDPLoadTLUT_pal256(dram) gsDPLoadTLUT(256, 256, dram)
#define gDPLoadTLUT_pal256(pkt, dram) _gEACH(pkt, gsDPLoadTLUT_pal256(dram))
