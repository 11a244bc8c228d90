#!/bin/bash
# Random kernels with barriers and shuffles agree with a sequential model, on fibers and split at their barriers.
# SEEDS chooses other kernels.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

support=$ROOT/tests/scripts/support/random_kernels
"$MINICC" "$support/generate.c" -o generate
for seed in ${SEEDS:-1}; do
    ./generate "$seed" 16 >kernels.cu
    for options in -O0 "-O2 -march=native"; do
        # shellcheck disable=SC2086
        "$MINICC" -w -fverify-ir $options -I"$support" kernels.cu -o "seed-$seed"
        prints "16 kernels agree" "./seed-$seed"
    done
done
