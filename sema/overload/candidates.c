// Gathering the viable candidates of a call ([over.match.funcs], [over.match.viable]).
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

// One candidate while it is being examined.
typedef struct Applicant {
    Resolution *resolution;
    Decl *declared; // the function or the template
    Expr *object;
    ExprList arguments;
    Candidate candidate;
} Applicant;

// Most calls have few arguments, and most candidates are refused, so their conversions start on the stack.
enum { FEW_CONVERSIONS = 8 };

void resolution_restart(Resolution *resolution) {
    resolution->viable.count = 0;
    resolution->tried.count = 0;
    resolution->has_perfect_candidate = false;
    resolution->is_ambiguous = false;
}

const char *describe_argument(Sema *sema, const Expr *argument) {
    if (is_braces(argument)) return "a braced list";
    if (argument->kind == EXPR_OVERLOADS)
        return sema_format(sema, "the overloaded function '%I'", argument->overloads->name);
    return sema_format(sema, "%E", argument);
}

// Only roughly, to put the likelier candidates first. A template may have packs.
static bool takes_count(const Applicant *applicant) {
    Decl *declared = applicant->declared;
    uint32_t given = applicant->arguments.count;
    if (declared->kind == DECL_TEMPLATE) {
        const SyntaxDerivation *syntax = function_derivation(&declared->pattern->declaration->declarator);
        return !syntax || given == syntax->parameters.count ||
               (given < syntax->parameters.count && syntax->parameters.items[given]->default_value);
    }
    uint32_t most = declared->type->list.count;
    return given == most || (given < most && has_default_value(declared, given));
}

static void add_refusal(const Applicant *applicant, const char *reason) {
    Resolution *resolution = applicant->resolution;
    const Decl *declared = applicant->declared;
    const char *what = declared->name == resolution->sema->names.constructor ? "constructor" : "function";
    const char *text = declared->kind == DECL_TEMPLATE && !applicant->candidate.function
                           ? sema_format(resolution->sema, "candidate template ignored: %s", reason)
                           : sema_format(resolution->sema, "candidate %s not viable: %s", what, reason);
    list_push(resolution->sema->arena, &resolution->refusals,
              (Refusal){declared->location, text, declared->in_system_header, !takes_count(applicant)});
}

// Is false. The reason is put into words only if it will be shown.
#define REFUSE(applicant, ...)            \
    ((applicant)->resolution->explains && \
     (add_refusal(applicant, sema_format((applicant)->resolution->sema, __VA_ARGS__)), false))

static bool accepts_count(const Applicant *applicant, const Type *type) {
    const Decl *function = applicant->candidate.function;
    uint32_t given = applicant->arguments.count, most = type->list.count, least = most;
    if (given == most || (given > most && (type->count & FUNCTION_VARIADIC))) return true;
    while (function && least && has_default_value(function, least - 1)) least--;
    if (given >= least && given <= most) return true;
    const char *bound = least == most && !(type->count & FUNCTION_VARIADIC) ? ""
                        : given < least                                     ? "at least "
                                                                            : "at most ";
    int wanted = (int)(given < least ? least : most);
    return REFUSE(applicant, "requires %s%d argument%s, but %d %s provided", bound, wanted,
                  wanted == 1 ? "" : "s", (int)given, given == 1 ? "was" : "were");
}

static bool accepts_object(Applicant *applicant, const Decl *function) {
    const Expr *object = applicant->object;
    if (!object) return true;
    Conversion *conversion = applicant->candidate.conversions;
    *conversion =
        object_conversion(applicant->resolution->sema, object, function, applicant->candidate.holder);
    if (conversion->rank != RANK_NONE) return true;
    if (cv_of(object->type) & ~function->type->count)
        return REFUSE(applicant, "'this' argument has type '%T', but method is not marked %s", object->type,
                      cv_of(object->type) & ~function->type->count & QUALIFIER_CONST ? "const" : "volatile");
    return REFUSE(applicant, "expects an %s for the object argument",
                  object->category == LVALUE ? "rvalue" : "lvalue");
}

static Conversion argument_conversion(Applicant *applicant, uint32_t index, Type *parameter) {
    const Resolution *resolution = applicant->resolution;
    Expr *argument = applicant->arguments.items[index];
    bool is_own =
        resolution->constructed && record_of(type_without_reference(parameter)) == resolution->constructed;
    bool allows_user =
        index || !(resolution->forbids_user_conversion || (is_own && resolution->forbids_own_conversion));
    if (is_own && resolution->is_direct && applicant->arguments.count == 1 && type_is_reference(parameter))
        return reference_conversion(resolution->sema, argument, parameter, allows_user, true);
    Conversion conversion = implicit_conversion(resolution->sema, argument, parameter, allows_user);
    if (conversion.rank != RANK_NONE || resolution->is_strict || resolution->is_operator ||
        !is_permitted_conversion(resolution->sema, argument, parameter))
        return conversion;
    applicant->candidate.needs_permission = true;
    return (Conversion){.rank = RANK_ELLIPSIS};
}

static bool refuse_argument(const Applicant *applicant, uint32_t index, Type *parameter) {
    Sema *sema = applicant->resolution->sema;
    const Expr *argument = applicant->arguments.items[index];
    if (!applicant->resolution->explains) return false;
    if (type_is_reference(parameter) && is_reference_compatible(sema, parameter->base, argument->type))
        return REFUSE(applicant, "expects an %s for argument %d",
                      argument->category == LVALUE ? "rvalue" : "lvalue", (int)index + 1);
    return REFUSE(applicant, "no known conversion from %s to '%T' for argument %d",
                  describe_argument(sema, argument), parameter, (int)index + 1);
}

static bool accepts_arguments(Applicant *applicant, TypeList parameters) {
    Conversion *conversions = applicant->candidate.conversions + (applicant->object != NULL);
    for (uint32_t i = 0; i < applicant->arguments.count; i++) {
        conversions[i] = i < parameters.count ? argument_conversion(applicant, i, parameters.items[i])
                                              : (Conversion){.rank = RANK_ELLIPSIS};
        if (conversions[i].rank == RANK_NONE) return refuse_argument(applicant, i, parameters.items[i]);
    }
    return true;
}

// Deduction checks a parameter that depends on nothing, but it would admit user conversions, and so ask again
// for the very conversion that is being sought.
static bool accepts_first_argument(Applicant *applicant) {
    const Resolution *resolution = applicant->resolution;
    if (!resolution->forbids_user_conversion && !resolution->forbids_own_conversion) return true;
    TypeList parameters = template_signature(resolution->sema, applicant->declared)->list;
    if (!parameters.count || !applicant->arguments.count || parameters.items[0]->is_dependent) return true;
    return argument_conversion(applicant, 0, parameters.items[0]).rank != RANK_NONE ||
           refuse_argument(applicant, 0, parameters.items[0]);
}

// The object is tried first, since substituting into a member that can't be called may be a hard error.
static bool deduce_applicant(Applicant *applicant) {
    Resolution *resolution = applicant->resolution;
    Sema *sema = resolution->sema;
    if (applicant->object && function_has_this(function_pattern(applicant->declared))) {
        Decl stand_in = *function_pattern(applicant->declared);
        stand_in.type = template_signature(sema, applicant->declared);
        stand_in.parent = applicant->declared->parent;
        if (stand_in.type->kind == TYPE_FUNCTION && !accepts_object(applicant, &stand_in)) return false;
    }
    if (!accepts_first_argument(applicant)) return false;
    Trial trial;
    trial_begin(sema, &trial);
    trial.wants_reason = resolution->explains;
    Decl *function = deduce_call(sema, applicant->declared, resolution->written, applicant->arguments,
                                 resolution->location);
    if (!trial_end(sema, &trial) || !function)
        return REFUSE(applicant, "%s", trial.reason ? trial.reason : "substitution failed");
    applicant->candidate.function = function;
    return true;
}

// [over.match.oper]/3.2: with no class among the operands, a parameter must have the type of an enum that is.
static bool suits_operands(const Applicant *applicant, const Type *type) {
    const Resolution *resolution = applicant->resolution;
    if (!resolution->is_operator || resolution->target) return true;
    list_each(operand, resolution->arguments) {
        if (operand->type->kind == TYPE_RECORD) return true;
        if (operand->type->kind == TYPE_ENUM && operand_index < type->list.count &&
            type_without_reference(type->list.items[operand_index])->unqualified ==
                operand->type->unqualified)
            return true;
    }
    return false;
}

// [class.copy.ctor]/5 and [over.match.funcs]/8: no constructor copies by value, nor is a copy one inherited.
static bool suits_construction(const Applicant *applicant, const Decl *function) {
    Sema *sema = applicant->resolution->sema;
    const Decl *constructed = applicant->resolution->constructed;
    if (function->function->kind != FUNCTION_CONSTRUCTOR || !constructed) return true;
    if (applicant->arguments.count != 1 || !function->type->list.count) return true;
    Type *first = function->type->list.items[0];
    if (first == function->parent->type) return false;
    return function->parent == constructed || !type_is_reference(first) ||
           !is_same_or_base(sema, function->parent->type, first->base) ||
           !is_same_or_base(sema, first->base, constructed->type);
}

static bool suits_context(Applicant *applicant, Decl *function) {
    Sema *sema = applicant->resolution->sema;
    if (function->function->is_defaulted) {
        settle_member(sema, function);
        SpecialMember kind = special_member_kind(function);
        if (function->function->is_deleted &&
            (kind == SPECIAL_MOVE_CONSTRUCTOR || kind == SPECIAL_MOVE_ASSIGNMENT))
            return false;
    }
    const char *obstacle =
        ask_rule(sema, NULL, candidate_obstacle, applicant->resolution, &applicant->candidate);
    return !obstacle || REFUSE(applicant, "%s", obstacle);
}

static bool meets_constraints(const Applicant *applicant, Decl *function) {
    Sema *sema = applicant->resolution->sema;
    if (is_eligible(sema, function)) return true;
    Trial trial;
    trial_begin(sema, &trial);
    trial.wants_reason = applicant->resolution->explains;
    check_eligible(sema, function, applicant->resolution->location);
    trial_end(sema, &trial);
    return REFUSE(applicant, "%s", trial.reason);
}

static bool is_viable(Applicant *applicant) {
    Resolution *resolution = applicant->resolution;
    bool is_template = applicant->declared->kind == DECL_TEMPLATE;
    if (is_template || resolution->explains) {
        list_each(tried, resolution->tried) if (tried == applicant->declared) return false;
        list_push(resolution->sema->arena, &resolution->tried, applicant->declared);
    }
    if (is_template ? !deduce_applicant(applicant) : resolution->written != NULL) return false;
    Decl *function = applicant->candidate.function;
    list_each(known, resolution->viable) if (known.function == function) return false;
    const Type *type = function->type;
    if (resolution->refuses_explicit && function->function->is_explicit) return false;
    return type->kind == TYPE_FUNCTION && accepts_count(applicant, type) &&
           meets_constraints(applicant, function) && suits_operands(applicant, type) &&
           suits_construction(applicant, function) && accepts_object(applicant, function) &&
           accepts_arguments(applicant, type->list) && suits_context(applicant, function);
}

static bool is_perfect_conversion(const Conversion *conversion, const Expr *argument) {
    if (conversion->is_ignored) return true;
    if (is_braces(argument) || conversion->rank != RANK_EXACT || conversion->adjusts_qualifiers) return false;
    if (!conversion->binds_reference) return true;
    return conversion->to == argument->type &&
           (conversion->is_plain_object ||
            conversion->binds_rvalue_reference == (argument->category != LVALUE));
}

// As in gcc and clang, templates are not even tried against a function that needs no conversion at all.
static bool is_perfect(const Resolution *resolution, const Candidate *candidate) {
    Sema *sema = resolution->sema;
    if (!candidate->function || candidate->function->template || resolution->target || resolution->explains)
        return false;
    if (preference_for(sema, candidate->function) <= PREFER_WRONG_SIDE) return false;
    const Conversion *conversion = candidate->conversions;
    if (resolution->object && !is_perfect_conversion(conversion++, resolution->object)) return false;
    list_each(argument,
              resolution->arguments) if (!is_perfect_conversion(conversion++, argument)) return false;
    return true;
}

static void admit(Resolution *resolution, Candidate candidate) {
    Arena *arena = resolution->sema->scratch;
    candidate.conversions =
        arena_copy(arena, candidate.conversions, conversion_count(resolution) * sizeof(Conversion));
    if (is_perfect(resolution, &candidate)) resolution->has_perfect_candidate = true;
    list_push(arena, &resolution->viable, candidate);
}

static Applicant new_applicant(Resolution *resolution, Decl *declared, bool is_member, Conversion *room) {
    Applicant applicant = {
        resolution, declared, resolution->object, resolution->arguments, {.conversions = room}};
    uint32_t count = conversion_count(resolution);
    if (count > FEW_CONVERSIONS)
        applicant.candidate.conversions = arena_array(resolution->sema->arena, Conversion, count);
    if (is_member && resolution->is_operator && !resolution->object) {
        applicant.object = *applicant.arguments.items++;
        applicant.arguments.capacity = --applicant.arguments.count;
        applicant.candidate.takes_left_operand = true;
    }
    return applicant;
}

void add_candidate(Resolution *resolution, Decl *function_or_template, Access access, Decl *holder) {
    bool is_template = function_or_template->kind == DECL_TEMPLATE;
    if (is_template && resolution->has_perfect_candidate) return;
    Decl *pattern = function_pattern(function_or_template);
    if (resolution->considered) list_push(resolution->sema->arena, resolution->considered, pattern);
    Conversion room[FEW_CONVERSIONS];
    bool is_member = function_has_this(pattern) && pattern->function->kind != FUNCTION_CONSTRUCTOR;
    Applicant applicant = new_applicant(resolution, function_or_template, is_member, room);
    applicant.candidate.function = is_template ? NULL : function_or_template;
    applicant.candidate.access = access;
    applicant.candidate.holder = holder;
    if (is_viable(&applicant)) admit(resolution, applicant.candidate);
}

void add_lookup_candidates(Resolution *resolution, const Lookup *lookup) {
    Decl *holder = lookup->scope && lookup->scope->kind == SCOPE_CLASS ? lookup->scope->owner : NULL;
    uint32_t count = 0;
    each_overload(binding, lookup) count++;
    if (!count) return;
    // A lone method is called without overload resolution, so a wrong target is an error of its use.
    bool ignored_targets = resolution->ignores_targets;
    if (count == 1 && resolution->object && lookup->decl->kind == DECL_FUNCTION &&
        function_has_this(lookup->decl) && lookup->decl->name != resolution->sema->names.call)
        resolution->ignores_targets = true;
    each_overload(binding, lookup) if (binding->decl->kind != DECL_TEMPLATE)
        add_candidate(resolution, binding->decl, binding->access, holder);
    each_overload(binding, lookup) if (binding->decl->kind == DECL_TEMPLATE)
        add_candidate(resolution, binding->decl, binding->access, holder);
    resolution->ignores_targets = ignored_targets;
}

// [over.match.oper]/3.3: a function with the same parameters replaces the built-in operator.
static bool has_operands(const Candidate *candidate, const Type *left, const Type *right) {
    if (!candidate->function) return candidate->operands[0] == left && candidate->operands[1] == right;
    TypeList parameters = candidate->function->type->list;
    return !candidate->takes_left_operand && !candidate->function->template &&
           parameters.count == 1U + (right != NULL) && parameters.items[0] == left &&
           (!right || parameters.items[1] == right);
}

void add_builtin_candidate(Resolution *resolution, Type *left, Type *right) {
    list_each(known, resolution->viable) if (has_operands(&known, left, right)) return;
    Conversion conversions[2];
    Candidate candidate = {.operands = {left, right}, .conversions = conversions};
    list_each(operand, resolution->arguments) {
        Type *type = candidate.operands[operand_index];
        // The second operand of a postfix increment only tells it from a prefix one.
        conversions[operand_index] =
            implicit_conversion(resolution->sema, operand, type ? type : operand->type,
                                operand_index || !resolution->forbids_user_conversion);
        if (conversions[operand_index].rank == RANK_NONE) return;
    }
    admit(resolution, candidate);
}

// [over.call.object]/2
void add_surrogate_candidate(Resolution *resolution, Decl *conversion, Type *function_type) {
    Conversion room[FEW_CONVERSIONS];
    Applicant applicant = new_applicant(resolution, conversion, true, room);
    applicant.candidate.surrogate = conversion;
    if (!accepts_count(&applicant, function_type) || !accepts_object(&applicant, conversion) ||
        !accepts_arguments(&applicant, function_type->list))
        return;
    applicant.candidate.conversions->rank = RANK_USER;
    applicant.candidate.conversions->function = conversion;
    admit(resolution, applicant.candidate);
}

bool is_list_constructor(Sema *sema, Decl *function_or_template) {
    bool is_template = function_or_template->kind == DECL_TEMPLATE;
    const Type *type =
        is_template ? template_signature(sema, function_or_template) : function_or_template->type;
    if (!type->list.count ||
        (!is_template && type->list.count > 1 && !has_default_value(function_or_template, 1)))
        return false;
    Type *first = type_without_reference(type->list.items[0])->unqualified;
    if (first->kind != TYPE_SPECIALIZATION) return initializer_list_element(sema, first) != NULL;
    return first->base->decl && first->base->decl->name == sema->names.initializer_list;
}

bool has_list_constructor(Sema *sema, Decl *record) {
    Lookup lookup = lookup_in(sema, record->scope, sema->names.constructor, LOOKUP_ORDINARY, NULL);
    each_overload(binding, &lookup) if (is_list_constructor(sema, binding->decl)) return true;
    list_each(base, class_state(record)->inherits_from) if (has_list_constructor(sema, base)) return true;
    return false;
}

static void add_constructors_of(Resolution *resolution, Decl *record, ConstructorFilter filter,
                                DeclKind kind) {
    Sema *sema = resolution->sema;
    Lookup lookup = lookup_in(sema, record->scope, sema->names.constructor, LOOKUP_ORDINARY, NULL);
    each_overload(binding, &lookup) {
        Decl *constructor = binding->decl;
        if (constructor->kind != kind) continue;
        if (filter == CONVERTING_CONSTRUCTORS && function_pattern(constructor)->function->is_explicit)
            continue;
        if (filter == LIST_CONSTRUCTORS && !is_list_constructor(sema, constructor)) continue;
        add_candidate(resolution, constructor, binding->access, record);
    }
    list_each(base, class_state(record)->inherits_from) add_constructors_of(resolution, base, filter, kind);
}

void add_constructors(Resolution *resolution, Decl *record, ConstructorFilter filter) {
    resolution->constructed = record;
    resolution->refuses_explicit = filter == CONVERTING_CONSTRUCTORS;
    add_constructors_of(resolution, record, filter, DECL_FUNCTION);
    add_constructors_of(resolution, record, filter, DECL_TEMPLATE);
}
