#include "vectors/commands.h"

#include <stdlib.h>
#include <time.h>
#include <zlib.h>

#include "base/bits.h"
#include "support/files.h"
#include "support/png.h"

#define FAILURE(current, ...) str_format(&(current)->arena, __VA_ARGS__).chars

static uint32_t number(Str word) {
    return (uint32_t)strtoul(word.chars, nullptr, 16);
}

static uint32_t digit(char c) {
    return (uint32_t)(c <= '9' ? c - '0' : ascii_lower(c) - 'a' + 10) & 15;
}

static Str hex_bytes(Case *current, Str word) {
    char *bytes = arena_alloc(&current->arena, word.length / 2);
    for (size_t i = 0; i < word.length / 2; i++)
        bytes[i] = (char)(digit(word.chars[2 * i]) << 4 | digit(word.chars[2 * i + 1]));
    return (Str){bytes, word.length / 2};
}

static mc_value hex_value(Str word) {
    mc_value value = {};
    for (uint32_t i = 0; i < MIN(word.length, 32); i++)
        value.words[i / 8] |= digit(word.chars[word.length - 1 - i]) << i % 8 * 4;
    return value;
}

static const char *file_path(Case *current, Str name) {
    return str_format(&current->arena, "%.*s/%s", STR_ARG(current->folder), name.chars).chars;
}

// The last word is BYTES, or a FILE if the command's name says so.
static Str data_of(Case *current, const Str *words, uint32_t last) {
    if (!str_ends_with_any_case(words[0], STR("-file"))) return hex_bytes(current, words[last]);
    return read_file(&current->arena, file_path(current, words[last]));
}

static const char *why_it_failed(Case *current, const char *name) {
    const char *reason = FAILURE(current, "there is no port or runnable part %s", name);
    mc_diagnostic found;
    for (uint32_t i = 0; mc_machine_diagnostic(current->machine, i, &found); i++)
        reason = found.message;
    return reason;
}

static double now() {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static const char *set(Case *current, const Str *words) {
    if (mc_machine_set(current->machine, words[1].chars, hex_value(words[2]))) return nullptr;
    return FAILURE(current, "cannot set %s", words[1].chars);
}

static const char *load(Case *current, const Str *words) {
    const Str data = data_of(current, words, 3);
    if (!data.chars) return FAILURE(current, "cannot read %s", words[3].chars);
    if (mc_machine_load(current->machine, words[1].chars, number(words[2]), data.chars,
                        data.length))
        return nullptr;
    return FAILURE(current, "cannot load %s at %s", words[1].chars, words[2].chars);
}

static const char *feed(Case *current, const Str *words) {
    const Str data = data_of(current, words, 2);
    if (!data.chars) return FAILURE(current, "cannot read %s", words[2].chars);
    const double start = now();
    const bool ok = mc_machine_feed(current->machine, words[1].chars, data.chars, data.length);
    current->milliseconds += now() - start;
    return ok ? nullptr : why_it_failed(current, words[1].chars);
}

static const char *run(Case *current, const Str *words) {
    const double start = now();
    const bool ok = mc_machine_run(current->machine, words[1].chars, number(words[2]));
    current->milliseconds += now() - start;
    return ok ? nullptr : why_it_failed(current, words[1].chars);
}

static const char *want(Case *current, const Str *words) {
    mc_value got;
    if (!mc_machine_get(current->machine, words[1].chars, &got))
        return FAILURE(current, "there is no register %s", words[1].chars);
    const mc_value wanted = hex_value(words[2]);
    const mc_value mask = words[3].length ? hex_value(words[3]) : (mc_value){{~0U, ~0U, ~0U, ~0U}};
    uint32_t differing = 0;
    for (int i = 0; i < 4; i++) differing |= (got.words[i] ^ wanted.words[i]) & mask.words[i];
    if (!differing) return nullptr;
    const char *digits = FAILURE(current, "%08x%08x%08x%08x", got.words[3], got.words[2],
                                 got.words[1], got.words[0]);
    while (digits[0] == '0' && strlen(digits) > words[2].length) digits++;
    return FAILURE(current, "%s is %s, not %s", words[1].chars, digits, words[2].chars);
}

static const uint8_t *memory_range(Case *current, const Str *words, uint32_t size) {
    mc_bytes memory;
    const uint32_t address = number(words[2]);
    if (!mc_machine_memory(current->machine, words[1].chars, &memory)) return nullptr;
    return address <= memory.size && size <= memory.size - address ? memory.bytes + address
                                                                   : nullptr;
}

static const char *compare(Case *current, const Str *words, Str wanted, int delta,
                           uint32_t allowed) {
    const uint8_t *got = memory_range(current, words, wanted.length);
    if (!got) return FAILURE(current, "there is no such range of %s", words[1].chars);
    uint32_t outliers = 0, first = 0;
    for (uint32_t i = 0; i < wanted.length; i++)
        if (abs(got[i] - (uint8_t)wanted.chars[i]) > delta && outliers++ == 0) first = i;
    if (outliers <= allowed) return nullptr;
    return FAILURE(
        current, "%u bytes of %s differ (%u may); the first, at %s+%x, is %02x, not %02x", outliers,
        words[1].chars, allowed, words[2].chars, first, got[first], (uint8_t)wanted.chars[first]);
}

static const char *want_bytes(Case *current, const Str *words) {
    return compare(current, words, hex_bytes(current, words[3]), 0, 0);
}

static const char *want_near(Case *current, const Str *words) {
    return compare(current, words, hex_bytes(current, words[5]), (int)number(words[3]),
                   number(words[4]));
}

static const char *want_crc(Case *current, const Str *words) {
    const uint8_t *got = memory_range(current, words, number(words[3]));
    if (!got) return FAILURE(current, "there is no such range of %s", words[1].chars);
    const uint32_t crc = (uint32_t)crc32(0, got, number(words[3]));
    if (crc == number(words[4])) return nullptr;
    return FAILURE(current, "the CRC of %s from %s is %08x, not %s", words[1].chars, words[2].chars,
                   crc, words[4].chars);
}

static const char *want_picture(Case *current, const Str *words) {
    const mc_picture wanted = read_png(&current->arena, file_path(current, words[1]));
    if (!wanted.pixels) return FAILURE(current, "cannot read %s", words[1].chars);
    const mc_picture got = mc_machine_picture(current->machine);
    if (got.width != wanted.width || got.height != wanted.height)
        return FAILURE(current, "the picture is %ux%u, not %ux%u", got.width, got.height,
                       wanted.width, wanted.height);
    const uint32_t outliers = count_outliers(got, wanted, number(words[2]));
    if (outliers <= number(words[3])) return nullptr;
    return FAILURE(current, "%u pixels differ from %s", outliers, words[1].chars);
}

static const struct {
    const char *name;
    uint32_t least_words, most_words;
    const char *(*run)(Case *current, const Str *words);
} commands[] = {
    {"set", 3, 3, set},
    {"load", 4, 4, load},
    {"load-file", 4, 4, load},
    {"feed", 3, 3, feed},
    {"feed-file", 3, 3, feed},
    {"run", 3, 3, run},
    {"want", 3, 4, want},
    {"want-bytes", 4, 4, want_bytes},
    {"want-near", 6, 6, want_near},
    {"want-crc", 5, 5, want_crc},
    {"want-picture", 4, 4, want_picture},
};

const char *command_subject(const Command *command) {
    return str_equal(command->words[0], STR("want-picture")) ? nullptr : command->words[1].chars;
}

const char *command_run(Case *current, const Command *command) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, command->words[0].chars) == 0 &&
            command->count >= commands[i].least_words && command->count <= commands[i].most_words)
            return commands[i].run(current, command->words);
    return FAILURE(current, "unknown command %.40s with %u words", command->words[0].chars,
                   command->count);
}
