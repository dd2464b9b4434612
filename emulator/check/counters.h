/* For each line: requests, sectors, passes through the banks, and branches that diverge. */
#pragma once

#include "emulator/check/watch.h"

typedef struct Counters Counters;

Counters *counters_new(Watch *watch);
void counters_free(Counters *counters);
Observer counters_observer(Counters *counters);
