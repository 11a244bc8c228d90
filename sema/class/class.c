// The definition of a class: its bases, its fields, and what follows once it is complete.
#include "sema/binding/binding.h"
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

Decl *record_new(Sema *sema, Identifier *name, TokenKind keyword, Decl *parent, Location location) {
    Decl *record = decl_new(sema, DECL_RECORD, name, NULL, location);
    record->parent = parent;
    record->record = arena_new(sema->arena, Record);
    record->record->is_union = keyword == TOKEN_UNION;
    record->record->is_class = keyword == TOKEN_CLASS;
    record->record->state = arena_new(sema->arena, ClassState);
    record->type = type_intern(sema->types, (Type){.kind = TYPE_RECORD, .decl = record});
    return record;
}

Decl *class_being_defined(const Sema *sema) {
    const Scope *scope = declaring_scope(sema->context.scope);
    return scope->kind == SCOPE_CLASS && !scope->owner->record->is_complete ? scope->owner : NULL;
}

Decl *named_class(Decl *record) {
    while (record->record->is_anonymous && record->parent->kind == DECL_RECORD) record = record->parent;
    return record;
}

void add_friend(Sema *sema, Decl *friend) {
    Decl *record = class_being_defined(sema);
    if (!record) {
        sema_error(sema, friend->location, "'friend' used outside of a class");
        return;
    }
    list_push(sema->arena, &class_state(record)->friends, friend);
    if (!record->record->bases.count) return;
    DeclList *hosts = map_get(&sema->derived_hosts, friend);
    if (!hosts) map_put(sema->arena, &sema->derived_hosts, friend, hosts = arena_new(sema->arena, DeclList));
    list_push(sema->arena, hosts, record);
}

static bool check_base(Sema *sema, const Decl *record, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return false;
    if (type->kind != TYPE_RECORD || type->decl->record->is_union || record->record->is_union) {
        sema_error(sema, location, "'%T' cannot be a base class of '%D'", type, record);
        return false;
    }
    if (!require_complete(sema, type, location, "base class")) return false;
    if (type->decl->record->is_final) sema_error(sema, location, "base '%T' is marked 'final'", type);
    list_each(base, record->record->bases) {
        if (base.record != type->decl) continue;
        sema_error(sema, location, "base class '%T' specified more than once as a direct base class", type);
        return false;
    }
    return true;
}

Access access_of_keyword(TokenKind keyword) {
    return keyword == TOKEN_PUBLIC      ? ACCESS_PUBLIC
           : keyword == TOKEN_PROTECTED ? ACCESS_PROTECTED
                                        : ACCESS_PRIVATE;
}

static void add_base(Sema *sema, Decl *record, const SyntaxListedName *syntax) {
    Location location = syntax->name->token->location;
    unsigned outer = dependence_begin(sema);
    Type *type = resolve_type_name(sema, syntax->name, LOOKUP_TYPES);
    bool was_dependent = dependence_end(sema, outer);
    class_state(record)->has_dependent_base |=
        record->is_pattern && (type->is_dependent || type->kind == TYPE_ERROR);
    if (type->is_dependent || !check_base(sema, record, type, location)) return;
    Base base = {.record = type->decl,
                 .access = syntax->access ? access_of_keyword(syntax->access) : class_state(record)->access,
                 .is_virtual = syntax->is_virtual,
                 .is_dependent = was_dependent,
                 .location = location};
    list_push(sema->arena, &record->record->bases, base);
}

static void walk_bases(Sema *sema, Decl *record, const SyntaxTag *tag) {
    Parser parser = sema_parser(sema, tag->bases);
    do {
        SyntaxListedName syntax = read_base(&parser);
        Expansion expansion;
        if (!syntax.name) return;
        if (!syntax.is_pack)
            add_base(sema, record, &syntax);
        else if (expansion_begin(sema, syntax.mentions, &expansion, syntax.name->token->location)) {
            for (uint32_t index = 0; index < expansion.count; index++) {
                expansion_enter(sema, &expansion, index);
                add_base(sema, record, &syntax);
                scope_pop(sema);
            }
        }
    } while (parser_accept(&parser, TOKEN_COMMA));
    parser_expect(&parser, TOKEN_LEFT_BRACE);
}

void begin_class(Sema *sema, Decl *record, Scope *enclosing) {
    class_state(record)->progress = IN_PROGRESS;
    record->scope = scope_new(sema, SCOPE_CLASS, enclosing, record);
    if (record->name && sema->dialect->cplusplus)
        scope_bind(sema, record->scope, record->name, record, NULL)->access = ACCESS_PUBLIC;
}

void define_class(Sema *sema, Decl *record, const SyntaxTag *tag, Scope *enclosing) {
    Context saved = sema->context;
    ClassState *state = class_state(record);
    sema->context = (Context){
        .scope = enclosing, .owner = record, .function = saved.function, .is_extern_c = saved.is_extern_c};
    if (record->is_pattern) {
        sema->context.is_binding = sema->context.ignores_access = true;
        sema->context.usage = USAGE_UNEVALUATED;
    }
    // In C a member's length may name a local, and a structure may be defined within any expression.
    if (!sema->dialect->cplusplus) sema->context.body = saved.body;
    state->progress = IN_PROGRESS;
    state->access = tag->keyword->kind == TOKEN_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    record->record->is_class = tag->keyword->kind == TOKEN_CLASS;
    record->record->is_final = tag->is_final;
    record->record->pack = tag->body->pack;
    apply_attributes(sema, record, tag->attributes);
    if (tag->bases) walk_bases(sema, record, tag);
    begin_class(sema, record, enclosing);
    sema->context.scope = record->scope;
    walk_declarations(sema, tag->body + 1, tag->body + tag->body->partner, IN_CLASS);
    finish_class(sema, record);
    sema->context = saved;
}

Decl *add_field(Sema *sema, Decl *record, Identifier *name, Type *type, Location location) {
    Decl *field = decl_new(sema, DECL_FIELD, name, type, location);
    field->parent = record;
    field->field = (Field){.index = record->record->fields.count, .width = -1};
    list_push(sema->arena, &record->record->fields, field);
    return field;
}

static void walk_width(Sema *sema, Decl *field, const SyntaxExpr *syntax) {
    Bits width;
    if (!walk_integer_constant(sema, syntax, &width) || field->type->kind == TYPE_ERROR) return;
    if (!type_is_integral(field->type))
        sema_error(sema, field->location, "bit-field '%I' has non-integral type '%T'", field->name,
                   field->type);
    else if (width > (sema->dialect->cplusplus ? INT32_MAX : 8 * type_size(field->type)))
        sema_error(sema, field->location, "width of bit-field '%I' is negative or exceeds its type",
                   field->name);
    else if (width == 0 && field->name)
        sema_error(sema, field->location, "named bit-field '%I' has zero width", field->name);
    else
        field->field.width = (int32_t)width;
}

static bool is_flexible(const Type *type) {
    return type->kind == TYPE_ARRAY && type->count == ARRAY_UNBOUNDED;
}

static Type *checked_field_type(Sema *sema, Type *type, Location location) {
    if (find_placeholder(type))
        return expr_error(sema, location, "'%T' is not allowed in a non-static member", type)->type;
    if (type_is_variable_length(type))
        return expr_error(sema, location, "a variable-length array in a structure is not supported")->type;
    bool is_valid = require_complete(sema, is_flexible(type) ? type->base : type, location, "field") &&
                    require_concrete(sema, type, location);
    return is_valid ? type : expr_invalid(sema)->type;
}

static void defer_field_initializer(Sema *sema, Parser *parser, Decl *field) {
    TokenKind next = parser_peek(parser);
    if (!sema->dialect->cplusplus || (next != TOKEN_ASSIGN && next != TOKEN_LEFT_BRACE)) return;
    field->field.initializer = deferred_new(sema, parser->token);
    field->field.initializer->scope = complete_class_context(sema, sema->context.scope);
    *parser = sema_parser(sema, skip_initializer(parser->token + (next == TOKEN_ASSIGN)));
}

void declare_field(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    Decl *field = declared_entity(sema, declaring, DECL_FIELD);
    Record *record = field->parent->record;
    if (record->fields.count && !record->is_union &&
        is_flexible(record->fields.items[record->fields.count - 1]->type))
        sema_error(sema, record->fields.items[record->fields.count - 1]->location,
                   "a flexible array member must be the last member");
    if (has_specifier(declaring, SPECIFIER_EXTERN | SPECIFIER_STATIC | SPECIFIER_CONSTEXPR |
                                     SPECIFIER_VIRTUAL | SPECIFIER_THREAD_LOCAL | SPECIFIER_FRIEND |
                                     SPECIFIER_INLINE | SPECIFIER_EXPLICIT | SPECIFIER_CONSTEVAL |
                                     SPECIFIER_CONSTINIT))
        sema_error(sema, field->location, "field '%I' has a specifier that fields cannot have", field->name);
    field->type = checked_field_type(sema, field->type, field->location);
    if (has_specifier(declaring, SPECIFIER_MUTABLE) &&
        (type_is_reference(field->type) || (field->type->qualifiers & QUALIFIER_CONST)))
        sema_error(sema, field->location, "a const or reference member cannot be 'mutable'");
    if (record->is_union && type_is_reference(field->type))
        sema_error(sema, field->location, "a union cannot have a reference as a member");
    field->field = (Field){.index = record->fields.count,
                           .width = -1,
                           .is_mutable = has_specifier(declaring, SPECIFIER_MUTABLE)};
    if (parser_accept(parser, TOKEN_COLON)) {
        walk_width(sema, field, parse_conditional(parser));
        apply_attributes(sema, field, parse_attributes(parser));
    }
    apply_rule(sema, declared, field, &declaring->specifiers);
    defer_field_initializer(sema, parser, field);
    if (record->is_union && field->field.initializer) list_each(other, record->fields) {
            if (other->field.initializer)
                report_conflict(sema, field, other,
                                "only one member of a union can have a default initializer");
        }
    if (field->field.initializer && !field->is_pattern && !field->instantiation) note_unread(sema, field);
    list_push(sema->arena, &record->fields, field);
    if (field->name) bind_unique(sema, field->parent->scope, field, declaring->declarator.token);
}

void bind_anonymous_fields(Sema *sema, Scope *scope, Decl *record, const Token *position) {
    list_each(field, record->record->fields) {
        if (scope->kind == SCOPE_CLASS) field->access = class_state(scope->owner)->access;
        if (field->name)
            bind_unique(sema, scope, field, position);
        else if (field->type->kind == TYPE_RECORD)
            bind_anonymous_fields(sema, scope, field->type->decl, position);
    }
}

void declare_anonymous_member(Sema *sema, Declaring *declaring) {
    Decl *owner = scope_entity(sema), *record = declaring->specified->decl;
    Decl *field = add_field(sema, owner, NULL, declaring->specified, record->location);
    field->access = class_state(owner)->access;
    field->field.is_mutable = has_specifier(declaring, SPECIFIER_MUTABLE);
    apply_attributes(sema, field, declaring->specifiers.attributes);
    record->record->is_anonymous = true;
    class_state(record)->holder = field;
    bind_anonymous_fields(sema, owner->scope, record, NULL);
}

void add_member_function(Sema *sema, Decl *record, Decl *function_or_template) {
    ClassState *state = class_state(record);
    const Function *function = function_pattern(function_or_template)->function;
    list_push(sema->arena, &state->members, function_or_template);
    if (function->kind == FUNCTION_CONVERSION)
        list_push(sema->arena, &state->conversions, function_or_template);
    state->has_constructor |= function->kind == FUNCTION_CONSTRUCTOR;
    if (function_or_template->kind == DECL_TEMPLATE || record->is_pattern) return;
    state->declared |= 1U << special_member_kind(function_or_template);
    if (function->kind == FUNCTION_DESTRUCTOR) record->record->destructor = function_or_template;
    if (function->kind != FUNCTION_PLAIN && function->kind != FUNCTION_CONSTRUCTOR)
        find_overridden(sema, function_or_template);
}

static bool hides(Sema *sema, Decl *own, Decl *inherited) {
    if (own->kind != inherited->kind) return false;
    if (own->kind == DECL_TEMPLATE)
        return is_function_like(own) && templates_have_one_signature(sema, own, inherited);
    return own->kind == DECL_FUNCTION && same_parameters(own->type, inherited->type) &&
           (own->function->kind != FUNCTION_CONVERSION || own->type->base == inherited->type->base);
}

// [namespace.udecl]/15: the class's own functions hide those that it brings in from its bases.
static void hide_overridden_usings(Sema *sema, const Decl *record) {
    list_each(name, class_state(record)->using_names) {
        Binding *first = map_get(&record->scope->names, name);
        for (Binding *used = first; used; used = used->next)
            for (const Binding *own = first; own && used->is_using; own = own->next)
                used->is_hidden |= !own->is_using && hides(sema, own->decl, used->decl);
    }
}

// It has no layout, and no implicit members.
static void finish_pattern(Sema *sema, Decl *record) {
    record->record->is_complete = true;
    class_state(record)->progress = FINISHED;
    list_each(function, class_state(record)->pending) bind_function(sema, function);
    if (outermost_open_class(sema, true)) return;
    sema->context.this_type = record->type;
    list_each(field, record->record->fields) {
        if (!field->field.initializer) continue;
        Parser parser = sema_parser(sema, field->field.initializer->token);
        sema->context.scope = field->field.initializer->scope;
        walk_arguments(sema, read_initializer(&parser).arguments, &(ExprList){0});
    }
}

void finish_class(Sema *sema, Decl *record) {
    ClassState *state = class_state(record);
    if (record->is_pattern) {
        finish_pattern(sema, record);
        return;
    }
    const Binding *namesake =
        state->has_constructor && record->name ? map_get(&record->scope->names, record->name) : NULL;
    if (namesake && namesake->decl->kind == DECL_FIELD && !record->in_system_header)
        sema_error(sema, namesake->decl->location, "member '%D' has the name of its class", namesake->decl);
    declare_implicit_equality(sema, record);
    hide_overridden_usings(sema, record);
    select_special_members(sema, record);
    settle_class_properties(sema, record);
    layout_record(sema->arena, sema->dialect, record);
    check_final_overriders(sema, record);
    record->record->is_complete = true;
    state->progress = FINISHED;
    if (record->record->is_dynamic) list_push(sema->arena, &sema->dynamic_classes, record);
    list_each(function, state->pending) define_function(sema, function, function->location);
}
