// Opens and closes the plugins, and hands one's memory and stream to the others.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef HAS_RUNTIME
#include <cuda_runtime_api.h>
#endif

static int *values;
static void *stream;

static void visit(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        puts(dlerror());
        exit(1);
    }
    if (!values) values = ((int *(*)(void **))dlsym(library, "allocate"))(&stream);
    ((void (*)(int *, void *))dlsym(library, "run"))(values, stream);
    dlclose(library);
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) visit(arguments[i]);
#ifdef HAS_RUNTIME
    printf("%d ", cudaFree(values));
#endif
    return 0;
}
