#include "sketch/consoles.h"

#include "debug/debugger.h"
#include "md/board.h"
#include "n64/board.h"
#include "ps2/board.h"
#include "sketch/md.h"
#include "sketch/n64.h"
#include "sketch/ps2.h"

// The build makes one of these from each folder of core/sdk.
extern const SdkFile sdk_common[], sdk_c[], sdk_ps2[], sdk_n64[], sdk_md[];

static const Console consoles[] = {
#if !defined(ONE_CONSOLE) || defined(CONSOLE_PS2)
    {&ps2_board, ps2_build, {sdk_common, sdk_c, sdk_ps2}, &ps2_views},
#endif
#if !defined(ONE_CONSOLE) || defined(CONSOLE_N64)
    {&n64_board, n64_build, {sdk_common, sdk_c, sdk_n64}, &n64_views},
#endif
#if !defined(ONE_CONSOLE) || defined(CONSOLE_MD)
    {&md_board, md_build, {sdk_common, sdk_md}, &md_views},
#endif
    {},
};

const Console *find_console_named(const char *name) {
    for (const Console *console = consoles; console->board; console++)
        if (strcmp(console->board->name, name) == 0) return console;
    return nullptr;
}

const char *mc_board_name(uint32_t index) {
    return index < COUNT_OF(consoles) && consoles[index].board ? consoles[index].board->name
                                                               : nullptr;
}

mc_machine *mc_machine_power_on(const char *board) {
    const Console *console = find_console_named(board);
    return console ? machine_new(console->board, nullptr, false) : nullptr;
}

mc_debugger *mc_debugger_start(mc_program *program) {
    Machine *machine = mc_machine_start(program, true);
    return machine ? debugger_new(machine, find_console_named(machine->board->name)->views)
                   : nullptr;
}

bool mc_sdk_file(const char *console, uint32_t index, mc_file *file) {
    const Console *found = find_console_named(console);
    for (size_t i = 0; found && i < COUNT_OF(found->sdk); i++)
        for (const SdkFile *entry = found->sdk[i]; entry && entry->name; entry++)
            if (index-- == 0) {
                *file = (mc_file){entry->name, {entry->bytes, entry->size}};
                return true;
            }
    return false;
}
