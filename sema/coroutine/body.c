// What stands around a coroutine's own body: its frame, its result, and its first and last suspensions.
#include "sema/class/class.h"
#include "sema/coroutine/state.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

static Expr *named(Sema *sema, Decl *variable) { return expr_variable(sema, variable, variable->location); }

// Adds the object, if there is one, and the parameters.
static ExprList with_parameters(Sema *sema, ExprList arguments) {
    Decl *function = sema->context.function;
    if (function_has_this(function)) list_push(sema->arena, &arguments, own_object(sema, function));
    list_each(parameter, function->function->parameters)
        list_push(sema->arena, &arguments, named(sema, parameter));
    return arguments;
}

static bool is_callable(Sema *sema, const Lookup *lookup, ExprList arguments, Location location) {
    Resolution resolution = {.sema = sema, .location = location, .arguments = arguments};
    add_lookup_candidates(&resolution, lookup);
    return resolution.viable.count;
}

static Lookup lookup_global(Sema *sema, Identifier *name) {
    return lookup_in(sema, sema->global->scope, name, LOOKUP_ORDINARY, NULL);
}

static Expr *allocate_frame(Sema *sema, const Coroutine *tree, bool may_fail, Location location) {
    ExprList arguments = one_expr(sema, named(sema, tree->size));
    Lookup lookup = promise_member(sema, "operator new");
    if (lookup.decl) {
        ExprList all = with_parameters(sema, arguments);
        return call_found(sema, &lookup, is_callable(sema, &lookup, all, location) ? all : arguments,
                          location);
    }
    lookup = lookup_global(sema, sema->names.new_object);
    Decl *nothrow = may_fail ? lookup_std(sema, "nothrow") : NULL;
    if (may_fail && (!nothrow || nothrow->kind != DECL_VARIABLE))
        return expr_error(sema, location, "this coroutine needs 'std::nothrow'; include <new>");
    if (may_fail) list_push(sema->arena, &arguments, name_variable(sema, nothrow, location));
    return call_found(sema, &lookup, arguments, location);
}

static Expr *free_frame(Sema *sema, const Coroutine *tree, Location location) {
    Lookup lookup = promise_member(sema, "operator delete");
    if (!lookup.decl) lookup = lookup_global(sema, sema->names.delete_object);
    ExprList arguments = one_expr(sema, named(sema, tree->frame));
    list_push(sema->arena, &arguments, named(sema, tree->size));
    arguments.count -= !is_callable(sema, &lookup, arguments, location);
    return call_found(sema, &lookup, arguments, location);
}

static Stmt *returning(Sema *sema, Expr *value, Location location) {
    OpenBlock block = block_open(sema, location);
    emit_return(sema, value, location);
    return block_close(sema, &block);
}

static void provide_frame(Sema *sema, Coroutine *tree, Location location) {
    tree->size = hidden_variable(sema, size_type(sema), location);
    Lookup failure = promise_member(sema, "get_return_object_on_allocation_failure");
    tree->allocation = allocate_frame(sema, tree, failure.decl, location);
    tree->deallocation = free_frame(sema, tree, location);
    if (!failure.decl) return;
    if (expr_can_throw(sema, tree->allocation))
        sema_error(sema, location, "'operator new' must be noexcept, since the promise has '%D'",
                   failure.decl);
    tree->failure = returning(sema, call_found(sema, &failure, (ExprList){0}, location), location);
}

static void set_initializer(Sema *sema, Decl *variable, Expr *value) {
    if (!is_invalid(value) && use_destructor(sema, variable->type, variable->location))
        variable->variable.initializer = value;
}

static void copy_parameters(Sema *sema, Coroutine *tree) {
    list_each(parameter, sema->context.function->function->parameters) {
        Decl *copy = hidden_variable(sema, parameter->type, parameter->location);
        copy->name = parameter->name;
        Expr *source = named(sema, parameter);
        bool is_moved = !type_is_reference(copy->type) && !is_invalid(source);
        set_initializer(sema, copy,
                        is_moved ? initialize_from(sema, copy->type, to_xvalue(sema, source), true) : source);
        list_push(sema->arena, &tree->copies, copy);
    }
}

// The promise is built from the parameters if some constructor takes them.
static void construct_promise(Sema *sema, Decl *promise, Location location) {
    Decl *class = promise->type->decl;
    ExprList arguments = with_parameters(sema, (ExprList){0});
    bool takes_them = false;
    if (arguments.count && !class->record->is_aggregate) {
        Trial trial;
        trial_begin(sema, &trial);
        sema->context.usage = USAGE_UNEVALUATED;
        direct_initialize(sema, promise->type, arguments, location);
        sema->context.usage = USAGE_EVALUATED;
        takes_them = trial_end(sema, &trial);
    }
    set_initializer(sema, promise,
                    takes_them ? direct_initialize(sema, promise->type, arguments, location)
                               : default_initialize(sema, promise->type, location));
}

// A conversion waits until the coroutine first returns to its caller, as with g++ and clang.
static void provide_result(Sema *sema, Coroutine *tree, Location location) {
    Type *type = sema->context.function->type->base;
    Expr *object = call_promise(sema, "get_return_object", NULL, location);
    if (is_invalid(object)) return;
    if (type->kind == TYPE_VOID) {
        tree->result = to_void(sema, object);
    } else if (object->category == PRVALUE && object->type->unqualified == type->unqualified) {
        tree->result = object;
    } else if (object->type->kind == TYPE_VOID) {
        sema_error(sema, location, "'get_return_object' returns 'void', but the coroutine returns '%T'",
                   type);
    } else {
        bool is_bound = object->category != PRVALUE && type_is_reference(type);
        Type *held = is_bound ? type_reference(sema->types, object->type, object->category == XVALUE)
                              : object->type->unqualified;
        tree->holder = hidden_variable(sema, held, location);
        set_initializer(sema, tree->holder, copy_initialize(sema, held, object));
        tree->conversion = returning(sema, named(sema, tree->holder), location);
    }
}

static void emit_initial_suspension(Sema *sema, Coroutine *tree, const Token *keyword) {
    Location location = keyword->location;
    Await await = build_await(sema, call_promise(sema, "initial_suspend", NULL, location), false, keyword);
    if (sema->dialect->exceptions && expr_can_throw(sema, await.suspension)) {
        Type *type = basic_type(sema, TYPE_BOOL);
        tree->has_started = hidden_variable(sema, type, location);
        tree->has_started->variable.initializer = expr_integer(sema, type, false, location);
        Expr *note = expr_binary(sema, EXPR_ASSIGN, TOKEN_ASSIGN, type, named(sema, tree->has_started),
                                 expr_integer(sema, type, true, location));
        await.suspension = expr_comma(sema, await.suspension, note);
    }
    emit_expression(sema, expr_comma(sema, await.suspension, await.resumption));
}

// An exception from before the first resumption goes to the caller.
static Stmt *with_handler(Sema *sema, const Coroutine *tree, Stmt *body, Location location) {
    OpenBlock block = block_open(sema, location);
    if (tree->has_started) {
        Stmt *test = emit(sema, STMT_IF, location);
        test->value = to_prvalue(sema, named(sema, tree->has_started));
        test->otherwise = stmt_new(sema, STMT_EXPRESSION, location);
        test->otherwise->value = expr_new(sema, EXPR_THROW, basic_type(sema, TYPE_VOID), PRVALUE, location);
    }
    emit_expression(sema, call_promise(sema, "unhandled_exception", NULL, location));
    Stmt *handler = stmt_new(sema, STMT_CATCH, location), *attempt = stmt_new(sema, STMT_TRY, location);
    handler->body = block_close(sema, &block);
    attempt->body = body;
    list_push(sema->arena, &attempt->statements, handler);
    return attempt;
}

static Stmt *whole_body(Sema *sema, Coroutine *tree, Stmt *written, const Token *keyword) {
    OpenBlock block = block_open(sema, written->location);
    emit_initial_suspension(sema, tree, keyword);
    emit_finished(sema, written);
    if (promise_member(sema, "return_void").decl) {
        if (promise_member(sema, "return_value").decl)
            sema_error(sema, keyword->location, "the promise '%T' has both 'return_void' and 'return_value'",
                       tree->promise->type);
        emit_expression(sema, call_promise(sema, "return_void", NULL, keyword->location));
    }
    Stmt *body = block_close(sema, &block);
    return sema->dialect->exceptions ? with_handler(sema, tree, body, keyword->location) : body;
}

static Stmt *final_suspension(Sema *sema, const Token *keyword) {
    Await await =
        build_await(sema, call_promise(sema, "final_suspend", NULL, keyword->location), true, keyword);
    Stmt *statement = stmt_new(sema, STMT_EXPRESSION, keyword->location);
    statement->value = to_void(sema, expr_comma(sema, await.suspension, await.resumption));
    if (sema->dialect->exceptions && expr_can_throw(sema, statement->value))
        sema_error(sema, keyword->location,
                   "'final_suspend' and the functions of its awaiter must be noexcept");
    return statement;
}

void finish_coroutine(Sema *sema) {
    const Body *body = sema->context.body;
    Function *function = body->function->function;
    Coroutine *tree = body->coroutine->tree;
    if (!tree) return;
    if (body->first_return)
        sema_error(sema, body->first_return, "'return' cannot be used in a coroutine; use 'co_return'");
    list_each(local, body->locals) {
        if (type_is_variable_length(local->type))
            sema_error(sema, local->location, "a variable-length array is not supported in a coroutine");
    }
    // What is implicit is said to happen where the function begins.
    const Token *start = function->state->body;
    Location location = start->location;
    provide_frame(sema, tree, location);
    copy_parameters(sema, tree);
    construct_promise(sema, tree->promise, location);
    provide_result(sema, tree, location);
    Stmt *statement = stmt_new(sema, STMT_COROUTINE, function->body->location);
    statement->coroutine = tree;
    statement->body = whole_body(sema, tree, function->body, start);
    tree->final_suspension = final_suspension(sema, start);
    function->body = statement;
}
