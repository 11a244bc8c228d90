// The compiler as a library: from the source and the options of an OpenCL program to its binary.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdint.h>

// ---- binary.c: what CL_PROGRAM_BINARIES gives. It is one block of malloc's, with no pointers in it. ----

typedef enum ArgumentKind {
    ARGUMENT_VALUE,
    ARGUMENT_BUFFER,
    ARGUMENT_LOCAL,
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER
} ArgumentKind;

// An offset from the start of the module.
typedef uint32_t ModuleText;

typedef struct ArgumentRecord {
    ModuleText name, type_name;
    uint32_t kind;       // an ArgumentKind
    uint32_t image_type; // a cl_mem_object_type
    uint32_t address_qualifier, access_qualifier, type_qualifiers;
} ArgumentRecord;

typedef struct KernelRecord {
    ModuleText name, attributes;
    uint32_t first_argument, argument_count;
    uint32_t sub_group_size;
    uint32_t requires_sub_group_size;
} KernelRecord;

// One compiled source. Its kernels are in the order of its image's; the arguments, the texts and the object
// follow them. Until it is linked, what stands for the object is all that the compiler read: see compile.c.
typedef struct ModuleRecord {
    uint64_t size;
    uint64_t object_offset;
    uint64_t variables_size; // of those in the global address space
    uint32_t has_uneven_groups;
    uint32_t kernel_count;
    KernelRecord kernels[];
} ModuleRecord;

// Its modules follow it.
typedef struct Binary {
    char magic[8];
    uint64_t checksum; // of all that follows
    uint64_t size;
    uint64_t target; // tells the compiler's version and the device's processor
    uint32_t type;   // a cl_program_binary_type
    uint32_t module_count;
} Binary;

static inline const char *module_text(const ModuleRecord *module, ModuleText text) {
    return (const char *)module + text;
}

static inline const ArgumentRecord *module_arguments(const ModuleRecord *module, const KernelRecord *kernel) {
    return (const ArgumentRecord *)(module->kernels + module->kernel_count) + kernel->first_argument;
}

static inline const ModuleRecord *first_module(const Binary *binary) {
    return (const ModuleRecord *)(binary + 1);
}

static inline const ModuleRecord *next_module(const ModuleRecord *module) {
    return (const ModuleRecord *)((const char *)module + module->size);
}

// Each is null if memory is short. The first is also if the bytes aren't a whole binary for that target.
Binary *binary_read(const void *bytes, size_t size, uint64_t target);
Binary *binary_join(const Binary *const *parts, size_t count, cl_program_binary_type type);

// ---- compile.c ----

typedef struct SourceHeader {
    const char *name, *text;
} SourceHeader;

typedef struct BuildRequest {
    int architecture; // of the GPU, or 0 for this processor
    const char *source, *options;
    const SourceHeader *headers;
    size_t header_count;
    bool is_to_be_linked;
} BuildRequest;

typedef enum BuildOutcome { BUILD_SUCCEEDED, BUILD_FAILED, BUILD_HAS_BAD_OPTIONS } BuildOutcome;

// From malloc; either may be null.
typedef struct BuildResult {
    BuildOutcome outcome;
    Binary *binary;
    char *log;
} BuildResult;

BuildResult compiler_build(const BuildRequest *request);
// From a compiled object or a library to an executable.
BuildResult compiler_link(const Binary *binary, int architecture);
uint64_t compiler_target(int architecture);

// ---- options.c ----

bool compiler_accepts_options(const char *options);
// False if they aren't those of clLinkProgram.
bool compiler_read_link_options(const char *options, bool *makes_library);
