#!/bin/bash
# Usage: ptx.sh SOURCE. Checks a program of tests/programs against NVIDIA's tools: ptxas must assemble its PTX,
# and its kernels' parameters must have the sizes and alignments that nvcc gives them.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

ptxas=$(cuda_toolkit)/bin/ptxas || skip "no CUDA toolkit is installed"
nvcc=$(dirname "$ptxas")/nvcc
folder=$(dirname "$TEST")

# A line for each kernel: its name, then each parameter's size and alignment.
parameters() {
    awk '/\.entry / { sub(/.*\.entry +/, ""); is_open = !/\)/; sub(/\(.*/, ""); line = $0 " :"; if (!is_open) print line; next }
         is_open && /\.param/ {
             match($0, /\.[bsuf][0-9]+/); size = alignment = substr($0, RSTART + 2, RLENGTH - 2) / 8
             if (match($0, /\[[0-9]+\]/)) size *= substr($0, RSTART + 1, RLENGTH - 2)
             if (!/\.ptr/ && match($0, /\.align [0-9]+/)) alignment = substr($0, RSTART + 7, RLENGTH - 7)
             line = line " " size "/" alignment
         }
         is_open && /\)/ { print line; is_open = 0 }' "$1" | sort
}

# The names of kernels that hold a lambda or have internal linkage are each compiler's own, so any kernel
# without a namesake may stand for them.
compare_parameters() {
    awk -F ' :' 'FILENAME == ARGV[1] { ours[$1] = $2; next }
         $1 in ours { if (ours[$1] != $2) { print $1 ":" ours[$1] ", but in nvcc:" $2; failed = 1 }; delete ours[$1]; next }
         { theirs[$1] = $2 }
         END {
             for (name in ours) spare[ours[name]]++
             for (name in theirs) if (!spare[theirs[name]]--) { print "no kernel is like " name ":" theirs[name]; failed = 1 }
             exit failed
         }' <(parameters "$1") <(parameters "$2")
}

# check SOURCE [ARCHITECTURE_OPTION]
check() {
    "$MINICC" "${own_flags[@]}" ${2:+"$2"} -ptx "$1" -o "$WORK/ours.ptx" || fail "no PTX for $1"
    local target
    target=$(sed -n 's/^\.target \(sm_[0-9a-z]*\).*/\1/p' "$WORK/ours.ptx")
    [ "$(tr -dc 0-9 <<<"$target")" -ge 75 ] || target=sm_75
    "$ptxas" -O0 "${separate[@]}" -arch="$target" "$WORK/ours.ptx" -o "$WORK/cubin" || fail "ptxas rejects the PTX of $1"
    [[ $1 == *.cu && -z $not_for_nvcc ]] || return 0
    "$nvcc" --extended-lambda --expt-relaxed-constexpr -w -G -arch="$target" "${shared_flags[@]}" -ptx "$1" \
        -o "$WORK/theirs.ptx" || fail "nvcc rejects $1; if it should, say why in a line '// nvcc: REASON'"
    compare_parameters "$WORK/ours.ptx" "$WORK/theirs.ptx" || fail "the kernels of $1 differ from nvcc's"
}

read -ra flags < <(flag_sets "$TEST")
shared_flags=() own_flags=() architectures=() separate=()
for flag in "${flags[@]}"; do
    # PTX is written for one architecture at a time.
    case $flag in
    -gencode) ;;
    arch=*) architectures+=("-gencode=$flag") ;;
    -gencode=* | --offload-arch=*) architectures+=("$flag") ;;
    *) own_flags+=("$flag") ;;
    esac
    case $flag in
    -[DUI]* | -std=c++20) shared_flags+=("$flag") ;;
    -rdc=true) shared_flags+=("$flag") separate=(--compile-only) ;;
    esac
done
not_for_nvcc=$(directive nvcc "$TEST")
[ -z "$not_for_nvcc" ] || echo "not compared with nvcc: $not_for_nvcc"

cd "$folder"
shopt -s nullglob
sources=("$TEST")
[[ $(basename "$TEST") != main.* ]] || sources=(*.cu *.cl)
for source in "${sources[@]}"; do
    for architecture in "${architectures[@]:-}"; do check "$source" "$architecture"; done
done
