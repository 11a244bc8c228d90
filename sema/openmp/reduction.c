// Reductions: each thread's copy starts from the identity, and is combined into the original under a lock.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/state.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

// ---- Those that a program declares. Each is bound as a typedef that no identifier can name ----

// `declare reduction(name : types : combiner) initializer(...)`
typedef struct Declared {
    Decl decl; // its type is the one that is reduced
    Scope *scope;
    const Token *combiner;
    const Token *initializer; // or null
} Declared;

static Identifier *declared_name(Sema *sema, const Token *word, Type *type) {
    return intern(sema->unit,
                  sema_format(sema, "<reduction %s of %T>", token_spelling(word), type->unqualified));
}

void declare_reduction(Sema *sema, const OpenmpDirective *directive) {
    const Token *word = directive->argument + 1,
                *after = directive->argument + directive->argument->partner + 1;
    Parser parser = sema_parser(sema, word + 1);
    if (!parser_expect(&parser, TOKEN_COLON)) return;
    TypeList types = {0};
    do list_push(sema->arena, &types, resolve_type(sema, parse_type(&parser)));
    while (parser_accept(&parser, TOKEN_COMMA));
    if (!parser_expect(&parser, TOKEN_COLON)) return;
    bool has_initializer = is_spelt(after, "initializer") && after[1].kind == TOKEN_LEFT_PAREN;
    if (!has_initializer && after->kind != TOKEN_RIGHT_PAREN)
        sema_error(sema, after->location, "expected 'initializer' after the reduction");
    list_each(type, types) {
        Declared *declared = arena_new(sema->arena, Declared);
        *declared =
            (Declared){*decl_new(sema, DECL_TYPEDEF, declared_name(sema, word, type), type, word->location),
                       sema->context.scope, parser.token, has_initializer ? after + 2 : NULL};
        scope_bind(sema, declaring_scope(sema->context.scope), declared->decl.name, &declared->decl, word);
    }
}

// It is sought where it is used, and where the class is declared.
static const Declared *find_declared(Sema *sema, const Token *word, Type *type) {
    Identifier *name = declared_name(sema, word, type);
    const Decl *found = lookup_unqualified(sema, name, LOOKUP_ORDINARY, NULL).decl;
    for (const Decl *home = type->kind == TYPE_RECORD ? type->decl : NULL; !found && home;
         home = home->parent)
        if (home->scope) found = lookup_in(sema, home->scope, name, LOOKUP_ORDINARY, NULL).decl;
    return (const Declared *)found;
}

static void bind_alias(Sema *sema, const char *name, Expr *object) {
    Decl *alias = hidden_variable(sema, type_reference(sema->types, object->type, false), object->location);
    alias->name = intern(sema->unit, name);
    alias->variable.initializer = object;
    emit_variable(sema, alias);
    scope_bind(sema, sema->context.scope, alias->name, alias, NULL);
}

static OpenBlock open_where_declared(Sema *sema, const Declared *declared, Location location) {
    OpenBlock block = block_open(sema, location);
    sema->context.scope = scope_new(sema, SCOPE_BLOCK, declared->scope, NULL);
    return block;
}

static void emit_tokens(Sema *sema, const Token *first) {
    Parser parser = sema_parser(sema, first);
    const SyntaxExpr *syntax = parse_expression(&parser);
    if (parser_expect(&parser, TOKEN_RIGHT_PAREN)) emit_expression(sema, walk_expression(sema, syntax));
}

// `omp_priv` is either followed by an initialiser, or the argument of a call.
static bool has_own_initializer(const Declared *declared) {
    return declared->initializer && is_spelt(declared->initializer, "omp_priv");
}

static bool reads_original(const Declared *declared) {
    const Token *first = declared ? declared->initializer : NULL;
    for (const Token *token = first; first && token < first - 1 + first[-1].partner; token++)
        if (is_spelt(token, "omp_orig")) return true;
    return false;
}

static Expr *declared_identity(Sema *sema, const Declared *declared, Type *type, Expr *original) {
    if (!has_own_initializer(declared))
        return sema->dialect->cplusplus ? value_initialize(sema, type, original->location)
                                        : expr_new(sema, EXPR_ZERO, type, PRVALUE, original->location);
    Scope *scope = sema->context.scope;
    sema->context.scope = scope_new(sema, SCOPE_BLOCK, declared->scope, NULL);
    bind_alias(sema, "omp_orig", original);
    Parser parser = sema_parser(sema, declared->initializer + 1);
    SyntaxInitializer syntax = parse_initializer(&parser);
    ExprList arguments = {0};
    bool is_valid =
        parser_expect(&parser, TOKEN_RIGHT_PAREN) && walk_arguments(sema, syntax.arguments, &arguments);
    sema->context.scope = scope;
    return is_valid ? initialize_with(sema, type, syntax.kind, arguments, original->location)
                    : expr_invalid(sema);
}

// ---- The built-in ones ----

static Expr *extreme_value(Sema *sema, Type *type, bool is_greatest, Location location) {
    if (type_is_floating(type)) {
        Expr *infinity = expr_new(sema, EXPR_FLOATING, type, PRVALUE, location);
        infinity->floating = is_greatest ? __builtin_inf() : -__builtin_inf();
        return infinity;
    }
    Bits greatest =
        type->kind == TYPE_BOOL ? 1 : ~(Bits)0 >> (128 - 8 * type_size(type) + type_is_signed(type));
    return expr_integer(sema, type, is_greatest ? greatest : type_is_signed(type) ? ~greatest : 0, location);
}

// Null if there is no such reduction.
static Expr *builtin_identity(Sema *sema, const Token *word, Type *type) {
    if (!type_is_arithmetic(type)) return NULL;
    bool is_minimum = is_spelt(word, "min");
    if ((is_minimum || is_spelt(word, "max")) && type->kind != TYPE_COMPLEX)
        return extreme_value(sema, type, is_minimum, word->location);
    TokenKind op = word->kind;
    bool is_bitwise = op == TOKEN_AMPERSAND || op == TOKEN_BAR || op == TOKEN_CARET;
    if (is_bitwise
            ? !type_is_integer(type)
            : op != TOKEN_PLUS && op != TOKEN_MINUS && op != TOKEN_STAR && op != TOKEN_AND && op != TOKEN_OR)
        return NULL;
    return copy_initialize(sema, type,
                           long_constant(sema,
                                         op == TOKEN_AMPERSAND ? -1 : op == TOKEN_STAR || op == TOKEN_AND,
                                         word->location));
}

// ---- Either ----

static Expr *identity_of(Sema *sema, const Token *word, Expr *original) {
    Type *type = original->type->unqualified;
    Expr *identity = builtin_identity(sema, word, type);
    if (identity) return identity;
    const Declared *declared = find_declared(sema, word, type);
    return declared ? declared_identity(sema, declared, type, original)
                    : expr_error(sema, word->location, "there is no reduction '%s' for the type '%T'",
                                 token_spelling(word), type);
}

static void call_initializer(Sema *sema, const Token *word, Expr *own, Expr *original) {
    const Declared *declared =
        builtin_identity(sema, word, own->type) ? NULL : find_declared(sema, word, own->type);
    if (!declared || !declared->initializer || has_own_initializer(declared)) return;
    OpenBlock block = open_where_declared(sema, declared, word->location);
    bind_alias(sema, "omp_priv", own);
    bind_alias(sema, "omp_orig", original);
    emit_tokens(sema, declared->initializer);
    emit_finished(sema, block_close(sema, &block));
}

static void start_element(Sema *sema, const Private *private, Expr *own, Expr *original) {
    emit_expression(sema,
                    operate(sema, own, TOKEN_ASSIGN, identity_of(sema, private->reduction->word, original)));
    call_initializer(sema, private->reduction->word, own, original);
}

// The copy of an array or of a section lies on the heap, and the name is bound so that each index still fits.
static void declare_array_copy(Sema *sema, Private *private, Expr *whole) {
    Decl *variable = private->variable;
    Location location = variable->location;
    Type *pointer = private->original->type;
    if (pointer->base->kind == TYPE_RECORD && sema->dialect->cplusplus &&
        (type_destructor(pointer->base) || pointer->base->decl->record->is_dynamic))
        sema_error(sema, location, "the reduction of an array of '%T' is not supported", pointer->base);
    Expr *size = operate(sema, name_of(sema, private->count), TOKEN_STAR,
                         long_constant(sema, (int64_t)type_size(pointer->base), location));
    Expr *storage =
        call_runtime(sema, "aligned_alloc", TYPE_POINTER,
                     EXPRS(long_constant(sema, type_alignment(pointer->base), location), size), location);
    private->own = emit_hidden(sema, pointer, to_type(sema, storage, pointer), location);
    private->is_allocated = true;
    for_elements(sema, private, start_element);
    Expr *low = operate(sema, name_of(sema, private->original), TOKEN_MINUS,
                        to_type(sema, to_prvalue(sema, whole), pointer));
    Expr *start = operate(sema, name_of(sema, private->own), TOKEN_MINUS, low);
    bool is_array = variable->type->kind == TYPE_ARRAY;
    start = to_type(sema, start, is_array ? type_pointer(sema->types, variable->type) : variable->type);
    variable->variable.initializer = is_array ? expr_dereference(sema, start) : start;
    if (is_array) variable->type = type_reference(sema->types, variable->type, false);
    emit_variable(sema, variable);
}

Private declare_reduction_copy(Sema *sema, const Clause *clause, const ListItem *item) {
    Private private = reach_original(sema, item);
    if (!private.original) return private;
    private.reduction = clause;
    private.reads_original = reads_original(find_declared(sema, clause->word, private.original->type->base));
    if (private.count) {
        declare_array_copy(sema, &private, walk_expression(sema, item->value));
        return private;
    }
    Decl *variable = private.variable;
    Expr *original = expr_dereference(sema, to_prvalue(sema, name_of(sema, private.original)));
    variable->variable.initializer = identity_of(sema, clause->word, original);
    if (is_invalid(variable->variable.initializer) ||
        !use_destructor(sema, variable->type, variable->location))
        return (Private){0};
    emit_variable(sema, variable);
    call_initializer(sema, clause->word, name_of(sema, variable), original);
    private.own = emit_hidden(sema, private.original->type, expr_address(sema, name_of(sema, variable)),
                              variable->location);
    return private;
}

static void combine_element(Sema *sema, const Private *private, Expr *own, Expr *original) {
    const Token *word = private->reduction->word;
    if (!builtin_identity(sema, word, own->type->unqualified)) {
        const Declared *declared = find_declared(sema, word, own->type);
        if (!declared) return;
        OpenBlock block = open_where_declared(sema, declared, word->location);
        bind_alias(sema, "omp_in", own);
        bind_alias(sema, "omp_out", original);
        emit_tokens(sema, declared->combiner);
        emit_finished(sema, block_close(sema, &block));
    } else if (word->kind == TOKEN_IDENTIFIER) {
        Branch better = branch_open(
            sema, operate(sema, own, is_spelt(word, "min") ? TOKEN_LESS : TOKEN_GREATER, original));
        emit_expression(sema, operate(sema, original, TOKEN_ASSIGN, own));
        branch_close(sema, &better);
    } else {
        Expr *combined = operate(sema, original, word->kind == TOKEN_MINUS ? TOKEN_PLUS : word->kind, own);
        emit_expression(sema, operate(sema, original, TOKEN_ASSIGN, combined));
    }
}

void emit_reductions(Sema *sema) {
    const Construct *construct = sema->context.body->construct;
    Location location = construct->directive->location;
    if (!find_clause(construct->directive, CLAUSE_REDUCTION)) return;
    bool needs_lock = construct->directive->kind != OMP_SIMD;
    if (needs_lock) emit_runtime_call(sema, "GOMP_atomic_start", location);
    list_each(private, construct->privates) if (private.reduction)
        for_elements(sema, &private, combine_element);
    if (needs_lock) emit_runtime_call(sema, "GOMP_atomic_end", location);
    list_each(private, construct->privates) {
        if (private.is_allocated)
            emit_expression(
                sema, call_runtime(sema, "free", TYPE_VOID, EXPRS(name_of(sema, private.own)), location));
    }
}
