#include "tools/minicc/link/link.h"

#include "tools/minicc/process/process.h"

#include <elf.h>
#include <string.h>

typedef struct Command {
    Arena *arena;
    Strings words;
} Command;

#define ADD(command, ...) add_words(command, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(Command *command, const char *const *words) {
    for (; *words; words++) list_push(command->arena, &command->words, *words);
}

static bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

static void note_undefined_symbol(LinkNeeds *needs, const char *name) {
    needs->libgomp |= starts_with(name, "omp_") || starts_with(name, "GOMP_");
    needs->libatomic |= starts_with(name, "__atomic_");
    needs->libstdcxx |= starts_with(name, "_Z") || starts_with(name, "__gxx_") ||
                        starts_with(name, "__dynamic_cast") || starts_with(name, "__once_") ||
                        (starts_with(name, "__cxa_") && strcmp(name, "__cxa_atexit") != 0);
}

void link_add_object(Link *link, const char *name, Output object) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)object.bytes;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(object.bytes + header->e_shoff);
    size_t section_count = header->e_shnum ? header->e_shnum : sections[0].sh_size;
    for (const Elf64_Shdr *section = sections; section < sections + section_count; section++) {
        if (section->sh_type != SHT_SYMTAB) continue;
        const Elf64_Sym *symbols = (const Elf64_Sym *)(object.bytes + section->sh_offset);
        const char *names = object.bytes + sections[section->sh_link].sh_offset;
        for (size_t i = 0; i < section->sh_size / sizeof *symbols; i++)
            // A device side names its host's stubs weakly, and such a name draws nothing from a library.
            if (symbols[i].st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbols[i].st_info) != STB_WEAK)
                note_undefined_symbol(&link->needs, names + symbols[i].st_name);
    }
    list_push(link->options->arena, &link->inputs, write_scratch_file(link->scratch, name, object));
}

// Whichever runtime a build names, it gets ours, which is linked last.
static bool names_cuda_runtime(const char *word) {
    const char *name = base_name(word);
    if (!starts_with(name, "-l") && !starts_with(name, "lib")) return false;
    name += name[0] == '-' ? 2 : 3;
    size_t length = strcspn(name, ".");
    static const char *const runtimes[] = {"cudart", "cudart_static", "cudadevrt"};
    for (size_t i = 0; i < ARRAY_LENGTH(runtimes); i++)
        if (strlen(runtimes[i]) == length && starts_with(name, runtimes[i])) return true;
    return false;
}

void link_add_input(Link *link, Input input) {
    if (names_cuda_runtime(input.text) && !link->options->link.no_cuda_library) return;
    if (strcmp(input.text, "-lm") != 0) link->needs = (LinkNeeds){true, true, true};
    list_push(link->options->arena, &link->inputs, input.text);
}

// Each of binutils' programs serves one machine, and mold serves all.
static const char *find_tool(const Options *options, const char *const *names, const char *package) {
    Arena *arena = options->arena;
    const Machine *machine = options->dialect.machine;
    for (const char *const *name = names; *name; name++) {
        bool has_prefix = is_cross(options) && is_listed(*name, "ld ld.bfd ld.gold ar");
        const char *path =
            find_program(arena, has_prefix ? arena_format(arena, "%s-%s", machine->multiarch, *name) : *name);
        if (path) return path;
    }
    fail("cannot find '%s'; install %s", names[0], is_cross(options) ? machine->cross_package : package);
}

static const char *find_linker(const Options *options) {
    const char *chosen = options->link.linker;
    if (!chosen)
        return find_tool(options, (const char *[]){"ld.mold", "ld.gold", "ld", NULL}, "mold or binutils");
    if (strchr(chosen, '/')) return chosen;
    return find_tool(options, (const char *[]){arena_format(options->arena, "ld.%s", chosen), NULL},
                     "that linker");
}

static const char *find_libc_folder(const Link *link) {
    Arena *arena = link->options->arena;
    const Machine *machine = link->options->dialect.machine;
    const char *root = link->toolchain->cross_root,
               *multiarch = arena_format(arena, "/usr/lib/%s", machine->multiarch);
    const char *native[] = {multiarch, "/usr/lib64", "/usr/lib", NULL};
    const char *cross[] = {root ? arena_format(arena, "%s/lib", root) : multiarch, multiarch, NULL};
    for (const char **folder = is_cross(link->options) ? cross : native; *folder; folder++)
        if (path_exists(arena_format(arena, "%s/crti.o", *folder))) return *folder;
    fail("cannot find the C library's start files; install %s",
         is_cross(link->options) ? machine->cross_package : "libc6-dev");
}

static void add_file(Command *command, const char *folder, const char *name) {
    ADD(command, arena_format(command->arena, "%s/%s", folder, name));
}

static void add_folder(Command *command, const char *folder) {
    ADD(command, arena_format(command->arena, "-L%s", folder));
}

// The program remembers where the toolkit is only if it takes a library from there.
static void add_toolkit_folders(Command *command, const Link *link) {
    Arena *arena = command->arena;
    const char *folder = link->toolchain->toolkit_libraries;
    add_folder(command, folder);
    add_folder(command, arena_format(arena, "%s/stubs", folder));
    list_each(input, link->inputs) {
        if (!starts_with(input, "-l") || !path_exists(arena_format(arena, "%s/lib%s.so", folder, input + 2)))
            continue;
        ADD(command, "-rpath", folder);
        break;
    }
}

static void add_folders(Command *command, const Link *link, const char *libc) {
    Strings from_environment = environment_folders(command->arena, "LIBRARY_PATH");
    list_each(folder, link->options->link.folders) add_folder(command, folder);
    list_each(folder, from_environment) add_folder(command, folder);
    add_folder(command, link->toolchain->gcc);
    add_folder(command, libc);
    if (is_cross(link->options))
        ADD(command,
            arena_format(command->arena, "-L/usr/lib/%s", link->options->dialect.machine->multiarch));
    else
        ADD(command, "-L/usr/local/lib", "-L/usr/lib");
    if (link->toolchain->toolkit) add_toolkit_folders(command, link);
}

// It must be the first library, and the program starts it before any constructor.
static void add_address_sanitizer(Command *command, const Link *link) {
    const LinkOptions *options = &link->options->link;
    if (options->is_static) fail("-fsanitize=address cannot be linked with -static");
    if (!path_exists(arena_format(command->arena, "%s/libasan.so", link->toolchain->gcc)))
        fail("-fsanitize=address needs gcc's libasan, which '%s' lacks", link->toolchain->gcc);
    if (!options->is_shared) add_file(command, link->toolchain->gcc, "libasan_preinit.o");
    ADD(command, "--no-as-needed", "-lasan", "--as-needed");
}

static void add_runtime(Command *command, const Link *link) {
    const Machine *machine = link->options->dialect.machine;
    const char *path = arena_format(command->arena, "%s/libcudart.a", link->toolchain->libraries);
    if (is_cross(link->options) && !path_exists(path))
        fail("this minicc has no runtime for %s; build it again where %s is installed", machine->multiarch,
             machine->cross_package);
    ADD(command, path);
}

static void add_default_libraries(Command *command, const Link *link) {
    const LinkOptions *options = &link->options->link;
    ADD(command, "--as-needed");
    if (!options->no_cuda_library) add_runtime(command, link);
    const char *gcc = link->toolchain->gcc;
    if (link->needs.libstdcxx && link->toolchain->libstdcxx)
        ADD(command, options->static_libstdcxx ? "-l:libstdc++.a" : "-lstdc++");
    if (link->needs.libatomic && path_exists(arena_format(command->arena, "%s/libatomic.a", gcc)))
        ADD(command, "-latomic");
    if (link->options->codegen.host.counts_arcs) ADD(command, "-lgcov");
    if (link->needs.libgomp && path_exists(arena_format(command->arena, "%s/libgomp.a", gcc)))
        ADD(command, "-lgomp");
    ADD(command, "-lm", "--start-group", "-lgcc",
        options->is_static || options->static_libgcc ? "-lgcc_eh" : "-lgcc_s", "-lc", "--end-group");
}

static void add_mode(Command *command, const Machine *machine, const LinkOptions *options) {
    ADD(command, "-m", machine->linker_emulation, "--eh-frame-hdr", "--hash-style=gnu", "-z", "relro",
        "--as-needed", machine->linker_option);
    if (options->is_shared)
        ADD(command, "-shared");
    else if (options->is_static)
        ADD(command, "-static");
    else
        ADD(command, "-dynamic-linker", machine->dynamic_linker, options->no_pie ? NULL : "-pie");
}

static void run_to_output(const Link *link, Command *command, const char *staged, const char *output) {
    list_push(command->arena, &command->words, NULL);
    // CMake takes the first linker that -v shows for the one that makes programs.
    bool is_shown = link->options->verbose && link->options->stage != STAGE_OBJECT;
    if (run_program(command->words.items, is_shown) != 0)
        fail("%s could not make '%s'", base_name(command->words.items[0]), output);
    commit_output(link->scratch, staged, output);
}

// For nvcc, the place of a library on the command line doesn't matter.
static void add_inputs(Command *command, const Link *link) {
    bool is_unordered = link->options->as_nvcc;
    if (is_unordered) ADD(command, "--start-group");
    list_each(input, link->inputs) {
        if (!is_unordered || !starts_with(input, "-l")) ADD(command, input);
    }
    if (!is_unordered) return;
    list_each(input, link->inputs) {
        if (starts_with(input, "-l")) ADD(command, input);
    }
    ADD(command, "--end-group");
}

void link_program(const Link *link, const char *output) {
    const LinkOptions *options = &link->options->link;
    Command command = {.arena = link->options->arena};
    const Machine *machine = link->options->dialect.machine;
    require_cross_toolchain(link->options, link->toolchain);
    const char *gcc = link->toolchain->gcc, *libc = find_libc_folder(link);
    if (!gcc) fail("cannot find gcc's start files and libraries; install g++ or libstdc++-dev");
    bool is_movable = options->is_shared || !(options->no_pie || options->is_static);
    const char *staged = stage_output(link->scratch, output);

    ADD(&command, find_linker(link->options), "-o", staged);
    add_mode(&command, machine, options);
    if (!options->no_start_files) {
        const char *fixed_begin = options->is_static ? "crtbeginT.o" : "crtbegin.o";
        const char *start = is_movable ? "Scrt1.o" : "crt1.o";
        if (!options->is_shared)
            add_file(&command, libc, link->options->codegen.host.counts_calls ? "gcrt1.o" : start);
        add_file(&command, libc, "crti.o");
        add_file(&command, gcc, is_movable ? "crtbeginS.o" : fixed_begin);
    }
    add_folders(&command, link, libc);
    if (link->options->codegen.host.checks_addresses) add_address_sanitizer(&command, link);
    add_inputs(&command, link);
    if (!options->no_default_libraries) add_default_libraries(&command, link);
    if (!options->no_start_files) {
        add_file(&command, gcc, is_movable ? "crtendS.o" : "crtend.o");
        add_file(&command, libc, "crtn.o");
    }
    run_to_output(link, &command, staged, output);
}

// binutils' own linker comes first here: mold's -r is not yet as complete.
void link_relocatable(const Link *link, const char *output) {
    Command command = {.arena = link->options->arena};
    const char *staged = stage_output(link->scratch, output);
    ADD(&command, find_tool(link->options, (const char *[]){"ld", "ld.mold", NULL}, "binutils"), "-r", "-o",
        staged);
    list_each(input, link->inputs) ADD(&command, input);
    run_to_output(link, &command, staged, output);
}

void link_archive(const Link *link, const char *output) {
    Command command = {.arena = link->options->arena};
    const char *staged = stage_output(link->scratch, output);
    const char *archiver = link->options->link.archiver ? link->options->link.archiver : "ar";
    if (!strchr(archiver, '/'))
        archiver = find_tool(link->options, (const char *[]){archiver, NULL}, "binutils");
    ADD(&command, archiver, "qcsD", staged);
    list_each(input, link->inputs) {
        if (input[0] != '-') ADD(&command, input);
    }
    run_to_output(link, &command, staged, output);
}

void link_add_image(Link *link, const char *kind, Architecture architecture, Output code) {
    Arena *arena = link->options->arena;
    list_push(arena, &link->inputs,
              arena_format(arena, "--image3=kind=%s,sm=%s,file=%s", kind,
                           architecture_digits(arena, architecture),
                           write_scratch_file(link->scratch, kind, code)));
}

// NVIDIA doesn't publish the format.
void link_fatbin(const Link *link, const char *output) {
    Command command = {.arena = link->options->arena};
    if (!link->toolchain->ptxas)
        fail("-fatbin for several architectures needs the program fatbinary of a CUDA toolkit");
    const char *staged = stage_output(link->scratch, output);
    add_file(&command, link->toolchain->toolkit, "bin/fatbinary");
    ADD(&command, "-64", arena_format(command.arena, "--create=%s", staged));
    list_each(input, link->inputs) ADD(&command, input);
    run_to_output(link, &command, staged, output);
}
