#include "emulator/check/bounds.h"

/* A program's own code and data start at the first of these, and its stack ends at the second. */
#define HOST_START G_GUINT64_CONSTANT(0x400000)
#define HOST_END G_GUINT64_CONSTANT(0x800000000000)

static bool has_device_address(const BadAccess *access)
{
    return access->space == SPACE_GLOBAL || access->space == SPACE_CONST;
}

static const char *cause_without_array(const BadAccess *access)
{
    guint64 address = access->address;
    bool is_devices = address >= MEMORY_DEVICE_START && address < MEMORY_DEVICE_END;
    if (!has_device_address(access) || is_devices || address >= HOST_END)
        return "stray";
    return address < HOST_START ? "null-pointer" : "host-pointer";
}

static const char *cause(const BadAccess *access, const FaultArray *array, bool freed)
{
    if (access->reason == BAD_READ_ONLY)
        return "read-only";
    if (access->reason == BAD_FREE)
        return "bad-free";
    if (!array->kind)
        return cause_without_array(access);
    if (freed)
        return "freed";
    if (access->reason == BAD_MISALIGNED)
        return "misaligned";
    return array->offset_bytes < 0 ? "before-start" : "past-end";
}

static void on_bad_access(void *data, const BadAccess *access)
{
    Watch *watch = data;
    const Allocation *allocation =
        has_device_address(access) ? memory_nearest(watch->memory, access->address) : NULL;
    FaultArray array = {0};
    if (allocation)
        array = watch_allocation(watch, allocation, access->address, access->bytes);
    else if (access->array)
        array = watch_shared_array(watch, access->array, access->offset, access->bytes);

    const char *key = cause(access, &array, allocation && allocation->freed);
    Fault fault = watch_fault(watch, FAULT_OUT_OF_BOUNDS, key, access->instruction, access->thread);
    fault.array = array;
    watch_report_access(watch, &fault, access->kind, access->space);
}

Observer bounds_observer(Watch *watch)
{
    return (Observer){.data = watch, .bad_access = on_bad_access};
}
