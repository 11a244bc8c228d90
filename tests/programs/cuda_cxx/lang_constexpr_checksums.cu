// constexpr tables in __constant__ memory, namespaces and ADL, enum class, range-for and structured bindings.
// flags:
// flags: -O2
#include <stdio.h>

namespace util {
template <class T, int N> struct Table {
    T item[N]{};
    __host__ __device__ constexpr T &operator[](int i) { return item[i]; }
    __host__ __device__ constexpr const T &operator[](int i) const { return item[i]; }
};
template <class T> struct Span {
    T *first;
    int count;
    __host__ __device__ Span(T *first, int count) : first(first), count(count) {}
};
template <class T> __host__ __device__ T *begin(Span<T> s) { return s.first; }
template <class T> __host__ __device__ T *end(Span<T> s) { return s.first + s.count; }
inline namespace literals {
constexpr int operator""_KiB(unsigned long long n) { return int(n * 1024); }
}
}

namespace sums::crc {
constexpr util::Table<unsigned, 256> make_table(unsigned polynomial) {
    util::Table<unsigned, 256> t;
    for (int i = 0; i < 256; i++) {
        unsigned c = i;
        for (int k = 0; k < 8; k++) c = c & 1 ? polynomial ^ (c >> 1) : c >> 1;
        t[i] = c;
    }
    return t;
}
static_assert(make_table(0xEDB8'8320)[255] == 0x2D02'EF8D);
__constant__ util::Table<unsigned, 256> tables[2] = {make_table(0xEDB8'8320), make_table(0x82F6'3B78)};

struct State { int table; unsigned value = ~0u; };
__device__ void feed(State &s, unsigned char b) { s.value = tables[s.table][(s.value ^ b) & 0xff] ^ (s.value >> 8); }
__device__ unsigned finish(const State &s) { return ~s.value; }
}

namespace sums::adler {
class State {
    unsigned a = 1, b = 0;
    static constexpr unsigned modulus = 65521;
    friend __device__ void feed(State &s, unsigned char byte) {
        s.a = (s.a + byte) % modulus;
        s.b = (s.b + s.a) % modulus;
    }
    friend __device__ unsigned finish(const State &s) { return s.b << 16 | s.a; }
};
}

enum class Method : unsigned char { Crc32, Castagnoli, Adler = 0b1000 };

namespace {
struct Digest { unsigned value; short zeros; bool odd; };

template <class State> __device__ Digest digest(State state, util::Span<const unsigned char> bytes) {
    short zeros = 0;
    for (auto byte : bytes) {
        feed(state, byte);
        zeros += byte == 0;
    }
    unsigned value = finish(state);
    return {value, zeros, (__popc(value) & 1) != 0};
}

__global__ void checksum(Method method, const unsigned char *data, int chunk, Digest *out) {
    util::Span bytes(data + threadIdx.x * chunk, chunk);
    switch (Digest &mine = out[threadIdx.x]; method) {
    case Method::Crc32: [[fallthrough]];
    case Method::Castagnoli: mine = digest(sums::crc::State{static_cast<int>(method)}, bytes); break;
    case Method::Adler: mine = digest(sums::adler::State{}, bytes); break;
    }
}
}

int main() {
    using namespace util::literals;
    constexpr int chunks = 6, chunk = 2_KiB;
    static unsigned char data[chunks * chunk];
    unsigned seed = 12345;
    for (auto &byte : data) byte = (seed = seed * 1103515245u + 12345u) >> 23;

    unsigned char *d_data;
    Digest *d_out, out[chunks];
    cudaMalloc(&d_data, sizeof data);
    cudaMalloc(&d_out, sizeof out);
    const struct { Method method; const char *name; } methods[] = {
        {Method::Crc32, "crc32"}, {Method::Castagnoli, "crc32c"}, {Method::Adler, "adler32"}};
    for (const auto &[method, name] : methods) {
        cudaMemcpy(d_data, "123456789", 9, cudaMemcpyHostToDevice);
        checksum<<<1, 1>>>(method, d_data, 9, d_out);
        cudaMemcpy(out, d_out, sizeof(Digest), cudaMemcpyDeviceToHost);
        printf("%s (code %d) check value %u\n", name, int(method), out[0].value);
        cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
        checksum<<<1, chunks>>>(method, d_data, chunk, d_out);
        cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
        for (auto [value, zeros, odd] : out) printf("  %u zeros %d parity %s\n", value, zeros, odd ? "odd" : "even");
    }
    cudaFree(d_data), cudaFree(d_out);
    return cudaDeviceSynchronize() != cudaSuccess;
}
