// Tells types and declarations from expressions ([stmt.ambig], [dcl.ambig.res]). The first name nearly always
// decides; only a type followed by `(` needs an attempt.
#include "frontend/parser/grammar.h"

static Beginning beginning_before(const Parser *parser, TokenKind next) {
    if (!in_cplusplus(parser)) return BEGINS_TYPE;
    if (next == TOKEN_LEFT_BRACE) return BEGINS_EXPRESSION;
    return next == TOKEN_LEFT_PAREN ? BEGINS_EITHER : BEGINS_TYPE;
}

// Whether a name that lookup did not find was meant as a type, to judge by what follows it.
static bool is_meant_as_type(PeekedName peeked, bool in_declaration) {
    const Token *next = peeked.next;
    if (peeked.next_kind == TOKEN_IDENTIFIER || qualifier_of_keyword(peeked.next_kind)) return true;
    if (peeked.class != CLASS_UNDECLARED || !is_pointer_operator(peeked.next_kind)) return false;
    while (is_pointer_operator(next->kind)) next++;
    return in_declaration || next->kind == TOKEN_RIGHT_PAREN || next->kind == TOKEN_COMMA ||
           begins_with_greater(next->kind);
}

Beginning parser_look_ahead(Parser *parser, bool in_declaration) {
    while (take(parser, TOKEN_EXTENSION)) continue;
    TokenKind kind = peek(parser);
    const Token *token = parser->token;
    if (kind == TOKEN_DECLTYPE && token[1].kind == TOKEN_LEFT_PAREN && token[2].kind == TOKEN_AUTO)
        return BEGINS_TYPE;
    if (kind == TOKEN_TYPENAME || parser_at_name(parser)) {
        PeekedName peeked = parser_peek_name(parser);
        if (is_type_class(peeked.class)) return beginning_before(parser, peeked.next_kind);
        if (peeked.class == CLASS_CONCEPT && parser_at_constraint(parser, true)) return BEGINS_TYPE;
        bool is_unknown = peeked.class == CLASS_UNDECLARED || peeked.class == CLASS_DEPENDENT;
        return is_unknown && is_meant_as_type(peeked, in_declaration) ? BEGINS_TYPE : BEGINS_EXPRESSION;
    }
    if (is_basic_type_keyword(kind)) return beginning_before(parser, token[1].kind);
    if ((kind == TOKEN_TYPEOF || kind == TOKEN_UNDERLYING_TYPE) && token[1].kind == TOKEN_LEFT_PAREN)
        return beginning_before(parser, skip_token(token + 1)->kind);
    return is_specifier_keyword(kind) ? BEGINS_TYPE : BEGINS_EXPRESSION;
}

static bool is_function_type(const SyntaxType *type) {
    const SyntaxDerivation *last = type->declarator.derivations;
    while (last && last->next) last = last->next;
    return last && last->kind == DERIVE_FUNCTION;
}

static bool at_end_of_argument(const Parser *parser) {
    TokenKind kind = peek(parser);
    return kind == TOKEN_COMMA || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_ELLIPSIS ||
           (parser->in_template_arguments && begins_with_greater(kind));
}

SyntaxType *parse_type_if_any(Parser *parser) {
    Beginning beginning = parser_look_ahead(parser, false);
    if (beginning == BEGINS_TYPE) return parse_type(parser);
    Attempt attempt;
    if (beginning == BEGINS_EXPRESSION || !parser_begin_attempt(parser, &attempt, ATTEMPT_TYPE)) return NULL;
    SyntaxType *type = parse_type(parser);
    return parser_end_attempt(parser, &attempt, at_end_of_argument(parser)) ? type : NULL;
}

// `(name) operand`, where the name was not found.
static bool at_cast_to_unknown_type(Parser *parser) {
    if (!at(parser, TOKEN_IDENTIFIER) || peek_second(parser) != TOKEN_RIGHT_PAREN) return false;
    TokenKind operand = parser->token[2].kind;
    return (operand == TOKEN_IDENTIFIER || operand == TOKEN_NUMBER) &&
           parser_peek_name(parser).class == CLASS_UNDECLARED;
}

SyntaxType *parse_parenthesized_type_if_any(Parser *parser, bool is_cast) {
    if (!at(parser, TOKEN_LEFT_PAREN)) return NULL;
    const Token *opening = parser->token;
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    Beginning beginning = parser_look_ahead(parser, false);
    SyntaxType *type = NULL;
    Attempt attempt;
    if (beginning == BEGINS_TYPE || (is_cast && at_cast_to_unknown_type(parser))) {
        type = parse_type(parser);
    } else if (beginning == BEGINS_EITHER && parser_begin_attempt(parser, &attempt, ATTEMPT_TYPE)) {
        type = parse_type(parser);
        bool fits = at(parser, TOKEN_RIGHT_PAREN) && !(is_cast && is_function_type(type));
        if (!parser_end_attempt(parser, &attempt, fits)) type = NULL;
    }
    if (type) {
        parser_close(parser, TOKEN_RIGHT_PAREN, outer);
        return type;
    }
    parser_ascend(parser);
    parser->in_template_arguments = outer;
    if (!parser->failed) move_to(parser, opening);
    return NULL;
}

static bool at_end_of_declarator(const Parser *parser, bool is_condition) {
    TokenKind kind = peek(parser);
    if (kind == TOKEN_ASSIGN || kind == TOKEN_LEFT_BRACE) return true;
    if (kind == TOKEN_LEFT_PAREN) kind = skip_token(parser->token)->kind;
    return !is_condition && (kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA || kind == TOKEN_COLON);
}

static bool at_declaration(Parser *parser, bool is_condition) {
    Beginning beginning = parser_look_ahead(parser, !is_condition);
    Attempt attempt;
    if (beginning != BEGINS_EITHER) return beginning == BEGINS_TYPE;
    if (!parser_begin_attempt(parser, &attempt, ATTEMPT_DECLARATION)) return false;
    SyntaxSpecifiers specifiers = {0};
    parse_specifiers(parser, &specifiers, SPECIFY_LOCAL);
    SyntaxName *name = parse_declarator(parser, IN_BLOCK).name;
    bool fits = name && !name->qualifier && !name->has_arguments && name->kind == NAME_PLAIN &&
                at_end_of_declarator(parser, is_condition);
    if (!parser_end_attempt(parser, &attempt, fits)) return false;
    parser_rewind(parser, &attempt);
    return true;
}

bool parser_at_declaration(Parser *parser) { return at_declaration(parser, false); }

bool parser_at_condition_declaration(Parser *parser) {
    if (!in_cplusplus(parser) || parser->failed) return false;
    return begins_standard_attribute(parser->token) || at_declaration(parser, true);
}
