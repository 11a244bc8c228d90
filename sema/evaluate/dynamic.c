// Virtual calls, dynamic_cast and typeid in constant expressions. No class in one has a virtual base.
#include "sema/evaluate/state.h"

// The direct base of `derived` by which one comes to the `class` that lies `offset` bytes into it; or null.
static const Base *base_towards(const Decl *derived, int64_t offset, const Decl *class);

static bool is_or_derives(const Decl *derived, int64_t offset, const Decl *class) {
    return derived == class ? !offset : base_towards(derived, offset, class) != NULL;
}

static const Base *base_towards(const Decl *derived, int64_t offset, const Decl *class) {
    for (uint32_t i = 0; i < derived->record->bases.count; i++) {
        const Base *base = &derived->record->bases.items[i];
        if (!base->is_virtual && is_or_derives(base->record, offset - (int64_t)base->offset, class))
            return base;
    }
    return NULL;
}

// The most derived class around the `class` at `*offset` in an object of `type`. That becomes its offset
// there.
static const Decl *most_derived(const Type *type, int64_t *offset, const Decl *class) {
    const Type *element = type_element((Type *)type);
    if (element->kind != TYPE_RECORD || *offset < 0 || *offset >= (int64_t)type_size(type)) return NULL;
    int64_t within = *offset % (int64_t)type_size(element);
    if (is_or_derives(element->decl, within, class)) return *offset = within, element->decl;
    const Record *record = element->decl->record;
    for (uint32_t i = 0; i < record->fields.count + record->bases.count; i++) {
        const Decl *field = i < record->fields.count ? record->fields.items[i] : NULL;
        const Base *base = field ? NULL : &record->bases.items[i - record->fields.count];
        *offset = within - (int64_t)(field ? field->field.bit_offset / 8 : base->offset);
        const Decl *found = most_derived(field ? field->type : base->record->type, offset, class);
        if (found) return found;
    }
    return NULL;
}

// [class.cdtor]/4: while a constructor or a destructor runs, its class counts as the most derived.
static const Decl *dynamic_class(Evaluator *e, const Address *object, const Decl *class, int64_t *offset) {
    for (const Building *building = e->building; building; building = building->outer) {
        *offset = object->offset - building->address.offset;
        if (have_one_base(object, &building->address) && is_or_derives(building->class, *offset, class))
            return building->class;
    }
    Constant scratch;
    const Constant *tree = object->decl ? NULL : memory_read(e, object, class->type, &scratch);
    if (!object->decl && !tree) return NULL;
    if (tree && tree->kind == CONSTANT_UNSET)
        return eval_fail(e, "an object is used outside its lifetime"), NULL;
    const Type *whole = complete_type_at(e, object);
    *offset = object->offset;
    const Decl *found = whole ? most_derived(whole, offset, class) : NULL;
    if (!found) eval_fail(e, "the dynamic type of an object is not known");
    return found;
}

const Decl *find_dynamic_class(Evaluator *e, Address *object, const Decl *class) {
    int64_t offset = 0;
    const Decl *found = dynamic_class(e, object, class, &offset);
    if (found) *object = address_of_part(*object, -offset, found->type);
    return found;
}

static bool overrides(const Decl *function, const Decl *other) {
    list_each(overridden, function->function->overridden) if (overrides(overridden, other)) return true;
    return function == other;
}

Decl *find_overrider(Evaluator *e, Address *object, Decl *function) {
    int64_t offset = 0;
    const Decl *class = dynamic_class(e, object, function->parent, &offset);
    while (class) {
        list_each(candidate, class->record->virtual_functions) {
            if (!overrides(candidate, function)) continue;
            if (candidate->function->is_pure)
                return eval_fail_on(e, "the pure virtual function '%Q' is called", candidate), NULL;
            *object = address_of_part(*object, -offset, class->type);
            return candidate;
        }
        const Base *base = base_towards(class, offset, function->parent);
        if (!base) return function;
        offset -= (int64_t)base->offset;
        class = base->record;
    }
    return NULL;
}

// The bases of one class that a class has.
typedef struct Occurrences {
    unsigned count;
    int64_t offset; // of the last
    bool is_public;
} Occurrences;

static void find_bases(const Decl *derived, int64_t offset, bool is_public, const Decl *class,
                       Occurrences *found) {
    if (derived == class) *found = (Occurrences){found->count + 1, offset, is_public};
    list_each(base, derived->record->bases) find_bases(
        base.record, offset + (int64_t)base.offset, is_public && base.access == ACCESS_PUBLIC, class, found);
}

void convert_covariant(Value *result, const Type *from, const Type *to) {
    if (!address_has_base(&result->address)) return;
    Occurrences found = {0};
    find_bases(from->base->decl, 0, true, to->base->decl, &found);
    result->address = address_of_part(result->address, found.offset, to->base);
}

// [expr.dynamic.cast]/8: down the way to the source if that is public, or else across. `*offset` comes in as
// the source's within `whole`, and goes out as the distance from the source to the target.
static bool find_target(const Decl *whole, const Decl *source, const Decl *target, int64_t *offset) {
    int64_t rest = *offset, below_target = -1;
    bool is_public = true;
    for (const Decl *class = whole; class != source;) {
        if (class == target) below_target = rest;
        const Base *base = base_towards(class, rest, source);
        if (base->access != ACCESS_PUBLIC) {
            is_public = false;
            below_target = -1;
        }
        rest -= (int64_t)base->offset;
        class = base->record;
    }
    Occurrences found = {0};
    find_bases(whole, 0, true, target, &found);
    *offset = below_target >= 0 ? -below_target : found.offset - *offset;
    return below_target >= 0 || (is_public && found.count == 1 && found.is_public);
}

bool eval_dynamic_cast(Evaluator *e, const Expr *expr, Value *result) {
    if (!is_cplusplus20(e->sema->dialect)) return eval_fail(e, "dynamic_cast is not constant");
    if (!eval(e, expr->left, result)) return false;
    bool is_pointer = expr->category == PRVALUE;
    if (is_pointer && !address_has_base(&result->address)) return true;
    const Decl *source = (is_pointer ? expr->left->type->base : expr->left->type)->decl;
    const Type *target = is_pointer ? expr->type->base : expr->type;
    if (target->kind == TYPE_VOID) return find_dynamic_class(e, &result->address, source);
    int64_t offset = 0;
    const Decl *whole = dynamic_class(e, &result->address, source, &offset);
    if (!whole) return false;
    if (find_target(whole, source, target->decl, &offset))
        return set_address(result, address_of_part(result->address, offset, target));
    return is_pointer ? set_address(result, (Address){0})
                      : eval_fail_on(e, "the dynamic_cast to '%T' fails", target);
}

bool eval_type_id(Evaluator *e, const Expr *expr, Value *result) {
    Type *type = expr->operand_type;
    if (expr->left) {
        if (!is_cplusplus20(e->sema->dialect))
            return eval_fail(e, "typeid of a polymorphic object is not constant");
        const Decl *class =
            eval(e, expr->left, result) ? find_dynamic_class(e, &result->address, type->decl) : NULL;
        if (!class) return false;
        type = class->type;
    }
    return set_address(result, (Address){.type_info = type, .within.high = INT64_MAX});
}
