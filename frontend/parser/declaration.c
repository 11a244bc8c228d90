// The heads of declarations, and the items of their lists.
#include "frontend/parser/grammar.h"

// initializer: '=' assignment | arguments | braces
SyntaxInitializer parse_initializer(Parser *parser) {
    SyntaxInitializer initializer = {0};
    if (take(parser, TOKEN_ASSIGN)) {
        initializer.kind = INITIALIZER_EQUALS;
        syntax_push(parser, &initializer.arguments, parse_assignment(parser));
    } else if (at(parser, TOKEN_LEFT_PAREN) && in_cplusplus(parser)) {
        initializer.kind = INITIALIZER_PARENTHESES;
        initializer.arguments = parse_arguments(parser);
    } else if (at(parser, TOKEN_LEFT_BRACE) && in_cplusplus(parser)) {
        initializer.kind = INITIALIZER_BRACES;
        syntax_push(parser, &initializer.arguments, parse_braces(parser));
    }
    return initializer;
}

// Takes the `...` that may end the item.
static SyntaxListedName finish_listed_name(Parser *parser, SyntaxListedName item) {
    item.is_pack = take(parser, TOKEN_ELLIPSIS);
    if (parser->failed) return (SyntaxListedName){0};
    if (!item.is_pack) return item;
    item.mentions = mentions_of_name(parser->unit->syntax, item.name);
    list_each(argument, item.initializer.arguments)
        mentions_in_expression(parser->unit->syntax, &item.mentions, argument);
    return item;
}

static bool is_access_keyword(TokenKind kind) {
    return kind == TOKEN_PUBLIC || kind == TOKEN_PROTECTED || kind == TOKEN_PRIVATE;
}

static SyntaxName *parse_class_name(Parser *parser, const char *expected) {
    if (!parser_at_name(parser)) parser_error(parser, parser->token, "expected %s", expected);
    SyntaxName *name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    if (name->token->kind != TOKEN_IDENTIFIER && name->kind != NAME_DECLTYPE)
        parser_error(parser, name->token, "expected %s", expected);
    return name;
}

// base: attributes 'virtual'? access? 'virtual'? name '...'?
SyntaxListedName parse_base(Parser *parser) {
    SyntaxListedName base = {0};
    parse_attributes(parser);
    base.is_virtual = take(parser, TOKEN_VIRTUAL);
    if (is_access_keyword(peek(parser))) base.access = advance(parser)->kind;
    if (!base.is_virtual) base.is_virtual = take(parser, TOKEN_VIRTUAL);
    base.name = parse_class_name(parser, "class name");
    return finish_listed_name(parser, base);
}

// member-initializer: name (arguments | braces) '...'?
SyntaxListedName parse_member_initializer(Parser *parser) {
    SyntaxListedName item = {.name = parse_class_name(parser, "class member or base class name")};
    if (!at(parser, TOKEN_LEFT_PAREN) && !at(parser, TOKEN_LEFT_BRACE))
        parser_error(parser, parser->token, "expected '(' or '{'");
    item.initializer = parse_initializer(parser);
    return finish_listed_name(parser, item);
}

// enumerator: identifier attributes ('=' conditional)?
SyntaxEnumerator parse_enumerator(Parser *parser) {
    SyntaxEnumerator enumerator = {.token = parser_expect_identifier(parser)};
    enumerator.attributes = parse_attributes(parser);
    if (take(parser, TOKEN_ASSIGN)) enumerator.value = parse_conditional(parser);
    return parser->failed ? (SyntaxEnumerator){0} : enumerator;
}

// `typename T::U N` and `class C *p` declare values.
static bool at_type_parameter(const Parser *parser) {
    if (!at(parser, TOKEN_CLASS) && !at(parser, TOKEN_TYPENAME)) return false;
    const Token *token = parser->token + 1;
    if (token->kind == TOKEN_IDENTIFIER) token++;
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_ASSIGN || token->kind == TOKEN_ELLIPSIS ||
           begins_with_greater(token->kind);
}

// template-head: 'template' '<' tokens '>'
static void skip_template_head(Parser *parser) {
    const Token *opening = advance(parser) + 1;
    if (!parser_expect(parser, TOKEN_LESS)) return;
    const Token *end = skip_angles(opening);
    if (end) move_to(parser, end->kind == TOKEN_REQUIRES ? skip_requires_clause(end) : end);
    if (!end || !at_type_parameter(parser))
        parser_error(parser, parser->token,
                     "template template parameter requires 'class' after the parameter list");
}

// type-parameter: (template-head? ('class' | 'typename') | concept) '...'? identifier? ('=' (type-id |
// name))?
static SyntaxTemplateParameter parse_type_parameter(Parser *parser) {
    SyntaxTemplateParameter parameter = {.kind = PARAMETER_TYPE};
    if (at(parser, TOKEN_TEMPLATE)) {
        parameter = (SyntaxTemplateParameter){.kind = PARAMETER_TEMPLATE, .head = parser->token + 2};
        skip_template_head(parser);
    }
    parameter.token = parser->token;
    if (!take(parser, TOKEN_CLASS) && !take(parser, TOKEN_TYPENAME))
        parameter.constraint = parse_name(parser, NAME_ANYWHERE);
    parameter.is_pack = take(parser, TOKEN_ELLIPSIS);
    if (at(parser, TOKEN_IDENTIFIER)) {
        parameter.token = advance(parser);
        parameter.name = parameter.token->identifier;
    }
    if (take(parser, TOKEN_ASSIGN)) parameter.default_value = syntax_of_type(parser, parse_type(parser));
    return parameter;
}

// template-parameter: type-parameter | parameter ('=' conditional)?
SyntaxTemplateParameter parse_template_parameter(Parser *parser) {
    if (at(parser, TOKEN_TEMPLATE) || at_type_parameter(parser) || parser_at_constraint(parser, false))
        return parse_type_parameter(parser);
    SyntaxTemplateParameter parameter = {.kind = PARAMETER_VALUE};
    parameter.type = &parse_parameter_without_default(parser)->type;
    const SyntaxDeclarator *declarator = &parameter.type->declarator;
    parameter.token = declarator->name ? declarator->token : parameter.type->range.begin;
    parameter.name = declarator->name ? declarator->name->identifier : NULL;
    parameter.is_pack = declarator->is_pack;
    if (take(parser, TOKEN_ASSIGN)) {
        bool outer = parser->in_template_arguments;
        parser->in_template_arguments = true;
        parameter.default_value =
            at(parser, TOKEN_LEFT_BRACE) ? parse_braces(parser) : parse_conditional(parser);
        parser->in_template_arguments = outer;
    }
    return parameter;
}

static void take_body(Parser *parser, SyntaxDeclaration *declaration) {
    const Token *body = parser->token;
    if (!parser_expect(parser, TOKEN_LEFT_BRACE)) return;
    declaration->body = body;
    move_to(parser, skip_token(body));
}

static SyntaxName *parse_namespace_name(Parser *parser) {
    if (!parser_at_name(parser)) parser_error(parser, parser->token, "expected namespace name");
    SyntaxName *name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    for (const SyntaxName *part = name; part && part->kind != NAME_ROOT; part = part->qualifier)
        if (part->token->kind != TOKEN_IDENTIFIER || part->has_arguments)
            parser_error(parser, part->token, "expected namespace name");
    return name;
}

// defined-namespace: identifier ('::' 'inline'? identifier)*
static SyntaxName *parse_defined_namespace(Parser *parser) {
    SyntaxName *name = parse_plain_name(parser);
    for (unsigned count = 1; take(parser, TOKEN_SCOPE); count++) {
        bool is_inline = take(parser, TOKEN_INLINE);
        SyntaxName *inner = parse_plain_name(parser);
        inner->qualifier = name;
        inner->is_inline = is_inline;
        name = inner;
        parser_limit_nesting(parser, count);
    }
    return name;
}

// namespace: 'inline'? 'namespace' attributes name? attributes body | 'namespace' identifier '=' name ';'
static void parse_namespace(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->is_inline = take(parser, TOKEN_INLINE);
    advance(parser);
    if (at(parser, TOKEN_IDENTIFIER) && peek_second(parser) == TOKEN_ASSIGN) {
        declaration->kind = DECLARATION_NAMESPACE_ALIAS;
        declaration->token = advance(parser);
        advance(parser);
        declaration->name = parse_namespace_name(parser);
        parser_expect_semicolon(parser, "after namespace name");
        return;
    }
    declaration->kind = DECLARATION_NAMESPACE;
    parse_attributes_into(parser, &declaration->attributes);
    if (at(parser, TOKEN_IDENTIFIER)) declaration->name = parse_defined_namespace(parser);
    if (declaration->name && declaration->name->qualifier && declaration->is_inline)
        parser_error(parser, declaration->token, "a nested namespace definition cannot begin with 'inline'");
    parse_attributes_into(parser, &declaration->attributes);
    take_body(parser, declaration);
}

// using-names: 'typename'? name '...'? (',' using-names)?
static void parse_using_names(Parser *parser, SyntaxDeclaration *declaration) {
    do {
        SyntaxListedName item = {.has_typename = take(parser, TOKEN_TYPENAME)};
        item.name = parse_name(parser, NAME_TAKES_ARGUMENTS);
        if (item.name->has_arguments)
            parser_error(parser, item.name->token, "a using declaration cannot name a specialization");
        if (!item.name->qualifier)
            parser_error(parser, item.name->token, "using declaration requires a qualified name");
        syntax_push(parser, &declaration->names, finish_listed_name(parser, item));
    } while (take(parser, TOKEN_COMMA));
}

// using: 'using' (('namespace' | 'enum') name ';' | identifier attributes '=' | using-names ';')
static void parse_using(Parser *parser, SyntaxDeclaration *declaration) {
    advance(parser);
    if (at(parser, TOKEN_IDENTIFIER) && skip_attributes(parser->token + 1)->kind == TOKEN_ASSIGN) {
        declaration->kind = DECLARATION_ALIAS;
        declaration->token = advance(parser);
        parse_attributes_into(parser, &declaration->attributes);
        parser_expect(parser, TOKEN_ASSIGN);
        return;
    }
    if (take(parser, TOKEN_NAMESPACE)) {
        declaration->kind = DECLARATION_USING_NAMESPACE;
        declaration->name = parse_namespace_name(parser);
    } else if (take(parser, TOKEN_ENUM)) {
        declaration->kind = DECLARATION_USING_ENUM;
        declaration->name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    } else {
        declaration->kind = DECLARATION_USING;
        parse_using_names(parser, declaration);
    }
    parse_attributes_into(parser, &declaration->attributes);
    parser_expect_semicolon(parser, "after using declaration");
}

// static-assert: 'static_assert' '(' conditional (',' strings)? ')' ';'
static void parse_static_assert(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->kind = DECLARATION_STATIC_ASSERT;
    advance(parser);
    parser_expect(parser, TOKEN_LEFT_PAREN);
    declaration->condition = parse_conditional(parser);
    if (take(parser, TOKEN_COMMA)) declaration->text = parse_strings(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    parser_expect_semicolon(parser, "after static assertion");
}

// asm-declaration: 'asm' 'volatile'? '(' strings ')' ';'
static void parse_asm_declaration(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->kind = DECLARATION_ASM;
    advance(parser);
    take(parser, TOKEN_VOLATILE);
    parser_expect(parser, TOKEN_LEFT_PAREN);
    declaration->text = parse_strings(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    parser_expect_semicolon(parser, "after asm declaration");
}

// linkage: 'extern' strings body?
static void parse_linkage(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->kind = DECLARATION_LINKAGE;
    advance(parser);
    declaration->text = parse_strings(parser);
    if (at(parser, TOKEN_LEFT_BRACE))
        take_body(parser, declaration);
    else
        parser->carried_attributes = declaration->attributes;
}

// template: 'template' '<' | 'extern'? 'template'
static void parse_template_keyword(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->is_extern = take(parser, TOKEN_EXTERN);
    advance(parser);
    bool has_parameters = !declaration->is_extern && take(parser, TOKEN_LESS);
    declaration->kind = has_parameters ? DECLARATION_TEMPLATE : DECLARATION_INSTANTIATION;
}

// concept: 'concept' identifier attributes '=' conditional ';'
static void parse_concept(Parser *parser, SyntaxDeclaration *declaration) {
    declaration->kind = DECLARATION_CONCEPT;
    advance(parser);
    declaration->token = parser_expect_identifier(parser);
    parse_attributes_into(parser, &declaration->attributes);
    parser_expect(parser, TOKEN_ASSIGN);
    declaration->condition = parse_conditional(parser);
    parser_expect_semicolon(parser, "after concept");
}

// These words are no keywords, so they begin a module's declaration only if they name nothing.
static bool at_module_declaration(Parser *parser, DeclarationPlace place) {
    const Token *token = parser->token;
    if (place != IN_NAMESPACE || !at(parser, TOKEN_IDENTIFIER) || !in_cplusplus(parser)) return false;
    return (is_spelt(token, "export") || is_spelt(token, "import") || is_spelt(token, "module")) &&
           token[1].kind != TOKEN_SCOPE &&
           parser_classify(parser, &(SyntaxName){.token = token, .identifier = token->identifier}) ==
               CLASS_UNDECLARED;
}

// Returns false if what comes next is a simple declaration.
static bool parse_keyword_declaration(Parser *parser, SyntaxDeclaration *declaration,
                                      DeclarationPlace place) {
    TokenKind first = peek(parser), second = peek_second(parser);
    if (first == TOKEN_NAMESPACE || (first == TOKEN_INLINE && second == TOKEN_NAMESPACE)) {
        parse_namespace(parser, declaration);
    } else if (first == TOKEN_TEMPLATE || (first == TOKEN_EXTERN && second == TOKEN_TEMPLATE)) {
        parse_template_keyword(parser, declaration);
    } else if (first == TOKEN_EXTERN && second == TOKEN_STRING && in_cplusplus(parser)) {
        parse_linkage(parser, declaration);
    } else if (first == TOKEN_USING) {
        parse_using(parser, declaration);
    } else if (first == TOKEN_STATIC_ASSERT) {
        parse_static_assert(parser, declaration);
    } else if (first == TOKEN_CONCEPT) {
        parse_concept(parser, declaration);
    } else if (at_module_declaration(parser, place)) {
        parser_error(parser, parser->token, "C++20 modules are not supported");
    } else if (first == TOKEN_ASM) {
        parse_asm_declaration(parser, declaration);
    } else if (is_access_keyword(first) && place == IN_CLASS) {
        declaration->kind = DECLARATION_ACCESS;
        declaration->token = advance(parser);
        parser_expect(parser, TOKEN_COLON);
    } else if (first == TOKEN_PRAGMA_UNROLL) {
        move_to(parser, skip_token(parser->token + 1));
    } else {
        return take(parser, TOKEN_SEMICOLON);
    }
    return true;
}

SyntaxDeclaration parse_declaration_head(Parser *parser, DeclarationPlace place) {
    const Token *start = parser->token;
    while (take(parser, TOKEN_EXTENSION)) continue;
    SyntaxDeclaration declaration = {.token = parser->token, .attributes = parser->carried_attributes};
    parser->carried_attributes = NULL;
    parse_attributes_into(parser, &declaration.attributes);
    if (!parse_keyword_declaration(parser, &declaration, place)) {
        declaration.kind = DECLARATION_SIMPLE;
        declaration.specifiers.attributes = declaration.attributes;
        declaration.attributes = NULL;
        parse_specifiers(parser, &declaration.specifiers, place == IN_BLOCK ? SPECIFY_LOCAL : SPECIFY_MEMBER);
        declaration.specifiers.token = declaration.token;
    }
    if (!parser->failed) return declaration;
    parser_recover(parser, start);
    return (SyntaxDeclaration){.kind = DECLARATION_EMPTY, .token = start};
}
