/* What algorithms.cu, language.cu, runtime.cu and mistakes.cu share. A program runs the cases that
 * its arguments name, or all of them, and prints "== name" before each one's output. */
#include "cases.h"

#define RUN(function)                                                                              \
    if (wanted(#function, argc, argv))                                                             \
    printf("== %s\n", #function), function(), cudaDeviceSynchronize(), fflush(stdout)

static bool wanted(const char *name, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], name))
            return true;
    return argc == 1;
}

template <class T> T *zeros(int count)
{
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

/* Every element, where show() prints a checksum. */
template <class T> void list(const char *format, const T *device, int count)
{
    std::vector<T> host(count);
    cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
    for (int i = 0; i < count; i++)
        printf(format, host[i]), putchar(i + 1 < count ? ' ' : '\n');
}

static __device__ int thread()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}
