// The stock pictures, which any sketch can name as "stock/NAME.png". They are painted when they are
// asked for, so they cost a link nothing and the download little. Each has at most 15 colours, all
// of which a Mega Drive has.
#pragma once

#include "lang/build.h"

// Null past the last.
const char *stock_picture_name(uint32_t index);
// The picture in a file of the sketch or of the stock. Its pixels are nullptr if it is no picture.
mc_picture picture_of(Build *build, const File *file);
