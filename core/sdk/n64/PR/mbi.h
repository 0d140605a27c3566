#pragma once

#include <PR/gbi.h>
