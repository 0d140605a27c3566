#pragma once

#include <PR/gs2dex.h>
