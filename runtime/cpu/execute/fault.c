// A fault in a kernel becomes the error that a GPU gives. Any other goes where it would have gone.
#include "runtime/cpu/execute/execute.h"

#include <signal.h>

enum { SIGNAL_STACK_SIZE = 128 << 10 };

static struct {
    int number;
    struct sigaction previous;
} faults[] = {{.number = SIGSEGV}, {.number = SIGBUS}, {.number = SIGFPE}, {0}}; // the last is the trap's

enum { FAULT_COUNT = sizeof faults / sizeof *faults };

static void pass_on(int number, siginfo_t *info, void *context) {
    size_t i = 0;
    while (faults[i].number != number) i++;
    const struct sigaction *previous = &faults[i].previous;
    if (previous->sa_handler == SIG_DFL || previous->sa_handler == SIG_IGN) {
        // On return, a faulting instruction faults again. A signal that was sent must be sent again.
        sigaction(number, previous, NULL);
        if (info->si_code <= 0) raise(number);
    } else if (previous->sa_flags & SA_SIGINFO) {
        previous->sa_sigaction(number, info, context);
    } else {
        previous->sa_handler(number);
    }
}

// A kernel holds no lock when it faults, so it is safe to report and to leave it from here.
static void on_fault(int number, siginfo_t *info, void *context) {
    bool is_denied = number == SIGSEGV && info->si_code == SEGV_ACCERR;
    if (!minicc_worker || !minicc_worker->job || info->si_code <= 0) {
        if (is_denied) minicc_check_explain_host_fault(info->si_addr);
        pass_on(number, info, context);
        return;
    }
    if (is_denied && minicc_check_admit_kernel(info->si_addr)) return;
    if (number == minicc_trap_signal || number == SIGFPE)
        minicc_worker_fail(cudaErrorIllegalInstruction, "an instruction trapped");
    // The processor gives no address for these.
    if (info->si_code == SI_KERNEL)
        minicc_worker_fail(cudaErrorIllegalAddress, "an access was misaligned, or its address wild");
    minicc_worker_fail(cudaErrorIllegalAddress, "illegal memory access at %p, or the stack overflowed",
                       info->si_addr);
}

static void install(void) {
    // The handler doesn't return from a kernel's fault, so the signal must not be left blocked.
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    faults[FAULT_COUNT - 1].number = minicc_trap_signal;
    for (size_t i = 0; i < FAULT_COUNT; i++) sigaction(faults[i].number, &action, &faults[i].previous);
}

void minicc_install_fault_handler(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
}

void minicc_catch_faults(Worker *worker) {
    minicc_install_fault_handler();
    // After an overflow, the handler needs another stack.
    stack_t current;
    if (sigaltstack(NULL, &current) != 0 || !(current.ss_flags & SS_DISABLE)) return;
    worker->signal_stack = minicc_stack_create(SIGNAL_STACK_SIZE);
    if (worker->signal_stack.base)
        sigaltstack(&(stack_t){.ss_sp = worker->signal_stack.base, .ss_size = worker->signal_stack.size},
                    NULL);
}
