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
    return OFFER(sharing.export_kernel, function, binding.address);
}

cudaError_t cudaGetKernel(cudaKernel_t *kernel, const void *handle) {
    const Symbol *symbol = NULL;
    Binding binding = {0};
    REQUIRE(kernel);
    TRY(ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding)));
    *kernel = (cudaKernel_t)handle;
    if (!symbol->image || !minicc_backend.driver.kernel_of) return cudaSuccess;
    return minicc_record(minicc_backend.driver.kernel_of(kernel, symbol, binding.address));
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute, int value,
                                            int device) {
    const Symbol *symbol = NULL;
    TRY(WITH_BACKEND(check_device_number(device)));
    TRY(ON_DEVICE(minicc_find_kernel(kernel, &symbol, &(Binding){0})));
    if (!symbol->image)
        return minicc_record(minicc_backend.driver.set_kernel_attribute(kernel, attribute, value, device));
    return device == minicc_device() ? cudaFuncSetAttribute(kernel, attribute, value)
                                     : minicc_record(cudaErrorInvalidDevice);
}

static cudaError_t find_name(const char **name, const void *handle) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    *name = symbol->kernel->name;
    return symbol->image ? cudaSuccess : IF_OFFERED(driver.kernel_name, name, binding.address);
}

cudaError_t cudaFuncGetName(const char **name, const void *handle) {
    REQUIRE(name);
    return ON_DEVICE(find_name(name, handle));
}

static cudaError_t find_parameter(const void *handle, size_t number, size_t *offset, size_t *size) {
    const Symbol *symbol;
    Binding binding;
    TRY(minicc_find_kernel(handle, &symbol, &binding));
    if (!symbol->image) return IF_OFFERED(driver.kernel_parameter, binding.address, number, offset, size);
    if (number >= symbol->kernel->parameter_count) return cudaErrorInvalidValue;
    *offset = symbol->kernel->parameters[number].offset;
    if (size) *size = symbol->kernel->parameters[number].size;
    return cudaSuccess;
}

cudaError_t cudaFuncGetParamInfo(const void *handle, size_t number, size_t *offset, size_t *size) {
    REQUIRE(offset);
    return ON_DEVICE(find_parameter(handle, number, offset, size));
}
