// The queue behind each stream. It has a thread of its own, but a thread that waits for work runs it, which
// spares a small launch two changes of thread.
#ifndef MINICC_RUNTIME_CPU_STREAM_QUEUE_H
#define MINICC_RUNTIME_CPU_STREAM_QUEUE_H

#include "runtime/cpu/cpu.h"

// Queues are used again but never freed, and their numbers count from 0.
enum { MAX_QUEUES = 1 << 16, LEGACY_QUEUE = 0 };

typedef struct Queue Queue;

// The moment at which a queue has done so many pieces of work. It stays valid for ever, and zero is the past.
typedef struct Mark {
    Queue *queue;
    unsigned long long count;
} Mark;

// The start of a block from malloc, which the queue frees.
typedef struct Work {
    void (*run)(struct Work *work); // may be null
    Mark after;
    bool calls_host; // so no thread of the program's may run it
    bool is_awaited; // its giver waits for it at once

    struct Work *next;
    unsigned long long legacy_count; // what the legacy queue had been given before it
} Work;

// A blocking queue takes turns with the legacy one. Null if there are too many.
Queue *minicc_queue_open(bool is_blocking);
// What it has been given is still done.
void minicc_queue_close(Queue *queue);
Queue *minicc_queue_at(size_t number);
size_t minicc_queue_number(const Queue *queue);
size_t minicc_queue_count(void);
bool minicc_queue_start(void);

// On failure the work is freed, and not run.
cudaError_t minicc_queue_give(Queue *queue, Work *work, Mark *end);
cudaError_t minicc_queue_follow(Queue *queue, Mark mark);

bool minicc_mark_is_reached(Mark mark);
// A query tells that the program is in a hurry, so it wakes the queue's thread.
bool minicc_mark_query(Mark mark);
// Each fails in a host function, which might be waiting for itself.
cudaError_t minicc_mark_wait(Mark mark);
cudaError_t minicc_queue_wait(Queue *queue);

// As minicc_queue_wait does, this takes in the blocking queues if it is given the legacy one.
bool minicc_queue_query(Queue *queue);
// Whether work that was given now would have nothing before it.
bool minicc_queue_is_clear(Queue *queue);

#endif
