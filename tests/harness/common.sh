# What every test script starts with: an empty working folder, $MINICC, $ROOT and a few assertions.
# shellcheck shell=bash
set -euo pipefail

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
MINICC=$(realpath -s "${MINICC:-$ROOT/build/bin/minicc}")
MINICC_BUILD=${MINICC_BUILD:-$ROOT/build}
MINICC_SIMULATOR=$(realpath -m "${MINICC_SIMULATOR:-$MINICC_BUILD/tests/ptxsim}")
# Where kernels are tested, for `on`. A program that is run without `on` gets the first.
[ -z "${MINICC_TARGET:-}" ] || MINICC_DEVICE=cpu
read -ra DEVICES <<<"${MINICC_DEVICE:-cpu simulator}"
export MINICC_DEVICE=${DEVICES[0]} LC_ALL=C
TEST=${1:+$(realpath "$1")}
export TEST

# With MINICC_TARGET, `compile` and the peers build for that host, and `emulate` runs what they made.
GCC=${MINICC_TARGET:+$MINICC_TARGET-}gcc GXX=${MINICC_TARGET:+$MINICC_TARGET-}g++
EMULATOR=()
[ -z "${MINICC_TARGET:-}" ] || EMULATOR=("qemu-${MINICC_TARGET%%-*}" -L "/usr/$MINICC_TARGET")
HOST=${MINICC_TARGET:-$(uname -m)}
export GCC GXX HOST=${HOST%%-*}
compile() { "$MINICC" ${MINICC_TARGET:+"--target=$MINICC_TARGET"} "$@"; }
emulate() { "${EMULATOR[@]}" "$@"; }

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

fail() {
    echo "failed: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

for program in ${MINICC_TARGET:+"$GXX" "${EMULATOR[0]}"}; do
    command -v "$program" >/dev/null || skip "$program is not installed"
done

# cuda_toolkit: prints the folder of NVIDIA's toolkit, or fails. nvcc is asked, as the one on the PATH may be a wrapper.
cuda_toolkit() {
    PATH=$PATH:/usr/local/cuda/bin nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p' | grep .
}

# simulate [VARIABLE=VALUE...] COMMAND...: runs the command with the PTX simulator as its driver.
simulate() {
    [ -e "$MINICC_SIMULATOR/libcuda.so.1" ] || fail "no simulator is in $MINICC_SIMULATOR: build the target ptxsim"
    env MINICC_DEVICE=gpu LD_LIBRARY_PATH="$MINICC_SIMULATOR${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@"
}

# on cpu|simulator|gpu [VARIABLE=VALUE...] COMMAND...: runs the command with its kernels on that device.
on() {
    if [ "$1" = simulator ]; then simulate "${@:2}"; else env MINICC_DEVICE="$1" "${@:2}"; fi
}

# directive KEY FILE: the rest of each line that starts with `// KEY:`.
directive() { sed -n "s|^// $1: *||p" "$2"; }

# flag_sets FILE: a line of options for each run that the file asks for, and at least one.
flag_sets() { directive flags "$1" | grep '' || echo; }

# prints TEXT COMMAND...: the command succeeds, and its output is exactly the text.
prints() {
    local output
    output=$("${@:2}") || fail "exit status $? from: ${*:2}"
    [ "$output" = "$1" ] || fail "'${*:2}' printed '$output', not '$1'"
}

# mentions TEXT COMMAND...: the command succeeds, and its output or its messages hold the text.
mentions() {
    local output
    output=$("${@:2}" 2>&1) || fail "exit status $? from: ${*:2}"$'\n'"$output"
    [[ $output == *"$1"* ]] || fail "'${*:2}' did not print '$1':"$'\n'"$output"
}

# refuses TEXT COMMAND...: the command exits with status 1, and its messages hold the text.
refuses() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    [ "$status" = 1 ] || fail "exit status $status, not 1, from: ${*:2}"$'\n'"$output"
    [[ $output == *"$1"* ]] || fail "'${*:2}' did not say '$1':"$'\n'"$output"
}
