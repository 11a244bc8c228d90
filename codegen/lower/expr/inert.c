// Calls that need no code. Template libraries make thousands, each of which LLVM would only inline and
// delete.
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/symbol/symbol.h"

// Its body is the one that would run, and nobody is watching it.
static bool is_transparent(const Codegen *g, const Decl *function) {
    return function->function->body &&
           (function->is_inline || function->instantiation || function->is_static) &&
           !(function->attributes &
             (ATTRIBUTE_WEAK | ATTRIBUTE_NOINLINE | ATTRIBUTE_NORETURN | ATTRIBUTE_GNU_INLINE)) &&
           g->settings.debug != DEBUG_FULL && !g->options->host.coverage;
}

static bool is_inert(Codegen *g, const Expr *expr);

static bool is_inert_variable(Codegen *g, const Decl *variable) {
    return variable->variable.storage == STORAGE_AUTOMATIC && !type_destructor(variable->type) &&
           !(variable->values && variable->values->cleanup) && !type_is_variably_modified(variable->type) &&
           is_inert(g, variable->variable.initializer);
}

static bool is_inert_statement(Codegen *g, const Stmt *statement) {
    if (!statement) return true;
    switch (statement->kind) {
    case STMT_BLOCK:
        list_each(inner, statement->statements) if (!is_inert_statement(g, inner)) return false;
        return true;
    case STMT_VARIABLE: return is_inert_variable(g, statement->decl);
    case STMT_IF:
        return is_inert(g, statement->value) && is_inert_statement(g, statement->body) &&
               is_inert_statement(g, statement->otherwise);
    case STMT_EXPRESSION:
    case STMT_RETURN: return is_inert(g, statement->value);
    default: return false;
    }
}

// A function that is met while it is being examined is recursive, and may never return.
static bool is_inert_function(Codegen *g, const Decl *function) {
    enum { IS_ACTIVE = 1, IS_INERT };
    Map *verdicts = &g->globals->inert_functions;
    uintptr_t known = (uintptr_t)map_get(verdicts, function);
    if (known || !is_transparent(g, function)) return known == IS_INERT;
    map_put(g->arena, verdicts, function, (void *)IS_ACTIVE);
    list_each(initializer,
              function->function->initializers) if (!is_inert(g, initializer.value)) return false;
    if (function->function->handlers || !is_inert_statement(g, function->function->body)) return false;
    map_put(g->arena, verdicts, function, (void *)IS_INERT);
    return true;
}

static bool is_inert_call(Codegen *g, const Expr *call) {
    if (call->is_virtual || (call->decl ? !is_inert_function(g, call->decl) : call->kind == EXPR_CALL))
        return false;
    list_each(argument, call->arguments) if (!is_inert(g, argument)) return false;
    return true;
}

// It ends, and changes nothing but the objects that it makes.
static bool is_inert(Codegen *g, const Expr *expr) {
    if (!expr) return true;
    if (expr->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC) ||
        (expr->category == PRVALUE && type_destructor(expr->type)))
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOATING:
    case EXPR_STRING:
    case EXPR_ZERO:
    case EXPR_FUNCTION:
    case EXPR_MEMBER_POINTER: return true;
    case EXPR_VARIABLE: return expr->decl->variable.storage != STORAGE_THREAD;
    case EXPR_CONDITIONAL:
        return is_inert(g, expr->condition) && is_inert(g, expr->left) && is_inert(g, expr->right);
    case EXPR_MEMBER:
    case EXPR_TO_BASE:
    case EXPR_TO_DERIVED:
    case EXPR_DEREFERENCE:
    case EXPR_ADDRESS:
    case EXPR_DECAY:
    case EXPR_LOAD:
    case EXPR_CONVERT:
    case EXPR_RELABEL:
    case EXPR_DISCARD:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_LOGICAL:
    case EXPR_COMMA: return is_inert(g, expr->left) && is_inert(g, expr->right);
    case EXPR_CALL:
    case EXPR_CONSTRUCT: return is_inert_call(g, expr);
    case EXPR_BUILTIN:
        return expr->builtin == BUILTIN_UNREACHABLE || expr->builtin == BUILTIN_IS_CONSTANT_EVALUATED;
    case EXPR_TEMPORARY: return is_inert_variable(g, expr->decl);
    case EXPR_AGGREGATE:
        list_each(element, expr->aggregate->elements) if (!is_inert(g, element.value)) return false;
        return is_inert(g, expr->aggregate->filler);
    default: return false;
    }
}

bool makes_nothing(Codegen *g, const Expr *expr) {
    bool is_empty = expr->type->kind == TYPE_RECORD && expr->type->decl->record->is_empty;
    return is_empty && expr->category == PRVALUE && g->dialect->cplusplus &&
           g->settings.debug != DEBUG_FULL && is_inert(g, expr);
}

bool returns_its_argument(const Codegen *g, const Expr *call) {
    const Decl *function = call->decl;
    if (!function || call->is_virtual || call->category == PRVALUE || call->arguments.count != 1 ||
        !is_transparent(g, function))
        return false;
    const Stmt *statement = function->function->body;
    while (statement->kind == STMT_BLOCK && statement->statements.count == 1)
        statement = statement->statements.items[0];
    const Expr *value = statement->kind == STMT_RETURN ? statement->value : NULL;
    while (value && value->kind == EXPR_RELABEL) value = value->left;
    return value && value->kind == EXPR_VARIABLE && value->decl->variable.is_parameter &&
           value->decl->parent == function && type_is_reference(value->decl->type);
}
