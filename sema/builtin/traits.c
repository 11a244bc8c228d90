// The type traits that a standard library can't write for itself ([meta.unary.prop], [meta.rel]).
#include "sema/builtin/table.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"

#include <string.h>

// What more is asked of an operation than that it is well-formed.
typedef enum Demand { DEMAND_NOTHING, DEMAND_TRIVIAL, DEMAND_NOTHROW } Demand;

typedef struct Question {
    Sema *sema;
    TypeList types;
    Demand demand;
    Location location;
} Question;

static const Record *record_in(Type *type) { return type->kind == TYPE_RECORD ? type->decl->record : NULL; }

// ---- Properties of one type ----

typedef bool Property(Sema *sema, Type *type);

static bool all_subobjects_are(Sema *sema, const Record *record, Property *property) {
    list_each(base, record->bases) if (!property(sema, base.record->type)) return false;
    list_each(field, record->fields) if (!property(sema, field->type)) return false;
    return true;
}

static bool is_plain_value(const Type *type) { return type_is_scalar(type) || type->kind == TYPE_VECTOR; }

// Whether every such member that isn't deleted is trivial. Counts them.
static bool members_are_trivial(Sema *sema, Decl *record, Identifier *name, SpecialMember kind,
                                unsigned *count) {
    DeclList members = class_members_named(sema, record, name);
    list_each(member, members) {
        if (special_member_kind(member) != kind || member->function->is_deleted) continue;
        if (!member->function->is_trivial) return false;
        ++*count;
    }
    return true;
}

static bool is_trivially_copyable(Sema *sema, Type *type) {
    type = type_element(type);
    if (!record_in(type)) return is_plain_value(type);
    Identifier *constructor = sema->names.constructor, *assign = sema->names.assign;
    unsigned count = 0;
    return record_in(type)->has_trivial_destructor &&
           members_are_trivial(sema, type->decl, constructor, SPECIAL_COPY_CONSTRUCTOR, &count) &&
           members_are_trivial(sema, type->decl, constructor, SPECIAL_MOVE_CONSTRUCTOR, &count) &&
           members_are_trivial(sema, type->decl, assign, SPECIAL_COPY_ASSIGNMENT, &count) &&
           members_are_trivial(sema, type->decl, assign, SPECIAL_MOVE_ASSIGNMENT, &count);
}

static bool has_trivial_member(Sema *sema, Type *type, Identifier *name, SpecialMember kind) {
    type = type_element(type);
    unsigned count = 0;
    return record_in(type) ? members_are_trivial(sema, type->decl, name, kind, &count) && count
                           : is_plain_value(type);
}

static bool has_trivial_constructor(Sema *sema, Type *type) {
    return has_trivial_member(sema, type, sema->names.constructor, SPECIAL_DEFAULT_CONSTRUCTOR);
}

static bool has_trivial_copy(Sema *sema, Type *type) {
    return type_is_reference(type) ||
           has_trivial_member(sema, type, sema->names.constructor, SPECIAL_COPY_CONSTRUCTOR);
}

static bool has_trivial_assignment(Sema *sema, Type *type) {
    return !(type->qualifiers & QUALIFIER_CONST) &&
           has_trivial_member(sema, type, sema->names.assign, SPECIAL_COPY_ASSIGNMENT);
}

static bool has_trivial_destructor(Sema *sema, Type *type) {
    (void)sema;
    type = type_element(type);
    return record_in(type) ? record_in(type)->has_trivial_destructor
                           : is_plain_value(type) || type_is_reference(type);
}

static bool has_virtual_destructor(Sema *sema, Type *type) {
    return record_in(type) && record_in(type)->is_polymorphic &&
           class_destructor(sema, type->decl)->function->is_virtual;
}

static bool is_trivial(Sema *sema, Type *type) {
    return is_trivially_copyable(sema, type) && has_trivial_constructor(sema, type);
}

// Counts the classes of the hierarchy that declare fields.
static unsigned classes_with_fields(const Record *record) {
    unsigned count = record->fields.count != 0;
    list_each(base, record->bases) count += classes_with_fields(base.record->record);
    return count;
}

// [class]/7
static bool is_standard_layout(Sema *sema, Type *type) {
    type = type_element(type);
    const Record *record = record_in(type);
    if (!record) return is_plain_value(type);
    if (record->is_dynamic || classes_with_fields(record) > 1) return false;
    list_each(field, record->fields) if (field->name &&
                                         field->access != record->fields.items[0]->access) return false;
    for (const Record *inner = record; inner && inner->fields.count;) {
        Type *first = type_element(inner->fields.items[0]->type);
        inner = record_in(first);
        if (inner && class_derives_from(type->decl, first->decl)) return false;
    }
    return all_subobjects_are(sema, record, is_standard_layout);
}

static bool is_pod(Sema *sema, Type *type) {
    return is_trivial(sema, type) && is_standard_layout(sema, type);
}

static bool has_constexpr_constructor(Sema *sema, Decl *record) {
    list_each(base,
              class_state(record)->inherits_from) if (has_constexpr_constructor(sema, base)) return true;
    class_members_named(sema, record, sema->names.constructor);
    Lookup lookup = lookup_in(sema, record->scope, sema->names.constructor, LOOKUP_ORDINARY, NULL);
    each_overload(binding, &lookup) {
        const Decl *constructor = function_pattern(binding->decl);
        SpecialMember kind = binding->decl == constructor ? special_member_kind(constructor) : SPECIAL_NONE;
        if (constructor->is_constexpr && kind != SPECIAL_COPY_CONSTRUCTOR && kind != SPECIAL_MOVE_CONSTRUCTOR)
            return true;
    }
    return false;
}

static bool has_constant_destructor(Sema *sema, Type *type) {
    Decl *destructor = type_destructor(type);
    if (destructor) settle_member(sema, destructor);
    return !destructor || destructor->is_constexpr;
}

// [basic.types]/10
bool is_literal_type(Sema *sema, Type *type) {
    type = type_element(type);
    const Record *record = record_in(type);
    if (!record) return type->kind != TYPE_FUNCTION;
    list_each(field, record->fields) if (field->type->qualifiers & QUALIFIER_VOLATILE &&
                                         !record->is_union) return false;
    return has_constant_destructor(sema, type) && all_subobjects_are(sema, record, is_literal_type) &&
           (record->is_aggregate || record->closure || has_trivial_constructor(sema, type) ||
            has_constexpr_constructor(sema, type->decl));
}

// The bits that take part in the value, or -1 if equal values may differ in some of them.
static int64_t significant_bits(Type *type) {
    const Record *record = record_in(type);
    if (type->kind == TYPE_ARRAY) {
        int64_t each = significant_bits(type->base);
        return each < 0 || type->count < 0 ? each : each * type->count;
    }
    if (!record) {
        bool is_exact = type_is_integral(type) || type->kind == TYPE_POINTER ||
                        type->kind == TYPE_MEMBER_POINTER || type_is_reference(type);
        return is_exact ? 8 * (int64_t)type_size(type) : -1;
    }
    int64_t total = 0;
    list_each(base, record->bases) {
        int64_t bits = significant_bits(base.record->type);
        if (bits < 0) return -1;
        total += bits;
    }
    list_each(field, record->fields) {
        int64_t bits = field->field.width < 0 ? significant_bits(field->type)
                       : field->name          ? (int64_t)bit_field_value_bits(field)
                                              : 0;
        if (bits < 0 || (record->is_union && (uint64_t)bits != 8 * record->size)) return -1;
        total = record->is_union ? bits : total + bits;
    }
    return total;
}

static bool has_unique_representations(Sema *sema, Type *type) {
    type = type_element(type);
    return is_trivially_copyable(sema, type) && significant_bits(type) == 8 * (int64_t)type_size(type);
}

#define SIMPLE_PROPERTY(name, condition)       \
    static bool name(Sema *sema, Type *type) { \
        (void)sema;                            \
        return condition;                      \
    }
SIMPLE_PROPERTY(is_enum, type->kind == TYPE_ENUM)
SIMPLE_PROPERTY(is_class_type, record_in(type) && !record_in(type)->is_union)
SIMPLE_PROPERTY(is_union, record_in(type) && record_in(type)->is_union)
SIMPLE_PROPERTY(is_empty, is_class_type(sema, type) && record_in(type)->is_empty)
SIMPLE_PROPERTY(is_polymorphic, record_in(type) && record_in(type)->is_polymorphic)
SIMPLE_PROPERTY(is_abstract, record_in(type) && record_in(type)->is_abstract)
SIMPLE_PROPERTY(is_final, record_in(type) && record_in(type)->is_final)
SIMPLE_PROPERTY(is_aggregate_type,
                type->kind == TYPE_ARRAY || (record_in(type) && record_in(type)->is_aggregate))

// Which of __host__ and __device__ a lambda of host code is marked with; 0 for any other type.
static uint64_t extended_lambda_marks(Type *type) {
    if (!record_in(type) || !record_in(type)->closure) return 0;
    const Decl *owner = type->decl->parent;
    if (!owner || owner->kind != DECL_FUNCTION) return 0;
    Target target = owner->function->target;
    if (target == TARGET_DEVICE || target == TARGET_GLOBAL) return 0;
    return function_pattern(record_in(type)->closure->call)->attributes & (ATTRIBUTE_HOST | ATTRIBUTE_DEVICE);
}

SIMPLE_PROPERTY(is_device_lambda, extended_lambda_marks(type) == ATTRIBUTE_DEVICE)
SIMPLE_PROPERTY(is_host_device_lambda, extended_lambda_marks(type) == (ATTRIBUTE_HOST | ATTRIBUTE_DEVICE))

// ---- Relations, and operations that are tried ----

static bool are_same(const Question *question) {
    return question->types.items[0] == question->types.items[1];
}

static bool are_compatible(const Question *question) {
    Type *const *types = question->types.items;
    return types_compatible(question->sema, types[0]->unqualified, types[1]->unqualified);
}

static bool is_base_of(const Question *question) {
    Type *base = question->types.items[0], *derived = question->types.items[1];
    if (!is_class_type(question->sema, base) || !is_class_type(question->sema, derived)) return false;
    return base->decl == derived->decl ||
           (require_complete(question->sema, derived, question->location, "the operand of a type trait") &&
            class_derives_from(derived->decl, base->decl));
}

static bool layouts_agree(Sema *sema, Type *first, Type *second);

static bool has_counterpart(Sema *sema, const Decl *field, const Record *other) {
    list_each(twin, other->fields) {
        if ((other->is_union || twin->field.index == field->field.index) &&
            twin->field.width == field->field.width && twin->field.bit_offset == field->field.bit_offset &&
            layouts_agree(sema, field->type, twin->type))
            return true;
    }
    return false;
}

static const Record *holder_of_fields(const Record *record) {
    list_each(base,
              record->bases) if (!base.record->record->is_empty) return holder_of_fields(base.record->record);
    return record;
}

// [basic.types]/11.
static bool layouts_agree(Sema *sema, Type *first, Type *second) {
    if (first->unqualified == second->unqualified) return true;
    if (first->kind == TYPE_ENUM && second->kind == TYPE_ENUM)
        return type_underlying(first) == type_underlying(second);
    if (!record_in(first) || !record_in(second) || !is_standard_layout(sema, first) ||
        !is_standard_layout(sema, second))
        return false;
    const Record *left = holder_of_fields(record_in(first)), *right = holder_of_fields(record_in(second));
    if (left->is_union != right->is_union || left->fields.count != right->fields.count) return false;
    list_each(field, left->fields) if (!has_counterpart(sema, field, right)) return false;
    list_each(field, right->fields) if (!has_counterpart(sema, field, left)) return false;
    return true;
}

static bool are_layout_compatible(const Question *question) {
    list_each(type, question->types) {
        if (record_in(type) &&
            !require_complete(question->sema, type, question->location, "the operand of a type trait"))
            return false;
    }
    return layouts_agree(question->sema, question->types.items[0], question->types.items[1]);
}

static bool is_interconvertible_base(const Question *question) {
    Type *const *types = question->types.items;
    return is_base_of(question) &&
           (types[0]->decl == types[1]->decl || is_standard_layout(question->sema, types[1]));
}

static bool calls_function(void *state, const Expr *expr) {
    return expr->kind == EXPR_CALL || (expr->kind == EXPR_CONSTRUCT && expr->decl) ||
           expr_any_operand(expr, calls_function, state);
}

static bool can_be_made(const Question *question, Type *type) {
    if (type_is_reference(type)) return true;
    return type->kind != TYPE_FUNCTION && complete_type(question->sema, type, question->location) &&
           !is_abstract(question->sema, type_element(type));
}

// std::declval of each type from `first` on. False if there can't be one.
static bool make_operands(const Question *question, uint32_t first, uint32_t end, ExprList *operands) {
    for (uint32_t i = first; i < end; i++) {
        Type *type = question->types.items[i];
        bool is_method = type->kind == TYPE_FUNCTION && type->count & (FUNCTION_CONST | FUNCTION_VOLATILE |
                                                                       FUNCTION_LVALUE | FUNCTION_RVALUE);
        if (type->kind == TYPE_VOID || is_method) return false;
        type = type_reference(question->sema->types, type, true);
        list_push(question->sema->arena, operands,
                  expr_placeholder(question->sema, type, question->location));
    }
    return true;
}

static bool meets_demand(const Question *question, const Expr *expr) {
    if (is_invalid(expr)) return false;
    if (question->demand == DEMAND_TRIVIAL) return !calls_function(NULL, expr);
    return question->demand != DEMAND_NOTHROW || !expr_can_throw(question->sema, expr);
}

static bool can_be_destroyed(const Question *question, Type *type) {
    if (!use_destructor(question->sema, type, question->location)) return false;
    Decl *destructor = type_is_reference(type) ? NULL : type_destructor(type);
    if (!destructor || question->demand == DEMAND_NOTHING) return true;
    return question->demand == DEMAND_NOTHROW && function_is_noexcept(question->sema, destructor);
}

static bool try_construction(const Question *question) {
    Type *type = question->types.items[0];
    ExprList arguments = {0};
    return can_be_made(question, type) && make_operands(question, 1, question->types.count, &arguments) &&
           meets_demand(question, direct_initialize(question->sema, type, arguments, question->location)) &&
           can_be_destroyed(question, type);
}

static bool try_assignment(const Question *question) {
    ExprList operands = {0};
    return make_operands(question, 0, 2, &operands) &&
           meets_demand(question, build_binary(question->sema, TOKEN_ASSIGN, operands.items[0],
                                               operands.items[1], question->location));
}

static bool try_conversion(const Question *question) {
    Type *to = question->types.items[1];
    if (to->kind == TYPE_VOID) return question->types.items[0]->kind == TYPE_VOID;
    ExprList operands = {0};
    return to->kind != TYPE_ARRAY && can_be_made(question, to) && make_operands(question, 0, 1, &operands) &&
           meets_demand(question, copy_initialize(question->sema, to, operands.items[0])) &&
           can_be_destroyed(question, to);
}

// The answer is the same wherever it is asked, so the operation is tried as if outside every class and
// function.
static bool attempt(const Question *question, bool (*operation)(const Question *)) {
    Sema *sema = question->sema;
    Context saved = sema->context;
    sema->context =
        (Context){.scope = sema->global->scope, .owner = sema->global, .usage = USAGE_UNEVALUATED};
    Trial trial;
    trial_begin(sema, &trial);
    bool succeeded = operation(question);
    succeeded &= trial_end(sema, &trial);
    sema->context = saved;
    return succeeded;
}

static bool is_constructible(const Question *question) { return attempt(question, try_construction); }
static bool is_assignable(const Question *question) { return attempt(question, try_assignment); }
static bool is_convertible(const Question *question) { return attempt(question, try_conversion); }

// gcc's older forms of the same questions.
static bool holds_for_copies(const Question *question, Type *target, bool (*relation)(const Question *)) {
    TypeTable *types = question->sema->types;
    Type *source = type_qualified(types, type_without_reference(target), QUALIFIER_CONST);
    if (source->kind == TYPE_VOID) return false;
    Question asked = *question;
    asked.types = (TypeList){(Type *[]){target, type_reference(types, source, false)}, 2, 2};
    return relation(&asked);
}

static bool has_nothrow_copy(const Question *question) {
    Type *type = type_element(question->types.items[0]);
    return type_is_reference(type) || holds_for_copies(question, type, is_constructible);
}

static bool has_nothrow_assignment(const Question *question) {
    Type *type = type_element(question->types.items[0]);
    return !type_is_reference(type) && type->kind != TYPE_VOID &&
           holds_for_copies(question, type_reference(question->sema->types, type, false), is_assignable);
}

// ---- The table ----

typedef struct Trait {
    const char *name;
    Property *property;
    bool (*relation)(const Question *);
    uint8_t count; // of its types; 0 for one or more
    bool needs_complete_type;
    Demand demand;
} Trait;

#define OF_ANY(name, property) {name, property, NULL, 1, false, DEMAND_NOTHING}
#define OF_COMPLETE(name, property) {name, property, NULL, 1, true, DEMAND_NOTHING}
#define RELATION(name, relation, count, demand) {name, NULL, relation, count, false, DEMAND_##demand}

static const Trait traits[] = {
    RELATION("__is_same", are_same, 2, NOTHING),
    RELATION("__is_same_as", are_same, 2, NOTHING),
    RELATION("__builtin_types_compatible_p", are_compatible, 2, NOTHING),
    RELATION("__is_base_of", is_base_of, 2, NOTHING),
    RELATION("__is_layout_compatible", are_layout_compatible, 2, NOTHING),
    RELATION("__is_pointer_interconvertible_base_of", is_interconvertible_base, 2, NOTHING),
    RELATION("__is_constructible", is_constructible, 0, NOTHING),
    RELATION("__is_trivially_constructible", is_constructible, 0, TRIVIAL),
    RELATION("__is_nothrow_constructible", is_constructible, 0, NOTHROW),
    RELATION("__is_assignable", is_assignable, 2, NOTHING),
    RELATION("__is_trivially_assignable", is_assignable, 2, TRIVIAL),
    RELATION("__is_nothrow_assignable", is_assignable, 2, NOTHROW),
    RELATION("__is_convertible", is_convertible, 2, NOTHING),
    RELATION("__is_convertible_to", is_convertible, 2, NOTHING),
    RELATION("__is_nothrow_convertible", is_convertible, 2, NOTHROW),
    RELATION("__has_nothrow_constructor", is_constructible, 1, NOTHROW),
    RELATION("__has_nothrow_copy", has_nothrow_copy, 1, NOTHROW),
    RELATION("__has_nothrow_assign", has_nothrow_assignment, 1, NOTHROW),
    OF_ANY("__is_enum", is_enum),
    OF_ANY("__is_class", is_class_type),
    OF_ANY("__is_union", is_union),
    OF_ANY("__nv_is_extended_device_lambda_closure_type", is_device_lambda),
    OF_ANY("__nv_is_extended_host_device_lambda_closure_type", is_host_device_lambda),
    // The host side sees the return type of every lambda.
    OF_ANY("__nv_is_extended_device_lambda_with_preserved_return_type", is_device_lambda),
    OF_COMPLETE("__is_empty", is_empty),
    OF_COMPLETE("__is_polymorphic", is_polymorphic),
    OF_COMPLETE("__is_abstract", is_abstract),
    OF_COMPLETE("__is_final", is_final),
    OF_COMPLETE("__is_aggregate", is_aggregate_type),
    OF_COMPLETE("__is_trivial", is_trivial),
    OF_COMPLETE("__is_trivially_copyable", is_trivially_copyable),
    OF_COMPLETE("__is_standard_layout", is_standard_layout),
    OF_COMPLETE("__is_pod", is_pod),
    OF_COMPLETE("__is_literal_type", is_literal_type),
    OF_COMPLETE("__has_trivial_constructor", has_trivial_constructor),
    OF_COMPLETE("__has_trivial_copy", has_trivial_copy),
    OF_COMPLETE("__has_trivial_assign", has_trivial_assignment),
    OF_COMPLETE("__has_trivial_destructor", has_trivial_destructor),
    OF_COMPLETE("__has_virtual_destructor", has_virtual_destructor),
    OF_COMPLETE("__has_unique_object_representations", has_unique_representations),
};

static const Trait *find_trait(const char *name) {
    if (name[0] != '_' || name[1] != '_') return NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(traits); i++)
        if (traits[i].name[2] == name[2] && !strcmp(traits[i].name, name)) return &traits[i];
    return NULL;
}

bool is_trait_name(const char *name) { return find_trait(name); }

bool is_trait(Sema *sema, const Identifier *name) {
    const Trait *trait = name ? find_trait(name->text) : NULL;
    return trait && (sema->dialect->cplusplus || trait->relation == are_compatible);
}

Expr *walk_trait(Sema *sema, const SyntaxExpr *syntax) {
    const Trait *trait = find_trait(syntax->token->identifier->text);
    Question question = {.sema = sema, .demand = trait->demand, .location = syntax->token->location};
    if (!walk_types(sema, syntax->arguments, &question.types)) return expr_invalid(sema);
    if (trait->count ? question.types.count != trait->count : !question.types.count)
        return expr_error(sema, question.location, "wrong number of types for '%s'", trait->name);
    Type *first = question.types.items[0];
    if (trait->needs_complete_type && record_in(type_element(first)) &&
        !require_complete(sema, type_element(first), question.location, "the operand of a type trait"))
        return expr_invalid(sema);
    bool answer = trait->property ? trait->property(sema, first) : trait->relation(&question);
    return expr_integer(sema, basic_type(sema, sema->dialect->cplusplus ? TYPE_BOOL : TYPE_INT), answer,
                        question.location);
}
