#include "runtime/core/core.h"
#include "runtime/core/image_v1.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHAIN_BITS = 10, RECENT_BITS = 5, RECENT_WAYS = 4 };

// Guards the images, the chains and the symbols' bindings. It is never held for long.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Image *images;
static Symbol *chains[1 << CHAIN_BITS];

// Is taken before `lock`, and held while a back end binds or unloads, which may take the driver seconds.
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static Image *loadable;
static atomic_bool has_loaded;

// The kernels that this thread has found, as of that many changes. With these a launch takes no lock.
typedef struct Recent {
    const void *handle;
    unsigned long long changes;
    const Symbol *symbol;
    Binding binding;
} Recent;

static atomic_ullong changes;
static _Thread_local Recent recent[1 << RECENT_BITS][RECENT_WAYS];

static size_t hash(const void *key, int bits) {
    return (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

static Symbol **chain_of(const void *key) { return &chains[hash(key, CHAIN_BITS)]; }

static void add_symbol(Image *image, Symbol symbol) {
    // What only the device side declared has a null key, and can't be named.
    if (!symbol.key) return;
    symbol.image = image;
    Symbol **end = chain_of(symbol.key);
    while (*end) end = &(*end)->next;
    *end = &image->symbols[image->symbol_count++];
    **end = symbol;
}

static void add_side(Image *image, const MiniccSide *side) {
    for (unsigned i = 0; i < side->kernel_count; i++)
        add_symbol(image, (Symbol){.side = side, .key = key_of_kernel(side, i), .kernel = &side->kernels[i]});
    for (unsigned i = 0; i < side->variable_count; i++)
        add_symbol(image,
                   (Symbol){.side = side, .key = side->variables[i].shadow, .variable = &side->variables[i]});
}

static Image *allocate_image(const MiniccImage *source) {
    size_t count = 0;
    for (unsigned i = 0; i < source->side_count; i++)
        count += (size_t)source->sides[i]->kernel_count + source->sides[i]->variable_count;
    return calloc(1, sizeof(Image) + count * sizeof(Symbol));
}

static void add_image(const void *record, CpuStateFinder *find_cpu_state, const void *program) {
    const MiniccImage *source = *(const unsigned *)record == 1 ? minicc_migrate_image_v1(record) : record;
    Image *image = source ? allocate_image(source) : NULL;
    if (!image) {
        minicc_report("out of memory while registering the program's kernels");
        abort();
    }
    *image =
        (Image){.record = record, .source = source, .find_cpu_state = find_cpu_state, .program = program};
    pthread_mutex_lock(&lock);
    Image **end = &images;
    while (*end) end = &(*end)->next_registered;
    *end = image;
    changes++;
    for (unsigned i = 0; i < source->side_count; i++) add_side(image, source->sides[i]);
    pthread_mutex_unlock(&lock);
}

void __minicc_add_image(const void *record, CpuStateFinder *find_cpu_state) {
    add_image(record, find_cpu_state, NULL);
}

void minicc_add_program_image(const MiniccImage *source, const void *program) {
    add_image(source, NULL, program);
}

static void remove_symbol(const Symbol *symbol) {
    Symbol **link = chain_of(symbol->key);
    while (*link != symbol) link = &(*link)->next;
    *link = symbol->next;
}

static void free_bindings(Binding *list) {
    for (Binding *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static void free_image(Image *image) {
    if (image->modules) minicc_backend.unload(image);
    for (size_t i = 0; i < image->symbol_count; i++) free_bindings(image->symbols[i].bindings);
    free_bindings(image->modules);
    if (image->source != image->record) free((void *)image->source);
    free(image);
}

// Both locks must be held.
static void list_loadable(void) {
    loadable = images;
    for (Image *image = images; image; image = image->next) image->next = image->next_registered;
}

// At exit an image stays, since other threads and later destructors may still be using it.
void __minicc_remove_image(const void *record) {
    if (has_loaded && minicc_backend.settle) minicc_backend.settle();
    if (minicc_is_exiting()) return;
    pthread_mutex_lock(&loading);
    pthread_mutex_lock(&lock);
    Image **link = &images;
    while (*link && (*link)->record != record) link = &(*link)->next_registered;
    Image *image = *link;
    if (image) {
        for (size_t i = 0; i < image->symbol_count; i++) remove_symbol(&image->symbols[i]);
        *link = image->next_registered;
        changes++;
        list_loadable();
    }
    pthread_mutex_unlock(&lock);
    if (image) free_image(image);
    pthread_mutex_unlock(&loading);
}

Image *minicc_images(void) { return loadable; }

const Image *minicc_find_image(bool (*holds)(const Image *image, void *data), void *data) {
    pthread_mutex_lock(&lock);
    const Image *image = images;
    while (image && !holds(image, data)) image = image->next_registered;
    pthread_mutex_unlock(&lock);
    return image;
}

Binding *minicc_binding_in(Binding **list, DeviceContext *context) {
    while (*list && (*list)->context != context) list = &(*list)->next;
    if (!*list && (*list = calloc(1, sizeof **list))) (*list)->context = context;
    return *list;
}

static const MiniccSide *side_for_device(const Symbol *symbol) {
    return minicc_backend.choose_side(symbol->image->source, minicc_context()->device);
}

// Of the symbols with this key, the first in a side that the device runs, or else any.
static Symbol *look_up(const void *key) {
    Symbol *found = NULL;
    for (Symbol *symbol = *chain_of(key); symbol; symbol = symbol->next) {
        if (symbol->key != key) continue;
        if (symbol->side == side_for_device(symbol)) return symbol;
        found = symbol;
    }
    return found;
}

static cudaError_t bind_afresh(const Symbol *symbol, Binding *binding) {
    const MiniccSide *side = side_for_device(symbol);
    if (side == symbol->side) return minicc_backend.bind(symbol, binding);
    if (side) return symbol->kernel ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidSymbol;
    minicc_backend.explain_missing_side(symbol->image->source, binding->context->device);
    return cudaErrorNoKernelImageForDevice;
}

// The lock must be held, and is let go meanwhile. A failure is kept too, so that its message is printed once.
static void load(const Symbol *symbol, Binding *binding) {
    pthread_mutex_unlock(&lock);
    pthread_mutex_lock(&loading);
    pthread_mutex_lock(&lock);
    if (!binding_is_current(binding)) {
        Binding fresh = {.context = binding->context, .generation = binding->context->generation};
        list_loadable();
        has_loaded = true;
        pthread_mutex_unlock(&lock);
        fresh.error = bind_afresh(symbol, &fresh);
        pthread_mutex_lock(&lock);
        fresh.next = binding->next;
        *binding = fresh;
    }
    pthread_mutex_unlock(&loading);
}

static Binding bind(Symbol *symbol) {
    Binding *binding = minicc_binding_in(&symbol->bindings, minicc_context());
    if (!binding) return (Binding){.error = cudaErrorMemoryAllocation};
    if (!binding_is_current(binding)) load(symbol, binding);
    return *binding;
}

static Recent look_up_kernel(const void *handle) {
    pthread_mutex_lock(&lock);
    Symbol *symbol = look_up(handle);
    Recent found = {handle, changes, symbol, {.error = cudaErrorInvalidDeviceFunction}};
    if (symbol && symbol->kernel) found.binding = bind(symbol);
    pthread_mutex_unlock(&lock);
    return found;
}

static const Recent *find_recent(const void *handle) {
    Recent *ways = recent[hash(handle, RECENT_BITS)];
    for (const Recent *way = ways; way < ways + RECENT_WAYS; way++)
        if (way->handle == handle && way->changes == changes && way->binding.context == minicc_context() &&
            binding_is_current(&way->binding))
            return way;
    memmove(ways + 1, ways, (RECENT_WAYS - 1) * sizeof *ways);
    *ways = look_up_kernel(handle);
    return ways;
}

// The driver's handles lie in no executable or library. They may be unloaded, so nothing is remembered.
static cudaError_t find_foreign_kernel(const void *handle, const Symbol **symbol, Binding *binding) {
    static const MiniccKernel untabled = {.name = ""};
    static const Symbol foreign = {.kernel = &untabled};
    if (!handle || !minicc_backend.bind_foreign || dladdr(handle, &(Dl_info){0}))
        return cudaErrorInvalidDeviceFunction;
    *symbol = &foreign;
    *binding = (Binding){.context = minicc_context()};
    return minicc_backend.bind_foreign(handle, binding);
}

cudaError_t minicc_find_kernel(const void *handle, const Symbol **symbol, Binding *binding) {
    const Recent *found = find_recent(handle);
    *symbol = found->symbol;
    *binding = found->binding;
    return *symbol ? binding->error : find_foreign_kernel(handle, symbol, binding);
}

void minicc_note_setting(const Symbol *kernel, enum cudaFuncAttribute attribute, int value) {
    size_t offset = (attribute - cudaFuncAttributeMaxDynamicSharedMemorySize) * sizeof value;
    if (!kernel->image || offset >= sizeof(KernelSettings)) return;
    pthread_mutex_lock(&lock);
    char *setting =
        (char *)&minicc_binding_in(&((Symbol *)kernel)->bindings, minicc_context())->settings + offset;
    if (memcmp(setting, &value, sizeof value) != 0) changes++;
    memcpy(setting, &value, sizeof value);
    pthread_mutex_unlock(&lock);
}

const void *minicc_handle_of(const void *code) {
    const void *handle = NULL;
    pthread_mutex_lock(&lock);
    for (const Image *image = images; image && !handle; image = image->next_registered)
        for (const Symbol *symbol = image->symbols; symbol < image->symbols + image->symbol_count; symbol++)
            for (const Binding *binding = symbol->bindings; binding; binding = binding->next)
                if (binding->address == code && binding_is_current(binding)) handle = symbol->key;
    pthread_mutex_unlock(&lock);
    return handle;
}

// Where a managed variable already lives, or null. That is one place for all contexts.
static void *managed_address(const Symbol *symbol) {
    if (!symbol->variable || symbol->variable->kind != MINICC_VARIABLE_MANAGED) return NULL;
    for (const Binding *binding = symbol->bindings; binding; binding = binding->next)
        if (binding_is_current(binding) && binding->address) return binding->address;
    return NULL;
}

// Host code names a variable by its shadow, but a managed one by its real address.
static Symbol *look_up_variable(const void *name) {
    Symbol *symbol = look_up(name);
    if (symbol || !name) return symbol && symbol->variable ? symbol : NULL;
    for (Image *image = images; image; image = image->next_registered)
        for (size_t i = 0; i < image->symbol_count; i++)
            if (managed_address(&image->symbols[i]) == name) return look_up(image->symbols[i].key);
    return NULL;
}

cudaError_t minicc_find_variable(const void *name, void **address, size_t *size) {
    Binding binding = {.error = cudaErrorInvalidSymbol};
    pthread_mutex_lock(&lock);
    Symbol *symbol = look_up_variable(name);
    if (symbol) {
        binding = bind(symbol);
        *address = binding.address;
        *size = symbol->variable->size;
    }
    pthread_mutex_unlock(&lock);
    return binding.error;
}

// A host function in a stream may read the variable, and must not reach the driver.
void *__minicc_managed_address_v1(const void *shadow) {
    void *address = NULL;
    size_t size;
    pthread_mutex_lock(&lock);
    for (const Symbol *symbol = *chain_of(shadow); symbol && !address; symbol = symbol->next)
        if (symbol->key == shadow) address = managed_address(symbol);
    pthread_mutex_unlock(&lock);
    if (address || ON_DEVICE(minicc_find_variable(shadow, &address, &size)) == cudaSuccess) return address;
    // An access has no way to fail, and any other memory would give the program wrong values.
    minicc_report("a __managed__ variable can't be used: %s", cudaGetErrorString(cudaPeekAtLastError()));
    exit(EXIT_FAILURE);
}
