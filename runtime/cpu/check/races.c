// -fsanitize=kernel: two threads may not touch a byte of shared memory, one of them writing, unless a barrier
// or a call of their warp lies between. And all threads must wait at the same barrier.
#include "runtime/cpu/check/check.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VARIABLES = 256, MOST_BYTES = DEFAULT_SHARED_SIZE + MAX_SHARED_SIZE };

typedef struct Touch {
    const MiniccAccess *access;
    uint64_t phase;
    unsigned warp_calls;
    unsigned thread;
} Touch;

// A thread that writes may itself be the last to have read.
typedef struct History {
    Touch write, first_read, last_read;
} History;

// The warp calls that a thread has made with one lane. It can be at most one ahead of that lane.
typedef struct Meetings {
    unsigned count;
    unsigned warp_calls[2]; // the thread's total, at the last even meeting and the last odd one
} Meetings;

typedef struct Progress {
    uint64_t phase; // rises with each barrier, and from block to block
    unsigned warp_calls;
    Meetings with[WARP_SIZE];
} Progress;

typedef struct Watch {
    MiniccExtent variables[MOST_VARIABLES];
    unsigned variable_count;
    size_t byte_count;
    bool orders_itself; // so races go unchecked
    uint64_t latest_phase;
    const char *barrier; // the one that ended the phase before that
    unsigned first_waiter;
    Progress threads[MAX_BLOCK_THREADS];
    History bytes[MOST_BYTES];
} Watch;

static pthread_key_t watch_key;
static _Thread_local Watch *watch;

static void create_key(void) { pthread_key_create(&watch_key, free); }

static unsigned running(void) { return minicc_worker->block->current; }

void __minicc_check_thread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (running()) return;
    if (!watch) {
        watch = calloc(1, sizeof *watch);
        if (!watch) minicc_worker_fail(cudaErrorLaunchOutOfResources, "no memory to check it");
        pthread_once(&once, create_key);
        pthread_setspecific(watch_key, watch);
    }
    watch->variable_count = watch->byte_count = watch->orders_itself = 0;
    watch->latest_phase++;
    for (unsigned i = 0; i < minicc_worker->block->thread_count; i++)
        watch->threads[i] = (Progress){.phase = watch->latest_phase};
    __minicc_check_shared(minicc_worker->state->dynamic_shared, minicc_worker->state->dynamic_shared_size);
}

void __minicc_check_shared(const char *start, unsigned long size) {
    if (running() || watch->variable_count == MOST_VARIABLES || size > MOST_BYTES - watch->byte_count) return;
    watch->variables[watch->variable_count++] = (MiniccExtent){start, size};
    watch->byte_count += size;
}

static const unsigned *index_of(unsigned thread) { return minicc_worker->block->threads[thread].index; }

void __minicc_check_barrier(const char *site) {
    if (++watch->threads[running()].phase > watch->latest_phase) {
        watch->latest_phase++;
        watch->barrier = site;
        watch->first_waiter = running();
    }
    const unsigned *other = index_of(watch->first_waiter);
    if (site != watch->barrier)
        minicc_check_fail(cudaErrorLaunchFailure, site,
                          "waits at this barrier, but thread [%u,%u,%u] at the one at %s", other[0], other[1],
                          other[2], watch->barrier);
}

void __minicc_check_own_ordering(void) { watch->orders_itself = minicc_worker->job->orders_itself = true; }

void __minicc_check_warp_call(unsigned mask) {
    Progress *own = &watch->threads[running()];
    own->warp_calls++;
    FOR_EACH_LANE(lane, mask) own->with[lane].warp_calls[++own->with[lane].count % 2] = own->warp_calls;
}

static bool lack_warp_call(unsigned earlier_thread, unsigned earlier_warp_calls, unsigned thread) {
    if (earlier_thread / WARP_SIZE != thread / WARP_SIZE) return true;
    unsigned meetings = watch->threads[thread].with[earlier_thread % WARP_SIZE].count;
    const Meetings *theirs = &watch->threads[earlier_thread].with[thread % WARP_SIZE];
    // A lane that has returned has missed the meeting, but so has everything that it did.
    return theirs->count >= meetings && theirs->warp_calls[meetings % 2] <= earlier_warp_calls;
}

static bool is_concurrent(const Touch *earlier, const Touch *now) {
    if (earlier->phase != now->phase || earlier->thread == now->thread) return false;
    if (earlier->access->flags & now->access->flags & MINICC_ACCESS_ATOMIC) return false;
    return lack_warp_call(earlier->thread, earlier->warp_calls, now->thread);
}

Moment minicc_check_moment(void) {
    const Progress *own = &watch->threads[running()];
    return (Moment){(unsigned)own->phase, own->warp_calls, .thread = (unsigned short)running()};
}

bool minicc_check_is_unordered(Moment earlier, Moment now) {
    return !watch->orders_itself && earlier.phase == now.phase && earlier.thread != now.thread &&
           lack_warp_call(earlier.thread, earlier.warp_calls, now.thread);
}

static void check_against(const Touch *earlier, const Touch *now) {
    if (!is_concurrent(earlier, now)) return;
    const unsigned *other = index_of(earlier->thread);
    minicc_check_fail(cudaErrorLaunchFailure, now->access->site,
                      "%s shared memory that thread [%u,%u,%u] %s at %s, with no barrier between",
                      verb_of(now->access), other[0], other[1], other[2], verb_of(earlier->access),
                      earlier->access->site);
}

// Threads may all store one value, as in `changed = true`.
static void note_touch(History *history, const Touch *now, bool changes_nothing) {
    if (!changes_nothing) check_against(&history->write, now);
    if (now->access->flags & MINICC_ACCESS_WRITES) {
        if (!changes_nothing) check_against(&history->first_read, now);
        if (!changes_nothing) check_against(&history->last_read, now);
        history->write = *now;
        return;
    }
    if (history->first_read.phase != now->phase) history->first_read = *now;
    history->last_read = *now;
}

bool minicc_check_shared_access(const MiniccAccess *access, const char *address, size_t size,
                                const void *written) {
    History *histories = watch->bytes;
    for (unsigned i = 0; i < watch->variable_count; histories += watch->variables[i++].size) {
        if (!extent_holds(watch->variables[i], address, size)) continue;
        const Progress *own = &watch->threads[running()];
        Touch now = {access, own->phase, own->warp_calls, running()};
        bool changes_nothing = written && memcmp(written, address, size) == 0;
        for (size_t byte = 0; byte < size && !watch->orders_itself; byte++)
            note_touch(histories + (address - watch->variables[i].start) + byte, &now, changes_nothing);
        return true;
    }
    return false;
}
