__device__ int counter = 1;
__constant__ int step;
static __global__ void advance() { counter += step; }

static int advance_by(int amount) {
    cudaMemcpyToSymbol(step, &amount, sizeof amount);
    advance<<<1, 1>>>();
    cudaMemcpyFromSymbol(&amount, counter, sizeof amount);
    return amount;
}
