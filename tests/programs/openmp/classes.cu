// OpenMP with classes, templates and lambdas, beside a kernel that ignores it.
// flags: -Xcompiler -fopenmp
#include <atomic>
#include <cstdio>
#include <omp.h>
#include <string>
#include <vector>

static std::atomic<int> alive, made;
struct Counted {
    int value = 1;
    Counted() { alive++, made++; }
    Counted(const Counted &other) : value(other.value) { alive++, made++; }
    Counted &operator=(const Counted &) = default;
    ~Counted() { alive--; }
};

#pragma omp declare reduction(merge : std::vector<int> : omp_out.insert(omp_out.end(), omp_in.begin(), omp_in.end()))
struct Best {
    int score, where;
};
#pragma omp declare reduction(best : Best : omp_out = omp_in.score > omp_out.score ? omp_in : omp_out) initializer(omp_priv = omp_orig)

template <class T> struct Series {
    std::vector<T> terms;
    template <int Team, class F> T total(F weigh) const {
        T sum = T();
#pragma omp parallel for num_threads(Team) reduction(+ : sum)
        for (auto next = terms.begin(); next < terms.end(); next += 2) sum += weigh(*next);
        return sum;
    }
    void scale(T factor) {
#pragma omp parallel for
        for (T &term : terms) term *= factor;
    }
};

__host__ __device__ int triangle(int n) {
    int sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 1; i <= n; i++) sum += i;
    return sum;
}

__global__ void fill(int *values) {
#pragma omp parallel for
    for (int i = 0; i < 6; i++) values[i] = triangle(i);
}

static void spawn(std::string &text, const std::string &suffix, Counted counted) {
#pragma omp task shared(text) depend(out : text)
    text += suffix + std::to_string(counted.value);
}

int main() {
    omp_set_num_threads(3);
    int *values;
    cudaMallocManaged(&values, 6 * sizeof(int));
    fill<<<1, 1>>>(values);
    cudaDeviceSynchronize();
    Series<double> series{{values, values + 6}};
    series.scale(0.5);
    std::printf("%g %d\n", series.total<2>([](double term) { return term + 1; }), triangle(4));

    std::vector<int> evens;
    Best best{-1, -1};
    [&, limit = 10] {
#pragma omp parallel for reduction(merge : evens) reduction(best : best)
        for (int i = 0; i < limit; i++) {
            if (i % 2 == 0) evens.push_back(i);
            if (i * (9 - i) + i > best.score) best = {i * (9 - i) + i, i};
        }
    }();
    std::printf("%zu %d %d\n", evens.size(), best.score, best.where);

    std::string text;
    {
        Counted first, last, pair[2];
        first.value = 4;
#pragma omp parallel firstprivate(first, pair)
        {
#pragma omp for lastprivate(last)
            for (int i = 0; i < 5; i++) try {
                    throw i;
                } catch (int thrown) {
                    last.value = thrown + first.value + pair[1].value;
                }
#pragma omp single
            for (int i = 0; i < 3; i++) spawn(text, std::string(20, 'a' + i).substr(18), first);
        }
        std::printf("%d %s ", last.value, text.c_str());
    }
    std::printf("%d of %d left\n", alive.load(), made.load());
    cudaFree(values);
}
