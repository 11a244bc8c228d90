#!/bin/bash
# The packages, unpacked elsewhere, work with no LLVM, toolkit or checkout.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

command -v dpkg-shlibdeps >/dev/null || skip "dpkg-dev is not installed"
cpack --config "$MINICC_BUILD/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb -x packages/*.deb deb
mkdir "moved here"
tar -xf packages/*.tar.gz -C "moved here" --strip-components=1
[[ $(dpkg-deb -f packages/*.deb Depends) != *llvm* ]] || fail "the package depends on LLVM"
prints "" find deb "moved here" -lname '/*'

for prefix in "$WORK/deb/usr" "$WORK/moved here"; do
    prints "$prefix/libexec/minicc" "$prefix/bin/minicc" --print-toolkit-dir
    for compiler in bin/minicc libexec/minicc/bin/nvcc; do
        "$prefix/$compiler" --cuda-path=none "$prefix/share/doc/minicc/examples/saxpy.cu" -MD -o saxpy
        mentions "1048576 of 1048576" ./saxpy
        ! grep -F "$ROOT/" saxpy.d || fail "the installed compiler read the checkout"
    done
    mentions 'use_fast_math' cat "$prefix/share/man/man1/minicc.1"
done

[ -e "$MINICC_BUILD/lib/libminicc-opencl.so" ] || exit 0
prints libminicc-opencl.so cat "moved here/etc/OpenCL/vendors/minicc.icd"
[ -e "$MINICC_BUILD/tests/opencl_driver/opencl_driver" ] || skip "the packaged OpenCL driver, as no ICD loader is installed"
mentions "1 test(s) run" env OCL_ICD_VENDORS="$WORK/deb/etc/OpenCL/vendors" LD_LIBRARY_PATH="$WORK/deb/usr/lib" \
    "$MINICC_BUILD/tests/opencl_driver/opencl_driver" describes_itself
