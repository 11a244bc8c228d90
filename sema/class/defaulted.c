// What defaulted members do, and so whether they are deleted, trivial, constexpr and noexcept. Each question
// is answered by trying, unevaluated, what the member would do to each subobject.
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

typedef struct Survey {
    Sema *sema;
    Decl *function;
    SpecialMember kind;
    bool wants_noexcept;
    DeclList callees; // the ones that aren't trivial
    bool is_deleted;
    bool can_throw;
    bool initializes_fields; // by their default initialisers
    bool leaves_fields;
} Survey;

static bool is_assignment(SpecialMember kind) {
    return kind == SPECIAL_COPY_ASSIGNMENT || kind == SPECIAL_MOVE_ASSIGNMENT;
}

static Type *source_type(const Survey *survey, Type *type, const Decl *field) {
    const Type *parameter = survey->function->type->list.items[0];
    unsigned qualifiers =
        parameter->base->qualifiers & ~(field && field->field.is_mutable ? QUALIFIER_CONST : 0);
    TypeTable *types = survey->sema->types;
    return type_reference(types, type_qualified(types, type, qualifiers),
                          parameter->kind == TYPE_RVALUE_REFERENCE);
}

static Expr *try_operation(const Survey *survey, Type *type, const Decl *field) {
    Sema *sema = survey->sema;
    Location location = survey->function->location;
    if (survey->kind == SPECIAL_DEFAULT_CONSTRUCTOR || survey->function->function->inherited)
        return default_initialize(sema, type, location);
    ExprList source = one_expr(sema, expr_placeholder(sema, source_type(survey, type, field), location));
    if (!is_assignment(survey->kind)) return direct_initialize(sema, type, source, location);
    return call_member(sema, expr_placeholder(sema, type_reference(sema->types, type, false), location),
                       sema->names.assign, source, location);
}

static void add_callee(Survey *survey, Decl *callee) {
    if (!callee || callee->function->is_trivial) return;
    list_push(survey->sema->arena, &survey->callees, callee);
    if (survey->wants_noexcept) survey->can_throw |= !function_is_noexcept(survey->sema, callee);
}

static void survey_class(Survey *survey, Type *type, const Decl *field, bool is_variant) {
    Sema *sema = survey->sema;
    uint32_t callees = survey->callees.count;
    if (survey->kind == SPECIAL_DESTRUCTOR) {
        use_destructor(sema, type, survey->function->location);
        add_callee(survey, class_destructor(sema, type->decl));
    } else {
        const Expr *operation = try_operation(survey, type, field);
        while (operation->kind == EXPR_RELABEL) operation = operation->left;
        if (operation->kind == EXPR_CONSTRUCT || operation->kind == EXPR_CALL)
            add_callee(survey, operation->decl);
        if (survey->wants_noexcept) survey->can_throw |= expr_can_throw(sema, operation);
    }
    survey->is_deleted |= is_variant && survey->callees.count > callees;
}

bool has_default_initializer(const Decl *record) {
    list_each(field, record->record->fields) {
        const Decl *anonymous = field->name ? NULL : record_of(field->type);
        if (field->field.initializer || (anonymous && has_default_initializer(anonymous))) return true;
    }
    return false;
}

static void survey_initializer(Survey *survey, Decl *field) {
    Sema *sema = survey->sema;
    survey->initializes_fields = true;
    if (!survey->wants_noexcept) return;
    Decl *self = hidden_variable(sema, type_pointer(sema->types, field->parent->type), field->location);
    survey->can_throw |= expr_can_throw(sema, default_member_value(sema, field, self, field->location));
}

static void survey_field(Survey *survey, Decl *field) {
    Type *type = type_element(field->type);
    const Decl *record = field->parent;
    bool initializes = survey->kind == SPECIAL_DEFAULT_CONSTRUCTOR || survey->function->function->inherited;
    if (initializes && field->field.initializer) {
        survey_initializer(survey, field);
    } else if (initializes && record->record->is_union && has_default_initializer(record) && field->name) {
        return;
    } else if (type->kind == TYPE_RECORD) {
        survey_class(survey, type, field,
                     record->record->is_union && !(initializes && has_default_initializer(record)));
        survey->leaves_fields |= initializes && !type->decl->record->is_empty && !survey->callees.count;
    } else if (initializes || is_assignment(survey->kind)) {
        bool is_fixed = type_is_reference(type) || (type->qualifiers & QUALIFIER_CONST);
        survey->is_deleted |= is_fixed && !(initializes && record->record->is_union);
        survey->leaves_fields |= initializes && field->name;
    } else {
        survey->is_deleted |= survey->kind == SPECIAL_COPY_CONSTRUCTOR && type->kind == TYPE_RVALUE_REFERENCE;
    }
}

static void survey_subobjects(Survey *survey) {
    const Record *record = survey->function->parent->record;
    const Decl *inherited = survey->function->function->inherited;
    bool skips_virtual = is_assignment(survey->kind) || record->is_abstract;
    if (!skips_virtual) list_each(base, record->virtual_bases) {
            if (!inherited_from(survey->function, &base))
                survey_class(survey, base.record->type, NULL, false);
        }
    list_each(base, record->bases) {
        if (inherited && base.record == inherited->parent) continue;
        if (!base.is_virtual || is_assignment(survey->kind))
            survey_class(survey, base.record->type, NULL, false);
    }
    list_each(field, record->fields) survey_field(survey, field);
}

static Survey take_survey(Sema *sema, Decl *function, bool wants_noexcept) {
    Survey survey = {.sema = sema,
                     .function = function,
                     .kind = special_member_kind(function),
                     .wants_noexcept = wants_noexcept};
    Suspension saved;
    if (!enter_instantiation(sema, &saved, function, function->parent->scope, function->location))
        return survey;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.function = function;
    sema->context.usage = USAGE_UNEVALUATED;
    survey_subobjects(&survey);
    leave_instantiation(sema, &saved);
    survey.is_deleted |= trial.failed;
    return survey;
}

static bool may_be_constexpr(const Survey *survey) {
    const Record *record = survey->function->parent->record;
    bool is_relaxed = is_cplusplus20(survey->sema->dialect);
    if ((survey->kind == SPECIAL_DESTRUCTOR && !is_relaxed) || record->virtual_bases.count) return false;
    list_each(callee, survey->callees) if (!callee->is_constexpr) return false;
    return is_relaxed || !survey->leaves_fields || record->is_union;
}

void settle_member(Sema *sema, Decl *function) {
    Function *facts = function->function;
    if (facts->is_defaulted && facts->state->compared) settle_comparison(sema, function);
    if (!facts->is_defaulted || facts->is_deleted || facts->state->settling ||
        facts->state->is_user_provided || facts->state->compared)
        return;
    const Record *record = function->parent->record;
    if (!record->is_complete) return;
    facts->state->settling = IN_PROGRESS;
    Survey survey = take_survey(sema, function, false);
    facts->is_deleted = survey.is_deleted;
    facts->is_trivial = survey.kind == SPECIAL_DESTRUCTOR
                            ? record->has_trivial_destructor
                            : !survey.callees.count && !survey.initializes_fields && !record->is_dynamic;
    function->is_constexpr |= may_be_constexpr(&survey);
    apply_rule(sema, member_settled, function, survey.callees);
    facts->state->settling = FINISHED;
}

void infer_noexcept(Sema *sema, Decl *function) {
    Function *facts = function->function;
    settle_member(sema, function);
    if (facts->state->compared) return;
    facts->is_noexcept = facts->is_trivial || function->parent->record->is_union ||
                         !take_survey(sema, function, true).can_throw;
    if (facts->inherited) facts->is_noexcept &= function_is_noexcept(sema, facts->inherited);
}

bool cannot_inherit(Sema *sema, Decl *constructor) {
    return take_survey(sema, constructor, false).is_deleted;
}

Expr *copy_source(Sema *sema, const Decl *function) {
    Decl *parameter = function->function->parameters.items[0];
    Expr *source = expr_variable(sema, parameter, function->location);
    return parameter->type->kind == TYPE_RVALUE_REFERENCE ? to_xvalue(sema, source) : source;
}

Expr *direct_base(Sema *sema, Expr *object, const Base *base) {
    if (base->is_virtual) return to_base(sema, object, base->record, false);
    Type *type = type_with_qualifiers(sema->types, base->record->type, object->type->qualifiers);
    Expr *result = expr_wrap(sema, EXPR_TO_BASE, type, object->category, object);
    result->base = base;
    result->is_non_null = true;
    return result;
}

static void assign_subobject(Sema *sema, Expr *target, Expr *source);

ElementLoop begin_element_loop(Sema *sema, const Type *array, Location location) {
    Type *type = size_type(sema);
    Expr *index = expr_variable(sema, hidden_variable(sema, type, location), location);
    emit_expression(
        sema, builtin_assignment(sema, TOKEN_ASSIGN, index, expr_integer(sema, type, 0, location), location));
    Stmt *loop = emit(sema, STMT_LOOP, location);
    loop->value =
        build_binary(sema, TOKEN_LESS, index, expr_integer(sema, type, array->count, location), location);
    loop->step = to_void(sema, builtin_increment(sema, TOKEN_PLUS_PLUS, index, false, location));
    return (ElementLoop){loop, index};
}

static void assign_elements(Sema *sema, Expr *target, Expr *source) {
    Location location = target->location;
    ElementLoop loop = begin_element_loop(sema, target->type, location);
    OpenBlock body = block_open(sema, location);
    Expr *element = build_binary(sema, TOKEN_LEFT_BRACKET, source, loop.index, location);
    assign_subobject(sema, build_binary(sema, TOKEN_LEFT_BRACKET, target, loop.index, location),
                     source->category == XVALUE ? to_xvalue(sema, element) : element);
    loop.statement->body = block_close(sema, &body);
}

static void assign_subobject(Sema *sema, Expr *target, Expr *source) {
    if (target->type->kind == TYPE_ARRAY) {
        if (target->type->count > 0) assign_elements(sema, target, source);
        return;
    }
    Expr *assignment = build_binary(sema, TOKEN_ASSIGN, target, source, target->location);
    if (assignment->kind == EXPR_CALL) assignment->is_virtual = false;
    emit_expression(sema, assignment);
}

// A union is copied as bytes.
static void copy_union(Sema *sema, Decl *function) {
    Expr *target = own_object(sema, function);
    Expr *value = expr_wrap(sema, EXPR_LOAD, target->type, PRVALUE, copy_source(sema, function));
    Expr *assignment = expr_wrap(sema, EXPR_ASSIGN, target->type, LVALUE, target);
    assignment->right = value;
    emit_expression(sema, assignment);
}

void define_defaulted_member(Sema *sema, Decl *function) {
    const Record *record = function->parent->record;
    SpecialMember kind = special_member_kind(function);
    Location location = function->location;
    if (record->is_union && function->function->parameters.count && !function->function->inherited)
        copy_union(sema, function);
    if (!is_assignment(kind)) return;
    Expr *target = own_object(sema, function), *source = copy_source(sema, function);
    for (const Base *base = record->bases.items; base < record->bases.items + record->bases.count; base++)
        assign_subobject(sema, direct_base(sema, target, base), direct_base(sema, source, base));
    list_each(field, record->fields) {
        if (!record->is_union && (field->name || field->field.width < 0))
            assign_subobject(sema, expr_member(sema, target, field, location),
                             expr_member(sema, source, field, location));
    }
    emit_return(sema, target, location);
}
