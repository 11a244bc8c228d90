// Usage: simulator TARGET BODY [foreign]. Runs a kernel of that body in one warp through the driver's own
// calls, and prints the status. %p points to 128 bytes, which with `foreign` are another context's; %t is the
// thread's index.
#include <stdio.h>

typedef void *Handle;
int cuInit(unsigned flags);
int cuCtxCreate_v2(Handle *context, unsigned flags, int device);
int cuMemAlloc_v2(Handle *address, size_t size);
int cuModuleLoadData(Handle *module, const char *text);
int cuModuleGetFunction(Handle *kernel, Handle module, const char *name);
int cuLaunchKernel(Handle kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared, Handle stream, void **arguments,
                   void **extra);
int cuCtxSynchronize(void);

int main(int argc, char **argv) {
    char text[2048];
    Handle context, memory, module, kernel;
    if (argc < 3) return 2;
    snprintf(text, sizeof text,
             ".version 8.8\n.target %s\n.address_size 64\n.const .u32 constant;\n.shared .u32 shared[32];\n"
             ".entry kernel(.param .u64 memory) {\n.reg .b64 %%p, %%q; .reg .b32 %%t, %%r; .reg .pred %%c;\n"
             "ld.param.u64 %%p, [memory]; mov.u32 %%t, %%tid.x;\n%s\n}\n",
             argv[1], argv[2]);
    if (cuInit(0) || cuCtxCreate_v2(&context, 0, 0) || cuMemAlloc_v2(&memory, 128)) return 1;
    if (argc > 3 && cuCtxCreate_v2(&context, 0, 0)) return 1;
    int status = cuModuleLoadData(&module, text);
    if (!status) status = cuModuleGetFunction(&kernel, module, "kernel");
    if (!status)
        status = cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, NULL, (void *[]){(void *)&memory}, NULL);
    printf("%d\n", status ? status : cuCtxSynchronize());
    return 0;
}
