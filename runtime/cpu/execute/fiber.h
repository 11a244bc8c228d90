// Stacks, and switching between them on one thread.
#ifndef MINICC_RUNTIME_CPU_EXECUTE_FIBER_H
#define MINICC_RUNTIME_CPU_EXECUTE_FIBER_H

#include "runtime/core/core.h"

typedef struct Stack {
    char *base;
    size_t size;
    bool guarded;
} Stack;

// `base` is null if memory is short.
Stack minicc_stack_create(size_t size);
void minicc_stack_destroy(Stack *stack);

static inline bool minicc_stack_holds(const Stack *stack, const void *pointer) {
    return (size_t)pointer - (size_t)stack->base < stack->size;
}

// A context that calls `entry`, which must not return. Fibers that take turns should differ in `stagger`.
Context minicc_context_create(const Stack *stack, unsigned stagger, void (*entry)(void));

#endif
