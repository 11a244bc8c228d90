// The device side: one tree, lowered for the GPU and for the CPU at once, and joined in one object.
#include "codegen/device/device.h"

#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <pthread.h>
#include <stdlib.h>

// Lowering recurses as deeply as the user's expressions nest.
enum { GPU_THREAD_STACK_SIZE = 256 << 20 };

typedef struct GpuJob {
    const Program *program;
    const CodegenOptions *options;
    Output ptx;
} GpuJob;

void device_start(const CodegenOptions *options) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    const char *arguments[] = {
        "minicc",
        options->precise_square_root ? "--nvvm-reflect-add=__CUDA_PREC_SQRT=1"
                                     : "--nvvm-reflect-add=__CUDA_PREC_SQRT=0",
    };
    LLVMParseCommandLineOptions(ARRAY_LENGTH(arguments), arguments, NULL);
}

Output codegen_gpu(const Program *program, const CodegenOptions *options, OutputForm form) {
    return gpu_compile(program, options, form == OUTPUT_IR ? OUTPUT_IR : OUTPUT_ASSEMBLY, false);
}

static void *run_gpu_job(void *argument) {
    GpuJob *job = argument;
    job->ptx = gpu_compile(job->program, job->options, OUTPUT_ASSEMBLY, true);
    return NULL;
}

static pthread_t start_gpu_job(GpuJob *job) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, GPU_THREAD_STACK_SIZE);
    if (pthread_create(&thread, &attributes, run_gpu_job, job) != 0)
        internal_error(job->program->unit, 0, "cannot start a thread");
    pthread_attr_destroy(&attributes);
    return thread;
}

static Codegen *compile_with_image(const Program *program, const CodegenOptions *options) {
    LLVMValueRef cpu_image;
    Codegen *g = cpu_compile(program, options, &cpu_image);
    image_emit(g, cpu_image);
    return g;
}

static Output compile_with_ptx(const Program *program, const CodegenOptions *options, OutputForm form) {
    GpuJob job = {.program = program, .options = options};
    pthread_t thread = start_gpu_job(&job);
    Codegen *g = compile_with_image(program, options);
    Output output = form == OUTPUT_OBJECT ? machine_output(g, form) : (Output){0};
    pthread_join(thread, NULL);

    if (!job.ptx.bytes) {
        free(output.bytes);
        output = (Output){0};
    } else if (form != OUTPUT_OBJECT) {
        image_set_ptx(g, job.ptx);
        output = machine_output(g, form);
    } else if (output.bytes) {
        output = image_object_with_ptx(output, job.ptx);
    }
    free(job.ptx.bytes);
    lowering_destroy(g);
    return output;
}

Output codegen_device(const Program *program, const CodegenOptions *options, OutputForm form) {
    if (options->for_gpu) return compile_with_ptx(program, options, form);
    Codegen *g = compile_with_image(program, options);
    Output output = machine_output(g, form);
    lowering_destroy(g);
    return output;
}
