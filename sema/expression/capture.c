// A lambda's captures, and how its body reaches what lies outside it ([expr.prim.lambda.capture]).
#include "sema/cuda/cuda.h"
#include "sema/expression/lambda.h"

Closure *closure_of(const Decl *function) {
    if (!function || function->kind != DECL_FUNCTION || function->function->kind != FUNCTION_METHOD)
        return NULL;
    const Decl *record = function->parent;
    bool is_special = function->function->is_defaulted;
    return record && record->kind == DECL_RECORD && !is_special ? record->record->closure : NULL;
}

Type *closure_this_type(const Closure *closure) { return closure->state->this_type; }

// Of `this` if the variable is null.
static Capture *find_capture(const Closure *closure, const Decl *variable) {
    for (uint32_t index = 0; index < closure->captures.count; index++)
        if (closure->captures.items[index].variable == variable) return &closure->captures.items[index];
    return NULL;
}

static Capture *add_capture(Sema *sema, Closure *closure, Capture capture, Type *type) {
    if (is_invalid(capture.initializer)) return NULL;
    Decl *record = closure->state->record;
    const char *name = capture.variable && capture.variable->name ? capture.variable->name->text : "this";
    capture.field = add_field(sema, record, NULL, type, record->location);
    capture.field->name = intern(sema->unit, sema_format(sema, "__%s", name));
    capture.field->is_implicit = true;
    list_push(sema->arena, &closure->captures, capture);
    Capture *added = &closure->captures.items[closure->captures.count - 1];
    if (sema->dialect->cuda && added->location) cuda_check_capture(sema, record, added);
    return added;
}

static Expr *copy_of(Sema *sema, Expr *source, Location location) {
    if (is_invalid(source) ||
        !require_complete(sema, source->type, location, "the variable captured by copy") ||
        !require_concrete(sema, source->type, location) || !use_destructor(sema, source->type, location))
        return expr_invalid(sema);
    return copy_object(sema, source->type, source);
}

// Works out the initialiser where the lambda stands, which may make an enclosing lambda capture too.
static Type *initialize_capture(Sema *sema, Capture *capture, Location location) {
    Decl *variable = capture->variable;
    if (variable && type_is_variably_modified(variable->type)) {
        capture->initializer =
            expr_error(sema, location, "capturing the variable-length array '%D' is not supported", variable);
        return variable->type;
    }
    Expr *source = variable ? reach_variable(sema, variable, location) : reach_this(sema, location);
    if (!variable && !capture->by_reference) source = expr_dereference(sema, source);
    bool is_bound = variable && (capture->by_reference || source->type->kind == TYPE_FUNCTION);
    capture->initializer = is_bound || capture->by_reference ? source : copy_of(sema, source, location);
    if (is_bound) return type_reference(sema->types, source->type, false);
    // The copy of an enclosing lambda's copy is no more const than the variable was.
    return variable ? type_without_reference(variable->type) : source->type;
}

// With no `location`, the capture is a guess: it is dropped if it fails, and is checked when it is first
// used.
static Capture *capture_entity(Sema *sema, Closure *closure, Decl *variable, bool by_reference,
                               Location location) {
    Capture capture = {.variable = variable, .by_reference = by_reference, .location = location};
    Context inner = sema->context;
    sema->context = closure->state->outer;
    Trial trial;
    if (!location) trial_begin(sema, &trial);
    Type *type = initialize_capture(sema, &capture, location ? location : closure->state->record->location);
    sema->context = inner;
    return add_capture(sema, closure, capture, type);
}

static Capture *use_capture(Sema *sema, Closure *closure, Decl *variable, Location location) {
    const LambdaState *state = closure->state;
    Capture *capture = find_capture(closure, variable);
    if (capture && !capture->location) {
        capture->location = location;
        if (sema->dialect->cuda) cuda_check_capture(sema, state->record, capture);
    }
    if (capture) return capture;
    TokenKind mode = state->syntax->default_capture;
    if (mode && !state->is_closed)
        return capture_entity(sema, closure, variable, !variable || mode == TOKEN_AMPERSAND, location);
    const char *what = variable ? sema_format(sema, "variable '%D'", variable) : "'this'";
    sema_error(sema, location,
               mode ? "%s cannot be captured by this lambda"
                    : "%s cannot be implicitly captured in a lambda with no capture-default specified",
               what);
    if (variable) sema_note(sema, variable->location, "'%D' declared here", variable);
    return NULL;
}

static Expr *captured_field(Sema *sema, const Capture *capture, Location location) {
    return capture ? expr_member(sema, own_object(sema, sema->context.function), capture->field, location)
                   : expr_invalid(sema);
}

// An init-capture belongs to its closure.
static bool belongs_elsewhere(const Sema *sema, const Decl *variable) {
    const Decl *owner = variable->parent;
    if (!owner || owner == sema->context.function) return false;
    return owner->kind == DECL_FUNCTION || (owner->kind == DECL_RECORD && owner->record->closure);
}

static bool is_constant(const Decl *variable) {
    return variable->variable.value && (type_is_reference(variable->type) ||
                                        (variable->type->qualifiers & QUALIFIER_CV) == QUALIFIER_CONST);
}

// [basic.def.odr]/4: a constant needs no capture, and a static twin serves wherever it is read.
static Expr *constant_twin(Sema *sema, Decl *variable, Location location) {
    Decl *twin = hidden_variable(sema, variable->type, variable->location);
    twin->variable = variable->variable;
    twin->variable.storage = STORAGE_STATIC;
    twin->is_constexpr = true;
    twin->alignment = variable->alignment;
    twin->parent = sema->global;
    twin->is_static = true;
    return expr_variable(sema, twin, location);
}

Expr *reach_variable(Sema *sema, Decl *variable, Location location) {
    if (sema->context.usage != USAGE_EVALUATED || !belongs_elsewhere(sema, variable))
        return expr_variable(sema, variable, location);
    Closure *closure = closure_of(sema->context.function);
    const Capture *written = closure ? find_capture(closure, variable) : NULL;
    if (is_constant(variable) && !(written && written->by_reference))
        return constant_twin(sema, variable, location);
    Decl *referent = sema->dialect->cuda && closure && !written ? cuda_fixed_referent(variable) : NULL;
    if (referent)
        return relabeled(sema, name_variable(sema, referent, location), variable->type->base, LVALUE);
    if (closure) return captured_field(sema, use_capture(sema, closure, variable, location), location);
    return expr_error(sema, location, "reference to local variable '%D' declared in an enclosing function",
                      variable);
}

Expr *reach_this(Sema *sema, Location location) {
    Decl *function = sema->context.function, *holder = sema->context.this_holder;
    Closure *closure = holder ? NULL : closure_of(function);
    if (closure) {
        const Capture *capture = use_capture(sema, closure, NULL, location);
        Expr *field = captured_field(sema, capture, location);
        return capture && capture->by_reference ? to_prvalue(sema, field) : expr_address(sema, field);
    }
    if (!holder && function) holder = function->function->this_parameter;
    if (!holder) return expr_error(sema, location, "'this' cannot be used here");
    return to_prvalue(sema, expr_variable(sema, holder, location));
}

// ---- The capture list ----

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
    Expr *value = walk_expression(sema, syntax->initializer);
    if (is_invalid(value)) return false;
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
    if (variable &&
        (is_constant(variable) || find_placeholder(variable->type) || variable->type->kind == TYPE_ERROR))
        return;
    capture_entity(sema, closure, variable,
                   !variable || closure->state->syntax->default_capture == TOKEN_AMPERSAND, 0);
}

static bool needs_object(const Lookup *lookup) {
    if (!lookup->naming_class) return false;
    each_overload(binding, lookup) if (function_has_this(function_pattern(binding->decl))) return true;
    return lookup->decl->kind == DECL_FIELD;
}

static bool is_own_parameter(const SyntaxLambda *syntax, const Identifier *name) {
    list_each(parameter, syntax->function->parameters) {
        const SyntaxName *declared = parameter->type.declarator.name;
        if (declared && declared->identifier == name) return true;
    }
    return false;
}

static void capture_for_name(Sema *sema, Closure *closure, const Token *token) {
    const LambdaState *state = closure->state;
    if (is_own_parameter(state->syntax, token->identifier)) return;
    Lookup lookup = lookup_unqualified(sema, token->identifier, LOOKUP_PACKS, token);
    if (!lookup.decl) return;
    if (state->this_type && needs_object(&lookup)) capture_possibly(sema, closure, NULL);
    if (token[-1].kind == TOKEN_SCOPE) return;
    if (is_automatic(lookup.decl)) capture_possibly(sema, closure, lookup.decl);
    if (lookup.decl->kind == DECL_PACK)
        list_each(element, lookup.decl->pack) capture_possibly(sema, closure, element);
}

void capture_mentioned(Sema *sema, Closure *closure) {
    const LambdaState *state = closure->state;
    const Token *body = state->syntax->body;
    if (!state->syntax->default_capture) return;
    for (const Token *token = body + 1; token < body + body->partner; token++) {
        bool is_unevaluated = token->kind == TOKEN_DECLTYPE || token->kind == TOKEN_SIZEOF;
        if (is_unevaluated && token[1].kind == TOKEN_LEFT_PAREN)
            token += 1 + token[1].partner;
        else if ((token->kind == TOKEN_THIS || token->kind == TOKEN_OPERATOR) && state->this_type)
            capture_possibly(sema, closure, NULL);
        else if (token->kind == TOKEN_IDENTIFIER && token[-1].kind != TOKEN_DOT &&
                 token[-1].kind != TOKEN_ARROW)
            capture_for_name(sema, closure, token);
    }
}
