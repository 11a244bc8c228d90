// Dependent expressions as interned terms. They are compared and mangled, but never evaluated. Two are the
// same term exactly if [temp.over.link] calls them equivalent.
#include "sema/binding/binding.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

static Type *term_new(Sema *sema, TermKind kind, Type shape) {
    shape.kind = TYPE_TERM;
    shape.variant = kind;
    return type_intern(sema->types, shape);
}

static Type *other_term(Sema *sema, const char *name, Type shape) {
    shape.name = intern(sema->unit, name);
    return term_new(sema, TERM_OTHER, shape);
}

Type *opaque_term(Sema *sema, Location location) {
    return other_term(sema, "opaque", (Type){.count = location});
}

static void add_operand(Sema *sema, TypeList *operands, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (!syntax) return;
    if (syntax->kind != SYNTAX_EXPANSION) {
        list_push(sema->arena, operands, term_of(sema, syntax));
    } else if (expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location)) {
        for (uint32_t index = 0; index < expansion.count; index++) {
            bool is_open = expansion_enter(sema, &expansion, index);
            Type *term = term_of(sema, syntax->left);
            scope_pop(sema);
            list_push(sema->arena, operands, is_open ? type_expansion(sema, term) : term);
        }
    }
}

static void add_operands(Sema *sema, TypeList *operands, SyntaxList syntax) {
    list_each(operand, syntax) add_operand(sema, operands, operand);
}

// ---- Names ----

// What follows `.` is sought in the object's class first, so it need mean nothing here.
static Type *quiet_type(Sema *sema, const SyntaxName *name) {
    Trial trial;
    trial_begin(sema, &trial);
    Type *type = resolve_type_name(sema, name, LOOKUP_TYPES);
    return trial_end(sema, &trial) ? type : term_new(sema, TERM_NAME, (Type){.name = name->identifier});
}

static Type spelt_name(Sema *sema, const SyntaxName *name) {
    Type shape = {.name = name_identifier(sema, name)};
    if (name->kind == NAME_CONVERSION) list_push(sema->arena, &shape.list, resolve_type(sema, name->type));
    if (name->kind == NAME_DESTRUCTOR) list_push(sema->arena, &shape.list, quiet_type(sema, name->destroyed));
    TypeList arguments = {0};
    add_operands(sema, &arguments, name->arguments);
    if (name->has_arguments) shape.other = type_pack(sema->types, arguments);
    return shape;
}

static Type *member_term(Sema *sema, const SyntaxName *name) {
    Type shape = spelt_name(sema, name);
    if (name->qualifier && name->qualifier->kind != NAME_ROOT) shape.base = quiet_type(sema, name->qualifier);
    return term_new(sema, TERM_NAME, shape);
}

static Type *argument_term(Sema *sema, const Lookup *lookup) {
    int64_t level = 0;
    for (const Scope *scope = lookup->scope->parent; scope->kind > SCOPE_BLOCK; scope = scope->parent)
        level += scope->kind == SCOPE_PARAMETERS;
    level -= level && lookup->scope->kind == SCOPE_EXPANSION;
    return term_new(
        sema, TERM_ARGUMENT,
        (Type){.count = (int64_t)lookup->decl->discriminator,
               .other = level ? type_value(sema->types, basic_type(sema, TYPE_INT), level) : NULL});
}

static bool is_lone_function(const Lookup *lookup) {
    each_overload(binding, lookup) if (binding->decl != lookup->decl) return false;
    return lookup->decl->kind == DECL_FUNCTION && !function_has_this(lookup->decl);
}

// Null unless the name means one thing already. What a call's arguments may yet find doesn't.
static Type *bound_term(Sema *sema, const SyntaxName *name, const Lookup *lookup, bool is_callee) {
    Decl *decl = lookup->decl;
    if (lookup->slot && lookup->slot->is_pack) return unexpanded_pack(sema, name->token)->type;
    if (lookup->slot) return decl ? argument_term(sema, lookup) : lookup->slot->argument;
    if (!decl || name->has_arguments) return NULL;
    if (decl->kind == DECL_ENUMERATOR && !decl->is_pattern)
        return type_value(sema->types, decl->type, (int64_t)decl->enumerator);
    bool is_one = decl->kind == DECL_FUNCTION
                      ? is_lone_function(lookup) && (!is_callee || lookup->naming_class)
                      : decl->kind == DECL_VARIABLE || decl->kind == DECL_ENUMERATOR;
    return is_one ? term_new(sema, TERM_ENTITY, (Type){.decl = decl}) : NULL;
}

// One that was dependent in the enclosing template may not be ready for a lookup, unless it encloses this.
static bool is_unknown_class(const Sema *sema, const SyntaxName *qualifier, const Type *type) {
    if (!type || !qualifier->meaning_dependence) return false;
    for (const Scope *scope = sema->context.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_CLASS && scope->owner == type->decl) return false;
    return true;
}

static Type *looked_up_term(Sema *sema, const SyntaxName *name, bool is_callee) {
    Qualification qualifier = name->qualifier ? name_qualifier(sema, name->qualifier) : (Qualification){0};
    Lookup lookup = is_unknown_class(sema, name->qualifier, qualifier.type)
                        ? (Lookup){.dependent_qualifier = qualifier.type}
                        : lookup_name(sema, name, LOOKUP_ORDINARY);
    if (lookup.failed) return expr_invalid(sema)->type;
    if (!lookup_found(&lookup) && !lookup.dependent_qualifier) check_undeclared(sema, name, is_callee);
    Type *bound = bound_term(sema, name, &lookup, is_callee);
    if (bound) return bound;
    Type shape = spelt_name(sema, name);
    shape.base = qualifier.type;
    if (lookup.decl && lookup.decl->kind == DECL_TEMPLATE && !is_function_like(lookup.decl))
        shape.decl = lookup.decl;
    else if (qualifier.scope)
        shape.decl = qualifier.scope->owner;
    return term_new(sema, TERM_NAME, shape);
}

Type *name_term(Sema *sema, const SyntaxName *name) { return looked_up_term(sema, name, false); }

static bool was_dependent(Sema *sema, const SyntaxExpr *call) {
    unsigned outer = dependence_begin(sema);
    Trial trial;
    trial_begin(sema, &trial);
    term_of(sema, call->left);
    add_operands(sema, &(TypeList){0}, call->arguments);
    trial_end(sema, &trial);
    return dependence_end(sema, outer) & DEPENDS_ON_TYPE;
}

// A call that depends on nothing has its function chosen here.
static Type *callee_term(Sema *sema, const SyntaxExpr *call) {
    const SyntaxExpr *callee = call->left;
    while (callee->kind == SYNTAX_PARENTHESES) callee = callee->left;
    if (callee->kind != SYNTAX_NAME) return term_of(sema, callee);
    if (!is_dependent_expression(sema, call) && !was_dependent(sema, call)) {
        Trial trial;
        trial_begin(sema, &trial);
        const Expr *value = walk_unevaluated(sema, call);
        bool is_function = value->kind == EXPR_CALL && value->decl && !function_has_this(value->decl);
        if (trial_end(sema, &trial) && is_function)
            return term_new(sema, TERM_ENTITY, (Type){.decl = value->decl});
    }
    Type *term = looked_up_term(sema, callee->name, true);
    bool is_open = term->kind == TYPE_TERM && term->variant == TERM_NAME && !callee->name->qualifier;
    // The parentheses matter only where they keep the arguments from finding more.
    return is_open && callee != call->left
               ? term_new(sema, TERM_NAME, (Type){.name = term->name, .other = term->other, .count = 1})
               : term;
}

// So has one whose arguments depend only in their values. `parts` are the callee, then the arguments.
static void bind_callee(Sema *sema, const SyntaxExpr *callee, TypeList parts) {
    const Type *term = parts.items[0];
    if (callee->kind != SYNTAX_NAME || term->kind != TYPE_TERM || term->variant != TERM_NAME || term->base ||
        term->other || parts.count == 1)
        return;
    Decl *function = function_for_terms(sema, callee->name, (TypeList){parts.items + 1, parts.count - 1, 0});
    if (function) parts.items[0] = term_new(sema, TERM_ENTITY, (Type){.decl = function});
}

// ---- Other expressions ----

static Type *literal_term(Sema *sema, const SyntaxExpr *syntax) {
    Expr *value = walk_unevaluated(sema, syntax);
    if (value->kind == EXPR_INTEGER) return type_value(sema->types, value->type, (int64_t)value->integer);
    if (value->type->kind == TYPE_NULLPTR) return type_value(sema->types, value->type, 0);
    return term_new(sema, TERM_LITERAL, (Type){.name = syntax->token->identifier});
}

static Type *pack_size_term(Sema *sema, const SyntaxExpr *syntax) {
    Lookup lookup = lookup_unqualified(sema, syntax->name->identifier, LOOKUP_PACKS, syntax->name->token);
    if (!(lookup.slot && lookup.slot->is_pack) && !(lookup.decl && lookup.decl->kind == DECL_PACK))
        return expr_error(sema, syntax->token->location, "'%I' is not a parameter pack",
                          syntax->name->identifier)
            ->type;
    Type *pack = lookup.decl ? argument_term(sema, &lookup) : lookup.slot->argument;
    if (pack->kind == TYPE_PACK && !has_expansion(pack->list))
        return type_value(sema->types, size_type(sema), pack->list.count);
    if (pack->kind == TYPE_PACK && pack->list.count == 1) pack = pack->list.items[0]->base;
    return term_new(sema, TERM_PACK_SIZE, (Type){.list = {&pack, 1, 1}});
}

static Type *fold_term(Sema *sema, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (!expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location))
        return expr_invalid(sema)->type;
    expansion.is_unresolved = true;
    expansion_enter(sema, &expansion, 0);
    Type shape = {.count = syntax->op};
    list_each(mention, syntax->mentions) {
        bool is_left = !syntax->right || mention.token < syntax->right->range.begin;
        list_each(pack, expansion.packs) if (is_left && pack.name == mention.token->identifier) shape.other =
            basic_type(sema, TYPE_VOID);
    }
    add_operand(sema, &shape.list, syntax->left);
    list_push(sema->arena, &shape.list, NULL);
    add_operand(sema, &shape.list, syntax->right);
    scope_pop(sema);
    return term_new(sema, TERM_FOLD, shape);
}

static Type *allocation_term(Sema *sema, const SyntaxExpr *syntax) {
    Type shape = {.count = (syntax->is_global ? ALLOCATION_GLOBAL : 0) |
                           (syntax->is_array ? ALLOCATION_ARRAY : 0)};
    if (syntax->kind == SYNTAX_DELETE) {
        add_operand(sema, &shape.list, syntax->left);
        return term_new(sema, TERM_DELETE, shape);
    }
    TypeList placement = {0};
    add_operands(sema, &placement, syntax->placement);
    shape.other = type_pack(sema->types, placement);
    const SyntaxExpr *length;
    SyntaxType element = without_outer_bound(sema, syntax->type, &length);
    shape.base = resolve_type(sema, &element);
    if (length)
        shape.base = type_intern(
            sema->types, (Type){.kind = TYPE_ARRAY, .base = shape.base, .other = term_of(sema, length)});
    if (length) shape.count |= ALLOCATION_ARRAY;
    if (syntax->op) shape.count |= syntax->left ? ALLOCATION_BRACES : ALLOCATION_PARENTHESES;
    add_operands(sema, &shape.list, syntax->left ? syntax->left->arguments : syntax->arguments);
    return term_new(sema, TERM_NEW, shape);
}

static Type *requirement_term(Sema *sema, SyntaxRequirement requirement) {
    Type shape = {.count = requirement.is_noexcept + 2 * requirement.is_nested};
    add_operand(sema, &shape.list, requirement.value);
    if (requirement.constraint) list_push(sema->arena, &shape.list, name_term(sema, requirement.constraint));
    return other_term(sema, "requirement", shape);
}

static Type *requires_term(Sema *sema, const SyntaxRequirements *requirements) {
    Signature signature = {0};
    Type shape = {0};
    list_push(sema->arena, &shape.list,
              derive_function(sema, basic_type(sema, TYPE_VOID), requirements->function, &signature));
    Scope *saved = sema->context.scope;
    sema->context.scope = signature.scope;
    list_each(requirement, requirements->items)
        list_push(sema->arena, &shape.list, requirement_term(sema, requirement));
    sema->context.scope = saved;
    return other_term(sema, "requires", shape);
}

static Type *body_term(Sema *sema, const SyntaxExpr *syntax) {
    if (sema->context.is_binding) bind_expression(sema, syntax);
    return opaque_term(sema, syntax->token->location);
}

// Those whose operands are all that there is to them.
static TermKind add_parts(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    static const TermKind kinds[] = {[SYNTAX_THIS] = TERM_THIS,
                                     [SYNTAX_PREFIX] = TERM_PREFIX,
                                     [SYNTAX_POSTFIX] = TERM_POSTFIX,
                                     [SYNTAX_BINARY] = TERM_BINARY,
                                     [SYNTAX_CONDITIONAL] = TERM_CONDITIONAL,
                                     [SYNTAX_CAST] = TERM_CAST,
                                     [SYNTAX_BRACES] = TERM_BRACES,
                                     [SYNTAX_REQUIRES] = 0};
    if (syntax->type) shape->base = resolve_type(sema, syntax->type);
    if (syntax->kind == SYNTAX_CONDITIONAL) {
        add_operand(sema, &shape->list, syntax->condition);
        if (!syntax->left) add_operand(sema, &shape->list, syntax->condition);
    }
    add_operand(sema, &shape->list, syntax->left);
    add_operand(sema, &shape->list, syntax->right);
    list_each(argument, syntax->arguments) add_operand(sema, &shape->list, argument);
    if (kinds[syntax->kind]) return kinds[syntax->kind];
    bool is_designated = syntax->kind == SYNTAX_DESIGNATED || syntax->kind == SYNTAX_OFFSETOF;
    shape->name =
        intern(sema->unit, token_spelling(is_designated ? syntax->designator->token : syntax->token));
    return TERM_OTHER;
}

static TermKind fill_shape(Sema *sema, Type *shape, const SyntaxExpr *syntax) {
    if (syntax->kind == SYNTAX_PREFIX && syntax->left && syntax->left->kind == SYNTAX_TYPE) {
        shape->base = resolve_type(sema, syntax->left->type);
        return TERM_OF_TYPE;
    }
    switch (syntax->kind) {
    case SYNTAX_MEMBER:
        add_operand(sema, &shape->list, syntax->left);
        list_push(sema->arena, &shape->list, member_term(sema, syntax->name));
        return TERM_BINARY;
    case SYNTAX_CALL:
        list_push(sema->arena, &shape->list, callee_term(sema, syntax));
        add_operands(sema, &shape->list, syntax->arguments);
        bind_callee(sema, syntax->left, shape->list);
        return TERM_CALL;
    case SYNTAX_CONSTRUCTION:
        shape->count = syntax->left ? TOKEN_LEFT_BRACE : TOKEN_LEFT_PAREN;
        shape->base = resolve_type(sema, syntax->type);
        add_operands(sema, &shape->list, syntax->left ? syntax->left->arguments : syntax->arguments);
        return TERM_CAST;
    default: return add_parts(sema, shape, syntax);
    }
}

Type *term_of(Sema *sema, const SyntaxExpr *syntax) {
    switch (syntax->kind) {
    case SYNTAX_ERROR: return expr_invalid(sema)->type;
    case SYNTAX_PARENTHESES: return term_of(sema, syntax->left);
    case SYNTAX_TYPE: return resolve_type(sema, syntax->type);
    case SYNTAX_LITERAL: return literal_term(sema, syntax);
    case SYNTAX_NAME: return name_term(sema, syntax->name);
    case SYNTAX_PACK_SIZE: return pack_size_term(sema, syntax);
    case SYNTAX_FOLD: return fold_term(sema, syntax);
    case SYNTAX_NEW:
    case SYNTAX_DELETE: return allocation_term(sema, syntax);
    case SYNTAX_REQUIRES: return requires_term(sema, syntax->requirements);
    case SYNTAX_LAMBDA:
    case SYNTAX_STATEMENTS: return body_term(sema, syntax);
    default: break;
    }
    Type shape = {.count = syntax->op};
    TermKind kind = fill_shape(sema, &shape, syntax);
    return term_new(sema, kind, shape);
}
