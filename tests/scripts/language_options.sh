#!/bin/bash
# The options, pragmas and attributes that change what a program means.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

for language in c c++ cuda; do
    "$MINICC" -O2 -D_FORTIFY_SOURCE=2 -fverify-ir -x $language "$ROOT/tests/scripts/support/fortified.c" -o fortified
    for way in memcpy strncpy snprintf read; do
        prints a ./fortified $way 8
        mentions "buffer overflow detected" bash -c "! ./fortified $way 9"
    done
done

echo 'int tentative, zero = 0, apart __attribute__((nocommon)), asked __attribute__((common));' >common.c
commons() { "$MINICC" "$@" -S -emit-llvm common.c -o - | sed -n 's/^@\([a-z]*\) = common .*/\1/p' | xargs; }
prints asked commons
prints "tentative asked" commons -fcommon

cat >folded.cpp <<'END'
#include <cstring>
static_assert(__builtin_strlen("abc") == 3, "");
size_t length = strlen("abc");
END
"$MINICC" -S -emit-llvm folded.cpp -o - >plain.ll
! grep -q 'call.*@strlen' plain.ll || fail "strlen is not folded"
for option in -fno-builtin -fno-builtin-strlen; do
    mentions '@strlen(ptr @' "$MINICC" $option -S -emit-llvm folded.cpp -o -
done

cat >liberties.c <<'END'
#include <stdio.h>
#pragma GCC optimize("O2,no-strict-aliasing")
__attribute__((noinline, optimize("-fwrapv"))) int grows(int value) { return value + 1 > value; }
__attribute__((noinline)) int puns(int *integer, float *real) { return *integer = 1, *real = 0, *integer; }
int main(void) {
    int value;
    printf("%d %d\n", grows(0x7fffffff), puns(&value, (float *)&value));
}
END
"$MINICC" -O2 liberties.c -o liberties
prints "0 0" ./liberties
