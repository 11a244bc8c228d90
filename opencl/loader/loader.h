// Links the compiler's objects in memory. A linker and dlopen would take longer than compiling a small
// kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The thread-local variables of loaded code lie in those of this library. All programs share the one room,
// since a thread runs one work-group at a time, and such variables start with no value.
typedef struct ThreadStorage {
    void *state; // __minicc_cpu, as the calling thread sees it
    char *room;
    size_t room_size;
} ThreadStorage;

typedef struct LoadedCode {
    char *start;
    size_t size;
    char problem[256]; // after a failure
} LoadedCode;

// The objects must be the compiler's own. `images` gets the MiniccImage of each.
bool loader_load(LoadedCode *code, const char *const *objects, size_t count, ThreadStorage storage,
                 const void **images);
void loader_unload(LoadedCode *code);
