// From a checked program to LLVM IR, PTX and object code. The driver sees nothing of LLVM but this.
#pragma once

#include "codegen/options/options.h"
#include "sema/tree/tree.h"

// Once, before any thread starts.
void codegen_start(const Machine *machine, const CodegenOptions *options);

// For a library: LLVM calls this where it would end the process. It must not return.
void codegen_handle_failures(void (*handler)(const char *reason));

// What the host's processor has under these options, as LLVM lists it.
const char *codegen_host_features(Arena *arena, const CodegenOptions *options);

// The host side. A CUDA program's object refers to its device object by `unit_tag` alone, so neither side
// waits for the other; `-c` joins the two with `ld -r`. With `parts`, which may be null, a side's functions
// may be emitted on several threads.
Output codegen_host(const Program *program, const CodegenOptions *options, OutputForm form,
                    ObjectParts *parts);

// The device side as NVPTX IR or PTX, for `-S`, `-ptx` and `-emit-llvm`.
Output codegen_gpu(const Program *program, const CodegenOptions *options, OutputForm form);

typedef struct Cubin {
    Architecture gpu;
    Output code;
} Cubin;

typedef LIST(Cubin) Cubins;

// Is shown a side's PTX, on any thread, and gives the machine code to embed beside it, which it goes on
// owning.
typedef struct GpuAssembler {
    Cubins (*assemble)(void *context, Architecture side, Output ptx);
    void *context;
} GpuAssembler;

// The device side as an object for the host: the embedded image with its PTX, and the CPU kernels.
Output codegen_device(const Program *program, const CodegenOptions *options, OutputForm form,
                      GpuAssembler assembler, ObjectParts *parts);
