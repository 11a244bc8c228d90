#include "runtime/cpu/stream/queue.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    // As on a GPU, the host can't run ahead without end.
    MAX_PENDING = 4096,
    WAITER_SPIN = 30 * MICROSECOND,
    // To wake a thread costs more than a small launch. So while work keeps coming, a queue's thread naps and
    // looks for itself, and the less often the more it finds that waiters have done the work.
    SHORTEST_NAP = 50 * MICROSECOND,
    LONGEST_NAP = 800 * MICROSECOND,
    QUIET_NAPS = 64,
    IDLE_LIFE = SECOND,
    EXIT_PATIENCE = SECOND,
};

struct Queue {
    atomic_ullong given, done;
    atomic_bool is_open, is_blocking;
    Bell call, progress; // for its thread, and for waiters

    pthread_mutex_t lock;
    Work *first, *last;
    unsigned long long awaited; // the least count that a waiter sleeps for
    bool is_running;            // the first work
    bool has_thread, is_asleep;
};

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static Queue *queues;
static atomic_size_t queue_count;
static atomic_bool is_leaving;

static _Thread_local bool is_queue_thread, is_in_host_function;

#define each_queue(queue) for (Queue *queue = queues, *end = queue + queue_count; queue < end; queue++)

Queue *minicc_queue_at(size_t number) { return &queues[number]; }

size_t minicc_queue_number(const Queue *queue) { return (size_t)(queue - queues); }

size_t minicc_queue_count(void) { return queue_count; }

static Queue *legacy(void) { return &queues[LEGACY_QUEUE]; }

static Mark end_of(Queue *queue) { return (Mark){queue, queue->given}; }

bool minicc_mark_is_reached(Mark mark) { return !mark.count || mark.queue->done >= mark.count; }

static bool is_empty(Queue *queue) { return minicc_mark_is_reached(end_of(queue)); }

static Queue *find_unused(void) {
    each_queue(queue) {
        if (!queue->is_open && is_empty(queue)) return queue;
    }
    if (queue_count == MAX_QUEUES) return NULL;
    queues[queue_count] = (Queue){.lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, .awaited = ULLONG_MAX};
    return &queues[queue_count++];
}

Queue *minicc_queue_open(bool is_blocking) {
    pthread_mutex_lock(&opening);
    Queue *queue = find_unused();
    if (queue) {
        queue->is_blocking = is_blocking;
        queue->is_open = true;
    }
    pthread_mutex_unlock(&opening);
    return queue;
}

void minicc_queue_close(Queue *queue) { queue->is_open = false; }

bool minicc_queue_start(void) {
    queues = calloc(MAX_QUEUES, sizeof *queues);
    return queues && minicc_queue_open(false);
}

static void reach(Mark mark);

// The end of what a blocking queue was given before the legacy queue's work of that number.
static Mark end_before(Queue *queue, unsigned long long legacy_number) {
    pthread_mutex_lock(&queue->lock);
    Mark mark = {queue, queue->done};
    for (const Work *work = queue->first; work && work->legacy_count < legacy_number; work = work->next)
        mark.count++;
    pthread_mutex_unlock(&queue->lock);
    return mark;
}

static void await_turn(Queue *queue, const Work *work) {
    reach(work->after);
    if (queue->is_blocking) reach((Mark){legacy(), work->legacy_count});
    if (queue != legacy()) return;
    each_queue(other) {
        if (!is_empty(other) && other->is_blocking) reach(end_before(other, queue->done + 1));
    }
}

// The lock must be held, and is let go meanwhile.
static void run_first(Queue *queue) {
    Work *work = queue->first;
    queue->is_running = true;
    pthread_mutex_unlock(&queue->lock);
    await_turn(queue, work);
    if (work->run) work->run(work);
    pthread_mutex_lock(&queue->lock);
    queue->is_running = false;
    queue->first = work->next;
    free(work);
    if (++queue->done < queue->awaited) return;
    queue->awaited = ULLONG_MAX;
    minicc_bell_ring(&queue->progress);
}

static bool is_unattended(const Queue *queue) { return queue->first && !queue->is_running; }

static void reach(Mark mark) {
    Queue *queue = mark.queue;
    if (minicc_mark_is_reached(mark)) return;
    pthread_mutex_lock(&queue->lock);
    while (!minicc_mark_is_reached(mark)) {
        if (is_unattended(queue) && (is_queue_thread || !queue->first->calls_host)) {
            run_first(queue);
            continue;
        }
        if (is_unattended(queue)) minicc_bell_ring(&queue->call);
        if (mark.count < queue->awaited) queue->awaited = mark.count;
        unsigned seen = bell_read(&queue->progress);
        pthread_mutex_unlock(&queue->lock);
        minicc_bell_wait(&queue->progress, seen, WAITER_SPIN);
        pthread_mutex_lock(&queue->lock);
    }
    if (is_unattended(queue) && (queue->is_asleep || queue->awaited != ULLONG_MAX))
        minicc_bell_ring(&queue->call);
    pthread_mutex_unlock(&queue->lock);
}

// Returns whether work has been given meanwhile. The lock must be held.
static bool rest(Queue *queue, unsigned longest) {
    unsigned long long given = queue->given;
    unsigned seen = bell_read(&queue->call);
    pthread_mutex_unlock(&queue->lock);
    minicc_bell_sleep(&queue->call, seen, longest);
    pthread_mutex_lock(&queue->lock);
    return queue->given != given;
}

static void *serve(void *data) {
    Queue *queue = data;
    is_queue_thread = true;
    pthread_mutex_lock(&queue->lock);
    for (unsigned nap = SHORTEST_NAP, quiet = 0; queue->first || quiet <= QUIET_NAPS;) {
        if (is_unattended(queue)) {
            run_first(queue);
            nap = SHORTEST_NAP;
            quiet = 0;
            continue;
        }
        queue->is_asleep = quiet >= QUIET_NAPS;
        quiet = rest(queue, queue->is_asleep ? IDLE_LIFE : nap) ? 0 : quiet + 1;
        queue->is_asleep = false;
        if (nap < LONGEST_NAP) nap *= 2;
    }
    queue->has_thread = false;
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

// The lock must be held. The count rises before the legacy queue's is read, so that of two works that are
// given at once, one sees the other.
static Mark append(Queue *queue, Work *work) {
    Mark end = {queue, ++queue->given};
    work->next = NULL;
    work->legacy_count = queue->is_blocking ? legacy()->given : ULLONG_MAX;
    *(queue->first ? &queue->last->next : &queue->first) = work;
    queue->last = work;
    if (queue->is_asleep && !work->is_awaited) minicc_bell_ring(&queue->call);
    return end;
}

cudaError_t minicc_queue_give(Queue *queue, Work *work, Mark *end) {
    Mark mark = end_of(queue);
    if (mark.count > queue->done + MAX_PENDING) minicc_mark_wait((Mark){queue, mark.count - MAX_PENDING / 2});
    pthread_mutex_lock(&queue->lock);
    bool is_served = queue->has_thread = queue->has_thread || minicc_start_thread(serve, queue);
    if (is_served) mark = append(queue, work);
    pthread_mutex_unlock(&queue->lock);
    if (!is_served) free(work);
    if (is_served && end) *end = mark;
    return is_served ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t minicc_queue_follow(Queue *queue, Mark mark) {
    if (minicc_mark_is_reached(mark)) return cudaSuccess;
    Work *work = malloc(sizeof *work);
    if (!work) return cudaErrorMemoryAllocation;
    *work = (Work){.after = mark};
    return minicc_queue_give(queue, work, NULL);
}

bool minicc_mark_query(Mark mark) {
    if (minicc_mark_is_reached(mark)) return true;
    pthread_mutex_lock(&mark.queue->lock);
    if (is_unattended(mark.queue)) minicc_bell_ring(&mark.queue->call);
    pthread_mutex_unlock(&mark.queue->lock);
    return false;
}

bool minicc_queue_query(Queue *queue) {
    bool is_done = minicc_mark_query(end_of(queue));
    if (queue != legacy()) return is_done;
    each_queue(other) {
        if (other->is_blocking) is_done &= minicc_mark_query(end_of(other));
    }
    return is_done;
}

bool minicc_queue_is_clear(Queue *queue) {
    if (queue != legacy()) return is_empty(queue) && (!queue->is_blocking || is_empty(legacy()));
    each_queue(other) {
        if ((other == queue || other->is_blocking) && !is_empty(other)) return false;
    }
    return true;
}

cudaError_t minicc_mark_wait(Mark mark) {
    if (is_in_host_function) return cudaErrorNotPermitted;
    reach(mark);
    return cudaSuccess;
}

// All the ends are taken first, since work that other threads give later may itself wait for the caller.
static cudaError_t wait_for_many(bool takes_all) {
    enum { USUAL_COUNT = 64 };
    size_t count = queue_count;
    Mark usual[USUAL_COUNT], *ends = count <= USUAL_COUNT ? usual : malloc(count * sizeof *ends);
    if (!ends) return cudaErrorMemoryAllocation;
    for (size_t i = 0; i < count; i++)
        ends[i] = takes_all || i == LEGACY_QUEUE || queues[i].is_blocking ? end_of(&queues[i]) : (Mark){0};
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < count; i++) error = minicc_mark_wait(ends[i]);
    if (ends != usual) free(ends);
    return error;
}

cudaError_t minicc_queue_wait(Queue *queue) {
    return queue == legacy() ? wait_for_many(false) : minicc_mark_wait(end_of(queue));
}

cudaError_t minicc_cpu_drain(void) { return wait_for_many(true); }

typedef struct Disposal {
    Work work;
    void *block;
} Disposal;

static void dispose(Work *work) { free(((Disposal *)work)->block); }

// If memory is too short for this, the block is better lost than freed early.
void minicc_cpu_free_later(void *block) {
    Queue *waiting = NULL;
    bool is_safe = true;
    each_queue(queue) {
        if (queue == waiting || is_empty(queue)) continue;
        if (!waiting && !(waiting = minicc_queue_open(false))) return;
        is_safe &= minicc_queue_follow(waiting, end_of(queue)) == cudaSuccess;
    }
    if (!waiting) {
        free(block);
        return;
    }
    Disposal *disposal = is_safe ? malloc(sizeof *disposal) : NULL;
    if (disposal) {
        *disposal = (Disposal){{.run = dispose}, block};
        minicc_queue_give(waiting, &disposal->work, NULL);
    }
    minicc_queue_close(waiting);
}

// At exit, what a host function would use is gone.
bool minicc_cpu_enter_host_function(void) {
    if (is_leaving) return false;
    minicc_cpu_flush_output();
    return is_in_host_function = true;
}

void minicc_cpu_leave_host_function(void) { is_in_host_function = false; }

// CUDA doesn't wait at exit, and a kernel may be waiting for a host that has gone. But programs do leave out
// their last wait, and still expect a kernel's output. This takes no lock, as the process may be a fork.
static void linger(void) {
    static atomic_uint waited;
    is_leaving = true;
    each_queue(queue) {
        for (; !is_empty(queue) && waited < EXIT_PATIENCE; waited += MILLISECOND) {
            minicc_bell_ring(&queue->call);
            nanosleep(&(struct timespec){.tv_nsec = MILLISECOND}, NULL);
        }
    }
    is_leaving = false;
}

void minicc_cpu_settle(void) {
    if (!queue_count) return;
    if (minicc_is_exiting())
        linger();
    else
        minicc_cpu_drain();
    minicc_cpu_flush_output();
}
