// Virtual functions: overriding, abstract classes, and what a vtable needs defined ([class.virtual]).
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/statement/statement.h"

static bool has_same_slot(const Decl *first, const Decl *second) {
    if (first->name != second->name || !same_parameters(first->type, second->type)) return false;
    return first->function->kind != FUNCTION_CONVERSION || first->type->base == second->type->base;
}

static Decl *own_overrider(const Decl *record, const Decl *function) {
    list_each(candidate,
              record->record->virtual_functions) if (has_same_slot(candidate, function)) return candidate;
    return NULL;
}

static void collect_overridden(Sema *sema, const Decl *record, Decl *function) {
    list_each(base, record->record->bases) {
        if (!base.record->record->is_polymorphic) continue;
        Decl *overridden = own_overrider(base.record, function);
        if (overridden)
            list_push(sema->arena, &function->function->overridden, overridden);
        else
            collect_overridden(sema, base.record, function);
    }
}

static bool is_covariant(Sema *sema, const Decl *function, const Type *own, const Type *inherited) {
    if (own->kind != inherited->kind || (own->kind != TYPE_POINTER && !type_is_reference(own))) return false;
    Decl *derived = record_of(own->base), *base = record_of(inherited->base);
    if (!derived || !base || (own->base->qualifiers & ~inherited->base->qualifiers)) return false;
    if (derived != function->parent && derived != base)
        complete_type(sema, derived->type, function->location);
    return class_derives_from(derived, base);
}

static void check_override(Sema *sema, const Decl *function, const Decl *overridden) {
    const Type *own = function->type->base, *inherited = overridden->type->base;
    if (overridden->function->is_final)
        report_conflict(sema, function, overridden, "declaration of '%D' overrides a 'final' function");
    else if (function->is_consteval != overridden->is_consteval)
        report_conflict(sema, function, overridden,
                        "'%D' and the function that it overrides must agree on 'consteval'");
    else if (own != inherited && !is_covariant(sema, function, own, inherited))
        report_conflict(sema, function, overridden,
                        "virtual function '%D' has a different return type than the function it overrides");
}

// An operand of noexcept, or what a destructor would infer, is not known yet.
static void check_exceptions(Sema *sema, const Decl *function, const Decl *overridden) {
    const Function *facts = function->function;
    bool is_known =
        !facts->state->noexcept_operand.token && !facts->state->infers_noexcept && !facts->is_deleted;
    if (is_known && !facts->is_noexcept && overridden->function->is_noexcept && !function->in_system_header)
        report_conflict(sema, function, overridden,
                        "'%D' may throw, but overrides a function that is noexcept");
}

void find_overridden(Sema *sema, Decl *function) {
    Function *facts = function->function;
    collect_overridden(sema, function->parent, function);
    list_each(overridden, facts->overridden) {
        check_override(sema, function, overridden);
        check_exceptions(sema, function, overridden);
    }
    if (facts->state->says_override && !facts->overridden.count)
        sema_error(sema, function->location,
                   "'%D' is marked 'override' but does not override any member function", function);
    facts->is_virtual |= facts->overridden.count != 0;
    if (facts->is_virtual) list_push(sema->arena, &function->parent->record->virtual_functions, function);
}

// The classes from a base up to the complete one.
typedef struct Lineage {
    const Decl *record;
    const struct Lineage *derived;
} Lineage;

// Another branch may override a function of a virtual base.
static bool overrides_in_branch(const Decl *record, const Decl *pure) {
    if (!is_virtual_base(record, pure->parent)) return false;
    if (own_overrider(record, pure)) return true;
    list_each(base, record->record->bases) if (overrides_in_branch(base.record, pure)) return true;
    return false;
}

static bool is_overridden(const Lineage *lineage, const Decl *pure) {
    for (; lineage->derived; lineage = lineage->derived)
        if (own_overrider(lineage->derived->record, pure)) return true;
    return overrides_in_branch(lineage->record, pure);
}

static const Decl *find_pure(const Lineage *lineage) {
    const Record *record = lineage->record->record;
    list_each(function, record->virtual_functions) if (function->function->is_pure &&
                                                       !is_overridden(lineage, function)) return function;
    list_each(base, record->bases) {
        const Decl *pure =
            base.record->record->is_abstract ? find_pure(&(Lineage){base.record, lineage}) : NULL;
        if (pure) return pure;
    }
    return NULL;
}

bool has_pure_function(const Decl *record) { return find_pure(&(Lineage){record, NULL}) != NULL; }

// The overriders of a virtual base's function that nothing on the way up from them overrides.
static void collect_overriders(Sema *sema, const Decl *record, const Decl *function, DeclList *overriders) {
    if (!is_virtual_base(record, function->parent)) return;
    Decl *own = own_overrider(record, function);
    if (own)
        list_push(sema->arena, overriders, own);
    else
        list_each(base, record->record->bases) collect_overriders(sema, base.record, function, overriders);
}

static const Decl *rival_overrider(DeclList overriders) {
    const Decl *best = NULL;
    list_each(overrider, overriders) if (!best || class_derives_from(overrider->parent, best->parent)) best =
        overrider;
    list_each(overrider,
              overriders) if (!class_derives_from(best->parent, overrider->parent)) return overrider;
    return NULL;
}

// [class.virtual]/2.
void check_final_overriders(Sema *sema, const Decl *record) {
    if (record->record->bases.count < 2) return;
    list_each(base, record->record->virtual_bases) {
        list_each(function, base.record->record->virtual_functions) {
            DeclList overriders = {0};
            collect_overriders(sema, record, function, &overriders);
            if (rival_overrider(overriders))
                sema_error(sema, record->location,
                           "virtual function '%Q' has more than one final overrider in '%D'", function,
                           record);
        }
    }
}

bool require_concrete(Sema *sema, Type *type, Location location) {
    const Decl *record = record_of(type_element(type));
    if (!record || !record->record->is_abstract) return true;
    sema_error(sema, location, "cannot create an object of the abstract class '%Q'", record);
    const Decl *pure = find_pure(&(Lineage){record, NULL});
    sema_note(sema, pure->location, "unimplemented pure virtual function '%D'", pure);
    return false;
}

void use_vtable(Sema *sema, Decl *record) {
    if (!record->record->is_dynamic || class_state(record)->needs_vtable) return;
    class_state(record)->needs_vtable = true;
    want_definition(sema, record, record->location);
}

void use_virtual_functions(Sema *sema, Decl *record) {
    list_each(function, record->record->virtual_functions) {
        settle_member(sema, function);
        function_is_noexcept(sema, function);
        if (function->function->is_pure || function->function->is_deleted) continue;
        function->is_used = true;
        want_definition(sema, function, function->location);
    }
    list_each(base, record->record->bases) use_virtual_functions(sema, base.record);
}
