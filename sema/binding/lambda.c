// Lambdas in the binding pass, which notes what each takes from outside.
#include "sema/lambda/lambda.h"
#include "sema/binding/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static BodyFacts *facts_at(Sema *sema, const Scope *scope) {
    return map_get(&binder_of(sema)->open_bodies, scope);
}

bool note_unexpanded_pack(Sema *sema, const Token *name) {
    if (!sema->context.is_binding) return false;
    const Scope *home = lookup_unqualified(sema, name->identifier, LOOKUP_PACKS, name).scope;
    for (const Scope *scope = sema->context.scope; scope && scope != home; scope = scope->parent) {
        if (scope->kind == SCOPE_EXPANSION && !scope->sees_whole_class) return true;
        BodyFacts *facts = facts_at(sema, scope);
        if (facts) list_push(sema->arena, &facts->packs, name);
    }
    return false;
}

// Each body that lies between here and `home`, or all if that is null. A null name is `this`.
static void add_mention(Sema *sema, SyntaxName *name, const Scope *home) {
    for (const Scope *scope = sema->context.scope; scope && scope != home; scope = scope->parent) {
        BodyFacts *facts = facts_at(sema, scope);
        if (facts && name) list_push(sema->arena, &facts->mentions, name);
        if (facts && !name) facts->mentions_this = true;
    }
}

static void note_name(Sema *sema, SyntaxName *name) {
    Lookup lookup = name->qualifier
                        ? (Lookup){0}
                        : lookup_unqualified(sema, name_identifier(sema, name), LOOKUP_PACKS, name->token);
    if (lookup.scope ? lookup.decl && lookup.scope->kind != SCOPE_NAMESPACE : sema->context.this_type != NULL)
        add_mention(sema, name, lookup.scope);
}

void note_mentions(Sema *sema, const SyntaxExpr *syntax) {
    bool is_unevaluated =
        syntax->kind == SYNTAX_PREFIX &&
        (syntax->op == TOKEN_SIZEOF || syntax->op == TOKEN_ALIGNOF || syntax->op == TOKEN_NOEXCEPT);
    if (!binder_of(sema)->open_count || is_unevaluated) return;
    if (syntax->kind == SYNTAX_NAME) note_name(sema, syntax->name);
    if (syntax->kind == SYNTAX_THIS) add_mention(sema, NULL, NULL);
    each_operand(sema, syntax, note_mentions);
}

static void bind_simple_capture(Sema *sema, const SyntaxCapture *capture) {
    const Token *token = capture->token;
    if (token->kind == TOKEN_THIS) {
        this_pointer(sema, token->location);
        add_mention(sema, NULL, NULL);
        return;
    }
    SyntaxName *name =
        arena_copy(sema->arena, &(SyntaxName){.token = token, .identifier = token->identifier}, sizeof *name);
    Lookup lookup =
        lookup_unqualified(sema, token->identifier, capture->is_pack ? LOOKUP_PACKS : LOOKUP_ORDINARY, token);
    if (!lookup_found(&lookup)) report_undeclared(sema, name, "use of undeclared identifier");
    if (lookup.slot && lookup.slot->is_pack && !capture->is_pack) unexpanded_pack(sema, token);
    note_name(sema, name);
}

// An init-capture's type is taken to be dependent.
static void bind_captures(Sema *sema, const SyntaxLambda *lambda, Scope *own) {
    list_each(capture, lambda->captures) {
        if (!capture.initializer) {
            bind_simple_capture(sema, &capture);
            continue;
        }
        walk_expression(sema, capture.initializer);
        Type *unknown = opaque_term(sema, capture.token->location);
        Decl *variable =
            decl_new(sema, DECL_VARIABLE, capture.token->identifier,
                     capture.is_pack ? type_expansion(sema, unknown) : unknown, capture.token->location);
        declare_init_capture(sema, own, &capture,
                             (DeclList){arena_copy(sema->arena, &variable, sizeof(Decl *)), 1, 1});
    }
}

static void bind_lambda(Sema *sema, const SyntaxLambda *lambda, Location location) {
    Header *header = lambda_header(sema, lambda);
    if (header) sema->context.scope = header->identity;
    Decl *call = function_new(sema, sema->names.call, NULL, FUNCTION_PLAIN, location);
    call->is_pattern = call->is_implicit = true;
    if (sema->context.this_type) sema->context.this_type = sema->context.this_type->unqualified;
    Signature signature = {0};
    set_function_type(call, derive_function(sema, type_intern(sema->types, (Type){.kind = TYPE_AUTO}),
                                            lambda->function, &signature));
    if (call->type->kind == TYPE_ERROR)
        set_function_type(call, type_function(sema->types, call->type, (TypeList){0}, 0));
    apply_rule(sema, function_made, call, NULL);
    adopt_signature(sema, call, &signature);
    adopt_definition(call, &signature, lambda->body);
    bind_function(sema, call);
}

void bind_body(Sema *sema, const SyntaxExpr *syntax) {
    Binder *binder = binder_of(sema);
    Context saved = sema->context;
    const SyntaxLambda *lambda = syntax->kind == SYNTAX_LAMBDA ? syntax->lambda : NULL;
    Scope *around = scope_push(sema, SCOPE_TEMPLATE);
    around->is_dependent = true;
    Scope *own = scope_new(sema, SCOPE_PARAMETERS, around, NULL);
    if (lambda) bind_captures(sema, lambda, own);
    BodyFacts *facts = arena_new(sema->arena, BodyFacts);
    map_put(sema->arena, &binder->facts, lambda ? lambda->body : syntax->token, facts);
    map_put(sema->arena, &binder->open_bodies, own, facts);
    binder->open_count++;
    sema->context.scope = own;
    if (lambda)
        bind_lambda(sema, lambda, syntax->token->location);
    else
        walk_statement_expression(sema, syntax);
    binder->open_count--;
    sema->context = saved;
}
