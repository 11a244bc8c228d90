// The driver's structures, under our own names. A test holds them against cuda.h.
#ifndef MINICC_RUNTIME_CUDA_DRIVER_DRIVER_TYPES_H
#define MINICC_RUNTIME_CUDA_DRIVER_DRIVER_TYPES_H

#include "runtime/include/cuda_runtime_api.h"

typedef unsigned long long DriverAddress;
typedef struct CUctx_st *DriverContext;
typedef struct CUmod_st *DriverModule;
typedef struct CUlib_st *DriverLibrary;
typedef struct CUlinkState_st *DriverLink;

enum DriverMemoryType { DRIVER_HOST = 1, DRIVER_DEVICE, DRIVER_ARRAY, DRIVER_UNIFIED };

enum DriverPointerAttribute {
    DRIVER_POINTER_TYPE = 2,
    DRIVER_POINTER_ON_DEVICE,
    DRIVER_POINTER_ON_HOST,
    DRIVER_POINTER_IS_MANAGED = 8,
    DRIVER_POINTER_DEVICE
};

enum DriverKernelAttribute {
    DRIVER_KERNEL_MAX_THREADS,
    DRIVER_KERNEL_SHARED_SIZE,
    DRIVER_KERNEL_CONSTANT_SIZE,
    DRIVER_KERNEL_LOCAL_SIZE,
    DRIVER_KERNEL_REGISTERS,
    DRIVER_KERNEL_PTX_VERSION,
    DRIVER_KERNEL_BINARY_VERSION,
    DRIVER_KERNEL_CACHE_MODE,
    DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE,
    DRIVER_KERNEL_CARVEOUT,
    DRIVER_KERNEL_NEEDS_CLUSTER,
    DRIVER_KERNEL_REQUIRED_CLUSTER, // for each axis
    DRIVER_KERNEL_ALLOWS_LARGE_CLUSTER = 14,
    DRIVER_KERNEL_CLUSTER_POLICY,
    DRIVER_KERNEL_ATTRIBUTE_COUNT
};

enum { DRIVER_JIT_ERROR_LOG = 5, DRIVER_JIT_ERROR_LOG_SIZE = 6, DRIVER_JIT_CACHE_MODE = 14 };
enum { DRIVER_CACHE_IN_L2 = 1, DRIVER_CACHE_EVERYWHERE = 2 };
enum { DRIVER_INPUT_PTX = 1, DRIVER_INPUT_ARCHIVE = 4 };

enum DriverTextureFlags {
    DRIVER_READ_AS_INTEGER = 0x01,
    DRIVER_NORMALIZED_COORDINATES = 0x02,
    DRIVER_SRGB = 0x10,
    DRIVER_EXACT_TRILINEAR = 0x20,
    DRIVER_SEAMLESS_CUBEMAP = 0x40
};

enum DriverFormat {
    DRIVER_UINT8 = 1,
    DRIVER_UINT16,
    DRIVER_UINT32,
    DRIVER_INT8 = 8,
    DRIVER_INT16,
    DRIVER_INT32,
    DRIVER_HALF = 0x10,
    DRIVER_FLOAT = 0x20
};

typedef struct DriverCopyEnd {
    size_t x, y, z, level;
    unsigned memory_type;
    void *host;
    DriverAddress device;
    cudaArray_t array;
    DriverContext context; // only in a copy between devices
    size_t pitch, rows;
} DriverCopyEnd;

typedef struct DriverCopy {
    DriverCopyEnd from, to;
    struct cudaExtent extent;
} DriverCopy, DriverPeerCopy;

typedef struct DriverKernelNode {
    cudaFunction_t function;
    dim3 grid, block;
    unsigned shared_size;
    void **parameters, **extra;
} DriverKernelNode;

typedef struct DriverLaunch {
    dim3 grid, block;
    unsigned shared_size;
    cudaStream_t stream;
    const cudaLaunchAttribute *attributes;
    unsigned attribute_count;
} DriverLaunch;

typedef struct DriverNode {
    unsigned type;
    int reserved[3];
    union {
        long long room[30];
        struct cudaChildGraphNodeParams child;
        struct {
            struct cudaConditionalNodeParams parameters;
            DriverContext context;
        } condition;
    };
} DriverNode;

typedef struct DriverArrayShape {
    struct cudaExtent extent;
    unsigned format, channels, flags;
} DriverArrayShape;

typedef struct DriverResource {
    unsigned type;
    union {
        int reserved[32];
        cudaArray_t array;
        cudaMipmappedArray_t mipmap;
        struct {
            DriverAddress address;
            unsigned format, channels;
            size_t width, height, pitch; // linear memory has only a width, in bytes
        } memory;
    };
    unsigned flags;
} DriverResource;

typedef struct DriverSampling {
    unsigned address_modes[3], filter_mode, flags, max_anisotropy, mipmap_filter_mode;
    float level_bias, min_level, max_level, border_color[4];
    int reserved[12];
} DriverSampling;

// These the runtime API lays out as the driver does.
typedef struct cudaMemAccessDesc DriverAccess;
typedef cudaIpcMemHandle_t DriverMemoryName;
typedef cudaIpcEventHandle_t DriverEventName;
typedef cudaArray_t DriverArray;
typedef enum cudaAtomicOperation DriverAtomic;
typedef cudaStreamCallback_t DriverCallback;
typedef struct cudaMemsetParams DriverFillNode;
typedef struct cudaHostNodeParams DriverHostNode;
typedef cudaLaunchAttributeValue DriverStreamAttribute;
typedef cudaMipmappedArray_t DriverMipmap;
typedef struct cudaResourceViewDesc DriverView;
typedef struct cudaArraySparseProperties DriverTiles;
typedef struct cudaArrayMemoryRequirements DriverNeeds;
typedef struct cudaMemLocation DriverLocation;
typedef struct cudaMemPoolProps DriverPoolShape;
typedef struct cudaMemPoolPtrExportData DriverPointerName;
typedef cudaGraphEdgeData DriverEdge;
typedef struct cudaMemAllocNodeParams DriverAllocationNode;
typedef cudaGraphInstantiateParams DriverInstantiation;
typedef cudaAsyncCallback DriverWatcher;
typedef cudaAsyncCallbackHandle_t DriverWatch;

#endif
