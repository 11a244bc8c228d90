// The relocations of position-independent code (ELF for the Arm 64-bit Architecture, 5.7).
#include "opencl/loader/processor.h"

#include <elf.h>
#include <string.h>

#define HIDDEN __attribute__((visibility("hidden")))

void *__tls_get_addr(const ThreadIndex *index);

// Code finds a thread-local variable by calling the function in its descriptor, which must preserve every
// register but x0. Ours asks for this library's own variable, and adds the distance that follows in the
// descriptor.
HIDDEN __thread char loader_anchor;
HIDDEN void loader_find_variable(void);

__asm__(".pushsection .text\n"
        ".p2align 2\n"
        ".globl loader_find_variable\n"
        ".hidden loader_find_variable\n"
        "loader_find_variable:\n"
        "    stp x1, x30, [sp, -32]!\n"
        "    ldr x0, [x0, 8]\n"
        "    str x0, [sp, 16]\n"
        "    adrp x0, :tlsdesc:loader_anchor\n"
        "    ldr x1, [x0, :tlsdesc_lo12:loader_anchor]\n"
        "    add x0, x0, :tlsdesc_lo12:loader_anchor\n"
        "    .tlsdesccall loader_anchor\n"
        "    blr x1\n"
        "    ldr x1, [sp, 16]\n"
        "    add x0, x0, x1\n"
        "    ldp x1, x30, [sp], 32\n"
        "    ret\n"
        ".popsection\n");

static uint64_t descriptor_of(const Relocation *relocation) {
    uint64_t anchor = (uintptr_t)&loader_anchor - (uintptr_t)__tls_get_addr(relocation->thread_block);
    const uint64_t descriptor[] = {(uintptr_t)loader_find_variable, relocation->value - anchor};
    return (uintptr_t)memcpy(relocation->gate, descriptor, sizeof descriptor);
}

static uint64_t gate_of(const Relocation *relocation) {
    *relocation->gate =
        (Gate){{0x50, 0, 0, 0x58, 0, 0x02, 0x1f, 0xd6}, relocation->value}; // ldr x16, . + 8; br x16
    return (uintptr_t)relocation->gate;
}

// Says whether the value fits, as a signed one.
static bool write_field(char *place, int64_t value, unsigned position, unsigned width) {
    uint32_t word, mask = (uint32_t)((UINT64_C(1) << width) - 1) << position;
    memcpy(&word, place, sizeof word);
    word = (word & ~mask) | ((uint32_t)value << position & mask);
    memcpy(place, &word, sizeof word);
    return value >> (width - 1) == value >> 63;
}

static bool write_page(char *place, uint64_t target) {
    int64_t pages = (int64_t)((target >> 12) - ((uintptr_t)place >> 12));
    write_field(place, pages, 29, 2);
    return write_field(place, pages >> 2, 5, 19);
}

static bool write_within_page(char *place, uint64_t target, unsigned unit) {
    write_field(place, (int64_t)(target % 4096 / unit), 10, 12);
    return target % unit == 0;
}

bool processor_relocate(const Relocation *relocation) {
    char *place = relocation->place;
    uint64_t target = relocation->value + relocation->addend;
    bool is_whole = !relocation->addend; // a gate serves only the symbol itself
    switch (relocation->type) {
    case R_AARCH64_ABS64: memcpy(place, &target, sizeof target); return true;
    case R_AARCH64_PREL32: return write_field(place, (int64_t)(target - (uintptr_t)place), 0, 32);
    case R_AARCH64_CALL26:
    case R_AARCH64_JUMP26:
        if (relocation->is_far) target = gate_of(relocation);
        return write_field(place, (int64_t)(target - (uintptr_t)place) / 4, 0, 26);
    case R_AARCH64_ADR_PREL_PG_HI21: return write_page(place, target);
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC: return write_within_page(place, target, 1);
    case R_AARCH64_LDST16_ABS_LO12_NC: return write_within_page(place, target, 2);
    case R_AARCH64_LDST32_ABS_LO12_NC: return write_within_page(place, target, 4);
    case R_AARCH64_LDST64_ABS_LO12_NC: return write_within_page(place, target, 8);
    case R_AARCH64_LDST128_ABS_LO12_NC: return write_within_page(place, target, 16);
    case R_AARCH64_ADR_GOT_PAGE: return is_whole && write_page(place, gate_of(relocation));
    case R_AARCH64_LD64_GOT_LO12_NC:
        return write_within_page(place, gate_of(relocation) + offsetof(Gate, address), 8);
    case R_AARCH64_TLSDESC_ADR_PAGE21: return is_whole && write_page(place, descriptor_of(relocation));
    case R_AARCH64_TLSDESC_LD64_LO12: return write_within_page(place, descriptor_of(relocation), 8);
    case R_AARCH64_TLSDESC_ADD_LO12: return write_within_page(place, descriptor_of(relocation), 1);
    case R_AARCH64_TLSDESC_CALL: return true;
    default: return false;
    }
}
