// A kernel's attributes, and the driver's handles for it.
#include "runtime/core/core.h"

static cudaError_t describe(struct cudaFuncAttributes *attributes, const void *handle) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    return minicc_backend.describe_kernel(attributes, symbol, &binding);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *handle) {
    REQUIRE(attributes);
    return ON_DEVICE(describe(attributes, handle));
}

static cudaError_t set_attribute(const void *handle, enum cudaFuncAttribute attribute, int value) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    TRY(minicc_backend.set_kernel_attribute(symbol, binding.address, attribute, value));
    minicc_note_setting(symbol, attribute, value);
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *handle, enum cudaFuncAttribute attribute, int value) {
    return ON_DEVICE(set_attribute(handle, attribute, value));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *handle) {
    const Symbol *symbol;
    Binding binding = {0};
    REQUIRE(function);
    TRY(ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding)));
    return SHARE(export_kernel, function, binding.address);
}
