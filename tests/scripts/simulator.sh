#!/bin/bash
# The simulator refuses what a GPU or its driver would. Other tests rely on that.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

[ "${DEVICES[-1]}" = simulator ] || skip "MINICC_DEVICE leaves the simulator out"
cc "$ROOT/tests/scripts/support/simulator.c" "$MINICC_SIMULATOR/libcuda.so.1" -o run

# Where lanes differ, the first is sound and a later one at fault.
while IFS='|' read -r status body; do
    prints "$status" simulate ./run sm_75 "$body"
done <<'END'
0|mad.wide.u32 %p, %t, 4, %p; st.global.u32 [%p], %t;
700|mad.wide.u32 %p, %t, 4, %p; st.global.u32 [%p+4], %t;
716|mad.wide.u32 %p, %t, 2, %p; ld.global.u32 %r, [%p];
0|mov.u64 %q, shared; mad.wide.u32 %q, %t, 4, %q; ld.shared.u32 %r, [%q];
700|mov.u64 %q, shared; mad.wide.u32 %q, %t, 4, %q; ld.shared.u32 %r, [%q+4];
700|.local .u32 own[31]; mov.u64 %q, own; mad.wide.u32 %q, %t, 4, %q; st.local.u32 [%q], %t;
700|ld.shared.u32 %r, [%p];
700|cvta.const.u64 %q, constant; st.u32 [%q], %t;
719|st.global.u32 [%p+8], 1; mad.wide.u32 %p, %t, 4, %p; ld.global.nc.u32 %r, [%p];
715|bar.warp.sync 0xffff;
715|setp.eq.u32 %c, %t, 5; @%c bra other; bar.sync 0; ret; other: bar.sync 0;
719|bar.sync 0, 64;
715|barrier.cluster.wait;
700|mov.u64 %q, shared; mapa.shared::cluster.u64 %q, %q, 1; ld.shared::cluster.u32 %r, [%q];
END
prints 700 simulate ./run sm_75 'ld.global.u32 %r, [%p];' foreign

# The two instructions before the body count too, and so does the return.
while IFS='|' read -r counts body; do
    rm -f counts
    prints 0 simulate PTXSIM_COUNTS=counts ./run sm_75 "$body ret;"
    prints "kernel $counts" cat counts
done <<'END'
4 1 0 0|ld.global.u32 %r, [%p];
5 4 0 0|mad.wide.u32 %p, %t, 4, %p; st.global.u32 [%p], %t;
6 0 1 0|mov.u64 %q, shared; mad.wide.u32 %q, %t, 4, %q; ld.shared.u32 %r, [%q];
6 0 2 0|.shared .u32 wide[64]; mov.u64 %q, wide; mad.wide.u32 %q, %t, 8, %q; ld.shared.u32 %r, [%q];
4 0 0 2|.local .u64 own; st.local.u64 [own], %p;
END

while read -r status device target; do
    prints "$status" simulate PTXSIM_ARCH="$device" ./run "$target" 'ret;'
done <<'END'
0 121 sm_75
218 86 sm_89
0 90 sm_90a
218 103 sm_100a
0 103 sm_100f
218 100 sm_103f
218 120 sm_100f
END
