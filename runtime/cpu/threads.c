#include "runtime/cpu/cpu.h"

#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

void minicc_bell_ring(Bell *bell) {
    if (!(atomic_fetch_add(&bell->state, 2) & 1)) return;
    bell->state &= ~1U;
    syscall(SYS_futex, &bell->state, FUTEX_WAKE_PRIVATE, INT_MAX);
}

static void sleep_on(Bell *bell, unsigned seen, const struct timespec *longest) {
    if ((atomic_fetch_or(&bell->state, 1) | 1) == seen)
        syscall(SYS_futex, &bell->state, FUTEX_WAIT_PRIVATE, seen, longest);
}

void minicc_bell_sleep(Bell *bell, unsigned seen, unsigned longest) {
    sleep_on(bell, seen, &(struct timespec){longest / SECOND, longest % SECOND});
}

void minicc_bell_wait(Bell *bell, unsigned seen, unsigned spin) {
    // With one core, whoever is to ring can't run meanwhile.
    unsigned long long end = minicc_cpu_cores() > 1 ? __minicc_cpu_clock() + spin : 0;
    while (bell_read(bell) == seen && __minicc_cpu_clock() < end) minicc_relax();
    if (bell_read(bell) == seen) sleep_on(bell, seen, NULL);
}

// The program's signals are for its own threads; ours take only the faults that they cause.
bool minicc_start_thread(void *(*run)(void *), void *data) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    sigset_t blocked, previous;
    pthread_t thread;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    bool started = pthread_create(&thread, NULL, run, data) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (started) pthread_detach(thread);
    return started;
}
