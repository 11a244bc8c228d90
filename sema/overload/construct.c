// Initialisation by constructor ([over.match.ctor], [over.match.list]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/overload/internal.h"

// Measured against the depth of the walk: one construction takes the stack of many expressions.
enum { DEPTH_OF_CONSTRUCTION = 32, DEEPEST_CONSTRUCTION = 90000 };

static bool has_default_constructor(const Resolution *outer, Decl *record) {
    Resolution resolution = {.sema = outer->sema, .location = outer->location, .ignores_targets = true};
    add_constructors(&resolution, record, ALL_CONSTRUCTORS);
    return resolution.viable.count > 0;
}

// Leaves in the resolution the arguments that the candidates take: the list, or its elements.
static void add_list_candidates(Resolution *resolution, Decl *record, Expr *braces) {
    if (braces->arguments.count || !has_default_constructor(resolution, record)) {
        resolution->arguments = one_expr(resolution->sema, braces);
        add_constructors(resolution, record, LIST_CONSTRUCTORS);
        if (resolution->viable.count) return;
        resolution_restart(resolution);
        resolution->refusals.count = 0;
    }
    const Expr *only = only_element(braces);
    resolution->arguments = braces->arguments;
    resolution->forbids_own_conversion = only && is_braces(only);
    add_constructors(resolution, record, ALL_CONSTRUCTORS);
}

Candidate *choose_constructor(Resolution *resolution, Decl *record, Expr *braces) {
    if (braces)
        add_list_candidates(resolution, record, braces);
    else
        add_constructors(resolution, record, ALL_CONSTRUCTORS);
    return best_candidate(resolution);
}

// As in gcc and clang, a conversion function's result is not copied again (CWG 2327).
static Expr *elided_source(const Decl *constructor, const Expr *argument) {
    SpecialMember kind = special_member_kind(constructor);
    if (kind != SPECIAL_COPY_CONSTRUCTOR && kind != SPECIAL_MOVE_CONSTRUCTOR) return NULL;
    while (argument->kind == EXPR_RELABEL) argument = argument->left;
    if (argument->kind != EXPR_TEMPORARY || argument->type->decl != constructor->parent) return NULL;
    Expr *source = argument->decl->variable.initializer;
    return source->kind == EXPR_CALL && source->decl && source->decl->function->kind == FUNCTION_CONVERSION
               ? source
               : NULL;
}

static Expr *construct_with(Sema *sema, Type *type, Decl *constructor, ExprList arguments,
                            Location location) {
    if (constructor->parent != type->decl)
        constructor = inheriting_constructor(sema, type->decl, constructor);
    if (!constructor || !use_function(sema, constructor, location)) return expr_invalid(sema);
    // A parameter that is passed by value may need the very conversion that this constructor is part of.
    if (sema->depth >= DEEPEST_CONSTRUCTION)
        return expr_error(sema, location, "initializing '%T' needs an endless chain of conversions", type);
    sema->depth += DEPTH_OF_CONSTRUCTION;
    bool is_valid = convert_arguments(sema, constructor, constructor->type, &arguments, location);
    sema->depth -= DEPTH_OF_CONSTRUCTION;
    if (!is_valid) return expr_invalid(sema);
    bool is_trivial = constructor->function->is_trivial;
    if (is_trivial && arguments.count) apply_rule(sema, object_accessed, arguments.items[0], false);
    if (is_trivial && arguments.count) return expr_wrap(sema, EXPR_LOAD, type, PRVALUE, arguments.items[0]);
    Expr *result = expr_new(sema, EXPR_CONSTRUCT, type, PRVALUE, location);
    result->decl = is_trivial ? NULL : constructor;
    result->arguments = arguments;
    return immediately(sema, result);
}

// An inherited constructor is as accessible as it is in its own class ([namespace.udecl]/19).
Expr *construct_candidate(Sema *sema, Type *type, const Candidate *candidate, ExprList arguments,
                          Location location) {
    Decl *constructor = candidate->function, *owner = constructor->parent;
    if (candidate->access != ACCESS_PUBLIC &&
        !check_access(sema, owner, owner, constructor, candidate->access, location))
        return expr_invalid(sema);
    return construct_with(sema, type, constructor, arguments, location);
}

typedef struct Construction {
    Decl *record;
    Expr *braces;
    ConstructorFilter filter;
} Construction;

static void gather_constructors(Resolution *resolution, const void *source) {
    const Construction *construction = source;
    if (construction->braces)
        add_list_candidates(resolution, construction->record, construction->braces);
    else
        add_constructors(resolution, construction->record, construction->filter);
}

static Expr *report_construction(Resolution *resolution, const Construction *construction, Type *type) {
    Sema *sema = resolution->sema;
    const char *format = resolution->is_ambiguous ? "call to constructor of '%T' is ambiguous"
                                                  : "no matching constructor for initialization of '%T'";
    report_resolution(resolution, wants_message(sema) ? sema_format(sema, format, type) : "",
                      gather_constructors, construction);
    return expr_invalid(sema);
}

static ExprList without_narrowing(Sema *sema, const Decl *constructor, ExprList arguments) {
    list_each(argument, arguments) {
        if (argument_index < constructor->type->list.count)
            check_narrowing(sema, constructor->type->list.items[argument_index], argument);
    }
    return arguments;
}

// Whether the one argument reaches a parameter of the class's own type through a conversion.
static bool converts_to_own_type(const Resolution *resolution, const Candidate *best) {
    return resolution->arguments.count == 1 && best->conversions->rank == RANK_USER &&
           best->conversions->binds_reference &&
           record_of(best->conversions->to) == resolution->constructed &&
           !is_braces(resolution->arguments.items[0]);
}

static bool comes_from_call(const Expr *prvalue) {
    switch (prvalue->kind) {
    case EXPR_RELABEL: return comes_from_call(prvalue->left);
    case EXPR_COMMA: return comes_from_call(prvalue->right);
    case EXPR_CONDITIONAL: return comes_from_call(prvalue->left) || comes_from_call(prvalue->right);
    default: return prvalue->kind == EXPR_CALL;
    }
}

// CWG 2403: a function builds a whole object, with its virtual bases and its tail padding. If a base lacks
// the room for that, the result is moved into it, as in gcc.
Expr *fit_for_base(Sema *sema, Expr *value) {
    const Decl *record = is_invalid(value) ? NULL : record_of(value->type);
    const Record *facts = record ? record->record : NULL;
    if (!facts || !facts->is_passed_in_memory || !comes_from_call(value)) return value;
    if (facts->base_size == facts->size && !facts->virtual_bases.count) return value;
    return direct_initialize(sema, value->type->unqualified, one_expr(sema, to_glvalue(sema, value)),
                             value->location);
}

// [dcl.init]/8: value-initialisation zeroes first, unless the user provided the constructor.
Expr *zeroed_first(Sema *sema, Expr *construction) {
    if (construction->kind != EXPR_CONSTRUCT) return construction;
    if (!construction->decl) return expr_zero(sema, construction->type, construction->location);
    const Function *function = construction->decl->function;
    construction->zeroes_first =
        function->is_defaulted && !function->inherited && !function->state->is_user_provided;
    return construction;
}

static bool permits_explicit(const Resolution *resolution, const Decl *constructor) {
    Sema *sema = resolution->sema;
    const char *message = "chosen constructor is explicit in copy-initialization";
    bool is_permitted = sema->dialect->permissive && !sema->context.trial && !resolution->arguments.count;
    if (is_permitted)
        sema_warning(sema, WARNING_PERMISSIVE, resolution->location, message);
    else
        sema_error(sema, resolution->location, message);
    sema_note(sema, constructor->location, "explicit constructor declared here");
    return is_permitted;
}

Expr *construct(Sema *sema, Type *type, ExprList arguments, Expr *braces, bool is_direct, Location location) {
    if (!require_complete(sema, type, location, "the object")) return expr_invalid(sema);
    Construction construction = {type->decl, braces, is_direct ? ALL_CONSTRUCTORS : CONVERTING_CONSTRUCTORS};
    Resolution resolution = {
        .sema = sema, .location = location, .arguments = arguments, .is_direct = is_direct};
    gather_constructors(&resolution, &construction);
    const Candidate *best = best_candidate(&resolution);
    if (!resolution.viable.count && is_direct && !braces && arguments.count && takes_parentheses(sema, type))
        return initialize_in_parentheses(sema, type, arguments, location);
    if (!best) return report_construction(&resolution, &construction, type);
    Decl *constructor = best->function;
    if (constructor->function->is_explicit && !is_direct && !permits_explicit(&resolution, constructor))
        return expr_invalid(sema);
    arguments = braces ? without_narrowing(sema, constructor, resolution.arguments) : arguments;
    if (converts_to_own_type(&resolution, best)) {
        Expr *bound = bind_reference(sema, constructor->type->list.items[0], arguments.items[0], is_direct);
        Expr *source = is_invalid(bound) ? bound : elided_source(constructor, bound);
        if (source) return source;
        arguments = one_expr(sema, bound->category == LVALUE && best->conversions->binds_rvalue_reference
                                       ? to_xvalue(sema, bound)
                                       : bound);
    }
    Expr *result = construct_candidate(sema, type, best, arguments, location);
    return braces && !arguments.count ? zeroed_first(sema, result) : result;
}
