// Everything that a sketch for the N64 needs.
#pragma once

#include <PR/gbi.h>
#include <PR/gs2dex.h>
#include <PR/gu.h>
#include <PR/os.h>
#include <PR/ucode.h>
