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
    Map labels;
    LIST(HiddenLabel) hidden_labels;
    LIST(Jump) jumps;
    DeclList named_labels;
    DeclList locals;
    Type *placeholder_result; // as written, once a return has replaced it
    Map result_candidates;    // from a local of class type to its ResultCandidate
    unsigned return_count;
    unsigned expression_depth; // of statement expressions
    bool is_discarding;        // within the arm of an `if constexpr` that is not taken
    bool returns_from_expression;
    bool has_skipped_code;
} Body;

// One more block, which holds the member initialisers, lies around the one that is written.
static inline bool is_in_outermost_block(const Body *body) { return body->block_depth <= 2; }

Stmt *stmt_new(Sema *sema, StmtKind kind, Location location);
Stmt *emit(Sema *sema, StmtKind kind, Location location); // appends to the innermost block
void emit_expression(Sema *sema, Expr *expr);
void emit_variable(Sema *sema, Decl *variable);
void emit_array_lengths(Sema *sema, ExprList *lengths);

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
void emit_finished(Sema *sema, Stmt *statement);

void walk_statement(Sema *sema, Parser *parser);
Stmt *walk_substatement(Sema *sema, Parser *parser);
Stmt *walk_block(Sema *sema, const Token *brace); // as block_close
Expr *walk_statement_expression(Sema *sema, const SyntaxExpr *syntax);
// The value is not yet converted. A variable that it declares is emitted, unless `declared` takes it.
Expr *walk_condition(Sema *sema, Parser *parser, Decl **declared);
void walk_loop(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_switch(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_case(Sema *sema, const SyntaxStatement *syntax);
void walk_label(Sema *sema, const Token *name);
void walk_local_labels(Sema *sema, const SyntaxStatement *syntax);
void walk_goto(Sema *sema, const SyntaxStatement *syntax);
Expr *walk_label_address(Sema *sema, const SyntaxExpr *syntax);
// At the end of a body. A result that no return has deduced becomes void.
void check_jumps(Sema *sema);
void emit_return(Sema *sema, Expr *value, Location location);
// Adds to the TRY `statement` the handlers at which the parser stands.
void walk_allowed_exceptions(Sema *sema, Decl *function, const Token *first); // of `throw(types)`
void walk_handlers(Sema *sema, Parser *parser, Stmt *statement);
void walk_asm(Sema *sema, const SyntaxStatement *syntax);
// Initialises an exception, moving from a local variable if that is possible.
Expr *initialize_by_move(Sema *sema, Type *type, Expr *value);
// Once the function's `body` is set.
void warn_about_body(Sema *sema, const Body *body);
