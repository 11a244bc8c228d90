/* The device image: what the compiler embeds in an object for the runtime, and the calls that compiled host
 * code makes.
 *
 * Released objects must run with every later runtime. So the records and calls of a version never change: a
 * new layout gets a new version number and a new registration call, and the runtime migrates the old one
 * (runtime/core/image_v1.h). Fields named `reserved`, and flag bits that have no name, are zero.
 *
 * Each translation unit with device code holds one constant MiniccImage. Pointers and longs have 64 bits. */
#ifndef MINICC_IMAGE_H
#define MINICC_IMAGE_H

#define MINICC_IMAGE_VERSION 2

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
    MINICC_PARAMETER_RANGE,
    /* The same, as a MiniccSlice. The kernel may then have more groups than a GPU's grid holds. */
    MINICC_PARAMETER_SLICE
};

/* What an OpenCL NDRange has beyond a grid. `<<<>>>` gives no offset, and as many dimensions as the last one
 * in which the grid or the block is larger than 1. */
typedef struct MiniccRange {
    unsigned long long offset[3];
    unsigned dimensions;
    unsigned reserved;
} MiniccRange;

/* A GPU's grid is at most 65,535 high and deep, so a larger range is launched a slice at a time. */
typedef struct MiniccSlice {
    MiniccRange range;
    unsigned long long first_group[2]; /* of this launch, in the second and third dimensions */
    unsigned long long group_count[2]; /* of the whole range, likewise */
} MiniccSlice;

/* One per `.param` of the PTX entry, an empty class included. Each lies at the next multiple of its
 * alignment, as in PTX, and CPU kernels read a buffer with the same layout. */
typedef struct MiniccParameter {
    unsigned offset;
    unsigned size;
    unsigned kind; /* a MiniccParameterKind */
} MiniccParameter;

typedef struct MiniccKernel {
    /* The address that host code knows the kernel by: its stub. If the linker has merged the stubs
     * of several objects, their images give one handle; the first that can run it is used. */
    const void *handle;
    const char *name; /* of the PTX entry */
    const MiniccParameter *parameters;
    unsigned parameter_count;
    unsigned max_threads;              /* from __launch_bounds__, or 0 */
    unsigned required_block[3];        /* from reqd_work_group_size, or zeros */
    unsigned char required_cluster[3]; /* from __cluster_dims__, or zeros */
    unsigned char cluster_flags;       /* the most blocks in a cluster or 0, and MINICC_NEEDS_CLUSTER */
} MiniccKernel;

enum { MINICC_NEEDS_CLUSTER = 0x80 };

enum MiniccVariableKind { MINICC_VARIABLE_DEVICE, MINICC_VARIABLE_CONSTANT, MINICC_VARIABLE_MANAGED };

/* A variable that this unit defines and that host code can name. */
typedef struct MiniccVariable {
    const void *shadow; /* the host's object of that name; only its address matters */
    const char *name;   /* in the PTX, where it is `.visible`, and `.attribute(.managed)` if managed */
    unsigned long long size;
    unsigned kind;  /* a MiniccVariableKind */
    unsigned flags; /* none yet */
} MiniccVariable;

enum MiniccCpuKernelFlags { MINICC_CPU_WARPS_WAIT = 1 };

/* The CPU's side of a kernel. cpu_kernel.h and cpu_warp.h describe the entries. At least one is set unless
 * `refusal` is. The runtime takes run_warps if the processor can run it, or else run_block, which only
 * version 1 has. */
typedef struct MiniccCpuKernel {
    void (*run_block)(const void *parameters, void *scratch);
    void (*run_thread)(const void *parameters);
    /* Why the CPU can't run it, as a phrase: "inline PTX instruction 'mma.sync'". Otherwise null. */
    const char *refusal;
    unsigned static_shared_size; /* bytes of the __shared__ variables that it reaches */
    unsigned scratch_per_thread; /* run_block gets scratch_per_block + threads * scratch_per_thread bytes */
    unsigned scratch_per_block;
    unsigned stack_size; /* bytes of locals known to be needed, or 0; the runtime adds a generous margin */
    void (*run_warps)(const void *parameters, const unsigned *indexes, unsigned long first,
                      unsigned long end);
    unsigned warp_stack_size; /* likewise, for that */
    unsigned flags;           /* MiniccCpuKernelFlags */
    const void *address;      /* by which other kernels know it, or null */
} MiniccCpuKernel;

typedef struct MiniccStorage {
    void *start;
    unsigned long long size;
    unsigned is_writable;
    unsigned reserved;
} MiniccStorage;

typedef struct MiniccCpuImage {
    const MiniccCpuKernel *kernels; /* parallel to the side's */
    void *const *variables;         /* likewise: the CPU's copy of each, initialised and writable */
    /* The device memory that host code can't name: static variables of functions, strings and tables. */
    const MiniccStorage *unnamed;
    unsigned unnamed_count;
    unsigned reserved;
} MiniccCpuImage;

enum MiniccBinaryKind {
    MINICC_BINARY_PTX = 1,
    MINICC_BINARY_CUBIN,
    MINICC_BINARY_ARCHIVE,
    MINICC_BINARY_FOREIGN /* the address of a fatbin, in an image that the runtime makes for nvcc's object */
};

enum MiniccBinaryFlags {
    MINICC_BINARY_PRINTS = 1,
    /* ptxas's -dlcm=cg and -dlcm=ca, for the driver that compiles it */
    MINICC_BINARY_CACHES_IN_L2 = 2,
    MINICC_BINARY_CACHES_EVERYWHERE = 4,
    MINICC_BINARY_HAS_NEXT = 8,
    MINICC_BINARY_NEEDS_DEVICE_RUNTIME = 16
};

/* Code for a GPU. `size` bytes follow this record, and then a NUL. The next binary, if it has one, lies
 * at the next multiple of 8 bytes. The flags of the first hold for all. */
typedef struct MiniccBinary {
    unsigned kind;                  /* a MiniccBinaryKind; the runtime passes over one that it doesn't know */
    unsigned flags;                 /* MiniccBinaryFlags */
    unsigned architecture, variant; /* of a cubin, as in MiniccSide */
    unsigned long long size;
} MiniccBinary;

/* The unit as compiled for one architecture. `#if __CUDA_ARCH__` may give each its own kernels. */
typedef struct MiniccSide {
    unsigned architecture; /* 90 for sm_90 */
    unsigned variant;      /* 'a' for that GPU alone, 'f' for the rest of its family, 0 for all later ones */
    const MiniccBinary *gpu;   /* PTX, and after it any cubins made of that; null with --devices=cpu */
    const MiniccCpuImage *cpu; /* null in all sides but the first, and with --devices=gpu */
    const MiniccKernel *kernels;
    const MiniccVariable *variables;
    unsigned kernel_count;
    unsigned variable_count;
} MiniccSide;

enum MiniccImageFlags {
    /* Built with -rdc: the PTX may use and define external symbols. When one such image is first needed, the
     * driver links all that are registered into one module, so names local to a unit must be made unique.
     * The system's linker joins their CPU code. */
    MINICC_IMAGE_RELOCATABLE = 1
};

typedef struct MiniccImage {
    unsigned version;               /* MINICC_IMAGE_VERSION */
    unsigned flags;                 /* MiniccImageFlags */
    const char *source_name;        /* for messages */
    const MiniccSide *const *sides; /* from the oldest architecture to the newest; at least one */
    unsigned side_count;
    unsigned reserved;
    /* The toolkit's libcudadevrt.a, if any linked unit needs it and was built with a toolkit; or null. */
    const MiniccBinary *device_runtime;
} MiniccImage;

/* Called from the unit's static constructor and destructor. The first touches no device. */
void __minicc_register_image_v2(const MiniccImage *source);
void __minicc_unregister_image_v2(const MiniccImage *source);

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
