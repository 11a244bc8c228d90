#!/bin/bash
# Each symbol has the name that g++ gives it.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

command -v "$GXX" > /dev/null || skip "$GXX is not installed"
# Version 17 is that of g++ 12; a later g++ counts the context of a lambda differently.
version=$("$GXX" -dumpversion)
"$GXX" -std=c++17 -w -fabi-version=$((${version%%.*} > 12 ? 17 : 0)) -c "$ROOT/tests/scripts/support/names.cpp" -o theirs.o
# Without -g, calls that do nothing would leave no symbol.
compile -g -w -c "$ROOT/tests/scripts/support/names.cpp" -o ours.o

# Left out: g++'s names for its groups of constructors and its initialiser, and constants that minicc folds.
names() { nm "$1" | awk '$NF ~ /^_Z/ && $NF !~ /[CD]5[EI]|static_init|^_Z5holds/ {print $NF}' | sort -u; }
[ "$(names theirs.o | wc -l)" -gt 70 ] || fail "g++ gave too few names"
diff <(names theirs.o) <(names ours.o)
