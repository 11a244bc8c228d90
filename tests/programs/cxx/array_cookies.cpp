// Which arrays have a cookie, as the sizes that the allocation functions see show.
#include <new>
#include <stdio.h>
#include <stdlib.h>

struct Tag {};

static void *allocate(const char *who, size_t size) {
    printf("%s %zu\n", who, size);
    return malloc(size);
}

static void release(const char *who, void *memory, size_t size) {
    printf("%s %zu\n", who, size);
    free(memory);
}

void *operator new[](size_t size, Tag) { return allocate("global", size); }

struct Sized {
    int value;
    static void *operator new[](size_t size) { return allocate("usual", size); }
    static void *operator new[](size_t size, Tag) { return allocate("placement", size); }
    static void operator delete[](void *memory, size_t size) { release("sized", memory, size); }
};

struct Derived : Sized {};

// The second parameter of this placement pair is no size.
struct Unsized {
    int value;
    static void *operator new[](size_t size, size_t, Tag) { return allocate("placement", size); }
    static void operator delete[](void *memory, size_t, Tag) { release("cleanup", memory, 0); }
    static void operator delete[](void *memory) { release("unsized", memory, 0); }
};

int main() {
    delete[] new Sized[3];
    delete[] new (Tag{}) Sized[3];
    delete[] new (Tag{}) Derived[2][2];
    delete[] ::new (Tag{}) Sized[5];
    delete[] new (7, Tag{}) Unsized[3];
    ::delete[] ::new Sized[3];
}
