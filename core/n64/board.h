#pragma once

#include "machine/machine.h"

extern const Board n64_board;
