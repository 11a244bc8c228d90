#include "tools/minicc/toolchain/toolchain.h"

#include "tools/minicc/options/options.h"
#include "tools/minicc/process/process.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LIBDEVICE "nvvm/libdevice/libdevice.10.bc"

// Null if the path doesn't exist.
static const char *resolved(Arena *arena, const char *path) {
    char buffer[PATH_MAX];
    return path && realpath(path, buffer) ? arena_format(arena, "%s", buffer) : NULL;
}

static bool holds(Arena *arena, const char *folder, const char *file) {
    return folder && path_exists(arena_format(arena, "%s/%s", folder, file));
}

static Strings matching_paths(Arena *arena, const char *folder, const char *pattern) {
    Text escaped = {.arena = arena};
    for (; *folder; folder++) text_format(&escaped, "%s%c", strchr("*?[\\", *folder) ? "\\" : "", *folder);
    text_format(&escaped, "/%s", pattern);
    Strings paths = {0};
    glob_t matches;
    if (glob(escaped.bytes, 0, NULL, &matches)) return paths;
    for (size_t i = 0; i < matches.gl_pathc; i++)
        list_push(arena, &paths, arena_format(arena, "%s", matches.gl_pathv[i]));
    globfree(&matches);
    return paths;
}

// `gcc` is PREFIX/lib/gcc/TARGET/VERSION, or the same with gcc-cross.
static const char *libstdcxx_of(Arena *arena, const char *gcc) {
    const char *candidates[] = {arena_format(arena, "%s/../../../../%s/include/c++/%s", gcc,
                                             base_name(folder_name(arena, gcc)), base_name(gcc)),
                                arena_format(arena, "%s/../../../../include/c++/%s", gcc, base_name(gcc)),
                                arena_format(arena, "%s/include/c++", gcc)};
    for (size_t i = 0; i < ARRAY_LENGTH(candidates); i++)
        if (holds(arena, candidates[i], "vector")) return resolved(arena, candidates[i]);
    return NULL;
}

// The newest, among those that have libstdc++ if any has.
static const char *find_gcc(Arena *arena, const Machine *machine) {
    const char *best = NULL;
    bool best_has_library = false;
    Strings start_files =
        matching_paths(arena, "/usr", arena_format(arena, "lib*/gcc*/%s*linux*/*/crtbegin.o", machine->name));
    list_each(start_file, start_files) {
        const char *folder = folder_name(arena, start_file);
        bool has_library = libstdcxx_of(arena, folder) != NULL;
        if (best && (has_library != best_has_library ? !has_library
                                                     : strverscmp(base_name(folder), base_name(best)) <= 0))
            continue;
        best = folder;
        best_has_library = has_library;
    }
    return best;
}

// The stand-in is none itself, but may have links to one.
static const char *toolkit_at(Arena *arena, const char *folder) {
    return holds(arena, folder, "bin/link-toolkit")
               ? folder_name(arena, resolved(arena, arena_format(arena, "%s/nvvm", folder)))
               : resolved(arena, folder);
}

static const char *find_toolkit(const Options *options) {
    Arena *arena = options->arena;
    if (options->cuda_path) {
        if (!strcmp(options->cuda_path, "none")) return NULL;
        if (!holds(arena, options->cuda_path, LIBDEVICE))
            fail("'%s' is no CUDA toolkit: it lacks " LIBDEVICE, options->cuda_path);
        return toolkit_at(arena, options->cuda_path);
    }
    const char *assembler = resolved(arena, find_program(arena, "ptxas"));
    const char *candidates[] = {getenv("CUDA_PATH"),
                                getenv("CUDA_HOME"),
                                assembler ? folder_name(arena, folder_name(arena, assembler)) : NULL,
                                "/usr/local/cuda",
                                "/opt/cuda",
                                "/usr/lib/cuda"};
    for (size_t i = 0; i < ARRAY_LENGTH(candidates); i++)
        if (holds(arena, candidates[i], LIBDEVICE)) return toolkit_at(arena, candidates[i]);
    return NULL;
}

static void find_toolkit_files(const Options *options, Toolchain *toolchain) {
    Arena *arena = options->arena;
    const char *toolkit = toolchain->toolkit;
    toolchain->toolkit_libraries =
        is_cross(options)
            ? arena_format(arena, "%s/targets/%s/lib", toolkit, options->dialect.machine->toolkit_target)
            : arena_format(arena, "%s/%s", toolkit, holds(arena, toolkit, "lib64") ? "lib64" : "lib");
    toolchain->ptxas = resolved(arena, arena_format(arena, "%s/bin/ptxas", toolkit));
    if (options->link.no_cuda_library) return;
    toolchain->libdevice = arena_format(arena, "%s/" LIBDEVICE, toolkit);
    toolchain->device_runtime =
        resolved(arena, arena_format(arena, "%s/libcudadevrt.a", toolchain->toolkit_libraries));
}

Toolchain find_toolchain(const Options *options) {
    Arena *arena = options->arena;
    const char *program = resolved(arena, "/proc/self/exe");
    if (!program) fail("cannot find my own path: /proc is not mounted");
    Toolchain toolchain = {.program = program,
                           .resources = arena_format(arena, "%s/libexec/minicc",
                                                     folder_name(arena, folder_name(arena, program)))};
    // In a build tree, include/ has links to both our headers and the toolkit's; this leads to ours alone.
    const char *own_header = resolved(arena, arena_format(arena, "%s/include/stddef.h", toolchain.resources));
    if (!own_header) fail("the installation is incomplete: '%s/include' is missing", toolchain.resources);
    toolchain.headers = folder_name(arena, own_header);
    const Machine *machine = options->dialect.machine;
    toolchain.libraries =
        is_cross(options) ? arena_format(arena, "%s/targets/%s-linux/lib", toolchain.resources, machine->name)
                          : arena_format(arena, "%s/lib64", toolchain.resources);
    if (is_cross(options))
        toolchain.cross_root = resolved(arena, arena_format(arena, "/usr/%s", machine->multiarch));

    if (options->gcc_folder && !holds(arena, options->gcc_folder, "crtbegin.o"))
        fail("'%s' is no gcc installation: it lacks crtbegin.o", options->gcc_folder);
    toolchain.gcc = options->gcc_folder ? resolved(arena, options->gcc_folder)
                                        : find_gcc(arena, options->dialect.machine);
    if (options->libstdcxx_headers && !holds(arena, options->libstdcxx_headers, "vector"))
        fail("'%s' doesn't hold libstdc++'s headers", options->libstdcxx_headers);
    toolchain.libstdcxx = resolved(arena, options->libstdcxx_headers);
    if (!toolchain.libstdcxx && toolchain.gcc) toolchain.libstdcxx = libstdcxx_of(arena, toolchain.gcc);

    toolchain.toolkit = find_toolkit(options);
    if (toolchain.toolkit) find_toolkit_files(options, &toolchain);
    return toolchain;
}

void require_cross_toolchain(const Options *options, const Toolchain *toolchain) {
    const Machine *machine = options->dialect.machine;
    if (is_cross(options) && !toolchain->gcc)
        fail("cannot find the headers and libraries for %s; install %s", machine->multiarch,
             machine->cross_package);
}

Strings environment_folders(Arena *arena, const char *variable) {
    const char *value = getenv(variable);
    return split_list(arena, value ? value : "", ":");
}

typedef struct Candidate {
    IncludeFolder folder;
    struct stat status;
} Candidate;

typedef struct Search {
    Arena *arena;
    LIST(Candidate) candidates;
    Strings toolkit_folders;
} Search;

static void add_folder(Search *search, IncludeFolder folder) {
    Candidate candidate = {.folder = folder};
    if (stat(folder.path, &candidate.status) == 0 && S_ISDIR(candidate.status.st_mode))
        list_push(search->arena, &search->candidates, candidate);
}

static void add_system_folder(Search *search, const char *path) {
    add_folder(search, (IncludeFolder){.path = path, .is_system = true});
}

// Builds name a toolkit's headers with -I, NVIDIA's or the stand-in's. They are searched last all the same.
static void add_named_folders(Search *search, Strings paths, IncludeFolder kind) {
    list_each(path, paths) {
        kind.path = path;
        if (holds(search->arena, path, "cuda_runtime.h") && holds(search->arena, path, "driver_types.h"))
            list_push(search->arena, &search->toolkit_folders, path);
        else
            add_folder(search, kind);
    }
}

static void add_libstdcxx(Search *search, const Machine *machine, const char *headers) {
    Arena *arena = search->arena;
    add_system_folder(search, headers);
    Strings configurations = matching_paths(arena, headers, arena_format(arena, "%s*/bits", machine->name));
    const char *multiarch =
        arena_format(arena, "%s/%s/c++/%s", folder_name(arena, folder_name(arena, headers)),
                     machine->multiarch, base_name(headers));
    add_system_folder(search, configurations.count ? folder_name(arena, configurations.items[0]) : multiarch);
    add_system_folder(search, arena_format(arena, "%s/backward", headers));
}

// Thrust, CUB and libcu++ come from the first toolkit that has them, or else from our own copy.
static void add_cccl(Search *search, const Toolchain *toolchain) {
    Arena *arena = search->arena;
    list_each(folder, search->toolkit_folders) {
        if (holds(arena, folder, "thrust")) return; // as before CUDA 13
        if (!holds(arena, folder, "cccl/thrust")) continue;
        add_system_folder(search, arena_format(arena, "%s/cccl", folder));
        return;
    }
    add_system_folder(search, arena_format(arena, "%s/cccl/include", toolchain->resources));
}

static void add_standard_folders(Search *search, const Options *options, const Toolchain *toolchain,
                                 Language language) {
    bool is_cplusplus = language == LANGUAGE_CPLUSPLUS || language == LANGUAGE_CUDA;
    Strings extra =
        environment_folders(search->arena, is_cplusplus ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH");
    add_named_folders(search, extra, (IncludeFolder){.is_system = true});
    if (is_cplusplus && toolchain->libstdcxx && !options->no_cplusplus_includes)
        add_libstdcxx(search, options->dialect.machine, toolchain->libstdcxx);
    add_system_folder(search, toolchain->headers);
    if (language == LANGUAGE_OPENCL) return;
    require_cross_toolchain(options, toolchain);
    if (toolchain->toolkit)
        list_push(search->arena, &search->toolkit_folders,
                  arena_format(search->arena, "%s/include", toolchain->toolkit));
    add_system_folder(search, arena_format(search->arena, "%s/intrinsics/%s", toolchain->resources,
                                           options->dialect.machine->name));
    add_cccl(search, toolchain);
    add_system_folder(search, arena_format(search->arena, "%s/include",
                                           toolchain->cross_root ? toolchain->cross_root : "/usr/local"));
    add_system_folder(search,
                      arena_format(search->arena, "/usr/include/%s", options->dialect.machine->multiarch));
    add_system_folder(search, "/usr/include");
}

// As in gcc, a folder named twice keeps its first place, except that a system folder keeps its own.
static bool is_superseded(const Search *search, uint32_t index) {
    const Candidate *candidate = &search->candidates.items[index];
    list_each(other, search->candidates) {
        if (other.status.st_dev != candidate->status.st_dev ||
            other.status.st_ino != candidate->status.st_ino ||
            other.folder.is_quoted_only != candidate->folder.is_quoted_only)
            continue;
        if (other.folder.is_system != candidate->folder.is_system ? other.folder.is_system
                                                                  : other_index < index)
            return true;
    }
    return false;
}

IncludeFolders include_folders(const Options *options, const Toolchain *toolchain, Language language) {
    Search search = {.arena = options->arena};
    add_named_folders(&search, options->quoted_folders, (IncludeFolder){.is_quoted_only = true});
    add_named_folders(&search, options->user_folders, (IncludeFolder){0});
    add_named_folders(&search, environment_folders(search.arena, "CPATH"), (IncludeFolder){0});
    add_named_folders(&search, options->system_folders, (IncludeFolder){.is_system = true});
    if (!options->no_standard_includes) add_standard_folders(&search, options, toolchain, language);
    add_named_folders(&search, options->late_folders, (IncludeFolder){.is_system = true});
    list_each(path, search.toolkit_folders)
        add_folder(&search, (IncludeFolder){.path = path, .is_system = true, .is_toolkit = true});

    IncludeFolders folders = {0};
    list_each(candidate, search.candidates) {
        if (!is_superseded(&search, candidate_index)) list_push(search.arena, &folders, candidate.folder);
    }
    return folders;
}
