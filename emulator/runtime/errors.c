/* The last error of each thread, and the errors' names. The descriptions are the real runtime's,
 * since programs print them. */
#include "emulator/runtime/runtime.h"

static _Thread_local cudaError_t last_error;

#define DESCRIBE(error, text)                                                                      \
    {                                                                                              \
        error, #error, text                                                                        \
    }

static const struct {
    cudaError_t error;
    const char *name, *text;
} error_words[] = {
    DESCRIBE(cudaSuccess, "no error"),
    DESCRIBE(cudaErrorInvalidValue, "invalid argument"),
    DESCRIBE(cudaErrorMemoryAllocation, "out of memory"),
    DESCRIBE(cudaErrorInitializationError, "initialization error"),
    DESCRIBE(cudaErrorCudartUnloading, "driver shutting down"),
    DESCRIBE(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    DESCRIBE(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    DESCRIBE(cudaErrorInvalidSymbol, "invalid device symbol"),
    DESCRIBE(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    DESCRIBE(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    DESCRIBE(cudaErrorInsufficientDriver,
             "CUDA driver version is insufficient for CUDA runtime version"),
    DESCRIBE(cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"),
    DESCRIBE(cudaErrorInvalidDeviceFunction, "invalid device function"),
    DESCRIBE(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    DESCRIBE(cudaErrorInvalidDevice, "invalid device ordinal"),
    DESCRIBE(cudaErrorNoKernelImageForDevice,
             "no kernel image is available for execution on the device"),
    DESCRIBE(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
    DESCRIBE(cudaErrorPeerAccessUnsupported,
             "peer access is not supported between these two devices"),
    DESCRIBE(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    DESCRIBE(cudaErrorNotReady, "device not ready"),
    DESCRIBE(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    DESCRIBE(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    DESCRIBE(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    DESCRIBE(cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"),
    DESCRIBE(cudaErrorAssert, "device-side assert triggered"),
    DESCRIBE(cudaErrorHostMemoryAlreadyRegistered,
             "part or all of the requested memory range is already mapped"),
    DESCRIBE(cudaErrorHostMemoryNotRegistered,
             "pointer does not correspond to a registered memory region"),
    DESCRIBE(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    DESCRIBE(cudaErrorMisalignedAddress, "misaligned address"),
    DESCRIBE(cudaErrorLaunchFailure, "unspecified launch failure"),
    DESCRIBE(cudaErrorNotSupported, "operation not supported"),
    DESCRIBE(cudaErrorUnknown, "unknown error"),
};

static cudaError_t keep_error(cudaError_t error)
{
    if (error != cudaSuccess && error != cudaErrorNotReady)
        last_error = error;
    return error;
}

/* Tells the card that the program has looked at the error, for the report. */
static cudaError_t seen(cudaError_t error)
{
    if (error != cudaSuccess)
        ask("error", WIRE_ERROR_SEEN, 0, error, NULL);
    return error;
}

cudaError_t cudaPeekAtLastError(void)
{
    status(__func__);
    return seen(last_error);
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

static const char *describe_error(cudaError_t error, bool by_name)
{
    seen(error);
    for (size_t i = 0; i < COUNT(error_words); i++)
        if (error_words[i].error == error)
            return by_name ? error_words[i].name : error_words[i].text;
    if (error <= cudaErrorUnknown) /* perhaps a real one, which the card never returns */
        unsupported(by_name ? "cudaGetErrorName" : "cudaGetErrorString");
    return "unrecognized error code";
}

const char *cudaGetErrorName(cudaError_t error)
{
    return describe_error(error, true);
}

const char *cudaGetErrorString(cudaError_t error)
{
    return describe_error(error, false);
}
