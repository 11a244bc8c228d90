#include "runtime/core/core.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Backend minicc_backend;

static pthread_once_t chosen = PTHREAD_ONCE_INIT;
static _Atomic cudaError_t start_error;
static atomic_bool is_exiting;

static _Thread_local struct {
    int device;
    DeviceContext *context; // the last that it entered, or null
    cudaError_t last_error;
    FILE *reports; // or null for stderr
} thread;

void minicc_divert_reports(FILE *file) { thread.reports = file; }

void minicc_report(const char *format, ...) {
    FILE *file = thread.reports ? thread.reports : stderr;
    va_list arguments;
    va_start(arguments, format);
    flockfile(file);
    fputs("minicc: ", file);
    vfprintf(file, format, arguments);
    fputc('\n', file);
    funlockfile(file);
    va_end(arguments);
}

static bool has_gpu_code(const Image *image, void *unused) {
    (void)unused;
    return image->source->sides[0]->gpu;
}

static bool has_cpu_code(const Image *image, void *unused) {
    (void)unused;
    return image->source->sides[0]->cpu;
}

static cudaError_t open_backend(void) {
    const char *wish = getenv("MINICC_DEVICE");
    if (!wish) wish = "";
    bool wants_gpu = strcmp(wish, "gpu") == 0, wants_cpu = strcmp(wish, "cpu") == 0;
    if (*wish && !wants_gpu && !wants_cpu) {
        minicc_report("MINICC_DEVICE is '%s', but must be 'gpu' or 'cpu'", wish);
        return cudaErrorInitializationError;
    }

    if (!*wish) {
        bool for_gpu = minicc_find_image(has_gpu_code, NULL), for_cpu = minicc_find_image(has_cpu_code, NULL);
        wants_gpu = for_gpu && !for_cpu;
        wants_cpu = for_cpu && !for_gpu;
    }
    if (!wants_cpu) {
        char reason[256];
        cudaError_t error = minicc_gpu_open(&minicc_backend, reason, sizeof reason);
        if (error == cudaSuccess) return cudaSuccess;
        minicc_report("no GPU (%s)%s", reason, wants_gpu ? "" : "; running kernels on the CPU");
        if (wants_gpu) return error;
    }
    return minicc_cpu_open(&minicc_backend);
}

static void note_exit(void) { is_exiting = true; }

bool minicc_is_exiting(void) { return is_exiting; }

static void choose_backend(void) {
    start_error = open_backend();
    atexit(note_exit);
}

static void choose_gpu(void) {
    char reason[256];
    start_error = minicc_gpu_open(&minicc_backend, reason, sizeof reason);
    atexit(note_exit);
}

bool minicc_start_on_gpu(void) {
    pthread_once(&chosen, choose_gpu);
    return minicc_start();
}

bool minicc_start(void) {
    pthread_once(&chosen, choose_backend);
    if (start_error != cudaSuccess) thread.last_error = start_error;
    return start_error == cudaSuccess;
}

bool minicc_enter(void) {
    if (!minicc_start() || minicc_record(minicc_backend.enter(thread.device, &thread.context)) != cudaSuccess)
        return false;
    thread.device = thread.context->device;
    return minicc_record(thread.context->sticky_error) == cudaSuccess;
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
    if (is_sticky(result) && thread.context) thread.context->sticky_error = result;
    return thread.last_error = result;
}

cudaError_t minicc_exchange_last_error(cudaError_t error) {
    cudaError_t last = thread.last_error;
    thread.last_error = error;
    return last;
}

cudaError_t cudaPeekAtLastError(void) {
    return thread.last_error != cudaSuccess || !thread.context ? thread.last_error
                                                               : thread.context->sticky_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = cudaPeekAtLastError();
    // A thread that has met a failed start keeps that error, as no later call can succeed.
    if (error != cudaSuccess) thread.last_error = start_error;
    return error;
}

DeviceContext *minicc_context(void) { return thread.context; }

int minicc_device(void) { return minicc_backend.current_device(thread.device); }

cudaError_t minicc_select_device(int device) {
    TRY(check_device_number(device));
    thread.device = device;
    return minicc_backend.activate(device);
}

void minicc_prefer_device(int device) {
    if (!thread.context) thread.device = device;
}

cudaError_t minicc_reset_device(void) {
    cudaError_t error = minicc_backend.reset(minicc_device());
    thread.last_error = cudaSuccess;
    return error;
}
