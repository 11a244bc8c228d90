// Names, with their qualifiers and template arguments.
#include "frontend/parser/grammar.h"

bool parser_at_name(const Parser *parser) {
    switch (peek(parser)) {
    case TOKEN_IDENTIFIER:
    case TOKEN_OPERATOR:
    case TOKEN_DECLTYPE: return true;
    case TOKEN_SCOPE:
        return in_cplusplus(parser) && peek_second(parser) != TOKEN_NEW &&
               peek_second(parser) != TOKEN_DELETE;
    default: return false;
    }
}

void parser_note_parameter(Parser *parser, const Identifier *name, NameClass class) {
    ParameterName *known = syntax_new(parser, ParameterName);
    *known = (ParameterName){name, class, parser->parameter_names};
    parser->parameter_names = known;
}

static const ParameterName *find_parameter(const Parser *parser, const Identifier *name, bool is_qualifier) {
    const ParameterName *known = parser->parameter_names;
    while (known && (known->name != name || (is_qualifier && known->class == CLASS_VALUE)))
        known = known->previous;
    return known;
}

typedef struct ParameterSearch {
    NameVisitor visitor;
    const Parser *parser;
} ParameterSearch;

static bool is_parameter(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    return find_parameter(((ParameterSearch *)visitor)->parser, name->identifier, is_qualifier);
}

static bool is_unknown_qualifier(const Parser *parser, const SyntaxName *qualifier) {
    ParameterSearch search = {{.name = is_parameter}, parser};
    return (parser->parameter_names && visit_name(&search.visitor, qualifier)) ||
           (parser->in_constraint && oracle_mentions_parameter(parser->sema, qualifier));
}

NameClass parser_classify(Parser *parser, SyntaxName *name) {
    if (parser->failed) return CLASS_UNDECLARED;
    if (name->kind == NAME_DECLTYPE) return CLASS_TYPE;
    if (name->kind != NAME_PLAIN) return CLASS_VALUE;
    if (!name->qualifier) {
        const ParameterName *parameter = find_parameter(parser, name->identifier, false);
        return parameter ? parameter->class : oracle_classify(parser->sema, name);
    }
    NameClass class =
        is_unknown_qualifier(parser, name->qualifier) ? CLASS_DEPENDENT : oracle_classify(parser->sema, name);
    bool names_template = name->token[-1].kind == TOKEN_TEMPLATE && !name->has_arguments;
    return class == CLASS_DEPENDENT && names_template ? CLASS_TYPE_TEMPLATE : class;
}

// template-argument: (type-id | conditional-expression) '...'?
SyntaxExpr *parse_template_argument(Parser *parser) {
    bool outer = parser->in_template_arguments;
    parser->in_template_arguments = true;
    parser_descend(parser);
    SyntaxType *type = parse_type_if_any(parser);
    SyntaxExpr *argument = type                           ? syntax_of_type(parser, type)
                           : at(parser, TOKEN_LEFT_BRACE) ? parse_braces(parser)
                                                          : parse_conditional(parser);
    parser_ascend(parser);
    parser->in_template_arguments = outer;
    return parse_expansion_of(parser, argument);
}

// template-arguments: '<' (template-argument (',' template-argument)*)? '>'
static void parse_template_arguments(Parser *parser, SyntaxName *name) {
    advance(parser);
    if (!begins_with_greater(peek(parser))) {
        do syntax_push(parser, &name->arguments, parse_template_argument(parser));
        while (take(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_GREATER);
    name->has_arguments = true;
    name->range.end = parser->token;
}

static Identifier *intern_operator(Parser *parser, const char *first, const char *second) {
    return intern(parser->unit, arena_format(parser->unit->syntax, "operator%s%s", first, second));
}

// literal-operator: '""' identifier, with or without a space between
static Identifier *parse_literal_operator(Parser *parser) {
    const Token *string = advance(parser);
    const char *spelling = string->identifier->text;
    if (strncmp(spelling, "\"\"", 2) != 0)
        parser_error(parser, string, "string literal after 'operator' must be '\"\"'");
    else if (!spelling[2] && is_word(peek(parser)))
        return intern_operator(parser, spelling, advance(parser)->identifier->text);
    else if (!spelling[2])
        parser_error(parser, parser->token, "expected identifier");
    return intern_operator(parser, spelling, "");
}

static bool take_empty_brackets(Parser *parser, TokenKind opening) {
    if (!at(parser, opening) || parser->token->partner != 1) return false;
    move_to(parser, parser->token + 2);
    return true;
}

static bool is_overloadable(TokenKind kind) {
    return (is_fold_operator(kind) && kind != TOKEN_DOT_STAR) || kind == TOKEN_ARROW ||
           kind == TOKEN_SPACESHIP || kind == TOKEN_PLUS_PLUS || kind == TOKEN_MINUS_MINUS ||
           kind == TOKEN_TILDE || kind == TOKEN_NOT;
}

// operator-name: 'operator' (punctuator | '()' | '[]' | ('new' | 'delete') '[]'? | literal-operator | type)
static void parse_operator_name(Parser *parser, SyntaxName *name) {
    advance(parser);
    TokenKind kind = peek(parser);
    if (kind == TOKEN_NEW || kind == TOKEN_DELETE) {
        advance(parser);
        bool is_array = take_empty_brackets(parser, TOKEN_LEFT_BRACKET);
        name->identifier =
            intern_operator(parser, kind == TOKEN_NEW ? " new" : " delete", is_array ? "[]" : "");
    } else if (take_empty_brackets(parser, TOKEN_LEFT_PAREN)) {
        name->identifier = intern_operator(parser, "()", "");
    } else if (take_empty_brackets(parser, TOKEN_LEFT_BRACKET)) {
        name->identifier = intern_operator(parser, "[]", "");
    } else if (take(parser, TOKEN_CO_AWAIT)) {
        name->identifier = intern_operator(parser, " co_await", "");
    } else if (kind == TOKEN_STRING) {
        name->identifier = parse_literal_operator(parser);
    } else if (is_overloadable(kind)) {
        advance(parser);
        name->identifier = intern_operator(parser, token_kind_spelling(kind), "");
    } else {
        name->kind = NAME_CONVERSION;
        parser_descend(parser);
        name->type = parse_conversion_type(parser);
        parser_ascend(parser);
    }
}

static SyntaxName *begin_name(Parser *parser, SyntaxName *qualifier) {
    SyntaxName *name = syntax_new_name(parser);
    name->qualifier = qualifier;
    name->token = parser->token;
    name->range.begin = qualifier ? qualifier->range.begin : parser->token;
    return name;
}

static void parse_identifier_part(Parser *parser, SyntaxName *name) {
    if (at(parser, TOKEN_IDENTIFIER)) {
        name->identifier = advance(parser)->identifier;
        return;
    }
    parser_error(parser, parser->token,
                 in_cplusplus(parser) ? "expected unqualified-id" : "expected identifier");
    name->identifier = intern(parser->unit, "<error>");
}

SyntaxName *parse_plain_name(Parser *parser) {
    SyntaxName *name = begin_name(parser, NULL);
    parse_identifier_part(parser, name);
    name->range.end = parser->token;
    return name;
}

// decltype-specifier: 'decltype' '(' expression ')'
static void parse_decltype_part(Parser *parser, SyntaxName *name) {
    advance(parser);
    name->kind = NAME_DECLTYPE;
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    name->operand = parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
}

// destructor-name: '~' (identifier template-arguments? | decltype-specifier)
static void parse_destructor_part(Parser *parser, SyntaxName *name) {
    advance(parser);
    name->kind = NAME_DESTRUCTOR;
    SyntaxName *destroyed = name->destroyed = begin_name(parser, NULL);
    if (at(parser, TOKEN_DECLTYPE)) {
        parse_decltype_part(parser, destroyed);
    } else {
        if (!at(parser, TOKEN_IDENTIFIER))
            parser_error(parser, parser->token, "expected a class name after '~' to name a destructor");
        parse_identifier_part(parser, destroyed);
        if (at(parser, TOKEN_LESS)) parse_template_arguments(parser, destroyed);
    }
    destroyed->range.end = parser->token;
}

// name-part: identifier | operator-name | destructor-name | decltype-specifier
static SyntaxName *parse_name_part(Parser *parser, SyntaxName *qualifier) {
    SyntaxName *name = begin_name(parser, qualifier);
    if (at(parser, TOKEN_OPERATOR))
        parse_operator_name(parser, name);
    else if (at(parser, TOKEN_TILDE))
        parse_destructor_part(parser, name);
    else if (at(parser, TOKEN_DECLTYPE) && !qualifier)
        parse_decltype_part(parser, name);
    else
        parse_identifier_part(parser, name);
    name->range.end = parser->token;
    return name;
}

static bool at_angle_after(const Parser *parser, const SyntaxName *name) {
    return at(parser, TOKEN_LESS) && name->kind == NAME_PLAIN;
}

// [temp.names]/3. What is undeclared may yet be found by its arguments, or else is reported best as a
// template.
static bool is_template_name(Parser *parser, SyntaxName *name) {
    NameClass class = parser_classify(parser, name);
    if (class == CLASS_TYPE_TEMPLATE || class == CLASS_VALUE_TEMPLATE || class == CLASS_CONCEPT) return true;
    if (class != CLASS_UNDECLARED && class != CLASS_DEPENDENT) return false;
    const Token *end = skip_angles(parser->token);
    return end && (class == CLASS_UNDECLARED || end->kind == TOKEN_SCOPE);
}

static bool can_qualify(const Parser *parser, const SyntaxName *name) {
    return at(parser, TOKEN_SCOPE) && peek_second(parser) != TOKEN_STAR &&
           (name->token->kind == TOKEN_IDENTIFIER || name->kind == NAME_DECLTYPE);
}

// qualified-parts: 'template'? name-part template-arguments? ('::' qualified-parts)?
static SyntaxName *parse_parts(Parser *parser, SyntaxName *name, NameContext context) {
    for (unsigned count = 1;; count++) {
        bool is_template = name && take(parser, TOKEN_TEMPLATE);
        name = parse_name_part(parser, name);
        if (at_angle_after(parser, name) &&
            (is_template || context == NAME_TAKES_ARGUMENTS || is_template_name(parser, name)))
            parse_template_arguments(parser, name);
        if (!can_qualify(parser, name)) return name;
        advance(parser);
        parser_limit_nesting(parser, count);
    }
}

static SyntaxName *take_peeked_name(Parser *parser) {
    PeekedName peeked = parser->peeked;
    parser->peeked.name = NULL;
    move_to_split(parser, peeked.next, peeked.next_kind);
    return peeked.name;
}

static bool has_peeked_at(const Parser *parser, const Token *token) {
    return parser->peeked.name && parser->peeked.name->range.begin == token && !parser->failed;
}

// name: '::'? qualified-parts
SyntaxName *parse_name(Parser *parser, NameContext context) {
    if (has_peeked_at(parser, parser->token) && parser->peeked.follows_typename == (context != NAME_ANYWHERE))
        return take_peeked_name(parser);
    if (!in_cplusplus(parser)) return parse_plain_name(parser);
    SyntaxName *root = NULL;
    if (at(parser, TOKEN_SCOPE)) {
        root = begin_name(parser, NULL);
        root->kind = NAME_ROOT;
        root->range.end = advance(parser) + 1;
    }
    return parse_parts(parser, root, context);
}

PeekedName parser_peek_name(Parser *parser) {
    const Token *start = parser->token;
    bool follows_typename = at(parser, TOKEN_TYPENAME);
    if (has_peeked_at(parser, start + follows_typename)) return parser->peeked;
    if (follows_typename) advance(parser);
    PeekedName peeked = {.follows_typename = follows_typename};
    peeked.name = parse_name(parser, follows_typename ? NAME_TAKES_ARGUMENTS : NAME_ANYWHERE);
    peeked.class = follows_typename ? CLASS_TYPE : parser_classify(parser, peeked.name);
    peeked.next = parser->token;
    peeked.next_kind = peek(parser);
    if (parser->failed) return peeked;
    move_to(parser, start);
    parser->peeked = peeked;
    return peeked;
}

static bool is_member_template(Parser *parser, SyntaxExpr *object, bool is_arrow, const Token *member) {
    if (!may_be_member_arguments(parser->token)) return false;
    ParameterSearch search = {{.name = is_parameter}, parser};
    if (member->kind == TOKEN_OPERATOR ||
        (parser->parameter_names && visit_expression(&search.visitor, object)))
        return true;
    const Token *end = skip_angles(parser->token);
    return (end && end->kind == TOKEN_SCOPE) ||
           oracle_is_member_template(parser->sema, object, is_arrow, member);
}

// For a dependent object only the tokens could tell, and `p->size < static_cast<int>(n)` looks the same to
// them.
static void try_template_arguments(Parser *parser, SyntaxName *name) {
    Attempt attempt;
    SyntaxName plain = *name;
    if (!parser_begin_attempt(parser, &attempt, ATTEMPT_ARGUMENTS)) return;
    parse_template_arguments(parser, name);
    if (!parser_end_attempt(parser, &attempt, true)) *name = plain;
}

// member-name: 'template'? name, where the first part is looked up in the object's class
SyntaxName *parse_member_name(Parser *parser, SyntaxExpr *object, bool is_arrow) {
    if (!in_cplusplus(parser)) return parse_plain_name(parser);
    if (at(parser, TOKEN_SCOPE)) return parse_name(parser, NAME_ANYWHERE);
    bool is_template = take(parser, TOKEN_TEMPLATE);
    SyntaxName *name = parse_name_part(parser, NULL);
    if (at_angle_after(parser, name) && is_template)
        parse_template_arguments(parser, name);
    else if (at_angle_after(parser, name) && is_member_template(parser, object, is_arrow, name->token))
        try_template_arguments(parser, name);
    if (!can_qualify(parser, name)) return name;
    advance(parser);
    return parse_parts(parser, name, NAME_ANYWHERE);
}
