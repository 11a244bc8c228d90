// What the files about OpenMP share.
#pragma once

#include "sema/openmp/openmp.h"

// ---- directive.c: the syntax ----

typedef enum DirectiveKind {
    OMP_PARALLEL,
    OMP_FOR,
    OMP_SIMD,
    OMP_SECTIONS,
    OMP_SECTION,
    OMP_SINGLE,
    OMP_MASTER,
    OMP_CRITICAL,
    OMP_ORDERED,
    OMP_TASK,
    OMP_TASKGROUP,
    OMP_ATOMIC,
    // These govern no statement.
    OMP_BARRIER,
    OMP_TASKWAIT,
    OMP_TASKYIELD,
    OMP_FLUSH,
    // These may stand outside a function.
    OMP_THREADPRIVATE,
    OMP_DECLARE_REDUCTION,
    OMP_DECLARE_SIMD,
} DirectiveKind;

typedef enum ClauseKind {
    CLAUSE_PRIVATE,
    CLAUSE_FIRSTPRIVATE,
    CLAUSE_LASTPRIVATE,
    CLAUSE_REDUCTION,
    CLAUSE_SHARED,
    CLAUSE_COPYIN,
    CLAUSE_COPYPRIVATE,
    CLAUSE_DEPEND,
    CLAUSE_LINEAR,
    // The rest list no variables.
    CLAUSE_DEFAULT,
    CLAUSE_IF,
    CLAUSE_NUM_THREADS,
    CLAUSE_PROC_BIND,
    CLAUSE_SCHEDULE,
    CLAUSE_COLLAPSE,
    CLAUSE_ORDERED,
    CLAUSE_NOWAIT,
    CLAUSE_FINAL,
    CLAUSE_PRIORITY,
    CLAUSE_ATOMIC_KIND, // read, write, update or capture
    CLAUSE_SAFELEN,
    CLAUSE_HINT, // a program means the same without it
} ClauseKind;

// `[low : length]`, where either may be left out; or `[low]`.
typedef struct Subscript {
    const SyntaxExpr *low;
    const SyntaxExpr *length;
    bool is_section;
} Subscript;

// A name, or an array section; for `depend`, also any lvalue.
typedef struct ListItem {
    const SyntaxExpr *value;
    LIST(Subscript) subscripts;
} ListItem;

typedef struct Clause {
    ClauseKind kind;
    const Token *word; // its name, or the keyword or operator that its parentheses begin with
    const SyntaxExpr *value;
    LIST(ListItem) items;
} Clause;

typedef struct OpenmpDirective {
    DirectiveKind kind;
    bool is_in_team; // `parallel` is combined with it
    bool is_simd;    // `simd` is
    Location location;
    const char *name;
    const Token *argument; // the `(` that follows the name of a few; or null
    LIST(Clause) clauses;
} OpenmpDirective;

bool parse_directive(Sema *sema, const Token *pragma, OpenmpDirective *directive); // false after an error
const Clause *find_clause(const OpenmpDirective *directive, ClauseKind kind);      // or null
bool is_spelt(const Token *token, const char *spelling);

// ---- construct.c ----

// A private copy, with what it takes to reach the original. An array is handled element by element.
typedef struct Private {
    Decl *listed;
    Decl *variable;
    Decl *original; // hidden pointers to the first element
    Decl *own;
    Decl *count; // a hidden long; null if it is no array
    bool is_allocated;
    bool reads_original; // to begin with
    const Clause *last;  // or null
    const Clause *reduction;
} Private;

typedef struct Construct {
    const OpenmpDirective *directive;
    struct Construct *outer;
    uint32_t first_local; // of the body's, that is declared within it
    DeclList listed;      // the variables that it has private copies of
    LIST(Private) privates;
    // What it hides from the statements in it.
    struct OpenBlock *block;
    struct Switch *selection;
    unsigned loop_depth, unbreakable_depth;
} Construct;

void construct_open(Sema *sema, Construct *construct, const OpenmpDirective *directive);
Stmt *construct_close(Sema *sema, const Construct *construct); // a block, which is not emitted

// ---- runtime.c: small parts of trees ----

#define EXPRS(...) (ExprList){(Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *), 0}

// Calls a C function whose parameters have the arguments' types.
Expr *call_runtime(Sema *sema, const char *name, TypeKind result, ExprList arguments, Location location);
void emit_runtime_call(Sema *sema, const char *name, Location location); // that takes and gives nothing
Expr *name_of(Sema *sema, Decl *variable);
Expr *long_constant(Sema *sema, int64_t value, Location location);
Expr *walk_integer(Sema *sema, const SyntaxExpr *syntax, TypeKind kind); // as that type
Expr *operate(Sema *sema, Expr *left, TokenKind op, Expr *right);
struct OpenBlock *lasting_block_open(Sema *sema, Location location);
// What is emitted until `branch_close` runs only if the condition holds.
typedef struct Branch {
    Stmt *statement;
    struct OpenBlock *block;
} Branch;
Branch branch_open(Sema *sema, Expr *condition);
Branch loop_open(Sema *sema, Expr *condition, Expr *step);
void branch_close(Sema *sema, const Branch *branch);

// ---- data.c ----

Decl *walk_listed_variable(Sema *sema, const ListItem *item); // or a field; null after an error
// Declares the copies that the clauses of the innermost construct ask for.
void declare_privates(Sema *sema);
Decl *privatize_loop_variable(Sema *sema, const SyntaxExpr *name);
void emit_last_values(Sema *sema);
Private reach_original(Sema *sema, const ListItem *item);
// Runs `action` on each pair of elements of `own` and `original`.
typedef void ElementAction(Sema *sema, const Private *private, Expr *own, Expr *original);
void for_elements(Sema *sema, const Private *private, ElementAction *action);
void copy_from_original(Sema *sema, const Private *private, Expr *own, Expr *original);

// ---- reduction.c ----

Private declare_reduction_copy(Sema *sema, const Clause *clause, const ListItem *item);
void emit_reductions(Sema *sema);
void declare_reduction(Sema *sema, const OpenmpDirective *directive);

// ---- The constructs ----

void walk_team(Sema *sema, Parser *parser, const OpenmpDirective *directive,
               void (*walk)(Sema *, Parser *, const OpenmpDirective *));
void walk_task(Sema *sema, Parser *parser, const OpenmpDirective *directive);
void walk_shared_loop(Sema *sema, Parser *parser, const OpenmpDirective *directive);
void walk_sections(Sema *sema, Parser *parser, const OpenmpDirective *directive);
void walk_single(Sema *sema, Parser *parser, const OpenmpDirective *directive);
void walk_atomic(Sema *sema, Parser *parser, const OpenmpDirective *directive);
