// What OpenCL C adds to the vectors that every dialect has. Clauses are those of 1.2.
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"
#include "sema/operator/operator.h"

// 6.2.6
bool opencl_scalar_widens(Sema *sema, Type *scalar, const Type *vector, Location location) {
    if (!outranks(scalar, vector->base)) return true;
    sema_error(sema, location,
               "scalar operand type has greater rank than the type of the vector element ('%T' and '%T')",
               scalar, vector);
    return false;
}

static void split_at_commas(Sema *sema, SyntaxExpr *syntax, SyntaxList *elements) {
    bool is_comma = syntax->kind == SYNTAX_BINARY && syntax->op == TOKEN_COMMA;
    if (is_comma) split_at_commas(sema, syntax->left, elements);
    list_push(sema->arena, elements, is_comma ? syntax->right : syntax);
}

// 6.1.6: `(float4)(a, b, c, d)` is no cast of a comma expression.
Expr *opencl_walk_vector_literal(Sema *sema, Type *type, const SyntaxExpr *cast) {
    const SyntaxExpr *parentheses = cast->left;
    if (type->kind != TYPE_VECTOR || cast->op != TOKEN_LEFT_PAREN || parentheses->kind != SYNTAX_PARENTHESES)
        return NULL;
    SyntaxList syntax = {0};
    split_at_commas(sema, parentheses->left, &syntax);
    ExprList elements = {0};
    if (!walk_arguments(sema, syntax, &elements)) return expr_invalid(sema);
    return vector_literal(sema, type, elements, false, parentheses->token->location);
}
