#!/bin/bash
# A fresh clone of the last commit builds, and runs the first example.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

git -C "$ROOT" rev-parse -q --verify HEAD >/dev/null 2>&1 || skip "this is no git checkout"
git clone -q --depth 1 "file://$ROOT" minicc
CMAKE_BUILD_TYPE=None mentions "1048576 of 1048576" minicc/tools/dev run minicc/examples/saxpy.cu
