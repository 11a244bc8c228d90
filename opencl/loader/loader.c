// Code and constants come first in one mapping, and variables on the pages after them.
#include "opencl/loader/processor.h"

#include <dlfcn.h>
#include <elf.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define IMAGE_SYMBOL "__minicc_image"
#define STATE_SYMBOL "__minicc_cpu"

void __clear_cache(void *start, void *end); // libgcc's

typedef enum Segment { SEGMENT_FIXED, SEGMENT_WRITABLE, SEGMENT_THREAD, SEGMENT_NONE } Segment;

typedef struct ObjectFile {
    const char *bytes;
    const Elf64_Shdr *sections;
    unsigned section_count;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    const char *names;
    size_t *offsets; // of each section in its segment
    size_t gates_offset;
} ObjectFile;

typedef struct Loader {
    LoadedCode *code;
    ThreadStorage storage;
    ObjectFile *files;
    size_t file_count;
    size_t sizes[SEGMENT_NONE];
    uint64_t starts[SEGMENT_NONE]; // that of thread-local variables is an offset in the library's block
    struct hsearch_data exports;   // from a name to its address
    void *library;
    char *thread_block;
} Loader;

static bool refuse(const Loader *loader, const char *problem) {
    snprintf(loader->code->problem, sizeof loader->code->problem, "%s", problem);
    return false;
}

static bool refuse_symbol(const Loader *loader, const char *name, const char *problem) {
    snprintf(loader->code->problem, sizeof loader->code->problem, "'%.*s' %s", (int)strcspn(name, ".$"), name,
             problem);
    return false;
}

static bool lacks_memory(const Loader *loader) { return refuse(loader, "out of memory"); }

static Segment segment_of(const Elf64_Shdr *section) {
    if (!(section->sh_flags & SHF_ALLOC) ||
        (section->sh_type != SHT_PROGBITS && section->sh_type != SHT_NOBITS))
        return SEGMENT_NONE;
    if (section->sh_flags & SHF_TLS) return SEGMENT_THREAD;
    return section->sh_flags & SHF_WRITE ? SEGMENT_WRITABLE : SEGMENT_FIXED;
}

static size_t reserve(Loader *loader, Segment segment, size_t size, size_t alignment) {
    size_t offset =
        alignment ? (loader->sizes[segment] + alignment - 1) / alignment * alignment : loader->sizes[segment];
    loader->sizes[segment] = offset + size;
    return offset;
}

static bool lay_out(Loader *loader, ObjectFile *file, const char *bytes) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    *file = (ObjectFile){bytes, (const Elf64_Shdr *)(bytes + header->e_shoff), header->e_shnum,
                         .offsets = calloc(header->e_shnum, sizeof(size_t))};
    if (!file->offsets) return lacks_memory(loader);
    for (unsigned i = 0; i < file->section_count; i++) {
        const Elf64_Shdr *section = &file->sections[i];
        if (segment_of(section) != SEGMENT_NONE)
            file->offsets[i] = reserve(loader, segment_of(section), section->sh_size, section->sh_addralign);
        if (section->sh_type != SHT_SYMTAB) continue;
        file->symbols = (const Elf64_Sym *)(bytes + section->sh_offset);
        file->symbol_count = section->sh_size / sizeof(Elf64_Sym);
        file->names = bytes + file->sections[section->sh_link].sh_offset;
    }
    file->gates_offset = reserve(loader, SEGMENT_FIXED, file->symbol_count * sizeof(Gate), sizeof(Gate));
    return true;
}

// The mapping starts with the ThreadIndex of the library's block.
static bool map_segments(Loader *loader) {
    LoadedCode *code = loader->code;
    ThreadIndex index = {0};
    Dl_info self;
    if (loader->sizes[SEGMENT_THREAD] > loader->storage.room_size)
        return refuse(loader, "the kernels have more local memory than the device");
    dladdr((void *)loader_load, &self);
    loader->library = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (!loader->library || dlinfo(loader->library, RTLD_DI_TLS_MODID, &index.module) ||
        dlinfo(loader->library, RTLD_DI_TLS_DATA, (void *)&loader->thread_block))
        return refuse(loader, "the driver can't find its own library");
    size_t fixed_size = reserve(loader, SEGMENT_FIXED, 0, (size_t)sysconf(_SC_PAGESIZE));
    size_t size = fixed_size + loader->sizes[SEGMENT_WRITABLE];
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return lacks_memory(loader);
    *code = (LoadedCode){start, size, .problem = ""};
    memcpy(start, &index, sizeof index);
    loader->starts[SEGMENT_FIXED] = (uintptr_t)start;
    loader->starts[SEGMENT_WRITABLE] = (uintptr_t)start + fixed_size;
    loader->starts[SEGMENT_THREAD] = (uint64_t)(loader->storage.room - loader->thread_block);
    return true;
}

static uint64_t section_start(const Loader *loader, const ObjectFile *file, unsigned index) {
    return loader->starts[segment_of(&file->sections[index])] + file->offsets[index];
}

static bool is_placed(const ObjectFile *file, const Elf64_Sym *symbol) {
    return symbol->st_shndx < file->section_count &&
           segment_of(&file->sections[symbol->st_shndx]) != SEGMENT_NONE;
}

static uint64_t own_value(const Loader *loader, const ObjectFile *file, const Elf64_Sym *symbol) {
    return section_start(loader, file, symbol->st_shndx) + symbol->st_value;
}

static bool publish(Loader *loader, const ObjectFile *file, const void **image) {
    for (unsigned i = 0; i < file->section_count; i++) {
        const Elf64_Shdr *section = &file->sections[i];
        if (segment_of(section) < SEGMENT_THREAD && section->sh_type == SHT_PROGBITS)
            memcpy((char *)section_start(loader, file, i), file->bytes + section->sh_offset,
                   section->sh_size);
    }
    for (const Elf64_Sym *symbol = file->symbols; symbol < file->symbols + file->symbol_count; symbol++) {
        if (!is_placed(file, symbol)) continue;
        ENTRY entry = {(char *)file->names + symbol->st_name, (void *)own_value(loader, file, symbol)},
              *known;
        if (strcmp(entry.key, IMAGE_SYMBOL) == 0) *image = entry.data;
        if (ELF64_ST_BIND(symbol->st_info) == STB_LOCAL) continue;
        if (!hsearch_r(entry, ENTER, &known, &loader->exports)) return lacks_memory(loader);
        if (known->data != entry.data && ELF64_ST_BIND(symbol->st_info) != STB_WEAK)
            return refuse_symbol(loader, entry.key, "is defined more than once");
    }
    return true;
}

// The program's own names have a suffix, so they never find a library's.
static bool resolve(Loader *loader, const ObjectFile *file, const Elf64_Sym *symbol, Relocation *relocation) {
    const char *name = file->names + symbol->st_name;
    ENTRY *known;
    if (ELF64_ST_BIND(symbol->st_info) == STB_LOCAL) {
        relocation->value = own_value(loader, file, symbol);
    } else if (strcmp(name, STATE_SYMBOL) == 0) {
        relocation->value = (uint64_t)((char *)loader->storage.state - loader->thread_block);
    } else if (hsearch_r((ENTRY){(char *)name, NULL}, FIND, &known, &loader->exports)) {
        relocation->value = (uintptr_t)known->data;
    } else {
        relocation->value = (uintptr_t)dlsym(loader->library, name);
        relocation->is_far = true;
        if (!relocation->value && ELF64_ST_BIND(symbol->st_info) != STB_WEAK)
            return refuse_symbol(loader, name, "is used, but no part of the program defines it");
    }
    return true;
}

static bool relocate_section(Loader *loader, const ObjectFile *file, const Elf64_Shdr *table) {
    const Elf64_Rela *rows = (const Elf64_Rela *)(file->bytes + table->sh_offset);
    Gate *gates = (Gate *)(loader->code->start + file->gates_offset);
    for (const Elf64_Rela *row = rows; row < rows + table->sh_size / sizeof *rows; row++) {
        const Elf64_Sym *symbol = &file->symbols[ELF64_R_SYM(row->r_info)];
        Relocation relocation = {.type = ELF64_R_TYPE(row->r_info),
                                 .place = (char *)section_start(loader, file, table->sh_info) + row->r_offset,
                                 .addend = row->r_addend,
                                 .gate = &gates[ELF64_R_SYM(row->r_info)],
                                 .thread_block = (const ThreadIndex *)loader->code->start};
        if (!resolve(loader, file, symbol, &relocation)) return false;
        if (!processor_relocate(&relocation))
            return refuse_symbol(loader, file->names + symbol->st_name, "is out of the code's reach");
    }
    return true;
}

static bool relocate(Loader *loader, const ObjectFile *file) {
    for (const Elf64_Shdr *table = file->sections; table < file->sections + file->section_count; table++) {
        bool is_needed =
            table->sh_type == SHT_RELA && segment_of(&file->sections[table->sh_info]) < SEGMENT_THREAD;
        if (is_needed && !relocate_section(loader, file, table)) return false;
    }
    return true;
}

static bool link_objects(Loader *loader, const char *const *objects, const void **images) {
    size_t symbol_count = 0;
    for (size_t i = 0; i < loader->file_count; i++) {
        if (!lay_out(loader, &loader->files[i], objects[i])) return false;
        symbol_count += loader->files[i].symbol_count;
    }
    if (!hcreate_r(2 * symbol_count, &loader->exports)) return lacks_memory(loader);
    if (!map_segments(loader)) return false;
    for (size_t i = 0; i < loader->file_count; i++)
        if (!publish(loader, &loader->files[i], &images[i])) return false;
    for (size_t i = 0; i < loader->file_count; i++)
        if (!relocate(loader, &loader->files[i])) return false;
    char *start = loader->code->start;
    __clear_cache(start, start + loader->sizes[SEGMENT_FIXED]);
    return mprotect(start, loader->sizes[SEGMENT_FIXED], PROT_READ | PROT_EXEC) == 0 ||
           refuse(loader, "the system doesn't let this process make code");
}

bool loader_load(LoadedCode *code, const char *const *objects, size_t count, ThreadStorage storage,
                 const void **images) {
    Loader loader = {code, storage, calloc(count, sizeof(ObjectFile)), count,
                     .sizes[SEGMENT_FIXED] = sizeof(ThreadIndex)};
    *code = (LoadedCode){0};
    if (!loader.files) return lacks_memory(&loader);
    bool is_loaded = link_objects(&loader, objects, images);
    for (size_t i = 0; i < count; i++) free(loader.files[i].offsets);
    free(loader.files);
    hdestroy_r(&loader.exports);
    if (loader.library) dlclose(loader.library);
    if (!is_loaded) loader_unload(code);
    return is_loaded;
}

void loader_unload(LoadedCode *code) {
    if (code->start) munmap(code->start, code->size);
    code->start = NULL;
}
