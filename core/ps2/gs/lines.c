// Points and lines, which are drawn a pixel at a time.
#include <stdlib.h>

#include "ps2/gs/raster.h"

// A line seen along its longer axis. In its points, x is that axis and y is the other.
typedef struct {
    bool steep;
    Point start, end;
    int32_t direction;
    const Shape *shape;
} Walk;

static int32_t nearest_pixel(int32_t sixteenths) {
    return (sixteenths + 8) >> 4;
}

static bool in_scissor(const Gs *gs, int32_t x, int32_t y) {
    return !box_is_empty(box_clipped((Box){x, y, x + 1, y + 1}, gs->mode.scissor));
}

static void add_pixel(Gs *gs, const Shape *shape, int32_t x, int32_t y, uint32_t coverage) {
    if (!in_scissor(gs, x, y)) return;
    if (gs->batch.count == BATCH_STAMPS) gs_flush(gs);
    const i16x8 mask = (STAMP_X == splat_i16(x % STAMP_WIDTH)) &
                       (STAMP_Y == splat_i16(y % STAMP_HEIGHT)) & gs->mode.rows;
    gs->batch.stamps[gs->batch.count++] =
        (Stamp){mask, x & -STAMP_WIDTH, y & -STAMP_HEIGHT, coverage, shape};
}

Outcome raster_point(Gs *gs, const Vertex *vertex) {
    const Point point = window_point(gs, vertex);
    const int32_t x = nearest_pixel(point.x), y = nearest_pixel(point.y);
    if (!in_scissor(gs, x, y)) return DROPPED_OFF_SCREEN;
    const Shape *shape = shape_add(gs, &(Basis){}, vertex, vertex, vertex, vertex, &(Box){x, y});
    add_pixel(gs, shape, x, y, FULL_COVERAGE);
    return DRAWN;
}

static Point along(const Walk *walk, Point point) {
    return walk->steep ? (Point){point.y, point.x} : point;
}

// A line's values depend on its longer axis alone. False if it is nowhere near the scissor.
static bool begin_walk(Gs *gs, Walk *walk, const Vertex *start, const Vertex *end,
                       const Vertex *last) {
    const Point a = window_point(gs, start), b = window_point(gs, end);
    const Box near = {(MIN(a.x, b.x) >> 4) - 1, (MIN(a.y, b.y) >> 4) - 1, (MAX(a.x, b.x) >> 4) + 3,
                      (MAX(a.y, b.y) >> 4) + 3};
    const Box box = box_clipped(near, gs->mode.scissor);
    if (box_is_empty(box)) return false;
    walk->steep = abs(b.y - a.y) > abs(b.x - a.x);
    walk->start = along(walk, a);
    walk->end = along(walk, b);
    const int32_t length = walk->end.x - walk->start.x;
    walk->direction = length < 0 ? -1 : 1;
    const Basis basis = {a.x, a.y, walk->steep ? 0 : 1.0 / length, walk->steep ? 1.0 / length : 0};
    walk->shape = shape_add(gs, &basis, start, end, start, last, &box);
    gs->state.work += (uint32_t)abs(length) / 16 * WORK_ROW;
    return true;
}

// The other coordinate where the line passes pixel `step`, in 128ths of a pixel, rounded down.
static int32_t crossing(const Walk *walk, int32_t step) {
    const double rise = 8.0 * (walk->end.y - walk->start.y) * (16 * step - walk->start.x);
    return 8 * walk->start.y + (int32_t)__builtin_floor(rise / (walk->end.x - walk->start.x));
}

static void add_walked(Gs *gs, const Walk *walk, int32_t step, int32_t other, uint32_t coverage) {
    const Point pixel = along(walk, (Point){step, other});
    if (coverage) add_pixel(gs, walk->shape, pixel.x, pixel.y, coverage);
}

// Whether a point lies beyond the centre of its pixel, and outside that pixel's diamond.
static bool has_left_pixel(const Walk *walk, Point point) {
    const int32_t dx = point.x - 16 * nearest_pixel(point.x);
    const int32_t dy = point.y - 16 * nearest_pixel(point.y);
    return abs(dx) + abs(dy) >= 8 && dx * walk->direction > 0;
}

static int32_t first_pixel_from(const Walk *walk, Point point) {
    return nearest_pixel(point.x) + (has_left_pixel(walk, point) ? walk->direction : 0);
}

Outcome raster_line(Gs *gs, const Vertex *start, const Vertex *end) {
    if (start->x == end->x && start->y == end->y) return DROPPED_NO_AREA;
    Walk walk;
    if (!begin_walk(gs, &walk, start, end, end)) return DROPPED_OFF_SCREEN;
    const int32_t stop = first_pixel_from(&walk, walk.end);
    for (int32_t step = first_pixel_from(&walk, walk.start); (stop - step) * walk.direction > 0;
         step += walk.direction) {
        const int32_t other = crossing(&walk, step);
        if (gs->mode.smooth) {
            add_walked(gs, &walk, step, other >> 7, FULL_COVERAGE - (other & 127));
            add_walked(gs, &walk, step, (other >> 7) + 1, other & 127);
        } else {
            add_walked(gs, &walk, step, (other + 64) >> 7, FULL_COVERAGE);
        }
    }
    return DRAWN;
}

void raster_fringe(Gs *gs, const Vertex *start, const Vertex *end, const Vertex *opposite,
                   const Vertex *last) {
    Walk walk;
    if (!begin_walk(gs, &walk, start, end, last)) return;
    const Point a = walk.start, b = walk.end, c = along(&walk, window_point(gs, opposite));
    const int64_t turn = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
    const bool outside_is_before = turn * walk.direction > 0;
    for (int32_t step = (MIN(a.x, b.x) + 15) >> 4; 16 * step < MAX(a.x, b.x); step++) {
        const int32_t edge = crossing(&walk, step);
        const int32_t other = ((edge + 127) >> 7) - outside_is_before;
        add_walked(gs, &walk, step, other, MIN(FULL_COVERAGE - abs(128 * other - edge), 127));
    }
}
