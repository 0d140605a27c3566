// The C preprocessor, as a service for assemblers: text in, lines out.
//
// Directives and C comments go, and macros are expanded. The rest stays as it is, in its own
// columns unless an expansion has pushed it along: stray quotes, `\argument`, `$v01`, and lines
// that start with `#` but hold no directive. Tabs and no-break spaces become spaces.
#pragma once

#include "lang/build.h"

// The text has no line end. The position is that of its first byte.
typedef struct {
    Str text;
    Position position;
} CppLine;

typedef LIST(CppLine) CppLines;

typedef struct {
    // Starts a comment that is passed on untouched, to the end of its line: ';' for VCL. 0 for
    // none.
    char comment;
    // Lines such as "#define __ASSEMBLER__ 1\n". May be nullptr.
    const char *predefined;
} CppOptions;

// The results are in the scratch arena, without blank lines. Errors go to the build.
CppLines preprocess_file(Build *build, const File *file, CppOptions options);
CppLines preprocess_lines(Build *build, const CppLine *lines, uint32_t count, CppOptions options);
