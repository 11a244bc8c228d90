// Which of two templates is more specialised ([temp.func.order], [temp.class.order]). Deduction never
// substitutes, so the other template's parameters serve as the unique types that the standard invents.
#include "sema/template/parts.h"

typedef struct Contender {
    const Header *header;
    TypeList types;
    TypeList written; // a function's, with their references
} Contender;

static bool accepts(Sema *sema, const Contender *general, const Contender *special, bool is_strict) {
    Deduction deduction = deduction_new(sema, general->header);
    deduction.is_strict = is_strict;
    return deduce_list(&deduction, general->types, special->types);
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

static int compare_contenders(Sema *sema, const Contender *first, const Contender *second) {
    bool first_fits = accepts(sema, second, first, false), second_fits = accepts(sema, first, second, false);
    if (!first_fits || !second_fits) return first_fits - second_fits;
    int order = accepts(sema, second, first, true) - accepts(sema, first, second, true);
    if (!order) order = compare_references(first, second);
    return order ? order : ends_in_pack(second->written) - ends_in_pack(first->written);
}

static Type *stripped(Sema *sema, Type *type) {
    if (type->kind == TYPE_EXPANSION) return type_expansion(sema, stripped(sema, type->base));
    return type_without_reference(type)->unqualified;
}

static Contender function_contender(Sema *sema, Decl *template, const Decl *rival, int argument_count) {
    Contender contender = {.header = template->pattern->header};
    Type *signature = template_signature(sema, template);
    const Decl *function = template->pattern->prototype;
    if (signature->kind == TYPE_ERROR) return contender;
    if (function->function->kind == FUNCTION_METHOD && rival->parent->kind != DECL_RECORD) {
        Type *object = type_qualified(sema->types, function->parent->type, signature->count & QUALIFIER_CV);
        list_push(sema->arena, &contender.written,
                  type_reference(sema->types, object, signature->count & FUNCTION_RVALUE));
    }
    list_each(parameter, signature->list) list_push(sema->arena, &contender.written, parameter);
    list_each(type, contender.written) {
        if (argument_count < 0 || type_index < (uint32_t)argument_count)
            list_push(sema->arena, &contender.types, stripped(sema, type));
    }
    if (argument_count < 0 || function->function->kind == FUNCTION_CONVERSION) {
        TypeList types = {0};
        list_push(sema->arena, &types, stripped(sema, signature->base));
        list_each(type, contender.types) list_push(sema->arena, &types, type);
        contender.types = types;
        if (!signature->list.count) list_push(sema->arena, &contender.written, signature->base);
    }
    return contender;
}

int compare_templates(Sema *sema, Decl *first, Decl *second, int argument_count) {
    Contender left = function_contender(sema, first, second, argument_count);
    Contender right = function_contender(sema, second, first, argument_count);
    // [temp.deduct.partial]/4: a pair of types that depend on nothing decides nothing.
    for (uint32_t index = 0; index < left.types.count && index < right.types.count; index++)
        if (!left.types.items[index]->is_dependent && !right.types.items[index]->is_dependent)
            left.types.items[index] = right.types.items[index];
    return compare_contenders(sema, &left, &right);
}

int compare_partials(Sema *sema, const Pattern *first, const Pattern *second) {
    TypeList left = flatten_arguments(sema, first->arguments),
             right = flatten_arguments(sema, second->arguments);
    TypeList none = {0};
    int order = compare_contenders(sema, &(Contender){first->header, left, none},
                                   &(Contender){second->header, right, none});
    return order ? order : ends_in_pack(right) - ends_in_pack(left);
}
