// Template kernels with type and non-type parameters, specialization, if constexpr, variadic kernels and folds.
// flags:
// flags: -O2
#include <stdio.h>

template <class A, class B> inline constexpr bool same = false;
template <class A> inline constexpr bool same<A, A> = true;

struct Range { int lo, hi; };

template <class T> struct Accumulator { using type = T; };
template <> struct Accumulator<unsigned char> { using type = unsigned; };
template <> struct Accumulator<int> { using type = long long; };
template <class T> struct Accumulator<const T> : Accumulator<T> {};

template <class T> struct Sum {
    using value_type = typename Accumulator<T>::type;
    __device__ static value_type identity() { return value_type{}; }
    __device__ static value_type lift(T x) { return x; }
    __device__ static value_type join(value_type a, value_type b) { return a + b; }
};

struct MinMax {
    using value_type = Range;
    __device__ static Range identity() { return {1 << 30, -(1 << 30)}; }
    __device__ static Range lift(int x) { return {x, x}; }
    __device__ static Range join(Range a, Range b) { return {min(a.lo, b.lo), max(a.hi, b.hi)}; }
};

template <int Stride, class Op> struct Tree {
    __device__ static void step(typename Op::value_type *s, int t) {
        if (t < Stride) s[t] = Op::join(s[t], s[t + Stride]);
        __syncthreads();
        Tree<Stride / 2, Op>::step(s, t);
    }
};
template <class Op> struct Tree<0, Op> {
    __device__ static void step(typename Op::value_type *, int) {}
};

template <class Op, int Block, class T>
__global__ void __launch_bounds__(Block) reduce(const T *in, int n, typename Op::value_type *out) {
    static_assert((Block & (Block - 1)) == 0, "the block size must be a power of two");
    __shared__ typename Op::value_type s[Block];
    auto acc = Op::identity();
    for (int i = threadIdx.x; i < n; i += Block) acc = Op::join(acc, Op::lift(in[i]));
    s[threadIdx.x] = acc;
    __syncthreads();
    Tree<Block / 2, Op>::step(s, threadIdx.x);
    if (threadIdx.x == 0) *out = s[0];
}

template <class T> __device__ T sample(int i) { return static_cast<T>((i * 73 + 11) % 251); }
template <> __device__ int sample<int>(int i) { return (i * 7919) % 20011 * 997 - 4000000; }
template <> __device__ float sample<float>(int i) { return 0.25f * (i % 37); }

template <class... Ts> __global__ void generate(int n, Ts *...arrays) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) ((arrays[i] = sample<Ts>(i)), ...);
}

template <class Out, class... Ts> __global__ void add_all(int n, Out *out, const Ts *...arrays) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (Out(sizeof...(Ts)) + ... + static_cast<Out>(arrays[i]));
}

template <class Op, int Block = 128, class T> void report(const char *label, const T *data, int n) {
    using V = typename Op::value_type;
    V *d, h;
    cudaMalloc(&d, sizeof(V));
    reduce<Op, Block><<<1, Block>>>(data, n, d);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    printf("%s block %d accumulator bytes %zu: ", label, Block, sizeof(V));
    if constexpr (same<V, Range>) printf("%d .. %d\n", h.lo, h.hi);
    else if constexpr (same<V, float> || same<V, double>) printf("%.5g\n", h);
    else printf("%lld\n", static_cast<long long>(h));
}

template <int... Blocks, class T> void sweep(const char *label, const T *data, int n) {
    (report<Sum<const T>, Blocks>(label, data, n - Blocks), ...);
}

template <class... Ts> bool allocate(int n, Ts *&...p) {
    return ((cudaMalloc(&p, n * sizeof(Ts)) == cudaSuccess) && ...);
}

int main() {
    const int n = 10007;
    unsigned char *bytes;
    int *ints;
    float *floats;
    double *totals;
    if (!allocate(n, bytes, ints, floats, totals)) return 1;
    generate<<<(n + 255) / 256, 256>>>(n, bytes, ints, floats);
    sweep<32, 64, 512>("bytes", bytes, n);
    sweep<1, 256>("ints", ints, n);
    report<MinMax>("int range", ints, n);
    report<MinMax, 64>("byte range", bytes, 20);
    report<Sum<float>>("floats", floats, n);
    add_all<<<(n + 255) / 256, 256>>>(n, totals, bytes, floats, bytes);
    report<Sum<double>, 256>("three arrays", totals, n);
    add_all<<<(n + 255) / 256, 256>>>(n, totals, floats);
    report<Sum<double>, 256>("one array", totals, n);
    cudaFree(bytes), cudaFree(ints), cudaFree(floats), cudaFree(totals);
    return cudaDeviceSynchronize() != cudaSuccess;
}
