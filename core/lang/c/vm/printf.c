// vsnprintf, on the program's memory.
#include "lang/c/vm/format.h"
#include "lang/c/vm/state.h"

enum { ARGUMENT_SLOT = 8, WIDTH_LIMIT = 1 << 20, FIELD_WORK = 30, FLOAT_WORK = 200 };

typedef struct {
    Vm *vm;
    uint32_t out, room, length, arguments;
    Str format;
} Printer;

typedef struct {
    bool is_left, is_alternate, pads_zeroes, is_wide;
    char sign, style;
    int32_t width, precision;
    uint32_t size;
} Field;

// Returns how many of `count` more characters there is room for.
static uint32_t take_room(Printer *printer, uint32_t count) {
    const uint32_t left = printer->room > printer->length ? printer->room - 1 - printer->length : 0;
    printer->length += count;
    return MIN(count, left);
}

static void put(Printer *printer, Str text) {
    const uint32_t at = printer->out + printer->length;
    vm_write(printer->vm, at, text.chars, take_room(printer, text.length));
}

static void repeat(Printer *printer, char c, int32_t count) {
    const uint32_t at = printer->out + printer->length;
    vm_fill(printer->vm, at, (uint8_t)c, take_room(printer, (uint32_t)MAX(count, 0)));
}

static uint64_t take_argument(Printer *printer, uint32_t size) {
    printer->arguments += ARGUMENT_SLOT;
    return vm_load(printer->vm, printer->arguments - ARGUMENT_SLOT, MAX(size, 4));
}

// Takes the next character if it is one of these, and otherwise gives 0.
static char take_one_of(Printer *printer, const char *choices) {
    Str *format = &printer->format;
    if (!format->length || !*format->chars || !strchr(choices, *format->chars)) return 0;
    format->length--;
    return *format->chars++;
}

static int32_t take_count(Printer *printer) {
    if (take_one_of(printer, "*"))
        return clamp((int32_t)take_argument(printer, 4), -WIDTH_LIMIT, WIDTH_LIMIT);
    int32_t count = 0;
    for (char digit; (digit = take_one_of(printer, "0123456789"));)
        count = MIN(count * 10 + digit - '0', WIDTH_LIMIT);
    return count;
}

// [flags] [width] [. precision] [size] style
static Field take_field(Printer *printer) {
    Field field = {.size = 4};
    for (char flag; (flag = take_one_of(printer, "-+ #0'"));) {
        field.is_left |= flag == '-';
        field.is_alternate |= flag == '#';
        field.pads_zeroes |= flag == '0';
        if (flag == '+' || (flag == ' ' && !field.sign)) field.sign = flag;
    }
    const int32_t width = take_count(printer);
    field.is_left |= width < 0;
    field.width = MAX(width, -width);
    field.precision = take_one_of(printer, ".") ? take_count(printer) : -1;
    const char size = take_one_of(printer, "hlLjztq");
    field.is_wide = size == 'l';
    if (size == 'h') field.size = take_one_of(printer, "h") ? 1 : 2;
    if (size == 'j' || size == 'q' || size == 'L' || (size == 'l' && take_one_of(printer, "l")))
        field.size = 8;
    field.style = take_one_of(printer, "diuoxXbpcsneEfFgGaA%");
    return field;
}

static void put_field(Printer *printer, const Field *field, Str prefix, int32_t zeroes, Str body) {
    const int32_t gap = field->width - (int32_t)(prefix.length + body.length) - zeroes;
    if (!field->is_left && !field->pads_zeroes) repeat(printer, ' ', gap);
    put(printer, prefix);
    repeat(printer, '0', zeroes + (field->pads_zeroes && !field->is_left ? MAX(gap, 0) : 0));
    put(printer, body);
    if (field->is_left) repeat(printer, ' ', gap);
}

static void put_integer(Printer *printer, Field field) {
    const char style = ascii_lower(field.style);
    const uint32_t spare = 64 - 8 * field.size;
    const uint32_t base = style == 'x' || style == 'p' ? 16
                          : style == 'o'               ? 8
                          : style == 'b'               ? 2
                                                       : 10;
    const uint64_t bits = take_argument(printer, field.size) << spare;
    const bool is_signed = style == 'd' || style == 'i', is_negative = is_signed && bits >> 63;
    uint64_t value = (is_negative ? -bits : bits) >> spare;
    Str prefix = is_negative ? STR("-") : (Str){&field.sign, is_signed && field.sign};
    if (value && (style == 'p' || (field.is_alternate && (base == 16 || base == 2))))
        prefix = field.style == 'X' ? STR("0X") : base == 2 ? STR("0b") : STR("0x");
    char digits[64], *at = digits + sizeof digits;
    for (; value; value /= base)
        *--at = (field.style == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[value % base];
    const Str body =
        style == 'p' && !bits ? STR("(nil)") : (Str){at, (uint32_t)(digits + sizeof digits - at)};
    const int32_t zeroes = (field.precision < 0 ? 1 : field.precision) - (int32_t)body.length;
    field.pads_zeroes &= field.precision < 0;
    put_field(printer, &field, prefix, MAX(zeroes, field.is_alternate && base == 8), body);
}

static void put_float(Printer *printer, Field field) {
    const double value = (CValue){.u64 = take_argument(printer, 8)}.f64;
    const char style = ascii_lower(field.style);
    if (field.precision > PRECISION_LIMIT) {
        vm_fail(printer->vm, "this precision passes the limit of %d digits", PRECISION_LIMIT);
        return;
    }
    char text[FLOAT_TEXT_LIMIT];
    const Str body = format_float(text, value, style, field.precision, field.is_alternate);
    for (uint32_t i = 0; style != field.style && i < body.length; i++)
        if (text[i] >= 'a') text[i] += 'A' - 'a';
    const char marks[] = {signbit(value) ? '-' : field.sign, '0', style == field.style ? 'x' : 'X'};
    const Str prefix =
        str_slice((Str){marks, 3}, !marks[0], style == 'a' && isfinite(value) ? 3 : 1);
    field.pads_zeroes &= isfinite(value) != 0;
    vm_charge(printer->vm, FLOAT_WORK + 2 * body.length +
                               (fabs(value) > 1e30 || fabs(value) < 1e-30 ? 10 * FLOAT_WORK : 0));
    put_field(printer, &field, prefix, 0, body);
}

static void put_text(Printer *printer, Field field) {
    const uint32_t argument = (uint32_t)take_argument(printer, 4);
    if (field.is_wide && (field.style == 's' || argument > INT8_MAX)) {
        vm_fail(printer->vm, "printf cannot print wide text; use %%s and a plain string");
        return;
    }
    const char letter = (char)argument;
    const uint32_t most = field.precision < 0 ? UINT32_MAX : (uint32_t)field.precision;
    const Str text = field.style == 'c' ? (Str){&letter, 1}
                     : argument         ? vm_string_up_to(printer->vm, argument, most)
                                        : STR("(null)");
    field.pads_zeroes = false;
    put_field(printer, &field, STR(""), 0, text);
}

static void put_conversion(Printer *printer) {
    const Field field = take_field(printer);
    vm_charge(printer->vm, FIELD_WORK);
    if (!field.style || field.style == '%') put(printer, STR("%"));
    else if (field.style == 'n')
        vm_store(printer->vm, (uint32_t)take_argument(printer, 4), field.size, printer->length);
    else if (strchr("cs", field.style)) put_text(printer, field);
    else if (strchr("efga", ascii_lower(field.style))) put_float(printer, field);
    else put_integer(printer, field);
}

CValue vm_format(Vm *vm, const CValue *in) {
    Printer printer = {vm, in[0].u32, in[1].u32, 0, in[3].u32, vm_string(vm, in[2].u32)};
    while (printer.format.length && !vm_stopped(vm)) {
        const char *mark = memchr(printer.format.chars, '%', printer.format.length);
        const uint32_t plain =
            mark ? (uint32_t)(mark - printer.format.chars) : printer.format.length;
        put(&printer, str_slice(printer.format, 0, plain));
        printer.format =
            str_slice(printer.format, plain + (mark != nullptr), printer.format.length);
        if (mark) put_conversion(&printer);
    }
    if (printer.room) vm_fill(vm, printer.out + MIN(printer.length, printer.room - 1), 0, 1);
    return (CValue){.u32 = printer.length};
}
