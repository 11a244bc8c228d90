// Built twice, with another STEP, into libraries whose kernels and variables have the same names.
__device__ int launches;
__device__ int step() { return STEP; }

__global__ void add(int *values) {
    __shared__ int own[32];
    own[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = own[31 - threadIdx.x] + step();
    if (!threadIdx.x) launches++;
}

// It is still to end when its library is closed.
__global__ void linger() {
    for (int i = 0; i < 10; i++) __nanosleep(1000000);
}

extern "C" int *allocate(cudaStream_t *stream) {
    int *values;
    cudaStreamCreate(stream);
    cudaMalloc(&values, 32 * sizeof *values);
    cudaMemset(values, 0, 32 * sizeof *values);
    return values;
}

extern "C" void RUN(int *values, cudaStream_t stream) {
    int value = -1, count = -1;
    add<<<1, 32, 0, stream>>>(values);
    cudaMemcpyAsync(&value, values + 31, sizeof value, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    cudaMemcpyFromSymbol(&count, launches, sizeof count);
    printf("%d/%d/%d ", value, count, cudaGetLastError());
    linger<<<1, 1, 0, stream>>>();
}
