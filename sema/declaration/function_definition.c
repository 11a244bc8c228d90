// Analysing a function's body, which happens when it is needed and not always where it stands.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/lambda.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static void declare_parameters(Sema *sema, Decl *function) {
    Function *facts = function->function;
    if (!facts->state->scope) {
        facts->parameters = (DeclList){0};
        list_each(type, function->type->list) {
            Decl *parameter = decl_new(sema, DECL_VARIABLE, NULL, type, function->location);
            parameter->variable.is_parameter = parameter->variable.is_defined = true;
            list_push(sema->arena, &facts->parameters, parameter);
        }
    }
    list_each(parameter, facts->parameters) {
        parameter->parent = function;
        if (!require_complete(sema, parameter->type, parameter->location, "parameter") ||
            !require_concrete(sema, parameter->type, parameter->location))
            parameter->type = sema->invalid->type;
    }
    Type *result = function->type->base;
    if (result->kind != TYPE_VOID && !find_placeholder(result))
        require_complete(sema, result, function->location, "the function's result");
}

static void declare_this(Sema *sema, Decl *function) {
    if (!function_has_this(function)) return;
    Type *object = type_qualified(sema->types, function->parent->type, function->type->count & QUALIFIER_CV);
    Decl *parameter = decl_new(sema, DECL_VARIABLE, sema->names.this_pointer,
                               type_pointer(sema->types, object), function->location);
    parameter->parent = function;
    parameter->variable.is_parameter = parameter->variable.is_defined = true;
    function->function->this_parameter = parameter;
    const Closure *closure = closure_of(function);
    sema->context.this_type = closure ? closure_this_type(closure) : object;
}

static bool builds_or_destroys(const Decl *function) {
    return function->function->kind == FUNCTION_CONSTRUCTOR ||
           function->function->kind == FUNCTION_DESTRUCTOR;
}

void walk_written_body(Sema *sema, Decl *function) {
    Function *facts = function->function;
    const SyntaxDerivation *declarator = facts->state->declarator;
    if (declarator && declarator->thrown_types)
        walk_allowed_exceptions(sema, function, declarator->thrown_types);
    Parser parser = sema_parser(sema, facts->state->body);
    Stmt *attempt =
        parser_accept(&parser, TOKEN_TRY) ? stmt_new(sema, STMT_TRY, facts->state->body->location) : NULL;
    if (facts->kind == FUNCTION_CONSTRUCTOR)
        walk_member_initializers(sema, parser_accept(&parser, TOKEN_COLON) ? &parser : NULL, function);
    const Token *brace = parser.token;
    if (!parser_expect(&parser, TOKEN_LEFT_BRACE)) return;
    Stmt *block = walk_block(sema, brace);
    if (attempt) {
        parser = sema_parser(sema, brace + brace->partner + 1);
        walk_handlers(sema, &parser, attempt);
        if (builds_or_destroys(function))
            facts->handlers = attempt;
        else
            attempt->body = block;
    }
    emit_finished(sema, attempt && attempt->body ? attempt : block);
}

static void walk_body(Sema *sema, Decl *function) {
    Function *facts = function->function;
    if (facts->state->array_lengths.count) emit_array_lengths(sema, &facts->state->array_lengths);
    if (facts->state->forwards_to) {
        define_lambda_forwarder(sema, function);
    } else if (facts->state->compared) {
        define_comparison(sema, function);
    } else if (facts->state->body) {
        if (!ask_rule(sema, false, skips_body, function)) walk_written_body(sema, function);
    } else {
        if (facts->kind == FUNCTION_CONSTRUCTOR) walk_member_initializers(sema, NULL, function);
        define_defaulted_member(sema, function);
    }
    if (!builds_or_destroys(function)) return;
    use_subobject_destructors(sema, function);
    use_vtable(sema, function->parent);
    if (facts->kind == FUNCTION_DESTRUCTOR && facts->is_virtual)
        facts->deallocator = find_deallocator(sema, function->parent->type, false, false, function->location);
}

static bool has_definition(Sema *sema, Decl *function, Location location) {
    const Function *facts = function->function;
    settle_member(sema, function);
    if (facts->is_deleted || function->is_invalid) return false;
    if (facts->state->body || facts->is_defaulted || facts->inherited || facts->state->forwards_to)
        return true;
    if (!function->instantiation) return false;
    if (function->template) return attach_template_body(sema, function, location);
    read_outside_definitions(sema, function, location);
    return facts->state->body || facts->is_defaulted;
}

bool define_function(Sema *sema, Decl *function, Location location) {
    Function *facts = function->function;
    FunctionState *state = facts->state;
    if (!state || state->definition) return facts->body != NULL;
    Suspension saved;
    if (!has_definition(sema, function, location) ||
        !enter_instantiation(sema, &saved, function, state->scope ? state->scope : function->parent->scope,
                             location))
        return false;
    state->definition = IN_PROGRESS;
    unsigned errors = error_count(sema->unit);
    Body body = {.function = function};
    sema->context.function = function;
    sema->context.body = &body;
    sema->context.is_extern_c = function->is_extern_c && function->name != sema->names.main;
    function_is_noexcept(sema, function);
    declare_parameters(sema, function);
    declare_this(sema, function);
    OpenBlock block = block_open(sema, function->location);
    walk_body(sema, function);
    facts->body = block_close(sema, &block);
    finish_body(sema);
    if (error_count(sema->unit) == errors)
        warn_about_body(sema, &body);
    else
        function->is_invalid = function->is_constexpr || find_placeholder(function->type->base);
    leave_instantiation(sema, &saved);
    state->definition = FINISHED;
    list_push(sema->arena, &sema->definitions, function);
    return true;
}

bool resolve_result(Sema *sema, Decl *function, Location location) {
    if (!find_placeholder(function->type->base)) return true;
    define_function(sema, function, location);
    if (!find_placeholder(function->type->base)) return true;
    if (function->is_invalid)
        expr_invalid(sema);
    else
        sema_error(sema, location,
                   "function '%D' with deduced return type cannot be used before it is defined", function);
    return false;
}
