// Keeps of a program what belongs to this side.
#include "sema/builtin/builtin.h"
#include "sema/cuda/state.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

void cuda_start(Sema *sema) {
    sema->cuda = arena_new(sema->arena, CudaState);
    sema->cuda->device_library = library_device_names(sema);
    sema->rules.binds_operators_late = on_device_side(sema);
}

// A device side checks it, and the host needs nothing of it, nor of all that it would instantiate.
bool cuda_skips_body(Sema *sema, const Decl *function) {
    const Function *facts = function->function;
    bool is_for_device = facts->target == TARGET_GLOBAL || facts->target == TARGET_DEVICE;
    bool may_be_examined = function->is_constexpr || decl_is_local(function) ||
                           find_placeholder(function->type->base) || facts->kind > FUNCTION_CONVERSION ||
                           (function->parent->kind == DECL_RECORD && function->parent->record->closure);
    return is_for_device && !may_be_examined && !on_device_side(sema) && sema->dialect->checks_other_side;
}

// The host has a stub for each kernel, and a shadow for each variable that it can copy to.
static bool is_emitted_here(const Sema *sema, const Decl *decl) {
    if (decl->kind == DECL_FUNCTION)
        return decl->function->target == TARGET_GLOBAL || is_on_this_side(sema, decl->function->target);
    if (decl->kind != DECL_VARIABLE) return !on_device_side(sema);
    MemorySpace space = decl->variable.space;
    return space != SPACE_SHARED && (space != SPACE_HOST || !on_device_side(sema));
}

static bool is_initialized_here(const Sema *sema, const Decl *variable) {
    return !on_device_side(sema) && variable->variable.space == SPACE_HOST;
}

static void keep(const Sema *sema, DeclList *list, bool (*belongs)(const Sema *, const Decl *)) {
    uint32_t count = 0;
    list_each(decl, *list) if (belongs(sema, decl)) list->items[count++] = decl;
    list->count = count;
}

static void list_definition(Sema *sema, Decl *decl) {
    Program *program = sema->program;
    if (decl->is_invalid) return;
    if (decl->kind == DECL_FUNCTION && decl->function->target == TARGET_GLOBAL) {
        check_kernel_definition(sema, decl);
        if (decl_linkage(sema->dialect, decl) != LINKAGE_IMPORTED)
            list_push(sema->arena, &program->kernels, decl);
    }
    if (decl->kind != DECL_VARIABLE || decl_is_local(decl) || !decl->variable.is_defined) return;
    MemorySpace space = decl->variable.space;
    if (space == SPACE_HOST || space == SPACE_SHARED || decl_linkage(sema->dialect, decl) == LINKAGE_IMPORTED)
        return;
    check_passed_from_host(sema, decl);
    list_push(sema->arena, &program->device_variables, decl);
}

static void list_index_variables(Sema *sema) {
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        Decl *decl =
            lookup_in(sema, sema->global->scope, intern(sema->unit, names[i]), LOOKUP_ORDINARY, NULL).decl;
        if (decl && decl->kind == DECL_VARIABLE && !decl->variable.is_defined)
            list_push(sema->arena, &sema->program->index_variables, decl);
    }
}

// Also prints the deferred errors of what this side emits, and lists the kernels and the device variables.
void cuda_finish(Sema *sema) {
    Program *program = sema->program;
    report_deferred_errors(sema);
    if (on_device_side(sema)) list_index_variables(sema);
    list_each(decl, sema->definitions) list_definition(sema, decl);
    keep(sema, &program->roots, is_emitted_here);
    keep(sema, &program->initialized, is_initialized_here);
    if (on_device_side(sema)) program->assembly.count = 0;
}
