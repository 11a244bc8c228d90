// What the rules accept is also right: initial values arrive, and each side runs the overload that it chose.
// nvcc: it doesn't overload by target
#include <stdio.h>
struct E {
    int v;
    __device__ E() {}
    __device__ ~E() {}
};
struct K {
    int a = 3;
    float b = 2.5f;
};
struct C {
    int v;
    constexpr C(int n) : v(n * 2) {}
};
__device__ E e;
__device__ K k;
__constant__ C c(21);
__managed__ K m;
__device__ int table[4] = {1, 2, 3, 4};
__device__ int *third = table + 2;
__device__ const char *text = "text";
__device__ int twice(int n) { return 2 * n; }
__device__ int (*function)(int) = twice;
const int weights[] = {5, 6, 7};
struct Limits {
    static constexpr double range[2] = {0.5, 1.5};
};
template <class T> __device__ T scale = T(3);
const char *side() { return "host"; }
__device__ const char *side() { return "device"; }
extern "C" int lanes() { return 1; }
extern "C" __device__ int lanes() { return 32; }
template <class T> __host__ __device__ const char *pick(T) { return "template"; }
__device__ const char *pick(float) { return "device float"; }
const char *pick(double) { return "host double"; }
struct Made {
    const char *where;
    Made() : where("host") {}
    __device__ Made() : where("device") {}
};
__host__ __device__ void report() {
    const char *(*pointer)() = side;
    printf("%s %s %d %s, %s, %s\n", side(), pointer(), lanes(), pick(1.0f), pick(1.0), Made().where);
}
__device__ int count() {
    static int calls = 10;
    return ++calls;
}
__global__ void read(int i) {
    __shared__ E shared;
    shared.v = 4;
    count();
    printf("%d %d %g %d %d %d %s %d %d %g %ld %d %d\n", e.v, k.a, k.b, c.v, m.a, *third, text, function(4),
           weights[i], Limits::range[i], scale<long>, count(), shared.v);
    report();
}
template <class F> __global__ void run(F f) { f(); }
int main() {
    m.a++;
    read<<<1, 1>>>(1);
    K &to_device = k;
    const int limit = 9;
    run<<<1, 1>>>([&] { printf("%d %d\n", to_device.a, limit); });
    cudaDeviceSynchronize();
    report();
}
