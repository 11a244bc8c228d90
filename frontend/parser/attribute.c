// GNU and C++11 attributes, and the keywords that stand for one. Their arguments stay tokens.
#include "frontend/parser/grammar.h"

static Identifier *without_underscores(Parser *parser, Identifier *name) {
    bool is_wrapped =
        name->length > 4 && !strncmp(name->text, "__", 2) && !strcmp(name->text + name->length - 2, "__");
    return is_wrapped ? intern_bytes(parser->unit, name->text + 2, name->length - 4) : name;
}

static SyntaxAttribute **end_of_list(SyntaxAttribute **list) {
    while (*list) list = &(*list)->next;
    return list;
}

static SyntaxAttribute *append(Parser *parser, SyntaxAttribute **list, Identifier *name, const Token *token) {
    SyntaxAttribute *attribute = syntax_new(parser, SyntaxAttribute);
    attribute->name = name;
    attribute->token = token;
    *end_of_list(list) = attribute;
    return attribute;
}

static void take_arguments(Parser *parser, SyntaxAttribute *attribute) {
    const Token *opening = parser->token;
    if (!parser_expect(parser, TOKEN_LEFT_PAREN)) return;
    attribute->arguments = (TokenRange){opening + 1, opening + opening->partner};
    move_to(parser, skip_token(opening));
}

void parse_keyword_attribute(Parser *parser, SyntaxAttribute **list, const char *name, bool has_arguments) {
    SyntaxAttribute *attribute = append(parser, list, intern(parser->unit, name), advance(parser));
    if (has_arguments) take_arguments(parser, attribute);
}

// attribute-list: attribute? (',' attribute?)*
// attribute: (word '::')? word ('(' tokens ')')? '...'?
static void parse_attribute_list(Parser *parser, SyntaxAttribute **list) {
    do {
        if (!is_word(peek(parser))) continue;
        if (peek_second(parser) == TOKEN_SCOPE && is_word(parser->token[2].kind))
            move_to(parser, parser->token + 2);
        const Token *token = advance(parser);
        list = end_of_list(list);
        SyntaxAttribute *attribute =
            append(parser, list, without_underscores(parser, token->identifier), token);
        if (at(parser, TOKEN_LEFT_PAREN)) take_arguments(parser, attribute);
        take(parser, TOKEN_ELLIPSIS);
    } while (take(parser, TOKEN_COMMA));
}

// gnu-attributes: ('__attribute__' '(' '(' attribute-list ')' ')')*
void parse_gnu_attributes_into(Parser *parser, SyntaxAttribute **list) {
    while (take(parser, TOKEN_ATTRIBUTE)) {
        parser_expect(parser, TOKEN_LEFT_PAREN);
        parser_expect(parser, TOKEN_LEFT_PAREN);
        list = end_of_list(list);
        parse_attribute_list(parser, list);
        parser_expect(parser, TOKEN_RIGHT_PAREN);
        parser_expect(parser, TOKEN_RIGHT_PAREN);
    }
}

// standard-attributes: '[' '[' ('using' identifier ':')? attribute-list ']' ']'
static void parse_standard_attributes(Parser *parser, SyntaxAttribute **list) {
    move_to(parser, parser->token + 2);
    if (take(parser, TOKEN_USING)) {
        parser_expect_identifier(parser);
        parser_expect(parser, TOKEN_COLON);
    }
    parse_attribute_list(parser, list);
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
}

void parse_attributes_into(Parser *parser, SyntaxAttribute **list) {
    for (;;) {
        switch (peek(parser)) {
        case TOKEN_ATTRIBUTE: parse_gnu_attributes_into(parser, list); break;
        case TOKEN_ALIGNAS: parse_keyword_attribute(parser, list, "aligned", true); break;
        case TOKEN_NOINLINE: parse_keyword_attribute(parser, list, "noinline", false); break;
        case TOKEN_LEFT_BRACKET:
            if (!begins_standard_attribute(parser->token)) return;
            parse_standard_attributes(parser, list);
            break;
        default: return;
        }
    }
}

SyntaxAttribute *parse_attributes(Parser *parser) {
    SyntaxAttribute *list = NULL;
    parse_attributes_into(parser, &list);
    return list;
}
