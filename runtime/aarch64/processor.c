// What the CPU device needs of an AArch64 processor. runtime/core/processor.h describes each.
#include "runtime/core/core.h"

#include <signal.h>
#include <string.h>

// AAPCS64 leaves a callee x19 to x30, and the lower halves of v8 to v15, to preserve.
enum { SAVED_REGISTERS = 20, SAVED_X19 = 0, SAVED_X30 = 11 };

const unsigned minicc_default_float_mode = 0;
const int minicc_trap_signal = SIGTRAP;

__attribute__((visibility("hidden"))) void minicc_context_start(void);

// A new context starts with its entry in x19. A null return address ends a debugger's backtrace.
__asm__(
    ".pushsection .text\n"
    ".p2align 4\n"
    ".globl minicc_context_switch, minicc_context_start\n"
    ".hidden minicc_context_switch, minicc_context_start\n"
    ".type minicc_context_switch, %function\n"
    "minicc_context_switch:\n"
    "    stp x19, x20, [sp, -160]!; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]\n"
    "    stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]\n"
    "    stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"
    "    mov x2, sp\n"
    "    str x2, [x0]\n"
    "    mov sp, x1\n"
    "    ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"
    "    ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]; ldp x29, x30, [sp, 80]\n"
    "    ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]; ldp x19, x20, [sp], 160\n"
    "    ret\n"
    ".size minicc_context_switch, . - minicc_context_switch\n"
    "minicc_context_start:\n"
    "    mov x16, x19\n"
    "    mov x30, xzr\n"
    "    br x16\n"
    ".popsection\n");

Context minicc_context_at(char *top, void (*entry)(void)) {
    void (*frame[SAVED_REGISTERS])(void) = {[SAVED_X19] = entry, [SAVED_X30] = minicc_context_start};
    return memcpy(top - sizeof frame, (const void *)frame, sizeof frame);
}

// Writing the register is slow, so it is left alone if it can be.
unsigned minicc_exchange_float_mode(unsigned wanted) {
    unsigned long previous;
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous) : : "memory");
    if (previous != wanted) __asm__ volatile("msr fpcr, %0" : : "r"((unsigned long)wanted) : "memory");
    return (unsigned)previous;
}

bool minicc_has_warp_vectors(void) { return true; }

// Most cores take `yield` for no instruction at all.
void minicc_relax(void) { __asm__ volatile("isb"); }
