#!/bin/bash
# Runs tests/programs/stdlib against other versions of libstdc++. MINICC_TEST_GCC lists their gcc installations,
# the folders that hold crtbegin.o, with colons between. conda-forge's libstdcxx-devel_linux-64 and
# libgcc-devel_linux-64 together make one.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

IFS=: read -ra installations <<<"${MINICC_TEST_GCC:-}"
[ ${#installations[@]} -gt 0 ] || skip "MINICC_TEST_GCC names no other gcc installation"
for gcc in "${installations[@]}"; do
    for source in "$ROOT"/tests/programs/stdlib/*.cu; do
        "$MINICC" --gcc-install-dir="$gcc" -static-libstdc++ -static-libgcc "$source" -o program ||
            fail "$source doesn't build with $gcc"
        ./program | diff -u "${source%.cu}.expected" - || fail "$source goes wrong with $gcc"
    done
done
