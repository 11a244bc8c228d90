// Which of several overloads is preferred, and which can't be called from here at all.
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"
#include "sema/overload/overload.h"

#include <string.h>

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

// Whether a PREFER_NEVER callee is still taken if the other candidates leave no best one.
static bool is_last_resort(Sema *sema, const Decl *callee) {
    return cuda_preference(sema, callee) == PREFER_NEVER && facts_of(callee)->target != TARGET_INVALID &&
           (is_for_either_side(function_pattern((Decl *)callee)) || is_judged_by_other_side(sema));
}

bool cuda_is_out_of_reach(Sema *sema, const Decl *function) {
    return cuda_preference(sema, function) == PREFER_NEVER && !is_last_resort(sema, function);
}

static bool takes_last_resort(Sema *sema, const Resolution *resolution, const Candidate *candidate) {
    for (uint32_t i = 0; i < conversion_count(resolution); i++) {
        const Conversion *conversion = &candidate->conversions[i];
        const Decl *converter = conversion->rank == RANK_USER ? conversion->function : NULL;
        if (converter && converter->kind == DECL_FUNCTION &&
            converter->function->kind == FUNCTION_CONSTRUCTOR && is_last_resort(sema, converter))
            return true;
    }
    return is_last_resort(sema, candidate->function);
}

static const char *refusal(Sema *sema, const Decl *callee) {
    Target target = facts_of(callee)->target;
    bool is_of_runtime = callee->in_system_header && callee->name && !strncmp(callee->name->text, "cuda", 4);
    if (target == TARGET_INVALID)
        return "inferred target collision: call to both __host__ and __device__ members";
    if (!is_on_this_side(sema, current_target(sema)))
        return sema_format(sema,
                           "call to %s function from %s function; -fpermissive leaves this to the other side",
                           target_spelling(target), target_spelling(current_target(sema)));
    return sema_format(
        sema, "call to %s function from %s function%s", target_spelling(target),
        target_spelling(current_target(sema)),
        is_of_runtime && target == TARGET_HOST ? "; kernels may call only a part of the runtime API" : "");
}

const char *cuda_candidate_obstacle(Sema *sema, const Resolution *resolution, Candidate *candidate) {
    const Decl *function = candidate->function;
    if (resolution->ignores_targets || function->function->kind == FUNCTION_CONVERSION) return NULL;
    candidate->is_last_resort = takes_last_resort(sema, resolution, candidate);
    if (!cuda_is_out_of_reach(sema, function)) return NULL;
    return resolution->explains ? refusal(sema, function) : "";
}

// Whether a viable candidate puts one of the wrong side out of the running.
static bool excludes(Sema *sema, const Decl *candidate, const Decl *other) {
    Preference preference = cuda_preference(sema, candidate);
    if (!sema->dialect->exclude_wrong_side_overloads) return preference == PREFER_SAME_SIDE;
    // Code that was never meant for the device keeps the meaning that C++ gives it.
    bool is_exempt = on_device_side(sema) && is_implicitly_shared(sema->context.function) &&
                     (is_implicitly_shared(candidate) || is_implicitly_shared(other));
    return sema->context.function && !is_exempt && preference > PREFER_WRONG_SIDE;
}

void cuda_exclude_wrong_side(Sema *sema, Resolution *resolution) {
    if (resolution->ignores_targets) return;
    for (uint32_t i = 0; i < resolution->viable.count; i++) {
        Candidate *candidate = &resolution->viable.items[i];
        if (!candidate->function || cuda_preference(sema, candidate->function) != PREFER_WRONG_SIDE) continue;
        list_each(rival, resolution->viable) candidate->is_excluded |=
            rival.function && excludes(sema, rival.function, candidate->function);
    }
}

static bool may_depend_on_side(Sema *sema, DeclList candidates) {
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

bool cuda_defers_failure(Sema *sema, const Resolution *resolution, const char *message) {
    if (resolution->target || resolution->forbids_user_conversion ||
        !may_depend_on_side(sema, *resolution->considered))
        return false;
    defer_error_in(sema, sema->context.function, resolution->location, message);
    list_each(note, resolution->refusals) defer_note(sema, note.location, note.text);
    return true;
}
