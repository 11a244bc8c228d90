#!/bin/bash
# minicc takes nvcc's place under make and CMake.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

toolkit=$("$MINICC" --print-toolkit-dir)
cp -r "$ROOT/tests/scripts/support/project" .
cd project
right="cudaSuccess 21"

mentions "release 13.0" "$toolkit/bin/nvcc" --version
make -s -j4 CUDA_DIR="$toolkit"
prints "$right" ./app

cmake -S . -B build -G Ninja -DCMAKE_CUDA_COMPILER="$toolkit/bin/nvcc" -DCMAKE_BUILD_TYPE=Release
cmake --build build
prints "$right" build/app
mentions "no work to do" cmake --build build
touch scale.h
mentions "kernel.cu.o" cmake --build build

# For nvcc, a library may come before what needs it.
"$toolkit/bin/nvcc" -lib -rdc=true -D FACTOR=3 kernel.cu scale.cu -o libkernels.a
"$toolkit/bin/nvcc" -fuse-ld=bfd -L . -lkernels main.cpp -o from_archive
prints "$right" ./from_archive

"$MINICC" -shared -rdc=true -DFACTOR=3 kernel.cu scale.cu -o libshared.so
"$MINICC" main.cpp -L. -lshared -Wl,-rpath,"$PWD" -o from_shared
prints "$right" ./from_shared
