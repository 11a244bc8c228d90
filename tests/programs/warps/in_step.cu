// A warp's lanes move in step on the CPU device, without `volatile` too, and those that wait for each other get on.
// flags: -O0
// flags: -O2
// flags: -g
// device: cpu since Volta a GPU promises no step, and the simulator holds programs to that
#include <cstdio>

__device__ void fold(int *values, int lane) {
    for (int gap = 16; gap; gap /= 2)
        if (lane < gap) values[lane] += values[lane + gap];
}

__global__ void plain_memory(int *out) {
    __shared__ int values[2][32];
    int lane = threadIdx.x, *own = values[threadIdx.y];
    own[lane] = lane + threadIdx.y;
    for (int turn = 0; turn < out[64]; turn++) own[lane] = own[(lane + 1) % 32];
    int rotated = own[lane];
    fold(own, lane);
    out[threadIdx.y * 32 + lane] = own[0] * 100 + rotated;
}

__global__ void turns_of_a_loop(int *out) {
    int sum = 0;
    for (int turn = 0; turn <= threadIdx.x % 4; turn++) {
        if ((threadIdx.x + turn) % 2) continue;
        sum = sum * 100 + __popc(__activemask());
    }
    out[threadIdx.x] = sum * 100 + __popc(__activemask());
}

__global__ void lock(int *out) {
    volatile int *count = out + 1;
    while (atomicCAS(out, 0, 1)) {}
    *count = *count + 1;
    __threadfence();
    atomicExch(out, 0);
}

__device__ __noinline__ bool try_lock(int *lock) { return !atomicExch(lock, 1); }

__global__ void lock_in_shared_memory(int *out) {
    __shared__ int lock, count;
    if (!threadIdx.x) lock = count = 0;
    __syncthreads();
    for (int round = 0; round < 3;) {
        if (!try_lock(&lock)) continue;
        *(volatile int *)&count += ++round;
        atomicExch(&lock, 0);
    }
    __syncthreads();
    out[1] = count;
}

__global__ void relay(int *out) {
    __shared__ volatile int turn;
    if (!threadIdx.x) turn = blockDim.x - 1;
    __syncthreads();
    while (turn != threadIdx.x) {}
    out[1] = out[1] * 3 % 1000 + threadIdx.x;
    __threadfence_block();
    turn = threadIdx.x - 1;
}

__global__ void flag_from_a_later_warp(int *out) {
    __shared__ volatile int flag;
    if (!threadIdx.x) flag = 0;
    __syncthreads();
    if (threadIdx.x == 95) flag = 7;
    __syncwarp();
    while (!flag) {}
    atomicAdd(out + 1, flag);
}

__global__ void without_a_lock(int *out) {
    int seen = out[1], expected;
    do {
        expected = seen;
        seen = atomicCAS(out + 1, expected, expected + threadIdx.x);
    } while (seen != expected);
}

__global__ void meetings_across_branches(int *out) {
    __shared__ int values[64];
    int t = threadIdx.x, got;
    if (t % 2) {
        values[t] = t;
        got = __shfl_xor_sync(~0U, t * 2, 1);
        __syncthreads();
        got += values[63 - t];
    } else {
        values[t] = -t;
        got = __shfl_xor_sync(~0U, t * 3, 1) * 2;
        __syncthreads();
        got -= values[63 - t];
    }
    out[t] = got;
}

__global__ void padding_then_return(int *out) {
    __shared__ int values[64];
    int t = threadIdx.x;
    if (t < 50) {
        values[t] = t;
        __syncthreads();
        out[t] = values[63 - t];
    } else {
        values[t] = -t;
    }
}

__global__ void padding_after_a_loop(int *out) {
    __shared__ int values[64];
    int t = threadIdx.x, sum = 0;
    values[t] = 1;
    for (int turn = 0; turn < out[64] - t / 50 * 2; turn++) {
        __syncthreads();
        sum = sum * 10 + values[63 - t];
        __syncthreads();
    }
    if (t >= 50) values[t] = 2;
    out[t] = sum;
}

__device__ __noinline__ void fold_apart(int *values, int lane) { fold(values, lane); }

__global__ void in_a_call(int *out) {
    __shared__ int values[32];
    values[threadIdx.x] = 1;
    fold_apart(values, threadIdx.x);
    out[threadIdx.x] = values[0];
}

int main() {
    int *out;
    cudaMallocManaged(&out, 65 * sizeof *out);
    auto run = [&](const char *name, void (*kernel)(int *), dim3 blocks, dim3 threads, auto... shown) {
        cudaMemset(out, 0, 64 * sizeof *out);
        cudaDeviceSynchronize();
        out[64] = 3;
        kernel<<<blocks, threads>>>(out);
        printf("%s: %s", name, cudaGetErrorName(cudaDeviceSynchronize()));
        (printf(" %d", out[shown]), ...);
        puts("");
    };
    run("plain memory", plain_memory, 1, {32, 2}, 0, 31, 32, 63);
    run("turns of a loop", turns_of_a_loop, 1, 32, 0, 1, 2, 3);
    run("lock", lock, 20, 100, 1);
    run("lock in shared memory", lock_in_shared_memory, 1, 100, 1);
    run("relay", relay, 1, 70, 1);
    run("flag from a later warp", flag_from_a_later_warp, 2, 96, 1);
    run("without a lock", without_a_lock, 10, 100, 1);
    run("meetings across branches", meetings_across_branches, 1, 64, 0, 1, 62, 63);
    run("padding, then a return", padding_then_return, 1, 64, 0, 13, 14);
    run("padding after a loop", padding_after_a_loop, 1, 64, 0, 13, 14);
    run("in a call", in_a_call, 1, 32, 0, 31);
}
