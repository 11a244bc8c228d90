#!/bin/bash
# With -g, gdb stops on a line of host code, or of a kernel on the CPU device, and prints its variables.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v gdb >/dev/null || skip "gdb is not installed"

source=$ROOT/tests/scripts/support/debugged.cpp
line=$(grep -n 'stops here' "$source" | cut -d: -f1)
"$MINICC" -g "$source" -o program
gdb -nx -batch -ex run ./program >/dev/null 2>&1 || skip "gdb may not run programs here"

gdb -nx -batch -ex "break debugged.cpp:$line" -ex run -ex backtrace -ex 'info locals' -ex 'print *this->next' \
    -ex 'print shared' -ex 'print label' -ex 'print shapes::table' -ex 'print calls' -ex up -ex 'print second.colour' \
    ./program >session 2>&1
for text in 'shapes::Box<short>::measure (this=0x' 'scale=3' 'in main () at' 'hidden = 7' 'product = 15' \
    'colour = green, low = 5, high = -2, next = 0x0, sides = {4, 5}' '= 11' '{text = 0x' '"label"' '{{1.5, 2}, {3, 4}}' \
    '= red'; do
    mentions "$text" cat session
done

"$MINICC" -g -O2 "$source" -o program
mentions "debugged.cpp:" gdb -nx -batch -ex 'break main' -ex run ./program

cat >kernel.cu <<'END'
__global__ void fill(int *out) {
    int value = 7 * threadIdx.x;
    *out = value;
}
int main() {
    int *out;
    cudaMalloc(&out, sizeof(int));
    fill<<<dim3(2, 3), 4>>>(out);
    return cudaDeviceSynchronize();
}
END
"$MINICC" -g kernel.cu -o program
mentions 'thread 3 of block 1,2 has 21' env MINICC_DEVICE=cpu gdb -nx -batch \
    -ex 'break kernel.cu:3 if threadIdx.x == 3 && blockIdx.x == 1 && blockIdx.y == 2' -ex run \
    -ex 'printf "thread %d of block %d,%d has %d\n", threadIdx.x, blockIdx.x, blockIdx.y, value' ./program
