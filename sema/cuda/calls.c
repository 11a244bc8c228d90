// Who may call whom, and which of several overloads is preferred.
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

typedef enum Caller { HOST_CODE, DEVICE_CODE, SHARED_CODE_ON_HOST, SHARED_CODE_ON_DEVICE } Caller;

// Device code may name a kernel to take its address; calling or launching one is refused apart.
// clang-format off
static const Preference preferences[][TARGET_INVALID + 1] = {
    // callee:                 __host__           __device__         __global__        both
    [HOST_CODE]             = {PREFER_NATIVE,     PREFER_NEVER,      PREFER_NATIVE,    PREFER_HOST_DEVICE},
    [DEVICE_CODE]           = {PREFER_NEVER,      PREFER_NATIVE,     PREFER_NATIVE,    PREFER_HOST_DEVICE},
    [SHARED_CODE_ON_HOST]   = {PREFER_SAME_SIDE,  PREFER_WRONG_SIDE, PREFER_SAME_SIDE, PREFER_HOST_DEVICE},
    [SHARED_CODE_ON_DEVICE] = {PREFER_WRONG_SIDE, PREFER_SAME_SIDE,  PREFER_SAME_SIDE, PREFER_HOST_DEVICE},
};
// clang-format on

static Caller current_caller(const Sema *sema) {
    Target target = current_target(sema);
    if (target == TARGET_HOST) return HOST_CODE;
    if (is_device_only(target)) return DEVICE_CODE;
    return on_device_side(sema) ? SHARED_CODE_ON_DEVICE : SHARED_CODE_ON_HOST;
}

static const Function *facts_of(const Decl *function_or_template) {
    return function_pattern((Decl *)function_or_template)->function;
}

Preference cuda_preference(Sema *sema, const Decl *callee) {
    const Function *function = facts_of(callee);
    Caller caller = current_caller(sema);
    // A device-side variable's constructor and destructor never run: they are constant, empty or refused.
    bool is_never_run = caller == DEVICE_CODE && !sema->context.function &&
                        function->target != TARGET_INVALID &&
                        (function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR);
    Preference preference = preferences[caller][function->target];
    return is_never_run && preference == PREFER_NEVER ? PREFER_WRONG_SIDE : preference;
}

static bool is_for_either_side(const Decl *function) {
    const Type *type = function->type;
    return function->is_constexpr &&
           !(type && type->kind == TYPE_FUNCTION && type->count & FUNCTION_VARIADIC);
}

// The side that emits this code judges its calls, and may see other keywords on the callee.
static bool is_judged_by_other_side(const Sema *sema) {
    return (sema->dialect->checks_other_side || sema->dialect->permissive) && !sema->context.trial &&
           !is_on_this_side(sema, current_target(sema));
}

bool cuda_is_last_resort(Sema *sema, const Decl *callee) {
    return cuda_preference(sema, callee) == PREFER_NEVER && facts_of(callee)->target != TARGET_INVALID &&
           (is_for_either_side(function_pattern((Decl *)callee)) || is_judged_by_other_side(sema));
}

bool runs_on_this_side(const Sema *sema, const Decl *function) {
    Target target = function->function->target;
    return is_on_this_side(sema, target) || (is_for_either_side(function) && target <= TARGET_DEVICE);
}

static bool is_implicitly_shared(const Decl *function) {
    return function && facts_of(function)->has_implicit_target &&
           facts_of(function)->target == TARGET_HOST_DEVICE;
}

bool cuda_excludes(Sema *sema, const Decl *candidate, const Decl *other) {
    if (!candidate || !other || cuda_preference(sema, other) != PREFER_WRONG_SIDE) return false;
    Preference preference = cuda_preference(sema, candidate);
    if (!sema->dialect->exclude_wrong_side_overloads) return preference == PREFER_SAME_SIDE;
    // Code that was never meant for the device keeps the meaning that C++ gives it.
    bool is_exempt = on_device_side(sema) && is_implicitly_shared(sema->context.function) &&
                     (is_implicitly_shared(candidate) || is_implicitly_shared(other));
    return sema->context.function && !is_exempt && preference > PREFER_WRONG_SIDE;
}

const char *cuda_refusal(Sema *sema, const Decl *callee) {
    Target target = facts_of(callee)->target;
    bool is_of_runtime = callee->in_system_header && callee->name && !strncmp(callee->name->text, "cuda", 4);
    if (target == TARGET_INVALID)
        return "inferred target collision: call to both __host__ and __device__ members";
    if (!is_on_this_side(sema, current_target(sema)))
        return sema_format(sema,
                           "call to %s function from %s function; -fpermissive leaves this to the other side",
                           target_spelling(target), target_spelling(current_target(sema)));
    return sema_format(sema, "call to %s function from %s function%s", target_spelling(target),
                       target_spelling(current_target(sema)),
                       is_of_runtime && target == TARGET_HOST
                           ? "; the runtime API in device code (dynamic parallelism) is not supported"
                           : "");
}

bool cuda_defers_overload_error(Sema *sema, DeclList candidates) {
    const Dialect *dialect = sema->dialect;
    if (!sema->context.function ||
        (!dialect->defer_overload_errors && !dialect->exclude_wrong_side_overloads))
        return false;
    Target target = current_target(sema);
    if (target != TARGET_HOST_DEVICE && is_on_this_side(sema, target)) return false;
    list_each(candidate, candidates) {
        if (facts_of(candidate)->target == TARGET_HOST_DEVICE ||
            cuda_preference(sema, candidate) == PREFER_NEVER)
            return true;
    }
    return false;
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
        cuda_defer_error(sema, location, message);
    }
    cuda_defer_note(sema, function->location,
                    sema_format(sema,
                                "'%D' declared here; mark it __host__ __device__ to use it on both sides",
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

bool cuda_leaves_body_to_other_side(const Sema *sema) {
    const Decl *function = sema->context.function;
    // A lambda in device code never reaches the host.
    while (!on_device_side(sema) && closure_of(function) && function->parent->parent->kind == DECL_FUNCTION &&
           function->function->has_implicit_target)
        function = function->parent->parent;
    return !is_on_this_side(sema, function->function->target);
}
