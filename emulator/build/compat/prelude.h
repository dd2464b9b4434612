/* Included before every source of a student's program: what Visual Studio and older toolkits give
 * without being asked. This folder is built into gpuexam as text, and compiled only with them. */
#pragma once

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a program printed before a crash or a limit must not stay in a buffer. */
__attribute__((constructor(101))) static void gpuexam_unbuffer(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
}

/* A program calls system() for "pause", "cls" or "chcp 1251", which are commands of Windows. The
 * sandbox has nothing else worth running. */
static inline int gpuexam_system(const char *command)
{
    (void)command;
    return 0;
}
#ifdef __cplusplus
#include <cstdlib>
namespace std
{
using ::gpuexam_system;
}
#endif
#define system(command) gpuexam_system(command)

#define __int64 long long
#define __cdecl
#define __stdcall
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s scanf
#define fscanf_s fscanf
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == NULL)

#if defined(__CUDACC__) && __CUDACC_VER_MAJOR__ >= 13
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

/* The properties that CUDA 13 has left only as attributes. */
struct gpuexam_device_prop : cudaDeviceProp {
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};

static inline cudaError_t cudaGetDeviceProperties(gpuexam_device_prop *all, int device)
{
    cudaError_t error = cudaGetDeviceProperties(static_cast<cudaDeviceProp *>(all), device);
    if (error != cudaSuccess)
        return error;
    cudaDeviceGetAttribute(&all->clockRate, cudaDevAttrClockRate, device);
    cudaDeviceGetAttribute(&all->memoryClockRate, cudaDevAttrMemoryClockRate, device);
    cudaDeviceGetAttribute(&all->deviceOverlap, cudaDevAttrGpuOverlap, device);
    cudaDeviceGetAttribute(&all->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
    return cudaDeviceGetAttribute(&all->computeMode, cudaDevAttrComputeMode, device);
}
#define cudaDeviceProp gpuexam_device_prop

static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                               cudaStream_t stream = 0)
{
    cudaMemLocation place = {
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
    return cudaMemPrefetchAsync(pointer, size, place, 0, stream);
}
#endif
