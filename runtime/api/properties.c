// What devices say about themselves.
#include "runtime/core/core.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Property {
    unsigned short offset;
    unsigned char size, attribute;
} Property;

#define PROPERTY(field, attribute) \
    {offsetof(cudaDeviceProp, field), sizeof((cudaDeviceProp *)0)->field, cudaDevAttr##attribute}

// The properties that are also attributes. Those of features that this runtime lacks are left at 0.
static const Property table[] = {
    PROPERTY(accessPolicyMaxWindowSize, MaxAccessPolicyWindowSize),
    PROPERTY(asyncEngineCount, AsyncEngineCount),
    PROPERTY(canMapHostMemory, CanMapHostMemory),
    PROPERTY(canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem),
    PROPERTY(clockRate, ClockRate),
    PROPERTY(clusterLaunch, ClusterLaunch),
    PROPERTY(computeMode, ComputeMode),
    PROPERTY(computePreemptionSupported, ComputePreemptionSupported),
    PROPERTY(concurrentKernels, ConcurrentKernels),
    PROPERTY(concurrentManagedAccess, ConcurrentManagedAccess),
    PROPERTY(cooperativeLaunch, CooperativeLaunch),
    PROPERTY(deviceNumaConfig, NumaConfig),
    PROPERTY(deviceNumaId, NumaId),
    PROPERTY(deviceOverlap, GpuOverlap),
    PROPERTY(directManagedMemAccessFromHost, DirectManagedMemAccessFromHost),
    PROPERTY(ECCEnabled, EccEnabled),
    PROPERTY(globalL1CacheSupported, GlobalL1CacheSupported),
    PROPERTY(gpuDirectRDMAFlushWritesOptions, GPUDirectRDMAFlushWritesOptions),
    PROPERTY(gpuDirectRDMASupported, GPUDirectRDMASupported),
    PROPERTY(gpuDirectRDMAWritesOrdering, GPUDirectRDMAWritesOrdering),
    PROPERTY(gpuPciDeviceID, GpuPciDeviceId),
    PROPERTY(gpuPciSubsystemID, GpuPciSubsystemId),
    PROPERTY(hostNativeAtomicSupported, HostNativeAtomicSupported),
    PROPERTY(hostNumaId, HostNumaId),
    PROPERTY(hostNumaMultinodeIpcSupported, HostNumaMultinodeIpcSupported),
    PROPERTY(hostRegisterReadOnlySupported, HostRegisterReadOnlySupported),
    PROPERTY(hostRegisterSupported, HostRegisterSupported),
    PROPERTY(integrated, Integrated),
    PROPERTY(ipcEventSupported, IpcEventSupport),
    PROPERTY(isMultiGpuBoard, IsMultiGpuBoard),
    PROPERTY(kernelExecTimeoutEnabled, KernelExecTimeout),
    PROPERTY(l2CacheSize, L2CacheSize),
    PROPERTY(localL1CacheSupported, LocalL1CacheSupported),
    PROPERTY(major, ComputeCapabilityMajor),
    PROPERTY(managedMemory, ManagedMemory),
    PROPERTY(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor),
    PROPERTY(maxGridSize[0], MaxGridDimX),
    PROPERTY(maxGridSize[1], MaxGridDimY),
    PROPERTY(maxGridSize[2], MaxGridDimZ),
    PROPERTY(maxSurface1D, MaxSurface1DWidth),
    PROPERTY(maxSurface1DLayered[0], MaxSurface1DLayeredWidth),
    PROPERTY(maxSurface1DLayered[1], MaxSurface1DLayeredLayers),
    PROPERTY(maxSurface2D[0], MaxSurface2DWidth),
    PROPERTY(maxSurface2D[1], MaxSurface2DHeight),
    PROPERTY(maxSurface2DLayered[0], MaxSurface2DLayeredWidth),
    PROPERTY(maxSurface2DLayered[1], MaxSurface2DLayeredHeight),
    PROPERTY(maxSurface2DLayered[2], MaxSurface2DLayeredLayers),
    PROPERTY(maxSurface3D[0], MaxSurface3DWidth),
    PROPERTY(maxSurface3D[1], MaxSurface3DHeight),
    PROPERTY(maxSurface3D[2], MaxSurface3DDepth),
    PROPERTY(maxSurfaceCubemap, MaxSurfaceCubemapWidth),
    PROPERTY(maxSurfaceCubemapLayered[0], MaxSurfaceCubemapLayeredWidth),
    PROPERTY(maxSurfaceCubemapLayered[1], MaxSurfaceCubemapLayeredLayers),
    PROPERTY(maxTexture1D, MaxTexture1DWidth),
    PROPERTY(maxTexture1DLayered[0], MaxTexture1DLayeredWidth),
    PROPERTY(maxTexture1DLayered[1], MaxTexture1DLayeredLayers),
    PROPERTY(maxTexture1DLinear, MaxTexture1DLinearWidth),
    PROPERTY(maxTexture1DMipmap, MaxTexture1DMipmappedWidth),
    PROPERTY(maxTexture2D[0], MaxTexture2DWidth),
    PROPERTY(maxTexture2D[1], MaxTexture2DHeight),
    PROPERTY(maxTexture2DGather[0], MaxTexture2DGatherWidth),
    PROPERTY(maxTexture2DGather[1], MaxTexture2DGatherHeight),
    PROPERTY(maxTexture2DLayered[0], MaxTexture2DLayeredWidth),
    PROPERTY(maxTexture2DLayered[1], MaxTexture2DLayeredHeight),
    PROPERTY(maxTexture2DLayered[2], MaxTexture2DLayeredLayers),
    PROPERTY(maxTexture2DLinear[0], MaxTexture2DLinearWidth),
    PROPERTY(maxTexture2DLinear[1], MaxTexture2DLinearHeight),
    PROPERTY(maxTexture2DLinear[2], MaxTexture2DLinearPitch),
    PROPERTY(maxTexture2DMipmap[0], MaxTexture2DMipmappedWidth),
    PROPERTY(maxTexture2DMipmap[1], MaxTexture2DMipmappedHeight),
    PROPERTY(maxTexture3D[0], MaxTexture3DWidth),
    PROPERTY(maxTexture3D[1], MaxTexture3DHeight),
    PROPERTY(maxTexture3D[2], MaxTexture3DDepth),
    PROPERTY(maxTexture3DAlt[0], MaxTexture3DWidthAlt),
    PROPERTY(maxTexture3DAlt[1], MaxTexture3DHeightAlt),
    PROPERTY(maxTexture3DAlt[2], MaxTexture3DDepthAlt),
    PROPERTY(maxTextureCubemap, MaxTextureCubemapWidth),
    PROPERTY(maxTextureCubemapLayered[0], MaxTextureCubemapLayeredWidth),
    PROPERTY(maxTextureCubemapLayered[1], MaxTextureCubemapLayeredLayers),
    PROPERTY(maxThreadsDim[0], MaxBlockDimX),
    PROPERTY(maxThreadsDim[1], MaxBlockDimY),
    PROPERTY(maxThreadsDim[2], MaxBlockDimZ),
    PROPERTY(maxThreadsPerBlock, MaxThreadsPerBlock),
    PROPERTY(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor),
    PROPERTY(memoryBusWidth, GlobalMemoryBusWidth),
    PROPERTY(memoryClockRate, MemoryClockRate),
    PROPERTY(memoryPoolSupportedHandleTypes, MemoryPoolSupportedHandleTypes),
    PROPERTY(memoryPoolsSupported, MemoryPoolsSupported),
    PROPERTY(memPitch, MaxPitch),
    PROPERTY(minor, ComputeCapabilityMinor),
    PROPERTY(mpsEnabled, MpsEnabled),
    PROPERTY(multiGpuBoardGroupID, MultiGpuBoardGroupID),
    PROPERTY(multiProcessorCount, MultiProcessorCount),
    PROPERTY(pageableMemoryAccess, PageableMemoryAccess),
    PROPERTY(pageableMemoryAccessUsesHostPageTables, PageableMemoryAccessUsesHostPageTables),
    PROPERTY(pciBusID, PciBusId),
    PROPERTY(pciDeviceID, PciDeviceId),
    PROPERTY(pciDomainID, PciDomainId),
    PROPERTY(persistingL2CacheMaxSize, MaxPersistingL2CacheSize),
    PROPERTY(regsPerBlock, MaxRegistersPerBlock),
    PROPERTY(regsPerMultiprocessor, MaxRegistersPerMultiprocessor),
    PROPERTY(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock),
    PROPERTY(sharedMemPerBlock, MaxSharedMemoryPerBlock),
    PROPERTY(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin),
    PROPERTY(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor),
    PROPERTY(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio),
    PROPERTY(streamPrioritiesSupported, StreamPrioritiesSupported),
    PROPERTY(surfaceAlignment, SurfaceAlignment),
    PROPERTY(tccDriver, TccDriver),
    PROPERTY(textureAlignment, TextureAlignment),
    PROPERTY(texturePitchAlignment, TexturePitchAlignment),
    PROPERTY(totalConstMem, TotalConstantMemory),
    PROPERTY(unifiedAddressing, UnifiedAddressing),
    PROPERTY(warpSize, WarpSize),
};

static cudaError_t read_properties(cudaDeviceProp *properties, int device) {
    TRY(check_device_number(device));
    memset(properties, 0, sizeof *properties);
    TRY(minicc_backend.identify(device, properties));
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        int value = 0;
        // An older driver refuses the newer attributes.
        if (minicc_backend.attribute(device, table[i].attribute, &value) != cudaSuccess) continue;
        size_t wide = (size_t)value;
        memcpy((char *)properties + table[i].offset, table[i].size == sizeof wide ? (void *)&wide : &value,
               table[i].size);
    }
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
    REQUIRE(properties);
    return WITH_BACKEND(read_properties(properties, device));
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
    REQUIRE(value);
    TRY(WITH_BACKEND(check_device_number(device)));
    return minicc_record(minicc_backend.attribute(device, attribute, value));
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device) {
    cudaDeviceProp properties;
    REQUIRE(text && size > 0);
    TRY(cudaGetDeviceProperties(&properties, device));
    snprintf(text, (size_t)size, "%04X:%02X:%02X.0", properties.pciDomainID, properties.pciBusID,
             properties.pciDeviceID);
    return cudaSuccess;
}

// The domain and the function may be left out.
cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
    unsigned long place[3] = {0};
    int count, parts = 0;
    REQUIRE(device && text);
    for (char *end = NULL; !end || *end == ':'; text = end + 1, parts++) {
        memmove(place, place + 1, sizeof place - sizeof *place);
        place[2] = strtoul(text, &end, 16);
        REQUIRE(end != text && parts < 3);
    }
    REQUIRE(parts >= 2);
    TRY(cudaGetDeviceCount(&count));
    for (int i = 0; i < count; i++) {
        cudaDeviceProp own;
        TRY(cudaGetDeviceProperties(&own, i));
        if (place[0] != (unsigned)own.pciDomainID || place[1] != (unsigned)own.pciBusID ||
            place[2] != (unsigned)own.pciDeviceID)
            continue;
        *device = i;
        return cudaSuccess;
    }
    return minicc_record(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const enum cudaAtomicOperation *operations, unsigned count,
                                                int device) {
    REQUIRE(capabilities && operations);
    for (unsigned i = 0; i < count; i++) REQUIRE(operations[i] <= cudaAtomicOperationFloatMax);
    TRY(WITH_BACKEND(check_device_number(device)));
    return minicc_record(minicc_backend.host_atomics(capabilities, operations, count, device));
}

static int wishes_met(const cudaDeviceProp *offered, const cudaDeviceProp *wanted) {
    bool new_enough = offered->major > wanted->major ||
                      (offered->major == wanted->major && offered->minor >= wanted->minor);
    return new_enough + (offered->totalGlobalMem >= wanted->totalGlobalMem) +
           (strcmp(offered->name, wanted->name) == 0);
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted) {
    int count, best = -1;
    REQUIRE(device && wanted);
    TRY(cudaGetDeviceCount(&count));
    for (int i = 0; i < count; i++) {
        cudaDeviceProp offered;
        TRY(cudaGetDeviceProperties(&offered, i));
        int score = wishes_met(&offered, wanted);
        if (score > best) {
            best = score;
            *device = i;
        }
    }
    return cudaSuccess;
}
