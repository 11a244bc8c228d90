// Which of two templates is more specialised ([temp.func.order], [temp.class.order]). The other template's
// parameters serve as the unique types that the standard invents.
#include "sema/constraint/constraint.h"
#include "sema/template/parts.h"

typedef struct Contender {
    const Header *header;
    TypeList types;
    TypeList written; // with their references
} Contender;

// [temp.deduct.partial]/12: a parameter may stay without a value only if the types don't use it.
static bool accepts(Sema *sema, const Contender *general, const Contender *special) {
    Deduction deduction = deduction_new(sema, general->header);
    deduction.rival = special->header;
    if (!deduce_list(&deduction, general->types, special->types) || !deduce_value_types(&deduction))
        return false;
    list_each(type, general->types) if (leaves_undeduced(&deduction, type)) return false;
    return true;
}

static bool ends_in_pack(TypeList types) {
    return types.count && types.items[types.count - 1]->kind == TYPE_EXPANSION;
}

// [temp.deduct.partial]/9.
static int compare_references(const Contender *first, const Contender *second) {
    bool first_wins = false, second_wins = false;
    for (uint32_t index = 0; index < first->written.count && index < second->written.count; index++) {
        const Type *left = first->written.items[index], *right = second->written.items[index];
        if (left->kind == TYPE_EXPANSION) left = left->base;
        if (right->kind == TYPE_EXPANSION) right = right->base;
        if (!type_is_reference(left) || !type_is_reference(right)) continue;
        bool differ = left->kind != right->kind;
        first_wins |= differ ? left->kind == TYPE_LVALUE_REFERENCE
                             : (left->base->qualifiers & ~right->base->qualifiers) != 0;
        second_wins |= differ ? right->kind == TYPE_LVALUE_REFERENCE
                              : (right->base->qualifiers & ~left->base->qualifiers) != 0;
    }
    return first_wins - second_wins;
}

// [temp.deduct.type]/9: `X<T>` accepts `X<T, Rest...>`, but is the more specialised for lacking the pack.
static int compare_packs(Sema *sema, TypeList first, TypeList second) {
    if (first.count != second.count) return ends_in_pack(second) - ends_in_pack(first);
    list_each(left, first) {
        const Type *right = second.items[left_index];
        while (left->kind == right->kind && left->kind >= TYPE_POINTER && left->kind <= TYPE_ARRAY) {
            left = left->base;
            right = right->base;
        }
        int order =
            compare_packs(sema, flatten_arguments(sema, left->list), flatten_arguments(sema, right->list));
        if (order && left->kind == right->kind && left->kind != TYPE_TERM) return order;
    }
    return 0;
}

static Type *stripped(Sema *sema, Type *type) {
    if (type->kind == TYPE_EXPANSION) return type_expansion(sema, stripped(sema, type->base));
    return type_without_reference(type)->unqualified;
}

static bool needs_object(const Decl *template, const Decl *rival, bool is_reversed) {
    return template->pattern->prototype->function->kind == FUNCTION_METHOD &&
           (rival->parent->kind != DECL_RECORD || is_reversed);
}

static Contender function_contender(Sema *sema, Decl *template, bool has_object, int argument_count) {
    Contender contender = {.header = template->pattern->header};
    Type *signature = template_signature(sema, template);
    const Decl *function = template->pattern->prototype;
    if (signature->kind == TYPE_ERROR) return contender;
    if (has_object) {
        Type *object = type_qualified(sema->types, function->parent->type, signature->count & QUALIFIER_CV);
        list_push(sema->arena, &contender.written,
                  type_reference(sema->types, object, signature->count & FUNCTION_RVALUE));
    }
    list_each(parameter, signature->list) list_push(sema->arena, &contender.written, parameter);
    bool has_result = argument_count < 0 || function->function->kind == FUNCTION_CONVERSION;
    if (has_result) list_push(sema->arena, &contender.types, stripped(sema, signature->base));
    list_each(type, contender.written) {
        if (argument_count < 0 || type_index < (uint32_t)argument_count)
            list_push(sema->arena, &contender.types, stripped(sema, type));
    }
    if (has_result && !signature->list.count) list_push(sema->arena, &contender.written, signature->base);
    return contender;
}

static void swap_two(TypeList types) {
    if (types.count != 2) return;
    Type *first = types.items[0];
    types.items[0] = types.items[1];
    types.items[1] = first;
}

// [temp.func.order]/6: constraints decide only between templates that are otherwise the same.
static int compare_twins(Sema *sema, const Pattern *first, const Pattern *second) {
    Constrained left = constrained_pattern(first), right = constrained_pattern(second);
    if (!(is_constrained(left) || is_constrained(right)) ||
        !headers_have_one_shape(first->header, second->header))
        return 0;
    return compare_constraints(sema, left, right);
}

int compare_templates(Sema *sema, Decl *first, Decl *second, int argument_count, bool is_reversed) {
    Contender left =
        function_contender(sema, first, needs_object(first, second, is_reversed), argument_count);
    Contender right =
        function_contender(sema, second, needs_object(second, first, is_reversed), argument_count);
    if (is_reversed) swap_two(right.types);
    if (is_reversed) swap_two(right.written);
    // [temp.deduct.partial]/4: a pair of types that depend on nothing decides nothing.
    for (uint32_t index = 0; index < left.types.count && index < right.types.count; index++)
        if (!left.types.items[index]->is_dependent && !right.types.items[index]->is_dependent)
            left.types.items[index] = right.types.items[index];
    bool first_fits = accepts(sema, &right, &left), second_fits = accepts(sema, &left, &right);
    if (!first_fits || !second_fits) return first_fits - second_fits;
    int order = compare_references(&left, &right);
    if (!order) order = compare_packs(sema, left.types, right.types);
    if (!order) order = ends_in_pack(right.written) - ends_in_pack(left.written);
    if (order || type_pack(sema->types, left.written) != type_pack(sema->types, right.written)) return order;
    return compare_twins(sema, first->pattern->declaration, second->pattern->declaration);
}

static bool covers(Sema *sema, Decl *template, const Pattern *general, const Header *header,
                   TypeList arguments) {
    Trial trial;
    trial_begin(sema, &trial);
    TypeList bindings;
    bool fits = fits_partial(sema, template, general, header, arguments, &bindings);
    return trial_end(sema, &trial) && fits;
}

static bool deduces(Sema *sema, const Pattern *general, const Pattern *special) {
    return accepts(sema, &(Contender){general->header, flatten_arguments(sema, general->arguments), {0}},
                   &(Contender){special->header, flatten_arguments(sema, special->arguments), {0}});
}

int compare_partials(Sema *sema, Decl *template, const Pattern *first, const Pattern *second) {
    bool first_fits = covers(sema, template, second, first->header, first->arguments);
    bool second_fits = covers(sema, template, first, second->header, second->arguments);
    if (first_fits != second_fits) return first_fits - second_fits;
    if (first_fits) return compare_twins(sema, first, second);
    // Where the two differ in a trailing pack, what is substituted can't be the same list.
    if (!deduces(sema, first, second) || !deduces(sema, second, first)) return 0;
    return compare_packs(sema, flatten_arguments(sema, first->arguments),
                         flatten_arguments(sema, second->arguments));
}

// [temp.class.spec]/9.
bool check_partial(Sema *sema, Decl *template, const Pattern *partial) {
    Location location = partial->name->token->location;
    list_each(parameter, partial->header->parameters) {
        if (parameter.default_value)
            sema_error(sema, parameter.token->location,
                       "a partial specialization cannot have default template arguments");
    }
    TypeList arguments = flatten_arguments(sema, partial->arguments);
    Deduction deduction = deduction_new(sema, partial->header);
    deduction.rival = partial->header;
    bool is_deduced = !template->is_pattern && deduce_list(&deduction, arguments, arguments) &&
                      deduce_value_types(&deduction);
    list_each(parameter, partial->header->parameters) {
        if (!is_deduced || deduction.values[parameter_index] ||
            (parameter.is_pack && partial->header->is_constrained))
            continue;
        if (!parameter.is_pack)
            sema_error(sema, location,
                       "template parameter '%I' of this partial specialization cannot be deduced",
                       parameter.name);
        return parameter.is_pack;
    }
    const Pattern *primary = template->pattern->declaration;
    if (type_pack(sema->types, partial->arguments) !=
            type_pack(sema->types, identity_arguments(sema, primary->header)) ||
        !parameters_are_equivalent(sema, partial->header, primary->header) || template->is_pattern ||
        compare_twins(sema, partial, primary) > 0)
        return true;
    sema_error(sema, location,
               "this partial specialization is no more specialized than the primary template");
    return false;
}
