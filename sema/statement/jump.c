// Labels, goto, and what a jump may not pass.
#include "sema/coroutine/coroutine.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/statement/parts.h"

void region_enter(Sema *sema, RegionKind region, Location location) {
    Body *body = sema->context.body;
    Decl *marker = arena_new(sema->arena, Decl);
    *marker = (Decl){.kind = DECL_VARIABLE, .location = location, .discriminator = region};
    marker->variable.previous_local = body->innermost_local;
    body->innermost_local = marker;
}

const Decl *enclosing_region(const Decl *local, RegionKind region) {
    while (local && !is_region(local, region)) local = local->variable.previous_local;
    return local;
}

static bool is_initialized(const Decl *variable) {
    const Expr *initializer = variable->variable.initializer;
    return initializer &&
           (initializer->kind != EXPR_CONSTRUCT || initializer->decl || initializer->zeroes_first);
}

// [stmt.dcl]/3, C17 6.8.6.1.
const char *jump_obstacle(const Sema *sema, const Decl *local) {
    static const char *const regions[] = {
        [REGION_TRY] = "jump enters a try block",
        [REGION_HANDLER] = "jump enters a catch block",
        [REGION_EXPRESSION] = "jump enters a statement expression",
        [REGION_OPENMP] = "jump enters an OpenMP construct",
        [REGION_CONSTEXPR_IF] = "jump enters controlled statement of constexpr if",
        [REGION_CONSTEVAL_IF] = "jump enters controlled statement of consteval if",
    };
    if (!local->type) return regions[local->discriminator];
    if (local->is_invalid) return NULL;
    if (type_is_variably_modified(local->type))
        return "jump bypasses initialization of variable length array";
    if (local->values && local->values->cleanup) return "jump bypasses a variable with a cleanup function";
    if (!sema->dialect->cplusplus) return NULL;
    if (type_destructor(local->type)) return "jump bypasses variable with a non-trivial destructor";
    return is_initialized(local) && !sema->dialect->permissive ? "jump bypasses variable initialization"
                                                               : NULL;
}

void check_entry(Sema *sema, const Decl *from, const Decl *to, Location location, const char *message) {
    while (to && to != from && !jump_obstacle(sema, to)) to = to->variable.previous_local;
    if (!to) return;
    while (from && from != to) from = from->variable.previous_local;
    if (from) return;
    sema_error(sema, location, "%s", message);
    sema_note(sema, to->location, "%s", jump_obstacle(sema, to));
}

static Decl *label_new(Sema *sema, const Token *name) {
    Body *body = sema->context.body;
    Decl *label = decl_new(sema, DECL_LABEL, name->identifier, basic_type(sema, TYPE_VOID), name->location);
    label->parent = body->function;
    map_put(sema->arena, &body->labels, label->name, label);
    list_push(sema->arena, &body->named_labels, label);
    return label;
}

static Decl *label_named(Sema *sema, const Token *name) {
    Decl *label = map_get(&sema->context.body->labels, name->identifier);
    return label ? label : label_new(sema, name);
}

void walk_label(Sema *sema, const Token *name) {
    Decl *label = label_named(sema, name);
    if (label->label.is_defined) {
        sema_error(sema, name->location, "redefinition of label '%I'", label->name);
        sema_note(sema, label->location, "previous definition is here");
        return;
    }
    label->location = name->location;
    label->label.is_defined = true;
    label->label.innermost_local = sema->context.body->innermost_local;
    emit(sema, STMT_LABEL, name->location)->decl = label;
}

void walk_local_labels(Sema *sema, const SyntaxStatement *syntax) {
    Body *body = sema->context.body;
    list_each(name, syntax->labels) {
        HiddenLabel hidden = {name->identifier, map_get(&body->labels, name->identifier)};
        list_push(sema->arena, &body->hidden_labels, hidden);
        label_new(sema, name);
    }
}

static Decl *use_label(Sema *sema, const Token *name) {
    Decl *label = label_named(sema, name);
    label->is_used = true;
    return label;
}

Stmt *jump_to_label(Sema *sema, const Token *name) {
    Body *body = sema->context.body;
    Stmt *statement = stmt_new(sema, STMT_GOTO, name->location);
    statement->decl = use_label(sema, name);
    list_push(sema->arena, &body->jumps, (Jump){statement, body->innermost_local});
    return statement;
}

void walk_goto(Sema *sema, const SyntaxStatement *syntax) {
    if (!syntax->value) {
        emit_finished(sema, jump_to_label(sema, syntax->token));
        return;
    }
    Type *anything = type_qualified(sema->types, basic_type(sema, TYPE_VOID), QUALIFIER_CV);
    Expr *address =
        copy_initialize(sema, type_pointer(sema->types, anything), walk_expression(sema, syntax->value));
    emit(sema, STMT_GOTO, syntax->token->location)->value = address;
}

Expr *walk_label_address(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    if (!sema->context.body)
        return expr_error(sema, location, "the address of a label is taken outside a function");
    Type *type = type_pointer(sema->types, basic_type(sema, TYPE_VOID));
    Expr *address = expr_new(sema, EXPR_LABEL_ADDRESS, type, PRVALUE, location);
    address->decl = use_label(sema, syntax->token);
    return address;
}

static void check_gotos(Sema *sema) {
    const Body *body = sema->context.body;
    list_each(label, body->named_labels) {
        if (label->is_used && !label->label.is_defined)
            sema_error(sema, label->location, "use of undeclared label '%I'", label->name);
    }
    list_each(jump, body->jumps) {
        check_entry(sema, jump.innermost_local, jump.statement->decl->label.innermost_local,
                    jump.statement->location, "cannot jump from this goto statement to its label");
        const Decl *construct = enclosing_region(jump.innermost_local, REGION_OPENMP),
                   *at = jump.statement->decl->label.innermost_local;
        while (construct && at && at != construct) at = at->variable.previous_local;
        if (construct && !at)
            sema_error(sema, jump.statement->location, "'goto' cannot leave an OpenMP construct");
    }
}

void finish_body(Sema *sema) {
    settle_target(sema);
    check_gotos(sema);
    finish_returns(sema);
    if (sema->context.function->is_constexpr) check_constexpr_body(sema);
    if (sema->context.body->coroutine) finish_coroutine(sema);
}
