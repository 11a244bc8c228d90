#!/bin/bash
# The command line, and what the driver does with files.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >hello.c <<'END'
#include "word.h"
#include <stdio.h>
int main(void) { puts(WORD); }
END
mkdir "my headers" temporary
echo '#define WORD "hello"' >"my headers/word.h"
echo '__global__ void fill(int *p) { *p = __CUDA_ARCH_LIST__; }' >fill.cu
export TMPDIR=$WORK/temporary
hello() { "$MINICC" -I "my headers" "$@"; }

# Stages, and the names of their outputs.
hello hello.c
prints hello ./a.out
hello -c hello.c
hello hello.o -o linked
prints hello ./linked
hello -static hello.c -o static
prints hello ./static
hello -S hello.c
mentions main: cat hello.s
mentions "define" hello -emit-llvm -S hello.c -o -
hello -x c - -o piped <hello.c
prints hello ./piped
printf -- '-I "my headers"\r\nhello.c -o\r\n"from file"\r\n' >options
"$MINICC" @options
prints hello "./from file"
prints '2 B "new/x.c"' "$MINICC" -E -P -DA=2 -DB -UB -ffile-prefix-map=old=new - <<<$'#line 1 "old/x.c"\nA B __FILE__'
SOURCE_DATE_EPOCH=86400 TZ=UTC prints '"Jan  2 1970"' "$MINICC" -E -P - <<<__DATE__

# Rules for make name what either side read.
hello -c hello.c -MMD -MP -MT target -MF hello.d
prints $'target: hello.c \\\n  my\\ headers/word.h\nmy\\ headers/word.h:' cat hello.d
printf '#ifdef __CUDA_ARCH__\n#include "device.h"\n#endif\n' >sides.cu
echo 'int one;' >device.h
mentions device.h "$MINICC" -MM sides.cu

# A cache that hashes preprocessed text sees a change on either side.
before=$("$MINICC" -E sides.cu)
echo 'int two;' >device.h
[ "$before" != "$("$MINICC" -E sides.cu)" ] || fail "-E hides a change to the device side"

# The same input gives the same bytes.
"$MINICC" -c -g fill.cu -o first.o
"$MINICC" -c -g fill.cu -o second.o
cmp first.o second.o

# Paths are never given to a shell.
# shellcheck disable=SC2016
odd='a $(touch ran); "b"'"'"
cp hello.c "$odd.c"
hello "$odd.c" -o "$odd"
prints hello "./$odd"
[ ! -e ran ] || fail "a path was run as a command"

refuses "no input files" "$MINICC"
refuses "did you mean '--use_fast_math'" "$MINICC" --use-fast-math fill.cu
refuses "'-o' needs a value" "$MINICC" fill.cu -o
refuses "invalid value 'banana'" "$MINICC" -arch=banana fill.cu
refuses "'-m32' is not supported" "$MINICC" -m32 hello.c
refuses "cannot read 'absent.c'" "$MINICC" absent.c
refuses "cannot tell the language of 'options'" "$MINICC" options
refuses "is no CUDA toolkit" "$MINICC" --cuda-path=. fill.cu
refuses "would overwrite the input" hello hello.c -o ./hello.c
refuses "would overwrite a source file" hello hello.c -o fill.cu
refuses "No such file" hello hello.c -o absent/out
refuses "does not support graphics interop" "$MINICC" -x cu - <<<"#include <cuda_gl_interop.h>"
echo 'template <int N> void f() { int idle = N; } int main() { f<1>(); f<2>(); }' >twice.cpp
prints 1 grep -c "unused variable" <("$MINICC" -Wall -c twice.cpp 2>&1)
refuses "needs the CPU device" "$MINICC" -fsanitize=kernel --devices=gpu fill.cu
refuses "invalid value 'thread'" "$MINICC" -fsanitize=thread fill.cu
iconv -t UTF-16 hello.c >wide.c
refuses "UTF-16" hello wide.c

# A failure leaves the earlier output as it was, and nothing else.
echo 'int absent(void); int main(void) { return absent(); }' >unlinkable.c
refuses absent "$MINICC" unlinkable.c -o linked
refuses "file not found" "$MINICC" hello.c -o linked
prints hello ./linked
prints "" find . -name '*minicc-*'
