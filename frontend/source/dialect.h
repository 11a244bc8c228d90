// The language being compiled, and the options that change what a program means.
#pragma once

#include "frontend/machine/machine.h"

#include <stdbool.h>

typedef enum Side { SIDE_HOST, SIDE_DEVICE } Side;

typedef struct Dialect {
    const Machine *machine; // the host, on the device side too
    bool cplusplus;         // also set for CUDA
    bool cuda;
    bool opencl;
    int standard; // the year for C and C++ (1989, 1999, 2011, 2014, 2017, 2020); 120 or 300 for OpenCL
    bool strict;  // -std=c17 rather than -std=gnu17
    Side side;    // OpenCL has only the device side
    int gpu_arch; // 75 for sm_75
    char gpu_arch_suffix;              // the variant of that architecture
    const Architecture *architectures; // all that were asked for, from the oldest; a device side is for one
    unsigned architecture_count;
    bool checks_other_side; // the same compilation analyses the other side too
    bool permissive;
    bool exceptions;
    bool rtti;
    bool unsigned_char;
    bool inlines; // the optimiser will want the bodies of inline functions that other objects define
    bool relocatable_device_code;
    bool defer_overload_errors;        // -fgpu-defer-diag
    bool exclude_wrong_side_overloads; // -fgpu-exclude-wrong-side-overloads
    bool single_precision_constants;   // -cl-single-precision-constant
    bool is_for_opencl_driver;         // which loads the object itself, and gives kernels a MiniccWholeRange
    bool has_uneven_groups;            // there, the last work-groups of a range may be smaller
    bool aligned_new;                  // C++17's, or -faligned-new
    bool common_symbols;               // -fcommon
    bool keeps_null_checks;            // -fno-delete-null-pointer-checks
    bool finite_math;                  // the program promises to have no NaN or infinity
    bool no_builtin;                   // -fno-builtin: the C library's names mean nothing to the compiler
    const char *const *no_builtin_names; // -fno-builtin-NAME: the same for these alone
    unsigned no_builtin_name_count;
} Dialect;

static inline Architecture dialect_architecture(const Dialect *dialect) {
    return (Architecture){dialect->gpu_arch, dialect->gpu_arch_suffix};
}

static inline bool is_cplusplus20(const Dialect *dialect) {
    return dialect->cplusplus && dialect->standard >= 2020;
}
