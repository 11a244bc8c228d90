// The relocations of position-independent code (System V ABI for x86-64, 4.4).
#include "opencl/loader/processor.h"

#include <elf.h>
#include <string.h>

static bool write_32(char *place, int64_t value) {
    memcpy(place, &(int32_t){(int32_t)value}, sizeof(int32_t));
    return value == (int32_t)value;
}

static bool write_64(char *place, uint64_t value) {
    memcpy(place, &value, sizeof value);
    return true;
}

static bool write_distance(const Relocation *relocation, uint64_t target) {
    return write_32(relocation->place, (int64_t)(target - (uintptr_t)relocation->place) + relocation->addend);
}

bool processor_relocate(const Relocation *relocation) {
    Gate *gate = relocation->gate;
    *gate = (Gate){{0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc}, relocation->value}; // jmp *2(%rip)
    switch (relocation->type) {
    case R_X86_64_64:
    case R_X86_64_DTPOFF64: return write_64(relocation->place, relocation->value + relocation->addend);
    case R_X86_64_DTPOFF32:
        return write_32(relocation->place, (int64_t)relocation->value + relocation->addend);
    case R_X86_64_PC32: return write_distance(relocation, relocation->value);
    case R_X86_64_PLT32:
        return write_distance(relocation, relocation->is_far ? (uintptr_t)gate->jump : relocation->value);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return write_distance(relocation, (uintptr_t)&gate->address);
    case R_X86_64_TLSLD: return write_distance(relocation, (uintptr_t)relocation->thread_block);
    default: return false;
    }
}
