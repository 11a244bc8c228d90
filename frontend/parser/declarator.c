// Declarators, parameters and type-ids.
#include "frontend/parser/grammar.h"

typedef enum DeclaratorForm {
    FORM_NAMED,
    FORM_PARAMETER, // with or without a name
    FORM_ABSTRACT,
} DeclaratorForm;

typedef struct DeclaratorParse {
    SyntaxDeclarator *result;
    DeclaratorForm form;
    bool may_have_initializer; // so a `(` outside all parentheses need not begin parameters
    bool enters_qualifier;
    void *entered;
    unsigned derivation_count;
} DeclaratorParse;

static SyntaxDerivation *begin_derivation(Parser *parser, DerivationKind kind) {
    SyntaxDerivation *derivation = syntax_new(parser, SyntaxDerivation);
    derivation->kind = kind;
    derivation->token = parser->token;
    return derivation;
}

// qualifiers: (qualifier | attributes)*
static uint32_t parse_qualifiers(Parser *parser, SyntaxAttribute **attributes) {
    for (uint32_t qualifiers = 0;; advance(parser)) {
        parse_attributes_into(parser, attributes);
        uint32_t qualifier = qualifier_of_keyword(peek(parser));
        if (!qualifier) return qualifiers;
        qualifiers |= qualifier;
    }
}

// pointer-operator: ('*' | '&' | '&&' | name '::' '*') qualifiers
static SyntaxDerivation *parse_pointer_operator(Parser *parser, SyntaxAttribute **attributes) {
    SyntaxDerivation *derivation;
    if (!in_cplusplus(parser) && !at(parser, TOKEN_STAR)) return NULL;
    if (at(parser, TOKEN_STAR)) {
        derivation = begin_derivation(parser, DERIVE_POINTER);
    } else if (at(parser, TOKEN_AMPERSAND)) {
        derivation = begin_derivation(parser, DERIVE_LVALUE_REFERENCE);
    } else if (at(parser, TOKEN_AND)) {
        derivation = begin_derivation(parser, DERIVE_RVALUE_REFERENCE);
    } else if (parser_at_name(parser) && begins_member_pointer(parser->token)) {
        derivation = begin_derivation(parser, DERIVE_MEMBER_POINTER);
        derivation->owner = parse_name(parser, NAME_TAKES_ARGUMENTS);
        parser_expect(parser, TOKEN_SCOPE);
    } else {
        return NULL;
    }
    advance(parser);
    derivation->qualifiers = parse_qualifiers(parser, attributes);
    return derivation;
}

// Appends at `link`, and returns the link after the last.
static SyntaxDerivation **parse_pointer_operators(Parser *parser, DeclaratorParse *parse,
                                                  SyntaxDerivation **link) {
    while ((*link = parse_pointer_operator(parser, &parse->result->attributes))) {
        link = &(*link)->next;
        parser_limit_nesting(parser, ++parse->derivation_count);
    }
    return link;
}

// array-suffix: '[' ('static' | qualifier)* (expression | '*')? ']'
static SyntaxDerivation *parse_array_suffix(Parser *parser, SyntaxAttribute **attributes) {
    SyntaxDerivation *array = begin_derivation(parser, DERIVE_ARRAY);
    bool outer = parser_open(parser, TOKEN_LEFT_BRACKET);
    do array->qualifiers |= parse_qualifiers(parser, attributes);
    while (!in_cplusplus(parser) && take(parser, TOKEN_STATIC));
    if (at(parser, TOKEN_STAR) && peek_second(parser) == TOKEN_RIGHT_BRACKET)
        advance(parser);
    else if (!at(parser, TOKEN_RIGHT_BRACKET))
        array->length = parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_BRACKET, outer);
    return array;
}

static void parse_declarator_into(Parser *parser, DeclaratorParse *parse);

static void parse_type_into(Parser *parser, SyntaxType *type, SpecifierContext context) {
    const Token *begin = parser->token;
    parse_specifiers(parser, &type->specifiers, context);
    DeclaratorForm form = context == SPECIFY_PARAMETER ? FORM_PARAMETER : FORM_ABSTRACT;
    parse_declarator_into(parser, &(DeclaratorParse){.result = &type->declarator, .form = form});
    type->range = range_from(parser, begin);
}

// parameter: specifiers (declarator | abstract-declarator)
SyntaxParameter *parse_parameter_without_default(Parser *parser) {
    SyntaxParameter *parameter = syntax_new(parser, SyntaxParameter);
    parse_type_into(parser, &parameter->type, SPECIFY_PARAMETER);
    if (parameter->type.declarator.is_pack)
        parameter->mentions = mentions_of_type(parser->unit->syntax, &parameter->type);
    return parameter;
}

// defaulted-parameter: parameter ('=' initializer)?
SyntaxParameter *parse_parameter(Parser *parser) {
    SyntaxParameter *parameter = parse_parameter_without_default(parser);
    if (!at(parser, TOKEN_ASSIGN)) return parameter;
    if (!in_cplusplus(parser)) parser_error(parser, parser->token, "C does not support default arguments");
    advance(parser);
    if (parser->failed) return parameter;
    parameter->default_value = parser->token;
    move_to(parser, skip_initializer(parser->token));
    if (parser->token == parameter->default_value) parser_error(parser, parser->token, "expected expression");
    return parameter;
}

static bool at_identifier_list(Parser *parser) {
    if (in_cplusplus(parser)) return false;
    if (at(parser, TOKEN_RIGHT_PAREN)) return true;
    if (!at(parser, TOKEN_IDENTIFIER) || parser->unit->grammar.lacks_identifier_lists) return false;
    TokenKind next = peek_second(parser);
    return (next == TOKEN_COMMA || next == TOKEN_RIGHT_PAREN) &&
           !is_type_class(parser_peek_name(parser).class);
}

// identifier-list: (identifier (',' identifier)*)?
static void parse_identifier_list(Parser *parser, SyntaxDerivation *function) {
    function->is_identifier_list = true;
    if (at(parser, TOKEN_RIGHT_PAREN)) return;
    do {
        SyntaxParameter *parameter = syntax_new(parser, SyntaxParameter);
        parameter->type.specifiers.token = parameter->type.declarator.token = parser->token;
        parameter->type.declarator.name = parse_plain_name(parser);
        parameter->type.range = parameter->type.declarator.name->range;
        syntax_push(parser, &function->parameters, parameter);
    } while (take(parser, TOKEN_COMMA));
}

static void note_parameter_name(Parser *parser, const SyntaxParameter *parameter) {
    const SyntaxName *name = parameter->type.declarator.name;
    if (name) parser_note_parameter(parser, name->identifier, CLASS_VALUE);
}

// parameter-list: (defaulted-parameter (',' defaulted-parameter)*)? ','? '...'?
static void parse_parameter_list(Parser *parser, SyntaxDerivation *function) {
    if (at(parser, TOKEN_RIGHT_PAREN)) return;
    while (!at(parser, TOKEN_ELLIPSIS)) {
        SyntaxParameter *parameter = parse_parameter(parser);
        syntax_push(parser, &function->parameters, parameter);
        note_parameter_name(parser, parameter);
        if (!take(parser, TOKEN_COMMA)) break;
    }
    function->is_variadic = take(parser, TOKEN_ELLIPSIS);
}

// parameters: '(' (identifier-list | parameter-list) ')'
static void parse_parameters(Parser *parser, SyntaxDerivation *function) {
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    if (at_identifier_list(parser))
        parse_identifier_list(parser, function);
    else
        parse_parameter_list(parser, function);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
}

SyntaxDerivation *parse_optional_parameters(Parser *parser) {
    SyntaxDerivation *function = begin_derivation(parser, DERIVE_FUNCTION);
    if (at(parser, TOKEN_LEFT_PAREN)) parse_parameters(parser, function);
    return function;
}

static void parse_noexcept_operand(Parser *parser, SyntaxDerivation *function) {
    if (!function->noexcept_operand || parser->failed) return;
    const Token *next = parser->token;
    TokenKind next_kind = peek(parser);
    move_to(parser, function->noexcept_operand - 1);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    function->noexcept_syntax = parse_conditional(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    move_to_split(parser, next, next_kind);
}

// exception-specification: 'noexcept' ('(' expression ')')? | 'throw' '(' types? ')'
static void parse_exception_specification(Parser *parser, SyntaxDerivation *function) {
    bool is_noexcept = at(parser, TOKEN_NOEXCEPT);
    if (!is_noexcept && !at(parser, TOKEN_THROW)) return;
    const Token *opening = advance(parser) + 1;
    function->exceptions = EXCEPTIONS_NONE;
    if ((is_noexcept && opening->kind != TOKEN_LEFT_PAREN) || !parser_expect(parser, TOKEN_LEFT_PAREN))
        return;
    move_to(parser, skip_token(opening));
    if (is_noexcept) {
        function->exceptions = EXCEPTIONS_CONDITIONAL;
        function->noexcept_operand = opening + 1;
    } else if (opening->partner > 1) {
        function->exceptions = EXCEPTIONS_SOME;
        function->thrown_types = opening + 1;
    }
}

// function-end: attributes exception-specification? attributes ('->' type-id)?
static void parse_function_end(Parser *parser, SyntaxDerivation *function, SyntaxAttribute **attributes) {
    parse_attributes_into(parser, attributes);
    parse_exception_specification(parser, function);
    parse_attributes_into(parser, attributes);
    if (!take(parser, TOKEN_ARROW)) return;
    parser_descend(parser);
    function->trailing_result = parse_bare_type(parser);
    parser_ascend(parser);
}

// [dcl.ambig.res]/1: what can be parameters is. Returns false, having taken nothing, for an initialiser.
static bool parse_parameters_if_any(Parser *parser, SyntaxDerivation *function) {
    const Token *opening = advance(parser);
    bool is_certain = at(parser, TOKEN_RIGHT_PAREN) || at(parser, TOKEN_ELLIPSIS) ||
                      begins_standard_attribute(parser->token) ||
                      skip_token(opening)->kind == TOKEN_LEFT_BRACE;
    Beginning beginning = is_certain ? BEGINS_TYPE : parser_look_ahead(parser, true);
    if (parser->failed) return false;
    move_to(parser, opening);
    if (beginning == BEGINS_TYPE) {
        parse_parameters(parser, function);
        return true;
    }
    Attempt attempt;
    if (beginning == BEGINS_EXPRESSION || !parser_begin_attempt(parser, &attempt, ATTEMPT_PARAMETERS))
        return false;
    parse_parameters(parser, function);
    return parser_end_attempt(parser, &attempt, true);
}

// function-suffix: parameters qualifiers ('&' | '&&')? function-end
static SyntaxDerivation *parse_function_suffix(Parser *parser, DeclaratorParse *parse,
                                               bool may_be_initializer) {
    SyntaxDerivation *function = begin_derivation(parser, DERIVE_FUNCTION);
    ParameterName *outer = parser->parameter_names;
    if (!may_be_initializer)
        parse_parameters(parser, function);
    else if (!parse_parameters_if_any(parser, function))
        function = NULL;
    if (function && in_cplusplus(parser)) {
        function->qualifiers = parse_qualifiers(parser, &parse->result->attributes);
        if (at(parser, TOKEN_AMPERSAND) || at(parser, TOKEN_AND)) function->reference = advance(parser)->kind;
        parse_function_end(parser, function, &parse->result->attributes);
        if (parse->form != FORM_NAMED) parse_noexcept_operand(parser, function);
    }
    parser->parameter_names = outer;
    return function;
}

// lambda-head: '<' template-parameter (',' template-parameter)* '>' requires-clause?
static void parse_lambda_head(Parser *parser, SyntaxLambda *lambda) {
    static const NameClass classes[] = {[PARAMETER_TYPE] = CLASS_TYPE,
                                        [PARAMETER_VALUE] = CLASS_VALUE,
                                        [PARAMETER_TEMPLATE] = CLASS_TYPE_TEMPLATE};
    bool outer = parser_open(parser, TOKEN_LESS);
    do {
        SyntaxTemplateParameter parameter = parse_template_parameter(parser);
        syntax_push(parser, &lambda->parameters, parameter);
        parser_note_parameter(parser, parameter.name, classes[parameter.kind]);
    } while (take(parser, TOKEN_COMMA));
    parser_close(parser, TOKEN_GREATER, outer);
    lambda->constraint = parse_requires_clause(parser);
}

static bool parse_lambda_specifier(Parser *parser, SyntaxLambda *lambda) {
    uint32_t flag = at(parser, TOKEN_MUTABLE)     ? SPECIFIER_MUTABLE
                    : at(parser, TOKEN_CONSTEXPR) ? SPECIFIER_CONSTEXPR
                    : at(parser, TOKEN_CONSTEVAL) ? SPECIFIER_CONSTEVAL
                                                  : 0;
    if (lambda->specifiers & flag)
        parser_error(parser, parser->token, "duplicate '%s'", token_spelling(parser->token));
    lambda->specifiers |= flag;
    return flag && advance(parser);
}

// lambda-declarator: lambda-head? attributes parameters? (specifier | attributes)* function-end
// requires-clause?
void parse_lambda_declarator(Parser *parser, SyntaxLambda *lambda) {
    ParameterName *outer = parser->parameter_names;
    parse_attributes_into(parser, &lambda->attributes);
    if (at(parser, TOKEN_LESS)) parse_lambda_head(parser, lambda);
    parse_attributes_into(parser, &lambda->attributes);
    lambda->function = parse_optional_parameters(parser);
    do parse_attributes_into(parser, &lambda->attributes);
    while (parse_lambda_specifier(parser, lambda));
    parse_function_end(parser, lambda->function, &lambda->attributes);
    lambda->function->constraint = parse_requires_clause(parser);
    parser->parameter_names = outer;
}

// structured-binding: '[' identifier (',' identifier)* ']'
static void parse_bindings(Parser *parser, SyntaxDeclarator *declarator) {
    advance(parser);
    do {
        const Token *name = parser_expect_identifier(parser);
        if (name) syntax_push(parser, &declarator->bindings, name);
    } while (take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_RIGHT_BRACKET);
}

static void parse_declarator_id(Parser *parser, DeclaratorParse *parse) {
    SyntaxDeclarator *declarator = parse->result;
    if (!in_cplusplus(parser) && !at(parser, TOKEN_IDENTIFIER))
        parser_error(parser, parser->token, "expected identifier or '('");
    if (at(parser, TOKEN_LEFT_BRACKET)) {
        parse_bindings(parser, declarator);
        return;
    }
    SyntaxName *name = declarator->name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    declarator->token = name->token;
    if (name->kind == NAME_DECLTYPE) parser_error(parser, name->token, "expected unqualified-id");
    if (!name->qualifier || !parse->enters_qualifier || parser->failed) return;
    parse->entered = oracle_enter(parser->sema, name->qualifier);
    declarator->is_cut_short = !parse->entered;
}

// Whether the `(` that comes next groups a declarator, rather than beginning an abstract function's
// parameters.
static bool at_grouping(Parser *parser, DeclaratorForm form) {
    if (!at(parser, TOKEN_LEFT_PAREN)) return false;
    if (form == FORM_NAMED) return true;
    const Token *opening = parser->token, *first = skip_attributes(opening + 1);
    if (is_pointer_operator(first->kind) || first->kind == TOKEN_LEFT_PAREN ||
        first->kind == TOKEN_LEFT_BRACKET)
        return true;
    if (in_cplusplus(parser) && begins_member_pointer(first)) return true;
    if (form == FORM_ABSTRACT) return false;
    if (first->kind == TOKEN_ELLIPSIS) return first[1].kind == TOKEN_IDENTIFIER;
    if (first->kind != TOKEN_IDENTIFIER || (first[1].kind != TOKEN_RIGHT_PAREN && !is_opening(first[1].kind)))
        return false;
    // C17 6.7.6.3p11: a typedef's name is taken as such.
    move_to(parser, first);
    bool is_type = is_type_class(parser_peek_name(parser).class);
    move_to(parser, opening);
    return !is_type;
}

// suffixes: (array-suffix | function-suffix | attributes)*. Each applies before those to its left.
static void parse_suffixes(Parser *parser, DeclaratorParse *parse, SyntaxDerivation **link,
                           bool is_outermost) {
    for (;;) {
        parse_attributes_into(parser, &parse->result->attributes);
        SyntaxDerivation *suffix = NULL;
        if (at(parser, TOKEN_LEFT_BRACKET))
            suffix = parse_array_suffix(parser, &parse->result->attributes);
        else if (at(parser, TOKEN_LEFT_PAREN))
            suffix = parse_function_suffix(parser, parse, is_outermost && parse->may_have_initializer);
        if (!suffix) return;
        suffix->next = *link;
        *link = suffix;
        parser_limit_nesting(parser, ++parse->derivation_count);
    }
}

// declarator: attributes pointer-operator* ('(' declarator ')' | '...'? declarator-id?) suffixes
static void parse_nested_declarator(Parser *parser, DeclaratorParse *parse, SyntaxDerivation **link,
                                    bool is_outermost) {
    SyntaxDeclarator *declarator = parse->result;
    parse_attributes_into(parser, &declarator->attributes);
    link = parse_pointer_operators(parser, parse, link);
    if (parse->form == FORM_PARAMETER && in_cplusplus(parser) && take(parser, TOKEN_ELLIPSIS))
        declarator->is_pack = true;
    declarator->token = parser->token;
    if (at_grouping(parser, parse->form)) {
        advance(parser);
        parser_descend(parser);
        parse_nested_declarator(parser, parse, link, false);
        parser_ascend(parser);
        if (!declarator->is_cut_short) parser_expect(parser, TOKEN_RIGHT_PAREN);
    } else if (parse->form == FORM_NAMED) {
        parse_declarator_id(parser, parse);
    } else if (parse->form == FORM_PARAMETER && at(parser, TOKEN_IDENTIFIER)) {
        declarator->name = parse_plain_name(parser);
    }
    if (!declarator->is_cut_short) parse_suffixes(parser, parse, link, is_outermost);
}

static void parse_trailing_constraint(Parser *parser, const SyntaxDeclarator *declarator) {
    SyntaxDerivation *function = declarator->derivations;
    while (function && function->next) function = function->next;
    if (!function || function->kind != DERIVE_FUNCTION) {
        parser_error(parser, parser->token, "only a function can have a trailing requires-clause");
        return;
    }
    ParameterName *outer = parser->parameter_names;
    list_each(parameter, function->parameters) note_parameter_name(parser, parameter);
    function->constraint = parse_requires_clause(parser);
    parser->parameter_names = outer;
}

static void parse_declarator_into(Parser *parser, DeclaratorParse *parse) {
    parse_nested_declarator(parser, parse, &parse->result->derivations, true);
    if (parse->form == FORM_NAMED && at(parser, TOKEN_REQUIRES))
        parse_trailing_constraint(parser, parse->result);
    if (parse->entered) oracle_leave(parser->sema, parse->entered);
}

// declarator-end: ('asm' '(' string ')' | 'override' | 'final' | attributes)*
static void parse_declarator_end(Parser *parser, SyntaxDeclarator *declarator, DeclarationPlace place) {
    bool is_member = place == IN_CLASS && in_cplusplus(parser);
    while (!parser->failed) {
        const Token *token = parser->token;
        if (token->kind == TOKEN_ASM) {
            parse_keyword_attribute(parser, &declarator->attributes, "asm", true);
        } else if (is_member && is_spelt(token, "override")) {
            declarator->is_override = take(parser, TOKEN_IDENTIFIER);
        } else if (is_member && (is_spelt(token, "final") || is_spelt(token, "__final"))) {
            declarator->is_final = take(parser, TOKEN_IDENTIFIER);
        } else {
            return;
        }
        parse_attributes_into(parser, &declarator->attributes);
    }
}

SyntaxDeclarator parse_declarator(Parser *parser, DeclarationPlace place) {
    SyntaxDeclarator declarator = {.token = parser->token};
    if (place == IN_CLASS && at(parser, TOKEN_COLON)) return declarator;
    DeclaratorParse parse = {
        .result = &declarator,
        .form = FORM_NAMED,
        .may_have_initializer = in_cplusplus(parser) && place != IN_CLASS,
        .enters_qualifier = place != IN_BLOCK,
    };
    parse_declarator_into(parser, &parse);
    if (!declarator.is_cut_short) parse_declarator_end(parser, &declarator, place);
    return declarator;
}

// type-id: specifiers abstract-declarator
SyntaxType *parse_type(Parser *parser) {
    SyntaxType *type = syntax_new(parser, SyntaxType);
    parse_type_into(parser, type, SPECIFY_TYPE);
    return type;
}

SyntaxType *parse_bare_type(Parser *parser) {
    SyntaxType *type = syntax_new(parser, SyntaxType);
    parse_type_into(parser, type, SPECIFY_BARE_TYPE);
    return type;
}

// conversion-type: specifiers pointer-operator*
// new-type: specifiers pointer-operator* array-suffix*
static SyntaxType *parse_type_without_parentheses(Parser *parser, SpecifierContext context) {
    SyntaxType *type = syntax_new(parser, SyntaxType);
    const Token *begin = parser->token;
    parse_specifiers(parser, &type->specifiers, context);
    DeclaratorParse parse = {.result = &type->declarator};
    SyntaxDerivation **link = parse_pointer_operators(parser, &parse, &type->declarator.derivations);
    type->declarator.token = parser->token;
    while (context != SPECIFY_CONVERSION && at(parser, TOKEN_LEFT_BRACKET)) {
        SyntaxDerivation *array = parse_array_suffix(parser, &type->declarator.attributes);
        array->next = *link;
        *link = array;
        parser_limit_nesting(parser, ++parse.derivation_count);
    }
    type->range = range_from(parser, begin);
    return type;
}

SyntaxType *parse_conversion_type(Parser *parser) {
    return parse_type_without_parentheses(parser, SPECIFY_CONVERSION);
}

SyntaxType *parse_new_type(Parser *parser) {
    return parse_type_without_parentheses(parser, SPECIFY_BARE_TYPE);
}
