#!/bin/bash
# The examples build and give the right results.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

for name in saxpy reduce mandelbrot; do "$MINICC" -O2 "$ROOT/examples/$name.cu" -o "$name"; done
pixel() { od -An -tu1 -j $((15 + 3 * ($2 * 960 + $1))) -N 3 picture.ppm | xargs; }

for device in "${DEVICES[@]}"; do
    prints "saxpy: 1048576 of 1048576 results are right" on "$device" ./saxpy
    prints "sum 500500, largest 1000" on "$device" ./reduce

    # The middle of the picture is inside the set, and so black; a corner is not.
    on "$device" ./mandelbrot picture.ppm
    prints $'P6\n960 640\n255' head -n 3 picture.ppm
    prints "0 0 0" pixel 560 320
    [ "$(pixel 0 0)" != "0 0 0" ] || fail "the corner is black on the $device"
    rm picture.ppm
done
