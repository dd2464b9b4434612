/* The one device: its properties, its settings, and waiting for it. The limits that launches are
 * held to come from the card; the figures that only describe it are here, and are an H100's. */
#include "emulator/runtime/runtime.h"

#include <limits.h>
#include <stdio.h>

enum {
    CLOCK_KHZ = 1980000,
    MEMORY_CLOCK_KHZ = 2619000,
    MEMORY_BUS_BITS = 5120,
    L2_BYTES = 50 << 20,
    CONSTANT_BYTES = 64 << 10,
    COPY_ENGINES = 2,
};

/* What a program sets and may read back. None of it changes how the card runs. */
static unsigned device_flags = cudaDeviceMapHost;
static enum cudaFuncCache cache_preference;
static size_t device_limits[] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 8650752,
    [cudaLimitMallocHeapSize] = 8 << 20,
};

static struct cudaDeviceProp device_properties(void)
{
    const WireDevice *device = the_device();
    struct cudaDeviceProp properties = {
        .major = device->major,
        .minor = device->minor,
        .multiProcessorCount = device->multiprocessors,
        .warpSize = 32,
        .totalGlobalMem = device->memory_bytes,
        .totalConstMem = CONSTANT_BYTES,
        .maxThreadsPerBlock = device->block_threads,
        .maxThreadsPerMultiProcessor = device->sm_threads,
        .maxBlocksPerMultiProcessor = device->sm_blocks,
        .regsPerBlock = device->block_registers,
        .regsPerMultiprocessor = device->sm_registers,
        .sharedMemPerBlock = device->block_shared,
        .sharedMemPerBlockOptin = device->block_shared_optin,
        .sharedMemPerMultiprocessor = device->sm_shared,
        .reservedSharedMemPerBlock = device->reserved_shared,
        .memPitch = INT_MAX,
        .textureAlignment = 512,
        .texturePitchAlignment = 32,
        .memoryBusWidth = MEMORY_BUS_BITS,
        .l2CacheSize = L2_BYTES,
        .asyncEngineCount = COPY_ENGINES,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
        .canUseHostPointerForRegisteredMem = 1,
        .globalL1CacheSupported = 1,
        .localL1CacheSupported = 1,
#if CUDART_VERSION < 13000
        .clockRate = CLOCK_KHZ,
        .memoryClockRate = MEMORY_CLOCK_KHZ,
        .deviceOverlap = 1,
#endif
    };
    memcpy(properties.name, device->name, sizeof device->name);
    memcpy(properties.maxThreadsDim, device->block_dimensions, sizeof properties.maxThreadsDim);
    memcpy(properties.maxGridSize, device->grid_dimensions, sizeof properties.maxGridSize);
    return properties;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    if (!properties || device != 0)
        return refuse("cudaGetDeviceProperties", device ? WIRE_NO_SUCH_DEVICE : WIRE_NULL_ARGUMENT);
    *properties = device_properties();
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    if (!value || device != 0)
        return refuse(__func__, device ? WIRE_NO_SUCH_DEVICE : WIRE_NULL_ARGUMENT);
    const struct cudaDeviceProp p = device_properties();
    const struct {
        enum cudaDeviceAttr attribute;
        int value;
    } known[] = {
        {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
        {cudaDevAttrReservedSharedMemoryPerBlock, p.reservedSharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, p.totalConstMem},
        {cudaDevAttrWarpSize, p.warpSize},
        {cudaDevAttrMaxPitch, p.memPitch},
        {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
        {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
        {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
        {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
        {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
        {cudaDevAttrComputeCapabilityMajor, p.major},
        {cudaDevAttrComputeCapabilityMinor, p.minor},
        {cudaDevAttrTextureAlignment, p.textureAlignment},
        {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
        {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
        {cudaDevAttrL2CacheSize, p.l2CacheSize},
        {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
        {cudaDevAttrConcurrentKernels, p.concurrentKernels},
        {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
        {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
        {cudaDevAttrManagedMemory, p.managedMemory},
        {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
        {cudaDevAttrPageableMemoryAccess, p.pageableMemoryAccess},
        {cudaDevAttrCanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem},
        {cudaDevAttrGlobalL1CacheSupported, p.globalL1CacheSupported},
        {cudaDevAttrLocalL1CacheSupported, p.localL1CacheSupported},
        {cudaDevAttrStreamPrioritiesSupported, p.streamPrioritiesSupported},
        {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
        {cudaDevAttrIntegrated, p.integrated},
        {cudaDevAttrEccEnabled, p.ECCEnabled},
        {cudaDevAttrTccDriver, p.tccDriver},
        {cudaDevAttrIsMultiGpuBoard, p.isMultiGpuBoard},
        {cudaDevAttrPciBusId, p.pciBusID},
        {cudaDevAttrPciDeviceId, p.pciDeviceID},
        {cudaDevAttrPciDomainId, p.pciDomainID},
        {cudaDevAttrClockRate, CLOCK_KHZ},
        {cudaDevAttrMemoryClockRate, MEMORY_CLOCK_KHZ},
        {cudaDevAttrComputeMode, cudaComputeModeDefault},
        {cudaDevAttrKernelExecTimeout, 0},
        {cudaDevAttrGpuOverlap, 1},
        {cudaDevAttrHostRegisterSupported, 1},
    };
    for (size_t i = 0; i < COUNT(known); i++)
        if (known[i].attribute == attribute) {
            *value = known[i].value;
            return cudaSuccess;
        }
    char name[WIRE_NAME_BYTES];
    snprintf(name, sizeof name, "%s(%d)", __func__, attribute);
    unsupported(name);
}

static cudaError_t answer(const char *name, int *place, int value)
{
    if (!place)
        return refuse(name, WIRE_NULL_ARGUMENT);
    *place = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    return answer(__func__, count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    return answer(__func__, device, 0);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    return answer("cudaChooseDevice", device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    return device == 0 ? cudaSuccess : refuse(__func__, WIRE_NO_SUCH_DEVICE);
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return answer(__func__, version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    return answer(__func__, version, CUDART_VERSION);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    if (flags & ~cudaDeviceMask)
        return refuse(__func__, WIRE_BAD_ARGUMENT);
    device_flags = flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    return answer(__func__, (int *)flags, device_flags);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    cache_preference = preference;
    return status(__func__);
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    return answer(__func__, (int *)preference, cache_preference);
}

/* Banks have been four bytes wide, whatever is asked for, since compute capability 5.0. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    return status(__func__);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    return answer(__func__, (int *)banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    if (limit >= COUNT(device_limits))
        unsupported(__func__);
    device_limits[limit] = value;
    return status(__func__);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    if (limit >= COUNT(device_limits))
        unsupported(__func__);
    if (!value)
        return refuse(__func__, WIRE_NULL_ARGUMENT);
    *value = device_limits[limit];
    return status(__func__);
}

cudaError_t cudaDeviceSynchronize(void)
{
    return ask(__func__, WIRE_DEVICE_WAIT, 0, 0, NULL);
}

cudaError_t cudaDeviceReset(void)
{
    registered_forget_all();
    return ask(__func__, WIRE_RESET, 0, 0, NULL);
}

/* There is no profiler to start or stop. */
cudaError_t cudaProfilerStart(void)
{
    return status(__func__);
}

cudaError_t cudaProfilerStop(void)
{
    return status(__func__);
}

/* The names from before CUDA 4, which the headers of CUDA 12 still declare. */

cudaError_t cudaThreadSynchronize(void)
{
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit(void)
{
    return cudaDeviceReset();
}

cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value)
{
    return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit)
{
    return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache preference)
{
    return cudaDeviceSetCacheConfig(preference);
}

cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *preference)
{
    return cudaDeviceGetCacheConfig(preference);
}
