/* printf in a kernel. `thread` is a path of one lane, and the addresses are generic. */
#pragma once

#include "emulator/warp/machine.h"

/* Appends to the launch's output. Returns the number of arguments, as a card does, or -1 for a null
 * format. */
int printf_run(Machine *machine, const Warp *warp, const Path *thread, guint64 format,
               guint64 arguments);

/* The string at an address, as far as it can be read. */
char *printf_read_text(Machine *machine, const Warp *warp, const Path *thread, guint64 address);
