// Where a function runs, and when two declarations of one signature are the same function.
#include "sema/class/class.h"
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"

#include <string.h>

static Target written_target(const Decl *function) {
    if (function->attributes & ATTRIBUTE_GLOBAL) return TARGET_GLOBAL;
    if (!(function->attributes & ATTRIBUTE_DEVICE)) return TARGET_HOST;
    return function->attributes & ATTRIBUTE_HOST ? TARGET_HOST_DEVICE : TARGET_DEVICE;
}

static bool is_allocation_function(const Sema *sema, const Decl *function) {
    const Names *names = &sema->names;
    const Identifier *name = function->name;
    return function->parent == sema->global && (name == names->new_object || name == names->new_array ||
                                                name == names->delete_object || name == names->delete_array);
}

// What the devices provide of the C library, with the overloads that the C++ library adds to it.
static bool is_device_library_function(const Sema *sema, const Decl *function) {
    if (!function->in_system_header || !function->name || !function->parent ||
        function->parent->kind != DECL_NAMESPACE)
        return false;
    return (function->is_extern_c || function->parent != sema->global) &&
           map_get(&sema->cuda->device_library, function->name);
}

static bool is_shared_unasked(const Sema *sema, const Decl *function) {
    bool is_variadic =
        function->type && function->type->kind == TYPE_FUNCTION && function->type->count & FUNCTION_VARIADIC;
    bool is_of_lambda =
        function->parent && function->parent->kind == DECL_RECORD && function->parent->record->closure;
    return (function->is_constexpr && !is_variadic) || function->is_implicit || is_of_lambda ||
           is_device_library_function(sema, function) ||
           (function->in_system_header && is_allocation_function(sema, function));
}

void cuda_assign_target(Sema *sema, Decl *function, const Token *name) {
    Function *facts = function->function;
    facts->target = written_target(function);
    if (facts->target == TARGET_GLOBAL && function->attributes & (ATTRIBUTE_HOST | ATTRIBUTE_DEVICE))
        sema_error(sema, function->location, "'%s' and 'global' attributes are not compatible",
                   function->attributes & ATTRIBUTE_HOST ? "host" : "device");
    bool is_forced = name && name->flags & TOKEN_FORCE_HOST_DEVICE && facts->target != TARGET_GLOBAL &&
                     facts->target != TARGET_HOST_DEVICE;
    facts->has_implicit_target = is_forced || (!is_marked(function) && is_shared_unasked(sema, function));
    if (facts->has_implicit_target) facts->target = TARGET_HOST_DEVICE;
}

// `__builtin_sinf` runs where `sinf` does. std::string_view searches with two that a device has only as
// builtins.
void cuda_assign_builtin_target(Sema *sema, Decl *function) {
    const char *symbol = function->values ? function->values->symbol : NULL;
    bool is_shared = !symbol || !strcmp(symbol, "strlen") || !strcmp(symbol, "memchr") ||
                     map_get(&sema->cuda->device_library, intern(sema->unit, symbol));
    function->function->target = is_shared ? TARGET_HOST_DEVICE : TARGET_HOST;
}

// A program may replace a global operator new or delete for one side, and the library's stays for the other.
static bool replaces_for_one_side(const Sema *sema, const Decl *later, const Decl *earlier) {
    return is_allocation_function(sema, earlier) && earlier->function->has_implicit_target &&
           earlier->function->target == TARGET_HOST_DEVICE && later->function->target != TARGET_GLOBAL;
}

static bool refuse_constexpr(Sema *sema, Decl *later, const Decl *earlier) {
    later->function->target = TARGET_HOST;
    later->function->has_implicit_target = false;
    if (earlier->in_system_header || later->in_system_header) return false;
    sema_error(sema, later->location,
               "constexpr function '%D' without __host__ or __device__ attributes cannot overload __device__ "
               "function with the same signature",
               later);
    sema_note(sema, earlier->location,
              "conflicting __device__ function declared here; mark the other __host__ to have both");
    return false;
}

// nvcc has no overloading by target: one function runs wherever any of its declarations says.
static bool nvcc_would_merge(const Decl *later, const Decl *earlier) {
    if (later->function->target == TARGET_GLOBAL || earlier->in_system_header ||
        earlier->function->state->body)
        return false;
    return earlier->function->target != TARGET_GLOBAL || !is_marked(later);
}

static bool merge_as_nvcc(Sema *sema, Decl *later, Decl *earlier) {
    Target target = earlier->function->target == TARGET_GLOBAL ? TARGET_GLOBAL : TARGET_HOST_DEVICE;
    sema_warning(sema, WARNING_PERMISSIVE, later->location,
                 "%s function '%D' is redeclared as %s, and is taken to be %s",
                 target_spelling(earlier->function->target), later, target_spelling(later->function->target),
                 target_spelling(target));
    later->function->target = earlier->function->target = target;
    return true;
}

static bool refuse_overload(Sema *sema, Decl *later, const Decl *earlier) {
    if (later->function->kind == FUNCTION_DESTRUCTOR && class_being_defined(sema) == later->parent)
        sema_error(sema, later->location, "destructor cannot be redeclared");
    else
        sema_error(sema, later->location, "%s function '%D' cannot overload %s function '%D'%s",
                   target_spelling(later->function->target), later,
                   target_spelling(earlier->function->target), earlier,
                   nvcc_would_merge(later, earlier) ? " [-fpermissive]" : "");
    sema_note(sema, earlier->location,
              "previous declaration is here; every declaration must repeat its keywords");
    later->is_invalid = true;
    return false;
}

bool cuda_is_redeclaration(Sema *sema, Decl *later, Decl *earlier) {
    later = function_pattern(later);
    earlier = function_pattern(earlier);
    Target new = later->function->target, old = earlier->function->target;
    if (new == old) return true;
    if (earlier->is_invalid || later->is_invalid) return false;
    if (later->function->state->is_friend && !is_marked(later)) {
        later->function->target = old;
        return true;
    }
    if (is_allocation_function(sema, later) && later->function->has_implicit_target)
        return earlier->function->has_implicit_target;
    if (replaces_for_one_side(sema, later, earlier)) {
        earlier->function->target = new == TARGET_HOST ? TARGET_DEVICE : TARGET_HOST;
        return false;
    }
    if (earlier->function->has_implicit_target && earlier->is_extern_c &&
        is_device_library_function(sema, earlier)) {
        later->function->target = old;
        return true;
    }
    if (later->function->has_implicit_target && !is_marked(later) && old == TARGET_DEVICE) {
        if (later->is_constexpr || later->in_system_header) return refuse_constexpr(sema, later, earlier);
    }
    if (sema->dialect->permissive && nvcc_would_merge(later, earlier))
        return merge_as_nvcc(sema, later, earlier);
    bool is_one_for_each_side =
        (new == TARGET_HOST && old == TARGET_DEVICE) || (new == TARGET_DEVICE && old == TARGET_HOST);
    return is_one_for_each_side && later->function->kind != FUNCTION_DESTRUCTOR
               ? false
               : refuse_overload(sema, later, earlier);
}

void cuda_check_specialization(Sema *sema, const Decl *written, const Decl *instance) {
    const Decl *prototype = function_pattern(instance->template);
    if (written_target(written) == written_target(prototype) || written->in_system_header) return;
    const char *message = sema_format(sema, "%s declaration of '%D' does not match its %s template",
                                      target_spelling(written_target(written)), written,
                                      target_spelling(written_target(prototype)));
    if (sema->dialect->permissive)
        sema_warning(sema, WARNING_PERMISSIVE, written->location, "%s", message);
    else
        sema_error(sema, written->location, "%s [-fpermissive]", message);
    sema_note(sema, instance->location,
              "the template is here; a specialization or an instantiation must repeat its keywords");
}

void cuda_note_unmatched(Sema *sema, const Decl *function, Scope *home) {
    for (const Binding *binding = lookup_declared(sema, home, function->name); binding;
         binding = binding->next) {
        const Decl *earlier = binding->decl;
        if (earlier->kind == DECL_FUNCTION && same_parameters(earlier->type, function->type))
            sema_note(sema, earlier->location,
                      "this declaration is %s; repeat its keywords, or use -fpermissive",
                      target_spelling(earlier->function->target));
    }
}

// A slot of a vtable has one function for both sides, which must run wherever the slot can be called.
void check_virtual_function(Sema *sema, const Decl *function) {
    const Function *facts = function->function;
    if (facts->kind == FUNCTION_DESTRUCTOR || facts->target == TARGET_HOST_DEVICE) return;
    list_each(twin, function->parent->record->virtual_functions) {
        if (twin == function) break;
        if (twin->name != function->name || twin->function->target == facts->target ||
            !same_parameters(twin->type, function->type) || facts->kind == FUNCTION_CONVERSION)
            continue;
        report_conflict(sema, function, twin, "overloading virtual function '%D' by target is not supported");
        return;
    }
    list_each(overridden, facts->overridden) {
        if (overridden->function->target == facts->target || overridden->function->has_implicit_target)
            continue;
        sema_error(sema, function->location, "%s function '%D' cannot override a %s function",
                   target_spelling(facts->target), function, target_spelling(overridden->function->target));
        sema_note(sema, overridden->location, "the overridden function is here; repeat its keywords");
    }
}

void cuda_infer_target(Sema *sema, Decl *function, DeclList callees) {
    (void)sema;
    bool is_constexpr_or_forced = function->function->has_implicit_target && !function->is_implicit;
    if (is_marked(function) || is_constexpr_or_forced) return;
    Target inferred = TARGET_HOST_DEVICE;
    list_each(callee, callees) {
        Target target = callee->function->target;
        if (target != TARGET_HOST_DEVICE)
            inferred = inferred == TARGET_HOST_DEVICE || inferred == target ? target : TARGET_INVALID;
    }
    function->function->target = inferred;
    function->function->has_implicit_target = true;
}
