// What the options for device code do to Options.
#include "tools/minicc/options/options.h"
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <string.h>

static Strings architecture_names(Options *options, const OptionUse *use) {
    Strings names = split_list(options->arena, use->value, ",");
    bool is_valid = names.count > 0;
    list_each(name, names) is_valid &= is_architecture_name(name);
    if (!is_valid) reject_value(use, "sm_NN, compute_NN, native, all or all-major");
    return names;
}

void set_architecture(Options *options, const OptionUse *use) {
    architecture_names(options, use);
    list_push(options->arena, &options->architectures.of_arch, use->value);
}

void add_architectures(Options *options, const OptionUse *use) {
    Strings names = architecture_names(options, use);
    list_each(name, names)
        list_push(options->arena, &options->architectures.gathered, {.architecture = name});
}

// A list may stand in brackets or in quotes, escaped or not.
static Strings code_words(Options *options, const char *text) {
    Strings words = {0};
    char *rest = arena_format(options->arena, "%s", text);
    for (const char *word; (word = strtok_r(rest, ",=[]\"'\\ ", &rest));)
        list_push(options->arena, &words, word);
    return words;
}

void add_code_names(Options *options, const OptionUse *use) {
    Strings names = code_words(options, use->value);
    list_each(name, names) {
        if (!is_architecture_name(name)) reject_value(use, "sm_NN or compute_NN");
        list_push(options->arena, &options->architectures.of_code, name);
    }
}

// arch=compute_NN,code=LIST, in either order.
void set_code_generation(Options *options, const OptionUse *use) {
    CodeRequest request = {0};
    bool is_code = false, is_valid = true;
    Strings words = code_words(options, use->value);
    list_each(word, words) {
        if (is_listed(word, "arch code"))
            is_code = !strcmp(word, "code");
        else if (!is_architecture_name(word) || !word_index || (!is_code && request.architecture))
            is_valid = false;
        else if (is_code)
            list_push(options->arena, &request.codes, word);
        else
            request.architecture = word;
    }
    if (!is_valid || !request.architecture) reject_value(use, "arch=compute_NN,code=sm_NN");
    list_push(options->arena, &options->architectures.gathered, request);
}

void set_device_form(Options *options, const OptionUse *use) {
    if (options->stage < STAGE_PTX) options->stage = STAGE_PTX;
    options->machine_code.form = (DeviceForm)use->option->datum;
}

void report_resources(Options *options, const OptionUse *use) {
    options->machine_code.reporting_option = use->written;
    list_push(options->arena, &options->machine_code.ptxas_options, "--verbose");
}

static void want_messages(Options *options, const OptionUse *use) {
    options->machine_code.reporting_option = arena_format(options->arena, "-Xptxas %s", use->written);
}

void set_devices(Options *options, const OptionUse *use) {
    enum { GPU = 1, CPU = 2 };
    static const Choice choices[] = {
        {"gpu", GPU}, {"cpu", CPU}, {"gpu,cpu", GPU | CPU}, {"cpu,gpu", GPU | CPU}, {0}};
    int devices = choose(use, use->value, choices, "gpu, cpu or gpu,cpu");
    options->codegen.for_gpu = devices & GPU;
    options->codegen.for_cpu = devices & CPU;
}

void set_device_object(Options *options, const OptionUse *use) {
    set_stage(options, use);
    options->dialect.relocatable_device_code = true;
}

void set_relaxed_math(Options *options, const OptionUse *use) {
    (void)use;
    options->codegen.fast_math = options->device_math.is_finite = options->device_math.is_relaxed = true;
}

void set_default_stream(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"legacy", 0}, {"null", 0}, {"per-thread", 1}, {0}};
    bool is_per_thread = choose(use, use->value, choices, "legacy or per-thread");
    (is_per_thread ? define_macro
                   : undefine_macro)(options, &(OptionUse){.value = "CUDA_API_PER_THREAD_DEFAULT_STREAM"});
}

void set_sanitizer(Options *options, const OptionUse *use) {
    enum { KERNELS, ADDRESSES };
    static const Choice choices[] = {{"kernel", KERNELS}, {"address", ADDRESSES}, {0}};
    Strings names = split_list(options->arena, use->value, ",");
    list_each(name, names) {
        bool is_for_kernels = choose(use, name, choices, "kernel or address") == KERNELS;
        *(is_for_kernels ? &options->codegen.sanitize_kernels : &options->codegen.host.checks_addresses) =
            use->option->datum;
    }
}

static void set_load_caching(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"cg", CACHING_IN_L2}, {"ca", CACHING_EVERYWHERE}, {0}};
    options->codegen.load_caching = choose(use, use->value, choices, "cg or ca");
}

// Where ptxas runs, it gets them all. But the driver may do its work when the program starts, so an option
// that changes more than messages or speed must be one that the PTX or the image can say.
static const Option ptxas_options[] = {
    {"maxrregcount", TAKES_VALUE, set_number, FIELD(codegen.maximum_registers), UNLISTED},
    {"dlcm def-load-cache", TAKES_VALUE, set_load_caching, 0, UNLISTED},
    {"fmad", TAKES_VALUE, set_answer, FIELD(device_math.fuses), UNLISTED},
    {"lineinfo generate-line-info g device-debug", TAKES_NOTHING, set_true, FIELD(codegen.line_info),
     UNLISTED},
    {"v verbose warn-spills warn-on-spills warn-lmem-usage warn-on-local-memory-usage warn-double-usage "
     "warn-on-double-precision-use",
     TAKES_NOTHING, want_messages, 0, UNLISTED},
    {"w disable-warnings Werror warning-as-error no-bb-merge dont-merge-basicblocks "
     "ret-end return-at-end disable-optimizer-consts disable-optimizer-constants annotate "
     "compiler-annotations",
     TAKES_NOTHING, ignore_option, 0, UNLISTED},
    {"O opt-level Ofc Ofast-compile allow-expensive-optimizations regUsageLevel register-usage-level "
     "split-compile "
     "minnctapersm func-maxrregcount device-function-maxrregcount",
     TAKES_JOINED_VALUE, ignore_option, 0, UNLISTED},
    {"suppress-", TAKES_SUFFIX, ignore_option, 0, UNLISTED},
    {NULL, TAKES_NOTHING, NULL, 0, UNLISTED},
};

// Of nvcc's other tools, the options that change messages, speed or size alone.
static const Option tool_options[] = {
    {"diag_suppress diag_warning diag_error diag_remark diag_once error_limit", TAKES_VALUE, ignore_option, 0,
     UNLISTED},
    {"display_error_number no_display_error_number brief_diagnostics promote_warnings no_warnings remarks w "
     "disable-warnings v verbose Werror warning-as-error compress-all suppress-stack-size-warning "
     "suppress-arch-warning",
     TAKES_NOTHING, ignore_option, 0, UNLISTED},
    {"compress compress-mode", TAKES_VALUE, ignore_option, 0, UNLISTED},
    {"O", TAKES_SUFFIX, ignore_option, 0, UNLISTED},
    {NULL, TAKES_NOTHING, NULL, 0, UNLISTED},
};

void add_ptxas_options(Options *options, const OptionUse *use) {
    apply_forwarded(options, ptxas_options, use);
    Strings words = split_forwarded(options->arena, use->value);
    list_each(word, words) list_push(options->arena, &options->machine_code.ptxas_options, word);
}

void add_tool_options(Options *options, const OptionUse *use) { apply_forwarded(options, tool_options, use); }

void settle_device_options(Options *options) {
    CodegenOptions *codegen = &options->codegen;
    const DeviceMathOptions *math = &options->device_math;
    codegen->flush_denormals = answer_or(math->flushes_denormals, codegen->fast_math);
    codegen->precise_division = answer_or(math->precise_division, !codegen->fast_math);
    codegen->precise_square_root = answer_or(math->precise_square_root, !codegen->fast_math);
    codegen->fuse_multiply_add = answer_or(math->fuses, true);
    if (math->rounds_correctly) codegen->precise_division = codegen->precise_square_root = true;
    if (options->stage != STAGE_PTX || options->emit_llvm) options->machine_code.form = DEVICE_PTX;
    choose_architectures(options);
    if (codegen->sanitize_kernels && !codegen->for_cpu)
        fail("-fsanitize=kernel needs the CPU device, which --devices=gpu leaves out");
    if (options->host_only && options->device_only) fail("--cuda-host-only leaves no device side to compile");
}
