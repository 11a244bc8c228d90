#!/bin/bash
# The objects and libraries of each earlier image version link with today's code, and run.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
[ "$HOST" = x86_64 ] || skip "the stored objects are for x86-64"

expected=$'sm_75 6368 cudaSuccess\nsm_75 12416 cudaSuccess\nsm_80 12416 cudaSuccess'
"$MINICC" -c "$ROOT/tests/stored/main.cu"
for stored in "$ROOT"/tests/stored/version*; do
    inputs=(main.o "$stored"/{object.o,twice.o,archive.a,library.so})
    "$MINICC" "${inputs[@]}" -o by_minicc
    g++ "${inputs[@]}" -L"$("$MINICC" --print-toolkit-dir)/lib64" -lcudart -o by_gxx
    for device in "${DEVICES[@]}"; do
        prints "$expected" on "$device" ./by_minicc
        prints "$expected" on "$device" ./by_gxx
    done
done

first=$ROOT/tests/stored/version1
cat >group.cu <<'END'
#include <cooperative_groups.h>
#include <cstdio>
__device__ int rank_in(const cooperative_groups::thread_block &);
__global__ void last() { if (threadIdx.x == 4) printf("%d\n", rank_in(cooperative_groups::this_thread_block())); }
int main() { last<<<1, 5>>>(); return cudaDeviceSynchronize(); }
END
"$MINICC" -rdc=true group.cu "$first/group.o" -o group
for device in "${DEVICES[@]}"; do prints 4 on "$device" ./group; done

# The changelog's step for a symbol whose mangling was corrected.
cat >instance.cpp <<'END'
template <class T> auto size_of(T *value) -> decltype(new T{1}, 0);
int main() { return size_of((long *)0) != sizeof(long); }
END
objcopy --redefine-sym _Z7size_ofIlEDTcmnw_T_piLi1EELi0EEPS0_=_Z7size_ofIlEDTcmnw_T_ilLi1EELi0EEPS0_ "$first/instance.o" renamed.o
"$MINICC" instance.cpp renamed.o -o instance
./instance
