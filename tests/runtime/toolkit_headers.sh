#!/bin/bash
# Our declarations of the driver and of the runtime API agree with the headers of an installed CUDA 13.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

theirs=$(cuda_toolkit)/include || skip "no CUDA toolkit is installed"
ours=$ROOT/runtime/include
grep -qs 'define CUDA_VERSION 13' "$theirs/cuda.h" || skip "the installed toolkit is not CUDA 13"

cc -fsyntax-only -w -I "$ROOT" -I "$ours" -idirafter "$theirs" -x c "$ROOT/tests/runtime/driver_prototypes.h"

printf '#include <%s>\n' cuda_runtime_api.h library_types.h stdio.h > headers.h
preprocessed() { cc -E -P -I "$1" headers.h | tr '\n' ' '; }
enumerators() { preprocessed "$1" | grep -oE 'enum +\w* *\{[^}]*' | sed 's/[^{]*//' | grep -oE '\b(cuda|CUDA)\w+'; }
macros() { cc -E -dM -I "$1" headers.h | sed -nE 's/^#define (cuda\w+) [(0-9].*/\1/p'; }
structures() { preprocessed "$1" | grep -oE '(struct|union) +cuda\w+ *\{' | tr -s ' ' | sed 's/\(.*\w\) *{/sizeof(\1)/'; }
for side in ours theirs; do
    { enumerators "${!side}" && macros "${!side}" && structures "${!side}"; } | sort -u > "$side.names"
done

# One program prints all that both have. It is built with each.
comm -12 ours.names theirs.names | sed 's/.*/printf("& %ld\\n", (long)&);/' > statements
[ "$(wc -l < statements)" -gt 400 ] || fail "too few constants are compared"
printf '#include "headers.h"\nint main(void) {\n#include "statements"\n}\n' > values.c
for side in ours theirs; do
    cc -w -I "${!side}" values.c -o values
    ./values > "$side.values"
done
diff ours.values theirs.values
