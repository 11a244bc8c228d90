// Typedefs and alias declarations.
#include "sema/declaration/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

// A typedef's alignment is no part of its type, so what is declared with it takes it from there.
uint32_t typedef_alignment(Sema *sema, const SyntaxSpecifiers *specifiers,
                           const SyntaxDeclarator *declarator) {
    if (specifiers->kind != SPECIFIED_NAME || !map_get(&sema->aligned_typedefs, specifiers->name->identifier))
        return 0;
    for (const SyntaxDerivation *step = declarator->derivations; step; step = step->next)
        if (step->kind != DERIVE_ARRAY) return 0;
    const Decl *decl = lookup_name(sema, specifiers->name, LOOKUP_ORDINARY).decl;
    return decl && decl->kind == DECL_TYPEDEF ? decl->alignment : 0;
}

// A pointer can't carry the lower alignment, and a vector's loads would then fault.
void check_pointer_to_typedef(Sema *sema, const SyntaxSpecifiers *specifiers,
                              const SyntaxDeclarator *declarator) {
    if (specifiers->kind != SPECIFIED_NAME || !declarator->derivations ||
        declarator->derivations->kind > DERIVE_RVALUE_REFERENCE)
        return;
    const Decl *decl = map_get(&sema->aligned_typedefs, specifiers->name->identifier);
    if (decl && decl->type->kind == TYPE_VECTOR && decl->alignment < type_alignment(decl->type))
        sema_error(sema, declarator->derivations->token->location,
                   "a pointer or reference to the under-aligned vector type '%D' is not supported", decl);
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

    if (decl->alignment) map_put(sema->arena, &sema->aligned_typedefs, decl->name, decl);
    if (decl->attributes & ATTRIBUTE_MAY_ALIAS) list_push(sema->arena, &sema->program->aliasing, decl->type);
    for (const Binding *earlier = map_get(&scope->names, decl->name); earlier; earlier = earlier->next) {
        if (earlier->decl->kind != DECL_TYPEDEF) continue;
        if (!types_compatible(sema, earlier->decl->type, decl->type))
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

void walk_alias(Sema *sema, Parser *parser, const SyntaxDeclaration *syntax, Header *header) {
    SyntaxType *type = parse_type(parser);
    if (parser->failed) return;
    if (header) {
        declare_alias_template(sema, syntax, header, type);
    } else {
        Type *aliased = apply_type_attributes(sema, resolve_type(sema, type), syntax->attributes);
        Decl *decl =
            decl_new(sema, DECL_TYPEDEF, syntax->token->identifier, aliased, syntax->token->location);
        apply_attributes(sema, decl, syntax->attributes);
        if (type->specifiers.kind == SPECIFIED_TAG) name_tag_for_linkage(decl);
        bind_typedef(sema, decl, parser->token);
    }
    parser_expect(parser, TOKEN_SEMICOLON);
}
