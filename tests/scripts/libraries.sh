#!/bin/bash
# A process has one runtime, however its libraries are linked, opened and closed.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

sources=$ROOT/tests/scripts/support/libraries
toolkit=$("$MINICC" --print-toolkit-dir)
"$MINICC" -shared -DSTEP=1 -DRUN=run "$sources/plugin.cu" -o one.so
"$MINICC" -c -fPIC -O2 -DSTEP=10 -DRUN=run "$sources/plugin.cu" -o ten.o
echo '{ global: run; allocate; local: *; };' >exports
g++ -shared ten.o -L"$toolkit/lib64" -lcudart -Wl,--version-script=exports -o ten.so
cc "$sources/opener.c" -o plain
cc -DHAS_RUNTIME -I"$toolkit/include" "$sources/opener.c" -L"$toolkit/lib64" -lcudart -o with_runtime

echo 'int *allocate(void **); void run(int *, void *), other(int *, void *);
      int main(void) { void *stream; int *values = allocate(&stream); run(values, stream); other(values, stream); }' >linked.c
"$MINICC" -shared -DSTEP=100 -DRUN=other "$sources/plugin.cu" -o hundred.so
"$MINICC" linked.c ./one.so ./hundred.so -o linked

# An archive's member may be needed by the GPU's code alone.
echo '__device__ int seven() { return 7; }' >member.cu
echo '__device__ int seven(); __global__ void k() { printf("%d", seven()); } int main() { k<<<1, 1>>>(); }' >user.cu
"$MINICC" --devices=gpu -rdc=true -lib member.cu -o libmember.a
"$MINICC" --devices=gpu -dc user.cu

for device in "${DEVICES[@]}"; do
    # The library that brought the runtime stays loaded. Any other starts afresh.
    prints "1/1/0 11/1/0 21/1/0 22/2/0 " on "$device" ./plain ./one.so ./ten.so ./ten.so ./one.so
    prints "10/1/0 11/1/0 21/1/0 22/1/0 0 " on "$device" ./with_runtime ./ten.so ./one.so ./ten.so ./one.so
    prints "1/1/0 101/1/0 " on "$device" ./linked
    [ "$device" != cpu ] || continue
    for linker in "" bfd gold; do
        "$MINICC" ${linker:+"-fuse-ld=$linker"} user.o libmember.a -o user
        prints 7 on "$device" ./user
    done
done
