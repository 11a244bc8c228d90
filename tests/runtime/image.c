#include "tests/runtime/image.h"

#include "runtime/core/core.h"
#include "runtime/include/minicc/cpu_kernel.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PTX_HEADER ".version 7.8\n.target sm_80\n.address_size 64\n"

const struct Handles handles;

typedef struct AddParameters {
    char amount;
    int *values;
} AddParameters;

static void run_add(const void *parameters, void *scratch) {
    (void)scratch;
    const AddParameters *given = parameters;
    unsigned size = __minicc_cpu.block_size[0];
    for (unsigned i = 0; i < size; i++)
        given->values[__minicc_cpu.block_index[0] * size + i] += given->amount;
}

// Sanitizers can't follow a change of stacks.
__attribute__((no_sanitize("address", "thread"))) static void run_reverse(const void *parameters) {
    unsigned size = __minicc_cpu.block_size[0], index = __minicc_cpu.thread_index[0];
    int *values = *(int *const *)parameters + __minicc_cpu.block_index[0] * size;
    int value = values[size - 1 - index];
    __minicc_fiber_barrier();
    values[index] = value;
}

__attribute__((no_sanitize("address", "thread"))) static void run_trap(const void *parameters,
                                                                       void *scratch) {
    (void)parameters, (void)scratch;
    __minicc_cpu_trap();
}

static const char ptx[] =
    PTX_HEADER ".visible .global .u32 counter = 7;\n"
               ".entry add(.param .u8 amount, .param .u64 values) {\n"
               "  .reg .b32 %r<3>; .reg .b64 %address;\n"
               "  mov.u32 %r0, %ctaid.x; mov.u32 %r1, %ntid.x; mov.u32 %r2, %tid.x;\n"
               "  mad.lo.u32 %r0, %r0, %r1, %r2;\n"
               "  ld.param.u64 %address, [values]; mad.wide.u32 %address, %r0, 4, %address;\n"
               "  ld.param.s8 %r1, [amount]; red.add.s32 [%address], %r1;\n"
               "}\n"
               ".entry trap() { trap; }\n";

static const MiniccParameter add_parameters[] = {{0, 1, MINICC_PARAMETER_VALUE},
                                                 {8, 8, MINICC_PARAMETER_VALUE}};
static const MiniccParameter reverse_parameters[] = {{0, 8, MINICC_PARAMETER_VALUE}};

static const MiniccKernel kernels[] = {
    {.handle = &handles.add,
     .name = "add",
     .parameters = add_parameters,
     .parameter_count = 2,
     .max_threads = 256},
    {.handle = &handles.reverse, .name = "reverse", .parameters = reverse_parameters, .parameter_count = 1},
    {.handle = &handles.trap, .name = "trap"},
    {.handle = &handles.refused, .name = "refused"},
};
static const CpuKernelV1 cpu_kernels[] = {
    {.run_block = run_add}, {.run_thread = run_reverse}, {.run_block = run_trap}, {.refusal = "a test"}};

static int cpu_counter = 7;
static void *const cpu_variables[] = {&cpu_counter};
static const MiniccVariable variables[] = {
    {.shadow = &handles.counter, .name = "counter", .size = sizeof(int)}};
static const CpuImageV1 cpu_image = {cpu_kernels, cpu_variables};

static const MiniccKernel rejected = {.handle = &handles.rejected, .name = "rejected"};
static const MiniccKernel linked = {.handle = &handles.linked, .name = "linked"};

static const ImageV1 images[] = {
    {.version = 1,
     .source_name = "main.cu",
     .ptx = ptx,
     .cpu = &cpu_image,
     .kernels = kernels,
     .kernel_count = COUNT(kernels),
     .variables = variables,
     .variable_count = COUNT(variables)},
    {.version = 1,
     .source_name = "bad.cu",
     .ptx = PTX_HEADER ".extern .func missing();\n.entry rejected() { call missing; }",
     .kernels = &rejected,
     .kernel_count = 1},
    {.version = 1,
     .flags = MINICC_IMAGE_RELOCATABLE,
     .source_name = "first.cu",
     .ptx = PTX_HEADER ".extern .func elsewhere();\n.entry linked() { call elsewhere; }",
     .kernels = &linked,
     .kernel_count = 1},
    {.version = 1,
     .flags = MINICC_IMAGE_RELOCATABLE,
     .source_name = "second.cu",
     .ptx = PTX_HEADER ".visible .func elsewhere() { ret; }"},
};

__attribute__((constructor)) static void register_images(void) {
    for (size_t i = 0; i < COUNT(images); i++) __minicc_register_image_v1(&images[i]);
}

cudaError_t launch_add(unsigned blocks, unsigned threads, char amount, int *values, cudaStream_t stream) {
    void *arguments[] = {&amount, (void *)&values};
    return cudaLaunchKernel(&handles.add, (dim3){blocks, 1, 1}, (dim3){threads, 1, 1}, arguments, 0, stream);
}

cudaError_t launch_plain(const char *handle) {
    return cudaLaunchKernel(handle, (dim3){1, 1, 1}, (dim3){1, 1, 1}, NULL, 0, NULL);
}
