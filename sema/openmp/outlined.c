// The constructs whose statement becomes a function for other threads: `parallel` and `task`.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/state.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

static Stmt *outlined_new(Sema *sema, Location location) {
    Stmt *statement = stmt_new(sema, STMT_OUTLINED, location);
    Type *pointer = type_pointer(sema->types, basic_type(sema, TYPE_VOID));
    statement->outlined = arena_new(sema->arena, Outlined);
    *statement->outlined = (Outlined){.function = hidden_variable(sema, pointer, location),
                                      .record = hidden_variable(sema, pointer, location),
                                      .size = hidden_variable(sema, basic_type(sema, TYPE_LONG), location)};
    return statement;
}

static Expr *unsigned_constant(Sema *sema, unsigned value, Location location) {
    return expr_integer(sema, basic_type(sema, TYPE_UNSIGNED), value, location);
}

static Expr *clause_condition(Sema *sema, const OpenmpDirective *directive, ClauseKind kind, bool otherwise) {
    const Clause *clause = find_clause(directive, kind);
    return clause ? to_bool(sema, walk_expression(sema, clause->value))
                  : expr_integer(sema, basic_type(sema, TYPE_BOOL), otherwise, directive->location);
}

static Expr *clause_integer(Sema *sema, const OpenmpDirective *directive, ClauseKind kind) {
    const Clause *clause = find_clause(directive, kind);
    return clause ? walk_integer(sema, clause->value, TYPE_UNSIGNED)
                  : unsigned_constant(sema, 0, directive->location);
}

// ---- Which variables it shares ----

static bool has_default(const Construct *construct, const char *word) {
    const Clause *clause = find_clause(construct->directive, CLAUSE_DEFAULT);
    return clause && is_spelt(clause->word, word);
}

static bool contains(DeclList variables, uint32_t first, const Decl *variable) {
    for (uint32_t i = first; i < variables.count; i++)
        if (variables.items[i] == variable) return true;
    return false;
}

static DeclList listed_in(Sema *sema, const OpenmpDirective *directive, ClauseKind kind) {
    DeclList variables = {0};
    list_each(clause, directive->clauses) list_each(item, clause.items) {
        Decl *variable = clause.kind == kind ? walk_listed_variable(sema, &item) : NULL;
        if (variable) list_push(sema->arena, &variables, variable);
    }
    return variables;
}

// A search of a construct's statement for the names of the automatic variables around it.
typedef struct Search {
    Sema *sema;
    const Construct *construct;
    ExprList names;
} Search;

static bool gather_names(void *state, const Expr *expr) {
    Search *search = state;
    const Decl *variable = expr->kind == EXPR_VARIABLE ? expr->decl : NULL;
    if (variable && variable->name && variable->variable.storage == STORAGE_AUTOMATIC &&
        !contains(search->sema->context.body->locals, search->construct->first_local, variable))
        list_push(search->sema->arena, &search->names, (Expr *)expr);
    if (expr->kind == EXPR_STATEMENTS) stmt_any_expression(expr->statements, gather_names, state);
    return expr_any_operand(expr, gather_names, state);
}

static ExprList outer_names(Sema *sema, const Construct *construct, const Stmt *body) {
    Search search = {sema, construct, {0}};
    stmt_any_expression(body, gather_names, &search);
    return search.names;
}

static void check_default(Sema *sema, const Construct *construct, DeclList shared, const Stmt *body) {
    const Clause *clause = find_clause(construct->directive, CLAUSE_DEFAULT);
    if (!clause || has_default(construct, "shared") ||
        (has_default(construct, "firstprivate") && construct->directive->kind == OMP_TASK))
        return;
    if (!has_default(construct, "none")) {
        sema_error(sema, clause->word->location, "'default(%s)' is not supported on '#pragma omp %s'",
                   token_spelling(clause->word), construct->directive->name);
        return;
    }
    DeclList known = {0};
    list_each(variable, shared) list_push(sema->arena, &known, variable);
    ExprList names = outer_names(sema, construct, body);
    list_each(name, names) {
        Decl *variable = name->decl;
        if (contains(known, 0, variable) || contains(construct->listed, 0, variable) ||
            name->type->qualifiers & QUALIFIER_CONST || variable->name == sema->names.this_pointer)
            continue;
        sema_error(sema, name->location, "'%D' is in no data-sharing clause, as 'default(none)' demands",
                   variable);
        list_push(sema->arena, &known, variable);
    }
}

// ---- parallel ----

static Expr *team_flags(Sema *sema, const OpenmpDirective *directive) {
    static const struct {
        const char *word;
        unsigned flags;
    } policies[] = {{"master", 2}, {"primary", 2}, {"close", 3}, {"spread", 4}};
    const Clause *clause = find_clause(directive, CLAUSE_PROC_BIND);
    if (!clause) return unsigned_constant(sema, 0, directive->location);
    for (size_t i = 0; i < ARRAY_LENGTH(policies); i++)
        if (is_spelt(clause->word, policies[i].word))
            return unsigned_constant(sema, policies[i].flags, directive->location);
    return expr_error(sema, directive->location, "unknown policy '%s' in 'proc_bind'",
                      token_spelling(clause->word));
}

typedef LIST(Private) PrivateList;

// The first thread's threadprivate variables, which the others copy.
static PrivateList reach_copied_in(Sema *sema, const OpenmpDirective *directive) {
    PrivateList originals = {0};
    list_each(clause, directive->clauses) list_each(item, clause.items) {
        const Decl *variable = clause.kind == CLAUSE_COPYIN ? walk_listed_variable(sema, &item) : NULL;
        if (variable && (variable->kind != DECL_VARIABLE || variable->variable.storage != STORAGE_THREAD))
            sema_error(sema, directive->location, "'%D' in 'copyin' is not threadprivate", variable);
        else if (variable)
            list_push(sema->arena, &originals, reach_original(sema, &item));
    }
    return originals;
}

static void copy_in(Sema *sema, const OpenmpDirective *directive, PrivateList originals) {
    PrivateList own = reach_copied_in(sema, directive);
    list_each(private, originals) {
        private.own = own.items[private_index].original;
        if (!private.own) continue;
        Branch is_other = branch_open(sema, operate(sema, name_of(sema, private.own), TOKEN_NOT_EQUAL,
                                                    name_of(sema, private.original)));
        for_elements(sema, &private, copy_from_original);
        branch_close(sema, &is_other);
    }
    emit_runtime_call(sema, "GOMP_barrier", directive->location);
}

// Where `parallel` is combined with another construct, that one makes the private copies.
void walk_team(Sema *sema, Parser *parser, const OpenmpDirective *directive,
               void (*walk)(Sema *, Parser *, const OpenmpDirective *)) {
    Location location = directive->location;
    OpenmpDirective parallel = *directive;
    parallel.kind = OMP_PARALLEL;
    Construct team;
    OpenBlock block = block_open(sema, location);
    Stmt *statement = outlined_new(sema, location);
    Expr *size = build_conditional(sema, clause_condition(sema, directive, CLAUSE_IF, true),
                                   clause_integer(sema, directive, CLAUSE_NUM_THREADS),
                                   unsigned_constant(sema, 1, location), location);
    statement->value =
        call_runtime(sema, "GOMP_parallel", TYPE_VOID,
                     EXPRS(name_of(sema, statement->outlined->function),
                           name_of(sema, statement->outlined->record), size, team_flags(sema, directive)),
                     location);
    PrivateList originals = reach_copied_in(sema, directive);
    DeclList shared = listed_in(sema, directive, CLAUSE_SHARED);

    construct_open(sema, &team, &parallel);
    if (originals.count) copy_in(sema, directive, originals);
    walk(sema, parser, directive);
    statement->body = construct_close(sema, &team);
    check_default(sema, &team, shared, statement->body);
    emit_finished(sema, statement);
    emit_finished(sema, block_close(sema, &block));
}

// ---- task ----

// OpenMP 5.0, 2.19.1.1: by default a task shares only what all of its team shares.
static bool is_shared_by_default(Sema *sema, const Construct *task, const Decl *variable) {
    if (find_clause(task->directive, CLAUSE_DEFAULT)) return !has_default(task, "firstprivate");
    for (const Construct *construct = task->outer; construct; construct = construct->outer) {
        if (contains(sema->context.body->locals, construct->first_local, variable)) return false;
        if (construct->directive->kind == OMP_PARALLEL) return true;
    }
    return false;
}

// A task may outlive a reference, so it has one of its own to what it shares.
static Decl *task_copy(Sema *sema, Outlined *task, Identifier *name, Expr *original, bool is_reference) {
    Location location = original->location;
    Decl *copy = decl_new(sema, DECL_VARIABLE, name,
                          is_reference ? type_reference(sema->types, original->type, false) : original->type,
                          location);
    copy->is_used = true;
    if (original->kind == EXPR_VARIABLE && !is_reference) copy->alignment = original->decl->alignment;
    if (type_is_variable_length(copy->type) && sema->dialect->cplusplus &&
        type_element(copy->type)->kind == TYPE_RECORD)
        original =
            expr_error(sema, location,
                       "a task's copy of '%I', a variable-length array of classes, is not supported", name);
    copy->variable.initializer = is_reference ? original : copy_object(sema, copy->type, original);
    if (!is_invalid(copy->variable.initializer)) use_destructor(sema, copy->type, location);
    list_push(sema->arena, &task->copies, copy);
    return copy;
}

static void keep_lengths(Sema *sema, Outlined *task, const Type *type) {
    for (; type && type_is_variably_modified(type); type = type->base)
        if (type->kind == TYPE_ARRAY && type->decl && !contains(task->lengths, 0, type->decl))
            list_push(sema->arena, &task->lengths, type->decl);
}

static void copy_listed(Sema *sema, Outlined *task, const OpenmpDirective *directive) {
    list_each(clause, directive->clauses) list_each(item, clause.items) {
        const Decl *variable = clause.kind == CLAUSE_FIRSTPRIVATE ? walk_listed_variable(sema, &item) : NULL;
        if (variable) task_copy(sema, task, variable->name, walk_expression(sema, item.value), false);
    }
}

static void copy_implicitly(Sema *sema, Outlined *task, const Construct *construct, DeclList shared,
                            const Stmt *body) {
    Map copies = {0};
    ExprList names = outer_names(sema, construct, body);
    list_each(name, names) {
        Decl *variable = name->decl, *copy = map_get(&copies, variable);
        keep_lengths(sema, task, name->type);
        if (contains(construct->listed, 0, variable))
            continue; // it is private, so the original is never read
        bool shares = !copy && variable->name != sema->names.this_pointer &&
                      (contains(shared, 0, variable) || is_shared_by_default(sema, construct, variable));
        if (shares && !type_is_reference(variable->type)) continue;
        if (!copy)
            map_put(sema->arena, &copies, variable,
                    copy = task_copy(sema, task, variable->name, name_of(sema, variable), shares));
        name->decl = copy;
    }
    list_each(copy, task->copies) {
        keep_lengths(sema, task, copy->type);
        list_push(sema->arena, &sema->context.body->locals, copy);
    }
}

static Expr *dependence_address(Sema *sema, const ListItem *item) {
    Expr *object = resolved(sema, walk_expression(sema, item->value));
    list_each(subscript, item->subscripts) {
        Expr *low = subscript.low ? walk_integer(sema, subscript.low, TYPE_LONG)
                                  : long_constant(sema, 0, object->location);
        object = operate(sema, object, TOKEN_LEFT_BRACKET, low);
    }
    if (!is_invalid(object) && object->category != LVALUE)
        return expr_error(sema, object->location, "'depend' needs an lvalue");
    return to_type(sema, expr_address(sema, object), basic_type(sema, TYPE_LONG));
}

// libgomp takes the number of addresses, how many of them are written, then those, then the rest.
static Expr *dependences(Sema *sema, const OpenmpDirective *directive) {
    Location location = directive->location;
    ExprList words = {0};
    for (int i = 0; i < 2; i++) list_push(sema->arena, &words, long_constant(sema, 0, location));
    for (int is_read = 0; is_read < 2; is_read++) {
        list_each(clause, directive->clauses) {
            if (clause.kind != CLAUSE_DEPEND || is_spelt(clause.word, "in") != is_read) continue;
            if (!is_read && !is_spelt(clause.word, "out") && !is_spelt(clause.word, "inout"))
                return expr_error(sema, location, "'depend(%s)' is not supported",
                                  token_spelling(clause.word));
            list_each(item, clause.items) list_push(sema->arena, &words, dependence_address(sema, &item));
        }
        words.items[!is_read]->integer = words.count - 2;
    }
    Type *array = type_array(sema->types, basic_type(sema, TYPE_LONG), words.count);
    return to_prvalue(sema,
                      name_of(sema, emit_hidden(sema, array, expr_braces(sema, words, location), location)));
}

static Expr *start_task(Sema *sema, const OpenmpDirective *directive, const Outlined *task) {
    enum { IS_FINAL = 2, HAS_DEPENDENCES = 8, HAS_PRIORITY = 16, RECORD_ALIGNMENT = 8 };
    Location location = directive->location;
    Expr *null = expr_new(sema, EXPR_ZERO, task->record->type, PRVALUE, location);
    bool depends = find_clause(directive, CLAUSE_DEPEND);
    unsigned fixed =
        (depends ? HAS_DEPENDENCES : 0) | (find_clause(directive, CLAUSE_PRIORITY) ? HAS_PRIORITY : 0);
    Expr *flags = build_conditional(sema, clause_condition(sema, directive, CLAUSE_FINAL, false),
                                    unsigned_constant(sema, fixed | IS_FINAL, location),
                                    unsigned_constant(sema, fixed, location), location);
    return call_runtime(sema, "GOMP_task", TYPE_VOID,
                        EXPRS(name_of(sema, task->function), name_of(sema, task->record), null,
                              name_of(sema, task->size), long_constant(sema, RECORD_ALIGNMENT, location),
                              clause_condition(sema, directive, CLAUSE_IF, true), flags,
                              depends ? dependences(sema, directive) : null,
                              clause_integer(sema, directive, CLAUSE_PRIORITY), null),
                        location);
}

void walk_task(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Stmt *statement = outlined_new(sema, directive->location);
    Outlined *task = statement->outlined;
    OpenBlock block = block_open(sema, directive->location);
    statement->value = start_task(sema, directive, task);
    copy_listed(sema, task, directive);
    DeclList shared = listed_in(sema, directive, CLAUSE_SHARED);

    Construct construct;
    construct_open(sema, &construct, directive);
    list_each(copy, task->copies) {
        scope_bind(sema, sema->context.scope, copy->name, copy, NULL);
        list_push(sema->arena, &sema->context.body->locals, copy);
    }
    declare_privates(sema);
    emit_finished(sema, walk_substatement(sema, parser));
    statement->body = construct_close(sema, &construct);
    check_default(sema, &construct, shared, statement->body);
    copy_implicitly(sema, task, &construct, shared, statement->body);
    emit_finished(sema, statement);
    emit_finished(sema, block_close(sema, &block));
}
