#!/bin/bash
# What is done only to build sooner changes no result, and hides nothing of the user's.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >many.cu <<'END'
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <utility>

static __device__ int weights[2] = {3, 5};
static thread_local int calls;
static std::map<int, std::string> names;
inline int own_twice(int value) { return 2 * value; }

template <int N> __global__ void kernel(int *sum) {
    __shared__ int slots[32];
    slots[threadIdx.x] = weights[threadIdx.x % 2] * N;
    __syncthreads();
    for (int i = threadIdx.x; i < 32; i += 32) atomicAdd(sum, slots[31 - i]);
}

template <int N> __attribute__((noinline)) static int step(int *sum) {
    static int visits;
    kernel<N><<<1, 32>>>(sum);
    names[N] = std::to_string(++calls);
    if (++visits > 1) throw N;
    return std::max(own_twice(N), 1);
}

template <int... N> int run(int *sum, std::integer_sequence<int, N...>) {
    int total = 0;
    for (auto function : {step<N>..., step<7>}) try {
        total += function(sum);
    } catch (int number) {
        total += 1000 * number;
    }
    return total;
}

int main() {
    int *sum;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    int total = run(sum, std::make_integer_sequence<int, 16>());
    cudaDeviceSynchronize();
    printf("%d %d %s\n", *sum, total, names[7].c_str());
}
END
expected="16256 7241 17"

# objects SUFFIX OPTION...: how many with that suffix the linker gets.
objects() { "$MINICC" -v many.cu -o many "${@:2}" 2>&1 | tr ' ' '\n' | grep -c -- "-many$1\$"; }
for suffix in .o .sm_75.o; do
    prints 1 objects "$suffix" -O2 -t 1
    [ "$(objects "$suffix" -O2)" -gt 1 ] || fail "one thread made all of many$suffix"
done
for device in "${DEVICES[@]}"; do prints "$expected" on "$device" ./many; done

"$MINICC" -O2 -c many.cu -o first.o
taskset -c "$(taskset -cp $$ | grep -oE '[0-9]+$')" "$MINICC" -O2 -c many.cu -o second.o
cmp first.o second.o
"$MINICC" first.o -o many
prints "$expected" ./many

# symbols PATTERN OPTION...
symbols() { "$MINICC" many.cu -o many "${@:2}" && { nm -C many | grep -c "$1" || true; }; }
prints 1 symbols 'std::max<int>' -g
prints 0 symbols 'std::max<int>'
prints 1 symbols own_twice
prints "$expected" ./many

# To keep this array in registers would take 27,000 copies of the loops' body.
cat >nested.cu <<'END'
__global__ void kernel(const int *in, int *out) {
    int sums[96] = {};
    for (int i = 0; i < 30; i++)
        for (int j = 0; j < 30; j++)
            for (int k = 0; k < 30; k++) sums[i + j + k] += in[sums[k]];
    for (int i = 0; i < 96; i++) out[i] = sums[i];
}
END
[ "$("$MINICC" -ptx nested.cu -o - | wc -l)" -lt 5000 ] || fail "the loops were unrolled without limit"
