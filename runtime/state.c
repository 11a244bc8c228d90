#include "runtime/state.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Backend minicc_backend;

static pthread_once_t chosen = PTHREAD_ONCE_INIT;
static _Atomic cudaError_t start_error;

static struct {
    atomic_uint resets;
    _Atomic cudaError_t sticky_error;
} devices[MAX_DEVICES];

static _Thread_local struct {
    int device;
    unsigned active_generation; // 0 until the device is made active on this thread
    cudaError_t last_error;
} thread;

void minicc_report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("minicc: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

static cudaError_t open_backend(void) {
    const char *wish = getenv("MINICC_DEVICE");
    if (!wish) wish = "";
    bool wants_gpu = strcmp(wish, "gpu") == 0, wants_cpu = strcmp(wish, "cpu") == 0;
    if (*wish && !wants_gpu && !wants_cpu) {
        minicc_report("MINICC_DEVICE is '%s', but must be 'gpu' or 'cpu'", wish);
        return cudaErrorInitializationError;
    }

    ImageSummary images = minicc_summarize_images();
    if (!*wish && images.any) {
        wants_gpu = !images.has_cpu_code;
        wants_cpu = !images.has_ptx;
    }
    if (!wants_cpu) {
        char reason[256];
        cudaError_t error = minicc_gpu_open(&minicc_backend, reason, sizeof reason);
        if (error == cudaSuccess) return cudaSuccess;
        minicc_report("no GPU (%s)%s", reason, wants_gpu ? "" : "; running kernels on the CPU");
        if (wants_gpu) return error;
    }
    minicc_cpu_open(&minicc_backend);
    return cudaSuccess;
}

static void choose_backend(void) { start_error = open_backend(); }

bool minicc_start(void) {
    pthread_once(&chosen, choose_backend);
    if (start_error != cudaSuccess) thread.last_error = start_error;
    return start_error == cudaSuccess;
}

bool minicc_enter(void) {
    unsigned generation = minicc_generation(thread.device);
    if (thread.active_generation != generation) {
        if (!minicc_start() || minicc_record(minicc_backend.activate(thread.device)) != cudaSuccess)
            return false;
        thread.active_generation = generation;
    }
    return minicc_record(devices[thread.device].sticky_error) == cudaSuccess;
}

// After these the device's memory can't be trusted, so every call fails until it is reset.
static bool is_sticky(cudaError_t error) {
    switch (error) {
    case cudaErrorContained:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
    case cudaErrorTensorMemoryLeak:
    case cudaErrorMpsClientTerminated:
    case cudaErrorExternalDevice: return true;
    default: return false;
    }
}

cudaError_t minicc_record(cudaError_t result) {
    if (result == cudaSuccess || result == cudaErrorNotReady) return result;
    if (is_sticky(result)) devices[thread.device].sticky_error = result;
    return thread.last_error = result;
}

cudaError_t cudaPeekAtLastError(void) {
    return thread.last_error != cudaSuccess ? thread.last_error : devices[thread.device].sticky_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    // A thread that has met a failed start keeps that error, as no later call can succeed.
    if (error != cudaSuccess) thread.last_error = start_error;
    return error;
}

int minicc_device(void) { return thread.device; }

void minicc_select_device(int device) {
    thread.device = device;
    thread.active_generation = 0;
}

unsigned minicc_generation(int device) { return devices[device].resets + 1; }

cudaError_t minicc_reset_device(void) {
    cudaError_t error = minicc_backend.reset(thread.device);
    devices[thread.device].resets++;
    devices[thread.device].sticky_error = cudaSuccess;
    thread.last_error = cudaSuccess;
    return error;
}
