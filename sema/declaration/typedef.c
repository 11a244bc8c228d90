// Typedefs and alias declarations.
#include "sema/declaration/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

// A typedef's alignment is no part of its type, so what is declared with it takes it from there.
uint32_t typedef_alignment(const Decl *alias, const SyntaxDeclarator *declarator) {
    if (!alias || !alias->alignment) return 0;
    for (const SyntaxDerivation *step = declarator->derivations; step; step = step->next)
        if (step->kind != DERIVE_ARRAY) return 0;
    return alias->alignment;
}

// Also takes what GNU attributes of a typedef give to the union that it names.
static void name_tag_for_linkage(const Decl *name) {
    Decl *tag = name->type->decl;
    if (name->type->kind == TYPE_RECORD) tag->attributes |= name->attributes & ATTRIBUTE_TRANSPARENT_UNION;
    if ((name->type->kind != TYPE_RECORD && name->type->kind != TYPE_ENUM) || tag->name ||
        name->type->qualifiers)
        return;
    Identifier **linkage_name =
        tag->kind == DECL_RECORD ? &tag->record->linkage_name : &tag->enumeration.linkage_name;
    if (!*linkage_name) *linkage_name = name->name;
}

static void bind_typedef(Sema *sema, Decl *decl, const Token *position) {
    Scope *scope = declaring_scope(sema->context.scope);
    if (find_placeholder(decl->type))
        decl->type = expr_error(sema, decl->location, "'%T' is not allowed in a typedef", decl->type)->type;

    if ((decl->attributes & ATTRIBUTE_MAY_ALIAS) && !decl->type->is_dependent)
        list_push(sema->arena, &sema->program->aliasing, decl->type);
    for (const Binding *earlier = scope_bindings(sema, scope, decl->name); earlier; earlier = earlier->next) {
        if (earlier->decl->kind != DECL_TYPEDEF) continue;
        if (!is_dependent_decl(decl) && !is_dependent_decl(earlier->decl) &&
            !types_compatible(sema, earlier->decl->type, decl->type))
            report_conflict(sema, decl, earlier->decl, "typedef '%D' is redefined with a different type");
        return;
    }
    bind_unique(sema, scope, decl, position);
}

void declare_typedef(Sema *sema, const Declaring *declaring) {
    Decl *decl = declared_entity(sema, declaring, DECL_TYPEDEF);
    if (declaring->specifiers.kind == SPECIFIED_TAG) name_tag_for_linkage(decl);
    if (decl->name)
        bind_typedef(sema, decl, declaring->parser->token - 1);
    else
        sema_error(sema, decl->location, "a typedef needs a name");
}

static void declare_alias(Sema *sema, const SyntaxDeclaration *syntax, const SyntaxType *type,
                          const Token *end) {
    Decl *decl = decl_new(sema, DECL_TYPEDEF, syntax->token->identifier, NULL, syntax->token->location);
    unsigned outer = dependence_begin(sema);
    Type *aliased =
        derive_type(sema, resolve_aliased(sema, &type->specifiers, &decl->alias), &type->declarator, NULL);
    decl->dependence = dependence_end_as(sema, outer, DEPENDS_ON_TYPE);
    if (type->specifiers.kind != SPECIFIED_TAG) decl->dependence |= DEPENDENCE_IS_KNOWN;

    decl->type = apply_type_attributes(sema, aliased, syntax->attributes);
    decl->alignment = typedef_alignment(decl->alias, &type->declarator);
    decl->is_pattern = sema->context.is_binding;
    apply_attributes(sema, decl, syntax->attributes);
    if (type->specifiers.kind == SPECIFIED_TAG) name_tag_for_linkage(decl);
    bind_typedef(sema, decl, end);
}

void walk_alias(Sema *sema, Parser *parser, const SyntaxDeclaration *syntax, Header *header) {
    SyntaxType *type = read_type_id(parser);
    if (parser->failed) return;
    if (header)
        declare_alias_template(sema, syntax, header, type);
    else
        declare_alias(sema, syntax, type, parser->token);
    parser_expect(parser, TOKEN_SEMICOLON);
}
