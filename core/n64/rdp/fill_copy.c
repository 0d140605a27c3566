// Fill and copy mode, which write whole pixels 64 bits at a time and bypass the pipeline.
#include "n64/rdp/pipeline.h"
#include "n64/rdp/walker.h"

typedef struct {
    int32_t x, y;
    uint32_t count, address, size;
} Run;

// Both ends are inside, so a run that the scissor cuts includes the pixel at the scissor's edge.
ALWAYS_INLINE bool find_run(const Walker *walker, int32_t *first, int32_t *last) {
    const LineEdges line = line_edges(walker);
    const i32x4 left = line.left >> 14, right = line.right >> 14;
    if (!ANY_BIT(line.live) || !ANY_BIT(max_i32(left, right) >= walker->scissor_left) ||
        !ANY_BIT(min_i32(left, right) < walker->scissor_right))
        return false;
    const i32x4 unused = splat_i32(INT16_MAX);
    const i16x8 ends = least_of_halves(
        narrow_to_i16(SELECT(line.live, left, unused), SELECT(line.live, ~right, unused)));
    *first = MIN(MAX(ends[0], walker->scissor_left), walker->scissor_right) >> 2;
    *last = MIN(MAX(~ends[4], walker->scissor_left), walker->scissor_right) >> 2;
    return true;
}

static void fill_run(Pipeline *pipeline, Run run) {
    Rdp *rdp = pipeline->rdp;
    const uint32_t color = rdp_field(rdp->state.last[RDP_SET_FILL_COLOR], FILL_COLOR);
    const uint32_t turned = (uint32_t)(color * 0x100000001U << 8 * (run.address & 3) >> 32);
    const u32x4 pattern = (u32x4){} + __builtin_bswap32(turned);
    const uint32_t length = run.count << (run.size - SIZE_8);
    uint8_t *bytes = rdp->rdram->bytes + run.address;
    for (uint32_t i = 0; i < length / 16; i++) STORE_VECTOR(bytes + 16 * i, pattern);
    memcpy(bytes + (length & ~15U), &pattern, length & 15);
    memset(rdp->hidden->bytes + run.address / 2, 0, length / 2);
    for (uint32_t i = 0; pipeline->is_watched && i < run.count; i++)
        report_plain_fragment(pipeline, run.x + (int32_t)i, run.y, "fill", color, true);
}

// The coordinates step once for each 64 bits, whose pixels are texels that follow each other.
static void place_copied_texels(Pipeline *pipeline, const Sampler *sampler, u32x4 attributes,
                                uint32_t size) {
    const u32x4 step = pipeline->primitive->step[STWZ];
    const u32x4 second_half = size == SIZE_16 ? step : (u32x4){};
    const i16x8 within =
        size == SIZE_16 ? (i16x8){0, 1, 2, 3, 0, 1, 2, 3} : (i16x8){0, 1, 2, 3, 4, 5, 6, 7};
    for (uint32_t i = 0; i < 2 * pipeline->groups; i++) {
        pipeline->wide[WIDE_S][i] = splat_i32((int32_t)attributes[0]);
        pipeline->wide[WIDE_T][i] = splat_i32((int32_t)attributes[1]);
        pipeline->wide[WIDE_W][i] = splat_i32((int32_t)attributes[2]);
        attributes += i & 1 ? step : second_half;
    }
    find_coordinates(pipeline, false);
    EACH_GROUP(g, pipeline) {
        const i16x8 s =
            texel_number(&sampler->s, shift_coordinate(&sampler->s, pipeline->planes[PLANE_S][g]));
        const i16x8 t =
            texel_number(&sampler->t, shift_coordinate(&sampler->t, pipeline->planes[PLANE_T][g]));
        pipeline->texel_indices[0][g] =
            texel_index(sampler, texel_row(sampler, wrap_texel(&sampler->t, t)),
                        wrap_texel(&sampler->s, s + within));
    }
}

NOINLINE static void report_copied(Pipeline *pipeline, Run run, uint32_t done, i16x8 texels,
                                   i16x8 written) {
    texels = swap_bytes_16(texels);
    for (uint32_t i = 0; i < MIN(LANES, run.count - done); i++)
        report_plain_fragment(pipeline, run.x + (int32_t)(done + i), run.y, "texel",
                              (uint16_t)texels[i], written[i]);
}

static void copy_run(Pipeline *pipeline, Run run, u32x4 attributes) {
    Rdp *rdp = pipeline->rdp;
    const Sampler *sampler = find_sampler(&pipeline->texels, rdp, pipeline->primitive->tile);
    const i16x8 all_pass = mask_if(!rdp_mode(rdp, MODE_ALPHA_COMPARE) || run.size != SIZE_16);
    uint8_t *bytes = rdp->rdram->bytes + run.address,
            *hidden = rdp->hidden->bytes + run.address / 2;
    for (uint32_t start = 0; start < run.count; start += BATCH_PIXELS) {
        pipeline->groups = (MIN(run.count - start, BATCH_PIXELS) + LANES - 1) / LANES;
        const uint32_t steps = start << run.size >> 4;
        place_copied_texels(pipeline, sampler, attributes + pipeline->primitive->step[STWZ] * steps,
                            run.size);
        EACH_GROUP(g, pipeline) {
            const uint32_t done = start + LANES * g;
            const i16x8 texels = fetch_texels(sampler, &pipeline->texel_indices[0][g]).red_green;
            const i16x8 written = (shift_left(texels, 7) >> 15 | all_pass) &
                                  first_lanes(MIN(LANES, run.count - done));
            if (run.size == SIZE_16) {
                store_masked(bytes + 2 * done, texels, written);
                store_bytes_masked(hidden + done, splat_i16(0), written);
            } else {
                store_bytes_masked(bytes + done, texels & 255, written);
            }
            if (pipeline->is_watched) report_copied(pipeline, run, done, texels, written);
        }
    }
}

uint32_t draw_fill_or_copy(Pipeline *pipeline) {
    Rdp *rdp = pipeline->rdp;
    const uint64_t image = rdp->state.last[RDP_SET_COLOR_IMAGE];
    const uint32_t size = rdp_field(image, IMAGE_SIZE), address = image_address(image, size);
    const int32_t width = (int32_t)rdp_field(image, IMAGE_WIDTH) + 1;
    const bool fills = rdp_mode(rdp, MODE_CYCLE_TYPE) == CYCLE_FILL;
    const int32_t limit = fills || size != SIZE_32 ? pixels_in_rdram(address, size) : 0;
    uint32_t pixels = 0;
    EACH_LINE(walker, pipeline->primitive, rdp->state.last[RDP_SET_SCISSOR]) {
        const int32_t row = walker.y * width;
        int32_t first, last;
        rdp->state.cycles++;
        if (!find_run(&walker, &first, &last) || MIN(last, limit - 1 - row) < first) continue;
        const Run run = {first, walker.y, (uint32_t)(MIN(last, limit - 1 - row) - first + 1),
                         address + ((uint32_t)(row + first) << (size - SIZE_8)), size};
        if (fills) fill_run(pipeline, run);
        else copy_run(pipeline, run, attributes_on_edge(pipeline->primitive, &walker, STWZ, 0));
        const uint32_t length = run.count << (size - SIZE_8);
        memory_wrote(rdp->rdram, run.address, length, pipeline->primitive->origin);
        memory_mark(rdp->hidden, run.address / 2, length / 2);
        rdp->state.cycles += (length + 7) / 8;
        pixels += run.count;
    }
    return pixels;
}
