// Makes the RDP's commands for rectangles and triangles.
#include "n64/gbi/microcode.h"

void gbi_send_primitive(Gbi *gbi, const uint64_t *words, const PrimitiveEvent *shape) {
    rdp_run(gbi->rdp, words,
            &(RdpSource){.origin = gbi->state.origin, .issuer = gbi->state.issuer, .shape = shape});
}

void gbi_send(Gbi *gbi, uint64_t word) {
    gbi_send_primitive(gbi, &word, nullptr);
}

void gbi_report_dropped(Gbi *gbi, const PrimitiveEvent *shape, const char *why) {
    if (!shape) return;
    Event event = {EVENT_PRIMITIVE, .primitive = *shape};
    event.primitive.dropped = why;
    event.primitive.image = rdp_field(gbi->rdp->state.last[RDP_SET_COLOR_IMAGE], IMAGE_ADDRESS);
    probe_report(gbi->machine->probe, &event);
}

static uint64_t four_halfwords(int32_t a, int32_t b, int32_t c, int32_t d) {
    return (uint64_t)(uint16_t)a << 48 | (uint64_t)(uint16_t)b << 32 | (uint64_t)(uint16_t)c << 16 |
           (uint16_t)d;
}

void gbi_send_rectangle(Gbi *gbi, uint32_t tile, Extent x, Extent y, const PrimitiveEvent *shape) {
    const uint64_t words[] = {
        rdp_word(RDP_TEXTURE_RECTANGLE) | rdp_put(RECT_TILE, tile) |
            rdp_put(RECT_X0, (uint32_t)x.from) | rdp_put(RECT_Y0, (uint32_t)y.from) |
            rdp_put(RECT_X1, (uint32_t)x.to) | rdp_put(RECT_Y1, (uint32_t)y.to),
        four_halfwords(x.start, y.start, x.step, y.step)};
    gbi_send_primitive(gbi, words, shape);
}

int64_t winding(const Corner *a, const Corner *b, const Corner *c) {
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
}

static int32_t to_fixed(double value) {
    return floor_within(value * 65536, INT32_MIN, INT32_MAX);
}

// The start of an attribute is taken far outside a thin triangle, and must wrap as the RDP does.
static int32_t to_wrapping_fixed(double value) {
    return (int32_t)(uint32_t)(int64_t)__builtin_floor(value * 65536);
}

static uint64_t two_words(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static double slope_between(const Corner *from, const Corner *to) {
    const double slope = to->y > from->y ? (double)(to->x - from->x) / (to->y - from->y) : 0;
    return MAX(-8191.0, MIN(slope, 8191.0));
}

// `above` is how far the first whole line lies above the corner.
static uint64_t edge_word(const Corner *from, double slope, double above) {
    return two_words(to_fixed(from->x / 4.0 - above * slope), to_fixed(slope));
}

typedef struct {
    int32_t start[ATTRIBUTES], dx[ATTRIBUTES], de[ATTRIBUTES], dy[ATTRIBUTES];
} Gradients;

static void find_gradients(Gradients *out, const Corner *high, const Corner *middle,
                           const Corner *low, double above) {
    const double scale = 4.0 / (double)winding(high, middle, low), slope = slope_between(high, low);
    for (int i = 0; i < ATTRIBUTES; i++) {
        const double to_middle = middle->attributes[i] - high->attributes[i];
        const double to_low = low->attributes[i] - high->attributes[i];
        const double dx = (to_middle * (low->y - high->y) - to_low * (middle->y - high->y)) * scale;
        const double dy = (to_low * (middle->x - high->x) - to_middle * (low->x - high->x)) * scale;
        const double de = dy + dx * slope;
        out->start[i] = to_wrapping_fixed(high->attributes[i] - above * de);
        out->dx[i] = to_fixed(dx), out->de[i] = to_wrapping_fixed(de), out->dy[i] = to_fixed(dy);
    }
}

static void split_halves(uint64_t *words, const int32_t *values) {
    words[0] = four_halfwords(values[0] >> 16, values[1] >> 16, values[2] >> 16, values[3] >> 16);
    words[2] = four_halfwords(values[0], values[1], values[2], values[3]);
}

static uint64_t *put_block(uint64_t *words, const Gradients *gradients, int first) {
    split_halves(words, gradients->start + first);
    split_halves(words + 1, gradients->dx + first);
    split_halves(words + 4, gradients->de + first);
    split_halves(words + 5, gradients->dy + first);
    return words + 8;
}

static void order_by_y(const Corner **upper, const Corner **lower) {
    if ((*upper)->y <= (*lower)->y) return;
    const Corner *swapped = *upper;
    *upper = *lower, *lower = swapped;
}

void gbi_send_triangle(Gbi *gbi, uint64_t head, const Corner *const corners[3],
                       const PrimitiveEvent *shape) {
    const Corner *high = corners[0], *middle = corners[1], *low = corners[2];
    order_by_y(&high, &middle), order_by_y(&middle, &low), order_by_y(&high, &middle);
    const double above = (high->y & 3) / 4.0;
    Gradients gradients;
    find_gradients(&gradients, high, middle, low, above);

    uint64_t words[RDP_LONGEST_COMMAND], *next = words + 4;
    words[0] = head | rdp_put(TRI_LEFT_MAJOR, winding(high, middle, low) > 0) |
               rdp_put(TRI_YL, (uint32_t)low->y) | rdp_put(TRI_YM, (uint32_t)middle->y) |
               rdp_put(TRI_YH, (uint32_t)high->y);
    words[1] = edge_word(middle, slope_between(middle, low), 0);
    words[2] = edge_word(high, slope_between(high, low), above);
    words[3] = edge_word(high, slope_between(high, middle), above);
    if (rdp_opcode(head) & TRIANGLE_SHADE) next = put_block(next, &gradients, 0);
    if (rdp_opcode(head) & TRIANGLE_TEXTURE) next = put_block(next, &gradients, ATTRIBUTE_S);
    next[0] = two_words(gradients.start[ATTRIBUTE_Z], gradients.dx[ATTRIBUTE_Z]);
    next[1] = two_words(gradients.de[ATTRIBUTE_Z], gradients.dy[ATTRIBUTE_Z]);
    gbi_send_primitive(gbi, words, shape);
}
