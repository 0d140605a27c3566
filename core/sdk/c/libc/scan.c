// scanf. A file's bytes are all in memory, so every form reads from a string.
#include <ctype.h>
#include <libc/stream.h>
#include <stdlib.h>
#include <string.h>

static void store_integer(void *to, int size, long long value) {
    if (size == 1) *(char *)to = value;
    else if (size == 2) *(short *)to = value;
    else if (size == 4) *(int *)to = value;
    else *(long long *)to = value;
}

// `set` follows the [, and `end` is its ].
static int is_in_set(const char *set, const char *end, int c) {
    const int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        const int low = (unsigned char)*set;
        if (set[1] == '-' && set + 2 < end) set += 2;
        if (c >= low && c <= (unsigned char)*set) return !is_negated;
    }
    return is_negated;
}

// These return how many characters they take.
static int scan_text(const char *at, const char **format, unsigned width, char *to) {
    const char style = **format, *set = *format + 1;
    if (style == '[') *format = strchr(set + (*set == '^') + 1, ']');
    if (style == 'c' && !width) width = 1;
    unsigned length = 0;
    while (at[length] && (!width || length < width) &&
           (style == 'c' || (style == 's' ? !isspace(at[length])
                                          : is_in_set(set, *format, (unsigned char)at[length]))))
        length++;
    if (to && length) memcpy(to, at, length);
    if (to && length && style != 'c') to[length] = 0;
    return length;
}

static int scan_number(const char *at, char style, unsigned width, int size, int is_long,
                       void *to) {
    char field[width + 1], *end;
    long long unwanted;
    if (width) *field = 0, at = strncat(field, at, width);
    if (!strchr("aefg", style)) {
        const int base = style == 'i'                   ? 0
                         : style == 'o'                 ? 8
                         : style == 'x' || style == 'p' ? 16
                                                        : 10;
        unwanted = strtoull(at, &end, base);
        if (to && end > at) store_integer(to, size, unwanted);
    } else {
        const double value = is_long ? strtod(at, &end) : strtof(at, &end);
        if (to && end > at && is_long) *(double *)to = value;
        else if (to && end > at) *(float *)to = value;
    }
    return end - at;
}

// `*has_peeked` says whether it has looked at the character after the last that it took.
static int scan(const char *text, size_t *position, int *has_peeked, const char *format,
                va_list arguments) {
    const char *start = text + *position, *at = start;
    int count = 0;
    for (; *format; format++) {
        *has_peeked = 1;
        if (isspace(*format)) {
            while (isspace(*at)) at++;
            continue;
        }
        if (*format != '%' || *++format == '%') {
            while (*format == '%' && isspace(*at)) at++;
            if (*at != *format) break;
            at++;
            *has_peeked = 0;
            continue;
        }
        void *to = *format == '*' ? (format++, NULL) : va_arg(arguments, void *);
        const unsigned width = isdigit(*format) ? strtoul(format, (char **)&format, 10) : 0;
        int size = 4, is_long = 0, length;
        for (; *format && strchr("hlLjzt", *format); format++)
            if (*format == 'h') size /= 2;
            else if (*format != 'z' && *format != 't' && (is_long++ || *format != 'l')) size = 8;
        if (*format == 'n') {
            if (to) store_integer(to, size, at - start);
            continue;
        }
        while (*format != 'c' && *format != '[' && isspace(*at)) at++;
        if (strchr("cs[", *format)) length = scan_text(at, &format, width, to);
        else length = scan_number(at, tolower(*format), width, size, is_long, to);
        if (!length) break;
        at += length;
        *has_peeked = *format != 'c';
        count += to != NULL;
    }
    *position = at - text;
    return !count && *format && !*at ? EOF : count;
}

int vfscanf(FILE *stream, const char *format, va_list arguments) {
    const Content *content = stream->content;
    const size_t start = stream->position;
    if (!content || start >= content->size) return stream->has_ended = 1, EOF;
    const char covered = content->bytes[start];
    if (stream->pushed_back) content->bytes[start] = stream->pushed_back - 1;
    int has_peeked = 0;
    const int count = scan(content->bytes, &stream->position, &has_peeked, format, arguments);
    content->bytes[start] = covered;
    if (stream->position > start) stream->pushed_back = 0;
    stream->has_ended = has_peeked && stream->position == content->size;
    return count;
}

int vsscanf(const char *text, const char *format, va_list arguments) {
    return scan(text, &(size_t){0}, &(int){0}, format, arguments);
}
int vscanf(const char *format, va_list arguments) {
    return vfscanf(stdin, format, arguments);
}
int scanf(const char *format, ...) {
    WITH_ARGUMENTS(vfscanf(stdin, format, arguments));
}
int fscanf(FILE *stream, const char *format, ...) {
    WITH_ARGUMENTS(vfscanf(stream, format, arguments));
}
int sscanf(const char *text, const char *format, ...) {
    WITH_ARGUMENTS(vsscanf(text, format, arguments));
}
