#include "runtime/registry.h"
#include "runtime/state.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHAIN_BITS = 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Image *images;
static Symbol *chains[1 << CHAIN_BITS];

// Withdrawn images are kept: at exit, other threads may still be using their symbols.
static Image *withdrawn;

static Symbol **chain_of(const void *key) {
    return &chains[(uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CHAIN_BITS)];
}

static size_t symbol_count(const MiniccImage *source) {
    return (size_t)source->kernel_count + source->variable_count;
}

static void add_symbol(Image *image, size_t index) {
    const MiniccImage *source = image->source;
    Symbol *symbol = &image->symbols[index];
    symbol->image = image;
    symbol->home = -1;
    if (index < source->kernel_count) {
        symbol->kernel = &source->kernels[index];
        symbol->key = symbol->kernel->handle;
    } else {
        symbol->variable = &source->variables[index - source->kernel_count];
        symbol->key = symbol->variable->shadow;
    }
    Symbol **end = chain_of(symbol->key);
    while (*end) end = &(*end)->next;
    *end = symbol;
}

static void remove_symbol(const Symbol *symbol) {
    Symbol **link = chain_of(symbol->key);
    while (*link != symbol) link = &(*link)->next;
    *link = symbol->next;
}

void __minicc_register_image_v1(const MiniccImage *source) {
    if (source->version != 1) {
        minicc_report("a device image has version %u, but this runtime reads version 1", source->version);
        return;
    }
    Image *image = calloc(1, sizeof *image + symbol_count(source) * sizeof(Symbol));
    if (!image) {
        minicc_report("out of memory while registering the kernels of %s", source->source_name);
        return;
    }
    image->source = source;
    pthread_mutex_lock(&lock);
    Image **end = &images;
    while (*end) end = &(*end)->next;
    *end = image;
    for (size_t i = 0; i < symbol_count(source); i++) add_symbol(image, i);
    pthread_mutex_unlock(&lock);
}

void __minicc_unregister_image_v1(const MiniccImage *source) {
    pthread_mutex_lock(&lock);
    Image **link = &images;
    while (*link && (*link)->source != source) link = &(*link)->next;
    Image *image = *link;
    if (image) {
        for (size_t i = 0; i < symbol_count(source); i++) remove_symbol(&image->symbols[i]);
        *link = image->next;
        image->next = withdrawn;
        withdrawn = image;
    }
    pthread_mutex_unlock(&lock);
}

Image *minicc_images(void) { return images; }

static int architecture_of(const char *ptx) {
    static const char directive[] = ".target sm_";
    const char *target = strstr(ptx, directive);
    return target ? (int)strtol(target + strlen(directive), NULL, 10) : 0;
}

ImageSummary minicc_summarize_images(void) {
    ImageSummary summary = {0};
    pthread_mutex_lock(&lock);
    for (const Image *image = images; image; image = image->next) {
        const MiniccImage *source = image->source;
        int architecture = source->ptx ? architecture_of(source->ptx) : 0;
        summary.any = true;
        summary.has_ptx |= source->ptx != NULL;
        summary.has_cpu_code |= source->cpu != NULL;
        if (architecture > summary.architecture) summary.architecture = architecture;
    }
    pthread_mutex_unlock(&lock);
    return summary;
}

static bool runs_here(const MiniccImage *source) {
    return minicc_backend.is_gpu ? source->ptx != NULL : source->cpu != NULL;
}

// Of the symbols with this key, the first that the back end has code for, or else any. What only the device
// side declared has a null key, and can't be named.
static Symbol *look_up(const void *key) {
    Symbol *found = NULL;
    for (Symbol *symbol = *chain_of(key); key && symbol; symbol = symbol->next) {
        if (symbol->key != key) continue;
        if (runs_here(symbol->image->source)) return symbol;
        found = symbol;
    }
    return found;
}

// A failure is kept too, so that its message is printed once.
static const Binding *bind(Symbol *symbol, int device) {
    Binding *binding = &symbol->bindings[device];
    unsigned generation = minicc_generation(device);
    if (binding->generation == generation) return binding;
    *binding = (Binding){.generation = generation};
    if (runs_here(symbol->image->source)) {
        binding->error = minicc_backend.bind(symbol, device, binding);
    } else {
        minicc_report("%s was built without code for the %s; see --devices",
                      symbol->image->source->source_name, minicc_backend.is_gpu ? "GPU" : "CPU");
        binding->error = cudaErrorNoKernelImageForDevice;
    }
    return binding;
}

cudaError_t minicc_find_kernel(const void *handle, const Symbol **symbol, Binding *binding) {
    pthread_mutex_lock(&lock);
    Symbol *found = look_up(handle);
    *binding = found && found->kernel ? *bind(found, minicc_device())
                                      : (Binding){.error = cudaErrorInvalidDeviceFunction};
    pthread_mutex_unlock(&lock);
    *symbol = found;
    return binding->error;
}

void minicc_set_max_shared_size(const Symbol *kernel, int size) {
    pthread_mutex_lock(&lock);
    ((Symbol *)kernel)->bindings[minicc_device()].max_shared_size = size;
    pthread_mutex_unlock(&lock);
}

static Symbol *variable_holding(const void *address) {
    int device = minicc_device();
    for (Image *image = images; image; image = image->next) {
        for (size_t i = image->source->kernel_count; i < symbol_count(image->source); i++) {
            Symbol *symbol = &image->symbols[i];
            const void *start = symbol->bindings[device].address;
            if (start && (uintptr_t)address - (uintptr_t)start < symbol->variable->size) return symbol;
        }
    }
    return NULL;
}

const MiniccVariable *minicc_variable_at(const void *address, char **start) {
    pthread_mutex_lock(&lock);
    const Symbol *symbol = variable_holding(address);
    if (symbol) *start = symbol->bindings[minicc_device()].address;
    pthread_mutex_unlock(&lock);
    return symbol ? symbol->variable : NULL;
}

bool minicc_is_cpu_constant(const void *address) {
    bool found = false;
    pthread_mutex_lock(&lock);
    for (const Image *image = images; image; image = image->next) {
        const MiniccImage *source = image->source;
        for (unsigned i = 0; source->cpu && i < source->variable_count; i++)
            found |= source->variables[i].kind == MINICC_VARIABLE_CONSTANT &&
                     (uintptr_t)address - (uintptr_t)source->cpu->variables[i] < source->variables[i].size;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

// Host code names a variable by its shadow, but a managed one by its real address.
static Symbol *look_up_variable(const void *name) {
    Symbol *symbol = look_up(name);
    if (symbol) return symbol->variable ? symbol : NULL;
    symbol = variable_holding(name);
    bool named = symbol && symbol->variable->kind == MINICC_VARIABLE_MANAGED &&
                 symbol->bindings[minicc_device()].address == name;
    return named ? symbol : NULL;
}

cudaError_t minicc_find_variable(const void *name, void **address, size_t *size) {
    cudaError_t error = cudaErrorInvalidSymbol;
    pthread_mutex_lock(&lock);
    Symbol *symbol = look_up_variable(name);
    if (symbol) {
        const Binding *binding = bind(symbol, minicc_device());
        *address = binding->address;
        *size = symbol->variable->size;
        error = binding->error;
    }
    pthread_mutex_unlock(&lock);
    return error;
}

// Where a managed variable already lives, or null.
static void *settled_address(const Symbol *symbol) {
    if (!symbol || symbol->home < 0) return NULL;
    const Binding *binding = &symbol->bindings[symbol->home];
    return binding->generation == minicc_generation(symbol->home) ? binding->address : NULL;
}

void *__minicc_managed_address_v1(const void *shadow) {
    bool started = minicc_start();
    pthread_mutex_lock(&lock);
    void *address = started ? settled_address(look_up(shadow)) : NULL;
    pthread_mutex_unlock(&lock);
    if (address) return address;

    if (minicc_enter()) {
        pthread_mutex_lock(&lock);
        Symbol *symbol = look_up(shadow);
        if (symbol && minicc_record(bind(symbol, minicc_device())->error) == cudaSuccess)
            symbol->home = minicc_device();
        address = settled_address(symbol);
        pthread_mutex_unlock(&lock);
    }
    if (address) return address;
    // An access has no way to fail, and any other memory would give the program wrong values.
    minicc_report("a __managed__ variable can't be used: %s", cudaGetErrorString(cudaPeekAtLastError()));
    exit(EXIT_FAILURE);
}
