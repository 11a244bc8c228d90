// Arrays on the CPU device. Each level of a mipmap is an array, which the mipmap owns.
#include "runtime/cpu/cpu.h"

#include <stdlib.h>

static void free_array(void *handle) {
    struct cudaArray *array = handle;
    minicc_cpu_release(array->data);
    free(array);
}

static size_t at_least_one(size_t size) { return size ? size : 1; }

static cudaError_t array_create(cudaArray_t *handle, const ArrayShape *shape) {
    enum { MAX_SIDE = 1 << 17 };
    struct cudaExtent extent = shape->extent;
    if (extent.width > MAX_SIDE || extent.height > MAX_SIDE || extent.depth > MAX_SIDE)
        return cudaErrorInvalidValue;
    if (shape->flags & (cudaArraySparse | cudaArrayDeferredMapping)) return cudaErrorNotSupported;
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    struct cudaExtent size = {extent.width * texel_size(shape->format), at_least_one(extent.height),
                              at_least_one(extent.depth)};
    struct cudaArray *array = malloc(sizeof *array);
    char *data = array ? minicc_cpu_allocate(size.width * size.height * size.depth) : NULL;
    if (!data) {
        free(array);
        return cudaErrorMemoryAllocation;
    }
    *array = (struct cudaArray){*shape, size, data, .is_level = false};
    *handle = array;
    return minicc_cpu_track((Object){(char *)array, sizeof *array, OBJECT_ARRAY, free_array});
}

static cudaError_t array_destroy(cudaArray_t array) {
    TRY(minicc_cpu_prepare_release());
    if (minicc_cpu_is(array, OBJECT_ARRAY) && array->is_level) return cudaErrorInvalidValue;
    return minicc_cpu_destroy(array, OBJECT_ARRAY) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t array_shape(ArrayShape *shape, cudaArray_t array) {
    if (!minicc_cpu_is(array, OBJECT_ARRAY)) return cudaErrorInvalidResourceHandle;
    *shape = array->shape;
    return cudaSuccess;
}

static void free_mipmap(void *handle) {
    struct cudaMipmappedArray *mipmap = handle;
    for (unsigned i = 0; i < mipmap->level_count; i++) minicc_cpu_destroy(mipmap->levels[i], OBJECT_ARRAY);
    free(mipmap);
}

static size_t halved(size_t size) { return size > 1 ? size / 2 : size; }

static cudaError_t add_levels(struct cudaMipmappedArray *mipmap, ArrayShape shape, unsigned count) {
    for (; mipmap->level_count < count; mipmap->level_count++) {
        TRY(array_create(&mipmap->levels[mipmap->level_count], &shape));
        mipmap->levels[mipmap->level_count]->is_level = true;
        struct cudaExtent extent = shape.extent;
        shape.extent = (struct cudaExtent){halved(extent.width), halved(extent.height),
                                           has_layers(&shape) ? extent.depth : halved(extent.depth)};
    }
    return cudaSuccess;
}

static cudaError_t mipmap_create(cudaMipmappedArray_t *handle, const ArrayShape *shape, unsigned levels) {
    struct cudaMipmappedArray *mipmap = calloc(1, sizeof *mipmap + levels * sizeof(cudaArray_t));
    if (!mipmap) return cudaErrorMemoryAllocation;
    cudaError_t error = add_levels(mipmap, *shape, levels);
    if (error != cudaSuccess) {
        free_mipmap(mipmap);
        return error;
    }
    *handle = mipmap;
    return minicc_cpu_track((Object){(char *)mipmap, sizeof *mipmap, OBJECT_MIPMAP, free_mipmap});
}

static cudaError_t mipmap_destroy(cudaMipmappedArray_t mipmap) {
    TRY(minicc_cpu_prepare_release());
    return minicc_cpu_destroy(mipmap, OBJECT_MIPMAP) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t mipmap_level(cudaArray_t *level, cudaMipmappedArray_t mipmap, unsigned number) {
    if (!minicc_cpu_is(mipmap, OBJECT_MIPMAP)) return cudaErrorInvalidResourceHandle;
    if (number >= mipmap->level_count) return cudaErrorInvalidValue;
    *level = mipmap->levels[number];
    return cudaSuccess;
}

void minicc_cpu_provide_arrays(Backend *backend) {
    backend->textures = (TextureBackend){
        .array_create = array_create,
        .array_destroy = array_destroy,
        .array_shape = array_shape,
        .mipmap_create = mipmap_create,
        .mipmap_destroy = mipmap_destroy,
        .mipmap_level = mipmap_level,
    };
}
