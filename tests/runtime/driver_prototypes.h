// Compiles only if each call and structure that the runtime declares for the driver is as cuda.h has it.
// The macro brings in every version of each call under its own symbol.
#define __CUDA_API_VERSION_INTERNAL
#include <cuda.h>
#include <cudaProfiler.h>

#include "runtime/cuda_driver/driver_types.h"

#define SAME_SIZE(ours, theirs) _Static_assert(sizeof(ours) == sizeof(theirs), #ours)
#define SAME_FIELD(ours, field, theirs, their_field)                                 \
    _Static_assert(offsetof(ours, field) == offsetof(theirs, their_field) &&         \
                       sizeof((ours *)0)->field == sizeof((theirs *)0)->their_field, \
                   #ours "." #field)
#define SAME_VALUE(ours, theirs) _Static_assert((int)(ours) == (int)(theirs), #ours)

#define SAME_COPY_END(end, prefix)                                              \
    SAME_FIELD(DriverCopy, end.x, CUDA_MEMCPY3D, prefix##XInBytes);             \
    SAME_FIELD(DriverCopy, end.y, CUDA_MEMCPY3D, prefix##Y);                    \
    SAME_FIELD(DriverCopy, end.z, CUDA_MEMCPY3D, prefix##Z);                    \
    SAME_FIELD(DriverCopy, end.memory_type, CUDA_MEMCPY3D, prefix##MemoryType); \
    SAME_FIELD(DriverCopy, end.host, CUDA_MEMCPY3D, prefix##Host);              \
    SAME_FIELD(DriverCopy, end.device, CUDA_MEMCPY3D, prefix##Device);          \
    SAME_FIELD(DriverCopy, end.array, CUDA_MEMCPY3D, prefix##Array);            \
    SAME_FIELD(DriverCopy, end.pitch, CUDA_MEMCPY3D, prefix##Pitch);            \
    SAME_FIELD(DriverCopy, end.rows, CUDA_MEMCPY3D, prefix##Height)

SAME_SIZE(DriverCopy, CUDA_MEMCPY3D);
SAME_COPY_END(from, src);
SAME_COPY_END(to, dst);
SAME_FIELD(DriverCopy, extent.width, CUDA_MEMCPY3D, WidthInBytes);

SAME_SIZE(DriverKernelNode, CUDA_KERNEL_NODE_PARAMS_v1);
SAME_FIELD(DriverKernelNode, grid.x, CUDA_KERNEL_NODE_PARAMS_v1, gridDimX);
SAME_FIELD(DriverKernelNode, block.z, CUDA_KERNEL_NODE_PARAMS_v1, blockDimZ);
SAME_FIELD(DriverKernelNode, shared_size, CUDA_KERNEL_NODE_PARAMS_v1, sharedMemBytes);
SAME_FIELD(DriverKernelNode, parameters, CUDA_KERNEL_NODE_PARAMS_v1, kernelParams);
SAME_SIZE(DriverLaunch, CUlaunchConfig);
SAME_FIELD(DriverLaunch, stream, CUlaunchConfig, hStream);
SAME_FIELD(DriverLaunch, attribute_count, CUlaunchConfig, numAttrs);
SAME_SIZE(cudaLaunchAttribute, CUlaunchAttribute);
SAME_FIELD(cudaLaunchAttribute, val.programmaticEvent.flags, CUlaunchAttribute,
           value.programmaticEvent.flags);
SAME_SIZE(DriverFillNode, CUDA_MEMSET_NODE_PARAMS);
SAME_FIELD(DriverFillNode, elementSize, CUDA_MEMSET_NODE_PARAMS, elementSize);
SAME_FIELD(DriverFillNode, height, CUDA_MEMSET_NODE_PARAMS, height);
SAME_SIZE(DriverAccess, CUmemAccessDesc);
SAME_FIELD(DriverAccess, flags, CUmemAccessDesc, flags);
SAME_SIZE(DriverMemoryName, CUipcMemHandle);
SAME_SIZE(DriverEventName, CUipcEventHandle);
SAME_SIZE(DriverView, CUDA_RESOURCE_VIEW_DESC);
SAME_SIZE(DriverTiles, CUDA_ARRAY_SPARSE_PROPERTIES);
SAME_SIZE(DriverNeeds, CUDA_ARRAY_MEMORY_REQUIREMENTS);
SAME_SIZE(DriverLocation, CUmemLocation);
SAME_SIZE(DriverPoolShape, CUmemPoolProps);
SAME_SIZE(DriverPointerName, CUmemPoolPtrExportData);
SAME_SIZE(DriverEdge, CUgraphEdgeData);
SAME_SIZE(DriverAllocationNode, CUDA_MEM_ALLOC_NODE_PARAMS);
SAME_SIZE(DriverInstantiation, CUDA_GRAPH_INSTANTIATE_PARAMS);
SAME_FIELD(DriverView, lastLayer, CUDA_RESOURCE_VIEW_DESC, lastLayer);
SAME_FIELD(DriverPoolShape, maxSize, CUmemPoolProps, maxSize);
SAME_FIELD(DriverAllocationNode, dptr, CUDA_MEM_ALLOC_NODE_PARAMS, dptr);
SAME_FIELD(DriverInstantiation, result_out, CUDA_GRAPH_INSTANTIATE_PARAMS, result_out);
SAME_SIZE(DriverNode, CUgraphNodeParams);
SAME_FIELD(DriverNode, child.ownership, CUgraphNodeParams, graph.ownership);
SAME_FIELD(DriverNode, condition.parameters.phGraph_out, CUgraphNodeParams, conditional.phGraph_out);
SAME_FIELD(DriverNode, condition.context, CUgraphNodeParams, conditional.ctx);
SAME_SIZE(DriverPeerCopy, CUDA_MEMCPY3D_PEER);
SAME_FIELD(DriverPeerCopy, from.context, CUDA_MEMCPY3D_PEER, srcContext);
SAME_FIELD(DriverPeerCopy, to.context, CUDA_MEMCPY3D_PEER, dstContext);
SAME_SIZE(DriverHostNode, CUDA_HOST_NODE_PARAMS);
SAME_SIZE(DriverStreamAttribute, CUstreamAttrValue);

SAME_SIZE(DriverArrayShape, CUDA_ARRAY3D_DESCRIPTOR);
SAME_FIELD(DriverArrayShape, format, CUDA_ARRAY3D_DESCRIPTOR, Format);
SAME_FIELD(DriverArrayShape, flags, CUDA_ARRAY3D_DESCRIPTOR, Flags);
SAME_SIZE(DriverResource, CUDA_RESOURCE_DESC);
SAME_FIELD(DriverResource, array, CUDA_RESOURCE_DESC, res.array.hArray);
SAME_FIELD(DriverResource, memory.width, CUDA_RESOURCE_DESC, res.linear.sizeInBytes);
SAME_FIELD(DriverResource, memory.channels, CUDA_RESOURCE_DESC, res.pitch2D.numChannels);
SAME_FIELD(DriverResource, memory.pitch, CUDA_RESOURCE_DESC, res.pitch2D.pitchInBytes);
SAME_SIZE(DriverSampling, CUDA_TEXTURE_DESC);
SAME_FIELD(DriverSampling, flags, CUDA_TEXTURE_DESC, flags);
SAME_FIELD(DriverSampling, max_level, CUDA_TEXTURE_DESC, maxMipmapLevelClamp);
SAME_FIELD(DriverSampling, border_color, CUDA_TEXTURE_DESC, borderColor);

SAME_VALUE(DRIVER_UNIFIED, CU_MEMORYTYPE_UNIFIED);
SAME_VALUE(DRIVER_POINTER_TYPE, CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
SAME_VALUE(DRIVER_POINTER_ON_HOST, CU_POINTER_ATTRIBUTE_HOST_POINTER);
SAME_VALUE(DRIVER_POINTER_IS_MANAGED, CU_POINTER_ATTRIBUTE_IS_MANAGED);
SAME_VALUE(DRIVER_POINTER_DEVICE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
SAME_VALUE(DRIVER_KERNEL_REGISTERS, CU_FUNC_ATTRIBUTE_NUM_REGS);
SAME_VALUE(DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
SAME_VALUE(DRIVER_KERNEL_REQUIRED_CLUSTER, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH);
SAME_VALUE(DRIVER_KERNEL_CLUSTER_POLICY, CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
SAME_VALUE(DRIVER_INPUT_ARCHIVE, CU_JIT_INPUT_LIBRARY);
SAME_VALUE(DRIVER_JIT_ERROR_LOG, CU_JIT_ERROR_LOG_BUFFER);
SAME_VALUE(DRIVER_JIT_ERROR_LOG_SIZE, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
SAME_VALUE(DRIVER_JIT_CACHE_MODE, CU_JIT_CACHE_MODE);
SAME_VALUE(DRIVER_CACHE_IN_L2, CU_JIT_CACHE_OPTION_CG);
SAME_VALUE(DRIVER_CACHE_EVERYWHERE, CU_JIT_CACHE_OPTION_CA);
SAME_VALUE(DRIVER_INPUT_PTX, CU_JIT_INPUT_PTX);
SAME_VALUE(DRIVER_READ_AS_INTEGER, CU_TRSF_READ_AS_INTEGER);
SAME_VALUE(DRIVER_NORMALIZED_COORDINATES, CU_TRSF_NORMALIZED_COORDINATES);
SAME_VALUE(DRIVER_SRGB, CU_TRSF_SRGB);
SAME_VALUE(DRIVER_EXACT_TRILINEAR, CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION);
SAME_VALUE(DRIVER_SEAMLESS_CUBEMAP, CU_TRSF_SEAMLESS_CUBEMAP);
SAME_VALUE(DRIVER_UINT32, CU_AD_FORMAT_UNSIGNED_INT32);
SAME_VALUE(DRIVER_INT32, CU_AD_FORMAT_SIGNED_INT32);
SAME_VALUE(DRIVER_HALF, CU_AD_FORMAT_HALF);
SAME_VALUE(DRIVER_FLOAT, CU_AD_FORMAT_FLOAT);

// With the layouts settled, the driver's types stand for ours in the prototypes.
#define DriverCopy CUDA_MEMCPY3D
#define DriverKernelNode CUDA_KERNEL_NODE_PARAMS_v1
#define DriverLaunch CUlaunchConfig
#define DriverFillNode CUDA_MEMSET_NODE_PARAMS
#define DriverHostNode CUDA_HOST_NODE_PARAMS
#define DriverStreamAttribute CUstreamAttrValue
#define DriverArrayShape CUDA_ARRAY3D_DESCRIPTOR
#define DriverResource CUDA_RESOURCE_DESC
#define DriverSampling CUDA_TEXTURE_DESC
#define DriverAccess CUmemAccessDesc
#define DriverMemoryName CUipcMemHandle
#define DriverEventName CUipcEventHandle
#define DriverArray CUarray
#define DriverAtomic CUatomicOperation
#define DriverCallback CUstreamCallback
#define DriverMipmap CUmipmappedArray
#define DriverView CUDA_RESOURCE_VIEW_DESC
#define DriverTiles CUDA_ARRAY_SPARSE_PROPERTIES
#define DriverNeeds CUDA_ARRAY_MEMORY_REQUIREMENTS
#define DriverLocation CUmemLocation
#define DriverPoolShape CUmemPoolProps
#define DriverPointerName CUmemPoolPtrExportData
#define DriverEdge CUgraphEdgeData
#define DriverAllocationNode CUDA_MEM_ALLOC_NODE_PARAMS
#define DriverInstantiation CUDA_GRAPH_INSTANTIATE_PARAMS
#define DriverWatcher CUasyncCallback
#define DriverWatch CUasyncCallbackHandle
#define DriverNode CUgraphNodeParams
#define DriverPeerCopy CUDA_MEMCPY3D_PEER

#define DRIVER(name, version, ...) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name##version), CUresult(__VA_ARGS__)), #name);
#include "runtime/cuda_driver/driver.def"
