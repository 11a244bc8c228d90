// What a function that says `constexpr` may not be or do ([dcl.constexpr]). The rest shows when it is
// evaluated.
#include "sema/class/class.h"
#include "sema/expression/expression.h"
#include "sema/lambda/lambda.h"
#include "sema/statement/parts.h"

// Our CUDA headers are not constexpr in just the places where NVIDIA's are, so what they declare is let pass.
static bool may_differ(const Sema *sema, const Decl *decl) {
    return sema->dialect->cuda && decl->in_system_header;
}

static void require_literal(Sema *sema, Type *type, Location location, const char *what) {
    const Decl *record = record_of(type_element(type));
    if (record && record->record->is_complete && !may_differ(sema, record) && !is_literal_type(sema, type))
        sema_error(sema, location, "%s of a constexpr function has the type '%T', which is not literal", what,
                   type);
}

// Reports the first call that is sure to be made and can't be constant.
static bool report_call(void *state, const Expr *expr) {
    Sema *sema = state;
    if (expr->kind == EXPR_CONDITIONAL) return report_call(sema, expr->condition);
    if (expr->kind == EXPR_LOGICAL) return report_call(sema, expr->left);
    if (expr->kind == EXPR_BUILTIN || expr->kind == EXPR_STATEMENTS) return false;
    const Decl *callee = expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT ? expr->decl : NULL;
    if (!callee || callee->is_constexpr || callee->is_extern_c || callee->is_implicit ||
        callee->function->is_defaulted || callee->in_system_header || expr->is_virtual)
        return expr_any_operand(expr, report_call, sema);
    sema_error(sema, expr->location, "the constexpr function '%D' always calls '%Q', which is not constexpr",
               sema->context.function, callee);
    return true;
}

// False once it meets a statement after which control may be anywhere.
static bool check_straight_code(Sema *sema, const Stmt *statement) {
    if (statement->kind == STMT_BLOCK) {
        list_each(inner, statement->statements) if (!check_straight_code(sema, inner)) return false;
        return true;
    }
    const Expr *value =
        statement->kind == STMT_VARIABLE ? statement->decl->variable.initializer : statement->value;
    bool goes_on = statement->kind == STMT_VARIABLE || statement->kind == STMT_EXPRESSION;
    return !(value && statement->kind != STMT_DO && report_call(sema, value)) && goes_on;
}

// A template is held to none of this, since only some of its instances need be constant. nvcc hands only the
// host's functions to a compiler that checks them.
void check_constexpr_body(Sema *sema) {
    const Body *body = sema->context.body;
    const Decl *function = body->function;
    const Function *facts = function->function;
    if (function->instantiation || function->in_system_header || function->is_implicit ||
        facts->is_defaulted || closure_of(function) || is_in_template(sema->context.scope) ||
        sema->dialect->side != SIDE_HOST || facts->target == TARGET_DEVICE || sema->dialect->permissive)
        return;
    unsigned errors = error_count(sema->unit);
    Type *result = function->type->base;
    if (facts->kind == FUNCTION_CONSTRUCTOR && function->parent->record->virtual_bases.count)
        sema_error(sema, function->location,
                   "a class with a virtual base cannot have a constexpr constructor");
    require_literal(sema, result, function->location, "the result");
    list_each(parameter, facts->parameters)
        require_literal(sema, parameter->type, parameter->location, "a parameter");
    list_each(local, body->locals) require_literal(sema, local->type, local->location, "a variable");
    if (error_count(sema->unit) != errors) return;
    list_each(member, facts->initializers) if (report_call(sema, member.value)) return;
    check_straight_code(sema, facts->body);
}
