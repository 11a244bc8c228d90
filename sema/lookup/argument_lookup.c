// Argument-dependent lookup ([basic.lookup.argdep]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

typedef struct Association {
    Sema *sema;
    Identifier *name;
    DeclList *functions;
    LIST(const void *) visited;
    Location location;
    const Token *horizon;
} Association;

static bool first_visit(Association *association, const void *entity) {
    list_each(known, association->visited) if (known == entity) return false;
    list_push(association->sema->arena, &association->visited, entity);
    return true;
}

static void add_namespace_members(Association *association, const Scope *scope) {
    for (Binding *binding = scope_bindings(association->sema, scope, association->name); binding;
         binding = binding->next)
        if (!binding->is_hidden && is_function_like(binding->decl) &&
            (!association->horizon || binding->position <= association->horizon))
            list_push(association->sema->arena, association->functions, binding->decl);
    if (!scope->nominations) return;
    list_each(inner, scope->nominations->inline_namespaces) add_namespace_members(association, inner);
}

static void add_namespace_of(Association *association, const Decl *decl) {
    const Decl *owner = decl->parent;
    while (owner->kind != DECL_NAMESPACE || owner->is_inline) owner = owner->parent;
    if (first_visit(association, owner)) add_namespace_members(association, owner->scope);
}

static void add_class(Association *association, const Decl *record) {
    if (!first_visit(association, record)) return;
    add_namespace_of(association, record);
    list_each(friend, class_state(record)->friends) {
        if (friend->name == association->name && is_function_like(friend) &&
            friend->parent->kind == DECL_NAMESPACE)
            list_push(association->sema->arena, association->functions, friend);
    }
}

static void add_bases(Association *association, const Decl *record) {
    list_each(base, record->record->bases) {
        add_class(association, base.record);
        add_bases(association, base.record);
    }
}

static void add_member(Association *association, const Decl *decl) {
    if (decl->parent->kind == DECL_RECORD)
        add_class(association, decl->parent);
    else
        add_namespace_of(association, decl);
}

static void add_type(Association *association, Type *type) {
    switch (type->kind) {
    case TYPE_RECORD:
        if (!first_visit(association, type->unqualified)) return;
        complete_type(association->sema, type, association->location);
        add_class(association, type->decl);
        add_member(association, type->decl);
        add_bases(association, type->decl);
        list_each(argument, type->decl->arguments) add_type(association, argument);
        return;
    case TYPE_ENUM:
    case TYPE_TEMPLATE: add_member(association, type->decl); return;
    case TYPE_AUTO:
    case TYPE_VALUE: return;
    default:
        if (type->base) add_type(association, type->base);
        if (type->other) add_type(association, type->other);
        list_each(part, type->list) add_type(association, part);
    }
}

// As in g++, a template-id brings its arguments and the types of the specialisations that it names.
static void add_template_id(Association *association, Decl *template, const ArgumentList *written) {
    list_each(argument, *written) if (argument.type) add_type(association, argument.type);
    Trial trial;
    trial_begin(association->sema, &trial);
    const Decl *function = deduce_function(association->sema, template, written, NULL, association->location);
    if (trial_end(association->sema, &trial) && function) add_type(association, function->type);
}

void lookup_by_arguments(Sema *sema, Identifier *name, ExprList arguments, DeclList *functions) {
    lookup_by_arguments_before(sema, name, arguments, NULL, functions);
}

void lookup_by_arguments_before(Sema *sema, Identifier *name, ExprList arguments, const Token *horizon,
                                DeclList *functions) {
    const void *room[32];
    Association association = {sema, name, functions, {room, 0, ARRAY_LENGTH(room)}, 0, horizon};
    list_each(argument, arguments) {
        association.location = argument->location;
        if (argument->kind != EXPR_OVERLOADS) {
            add_type(&association, argument->type);
            continue;
        }
        each_overload(binding, &argument->overloads->lookup) {
            if (binding->decl->kind == DECL_FUNCTION)
                add_type(&association, binding->decl->type);
            else if (argument->overloads->written)
                add_template_id(&association, binding->decl, argument->overloads->written);
        }
    }
}
