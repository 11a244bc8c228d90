# What runtime/warp/ may use. Every AArch64 processor has NEON, with fused multiply-add.
set(warp_options "")
