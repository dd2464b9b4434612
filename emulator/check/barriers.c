#include "emulator/check/barriers.h"

#include "emulator/check/source.h"

static void on_barrier(void *data, const BarrierRelease *barrier)
{
    Watch *watch = data;
    /* Threads that miss one barrier are out of step at every later one, which is not at fault. */
    if (barrier->arrived >= barrier->expected || watch->out_of_step)
        return;
    watch->out_of_step = true;
    Fault fault = watch_fault(watch, FAULT_BARRIER, barrier->elsewhere ? "elsewhere" : "exited",
                              barrier->instruction, barrier->absent_thread);
    if (barrier->elsewhere)
        fault.other_place = source_place(watch->module, barrier->elsewhere);
    json_t *values = watch_report(watch, &fault);
    if (values) {
        json_object_set_new(values, "arrived", json_integer(barrier->arrived));
        json_object_set_new(values, "expected", json_integer(barrier->expected));
    }
}

Observer barriers_observer(Watch *watch)
{
    return (Observer){.data = watch, .barrier = on_barrier};
}
