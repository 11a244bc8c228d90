// The way into every entry point, and those that do nothing.
#include "driver.h"

#include <dlfcn.h>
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

Command host_command(const HostParameters &p) {
    require(p.function);
    return host_command([=] { p.function(p.data); }).with(p);
}

ENTRY(NOTHING, cuInit, (unsigned flags), {
    require(!flags);
    require(!device_models().empty(), NO_DEVICE);
    if (!std::exchange(initialised, true)) std::thread(work_for_silent_host).detach();
})

// Gives the newest form of a call.
ENTRY(NOTHING, cuGetProcAddress_v2, (const char *name, void **call, int version, u64, unsigned *result), {
    Dl_info self;
    require(name && call && version <= DRIVER_VERSION && dladdr((void *)cuInit, &self));
    void *library = dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD);
    *call = nullptr;
    for (const char *suffix : {"", "_v2", "_v3", "_v4"})
        if (void *form = dlsym(library, (std::string(name) + suffix).c_str()))
            if (std::exchange(*call, form) && version < DRIVER_VERSION)
                unsupported(format("an older form of %s", name));
    if (result) *result = !*call;
})

static const char *name_error(int status) {
    static auto &names = *new std::map<int, std::string>;
    return names.try_emplace(status, format("error %d of the driver", status)).first->second.c_str();
}
ENTRY(NOTHING, cuGetErrorName, (int status, const char **name), { *name = name_error(status); })
ENTRY(NOTHING, cuGetErrorString, (int status, const char **text), { *text = name_error(status); })

// Hints, which change nothing that a program can see.
#define HINT(name) ENTRY(CONTEXT, name, (), {})
HINT(cuCtxSetCacheConfig)
HINT(cuCtxResetPersistingL2Cache)
HINT(cuFuncSetCacheConfig)
HINT(cuMemPoolTrimTo)
HINT(cuGraphUpload)
HINT(cuDeviceGraphMemTrim)
HINT(cuProfilerStart)
HINT(cuProfilerStop)

#define MISSING(name) ENTRY(NOTHING, name, (), { unsupported(#name); })
MISSING(cuIpcGetMemHandle)
MISSING(cuIpcOpenMemHandle_v2)
MISSING(cuIpcCloseMemHandle)
MISSING(cuIpcGetEventHandle)
MISSING(cuIpcOpenEventHandle)
MISSING(cuMemPoolExportToShareableHandle)
MISSING(cuMemPoolImportFromShareableHandle)
MISSING(cuMemPoolExportPointer)
MISSING(cuMemPoolImportPointer)
MISSING(cuMemGetDefaultMemPool)
MISSING(cuMemGetMemPool)
MISSING(cuMemSetMemPool)
MISSING(cuMemRangeGetAttribute)
MISSING(cuDeviceGetGraphMemAttribute)
MISSING(cuDeviceSetGraphMemAttribute)
MISSING(cuGraphDebugDotPrint)

// NVRTC does without the driver's private tables. NVIDIA's own runtime and its other libraries don't.
ENTRY(NOTHING, cuGetExportTable, (), { throw Failure{NOT_FOUND, "there are no private tables"}; })
