// What the parser's files share: the cursor, and the rules that one file needs from another.
#pragma once

#include "frontend/parser/parser.h"

#include <string.h>

enum { NESTING_LIMIT = 1024 };

// After an error the input seems to have ended, so that every loop stops.
static inline TokenKind peek(const Parser *parser) {
    if (parser->failed) return TOKEN_END;
    return parser->token == parser->split ? parser->split_kind : parser->token->kind;
}

static inline TokenKind peek_second(const Parser *parser) {
    return peek(parser) == TOKEN_END ? TOKEN_END : parser->token[1].kind;
}

static inline bool at(const Parser *parser, TokenKind kind) { return peek(parser) == kind; }

// Returns the token that it passed.
static inline const Token *advance(Parser *parser) {
    if (at(parser, TOKEN_END)) return parser->token;
    parser->split = NULL;
    return parser->token++;
}

static inline bool take(Parser *parser, TokenKind kind) {
    if (!at(parser, kind)) return false;
    advance(parser);
    return true;
}

static inline void move_to(Parser *parser, const Token *token) {
    parser->token = token;
    parser->split = NULL;
}

// To a token of which only `rest` may be left.
static inline void move_to_split(Parser *parser, const Token *token, TokenKind rest) {
    parser->token = token;
    parser->split = rest == token->kind ? NULL : token;
    parser->split_kind = rest;
}

static inline bool is_opening(TokenKind kind) {
    return kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
}

// A closing bracket, or the end of the file.
static inline bool is_closing(TokenKind kind) {
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE ||
           kind == TOKEN_END;
}

static inline bool begins_with_greater(TokenKind kind) {
    return kind == TOKEN_GREATER || kind == TOKEN_SHIFT_RIGHT || kind == TOKEN_GREATER_EQUAL ||
           kind == TOKEN_SHIFT_RIGHT_ASSIGN;
}

static inline bool is_pointer_operator(TokenKind kind) {
    return kind == TOKEN_STAR || kind == TOKEN_AMPERSAND || kind == TOKEN_AND;
}

// An identifier or a keyword.
static inline bool is_word(TokenKind kind) { return kind == TOKEN_IDENTIFIER || kind >= TOKEN_AUTO; }

static inline bool is_spelt(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && !strcmp(token->identifier->text, word);
}

// The token after this one, or after its partner if it opens a bracket.
static inline const Token *skip_token(const Token *token) {
    return token + 1 + (is_opening(token->kind) ? token->partner : 0);
}

static inline bool in_cplusplus(const Parser *parser) { return parser->unit->dialect.cplusplus; }

static inline TokenRange range_from(const Parser *parser, const Token *begin) {
    return (TokenRange){begin, parser->token};
}

#define syntax_new(parser, T) arena_new((parser)->unit->syntax, T)
#define syntax_push(parser, list, ...) list_push((parser)->unit->syntax, list, __VA_ARGS__)

// recycle.c

SyntaxExpr *syntax_new_expression(Parser *parser);
SyntaxName *syntax_new_name(Parser *parser);

// cursor.c

void parser_error(Parser *parser, const Token *token, const char *format, ...) PRINTF_LIKE(3);
// Reports "expected ';' <where>" at the end of the token before.
void parser_expect_semicolon(Parser *parser, const char *where);
const Token *parser_expect_identifier(Parser *parser); // null after an error
// Each is paired with parser_ascend, even if it reports that the limit is passed.
void parser_descend(Parser *parser);
static inline void parser_ascend(Parser *parser) { parser->depth--; }
// For what a loop builds here, but the tree's readers will descend into.
void parser_limit_nesting(Parser *parser, unsigned count);
// Inside brackets `>` is an operator again. The first returns what to pass to the second.
bool parser_open(Parser *parser, TokenKind opening);
void parser_close(Parser *parser, TokenKind closing, bool outer);

typedef enum AttemptKind {
    ATTEMPT_TYPE,
    ATTEMPT_PARAMETERS,
    ATTEMPT_DECLARATION,
    ATTEMPT_ARGUMENTS
} AttemptKind;

// A silent parse that may be taken back. A failure is remembered, so nested attempts cost no more than the
// square of their depth.
typedef struct Attempt {
    AttemptKind kind;
    const Token *start;
    PeekedName peeked;
} Attempt;

bool parser_begin_attempt(Parser *parser, Attempt *attempt, AttemptKind kind); // false if it failed before
// Returns whether it is kept, which needs both `fits` and no error.
bool parser_end_attempt(Parser *parser, const Attempt *attempt, bool fits);
void parser_rewind(Parser *parser, const Attempt *attempt);

// skip.c

const Token *skip_attributes(const Token *token); // and `__extension__`
const Token *skip_requires_clause(const Token *token);
// From a `<` to the token after its `>`; null if there seems to be none.
const Token *skip_angles(const Token *token);
// Whether some `>` after this `<` is followed by what may follow a member template's arguments.
bool may_be_member_arguments(const Token *token);
bool begins_member_pointer(const Token *token);
bool begins_standard_attribute(const Token *token);
// The first token of this kind directly inside the bracket, or null.
const Token *find_in_brackets(const Token *opening, TokenKind kind);

// name.c

typedef enum NameContext {
    NAME_ANYWHERE,        // lookup decides what a `<` means
    NAME_TAKES_ARGUMENTS, // a `<` can only begin template arguments
} NameContext;

// A parameter of the declarator or the lambda being parsed, of which sema knows nothing yet.
typedef struct ParameterName {
    const Identifier *name;
    NameClass class;
    struct ParameterName *previous;
} ParameterName;

void parser_note_parameter(Parser *parser, const Identifier *name, NameClass class);

bool parser_at_name(const Parser *parser);
SyntaxName *parse_name(Parser *parser, NameContext context);
SyntaxName *parse_plain_name(Parser *parser); // one identifier
SyntaxName *parse_member_name(Parser *parser, SyntaxExpr *object, bool is_arrow);
NameClass parser_classify(Parser *parser, SyntaxName *name);
// The name that comes next, perhaps after `typename`, which is left to be parsed.
PeekedName parser_peek_name(Parser *parser);
SyntaxExpr *parse_template_argument(Parser *parser);

static inline bool is_type_class(NameClass class) {
    return class == CLASS_TYPE || class == CLASS_TYPE_TEMPLATE;
}

// attribute.c

// Appends those that come next.
void parse_attributes_into(Parser *parser, SyntaxAttribute **list);
void parse_gnu_attributes_into(Parser *parser, SyntaxAttribute **list);
// Takes a keyword that stands for the attribute `name`, with its parenthesised arguments if it has any.
void parse_keyword_attribute(Parser *parser, SyntaxAttribute **list, const char *name, bool has_arguments);

// specifiers.c

typedef enum SpecifierContext {
    SPECIFY_MEMBER, // of a class or a namespace, so it may be a constructor
    SPECIFY_LOCAL,  // in a block
    SPECIFY_PARAMETER,
    SPECIFY_TYPE,       // a type-id
    SPECIFY_BARE_TYPE,  // one in which no class is defined, since a `{` may follow
    SPECIFY_CONVERSION, // after `operator`, where names are looked up in a class
} SpecifierContext;

bool is_basic_type_keyword(TokenKind kind);
bool is_specifier_keyword(TokenKind kind);     // any that can only begin specifiers, the former included
uint32_t qualifier_of_keyword(TokenKind kind); // or 0
void parse_specifiers(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context);
void specify_name(SyntaxSpecifiers *specifiers, SyntaxName *name);

// declarator.c

SyntaxType *parse_bare_type(Parser *parser);
SyntaxType *parse_conversion_type(Parser *parser);
SyntaxType *parse_new_type(Parser *parser);
SyntaxParameter *parse_parameter_without_default(Parser *parser);
void parse_lambda_declarator(Parser *parser, SyntaxLambda *lambda);
// An empty list if no `(` comes next. The parameters' names stay known.
SyntaxDerivation *parse_optional_parameters(Parser *parser);

// ambiguity.c

typedef enum Beginning {
    BEGINS_EXPRESSION,
    BEGINS_TYPE,
    BEGINS_EITHER, // a simple type and a `(`
} Beginning;

// `in_declaration` if a declarator with a name could follow the type.
Beginning parser_look_ahead(Parser *parser, bool in_declaration);
// A type-id that ends an argument; or null, having taken nothing, if an expression comes next.
SyntaxType *parse_type_if_any(Parser *parser);
// The same for `( type-id )`. With `is_cast`, `(T())` is an expression.
SyntaxType *parse_parenthesized_type_if_any(Parser *parser, bool is_cast);
bool parser_at_declaration(Parser *parser);

// expression.c and primary.c

SyntaxExpr *syntax_begin(Parser *parser, SyntaxExprKind kind, const Token *token);
// Sets the range, which ends before the next token.
SyntaxExpr *syntax_finish(const Parser *parser, SyntaxExpr *expr, const Token *begin);
SyntaxExpr *syntax_of_type(Parser *parser, SyntaxType *type);
bool is_fold_operator(TokenKind kind);
SyntaxExpr *parse_cast(Parser *parser);
SyntaxExpr *parse_primary(Parser *parser);
SyntaxExpr *parse_braces(Parser *parser);
SyntaxList parse_arguments(Parser *parser); // with their parentheses
SyntaxExpr *syntax_expansion(Parser *parser, SyntaxExpr *pattern, const Token *ellipsis);
// Wraps the pattern if `...` comes next.
SyntaxExpr *parse_expansion_of(Parser *parser, SyntaxExpr *pattern);
// `( type-id )` or `( expression )`, without a node for the parentheses.
SyntaxExpr *parse_parenthesized_operand(Parser *parser);
TokenRange parse_strings(Parser *parser);

// mentions.c

void mentions_in_expression(Arena *arena, MentionList *list, const SyntaxExpr *expr);

// constraint.c

SyntaxExpr *parse_requires_expression(Parser *parser);
// Whether a concept's name comes next, and after it `auto` or `decltype`, or as asked anything else.
bool parser_at_constraint(Parser *parser, bool of_placeholder);
