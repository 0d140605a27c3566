#include <errno.h>
#include <libc/stream.h>
#include <stdlib.h>
#include <string.h>

// Those that have been opened for writing, newest first.
Content *__microcade_files;

static Content **find_written(const char *name) {
    Content **link = &__microcade_files;
    while (*link && strcmp((*link)->name, name)) link = &(*link)->next;
    return link;
}

static void *take_memory(size_t size) {
    void *block = calloc(size, 1);
    if (!block) __microcade_fail("this file passes the limit of the program's memory");
    return block;
}

// NULL if the sketch has no such file, unless `creates`.
static Content *load(const char *name, int creates, int empties) {
    const int size = empties ? -1 : __microcade_read_file((char *)name, NULL);
    if (size < 0 && !creates) return NULL;
    Content *content = take_memory(sizeof *content);
    content->size = content->capacity = size < 0 ? 0 : size;
    content->bytes = take_memory(content->size + 1);
    if (size > 0) __microcade_read_file((char *)name, content->bytes);
    return content;
}

int fclose(FILE *stream) {
    if (stream->content && !stream->content->name)
        free(stream->content->bytes), free(stream->content);
    *stream = (FILE){0};
    return 0;
}

FILE *freopen(const char *name, const char *mode, FILE *stream) {
    const int updates = strchr(mode, '+') != NULL, writes = *mode != 'r' || updates;
    Content *content = *find_written(name);
    if (!content) content = load(name, *mode != 'r', *mode == 'w');
    if (!content) return errno = ENOENT, NULL;
    if (writes && !content->name) {
        content->name = strdup(name);
        content->next = __microcade_files;
        __microcade_files = content;
    }
    if (*mode == 'w') memset(content->bytes, 0, content->size), content->size = 0;
    *stream = (FILE){content, .can_read = *mode == 'r' || updates, writes, *mode == 'a'};
    return stream;
}

// A stream is never freed, so that using one that has been closed does no harm.
FILE *fopen(const char *name, const char *mode) {
    return freopen(name, mode, take_memory(sizeof(FILE)));
}

FILE *tmpfile(void) {
    FILE *stream = take_memory(sizeof(FILE));
    *stream = (FILE){load("", 1, 1), .can_read = 1, .can_write = 1};
    return stream;
}

int remove(const char *name) {
    Content **link = find_written(name);
    if (!*link) return errno = ENOENT, -1;
    *link = (*link)->next;
    return 0;
}

int rename(const char *name, const char *new_name) {
    Content *content = *find_written(name);
    if (!content) return errno = ENOENT, -1;
    if (strcmp(name, new_name)) remove(new_name);
    content->name = strdup(new_name);
    return 0;
}

size_t fread(void *to, size_t size, size_t count, FILE *stream) {
    const size_t wanted = size * count;
    if (!wanted || (stream->has_failed |= !stream->can_read)) return 0;
    const size_t pushed = stream->pushed_back != 0,
                 end = stream->content ? stream->content->size : 0;
    size_t length = end > stream->position ? end - stream->position : 0;
    if (length > wanted) length = wanted;
    if (length) memcpy(to, stream->content->bytes + stream->position, length);
    if (pushed) *(char *)to = stream->pushed_back - 1;
    stream->pushed_back = 0;
    stream->position += length;
    stream->has_ended |= length < wanted;
    return length / size;
}

int fgetc(FILE *stream) {
    unsigned char c;
    return fread(&c, 1, 1, stream) ? c : EOF;
}

int ungetc(int c, FILE *stream) {
    if (c == EOF || !stream->position) return EOF;
    stream->position--;
    stream->pushed_back = (unsigned char)c + 1;
    stream->has_ended = 0;
    return c;
}

char *fgets(char *line, int size, FILE *stream) {
    int length = 0;
    for (int c = 0; length < size - 1 && c != '\n' && (c = fgetc(stream)) != EOF;)
        line[length++] = c;
    if (!length && size != 1) return NULL;
    line[length] = 0;
    return line;
}

int fseek(FILE *stream, long offset, int whence) {
    if (stream->content)
        offset += whence == SEEK_END   ? stream->content->size
                  : whence == SEEK_CUR ? stream->position
                                       : 0;
    if (!stream->content || offset < 0) return errno = EINVAL, -1;
    stream->position = offset;
    stream->pushed_back = stream->has_ended = 0;
    return 0;
}

int getc(FILE *stream) {
    return fgetc(stream);
}
int getchar(void) {
    return fgetc(stdin);
}
long ftell(FILE *stream) {
    return stream->position;
}
void rewind(FILE *stream) {
    fseek(stream, 0, SEEK_SET), clearerr(stream);
}
int fgetpos(FILE *stream, fpos_t *position) {
    return *position = stream->position, 0;
}
int fsetpos(FILE *stream, const fpos_t *position) {
    return fseek(stream, *position, SEEK_SET);
}
int feof(FILE *stream) {
    return stream->has_ended;
}
int ferror(FILE *stream) {
    return stream->has_failed;
}
void clearerr(FILE *stream) {
    stream->has_ended = stream->has_failed = 0;
}
