#!/bin/bash
# -fsanitize=kernel finds each kind of fault, says where it is, and lets sound programs be.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
export MINICC_DEVICE=cpu

cp "$ROOT/tests/scripts/support/faulty.cu" .
"$MINICC" -fverify-ir -fsanitize=kernel faulty.cu -o faulty
while IFS='|' read -r kernel place problem; do
    refuses "faulty.cu:$place" ./faulty "$kernel"
    refuses "$problem" ./faulty "$kernel"
done <<'END'
beyond_allocation|7: thread [63,0,0] of block [0,0,0]|writes 4 bytes at offset 256 of an allocation of 256 bytes
before_allocation|5: thread [0,0,0]|reads 4 bytes at offset -4 of an allocation
host_pointer|9:|a host pointer
after_free|10:|in memory that has been freed
misaligned|11:|cudaErrorMisalignedAddress
beyond_local|12: thread [4,0,0]|at offset 16 of a variable of 16 bytes
beyond_shared|13: thread [63,0,0]|at offset 252 of a variable of 252 bytes
beyond_dynamic|14: thread [32,0,0]|of dynamic shared memory of 128 bytes
beyond_heap|15:|at offset 8 of an allocation of 8 bytes
race|19: thread [32,0,0]|writes shared memory that thread [0,0,0] reads at faulty.cu:5
race_in_warp|27: thread [1,0,0]|writes shared memory that thread [0,0,0] reads at faulty.cu:28
two_barriers|37: thread [32,0,0]|but thread [0,0,0] at the one at faulty.cu:34
race_in_block|55: thread [32,0,0]|reads global memory that thread [0,0,0] of block [0,0,0] writes at faulty.cu:55
race_of_blocks|56:|writes global memory that thread
race_on_variable|57: thread [1,0,0]|reads global memory that thread [0,0,0]
race_with_atomic|58:|writes global memory that thread [0,0,0]
unwritten|59: thread [8,0,0]|reads 4 bytes of uninitialised memory, at offset 32 of an allocation of 256 bytes
unwritten_sum|60: thread [0,0,0]|uninitialised memory, at offset 160
unwritten_copy|5: thread [3,0,0]|uninitialised memory, at offset 12
unwritten_heap|62:|uninitialised memory, at offset 0 of an allocation of 8 bytes
END
for kernel in sound sound_across_blocks sound_with_fence; do prints cudaSuccess ./faulty "$kernel"; done

ulimit -c 0
mentions 'host code touches device memory, at offset 20 of an allocation of 256 bytes' bash -c '! ./faulty sound touch'

for name in cuda_basic/{prefix_sum,warp_compact,stack_machine} cuda_library/{device_heap_lists,texture_resample,grid_sync_flood} library/textures; do
    "$MINICC" -fsanitize=kernel --devices=cpu "$ROOT/tests/programs/$name.cu" -o sound
    prints "$(cat "$ROOT/tests/programs/$name.expected")" ./sound
done
