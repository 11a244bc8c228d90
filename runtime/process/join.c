// One runtime for a process, though each executable and shared library carries a copy.
//
// Every public call jumps through a table (calls.s). When a copy is loaded, it looks for the first one in the
// process that has all its calls, and fills its table from that one's. An ELF note leads to each table, so
// this depends on no dynamic symbol, however the program was linked. This file is what each copy keeps for
// itself.
#include "runtime/core/core.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#define HIDDEN __attribute__((visibility("hidden")))
#define PROTECTED __attribute__((visibility("protected")))

// Later releases read this, so it never changes. Each offset counts from its own field.
typedef struct Note {
    ElfW(Nhdr) header;
    char owner[8];
    int names_offset; // in order, each ended by a NUL, and the last empty
    int calls_offset;
} Note;

HIDDEN extern const Note minicc_note;

// Kernels find shared memory by its distance from this, so each library needs its own.
PROTECTED __thread MiniccCpuState __minicc_cpu;

// The path by which the copy that serves this one was loaded, and whether that is this copy.
static const char *server_path;
static bool is_server;

static const char *names_of(const Note *note) {
    return (const char *)&note->names_offset + note->names_offset;
}

static void **calls_of(const Note *note) {
    return (void **)((const char *)&note->calls_offset + note->calls_offset);
}

// Whether the other copy has all our calls. If `calls` is given, they are stored there.
static bool find_calls(const Note *other, void **calls) {
    const char *theirs = names_of(other);
    void **call = calls_of(other);
    for (const char *ours = names_of(&minicc_note); *ours; ours += strlen(ours) + 1) {
        for (; *theirs && strcmp(theirs, ours) != 0; theirs += strlen(theirs) + 1) call++;
        if (!*theirs) return false;
        if (calls) *calls++ = *call;
    }
    return true;
}

static size_t padded(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static const Note *note_in(const char *start, const ElfW(Phdr) * segment) {
    size_t unit = segment->p_align == 8 ? 8 : 4;
    for (size_t offset = 0; offset + sizeof(Note) <= segment->p_memsz;) {
        const Note *note = (const Note *)(start + offset);
        if (memcmp(note, &minicc_note, offsetof(Note, names_offset)) == 0) return note;
        offset +=
            padded(padded(sizeof note->header + note->header.n_namesz, unit) + note->header.n_descsz, unit);
    }
    return NULL;
}

static int join_if_able(struct dl_phdr_info *file, size_t size, void *unused) {
    (void)size, (void)unused;
    for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum;
         segment++) {
        const Note *note = segment->p_type == PT_NOTE
                               ? note_in((const char *)(file->dlpi_addr + segment->p_vaddr), segment)
                               : NULL;
        if (!note || !find_calls(note, NULL)) continue;
        server_path = file->dlpi_name;
        is_server = note == &minicc_note;
        return find_calls(note, calls_of(&minicc_note));
    }
    return false;
}

// Only constructors call this, and the loader runs those one at a time.
static void join(void) {
    if (!server_path) dl_iterate_phdr(join_if_able, NULL);
}

// A library that serves others, or has handed out memory and started threads, must outlive its dlclose.
static void start(void) {
    join();
    if (is_server && *server_path) dlopen(server_path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

// Before MINICC_IMAGE_PRIORITY, and so before any constructor of the program's.
__attribute__((used, section(".init_array.00100"))) static void (*start_entry)(void) = start;

static MiniccCpuState *find_cpu_state(void) { return &__minicc_cpu; }

// A library with images of version 1 has a runtime that joins none. It calls ours if that comes first among
// the dynamic symbols, and its constructors may run before ours.
PROTECTED void __minicc_register_image_v1(const ImageV1 *source) {
    join();
    __minicc_add_image(source, find_cpu_state);
}

PROTECTED void __minicc_unregister_image_v1(const ImageV1 *source) { __minicc_remove_image(source); }

// Hidden, so that whatever has such an image gets a whole runtime that can read it, and not parts of a
// library's older one.
HIDDEN void __minicc_register_image_v2(const MiniccImage *source) {
    __minicc_add_image(source, find_cpu_state);
}

HIDDEN void __minicc_unregister_image_v2(const MiniccImage *source) { __minicc_remove_image(source); }
