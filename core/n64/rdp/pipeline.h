// How pixels are drawn in one- and two-cycle mode.
//
// A primitive's spans are laid end to end in a batch, so that even a tiny triangle fills the eight
// lanes of a vector. Each value that a pixel has is a plane of 16-bit lanes, and each stage is one
// short loop from planes to planes. The plan, which is made when the state changes, says which
// stages run and which planes they read. A constant is a plane like any other, and a stage that
// would only copy is left out by naming its input as its result.
#pragma once

#include "n64/rdp/primitive.h"
#include "n64/rdp/texels.h"

enum { BATCH_PIXELS = 256, BATCH_CHUNKS = 96, BATCH_GROUPS = BATCH_PIXELS / LANES + 2 };

// A colour is four planes in a row: red, green, blue and alpha.
enum { ALPHA = 3, CHANNELS = 4 };

typedef enum {
    // The combiner's inputs and results hold 9-bit values as -128 to 383.
    PLANE_ZERO,
    PLANE_COMBINED = PLANE_ZERO + CHANNELS,
    PLANE_TEXEL_0 = PLANE_COMBINED + CHANNELS,
    PLANE_TEXEL_1 = PLANE_TEXEL_0 + CHANNELS,
    PLANE_PRIMITIVE = PLANE_TEXEL_1 + CHANNELS,
    PLANE_SHADE = PLANE_PRIMITIVE + CHANNELS,
    PLANE_ENVIRONMENT = PLANE_SHADE + CHANNELS,
    PLANE_KEY_CENTER = PLANE_ENVIRONMENT + CHANNELS,
    PLANE_KEY_SCALE = PLANE_KEY_CENTER + ALPHA,
    PLANE_ONE = PLANE_KEY_SCALE + ALPHA,
    PLANE_NOISE,
    PLANE_K4,
    PLANE_K5,
    PLANE_LOD_FRACTION,
    PLANE_PRIM_LOD_FRACTION,
    PLANE_PIXEL,

    // The blender's.
    PLANE_MEMORY = PLANE_PIXEL + CHANNELS,
    PLANE_BLEND_COLOR = PLANE_MEMORY + ALPHA,
    PLANE_FOG = PLANE_BLEND_COLOR + CHANNELS,
    PLANE_PIXEL_ALPHA = PLANE_FOG + CHANNELS,
    PLANE_SHADE_ALPHA,
    PLANE_FIRST_BLEND,
    PLANE_BLENDED = PLANE_FIRST_BLEND + ALPHA,
    PLANE_KEY_ALPHA = PLANE_BLENDED + ALPHA,
    PLANE_COLOR_DITHER,
    PLANE_ALPHA_DITHER,
    PLANE_THRESHOLD,

    PLANE_SAMPLES,  // how many of the eight are covered
    PLANE_OFFSET_X, // of the first of them
    PLANE_OFFSET_Y,
    PLANE_COVERAGE, // that count, after alpha and depth have changed it
    PLANE_MEMORY_COVERAGE,
    PLANE_SEVEN,
    PLANE_S,
    PLANE_T,
    PLANE_TILE_0,
    PLANE_TILE_1,
    PLANE_MEMORY_SLOPE,

    // Masks.
    PLANE_WRITE, // no test has rejected the pixel yet
    PLANE_DEPTH_PASSED,
    PLANE_ALPHA_PASSED,
    PLANE_OVERFLOWS,
    PLANE_BLENDS,

    // Memory as it is stored: a halfword, then its hidden bits or a second halfword.
    PLANE_RAW_COLOR,
    PLANE_RAW_DEPTH = PLANE_RAW_COLOR + 2,
    PLANE_COUNT = PLANE_RAW_DEPTH + 2
} PlaneId;

typedef enum { WIDE_S, WIDE_T, WIDE_W, WIDE_Z, WIDE_MEMORY_Z, WIDE_COUNT } WidePlaneId;

// Up to eight neighbours of one line.
typedef struct {
    u32x4 attributes[2]; // at the first of them
    uint32_t pixel;      // its number in the image
    uint16_t at;         // its lane in the batch
    uint16_t count;      // 0 for a pixel that is only there for its neighbour to look at
    int16_t x, y;
} Chunk;

// (a - b) * c + d. Each is a PlaneId.
typedef struct {
    uint8_t a, b, c, d, result;
} Equation;

// p * a + m * b. The first three are PlaneIds.
typedef enum { WEIGHT_INVERSE, WEIGHT_MEMORY_COVERAGE, WEIGHT_ONE, WEIGHT_ZERO } SecondWeight;
typedef struct {
    uint8_t p[ALPHA], m[ALPHA], a;
    SecondWeight b;
    bool opaque_passes; // a pixel with full alpha is not blended
} Blend;

typedef struct {
    uint64_t modes;
    uint64_t reads; // a bit for each plane that the combiner or the blender reads
    Equation equations[2 * CHANNELS], key[ALPHA];
    uint32_t equation_count;
    uint8_t first_cycle[CHANNELS], combined[CHANNELS], pixel_alpha, memory_coverage;
    Blend first_blend, last_blend;
    uint8_t blended[ALPHA];
    bool two_cycles, has_first_blend, has_last_blend;
    bool has_shade, has_texel[2], has_lod, has_depth, has_noise;
    bool has_color_dither, has_alpha_dither;
    bool reads_stale_combined, reads_stale_texel; // which a console takes from a neighbour
    bool looks_ahead;                             // alpha compare tests the next pixel
    bool has_offsets;                             // a pixel can matter without its first sample
    int16_t dither[2][4][LANES + 4];              // colour and alpha; row; column
} Plan;

struct Pipeline {
    Rdp *rdp;
    const Primitive *primitive;
    bool plan_is_stale, is_watched;
    Plan plan;
    uint32_t slope_code, slope_log; // of the primitive's depth

    uint32_t chunk_count, pixel_count, groups;
    Chunk chunks[BATCH_CHUNKS];
    uint8_t sample_masks[BATCH_GROUPS * LANES]; // bit 0 is the first sample in reading order
    i16x8 padding;                              // a pixel may look one lane back
    i16x8 planes[PLANE_COUNT][BATCH_GROUPS];
    i32x4 wide[WIDE_COUNT][2 * BATCH_GROUPS];

    u16x8 texel_indices[4][BATCH_GROUPS];
    i16x8 texel_weights[2][BATCH_GROUPS];
    TexelCache texels;
    uint32_t reciprocals[1 << 15];
};

#define EACH_GROUP(g, pipeline) for (uint32_t g = 0, groups = (pipeline)->groups; g < groups; g++)
#define EACH_CHUNK(chunk, pipeline)                                                       \
    for (const Chunk *chunk = (pipeline)->chunks, *end = chunk + (pipeline)->chunk_count; \
         chunk < end; chunk++)

static inline uint32_t plan_mode(const Pipeline *pipeline, RdpField field) {
    return rdp_field(pipeline->plan.modes, field);
}

static inline bool plan_reads(const Plan *plan, PlaneId first, uint32_t count) {
    return bit_field(plan->reads, first, count) != 0;
}

static inline int16_t *lanes_of(Pipeline *pipeline, uint32_t plane) {
    return (int16_t *)pipeline->planes[plane];
}

// plan.c
void pipeline_init(Pipeline *pipeline, Rdp *rdp);
// Follows a change of the state by this command.
void pipeline_update(Pipeline *pipeline, RdpOpcode opcode);
void pipeline_forget(Pipeline *pipeline);
const Plan *pipeline_plan(Pipeline *pipeline);

// spans.c and fill_copy.c. They return the number of pixels that they visit.
uint32_t draw_spans(Pipeline *pipeline);
uint32_t draw_fill_or_copy(Pipeline *pipeline);

// The stages, in the order in which run_batch calls them.
void run_batch(Pipeline *pipeline);
void count_samples(Pipeline *pipeline);
void read_images(Pipeline *pipeline);
void interpolate_wide(Pipeline *pipeline, WidePlaneId attribute);
void find_depths(Pipeline *pipeline);
void test_depths(Pipeline *pipeline);
void interpolate_shade(Pipeline *pipeline);
void sample_textures(Pipeline *pipeline);
void make_dither_and_noise(Pipeline *pipeline, uint32_t seed);
void combine(Pipeline *pipeline);
void find_alphas(Pipeline *pipeline);
void blend(Pipeline *pipeline);
void encode_depths(Pipeline *pipeline);
void write_images(Pipeline *pipeline);

// coordinates.c
void make_reciprocals(uint32_t *reciprocals);
// From the wide S, T and W planes to the S and T planes.
void find_coordinates(Pipeline *pipeline, bool has_lod);

// report.c
void report_primitive(Pipeline *pipeline, const RdpSource *source);
void report_batch(Pipeline *pipeline);
void report_plain_fragment(Pipeline *pipeline, int32_t x, int32_t y, const char *stage,
                           uint32_t value, bool written);
