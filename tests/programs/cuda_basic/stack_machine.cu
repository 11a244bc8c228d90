// Recursion, function pointers, switch and printf in device code: a small bytecode interpreter.
// flags:
// flags: -O2
#include <stdio.h>

typedef int (*binop_t)(int, int);
enum Opcode { PUSH, ARG, DUP, SWAP, CALL, FIB, JZ, JMP, HALT = 99 };
typedef struct { unsigned char op; short imm; } Insn;

__device__ int op_add(int a, int b) { return a + b; }
__device__ int op_mul(int a, int b) { return a * b; }
__device__ int op_mod(int a, int b) { return a % b; }
__device__ int op_gcd(int a, int b) { return b == 0 ? a : op_gcd(b, a % b); }
__device__ binop_t op_table[] = {op_add, op_mul, op_mod, op_gcd};
__device__ binop_t gcd_pointer = op_gcd;

__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

__device__ int run(const Insn *code, int arg)
{
    int stack[8], sp = 0;
    for (int pc = 0;;) {
        Insn in = code[pc++];
        switch (in.op) {
        case PUSH: stack[sp++] = in.imm; break;
        case ARG: stack[sp++] = arg; break;
        case DUP: stack[sp] = stack[sp - 1]; sp++; break;
        case SWAP: {
            int t = stack[sp - 1];
            stack[sp - 1] = stack[sp - 2];
            stack[sp - 2] = t;
            break;
        }
        case CALL: sp--; stack[sp - 1] = op_table[in.imm](stack[sp - 1], stack[sp]); break;
        case FIB: stack[sp - 1] = fib(stack[sp - 1]); break;
        case JZ:
            if (stack[--sp] != 0) continue;
            /* fall through */
        case JMP: pc = in.imm; break;
        default: goto done;
        }
    }
done:
    return stack[sp - 1];
}

__global__ void interpret(const Insn *code, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = run(code, i);
}

__global__ void report(const int *values, int per_thread, binop_t fold)
{
    int acc = values[threadIdx.x * per_thread];
    for (int k = 1; k < per_thread; k++) acc = fold(acc, values[threadIdx.x * per_thread + k]);
    for (unsigned turn = 0; turn < blockDim.x; turn++) {
        if (threadIdx.x == turn)
            printf("group %u [%c] %-4s gcd=%4d first=h%04x big=%lld ratio=%.3f 100%%\n", turn, 'a' + turn,
                   turn & 1 ? "odd" : "even", acc, values[turn * per_thread], -3000000000LL * acc, acc / 8.0f);
        __syncthreads();
    }
}

int main(void)
{
    /* x odd: 6 * fib(x % 13), x even: gcd(x * x, 360); then add 12 */
    const Insn program[] = {
        {ARG, 0}, {PUSH, 2}, {CALL, 2}, {JZ, 12},
        {PUSH, 13}, {ARG, 0}, {SWAP, 0}, {CALL, 2}, {FIB, 0}, {PUSH, 6}, {CALL, 1}, {JMP, 17},
        {ARG, 0}, {DUP, 0}, {CALL, 1}, {PUSH, 360}, {CALL, 3},
        {PUSH, 12}, {CALL, 0}, {HALT, 0}};
    Insn *d_code;
    int *d_out, out[256];
    binop_t fold;
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaMalloc(&d_code, sizeof(program));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemcpy(d_code, program, sizeof(program), cudaMemcpyHostToDevice);
    interpret<<<4, 64>>>(d_code, d_out);
    if (cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    int total = 0;
    for (int i = 0; i < 256; i++) total += out[i];
    for (int i = 0; i < 16; i++) printf("%d ", out[i]);
    printf("... total %d\n", total);
    fflush(stdout);

    cudaMemcpyFromSymbol(&fold, gcd_pointer, sizeof(fold));
    report<<<1, 6>>>(d_out + 5, 2, fold);
    cudaError_t status = cudaDeviceSynchronize();
    printf("status %s\n", cudaGetErrorName(status));
    cudaFree(d_code);
    cudaFree(d_out);
    return 0;
}
