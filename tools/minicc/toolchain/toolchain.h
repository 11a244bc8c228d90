// Where things are on this machine: minicc's own files, gcc's libraries and NVIDIA's toolkit.
#pragma once

#include "tools/minicc/options/options.h"

typedef struct Toolchain {
    const char *program;   // minicc itself
    const char *resources; // libexec/minicc
    const char *headers;   // minicc's own
    const char *libraries; // the folder of minicc's runtime for the target
    // Each of these is null if it wasn't found.
    const char *gcc;        // the folder of crtbegin.o and libgcc.a
    const char *cross_root; // which holds another machine's `include` and `lib`
    const char *libstdcxx;  // the folder of <vector>
    const char *toolkit;
    const char *toolkit_libraries; // those for the target
    const char *ptxas;
    const char *libdevice;
    const char *device_runtime; // for kernels that launch kernels
} Toolchain;

Toolchain find_toolchain(const Options *options);
IncludeFolders include_folders(const Options *options, const Toolchain *toolchain, Language language);
// Ends the process if the target is another machine, whose libraries are not installed.
void require_cross_toolchain(const Options *options, const Toolchain *toolchain);
// The entries of a variable such as CPATH.
Strings environment_folders(Arena *arena, const char *variable);
// Why a header of NVIDIA's or of gcc's can't be used with minicc, or null.
const char *explain_header(const Machine *machine, const char *name);

// ---- nvcc.c ----
// What minicc prints when it is run as nvcc, for the build tools that read nvcc's output.

void print_nvcc_version(void);
void print_nvcc_commands(const Options *options, const Toolchain *toolchain);
void print_nvcc_settings(const Options *options, const Toolchain *toolchain);
