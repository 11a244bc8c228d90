// Specialisations of class, alias and variable templates ([temp.inst], [temp.class.spec.match]).
#include <string.h>

#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/template/parts.h"

static Type *specialization_type(Sema *sema, Type *template, TypeList arguments) {
    return type_intern(sema->types, (Type){.kind = TYPE_SPECIALIZATION, .base = template, .list = arguments});
}

bool has_expansion(TypeList types) {
    list_each(type, types) if (type->kind == TYPE_EXPANSION) return true;
    return false;
}

Decl *class_instance(Sema *sema, Decl *template, TypeList arguments) {
    Type *key = type_pack(sema->types, arguments);
    Type *known = map_get(&template->pattern->instances, key);
    if (known) return known->decl;
    const Pattern *pattern =
        template->pattern->definition ? template->pattern->definition : template->pattern->declaration;
    Decl *record = record_new(sema, template->name, pattern->specifiers.tag->keyword->kind, template->parent,
                              template->location);
    record->access = template->access;
    record->in_system_header = template->in_system_header;
    record->instantiation = INSTANTIATION_IMPLICIT;
    record->template = template;
    record->arguments = key->list;
    map_put(sema->arena, &template->pattern->instances, key, record->type);
    return record;
}

// [temp.alias]/3: if the result has lost the dependent arguments, the alias stays to check them later.
static Type *alias_instance(Sema *sema, Type *template, TypeList arguments, Location location) {
    Template *alias = template->decl->pattern;
    if (has_expansion(arguments)) return specialization_type(sema, template, arguments);
    Type *key = type_pack(sema->types, arguments), *type = map_get(&alias->instances, key);
    if (type) return type;
    Suspension saved;
    if (!enter_substitution(sema, &saved, template->decl, bind_arguments(sema, alias->header, key->list),
                            location))
        return expr_invalid(sema)->type;
    type = resolve_type(sema, alias->declaration->aliased);
    leave_instantiation(sema, &saved);
    if (type->kind == TYPE_ERROR || trial_has_failed(sema)) return expr_invalid(sema)->type;
    if (key->is_dependent && !type->is_dependent && !template->decl->is_pattern)
        type = type_intern(
            sema->types,
            (Type){.kind = TYPE_SPECIALIZATION, .base = template, .list = arguments, .other = type});
    map_put(sema->arena, &alias->instances, key, type);
    return type;
}

// __make_integer_seq<Sequence, T, N> is Sequence<T, 0, ..., N - 1>.
static Type *integer_sequence(Sema *sema, ArgumentList written, TypeList arguments, Location location) {
    if (arguments.count != 3 || arguments.items[0]->kind != TYPE_TEMPLATE ||
        !type_is_integer(arguments.items[1]) || arguments.items[2]->kind != TYPE_VALUE ||
        arguments.items[2]->count < 0)
        return expr_error(sema, location, "__make_integer_seq takes a template, an integer type and a length")
            ->type;
    ArgumentList elements = {0};
    list_push(sema->arena, &elements, written.items[1]);
    for (int64_t index = 0; index < arguments.items[2]->count; index++)
        list_push(
            sema->arena, &elements,
            (Argument){.type = type_value(sema->types, arguments.items[1], index), .location = location});
    return apply_type_template(sema, arguments.items[0], elements, location);
}

static Type *apply_matched(Sema *sema, Type *template, ArgumentList written, Location location) {
    Decl *decl = template->decl;
    TypeList matched;
    if (!match_arguments(sema, decl, written, &matched, location)) return expr_invalid(sema)->type;
    bool is_dependent = any_dependent(matched) || decl->is_pattern;
    if (!is_dependent && !check_constraints(sema, decl, decl->pattern->declaration, matched, location))
        return expr_invalid(sema)->type;
    if (decl->pattern->kind == TEMPLATE_ALIAS) return alias_instance(sema, template, matched, location);
    return is_dependent ? specialization_type(sema, template, matched)
                        : class_instance(sema, decl, matched)->type;
}

// The arguments as they were written, if that is enough to tell the result without matching them again.
static Type *written_key(Sema *sema, ArgumentList written) {
    Type *types[8];
    if (written.count > ARRAY_LENGTH(types)) return NULL;
    list_each(argument, written) {
        const Expr *value = argument.value;
        if (!argument.type && (value->kind != EXPR_INTEGER || type_size(value->type) > sizeof(int64_t)))
            return NULL;
        types[argument_index] =
            argument.type ? argument.type : type_value(sema->types, value->type, (int64_t)value->integer);
    }
    return type_pack(sema->types, (TypeList){types, written.count, written.count});
}

// For a template that is not known, a variable stays itself, since its parameter may be a reference.
static TypeList unmatched_arguments(Sema *sema, ArgumentList written) {
    TypeList types = {0};
    list_each(argument, written) {
        const Expr *value = argument.type ? NULL : argument.value;
        bool is_variable =
            value && value->kind == EXPR_VARIABLE && value->decl->parent->kind == DECL_NAMESPACE;
        list_push(sema->arena, &types,
                  is_variable
                      ? type_intern(sema->types,
                                    (Type){.kind = TYPE_TERM, .variant = TERM_ENTITY, .decl = value->decl})
                      : arguments_as_written(sema, (ArgumentList){&argument, 1, 1}).items[0]);
    }
    return types;
}

Type *apply_type_template(Sema *sema, Type *template, ArgumentList arguments, Location location) {
    if (template->kind != TYPE_TEMPLATE)
        return specialization_type(sema, template, unmatched_arguments(sema, arguments));
    Template *pattern = template->decl->pattern;
    if (pattern->kind == TEMPLATE_INTEGER_SEQUENCE) {
        TypeList types = arguments_as_written(sema, arguments);
        return any_dependent(types) ? specialization_type(sema, template, types)
                                    : integer_sequence(sema, arguments, types, location);
    }
    Type *key = written_key(sema, arguments);
    Type *type = key ? map_get(&pattern->instances, key) : NULL;
    if (type) return type;
    type = apply_matched(sema, template, arguments, location);
    if (key && type->kind != TYPE_ERROR && !trial_has_failed(sema))
        map_put(sema->arena, &pattern->instances, key, type);
    return type;
}

// [temp.alias]/3 keeps such an alias only so that its arguments are checked.
static Type *without_alias(Type *type) {
    return type->kind == TYPE_SPECIALIZATION && type->other ? type->other : type;
}

static bool same_arguments(TypeList first, TypeList second) {
    if (first.count != second.count) return false;
    list_each(argument,
              first) if (without_alias(argument) != without_alias(second.items[argument_index])) return false;
    return true;
}

// Deduction passes over undeduced contexts, so the arguments are then substituted and compared.
bool fits_partial(Sema *sema, Decl *template, const Pattern *partial, const Header *rival, TypeList arguments,
                  TypeList *bindings) {
    Location location = partial->name->token->location;
    Deduction deduction = deduction_new(sema, partial->header);
    deduction.rival = rival;
    Suspension saved;
    if (!deduce_list(&deduction, flatten_arguments(sema, partial->arguments),
                     flatten_arguments(sema, arguments)) ||
        !finish_deduction(&deduction, template, bindings, location) ||
        !enter_substitution(sema, &saved, template, pattern_scope(sema, partial, *bindings), location))
        return false;
    Argument room[FEW_ARGUMENTS];
    ArgumentList written = {room, 0, FEW_ARGUMENTS};
    TypeList matched;
    bool fits = walk_template_arguments(sema, partial->name->arguments, &written) &&
                match_arguments(sema, template, written, &matched, location) &&
                same_arguments(flatten_arguments(sema, matched), flatten_arguments(sema, arguments));
    leave_instantiation(sema, &saved);
    return fits;
}

static bool partial_matches(Sema *sema, Decl *template, const Pattern *partial, TypeList arguments,
                            TypeList *bindings, Location location) {
    Trial trial;
    trial_begin(sema, &trial);
    bool matches = fits_partial(sema, template, partial, NULL, arguments, bindings) &&
                   check_constraints(sema, template, partial, *bindings, location);
    return trial_end(sema, &trial) && matches;
}

typedef struct PartialMatch {
    Pattern *partial;
    TypeList bindings;
} PartialMatch;

// The partial specialisation that matches best, with its own arguments; or null for the primary template.
static Pattern *choose_partial(Sema *sema, Decl *template, TypeList arguments, TypeList *bindings,
                               Location location) {
    LIST(PartialMatch) matches = {0};
    PartialMatch best = {NULL, arguments};
    list_each(partial, template->pattern->partials) {
        PartialMatch match = {.partial = partial};
        if (!partial_matches(sema, template, partial, arguments, &match.bindings, location)) continue;
        list_push(sema->arena, &matches, match);
        if (!best.partial || compare_partials(sema, template, partial, best.partial) > 0) best = match;
    }
    list_each(match, matches) {
        if (match.partial == best.partial ||
            compare_partials(sema, template, best.partial, match.partial) > 0)
            continue;
        Trial *trial = sema->context.trial;
        sema->context.trial = NULL;
        sema_error(sema, location, "ambiguous partial specializations of '%Q' for <%T>", template,
                   type_pack(sema->types, arguments));
        sema_note(sema, best.partial->name->token->location, "this partial specialization matches");
        sema_note(sema, match.partial->name->token->location, "this partial specialization matches");
        sema->context.trial = trial;
        break;
    }
    *bindings = best.bindings;
    return best.partial;
}

static const SyntaxTag *find_class_definition(Sema *sema, Decl *record, Scope **scope, Location location) {
    ClassState *state = class_state(record);
    if (!record->template) {
        if (!state->deferred) read_outside_definitions(sema, record, location);
        *scope = state->deferred_scope;
        return state->deferred;
    }
    read_outside_definitions(sema, record->template, location);
    state->progress = IN_PROGRESS;
    state->partial = choose_partial(sema, record->template, record->arguments, &state->bindings, location);
    state->progress = NOT_STARTED;
    const Pattern *pattern = state->partial ? state->partial : record->template->pattern->definition;
    if (!pattern) return NULL;
    *scope = pattern_scope(sema, pattern, state->bindings);
    return pattern->specifiers.tag;
}

void instantiate_class(Sema *sema, Decl *record, Location location) {
    Scope *scope = NULL;
    const SyntaxTag *tag = find_class_definition(sema, record, &scope, location);
    Suspension saved;
    if (!tag || !tag->body || !enter_instantiation(sema, &saved, record, scope, location)) return;
    record->record->is_union = tag->keyword->kind == TOKEN_UNION;
    define_class(sema, record, tag, scope);
    leave_instantiation(sema, &saved);
}

static Declaring declaring_from(const Decl *template, const Pattern *pattern) {
    bool is_in_class = template->parent->kind == DECL_RECORD && !pattern->home;
    return (Declaring){.place = is_in_class ? IN_CLASS : IN_NAMESPACE,
                       .start = pattern->specifiers.token,
                       .specifiers = pattern->specifiers,
                       .declarator = pattern->declarator,
                       .home = pattern->home};
}

static Decl *variable_from(Sema *sema, Decl *template, const Pattern *pattern) {
    Declaring declaring = declaring_from(template, pattern);
    declaring.type = derive_type(sema, pattern_specifiers(sema, pattern), &pattern->declarator, NULL);
    if (declaring.type->kind == TYPE_ERROR) return NULL;
    Decl *variable = variable_of(sema, &declaring);
    variable->parent = template->parent;
    variable->access = template->access;
    variable->is_static = has_specifier(&declaring, SPECIFIER_STATIC);
    variable->instantiation = INSTANTIATION_IMPLICIT;
    variable->template = template;
    if (pattern->definition) variable->variable.deferred = deferred_new(sema, pattern->definition);
    return variable;
}

static Decl *variable_from_pattern(Sema *sema, Decl *template, const Pattern *pattern, TypeList bindings,
                                   Type *key, Location location) {
    if (!pattern)
        pattern =
            template->pattern->definition ? template->pattern->definition : template->pattern->declaration;
    Suspension saved;
    if (!check_constraints(sema, template, template->pattern->declaration, key->list, location) ||
        !enter_substitution(sema, &saved, template, pattern_scope(sema, pattern, bindings), location))
        return NULL;
    Decl *variable = variable_from(sema, template, pattern);
    leave_instantiation(sema, &saved);
    if (!variable) return NULL;
    variable->arguments = key->list;
    map_put(sema->arena, &template->pattern->instances, key, variable);
    return variable;
}

Decl *variable_instance(Sema *sema, Decl *template, TypeList arguments, Location location) {
    Type *key = type_pack(sema->types, arguments);
    Decl *variable = map_get(&template->pattern->instances, key);
    if (variable) return variable;
    read_outside_definitions(sema, template, location);
    TypeList bindings;
    const Pattern *partial = choose_partial(sema, template, key->list, &bindings, location);
    return variable_from_pattern(sema, template, partial, bindings, key, location);
}

// An explicit specialisation settles what the partial ones might leave ambiguous.
Decl *specialized_variable_instance(Sema *sema, Decl *template, TypeList arguments, Location location) {
    Type *key = type_pack(sema->types, arguments);
    Decl *variable = map_get(&template->pattern->instances, key);
    return variable ? variable : variable_from_pattern(sema, template, NULL, key->list, key, location);
}
