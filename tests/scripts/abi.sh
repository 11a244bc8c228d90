#!/bin/bash
# minicc's objects work with those of gcc and g++, whichever of the two makes the calls.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v g++ >/dev/null || skip "g++ is not installed"
sources=$ROOT/tests/scripts/support/abi

# build NAME COMMAND...: the four objects, as NAME-PART.o.
build() {
    "${@:2}" -c "$sources/convention.c" -o "$1-caller.o"
    "${@:2}" -c "$sources/convention.c" -DCALLEE -o "$1-callee.o"
    "${@:2}" -c "$sources/user.cpp" -std=c++17 -o "$1-user.o"
    "${@:2}" -c "$sources/library.cpp" -std=c++17 -o "$1-library.o"
}

agree() {
    g++ "$@" -o program
    prints agreed ./program
}

build gcc gcc -Wno-psabi
for level in -O0 -O2; do
    build minicc "$MINICC" "$level"
    agree minicc-caller.o gcc-callee.o
    agree gcc-caller.o minicc-callee.o
    agree minicc-user.o gcc-library.o
    agree gcc-user.o minicc-library.o
done
