#include "frontend/base/base.h"
#include "sema/sema.h"
#include "tools/minicc/build.h"
#include "tools/minicc/jobs/jobs.h"
#include "tools/minicc/options/options.h"
#include "tools/minicc/process/process.h"
#include "tools/minicc/toolchain/toolchain.h"

#include <stdlib.h>

static void print_version(const Options *options) {
    if (options->as_nvcc)
        print_nvcc_version();
    else
        puts("minicc " MINICC_VERSION);
}

// Which builtins exist depends on the extension macros, so the implicit header is read first.
static bool print_builtins(const Options *options, const Toolchain *toolchain) {
    Options quiet = *options;
    quiet.stage = STAGE_DEPENDENCIES;
    Input empty = {"builtins.cl", LANGUAGE_OPENCL};
    FileStore files;
    file_store_init(&files);
    file_store_provide(&files, empty.text, "");
    Compilation *compilation = compile(&quiet, toolchain, &files, empty, (GpuAssembler){0});
    sema_print_opencl_builtins(compilation->sides[0].unit, options->builtin_name, stdout);
    return print_reports(options, merge_reports(compilation));
}

static bool run(Options *options) {
    Toolchain toolchain = find_toolchain(options);
    options->codegen.owns_heap = true;
    options->codegen.resources = toolchain.resources;
    options->codegen.libdevice = toolchain.libdevice;
    options->codegen.device_runtime = toolchain.device_runtime;
    if (options->shows_nvcc_steps) print_nvcc_settings(options, &toolchain);
    if ((options->verbose || options->shows_nvcc_steps) && !options->inputs.count && !options->query)
        options->query = QUERY_VERSION;
    switch (options->query) {
    case QUERY_HELP: print_help(stdout); return true;
    case QUERY_VERSION: print_version(options); return true;
    case QUERY_TOOLKIT: puts(toolchain.resources); return true;
    case QUERY_ARCHITECTURES: print_architectures(); return true;
    case QUERY_GCC_VERSION: puts("12.2.0"); return true; // as __GNUC__ has it
    case QUERY_MACHINE: puts(options->dialect.machine->multiarch); return true;
    case QUERY_COMMANDS: print_nvcc_commands(options, &toolchain); return true;
    case QUERY_BUILTINS: return print_builtins(options, &toolchain);
    case QUERY_NONE: break;
    }
    return build(options, &toolchain);
}

int main(int count, char **arguments) {
    install_signal_handlers();
    Arena arena = {0};
    Options options;
    parse_command_line(&options, &arena, count, arguments);
    leave(run(&options) ? EXIT_SUCCESS : EXIT_FAILURE);
}
