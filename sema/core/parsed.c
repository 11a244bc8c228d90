// Syntax that the instantiations of a template share.
#include "sema/core/core.h"

#include <string.h>

typedef enum Piece {
    PIECE_HEAD,
    PIECE_DECLARATOR,
    PIECE_PARAMETER,
    PIECE_STATEMENT,
    PIECE_INITIALIZER,
    PIECE_LISTED_NAME,
    PIECE_ENUMERATOR,
    PIECE_TYPE,
    PIECE_EXPRESSION
} Piece;

typedef struct Parsed {
    Parser after;
    char syntax[];
} Parsed;

typedef struct Reading {
    Parser *parser;
    const void *key; // null if the result is not to be kept
    unsigned errors;
    void *syntax;
    size_t size;
} Reading;

static bool recall(Reading *reading, Parser *parser, Piece piece, void *syntax, size_t size) {
    Sema *sema = parser->sema;
    *reading = (Reading){.parser = parser, .syntax = syntax, .size = size};
    bool is_plain = !parser->failed && parser->split != parser->token && !parser->carried_attributes &&
                    !parser->open_attempts;
    if (!is_plain || !sema->activity || !sema->context.scope->in_template || sema->context.is_binding)
        return false;
    reading->key = (const char *)parser->token + piece;
    reading->errors = error_count(sema->unit);
    const Parsed *known = map_get(&sema->parsed, reading->key);
    if (!known) return false;
    *parser = known->after;
    memcpy(syntax, known->syntax, size);
    return true;
}

static void remember(const Reading *reading) {
    Sema *sema = reading->parser->sema;
    if (!reading->key || reading->parser->failed || error_count(sema->unit) != reading->errors) return;
    Parsed *parsed = arena_allocate(sema->scratch, sizeof(Parsed) + reading->size);
    parsed->after = *reading->parser;
    parsed->after.failed_attempts = NULL;
    memcpy(parsed->syntax, reading->syntax, reading->size);
    map_put(sema->scratch, &sema->parsed, reading->key, parsed);
}

#define RETURN_SHARED(piece, parse)                                                     \
    Reading reading;                                                                    \
    typeof(parse) syntax;                                                               \
    if (recall(&reading, parser, piece, &syntax, sizeof(typeof(parse)))) return syntax; \
    syntax = (parse);                                                                   \
    remember(&reading);                                                                 \
    return syntax

// How much of a member's definition outside its class can be parsed depends on which arguments are known so
// far.
SyntaxDeclaration read_declaration_head(Parser *parser, DeclarationPlace place) {
    if (place == IN_NAMESPACE) return parse_declaration_head(parser, place);
    RETURN_SHARED(PIECE_HEAD, parse_declaration_head(parser, place));
}

SyntaxDeclarator read_declarator(Parser *parser, DeclarationPlace place) {
    if (place == IN_NAMESPACE) return parse_declarator(parser, place);
    RETURN_SHARED(PIECE_DECLARATOR, parse_declarator(parser, place));
}

SyntaxTemplateParameter read_template_parameter(Parser *parser) {
    RETURN_SHARED(PIECE_PARAMETER, parse_template_parameter(parser));
}

SyntaxStatement read_statement_head(Parser *parser) {
    RETURN_SHARED(PIECE_STATEMENT, parse_statement_head(parser));
}

SyntaxInitializer read_initializer(Parser *parser) {
    RETURN_SHARED(PIECE_INITIALIZER, parse_initializer(parser));
}

SyntaxListedName read_base(Parser *parser) { RETURN_SHARED(PIECE_LISTED_NAME, parse_base(parser)); }

SyntaxListedName read_member_initializer(Parser *parser) {
    RETURN_SHARED(PIECE_LISTED_NAME, parse_member_initializer(parser));
}

SyntaxEnumerator read_enumerator(Parser *parser) {
    RETURN_SHARED(PIECE_ENUMERATOR, parse_enumerator(parser));
}

SyntaxType *read_type_id(Parser *parser) { RETURN_SHARED(PIECE_TYPE, parse_type(parser)); }

SyntaxExpr *read_expression(Parser *parser) { RETURN_SHARED(PIECE_EXPRESSION, parse_expression(parser)); }

// A template's syntax is shared, and its dependent types and values point into it.
void finish_reading(Parser *parser, SyntaxExpr *syntax) {
    const Context *context = &parser->sema->context;
    if (!context->scope->in_template && !context->is_binding && !parser->failed)
        parser_recycle(parser, syntax);
}
