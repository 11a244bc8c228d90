// Launches from kernels. There `f<<<c>>>(a)` is `__minicc_launch(f, __minicc_configure(c), a)`.
#pragma once

struct __minicc_configuration {
    dim3 __grid, __block;
    unsigned __shared_size;
    cudaStream_t __stream;
};

__MINICC_INLINE __minicc_configuration __minicc_configure(dim3 __grid, dim3 __block, size_t __shared_size = 0,
                                                          cudaStream_t __stream = 0) {
    return {__grid, __block, (unsigned)__shared_size, __stream};
}

// Each parameter lies at the next multiple of its alignment. Its bytes are copied, whatever its constructors.
template <class __Type> struct __minicc_parameter {
    typedef const __Type &__Argument;
    __MINICC_INLINE size_t __store(char *__buffer, size_t __end, __Argument __value) {
        size_t __offset = (__end + alignof(__Type) - 1) / alignof(__Type) * alignof(__Type);
        __builtin_memcpy(__builtin_assume_aligned(__buffer + __offset, alignof(__Type)),
                         __builtin_addressof(__value), sizeof(__Type));
        return __offset + sizeof(__Type);
    }
};

template <class __Type> struct __minicc_parameter<__Type &> {
    typedef __Type &__Argument;
    __MINICC_INLINE size_t __store(char *__buffer, size_t __end, __Argument __value) {
        return __minicc_parameter<__Type *>::__store(__buffer, __end, __builtin_addressof(__value));
    }
};

template <class... __Types>
__MINICC_INLINE void __minicc_launch(void (*__kernel)(__Types...), const __minicc_configuration &__given,
                                     typename __minicc_parameter<__Types>::__Argument... __values) {
    char *__buffer = (char *)::cudaGetParameterBufferV2((void *)__kernel, __given.__grid, __given.__block,
                                                        __given.__shared_size);
    if (!__buffer) return;
    size_t __end = 0;
    size_t __ends[] = {__end, __end = __minicc_parameter<__Types>::__store(__buffer, __end, __values)...};
    (void)__ends;
    ::cudaLaunchDeviceV2(__buffer, __given.__stream);
}

template <class _T>
__MINICC_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *__result, _T *__kernel) {
    return ::cudaFuncGetAttributes(__result, (const void *)__kernel);
}

template <class _T>
__MINICC_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks, _T __kernel,
                                                                          int __threads, size_t __shared) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, (const void *)__kernel, __threads,
                                                           __shared);
}

template <class _T>
__MINICC_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *__blocks, _T __kernel,
                                                                                   int __threads,
                                                                                   size_t __shared,
                                                                                   unsigned __flags) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__blocks, (const void *)__kernel,
                                                                    __threads, __shared, __flags);
}
