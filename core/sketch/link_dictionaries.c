// Each file of core/sketch/dictionaries is named NUMBER-USE. USE is a console, or the name of a
// file of ours whose edited copies then cost only their difference. Stored links lean on these
// texts, so they never change: a better one gets the next number.
#include "sketch/link_dictionaries.h"

#include <stdlib.h>

#include "sketch/consoles.h"

extern const SdkFile link_dictionaries[];

static uint8_t number_of(const SdkFile *dictionary) {
    return (uint8_t)strtoul(dictionary->name, NULL, 10);
}

Str link_dictionary(uint8_t number) {
    for (const SdkFile *entry = link_dictionaries; entry->name; entry++)
        if (number_of(entry) == number) return (Str){(const char *)entry->bytes, entry->size};
    return number ? (Str){0} : STR("");
}

static uint8_t newest_for(Str use) {
    uint8_t newest = 0;
    for (const SdkFile *entry = link_dictionaries; entry->name; entry++)
        if (str_equal(str_from(strchr(entry->name, '-') + 1), use))
            newest = MAX(newest, number_of(entry));
    return newest;
}

uint8_t link_dictionary_for(const char *console, Str file_name) {
    const char *slash = strrchr(file_name.chars, '/');
    const uint8_t own = newest_for(slash ? str_from(slash + 1) : file_name);
    return own || !console ? own : newest_for(str_from(console));
}
