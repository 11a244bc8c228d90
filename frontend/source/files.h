// The contents of source files, read once and shared by both sides of a compilation.
#pragma once

#include "frontend/base/base.h"

#include <pthread.h>

// Never changes once it is loaded.
typedef struct FileContents {
    const char *text; // terminated; without a byte order mark, and with every line ended by '\n' alone
    uint32_t length;
    int error;           // the errno value if the file couldn't be read
    const char *problem; // why it can't be compiled, or null
    uint64_t device, inode;
} FileContents;

typedef struct FileStore {
    pthread_mutex_t lock;
    Arena arena;
    Map by_path;
    struct StoredFile *newest;
    bool is_sealed;
} FileStore;

void file_store_init(FileStore *store);
void file_store_release(FileStore *store);
// Failures are remembered too. The path "-" is standard input.
const FileContents *file_store_read(FileStore *store, const char *path);
// Makes the path read as this text, whatever is on disk.
void file_store_provide(FileStore *store, const char *path, const char *text);

// A store that is restored has the saved one's files under the same paths, and reads nothing from disk. It
// keeps pointers into the bytes.
void file_store_save(const FileStore *store, Text *bytes);
void file_store_restore(FileStore *store, const char *bytes);
