// Cuts a primitive into chunks of pixels, and runs each batch of them through the stages.
#include "n64/rdp/pipeline.h"
#include "n64/rdp/walker.h"

// A quarter line has two samples in each pixel, so its ends are counted in half pixels.
typedef struct {
    i16x8 ends; // the first sample of each quarter line, then one past the last of each
    int32_t left, right, full_left, full_right;
    int32_t y, row;
    int32_t major_x;
    u32x4 attributes[2]; // at that pixel
} Span;

ALWAYS_INLINE i32x4 first_sample_from(const Walker *walker, i32x4 edge) {
    const i32x4 column = min_i32(max_i32((edge + 0x3fff) >> 14, splat_i32(walker->scissor_left)),
                                 splat_i32(walker->scissor_right));
    return (column + (i32x4){1, 0, 1, 0}) >> 1;
}

ALWAYS_INLINE void find_ends(Span *span, const Walker *walker, const LineEdges *line,
                             bool antialias) {
    const i32x4 from = first_sample_from(walker, line->left);
    const i32x4 to = first_sample_from(walker, line->right);
    const i32x4 covers = line->live & (to > from);
    span->ends = narrow_to_i16(SELECT(covers, from, splat_i32(0x1000)), to & covers);
    const i16x8 flipped = span->ends ^ (i16x8){0, 0, 0, 0, -1, -1, -1, -1};
    const i16x8 outer = least_of_halves(flipped), inner = least_of_halves(~flipped);
    span->left = antialias ? outer[0] >> 1 : (span->ends[0] + 1) >> 1;
    span->right = ((antialias ? ~outer[4] : span->ends[4]) + 1) >> 1;
    span->full_left = (~inner[0] + 1) >> 1;
    span->full_right = inner[4] >> 1;
}

// A byte for each of the eight pixels from x on.
ALWAYS_INLINE uint64_t sample_masks(const Span *span, int32_t x) {
#define FROM(pixel) 0x0303030303030303U << 8 * (pixel), (0x0303030303030302U << 8 * (pixel))
    static const uint64_t from[17] = {FROM(0), FROM(1), FROM(2), FROM(3),
                                      FROM(4), FROM(5), FROM(6), FROM(7)};
#undef FROM
    if (x >= span->full_left && x + LANES <= span->full_right) return UINT64_MAX;
    const u16x8 ends =
        (u16x8)min_i16(max_i16(span->ends - splat_i16(2 * x), splat_i16(0)), splat_i16(16));
    return (from[ends[0]] & ~from[ends[4]]) | (from[ends[1]] & ~from[ends[5]]) << 2 |
           (from[ends[2]] & ~from[ends[6]]) << 4 | (from[ends[3]] & ~from[ends[7]]) << 6;
}

ALWAYS_INLINE void add_chunk(Pipeline *pipeline, const Span *span, int32_t x, int32_t count) {
    const u32x4 *step = pipeline->primitive->step;
    Chunk *chunk = &pipeline->chunks[pipeline->chunk_count++];
    chunk->attributes[RGBA] = span->attributes[RGBA] + step[RGBA] * (uint32_t)(x - span->major_x);
    chunk->attributes[STWZ] = span->attributes[STWZ] + step[STWZ] * (uint32_t)(x - span->major_x);
    chunk->pixel = (uint32_t)(span->row + (count ? x : span->left));
    chunk->at = (uint16_t)pipeline->pixel_count;
    chunk->count = (uint16_t)count;
    chunk->x = (int16_t)x;
    chunk->y = (int16_t)span->y;
    store_le64(pipeline->sample_masks + pipeline->pixel_count, sample_masks(span, x));
    pipeline->pixel_count += (uint32_t)MAX(count, 1);
}

// Each piece has room for a neighbour, which is the next pixel away from the major edge.
NOINLINE static void add_span_in_pieces(Pipeline *pipeline, const Span *span) {
    const bool looks_ahead = pipeline->plan.looks_ahead;
    const bool rightwards = pipeline->primitive->left_major;
    for (int32_t x = span->left; x < span->right;) {
        const int32_t room = MIN(BATCH_PIXELS - (int32_t)pipeline->pixel_count,
                                 (BATCH_CHUNKS - 1 - (int32_t)pipeline->chunk_count) * LANES);
        if (room < LANES) {
            run_batch(pipeline);
            continue;
        }
        const int32_t end = MIN(span->right, x + (room & -LANES));
        if (looks_ahead && !rightwards) add_chunk(pipeline, span, x - 1, 0);
        for (; x < end; x += LANES) add_chunk(pipeline, span, x, MIN(LANES, end - x));
        if (looks_ahead && rightwards) add_chunk(pipeline, span, end, 0);
    }
}

// Most spans of a mesh are one or two chunks, and get by without a call.
ALWAYS_INLINE void add_span(Pipeline *pipeline, Span span) {
    const int32_t length = span.right - span.left;
    if (length > 2 * LANES || pipeline->plan.looks_ahead ||
        pipeline->pixel_count + 2 * LANES > BATCH_PIXELS ||
        pipeline->chunk_count + 2 > BATCH_CHUNKS) {
        const Span copy = span;
        add_span_in_pieces(pipeline, &copy);
        return;
    }
    add_chunk(pipeline, &span, span.left, MIN(length, LANES));
    if (length > LANES) add_chunk(pipeline, &span, span.left + LANES, length - LANES);
}

static int32_t drawable_pixels(const Pipeline *pipeline) {
    const uint64_t *last = pipeline->rdp->state.last;
    const uint32_t size = rdp_field(last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE);
    const int32_t colors = pixels_in_rdram(image_address(last[RDP_SET_COLOR_IMAGE], size), size);
    if (!pipeline->plan.has_depth) return colors;
    return MIN(colors, pixels_in_rdram(image_address(last[RDP_SET_DEPTH_IMAGE], SIZE_16), SIZE_16));
}

static uint32_t top_bit(uint32_t value) {
    return 31 - (uint32_t)__builtin_clz(value | 1);
}

static void find_depth_slope(Pipeline *pipeline) {
    if (plan_mode(pipeline, MODE_Z_FROM_PRIM)) {
        const uint32_t slope = rdp_field(pipeline->rdp->state.last[RDP_SET_PRIM_DEPTH], PRIM_DZ);
        pipeline->slope_log = top_bit(slope);
        pipeline->slope_code = (slope & 0xff00 ? 8 : 0) | (slope & 0xf0f0 ? 4 : 0) |
                               (slope & 0xcccc ? 2 : 0) | (slope & 0xaaaa ? 1 : 0);
        return;
    }
    const int32_t dx = pipeline->primitive->dx[STWZ][3], dy = pipeline->primitive->dy[STWZ][3];
    const uint32_t sum = (uint32_t)(((dx ^ dx >> 31) >> 16) + ((dy ^ dy >> 31) >> 16));
    pipeline->slope_log = pipeline->slope_code = MIN(top_bit(2 * sum), 15);
}

NOINLINE uint32_t draw_spans(Pipeline *pipeline) {
    const Primitive *primitive = pipeline->primitive;
    RdpState *state = &pipeline->rdp->state;
    const bool antialias = rdp_field(pipeline_plan(pipeline)->modes, MODE_ANTIALIAS);
    const int32_t width = (int32_t)rdp_field(state->last[RDP_SET_COLOR_IMAGE], IMAGE_WIDTH) + 1;
    const int32_t limit = drawable_pixels(pipeline);
    uint32_t pixels = 0, lines = 0;
    find_depth_slope(pipeline);
    EACH_LINE(walker, primitive, state->last[RDP_SET_SCISSOR]) {
        const LineEdges line = line_edges(&walker);
        Span span = {.y = walker.y, .row = walker.y * width, .major_x = line.major_x >> 16};
        find_ends(&span, &walker, &line, antialias);
        span.right = MIN(span.right, limit - span.row);
        lines++;
        if (span.left >= span.right) continue;
        for (int vector = RGBA; vector <= STWZ; vector++)
            span.attributes[vector] =
                attributes_on_edge(primitive, &walker, vector, line.major_x >> 8 & 0xff);
        add_span(pipeline, span);
        pixels += (uint32_t)(span.right - span.left);
        // The span runs into the next row, which must see what it wrote.
        if (span.right > width) run_batch(pipeline);
    }
    run_batch(pipeline);
    state->cycles += lines + (pixels << pipeline->plan.two_cycles);
    return pixels;
}

static bool any_survives(const Pipeline *pipeline) {
    i16x8 any = {};
    EACH_GROUP(g, pipeline) any |= pipeline->planes[PLANE_WRITE][g];
    return ANY_BIT(any) || pipeline->is_watched;
}

static void run_stages(Pipeline *pipeline, uint32_t seed) {
    const Plan *plan = &pipeline->plan;
    // Unless alpha changes coverage, hidden pixels are known before they are textured.
    const bool depth_first = !plan_mode(pipeline, MODE_COVERAGE_TIMES_ALPHA);
    count_samples(pipeline);
    read_images(pipeline);
    if (plan->has_depth) find_depths(pipeline);
    if (depth_first) test_depths(pipeline);
    if (depth_first && plan->has_depth && !any_survives(pipeline)) return;
    if (plan->has_shade) interpolate_shade(pipeline);
    if (plan->has_texel[0] || plan->has_texel[1] || plan->has_lod) sample_textures(pipeline);
    make_dither_and_noise(pipeline, seed);
    combine(pipeline);
    find_alphas(pipeline);
    if (!depth_first) test_depths(pipeline);
    blend(pipeline);
    if (plan_mode(pipeline, MODE_Z_UPDATE)) encode_depths(pipeline);
    write_images(pipeline);
    if (pipeline->is_watched) report_batch(pipeline);
}

void run_batch(Pipeline *pipeline) {
    // Starting the stages costs us about as much as this many pixels.
    enum { BATCH_WORK = 32 };
    if (!pipeline->chunk_count) return;
    pipeline->rdp->state.extra_work += BATCH_WORK;
    pipeline->groups = (pipeline->pixel_count + LANES - 1) / LANES;
    store_le64(pipeline->sample_masks + pipeline->pixel_count, 0);
    run_stages(pipeline, pipeline->rdp->state.noise++);
    pipeline->chunk_count = pipeline->pixel_count = 0;
}
