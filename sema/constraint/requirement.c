// Requires-expressions ([expr.prim.req]).
#include "sema/constraint/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/template/template.h"

// Outside a template there is nothing to substitute, so what is not valid is an error.
static void begin_requirement(const Satisfaction *satisfaction, Trial *trial) {
    Sema *sema = satisfaction->sema;
    begin_attempt(satisfaction, trial);
    if (!sema->context.scope->in_template) sema->context.trial = trial->outer;
}

static bool meets_requirement(Satisfaction *satisfaction, const SyntaxRequirement *requirement) {
    Sema *sema = satisfaction->sema;
    const SyntaxExpr *syntax = requirement->value;
    if (requirement->is_nested) return satisfies(satisfaction, syntax);
    Trial trial;
    begin_requirement(satisfaction, &trial);
    Expr *value = syntax->kind == SYNTAX_TYPE ? NULL : resolved(sema, walk_expression(sema, syntax));
    Type *type = value ? value->type : resolve_type(sema, syntax->type);
    const Expr *discarded = value ? to_void(sema, value) : NULL;
    bool can_throw = discarded && requirement->is_noexcept && expr_can_throw(sema, discarded);
    if (!trial_end(sema, &trial) || type->kind == TYPE_ERROR)
        return fail_as_invalid(satisfaction, syntax->range, &trial);
    if (can_throw) return fail_as(satisfaction, syntax->range, "may throw");
    if (!requirement->constraint) return true;
    if (value->category != PRVALUE) type = type_reference(sema->types, type, value->category == XVALUE);
    return satisfies_concept(satisfaction, requirement->constraint, type);
}

bool meets_requirements(Satisfaction *satisfaction, const SyntaxRequirements *requirements) {
    Sema *sema = satisfaction->sema;
    Context saved = sema->context;
    sema->context.usage = USAGE_UNEVALUATED;
    Signature signature = {0};
    Trial trial;
    begin_requirement(satisfaction, &trial);
    bool holds =
        derive_function(sema, basic_type(sema, TYPE_VOID), requirements->function, &signature)->kind !=
        TYPE_ERROR;
    const Token *opening = requirements->function->token;
    if (!trial_end(sema, &trial) || !holds)
        holds = fail_as_invalid(satisfaction, (TokenRange){opening, opening + opening->partner + 1}, &trial);
    sema->context.scope = signature.scope;
    list_each(requirement, requirements->items) holds =
        holds && meets_requirement(satisfaction, &requirement);
    sema->context = saved;
    return holds;
}

Expr *walk_requires(Sema *sema, const SyntaxExpr *syntax) {
    bool holds = meets_requirements(&(Satisfaction){.sema = sema}, syntax->requirements);
    return expr_integer(sema, basic_type(sema, TYPE_BOOL), holds, syntax->token->location);
}
