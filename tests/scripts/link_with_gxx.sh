#!/bin/bash
# A program and a library, one built by minicc and the other by g++, behave as if g++ had built both.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

command -v "$GXX" > /dev/null || skip "$GXX is not installed"
sources=$ROOT/tests/scripts/support/linking
for part in main library; do
    "$GXX" -std=c++17 -c "$sources/$part.cpp" -o "$part-gxx.o"
    compile -c "$sources/$part.cpp" -o "$part-minicc.o"
done
"$GXX" main-gxx.o library-gxx.o -o reference
expected=$(emulate ./reference)

"$GXX" main-gxx.o library-minicc.o -o first
prints "$expected" emulate ./first
compile main-minicc.o library-gxx.o -o second
prints "$expected" emulate ./second
compile library-gxx.o main-minicc.o -o third
prints "$expected" emulate ./third

# Every strong symbol of the library has g++'s name.
strong_symbols() { nm "$1" | awk '$2 ~ /^[TDBR]$/ {print $3}' | sort; }
missing=$(comm -23 <(strong_symbols library-gxx.o) <(nm --defined-only library-minicc.o | awk '{print $3}' | sort))
[ -z "$missing" ] || fail "minicc's object lacks: $missing"
