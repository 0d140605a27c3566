// The graphics binary interface of F3DEX2: the macros that make display lists.
//
// Each command has two macros. gsSPVertex(...) is an element of a static list, and
// gSPVertex(gdl++, ...) writes the same words through a pointer.
#pragma once

#define F3DEX_GBI_2 1
#define F3DEX_GBI 1

#include <PR/gbi_loads.h>
#include <PR/gbi_modes.h>
#include <PR/gbi_rdp.h>
#include <PR/gbi_rsp.h>
#include <PR/gbi_types.h>
