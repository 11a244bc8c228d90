#!/bin/bash
# An option has its effect, or none on what a program means, or is an error that names it.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >host.c <<'END'
void take(char *);
void buffer(void) { char text[20000]; take(text); }
int same(double value) { return value == value; }
END
assembly() { "$MINICC" --target=x86_64-linux-gnu -nostdinc -O2 -S host.c -o - "$@"; }
lacks() { ! "${@:2}" | grep -q -- "$1" || fail "'${*:2}' printed '$1'"; }

mentions __stack_chk_fail assembly -fstack-protector-strong
lacks __stack_chk_fail assembly -fstack-protector-all -fno-stack-protector
mentions "\$4096" assembly -fstack-clash-protection
mentions endbr64 assembly -fcf-protection
mentions "%rbp" assembly -fno-omit-frame-pointer
mentions vucomisd assembly -mavx2
lacks vucomisd assembly -march=haswell -mno-avx
lacks ucomisd assembly -Ofast
mentions ucomisd assembly -Ofast -O2
mentions ucomisd assembly -fno-finite-math-only -Ofast
prints "1 1" "$MINICC" -E -P -ffast-math - <<<"__FAST_MATH__ __FINITE_MATH_ONLY__"
prints "__FAST_RELAXED_MATH__ 1" "$MINICC" -x cl -nocudainc -E -P -cl-finite-math-only - <<<"__FAST_RELAXED_MATH__ __FINITE_MATH_ONLY__"
prints "1 1" "$MINICC" -x cl -nocudainc -E -P -cl-fast-relaxed-math - <<<"__FAST_RELAXED_MATH__ __FINITE_MATH_ONLY__"

# nvcc hands these to a shell, so builds quote them once more.
prints "4 (2 + 1) 5" "$MINICC" -E -P -Xcompiler "'-DA=4' '-DB=(2 + 1)'" --compiler-options "'-fPIC',-DC=5" - <<<"A B C"
echo 'int twice;' >first.c
echo 'int twice; int main(void) { return twice; }' >second.c
refuses twice "$MINICC" first.c second.c
"$MINICC" -fcommon first.c second.c -run

cat >large.c <<'END'
static char first[3L << 30], second[3L << 30];
int main(int count, char **arguments) { first[count] = second[(2L << 30) + count] = *arguments[count - 1] - '0'; return first[count]; }
END
if [ "$HOST" = x86_64 ]; then
    "$MINICC" -mcmodel=medium large.c -run -run-args 7,0
    status=0
    "$MINICC" -mcmodel=large -pg large.c --time times.csv -run -run-args 0,7 || status=$?
    [[ $status == 7 && -s gmon.out ]] || fail "the program gave $status, or no profile"
    mentions "large.c , analyze , , , host , minicc" cat times.csv
fi

cat >device.cu <<'END'
__device__ __noinline__ int unused() { return 1; }
__global__ void kernel(float *values) {
    values[0] = values[1] * values[2] + values[3] / sqrtf(values[4]);
    printf("device %d\n", (char)200);
}
int main() {
    float *values;
    cudaMalloc(&values, 5 * sizeof *values);
    printf("host %d\n", (char)200);
    kernel<<<1, 1>>>(values);
    return cudaDeviceSynchronize();
}
END
ptx() { "$MINICC" -ptx device.cu -o - "$@"; }
for text in mul.rn.f32 div.rn.f32 sqrt.rn.f32; do
    mentions "$text" ptx -fmad=false -ftz=false -prec-div=true -prec-sqrt=true --use_fast_math
done
lacks fma ptx -Xptxas --fmad=false
mentions ".maxnreg 40" ptx -Xptxas -v,-O3,-maxrregcount -Xptxas 40
mentions _Z6unusedv ptx --keep-device-functions
"$MINICC" -Xcompiler -funsigned-char -Xptxas -dlcm=cg device.cu -o device -t0 --Ofast-compile=max -cudart shared \
    --jump-table-density=50 --brief-diagnostics=true --host-linker-script=use-lcs --target-directory x86_64-linux \
    --no-host-device-initializer-list -Xcudafe --diag_suppress=177,550 -Xfatbin=-compress-all
[ "$HOST" = x86_64 ] && plain=-56 || plain=200
for device in "${DEVICES[@]}"; do prints $'host 200\ndevice '"$plain" on "$device" ./device; done

for option in -Xptxas=-dscm=wt -Xptxas=-dlcm=cv -Xcudafe=--unsigned_chars -mfpmath=387 -mno-sse -mno-red-zone -march=pentium \
    -mcmodel=kernel -fabi-version=2 --machine=32 --device-stack-protector=true -Wa,-msyntax=intel; do
    refuses "${option##*=}" "$MINICC" -c host.c "$option"
done
