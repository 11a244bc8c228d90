// The captures that are known before a lambda's body is analysed.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/state.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

static bool capture_once(Sema *sema, Closure *closure, Decl *variable, const SyntaxCapture *syntax) {
    Location location = syntax->token->location;
    if (!find_capture(closure, variable))
        return capture_entity(sema, closure, variable, syntax->by_reference, location);
    sema_error(sema, location, "'%s' can appear only once in a capture list", token_spelling(syntax->token));
    return false;
}

static bool capture_this(Sema *sema, Closure *closure, const SyntaxCapture *syntax) {
    LambdaState *state = closure->state;
    if (!state->this_type) return !is_invalid(this_pointer(sema, syntax->token->location));
    if (!syntax->by_reference && !state->syntax->is_mutable)
        state->this_type = type_qualified(sema->types, state->this_type, QUALIFIER_CONST);
    return capture_once(sema, closure, NULL, syntax);
}

static bool is_automatic(const Decl *decl) {
    return decl->kind == DECL_VARIABLE && decl->variable.storage == STORAGE_AUTOMATIC;
}

static bool capture_named(Sema *sema, Closure *closure, const SyntaxCapture *syntax) {
    const Token *token = syntax->token;
    Decl *decl =
        lookup_unqualified(sema, token->identifier, syntax->is_pack ? LOOKUP_PACKS : LOOKUP_ORDINARY, token)
            .decl;
    if (decl && decl->kind == DECL_PACK && syntax->is_pack) {
        list_each(element, decl->pack) if (!capture_once(sema, closure, element, syntax)) return false;
        return true;
    }
    if (!decl)
        report_undeclared(sema, &(SyntaxName){.token = token, .identifier = token->identifier},
                          "use of undeclared identifier");
    else if (!is_automatic(decl) || syntax->is_pack)
        sema_error(sema, token->location, "'%I' in capture list does not name a local %s", token->identifier,
                   syntax->is_pack ? "pack" : "variable");
    else if (!is_invalid(name_variable(sema, decl, token->location)))
        return capture_once(sema, closure, decl, syntax);
    return false;
}

// [expr.prim.lambda.capture]/6: as if it declared `auto name = initializer`.
static bool capture_initialized(Sema *sema, Closure *closure, const SyntaxCapture *syntax, Scope *scope) {
    const Token *token = syntax->token;
    SyntaxExpr *initializer = syntax->initializer;
    ExprList values = {0};
    if (!walk_arguments(sema, (SyntaxList){&initializer, 1, 1}, &values)) return false;
    if (values.count != 1) {
        sema_error(sema, token->location, "the initializer of a lambda capture must be one expression");
        return false;
    }
    Expr *value = values.items[0];
    Type *type = type_intern(sema->types, (Type){.kind = TYPE_AUTO});
    type = deduce_placeholder(sema, syntax->by_reference ? type_reference(sema->types, type, false) : type,
                              value, false);
    if (!type || type->kind == TYPE_ERROR || !use_destructor(sema, type, token->location)) return false;
    Decl *variable = decl_new(sema, DECL_VARIABLE, token->identifier, type, token->location);
    variable->parent = closure->state->record;
    scope_bind(sema, scope, token->identifier, variable, token);
    Capture capture = {.variable = variable,
                       .initializer = copy_initialize(sema, type, value),
                       .by_reference = syntax->by_reference,
                       .location = token->location};
    return add_capture(sema, closure, capture, type);
}

bool capture_explicitly(Sema *sema, Closure *closure) {
    Scope *scope = scope_new(sema, SCOPE_BLOCK, sema->context.scope, NULL);
    bool is_valid = true;
    list_each(capture, closure->state->syntax->captures) {
        if (capture.token->kind == TOKEN_THIS)
            is_valid &= capture_this(sema, closure, &capture);
        else if (capture.initializer)
            is_valid &= capture_initialized(sema, closure, &capture, scope);
        else
            is_valid &= capture_named(sema, closure, &capture);
    }
    sema->context.scope = scope;
    return is_valid;
}

// ---- Generic lambdas ----

static void capture_possibly(Sema *sema, Closure *closure, Decl *variable) {
    if (find_capture(closure, variable)) return;
    if (variable && (is_local_constant(variable) || find_placeholder(variable->type) ||
                     variable->type->kind == TYPE_ERROR))
        return;
    capture_entity(sema, closure, variable,
                   !variable || closure->state->syntax->default_capture == TOKEN_AMPERSAND, 0);
}

static bool needs_object(const Lookup *lookup) {
    if (!lookup->naming_class) return false;
    each_overload(binding, lookup) if (function_has_this(function_pattern(binding->decl))) return true;
    return lookup->decl->kind == DECL_FIELD;
}

static void capture_for_name(Sema *sema, Closure *closure, const Token *token) {
    const LambdaState *state = closure->state;

    Lookup lookup = lookup_unqualified(sema, token->identifier, LOOKUP_PACKS, token);
    if (!lookup.decl) return;
    if (state->this_type && needs_object(&lookup)) capture_possibly(sema, closure, NULL);
    if (token[-1].kind == TOKEN_SCOPE) return;
    if (is_automatic(lookup.decl)) capture_possibly(sema, closure, lookup.decl);
    if (lookup.decl->kind == DECL_PACK)
        list_each(element, lookup.decl->pack) capture_possibly(sema, closure, element);
}

static bool follows_type(const Token *name) {
    TokenKind before = name[-1].kind;
    if ((before == TOKEN_AMPERSAND || before == TOKEN_AND || before == TOKEN_STAR) &&
        name[-2].kind == TOKEN_AUTO)
        return true;
    return before == TOKEN_IDENTIFIER || before == TOKEN_AUTO || before == TOKEN_INT ||
           before == TOKEN_FLOAT || before == TOKEN_DOUBLE || before == TOKEN_BOOL || before == TOKEN_CHAR ||
           before == TOKEN_LONG || before == TOKEN_UNSIGNED;
}

// The names that the body is certain to have declared itself, which hide those outside.
typedef struct OwnName {
    const Identifier *name;
    const struct OwnName *earlier;
} OwnName;

static bool is_own_name(const OwnName *own, const Identifier *name) {
    while (own && own->name != name) own = own->earlier;
    return own;
}

static void capture_in_brackets(Sema *sema, Closure *closure, const Token *opening, const OwnName *own) {
    for (const Token *token = opening + 1; token < opening + opening->partner; token++) {
        TokenKind kind = token->kind, before = token[-1].kind;
        if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACE) {
            if (before != TOKEN_DECLTYPE && (before != TOKEN_SIZEOF || kind != TOKEN_LEFT_PAREN))
                capture_in_brackets(sema, closure, token, own);
            token += token->partner;
        } else if ((kind == TOKEN_THIS || kind == TOKEN_OPERATOR) && closure->state->this_type) {
            capture_possibly(sema, closure, NULL);
        } else if (kind == TOKEN_IDENTIFIER && follows_type(token) && token[1].kind != TOKEN_SCOPE) {
            own = arena_copy(sema->arena, &(OwnName){token->identifier, own}, sizeof(OwnName));
        } else if (kind == TOKEN_IDENTIFIER && before != TOKEN_DOT && before != TOKEN_ARROW &&
                   (before == TOKEN_SCOPE || !is_own_name(own, token->identifier))) {
            capture_for_name(sema, closure, token);
        }
    }
}

void capture_mentioned(Sema *sema, Closure *closure) {
    const SyntaxLambda *syntax = closure->state->syntax;
    if (!syntax->default_capture) return;
    const OwnName *own = NULL;
    list_each(parameter, syntax->function->parameters) {
        const SyntaxName *name = parameter->type.declarator.name;
        if (name) own = arena_copy(sema->arena, &(OwnName){name->identifier, own}, sizeof(OwnName));
    }
    capture_in_brackets(sema, closure, syntax->body, own);
}
