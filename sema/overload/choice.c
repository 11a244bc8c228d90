// Choosing the best viable candidate ([over.match.best]), and explaining why there is none.
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 10, INCOMPARABLE = 2 };

static int compare_arguments(const Resolution *resolution, const Candidate *first, const Candidate *second) {
    int order = 0;
    for (uint32_t i = 0; i < conversion_count(resolution); i++) {
        int step = compare_conversions(resolution->sema, &first->conversions[i], &second->conversions[i]);
        if (step && order == -step) return INCOMPARABLE;
        if (step) order = step;
    }
    return order;
}

static bool is_conversion_function(const Decl *function) {
    return function && function->function->kind == FUNCTION_CONVERSION;
}

static bool takes_same_operands(const Candidate *first, const Candidate *second) {
    TypeList left = first->function->type->list, right = second->function->type->list;
    return first->takes_left_operand == second->takes_left_operand && left.count == right.count &&
           (!left.count || !memcmp(left.items, right.items, left.count * sizeof(Type *)));
}

// [over.match.best]/2.10-12: a deduction guide that was written, the copy guide, then that of a plain
// constructor.
static int guide_rank(const Decl *guide) {
    const Decl *deduced = guide->pattern->deduced_class;
    if (!deduced || deduced->pattern->guides->copy == guide) return deduced ? 2 : 3;
    return guide->pattern->header->parameters.count == deduced->pattern->header->parameters.count;
}

static int compare_genericity(const Resolution *resolution, const Candidate *first, const Candidate *second) {
    Decl *mine = first->function ? first->function->template : NULL;
    Decl *theirs = second->function ? second->function->template : NULL;
    if (!mine && !theirs && first->function && second->function && takes_same_operands(first, second))
        return compare_constraints(resolution->sema, constrained_function(first->function),
                                   constrained_function(second->function));
    if (!mine || !theirs) return !mine - !theirs;
    bool is_reversed = first->is_reversed != second->is_reversed;
    int count = (int)resolution->arguments.count -
                (first->takes_left_operand && second->takes_left_operand && !is_reversed);
    if (is_conversion_function(first->function) != is_conversion_function(second->function)) return 0;
    int order = compare_templates(resolution->sema, mine, theirs,
                                  is_conversion_function(first->function) ? -1 : count, is_reversed);
    if (order) return order > 0 ? 1 : -1;
    return (guide_rank(mine) > guide_rank(theirs)) - (guide_rank(mine) < guide_rank(theirs));
}

// A class's own member beats one with the same parameters that a using-declaration brought in.
static int compare_origins(const Resolution *resolution, const Decl *first, const Decl *second) {
    const Decl *mine = first->parent, *theirs = second->parent;
    if (mine == theirs || !mine || !theirs || mine->kind != DECL_RECORD || theirs->kind != DECL_RECORD)
        return 0;
    TypeList left = first->type->list, right = second->type->list;
    for (uint32_t i = 0; i < resolution->arguments.count && i < left.count && i < right.count; i++)
        if (left.items[i] != right.items[i]) return 0;
    return class_derives_from(mine, theirs) - class_derives_from(theirs, mine);
}

// CWG 2327, as in gcc and clang: `T(x)` would rather let x's conversion function make the T itself.
static bool is_elided(const Resolution *resolution, const Candidate *candidate) {
    if (!resolution->constructed || !resolution->is_direct || resolution->arguments.count != 1) return false;
    const Decl *function = candidate->conversions->function;
    return function && function->kind == DECL_FUNCTION && is_conversion_function(function) &&
           record_of(function->type->base) == resolution->constructed;
}

// A braced argument that would need an explicit constructor could only end in an error, so as in nvcc and
// clang it makes no call ambiguous (CWG 1228).
static bool converts_explicitly(const Resolution *resolution, const Candidate *candidate) {
    for (uint32_t i = 0; i < conversion_count(resolution); i++) {
        const Conversion *conversion = &candidate->conversions[i];
        const Decl *function = conversion->rank == RANK_USER ? conversion->function : NULL;
        if (function && function->kind == DECL_FUNCTION && function->function->kind == FUNCTION_CONSTRUCTOR &&
            function->function->is_explicit)
            return true;
    }
    return false;
}

static bool is_better(const Resolution *resolution, const Candidate *first, const Candidate *second) {
    Sema *sema = resolution->sema;
    if (first->is_last_resort != second->is_last_resort) return second->is_last_resort;
    if (first->needs_permission != second->needs_permission) return second->needs_permission;
    int order = compare_arguments(resolution, first, second);
    // As in g++ and clang, what C++17 chose isn't made ambiguous by its own reversal.
    if (order == INCOMPARABLE && first->is_reversed != second->is_reversed && first->function &&
        second->function &&
        (takes_same_operands(first, second) || first->function->location == second->function->location))
        return second->is_reversed;
    if (!order && resolution->target && is_conversion_function(first->function) &&
        is_conversion_function(second->function))
        order = compare_conversions(sema, &first->result, &second->result);
    if (!order) order = is_elided(resolution, first) - is_elided(resolution, second);
    if (!order) order = converts_explicitly(resolution, second) - converts_explicitly(resolution, first);
    if (!order) order = compare_genericity(resolution, first, second);
    if (!order) order = second->is_rewritten - first->is_rewritten;
    if (!order) order = second->is_reversed - first->is_reversed;
    if (order || !first->function || !second->function) return order == 1;
    order = compare_origins(resolution, first->function, second->function);
    if (order) return order == 1;
    return preference_for(sema, first->function) > preference_for(sema, second->function);
}

// Lets the last resorts compete, and says whether there were any.
static bool admit_last_resorts(Resolution *resolution) {
    bool has_any = false;
    for (uint32_t i = 0; i < resolution->viable.count; i++) {
        has_any |= resolution->viable.items[i].is_last_resort;
        resolution->viable.items[i].is_last_resort = false;
    }
    return has_any;
}

Candidate *best_candidate(Resolution *resolution) {
    Candidate *candidates = resolution->viable.items, *best = NULL;
    uint32_t count = resolution->viable.count;
    resolution->is_ambiguous = false;
    if (count <= 1) return count ? candidates : NULL;
    apply_rule(resolution->sema, exclude_candidates, resolution);
    for (uint32_t i = 0; i < count; i++)
        if (!candidates[i].is_excluded && (!best || is_better(resolution, &candidates[i], best)))
            best = &candidates[i];
    for (uint32_t i = 0; i < count; i++) {
        if (candidates[i].is_excluded || &candidates[i] == best ||
            is_better(resolution, best, &candidates[i]))
            continue;
        if (admit_last_resorts(resolution)) return best_candidate(resolution);
        resolution->is_ambiguous = true;
        return NULL;
    }
    return best;
}

// ---- Reports ----

static bool is_outdone(const Resolution *resolution, const Candidate *candidate) {
    list_each(rival, resolution->viable) if (!rival.is_excluded &&
                                             is_better(resolution, &rival, candidate)) return true;
    return candidate->is_excluded;
}

static Refusal rival_note(const Resolution *resolution, const Candidate *candidate) {
    Sema *sema = resolution->sema;
    const Decl *function = candidate->function ? candidate->function : candidate->surrogate;
    if (function)
        return (Refusal){.location = function->location,
                         .text = function->function->kind == FUNCTION_CONSTRUCTOR ? "candidate constructor"
                                                                                  : "candidate function"};
    const char *format =
        candidate->operands[1] ? "built-in candidate taking '%T' and '%T'" : "built-in candidate taking '%T'";
    return (Refusal){.location = resolution->location,
                     .text = sema_format(sema, format, candidate->operands[0], candidate->operands[1])};
}

static void list_rivals(Resolution *resolution) {
    resolution->refusals.count = 0;
    best_candidate(resolution);
    list_each(candidate, resolution->viable) {
        if (!is_outdone(resolution, &candidate))
            list_push(resolution->sema->arena, &resolution->refusals, rival_note(resolution, &candidate));
    }
}

// The user's own candidates come first, then those with the right number of parameters, each as declared.
static int compare_refusals(const void *left, const void *right) {
    const Refusal *first = left, *second = right;
    if (first->in_system_header != second->in_system_header)
        return first->in_system_header - second->in_system_header;
    if (first->is_for_count != second->is_for_count) return first->is_for_count - second->is_for_count;
    if (first->location != second->location) return first->location < second->location ? -1 : 1;
    return strcmp(first->text, second->text);
}

static void keep_likeliest_refusals(Resolution *resolution) {
    uint32_t count = resolution->refusals.count;
    if (count) qsort(resolution->refusals.items, count, sizeof(Refusal), compare_refusals);
    if (count <= MOST_NOTES) return;
    const char *rest = sema_format(resolution->sema, "and %d more candidates", (int)count - MOST_NOTES);
    resolution->refusals.items[MOST_NOTES] = (Refusal){.location = resolution->location, .text = rest};
    resolution->refusals.count = MOST_NOTES + 1;
}

void report_resolution(Resolution *resolution, const char *message,
                       void (*gather)(Resolution *, const void *), const void *source) {
    Sema *sema = resolution->sema;
    if (sema->context.trial) {
        sema_error(sema, resolution->location, "%s", message);
        return;
    }
    DeclList considered = {0};
    Resolution again = *resolution;
    memset(&again.viable, 0, sizeof again.viable);
    resolution_restart(&again);
    again.explains = true;
    again.considered = &considered;
    gather(&again, source);
    list_each(function, considered) if (function->is_invalid) return;
    if (resolution->is_ambiguous) list_rivals(&again);
    keep_likeliest_refusals(&again);
    if (ask_rule(sema, false, defers_failure, &again, message)) return;
    sema_error(sema, resolution->location, "%s", message);
    list_each(note, again.refusals) sema_note(sema, note.location, "%s", note.text);
}

typedef struct Callees {
    const Lookup *lookup;
    DeclList by_arguments;
} Callees;

static void gather_callees(Resolution *resolution, const void *source) {
    const Callees *callees = source;
    if (callees->lookup) add_lookup_candidates(resolution, callees->lookup);
    list_each(function, callees->by_arguments) add_candidate(resolution, function, ACCESS_PUBLIC, NULL);
}

Candidate *resolve_call(Resolution *resolution, Identifier *name, const Lookup *lookup,
                        DeclList by_arguments) {
    Callees callees = {lookup, by_arguments};
    gather_callees(resolution, &callees);
    Candidate *best = best_candidate(resolution);
    if (best) return best;
    const char *format = resolution->object ? "no matching member function for call to '%I'"
                                            : "no matching function for call to '%I'";
    if (resolution->is_ambiguous)
        format =
            resolution->object ? "call to member function '%I' is ambiguous" : "call to '%I' is ambiguous";
    report_resolution(resolution,
                      wants_message(resolution->sema) ? sema_format(resolution->sema, format, name) : "",
                      gather_callees, &callees);
    return NULL;
}
