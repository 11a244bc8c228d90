// The way into every entry point, and those that do nothing.
#include "driver.h"

#include <mutex>
#include <thread>

namespace {

std::recursive_mutex &driver_lock = *new std::recursive_mutex;
bool initialised;
u64 calls;
thread_local bool in_callback;

// A host that has been silent for a while may be waiting for a callback, or polling memory.
[[noreturn]] void work_for_silent_host() {
    for (u64 seen = 0;;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        std::lock_guard guard(driver_lock);
        if (std::exchange(seen, calls) == calls) drain(nullptr);
    }
}

} // namespace

int enter_driver(const char *name, Needs needs, const std::function<void()> &body) {
    static const bool tracing = getenv("PTXSIM_TRACE");
    std::lock_guard guard(driver_lock);
    Status status = SUCCESS;
    calls++;
    try {
        require(!in_callback, NOT_PERMITTED);
        require(needs == NOTHING || initialised, NOT_INITIALIZED);
        if (needs == CONTEXT) current_context().check();
        body();
    } catch (const Failure &failure) {
        if (!failure.message.empty()) fprintf(stderr, "ptxsim: %s: %s\n", name, failure.message.c_str());
        status = failure.status;
    }
    if (tracing) fprintf(stderr, "ptxsim: %s = %d\n", name, status);
    return status;
}

Command host_command(const std::function<void()> &function) {
    return {Command::Host, [=] {
                in_callback = true;
                function();
                in_callback = false;
            }};
}

ENTRY(NOTHING, cuInit, (unsigned flags), {
    require(!flags);
    require(!device_models().empty(), NO_DEVICE);
    if (!std::exchange(initialised, true)) std::thread(work_for_silent_host).detach();
})

// Hints, which change nothing that a program can see.
#define HINT(name) ENTRY(CONTEXT, name, (), {})
HINT(cuCtxSetCacheConfig)
HINT(cuCtxResetPersistingL2Cache)
HINT(cuFuncSetCacheConfig)
HINT(cuStreamSetAttribute)
HINT(cuMemPoolSetAttribute)
HINT(cuMemPoolTrimTo)
HINT(cuGraphUpload)
HINT(cuProfilerStart)
HINT(cuProfilerStop)

#define MISSING(name) ENTRY(NOTHING, name, (), { unsupported(#name); })
MISSING(cuIpcGetMemHandle)
MISSING(cuIpcOpenMemHandle_v2)
MISSING(cuIpcCloseMemHandle)
MISSING(cuIpcGetEventHandle)
MISSING(cuIpcOpenEventHandle)
MISSING(cuGetExportTable) // NVIDIA's own runtime and libraries start with these
MISSING(cuGetProcAddress)
MISSING(cuGetProcAddress_v2)
