// Host threads with a stream each count primes on the device, sharing work through atomic, mutex and thread_local.
// flags:
// flags: -O2
#include <atomic>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <vector>

struct Tally { unsigned primes, twins, largest; };

__device__ bool is_prime(unsigned n) {
    if (n < 4) return n > 1;
    if (n % 2 == 0) return false;
    for (unsigned d = 3; d * d <= n; d += 2)
        if (n % d == 0) return false;
    return true;
}

__global__ void count_primes(unsigned first, Tally *tally) {
    unsigned n = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (!is_prime(n)) return;
    atomicAdd(&tally->primes, 1u);
    atomicMax(&tally->largest, n);
    if (is_prime(n + 2)) atomicAdd(&tally->twins, 1u);
}

static std::atomic<int> lanes_open{0}, lanes_closed{0};

class Lane {
    std::shared_ptr<std::remove_pointer_t<cudaStream_t>> stream_;
    Tally *tally_ = nullptr;

public:
    Lane() {
        cudaStream_t s;
        cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
        stream_.reset(s, cudaStreamDestroy);
        cudaMalloc(&tally_, sizeof(Tally));
        ++lanes_open;
    }
    ~Lane() {
        cudaFree(tally_);
        lanes_closed.fetch_add(1, std::memory_order_relaxed);
    }
    Tally count(unsigned first) {
        Tally result{};
        cudaMemsetAsync(tally_, 0, sizeof(Tally), stream_.get());
        count_primes<<<16, 256, 0, stream_.get()>>>(first, tally_);
        cudaMemcpyAsync(&result, tally_, sizeof result, cudaMemcpyDeviceToHost, stream_.get());
        cudaStreamSynchronize(stream_.get());
        return result;
    }
};

thread_local std::vector<int> my_segments;

class Survey {
    std::atomic<int> next_{0};
    std::once_flag announced_;
    std::mutex mutex_;

public:
    static constexpr int segments = 14, width = 4096;
    std::map<int, Tally> results;
    std::atomic<unsigned> largest{0};

    void work(int &claimed) {
        Lane lane;
        std::call_once(announced_, [] { std::printf("%d segments of %d\n", segments, width); });
        for (int s; (s = next_++) < segments;) {
            Tally tally = lane.count(s * width);
            my_segments.push_back(s);
            unsigned seen = largest.load();
            while (seen < tally.largest && !largest.compare_exchange_weak(seen, tally.largest)) {}
            std::lock_guard lock(mutex_);
            results.emplace(s, tally);
        }
        std::scoped_lock lock(mutex_);
        claimed += my_segments.size();
    }
};

int main() {
    Survey survey;
    int claimed = 0;
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; ++i) threads.emplace_back(&Survey::work, &survey, std::ref(claimed));
    for (auto &t : threads) t.join();

    unsigned total = 0;
    for (const auto &[segment, tally] : survey.results) {
        total += tally.primes;
        std::printf("segment %2d: %u primes, %u twins, largest %u\n", segment, tally.primes, tally.twins, tally.largest);
    }
    std::printf("total %u largest %u claimed %d, by the main thread %zu\n", total, survey.largest.load(), claimed, my_segments.size());
    std::printf("lanes opened %d closed %d\n", lanes_open.load(), int(lanes_closed));
    return cudaDeviceSynchronize() != cudaSuccess;
}
