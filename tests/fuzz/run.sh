#!/bin/bash
# Usage: run.sh FUZZER TARGET [OPTION...]. Seeds a corpus beside the fuzzer from the tests, and fuzzes for ten
# minutes. Inputs that fail are saved there too.
set -euo pipefail

case ${2:-} in
preprocessor) letters=(p) pattern='*preprocessor/*' ;;
c) letters=(c) pattern='*.c' ;;
cuda) letters=(h d) pattern='*.c[up]*' ;;
opencl) letters=(o) pattern='*.cl' ;;
*) echo "the target is one of: preprocessor c cuda opencl" >&2 && exit 2 ;;
esac
tests=$(realpath "$(dirname "$0")/..")
fuzzer=$(realpath "$1")
cd "$(dirname "$fuzzer")"
mkdir -p "corpus-$2"

# The fuzzer has no headers to read. Long files are cut at blank lines, since short inputs are fuzzed faster.
for letter in "${letters[@]}"; do
    find "$tests" -type f -regex ".*/\(programs\|verify\|support\)/.*" -path "$pattern" -exec awk -v letter="$letter" -v folder="corpus-$2" '
        FNR == 1 || (size > 1500 && is_after_blank && /^[^ }]/) {
            close(seed); count++; seed = folder "/seed-" letter count; size = 0; printf "%s", letter > seed
        }
        { is_after_blank = $0 == "" }
        !/^#include/ { sub(/\/\/.*/, ""); print > seed; size += length }' {} +
done
exec "$fuzzer" "corpus-$2" -max_total_time=600 -max_len=4096 -timeout=20 -rss_limit_mb=4096 -artifact_prefix="$2-" "${@:3}"
