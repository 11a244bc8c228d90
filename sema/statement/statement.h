// Function bodies.
#pragma once

#include "sema/core/core.h"

typedef struct Jump {
    Stmt *statement;
    Decl *innermost_local;
} Jump;

typedef struct Switch {
    Stmt *statement;
    Decl *innermost_local;
    Stmt *default_case;
    struct Switch *outer;
} Switch;

// What a name meant as a label before `__label__` hid it.
typedef struct HiddenLabel {
    Identifier *name;
    Decl *label;
} HiddenLabel;

// Begins zeroed, but for `function`.
typedef struct Body {
    Decl *function;
    StmtList *statements;  // of the innermost block
    Decl *innermost_local; // of those that matter to a jump or a return
    Switch *selection;
    unsigned block_depth;
    unsigned loop_depth;
    unsigned unbreakable_depth; // the `loop_depth` of a loop that threads share, or 0
    Map labels;
    LIST(HiddenLabel) hidden_labels;
    LIST(Jump) jumps;
    DeclList named_labels;
    DeclList locals;
    Type *placeholder_result; // as written, once a return has replaced it
    Map result_candidates;    // from a local of class type to its ResultCandidate
    unsigned return_count;
    unsigned expression_depth;   // of statement expressions
    bool is_discarding;          // within the arm of an `if constexpr` that is not taken
    bool is_immediate;           // within the arm of an `if consteval` that only the compiler runs
    bool is_in_function_handler; // of a function-try-block
    bool returns_from_expression;
    bool has_skipped_code;
    Location first_return;
    struct CoroutineState *coroutine; // once a keyword has made it one
    struct Construct *construct;      // the innermost of OpenMP
} Body;

// One more block, which holds the member initialisers, lies around the one that is written.
static inline bool is_in_outermost_block(const Body *body) { return body->block_depth <= 2; }

// ---- Making statements. Those that are emitted go to the innermost block ----

Stmt *stmt_new(Sema *sema, StmtKind kind, Location location);
Stmt *emit(Sema *sema, StmtKind kind, Location location);
void emit_finished(Sema *sema, Stmt *statement);
void emit_expression(Sema *sema, Expr *expr);
void emit_variable(Sema *sema, Decl *variable);
// Declares a hidden variable, and initialises it from `value` unless that is null.
Decl *emit_hidden(Sema *sema, Type *type, Expr *value, Location location);
void emit_array_lengths(Sema *sema, ExprList *lengths);
void emit_return(Sema *sema, Expr *value, Location location);

// A block whose statements are being gathered.
typedef struct OpenBlock {
    Stmt *statement;
    StmtList *outer;
    Decl *innermost_local;
    Scope *scope; // the enclosing one
    uint32_t hidden_label_count;
} OpenBlock;

OpenBlock block_open(Sema *sema, Location location);
Stmt *block_close(Sema *sema, const OpenBlock *block); // which is not yet part of the enclosing one

// ---- From syntax ----

void walk_statement(Sema *sema, Parser *parser);
Stmt *walk_block(Sema *sema, const Token *brace); // not emitted
Stmt *walk_substatement(Sema *sema, Parser *parser);
Stmt *walk_loop_body(Sema *sema, Parser *parser);
void walk_initial_statement(Sema *sema, Parser *parser);
// Takes the `)` that matches `opening`, passing whatever an error has left before it.
void finish_head(Parser *parser, const Token *opening);
Expr *walk_statement_expression(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_label_address(Sema *sema, const SyntaxExpr *syntax);
// Adds to the TRY `statement` the handlers at which the parser stands.
void walk_handlers(Sema *sema, Parser *parser, Stmt *statement);
void walk_allowed_exceptions(Sema *sema, Decl *function, const Token *first); // of `throw(types)`
// Initialises a result or an exception, moving from a local variable if that is possible.
Expr *initialize_by_move(Sema *sema, Type *type, Expr *value);

// Gives the variable as an xvalue if it may be moved from and `use` then succeeds; else `value` itself.
Expr *moved_if_possible(Sema *sema, Expr *value, Expr *(*use)(Sema *, Expr *, void *), void *detail);

// ---- A range-based for, in two parts ----

typedef struct Iterators {
    Expr *begin; // names of hidden variables
    Expr *end;
} Iterators;

// Reads from the `(` on. False if the whole statement has been passed over, after an error.
bool walk_range_head(Sema *sema, Parser *parser, bool has_initializer, Declaring *declaring,
                     Iterators *iterators);
Stmt *walk_range_turn(Sema *sema, Parser *parser, Declaring *declaring, const Expr *position);

// ---- Regions ----

// What control may enter only from the top. Each stands among the locals in scope, as a variable without a
// type whose discriminator is its kind.
typedef enum RegionKind {
    REGION_TRY,
    REGION_HANDLER,
    REGION_EXPRESSION,
    REGION_CONSTEXPR_IF,
    REGION_CONSTEVAL_IF,
    REGION_OPENMP
} RegionKind;

void region_enter(Sema *sema, RegionKind region, Location location); // until the innermost block closes
const Decl *enclosing_region(const Decl *innermost_local, RegionKind region); // or null

// ---- The finished tree ----

// Calls `visit` on each full-expression within the statement until it returns true, and says whether it did.
bool stmt_any_expression(const Stmt *statement, bool (*visit)(void *state, const Expr *expr), void *state);

// ---- The end of a body ----

// Checks the jumps, makes void a result that no return has deduced, and completes a coroutine.
void finish_body(Sema *sema);
// Once the function's `body` is set.
void warn_about_body(Sema *sema, const Body *body);
