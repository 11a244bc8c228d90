// The captures that are known before a lambda's body is analysed.
#include "sema/binding/binding.h"
#include "sema/class/class.h"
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
    if (!syntax->by_reference && !(state->syntax->specifiers & SPECIFIER_MUTABLE))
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

// [expr.prim.lambda.capture]/6: as if it declared `auto name = value`. Null after an error.
static Decl *capture_value(Sema *sema, Closure *closure, const SyntaxCapture *syntax, Expr *value) {
    const Token *token = syntax->token;
    Type *type = type_intern(sema->types, (Type){.kind = TYPE_AUTO});
    type = deduce_placeholder(sema, syntax->by_reference ? type_reference(sema->types, type, false) : type,
                              value, false);
    if (type->kind == TYPE_ERROR || !use_destructor(sema, type, token->location)) return NULL;
    Decl *variable = decl_new(sema, DECL_VARIABLE, token->identifier, type, token->location);
    variable->parent = closure->state->record;
    Capture capture = {.variable = variable,
                       .initializer = copy_initialize(sema, type, value),
                       .by_reference = syntax->by_reference,
                       .location = token->location};
    return add_capture(sema, closure, capture, type) ? variable : NULL;
}

void declare_init_capture(Sema *sema, Scope *scope, const SyntaxCapture *capture, DeclList variables) {
    const Token *token = capture->token;
    list_each(slot, scope->slots) {
        if (slot.name == token->identifier)
            sema_error(sema, token->location, "'%I' can appear only once in a capture list", slot.name);
    }
    Decl *decl = capture->is_pack ? decl_new(sema, DECL_PACK, token->identifier, NULL, token->location)
                                  : variables.items[0];
    if (capture->is_pack) decl->pack = variables;
    if (capture->is_pack && variables.count && variables.items[0]->type->is_dependent)
        decl->type = variables.items[0]->type;
    scope_add_slot(sema, scope, (Slot){.name = token->identifier, .decl = decl, .is_pack = capture->is_pack});
}

static bool capture_initialized(Sema *sema, Closure *closure, const SyntaxCapture *syntax, Scope *scope) {
    SyntaxExpr *initializer = syntax->initializer;
    ExprList values = {0};
    if (!walk_arguments(sema, (SyntaxList){&initializer, 1, 1}, &values)) return false;
    if (values.count != 1 && !syntax->is_pack) {
        sema_error(sema, syntax->token->location,
                   "the initializer of a lambda capture must be one expression");
        return false;
    }
    DeclList variables = {0};
    list_each(value, values) {
        list_push(sema->arena, &variables, capture_value(sema, closure, syntax, value));
        if (!variables.items[value_index]) return false;
    }
    declare_init_capture(sema, scope, syntax, variables);
    return true;
}

bool capture_explicitly(Sema *sema, Closure *closure) {
    Scope *scope =
        scope_new(sema, SCOPE_PARAMETERS, scope_new(sema, SCOPE_BLOCK, sema->context.scope, NULL), NULL);
    bool is_valid = true;
    list_each(capture, closure->state->syntax->captures) {
        if (capture.token->kind == TOKEN_THIS)
            is_valid &= capture_this(sema, closure, &capture);
        else if (capture.initializer)
            is_valid &= capture_initialized(sema, closure, &capture, scope);
        else
            is_valid &= capture_named(sema, closure, &capture);
    }
    sema->context.scope = scope->slots.count ? scope : scope->parent;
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

// The qualifier may name a base, whose members then need `this`. Asking instantiates nothing.
static void capture_for_member(Sema *sema, Closure *closure, const SyntaxName *name) {
    Trial trial;
    trial_begin(sema, &trial);
    const Type *type = name_qualifier(sema, name->qualifier).type;
    trial_end(sema, &trial);
    if (!type || type->kind != TYPE_RECORD ||
        !class_derives_from(closure->state->this_type->decl, type->decl))
        return;
    Lookup lookup = lookup_in(sema, type->decl->scope, name_identifier(sema, name), LOOKUP_ORDINARY, NULL);
    if (lookup.decl && needs_object(&lookup)) capture_possibly(sema, closure, NULL);
}

static void capture_for_name(Sema *sema, Closure *closure, const BodyFacts *facts, const SyntaxName *name) {
    LookupKind kind = LOOKUP_PACKS;
    list_each(pack, facts->packs) if (pack == name->token) kind = LOOKUP_ORDINARY;
    Lookup lookup = lookup_unqualified(sema, name_identifier(sema, name), kind, name->token);
    if (!lookup.decl) return;
    if (closure->state->this_type && needs_object(&lookup)) capture_possibly(sema, closure, NULL);
    if (is_automatic(lookup.decl)) capture_possibly(sema, closure, lookup.decl);
    if (lookup.decl->kind == DECL_PACK)
        list_each(element, lookup.decl->pack) capture_possibly(sema, closure, element);
}

void capture_mentioned(Sema *sema, Closure *closure) {
    const LambdaState *state = closure->state;
    if (!state->syntax->default_capture) return;
    const BodyFacts *facts = body_facts(sema, state->syntax->body);
    list_each(name, facts->mentions) {
        if (!name->qualifier)
            capture_for_name(sema, closure, facts, name);
        else if (state->this_type)
            capture_for_member(sema, closure, name);
    }
    if (facts->mentions_this && state->this_type) capture_possibly(sema, closure, NULL);
}
