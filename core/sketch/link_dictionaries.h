// The texts that links are deflated against. A link names one by its number.
#pragma once

#include "base/text.h"

// `chars` is nullptr if no dictionary has the number.
Str link_dictionary(uint8_t number);
// These return 0, which is empty, if there is none. `console` may be nullptr.
uint8_t link_dictionary_of_language(const char *console, Str file_name);
// Our own file of that name, as it was.
uint8_t link_dictionary_of_file(Str file_name);
