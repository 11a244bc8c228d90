#!/bin/bash
# -fsanitize=address, --coverage and -pg, for the host code of a CUDA program.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >app.cu <<'END'
__global__ void twice(int *p) { *p *= 2; }
int table[4];
static int classify(int n) {
    switch (n % 3) {
    case 0: return 1;
    case 1: throw n;
    }
    return 2;
}
int main(int count, char **words) {
    int *p, sum = 0, local[4] = {}, *heap = new int[4]();
    if (count > 1)
        sum += (words[1][0] == 'h' ? heap : words[1][0] == 's' ? local : table)[count + 2];
    for (int i = 0; i < 10; i++) {
        try {
            sum += classify(i);
        } catch (int) {
            sum += 100;
        }
    }
    delete[] heap;
    cudaMallocManaged(&p, sizeof *p);
    *p = sum;
    twice<<<1, 1>>>(p);
    cudaDeviceSynchronize();
    printf("%d\n", *p);
}
END
echo 'int other[2];' >other.c

for level in -O0 -O2; do
    "$MINICC" $level -g -Xcompiler -fsanitize=address app.cu other.c -o checked
    prints 620 on cpu ./checked
    for kind in heap stack global; do refuses "$kind-buffer-overflow" ./checked $kind; done
done

"$MINICC" -pg app.cu -o profiled
prints 620 ./profiled
gprof -b -p profiled | grep -E ' 10 .* classify' >/dev/null || fail "gprof did not see the calls"

# The counts of a second run are added, and g++ may link.
mkdir objects
"$MINICC" --coverage -c app.cu -o objects/app.o
g++ --coverage objects/app.o -L"$("$MINICC" --print-toolkit-dir)/lib64" -lcudart -o counted
for _ in 1 2; do prints 620 ./counted; done
counts() { gcov -t "$1" 2>&1 | tr -d ' *' | awk -F: '$2 ~ /^(5|6|8|12|13|14|16|18|21)$/ || NF < 3 { print $1 }' | head -9 | xargs; }
prints "8 6 6 2 ##### 22 20 6 2" counts objects/app.gcda
"$MINICC" -O2 --coverage app.cu -o whole
prints 620 ./whole
prints "4 3 3 1 ##### 11 10 3 1" counts whole-app.gcda
