# What runtime/warp/ may use: only kernels for which minicc_has_warp_vectors is true call it.
set(warp_options -mavx2 -mfma -mbmi -mbmi2 -mtune=skylake)
