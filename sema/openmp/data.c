// Private copies. Each is a new variable of the original's name, so the statements within simply find it.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/state.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

Decl *walk_listed_variable(Sema *sema, const ListItem *item) {
    const SyntaxExpr *syntax = item->value;
    Lookup lookup =
        syntax->kind == SYNTAX_NAME ? lookup_name(sema, syntax->name, LOOKUP_ORDINARY) : (Lookup){0};
    Decl *decl = lookup.decl;
    if (decl && (decl->kind == DECL_VARIABLE || decl->kind == DECL_FIELD))
        return decl->is_invalid ? NULL : decl;
    if (syntax->kind == SYNTAX_NAME && !lookup_found(&lookup))
        report_undeclared(sema, syntax->name, "use of undeclared identifier");
    else
        sema_error(sema, syntax->token->location, "expected the name of a variable in an OpenMP clause");
    return NULL;
}

static Expr *length_of(Sema *sema, Type *array, Location location) {
    return array->decl ? name_of(sema, array->decl) : long_constant(sema, array->count, location);
}

static Expr *size_of(Sema *sema, Type *type, Location location) {
    if (!type_is_variable_length(type)) return long_constant(sema, (int64_t)type_size(type), location);
    return operate(sema, length_of(sema, type, location), TOKEN_STAR, size_of(sema, type->base, location));
}

// How many innermost elements there are in `count` objects of the type.
static Decl *hold_count(Sema *sema, Expr *count, Type *type) {
    Location location = count->location;
    Expr *each = operate(sema, size_of(sema, type, location), TOKEN_SLASH,
                         size_of(sema, type_element(type), location));
    return emit_hidden(sema, basic_type(sema, TYPE_LONG), operate(sema, count, TOKEN_STAR, each), location);
}

static Decl *hold_start(Sema *sema, Expr *object) {
    Type *pointer = type_pointer(sema->types, type_element(object->type));
    return emit_hidden(sema, pointer, to_type(sema, expr_address(sema, object), pointer), object->location);
}

// A section is contiguous, so it lies within the whole rows that its first subscript names.
static Private reach_section(Sema *sema, const Subscript *rows, Expr *whole) {
    Location location = whole->location;
    Type *type = whole->type;
    if (type->kind != TYPE_ARRAY && (type->kind != TYPE_POINTER || (rows->is_section && !rows->length))) {
        sema_error(sema, location, "an array section needs an array, or a pointer and a length");
        return (Private){0};
    }
    Expr *low = rows->low ? walk_integer(sema, rows->low, TYPE_LONG) : long_constant(sema, 0, location);
    Decl *first = emit_hidden(sema, low->type, low, location);
    Expr *length =
        rows->length ? walk_integer(sema, rows->length, TYPE_LONG) : long_constant(sema, 1, location);
    if (rows->is_section && !rows->length)
        length = operate(sema, length_of(sema, type, location), TOKEN_MINUS, name_of(sema, first));
    Expr *start = operate(sema, whole, TOKEN_LEFT_BRACKET, name_of(sema, first));
    if (is_invalid(start) || is_invalid(length)) return (Private){0};
    return (Private){.original = hold_start(sema, start), .count = hold_count(sema, length, type->base)};
}

// `original` is null after an error.
Private reach_original(Sema *sema, const ListItem *item) {
    Decl *decl = walk_listed_variable(sema, item);
    Expr *object = decl ? walk_expression(sema, item->value) : sema->invalid;
    if (is_invalid(object) ||
        !require_complete(sema, object->type, object->location, "the variable in an OpenMP clause"))
        return (Private){0};

    Private private = item->subscripts.count ? reach_section(sema, item->subscripts.items, object)
                                             : (Private){.original = hold_start(sema, object)};
    if (!item->subscripts.count && object->type->kind == TYPE_ARRAY)
        private.count = hold_count(sema, long_constant(sema, 1, object->location), object->type);
    private.variable = decl_new(sema, DECL_VARIABLE, decl->name, object->type, item->value->token->location);
    private.listed = decl;
    private.variable->is_used = true;
    private.variable->alignment = decl->alignment;
    return private;
}

void for_elements(Sema *sema, const Private *private, ElementAction *action) {
    Location location = private->variable->location;
    if (!private->count) {
        action(sema, private, expr_dereference(sema, to_prvalue(sema, name_of(sema, private->own))),
               expr_dereference(sema, to_prvalue(sema, name_of(sema, private->original))));
        return;
    }
    Decl *index = emit_hidden(sema, basic_type(sema, TYPE_LONG), long_constant(sema, 0, location), location);
    Branch loop =
        loop_open(sema, operate(sema, name_of(sema, index), TOKEN_LESS, name_of(sema, private->count)),
                  operate(sema, name_of(sema, index), TOKEN_PLUS_ASSIGN, long_constant(sema, 1, location)));
    action(sema, private,
           operate(sema, name_of(sema, private->own), TOKEN_LEFT_BRACKET, name_of(sema, index)),
           operate(sema, name_of(sema, private->original), TOKEN_LEFT_BRACKET, name_of(sema, index)));
    branch_close(sema, &loop);
}

void copy_from_original(Sema *sema, const Private *private, Expr *own, Expr *original) {
    (void)private;
    emit_expression(sema, operate(sema, own, TOKEN_ASSIGN, original));
}

static void copy_to_original(Sema *sema, const Private *private, Expr *own, Expr *original) {
    (void)private;
    emit_expression(sema, operate(sema, original, TOKEN_ASSIGN, own));
}

static Private *find_private(const Construct *construct, const SyntaxExpr *name) {
    for (uint32_t i = 0; name->kind == SYNTAX_NAME && i < construct->privates.count; i++)
        if (construct->privates.items[i].variable->name == name->name->identifier)
            return &construct->privates.items[i];
    return NULL;
}

static Private declare_copy(Sema *sema, const ListItem *item, bool is_initialized) {
    Private private = reach_original(sema, item);
    if (!private.original) return private;
    Decl *copy = private.variable;
    if (item->subscripts.count)
        sema_error(sema, copy->location, "only 'reduction' and 'depend' take an array section");
    if (is_initialized && !type_is_variable_length(copy->type)) {
        Expr *original =
            expr_dereference(sema, to_type(sema, to_prvalue(sema, name_of(sema, private.original)),
                                           type_pointer(sema->types, copy->type)));
        copy->variable.initializer = copy_object(sema, copy->type, original);
        use_destructor(sema, copy->type, copy->location);
        emit_variable(sema, copy);
    } else {
        define_variable(sema, copy, INITIALIZER_NONE, (ExprList){0});
    }
    private.own = hold_start(sema, name_of(sema, copy));
    if (is_initialized && type_is_variable_length(copy->type))
        for_elements(sema, &private, copy_from_original);
    return private;
}

static bool is_listed(const OpenmpDirective *directive, ClauseKind kind, const SyntaxExpr *name) {
    list_each(clause, directive->clauses) list_each(item, clause.items) {
        if (clause.kind == kind && item.value->kind == SYNTAX_NAME && name->kind == SYNTAX_NAME &&
            item.value->name->identifier == name->name->identifier)
            return true;
    }
    return false;
}

static void note_private(Sema *sema, Private private) {
    Construct *construct = sema->context.body->construct;
    list_push(sema->arena, &construct->privates, private);
    list_push(sema->arena, &construct->listed, private.listed);
    // `default(none)` of a team asks nothing more of a variable that a construct directly in it makes
    // private.
    if (construct->outer && construct->outer->directive->kind == OMP_PARALLEL)
        list_push(sema->arena, &construct->outer->listed, private.listed);
}

static void add_private(Sema *sema, const Clause *clause, const ListItem *item) {
    Construct *construct = sema->context.body->construct;
    bool is_first = is_listed(construct->directive, CLAUSE_FIRSTPRIVATE, item->value);
    bool is_last = is_listed(construct->directive, CLAUSE_LASTPRIVATE, item->value);
    if (is_first && clause->kind == CLAUSE_LASTPRIVATE) return;
    if (find_private(construct, item->value)) {
        sema_error(sema, item->value->token->location, "'%I' appears in more than one data-sharing clause",
                   item->value->name->identifier);
        return;
    }
    Private private = clause->kind == CLAUSE_REDUCTION ? declare_reduction_copy(sema, clause, item)
                                                       : declare_copy(sema, item, is_first);
    if (!private.original) return;
    if (is_last) private.last = clause;
    private.reads_original |= is_first;
    note_private(sema, private);
}

// A task's firstprivate copies are made by its creator.
void declare_privates(Sema *sema) {
    const Construct *construct = sema->context.body->construct;
    const OpenmpDirective *directive = construct->directive;
    for (const Clause *clause = directive->clauses.items;
         clause != directive->clauses.items + directive->clauses.count; clause++) {
        if (clause->kind > CLAUSE_REDUCTION ||
            (clause->kind == CLAUSE_FIRSTPRIVATE && directive->kind == OMP_TASK))
            continue;
        list_each(item, clause->items) add_private(sema, clause, &item);
    }
    bool reads_and_writes = false;
    list_each(private, construct->privates) {
        scope_bind(sema, sema->context.scope, private.variable->name, private.variable, NULL);
        reads_and_writes |= private.reads_original && (private.last || private.reduction);
    }
    // No thread may write an original that another has yet to read.
    if (reads_and_writes && directive->kind != OMP_SIMD)
        emit_runtime_call(sema, "GOMP_barrier", directive->location);
}

// A `simd` loop leaves its variable as the plain loop would.
Decl *privatize_loop_variable(Sema *sema, const SyntaxExpr *name) {
    Construct *construct = sema->context.body->construct;
    const Private *known = find_private(construct, name);
    if (known) return known->variable;
    Private private = declare_copy(sema, &(ListItem){.value = name}, false);
    if (!private.original) return NULL;
    static const Clause implied = {.kind = CLAUSE_LASTPRIVATE};
    if (construct->directive->is_simd) private.last = &implied;
    note_private(sema, private);
    scope_bind(sema, sema->context.scope, private.variable->name, private.variable, NULL);
    return private.variable;
}

void emit_last_values(Sema *sema) {
    list_each(private, sema->context.body->construct->privates) if (private.last)
        for_elements(sema, &private, copy_to_original);
}
