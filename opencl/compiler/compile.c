// One build, on a thread of its own: the stages need a deep stack, and none of the caller's modes.
#include "opencl/compiler/parts.h"
#include "sema/sema.h"

#include <dlfcn.h>
#include <fenv.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define SOURCE_NAME "<source>"
#define HEADER_FOLDER "<headers>"

enum { STACK_SIZE = 512 << 20 };

// Set once.
static struct {
    char resources[PATH_MAX]; // libexec/minicc
    uint64_t version, processor;
    locale_t locale;
} installation;

typedef struct Job {
    const BuildRequest *request;
    BuildResult result;
    Arena arena;
    BuildOptions options;
    Architecture architecture;
    Unit *unit;
    atomic_bool is_abandoned;
    sem_t ended;
} Job;

static _Thread_local Job *current_job;

// After a fault of the compiler's own nothing that the thread holds can be trusted, or freed.
static _Noreturn void abandon(void *context, const char *log) {
    Job *job = context;
    if (!atomic_exchange(&job->is_abandoned, true)) {
        job->result = (BuildResult){BUILD_FAILED, .log = strdup(log)};
        sem_post(&job->ended);
    }
    for (;;) pause();
}

// On the thread that generates a GPU's code, the end of the thread is a failure of the build.
static void on_llvm_failure(const char *reason) {
    if (current_job) internal_error(current_job->unit, 0, "LLVM failed: %s", reason);
    pthread_exit(NULL);
}

static void find_resources(void) {
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr(&installation, &library) || !realpath(library.dli_fname, path)) return;
    snprintf(installation.resources, sizeof installation.resources, "%.*s/../libexec/minicc",
             (int)(strrchr(path, '/') - path), path);
}

// Before the program can change its folder.
__attribute__((constructor)) static void on_load(void) { find_resources(); }

static void start_compiler(void) {
    CodegenOptions options = {.precise_square_root = true, .cpu = "native"};
    Arena arena = {0};
    codegen_start(NATIVE_MACHINE, &options);
    codegen_handle_failures(on_llvm_failure);
    const char *features = codegen_host_features(&arena, &options);
    installation.version = hash_bytes(MINICC_VERSION, strlen(MINICC_VERSION));
    installation.processor = hash_bytes(features, strlen(features));
    installation.locale = newlocale(LC_ALL_MASK, "C", NULL);
    arena_release(&arena);
}

uint64_t compiler_target(int architecture) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_compiler);
    return hash_mix(installation.version, architecture ? (uint64_t)architecture : installation.processor);
}

static Dialect dialect_of(const Job *job) {
    const BuildOptions *options = &job->options;
    return (Dialect){.machine = NATIVE_MACHINE,
                     .opencl = true,
                     .standard = options->version < 120 ? 120 : options->version,
                     .side = SIDE_DEVICE,
                     .gpu_arch = job->architecture.number,
                     .architectures = &job->architecture,
                     .architecture_count = 1,
                     .inlines = !options->is_unoptimized,
                     .relocatable_device_code = job->request->is_to_be_linked,
                     .single_precision_constants = options->has_single_constants,
                     .finite_math = options->is_finite,
                     .is_for_opencl_driver = true,
                     .has_uneven_groups = options->version >= 200 && !options->has_uniform_groups};
}

// Tells apart the modules of a program, even those of one source.
static const char *unit_tag(Job *job) {
    static atomic_uint count;
    const char *source = job->request->source;
    return arena_format(&job->arena, "%016" PRIx64, hash_mix(hash_bytes(source, strlen(source)), count++));
}

static CodegenOptions codegen_options(Job *job) {
    const BuildOptions *options = &job->options;
    bool is_precise = !options->is_unsafe || options->rounds_correctly;
    return (CodegenOptions){.source_name = "an OpenCL program",
                            .unit_tag = unit_tag(job),
                            .optimization = options->is_unoptimized ? 0 : 2,
                            .position_independent = true,
                            .fast_math = options->is_unsafe,
                            .flush_denormals = options->flushes_denormals || options->is_unsafe,
                            .precise_division = is_precise,
                            .precise_square_root = is_precise,
                            .fuse_multiply_add = true,
                            .for_gpu = job->request->architecture != 0,
                            .for_cpu = job->request->architecture == 0,
                            .cpu = "native",
                            .resources = installation.resources};
}

static const char *definitions_of(Job *job) {
    const BuildOptions *options = &job->options;
    return arena_format(&job->arena,
                        "#define __OPENCL_VERSION__ 300\n#undef __OPENCL_C_VERSION__\n"
                        "#define __OPENCL_C_VERSION__ %d\n%s%s",
                        options->version, options->is_relaxed ? "#define __FAST_RELAXED_MATH__ 1\n" : "",
                        text_string(&options->definitions));
}

// The source lies among the embedded headers, so that these come first. Of two with one name, the first
// counts.
static PreprocessOptions preprocess_options(Job *job, FileStore *files) {
    const BuildRequest *request = job->request;
    Arena *arena = &job->arena;
    const char *headers = arena_format(arena, "%s/include", installation.resources);
    PreprocessOptions result = {.files = files,
                                .own_headers = headers,
                                .definitions = definitions_of(job),
                                .implicit_header =
                                    arena_format(arena, "%s/minicc/opencl_implicit.h", headers),
                                .has_builtin = sema_has_builtin,
                                .has_attribute = sema_has_attribute,
                                .now = time(NULL)};
    file_store_provide(files, SOURCE_NAME, request->source);
    for (size_t i = request->header_count; i--;) {
        const SourceHeader *header = &request->headers[i];
        file_store_provide(files, header->name, header->text);
        file_store_provide(files, arena_format(arena, HEADER_FOLDER "/%s", header->name), header->text);
    }
    if (request->header_count) list_push(arena, &result.folders, {.path = HEADER_FOLDER});
    list_each(folder, job->options.folders) list_push(arena, &result.folders, folder);
    list_push(arena, &result.folders, {.path = "."});
    list_push(arena, &result.folders, {.path = headers, .is_system = true});
    return result;
}

static Cubins leave_to_driver(void *context, Architecture side, Output ptx) {
    (void)context, (void)side, (void)ptx;
    return (Cubins){0};
}

static Binary *run_stages(Job *job, FileStore *files) {
    PreprocessOptions preprocessing = preprocess_options(job, files);
    TokenRange tokens = preprocess(job->unit, &preprocessing, SOURCE_NAME);
    if (should_stop(job->unit)) return NULL;
    const Program *program = sema_analyze(job->unit, tokens);
    if (error_count(job->unit)) return NULL;
    CodegenOptions generating = codegen_options(job);
    Output object =
        codegen_device(program, &generating, OUTPUT_OBJECT, (GpuAssembler){leave_to_driver, NULL});
    Binary *binary = NULL;
    if (object.bytes && !error_count(job->unit))
        binary = binary_create(program, object, compiler_target(job->request->architecture),
                               job->request->is_to_be_linked ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
                                                             : CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    free(object.bytes);
    return binary;
}

static BuildResult compile(Job *job) {
    int gpu = job->request->architecture;
    job->architecture.number = gpu ? architecture_nearest(gpu)->number : DEFAULT_ARCHITECTURE;
    Dialect dialect = dialect_of(job);
    Unit *unit = job->unit = unit_create(&dialect);
    unit->diagnostics->options.no_warnings = job->options.has_no_warnings;
    unit->diagnostics->options.warnings_are_errors = job->options.warnings_are_errors;
    unit->diagnostics->abandon = abandon;
    unit->diagnostics->abandon_context = job;
    FileStore files;
    file_store_init(&files);
    Binary *binary = run_stages(job, &files);
    Text log = {.arena = &job->arena};
    list_each(diagnostic, unit->diagnostics->log) diagnostic_render(unit, &diagnostic, false, &log);
    unit_destroy(unit);
    file_store_release(&files);
    return (BuildResult){binary ? BUILD_SUCCEEDED : BUILD_FAILED, binary, strdup(text_string(&log))};
}

static void *run_job(void *argument) {
    Job *job = current_job = argument;
    fesetenv(FE_DFL_ENV);
    uselocale(installation.locale);
    const char *problem =
        build_options_read(&job->options, &job->arena, job->request->options, FOR_COMPILING);
    job->result = problem ? (BuildResult){BUILD_HAS_BAD_OPTIONS,
                                          .log = strdup(arena_format(&job->arena, "error: %s\n", problem))}
                          : compile(job);
    arena_release(&job->arena);
    sem_post(&job->ended);
    return NULL;
}

static bool start_job(Job *job, pthread_t *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int error = pthread_create(thread, &attributes, run_job, job);
    pthread_attr_destroy(&attributes);
    return !error;
}

// An abandoned job stays, with its thread. It reads the request no more.
BuildResult compiler_build(const BuildRequest *request) {
    compiler_target(request->architecture);
    Job *job = calloc(1, sizeof *job);
    pthread_t thread;
    if (job) job->request = request;
    if (!job || sem_init(&job->ended, false, 0) || !start_job(job, &thread)) {
        free(job);
        return (BuildResult){BUILD_FAILED,
                             .log = strdup("error: there is no memory for the compiler's stack\n")};
    }
    while (sem_wait(&job->ended) != 0) continue;
    BuildResult result = job->result;
    if (job->is_abandoned) return result;
    pthread_join(thread, NULL);
    free(job);
    return result;
}
