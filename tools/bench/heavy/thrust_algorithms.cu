// Thrust as an application uses it: a reduction, a scan, a selection and two sorts.
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

struct Scramble {
    __host__ __device__ int operator()(int n) const { return n * 7919 % 10007; }
};
struct IsOdd {
    __host__ __device__ bool operator()(int n) const { return n % 2; }
};
struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const {
        return a % 10 != b % 10 ? a % 10 < b % 10 : a < b;
    }
};

int main() {
    thrust::device_vector<int> numbers(10000), sums(10000), odd(10000);
    thrust::sequence(numbers.begin(), numbers.end());
    thrust::transform(numbers.begin(), numbers.end(), numbers.begin(), Scramble());
    thrust::inclusive_scan(numbers.begin(), numbers.end(), sums.begin());
    odd.erase(thrust::copy_if(numbers.begin(), numbers.end(), odd.begin(), IsOdd()), odd.end());
    thrust::sort(numbers.begin(), numbers.end());
    thrust::sort(odd.begin(), odd.end(), ByLastDigit());
    printf("%d %d %d %d\n", thrust::reduce(odd.begin(), odd.end()), int(sums.back()), int(numbers[5000]),
           int(odd[2000]));
}
