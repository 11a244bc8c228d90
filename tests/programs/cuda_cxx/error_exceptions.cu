// Exceptions from an status check unwinding through RAII device buffers, smart pointers and nested handlers.
// flags:
// flags: -O2
#include <exception>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

class cuda_error : public std::runtime_error {
    cudaError_t code_;

public:
    cuda_error(cudaError_t code, const std::string &what) : std::runtime_error(what + ": " + cudaGetErrorName(code)), code_(code) {}
    cudaError_t code() const noexcept { return code_; }
};

inline void check(cudaError_t code, const char *what) {
    if (code == cudaSuccess) return;
    cudaGetLastError();
    throw cuda_error(code, what);
}

struct DeviceDeleter {
    std::string name;
    void operator()(void *p) const noexcept {
        std::cout << "  free " << name << (std::uncaught_exceptions() ? " while unwinding" : "") << '\n';
        cudaFree(p);
    }
};

template <class T> class Buffer {
    std::unique_ptr<T[], DeviceDeleter> memory_;
    std::size_t size_;

    static T *allocate(std::size_t n, const std::string &name) {
        void *p = nullptr;
        check(cudaMalloc(&p, n * sizeof(T)), ("allocating " + name).c_str());
        return static_cast<T *>(p);
    }

public:
    Buffer(const std::string &name, std::size_t n) : memory_(allocate(n, name), DeviceDeleter{name}), size_(n) {}
    Buffer(Buffer &&other) noexcept : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}
    T *get() const { return memory_.get(); }
    std::size_t size() const { return size_; }
    T at(std::size_t i) const {
        if (i >= size_) throw std::out_of_range("index " + std::to_string(i) + " of " + std::to_string(size_));
        T value;
        check(cudaMemcpy(&value, get() + i, sizeof value, cudaMemcpyDeviceToHost), "reading");
        return value;
    }
};

__global__ void collatz(int *steps, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int count = 0;
    for (long long v = i + 1; v != 1; v = v % 2 ? 3 * v + 1 : v / 2) ++count;
    steps[i] = count;
}

struct Job {
    Buffer<int> steps;
    Buffer<char> workspace;
    Job(int n, std::size_t bytes) try : steps("steps", n), workspace("workspace", bytes) {
        collatz<<<(n + 63) / 64, 64>>>(steps.get(), n);
        check(cudaGetLastError(), "launching");
    } catch (const cuda_error &) {
        std::throw_with_nested(std::invalid_argument("cannot set up a job of " + std::to_string(n)));
    }
    ~Job() { std::cout << "  job of " << steps.size() << " ends\n"; }
};

void describe(const std::exception &e, int depth = 0) {
    std::cout << "depth " << depth << ": " << e.what() << '\n';
    try {
        std::rethrow_if_nested(e);
    } catch (const std::exception &inner) {
        describe(inner, depth + 1);
    }
}

int main() {
    for (std::size_t bytes : {std::size_t(256), std::size_t(1) << 60}) {
        try {
            auto job = std::make_unique<Job>(1000, bytes);
            for (std::size_t i : {26, 96, 870, 1000}) {
                int steps = job->steps.at(i);
                std::cout << i + 1 << " takes " << steps << " steps\n";
            }
        } catch (const std::logic_error &e) {
            describe(e);
        }
    }

    std::vector<Buffer<int>> pool;
    for (int i = 1; i <= 3; ++i) {
        pool.emplace_back("pool " + std::to_string(i), 100 * i);
        collatz<<<i, 100>>>(pool.back().get(), 100 * i);
    }
    try {
        Buffer<int> taken = std::move(pool[1]);
        std::cout << "taken ends with " << taken.at(199) << ", slot keeps " << pool[1].size() << '\n';
        try {
            check(cudaSetDevice(9999), "selecting a device");
        } catch (...) {
            std::cout << "passing it on\n";
            throw;
        }
    } catch (const cuda_error &e) {
        std::cout << e.what() << " (" << static_cast<int>(e.code()) << ")\n";
    }
    std::cout << "last slot ends with " << pool.back().at(299) << '\n';
    while (!pool.empty()) pool.pop_back();
    return 0;
}
