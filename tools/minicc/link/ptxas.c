#include "tools/minicc/link/ptxas.h"

#include "tools/minicc/process/process.h"

#include <string.h>

// The first option that would be left without its effect, or null.
static const char *option_in_need(const Options *options) {
    const MachineCodeOptions *wanted = &options->machine_code;
    if (wanted->form != DEVICE_PTX) return wanted->form == DEVICE_CUBIN ? "-cubin" : "-fatbin";
    if (options->stage > STAGE_OBJECT || !options->codegen.for_gpu) return NULL;
    return wanted->reporting_option ? wanted->reporting_option : wanted->keeps_files ? "-keep" : NULL;
}

void ptxas_check(const Options *options, const Toolchain *toolchain) {
    const char *option = option_in_need(options);
    if (!option || toolchain->ptxas) return;
    if (options->machine_code.form == DEVICE_CUBIN) fail("-cubin needs the program ptxas of a CUDA toolkit");
    if (!options->diagnostics.no_warnings)
        warn("%s needs the program ptxas of a CUDA toolkit; there is only PTX", option);
}

// The files have nvcc's names.
static const char *intermediate_path(Ptxas *ptxas, Architecture side, const char *extension) {
    const Options *options = ptxas->options;
    Arena *arena = options->arena;
    if (options->architectures.chosen.count > 1)
        extension = arena_format(arena, ".compute_%s%s", architecture_digits(arena, side), extension);
    const char *name = replace_extension(arena, base_name(ptxas->source), extension);
    if (!options->machine_code.keeps_files) return scratch_path(ptxas->scratch, name);
    const char *folder = options->machine_code.keep_folder;
    return folder ? arena_format(arena, "%s/%s", folder, name) : name;
}

// Toolkits drop old GPUs, and lack later ones and later PTX. So ptxas is first given an empty module.
static bool can_assemble(Ptxas *ptxas, const char *gpu, Output ptx) {
    Arena *arena = ptxas->options->arena;
    const char *version = strstr(ptx.bytes, "\n.version"), *end = strstr(version, "\n.address_size");
    const char *empty = arena_format(arena, "%.*s\n", (int)(end - version), version);
    return succeeds_quietly((const char *[]){ptxas->toolchain->ptxas, gpu, "--input-as-string", empty, "-o",
                                             scratch_path(ptxas->scratch, "empty.cubin"), NULL});
}

static void run_ptxas(Ptxas *ptxas, const char *gpu, const char *input, const char *output) {
    const Options *options = ptxas->options;
    Strings words = {0};
    const char *fixed[] = {ptxas->toolchain->ptxas, gpu, input, "-o", output};
    for (size_t i = 0; i < ARRAY_LENGTH(fixed); i++) list_push(options->arena, &words, fixed[i]);
    if (options->dialect.relocatable_device_code) list_push(options->arena, &words, "--compile-only");
    if (options->codegen.line_info) list_push(options->arena, &words, "--generate-line-info");
    list_each(word, options->machine_code.ptxas_options) list_push(options->arena, &words, word);
    list_push(options->arena, &words, NULL);
    pthread_mutex_unlock(&ptxas->lock);
    int status = run_program(words.items, options->verbose);
    pthread_mutex_lock(&ptxas->lock);
    if (status) fail("ptxas refused the device code of '%s'", ptxas->source);
}

static void report_unknown_gpu(const Options *options, const char *digits) {
    const char *option = option_in_need(options);
    if (options->machine_code.form == DEVICE_CUBIN)
        fail("the toolkit's ptxas makes no code for sm_%s", digits);
    if (option && !options->diagnostics.no_warnings)
        warn("%s: the toolkit's ptxas makes no code for sm_%s; there is only PTX", option, digits);
}

// Null if this ptxas can't.
static Output assemble_for(Ptxas *ptxas, MachineCode code, const char *input, Output ptx) {
    Arena *arena = ptxas->options->arena;
    const char *digits = architecture_digits(arena, code.gpu),
               *gpu = arena_format(arena, "-arch=sm_%s", digits);
    if (!can_assemble(ptxas, gpu, ptx)) {
        report_unknown_gpu(ptxas->options, digits);
        return (Output){0};
    }
    const char *output = intermediate_path(ptxas, code.side, arena_format(arena, ".sm_%s.cubin", digits));
    run_ptxas(ptxas, gpu, input, output);
    return read_file(arena, output);
}

// The GPUs that `code=` names for the side. If it names none, a report is about the side's own.
static MachineCodes codes_of(const Options *options, Architecture side, bool *is_wanted) {
    MachineCodes codes = {0};
    list_each(code, options->architectures.machine_codes) {
        if (!architecture_compare(code.side, side)) list_push(options->arena, &codes, code);
    }
    *is_wanted = codes.count || options->machine_code.form == DEVICE_CUBIN;
    if (!codes.count && option_in_need(options) && options->machine_code.form != DEVICE_FATBIN)
        list_push(options->arena, &codes, {side, side});
    return codes;
}

Cubins ptxas_assemble(void *context, Architecture side, Output ptx) {
    Ptxas *ptxas = context;
    const Options *options = ptxas->options;
    pthread_mutex_lock(&ptxas->lock);
    bool is_wanted = false;
    MachineCodes codes = ptxas->toolchain->ptxas ? codes_of(options, side, &is_wanted) : (MachineCodes){0};
    Cubins cubins = {0};
    if (codes.count || options->machine_code.keeps_files) {
        const char *input = intermediate_path(ptxas, side, ".ptx");
        write_output(ptxas->scratch, input, ptx);
        list_each(code, codes) {
            Output cubin = assemble_for(ptxas, code, input, ptx);
            if (cubin.bytes && is_wanted) list_push(options->arena, &cubins, {code.gpu, cubin});
        }
    }
    pthread_mutex_unlock(&ptxas->lock);
    return cubins;
}
