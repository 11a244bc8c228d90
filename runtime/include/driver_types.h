/* The types and constants of the runtime API. Numbers and layouts are CUDA 13's, and handles are the
 * driver's own, so they pass to and from NVIDIA's libraries. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include "minicc/device_properties.h"
#include "vector_types.h"

enum cudaError {
#define __MINICC_ERROR(name, number, description) name = number,
#include "minicc/errors.def"
#undef __MINICC_ERROR
    cudaErrorECCNotCorrectable = cudaErrorECCUncorrectable
};
typedef enum cudaError cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUuserObject_st *cudaUserObject_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef void (*cudaHostFn_t)(void *);

#include "minicc/types/devices.h"
#include "minicc/types/kernels.h"
#include "minicc/types/memory.h"

#include "minicc/types/arrays.h"
#include "minicc/types/interop.h"

#include "minicc/types/graphs.h"

#endif
