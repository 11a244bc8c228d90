// What depends on template parameters ([temp.dep]): now, for want of their arguments; or where it was
// written.
#include "sema/lookup/lookup.h"

bool is_dependent_decl(const Decl *decl) {
    const Type *type = decl->type;
    if (type && (type->is_dependent || (type->kind == TYPE_ERROR && decl->is_pattern))) return true;
    // Each specialisation has its own static members, at their own addresses.
    if (decl->kind == DECL_VARIABLE)
        return decl->is_pattern &&
               (decl->is_invalid ||
                (decl->parent->kind == DECL_RECORD && !decl->variable.value && !decl->variable.is_parameter));
    return decl->is_pattern && decl->kind != DECL_TYPEDEF && decl->kind != DECL_FIELD;
}

static bool slot_is_dependent(const Slot *slot) {
    if (slot->is_alias || slot->is_deduced) return true;
    return slot->argument ? slot->argument->is_dependent : is_dependent_decl(slot->decl);
}

bool is_function_name(const Sema *sema, const Identifier *name) {
    return name == sema->names.func || name == sema->names.function || name == sema->names.pretty_function;
}

typedef struct Search {
    NameVisitor visitor;
    Sema *sema;
} Search;

// Only a dependent scope can declare what is dependent, and all that lie within one are.
static bool finds_dependent(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    const Sema *sema = ((Search *)visitor)->sema;
    for (const Scope *scope = sema->context.scope; scope->is_dependent; scope = scope->parent) {
        if (scope->kind <= SCOPE_BLOCK) {
            const Binding *binding = map_get(&scope->names, name->identifier);
            if (binding && (is_dependent_decl(binding->decl) || !is_qualifier))
                return is_dependent_decl(binding->decl);
            continue;
        }
        for (const Slot *slot = scope->slots.items; slot < scope->slots.items + scope->slots.count; slot++)
            if (slot->name == name->identifier && !(is_qualifier && slot->decl))
                return slot_is_dependent(slot);
    }
    return sema->context.is_binding && is_function_name(sema, name->identifier);
}

static bool is_dependent_other(NameVisitor *visitor, const SyntaxExpr *expr) {
    const Type *object = ((Search *)visitor)->sema->context.this_type;
    return expr->kind != SYNTAX_THIS || (object && object->is_dependent);
}

bool is_dependent_expression(Sema *sema, const SyntaxExpr *syntax) {
    Search search = {{finds_dependent, is_dependent_other, false}, sema};
    return sema->context.scope->is_dependent && visit_expression(&search.visitor, syntax);
}

bool is_dependent_name(Sema *sema, const SyntaxName *name) {
    Search search = {{finds_dependent, is_dependent_other, false}, sema};
    return sema->context.scope->is_dependent && visit_name(&search.visitor, name);
}

void note_dependence(Sema *sema, const Lookup *lookup) {
    if (!lookup->scope || !lookup->scope->in_template) return;
    // What a base declares is no member of the current instantiation.
    if (lookup->naming_class && lookup->naming_class != lookup->scope->owner) return;
    const Decl *decl = lookup->decl;
    if (decl) {
        bool is_known = decl->dependence & DEPENDENCE_IS_KNOWN;
        sema->dependence |= is_known ? decl->dependence & ~DEPENDENCE_IS_KNOWN : DEPENDS_ON_TYPE;
        return;
    }
    const Type *argument = lookup->slot->argument;
    bool is_number = argument && argument->kind == TYPE_VALUE && type_is_arithmetic(argument->base);
    sema->dependence |= is_number ? DEPENDS_ON_VALUE : DEPENDS_ON_TYPE;
}
