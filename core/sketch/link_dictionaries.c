// Each file below core/sketch/dictionaries is named NUMBER-USE.txt. USE is a console, or the name
// of a file of ours whose edited copies then cost only their difference. Stored links lean on these
// texts, so they never change: a better one gets the next number.
#include "sketch/link_dictionaries.h"

#include <stdlib.h>

#include "sketch/consoles.h"
#include "sketch/sketch.h"

extern const SdkFile console_dictionaries[], file_dictionaries[];

static const SdkFile *const folders[] = {
    console_dictionaries,
#ifndef NO_FILE_DICTIONARIES
    file_dictionaries,
#endif
};

#define EACH_DICTIONARY(entry)                                    \
    for (size_t folder = 0; folder < COUNT_OF(folders); folder++) \
        for (const SdkFile *entry = folders[folder]; (entry)->name; (entry)++)

static uint8_t number_of(const SdkFile *dictionary) {
    return (uint8_t)strtoul(dictionary->name, nullptr, 10);
}

static Str use_of(const SdkFile *dictionary) {
    const char *start = strchr(dictionary->name, '-') + 1;
    return (Str){start, (uint32_t)(strrchr(start, '.') - start)};
}

Str link_dictionary(uint8_t number) {
    EACH_DICTIONARY(entry) {
        if (number_of(entry) == number) return (Str){(const char *)entry->bytes, entry->size};
    }
    return number ? (Str){} : STR("");
}

static uint8_t newest_for(Str use) {
    uint8_t newest = 0;
    EACH_DICTIONARY(entry) {
        if (str_equal(use_of(entry), use)) newest = MAX(newest, number_of(entry));
    }
    return newest;
}

uint8_t link_dictionary_of_file(Str file_name) {
    const char *slash = strrchr(file_name.chars, '/');
    return newest_for(slash ? str_from(slash + 1) : file_name);
}

uint8_t link_dictionary_of_language(const char *console, Str file_name) {
    if (str_ends_with_any_case(file_name, STR(".rsp"))) return newest_for(STR("rsp"));
    // A hand-in may hold sketches for several consoles.
    const char *use = console ? console : console_of_name(file_name);
    return newest_for(str_from(use ? use : "n64"));
}
