#pragma once

#include <stdint.h>

typedef int ssize_t;
typedef long off_t;
typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t, ushort;
typedef unsigned int u_int, u_int32_t, uint;
typedef unsigned long u_long, ulong;
typedef unsigned long long u_int64_t;
