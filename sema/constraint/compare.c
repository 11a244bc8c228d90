// Whether two constraints are equivalent, and which subsumes the other ([temp.constr.order]).
#include "sema/constraint/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

#include <string.h>

// The scope of its own parameters, unbound.
static Scope *scope_of(Sema *sema, Constrained constrained) {
    if (constrained.pattern) return pattern_scope(sema, constrained.pattern, (TypeList){0});
    return constrained.header ? bind_arguments(sema, constrained.header, (TypeList){0}) : constrained.scope;
}

typedef struct Reader {
    Type *(*of_parameter)(Sema *sema, const SyntaxName *concept, Type *parameter);
    Type *(*of_clause)(Sema *sema, const SyntaxExpr *clause);
} Reader;

// One item for each constraint, in order. False if any could not be formed.
static bool read_constraints(Sema *sema, Constrained constrained, Scope *scope, Reader reader,
                             TypeList *items) {
    Suspension saved;
    if (!enter_substitution(sema, &saved, sema->global, scope, 0)) return false;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.ignores_access = true;
    const Header *header = constrained.header;
    if (header) list_each(parameter, header->parameters) {
            if (parameter.kind == PARAMETER_TYPE && parameter.constraint)
                list_push(sema->arena, items,
                          reader.of_parameter(sema, parameter.constraint,
                                              scope->slots.items[parameter_index].argument));
        }
    if (header)
        list_each(clause, header->constraints) list_push(sema->arena, items, reader.of_clause(sema, clause));
    if (constrained.function && constrained.function->constraint) {
        if (header) enter_parameters(sema, constrained.function);
        list_push(sema->arena, items, reader.of_clause(sema, constrained.function->constraint));
    }
    leave_instantiation(sema, &saved);
    return !trial.failed;
}

static Type *pair_term(Sema *sema, TokenKind op, Type *left, Type *right) {
    return type_intern(sema->types, (Type){.kind = TYPE_TERM,
                                           .variant = TERM_BINARY,
                                           .count = op,
                                           .list = {(Type *[]){left, right}, 2, 2}});
}

// ---- Equivalence ----

// [temp.constr.decl]/4: nothing is substituted in a constraint, not even the arguments of an enclosing class.
static Scope *unbound(Sema *sema, Scope *scope) {
    if (!scope->in_template) return scope;
    Scope *copy = reparented(sema, scope, unbound(sema, scope->parent));
    if (scope->kind != SCOPE_TEMPLATE || !scope->slots.count) return copy;
    copy->is_dependent = true;
    copy->slots.items = arena_copy(sema->arena, scope->slots.items, scope->slots.count * sizeof(Slot));
    for (Slot *slot = copy->slots.items; slot < copy->slots.items + copy->slots.count; slot++) {
        if (!slot->argument || slot->argument->is_dependent) continue;
        Type *parameter = type_intern(sema->types, (Type){.kind = TYPE_PARAMETER,
                                                          .count = -1 - (slot - copy->slots.items),
                                                          .other = slot->argument});
        if (slot->is_pack) parameter = type_expansion(sema, parameter);
        slot->argument = slot->is_pack ? type_pack(sema->types, (TypeList){&parameter, 1, 1}) : parameter;
    }
    return copy;
}

static Type *parameter_term(Sema *sema, const SyntaxName *concept, Type *parameter) {
    return pair_term(sema, TOKEN_COMMA, name_term(sema, concept), parameter);
}

static bool are_spelt_alike(const SyntaxExpr *first, const SyntaxExpr *second) {
    if (!first || !second) return first == second;
    const Token *left = first->range.begin, *right = second->range.begin;
    for (; left < first->range.end && right < second->range.end; left++, right++)
        if (strcmp(token_spelling(left), token_spelling(right)) != 0) return false;
    return left == first->range.end && right == second->range.end;
}

static const SyntaxExpr *last_clause(Constrained constrained) {
    if (constrained.function && constrained.function->constraint) return constrained.function->constraint;
    return constrained.header && constrained.header->constraints.count
               ? constrained.header->constraints.items[0]
               : NULL;
}

bool constraints_are_equivalent(Sema *sema, Constrained first, Constrained second) {
    if (!is_constrained(first) || !is_constrained(second))
        return is_constrained(first) == is_constrained(second);
    Reader reader = {parameter_term, term_of};
    TypeList left = {0}, right = {0};
    // A member typedef may stand for what makes a part of the constraint invalid.
    if (!read_constraints(sema, first, unbound(sema, scope_of(sema, first)), reader, &left) ||
        !read_constraints(sema, second, unbound(sema, scope_of(sema, second)), reader, &right))
        return are_spelt_alike(last_clause(first), last_clause(second));
    return type_pack(sema->types, left) == type_pack(sema->types, right);
}

// ---- Normal forms: interned conjunctions and disjunctions of atoms ----

typedef struct Mapping {
    NameVisitor visitor;
    Sema *sema;
    TypeList arguments;
} Mapping;

static bool map_parameter(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    (void)is_qualifier;
    Mapping *mapping = (Mapping *)visitor;
    const Slot *slot = find_slot(mapping->sema->context.scope, name->identifier);
    if (slot && slot->argument) list_push(mapping->sema->arena, &mapping->arguments, slot->argument);
    return false;
}

// [temp.constr.atomic]/2: an atom is its place in the source, and the arguments of the parameters that it
// names.
static Type *atom_of(Sema *sema, const Token *place, TypeList arguments) {
    return type_intern(
        sema->types,
        (Type){.kind = TYPE_TERM, .variant = TERM_OTHER, .count = (intptr_t)place, .list = arguments});
}

static Type *normal_form(Sema *sema, const SyntaxExpr *constraint);

// Null if its arguments can't be told apart, or are not valid.
static Type *normal_concept(Sema *sema, const SyntaxName *name, Type *first) {
    Decl *concept = concept_named(sema, name);
    Trial trial;
    trial_begin(sema, &trial);
    TypeList arguments;
    bool is_valid = concept && concept_arguments(sema, concept, name, first, &arguments);
    if (!trial_end(sema, &trial) || !is_valid || has_expansion(arguments)) return NULL;
    Type *key = type_pack(sema->types, arguments), *form = map_get(&concept->pattern->instances, key);
    if (form) return form;
    Scope *saved = sema->context.scope;
    sema->context.scope = bind_arguments(sema, concept->pattern->header, key->list);
    form = normal_form(sema, concept->pattern->declaration->condition);
    sema->context.scope = saved;
    map_put(sema->arena, &concept->pattern->instances, key, form);
    return form;
}

static Type *normal_parameter(Sema *sema, const SyntaxName *concept, Type *parameter) {
    Type *form = parameter->kind == TYPE_PACK ? NULL : normal_concept(sema, concept, parameter);
    return form ? form : atom_of(sema, concept->token, (TypeList){&parameter, 1, 1});
}

static Type *normal_form(Sema *sema, const SyntaxExpr *constraint) {
    if (constraint->kind == SYNTAX_PARENTHESES) return normal_form(sema, constraint->left);
    if (constraint->kind == SYNTAX_BINARY && (constraint->op == TOKEN_AND || constraint->op == TOKEN_OR))
        return pair_term(sema, constraint->op, normal_form(sema, constraint->left),
                         normal_form(sema, constraint->right));
    Type *form = constraint->kind == SYNTAX_NAME ? normal_concept(sema, constraint->name, NULL) : NULL;
    if (form) return form;
    Mapping mapping = {{.name = map_parameter}, sema, {0}};
    visit_expression(&mapping.visitor, constraint);
    return atom_of(sema, constraint->token, mapping.arguments);
}

// ---- Subsumption ----

static bool is_junction(const Type *form, TokenKind op) {
    return form->variant == TERM_BINARY && form->count == op;
}

static bool is_among(TypeList forms, const Type *form) {
    list_each(other, forms) if (other == form) return true;
    return false;
}

static bool follows(TypeList facts, const Type *form) {
    if (is_among(facts, form)) return true;
    if (form->variant != TERM_BINARY) return false;
    bool has_left = follows(facts, form->list.items[0]);
    return has_left == is_junction(form, TOKEN_OR) ? has_left : follows(facts, form->list.items[1]);
}

// With `is_hopeful`, both sides of each disjunction too.
static void assume(Sema *sema, TypeList *facts, Type *form, bool is_hopeful) {
    if (is_among(*facts, form)) return;
    list_push(sema->arena, facts, form);
    if (is_junction(form, TOKEN_AND) || (is_hopeful && is_junction(form, TOKEN_OR)))
        list_each(part, form->list) assume(sema, facts, part, is_hopeful);
}

static bool could_follow(Sema *sema, TypeList facts, const Type *goal) {
    TypeList hopes = {0};
    list_each(fact, facts) assume(sema, &hopes, fact, true);
    return follows(hopes, goal);
}

// Tries both sides of each disjunction among the facts from `next` on. The disjunctive normal form, which
// would be exponential, is never built.
static bool implies(Sema *sema, TypeList facts, uint32_t next, const Type *goal) {
    if (follows(facts, goal)) return true;
    while (next < facts.count && !is_junction(facts.items[next], TOKEN_OR)) next++;
    if (next == facts.count) return false;
    list_each(side, facts.items[next]->list) {
        TypeList branch = {facts.items, facts.count, facts.count};
        assume(sema, &branch, side, false);
        if (!implies(sema, branch, next + 1, goal)) return false;
    }
    return true;
}

static bool subsumes(Sema *sema, TypeList first, TypeList second) {
    TypeList facts = {0};
    list_each(form, first) assume(sema, &facts, form, false);
    list_each(goal, second) if (!could_follow(sema, facts, goal)) return false;
    list_each(goal, second) if (!implies(sema, facts, 0, goal)) return false;
    return true;
}

int compare_constraints(Sema *sema, Constrained first, Constrained second) {
    if (!is_constrained(first) || !is_constrained(second))
        return is_constrained(first) - is_constrained(second);
    Reader reader = {normal_parameter, normal_form};
    TypeList left = {0}, right = {0};
    read_constraints(sema, first, scope_of(sema, first), reader, &left);
    read_constraints(sema, second, scope_of(sema, second), reader, &right);
    return subsumes(sema, left, right) - subsumes(sema, right, left);
}
