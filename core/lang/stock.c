#include "lang/stock.h"

#include "base/bits.h"

// A colour is three octal digits: red, green and blue.
enum { CLEAR = -1 };

static int32_t noise(int32_t x, int32_t y) {
    const uint32_t mixed = ((uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca6bU) >> 7;
    return (int32_t)((mixed ^ mixed >> 11) * 0xc2b2ae35U >> 24);
}

// From 0 to 15, in Bayer's order.
static int32_t dither(int32_t x, int32_t y) {
    return ((x ^ y) & 1) << 3 | (y & 1) << 2 | ((x ^ y) & 2) | (y & 2) >> 1;
}

// ---- The atlas: the four parts A to D, where the manual's page for gSPObjRectangle has them

static bool in_letter(int32_t letter, int32_t x, int32_t y) {
    static const uint8_t rows[4][8] = {{12, 30, 51, 51, 63, 63, 51, 51},
                                       {62, 51, 51, 62, 51, 51, 63, 62},
                                       {30, 63, 51, 48, 48, 51, 63, 30},
                                       {60, 62, 51, 51, 51, 51, 62, 60}};
    const int32_t scale = letter ? 1 : 2;
    x += 3 * scale;
    y += 4 * scale;
    return x >= 0 && x < 6 * scale && y >= 0 && y < 8 * scale &&
           rows[letter][y / scale] & 32 >> x / scale;
}

static int32_t paint_atlas(int32_t x, int32_t y) {
    static const int16_t shades[4][3] = {
        {0744, 0622, 0401}, {0574, 0252, 0031}, {0467, 0137, 0014}, {0774, 0750, 0530}};
    const int32_t part = x < 32 ? 0 : y >= 16 ? 3 : x < 48 ? 1 : 2;
    const int32_t width = part % 3 ? 16 : 32, height = part ? 16 : 32;
    x %= width;
    y %= height;
    const int32_t near = MIN(x, y), far = MIN(width - 1 - x, height - 1 - y);
    if (MIN(x, width - 1 - x) + MIN(y, height - 1 - y) < 2) return CLEAR;
    if (in_letter(part, x - width / 2, y - height / 2)) return 0777;
    if (in_letter(part, x - width / 2 - 1, y - height / 2 - 1)) return shades[part][2];
    return shades[part][far < 2 && far <= near ? 2 : near < 2 ? 0 : 1];
}

// ---- The sprite sheet: two frames each of a ship, a visitor, a coin and a burst

// The left half of each frame. On the right, a capital is its colour's shadow.
// clang-format off
static const char sprite_halves[16][8 * 9] = {
    ".......W .......W ........ ........ ........ ........ ........ ...o...y",
    ".......W .......W ..y..... ....y... .....ooo .......o ........ ........",
    "......WW ......WW ...g.... ....g... ...ooYYY ......oY .......o .o...ro.",
    "......Wc ......Wc ....gGGG ....gGGG ..oYYwww .....oYw ...o..oy ...ro...",
    ".....Wcw .....Wcw ...GGGGG ...GGGGG ..oYwYYY .....oYw ....ooyy o.roo..y",
    ".....Wbc .....Wbc ..GGGGGG ..GGGGGG .oYwYYYo ....oYwY ....oyyw ..ro....",
    "..R..Wbb ..R..Wbb ..GwwwGG ..GwwwGG .oYwYYoo ....oYwY ...oyyww ..o...y.",
    "..R.WWWb ..R.WWWb .GGwkkGG .GGkkwGG .oYwYooo ....oYwo .ooyywww y...y...",
    "..W.WRWW ..W.WRWW .GGwkkGG .GGkkwGG .oYwYooo ....oYwo .ooyywww y...y...",
    ".WWWWRWW .WWWWRWW .GGGGGGG .GGGGGGG .oYwYYoo ....oYwY ...oyyww ..o...y.",
    "RWWWRRWW RWWWRRWW .gGGGkwk .gGGGGkk .oYYYYYo ....oYYY ....oyyw ..ro....",
    "RWWRRWWs RWWRRWWs ..gGGGkk ..gGGGkk ..oYYYYY .....oYY ....ooyy o.roo..y",
    "RW..ssss RW..ssss ..gggggg ..gggggg ..oYYYYY .....oYY ...o..oy ...ro...",
    "R....oyy R....oyw .gg..g.. ...g..g. ...ooYYY ......oY .......o .o...ro.",
    "......oy .....ooy .g..gg.. ..gg..g. .....ooo .......o ........ ........",
    ".......o ......ro ........ ..g...gg ........ ........ ........ ...o...y",
};
// clang-format on

static int32_t paint_sprites(int32_t x, int32_t y) {
    static const char letters[] = "wWsRrGgYyocbk";
    static const int16_t colours[][2] = {{0777, 0777}, {0777, 0556}, {0334, 0334}, {0722, 0501},
                                         {0722, 0722}, {0373, 0152}, {0032, 0032}, {0772, 0751},
                                         {0772, 0772}, {0630, 0630}, {0467, 0467}, {0136, 0136},
                                         {0001, 0001}};
    const int32_t frame = y / 16 * 4 + x / 16, side = x % 16 / 8;
    const char *letter =
        strchr(letters, sprite_halves[y % 16][9 * frame + (side ? 7 - x % 8 : x % 8)]);
    return letter ? colours[letter - letters][side] : CLEAR;
}

// ---- The background: a lake at dusk, whose two ends meet

enum { SCENE_WIDTH = 512, SHORE = 184 };

// Straight slopes between random heights, at three scales.
static int32_t ridge(int32_t x, int32_t seed) {
    int32_t height = 0;
    for (int32_t span = 64; span >= 4; span /= 4) {
        const int32_t post = x / span, along = x % span;
        height += noise(post, seed + span) * (span - along) +
                  noise((post + 1) % (SCENE_WIDTH / span), seed + span) * along;
    }
    return height / 256;
}

static int32_t paint_sky(int32_t x, int32_t y) {
    static const int16_t bands[] = {0002, 0103, 0213, 0424, 0634, 0743, 0753};
    const int32_t sun = (x - 200) * (x - 200) + (y - 104) * (y - 104);
    if (sun < 30 * 30) return y + dither(x, y) < 112 ? 0775 : 0763;
    if (y < 64 && !noise(x, y) && noise(y, x) > 3 * y + 40) return 0775;
    return bands[clamp((y + dither(x, y) - 8) / 20, 0, COUNT_OF(bands) - 1)];
}

static bool in_pines(int32_t x, int32_t y) {
    const int32_t tree = x / 8,
                  top = SHORE - 5 - noise(tree % 8, 3) / 24 - ridge(tree * 8, 5) / 16 * 4;
    const int32_t from_trunk = MAX(x % 8 - 4, 3 - x % 8);
    return y >= top + 4 * from_trunk + (from_trunk && (y - top) % 3 == 0) * 3 || y > SHORE - 4;
}

static int32_t paint_land(int32_t x, int32_t y) {
    if (in_pines(x, y)) return 0001;
    if (y >= 176 - ridge(x, 22) / 2) return 0102;
    const int32_t top = 158 - ridge(x, 13);
    if (y < top) return paint_sky(x, y);
    return y < top + 2 && ridge(x, 13) >= ridge((x + 3) % SCENE_WIDTH, 13) ? 0424 : 0213;
}

static int32_t paint_background(int32_t x, int32_t y) {
    static const int16_t waters[] = {0001, 0102, 0213, 0424, 0213, 0103, 0002};
    if (y < SHORE) return paint_land(x, y);
    const int32_t depth = y - SHORE, ripple = noise((x + noise(y, 1)) % 64 / 16, y);
    const int32_t from_sun = MAX(x - 200, 200 - x);
    if (depth > 6 && y % 2 && from_sun < noise(y, 9) / 10 + 14 - depth / 3)
        return depth < 34 ? 0763 : 0743;
    return waters[clamp((depth + ripple / 24 - 3) / 10, 0, COUNT_OF(waters) - 1)];
}

// ---- The texture: a wall that repeats both ways

static int32_t paint_texture(int32_t x, int32_t y) {
    static const int16_t clay[] = {0311, 0421, 0521, 0532, 0632, 0643, 0754};
    const int32_t row = y / 8, shifted = (x + row % 2 * 8) % 32, across = shifted % 16,
                  down = y % 8;
    if (across == 15 || down == 7) return noise(x, y) < 60 ? 0222 : 0211;
    const int32_t edge = across == 14 || down == 6 ? -2 : !across || !down ? 2 : 0;
    return clay[clamp(2 + noise(shifted / 16, row + 4) / 86 + edge + (noise(x, y) - 128) / 90, 0,
                      COUNT_OF(clay) - 1)];
}

static const struct {
    const char *name;
    uint32_t width, height;
    int32_t (*paint)(int32_t x, int32_t y);
} stock[] = {
    {"stock/atlas.png", 64, 32, paint_atlas},
    {"stock/background.png", SCENE_WIDTH, 256, paint_background},
    {"stock/sprites.png", 64, 32, paint_sprites},
    {"stock/texture.png", 32, 32, paint_texture},
};

const char *stock_picture_name(uint32_t index) {
    return index < COUNT_OF(stock) ? stock[index].name : NULL;
}

static const uint8_t *paint(mc_cache *cache, uint32_t index) {
    const Str name = str_from(stock[index].name);
    uint8_t *pixels = map_get(&cache->saved, name);
    if (pixels) return pixels;
    const uint32_t width = stock[index].width, count = width * stock[index].height;
    pixels = arena_alloc_array(&cache->arena, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t colour = stock[index].paint((int32_t)(i % width), (int32_t)(i / width));
        for (uint32_t part = 0; part < 4 && colour != CLEAR; part++)
            pixels[4 * i + part] =
                part == 3 ? 255 : (uint8_t)((colour >> (6 - 3 * part) & 7) * 255 / 7);
    }
    map_put(&cache->saved, name, pixels);
    return pixels;
}

mc_picture picture_of(Build *build, const File *file) {
    for (uint32_t i = 0; file->is_sdk && i < COUNT_OF(stock); i++)
        if (str_equal(file->name, str_from(stock[i].name)))
            return (mc_picture){stock[i].width, stock[i].height, paint(build->cache, i)};
    return file->picture;
}
