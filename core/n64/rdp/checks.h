// Hardware notes for the RDP: what a console punishes in silence.
#pragma once

#include "n64/rdp/rdp.h"

// Call before the command runs. It changes nothing that is drawn.
void check_rdp_command(Rdp *rdp, const uint64_t *words, const RdpSource *source);
