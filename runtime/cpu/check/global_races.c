// -fsanitize=kernel: races between the threads of one launch on global memory. Each word remembers its last
// write and one read, so a race may be missed where threads share a word byte by byte.
#include "runtime/cpu/check/check.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { WORD = 4, SHARE_OF_MEMORY = 2 };

typedef struct GlobalTouch {
    const MiniccAccess *access;
    unsigned epoch; // a launch, or its part between two barriers of the grid
    unsigned block;
    Moment moment;
} GlobalTouch;

struct Cell {
    GlobalTouch write, read;
    char value[WORD]; // of the write, which may not have reached memory yet
    bool has_value, changed_nothing;
    atomic_bool is_locked;
};

static atomic_uint last_epoch;
static atomic_size_t cell_bytes;

static size_t cells_size(const Shadow *shadow) { return (shadow->extent.size / WORD + 1) * sizeof(Cell); }

// Null if memory is short, and races there go unchecked.
static Cell *cells_of(Shadow *shadow) {
    Cell *cells = shadow->cells, *none = NULL;
    if (cells || shadow->is_too_large) return cells;
    size_t size = cells_size(shadow);
    if (cell_bytes + size <= minicc_cpu_total_memory() / SHARE_OF_MEMORY) cells = calloc(1, size);
    if (!cells && !atomic_exchange(&shadow->is_too_large, true))
        minicc_report("too little memory to look for races in an allocation of %lu bytes",
                      shadow->extent.size);
    if (cells && atomic_compare_exchange_strong(&shadow->cells, &none, cells))
        cell_bytes += size;
    else
        free(cells);
    return shadow->cells;
}

void minicc_check_free_cells(Shadow *shadow) {
    if (shadow->cells) cell_bytes -= cells_size(shadow);
    free(shadow->cells);
}

static unsigned epoch_of(Job *job) {
    unsigned none = 0;
    if (!job->epoch) atomic_compare_exchange_strong(&job->epoch, &none, ++last_epoch);
    return job->epoch;
}

static bool is_concurrent(const GlobalTouch *earlier, const GlobalTouch *now) {
    if (earlier->epoch != now->epoch || !(earlier->moment.bytes & now->moment.bytes)) return false;
    if (earlier->block == now->block) return minicc_check_is_unordered(earlier->moment, now->moment);
    return !minicc_worker->job->orders_itself;
}

static bool is_same_stretch(const GlobalTouch *earlier, const GlobalTouch *now) {
    return earlier->epoch == now->epoch && earlier->block == now->block &&
           earlier->moment.thread == now->moment.thread && earlier->moment.phase == now->moment.phase;
}

static bool is_atomic(const GlobalTouch *touch) { return touch->access->flags & MINICC_ACCESS_ATOMIC; }

// A plain read beside atomic writes is how compare-and-swap loops begin, so that is let be.
static const GlobalTouch *note_read(Cell *cell, const GlobalTouch *now) {
    if (is_concurrent(&cell->write, now) && !is_atomic(&cell->write) && !cell->changed_nothing)
        return &cell->write;
    if (!is_concurrent(&cell->read, now)) cell->read = *now;
    return NULL;
}

// Threads may all store one value, as in `*changed = true`.
static const GlobalTouch *note_write(Cell *cell, const GlobalTouch *now, const char *address,
                                     const char *written, size_t size) {
    char *value = cell->value + lowest_lane(now->moment.bytes);
    bool follows_write = is_concurrent(&cell->write, now);
    bool is_known = follows_write && cell->has_value && !(now->moment.bytes & ~cell->write.moment.bytes);
    bool changes_nothing = written && memcmp(written, is_known ? value : address, size) == 0;
    if (!changes_nothing && follows_write && !(is_atomic(now) && is_atomic(&cell->write)))
        return &cell->write;
    if (!changes_nothing && !is_atomic(now) && is_concurrent(&cell->read, now)) return &cell->read;
    // The thread's own plain write, as in `if (first) *sum = 0;`, still races with the atomics of others.
    if (is_atomic(now) && is_same_stretch(&cell->write, now) && !is_atomic(&cell->write)) {
        cell->has_value = false;
        return NULL;
    }
    cell->write = *now;
    cell->changed_nothing = changes_nothing;
    cell->has_value = written;
    if (written) memcpy(value, written, size);
    return NULL;
}

static _Noreturn void report_race(const GlobalTouch *earlier, const GlobalTouch *now) {
    dim3 grid = minicc_worker->job->launch->grid;
    const unsigned *thread = minicc_worker->block->threads[earlier->moment.thread].index;
    minicc_check_fail(
        cudaErrorLaunchFailure, now->access->site,
        "%s global memory that thread [%u,%u,%u] of block [%u,%u,%u] %s at %s, with no barrier between",
        verb_of(now->access), thread[0], thread[1], thread[2], earlier->block % grid.x,
        earlier->block / grid.x % grid.y, earlier->block / grid.x / grid.y, verb_of(earlier->access),
        earlier->access->site);
}

static void touch_word(Cell *cell, const GlobalTouch *now, const char *address, const char *written,
                       size_t size) {
    while (atomic_exchange_explicit(&cell->is_locked, true, memory_order_acquire)) sched_yield();
    const GlobalTouch *rival = now->access->flags & MINICC_ACCESS_WRITES
                                   ? note_write(cell, now, address, written, size)
                                   : note_read(cell, now);
    GlobalTouch earlier = rival ? *rival : *now;
    atomic_store_explicit(&cell->is_locked, false, memory_order_release);
    if (rival) report_race(&earlier, now);
}

void minicc_check_global_races(Shadow *shadow, const MiniccAccess *access, const char *address, size_t size,
                               const char *written) {
    if ((access->flags & (MINICC_ACCESS_WRITES | MINICC_ACCESS_ATOMIC)) == MINICC_ACCESS_ATOMIC) return;
    Cell *cells = cells_of(shadow);
    const unsigned *index = minicc_worker->state->block_index, *grid = minicc_worker->state->grid_size;
    GlobalTouch now = {access, epoch_of(minicc_worker->job),
                       (index[2] * grid[1] + index[1]) * grid[0] + index[0], .moment = minicc_check_moment()};
    for (size_t done = 0, part; cells && done < size; done += part) {
        size_t offset = (size_t)(address - shadow->extent.start) + done, room = WORD - offset % WORD;
        part = size - done < room ? size - done : room;
        now.moment.bytes = (unsigned char)(((1U << part) - 1) << offset % WORD);
        touch_word(&cells[offset / WORD], &now, address + done, written ? written + done : NULL, part);
    }
}
