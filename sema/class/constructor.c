// How a constructor initialises bases and members ([class.base.init]).
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

typedef struct Written {
    const Decl *target; // a field, or the class of a base
    InitializerKind kind;
    ExprList arguments;
    Location location;
} Written;

typedef struct Construction {
    Sema *sema;
    Decl *constructor;
    LIST(Written) written;
    bool copies; // it is a defaulted copy or move
} Construction;

Expr *default_member_value(Sema *sema, Decl *field, Decl *this_holder, Location location) {
    Deferred *deferred = field->field.initializer;
    if (deferred->is_active)
        return expr_error(sema, location, "the default initializer of '%D' uses itself", field);
    Context saved = sema->context;
    if (!saved.call_site) sema->context.call_site = location;
    sema->context.scope = deferred->scope;
    sema->context.owner = field->parent;
    sema->context.this_type = field->parent->type;
    sema->context.this_holder = this_holder;
    sema->context.trial = NULL;
    deferred->is_active = true;
    bool is_direct = deferred->token->kind == TOKEN_LEFT_BRACE;
    if (!deferred->syntax) {
        Parser parser = sema_parser(sema, deferred->token + !is_direct);
        deferred->syntax = parse_assignment(&parser);
    }
    Expr *value = walk_expression(sema, deferred->syntax);
    value = initialize_with(sema, field->type, is_direct ? INITIALIZER_BRACES : INITIALIZER_EQUALS,
                            one_expr(sema, value), field->location);
    deferred->is_active = false;
    sema->context = saved;
    return is_invalid(value) ? expr_invalid(sema) : value;
}

static const Written *find_written(const Construction *construction, const Decl *target) {
    list_each(written, construction->written) if (written.target ==
                                                  target) return &construction->written.items[written_index];
    return NULL;
}

static bool can_initialize(const Decl *record, const Decl *base) {
    list_each(direct, record->record->bases) if (direct.record == base) return true;
    list_each(shared, record->record->virtual_bases) if (shared.record == base) return true;
    return base == record;
}

static const Decl *find_target(Sema *sema, Decl *record, const SyntaxName *name) {
    if (name->kind == NAME_PLAIN && !name->qualifier && !name->has_arguments) {
        Lookup lookup = lookup_in(sema, record->scope, name->identifier, LOOKUP_ORDINARY, NULL);
        if (lookup.decl && lookup.decl->kind == DECL_FIELD && lookup.scope->owner == record)
            return lookup.decl;
        if (!lookup_unqualified(sema, name->identifier, LOOKUP_TYPES, name->token).slot) {
            // A base's own name serves even if the base is dependent.
            const Decl *base = lookup.decl && lookup.decl->kind == DECL_RECORD ? lookup.decl : NULL;
            if (base && can_initialize(record, base)) return base;
        }
    }
    Trial trial;
    trial_begin(sema, &trial);
    const Decl *base = record_of(resolve_type_name(sema, name, LOOKUP_TYPES));
    if (trial_end(sema, &trial) && base && can_initialize(record, base)) return base;
    if (sema->context.is_binding &&
        (class_state(record)->has_dependent_base || is_dependent_name(sema, name)))
        return NULL;
    sema_error(sema, name->token->location, "'%I' does not name a non-static data member or a base of '%D'",
               name->identifier, record);
    return NULL;
}

// [class.base.init]/8: another member of the same union.
static bool initializes_rival(const Construction *construction, const Decl *field) {
    if (field->kind != DECL_FIELD || !field->parent->record->is_union) return false;
    list_each(written, construction->written) if (written.target->parent == field->parent) return true;
    return false;
}

static void add_written(Construction *construction, const SyntaxListedName *syntax) {
    Sema *sema = construction->sema;
    Written written = {.kind = syntax->initializer.kind, .location = syntax->name->token->location};
    written.target = find_target(sema, construction->constructor->parent, syntax->name);
    if (!walk_arguments(sema, syntax->initializer.arguments, &written.arguments))
        written.arguments = one_expr(sema, sema->invalid);
    if (written.target &&
        (find_written(construction, written.target) || initializes_rival(construction, written.target)))
        sema_error(sema, written.location, "multiple initializations given for '%D'", written.target);
    else if (written.target)
        list_push(sema->arena, &construction->written, written);
}

static void walk_written(Construction *construction, Parser *parser) {
    Sema *sema = construction->sema;
    do {
        SyntaxListedName syntax = read_member_initializer(parser);
        Expansion expansion;
        if (!syntax.name) return;
        if (!syntax.is_pack)
            add_written(construction, &syntax);
        else if (expansion_begin(sema, syntax.mentions, &expansion, syntax.name->token->location)) {
            for (uint32_t index = 0; index < expansion.count; index++) {
                expansion_enter(sema, &expansion, index);
                add_written(construction, &syntax);
                scope_pop(sema);
            }
        }
    } while (parser_accept(parser, TOKEN_COMMA));
}

static Expr *written_value(Sema *sema, const Written *written, Type *type) {
    list_each(argument, written->arguments) if (is_invalid(argument)) return argument;
    return initialize_with(sema, type, written->kind, written->arguments, written->location);
}

// One that does nothing still marks the point from which an exception must destroy the subobject.
static void add_initializer(const Construction *construction, MemberInitializer initializer) {
    const Expr *value = initializer.value;
    if (value &&
        (value->kind != EXPR_CONSTRUCT || value->decl || value->zeroes_first || type_destructor(value->type)))
        list_push(construction->sema->arena, &construction->constructor->function->initializers, initializer);
}

// [class.inhctor.init]/1: the parameters are the inherited constructor's own, so no class is copied again.
static Expr *forward_to_inherited(Sema *sema, const Decl *constructor, Decl *inherited) {
    Expr *value = expr_new(sema, EXPR_CONSTRUCT, inherited->parent->type, PRVALUE, constructor->location);
    value->decl = inherited;
    list_each(parameter, constructor->function->parameters) {
        Expr *argument = expr_variable(sema, parameter, constructor->location);
        const Decl *record = record_of(parameter->type);
        bool is_in_place =
            type_is_reference(parameter->type) || (record && record->record->is_passed_in_memory);
        list_push(sema->arena, &value->arguments,
                  is_in_place ? argument
                              : expr_wrap(sema, EXPR_LOAD, parameter->type->unqualified, PRVALUE, argument));
    }
    return use_function(sema, inherited, constructor->location) ? value : expr_invalid(sema);
}

Decl *inherited_from(const Decl *constructor, const Base *base) {
    Decl *inherited = constructor->function->inherited;
    while (base->is_virtual && inherited && inherited->parent != base->record)
        inherited = inherited->function->inherited;
    return inherited && inherited->parent == base->record ? inherited : NULL;
}

static void initialize_base(const Construction *construction, const Base *base) {
    Sema *sema = construction->sema;
    const Decl *constructor = construction->constructor;
    Decl *inherited = inherited_from(constructor, base);
    const Written *written = find_written(construction, base->record);
    Type *type = base->record->type;
    Expr *value = written ? fit_for_base(sema, written_value(sema, written, type))
                  : construction->copies
                      ? copy_object(sema, type, direct_base(sema, copy_source(sema, constructor), base))
                  : inherited ? forward_to_inherited(sema, constructor, inherited)
                              : default_initialize(sema, type, constructor->location);
    add_initializer(construction, (MemberInitializer){.base = base, .value = value});
}

static bool mentions_field_of(const Construction *construction, const Decl *record) {
    list_each(written, construction->written) {
        for (const Decl *owner = written.target->parent;
             written.target->kind == DECL_FIELD && owner->kind == DECL_RECORD; owner = owner->parent) {
            if (owner == record) return true;
            if (!owner->record->is_anonymous) break;
        }
    }
    return false;
}

static Expr *field_value(const Construction *construction, Decl *field, bool is_variant);

static Expr *anonymous_value(const Construction *construction, const Decl *record) {
    Sema *sema = construction->sema;
    Expr *whole = expr_aggregate(sema, record->type, construction->constructor->location);
    list_each(field, record->record->fields) {
        Expr *value = field_value(construction, field, record->record->is_union);
        if (value) list_push(sema->arena, &whole->aggregate->elements, (Element){field_index, value});
    }
    return whole;
}

// Null if the field is left alone.
static Expr *field_value(const Construction *construction, Decl *field, bool is_variant) {
    Sema *sema = construction->sema;
    const Decl *constructor = construction->constructor;
    const Written *written = find_written(construction, field);
    const Decl *anonymous = field->name ? NULL : record_of(field->type);
    if (written) return written_value(sema, written, field->type);
    if (anonymous && mentions_field_of(construction, anonymous))
        return anonymous_value(construction, anonymous);
    if (is_variant && mentions_field_of(construction, field->parent)) return NULL;
    if (field->field.initializer) return default_member_value(sema, field, NULL, constructor->location);
    if (anonymous)
        return has_default_initializer(anonymous) || !anonymous->record->is_union
                   ? anonymous_value(construction, anonymous)
                   : NULL;
    bool is_flexible = field->type->kind == TYPE_ARRAY && field->type->count == ARRAY_UNBOUNDED;
    if (is_variant || !field->name || is_flexible) return NULL;
    if (!type_is_reference(field->type)) return default_initialize(sema, field->type, constructor->location);
    return expr_error(sema, constructor->location,
                      "the constructor must initialize the reference member '%D'", field);
}

static Expr *copied_field(const Construction *construction, Decl *field) {
    Sema *sema = construction->sema;
    bool is_flexible = field->type->kind == TYPE_ARRAY && field->type->count == ARRAY_UNBOUNDED;
    if (field->parent->record->is_union || is_flexible || field->field.width == 0) return NULL;
    Expr *source = expr_member(sema, copy_source(sema, construction->constructor), field, field->location);
    return type_is_reference(field->type) ? source : copy_object(sema, field->type, source);
}

static void initialize_subobjects(const Construction *construction) {
    const Record *record = construction->constructor->parent->record;
    // [class.base.init]/13: an abstract class is never the complete object, which alone makes the virtual
    // bases.
    for (uint32_t index = 0; index < record->virtual_bases.count && !record->is_abstract; index++)
        initialize_base(construction, &record->virtual_bases.items[index]);
    list_each(base, record->bases) if (!base.is_virtual)
        initialize_base(construction, &record->bases.items[base_index]);
    list_each(field, record->fields) {
        Expr *value = construction->copies ? copied_field(construction, field)
                                           : field_value(construction, field, record->is_union);
        add_initializer(construction, (MemberInitializer){.field = field, .value = value});
    }
}

void walk_member_initializers(Sema *sema, Parser *parser, Decl *constructor) {
    Construction construction = {.sema = sema, .constructor = constructor};
    construction.copies = constructor->function->is_defaulted && constructor->function->parameters.count;
    if (parser) walk_written(&construction, parser);
    if (constructor->is_pattern) return;
    const Written *delegation = find_written(&construction, constructor->parent);
    if (!delegation) {
        initialize_subobjects(&construction);
        return;
    }
    if (construction.written.count > 1)
        sema_error(sema, delegation->location,
                   "an initializer for a delegating constructor must appear alone");
    Expr *value = fit_for_base(sema, written_value(sema, delegation, constructor->parent->type));
    if (value->kind == EXPR_CONSTRUCT && value->decl == constructor)
        sema_error(sema, delegation->location, "this constructor delegates to itself");
    add_initializer(&construction, (MemberInitializer){.value = value});
    use_destructor(sema, constructor->parent->type, delegation->location);
}

static void use_field_destructors(Sema *sema, const Decl *record, Location location) {
    if (record->record->is_union) return;
    list_each(field, record->record->fields) {
        if (type_destructor(field->type)) use_destructor(sema, field->type, location);
    }
}

// A destructor leaves a union's members alone, but a constructor knows which one it has built.
static void use_built_destructors(Sema *sema, const Decl *field, const Expr *value, Location location) {
    const Decl *anonymous = record_of(field->type);
    if (anonymous && !anonymous->record->is_anonymous) anonymous = NULL;
    if (!anonymous && type_destructor(field->type)) use_destructor(sema, field->type, location);
    if (!anonymous || value->kind != EXPR_AGGREGATE) return;
    list_each(element, value->aggregate->elements)
        use_built_destructors(sema, anonymous->record->fields.items[element.index], element.value, location);
}

// A constructor needs them too, for when it throws.
void use_subobject_destructors(Sema *sema, Decl *function) {
    const Decl *record = function->parent;
    bool unwinds = function->function->kind == FUNCTION_DESTRUCTOR || sema->dialect->exceptions;
    if (!unwinds) return;
    list_each(base, record->record->bases) if (!base.is_virtual && type_destructor(base.record->type))
        use_destructor(sema, base.record->type, function->location);
    // [special]/7: an abstract class never destroys its virtual bases.
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access |= record->record->is_abstract;
    list_each(base, record->record->virtual_bases) if (type_destructor(base.record->type))
        use_destructor(sema, base.record->type, function->location);
    sema->context.ignores_access = ignored;
    if (function->function->kind == FUNCTION_DESTRUCTOR)
        use_field_destructors(sema, record, function->location);
    list_each(initializer, function->function->initializers) {
        if (initializer.field)
            use_built_destructors(sema, initializer.field, initializer.value, function->location);
    }
}
