// Deduction guides: those that are written, and those that a class template's definition implies.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

static Guides *guides_of(Sema *sema, const Decl *template) {
    if (!template->pattern->guides) template->pattern->guides = arena_new(sema->arena, Guides);
    return template->pattern->guides;
}

bool is_deduction_guide(const Sema *sema, const Declaring *declaring) {
    const SyntaxDerivation *function = function_derivation(&declaring->declarator);
    return sema->dialect->cplusplus && declaring->specifiers.kind == SPECIFIED_NOTHING && function &&
           function->trailing_result;
}

void add_deduction_guide(Sema *sema, const Declaring *declaring, Decl *guide) {
    const SyntaxName *name = declaring->declarator.name;
    Decl *template = lookup_name(sema, name, LOOKUP_TYPES).decl;
    if (template && template->kind == DECL_TEMPLATE && template->pattern->kind == TEMPLATE_CLASS)
        list_push(sema->arena, &guides_of(sema, template)->all, guide);
    else
        sema_error(sema, name->token->location,
                   "a function with a trailing return type must be declared 'auto'");
}

// A class template's body is only tokens, so its constructors and the typedefs that they use are read from
// those.
typedef struct GuideScan {
    Sema *sema;
    Decl *template;
    const Pattern *pattern;
    Header *header; // the class's parameters, and its typedefs so far
    bool has_constructor;

} GuideScan;

// What can't be read without the class's other members gives no guide, and no error.
static Parser quiet_parser(Sema *sema, const Token *token) {
    Parser parser = sema_parser(sema, token);
    parser.open_attempts = 1;
    return parser;
}

static Header *header_copy(Sema *sema, const Header *header) {
    Header *copy = header_new(sema, header->enclosing);
    list_each(parameter, header->parameters) header_add(sema, copy, parameter);
    list_each(constraint, header->constraints) list_push(sema->arena, &copy->constraints, constraint);
    copy->is_constrained = header->is_constrained;
    list_each(alias, header->aliases) list_push(sema->arena, &copy->aliases, alias);
    return copy;
}

static void add_implicit_guide(const GuideScan *scan, Header *header, const SyntaxDerivation *parameters,
                               const SyntaxSpecifiers *specifiers) {
    Sema *sema = scan->sema;
    SyntaxDerivation *function = arena_copy(sema->arena, parameters, sizeof *parameters);
    function->exceptions = EXCEPTIONS_UNSAID;
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern = (Pattern){.header = header,
                         .home = scan->pattern->home,
                         .specifiers = {.token = function->token, .attributes = specifiers->attributes},
                         .declarator = {.token = function->token, .derivations = function}};
    Decl *guide =
        template_new(sema, TEMPLATE_FUNCTION, scan->template->name, pattern, function->token->location);
    guide->in_system_header = true;
    guide->pattern->deduced_class = scan->template;
    for (uint32_t index = 0; index < scan->header->parameters.count; index++)
        guide->pattern->defaults[index] = scan->template->pattern->defaults[index];
    Decl *prototype = guide->pattern->prototype =
        function_new(sema, guide->name, NULL, FUNCTION_PLAIN, guide->location);
    prototype->function->is_explicit = specifiers->flags & SPECIFIER_EXPLICIT;
    list_push(sema->arena, &scan->template->pattern->guides->all, guide);
}

static void add_alias(GuideScan *scan, Identifier *name, const SyntaxType *type) {
    list_push(scan->sema->arena, &scan->header->aliases,
              (Slot){.name = name, .alias = type, .is_alias = true});
}

static void scan_typedef(GuideScan *scan, Parser *parser, const SyntaxDeclaration *head) {
    SyntaxType *type = arena_new(scan->sema->arena, SyntaxType);
    *type = (SyntaxType){.specifiers = head->specifiers, .declarator = parse_declarator(parser, IN_CLASS)};
    bool defines_class = head->specifiers.kind == SPECIFIED_TAG && head->specifiers.tag->body;
    if (!parser->failed && type->declarator.name && !defines_class)
        add_alias(scan, type->declarator.name->identifier, type);
}

// The constructor's name, if the declaration that begins here is a constructor's. Of what is before it, only
// `explicit` matters.
static const Token *find_constructor(const GuideScan *scan, const Token *token,
                                     SyntaxSpecifiers *specifiers) {
    for (;; token++) {
        if (token->kind == TOKEN_EXPLICIT && token[1].kind == TOKEN_LEFT_PAREN) {
            specifiers->attributes = arena_new(scan->sema->arena, SyntaxAttribute);
            *specifiers->attributes =
                (SyntaxAttribute){.name = intern(scan->sema->unit, "explicit()"),
                                  .token = token,
                                  .arguments = {token + 2, token + 1 + token[1].partner},
                                  .is_dependent = true};
            token += 1 + token[1].partner;
        } else if (token->kind == TOKEN_EXPLICIT) {
            specifiers->flags = SPECIFIER_EXPLICIT;
        } else if (token->kind == TOKEN_ATTRIBUTE) {
            token += 1 + token[1].partner;
        } else if (token->kind == TOKEN_LEFT_BRACKET) {
            token += token->partner;
        } else if (token->kind != TOKEN_CONSTEXPR && token->kind != TOKEN_CONSTEVAL &&
                   token->kind != TOKEN_INLINE) {
            break;
        }
    }
    bool is_named = token->kind == TOKEN_IDENTIFIER && token->identifier == scan->template->name;
    return is_named && token[1].kind == TOKEN_LEFT_PAREN ? token : NULL;
}

static Header *scan_header(GuideScan *scan, Parser *parser) {
    Sema *sema = scan->sema;
    Header *header = header_copy(sema, scan->header);
    sema->context.scope = bind_arguments(sema, header, (TypeList){0});
    if (!parser_accept(parser, TOKEN_TEMPLATE) || !parser_accept(parser, TOKEN_LESS)) return header;
    do {
        header_add(sema, header, parse_template_parameter(parser));
        sema->context.scope = bind_arguments(sema, header, (TypeList){0});
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_GREATER);
    SyntaxExpr *constraint = parse_requires_clause(parser);
    if (constraint) list_push(sema->arena, &header->constraints, constraint);
    header->is_constrained |= constraint != NULL;
    return header;
}

static void scan_alias_template(GuideScan *scan, Parser *parser, const Header *header) {
    Sema *sema = scan->sema;
    SyntaxDeclaration head = parse_declaration_head(parser, IN_CLASS);
    const SyntaxType *aliased = head.kind == DECLARATION_ALIAS ? parse_type(parser) : NULL;
    if (!aliased || parser->failed) return;
    Header *own = header_new(sema, header->enclosing);
    for (uint32_t index = scan->header->parameters.count; index < header->parameters.count; index++)
        header_add(sema, own, header->parameters.items[index]);
    list_push(sema->arena, &scan->header->aliases,
              (Slot){.name = head.token->identifier,
                     .alias = aliased,
                     .is_alias = true,
                     .head = own,
                     .kind = PARAMETER_TEMPLATE});
}

Type *guided_alias(Sema *sema, const Slot *slot, Scope *bindings) {
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern =
        (Pattern){.header = arena_copy(sema->arena, slot->head, sizeof(Header)), .aliased = slot->alias};
    pattern->header->enclosing = bindings;
    return type_of_template(sema, template_new(sema, TEMPLATE_ALIAS, slot->name, pattern,
                                               slot->alias->specifiers.token->location));
}

static void add_element(const GuideScan *scan, Identifier *name, const SyntaxType *syntax, bool is_pack) {
    Sema *sema = scan->sema;
    Trial trial;
    trial_begin(sema, &trial);
    Type *type = resolve_type(sema, syntax);
    if (!trial_end(sema, &trial))
        type =
            type_intern(sema->types, (Type){.kind = TYPE_DECLTYPE,
                                            .base = opaque_term(sema, syntax->specifiers.token->location)});
    list_push(sema->arena, &scan->template->pattern->guides->elements,
              (AggregateElement){name, is_pack ? type_expansion(sema, type) : type});
}

static void scan_bases(const GuideScan *scan, const Token *first) {
    Sema *sema = scan->sema;
    Parser parser = quiet_parser(sema, first);
    do {
        Scope *scope = sema->context.scope = bind_arguments(sema, scan->header, (TypeList){0});
        SyntaxListedName base = parse_base(&parser);
        Expansion expansion;
        if (parser.failed) return;
        if (base.is_pack && expansion_begin(sema, base.mentions, &expansion, first->location))
            expansion_enter(sema, &expansion, 0);
        SyntaxType type = {
            .specifiers = {.token = first, .kind = SPECIFIED_NAME, .name = base.name, .has_typename = true},
            .declarator = {.token = first}};
        add_element(scan, NULL, &type, base.is_pack);
        sema->context.scope = scope;
    } while (parser_accept(&parser, TOKEN_COMMA));
}

static void scan_fields(const GuideScan *scan, Parser *parser) {
    SyntaxDeclaration head = parse_declaration_head(parser, IN_CLASS);
    if (head.kind != DECLARATION_SIMPLE || head.specifiers.kind == SPECIFIED_TAG ||
        (head.specifiers.flags & (SPECIFIER_STATIC | SPECIFIER_FRIEND)))
        return;
    do {
        SyntaxType type = {.specifiers = head.specifiers, .declarator = parse_declarator(parser, IN_CLASS)};
        if (parser->failed || !type.declarator.name || function_derivation(&type.declarator)) return;
        add_element(scan, type.declarator.name->identifier, &type, false);
        *parser = quiet_parser(scan->sema, skip_initializer(parser->token));
    } while (parser_accept(parser, TOKEN_COMMA));
}

static SyntaxName *own_name(const GuideScan *scan) {
    const Token *token = scan->pattern->specifiers.token;
    SyntaxName *name = arena_new(scan->sema->arena, SyntaxName);
    *name = (SyntaxName){.token = token, .range = {token, token}, .identifier = scan->template->name};
    return name;
}

// A member class or enum is taken as if it were named by `typename Class::Member`.
static void scan_member_type(GuideScan *scan, Parser *parser) {
    Arena *arena = scan->sema->arena;
    SyntaxDeclaration head = parse_declaration_head(parser, IN_CLASS);
    if (parser->failed || head.specifiers.kind != SPECIFIED_TAG || !head.specifiers.tag->name ||
        !head.specifiers.tag->body)
        return;
    SyntaxName *name = arena_copy(arena, head.specifiers.tag->name, sizeof *name);
    name->qualifier = own_name(scan);
    SyntaxType type = {
        .specifiers = {.token = name->token, .kind = SPECIFIED_NAME, .name = name, .has_typename = true},
        .declarator = {.token = name->token}};
    add_alias(scan, name->identifier, arena_copy(arena, &type, sizeof type));
}

static void scan_member(GuideScan *scan, const Token *start) {
    Parser parser = quiet_parser(scan->sema, start);
    Header *header = scan_header(scan, &parser);
    SyntaxSpecifiers specifiers = {0};
    const Token *constructor = parser.failed ? NULL : find_constructor(scan, parser.token, &specifiers);
    if (constructor) {
        scan->has_constructor = true;
        parser = quiet_parser(scan->sema, constructor);
        SyntaxDeclarator declarator = parse_declarator(&parser, IN_CLASS);
        const SyntaxDerivation *function = parser.failed ? NULL : function_derivation(&declarator);
        if (function)
            add_implicit_guide(scan, with_invented_parameters(scan->sema, header, function), function,
                               &specifiers);
    } else if (start->kind == TOKEN_TEMPLATE && parser_peek(&parser) == TOKEN_USING) {
        scan_alias_template(scan, &parser, header);
    } else if (start->kind == TOKEN_TYPEDEF || start->kind == TOKEN_USING) {
        SyntaxDeclaration head = parse_declaration_head(&parser, IN_CLASS);
        if (head.kind == DECLARATION_SIMPLE) scan_typedef(scan, &parser, &head);
        const SyntaxType *aliased = head.kind == DECLARATION_ALIAS ? parse_type(&parser) : NULL;
        if (aliased && !parser.failed) add_alias(scan, head.token->identifier, aliased);
    } else if (start->kind == TOKEN_STRUCT || start->kind == TOKEN_CLASS || start->kind == TOKEN_ENUM ||
               start->kind == TOKEN_UNION) {
        scan_member_type(scan, &parser);
    } else if (start->kind != TOKEN_TEMPLATE && is_cplusplus20(scan->sema->dialect) &&
               !scan->has_constructor) {
        scan_fields(scan, &parser);
    }
}

Type *guided_class(Sema *sema, Decl *template, const Scope *bindings) {
    TypeList arguments = {0};
    for (uint32_t index = 0; index < template->pattern->header->parameters.count; index++)
        list_push(sema->arena, &arguments, bindings->slots.items[index].argument);
    arguments = flatten_arguments(sema, arguments);
    ArgumentList written = {0};
    list_each(type, arguments)
        list_push(sema->arena, &written, (Argument){.type = type, .location = template->location});
    return apply_type_template(sema, type_of_template(sema, template), written, template->location);
}

// [over.match.class.deduct]/1.3: the guide of a constructor that takes the class itself.
static void add_copy_guide(const GuideScan *scan) {
    Arena *arena = scan->sema->arena;
    const Token *token = scan->pattern->specifiers.token;
    SyntaxName *name = own_name(scan);
    SyntaxParameter *parameter = arena_new(arena, SyntaxParameter);
    parameter->type = (SyntaxType){.specifiers = {.token = token, .kind = SPECIFIED_NAME, .name = name},
                                   .declarator = {.token = token}};
    SyntaxDerivation function = {.kind = DERIVE_FUNCTION, .token = token};
    list_push(arena, &function.parameters, parameter);
    add_implicit_guide(scan, scan->header, &function, &(SyntaxSpecifiers){0});
    DeclList guides = scan->template->pattern->guides->all;
    scan->template->pattern->guides->copy = guides.items[guides.count - 1];
}

static void scan_class(GuideScan *scan, const SyntaxTag *tag) {
    if (tag->bases && is_cplusplus20(scan->sema->dialect)) scan_bases(scan, tag->bases);
    for (const Token *token = tag->body + 1; token < tag->body + tag->body->partner;) {
        bool is_access =
            token->kind == TOKEN_PUBLIC || token->kind == TOKEN_PROTECTED || token->kind == TOKEN_PRIVATE;
        if (!is_access) scan_member(scan, token);
        token = is_access ? token + 2 : skip_declaration(token);
    }
    if (scan->has_constructor) scan->template->pattern->guides->elements.count = 0;
}

void add_implicit_guides(Sema *sema, Decl *template, Location location) {
    const Pattern *pattern =
        template->pattern->definition ? template->pattern->definition : template->pattern->declaration;
    Suspension saved;
    if (guides_of(sema, template)->copy ||
        !enter_instantiation(sema, &saved, template, pattern->header->identity, location))
        return;
    GuideScan scan = {sema, template, pattern, header_copy(sema, pattern->header), false};
    list_push(
        sema->arena, &scan.header->aliases,
        (Slot){.name = template->name, .deduced = template, .is_deduced = true, .kind = PARAMETER_TEMPLATE});
    add_copy_guide(&scan);
    if (pattern->definition) scan_class(&scan, pattern->specifiers.tag);
    if (!scan.has_constructor)
        add_implicit_guide(&scan, scan.header,
                           &(SyntaxDerivation){.kind = DERIVE_FUNCTION, .token = pattern->specifiers.token},
                           &(SyntaxSpecifiers){0});
    leave_instantiation(sema, &saved);
}
