// Whether a constraint is satisfied ([temp.constr.constr]), and why not.
#include "sema/constraint/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

// ---- Reasons ----

static void append_tokens(Text *text, TokenRange source) {
    // The range leaves out a `>>` that it half takes.
    int open = 0;
    for (const Token *token = source.begin; token < source.end; token++) {
        if (token > source.begin && (token->flags & (TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE)))
            text_append(text, " ");
        text_append(text, token_spelling(token));
        open += (token->kind == TOKEN_LESS) - (token->kind == TOKEN_GREATER) -
                2 * (token->kind == TOKEN_SHIFT_RIGHT);
    }
    if (open > 0 && source.end->kind == TOKEN_SHIFT_RIGHT) text_append(text, ">");
}

static const char *innermost_arguments(Sema *sema) {
    const Scope *scope = sema->context.scope;
    while (scope && scope->kind != SCOPE_TEMPLATE) scope = scope->parent;
    Text text = {.arena = sema->arena};
    if (scope) list_each(slot, scope->slots) {
            if (slot.name && slot.argument)
                text_append(&text, sema_format(sema, "%s%I = %T", text.length ? ", " : " [with ", slot.name,
                                               slot.argument));
        }
    if (text.length) text_append(&text, "]");
    return text_string(&text);
}

bool fail_as(Satisfaction *satisfaction, TokenRange source, const char *verdict) {
    if (!satisfaction->explains) return false;
    Sema *sema = satisfaction->sema;
    Text text = {.arena = sema->arena};
    append_tokens(&text, source);
    satisfaction->concept = NULL;
    satisfaction->reason =
        sema_format(sema, "'%s'%s %s", text_string(&text), innermost_arguments(sema), verdict);
    return false;
}

bool fail_as_invalid(Satisfaction *satisfaction, TokenRange source, const Trial *trial) {
    return satisfaction->explains &&
           fail_as(satisfaction, source,
                   sema_format(satisfaction->sema, "is not valid%s%s", trial->reason ? ": " : "",
                               trial->reason ? trial->reason : ""));
}

void begin_attempt(const Satisfaction *satisfaction, Trial *trial) {
    trial_begin(satisfaction->sema, trial);
    trial->wants_reason = satisfaction->explains;
}

// ---- Concepts ----

Decl *concept_named(Sema *sema, const SyntaxName *name) {
    if (name->kind != NAME_PLAIN) return NULL;
    Trial trial;
    trial_begin(sema, &trial);
    // A concept belongs to a namespace, and to look into a class might instantiate it.
    bool is_possible =
        !name->qualifier || (!name->qualifier->has_arguments && name_qualifier(sema, name->qualifier).scope);
    Decl *decl = is_possible ? lookup_name(sema, name, LOOKUP_ORDINARY).decl : NULL;
    trial_end(sema, &trial);
    return decl && decl->kind == DECL_TEMPLATE && decl->pattern->kind == TEMPLATE_CONCEPT ? decl : NULL;
}

bool concept_arguments(Sema *sema, Decl *concept, const SyntaxName *name, Type *first, TypeList *arguments) {
    Location location = name->token->location;
    ArgumentList written = {0};
    if (first) list_push(sema->arena, &written, (Argument){.type = first, .location = location});
    return walk_template_arguments(sema, name->arguments, &written) &&
           match_arguments(sema, concept, written, arguments, location);
}

typedef enum Verdict { VERDICT_UNKNOWN, VERDICT_PENDING, VERDICT_FALSE, VERDICT_TRUE } Verdict;

static Verdict *verdict_for(Sema *sema, const Pattern *pattern, const Type *arguments) {
    Map *verdicts = &((Pattern *)pattern)->verdicts;
    Verdict *verdict = map_get(verdicts, arguments);
    if (!verdict) map_put(sema->arena, verdicts, arguments, verdict = arena_new(sema->arena, Verdict));
    return verdict;
}

// What follows can't be put down to the arguments, so it is an error even in a trial.
static bool refuse(Sema *sema, Location location, const char *message) {
    Trial *trial = sema->context.trial;
    sema->context.trial = NULL;
    sema_error(sema, location, "%s", message);
    sema->context.trial = trial;
    return false;
}

typedef bool Test(Satisfaction *satisfaction, const Decl *template, const Pattern *pattern);

static bool holds_for(Satisfaction *satisfaction, Decl *template, const Pattern *pattern, TypeList arguments,
                      Test *test, Location location) {
    Sema *sema = satisfaction->sema;
    Type *key = type_pack(sema->types, arguments);
    Verdict *verdict = verdict_for(sema, pattern, key);
    if (*verdict == VERDICT_PENDING)
        return refuse(sema, location,
                      sema_format(sema, "satisfaction of the constraints of '%Q' for %T depends on itself",
                                  template, key));
    if (*verdict == VERDICT_TRUE || (*verdict == VERDICT_FALSE && !satisfaction->explains))
        return *verdict == VERDICT_TRUE;
    Suspension saved;
    if (!enter_instantiation(sema, &saved, template, pattern_scope(sema, pattern, key->list), location))
        return false;
    *verdict = VERDICT_PENDING;
    bool holds = test(satisfaction, template, pattern);
    *verdict = holds ? VERDICT_TRUE : VERDICT_FALSE;
    leave_instantiation(sema, &saved);
    return holds;
}

static bool test_concept(Satisfaction *satisfaction, const Decl *template, const Pattern *pattern) {
    (void)template;
    return satisfies(satisfaction, pattern->condition);
}

static bool concept_holds(Satisfaction *satisfaction, Decl *concept, TypeList arguments, Location location) {
    if (holds_for(satisfaction, concept, concept->pattern->declaration, arguments, test_concept, location))
        return true;
    Sema *sema = satisfaction->sema;
    if (satisfaction->explains)
        satisfaction->concept = sema_format(sema, "%Q%T", concept, type_pack(sema->types, arguments));
    return false;
}

bool satisfies_concept(Satisfaction *satisfaction, const SyntaxName *name, Type *first) {
    Sema *sema = satisfaction->sema;
    Decl *concept = concept_named(sema, name);
    Trial trial;
    begin_attempt(satisfaction, &trial);
    TypeList arguments;
    bool is_valid = concept && concept_arguments(sema, concept, name, first, &arguments);
    if (!trial_end(sema, &trial) || !is_valid) return fail_as_invalid(satisfaction, name->range, &trial);
    return concept_holds(satisfaction, concept, arguments, name->token->location);
}

// ---- Expressions ----

static bool satisfies_atom(Satisfaction *satisfaction, const SyntaxExpr *atom) {
    Sema *sema = satisfaction->sema;
    Trial trial, *outer = sema->context.trial;
    begin_attempt(satisfaction, &trial);
    Expr *value = resolved(sema, walk_constant(sema, atom));
    if (!trial_end(sema, &trial) || is_invalid(value))
        return fail_as_invalid(satisfaction, atom->range, &trial);
    if (value->type->unqualified != basic_type(sema, TYPE_BOOL))
        return refuse(sema, atom->token->location,
                      sema_format(sema, "a constraint must have type 'bool', not '%T'", value->type));
    bool holds = false;
    sema->context.trial = NULL;
    constant_condition(sema, value, &holds);
    sema->context.trial = outer;
    return holds || fail_as(satisfaction, atom->range, "is false");
}

bool satisfies(Satisfaction *satisfaction, const SyntaxExpr *constraint) {
    switch (constraint->kind) {
    case SYNTAX_PARENTHESES: return satisfies(satisfaction, constraint->left);
    case SYNTAX_REQUIRES: return meets_requirements(satisfaction, constraint->requirements);
    case SYNTAX_BINARY:
        if (constraint->op == TOKEN_AND)
            return satisfies(satisfaction, constraint->left) && satisfies(satisfaction, constraint->right);
        if (constraint->op == TOKEN_OR)
            return satisfies(satisfaction, constraint->left) || satisfies(satisfaction, constraint->right);
        break;
    case SYNTAX_NAME:
        if (constraint->name->has_arguments && concept_named(satisfaction->sema, constraint->name))
            return satisfies_concept(satisfaction, constraint->name, NULL);
        break;
    default: break;
    }
    return satisfies_atom(satisfaction, constraint);
}

Expr *name_concept(Sema *sema, Decl *concept, const SyntaxName *name) {
    Location location = name->token->location;
    if (!name->has_arguments)
        return expr_error(sema, location, "use of concept '%D' requires template arguments", concept);
    TypeList arguments;
    if (!concept_arguments(sema, concept, name, NULL, &arguments)) return expr_invalid(sema);
    return expr_integer(sema, basic_type(sema, TYPE_BOOL),
                        concept_holds(&(Satisfaction){.sema = sema}, concept, arguments, location), location);
}

// The outermost concept that failed, and the innermost atom.
static const char *explanation(const Satisfaction *satisfaction) {
    const char *reason = satisfaction->reason ? satisfaction->reason : "an error was reported";
    return satisfaction->concept
               ? sema_format(satisfaction->sema, "'%s' is false, because %s", satisfaction->concept, reason)
               : reason;
}

void explain_condition(Sema *sema, const SyntaxExpr *condition) {
    bool is_concept = condition->kind == SYNTAX_NAME && concept_named(sema, condition->name);
    Satisfaction satisfaction = {.sema = sema, .explains = true};
    if ((is_concept || condition->kind == SYNTAX_REQUIRES) && !satisfies(&satisfaction, condition)) {
        sema->notes_are_dropped = false;
        sema_note(sema, condition->token->location, "%s", explanation(&satisfaction));
    }
}

// ---- Declarations ----

Constrained constrained_pattern(const Pattern *pattern) {
    return (Constrained){pattern->header, pattern, function_derivation(&pattern->declarator), NULL};
}

Constrained constrained_function(const Decl *function) {
    const TrailingConstraint *trailing =
        function->function->state ? function->function->state->constraint : NULL;
    return trailing ? (Constrained){.function = trailing->function, .scope = trailing->scope}
                    : (Constrained){0};
}

bool is_constrained(Constrained constrained) {
    return (constrained.header && constrained.header->is_constrained) ||
           (constrained.function && constrained.function->constraint);
}

typedef struct ParameterSearch {
    NameVisitor visitor;
    const SyntaxDerivation *function;
} ParameterSearch;

static bool is_parameter(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    list_each(parameter, ((ParameterSearch *)visitor)->function->parameters) {
        const SyntaxName *own = parameter->type.declarator.name;
        if (own && own->identifier == name->identifier) return !is_qualifier;
    }
    return false;
}

bool enter_parameters(Sema *sema, const SyntaxDerivation *function) {
    ParameterSearch search = {{.name = is_parameter}, function};
    if (!visit_expression(&search.visitor, function->constraint)) return true;
    SyntaxDerivation parameters = {
        .kind = DERIVE_FUNCTION, .token = function->token, .parameters = function->parameters};
    Signature signature = {0};
    bool is_valid =
        derive_function(sema, basic_type(sema, TYPE_VOID), &parameters, &signature)->kind != TYPE_ERROR;
    sema->context.scope = signature.scope;
    return is_valid;
}

static void set_object(Sema *sema, const Decl *function, const SyntaxDerivation *syntax) {
    if (function_has_this(function) && !function->parent->record->closure)
        sema->context.this_type =
            type_qualified(sema->types, function->parent->type, syntax->qualifiers & QUALIFIER_CV);
}

static bool satisfies_parameters(Satisfaction *satisfaction, const Header *header) {
    const Scope *scope = satisfaction->sema->context.scope;
    list_each(parameter, header->parameters) {
        if (parameter.kind != PARAMETER_TYPE || !parameter.constraint) continue;
        Type *argument = scope->slots.items[parameter_index].argument;
        TypeList types = parameter.is_pack ? argument->list : (TypeList){&argument, 1, 1};
        list_each(type, types) if (!satisfies_concept(satisfaction, parameter.constraint, type)) return false;
    }
    return true;
}

static bool test_template(Satisfaction *satisfaction, const Decl *template, const Pattern *pattern) {
    Sema *sema = satisfaction->sema;
    if (!satisfies_parameters(satisfaction, pattern->header)) return false;
    list_each(clause, pattern->header->constraints) if (!satisfies(satisfaction, clause)) return false;
    const SyntaxDerivation *function = function_derivation(&pattern->declarator);
    if (!function || !function->constraint) return true;
    set_object(sema, template->pattern->prototype, function);
    Trial trial;
    begin_attempt(satisfaction, &trial);
    enter_parameters(sema, function);
    return trial_end(sema, &trial) ? satisfies(satisfaction, function->constraint)
                                   : fail_as_invalid(satisfaction, function->constraint->range, &trial);
}

static Satisfaction reporting(Sema *sema) {
    return (Satisfaction){.sema = sema,
                          .explains = !sema->context.trial || sema->context.trial->wants_reason};
}

static bool report(const Satisfaction *satisfaction, const char *format, const void *subject,
                   Location location) {
    Sema *sema = satisfaction->sema;
    if (!satisfaction->explains)
        expr_invalid(sema);
    else
        sema_error(sema, location, "%s: %s", sema_format(sema, format, subject), explanation(satisfaction));
    return false;
}

bool check_constraints(Sema *sema, Decl *template, const Pattern *pattern, TypeList arguments,
                       Location location) {
    if (!is_constrained(constrained_pattern(pattern)) || any_dependent(arguments)) return true;
    Satisfaction satisfaction = reporting(sema);
    return holds_for(&satisfaction, template, pattern, arguments, test_template, location) ||
           report(&satisfaction, "constraints of '%Q' are not satisfied", template, location);
}

static bool function_holds(Satisfaction *satisfaction, Decl *function, Location location) {
    Sema *sema = satisfaction->sema;
    TrailingConstraint *trailing = function->function->state ? function->function->state->constraint : NULL;
    if (!trailing || function->is_pattern) return true;
    if (trailing->progress == IN_PROGRESS ||
        (trailing->progress == FINISHED && (trailing->holds || !satisfaction->explains)))
        return trailing->holds;
    Suspension saved;
    if (!enter_instantiation(sema, &saved, function, trailing->scope, location)) return false;
    set_object(sema, function, trailing->function);
    trailing->progress = IN_PROGRESS;
    trailing->holds = satisfies(satisfaction, trailing->function->constraint);
    trailing->progress = FINISHED;
    leave_instantiation(sema, &saved);
    return trailing->holds;
}

bool is_eligible(Sema *sema, Decl *function) {
    return function_holds(&(Satisfaction){.sema = sema}, function, function->location);
}

bool check_eligible(Sema *sema, Decl *function, Location location) {
    Satisfaction satisfaction = reporting(sema);
    return function_holds(&satisfaction, function, location) ||
           report(&satisfaction, "constraints of '%Q' are not satisfied", function, location);
}

Type *constrained_placeholder(Sema *sema, Type placeholder, const SyntaxName *constraint) {
    Decl *concept = concept_named(sema, constraint);
    ArgumentList written = {0};
    if (!concept || !walk_template_arguments(sema, constraint->arguments, &written))
        return expr_invalid(sema)->type;
    placeholder.other = type_of_template(sema, concept);
    placeholder.list = arguments_as_written(sema, written);
    return type_intern(sema->types, placeholder);
}

bool check_placeholder(Sema *sema, const Type *placeholder, Type *deduced, Location location) {
    ArgumentList written = {0};
    list_push(sema->arena, &written, (Argument){.type = deduced, .location = location});
    list_each(type, placeholder->list)
        list_push(sema->arena, &written, (Argument){.type = type, .location = location});
    TypeList arguments;
    Decl *concept = placeholder->other->decl;
    if (!match_arguments(sema, concept, written, &arguments, location)) return false;
    Satisfaction satisfaction = reporting(sema);
    return any_dependent(arguments) || concept_holds(&satisfaction, concept, arguments, location) ||
           report(&satisfaction, "the deduced type '%T' does not satisfy its constraint", deduced, location);
}
