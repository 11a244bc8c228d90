// What differs between the host's processors. Each has a folder that defines these, beside its jump.s.
#ifndef MINICC_RUNTIME_CORE_PROCESSOR_H
#define MINICC_RUNTIME_CORE_PROCESSOR_H

#include <stdbool.h>

// A suspended computation: the stack pointer, under which its registers are saved.
typedef void *Context;

// A context whose stack ends at `top`, and which calls `entry`. That must not return.
Context minicc_context_at(char *top, void (*entry)(void));
// Suspends the caller into `*save`, and resumes `next`.
__attribute__((visibility("hidden"))) void minicc_context_switch(Context *save, Context next);

// The thread's control of floating arithmetic. The default rounds to nearest, and keeps subnormals.
extern const unsigned minicc_default_float_mode;
unsigned minicc_exchange_float_mode(unsigned wanted);

// What a kernel's trap raises.
extern const int minicc_trap_signal;

// Whether the processor has what a kernel's run_warps needs.
bool minicc_has_warp_vectors(void);

// Belongs in a loop that spins.
void minicc_relax(void);

#endif
