// nvcc compiles this.
__managed__ int first;
__constant__ int second;

__global__ void append_both(long long *log) { *log = (*log * 10 + first) * 10 + second; }

void append_from_nvcc(long long *log, int digit, cudaStream_t stream) {
    static bool is_ready;
    if (!is_ready) first = digit++, cudaMemcpyToSymbol(second, &digit, sizeof digit), is_ready = true;
    if (log) append_both<<<1, 1, 0, stream>>>(log);
}
