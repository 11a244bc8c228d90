// Function bodies.
#pragma once

#include "sema/operator.h"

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

typedef struct Body {
    Decl *function;
    StmtList *statements; // of the innermost block
    Decl *innermost_local;
    Switch *selection;
    unsigned loop_depth;
    Map labels;
    LIST(Jump) jumps;
    DeclList named_labels;
    DeclList locals;
    Decl *returned; // the variable that every return so far has named
    bool returns_others;
    bool has_return;
} Body;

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
    Scope *scope;
} OpenBlock;

OpenBlock block_open(Sema *sema, Location location);
Stmt *block_close(Sema *sema, const OpenBlock *block);

void walk_statement(Sema *sema, Parser *parser);
Stmt *walk_substatement(Sema *sema, Parser *parser);
Stmt *walk_block(Sema *sema, const Token *brace);
Expr *walk_statement_expression(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_condition(Sema *sema, Parser *parser, Decl **declared);
void walk_loop(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_switch(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_case(Sema *sema, const SyntaxStatement *syntax);
void walk_label(Sema *sema, const Token *name);
void walk_local_labels(Sema *sema, const SyntaxStatement *syntax);
void walk_goto(Sema *sema, const SyntaxStatement *syntax);
Expr *walk_label_address(Sema *sema, const SyntaxExpr *syntax);
void check_jumps(Sema *sema);
void emit_return(Sema *sema, Expr *value, Location location);
void walk_handlers(Sema *sema, Parser *parser, Stmt *statement);
void walk_asm(Sema *sema, const SyntaxStatement *syntax);
// Initialises a result or an exception, moving from a local variable if that is possible.
Expr *initialize_by_move(Sema *sema, Type *type, Expr *value);
void warn_about_body(Sema *sema, const Body *body);
