// Stacks, and switching between them on one thread.
#ifndef MINICC_RUNTIME_CPU_EXECUTE_FIBER_H
#define MINICC_RUNTIME_CPU_EXECUTE_FIBER_H

#include <stdbool.h>
#include <stddef.h>

// A suspended computation: the stack pointer, under which its registers are saved.
typedef void *Context;

typedef struct Stack {
    char *base;
    size_t size;
    bool guarded;
} Stack;

// `base` is null if memory is short.
Stack minicc_stack_create(size_t size);
void minicc_stack_destroy(Stack *stack);

// A context that calls `entry`, which must not return. Fibers that take turns should differ in `stagger`.
Context minicc_context_create(const Stack *stack, unsigned stagger, void (*entry)(void));

// Suspends the caller into `*save`, and resumes `next`.
__attribute__((visibility("hidden"))) void minicc_context_switch(Context *save, Context next);

#endif
