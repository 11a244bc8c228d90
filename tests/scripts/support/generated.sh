# shellcheck shell=bash
# run_generated GENERATOR SEED CASES: leaves what the generated C++ program prints in `expected` for g++, and in
# `actual` for minicc, which optimises it if the seed is even.
run_generated() {
    command -v "$GXX" >/dev/null || skip "$GXX is not installed"
    [ -x generate ] || "$MINICC" -D_GNU_SOURCE "-DFOR_$HOST" "$ROOT/tests/scripts/support/$1" -o generate
    ./generate "$2" "$3" >cases.cpp
    "$GXX" -std=gnu++17 -w cases.cpp -o program
    emulate ./program >expected
    compile -w -fverify-ir -O$(($2 % 2 ? 0 : 2)) cases.cpp -o program
    emulate ./program >actual
}
