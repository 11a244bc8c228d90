// Modules and launches. A launch's parameters are read as the entry's PTX declares them.
#include "tests/runtime/stand_in/stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETERS = 64, SHOWN_BYTES = 32, SHARED_SIZE = 48 << 10, VARIABLE_SIZE = 4096 };

struct CUmod_st {
    DriverContext context;
    char *ptx;
};

struct CUlinkState_st {
    char *ptx;
};

struct CUfunc_st {
    DriverContext context;
    char name[256];
    unsigned count;
    struct {
        unsigned offset, size;
    } parameters[MAX_PARAMETERS];
};

// As in a driver, what a module owns lasts until the process ends. The list shows a leak checker that.
static void *kept(size_t size) {
    static void *_Atomic newest;
    void **block = (void **)calloc(1, 2 * sizeof(void *) + size);
    *block = __atomic_exchange_n((void **)&newest, (void *)block, __ATOMIC_RELAXED);
    return (void *)(block + 2);
}

static char *joined(const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *text = kept(size);
    snprintf(text, size, "%s%s", first, second);
    return text;
}

static void write_log(unsigned count, const unsigned *options, void **values) {
    stand_in_require(count == 2 && options[0] == DRIVER_JIT_ERROR_LOG &&
                         options[1] == DRIVER_JIT_ERROR_LOG_SIZE,
                     "no log was asked for");
    snprintf(values[0], (size_t)values[1], "ptxas: the stand-in rejects this PTX");
}

cudaError_t cuModuleLoadDataEx(DriverModule *module, const void *ptx, unsigned count, unsigned *options,
                               void **values) {
    stand_in_require(strstr(ptx, ".version") && strstr(ptx, ".target"), "the image is not PTX");
    stand_in_note("cuModuleLoadDataEx");
    if (strstr(ptx, "rejected")) {
        write_log(count, options, values);
        return cudaErrorInvalidPtx;
    }
    *module = kept(sizeof **module);
    **module = (struct CUmod_st){stand_in_context(__func__), joined(ptx, "")};
    return cudaSuccess;
}

cudaError_t cuLinkCreate_v2(unsigned count, unsigned *options, void **values, DriverLink *link) {
    stand_in_require(!count || (options && values), "a link's options are missing");
    *link = kept(sizeof **link);
    (*link)->ptx = "";
    return cudaSuccess;
}

cudaError_t cuLinkAddData_v2(DriverLink link, unsigned type, void *ptx, size_t size, const char *name) {
    stand_in_require(type == DRIVER_INPUT_PTX && size == strlen(ptx) + 1, "%s is not terminated PTX", name);
    stand_in_note("cuLinkAddData(%s)", name);
    link->ptx = joined(link->ptx, ptx);
    return cudaSuccess;
}

cudaError_t cuLinkComplete(DriverLink link, void **image, size_t *size) {
    *image = link->ptx;
    *size = strlen(link->ptx) + 1;
    return cudaSuccess;
}

// `.param .u32 name`, `.param .u64 .ptr .align 1 name` or `.param .align 8 .b8 name[24]`.
static void read_parameter(cudaFunction_t function, const char *text, unsigned *end) {
    unsigned alignment = 0;
    char *rest = (char *)text + strlen(".param ");
    if (!strncmp(rest, ".align ", strlen(".align ")))
        alignment = (unsigned)strtoul(rest + strlen(".align "), &rest, 10);
    unsigned size = (unsigned)strtoul(strchr(rest, '.') + 2, &rest, 10) / 8;
    if (!alignment) alignment = size;
    rest += strcspn(rest, "[,)");
    if (*rest == '[') size *= (unsigned)strtoul(rest + 1, NULL, 10);
    stand_in_require(alignment && function->count < MAX_PARAMETERS, "can't read the parameters of %s",
                     function->name);
    unsigned offset = (*end + alignment - 1) / alignment * alignment;
    function->parameters[function->count].offset = offset;
    function->parameters[function->count++].size = size;
    *end = offset + size;
}

cudaError_t cuModuleGetFunction(cudaFunction_t *result, DriverModule module, const char *name) {
    stand_in_require(module->context == stand_in_context(__func__), "a module of another context is used");
    stand_in_note("cuModuleGetFunction(%s)", name);
    const char *entry = strstr(module->ptx, joined(joined(".entry ", name), "("));
    if (!entry) return cudaErrorSymbolNotFound;
    cudaFunction_t function = *result = kept(sizeof *function);
    function->context = module->context;
    snprintf(function->name, sizeof function->name, "%s", name);
    unsigned end = 0;
    const char *last = strchr(entry, ')');
    for (const char *next = strstr(entry, ".param "); next && next < last; next = strstr(next + 1, ".param "))
        read_parameter(function, next, &end);
    return cudaSuccess;
}

cudaError_t cuModuleGetGlobal_v2(DriverAddress *address, size_t *size, DriverModule module,
                                 const char *name) {
    stand_in_require(module->context == stand_in_context(__func__), "a module of another context is used");
    stand_in_note("cuModuleGetGlobal(%s)", name);
    *address = (size_t)kept(*size = VARIABLE_SIZE);
    return strstr(module->ptx, joined(" ", name)) ? cudaSuccess : cudaErrorSymbolNotFound;
}

cudaError_t cuFuncGetAttribute(int *value, unsigned attribute, cudaFunction_t function) {
    stand_in_require(function->context == stand_in_context(__func__), "a kernel of another context is used");
    *value = attribute == DRIVER_KERNEL_MAX_DYNAMIC_SHARED_SIZE ? SHARED_SIZE : (int)attribute;
    return cudaSuccess;
}

// The runtime passes pointers into one buffer, laid out as it believes the kernel's parameters to be.
static void describe_parameters(FILE *text, cudaFunction_t function, void **values) {
    for (unsigned i = 0; i < function->count; i++) {
        const unsigned char *bytes = values[i];
        stand_in_require(bytes && bytes - (unsigned char *)values[0] == function->parameters[i].offset,
                         "parameter %u of %s is not where its PTX has it", i, function->name);
        fputc(' ', text);
        for (unsigned j = 0; j < function->parameters[i].size && j < SHOWN_BYTES; j++)
            fprintf(text, "%02x", bytes[j]);
    }
    stand_in_require(!values[function->count], "%s gets more parameters than its PTX has", function->name);
}

static cudaError_t launch(const char *call, const DriverKernelNode *node, cudaStream_t stream) {
    stand_in_require(node->function->context == stand_in_context(call),
                     "a kernel of another context is launched");
    stand_in_require(!node->extra, "parameters are given twice");
    char parameters[MAX_PARAMETERS * (2 * SHOWN_BYTES + 1) + 1] = "";
    FILE *text = fmemopen(parameters, sizeof parameters, "w");
    describe_parameters(text, node->function, node->parameters);
    fclose(text);
    stand_in_note("%s(%s <<<%ux%ux%u, %ux%ux%u, %u, %zu>>>%s)", call, node->function->name, node->grid.x,
                  node->grid.y, node->grid.z, node->block.x, node->block.y, node->block.z, node->shared_size,
                  (size_t)stream, parameters);
    return cudaSuccess;
}

cudaError_t cuLaunchKernel(cudaFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                           unsigned x, unsigned y, unsigned z, unsigned shared_size, cudaStream_t stream,
                           void **values, void **extra) {
    DriverKernelNode node = {function, {grid_x, grid_y, grid_z}, {x, y, z}, shared_size, values, extra};
    return launch(__func__, &node, stream);
}

cudaError_t cuLaunchCooperativeKernel(cudaFunction_t function, unsigned grid_x, unsigned grid_y,
                                      unsigned grid_z, unsigned x, unsigned y, unsigned z,
                                      unsigned shared_size, cudaStream_t stream, void **values) {
    DriverKernelNode node = {function, {grid_x, grid_y, grid_z}, {x, y, z}, shared_size, values, NULL};
    return launch(__func__, &node, stream);
}

cudaError_t cuGraphAddKernelNode(cudaGraphNode_t *result, cudaGraph_t graph, const cudaGraphNode_t *after,
                                 size_t count, const DriverKernelNode *node) {
    stand_in_require(result && graph && (after || !count), "a kernel node has no place");
    return launch(__func__, node, NULL);
}
