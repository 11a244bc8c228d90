// When the binding pass runs. A user's template is read at the end of the unit, for its mistakes. Any
// template is read, quietly, when an instantiation needs the facts of a lambda in it.
#include "sema/binding/parts.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

Binder *binder_of(Sema *sema) {
    if (!sema->binder) sema->binder = arena_new(sema->arena, Binder);
    return sema->binder;
}

// A friend may be declared in terms that only arguments settle, so access waits for those.
bool enter_binding(Sema *sema, Suspension *saved, Scope *scope, Decl *owner) {
    if (!enter_substitution(sema, saved, sema->global, scope, owner->location)) return false;
    sema->context = (Context){.scope = scope,
                              .owner = owner,
                              .usage = USAGE_UNEVALUATED,
                              .ignores_access = true,
                              .is_binding = true};
    return true;
}

static void bind_parameters(Sema *sema, const Header *header) {
    Scope *whole = sema->context.scope;
    list_each(parameter, header->parameters) {
        sema->context.scope =
            reparented(sema, scope_of_parameter(sema, header, (TypeList){0}, parameter_index), whole->parent);
        Type *type = parameter.kind == PARAMETER_VALUE && !parameter.is_pack
                         ? adjusted_parameter(sema, resolve_type(sema, parameter.type))->unqualified
                         : NULL;
        if (type && type->kind != TYPE_ERROR && !type->is_dependent && !find_placeholder(type))
            check_value_type(sema, type, parameter.token->location);
        if (parameter.default_value) term_of(sema, parameter.default_value);
    }
    sema->context.scope = whole;
    list_each(constraint, header->constraints) term_of(sema, constraint);
}

static void bind_variable_template(Sema *sema, const Pattern *pattern) {
    if (derive_type(sema, pattern_specifiers(sema, pattern), &pattern->declarator, NULL)->kind == TYPE_VOID)
        sema_error(sema, pattern->declarator.token->location,
                   "a variable cannot have type 'void'; is a 'typename' missing?");
    if (!pattern->definition) return;
    Parser parser = sema_parser(sema, pattern->definition);
    walk_arguments(sema, parse_initializer(&parser).arguments, &(ExprList){0});
    parser_expect(&parser, TOKEN_SEMICOLON);
}

static void bind_pattern(Sema *sema, Decl *template, Pattern *pattern) {
    Suspension saved;
    if (!enter_binding(sema, &saved, pattern_scope(sema, pattern, (TypeList){0}), template)) return;
    bind_parameters(sema, pattern->header);
    switch (template->pattern->kind) {
    case TEMPLATE_CLASS: bind_class(sema, template, pattern); break;
    case TEMPLATE_FUNCTION: bind_function_template(sema, template, pattern); break;
    case TEMPLATE_VARIABLE: bind_variable_template(sema, pattern); break;
    case TEMPLATE_ALIAS: resolve_type(sema, pattern->aliased); break;
    case TEMPLATE_CONCEPT: term_of(sema, pattern->condition); break;
    case TEMPLATE_INTEGER_SEQUENCE: break;
    }
    leave_instantiation(sema, &saved);
}

static void bind_written(Sema *sema, Written *written);

// The class comes first, with the member classes that were defined outside it.
static void bind_outside(Sema *sema, const Written *written) {
    Binder *binder = binder_of(sema);
    if (written->pattern->record && !written->pattern->record->record->is_complete) return;
    bool is_ready = written->pattern->record && binder->is_in_order;
    for (uint32_t index = 0; !is_ready && binder->written.items[index] != written; index++) {
        Written *earlier = binder->written.items[index];
        if (earlier->pattern == written->pattern && (!earlier->definition || earlier->is_class))
            bind_written(sema, earlier);
    }
    Suspension saved;
    Decl *outer = binder->outside;
    if (!written->pattern->record ||
        !enter_binding(sema, &saved, written->definition->header->identity, written->template))
        return;
    binder->outside = written->pattern->record;
    Parser parser = sema_parser(sema, written->definition->start);
    walk_declaration(sema, &parser, IN_NAMESPACE,
                     (Templating){.class_headers = written->definition->class_headers});
    binder->outside = outer;
    leave_instantiation(sema, &saved);
}

// -fpermissive leaves a template's mistakes to its instantiations, and one side is enough to report them.
static bool is_checked(const Sema *sema, const Token *start) {
    const Dialect *dialect = sema->dialect;
    return !(start->flags & TOKEN_IN_SYSTEM_HEADER) && !dialect->permissive &&
           (dialect->side == SIDE_HOST || !dialect->checks_other_side);
}

static void bind_written(Sema *sema, Written *written) {
    if (written->is_bound) return;
    written->is_bound = true;
    Reporting outer = sema->unit->reporting;
    sema->unit->reporting = is_checked(sema, written->start) ? REPORT_NEW_ERRORS : REPORT_NOTHING;
    if (written->definition)
        bind_outside(sema, written);
    else
        bind_pattern(sema, written->template, written->pattern);
    sema->unit->reporting = outer;
}

static void add_written(Sema *sema, const Header *header, Written written) {
    written.start = header->parameters.items[0].token;
    list_push(sema->arena, &binder_of(sema)->written, arena_copy(sema->arena, &written, sizeof written));
}

void note_pattern(Sema *sema, Decl *template, Pattern *pattern) {
    if (sema->context.is_binding)
        bind_pattern(sema, template, pattern);
    else if (!pattern->header->enclosing->in_template)
        add_written(sema, pattern->header, (Written){.template = template, .pattern = pattern});
}

void note_outside_definition(Sema *sema, Decl *template, Pattern *owner, const OutsideDefinition *definition,
                             bool is_class) {
    if (!definition->header->enclosing->in_template)
        add_written(
            sema, definition->header,
            (Written){
                .template = template, .pattern = owner, .definition = definition, .is_class = is_class});
}

void note_unread(Sema *sema, Decl *decl) {
    if (!decl->in_system_header && !sema->activity) list_push(sema->arena, &binder_of(sema)->unread, decl);
}

static void check_unread(Sema *sema, Decl *decl, Deferred *value, uint32_t index) {
    Suspension saved;
    if (!value || value->syntax || decl->is_invalid || !is_checked(sema, value->token) ||
        !enter_instantiation(sema, &saved, sema->global, value->scope, decl->location))
        return;
    sema->context.usage = USAGE_UNEVALUATED;
    sema->context.function = decl->kind == DECL_FUNCTION ? decl : NULL;
    if (decl->kind == DECL_FIELD)
        default_member_value(
            sema, decl, hidden_variable(sema, type_pointer(sema->types, decl->parent->type), decl->location),
            decl->location);
    else
        default_value_of(sema, decl, index, decl->location);
    leave_instantiation(sema, &saved);
}

void check_templates(Sema *sema) {
    Binder *binder = binder_of(sema);
    list_each(decl, binder->unread) {
        if (decl->kind == DECL_FIELD)
            check_unread(sema, decl, decl->field.initializer, 0);
        else
            list_each(value, decl->function->state->defaults) check_unread(sema, decl, value, value_index);
    }
    binder->is_in_order = true;
    list_each(written, binder->written) {
        if (is_checked(sema, written->start) && !should_stop(sema->unit)) bind_written(sema, written);
    }
}

void bind_generic_lambda(Sema *sema, const SyntaxExpr *syntax) {
    Context saved = sema->context;
    Reporting outer = sema->unit->reporting;
    sema->unit->reporting = is_checked(sema, syntax->token) ? REPORT_NEW_ERRORS : REPORT_NOTHING;
    sema->context.usage = USAGE_UNEVALUATED;
    sema->context.trial = NULL;
    sema->context.is_binding = true;
    bind_body(sema, syntax);
    sema->unit->reporting = outer;
    sema->context = saved;
}

// Those of system headers are listed as they are needed, not as they are written.
static Written *written_before(const Binder *binder, const Token *token) {
    Written *nearest = NULL;
    list_each(written, binder->written) {
        if (written->start <= token && (!nearest || written->start >= nearest->start)) nearest = written;
    }
    return nearest;
}

const BodyFacts *body_facts(Sema *sema, const Token *body) {
    static const BodyFacts none;
    Binder *binder = binder_of(sema);
    Written *around = map_get(&binder->facts, body) ? NULL : written_before(binder, body);
    if (around) bind_written(sema, around);
    const BodyFacts *facts = map_get(&binder->facts, body);
    return facts ? facts : &none;
}
