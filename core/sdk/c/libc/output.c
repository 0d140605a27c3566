#include <errno.h>
#include <libc/stream.h>
#include <stdlib.h>
#include <string.h>

static FILE streams[] = {{.can_read = 1}, {.can_write = 1}, {.can_write = 1}};
FILE *stdin = streams, *stdout = streams + 1, *stderr = streams + 2;

static void write_content(FILE *stream, const void *from, size_t size) {
    Content *content = stream->content;
    const size_t start = stream->appends ? content->size : stream->position, end = start + size;
    if (end > content->capacity) {
        content->capacity = end + end / 4;
        content->bytes = realloc(content->bytes, content->capacity + 1);
        if (!content->bytes) __microcade_fail("this file passes the limit of the program's memory");
    }
    if (end > content->size)
        memset(content->bytes + content->size, 0, end + 1 - content->size), content->size = end;
    memcpy(content->bytes + start, from, size);
    stream->position = end;
}

size_t fwrite(const void *from, size_t size, size_t count, FILE *stream) {
    if (!stream->can_write) return stream->has_failed = 1, 0;
    if (stream->content) write_content(stream, from, size * count);
    else __microcade_print((void *)from, size * count);
    return size ? count : 0;
}

int fputc(int c, FILE *stream) {
    const unsigned char byte = c;
    return fwrite(&byte, 1, 1, stream) ? byte : EOF;
}

int fputs(const char *text, FILE *stream) {
    return fwrite(text, 1, strlen(text), stream) || !*text ? 1 : EOF;
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
    char usual[256], *text = usual;
    const int length = vsnprintf(usual, sizeof usual, format, arguments);
    if (length >= sizeof usual) vsprintf(text = alloca(length + 1), format, arguments);
    return fwrite(text, 1, length, stream) == length ? length : EOF;
}

void perror(const char *what) {
    if (what && *what) fprintf(stderr, "%s: ", what);
    fprintf(stderr, "%s\n", strerror(errno));
}

int putc(int c, FILE *stream) {
    return fputc(c, stream);
}
int putchar(int c) {
    return fputc(c, stdout);
}
int puts(const char *text) {
    return printf("%s\n", text);
}
int vprintf(const char *format, va_list arguments) {
    return vfprintf(stdout, format, arguments);
}
int vsprintf(char *to, const char *format, va_list arguments) {
    return vsnprintf(to, -1, format, arguments);
}
int printf(const char *format, ...) {
    WITH_ARGUMENTS(vfprintf(stdout, format, arguments));
}
int fprintf(FILE *stream, const char *format, ...) {
    WITH_ARGUMENTS(vfprintf(stream, format, arguments));
}
int sprintf(char *to, const char *format, ...) {
    WITH_ARGUMENTS(vsnprintf(to, -1, format, arguments));
}
int snprintf(char *to, size_t size, const char *format, ...) {
    WITH_ARGUMENTS(vsnprintf(to, size, format, arguments));
}

// Nothing is buffered.
int fflush(FILE *stream) {
    return 0;
}
void setbuf(FILE *stream, char *buffer) {
}
int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    return 0;
}
