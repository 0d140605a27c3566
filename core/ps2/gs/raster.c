// Triangles and sprites. A pixel is in if it is inside, or on a left edge or a level top edge.
#include "ps2/gs/raster.h"

// The edge functions of a triangle this small fit in 16 bits.
enum { SMALL_SIZE = 16 };
// Enough fraction bits that an edge stepped over every row still rounds as the exact one does.
enum { EDGE_SHIFT = 34 };

// The pixels from `left` up to `right` of one row.
typedef struct {
    int32_t left, right;
} Span;

static int32_t pixel_at_or_after(int32_t sixteenths) {
    return (sixteenths + 15) >> 4;
}

static Box pixels_inside(int32_t left, int32_t top, int32_t right, int32_t bottom) {
    return (Box){pixel_at_or_after(left), pixel_at_or_after(top), pixel_at_or_after(right),
                 pixel_at_or_after(bottom)};
}

// Keeps the stamp only if it has a pixel, without a branch.
ALWAYS_INLINE Stamp *put_stamp(Stamp *stamp, const Shape *shape, int32_t x, int32_t y, i16x8 mask) {
    *stamp = (Stamp){mask, x, y, FULL_COVERAGE, shape};
    return stamp + ANY_BIT(mask);
}

ALWAYS_INLINE i16x8 for_rows(int32_t upper, int32_t lower) {
    const uint64_t quad = ((uint64_t)(uint32_t)lower << 32 | (uint32_t)upper) * 0x10001;
    return (i16x8)(u64x2){quad, quad};
}

// Adds a row of stamps. The spans lie inside the scissor, and an empty one may be inside out.
ALWAYS_INLINE void add_spans(Gs *gs, const Shape *shape, int32_t y, Span upper, Span lower) {
    Batch *batch = &gs->batch;
    const int32_t end = MAX(upper.right, lower.right);
    for (int32_t x = MIN(upper.left, lower.left) & -STAMP_WIDTH; x < end;) {
        if (batch->count == BATCH_STAMPS) gs_flush(gs);
        const int32_t stop = MIN(end, x + (int32_t)(BATCH_STAMPS - batch->count) * STAMP_WIDTH);
        const i16x8 before = for_rows(upper.left, lower.left) - 1;
        const i16x8 after = for_rows(upper.right, lower.right) & gs->mode.rows;
        Stamp *stamp = batch->stamps + batch->count;
        for (i16x8 xs = STAMP_X + splat_i16(x); x < stop; x += STAMP_WIDTH, xs += STAMP_WIDTH)
            stamp = put_stamp(stamp, shape, x, y, (xs > before) & (after > xs));
        batch->count = (uint32_t)(stamp - batch->stamps);
    }
}

// Adds part of a row of stamps, which the batch has room for.
ALWAYS_INLINE void add_run(Stamp *stamp, const Shape *shape, Span span, int32_t y, i16x8 first_mask,
                           i16x8 mask, i16x8 last_mask) {
    Stamp *first = stamp;
    for (int32_t x = span.left; x < span.right; x += STAMP_WIDTH)
        *stamp++ = (Stamp){mask, x, y, FULL_COVERAGE, shape};
    first->mask = mask & first_mask;
    stamp[-1].mask &= last_mask;
}

static void cover_box(Gs *gs, const Shape *shape, Box box) {
    Batch *batch = &gs->batch;
    const Span span = {box.left & -STAMP_WIDTH, (box.right + STAMP_WIDTH - 1) & -STAMP_WIDTH};
    const uint32_t columns = (uint32_t)(span.right - span.left) / STAMP_WIDTH;
    const i16x8 all = splat_i16(-1), first_mask = STAMP_X >= splat_i16(box.left - span.left);
    const i16x8 last_mask = STAMP_X < splat_i16(STAMP_WIDTH + box.right - span.right);
    for (int32_t y = box.top & -STAMP_HEIGHT; y < box.bottom; y += STAMP_HEIGHT) {
        const i16x8 ys = STAMP_Y + splat_i16(y);
        const i16x8 mask =
            (ys >= splat_i16(box.top)) & (ys < splat_i16(box.bottom)) & gs->mode.rows;
        for (uint32_t done = 0, count; done < columns; done += count) {
            if (batch->count == BATCH_STAMPS) gs_flush(gs);
            count = MIN(columns - done, BATCH_STAMPS - batch->count);
            const int32_t left = span.left + (int32_t)done * STAMP_WIDTH;
            add_run(batch->stamps + batch->count, shape,
                    (Span){left, left + (int32_t)count * STAMP_WIDTH}, y, done ? all : first_mask,
                    mask, done + count < columns ? all : last_mask);
            batch->count += count;
        }
    }
}

Outcome raster_sprite(Gs *gs, const Vertex *first, const Vertex *second) {
    const Point a = window_point(gs, first), b = window_point(gs, second);
    if (a.x == b.x || a.y == b.y) return DROPPED_NO_AREA;
    const Box whole = pixels_inside(MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y));
    const Box box = box_clipped(whole, gs->mode.scissor);
    if (box_is_empty(box)) return box_is_empty(whole) ? DROPPED_BETWEEN_PIXELS : DROPPED_OFF_SCREEN;

    // Three corners, which take all but their texture coordinates from the second vertex.
    Vertex corner = *second, beside = *second, below = *second;
    corner.uv = first->uv;
    corner.st = first->st;
    beside.uv = (second->uv & 0xffff) | (first->uv & ~0xffffU);
    beside.st = (second->st & UINT32_MAX) | first->st >> 32 << 32;
    below.uv = first->uv ^ second->uv ^ beside.uv;
    below.st = first->st ^ second->st ^ beside.st;
    const Basis basis = {a.x, a.y, .second_across = 1.0 / (b.x - a.x),
                         .third_down = 1.0 / (b.y - a.y)};
    const Shape *shape = shape_add(gs, &basis, &corner, &beside, &below, second, &box);

    cover_box(gs, shape, box);
    return DRAWN;
}

// Where an edge crosses a row, and how far that moves with each row.
typedef struct {
    int64_t x, step;
} Edge;

static Edge edge_at_row(Point top, Point bottom, int32_t y) {
    const double one = (double)(1LL << EDGE_SHIFT);
    const double slope = (double)(bottom.x - top.x) / MAX(bottom.y - top.y, 1);
    // A crossing is a multiple of 2^-20. Adding half of that less than 1 makes a shift round up.
    const double x = (top.x + slope * (16 * y - top.y)) / 16 + (1 - 0x1p-21);
    return (Edge){(int64_t)(x * one), (int64_t)(slope * one)};
}

static void sort_by_y(Point *upper, Point *lower) {
    const Point a = *upper, b = *lower;
    *upper = a.y <= b.y ? a : b;
    *lower = a.y <= b.y ? b : a;
}

typedef struct {
    Edge whole, upper, lower; // the edge that spans all rows, and the two that face it
    int32_t middle_row;
} Outline;

ALWAYS_INLINE Span outline_span(const Outline *outline, Box box, int32_t y) {
    if (y < box.top || y >= box.bottom) return (Span){COORDINATE_LIMIT, 0};
    const Edge *facing = y < outline->middle_row ? &outline->upper : &outline->lower;
    const int32_t rows = y - box.top;
    const int32_t a = (int32_t)((outline->whole.x + outline->whole.step * rows) >> EDGE_SHIFT);
    const int32_t b = (int32_t)((facing->x + facing->step * rows) >> EDGE_SHIFT);
    return (Span){clamp(MIN(a, b), box.left, box.right), clamp(MAX(a, b), box.left, box.right)};
}

static NOINLINE void cover_by_rows(Gs *gs, const Shape *shape, Point a, Point b, Point c, Box box) {
    sort_by_y(&a, &b);
    sort_by_y(&b, &c);
    sort_by_y(&a, &b);
    const Outline outline = {edge_at_row(a, c, box.top), edge_at_row(a, b, box.top),
                             edge_at_row(b, c, box.top), pixel_at_or_after(b.y)};
    gs->state.work += (uint32_t)(box.bottom - box.top) * WORK_ROW;
    for (int32_t y = box.top & -STAMP_HEIGHT; y < box.bottom; y += STAMP_HEIGHT)
        add_spans(gs, shape, y, outline_span(&outline, box, y), outline_span(&outline, box, y + 1));
}

// A function that is negative at the pixels on the inner side of an edge.
typedef struct {
    i16x8 value, across, down;
} EdgeTest;

// Each takes its edge's lane.
#define EDGE_TEST(corner, across, down, lane)                  \
    edge_test(SHUFFLE(corner, corner, lane, lane, lane, lane), \
              SHUFFLE(across, across, lane, lane, lane, lane), \
              SHUFFLE(down, down, lane, lane, lane, lane))

ALWAYS_INLINE EdgeTest edge_test(i32x4 corner, i32x4 across, i32x4 down) {
    const i16x8 x_step = narrow_to_i16(across, across), y_step = narrow_to_i16(down, down);
    return (EdgeTest){narrow_to_i16(corner, corner) + x_step * STAMP_X + y_step * STAMP_Y,
                      x_step * STAMP_WIDTH, y_step * STAMP_HEIGHT};
}

// Tries every stamp of the box, which for a small triangle is quicker than finding its rows.
ALWAYS_INLINE void cover_by_stamps(Gs *gs, const Shape *shape, Point a, Point b, Point c,
                                   bool clockwise, Box box) {
    enum { MOST = (SMALL_SIZE / STAMP_WIDTH + 2) * (SMALL_SIZE / STAMP_HEIGHT + 1) };
    Batch *batch = &gs->batch;
    if (batch->count > BATCH_STAMPS - MOST) gs_flush(gs);
    const int32_t left = box.left & -STAMP_WIDTH, top = box.top & -STAMP_HEIGHT;
    const i32x4 xs = (i32x4){a.x, b.x, c.x, c.x} - 16 * left,
                ys = (i32x4){a.y, b.y, c.y, c.y} - 16 * top;
    const i32x4 flip = splat_i32(-!clockwise);
    const i32x4 across = ((SHUFFLE(ys, ys, 1, 2, 0, 3) - ys) ^ flip) - flip;
    const i32x4 down = ((xs - SHUFFLE(xs, xs, 1, 2, 0, 3)) ^ flip) - flip;
    const i32x4 owns_edge = (across * 1024 + down) >> 31;
    const i32x4 corner = (owns_edge - across * xs - down * ys) >> 4;
    EdgeTest ab = EDGE_TEST(corner, across, down, 0), bc = EDGE_TEST(corner, across, down, 1);
    EdgeTest ca = EDGE_TEST(corner, across, down, 2);
    const i16x8 rows = gs->mode.rows;
    Stamp *stamp = batch->stamps + batch->count;
    // Two stamps at a time: most small triangles then take one turn of the outer loop.
    for (int32_t x = left; x < box.right; x += 2 * STAMP_WIDTH) {
        i16x8 first = ab.value, second = bc.value, third = ca.value;
        for (int32_t y = top; y < box.bottom; y += STAMP_HEIGHT) {
            const i16x8 beside = (first + ab.across) & (second + bc.across) & (third + ca.across);
            stamp = put_stamp(stamp, shape, x, y, (first & second & third & rows) >> 15);
            stamp = put_stamp(stamp, shape, x + STAMP_WIDTH, y, (beside & rows) >> 15);
            first += ab.down, second += bc.down, third += ca.down;
        }
        ab.value += 2 * ab.across, bc.value += 2 * bc.across, ca.value += 2 * ca.across;
    }
    batch->count = (uint32_t)(stamp - batch->stamps);
}

static bool is_small_and_whole(Box whole, Box scissor) {
    return whole.right - whole.left <= SMALL_SIZE && whole.bottom - whole.top <= SMALL_SIZE &&
           whole.left >= scissor.left && whole.top >= scissor.top && whole.right <= scissor.right &&
           whole.bottom <= scissor.bottom;
}

Outcome raster_triangle(Gs *gs, const Vertex *a, const Vertex *b, const Vertex *c) {
    const Point p = window_point(gs, a), q = window_point(gs, b), r = window_point(gs, c);
    const int64_t area = (int64_t)(q.x - p.x) * (r.y - p.y) - (int64_t)(r.x - p.x) * (q.y - p.y);
    if (!area) return DROPPED_NO_AREA;
    const Box whole = pixels_inside(MIN(p.x, MIN(q.x, r.x)), MIN(p.y, MIN(q.y, r.y)),
                                    MAX(p.x, MAX(q.x, r.x)), MAX(p.y, MAX(q.y, r.y)));
    const Box box = box_clipped(whole, gs->mode.scissor);
    if (box_is_empty(box)) return box_is_empty(whole) ? DROPPED_BETWEEN_PIXELS : DROPPED_OFF_SCREEN;

    const double scale = 1 / (double)area;
    const Basis basis = {p.x,
                         p.y,
                         (r.y - p.y) * scale,
                         (p.x - r.x) * scale,
                         (p.y - q.y) * scale,
                         (q.x - p.x) * scale};
    const Shape *shape = shape_add(gs, &basis, a, b, c, c, &box);
    if (is_small_and_whole(whole, gs->mode.scissor))
        cover_by_stamps(gs, shape, p, q, r, area > 0, box);
    else cover_by_rows(gs, shape, p, q, r, box);
    return DRAWN;
}
