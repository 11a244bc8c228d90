// -fsanitize=kernel: every access must lie within memory that a GPU would have.
#include "runtime/cpu/check/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUARANTINE_LENGTH = 1024, QUARANTINE_BYTES = 256 << 20, RECENT_COUNT = 8, NEARBY = 512 };

typedef struct Unit {
    struct Unit *_Atomic next;
    const MiniccExtent *variables;
} Unit;

typedef struct Freed {
    void *whole;
    MiniccExtent extent;
} Freed;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Unit *_Atomic units;
static atomic_bool is_on; // since the first unit came
// Freed memory waits here, so that a new allocation can't make an old pointer valid again.
static Freed quarantine[QUARANTINE_LENGTH];
static size_t oldest, freed_count, freed_bytes;

typedef struct Region {
    MiniccExtent extent;
    Shadow *shadow; // may be null
} Region;

// The regions that this worker last found valid, as of that many releases.
static atomic_uint releases;
static _Thread_local struct {
    Region regions[RECENT_COUNT];
    unsigned count, releases;
} recent;

bool minicc_check_is_on(void) { return is_on; }

void minicc_check_outdate_lookups(void) { releases++; }

void __minicc_check_register(const MiniccExtent *variables) {
    Unit *unit = malloc(sizeof *unit);
    if (!unit) abort();
    pthread_mutex_lock(&lock);
    *unit = (Unit){units, variables};
    units = unit;
    is_on = true;
    pthread_mutex_unlock(&lock);
}

void __minicc_check_unregister(const MiniccExtent *variables) {
    // Kernels that are still running need the unit, and at exit they may never end.
    if (minicc_is_exiting()) return;
    minicc_cpu_settle();
    pthread_mutex_lock(&lock);
    Unit *_Atomic *link = &units;
    while ((*link)->variables != variables) link = &(*link)->next;
    Unit *unit = *link;
    *link = unit->next;
    pthread_mutex_unlock(&lock);
    free(unit);
    for (; variables->start; variables++) minicc_check_forget((void *)variables->start);
    releases++;
}

void minicc_check_release(void *whole, void *start, size_t size) {
    minicc_check_forget(start);
    if (!units) {
        free(whole);
        return;
    }
    pthread_mutex_lock(&lock);
    while (freed_count == QUARANTINE_LENGTH || freed_bytes > QUARANTINE_BYTES) {
        free(quarantine[oldest].whole);
        freed_bytes -= quarantine[oldest].extent.size;
        oldest = (oldest + 1) % QUARANTINE_LENGTH;
        freed_count--;
    }
    quarantine[(oldest + freed_count++) % QUARANTINE_LENGTH] = (Freed){whole, {start, size}};
    freed_bytes += size;
    pthread_mutex_unlock(&lock);
    releases++;
}

void *__minicc_check_aligned_malloc(unsigned long size, unsigned long alignment) {
    char *start = __minicc_cpu_aligned_malloc(size, alignment);
    if (start && size &&
        minicc_cpu_track((Object){start, size, OBJECT_DEVICE_MEMORY, minicc_check_forget}) == cudaSuccess)
        minicc_shadow_of_new(start, size);
    return start;
}

void *__minicc_check_malloc(unsigned long size) { return __minicc_check_aligned_malloc(size, 1); }

void __minicc_check_free(void *pointer) {
    if (minicc_cpu_object_at(pointer).destroy == minicc_check_forget)
        minicc_cpu_destroy(pointer, OBJECT_DEVICE_MEMORY);
    releases++;
    __minicc_cpu_free(pointer);
}

_Noreturn void minicc_check_fail(cudaError_t error, const char *site, const char *format, ...) {
    const unsigned *thread = minicc_worker->state->thread_index;
    char problem[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    Job *job = minicc_worker->job;
    const unsigned *block = minicc_worker->state->block_index;
    if (minicc_job_fail(job, error))
        minicc_report("%s: thread [%u,%u,%u] of block [%u,%u,%u] in kernel '%s' %s", site, thread[0],
                      thread[1], thread[2], block[0], block[1], block[2], job->launch->kernel->name, problem);
    minicc_worker_abandon();
}

static _Noreturn void report_overrun(const MiniccAccess *access, const char *address, size_t size,
                                     MiniccExtent extent, const char *what) {
    minicc_check_fail(cudaErrorIllegalAddress, access->site, "%s %zu bytes at offset %td of %s of %lu bytes",
                      verb_of(access), size, address - extent.start, what, extent.size);
}

static MiniccExtent allocation_at(const char *address) {
    Object object = minicc_cpu_object_at(address);
    bool is_memory = object.kind != OBJECT_NONE && object.kind <= OBJECT_REGISTERED_MEMORY;
    return is_memory ? (MiniccExtent){object.start, object.size} : (MiniccExtent){0};
}

static MiniccExtent variable_at(const char *address) {
    MiniccExtent found = {0};
    pthread_mutex_lock(&lock);
    for (const Unit *unit = units; unit; unit = unit->next)
        for (const MiniccExtent *variable = unit->variables; variable->start; variable++)
            if (extent_holds(*variable, address, 1)) found = *variable;
    pthread_mutex_unlock(&lock);
    return found;
}

static bool was_freed(const char *address) {
    bool found = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < freed_count; i++)
        found |= extent_holds(quarantine[(oldest + i) % QUARANTINE_LENGTH].extent, address, 1);
    pthread_mutex_unlock(&lock);
    return found;
}

static _Noreturn void report_stray(const MiniccAccess *access, const char *address, size_t size) {
    bool is_freed = was_freed(address);
    for (size_t distance = 1; !is_freed && distance <= NEARBY; distance++) {
        MiniccExtent near = allocation_at(address - distance);
        if (!near.start) near = allocation_at(address + distance);
        if (near.start) report_overrun(access, address, size, near, "an allocation");
    }
    minicc_check_fail(cudaErrorIllegalAddress, access->site, "%s %zu bytes at %p, %s", verb_of(access), size,
                      (const void *)address,
                      is_freed ? "in memory that has been freed"
                               : "which is not device memory: a host pointer, or a wild one");
}

// The allocation or variable that holds the address. Its extent is empty if there is none.
static Region region_at(const char *address) {
    unsigned now = releases;
    if (recent.releases != now) recent.count = 0;
    recent.releases = now;
    for (unsigned i = 0; i < RECENT_COUNT && i < recent.count; i++)
        if (extent_holds(recent.regions[i].extent, address, 1)) return recent.regions[i];
    MiniccExtent extent = allocation_at(address);
    if (!extent.start) extent = variable_at(address);
    if (!extent.start) return (Region){0};
    return recent.regions[recent.count++ % RECENT_COUNT] = (Region){extent, minicc_shadow_of(extent)};
}

static bool stack_holds(const Stack *stack, const char *address, size_t size) {
    return extent_holds((MiniccExtent){stack->base, stack->size}, address, size);
}

static bool is_on_own_stack(const char *address, size_t size) {
    static _Thread_local unsigned short stack_of[MAX_BLOCK_THREADS];
    const Block *block = minicc_worker->block;
    unsigned short *own = &stack_of[block->current];
    for (unsigned tried = 0; tried < block->stack_count; tried++, ++*own) {
        *own %= block->stack_count;
        if (stack_holds(&block->stacks[*own], __builtin_frame_address(0), 1))
            return stack_holds(&block->stacks[*own], address, size);
    }
    return false;
}

static void check_outside_regions(const MiniccAccess *access, const char *address, size_t size) {
    if (extent_holds((MiniccExtent){minicc_worker->shared.data, minicc_worker->shared.size}, address, 1))
        report_overrun(
            access, address, size,
            (MiniccExtent){minicc_worker->state->dynamic_shared, minicc_worker->state->dynamic_shared_size},
            "dynamic shared memory");
    // What remains valid is the stack of another lane, which the matrix functions read, and a shared variable
    // that the kernel reaches through a pointer to a function, in another unit or in another block.
    int space = __minicc_cpu_space_of(address);
    if (space != MINICC_SPACE_SHARED && space != MINICC_SPACE_LOCAL && __minicc_cpu_block_of(address) < 0)
        report_stray(access, address, size);
}

// Gives the shadow of the global memory that is accessed, if it is that.
static Shadow *check_place(const MiniccAccess *access, const char *address, size_t size,
                           bool is_in_variable) {
    const Launch *launch = minicc_worker->job->launch;
    if (is_on_own_stack(address, size) ||
        extent_holds((MiniccExtent){launch->parameters, launch->parameters_size}, address, size))
        return NULL;
    Region region = region_at(address);
    if (!region.extent.start && !is_in_variable) check_outside_regions(access, address, size);
    if (region.extent.start && !extent_holds(region.extent, address, size))
        report_overrun(access, address, size, region.extent, "an allocation");
    return region.shadow && extent_holds(region.shadow->extent, address, size) ? region.shadow : NULL;
}

void __minicc_check_access(const MiniccAccess *access, const char *address, unsigned long size,
                           const void *written, const char *object, unsigned long object_size) {
    if (!size) return;
    MiniccExtent extent = {object, object_size};
    if (object && !extent_holds(extent, address, size))
        report_overrun(access, address, size, extent,
                       object == minicc_worker->state->dynamic_shared ? "dynamic shared memory"
                                                                      : "a variable");
    bool is_shared = minicc_check_shared_access(access, address, size, written);
    Shadow *shadow = is_shared ? NULL : check_place(access, address, size, object);
    if ((uintptr_t)address & (access->align - 1))
        minicc_check_fail(cudaErrorMisalignedAddress, access->site,
                          "%s at %p, which is not aligned to %u bytes", verb_of(access),
                          (const void *)address, access->align);
    if (!shadow) return;
    minicc_guard_open(shadow);
    minicc_check_global_races(shadow, access, address, size, written);
    minicc_check_written(shadow, access, address, size);
}
