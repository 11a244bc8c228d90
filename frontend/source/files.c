#include "frontend/source/files.h"

#include "frontend/base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 1 << 29, FIRST_STREAM_CAPACITY = 1 << 16 };

typedef struct StoredFile {
    FileContents contents;
    const char *path;
    struct StoredFile *same_hash, *older;
} StoredFile;

void file_store_init(FileStore *store) { *store = (FileStore){.lock = PTHREAD_MUTEX_INITIALIZER}; }

void file_store_release(FileStore *store) { arena_release(&store->arena); }

static const char *encoding_problem(const char *bytes, size_t length) {
    if (length >= 4 && (!memcmp(bytes, "\xFF\xFE\0\0", 4) || !memcmp(bytes, "\0\0\xFE\xFF", 4)))
        return "it is encoded as UTF-32; save it as UTF-8";
    bool has_mark = length >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2));
    bool alternates =
        length >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
    if (has_mark || alternates) return "it is encoded as UTF-16; save it as UTF-8";
    if (length >= 4 && !memcmp(bytes, "\177ELF", 4))
        return "it is an object file or a program, not source text";
    if (memchr(bytes, '\0', length)) return "it holds a null byte, so it looks like a binary file";
    return NULL;
}

static size_t normalize_line_ends(char *bytes, size_t length) {
    char *out = memchr(bytes, '\r', length);
    if (!out) return length;
    for (const char *in = out; in < bytes + length; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    return out - bytes;
}

// The buffer has room for a terminator.
static void take_text(FileContents *contents, char *bytes, size_t length) {
    bytes[length] = '\0';
    contents->problem = encoding_problem(bytes, length);
    if (length >= 3 && !memcmp(bytes, "\xEF\xBB\xBF", 3)) {
        bytes += 3;
        length -= 3;
    }
    length = normalize_line_ends(bytes, length);
    if (length && bytes[length - 1] == '\x1A') length--; // the end-of-file mark of DOS editors
    bytes[length] = '\0';
    contents->text = bytes;
    contents->length = (uint32_t)length;
}

// Returns an errno value.
static int read_descriptor(Arena *arena, int descriptor, FileContents *contents) {
    struct stat status;
    if (fstat(descriptor, &status)) return errno;
    contents->device = status.st_dev;
    contents->inode = status.st_ino;
    if (status.st_size > MAX_FILE_SIZE) return EFBIG;

    bool has_size = S_ISREG(status.st_mode) && status.st_size;
    size_t capacity = has_size ? (size_t)status.st_size : FIRST_STREAM_CAPACITY, length = 0;
    char *bytes = has_size ? arena_allocate(arena, capacity + 1) : arena_resize(arena, NULL, capacity + 1);
    while (length < capacity) {
        ssize_t count = read(descriptor, bytes + length, capacity - length);
        if (count < 0) return errno;
        if (count == 0) break;
        length += count;
        if (length < capacity || has_size) continue;
        if (capacity >= MAX_FILE_SIZE) return EFBIG;
        capacity *= 2;
        bytes = arena_resize(arena, bytes, capacity + 1);
    }
    take_text(contents, bytes, length);
    return 0;
}

static void load(Arena *arena, const char *path, FileContents *contents) {
    bool is_standard_input = !strcmp(path, "-");
    int descriptor = is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    contents->error = descriptor < 0 ? errno : read_descriptor(arena, descriptor, contents);
    if (descriptor >= 0 && !is_standard_input) close(descriptor);
    if (contents->error) contents->problem = strerror(contents->error);
}

static FileContents *find_or_add(FileStore *store, const char *path) {
    size_t length = strlen(path);
    const void *key = (const void *)(uintptr_t)(hash_bytes(path, length) | 1);
    StoredFile *first = map_get(&store->by_path, key);
    for (StoredFile *file = first; file; file = file->same_hash)
        if (!strcmp(file->path, path)) return &file->contents;
    StoredFile *file = arena_new(&store->arena, StoredFile);
    file->path = arena_copy(&store->arena, path, length + 1);
    file->same_hash = first;
    file->older = store->newest;
    store->newest = file;
    map_put(&store->arena, &store->by_path, key, file);
    return &file->contents;
}

// Most headers are sought in many folders that lack even their subfolder.
static bool lacks_folder(FileStore *store, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash || !slash[1]) return false;
    const char *name = arena_format(&store->arena, "%.*s/", (int)(slash - path), path);
    FileContents *folder = find_or_add(store, name);
    if (!folder->error) {
        int error = access(name, F_OK) ? errno : EISDIR;
        *folder = (FileContents){.error = error, .problem = strerror(error)};
    }
    return folder->error == ENOENT;
}

// The sides ask for the same files at the same moments, and a read takes less time than falling asleep does.
static void lock_briefly(FileStore *store) {
    enum { MOST_TRIES = 256 };
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (!pthread_mutex_trylock(&store->lock)) return;
        sched_yield();
    }
    pthread_mutex_lock(&store->lock);
}

const FileContents *file_store_read(FileStore *store, const char *path) {
    lock_briefly(store);
    FileContents *contents = find_or_add(store, path);
    if (!contents->text && !contents->error && (store->is_sealed || lacks_folder(store, path)))
        *contents = (FileContents){.error = ENOENT, .problem = strerror(ENOENT)};
    if (!contents->text && !contents->error) load(&store->arena, path, contents);
    pthread_mutex_unlock(&store->lock);
    return contents;
}

void file_store_provide(FileStore *store, const char *path, const char *text) {
    pthread_mutex_lock(&store->lock);
    FileContents *contents = find_or_add(store, path);
    size_t length = strlen(text);
    *contents = (FileContents){.inode = store->by_path.count};
    take_text(contents, arena_copy(&store->arena, text, length + 1), length);
    pthread_mutex_unlock(&store->lock);
}

// For each file: its path, its identity and its text. An empty path ends them.
void file_store_save(const FileStore *store, Text *bytes) {
    for (const StoredFile *file = store->newest; file; file = file->older) {
        const FileContents *contents = &file->contents;
        if (!contents->text || !*file->path) continue;
        uint64_t identity[] = {contents->device, contents->inode};
        text_append_bytes(bytes, file->path, strlen(file->path) + 1);
        text_append_bytes(bytes, (const char *)identity, sizeof identity);
        text_append_bytes(bytes, contents->text, strlen(contents->text) + 1);
    }
    text_append_bytes(bytes, "", 1);
}

void file_store_restore(FileStore *store, const char *bytes) {
    store->is_sealed = true;
    while (*bytes) {
        uint64_t identity[2];
        const char *text = bytes + strlen(bytes) + 1 + sizeof identity;
        memcpy(identity, text - sizeof identity, sizeof identity);
        uint32_t length = (uint32_t)strlen(text);
        *find_or_add(store, bytes) =
            (FileContents){.text = text, .length = length, .device = identity[0], .inode = identity[1]};
        bytes = text + length + 1;
    }
}
