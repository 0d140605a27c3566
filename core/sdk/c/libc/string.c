#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

int errno;

int memcmp(const void *a, const void *b, size_t size) {
    for (const unsigned char *x = a, *y = b; size; size--, x++, y++)
        if (*x != *y) return *x - *y;
    return 0;
}

void *memchr(const void *bytes, int byte, size_t size) {
    for (const char *at = bytes; size; size--, at++)
        if (*at == (char)byte) return (void *)at;
    return NULL;
}

void bzero(void *to, size_t size) {
    memset(to, 0, size);
}

void bcopy(const void *from, void *to, size_t size) {
    memmove(to, from, size);
}

size_t strnlen(const char *text, size_t most) {
    const char *end = memchr(text, 0, most);
    return end ? end - text : most;
}

char *strcpy(char *to, const char *from) {
    return memcpy(to, from, strlen(from) + 1);
}

char *strncpy(char *to, const char *from, size_t size) {
    const size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

char *strncat(char *to, const char *from, size_t most) {
    const size_t length = strnlen(from, most);
    ((char *)memcpy(to + strlen(to), from, length))[length] = 0;
    return to;
}

char *strndup(const char *text, size_t most) {
    char *copy = calloc(strnlen(text, most) + 1, 1);
    return copy ? strncat(copy, text, most) : NULL;
}

char *strdup(const char *text) {
    return strndup(text, -1);
}

int strncmp(const char *a, const char *b, size_t most) {
    for (; most && *a && *a == *b; most--) a++, b++;
    return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

int strcmp(const char *a, const char *b) {
    return strncmp(a, b, -1);
}

int strncasecmp(const char *a, const char *b, size_t most) {
    for (; most && *a && tolower(*a) == tolower(*b); most--) a++, b++;
    return most ? tolower((unsigned char)*a) - tolower((unsigned char)*b) : 0;
}

int strcasecmp(const char *a, const char *b) {
    return strncasecmp(a, b, -1);
}

int strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}

size_t strxfrm(char *to, const char *from, size_t size) {
    if (strlen(from) < size) strcpy(to, from);
    return strlen(from);
}

char *strchr(const char *text, int c) {
    for (; *text != (char)c; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int c) {
    for (const char *at = text + strlen(text); at >= text; at--)
        if (*at == (char)c) return (char *)at;
    return NULL;
}

char *strstr(const char *text, const char *part) {
    for (const size_t length = strlen(part); strncmp(text, part, length); text++)
        if (!*text) return NULL;
    return (char *)text;
}

size_t strspn(const char *text, const char *accepted) {
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length])) length++;
    return length;
}

size_t strcspn(const char *text, const char *refused) {
    size_t length = 0;
    while (!strchr(refused, text[length])) length++;
    return length;
}

char *strpbrk(const char *text, const char *wanted) {
    text += strcspn(text, wanted);
    return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest) {
    if (!text) text = *rest;
    text += strspn(text, separators);
    *rest = text + strcspn(text, separators);
    if (**rest) *(*rest)++ = 0;
    return *text ? text : NULL;
}

char *strtok(char *text, const char *separators) {
    static char *rest = "";
    return strtok_r(text, separators, &rest);
}

char *strerror(int error) {
    switch (error) {
    case 0: return "Success";
    case ENOENT: return "No such file or directory";
    case ENOMEM: return "Cannot allocate memory";
    case EACCES: return "Permission denied";
    case EINVAL: return "Invalid argument";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    default: return "Unknown error";
    }
}
