#!/bin/bash
# Each atomic and fence of a kernel keeps its order in the code for a processor that orders memory weakly. Running
# could not show this: an emulator orders memory as strongly as the machine under it.
[ "$(uname -m)" = aarch64 ] || export MINICC_TARGET=aarch64-linux-gnu
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

# A row is the ordering instructions that a statement must become, and the statement.
rows=$(cat <<'END'
ldadd|*v = atomicAdd(p, 2)
cas|*v = atomicCAS(p, 1, 2)
dmb ish|*v = 1; __threadfence(); *p = 1
dmb ish|*v = 1; __threadfence_system(); *p = 1
|*v = 1; __threadfence_block(); *p = 1
ldar|*v = __nv_atomic_load_n(p, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)
stlr|__nv_atomic_store_n(p, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_CLUSTER)
ldaddal|*v = __nv_atomic_fetch_add(p, 2, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_SYSTEM)
ldar|asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(*v) : "l"(p) : "memory")
stlr|asm volatile("st.release.sys.u32 [%0], 1;" : : "l"(p) : "memory")
swpa|asm volatile("atom.acquire.gpu.exch.b32 %0, [%1], 1;" : "=r"(*v) : "l"(p) : "memory")
ldaddl|asm volatile("red.release.gpu.add.u32 [%0], 2;" : : "l"(p) : "memory")
dmb ish|asm volatile("fence.acq_rel.cluster;" : : : "memory")
dmb ish|asm volatile("membar.gl;" : : : "memory")
casp|long a, b; asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(a), "=l"(b) : "l"(p)); *v = a + b
casp|asm volatile("st.volatile.v2.u64 [%0], {%1, %1};" : : "l"(p), "l"(1L))
END
)
count=0
while IFS='|' read -r _ statement; do
    echo "extern \"C\" __global__ void row$((count++))(int *p, int *v) { $statement; }"
done <<<"$rows" >orders.cu
cat >orders.cl <<'END'
kernel void released(global atomic_int *p) { atomic_store_explicit(p, 1, memory_order_release, memory_scope_device); }
END

# orders KERNEL FILE: the different instructions of that kernel that order memory or change it at once.
orders() {
    sed -n "/^[0-9a-f]* <$1[.]cpu/,/^\$/p" "$2" | cut -f2,3 | tr '\t' ' ' |
        grep -oE '^(dmb ish[a-z]*|(ldadd|swp|cas|ldar|stlr|ldapr)[a-z]*)' | sort -u | xargs || true
}
for level in -O2 -g; do
    for source in orders.cu orders.cl; do
        compile -c "$level" -march=armv8.1-a -arch=sm_90 -cl-std=CL2.0 --devices=cpu "$source" -o orders.o
        "${GCC%gcc}objdump" -d --no-show-raw-insn orders.o >"$source.text"
    done
    count=0
    while IFS='|' read -r wanted statement; do
        grep -q "<row${count}[.]cpu" orders.cu.text || fail "no kernel was found for: $statement"
        found=$(orders "row$count" orders.cu.text)
        count=$((count + 1))
        [ "$found" = "$wanted" ] || fail "with $level, '$found' and not '$wanted' stands for: $statement"
    done <<<"$rows"
    prints "dmb ish" orders released orders.cl.text
done

cat >host.cpp <<'END'
int make();
int orders(int *p) {
    static int once = make();
    __atomic_store_n(p, 1, __ATOMIC_RELEASE);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return once + __sync_fetch_and_add(p, 2) + __atomic_load_n(p, __ATOMIC_SEQ_CST);
}
END
compile -S -emit-llvm host.cpp -o host.ll
for text in "load atomic i8, ptr @_ZGV.* acquire" "store atomic i32 .* release" "fence acquire" \
    "atomicrmw add .* seq_cst" "load atomic i32, .* seq_cst"; do
    grep -q "$text" host.ll || fail "host code has no '$text'"
done
