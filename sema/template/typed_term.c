// What follows from terms that have known types, though not yet known values: the function of a call
// ([temp.nondep]), and sizes.
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

static Type *parameter_type(const Scope *scope, const Type *parameter) {
    for (; scope->is_dependent; scope = scope->parent) {
        if (scope->kind != SCOPE_TEMPLATE) continue;
        list_each(slot, scope->slots) if (slot.argument == parameter) return slot.value_type;
    }
    return NULL;
}

static Expr *model_of(Sema *sema, Type *term, Location location);

static Type *operation_type(Sema *sema, const Type *term, Location location) {
    Expr *operands[3];
    list_each(operand, term->list) {
        operands[operand_index] = model_of(sema, operand, location);
        if (!operands[operand_index]) return NULL;
    }
    if (term->variant == TERM_PREFIX)
        return build_unary(sema, (TokenKind)term->count, operands[0], location)->type;
    if (term->variant == TERM_BINARY)
        return build_binary(sema, (TokenKind)term->count, operands[0], operands[1], location)->type;
    return operands[1]->type == operands[2]->type
               ? operands[1]->type
               : build_binary(sema, TOKEN_PLUS, operands[1], operands[2], location)->type;
}

// Null if it is type-dependent ([temp.dep.expr]).
static Type *type_of_term(Sema *sema, const Type *term, Location location) {
    if (term->kind == TYPE_VALUE) return term->base;
    if (term->kind == TYPE_PARAMETER) return parameter_type(sema->context.scope, term);
    if (term->kind != TYPE_TERM) return NULL;
    const Type *first = term->list.count ? term->list.items[0] : NULL;
    switch (term->variant) {
    case TERM_OF_TYPE: return term->count == TOKEN_TYPEID ? NULL : size_type(sema);
    case TERM_PACK_SIZE: return size_type(sema);
    case TERM_CAST: return term->base;
    case TERM_ENTITY: return term->decl->kind == DECL_VARIABLE ? term->decl->type : NULL;
    case TERM_CALL:
        return first->kind == TYPE_TERM && first->variant == TERM_ENTITY && first->decl->kind == DECL_FUNCTION
                   ? first->decl->type->base
                   : NULL;
    case TERM_PREFIX:
        if (term->count == TOKEN_SIZEOF || term->count == TOKEN_ALIGNOF) return size_type(sema);
        return term->count == TOKEN_MINUS || term->count == TOKEN_PLUS || term->count == TOKEN_NOT ||
                       term->count == TOKEN_TILDE
                   ? operation_type(sema, term, location)
                   : NULL;
    case TERM_BINARY:
    case TERM_CONDITIONAL: return operation_type(sema, term, location);
    default: return NULL;
    }
}

static Expr *model_of(Sema *sema, Type *term, Location location) {
    Type *type = type_of_term(sema, term, location);
    return type && type_is_arithmetic(type) ? expr_new(sema, EXPR_ZERO, type->unqualified, PRVALUE, location)
                                            : NULL;
}

Decl *function_for_terms(Sema *sema, const SyntaxName *name, TypeList arguments) {
    Location location = name->token->location;
    Context saved = sema->context;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.usage = USAGE_UNEVALUATED;
    ExprList models = {0};
    list_each(argument, arguments) {
        Expr *model = model_of(sema, argument, location);
        if (model) list_push(sema->arena, &models, model);
    }
    Lookup lookup = models.count == arguments.count ? lookup_name(sema, name, LOOKUP_ORDINARY) : (Lookup){0};
    const Expr *call = lookup.decl && is_function_like(lookup.decl) && !lookup.naming_class
                           ? build_call(sema, expr_overloads(sema, name->identifier, &lookup, NULL, location),
                                        models, false, location)
                           : NULL;
    sema->context = saved;
    return call && !trial.failed && call->kind == EXPR_CALL ? call->decl : NULL;
}

static bool mentions_only_values(const Type *term) {
    if (term->kind != TYPE_TERM) return term->kind == TYPE_VALUE || term->kind == TYPE_PARAMETER;
    list_each(operand, term->list) if (!operand || !mentions_only_values(operand)) return false;
    return term->list.count && !(term->base && term->base->is_dependent);
}

// [temp.dep.constexpr]/2: the size of a value parameter is known if its type is. Null for any other
// dependence.
static Expr *value_of_term(Sema *sema, Type *term, Location location) {
    if (term->kind == TYPE_VALUE)
        return type_is_integer(term->base) ? argument_value(sema, term, location) : NULL;
    if (term->kind != TYPE_TERM) return NULL;
    if (term->variant == TERM_PREFIX && term->count == TOKEN_SIZEOF) {
        const Expr *operand =
            mentions_only_values(term->list.items[0]) ? model_of(sema, term->list.items[0], location) : NULL;
        return operand ? expr_integer(sema, size_type(sema), type_size(operand->type), location) : NULL;
    }
    Expr *left = term->variant == TERM_BINARY ? value_of_term(sema, term->list.items[0], location) : NULL;
    Expr *right = left ? value_of_term(sema, term->list.items[1], location) : NULL;
    return right ? build_binary(sema, (TokenKind)term->count, left, right, location) : NULL;
}

Type *folded_term(Sema *sema, Type *term, Location location) {
    if (term->kind != TYPE_TERM || (term->variant != TERM_PREFIX && term->variant != TERM_BINARY))
        return term;
    Trial trial;
    trial_begin(sema, &trial);
    Expr *value = value_of_term(sema, term, location);
    Type *folded = value && type_is_integer(value->type) ? converted_value(sema, value->type, value) : NULL;
    return trial_end(sema, &trial) && folded ? folded : term;
}
