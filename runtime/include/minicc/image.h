/* The device image: what the compiler embeds in an object for the runtime, and the calls that compiled host
 * code makes.
 *
 * Released objects must run with every later runtime. So the records and calls of a version never change: a
 * new layout gets a new version number and a new registration call, and the old one stays. Fields named
 * `reserved`, and flag bits that have no name, are zero.
 *
 * Each translation unit with device code holds one constant MiniccImage. The layouts are those of x86-64. */
#ifndef MINICC_IMAGE_H
#define MINICC_IMAGE_H

#define MINICC_IMAGE_VERSION 1

/* The priority of the static constructor that registers an image, and of the destructor that withdraws it.
 * It comes before every default one, so a user's constructor in any file may launch any kernel. */
#define MINICC_IMAGE_PRIORITY 101

#ifdef __cplusplus
extern "C" {
#endif

enum MiniccParameterKind {
    /* The argument's bytes. OpenCL's global pointers, images and samplers are values too. */
    MINICC_PARAMETER_VALUE,
    /* An OpenCL `local` pointer, 8 bytes. The host passes a size in bytes. The runtime sets that much dynamic
     * shared memory aside, aligned to 128, and the kernel receives its offset in dynamic shared memory. */
    MINICC_PARAMETER_LOCAL,
    /* A MiniccRange that the runtime supplies. It comes last and has no argument. Only a kernel that reads
     * its offset or dimension count on the GPU needs one: the CPU has them in MiniccCpuState as well. */
    MINICC_PARAMETER_RANGE
};

/* What an OpenCL NDRange has beyond a grid. `<<<>>>` gives no offset, and as many dimensions as the last one
 * in which the grid or the block is larger than 1. */
typedef struct MiniccRange {
    unsigned long long offset[3];
    unsigned dimensions;
    unsigned reserved;
} MiniccRange;

/* One per `.param` of the PTX entry, an empty class included. Each lies at the next multiple of its
 * alignment, as in PTX, and CPU kernels read a buffer with the same layout. */
typedef struct MiniccParameter {
    unsigned offset;
    unsigned size;
    unsigned kind; /* a MiniccParameterKind */
} MiniccParameter;

typedef struct MiniccKernel {
    /* The address that host code knows the kernel by: its stub. A template's stub is shared between
     * objects, so several images may give one handle; the first that can run it is used. */
    const void *handle;
    const char *name; /* of the PTX entry */
    const MiniccParameter *parameters;
    unsigned parameter_count;
    unsigned max_threads;       /* from __launch_bounds__, or 0 */
    unsigned required_block[3]; /* from reqd_work_group_size, or zeros */
    unsigned flags;             /* none yet */
} MiniccKernel;

enum MiniccVariableKind { MINICC_VARIABLE_DEVICE, MINICC_VARIABLE_CONSTANT, MINICC_VARIABLE_MANAGED };

/* A variable that this unit defines and that host code can name. */
typedef struct MiniccVariable {
    const void *shadow; /* the host's object of that name; only its address matters */
    const char *name;   /* in the PTX, where it is `.visible`, and `.attribute(.managed)` if managed */
    unsigned long long size;
    unsigned kind;  /* a MiniccVariableKind */
    unsigned flags; /* none yet */
} MiniccVariable;

/* The CPU's side of a kernel. cpu_kernel.h describes the two entries. At least one is set unless `refusal`
 * is; given both, the runtime takes run_block. */
typedef struct MiniccCpuKernel {
    void (*run_block)(const void *parameters, void *scratch);
    void (*run_thread)(const void *parameters);
    /* Why the CPU can't run it, as a phrase: "inline PTX instruction 'mma.sync'". Otherwise null. */
    const char *refusal;
    unsigned static_shared_size; /* bytes of the __shared__ variables that it reaches */
    unsigned scratch_per_thread; /* run_block gets scratch_per_block + threads * scratch_per_thread bytes */
    unsigned scratch_per_block;
    unsigned stack_size; /* bytes of locals known to be needed, or 0; the runtime adds a generous margin */
} MiniccCpuKernel;

/* CPU code is generated apart from host code, so one symbol joins them: this record, which the CPU module
 * defines with hidden visibility under a name unique to the unit. Its arrays are parallel to the image's. */
typedef struct MiniccCpuImage {
    const MiniccCpuKernel *kernels;
    void *const *variables; /* the CPU's copy of each variable, initialised and writable */
} MiniccCpuImage;

enum MiniccImageFlags {
    /* Built with -rdc: the PTX may use and define external symbols. When one such image is first needed, the
     * driver links all that are registered into one module, so names local to a unit must be made unique.
     * The system's linker joins their CPU code. */
    MINICC_IMAGE_RELOCATABLE = 1
};

typedef struct MiniccImage {
    unsigned version;          /* MINICC_IMAGE_VERSION */
    unsigned flags;            /* MiniccImageFlags */
    const char *source_name;   /* for messages */
    const char *ptx;           /* ends with a NUL; null with --devices=cpu */
    const MiniccCpuImage *cpu; /* null with --devices=gpu */
    const MiniccKernel *kernels;
    const MiniccVariable *variables;
    unsigned kernel_count;
    unsigned variable_count;
    const void *reserved[2];
} MiniccImage;

/* Called from the unit's static constructor and destructor. Neither touches a device. */
void __minicc_register_image_v1(const MiniccImage *source);
void __minicc_unregister_image_v1(const MiniccImage *source);

/* `k<<<grid, block, shared, stream>>>(a, b)` compiles to
 *
 *     if (!__cudaPushCallConfiguration(grid, block, shared, stream)) k(a, b);
 *
 * with the first call declared in cuda_runtime_api.h. The host's `k` is a stub:
 *
 *     void k(A a, B b) { void *arguments[] = {&a, &b}; __minicc_launch_v1(k, arguments); }
 *
 * which pops the configuration and launches. A failure becomes the thread's last error. */
void __minicc_launch_v1(const void *handle, void **arguments);

/* A launch with an NDRange, which `<<<>>>` can't express. `stream` is a cudaStream_t, the result a
 * cudaError_t. */
int __minicc_launch_range_v1(const void *handle, const unsigned grid[3], const unsigned block[3],
                             const MiniccRange *range, void **arguments, void *stream);

/* Where a __managed__ variable lives. Host code reaches the variable only through this call, whose result
 * for a shadow is never null, and changes only with cudaDeviceReset. */
void *__minicc_managed_address_v1(const void *shadow);

#ifdef __cplusplus
}
#endif

#endif
