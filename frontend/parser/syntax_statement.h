// The heads of statements. The comments say how much has been consumed.
#pragma once

#include "frontend/parser/syntax.h"

typedef struct SyntaxAsmOperand {
    Identifier *name;
    TokenRange constraint;
    SyntaxExpr *value;
} SyntaxAsmOperand;

typedef struct SyntaxAsm {
    TokenRange text;
    bool is_volatile;
    bool is_basic;
    LIST(SyntaxAsmOperand) outputs;
    LIST(SyntaxAsmOperand) inputs;
    LIST(TokenRange) clobbers;
    LIST(const Token *) labels;
} SyntaxAsm;

typedef enum SyntaxStatementKind {
    STATEMENT_EMPTY,        // whole; also after an error, which has been skipped
    STATEMENT_EXPRESSION,   // whole: `value`
    STATEMENT_DECLARATION,  // nothing
    STATEMENT_BLOCK,        // whole: `token` is the `{`
    STATEMENT_IF,           // through the `(`: `is_constexpr`, `has_initializer`
    STATEMENT_IF_CONSTEVAL, // up to the `{`: `is_negated`
    STATEMENT_SWITCH,       // through the `(`: `has_initializer`
    STATEMENT_WHILE,        // through the `(`: `unroll`
    STATEMENT_DO,           // the keyword: `unroll`
    STATEMENT_FOR,          // through the `(`: `unroll`
    STATEMENT_RANGE_FOR,    // through the `(`: `unroll`, `has_initializer`
    STATEMENT_CASE,         // through the colon: `value` (null for default), and `last` for a range
    STATEMENT_LABEL,        // through the colon and its attributes: `token`
    STATEMENT_LOCAL_LABELS, // whole: `labels`
    STATEMENT_GOTO,         // whole: `token` is the label, unless `value` is set
    STATEMENT_BREAK,        // whole
    STATEMENT_CONTINUE,     // whole
    STATEMENT_RETURN,       // whole: `value`, which may be null or BRACES; also co_return
    STATEMENT_OPENMP,       // through the parentheses that follow `token`
    STATEMENT_TRY,          // the keyword
    STATEMENT_ASM,          // whole: `assembly`
} SyntaxStatementKind;

typedef struct SyntaxStatement {
    SyntaxStatementKind kind;
    const Token *token;
    SyntaxExpr *value;
    SyntaxExpr *last;
    bool is_constexpr;
    bool is_negated;
    bool has_initializer;
    bool has_unroll;    // a pragma precedes the loop
    SyntaxExpr *unroll; // its count, or null
    LIST(const Token *) labels;
    SyntaxAsm *assembly;
} SyntaxStatement;
