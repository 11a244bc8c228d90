#include "tools/minicc/toolchain/toolchain.h"

#include "frontend/base/base.h"
#include "tools/minicc/process/process.h"

// CMake knows the compiler by the first line's words, and Makefiles cut the release out of the last.
void print_nvcc_version(void) {
    printf("minicc " MINICC_VERSION ", standing in for nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release %1$d.%2$d, V%1$d.%2$d.0\n",
           CUDA_VERSION_MAJOR, CUDA_VERSION_MINOR);
}

// CMake takes the toolkit's place, the default architecture and the command that links programs from these.
void print_nvcc_settings(const Options *options, const Toolchain *toolchain) {
    const char *top = toolchain->resources, *linker = options->host_compiler;
    if (!linker || path_exists(arena_format(options->arena, "%s/.", linker))) linker = "g++";
    fprintf(stderr,
            "#$ TOP=%1$s\n"
            "#$ NVVMIR_LIBRARY_DIR=%1$s/nvvm/libdevice\n"
            "#$ PATH=%1$s/bin\n"
            "#$ INCLUDES=\"-I%1$s/include\"\n"
            "#$ SYSTEM_INCLUDES=\"-isystem\" \"%1$s/include/cccl\"\n"
            "#$ LIBRARIES=\"-L%1$s/lib64\"\n"
            "#$ minicc -arch compute_%2$d\n"
            "#$ %3$s \"-L%1$s/lib64\" -lcudadevrt -lcudart_static -lrt -lpthread -ldl\n",
            top, options->architectures.chosen.items[0].number, linker);
}
