#include "emulator/check/checks.h"

#include "emulator/check/barriers.h"
#include "emulator/check/bounds.h"
#include "emulator/check/counters.h"
#include "emulator/check/races.h"
#include "emulator/check/unset.h"

enum { OBSERVER_COUNT = 6 };

struct Checks {
    Watch *watch;
    UnsetChecker *unset;
    RaceChecker *races;
    Counters *counters;
    Observer observers[OBSERVER_COUNT];
};

Checks *checks_new(Memory *memory, Findings *findings)
{
    Watch *watch = watch_new(memory, findings);
    UnsetChecker *unset = unset_new(watch);
    RaceChecker *races = races_new(watch);
    Counters *counters = counters_new(watch);
    Checks checks = {
        .watch = watch,
        .unset = unset,
        .races = races,
        .counters = counters,
        .observers = {watch_observer(watch), bounds_observer(watch), barriers_observer(watch),
                      unset_observer(unset), races_observer(races), counters_observer(counters)},
    };
    return g_memdup2(&checks, sizeof checks);
}

void checks_free(Checks *checks)
{
    if (!checks)
        return;
    counters_free(checks->counters);
    races_free(checks->races);
    unset_free(checks->unset);
    watch_free(checks->watch);
    g_free(checks);
}

const Observer *checks_observers(Checks *checks, const PtxModule *module, guint *count)
{
    checks->watch->module = module;
    *count = OBSERVER_COUNT;
    return checks->observers;
}
