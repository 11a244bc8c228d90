// What follows from a class's members: whether it is an aggregate, abstract, trivial to destroy or to pass.
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"

static bool declares(const Decl *record, SpecialMember kind) {
    return class_state(record)->declared & (1U << kind);
}

static bool has_nontrivial_destructor(const Decl *record) {
    const Decl *destructor = record->record->destructor;
    if (destructor && (destructor->function->state->is_user_provided || destructor->function->is_virtual))
        return true;
    list_each(base, record->record->bases) if (!base.record->record->has_trivial_destructor) return true;
    list_each(field, record->record->fields) {
        const Decl *member = record_of(type_element(field->type));
        // What an anonymous union holds is never destroyed on its behalf.
        if (member && !member->record->has_trivial_destructor) return !record->record->is_union;
    }
    return false;
}

// Itanium ABI 1.1: "non-trivial for the purposes of calls".
static bool is_passed_in_memory(const Decl *record) {
    if (record->record->is_dynamic || !record->record->has_trivial_destructor) return true;
    bool is_copyable = !declares(record, SPECIAL_COPY_CONSTRUCTOR) &&
                       !declares(record, SPECIAL_MOVE_CONSTRUCTOR) &&
                       !declares(record, SPECIAL_MOVE_ASSIGNMENT);
    list_each(member, class_state(record)->members) {
        SpecialMember kind = member->kind == DECL_FUNCTION ? special_member_kind(member) : SPECIAL_NONE;
        if ((kind != SPECIAL_COPY_CONSTRUCTOR && kind != SPECIAL_MOVE_CONSTRUCTOR) ||
            member->function->is_ineligible)
            continue;
        if (member->function->state->is_user_provided) return true;
        is_copyable |= !member->function->is_deleted;
    }
    list_each(base, record->record->bases) if (base.record->record->is_passed_in_memory) return true;
    list_each(field, record->record->fields) {
        const Decl *member = record_of(type_element(field->type));
        if (member && member->record->is_passed_in_memory) return true;
    }
    return !is_copyable;
}

// [dcl.init.aggr]/1.
static bool is_aggregate_class(const Sema *sema, const Decl *record) {
    const ClassState *state = class_state(record);
    if (record->record->is_dynamic || record->record->closure || state->inherits_from.count) return false;
    list_each(base, record->record->bases) if (base.access != ACCESS_PUBLIC ||
                                               sema->dialect->standard < 2017) return false;
    list_each(field, record->record->fields) if (field->access != ACCESS_PUBLIC &&
                                                 field->field.width != 0) return false;
    list_each(member, state->members) {
        const Function *function = is_function_like(member) ? function_pattern(member)->function : NULL;
        if (function && function->kind == FUNCTION_CONSTRUCTOR &&
            (function->state->is_user_provided || function->is_explicit || is_cplusplus20(sema->dialect)))
            return false;
    }
    return true;
}

static bool is_pod_for_layout(const Decl *record) {
    if (!record->record->is_aggregate || record->record->bases.count ||
        !record->record->has_trivial_destructor)
        return false;
    list_each(field, record->record->fields) {
        const Decl *member = record_of(type_element(field->type));
        if (field->field.initializer || type_is_reference(field->type) ||
            (member && !member->record->is_pod_for_layout))
            return false;
    }
    list_each(member, class_state(record)->members) {
        if (member->kind == DECL_FUNCTION && special_member_kind(member) == SPECIAL_COPY_ASSIGNMENT &&
            member->function->state->is_user_provided)
            return false;
    }
    return true;
}

static bool inherits_virtual(const Decl *record, const Identifier *name) {
    list_each(base, record->record->bases) {
        list_each(function, base.record->record->virtual_functions) if (function->name == name) return true;
        if (base.record->record->is_polymorphic && inherits_virtual(base.record, name)) return true;
    }
    return false;
}

void settle_class_properties(Sema *sema, Decl *record) {
    Record *facts = record->record;
    // An implicit member that may be virtual can't wait to be looked up.
    if (inherits_virtual(record, sema->names.assign)) declare_implicit_assignments(sema, record);
    if (inherits_virtual(record, sema->names.destructor)) class_destructor(sema, record);
    facts->is_dynamic = facts->is_polymorphic = facts->virtual_functions.count != 0;
    list_each(base, facts->bases) {
        facts->is_polymorphic |= base.record->record->is_polymorphic;
        facts->is_dynamic |= base.is_virtual || base.record->record->is_dynamic;
        class_state(record)->has_mutable_field |= class_state(base.record)->has_mutable_field;
    }
    list_each(field, facts->fields) {
        const Decl *member = record_of(type_element(field->type));
        class_state(record)->has_mutable_field |=
            field->field.is_mutable || (member && class_state(member)->has_mutable_field);
    }
    facts->is_abstract = facts->is_polymorphic && has_pure_function(record);
    facts->has_trivial_destructor = !has_nontrivial_destructor(record);
    if (!facts->has_trivial_destructor) class_destructor(sema, record);
    facts->is_aggregate = is_aggregate_class(sema, record);
    facts->is_pod_for_layout = is_pod_for_layout(record);
    facts->is_passed_in_memory = is_passed_in_memory(record);
}
