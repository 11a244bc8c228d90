// Enumerations (C17 6.7.2.2, [dcl.enum]).
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"

typedef struct Range {
    __int128 least;
    __int128 greatest;
} Range;

static bool holds(const Type *type, Range range) {
    return bits_normalized(type, (Bits)range.least) == (Bits)range.least &&
           bits_normalized(type, (Bits)range.greatest) == (Bits)range.greatest;
}

// The first type of at least this size that holds the range; each unsigned kind follows its signed one.
static Type *type_holding(Sema *sema, Range range, uint64_t least_size, bool prefers_unsigned) {
    static const TypeKind kinds[] = {TYPE_SIGNED_CHAR, TYPE_SHORT, TYPE_INT, TYPE_LONG};
    for (size_t index = 0; index < ARRAY_LENGTH(kinds); index++) {
        Type *with_sign = basic_type(sema, kinds[index]), *without = basic_type(sema, kinds[index] + 1);
        if (type_size(with_sign) < least_size) continue;
        if (holds(with_sign, range) && !(prefers_unsigned && range.least >= 0)) return with_sign;
        if (holds(without, range)) return without;
    }
    return basic_type(sema, TYPE_INT128);
}

static bool walk_value(Sema *sema, const Decl *enumeration, const SyntaxExpr *syntax, Decl *enumerator) {
    Expr *value = to_contextual(sema, walk_constant(sema, syntax), is_unscoped_integral);
    if (!is_invalid(value) && !is_unscoped_integral(value->type))
        value = expr_error(sema, value->location, "an enumerator's value must be an integer, not '%T'",
                           value->type);
    if (!constant_integer(sema, value, &enumerator->enumerator)) return false;
    // [dcl.enum]/5: until the enum ends it has its initialiser's type, even if that is another enum.
    if (!enumeration->enumeration.is_fixed) enumerator->type = value->type->unqualified;
    return true;
}

static Decl *declare_enumerator(Sema *sema, Decl *enumeration, SyntaxEnumerator syntax,
                                const Decl *previous) {
    Type *integer = basic_type(sema, TYPE_INT);
    Type *type = enumeration->enumeration.is_fixed ? enumeration->enumeration.underlying
                 : previous                        ? previous->type
                                                   : integer;
    Decl *enumerator =
        decl_new(sema, DECL_ENUMERATOR, syntax.token->identifier, type, syntax.token->location);
    enumerator->parent = enumeration;
    enumerator->access = enumeration->access;
    enumerator->is_pattern = enumeration->is_pattern;
    apply_attributes(sema, enumerator, syntax.attributes);
    if (!syntax.value || !walk_value(sema, enumeration, syntax.value, enumerator))
        enumerator->enumerator = previous ? previous->enumerator + 1 : 0;
    Range value = {(__int128)enumerator->enumerator, (__int128)enumerator->enumerator};
    if (enumeration->enumeration.is_fixed && !holds(type, value) && !enumeration->is_pattern)
        sema_error(sema, enumerator->location, "the value of '%D' does not fit the underlying type '%T'",
                   enumerator, type);
    else if (!holds(enumerator->type, value) ||
             (!sema->dialect->cplusplus && !enumeration->enumeration.is_fixed))
        enumerator->type = type_holding(sema, value, type_size(integer), false);
    return enumerator;
}

static void close_enum(Sema *sema, Decl *enumeration, DeclList enumerators) {
    Range range = {0};
    list_each(enumerator, enumerators) {
        __int128 value = (__int128)enumerator->enumerator;
        if (value < range.least) range.least = value;
        if (value > range.greatest) range.greatest = value;
        if (sema->dialect->cplusplus) enumerator->type = enumeration->type;
    }
    enumeration->enumeration.enumerators = enumerators;
    enumeration->enumeration.is_complete = true;
    if (enumeration->enumeration.is_fixed) return;
    uint64_t int_size = type_size(basic_type(sema, TYPE_INT));
    enumeration->enumeration.underlying =
        type_holding(sema, range, enumeration->attributes & ATTRIBUTE_PACKED ? 1 : int_size, true);
    enumeration->enumeration.promoted = type_holding(sema, range, int_size, false);
}

static void define_enum(Sema *sema, Decl *enumeration, const SyntaxTag *tag, Scope *outer) {
    Scope *saved = sema->context.scope;
    bool is_elsewhere = tag->name && tag->name->qualifier && !class_being_defined(sema);
    enumeration->scope =
        scope_new(sema, SCOPE_ENUM, is_elsewhere ? scope_within(sema, saved, outer) : saved, enumeration);
    if (sema->dialect->cplusplus) sema->context.scope = enumeration->scope;
    Parser parser = sema_parser(sema, tag->body + 1);
    DeclList enumerators = {0};
    while (parser_peek(&parser) != TOKEN_RIGHT_BRACE) {
        SyntaxEnumerator syntax = read_enumerator(&parser);
        if (!syntax.token) break;
        Decl *enumerator = declare_enumerator(
            sema, enumeration, syntax, enumerators.count ? enumerators.items[enumerators.count - 1] : NULL);
        list_push(sema->arena, &enumerators, enumerator);
        if (enumeration->enumeration.is_scoped)
            bind_unique(sema, enumeration->scope, enumerator, parser.token);
        else
            bind_unique(sema, outer, enumerator, parser.token);
        if (!enumeration->enumeration.is_scoped)
            scope_bind(sema, enumeration->scope, enumerator->name, enumerator, parser.token);
        if (!parser_accept(&parser, TOKEN_COMMA)) break;
    }
    parser_expect(&parser, TOKEN_RIGHT_BRACE);
    sema->context.scope = saved;
    close_enum(sema, enumeration, enumerators);
}

static void fix_underlying_type(Sema *sema, Decl *enumeration, const SyntaxTag *tag) {
    Type *type =
        tag->underlying ? resolve_type(sema, tag->underlying)->unqualified : basic_type(sema, TYPE_INT);
    if (!type_is_integer(type)) {
        if (type->kind != TYPE_ERROR && !type->is_dependent)
            sema_error(sema, enumeration->location, "non-integral type '%T' is an invalid underlying type",
                       type);
        type = basic_type(sema, type->is_dependent ? TYPE_INT128 : TYPE_INT);
    }
    enumeration->enumeration.underlying = type;
    enumeration->enumeration.is_fixed = enumeration->enumeration.is_complete = true;
    enumeration->enumeration.is_scoped = tag->is_scoped;
}

Type *resolve_enum(Sema *sema, const SyntaxTag *tag, bool stands_alone) {
    bool is_declared_here = tag->body || stands_alone, failed = false;
    Decl *enumeration = find_tag(sema, tag, is_declared_here, &failed);
    if (failed) return expr_invalid(sema)->type;
    Scope *scope = tag_scope(sema, is_declared_here);
    Location location = (tag->name ? tag->name->token : tag->keyword)->location;
    if (!enumeration) {
        enumeration = decl_new(sema, DECL_ENUM, tag->name ? tag->name->identifier : NULL, NULL, location);
        enumeration->type = type_intern(sema->types, (Type){.kind = TYPE_ENUM, .decl = enumeration});
        if (tag->underlying || tag->is_scoped) fix_underlying_type(sema, enumeration, tag);
        place_tag(sema, enumeration, tag, scope);
    }
    if (!tag->body) return enumeration->type;
    if (enumeration->scope) {
        sema_error(sema, location, "redefinition of '%Q'", enumeration);
        sema_note(sema, enumeration->location, "previous definition is here");
        return enumeration->type;
    }
    apply_attributes(sema, enumeration, tag->attributes);
    define_enum(sema, enumeration, tag,
                tag->name && tag->name->qualifier ? enumeration->parent->scope : scope);
    return enumeration->type;
}
