// What the API and the back ends share: the Backend table, commands, the registry of images, and here the
// state: which back end serves the process, which context each thread uses, and the last error.
#ifndef MINICC_RUNTIME_CORE_CORE_H
#define MINICC_RUNTIME_CORE_CORE_H

#include "runtime/core/backend.h"
#include "runtime/core/image_v1.h"
#include "runtime/core/processor.h"

#include <stdio.h>

// Valid once minicc_start or minicc_enter has returned true.
extern Backend minicc_backend;

// Chooses the back end on first use. Returns false, having set the last error, if there is none.
bool minicc_start(void);

// In place of that choice, for the OpenCL driver: opens the GPUs, and says nothing if there are none.
bool minicc_start_on_gpu(void);

// As minicc_start, and finds the thread's context. Also fails after a kernel has.
bool minicc_enter(void);

// Makes a failure the thread's last error, and returns it.
cudaError_t minicc_record(cudaError_t result);
cudaError_t minicc_exchange_last_error(cudaError_t error);

// Valid once minicc_enter has returned true.
DeviceContext *minicc_context(void);
// These need the back end.
int minicc_device(void);
cudaError_t minicc_select_device(int device);
// The thread takes this one unless it has worked on a device already, or selects one.
void minicc_prefer_device(int device);
cudaError_t minicc_reset_device(void);

bool minicc_is_exiting(void);

// After a reset, nothing that the context held is there.
static inline void context_renew(DeviceContext *context) {
    context->generation++;
    context->sticky_error = cudaSuccess;
}

// Describes an OpenCL image to kernels.
struct MiniccImageDescriptor;
struct miniccImageLayout;
cudaError_t minicc_describe_image(struct MiniccImageDescriptor *image, const struct miniccImageLayout *layout,
                                  void *texels);

// Writes one line to stderr, for what an error code can't tell.
__attribute__((format(printf, 1, 2))) void minicc_report(const char *format, ...);
void minicc_divert_reports(FILE *file); // those of this thread; null ends that

// The body of an API call: evaluates `work` once the back end, or the device too, is ready.
#define WITH_BACKEND(work) (minicc_start() ? minicc_record(work) : cudaPeekAtLastError())
#define ON_DEVICE(work) (minicc_enter() ? minicc_record(work) : cudaPeekAtLastError())

// The same for a call that the back end may lack, which then does nothing or is not supported.
#define HINT(call, ...) \
    ON_DEVICE(minicc_backend.hints.call ? minicc_backend.hints.call(__VA_ARGS__) : cudaSuccess)
#define IF_OFFERED(call, ...) (minicc_backend.call ? minicc_backend.call(__VA_ARGS__) : minicc_backend.lack)
#define OFFER(call, ...) ON_DEVICE(IF_OFFERED(call, __VA_ARGS__))

// Ends an API call whose arguments are wrong.
#define REQUIRE(condition)                                             \
    do {                                                               \
        if (!(condition)) return minicc_record(cudaErrorInvalidValue); \
    } while (0)

// Passes a failure on to the caller.
#define TRY(work)                                   \
    do {                                            \
        cudaError_t failure = (work);               \
        if (failure != cudaSuccess) return failure; \
    } while (0)

static inline cudaError_t check_device_number(int device) {
    return device >= 0 && device < minicc_backend.device_count ? cudaSuccess : cudaErrorInvalidDevice;
}

static inline cudaError_t check_location(struct cudaMemLocation location) {
    if (location.type == cudaMemLocationTypeDevice) return check_device_number(location.id);
    return location.type != cudaMemLocationTypeInvalid && location.type <= cudaMemLocationTypeHostNumaCurrent
               ? cudaSuccess
               : cudaErrorInvalidValue;
}

static inline size_t round_up(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

#endif
