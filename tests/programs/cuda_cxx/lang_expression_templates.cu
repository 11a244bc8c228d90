// Expression templates over CRTP, fused into one kernel per assignment, on RAII device arrays with move semantics.
// flags:
// flags: -O2
#include <stdio.h>

template <class Derived> struct Expr {
    __host__ __device__ const Derived &self() const { return static_cast<const Derived &>(*this); }
};

struct View : Expr<View> {
    const float *data;
    int size;
    static constexpr int depth = 0;
    View(const float *data, int size) : data(data), size(size) {}
    __device__ float operator[](int i) const { return data[i < 0 ? 0 : i >= size ? size - 1 : i]; }
};
struct Scalar : Expr<Scalar> {
    float value;
    static constexpr int depth = 0;
    explicit Scalar(float value) : value(value) {}
    __device__ float operator[](int) const { return value; }
};
struct Index : Expr<Index> {
    static constexpr int depth = 0;
    __device__ float operator[](int i) const { return float(i); }
};
template <int Offset, class E> struct Shifted : Expr<Shifted<Offset, E>> {
    E inner;
    static constexpr int depth = E::depth + 1;
    explicit Shifted(const E &e) : inner(e) {}
    __device__ float operator[](int i) const { return inner[i + Offset]; }
};
template <class Op, class L, class R> struct Binary : Expr<Binary<Op, L, R>>, private Op {
    L left;
    R right;
    static constexpr int depth = (L::depth > R::depth ? L::depth : R::depth) + 1;
    Binary(const L &l, const R &r) : left(l), right(r) {}
    __device__ float operator[](int i) const { return Op::operator()(left[i], right[i]); }
};

#define BINARY_OPERATOR(Name, op)                                                               \
    struct Name { __device__ float operator()(float a, float b) const { return a op b; } };     \
    template <class L, class R> auto operator op(const Expr<L> &l, const Expr<R> &r) {          \
        return Binary<Name, L, R>(l.self(), r.self());                                          \
    }                                                                                           \
    template <class R> auto operator op(float l, const Expr<R> &r) { return Scalar(l) op r; }   \
    template <class L> auto operator op(const Expr<L> &l, float r) { return l op Scalar(r); }
BINARY_OPERATOR(Add, +)
BINARY_OPERATOR(Subtract, -)
BINARY_OPERATOR(Multiply, *)
BINARY_OPERATOR(Divide, /)

template <int Offset, class E> Shifted<Offset, E> shift(const Expr<E> &e) { return Shifted<Offset, E>(e.self()); }

template <class E> __global__ void evaluate(float *out, int n, E e) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = e[i];
}

class Array {
    float *data_ = nullptr;
    int size_ = 0;

public:
    static inline int allocations = 0, releases = 0, moves = 0;
    template <class E> Array(int n, const Expr<E> &e) : size_(n) {
        cudaMalloc(&data_, n * sizeof(float));
        ++allocations;
        evaluate<<<4, 128>>>(data_, n, e.self());
    }
    Array(const Array &) = delete;
    Array(Array &&o) noexcept : data_(o.data_), size_(o.size_) { o.data_ = nullptr, o.size_ = 0, ++moves; }
    Array &operator=(Array &&o) noexcept {
        float *old = data_;
        data_ = o.data_, size_ = o.size_, o.data_ = old, ++moves;
        return *this;
    }
    ~Array() { if (data_) cudaFree(data_), ++releases; }
    explicit operator bool() const { return data_ != nullptr; }
    View operator*() const & { return {data_, size_}; }
    View operator*() const && = delete;
    void print(const char *name) const {
        float *h = new float[size_];
        cudaMemcpy(h, data_, size_ * sizeof(float), cudaMemcpyDeviceToHost);
        double sum = 0;
        for (int i = 0; i < size_; i++) sum += h[i];
        printf("%s: first %.5g middle %.5g last %.5g sum %.5g\n", name, h[0], h[size_ / 2], h[size_ - 1], sum);
        delete[] h;
    }
};

template <class E> auto smooth(const Expr<E> &u) { return 0.25f * shift<-1>(u) + 0.5f * u + 0.25f * shift<1>(u); }

int main() {
    const int n = 1000;
    {
        Array x(n, (Index{} - 500.0f) / 10.0f);
        Array u(n, 100.0f / (1.0f + *x * *x) + 2.0f);
        u.print("initial");
        for (int step = 1; step <= 24; step++) {
            u = Array(n, smooth(*u));
            if (step % 8 == 0) u.print("diffused");
        }
        auto twice = smooth(smooth(*u)) * (Index{} + 1.0f);
        printf("depth %d leaf bytes %zu %zu\n", decltype(twice)::depth, sizeof(View), sizeof(Index));
        Array weighted(n, twice);
        Array kept = static_cast<Array &&>(weighted);
        kept.print("weighted");
        printf("owners after move: %d %d\n", bool(weighted), bool(kept));
    }
    printf("allocations %d releases %d moves %d\n", Array::allocations, Array::releases, Array::moves);
    return cudaDeviceSynchronize() != cudaSuccess;
}
