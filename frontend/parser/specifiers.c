// The specifiers that begin a declaration or a type.
#include "frontend/parser/grammar.h"

static const uint32_t keyword_flags[TOKEN_KIND_COUNT] = {
    [TOKEN_CONST] = SPECIFIER_CONST,
    [TOKEN_VOLATILE] = SPECIFIER_VOLATILE,
    [TOKEN_RESTRICT] = SPECIFIER_RESTRICT,
    [TOKEN_ATOMIC] = SPECIFIER_ATOMIC,
    [TOKEN_GLOBAL_SPACE] = SPECIFIER_GLOBAL,
    [TOKEN_LOCAL_SPACE] = SPECIFIER_LOCAL,
    [TOKEN_CONSTANT_SPACE] = SPECIFIER_CONSTANT,
    [TOKEN_GENERIC_SPACE] = SPECIFIER_GENERIC,
    [TOKEN_PRIVATE_SPACE] = SPECIFIER_PRIVATE,
    [TOKEN_TYPEDEF] = SPECIFIER_TYPEDEF,
    [TOKEN_EXTERN] = SPECIFIER_EXTERN,
    [TOKEN_STATIC] = SPECIFIER_STATIC,
    [TOKEN_REGISTER] = SPECIFIER_REGISTER,
    [TOKEN_THREAD_LOCAL] = SPECIFIER_THREAD_LOCAL,
    [TOKEN_MUTABLE] = SPECIFIER_MUTABLE,
    [TOKEN_INLINE] = SPECIFIER_INLINE,
    [TOKEN_VIRTUAL] = SPECIFIER_VIRTUAL,
    [TOKEN_EXPLICIT] = SPECIFIER_EXPLICIT,
    [TOKEN_FRIEND] = SPECIFIER_FRIEND,
    [TOKEN_CONSTEXPR] = SPECIFIER_CONSTEXPR,
    [TOKEN_CONSTEVAL] = SPECIFIER_CONSTEVAL,
    [TOKEN_CONSTINIT] = SPECIFIER_CONSTINIT,
    [TOKEN_READ_ONLY] = SPECIFIER_READ_ONLY,
    [TOKEN_WRITE_ONLY] = SPECIFIER_WRITE_ONLY,
    [TOKEN_READ_WRITE] = SPECIFIER_READ_WRITE,
};

enum {
    STORAGE_CLASSES =
        SPECIFIER_TYPEDEF | SPECIFIER_EXTERN | SPECIFIER_STATIC | SPECIFIER_REGISTER | SPECIFIER_MUTABLE,
    TYPE_FLAGS = SPECIFIER_QUALIFIERS | SPECIFIER_READ_ONLY | SPECIFIER_WRITE_ONLY | SPECIFIER_READ_WRITE,
};

uint32_t qualifier_of_keyword(TokenKind kind) { return keyword_flags[kind] & SPECIFIER_QUALIFIERS; }

bool is_basic_type_keyword(TokenKind kind) {
    switch (kind) {
    case TOKEN_VOID:
    case TOKEN_BOOL:
    case TOKEN_CHAR:
    case TOKEN_CHAR8_T:
    case TOKEN_CHAR16_T:
    case TOKEN_CHAR32_T:
    case TOKEN_WCHAR_T:
    case TOKEN_SHORT:
    case TOKEN_INT:
    case TOKEN_LONG:
    case TOKEN_INT128:
    case TOKEN_SIGNED:
    case TOKEN_UNSIGNED:
    case TOKEN_FLOAT16:
    case TOKEN_FLOAT:
    case TOKEN_DOUBLE:
    case TOKEN_FLOAT128:
    case TOKEN_COMPLEX: return true;
    default: return false;
    }
}

static bool is_tag_keyword(TokenKind kind) {
    return kind == TOKEN_STRUCT || kind == TOKEN_CLASS || kind == TOKEN_UNION || kind == TOKEN_ENUM;
}

bool is_specifier_keyword(TokenKind kind) {
    switch (kind) {
    case TOKEN_AUTO:
    case TOKEN_AUTO_TYPE:
    case TOKEN_TYPEOF:
    case TOKEN_UNDERLYING_TYPE:
    case TOKEN_ATTRIBUTE:
    case TOKEN_ALIGNAS:
    case TOKEN_NORETURN:
    case TOKEN_NOINLINE:
    case TOKEN_KERNEL: return true;
    default: return keyword_flags[kind] || is_basic_type_keyword(kind) || is_tag_keyword(kind);
    }
}

static bool declares(SpecifierContext context) { return context <= SPECIFY_PARAMETER; }

static void refuse_combination(Parser *parser, const SyntaxSpecifiers *specifiers) {
    if (specifiers->kind == SPECIFIED_TAG && specifiers->tag->body)
        parser_error(parser, skip_token(specifiers->tag->body) - 1, "expected ';' after %s",
                     token_spelling(specifiers->tag->keyword));
    else
        parser_error(parser, parser->token, "cannot combine '%s' with the previous declaration specifiers",
                     token_spelling(parser->token));
}

static void set_kind(Parser *parser, SyntaxSpecifiers *specifiers, SyntaxTypeKind kind) {
    if (specifiers->kind != SPECIFIED_NOTHING) refuse_combination(parser, specifiers);
    specifiers->kind = kind;
}

static void parse_basic_keyword(Parser *parser, SyntaxSpecifiers *specifiers) {
    TokenKind kind = peek(parser);
    if (specifiers->kind != SPECIFIED_BASIC) set_kind(parser, specifiers, SPECIFIED_BASIC);
    bool clashes = false;
    switch (kind) {
    case TOKEN_SHORT:
        clashes = specifiers->is_short || specifiers->long_count;
        specifiers->is_short = true;
        break;
    case TOKEN_LONG: clashes = specifiers->is_short || ++specifiers->long_count > 2; break;
    case TOKEN_SIGNED:
        clashes = specifiers->is_unsigned;
        specifiers->is_signed = true;
        break;
    case TOKEN_UNSIGNED:
        clashes = specifiers->is_signed;
        specifiers->is_unsigned = true;
        break;
    case TOKEN_COMPLEX: specifiers->is_complex = true; break;
    default: clashes = specifiers->basic != TOKEN_END; specifiers->basic = kind;
    }
    if (clashes) refuse_combination(parser, specifiers);
    advance(parser);
}

// C17 6.7.2p2 lists the combinations.
static void finish_basic_type(Parser *parser, SyntaxSpecifiers *specifiers) {
    bool has_sign = specifiers->is_signed || specifiers->is_unsigned;
    bool has_size = specifiers->is_short || specifiers->long_count;
    if (specifiers->basic == TOKEN_END) specifiers->basic = has_sign || has_size ? TOKEN_INT : TOKEN_DOUBLE;
    TokenKind basic = specifiers->basic;
    const char *spelling = token_kind_spelling(basic);
    if (has_sign && basic != TOKEN_INT && basic != TOKEN_CHAR && basic != TOKEN_INT128)
        parser_error(parser, specifiers->token, "'%s' cannot be signed or unsigned", spelling);
    if (has_size && basic != TOKEN_INT && !(basic == TOKEN_DOUBLE && specifiers->long_count == 1)) {
        const char *size = specifiers->long_count == 2 ? "long long" : "long";
        parser_error(parser, specifiers->token, "'%s %s' is invalid", specifiers->is_short ? "short" : size,
                     spelling);
    }
    if (specifiers->is_complex && (basic == TOKEN_VOID || basic == TOKEN_BOOL))
        parser_error(parser, specifiers->token, "'_Complex %s' is invalid", spelling);
}

// Braces among the bases' template arguments are followed by more of those arguments.
static const Token *find_class_body(const Token *token) {
    while (token->kind != TOKEN_SEMICOLON && !is_closing(token->kind)) {
        const Token *next = token->kind == TOKEN_LESS ? skip_angles(token) : NULL;
        if (token->kind == TOKEN_LEFT_BRACE) {
            TokenKind after = skip_token(token)->kind;
            if (after != TOKEN_COMMA && !begins_with_greater(after)) break;
        }
        token = next ? next : skip_token(token);
    }
    return token;
}

// class-head-end: 'final'? (':' base-specifiers)?
static void parse_class_head_end(Parser *parser, SyntaxTag *tag) {
    bool is_followed = peek_second(parser) == TOKEN_LEFT_BRACE || peek_second(parser) == TOKEN_COLON;
    if (tag->name && is_followed &&
        (is_spelt(parser->token, "final") || is_spelt(parser->token, "__final"))) {
        tag->is_final = true;
        advance(parser);
    }
    if (!take(parser, TOKEN_COLON)) return;
    tag->bases = parser->token;
    move_to(parser, find_class_body(parser->token));
    if (!at(parser, TOKEN_LEFT_BRACE))
        parser_error(parser, parser->token, "expected '{' after base class list");
}

static bool at_underlying_type(Parser *parser) {
    if (!parser_at_name(parser)) return at(parser, TOKEN_TYPENAME) || is_specifier_keyword(peek(parser));
    PeekedName peeked = parser_peek_name(parser);
    return is_type_class(peeked.class) || peeked.next_kind == TOKEN_LEFT_BRACE;
}

// enum-base: ':' type-specifiers. A colon may also begin a bit-field's width or a generic association's
// value.
static void parse_enum_base(Parser *parser, SyntaxTag *tag) {
    if (!at(parser, TOKEN_COLON)) return;
    const Token *colon = advance(parser);
    if (!at_underlying_type(parser)) {
        move_to(parser, colon);
        return;
    }
    tag->underlying = syntax_new(parser, SyntaxType);
    parser_descend(parser);
    parse_specifiers(parser, &tag->underlying->specifiers, SPECIFY_BARE_TYPE);
    parser_ascend(parser);
    tag->underlying->declarator.token = parser->token;
    tag->underlying->range = range_from(parser, colon + 1);
}

// tag: ('struct' | 'class' | 'union') attributes name? class-head-end body?
//    | 'enum' ('class' | 'struct')? attributes name? enum-base? body?
static SyntaxTag *parse_tag(Parser *parser, SpecifierContext context) {
    SyntaxTag *tag = syntax_new(parser, SyntaxTag);
    bool is_enum = at(parser, TOKEN_ENUM);
    tag->keyword = advance(parser);
    tag->is_scoped =
        is_enum && in_cplusplus(parser) && (take(parser, TOKEN_CLASS) || take(parser, TOKEN_STRUCT));
    parse_attributes_into(parser, &tag->attributes);
    if (parser_at_name(parser)) tag->name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    if (context < SPECIFY_BARE_TYPE) {
        if (is_enum)
            parse_enum_base(parser, tag);
        else if (in_cplusplus(parser))
            parse_class_head_end(parser, tag);
        if (at(parser, TOKEN_LEFT_BRACE)) {
            tag->body = parser->token;
            move_to(parser, skip_token(tag->body));
            parse_gnu_attributes_into(parser, &tag->attributes);
        }
    }
    if (!tag->name && !tag->body) parser_error(parser, parser->token, "expected identifier or '{'");
    return tag;
}

// In `struct { ... } __device__ v;` the keyword is the variable's, though it is spelt as a GNU attribute.
static void move_memory_spaces(SyntaxSpecifiers *specifiers) {
    static const char *const spaces[] = {"device", "shared", "constant", "managed"};
    for (SyntaxAttribute **link = &specifiers->tag->attributes; *link;) {
        SyntaxAttribute *attribute = *link;
        bool is_space = false;
        for (size_t i = 0; i < ARRAY_LENGTH(spaces); i++)
            is_space |= !strcmp(attribute->name->text, spaces[i]);
        if (!is_space || attribute->token < specifiers->tag->body) {
            link = &attribute->next;
            continue;
        }
        *link = attribute->next;
        attribute->next = specifiers->attributes;
        specifiers->attributes = attribute;
    }
}

void specify_name(SyntaxSpecifiers *specifiers, SyntaxName *name) {
    if (name->kind == NAME_DECLTYPE) {
        specifiers->kind = SPECIFIED_DECLTYPE;
        specifiers->operand = name->operand;
    } else {
        specifiers->kind = SPECIFIED_NAME;
        specifiers->name = name;
    }
}

// After a class's own name, these parentheses hold a declarator: `X (*f)()`, `X (max)()`.
static bool holds_declarator(const Token *opening) {
    TokenKind first = opening[1].kind, after = skip_token(opening)->kind;
    return is_pointer_operator(first) || first == TOKEN_LEFT_PAREN || after == TOKEN_LEFT_PAREN ||
           begins_member_pointer(opening + 1);
}

// Whether the name is that of a constructor or a deduction guide.
static bool is_typeless_function(Parser *parser, PeekedName peeked) {
    SyntaxName *name = peeked.name;
    const Token *opening = skip_attributes(peeked.next);
    if (opening->kind != TOKEN_LEFT_PAREN || name->kind != NAME_PLAIN || holds_declarator(opening))
        return false;
    if (name->qualifier && name->qualifier->identifier == name->identifier && peeked.class == CLASS_DEPENDENT)
        return true;
    if (peeked.class == CLASS_TYPE_TEMPLATE && !name->has_arguments &&
        skip_token(opening)->kind == TOKEN_ARROW)
        return true;
    return oracle_names_constructor(parser->sema, name);
}

// Whether the name that comes next is the type, rather than the declarator.
static bool name_specifies_type(Parser *parser, SpecifierContext context) {
    PeekedName peeked = parser_peek_name(parser);
    SyntaxName *name = peeked.name;
    if (parser->failed || (name->token->kind != TOKEN_IDENTIFIER && name->kind != NAME_DECLTYPE))
        return false;
    if (context == SPECIFY_MEMBER && in_cplusplus(parser) && is_typeless_function(parser, peeked))
        return false;
    if (is_type_class(peeked.class)) return true;

    TokenKind next = skip_attributes(peeked.next)->kind;
    bool needs_type = !declares(context) || (context == SPECIFY_PARAMETER && in_cplusplus(parser));
    bool has_declarator = is_pointer_operator(next) || (is_word(next) && next != TOKEN_ASM);
    if (!needs_type && !has_declarator && !(peeked.class == CLASS_DEPENDENT && next != TOKEN_ASSIGN))
        return false;
    // Sema can say more about such names: what may have been meant, and when they are dependent.
    bool is_unknown = peeked.class == CLASS_UNDECLARED || peeked.class == CLASS_DEPENDENT;
    if ((name->qualifier || is_unknown) && !parser->open_attempts) return true;
    parser_error(parser, name->token, "'%s' does not name a type", name->identifier->text);
    return false;
}

static bool parse_type_name(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context) {
    if (specifiers->kind != SPECIFIED_NOTHING || !parser_at_name(parser)) return false;
    if (context == SPECIFY_CONVERSION) {
        specify_name(specifiers, parse_name(parser, NAME_TAKES_ARGUMENTS));
        return true;
    }
    if (parser_at_constraint(parser, true)) {
        specifiers->name = parse_name(parser, NAME_ANYWHERE);
        return true;
    }
    if (!name_specifies_type(parser, context)) return false;
    specify_name(specifiers, parse_name(parser, NAME_ANYWHERE));
    return true;
}

// typename-specifier: 'typename' name
static void parse_typename(Parser *parser, SyntaxSpecifiers *specifiers) {
    set_kind(parser, specifiers, SPECIFIED_NAME);
    advance(parser);
    SyntaxName *name = parse_name(parser, NAME_TAKES_ARGUMENTS);
    if (!name->qualifier || name->token->kind != TOKEN_IDENTIFIER)
        parser_error(parser, name->token, "expected a qualified name after 'typename'");
    specifiers->name = name;
    specifiers->has_typename = true;
}

// operand-specifier: ('typeof' | '_Atomic' | '__underlying_type') '(' (type-id | expression) ')'
static void parse_operand_specifier(Parser *parser, SyntaxSpecifiers *specifiers, SyntaxTypeKind kind) {
    set_kind(parser, specifiers, kind);
    const Token *keyword = advance(parser);
    specifiers->operand = parse_parenthesized_operand(parser);
    if (keyword->kind != TOKEN_TYPEOF && specifiers->operand->kind != SYNTAX_TYPE)
        parser_error(parser, specifiers->operand->token, "expected a type");
}

static bool parse_flag(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context) {
    uint32_t flag = keyword_flags[peek(parser)];
    if (!flag || (!declares(context) && !(flag & TYPE_FLAGS))) return false;
    if ((flag & STORAGE_CLASSES) && (specifiers->flags & STORAGE_CLASSES & ~flag))
        refuse_combination(parser, specifiers);
    if (flag == SPECIFIER_EXPLICIT && peek_second(parser) == TOKEN_LEFT_PAREN) {
        parse_keyword_attribute(parser, &specifiers->attributes, "explicit()", true);
        return true;
    }
    if ((specifiers->flags & flag) && in_cplusplus(parser) && flag != SPECIFIER_INLINE &&
        !(flag & TYPE_FLAGS))
        parser_error(parser, parser->token, "duplicate '%s'", token_spelling(parser->token));
    specifiers->flags |= flag;
    if (flag == SPECIFIER_ATOMIC && peek_second(parser) == TOKEN_LEFT_PAREN)
        parse_operand_specifier(parser, specifiers, SPECIFIED_TYPEOF);
    else
        advance(parser);
    return true;
}

static bool parse_decltype(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context) {
    const Token *token = parser->token;
    if (token[1].kind != TOKEN_LEFT_PAREN || token[2].kind != TOKEN_AUTO || token[1].partner != 2)
        return parse_type_name(parser, specifiers, context);
    set_kind(parser, specifiers, SPECIFIED_DECLTYPE_AUTO);
    move_to(parser, skip_token(token + 1));
    return true;
}

// Returns false if no specifier comes next.
static bool parse_specifier(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context) {
    TokenKind kind = peek(parser);
    switch (kind) {
    case TOKEN_IDENTIFIER:
    case TOKEN_SCOPE: return parse_type_name(parser, specifiers, context);
    case TOKEN_DECLTYPE: return parse_decltype(parser, specifiers, context);
    case TOKEN_TYPENAME: parse_typename(parser, specifiers); break;
    case TOKEN_TYPEOF: parse_operand_specifier(parser, specifiers, SPECIFIED_TYPEOF); break;
    case TOKEN_UNDERLYING_TYPE: parse_operand_specifier(parser, specifiers, SPECIFIED_UNDERLYING); break;
    case TOKEN_NORETURN: parse_keyword_attribute(parser, &specifiers->attributes, "noreturn", false); break;
    case TOKEN_KERNEL: parse_keyword_attribute(parser, &specifiers->attributes, "global", false); break;
    case TOKEN_EXTENSION: advance(parser); break;
    case TOKEN_AUTO:
    case TOKEN_AUTO_TYPE:
        // C's `auto` is a storage class that says nothing.
        if (kind == TOKEN_AUTO_TYPE || in_cplusplus(parser)) set_kind(parser, specifiers, SPECIFIED_AUTO);
        advance(parser);
        break;
    case TOKEN_STRUCT:
    case TOKEN_CLASS:
    case TOKEN_UNION:
    case TOKEN_ENUM:
        set_kind(parser, specifiers, SPECIFIED_TAG);
        specifiers->tag = parse_tag(parser, context);
        if (specifiers->tag->body && parser->unit->grammar.has_space_keywords) move_memory_spaces(specifiers);
        break;
    default:
        if (!is_basic_type_keyword(kind)) return parse_flag(parser, specifiers, context);
        parse_basic_keyword(parser, specifiers);
    }
    return true;
}

// specifiers: (keyword | type-name | tag | attributes)*
void parse_specifiers(Parser *parser, SyntaxSpecifiers *specifiers, SpecifierContext context) {
    specifiers->token = parser->token;
    do parse_attributes_into(parser, &specifiers->attributes);
    while (parse_specifier(parser, specifiers, context));
    if (specifiers->kind == SPECIFIED_BASIC) finish_basic_type(parser, specifiers);
    if (specifiers->kind != SPECIFIED_NOTHING || context < SPECIFY_PARAMETER) return;
    bool is_implicit_int = !in_cplusplus(parser) && specifiers->flags;
    if (!is_implicit_int)
        parser_error(parser, parser->token,
                     context == SPECIFY_PARAMETER ? "expected parameter declarator" : "expected a type");
}
