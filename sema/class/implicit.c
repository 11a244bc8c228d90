// The members that a class has without declaring them ([special]). Each is declared when first looked up.
#include <string.h>

#include "sema/class/parts.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"

static bool has_default(const Decl *function, uint32_t index) {
    DeferredList defaults = function->function->state->defaults;
    return index >= function->type->list.count || (index < defaults.count && defaults.items[index]);
}

SpecialMember special_member_kind(const Decl *function) {
    FunctionKind kind = function->function->kind;
    if (kind == FUNCTION_DESTRUCTOR) return SPECIAL_DESTRUCTOR;
    bool is_constructor = kind == FUNCTION_CONSTRUCTOR;
    if (function->template || function->function->inherited || !function->type ||
        function->type->kind != TYPE_FUNCTION)
        return SPECIAL_NONE;
    if (!is_constructor && (kind != FUNCTION_METHOD || strcmp(function->name->text, "operator=") != 0))
        return SPECIAL_NONE;
    TypeList parameters = function->type->list;
    if (parameters.count && has_default(function, 1) &&
        type_without_reference(parameters.items[0])->unqualified == function->parent->type) {
        bool moves = parameters.items[0]->kind == TYPE_RVALUE_REFERENCE;
        if (is_constructor) return moves ? SPECIAL_MOVE_CONSTRUCTOR : SPECIAL_COPY_CONSTRUCTOR;
        return moves ? SPECIAL_MOVE_ASSIGNMENT : SPECIAL_COPY_ASSIGNMENT;
    }
    return is_constructor && has_default(function, 0) ? SPECIAL_DEFAULT_CONSTRUCTOR : SPECIAL_NONE;
}

static bool declares_any(const Decl *record, unsigned kinds) { return class_state(record)->declared & kinds; }

static Decl *implicit_member(Sema *sema, Decl *record, Identifier *name, FunctionKind kind, Type *type) {
    Decl *function = function_new(sema, name, type, kind, record->location);
    function->parent = record;
    function->is_implicit = function->is_inline = true;
    function->in_system_header = record->in_system_header;
    function->instantiation = record->instantiation ? INSTANTIATION_IMPLICIT : INSTANTIATION_NONE;
    function->function->state->infers_noexcept = true;
    apply_rule(sema, function_made, function, NULL);
    return function;
}

static Decl *declare_special(Sema *sema, Decl *record, Identifier *name, FunctionKind kind, Type *parameter) {
    Type *result = kind == FUNCTION_METHOD ? type_reference(sema->types, record->type, false)
                                           : basic_type(sema, TYPE_VOID);
    Type *type = type_function(sema->types, result, (TypeList){&parameter, parameter != NULL, 1}, 0);
    Decl *function = implicit_member(sema, record, name, kind, type);
    function->function->is_defaulted = true;
    scope_bind(sema, record->scope, name, function, NULL);
    if (kind != FUNCTION_CONSTRUCTOR) find_overridden(sema, function);
    return function;
}

// [class.copy.ctor]/7: the parameter is const unless a subobject can be copied only from what isn't.
static bool copies_const(const Decl *record, SpecialMember kind) {
    if (!record) return true;
    if (declares_any(record, 1U << kind)) {
        list_each(member, class_state(record)->members) {
            if (member->kind != DECL_FUNCTION || special_member_kind(member) != kind) continue;
            const Type *parameter = member->type->list.items[0];
            if (!type_is_reference(parameter) || (parameter->base->qualifiers & QUALIFIER_CONST)) return true;
        }
        return false;
    }
    list_each(base, record->record->bases) if (!copies_const(base.record, kind)) return false;
    list_each(field, record->record->fields) if (!copies_const(record_of(type_element(field->type)),
                                                               kind)) return false;
    return true;
}

// From C++20 on, a lambda without captures can be default-constructed and assigned.
static bool is_restricted_closure(const Sema *sema, const Decl *record) {
    return record->record->closure &&
           !(is_cplusplus20(sema->dialect) && is_captureless(record->record->closure));
}

static void declare_copy_and_move(Sema *sema, Decl *record, Identifier *name, FunctionKind kind,
                                  SpecialMember copy) {
    const unsigned moves = 1U << SPECIAL_MOVE_CONSTRUCTOR | 1U << SPECIAL_MOVE_ASSIGNMENT;
    const unsigned others =
        1U << SPECIAL_COPY_CONSTRUCTOR | 1U << SPECIAL_COPY_ASSIGNMENT | 1U << SPECIAL_DESTRUCTOR;
    bool is_closure_assignment = is_restricted_closure(sema, record) && kind == FUNCTION_METHOD;
    if (!declares_any(record, 1U << copy)) {
        Type *source =
            type_qualified(sema->types, record->type, copies_const(record, copy) ? QUALIFIER_CONST : 0);
        Decl *function =
            declare_special(sema, record, name, kind, type_reference(sema->types, source, false));
        function->function->is_deleted = declares_any(record, moves) || is_closure_assignment;
    }
    if (!declares_any(record, moves | others) && !is_closure_assignment)
        declare_special(sema, record, name, kind, type_reference(sema->types, record->type, true));
}

Decl *class_destructor(Sema *sema, Decl *record) {
    if (record->record->destructor) return record->record->destructor;
    return record->record->destructor =
               declare_special(sema, record, sema->names.destructor, FUNCTION_DESTRUCTOR, NULL);
}

void declare_implicit_assignments(Sema *sema, Decl *record) {
    if (class_state(record)->has_implicit_assignments) return;
    class_state(record)->has_implicit_assignments = true;
    declare_copy_and_move(sema, record, sema->names.assign, FUNCTION_METHOD, SPECIAL_COPY_ASSIGNMENT);
}

// [class.ctor]/4 with [namespace.udecl]/3: inheriting constructors doesn't take away the default one.
void declare_implicit_members(Sema *sema, Decl *record, const Identifier *name) {
    if (!record->record->is_complete || !sema->dialect->cplusplus) return;
    ClassState *state = class_state(record);
    const Names *names = &sema->names;
    if (name == names->destructor) {
        class_destructor(sema, record);
    } else if (name == names->constructor && !state->has_implicit_constructors) {
        state->has_implicit_constructors = true;
        if (!state->has_constructor && !is_restricted_closure(sema, record))
            declare_special(sema, record, names->constructor, FUNCTION_CONSTRUCTOR, NULL);
        declare_copy_and_move(sema, record, names->constructor, FUNCTION_CONSTRUCTOR,
                              SPECIAL_COPY_CONSTRUCTOR);
    } else if (name == names->assign) {
        declare_implicit_assignments(sema, record);
    }
}

bool is_selected(Sema *sema, Decl *special_member) {
    if (!is_cplusplus20(sema->dialect) || !special_member->parent->instantiation) return true;
    SpecialMember kind = special_member_kind(special_member);
    if (kind == SPECIAL_NONE) return true;
    if (!is_eligible(sema, special_member)) return false;
    list_each(rival, class_state(special_member->parent)->members) {
        if (rival != special_member && rival->kind == DECL_FUNCTION && special_member_kind(rival) == kind &&
            same_parameters(rival->type, special_member->type) && is_eligible(sema, rival) &&
            compare_constraints(sema, constrained_function(rival), constrained_function(special_member)) > 0)
            return false;
    }
    return true;
}

void select_special_members(Sema *sema, Decl *record) {
    if (!is_cplusplus20(sema->dialect) || !record->instantiation) return;
    unsigned destructors = 0;
    list_each(member, class_state(record)->members) {
        SpecialMember kind = member->kind == DECL_FUNCTION ? special_member_kind(member) : SPECIAL_NONE;
        if (kind != SPECIAL_COPY_CONSTRUCTOR && kind != SPECIAL_MOVE_CONSTRUCTOR &&
            kind != SPECIAL_DESTRUCTOR)
            continue;
        member->function->is_ineligible = !is_selected(sema, member);
        if (kind != SPECIAL_DESTRUCTOR || member->function->is_ineligible) continue;
        record->record->destructor = member;
        destructors++;
    }
    if (record->record->destructor && declares_any(record, 1U << SPECIAL_DESTRUCTOR) && destructors != 1)
        sema_error(sema, record->location, "'%Q' has %s eligible destructor", record,
                   destructors ? "more than one" : "no");
}

DeclList class_members_named(Sema *sema, Decl *record, Identifier *name) {
    DeclList members = {0};
    for (const Binding *binding = lookup_declared(sema, record->scope, name); binding;
         binding = binding->next) {
        if (binding->decl->kind != DECL_FUNCTION || binding->is_using || !is_selected(sema, binding->decl))
            continue;
        settle_member(sema, binding->decl);
        list_push(sema->arena, &members, binding->decl);
    }
    return members;
}

Decl *inheriting_constructor(Sema *sema, Decl *record, Decl *constructor) {
    ClassState *state = class_state(record);
    if (constructor->parent == record) return constructor;
    Decl *own = map_get(&state->inherited, constructor), *inherited = constructor;
    if (own) return own;
    list_each(base, state->inherits_from) if (class_derives_from(base, constructor->parent)) inherited =
        inheriting_constructor(sema, base, constructor);
    Type *type = with_function_flags(sema, constructor->type, constructor->type->count & ~FUNCTION_NOEXCEPT);
    own = implicit_member(sema, record, sema->names.constructor, FUNCTION_CONSTRUCTOR, type);
    own->access = constructor->access;
    own->is_constexpr = constructor->is_constexpr;
    own->is_consteval = constructor->is_consteval;
    own->function->inherited = inherited;
    own->function->is_explicit = constructor->function->is_explicit;
    own->function->is_deleted = constructor->function->is_deleted;
    own->function->target = constructor->function->target;
    own->function->has_implicit_target = constructor->function->has_implicit_target;
    own->function->state->defaults = constructor->function->state->defaults;
    map_put(sema->arena, &state->inherited, constructor, own);
    own->function->is_deleted |= cannot_inherit(sema, own);
    return own;
}
