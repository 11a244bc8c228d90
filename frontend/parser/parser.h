// The parser of all three dialects. Sema drives it a piece at a time, because what a piece declares decides
// how the next one parses. It changes nothing but itself, so a trial parse leaves no trace.
//
// After a syntax error it sets `failed`, reports nothing more until parser_recover, and returns well-formed
// nodes (never null unless that is said).
#pragma once

#include "frontend/parser/name_oracle.h"
#include "frontend/parser/syntax_statement.h"
#include "frontend/source/source.h"

// A name that was parsed to see what it is, kept so that it isn't parsed again.
typedef struct PeekedName {
    SyntaxName *name; // null if there is none
    NameClass class;
    bool follows_typename;
    const Token *next; // the token after it
    TokenKind next_kind;
} PeekedName;

typedef struct Parser {
    Unit *unit;
    Sema *sema;
    const Token *token; // the next
    bool failed;

    // The rest is the parser's own.
    bool in_template_arguments; // so `>` is no operator
    bool in_constraint;         // so asking about a name must instantiate nothing
    uint16_t depth;
    uint16_t open_attempts;
    TokenKind split_kind; // what is left of the token `split`, whose first `>` has been taken
    const Token *split;
    PeekedName peeked;
    struct ParameterName *parameter_names;
    struct Map *failed_attempts;
    SyntaxAttribute *carried_attributes; // from before an `extern "C"` to the declaration after it
} Parser;

typedef enum DeclarationPlace { IN_NAMESPACE, IN_CLASS, IN_BLOCK } DeclarationPlace;

Parser parser_at(Unit *unit, Sema *sema, const Token *token);
TokenKind parser_peek(const Parser *parser);        // minds a half-taken `>>`; TOKEN_END after an error
bool parser_accept(Parser *parser, TokenKind kind); // for `>`, also half of a `>>`
bool parser_expect(Parser *parser, TokenKind kind);
// Clears `failed`, having moved past the declaration or statement that began at `start`. Always advances,
// but never past the bracket that encloses `start`.
void parser_recover(Parser *parser, const Token *start);

SyntaxExpr *parse_expression(Parser *parser);
SyntaxExpr *parse_assignment(Parser *parser); // or BRACES
SyntaxExpr *parse_conditional(Parser *parser);
// A type or an assignment-expression, possibly expanded, as in the arguments of an attribute.
SyntaxExpr *parse_type_or_expression(Parser *parser);
SyntaxType *parse_type(Parser *parser);

SyntaxDeclaration parse_declaration_head(Parser *parser, DeclarationPlace place);
// Stops before a `(` that begins an initialiser, and before a bit-field's colon, where the name may be
// absent.
SyntaxDeclarator parse_declarator(Parser *parser, DeclarationPlace place);
SyntaxInitializer parse_initializer(Parser *parser);
SyntaxAttribute *parse_attributes(Parser *parser); // any that come next, or null
SyntaxParameter *parse_parameter(Parser *parser);  // for a catch clause
SyntaxTemplateParameter parse_template_parameter(Parser *parser);
SyntaxExpr *parse_requires_clause(Parser *parser); // null if none comes next
SyntaxListedName parse_base(Parser *parser);
SyntaxListedName parse_member_initializer(Parser *parser);
SyntaxEnumerator parse_enumerator(Parser *parser);

SyntaxStatement parse_statement_head(Parser *parser);
// Whether the condition that comes next declares a variable.
bool parser_at_condition_declaration(Parser *parser);

// Takes back an expression, which may be null, of which nothing will be read again.
void parser_recycle(Parser *parser, SyntaxExpr *expr);

// These find an end from the tokens alone, asking nothing.
const Token *skip_statement(const Token *token);
const Token *skip_declaration(const Token *token);   // through its `;` or its function body
const Token *skip_function_body(const Token *token); // from `{`, `:` or `try`, through any handlers
const Token *skip_initializer(const Token *token);   // of a member: to the `,` or `;` that ends it

// A declaration in a namespace that has no effect until its name is used.
typedef struct Outline {
    const Token *name; // its first part, or `operator` before a punctuator; null if there is no outline
    const Token *end;  // one past the last token
} Outline;

Outline outline_declaration(Sema *sema, const Token *start);

// A walk over the names in a piece of syntax, which stops as soon as a callback returns true.
typedef struct NameVisitor {
    // The first part of each name that isn't a member's.
    bool (*name)(struct NameVisitor *visitor, const SyntaxName *name, bool is_qualifier);
    // Each `this`, co_await, co_yield, lambda and statement expression. May be null.
    bool (*other)(struct NameVisitor *visitor, const SyntaxExpr *expr);
    bool skips_expansions; // and so meets only the packs that are unexpanded
} NameVisitor;

// What they are given may be null.
bool visit_expression(NameVisitor *visitor, const SyntaxExpr *expr);
bool visit_type(NameVisitor *visitor, const SyntaxType *type);
bool visit_name(NameVisitor *visitor, const SyntaxName *name);
MentionList mentions_of_type(Arena *arena, const SyntaxType *type);
MentionList mentions_of_name(Arena *arena, const SyntaxName *name);
