#!/bin/bash
# minicc compiles itself, and the result generates the same code as the compiler that built it.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

mapfile -t sources < <(find "$ROOT"/{frontend,sema,codegen,tools/minicc} -name '*.c')
read -ra libraries < <(llvm-config-22 --link-static --libfiles x86codegen x86asmparser aarch64codegen aarch64asmparser \
    nvptxcodegen passes irreader linker bitwriter)
mkdir bin
ln -s "$MINICC_BUILD/libexec" libexec
"$MINICC" -fverify-ir -D_GNU_SOURCE -I"$ROOT" -I"$MINICC_BUILD/generated" -I"$(llvm-config-22 --includedir)" "${sources[@]}" "${libraries[@]}" \
    -lz -lzstd -lstdc++ -o bin/minicc

for program in "$ROOT"/tests/programs/{c/operators.c,cxx/exceptions.cpp,cuda_cxx/variant_filters.cu}; do
    "$MINICC" -S -O2 --cuda-host-only "$program" -o first.s
    bin/minicc -S -O2 --cuda-host-only "$program" -o second.s
    cmp first.s second.s || fail "the two compilers differ on $program"
done
bin/minicc "$ROOT/tests/programs/cuda_basic/prefix_sum.cu" -o prefix_sum
prints "$(<"$ROOT/tests/programs/cuda_basic/prefix_sum.expected")" ./prefix_sum
