// Sends each directive to what walks it, and walks the simple ones.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/state.h"
#include "sema/statement/statement.h"

void construct_open(Sema *sema, Construct *construct, const OpenmpDirective *directive) {
    Body *body = sema->context.body;
    *construct = (Construct){.directive = directive,
                             .outer = body->construct,
                             .first_local = body->locals.count,
                             .selection = body->selection,
                             .loop_depth = body->loop_depth,
                             .unbreakable_depth = body->unbreakable_depth};
    construct->block = lasting_block_open(sema, directive->location);
    region_enter(sema, REGION_OPENMP, directive->location);
    body->construct = construct;
    body->selection = NULL;
    body->loop_depth = body->unbreakable_depth = 0;
}

Stmt *construct_close(Sema *sema, const Construct *construct) {
    Body *body = sema->context.body;
    body->construct = construct->outer;
    body->selection = construct->selection;
    body->loop_depth = construct->loop_depth;
    body->unbreakable_depth = construct->unbreakable_depth;
    return block_close(sema, construct->block);
}

static void walk_structured_block(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Construct construct;
    construct_open(sema, &construct, directive);
    declare_privates(sema);
    emit_finished(sema, walk_substatement(sema, parser));
    emit_reductions(sema);
    emit_finished(sema, construct_close(sema, &construct));
}

static void walk_master(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Location location = directive->location;
    Construct construct;
    construct_open(sema, &construct, directive);
    declare_privates(sema);
    Expr *number = call_runtime(sema, "omp_get_thread_num", TYPE_INT, (ExprList){0}, location);
    Branch branch = branch_open(sema, operate(sema, number, TOKEN_EQUAL, long_constant(sema, 0, location)));
    emit_finished(sema, walk_substatement(sema, parser));
    branch_close(sema, &branch);
    emit_reductions(sema);
    emit_finished(sema, construct_close(sema, &construct));
}

// All objects share the lock of a name, under the symbol that gcc gives it.
static Expr *named_lock(Sema *sema, const Token *name) {
    if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_RIGHT_PAREN)
        return expr_error(sema, name->location, "expected the name of a critical section");
    Decl *lock =
        hidden_variable(sema, type_pointer(sema->types, basic_type(sema, TYPE_VOID)), name->location);
    lock->name = intern(sema->unit, sema_format(sema, ".gomp_critical_user_%I", name->identifier));
    lock->parent = sema->global;
    lock->is_extern_c = true;
    lock->attributes = ATTRIBUTE_WEAK;
    lock->variable.storage = STORAGE_STATIC;
    return expr_address(sema, name_of(sema, lock));
}

// Between the calls of GOMP_NAME_start and GOMP_NAME_end.
static void walk_bracketed(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Expr *lock = directive->argument ? named_lock(sema, directive->argument + 1) : NULL;
    const char *name = lock ? "critical_name" : directive->name;
    ExprList arguments = {&lock, lock != NULL, 1};
    emit_expression(sema, call_runtime(sema, sema_format(sema, "GOMP_%s_start", name), TYPE_VOID, arguments,
                                       directive->location));
    walk_structured_block(sema, parser, directive);
    emit_expression(sema, call_runtime(sema, sema_format(sema, "GOMP_%s_end", name), TYPE_VOID, arguments,
                                       directive->location));
}

static void emit_flush(Sema *sema, Location location) {
    Expr *fence = expr_new(sema, EXPR_BUILTIN, basic_type(sema, TYPE_VOID), PRVALUE, location);
    fence->builtin = BUILTIN_THREAD_FENCE;
    list_push(sema->arena, &fence->arguments,
              expr_integer(sema, basic_type(sema, TYPE_INT), ORDER_SEQUENTIAL, location));
    emit_expression(sema, fence);
}

static void declare_threadprivate(Sema *sema, const OpenmpDirective *directive) {
    Parser parser = sema_parser(sema, directive->argument + 1);
    do {
        const SyntaxExpr *name = parse_assignment(&parser);
        Decl *variable = parser.failed ? NULL : walk_listed_variable(sema, &(ListItem){.value = name});
        if (!variable) return;
        if (variable->kind == DECL_VARIABLE && variable->variable.storage != STORAGE_AUTOMATIC)
            variable->variable.storage = STORAGE_THREAD;
        else
            sema_error(sema, directive->location, "the threadprivate variable '%D' needs static storage",
                       variable);
    } while (parser_accept(&parser, TOKEN_COMMA));
    parser_expect(&parser, TOKEN_RIGHT_PAREN);
}

// `declare simd` only offers the compiler vector forms of a function.
static void walk_declarative(Sema *sema, const OpenmpDirective *directive) {
    if (directive->kind < OMP_THREADPRIVATE)
        sema_error(sema, directive->location, "'#pragma omp %s' cannot be used outside a function",
                   directive->name);
    else if (directive->kind != OMP_DECLARE_SIMD && !directive->argument)
        sema_error(sema, directive->location, "expected '(' after '#pragma omp %s'", directive->name);
    else if (directive->kind == OMP_THREADPRIVATE)
        declare_threadprivate(sema, directive);
    else if (directive->kind == OMP_DECLARE_REDUCTION)
        declare_reduction(sema, directive);
}

// Not every thread of the team comes to these, so one that needs them all would wait for ever.
static void check_nesting(Sema *sema, const OpenmpDirective *directive) {
    DirectiveKind kind = directive->kind;
    const Construct *outer = sema->context.body->construct;
    bool needs_team = kind == OMP_FOR || kind == OMP_SECTIONS || kind == OMP_SINGLE || kind == OMP_BARRIER;
    while (outer && outer->directive->kind == OMP_TASKGROUP) outer = outer->outer;
    if (!outer || directive->is_in_team) return;
    if (needs_team && outer->directive->kind != OMP_PARALLEL)
        sema_error(sema, directive->location, "'#pragma omp %s' cannot be closely nested in '#pragma omp %s'",
                   directive->name, outer->directive->name);
    if (kind == OMP_ORDERED && !find_clause(outer->directive, CLAUSE_ORDERED))
        sema_error(sema, directive->location, "'#pragma omp ordered' needs a loop with an 'ordered' clause");
}

void walk_openmp_statement(Sema *sema, Parser *parser, const Token *pragma) {
    static void (*const walkers[])(Sema *, Parser *,
                                   const OpenmpDirective *) = {[OMP_PARALLEL] = walk_structured_block,
                                                               [OMP_FOR] = walk_shared_loop,
                                                               [OMP_SIMD] = walk_shared_loop,
                                                               [OMP_SECTIONS] = walk_sections,
                                                               [OMP_SINGLE] = walk_single,
                                                               [OMP_MASTER] = walk_master,
                                                               [OMP_CRITICAL] = walk_bracketed,
                                                               [OMP_ORDERED] = walk_bracketed,
                                                               [OMP_TASKGROUP] = walk_bracketed,
                                                               [OMP_TASK] = walk_task,
                                                               [OMP_ATOMIC] = walk_atomic};
    OpenmpDirective directive;
    if (!parse_directive(sema, pragma, &directive)) return;
    // As with nvcc, device code ignores the directives. A template's are read when it is instantiated.
    Target target = sema->context.function->function->target;
    if (target == TARGET_DEVICE || target == TARGET_GLOBAL || sema->context.scope->is_dependent) {
        if (directive.kind < OMP_BARRIER) emit_finished(sema, walk_substatement(sema, parser));
        return;
    }
    check_nesting(sema, &directive);
    if (directive.kind >= OMP_THREADPRIVATE)
        walk_declarative(sema, &directive);
    else if (directive.kind == OMP_FLUSH)
        emit_flush(sema, directive.location);
    else if (directive.kind >= OMP_BARRIER)
        emit_runtime_call(sema, sema_format(sema, "GOMP_%s", directive.name), directive.location);
    else if (directive.kind == OMP_SECTION)
        sema_error(sema, directive.location, "'#pragma omp section' must be within '#pragma omp sections'");
    else if (directive.is_in_team)
        walk_team(sema, parser, &directive, walkers[directive.kind]);
    else
        walkers[directive.kind](sema, parser, &directive);
}

void walk_openmp_declaration(Sema *sema, Parser *parser) {
    const Token *pragma = parser->token;
    *parser = sema_parser(sema, pragma + 2 + pragma[1].partner);
    OpenmpDirective directive;
    if (parse_directive(sema, pragma, &directive) && !sema->context.scope->is_dependent)
        walk_declarative(sema, &directive);
}
