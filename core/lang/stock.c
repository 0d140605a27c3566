#include "lang/stock.h"

#include "base/bits.h"

// A colour is three octal digits: red, green and blue.
enum { CLEAR = -1 };

static uint32_t pixel_of(int32_t colour) {
    static const uint8_t levels[8] = {0, 36, 72, 109, 145, 182, 218, 255};
    if (colour == CLEAR) return 0;
    return 0xff000000 | levels[colour & 7] << 16 | levels[colour >> 3 & 7] << 8 |
           levels[colour >> 6];
}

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

static int32_t atlas_colour(int32_t x, int32_t y) {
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

static int32_t sprites_colour(int32_t x, int32_t y) {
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

enum { SCENE_WIDTH = 512, SCENE_HEIGHT = 256, SHORE = 184 };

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

static int32_t sky_colour(int32_t x, int32_t y) {
    static const int16_t bands[] = {0002, 0103, 0213, 0424, 0634, 0743, 0753};
    const int32_t sun = (x - 200) * (x - 200) + (y - 104) * (y - 104);
    if (sun < 30 * 30) return y + dither(x, y) < 112 ? 0775 : 0763;
    if (y < 64 && !noise(x, y) && noise(y, x) > 3 * y + 40) return 0775;
    return bands[clamp((y + dither(x, y) - 8) / 20, 0, COUNT_OF(bands) - 1)];
}

// The tops of what stands in one column, from near to far.
typedef struct {
    int32_t pine, hill, peak;
    bool is_lit;
} Skyline;

static Skyline skyline_at(int32_t x) {
    const int32_t tree = x / 8;
    return (Skyline){SHORE - 5 - noise(tree % 8, 3) / 24 - ridge(tree * 8, 5) / 16 * 4,
                     176 - ridge(x, 22) / 2, 158 - ridge(x, 13),
                     ridge(x, 13) >= ridge((x + 3) % SCENE_WIDTH, 13)};
}

static bool in_pine(int32_t x, int32_t below_top) {
    const int32_t from_trunk = MAX(x % 8 - 4, 3 - x % 8);
    return below_top >= 4 * from_trunk + (from_trunk && below_top % 3 == 0) * 3;
}

static int32_t land_colour(const Skyline *skyline, int32_t x, int32_t y) {
    if (y > SHORE - 4 || (y >= skyline->pine && in_pine(x, y - skyline->pine))) return 0001;
    if (y >= skyline->hill) return 0102;
    if (y < skyline->peak) return sky_colour(x, y);
    return y < skyline->peak + 2 && skyline->is_lit ? 0424 : 0213;
}

static int32_t water_colour(int32_t x, int32_t y) {
    static const int16_t waters[] = {0001, 0102, 0213, 0424, 0213, 0103, 0002};
    const int32_t depth = y - SHORE, ripple = noise((x + noise(y, 1)) % 64 / 16, y);
    const int32_t from_sun = MAX(x - 200, 200 - x);
    if (depth > 6 && y % 2 && from_sun < noise(y, 9) / 10 + 14 - depth / 3)
        return depth < 34 ? 0763 : 0743;
    return waters[clamp((depth + ripple / 24 - 3) / 10, 0, COUNT_OF(waters) - 1)];
}

static void paint_background(uint32_t *pixels) {
    Skyline skylines[SCENE_WIDTH];
    for (int32_t x = 0; x < SCENE_WIDTH; x++) skylines[x] = skyline_at(x);
    for (int32_t y = 0; y < SCENE_HEIGHT; y++)
        for (int32_t x = 0; x < SCENE_WIDTH; x++)
            *pixels++ = pixel_of(y < SHORE ? land_colour(&skylines[x], x, y) : water_colour(x, y));
}

// ---- The texture: a wall that repeats both ways

static int32_t texture_colour(int32_t x, int32_t y) {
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
    int32_t (*colour)(int32_t x, int32_t y); // null for the background
} stock[] = {
    {"stock/atlas.png", 64, 32, atlas_colour},
    {"stock/background.png", SCENE_WIDTH, SCENE_HEIGHT},
    {"stock/sprites.png", 64, 32, sprites_colour},
    {"stock/texture.png", 32, 32, texture_colour},
};

const char *stock_picture_name(uint32_t index) {
    return index < COUNT_OF(stock) ? stock[index].name : nullptr;
}

static const uint8_t *paint(mc_cache *cache, uint32_t index) {
    const Str name = str_from(stock[index].name);
    uint32_t *pixels = map_get(&cache->saved, name);
    if (pixels) return (const uint8_t *)pixels;
    const uint32_t width = stock[index].width, count = width * stock[index].height;
    pixels = NEW_ARRAY(&cache->arena, uint32_t, count);
    if (!stock[index].colour) paint_background(pixels);
    for (uint32_t i = 0; stock[index].colour && i < count; i++)
        pixels[i] = pixel_of(stock[index].colour((int32_t)(i % width), (int32_t)(i / width)));
    map_put(&cache->saved, name, pixels);
    return (const uint8_t *)pixels;
}

mc_picture picture_of(Build *build, const File *file) {
    for (uint32_t i = 0; file->is_sdk && i < COUNT_OF(stock); i++)
        if (str_equal(file->name, str_from(stock[i].name)))
            return (mc_picture){stock[i].width, stock[i].height, paint(build->cache, i)};
    return file->picture;
}
