#!/bin/bash
# The lint refuses an include that the table of folders doesn't allow.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

# check FILE HEADER
check() {
    mkdir -p "$(dirname "$1")"
    echo "#include $2" >"$1"
    "$ROOT/tools/check-rooms" "$1"
}

check codegen/lower/expr/new.c '"sema/tree/tree.h"'
check sema/class/new.c '"sema/lookup/lookup.h"'
refuses "codegen/lower/expr/ may not include sema/core/" check codegen/lower/expr/new.c '"sema/core/core.h"'
refuses "codegen/ir/ may not include sema/tree/" check codegen/ir/new.c '"sema/tree/tree.h"'
refuses "codegen/itanium/ may not include llvm-c/" check codegen/itanium/new.c '<llvm-c/Core.h>'
refuses "runtime/api/ may not include runtime/cpu/" check runtime/api/new.c '"runtime/cpu/cpu.h"'
refuses "include sema/tree/tree.h" check codegen/lower/new.c '"sema/tree/decl.h"'
refuses "may not include that of a peer" check sema/class/new.h '"sema/lookup/lookup.h"'
refuses "lacks this folder" check sema/attic/new.c '"sema/tree/tree.h"'
