// Errors and warnings, each at a place in a file.
#pragma once

#include "base/text.h"

// `file` is a File's id. Lines and columns count from 1, and columns count bytes of UTF-8.
// A zeroed Position is no place.
typedef struct {
    uint16_t file, column;
    uint32_t line;
} Position;

static inline bool same_line(Position a, Position b) {
    return a.file == b.file && a.line == b.line;
}

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct {
    Severity severity;
    Position position;
    Str message;
} Diagnostic;

enum { DIAGNOSTIC_LIMIT = 100 };

typedef struct {
    LIST(Diagnostic) list;
    uint32_t error_count;
} Diagnostics;

// Drops a repeat, and anything past DIAGNOSTIC_LIMIT of its severity. Errors are counted anyway.
void diagnostics_add(Diagnostics *diagnostics, Arena *arena, Severity severity, Position position,
                     const char *format, va_list arguments);
