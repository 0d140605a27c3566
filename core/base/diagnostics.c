#include "base/diagnostics.h"

#include <stdio.h>

#include "base/bits.h"

enum { MESSAGE_LIMIT = 1000 };

void diagnostics_add(Diagnostics *diagnostics, Arena *arena, Severity severity, Position position,
                     const char *format, va_list arguments) {
    diagnostics->error_count += severity == SEVERITY_ERROR;
    char buffer[MESSAGE_LIMIT + 2];
    vsnprintf(buffer, sizeof buffer, format, arguments);
    const Str message = str_cut(str_from(buffer), MESSAGE_LIMIT);

    uint32_t alike = 0;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *known = &diagnostics->list.items[i];
        alike += known->severity == severity;
        if (known->position.file == position.file && known->position.line == position.line &&
            known->position.column == position.column && str_equal(known->message, message))
            return;
    }
    if (alike < DIAGNOSTIC_LIMIT)
        LIST_PUSH(arena, diagnostics->list,
                  (Diagnostic){severity, position, str_copy(arena, message)});
}
