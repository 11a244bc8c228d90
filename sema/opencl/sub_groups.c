// A function is compiled for one size of sub-groups, so the kernels that reach it must agree on that. A
// kernel that asks for no size takes its neighbours'.
#include "sema/declaration/declaration.h"
#include "sema/opencl/state.h"

static bool is_of_other_file(const Sema *sema, const Decl *function) {
    return sema->dialect->relocatable_device_code && !function->function->body;
}

// The map has its own address for a function that is known not to.
static bool depends_on_size(Sema *sema, Decl *function) {
    Map *users = &opencl_state(sema)->sub_group_users;
    if (map_get(users, function)) return map_get(users, function) == function;
    bool depends = is_of_other_file(sema, function);
    list_each(use, function->function->uses) depends |=
        use.decl->kind == DECL_FUNCTION && depends_on_size(sema, use.decl);
    map_put(sema->arena, users, function, depends ? (void *)function : users);
    return depends;
}

// Or 0 if it is still open. Calls between files are in whole warps.
static unsigned settled_size(const Sema *sema, const Decl *function) {
    if (function->values && function->values->sub_group_size) return function->values->sub_group_size;
    bool is_between_files = is_of_other_file(sema, function) || (opencl_is_exported(sema, function) &&
                                                                 !(function->attributes & ATTRIBUTE_GLOBAL));
    return is_between_files ? GPU_WARP_SIZE : 0;
}

// Returns whether either has changed.
static bool agree(Sema *sema, Decl *caller, Decl *callee, Location location) {
    unsigned outer = settled_size(sema, caller), inner = settled_size(sema, callee);
    if (outer == inner || !depends_on_size(sema, callee)) return false;
    if (outer && inner)
        sema_error(sema, location,
                   "'%D' has sub-groups of %u, but '%D' of %u; a function for several sizes is not supported",
                   caller, outer, callee, inner);
    else
        decl_values(sema, outer ? callee : caller)->sub_group_size = outer | inner;
    return true;
}

void opencl_spread_sub_group_sizes(Sema *sema) {
    for (bool has_changed = true; has_changed && !error_count(sema->unit);) {
        has_changed = false;
        list_each(caller, sema->definitions) {
            if (caller->kind != DECL_FUNCTION) continue;
            list_each(use, caller->function->uses) has_changed |=
                use.decl->kind == DECL_FUNCTION && agree(sema, caller, use.decl, use.location);
        }
    }
}
