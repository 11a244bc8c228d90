// Most of what system headers declare is never named. So a declaration that has an outline waits until its
// name is first sought in a namespace. It is then walked as it would have been in its place: after all that
// precede it and are due, and before those that follow it.
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"

// Each waiting declaration may name another, and so recurse.
enum { DEEPEST_CATCHING_UP = 64 };

typedef struct Postponed {
    const Token *start;
    Identifier *name;
    Scope *scope;
    struct Postponed *next; // the earlier one of its name; once it is due, the next that is
    struct Postponed *earlier;
    bool is_extern_c;
} Postponed;

const Token *postpone_declaration(Sema *sema, const Token *start) {
    if (!(start->flags & TOKEN_IN_SYSTEM_HEADER) || !sema->dialect->cplusplus) return NULL;
    Outline outline = outline_declaration(sema, start);
    if (!outline.name || !(outline.end[-1].flags & TOKEN_IN_SYSTEM_HEADER)) return NULL;
    Identifier *name = outline.name->kind == TOKEN_OPERATOR ? sema->names.operators[outline.name[1].kind]
                                                            : outline.name->identifier;
    // What has been found may be used again with no lookup, so it has to be up to date.
    if (name->is_sought) return NULL;
    Postponed *postponed = arena_new(sema->scratch, Postponed);
    *postponed = (Postponed){.start = start,
                             .name = name,
                             .scope = sema->context.scope,
                             .next = name->postponed,
                             .earlier = sema->backlog.latest,
                             .is_extern_c = sema->context.is_extern_c};
    name->postponed = sema->backlog.latest = postponed;
    return outline.end;
}

static void make_due(Backlog *backlog, Identifier *name) {
    name->is_sought = true;
    while (name->postponed) {
        Postponed *postponed = name->postponed, **place = &backlog->due;
        name->postponed = postponed->next;
        while (*place && (*place)->start < postponed->start) place = &(*place)->next;
        postponed->next = *place;
        *place = postponed;
    }
}

static void walk_postponed(Sema *sema, const Postponed *postponed) {
    Context context = sema->context;
    Activity *activity = sema->activity;
    unsigned dependence = dependence_begin(sema);
    const Token *horizon = sema->backlog.horizon;
    Reporting reporting = sema->unit->reporting;
    sema->context = (Context){
        .scope = postponed->scope, .owner = postponed->scope->owner, .is_extern_c = postponed->is_extern_c};
    sema->activity = NULL;
    sema->backlog.horizon = postponed->start;
    sema->backlog.depth++;
    sema->unit->reporting = REPORT_ALL;

    Parser parser = sema_parser(sema, postponed->start);
    walk_declaration(sema, &parser, IN_NAMESPACE, (Templating){0});

    sema->unit->reporting = reporting;
    sema->backlog.depth--;
    sema->backlog.horizon = horizon;
    sema->context = context;
    sema->activity = activity;
    sema->dependence = dependence;
}

void catch_up_on(Sema *sema, Identifier *name) {
    Backlog *backlog = &sema->backlog;
    make_due(backlog, name);
    if (backlog->depth == DEEPEST_CATCHING_UP)
        for (; backlog->latest; backlog->latest = backlog->latest->earlier)
            make_due(backlog, backlog->latest->name);
    while (backlog->due && (!backlog->horizon || backlog->due->start < backlog->horizon)) {
        const Postponed *first = backlog->due;
        backlog->due = first->next;
        if (!should_stop(sema->unit)) walk_postponed(sema, first);
    }
}

void visit_postponed_names(const Sema *sema, const Scope *scope, const Token *position,
                           void (*visit)(void *state, Identifier *name), void *state) {
    for (const Postponed *postponed = sema->backlog.latest; postponed; postponed = postponed->earlier)
        if (postponed->scope == scope && (!position || postponed->start < position))
            visit(state, postponed->name);
}
