// What -fpermissive accepts runs as with nvcc, and a replaced operator new serves only the host.
// flags: -fpermissive -w
// nvcc: it needs no -fpermissive, and doesn't know the option
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
extern "C" int printf(const char *, ...);
double sqrt(double) noexcept;
int news;
void *operator new(size_t n) {
    news++;
    return malloc(n);
}
void operator delete(void *p) noexcept { free(p); }
int host_only(int n) { return n + 1; }
__host__ __device__ int both(int n) { return n ? host_only(n) : 7; }
struct V {
    __device__ int f();
};
int V::f() { return 2; }
__global__ void k(int n) {
    extern __shared__ int s[4];
    s[1] = 3;
    int *p = new int(5);
    printf("%d %d %d %d %g\n", both(n), V().f(), s[1], *p, sqrt(n + 4.));
    delete p;
}
int main() {
    int *volatile counted = new int;
    delete counted;
    k<<<1, 1>>>(0);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    k<<<1, 1>>>(1);
    printf("%s %d %d\n", cudaGetErrorString(cudaDeviceSynchronize()), both(1), news);
}
