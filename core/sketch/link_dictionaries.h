// The texts that links are deflated against. A link names one by its number.
#pragma once

#include "base/text.h"

// `chars` is NULL if no dictionary has the number.
Str link_dictionary(uint8_t number);
// The best one for a file. `console` may be NULL.
uint8_t link_dictionary_for(const char *console, Str file_name);
