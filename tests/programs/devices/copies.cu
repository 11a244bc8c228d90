// Copies and fills of every kind of size and alignment move just their own bytes.
#include <cstdio>
#include <cstring>

enum { ROOM = 4096 };

template <class Element, int count, int align> struct alignas(align) Record {
    Element cells[count];
};

template <class Type> __host__ __device__ void shuffle(unsigned char *memory, unsigned char *near, int index) {
    Type *far = (Type *)memory, *staged = (Type *)near;
    far[1] = far[0];
    far[index] = far[index + (index > 100)];
    Type changed = far[2], indexed = far[3];
    changed.cells[0]++;
    indexed.cells[index % (sizeof indexed.cells / sizeof *indexed.cells)]++;
    far[2] = indexed;
    *staged = changed;
    far[4] = Type{};
    memset(&far[5], index, sizeof(Type));
    Type again = staged[index > 100];
    again.cells[0] *= 3;
    far[6] = again;
}

template <class Type> __global__ void kernel(unsigned char *memory, int index) {
    __shared__ Type near;
    shuffle<Type>(memory, (unsigned char *)&near, index);
}

template <class Element, int count, int align = alignof(Element)> void compare(unsigned char *memory) {
    using Type = Record<Element, count, align>;
    static_assert(8 * sizeof(Type) <= ROOM);
    alignas(16) unsigned char expected[ROOM], near[sizeof(Type)];
    for (int i = 0; i < ROOM; i++) memory[i] = expected[i] = i * 7 + i / 251;
    shuffle<Type>(expected, near, 7);
    kernel<Type><<<1, 1>>>(memory, 7);
    cudaDeviceSynchronize();
    printf("%zu bytes at %d: %s\n", sizeof(Type), align, memcmp(memory, expected, ROOM) ? "differ" : "agree");
}

int main() {
    unsigned char *memory;
    cudaMallocManaged(&memory, ROOM);
    compare<unsigned char, 4, 4>(memory);
    compare<unsigned char, 13>(memory);
    compare<unsigned char, 131>(memory);
    compare<unsigned short, 4, 8>(memory);
    compare<unsigned short, 51>(memory);
    compare<unsigned short, 101>(memory);
    compare<unsigned, 8, 16>(memory);
    compare<unsigned, 31>(memory);
    compare<unsigned, 32>(memory);
    compare<unsigned, 64, 16>(memory);
    compare<unsigned, 99>(memory);
    compare<unsigned long, 4, 16>(memory);
    compare<unsigned long, 21>(memory);
    compare<unsigned long, 64, 16>(memory);
}
