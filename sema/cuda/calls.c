// Where code runs, and what it may call and use there.
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"
#include "sema/lambda/lambda.h"

#include <string.h>

const char *target_spelling(Target target) {
    static const char *const spellings[] = {
        [TARGET_HOST] = "__host__",     [TARGET_DEVICE] = "__device__",
        [TARGET_GLOBAL] = "__global__", [TARGET_HOST_DEVICE] = "__host__ __device__",
        [TARGET_INVALID] = "invalid",
    };
    return spellings[target];
}

// A defaulted member may call anything while it finds out where it runs.
static bool is_being_inferred(const Decl *function) {
    const FunctionState *state = function->function->state;
    return state && state->settling == IN_PROGRESS && !is_marked(function);
}

Target current_target(const Sema *sema) {
    const Context *context = &sema->context;
    if (context->function)
        return is_being_inferred(context->function) ? TARGET_HOST_DEVICE
                                                    : context->function->function->target;
    if (!context->initialized) return TARGET_HOST_DEVICE;
    return context->initialized->variable.space == SPACE_HOST ? TARGET_HOST : TARGET_DEVICE;
}

bool is_on_this_side(const Sema *sema, Target target) {
    return target == TARGET_HOST_DEVICE ||
           (on_device_side(sema) ? is_device_only(target) : target == TARGET_HOST);
}

bool is_for_either_side(const Decl *function) {
    const Type *type = function->type;
    return function->is_constexpr &&
           !(type && type->kind == TYPE_FUNCTION && type->count & FUNCTION_VARIADIC);
}

bool is_judged_by_other_side(const Sema *sema) {
    return (sema->dialect->checks_other_side || sema->dialect->permissive) && !sema->context.trial &&
           !is_on_this_side(sema, current_target(sema));
}

bool runs_on_this_side(const Sema *sema, const Decl *function) {
    Target target = function->function->target;
    return is_on_this_side(sema, target) || (is_for_either_side(function) && target <= TARGET_DEVICE);
}

const Function *facts_of(const Decl *function_or_template) {
    return function_pattern((Decl *)function_or_template)->function;
}

bool is_implicitly_shared(const Decl *function) {
    return function && facts_of(function)->has_implicit_target &&
           facts_of(function)->target == TARGET_HOST_DEVICE;
}

static void check_use_in_initializer(Sema *sema, Decl *function, Location location) {
    if (current_target(sema) != TARGET_HOST || function->function->target != TARGET_DEVICE ||
        function->function->kind != FUNCTION_DESTRUCTOR || is_judged_by_other_side(sema))
        return;
    sema_error(sema, location, "reference to __device__ function '%D' in global initializer", function);
    sema_note(sema, function->location, "'%D' declared here", function);
}

static bool is_library_code(const Sema *sema) {
    return is_implicitly_shared(sema->context.function) && sema->context.function->in_system_header;
}

// A call across that is no error, and traps if it is reached: one under `#pragma nv_exec_check_disable`, or
// the library's report of a failed check in its constexpr code.
static bool is_left_to_trap(const Sema *sema, const Decl *callee) {
    const Decl *caller = sema->context.function;
    const FunctionState *state = caller->function->state;
    if (state && state->body && state->body->flags & TOKEN_UNCHECKED_CALLS) return true;
    return is_library_code(sema) && (callee->attributes & ATTRIBUTE_NORETURN ||
                                     (callee->name && !strncmp(callee->name->text, "__throw_", 8)));
}

void cuda_use_function(Sema *sema, Decl *function, Location location) {
    if (sema->context.usage != USAGE_EVALUATED || sema->context.trial) return;
    if (!sema->context.function) {
        check_use_in_initializer(sema, function, location);
        return;
    }
    if (function->function->is_trivial || runs_on_this_side(sema, function)) return;
    Preference preference = cuda_preference(sema, function);
    Target target = function->function->target;
    if (target != TARGET_GLOBAL && !is_on_this_side(sema, current_target(sema)) &&
        sema->context.function->is_constexpr)
        preference = PREFER_WRONG_SIDE;
    if (preference > PREFER_WRONG_SIDE || is_left_to_trap(sema, function)) return;
    const char *message =
        sema_format(sema, "reference to %s function '%D' in %s function", target_spelling(target), function,
                    target_spelling(current_target(sema)));
    if (preference == PREFER_WRONG_SIDE) {
        defer_wrong_side_call(sema, location, message);
    } else {
        defer_error_in(sema, sema->context.function, location, message);
    }
    defer_note(sema, function->location,
               sema_format(sema, "'%D' declared here; mark it __host__ __device__ to use it on both sides",
                           function));
}

void cuda_check_call(Sema *sema, Decl *function, Location location) {
    if (function->function->target != TARGET_GLOBAL) return;
    sema_error(sema, location, "call to global function '%D' not configured", function);
    sema_note(sema, function->location, "a kernel is launched as '%I<<<blocks, threads>>>(...)'",
              function->name);
}

void cuda_check_host_feature(Sema *sema, const char *feature, Location location) {
    if (sema->context.usage == USAGE_UNEVALUATED || (!strcmp(feature, "throw") && is_library_code(sema)))
        return;
    Timing timing = timing_for(sema, SIDE_DEVICE);
    bool is_keyword = !strchr(feature, ' ');
    if (timing == TIMING_NEVER || (!is_keyword && !on_device_side(sema))) return;
    const char *format = is_keyword ? "cannot use '%s' in %s function" : "cannot use %ss in %s functions";
    error_with_timing(sema, timing, location,
                      sema_format(sema, format, feature, target_spelling(current_target(sema))));
}

// nvcc lets device code narrow even a constant.
bool cuda_tolerates_narrowing(Sema *sema, const Decl *function) {
    (void)sema;
    return function && is_device_only(function->function->target);
}

// This side may lack what `__CUDA_ARCH__` puts in such a body, or leaves out of it.
bool cuda_leaves_body_to_other_side(Sema *sema, const Decl *function) {
    // A lambda in device code never reaches the host.
    while (!on_device_side(sema) && closure_of(function) && function->parent->parent->kind == DECL_FUNCTION &&
           function->function->has_implicit_target)
        function = function->parent->parent;
    return !is_on_this_side(sema, function->function->target);
}
