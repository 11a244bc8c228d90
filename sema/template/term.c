// Dependent expressions as interned terms. They are compared and mangled, but never evaluated.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

static void add_operand(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (syntax->kind != SYNTAX_EXPANSION) {
        list_push(sema->arena, &shape->list, term_of(sema, syntax));
    } else if (expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location)) {
        for (uint32_t index = 0; index < expansion.count; index++) {
            bool is_open = expansion_enter(sema, &expansion, index);
            Type *term = term_of(sema, syntax->left);
            scope_pop(sema);
            list_push(sema->arena, &shape->list, is_open ? type_expansion(sema, term) : term);
        }
    }
}

static void add_operands(Sema *sema, Type *shape, SyntaxList operands) {
    list_each(operand, operands) add_operand(sema, shape, operand);
}

static Type *name_term(Sema *sema, const SyntaxName *name) {
    Type shape = {.kind = TYPE_TERM, .variant = TERM_NAME, .name = name_identifier(sema, name)};
    if (name->qualifier) shape.base = name_qualifier(sema, name->qualifier).type;
    if (name->has_arguments) {
        ArgumentList arguments = {0};
        walk_template_arguments(sema, name->arguments, &arguments);
        shape.other = type_pack(sema->types, arguments_as_written(sema, arguments));
    }
    return type_intern(sema->types, shape);
}

static Type *variable_term(Sema *sema, const SyntaxName *name) {
    if (name->qualifier || name->kind != NAME_PLAIN || name->has_arguments) return name_term(sema, name);
    const Slot *slot = find_slot(sema->context.scope, name->identifier);
    if (!slot) return name_term(sema, name);
    if (!slot->decl) return slot->argument ? slot->argument : name_term(sema, name);
    return type_intern(
        sema->types,
        (Type){.kind = TYPE_TERM, .variant = TERM_ARGUMENT, .count = (int64_t)slot->decl->discriminator});
}

static Type *literal_term(Sema *sema, const SyntaxExpr *syntax) {
    Expr *value = walk_literal(sema, syntax);
    if (value->kind == EXPR_INTEGER) return type_value(sema->types, value->type, (int64_t)value->integer);
    if (value->type->kind == TYPE_NULLPTR) return type_value(sema->types, value->type, 0);
    return type_intern(sema->types,
                       (Type){.kind = TYPE_TERM, .variant = TERM_LITERAL, .name = syntax->token->identifier});
}

static Type *pack_size_term(Sema *sema, const SyntaxExpr *syntax) {
    Lookup lookup = lookup_unqualified(sema, syntax->name->identifier, LOOKUP_PACKS, syntax->name->token);
    if (!lookup.slot || !lookup.slot->is_pack)
        return expr_error(sema, syntax->token->location, "'%I' is not a parameter pack",
                          syntax->name->identifier)
            ->type;
    Type *pack = lookup.decl ? variable_term(sema, syntax->name) : lookup.slot->argument;
    if (pack->kind == TYPE_PACK && !pack->is_dependent)
        return type_value(sema->types, basic_type(sema, TYPE_UNSIGNED_LONG), pack->list.count);
    if (pack->kind == TYPE_PACK && pack->list.count == 1 && pack->list.items[0]->kind == TYPE_EXPANSION)
        pack = pack->list.items[0]->base;
    return type_intern(sema->types,
                       (Type){.kind = TYPE_TERM, .variant = TERM_PACK_SIZE, .list = {&pack, 1, 1}});
}

static void fold_shape(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (!expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location)) return;
    expansion.is_unresolved = true;
    expansion_enter(sema, &expansion, 0);
    if (syntax->left) add_operand(sema, shape, syntax->left);
    list_push(sema->arena, &shape->list, NULL);
    if (syntax->right) add_operand(sema, shape, syntax->right);
    scope_pop(sema);
}

static void construction_shape(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    shape->base = resolve_type(sema, syntax->type);
    add_operands(sema, shape, syntax->left ? syntax->left->arguments : syntax->arguments);
}

static TermKind fill_shape(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    switch (syntax->kind) {
    case SYNTAX_THIS: return TERM_THIS;
    case SYNTAX_DELETE: shape->count = TOKEN_DELETE; // fall through
    case SYNTAX_PREFIX:
        if (syntax->left && syntax->left->kind == SYNTAX_TYPE) {
            shape->base = resolve_type(sema, syntax->left->type);
            return TERM_OF_TYPE;
        }
        if (syntax->left) add_operand(sema, shape, syntax->left);
        return TERM_PREFIX;
    case SYNTAX_POSTFIX: add_operand(sema, shape, syntax->left); return TERM_POSTFIX;
    case SYNTAX_BINARY:
    case SYNTAX_MEMBER:
        add_operand(sema, shape, syntax->left);
        list_push(sema->arena, &shape->list,
                  syntax->kind == SYNTAX_MEMBER ? name_term(sema, syntax->name)
                                                : term_of(sema, syntax->right));
        return TERM_BINARY;
    case SYNTAX_CONDITIONAL:
        add_operand(sema, shape, syntax->condition);
        add_operand(sema, shape, syntax->left ? syntax->left : syntax->condition);
        add_operand(sema, shape, syntax->right);
        return TERM_CONDITIONAL;
    case SYNTAX_CALL:
        add_operand(sema, shape, syntax->left);
        add_operands(sema, shape, syntax->arguments);
        return TERM_CALL;
    case SYNTAX_CAST:
        shape->base = resolve_type(sema, syntax->type);
        add_operand(sema, shape, syntax->left);
        return TERM_CAST;
    case SYNTAX_CONSTRUCTION:
        shape->count = syntax->left ? TOKEN_LEFT_BRACE : TOKEN_LEFT_PAREN;
        construction_shape(sema, shape, syntax);
        return TERM_CAST;
    case SYNTAX_NEW:
        add_operands(sema, shape, syntax->placement);
        shape->count = shape->list.count;
        construction_shape(sema, shape, syntax);
        return TERM_NEW;
    case SYNTAX_BRACES: add_operands(sema, shape, syntax->arguments); return TERM_BRACES;
    case SYNTAX_FOLD: fold_shape(sema, shape, syntax); return TERM_FOLD;
    case SYNTAX_TRAIT:
        shape->name = syntax->token->identifier;
        add_operands(sema, shape, syntax->arguments);
        return TERM_TRAIT;
    case SYNTAX_OFFSETOF:
        shape->name = syntax->token->identifier;
        list_push(sema->arena, &shape->list, resolve_type(sema, syntax->type));
        return TERM_TRAIT;
    default:
        sema_error(sema, syntax->token->location,
                   "this kind of expression is not supported in a template's signature");
        return TERM_THIS;
    }
}

Type *term_of(Sema *sema, const SyntaxExpr *syntax) {
    switch (syntax->kind) {
    case SYNTAX_ERROR: return expr_invalid(sema)->type;
    case SYNTAX_PARENTHESES: return term_of(sema, syntax->left);
    case SYNTAX_TYPE: return resolve_type(sema, syntax->type);
    case SYNTAX_LITERAL: return literal_term(sema, syntax);
    case SYNTAX_NAME: return variable_term(sema, syntax->name);
    case SYNTAX_PACK_SIZE: return pack_size_term(sema, syntax);
    default: break;
    }
    Type shape = {.kind = TYPE_TERM, .count = syntax->op};
    shape.variant = fill_shape(sema, &shape, syntax);
    return type_intern(sema->types, shape);
}
