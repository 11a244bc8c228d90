// What the files that walk statements share.
#pragma once

#include "sema/statement/statement.h"

// ---- Each kind of statement ----

void walk_consteval_if(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_if(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_loop(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_range_for(Sema *sema, Parser *parser, const SyntaxStatement *syntax, Stmt *loop);
void walk_switch(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
void walk_case(Sema *sema, const SyntaxStatement *syntax);
void walk_label(Sema *sema, const Token *name);
void walk_local_labels(Sema *sema, const SyntaxStatement *syntax);
void walk_goto(Sema *sema, const SyntaxStatement *syntax);
void walk_return(Sema *sema, const SyntaxStatement *syntax);
void walk_try(Sema *sema, Parser *parser, const SyntaxStatement *syntax);
// An expression whose value is dropped, which a function may have asked not to be.
Expr *walk_discarded(Sema *sema, const SyntaxExpr *syntax);
void walk_asm(Sema *sema, const SyntaxStatement *syntax);

// ---- Their heads and bodies ----

// The value is not yet converted. A variable that it declares is emitted, unless `declared` takes it.
Expr *walk_condition(Sema *sema, Parser *parser, Decl **declared);
// Reads specifiers and one declarator. False after an error.
bool walk_single_declarator(Sema *sema, Parser *parser, Declaring *declaring);

// The statement that an `if`, a loop or a switch controls, when its head may have declared something.
Stmt *walk_controlled(Sema *sema, Parser *parser);

// Reports a variable of `block` whose name the current scope declares ([basic.scope.block]/3).
void check_redeclarations(Sema *sema, const Stmt *block);
void check_parameters_are_not_hidden(Sema *sema); // by the current scope

// ---- Jumps ----

static inline bool is_region(const Decl *local, RegionKind region) {
    return !local->type && local->discriminator == region;
}
Stmt *jump_to_label(Sema *sema, const Token *name); // a GOTO that is checked, but not emitted
// Why control may not come into the scope of this local from the side; or null.
const char *jump_obstacle(const Sema *sema, const Decl *local);
// Reports a jump between places with these innermost locals, if it enters a region or skips an initialiser.
void check_entry(Sema *sema, const Decl *from, const Decl *to, Location location, const char *message);

bool is_in_template(const Scope *scope);
void check_constexpr_body(Sema *sema);
// Gives the function what `#pragma GCC target` asks for where its body stands, and checks the names.
void settle_target(Sema *sema);

// ---- Results ----

// At the start and the end of a local's scope: whether it may live in the result's place. The first says
// whether it is a candidate at all.
bool result_candidate_begin(Sema *sema, const Decl *variable);
void result_candidate_end(Sema *sema, Decl *local);
void finish_returns(Sema *sema);
