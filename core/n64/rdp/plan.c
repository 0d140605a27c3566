// Resolves the RDP's state into the stages that pixels need.
//
// Some inputs hold a neighbour's value on a console. Here they are steady: "combined" is zero in a
// first cycle, the texel that is not ready yet is this pixel's texel 0, and the memory colour is
// this pixel's, or black when the image is not read.
#include "n64/rdp/pipeline.h"

static void fill_plane(Pipeline *pipeline, uint32_t plane, uint32_t value) {
    const i16x8 lanes = extend_9(splat_i16((int)value));
    if (pipeline->planes[plane][0][0] == lanes[0]) return;
    for (int g = 0; g < BATCH_GROUPS; g++) pipeline->planes[plane][g] = lanes;
}

static void fill_color(Pipeline *pipeline, PlaneId plane, uint64_t word) {
    for (uint32_t channel = 0; channel < CHANNELS; channel++)
        fill_plane(pipeline, plane + channel, bit_field(word, 24 - 8 * channel, 8));
}

static void fill_key(Pipeline *pipeline, int channel, uint64_t word, RdpField center,
                     RdpField scale) {
    fill_plane(pipeline, PLANE_KEY_CENTER + channel, rdp_field(word, center));
    fill_plane(pipeline, PLANE_KEY_SCALE + channel, rdp_field(word, scale));
}

void pipeline_update(Pipeline *pipeline, RdpOpcode opcode) {
    const uint64_t word = pipeline->rdp->state.last[opcode];
    switch (opcode) {
    case RDP_SET_OTHER_MODES: pipeline->texels.ready = 0; [[fallthrough]];
    case RDP_SET_COMBINE: pipeline->plan_is_stale = true; break;
    case RDP_SET_FOG_COLOR: fill_color(pipeline, PLANE_FOG, word); break;
    case RDP_SET_BLEND_COLOR: fill_color(pipeline, PLANE_BLEND_COLOR, word); break;
    case RDP_SET_ENV_COLOR: fill_color(pipeline, PLANE_ENVIRONMENT, word); break;
    case RDP_SET_PRIM_COLOR:
        fill_color(pipeline, PLANE_PRIMITIVE, word);
        fill_plane(pipeline, PLANE_PRIM_LOD_FRACTION, rdp_field(word, COLOR_LOD_FRACTION));
        break;
    case RDP_SET_KEY_R: fill_key(pipeline, 0, word, KEY_CENTER_R, KEY_SCALE_R); break;
    case RDP_SET_KEY_GB:
        fill_key(pipeline, 1, word, KEY_CENTER_G, KEY_SCALE_G);
        fill_key(pipeline, 2, word, KEY_CENTER_B, KEY_SCALE_B);
        break;
    case RDP_SET_CONVERT:
        fill_plane(pipeline, PLANE_K4, rdp_field(word, CONVERT_K4));
        fill_plane(pipeline, PLANE_K5, rdp_field(word, CONVERT_K5));
        break;
    default: break;
    }
}

void pipeline_forget(Pipeline *pipeline) {
    for (RdpOpcode opcode = 0; opcode < RDP_OPCODES; opcode++) pipeline_update(pipeline, opcode);
    forget_texels(&pipeline->texels, UINT64_MAX);
}

void pipeline_init(Pipeline *pipeline, Rdp *rdp) {
    pipeline->rdp = rdp;
    fill_plane(pipeline, PLANE_ONE, 256);
    fill_plane(pipeline, PLANE_SEVEN, 7);
    make_reciprocals(pipeline->reciprocals);
    pipeline_forget(pipeline);
}

// ---- The combiner

enum { INPUT_A, INPUT_B, INPUT_C, INPUT_D, COLOR_INPUTS = 6 };

static uint32_t color_input(uint32_t selector, int channel) {
    return PLANE_COMBINED + CHANNELS * selector + (uint32_t)channel;
}

static uint32_t select_plane(int input, uint32_t selector, int channel) {
    if (channel == ALPHA && input == INPUT_C && selector % COLOR_INPUTS == 0)
        return selector ? PLANE_PRIM_LOD_FRACTION : PLANE_LOD_FRACTION;
    if (selector < COLOR_INPUTS) return color_input(selector, channel);
    if (channel == ALPHA || input == INPUT_D) return selector == 6 ? PLANE_ONE : PLANE_ZERO;
    if (selector == 6)
        return input == INPUT_A ? PLANE_ONE
                                : (input == INPUT_B ? PLANE_KEY_CENTER : PLANE_KEY_SCALE) + channel;
    if (input != INPUT_C)
        return selector > 7 ? PLANE_ZERO : input == INPUT_A ? PLANE_NOISE : PLANE_K4;
    if (selector <= 12) return color_input(selector - 7, ALPHA);
    static const uint8_t rest[] = {PLANE_LOD_FRACTION, PLANE_PRIM_LOD_FRACTION, PLANE_K5};
    return selector <= 15 ? rest[selector - 13] : PLANE_ZERO;
}

static bool is_channel_of(uint32_t plane, PlaneId color) {
    return plane - color < CHANNELS;
}

// By the second of two cycles, the texels have moved up one place.
static uint8_t plane_in_cycle(Plan *plan, uint32_t plane, int cycle) {
    const bool second = cycle && plan->two_cycles;
    if (is_channel_of(plane, PLANE_COMBINED)) {
        plan->reads_stale_combined |= !second;
        return second ? plan->first_cycle[plane - PLANE_COMBINED] : PLANE_ZERO;
    }
    if (is_channel_of(plane, PLANE_TEXEL_0) && second) return (uint8_t)(plane + CHANNELS);
    if (!is_channel_of(plane, PLANE_TEXEL_1) || !cycle) return (uint8_t)plane;
    plan->reads_stale_texel = true;
    return (uint8_t)(plane - CHANNELS);
}

static Equation find_equation(Plan *plan, uint64_t word, int cycle, int channel) {
    static const RdpField fields[2][2][4] = {
        {{COLOR_A_0, COLOR_B_0, COLOR_C_0, COLOR_D_0},
         {ALPHA_A_0, ALPHA_B_0, ALPHA_C_0, ALPHA_D_0}},
        {{COLOR_A_1, COLOR_B_1, COLOR_C_1, COLOR_D_1},
         {ALPHA_A_1, ALPHA_B_1, ALPHA_C_1, ALPHA_D_1}},
    };
    uint32_t planes[4];
    for (int input = INPUT_A; input <= INPUT_D; input++)
        planes[input] =
            select_plane(input, rdp_field(word, fields[cycle][channel == ALPHA][input]), channel);
    const bool has_product = planes[INPUT_A] != planes[INPUT_B] && planes[INPUT_C] != PLANE_ZERO;
    // The chroma key takes its colour from A, whatever C is.
    if (!has_product && !rdp_field(plan->modes, MODE_KEY))
        planes[INPUT_A] = planes[INPUT_B] = planes[INPUT_C] = PLANE_ZERO;
    return (Equation){
        plane_in_cycle(plan, planes[INPUT_A], cycle), plane_in_cycle(plan, planes[INPUT_B], cycle),
        plane_in_cycle(plan, planes[INPUT_C], cycle), plane_in_cycle(plan, planes[INPUT_D], cycle),
        (uint8_t)((cycle ? PLANE_PIXEL : PLANE_COMBINED) + channel)};
}

static void mark_read(Plan *plan, uint32_t plane) {
    plan->reads |= 1ULL << plane;
}

static void mark_inputs(Plan *plan, Equation equation) {
    plan->reads |=
        1ULL << equation.a | 1ULL << equation.b | 1ULL << equation.c | 1ULL << equation.d;
}

// Returns the plane that holds the result.
static uint8_t add_equation(Plan *plan, Equation equation) {
    const bool fits_byte = equation.d == PLANE_ZERO ||
                           (equation.d >= PLANE_PRIMITIVE && equation.d < PLANE_KEY_CENTER);
    mark_inputs(plan, equation);
    if (equation.c == PLANE_ZERO && (fits_byte || equation.result < PLANE_PIXEL)) return equation.d;
    plan->equations[plan->equation_count++] = equation;
    return equation.result;
}

static void plan_combiner(Plan *plan, uint64_t word) {
    for (int channel = 0; plan->two_cycles && channel < CHANNELS; channel++)
        plan->first_cycle[channel] = add_equation(plan, find_equation(plan, word, 0, channel));
    for (int channel = 0; channel < CHANNELS; channel++) {
        Equation equation = find_equation(plan, word, 1, channel);
        if (rdp_field(plan->modes, MODE_KEY) && channel != ALPHA) {
            mark_inputs(plan, plan->key[channel] = equation);
            equation = (Equation){.d = equation.a, .result = equation.result};
        }
        plan->combined[channel] = add_equation(plan, equation);
    }
}

// ---- The blender

static void select_color(const Plan *plan, uint32_t selector, const uint8_t *input,
                         uint8_t *planes) {
    const PlaneId memory = rdp_field(plan->modes, MODE_IMAGE_READ) ? PLANE_MEMORY : PLANE_ZERO;
    const PlaneId others[] = {PLANE_ZERO, memory, PLANE_BLEND_COLOR, PLANE_FOG};
    for (uint32_t channel = 0; channel < ALPHA; channel++)
        planes[channel] = selector ? (uint8_t)(others[selector] + channel) : input[channel];
}

// A second cycle's selectors lie two bits below the first's.
static Blend find_blend(Plan *plan, int cycle, const uint8_t *input) {
    const uint64_t modes = plan->modes << 2 * cycle;
    const uint8_t weights[] = {plan->pixel_alpha, PLANE_FOG + ALPHA, PLANE_SHADE_ALPHA, PLANE_ZERO};
    Blend mix = {.a = weights[rdp_field(modes, MODE_A_0)], .b = rdp_field(modes, MODE_B_0)};
    mix.opaque_passes = rdp_field(modes, MODE_A_0) == 0 && mix.b == WEIGHT_INVERSE;
    select_color(plan, rdp_field(modes, MODE_P_0), input, mix.p);
    select_color(plan, rdp_field(modes, MODE_M_0), input, mix.m);
    if (mix.a == PLANE_SHADE_ALPHA)
        mark_read(plan, PLANE_SHADE_ALPHA), mark_read(plan, PLANE_SHADE + ALPHA);
    return mix;
}

static bool only_passes_m(const Blend *mix) {
    return mix->a == PLANE_ZERO && mix->b == WEIGHT_ONE;
}

static void plan_blender(Plan *plan) {
    static const uint8_t first_result[] = {PLANE_FIRST_BLEND, PLANE_FIRST_BLEND + 1,
                                           PLANE_FIRST_BLEND + 2};
    static const uint8_t last_result[] = {PLANE_BLENDED, PLANE_BLENDED + 1, PLANE_BLENDED + 2};
    const uint8_t *input = plan->combined;
    if (plan->two_cycles) {
        plan->first_blend = find_blend(plan, 0, input);
        plan->has_first_blend = !only_passes_m(&plan->first_blend);
        input = plan->has_first_blend ? first_result : plan->first_blend.m;
    }
    const Blend *last = &plan->last_blend;
    plan->last_blend = find_blend(plan, plan->two_cycles, input);
    const bool may_blend = rdp_field(plan->modes, MODE_FORCE_BLEND) ||
                           rdp_field(plan->modes, MODE_ANTIALIAS) ||
                           rdp_field(plan->modes, MODE_COLOR_ON_COVERAGE);
    plan->has_last_blend =
        may_blend && !(only_passes_m(last) && memcmp(last->p, last->m, ALPHA) == 0);
    memcpy(plan->blended, plan->has_last_blend ? last_result : last->p, ALPHA);
}

// ---- The rest

static void plan_dither(Plan *plan) {
    enum { SQUARE, BAYER, NOISE, OFF, INVERSE = 1 };
    static const int16_t matrices[2][4][4] = {
        [SQUARE] = {{0, 6, 1, 7}, {4, 2, 5, 3}, {3, 5, 2, 4}, {7, 1, 6, 0}},
        [BAYER] = {{0, 4, 1, 5}, {4, 0, 5, 1}, {3, 7, 2, 6}, {7, 3, 6, 2}},
    };
    const uint32_t color = rdp_field(plan->modes, MODE_COLOR_DITHER);
    const uint32_t alpha = rdp_field(plan->modes, MODE_ALPHA_DITHER);
    plan->has_color_dither = color != OFF;
    plan->has_alpha_dither = alpha != OFF;
    plan->has_noise = color == NOISE || alpha == NOISE ||
                      rdp_field(plan->modes, MODE_RANDOM_THRESHOLD) ||
                      plan_reads(plan, PLANE_NOISE, 1);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < LANES + 4; x++) {
            const int16_t entry = matrices[color & 1][y][x & 3];
            plan->dither[0][y][x] = entry;
            plan->dither[1][y][x] = (int16_t)(alpha == INVERSE ? 7 - entry : entry);
        }
}

static uint8_t pixel_alpha_plane(const Plan *plan) {
    if (rdp_field(plan->modes, MODE_ALPHA_FROM_COVERAGE)) return PLANE_PIXEL_ALPHA;
    if (rdp_field(plan->modes, MODE_KEY)) return PLANE_KEY_ALPHA;
    return plan->has_alpha_dither ? PLANE_PIXEL_ALPHA : plan->combined[ALPHA];
}

static void make_plan(Plan *plan, const RdpState *state) {
    const uint64_t modes = state->last[RDP_SET_OTHER_MODES];
    *plan = (Plan){.modes = modes, .two_cycles = rdp_field(modes, MODE_CYCLE_TYPE) == CYCLE_TWO};
    plan_combiner(plan, state->last[RDP_SET_COMBINE]);
    plan_dither(plan);
    plan->pixel_alpha = pixel_alpha_plane(plan);
    plan_blender(plan);
    plan->memory_coverage = rdp_field(modes, MODE_IMAGE_READ) ? PLANE_MEMORY_COVERAGE : PLANE_SEVEN;
    plan->has_shade = plan_reads(plan, PLANE_SHADE, CHANNELS);
    plan->has_texel[1] = plan_reads(plan, PLANE_TEXEL_1, CHANNELS);
    plan->has_texel[0] = plan_reads(plan, PLANE_TEXEL_0, CHANNELS) ||
                         (plan->has_texel[1] && rdp_field(modes, MODE_CONVERT_ONE));
    plan->has_lod = plan_reads(plan, PLANE_LOD_FRACTION, 1) ||
                    (rdp_field(modes, MODE_LOD) && (plan->has_texel[0] || plan->has_texel[1]));
    plan->has_depth = rdp_field(modes, MODE_Z_COMPARE) || rdp_field(modes, MODE_Z_UPDATE);
    plan->looks_ahead = plan->two_cycles && rdp_field(modes, MODE_ALPHA_COMPARE);
    plan->has_offsets = plan->looks_ahead || rdp_field(modes, MODE_ANTIALIAS);
}

const Plan *pipeline_plan(Pipeline *pipeline) {
    if (pipeline->plan_is_stale) make_plan(&pipeline->plan, &pipeline->rdp->state);
    pipeline->plan_is_stale = false;
    return &pipeline->plan;
}
