// Self-registering network layers: static initialisation order, a global that calls cudaMalloc, dynamic_cast and typeid.
// flags:
// flags: -O2
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <typeinfo>
#include <vector>

constexpr int width = 32;

class Arena {
    int *base_ = nullptr;
    int used_ = 0;

public:
    explicit Arena(int count) {
        cudaError_t status = cudaMalloc(&base_, count * sizeof(int));
        std::cout << "arena of " << count << " status " << status << '\n';
    }
    ~Arena() {
        std::cout << "arena ends with " << used_ << " used" << std::endl;
        cudaFree(base_);
    }
    int *take(int count) { return base_ + (used_ += count) - count; }
};
static Arena arena(8192);
static int *const activations = arena.take(width);

namespace {
__global__ void fill(int *p, int seed) { p[threadIdx.x] = int((threadIdx.x * threadIdx.x + 3) * seed % 17) - 8; }
__global__ void relu(int *x) { x[threadIdx.x] = max(x[threadIdx.x], 0); }
__global__ void dense(int *x, const int *weights) {
    int sum = 0;
    for (int j = 0; j < width; ++j) sum += weights[threadIdx.x * width + j] * x[j];
    __syncthreads();
    x[threadIdx.x] = sum / 16;
}
template <int Bits> __global__ void quantize(int *x) { x[threadIdx.x] = x[threadIdx.x] / (1 << Bits) * (1 << Bits); }
}

namespace nn {
struct Layer {
    virtual ~Layer() = default;
    virtual void forward(int *x) const = 0;
};
struct Trainable {
    virtual ~Trainable() = default;
    virtual int initialise(int seed) = 0;
};
struct Relu : Layer {
    void forward(int *x) const override { relu<<<1, width>>>(x); }
};
template <int Bits> struct Quantize final : Layer {
    void forward(int *x) const override { quantize<Bits><<<1, width>>>(x); }
};
struct Dense : Trainable, Layer {
    int *weights = arena.take(width * width);
    int initialise(int seed) override { fill<<<1, width * width>>>(weights, seed); return width * width; }
    void forward(int *x) const override { dense<<<1, width>>>(x, weights); }
};
struct DenseRelu : Dense {
    void forward(int *x) const override { Dense::forward(x); relu<<<1, width>>>(x); }
};

auto &registry() {
    static std::map<std::string, std::function<std::shared_ptr<Layer>()>> factories;
    return factories;
}
template <class L> struct Register {
    std::string name;
    Register(const char *n) : name(n) {
        registry()[name] = [] { return std::make_shared<L>(); };
        std::cout << "registered " << name << " as " << typeid(L).name() << ", now " << registry().size() << '\n';
    }
    ~Register() { registry().erase(name); std::cout << "removed " << name << ", now " << registry().size() << '\n'; }
};
static Register<Relu> r1("relu");
static Register<Dense> r2("dense");
static Register<DenseRelu> r3("fused");
static Register<Quantize<2>> r4("quantize");
}

int main() {
    std::vector<std::shared_ptr<nn::Layer>> network;
    for (auto name : {"dense", "relu", "fused", "quantize", "dense"}) network.push_back(nn::registry().at(name)());
    int seed = 3, parameters = 0;
    for (const auto &layer : network)
        if (auto t = std::dynamic_pointer_cast<nn::Trainable>(layer)) parameters += t->initialise(seed += 2);
    std::cout << parameters << " parameters\n";

    fill<<<1, width>>>(activations, 11);
    for (const auto &layer : network) {
        const nn::Layer &l = *layer;
        l.forward(activations);
        int x[width], weighted = 0;
        if (cudaMemcpy(x, activations, sizeof x, cudaMemcpyDeviceToHost)) return 1;
        for (int i = 0; i < width; ++i) weighted += (i + 1) * x[i];
        std::cout << typeid(l).name() << ": weighted sum " << weighted << " is dense " << !!dynamic_cast<const nn::Dense *>(&l)
                  << " exactly " << (typeid(l) == typeid(nn::Dense)) << '\n';
    }
    try {
        dynamic_cast<nn::Trainable &>(*network[1]).initialise(1);
    } catch (const std::bad_cast &e) {
        std::cout << "relu has no weights: " << e.what() << '\n';
    }
    return 0;
}
