/* What is shared with graphics libraries. No device here supports it, but programs name it. Part of
 * driver_types.h. */
#ifndef MINICC_TYPES_INTEROP_H
#define MINICC_TYPES_INTEROP_H

typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;

#define cudaExternalMemoryDedicated 0x1

enum cudaGraphicsRegisterFlags {
    cudaGraphicsRegisterFlagsNone,
    cudaGraphicsRegisterFlagsReadOnly,
    cudaGraphicsRegisterFlagsWriteDiscard,
    cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
    cudaGraphicsRegisterFlagsTextureGather = 8
};

enum cudaGraphicsMapFlags {
    cudaGraphicsMapFlagsNone,
    cudaGraphicsMapFlagsReadOnly,
    cudaGraphicsMapFlagsWriteDiscard
};

enum cudaExternalMemoryHandleType {
    cudaExternalMemoryHandleTypeOpaqueFd = 1,
    cudaExternalMemoryHandleTypeOpaqueWin32,
    cudaExternalMemoryHandleTypeOpaqueWin32Kmt
};

enum cudaExternalSemaphoreHandleType {
    cudaExternalSemaphoreHandleTypeOpaqueFd = 1,
    cudaExternalSemaphoreHandleTypeOpaqueWin32,
    cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9,
    cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32
};

union __minicc_external_handle {
    int fd;
    struct {
        void *handle;
        const void *name;
    } win32;
};

struct cudaExternalMemoryHandleDesc { /* NOLINT(bugprone-tagged-union-member-count) */
    enum cudaExternalMemoryHandleType type;
    union __minicc_external_handle handle;
    unsigned long long size;
    unsigned flags, reserved[16];
};

struct cudaExternalMemoryBufferDesc {
    unsigned long long offset, size;
    unsigned flags, reserved[16];
};

struct cudaExternalMemoryMipmappedArrayDesc {
    unsigned long long offset;
    struct cudaChannelFormatDesc formatDesc;
    struct cudaExtent extent;
    unsigned flags, numLevels, reserved[16];
};

struct cudaExternalSemaphoreHandleDesc { /* NOLINT(bugprone-tagged-union-member-count) */
    enum cudaExternalSemaphoreHandleType type;
    union __minicc_external_handle handle;
    unsigned flags, reserved[16];
};

struct __minicc_semaphore_values {
    struct {
        unsigned long long value;
    } fence;
    unsigned reserved[16];
};

struct cudaExternalSemaphoreSignalParams {
    struct __minicc_semaphore_values params;
    unsigned flags, reserved[16];
};

struct cudaExternalSemaphoreWaitParams {
    struct __minicc_semaphore_values params;
    unsigned flags, reserved[16];
};

struct cudaExternalSemaphoreSignalNodeParams {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreSignalParams *paramsArray;
    unsigned numExtSems;
};

struct cudaExternalSemaphoreWaitNodeParams {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreWaitParams *paramsArray;
    unsigned numExtSems;
};

#endif
