#include "machine/program.h"

#include <stdlib.h>
#include <string.h>

const Symbol *program_find_symbol(const Program *program, Str name) {
    for (uint32_t i = 0; i < program->symbols.count; i++)
        if (str_equal(program->symbols.items[i].name, name)) return &program->symbols.items[i];
    return nullptr;
}

static uint32_t column_in_characters(Str text, Position position) {
    uint32_t start = 0;
    for (uint32_t line = 1; line < position.line; line++) {
        const char *end = memchr(text.chars + start, '\n', text.length - start);
        if (!end) return 1;
        start = (uint32_t)(end - text.chars) + 1;
    }
    uint32_t column = 1;
    for (uint32_t i = 0; i + 1 < position.column && start + i < text.length; i++)
        column += (text.chars[start + i] & 0xc0) != 0x80;
    return column;
}

mc_position program_position(const Program *program, Position position) {
    if (!program || !position.file) return (mc_position){.file = ""};
    const File *file = &program->files.items[position.file];
    return (mc_position){file->name.chars, position.line ? position.line : 1,
                         column_in_characters(file->text, position)};
}

bool program_diagnostic(const Program *program, const Diagnostics *diagnostics, uint32_t index,
                        mc_diagnostic *diagnostic) {
    if (index >= diagnostics->list.count) return false;
    const Diagnostic *found = &diagnostics->list.items[index];
    *diagnostic = (mc_diagnostic){found->severity == SEVERITY_ERROR,
                                  program_position(program, found->position), found->message.chars};
    return true;
}

void mc_program_free(mc_program *program) {
    if (!program || --program->users) return;
    arena_free(&program->arena);
    free(program);
}

bool mc_program_ok(const mc_program *program) {
    return program->diagnostics.error_count == 0;
}

bool mc_program_diagnostic(const mc_program *program, uint32_t index, mc_diagnostic *diagnostic) {
    return program_diagnostic(program, &program->diagnostics, index, diagnostic);
}

mc_bytes mc_program_output(const mc_program *program) {
    return (mc_bytes){(const uint8_t *)program->output.chars, program->output.length};
}

bool mc_program_symbol(const mc_program *program, const char *name, mc_symbol *symbol) {
    const Symbol *found = program_find_symbol(program, str_from(name));
    if (!found || !found->memory) return false;
    *symbol = (mc_symbol){found->memory, found->address, found->size};
    return true;
}

bool mc_program_export(const mc_program *program, uint32_t index, mc_file *file) {
    if (index >= program->exports.count) return false;
    *file = program->exports.items[index];
    return true;
}
