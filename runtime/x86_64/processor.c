// What the CPU device needs of an x86-64 processor. runtime/core/processor.h describes each.
#include "runtime/core/core.h"

#include <signal.h>
#include <string.h>
#include <sys/platform/x86.h>

enum { SAVED_REGISTERS = 6 };

const unsigned minicc_default_float_mode = 0x1f80;
const int minicc_trap_signal = SIGILL;

// The System V convention leaves a callee only these six registers to preserve.
__asm__(".pushsection .text\n"
        ".p2align 4\n"
        ".globl minicc_context_switch\n"
        ".hidden minicc_context_switch\n"
        ".type minicc_context_switch, @function\n"
        "minicc_context_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov %rsi, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size minicc_context_switch, . - minicc_context_switch\n"
        ".popsection\n");

Context minicc_context_at(char *top, void (*entry)(void)) {
    // The null return address above `entry` aligns the stack as a call would, and ends a debugger's
    // backtrace.
    void (*frame[SAVED_REGISTERS + 2])(void) = {[SAVED_REGISTERS] = entry};
    return memcpy(top - sizeof frame, (const void *)frame, sizeof frame);
}

unsigned minicc_exchange_float_mode(unsigned wanted) {
    unsigned previous;
    __asm__ volatile("stmxcsr %0; ldmxcsr %1" : "=m"(previous) : "m"(wanted) : "memory");
    return previous;
}

bool minicc_has_warp_vectors(void) {
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(F16C) &&
           CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(LZCNT);
}

void minicc_relax(void) { __asm__ volatile("pause"); }
