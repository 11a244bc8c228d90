// Entering and leaving an instantiation.
#include "sema/template/parts.h"

enum { DEEPEST_INSTANTIATION = 1024 };

bool enter_substitution(Sema *sema, Suspension *saved, Decl *decl, Scope *scope, Location location) {
    unsigned depth = sema->activity ? sema->activity->depth + 1 : 1;
    if (depth > DEEPEST_INSTANTIATION && !should_stop(sema->unit))
        report_fatal(sema->unit, location, "template instantiation is nested more than %d deep, at '%s'",
                     DEEPEST_INSTANTIATION, sema_format(sema, "%I", decl->name));
    if (should_stop(sema->unit)) {
        expr_invalid(sema);
        return false;
    }
    saved->context = sema->context;
    saved->activity = (Activity){.decl = decl, .location = location, .depth = depth, .outer = sema->activity};
    sema->activity = &saved->activity;
    saved->dependence = sema->dependence;
    saved->reporting = sema->unit->reporting;
    sema->context = (Context){.scope = scope, .owner = decl, .trial = saved->context.trial};
    return true;
}

bool enter_instantiation(Sema *sema, Suspension *saved, Decl *decl, Scope *scope, Location location) {
    if (!enter_substitution(sema, saved, decl, scope, location)) return false;
    sema->context.trial = NULL;
    if (!scope->is_dependent) sema->unit->reporting = REPORT_ALL;
    return true;
}

void leave_instantiation(Sema *sema, const Suspension *saved) {
    sema->context = saved->context;
    sema->activity = saved->activity.outer;
    sema->dependence = saved->dependence;
    sema->unit->reporting = saved->reporting;
}

Activity *lasting_activity(Sema *sema, Activity *activity) {
    if (!activity) return NULL;
    if (activity->lasting) return activity->lasting;
    Activity *copy = arena_copy(sema->arena, activity, sizeof *activity);
    copy->outer = lasting_activity(sema, activity->outer);
    return activity->lasting = copy->lasting = copy;
}
