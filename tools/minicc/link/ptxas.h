// NVIDIA's ptxas, which makes a GPU's machine code from PTX. It runs only if an option asks for what it alone
// gives.
#pragma once

#include "codegen/codegen.h"
#include "tools/minicc/link/output.h"
#include "tools/minicc/toolchain/toolchain.h"

#include <pthread.h>

typedef struct Ptxas {
    const Options *options;
    const Toolchain *toolchain;
    Scratch *scratch;
    const char *source;
    pthread_mutex_t lock; // of the arena and the scratch folder, since each device side has a thread
} Ptxas;

// Says which options can't act, if the program is missing.
void ptxas_check(const Options *options, const Toolchain *toolchain);
// Does with one side's PTX what the options ask: keeps it, reports on it, and makes the cubins for the
// output. `context` is a Ptxas. Ends the process if ptxas refuses the PTX.
Cubins ptxas_assemble(void *context, Architecture side, Output ptx);
