#!/bin/bash
# How diagnostics look, and what the options do to them.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

printf '#define TWICE(a) (a + missing)\nint first(void) { return TWICE(1); }\n' >inner.h
printf '#include "inner.h"\nint second(void) {\n\treturn absent;\n}\n' >two.cu

refuses "In file included from two.cu:1:"$'\n'"inner.h:2:26: error: " "$MINICC" -c two.cu
refuses "inner.h:1:23: note: expanded from macro 'TWICE'" "$MINICC" -c two.cu
refuses $'    3 |         return absent;\n      |                ^' "$MINICC" -c two.cu
[ ! -e two.o ] || fail "an object was written in spite of errors"
refuses $'\033[0;1;31merror' "$MINICC" -c two.cu -fdiagnostics-color=always
refuses "too many errors" "$MINICC" -c two.cu -ferror-limit=1

# Both sides raise each error, and it is printed once.
"$MINICC" -c two.cu 2>messages || true
prints 2 grep -c ': error: ' messages

echo '#warning careful' >warning.c
mentions "warning.c:1:2: warning: careful [-Wcpp]" "$MINICC" -c warning.c
refuses "error: careful [-Werror=cpp]" "$MINICC" -c warning.c -Werror
for flag in -w -Wno-cpp; do prints "" sh -c '"$@" 2>&1' - "$MINICC" -c warning.c -Werror $flag; done

# -verify, on which other tests rely, fails when it should.
echo 'int a = b; // expected-error {{something else}}' >wrong.c
refuses "error expected but not seen" "$MINICC" -verify wrong.c
refuses "error seen but not expected" "$MINICC" -verify wrong.c
echo 'int a;' >silent.c
refuses "no-diagnostics" "$MINICC" -verify silent.c
