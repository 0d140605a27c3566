// The commands of a .vec file, carried out through the public API alone.
#pragma once

#include "base/text.h"
#include "microcade.h"

enum { WORD_LIMIT = 8 };

typedef struct {
    Str words[WORD_LIMIT]; // each is terminated
    uint32_t count;
} Command;

typedef struct {
    Arena arena; // freed after each case
    Str folder;  // FILE words are relative to it
    mc_machine *machine;
    double milliseconds; // spent in feed and run commands
} Case;

// The name of a register, memory or port in the command, or nullptr.
const char *command_subject(const Command *command);
// Null if the command holds, or else what differs.
const char *command_run(Case *current, const Command *command);
