#!/bin/bash
# No two files of the compiler define one name. mold, when it drops unused sections, picks one without a word.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

nm --extern-only --defined-only "$MINICC_BUILD"/lib{frontend,sema,codegen}.a "$MINICC_BUILD"/tools/minicc/CMakeFiles/*/*.o |
    awk '$2 ~ /^[TDRB]$/ { print $3 }' | sort >names
mentions sema_analyze cat names
prints "" uniq -d names
