// api/core.ts reads the public structures as arrays of 32-bit words. This holds them to that.
#include "microcade.h"

#ifdef __wasm32__
#define AT_WORD(Type, field, word) static_assert(offsetof(Type, field) == 4 * (word), #field)

AT_WORD(mc_bytes, size, 1);
AT_WORD(mc_file, content, 1);
AT_WORD(mc_position, line, 1);
AT_WORD(mc_position, column, 2);
AT_WORD(mc_diagnostic, position, 1);
AT_WORD(mc_diagnostic, message, 4);
AT_WORD(mc_symbol, address, 1);
AT_WORD(mc_symbol, size, 2);
AT_WORD(mc_picture, height, 1);
AT_WORD(mc_picture, pixels, 2);
#endif
