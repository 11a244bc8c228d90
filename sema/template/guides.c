// Deduction of a class template's arguments from its initialiser ([over.match.class.deduct]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

bool is_deduction_guide(const Sema *sema, const Declaring *declaring) {
    const SyntaxDerivation *function = function_derivation(&declaring->declarator);
    return sema->dialect->cplusplus && declaring->specifiers.kind == SPECIFIED_NOTHING && function &&
           function->trailing_result;
}

void add_deduction_guide(Sema *sema, const Declaring *declaring, Decl *guide) {
    const SyntaxName *name = declaring->declarator.name;
    Decl *template = lookup_name(sema, name, LOOKUP_TYPES).decl;
    if (template && template->kind == DECL_TEMPLATE && template->pattern->kind == TEMPLATE_CLASS)
        list_push(sema->arena, &template->pattern->guides, guide);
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
    list_each(parameter, header->parameters) header_add(sema, copy, parameter, 0);
    list_each(alias, header->aliases) list_push(sema->arena, &copy->aliases, alias);
    return copy;
}

static void add_implicit_guide(const GuideScan *scan, Header *header, const SyntaxDerivation *parameters,
                               bool is_explicit) {
    Sema *sema = scan->sema;
    SyntaxDerivation *function = arena_copy(sema->arena, parameters, sizeof *parameters);
    function->exceptions = EXCEPTIONS_UNSAID;
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern = (Pattern){.header = header,
                         .home = scan->pattern->home,
                         .specifiers = {.token = function->token},
                         .declarator = {.token = function->token, .derivations = function}};
    Decl *guide =
        template_new(sema, TEMPLATE_FUNCTION, scan->template->name, pattern, function->token->location);
    guide->in_system_header = true;
    guide->pattern->deduced_class = scan->template;
    for (uint32_t index = 0; index < scan->header->parameters.count; index++)
        guide->pattern->defaults[index] = scan->template->pattern->defaults[index];
    Decl *prototype = guide->pattern->prototype =
        function_new(sema, guide->name, NULL, FUNCTION_PLAIN, guide->location);
    prototype->function->is_explicit = is_explicit;
    list_push(sema->arena, &scan->template->pattern->guides, guide);
}

static void add_alias(GuideScan *scan, Identifier *name, const SyntaxType *type) {
    list_push(scan->sema->arena, &scan->header->aliases, (Slot){.name = name, .alias = type});
}

static void scan_typedef(GuideScan *scan, Parser *parser, const SyntaxDeclaration *head) {
    SyntaxType *type = arena_new(scan->sema->arena, SyntaxType);
    *type = (SyntaxType){.specifiers = head->specifiers, .declarator = parse_declarator(parser, IN_CLASS)};
    bool defines_class = head->specifiers.kind == SPECIFIED_TAG && head->specifiers.tag->body;
    if (!parser->failed && type->declarator.name && !defines_class)
        add_alias(scan, type->declarator.name->identifier, type);
}

// The constructor's name, if the declaration that begins here is a constructor's.
static const Token *find_constructor(const GuideScan *scan, const Token *token, bool *is_explicit) {
    for (;; token++) {
        if (token->kind == TOKEN_EXPLICIT)
            *is_explicit = true;
        else if (token->kind == TOKEN_ATTRIBUTE)
            token += 1 + token[1].partner;
        else if (token->kind == TOKEN_LEFT_BRACKET)
            token += token->partner;
        else if (token->kind != TOKEN_CONSTEXPR && token->kind != TOKEN_INLINE)
            break;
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
        header_add(sema, header, parse_template_parameter(parser), 0);
        sema->context.scope = bind_arguments(sema, header, (TypeList){0});
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_GREATER);
    return header;
}

static void scan_alias_template(GuideScan *scan, Parser *parser, const Header *header) {
    Sema *sema = scan->sema;
    SyntaxDeclaration head = parse_declaration_head(parser, IN_CLASS);
    const SyntaxType *aliased = head.kind == DECLARATION_ALIAS ? parse_type(parser) : NULL;
    if (!aliased || parser->failed) return;
    Header *own = header_new(sema, header->enclosing);
    for (uint32_t index = scan->header->parameters.count; index < header->parameters.count; index++)
        header_add(sema, own, header->parameters.items[index], 0);
    list_push(
        sema->arena, &scan->header->aliases,
        (Slot){.name = head.token->identifier, .alias = aliased, .head = own, .kind = PARAMETER_TEMPLATE});
}

Type *guided_alias(Sema *sema, const Slot *slot, Scope *bindings) {
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern =
        (Pattern){.header = arena_copy(sema->arena, slot->head, sizeof(Header)), .aliased = slot->alias};
    pattern->header->enclosing = bindings;
    return type_of_template(sema, template_new(sema, TEMPLATE_ALIAS, slot->name, pattern,
                                               slot->alias->specifiers.token->location));
}

static void scan_member(GuideScan *scan, const Token *start) {
    Parser parser = quiet_parser(scan->sema, start);
    Header *header = scan_header(scan, &parser);
    bool is_explicit = false;
    const Token *constructor = parser.failed ? NULL : find_constructor(scan, parser.token, &is_explicit);
    if (constructor) {
        scan->has_constructor = true;
        parser = quiet_parser(scan->sema, constructor);
        SyntaxDeclarator declarator = parse_declarator(&parser, IN_CLASS);
        if (!parser.failed) add_implicit_guide(scan, header, function_derivation(&declarator), is_explicit);
    } else if (start->kind == TOKEN_TEMPLATE && parser_peek(&parser) == TOKEN_USING) {
        scan_alias_template(scan, &parser, header);
    } else if (start->kind == TOKEN_TYPEDEF || start->kind == TOKEN_USING) {
        SyntaxDeclaration head = parse_declaration_head(&parser, IN_CLASS);
        if (head.kind == DECLARATION_SIMPLE) scan_typedef(scan, &parser, &head);
        const SyntaxType *aliased = head.kind == DECLARATION_ALIAS ? parse_type(&parser) : NULL;
        if (aliased && !parser.failed) add_alias(scan, head.token->identifier, aliased);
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
    const Token *token = scan->pattern->definition;
    SyntaxName *name = arena_new(arena, SyntaxName);
    *name = (SyntaxName){.token = token, .range = {token, token}, .identifier = scan->template->name};
    SyntaxParameter *parameter = arena_new(arena, SyntaxParameter);
    parameter->type = (SyntaxType){.specifiers = {.token = token, .kind = SPECIFIED_NAME, .name = name},
                                   .declarator = {.token = token}};
    SyntaxDerivation function = {.kind = DERIVE_FUNCTION, .token = token};
    list_push(arena, &function.parameters, parameter);
    add_implicit_guide(scan, scan->header, &function, false);
    DeclList guides = scan->template->pattern->guides;
    scan->template->pattern->copy_guide = guides.items[guides.count - 1];
}

static void add_implicit_guides(Sema *sema, Decl *template, Location location) {
    const Pattern *pattern = template->pattern->definition;
    Suspension saved;
    if (!pattern || template->pattern->has_implicit_guides ||
        !enter_instantiation(sema, &saved, template, pattern->header->identity, location))
        return;
    template->pattern->has_implicit_guides = true;
    GuideScan scan = {sema, template, pattern, header_copy(sema, pattern->header), false};
    list_push(sema->arena, &scan.header->aliases,
              (Slot){.name = template->name, .deduced = template, .kind = PARAMETER_TEMPLATE});
    add_copy_guide(&scan);
    const Token *body = pattern->definition;
    for (const Token *token = body + 1; token < body + body->partner;) {
        bool is_access =
            token->kind == TOKEN_PUBLIC || token->kind == TOKEN_PROTECTED || token->kind == TOKEN_PRIVATE;
        if (!is_access) scan_member(&scan, token);
        token = is_access ? token + 2 : skip_declaration(token);
    }
    if (!scan.has_constructor)
        add_implicit_guide(&scan, scan.header, &(SyntaxDerivation){.kind = DERIVE_FUNCTION, .token = body},
                           false);
    leave_instantiation(sema, &saved);
}

static Decl *best_guide(Sema *sema, const Decl *template, ExprList arguments, bool is_converting,
                        Location location) {
    // If nothing else tells them apart, what is written beats the copy guide, which beats the rest.
    enum { ALL_GUIDES, WRITTEN_GUIDES, COPY_GUIDE };
    for (int round = ALL_GUIDES; round <= COPY_GUIDE; round++) {
        Resolution resolution = {
            .sema = sema, .location = location, .arguments = arguments, .ignores_targets = true};
        list_each(guide, template->pattern->guides) {
            bool is_implicit = guide->kind == DECL_TEMPLATE && guide->pattern->deduced_class;
            bool takes_part = round == COPY_GUIDE ? guide == template->pattern->copy_guide
                                                  : round == ALL_GUIDES || !is_implicit;
            if (takes_part && !(is_converting && function_pattern(guide)->function->is_explicit))
                add_candidate(&resolution, guide, ACCESS_PUBLIC, NULL);
        }
        const Candidate *best = best_candidate(&resolution);
        if (best || (round == ALL_GUIDES && !resolution.is_ambiguous)) return best ? best->function : NULL;
    }
    return NULL;
}

static Type *guided_type(Sema *sema, Decl *template, const Decl *guide) {
    if (!guide->template || !guide->template->pattern->deduced_class) return guide->type->base;
    TypeList arguments = guide->arguments;
    arguments.count = template->pattern->header->parameters.count;
    return class_instance(sema, template, arguments)->type;
}

static Type *deduce_from_initializer(Sema *sema, Decl *template, InitializerKind kind, ExprList arguments,
                                     Location location) {
    Expr *braces =
        arguments.count == 1 && arguments.items[0]->kind == EXPR_BRACES && kind != INITIALIZER_PARENTHESES
            ? arguments.items[0]
            : NULL;
    ExprList elements = braces ? braces->arguments : arguments;
    const Decl *source = elements.count == 1 ? record_of(elements.items[0]->type) : NULL;
    if (source && source->template == template) return source->type;
    const Decl *guide =
        braces && elements.count ? best_guide(sema, template, arguments, false, location) : NULL;
    if (guide && (!guide->type->list.count ||
                  !initializer_list_element(sema, type_without_reference(guide->type->list.items[0]))))
        guide = NULL;
    if (!guide) guide = best_guide(sema, template, elements, kind == INITIALIZER_EQUALS && !braces, location);
    if (guide) return guided_type(sema, template, guide);
    if (braces && elements.count && template->name == sema->names.initializer_list)
        return deduce_placeholder(sema, type_intern(sema->types, (Type){.kind = TYPE_AUTO}), braces, false);
    return expr_error(sema, location, "cannot deduce the template arguments of '%Q'", template)->type;
}

Type *deduce_class(Sema *sema, Type *placeholder, InitializerKind kind, ExprList arguments,
                   Location location) {
    if (placeholder->kind != TYPE_AUTO || placeholder->decl->pattern->kind != TEMPLATE_CLASS)
        return expr_error(sema, location, "use of template '%Q' requires template arguments",
                          find_placeholder(placeholder)->decl)
            ->type;
    add_implicit_guides(sema, placeholder->decl, location);
    Type *type = deduce_from_initializer(sema, placeholder->decl, kind, arguments, location);
    return type_qualified(sema->types, type, placeholder->qualifiers);
}
