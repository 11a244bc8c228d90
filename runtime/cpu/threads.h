// How the CPU device's threads start, sleep and wake each other. Times are in nanoseconds.
#ifndef MINICC_RUNTIME_CPU_THREADS_H
#define MINICC_RUNTIME_CPU_THREADS_H

#include <stdatomic.h>
#include <stdbool.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND, SECOND = 1000 * MILLISECOND };

// To wait for a condition: read the bell, test the condition, and then wait with what was read. Whoever makes
// the condition true rings afterwards, which costs a system call only if a thread sleeps.
typedef struct Bell {
    atomic_uint state; // twice the number of rings, and 1 more if a thread may be asleep
} Bell;

static inline unsigned bell_read(const Bell *bell) { return bell->state | 1; }

void minicc_bell_ring(Bell *bell);
// Spins for at most `spin`, and then sleeps. Like minicc_bell_sleep, it may return with no ring.
void minicc_bell_wait(Bell *bell, unsigned seen, unsigned spin);
void minicc_bell_sleep(Bell *bell, unsigned seen, unsigned longest);

bool minicc_start_thread(void *(*run)(void *), void *data);

#endif
