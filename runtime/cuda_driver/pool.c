// A GPU's pools. Those of the host and of managed memory need a driver of CUDA 13.
#include "runtime/cuda_driver/cuda_driver.h"

static bool is_of_device(struct cudaMemLocation location, enum cudaMemAllocationType type) {
    return location.type == cudaMemLocationTypeDevice && type == cudaMemAllocationTypePinned;
}

static cudaError_t find(cudaMemPool_t *pool, struct cudaMemLocation location, enum cudaMemAllocationType type,
                        bool is_default) {
    if (!is_of_device(location, type))
        return is_default ? CALL_IF_THERE(cuMemGetDefaultMemPool, pool, &location, type)
                          : CALL_IF_THERE(cuMemGetMemPool, pool, &location, type);
    int device = minicc_gpu_handle(location.id);
    return is_default ? minicc_driver.cuDeviceGetDefaultMemPool(pool, device)
                      : CALL_IF_THERE(cuDeviceGetMemPool, pool, device);
}

static cudaError_t choose(struct cudaMemLocation location, enum cudaMemAllocationType type,
                          cudaMemPool_t pool) {
    if (is_of_device(location, type))
        return CALL_IF_THERE(cuDeviceSetMemPool, minicc_gpu_handle(location.id), pool);
    return CALL_IF_THERE(cuMemSetMemPool, &location, type, pool);
}

void minicc_gpu_provide_pools(Backend *backend) {
    backend->pools = (PoolBackend){
        .create = minicc_driver.cuMemPoolCreate,
        .destroy = minicc_driver.cuMemPoolDestroy,
        .find = find,
        .choose = choose,
        .get_attribute = minicc_driver.cuMemPoolGetAttribute,
        .set_attribute = minicc_driver.cuMemPoolSetAttribute,
        .get_access = minicc_driver.cuMemPoolGetAccess,
        .set_access = minicc_driver.cuMemPoolSetAccess,
        .trim = minicc_driver.cuMemPoolTrimTo,
    };
}
