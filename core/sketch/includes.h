// Tells the sources that start something from those that are only parts of others.
#pragma once

#include "lang/build.h"

// Those of the files that no other includes, in their order. An include that is commented out
// counts too, unless that would leave none. If all are included, that is an error.
FileList outermost_files(Build *build, FileList files);
