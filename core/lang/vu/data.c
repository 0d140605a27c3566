// Quadwords that VU source declares for data memory, so that a sketch needs no C.
#include "lang/vu/assembly.h"
#include "ps2/screen.h"

enum { LAST_QUADWORD = VU_QUADWORDS - 2, SCREEN_CENTRE = 2048, OPAQUE = 0x80, NO_DRAW = 0x8000 };

typedef struct {
    const char *name;
    uint64_t bits;
} TagWord;

#define MODE(field) GS_PUT_CONSTANT(TAG, PRIM, GS_PUT_CONSTANT(PRIM, field, 1))
#define SHAPE(shape) (GS_PUT_CONSTANT(TAG, PRE, 1) | GS_PUT_CONSTANT(TAG, PRIM, shape))
#define GS_PUT_CONSTANT(layout, field, value) ((uint64_t)(value) << GS_LOW_##layout##_##field)

static const TagWord tag_words[] = {
    {"point", SHAPE(GS_POINT)},
    {"line", SHAPE(GS_LINE)},
    {"linestrip", SHAPE(GS_LINE_STRIP)},
    {"triangle", SHAPE(GS_TRIANGLE)},
    {"tristrip", SHAPE(GS_TRIANGLE_STRIP)},
    {"trifan", SHAPE(GS_TRIANGLE_FAN)},
    {"sprite", SHAPE(GS_SPRITE)},
    {"gouraud", MODE(IIP)},
    {"textured", MODE(TME)},
    {"fogged", MODE(FGE)},
    {"blended", MODE(ABE)},
    {"antialiased", MODE(AA1)},
    {"context2", MODE(CTXT)},
    {"image", GS_PUT_CONSTANT(TAG, FLG, GIF_IMAGE)},
};

static void add_quadword(VuAssembly *assembly, const AsmScanner *at, u32x4 value) {
    VuData *data = &assembly->data;
    if (data->address > LAST_QUADWORD) {
        asm_error(
            at, "no room is left in data memory, where quadwords 0 to %d are yours%s",
            LAST_QUADWORD,
            assembly->program->data_size
                ? "; to use a part that the C program leaves empty, say where with `.data ADDRESS`"
                : "");
        return;
    }
    const Position earlier = data->positions[data->address];
    if (earlier.file)
        asm_error(at, "quadword %u is already declared, on line %u", data->address, earlier.line);
    data->positions[data->address] = asm_position(at);
    data->quadwords[data->address++] = value;
}

// Reads up to four values; at least `needed` of them.
static u32x4 read_values(AsmScanner *operands, uint32_t needed, u32x4 values,
                         uint32_t (*read)(AsmScanner *operands, uint32_t field)) {
    for (uint32_t field = 0; field < 4; field++) {
        if (field && (field < needed ? !asm_expect(operands, ",") : !asm_accept(operands, ",")))
            break;
        values[field] = read(operands, field);
    }
    return values;
}

static uint32_t read_float(AsmScanner *operands, uint32_t) {
    return vu_parse_float(operands);
}

static uint32_t read_integer(AsmScanner *operands, uint32_t) {
    return (uint32_t)asm_integer(operands, INT32_MIN, UINT32_MAX, "a field");
}

static uint32_t read_channel(AsmScanner *operands, uint32_t field) {
    return (uint32_t)asm_integer(operands, 0, 255, field == 3 ? "alpha" : "a colour");
}

// Sixteenths, to the nearest, of a number from `low` up to `low + range`.
static uint32_t read_sixteenths(AsmScanner *operands, int32_t low, int32_t range,
                                const char *what) {
    const AsmScanner at = *operands;
    const double sixteenths = (asm_real(asm_expression(operands)) - low) * 16 + 0.5;
    if (sixteenths >= 0 && sixteenths < range * 16) return (uint32_t)sixteenths;
    asm_error(&at, "%s must be from %d up to %d", what, low, low + range);
    return 0;
}

static uint32_t read_position(AsmScanner *operands, uint32_t field) {
    const VuAssembly *assembly = operands->as->user;
    const uint32_t size = field ? screen_height(assembly->program->is_pal) : SCREEN_WIDTH;
    if (field < 2)
        return read_sixteenths(operands, (int32_t)size / 2 - SCREEN_CENTRE, 2 * SCREEN_CENTRE,
                               field ? "y" : "x");
    if (field == 2) return (uint32_t)asm_integer(operands, 0, UINT32_MAX, "z");
    return asm_expect(operands, "adc") ? NO_DRAW : 0;
}

static uint32_t read_texel(AsmScanner *operands, uint32_t field) {
    if (field > 1) asm_error(operands, ".uv takes two numbers");
    return read_sixteenths(operands, 0, 1024, field ? "v" : "u");
}

// field: NAME = value. Returns the bits of the field.
static uint64_t read_field(AsmScanner *operands, const GsFieldInfo *field, uint64_t *value) {
    const uint64_t mask = (1ULL << field->width) - 1;
    const int64_t number =
        asm_integer(operands, -(int64_t)(mask / 2) - 1, (int64_t)mask, field->name);
    *value = (*value & ~(mask << field->low)) | ((uint64_t)number & mask) << field->low;
    return mask << field->low;
}

static const GsFieldInfo *find_field(const char *layout, Str name) {
    const GsFieldInfo *field;
    for (uint32_t i = 0; (field = gs_field_info(layout, i)); i++)
        if (str_is_any_case(name, field->name)) break;
    return field;
}

static void report_no_field(const AsmScanner *at, const char *layout, Str name) {
    Text names = {.arena = at->as->arena};
    const GsFieldInfo *field;
    for (uint32_t i = 0; (field = gs_field_info(layout, i)); i++)
        text_format(&names, "%s%s", i ? ", " : "; it has ", field->name);
    asm_error(at, "%s has no field `%.*s`%s", layout, STR_ARG(name), text_str(&names).chars);
}

// The number of the row with this name; -1 if there is none.
static int32_t find_register(const GsRegisterInfo *(*row)(uint32_t), uint32_t limit,
                             Suggestion *wanted) {
    for (uint32_t number = 0; number < limit; number++) {
        if (!row(number)) continue;
        if (str_is_any_case(wanted->wanted, row(number)->name)) return (int32_t)number;
        suggestion_offer(wanted, str_from(row(number)->name));
    }
    return -1;
}

// .ad REGISTER { , FIELD = value | , value }
static u32x4 read_register_write(AsmScanner *operands) {
    const AsmScanner at = *operands;
    Suggestion name = {asm_name(operands)};
    const int32_t address = find_register(gs_register_info, GS_REGISTER_LIMIT, &name);
    uint64_t value = 0;
    if (address < 0) {
        asm_error(&at, "the GS has no register `%.*s`%s", STR_ARG(name.wanted),
                  did_you_mean(at.as->arena, &name));
        operands->at = operands->end;
    }
    while (asm_accept(operands, ",")) {
        const char *layout = gs_register_info((uint32_t)address)->layout;
        AsmScanner item = asm_operand(operands), after_name = item;
        const Str field_name = asm_name(&after_name);
        const GsFieldInfo *field = find_field(layout, field_name);
        if (!asm_accept(&after_name, "=")) {
            value |= (uint64_t)asm_integer(&item, INT64_MIN, INT64_MAX, "the value");
            asm_expect_end(&item);
        } else if (field) {
            read_field(&after_name, field, &value);
            asm_expect_end(&after_name);
        } else {
            report_no_field(&item, layout, field_name);
        }
    }
    return (u32x4){(uint32_t)value, value >> 32, (uint32_t)address};
}

typedef struct {
    uint64_t low, given, registers;
    uint32_t register_count;
} Tag;

// item: shape or mode | register | FIELD = value
static void read_tag_item(AsmScanner *operands, Tag *tag) {
    const AsmScanner at = *operands;
    Suggestion name = {asm_name(operands)};
    if (asm_accept(operands, "=")) {
        const GsFieldInfo *field = find_field("TAG", name.wanted);
        if (field) tag->given |= read_field(operands, field, &tag->low);
        else report_no_field(&at, "TAG", name.wanted), operands->at = operands->end;
        return;
    }
    for (const TagWord *word = tag_words; word < tag_words + COUNT_OF(tag_words); word++) {
        suggestion_offer(&name, str_from(word->name));
        if (!str_is_any_case(name.wanted, word->name)) continue;
        if (GS_GET(tag->low & word->bits, TAG, PRE)) asm_error(&at, "a tag has only one shape");
        tag->low |= word->bits;
        return;
    }
    const int32_t descriptor = find_register(gif_descriptor_info, 16, &name);
    if (descriptor < 0)
        asm_error(
            &at,
            "`%.*s` is no shape (such as triangle), mode (gouraud) or register (rgbaq, xyz2, ad)%s",
            STR_ARG(name.wanted), did_you_mean(at.as->arena, &name));
    else if (tag->register_count == 16) asm_error(&at, "a tag has at most 16 registers");
    else tag->registers |= (uint64_t)descriptor << 4 * tag->register_count++;
    if (descriptor == GIF_UV) tag->low |= MODE(FST);
}

static u32x4 read_tag(AsmScanner *operands) {
    VuData *data = &((VuAssembly *)operands->as->user)->data;
    const AsmScanner at = *operands;
    Tag tag = {};
    do read_tag_item(operands, &tag);
    while (asm_accept(operands, ","));
    if (!tag.register_count && GS_GET(tag.low, TAG, FLG) < GIF_IMAGE)
        asm_error(&at, "a tag lists the registers that its data goes to, as in `.giftag triangle, "
                       "rgbaq, xyz2`");
    if (!GS_GET(tag.given, TAG, NREG)) tag.low |= GS_PUT(TAG, NREG, tag.register_count);
    data->tag = (VuOpenTag){data->address <= LAST_QUADWORD, GS_GET(tag.given, TAG, NLOOP) != 0,
                            GS_GET(tag.given, TAG, EOP), data->address, at};
    return (u32x4)(u64x2){tag.low, tag.registers};
}

void vu_close_tag(VuAssembly *assembly, bool is_followed) {
    VuOpenTag *open = &assembly->data.tag;
    if (!open->is_open) return;
    open->is_open = false;
    u32x4 *quadword = &assembly->data.quadwords[open->address];
    const GifTag tag = gif_decode_tag((const uint8_t *)quadword);
    const uint32_t following = assembly->data.address - open->address - 1;
    const uint32_t each = tag.mode == GIF_IMAGE ? 1 : tag.register_count;
    const uint32_t writes = tag.mode == GIF_REGLIST ? 2 * following : following;
    if (!open->has_end) (*quadword)[0] |= GS_PUT(TAG, EOP, !is_followed);
    if (open->has_count) return;
    (*quadword)[0] |= GS_PUT(TAG, NLOOP, writes / each);
    if (writes % each && tag.mode == GIF_PACKED)
        asm_error(&open->at,
                  "this tag has %u registers, so it needs a multiple of %u quadwords, but %u "
                  "follow it; end its data with .endgif if some are not part of it",
                  each, each, following);
}

// clang-format off
enum { FLOATS, INTEGERS, COLOUR, POSITION, TEXEL, REGISTER_WRITE, TAG, RESERVE, END_TAG, ADDRESS, DIRECTIVES };
static const char *const directives[DIRECTIVES] = {
    ".floats", ".ints", ".rgba", ".xyz", ".uv", ".ad", ".giftag", ".quadwords", ".endgif", ".data"};
// clang-format on

static uint32_t find_directive(Str word) {
    uint32_t found = 0;
    while (found < DIRECTIVES && !str_is_any_case(word, directives[found])) found++;
    return found;
}

bool vu_is_data_directive(Str word) {
    return find_directive(word) < DIRECTIVES;
}

void vu_offer_data_directives(Suggestion *suggestion) {
    for (uint32_t i = 0; i < DIRECTIVES; i++) suggestion_offer(suggestion, str_from(directives[i]));
}

static u32x4 read_quadword(uint32_t directive, AsmScanner *operands) {
    const u32x4 zero = {};
    switch (directive) {
    case FLOATS: return read_values(operands, 1, zero, read_float);
    case INTEGERS: return read_values(operands, 1, zero, read_integer);
    case COLOUR: return read_values(operands, 3, (u32x4){0, 0, 0, OPAQUE}, read_channel);
    case POSITION: return read_values(operands, 2, zero, read_position);
    case TEXEL: return read_values(operands, 2, zero, read_texel);
    case REGISTER_WRITE: return read_register_write(operands);
    default: return read_tag(operands);
    }
}

static void name_data(VuAssembly *assembly) {
    for (uint32_t i = 0; i < assembly->labels.count; i++) {
        const VuLabel *label = &assembly->labels.items[i];
        asm_define(&label->at, label->name, (AsmValue){assembly->data.address}, false)->kind =
            VU_DATA_LABEL;
    }
    assembly->labels.count = 0;
}

void vu_declare_data(VuAssembly *assembly, Str word, AsmScanner *operands) {
    const uint32_t directive = find_directive(word), errors = assembly->as->diagnostics.error_count;
    const AsmScanner at = asm_at(operands, word);
    // A tag with a label can be kicked, so it starts a new packet.
    if (directive == TAG || directive >= END_TAG)
        vu_close_tag(assembly, directive == TAG && !assembly->labels.count);
    if (directive == ADDRESS && !asm_at_end(operands))
        assembly->data.address = (uint32_t)asm_integer(operands, 0, LAST_QUADWORD, "the address");
    name_data(assembly);
    if (directive < RESERVE) add_quadword(assembly, &at, read_quadword(directive, operands));
    if (directive == RESERVE)
        for (int64_t count = asm_integer(operands, 0, LAST_QUADWORD + 1, "the count");
             count && errors == assembly->as->diagnostics.error_count; count--)
            add_quadword(assembly, &at, (u32x4){});
    if (errors == assembly->as->diagnostics.error_count) asm_expect_end(operands);
}

void vu_begin_data(VuAssembly *assembly) {
    Arena *arena = assembly->as->arena;
    assembly->data =
        (VuData){NEW_ARRAY(arena, u32x4, VU_QUADWORDS), NEW_ARRAY(arena, Position, VU_QUADWORDS),
                 (assembly->program->data_size + VU_QUADWORD_BYTES - 1) / VU_QUADWORD_BYTES};
}

// A label's range runs to the next label, or to the end of what is declared.
static void add_symbols(const VuAssembly *assembly) {
    const Map *symbols = &assembly->as->symbols;
    bool is_named[VU_QUADWORDS] = {};
    for (int sweep = 0; sweep < 2; sweep++)
        for (uint32_t i = 0; i < symbols->capacity; i++) {
            const AsmSymbol *label = symbols->entries[i].value;
            if (!label || label->kind != VU_DATA_LABEL || !label->defined_in) continue;
            const uint32_t start = MIN((uint32_t)label->value.integer, LAST_QUADWORD);
            uint32_t end = start + 1;
            is_named[start] = true;
            if (!sweep) continue;
            while (!is_named[end] && assembly->data.positions[end].file) end++;
            build_add_symbol(assembly->as->build,
                             (Symbol){label->name, "vu1.data", start * VU_QUADWORD_BYTES,
                                      (end - start) * VU_QUADWORD_BYTES, label->position});
        }
}

void vu_store_data(VuAssembly *assembly) {
    Build *build = assembly->as->build;
    VuProgram *program = assembly->program;
    for (uint32_t address = 0; address < VU_QUADWORDS; address++) {
        const Position position = assembly->data.positions[address];
        if (!position.file) continue;
        const Origin origin =
            source_map_add_data(&build->program->source_map, build->kept, position);
        STORE_VECTOR(program->data + address * VU_QUADWORD_BYTES,
                     assembly->data.quadwords[address]);
        STORE_VECTOR(program->data_origins + address * 4, (u32x4){} + origin);
    }
    add_symbols(assembly);
}
