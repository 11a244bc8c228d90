#include "tools/minicc/toolchain/toolchain.h"

#include "frontend/base/base.h"
#include "tools/minicc/process/process.h"

#include <stdlib.h>
#include <string.h>

// CMake knows the compiler by the first line's words, and Makefiles cut the release out of the last.
void print_nvcc_version(void) {
    printf("minicc " MINICC_VERSION ", standing in for nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release %1$d.%2$d, V%1$d.%2$d.0\n",
           CUDA_VERSION_MAJOR, CUDA_VERSION_MINOR);
}

static void print_places(const Toolchain *toolchain) {
    const char *path = getenv("PATH");
    fprintf(stderr,
            "#$ TOP=%1$s\n"
            "#$ NVVMIR_LIBRARY_DIR=%1$s/nvvm/libdevice\n"
            "#$ PATH=%1$s/bin:%2$s\n"
            "#$ INCLUDES=\"-I%1$s/include\"\n"
            "#$ SYSTEM_INCLUDES=\"-isystem\" \"%1$s/include/cccl\"\n"
            "#$ LIBRARIES=\"-L%3$s/stubs\" \"-L%3$s\"\n",
            toolchain->resources, path ? path : "", toolchain->libraries);
}

// CMake takes the toolkit's place, the default architecture and the command that links programs from these.
void print_nvcc_settings(const Options *options, const Toolchain *toolchain) {
    const char *linker = options->host_compiler;
    if (!linker || path_exists(arena_format(options->arena, "%s/.", linker)))
        linker = is_cross(options)
                     ? arena_format(options->arena, "%s-g++", options->dialect.machine->multiarch)
                     : "g++";
    print_places(toolchain);
    fprintf(stderr,
            "#$ minicc -arch compute_%1$d\n"
            "#$ %2$s \"-L%3$s/stubs\" \"-L%3$s\" -lcudadevrt -lcudart_static -lrt -lpthread -ldl\n",
            options->architectures.chosen.items[0].number, linker, toolchain->libraries);
}

static void append_for_shell(Text *text, const char *word) {
    bool is_plain = *word && !word[strcspn(word, " \t\n\"'\\$`*?[](){}<>|&;#~!")];
    text_append(text, is_plain ? " " : " '");
    for (; *word; word++) text_append(text, *word == '\'' ? "'\\''" : (char[]){*word, 0});
    if (!is_plain) text_append_char(text, '\'');
}

// sccache runs these steps itself, and caches each. It knows the compiler's by that macro.
void print_nvcc_commands(const Options *options, const Toolchain *toolchain) {
    Text text = {.arena = options->arena};
    append_for_shell(&text, toolchain->program);
    if (options->as_nvcc) text_append(&text, " --as-nvcc -D__NVCC__");
    list_each(word, options->words) append_for_shell(&text, word);
    print_places(toolchain);
    fprintf(stderr, "#$%s\n", text_string(&text));
}
