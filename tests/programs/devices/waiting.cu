// Threads that wait for each other through memory, or rely on the lanes of a warp moving in step.
// flags:
// flags: -O2
// flags: -g
__global__ void reduce_in_step(int *out) {
    __shared__ int sums[64];
    unsigned t = threadIdx.x;
    sums[t] = t * t;
    __syncthreads();
    volatile int *v = sums;
    if (t < 32)
        for (int step = 32; step > 0; step /= 2) v[t] += v[t + step];
    if (t == 0) *out = v[0];
}

__device__ int peek(int *flag) { return atomicAdd(flag, 0); }

// The first thread waits for the last.
__global__ void relay(int *out) {
    __shared__ int turn;
    if (threadIdx.x == 0) turn = blockDim.x / 32 - 1, *out = 0;
    __syncthreads();
    if (threadIdx.x % 32) return;
    while (peek(&turn) != threadIdx.x / 32) {}
    *(volatile int *)out = *(volatile int *)out * 10 + threadIdx.x / 32;
    __threadfence_block();
    atomicSub(&turn, 1);
}

__device__ int lock;

__global__ void count_under_lock(int *out) {
    while (atomicCAS(&lock, 0, 1)) {}
    __threadfence();
    *(volatile int *)out += 1;
    __threadfence();
    atomicExch(&lock, 0);
}

__global__ void hand_over(int *out) {
    __shared__ int flag, least;
    __shared__ float sum;
    if (threadIdx.x == 0) flag = 0, least = 99, sum = 0;
    __syncthreads();
    __nv_atomic_min(&least, 70 - (int)threadIdx.x, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_sub(&sum, 2.0f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_fetch_add(&flag, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
    if (threadIdx.x) return;
    while (__nv_atomic_load_n(&flag, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK) < blockDim.x) {}
    *out = 1000 * least - sum;
}

// Another thread writes what the pointer points to.
__global__ void reread(int *__restrict__ out) {
    int before = out[1];
    __syncthreads();
    if (threadIdx.x == 5) out[1] = before + 40;
    __syncthreads();
    if (threadIdx.x == 0) out[0] = out[1] + 2;
}

// Only the first thread's reading means anything, and it must stay its own.
__global__ void keep_own_reading(int *out) {
    __shared__ int value;
    if (threadIdx.x == 0) value = 7;
    __syncthreads();
    int seen = value;
    if (threadIdx.x == 0) value = 8;
    __syncthreads();
    if (threadIdx.x == 0) *out = seen * 10 + value;
}

__device__ __noinline__ int sum_down(int *shared, int count) {
    if (count == 1) return shared[0];
    if (threadIdx.x < count / 2) shared[threadIdx.x] += shared[threadIdx.x + count / 2];
    __syncthreads();
    return sum_down(shared, count / 2);
}

__global__ void barrier_in_recursion(int *out) {
    __shared__ int values[128];
    values[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int sum = sum_down(values, blockDim.x);
    if (threadIdx.x == 77) *out = sum;
}

static void run(const char *name, void (*kernel)(int *), int blocks, int threads) {
    int *out;
    cudaMallocManaged(&out, 2 * sizeof(int));
    out[0] = out[1] = 0;
    kernel<<<blocks, threads>>>(out);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%s: %s %d\n", name, cudaGetErrorName(status), out[0]);
    cudaFree(out);
}

int main() {
    run("in step", reduce_in_step, 1, 64);
    run("relay", relay, 1, 160);
    run("lock", count_under_lock, 6, 50);
    run("hand over", hand_over, 1, 64);
    run("restrict", reread, 1, 64);
    run("own reading", keep_own_reading, 1, 32);
    run("recursion", barrier_in_recursion, 1, 128);
}
