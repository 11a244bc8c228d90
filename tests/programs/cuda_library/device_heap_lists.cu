// Device malloc/free of linked lists that outlive a kernel, with results in __managed__ variables.
// flags:
// flags: -O2
#include <cstdio>
#include <cstdlib>

constexpr int kNumbers = 192;

struct Factor {
    int prime, power;
    Factor *next;
};

__managed__ int first_number = 5000;
__managed__ int divisors[kNumbers];
__device__ __managed__ unsigned allocated, released, failures;
__managed__ struct Record { int number, count, primes[8]; } sample;
__device__ Factor *lists[kNumbers];

__device__ Factor *push(Factor *head, int prime, int power)
{
    Factor *node = static_cast<Factor *>(malloc(sizeof(Factor)));
    if (node == nullptr) {
        atomicAdd(&failures, 1);
        return head;
    }
    *node = {prime, power, head};
    atomicAdd(&allocated, 1);
    return node;
}

__global__ void factorise()
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, n = first_number + i;
    Factor *head = nullptr;
    for (int p = 2; p * p <= n; ++p) {
        int power = 0;
        for (; n % p == 0; n /= p) ++power;
        if (power) head = push(head, p, power);
    }
    lists[i] = n > 1 ? push(head, n, 1) : head;
}

// Each list is read and freed by a different thread from the one that built it.
__global__ void consume()
{
    int i = kNumbers - 1 - threadIdx.x, count = 1;
    for (Factor *f = lists[i]; f != nullptr;) {
        count *= f->power + 1;
        if (first_number + i == sample.number) sample.primes[sample.count++] = f->prime;
        Factor *dead = f;
        f = f->next;
        free(dead);
        atomicAdd(&released, 1);
    }
    divisors[i] = count;
}

int main()
{
    if (cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20) != cudaSuccess) return 1;
    for (int round = 0; round < 2; ++round) {
        sample.number = first_number + 40;
        sample.count = 0;
        factorise<<<kNumbers / 64, 64>>>();
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;
        printf("from %d: %u nodes live\n", first_number, allocated - released);
        consume<<<1, kNumbers>>>();
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;

        int best = 0, primes = 0;
        for (int i = 0; i < kNumbers; ++i) {
            if (divisors[i] > divisors[best]) best = i;
            primes += divisors[i] == 2;
        }
        printf("%d primes, %d has %d divisors, primes of %d:", primes, first_number + best, divisors[best], sample.number);
        for (int k = 0; k < sample.count; ++k) printf(" %d", sample.primes[k]);
        printf("\nallocated %u released %u failures %u\n", allocated, released, failures);
        first_number += 4200;
    }
    return 0;
}
