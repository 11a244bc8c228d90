#include "tools/minicc/options/options.h"

#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// (sm_ | compute_ | lto_) number (a | f)?. The number is 0 if the name isn't one.
static Architecture parse_architecture(const char *name) {
    if (!take_prefix(&name, "sm_") && !take_prefix(&name, "compute_") && !take_prefix(&name, "lto_"))
        return (Architecture){0};
    char *end;
    long number = strtol(name, &end, 10);
    char variant = (char)(*end == 'a' || *end == 'f' ? *end++ : 0);
    bool exists = !*end && number >= 10 && number <= 9999 &&
                  (!variant || strchr(architecture_nearest((int)number)->variants, variant));
    return (Architecture){exists ? (int)number : 0, variant};
}

bool is_architecture_name(const char *name) {
    return parse_architecture(name).number || !strcmp(name, "native") || !strcmp(name, "all") ||
           !strcmp(name, "all-major");
}

const char *architecture_digits(Arena *arena, Architecture architecture) {
    return arena_format(arena, "%d%.1s", architecture.number, &architecture.variant);
}

// One that we don't know runs the PTX of the one before it.
static Architecture side_for(Architecture wanted) {
    int nearest = architecture_nearest(wanted.number)->number;
    return nearest == wanted.number ? wanted : (Architecture){nearest, 0};
}

static void add_machine_code(Options *options, Architecture side, Architecture gpu) {
    MachineCodes *codes = &options->architectures.machine_codes;
    list_each(other, *codes) if (!architecture_compare(other.gpu, gpu)) return;
    list_push(options->arena, codes, {side, gpu});
}

// Of the names in `code=`, only those of real GPUs ask for more than PTX.
static void add_codes(Options *options, const char *name, Strings codes) {
    Architecture architecture = parse_architecture(name);
    list_each(code, codes) {
        Architecture gpu = parse_architecture(code);
        if (!architecture.number || gpu.number < architecture.number)
            fail("code for %s cannot be made from the architecture '%s'", code, name);
        if (!strncmp(code, "sm_", 3)) add_machine_code(options, side_for(architecture), gpu);
    }
}

static void add(Options *options, Architecture wanted) {
    wanted = side_for(wanted);
    Architectures *chosen = &options->architectures.chosen;
    list_each(other, *chosen) if (!architecture_compare(other, wanted)) return;
    list_push(options->arena, chosen, wanted);
    uint32_t place = chosen->count - 1;
    for (; place && architecture_compare(chosen->items[place - 1], wanted) > 0; place--)
        chosen->items[place] = chosen->items[place - 1];
    chosen->items[place] = wanted;
}

// Returns whether there is a GPU.
static bool add_native(Options *options) {
    enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver) return false;
    int (*start)(unsigned) = (int (*)(unsigned))dlsym(driver, "cuInit");
    int (*get)(int *, int) = (int (*)(int *, int))dlsym(driver, "cuDeviceGet");
    int (*attribute)(int *, int, int) = (int (*)(int *, int, int))dlsym(driver, "cuDeviceGetAttribute");
    if (!start || !get || !attribute || start(0)) return false;
    int count = 0;
    for (int device, major, minor; !get(&device, count) && !attribute(&major, CAPABILITY_MAJOR, device) &&
                                   !attribute(&minor, CAPABILITY_MINOR, device);
         count++)
        add(options, (Architecture){major * 10 + minor, 0});
    return count > 0;
}

// Those that CUDA 13 supports.
static void add_all(Options *options, bool majors_only) {
    for (const ArchitectureFacts *facts = architecture_nearest(DEFAULT_ARCHITECTURE); facts->number; facts++)
        if (!majors_only || facts->number == DEFAULT_ARCHITECTURE || facts->number % 10 == 0)
            add(options, (Architecture){facts->number, 0});
}

static void add_named(Options *options, const char *name) {
    if (take_prefix(&name, "all")) {
        add_all(options, *name != 0);
    } else if (strcmp(name, "native") != 0) {
        add(options, parse_architecture(name));
    } else if (!add_native(options)) {
        if (!options->diagnostics.no_warnings)
            warn("-arch=native finds no GPU; building for sm_%d", DEFAULT_ARCHITECTURE);
        add(options, (Architecture){DEFAULT_ARCHITECTURE, 0});
    }
}

// As in nvcc, a program that is built with -arch for a variant also gets the plain architecture, for later
// GPUs.
static void add_last_arch(Options *options) {
    Strings values = options->architectures.of_arch;
    const char *last = values.items[values.count - 1];
    if (strcmp(values.items[0], last) != 0 && !options->diagnostics.no_warnings)
        warn("-arch=%s replaces -arch=%s; to build for both, use -gencode", last, values.items[0]);
    Strings names = split_list(options->arena, last, ",");
    list_each(name, names) {
        add_named(options, name);
        Architecture named = parse_architecture(name);
        add_codes(options, name, options->architectures.of_code);
        if (named.variant && options->stage <= STAGE_OBJECT) add(options, (Architecture){named.number, 0});
    }
}

void choose_architectures(Options *options) {
    ArchitectureOptions *architectures = &options->architectures;
    if (architectures->of_arch.count) add_last_arch(options);
    if (!architectures->of_arch.count && architectures->of_code.count) fail("-code needs -arch");
    if (!architectures->of_arch.count && !architectures->gathered.count)
        add(options, (Architecture){DEFAULT_ARCHITECTURE, 0});
    // Those so far are -arch's, which in a fat binary are real unless they are spelt compute_NN.
    Strings of_arch = architectures->of_arch;
    bool is_virtual = of_arch.count && strstr(of_arch.items[of_arch.count - 1], "compute_");
    if (options->machine_code.form == DEVICE_FATBIN && !is_virtual && !architectures->of_code.count)
        list_each(side, architectures->chosen) add_machine_code(options, side, side);
    list_each(request, architectures->gathered) {
        add_named(options, request.architecture);
        add_codes(options, request.architecture, request.codes);
    }
}

void print_architectures(void) {
    for (const ArchitectureFacts *facts = known_architectures; facts->number; facts++)
        printf("compute_%d\n", facts->number);
}
