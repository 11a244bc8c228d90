// Glvalues, pointers and pointers to members in constant expressions.
#include "sema/evaluate/state.h"

Designation whole_bounds(const Type *type) {
    int64_t size = (int64_t)type_size(type);
    return (Designation){.high = size ? size : INT64_MAX};
}

Address address_of_part(Address whole, int64_t offset, const Type *type) {
    uint64_t size = type_size(type);
    whole.offset = whole.within.low = (int64_t)((uint64_t)whole.offset + offset);
    whole.within.high = size ? (int64_t)(whole.offset + size) : INT64_MAX;
    whole.field = whole.within.variant = NULL;
    return whole;
}

Address address_of_field(Address record, const Decl *field) {
    Address address = address_of_part(record, (int64_t)(field->field.bit_offset / 8), field->type);
    address.field = field;
    if (field->parent->record->is_union) address.within.variant = field;
    return address;
}

// An element may go anywhere in the array, as a pointer that was made from the array may.
Address address_of_element(Address array, const Type *type, uint64_t index) {
    Address element = address_of_part(array, 0, type);
    element.offset += (int64_t)(index * type_size(type->base));
    return element;
}

// An entity of a reference type stands for its referent.
static bool follow_reference(Evaluator *e, Type *declared, Value *glvalue) {
    if (!type_is_reference(declared)) return true;
    Address reference = glvalue->address;
    return memory_load(e, &reference, declared, glvalue);
}

// [expr.const]/2.11: a reference of the function being compiled is usable if its initialiser is constant.
static bool follow_local_reference(Evaluator *e, const Decl *reference, Value *result) {
    Frame outer = e->frame;
    e->frame.number = ++e->last_serial;
    bool is_constant = eval(e, reference->variable.initializer, result) && !result->address.within.serial;
    e->frame = outer;
    return is_constant || eval_fail_on(e, "'%D' has no constant initializer", reference);
}

bool eval_variable(Evaluator *e, const Expr *expr, Value *result) {
    const Variable *variable = &expr->decl->variable;
    set_address(result, object_address(e, expr->decl));
    if (type_is_reference(expr->decl->type) && variable->storage == STORAGE_AUTOMATIC &&
        variable->initializer && !variable->value && !object_at(e, &result->address))
        return follow_local_reference(e, expr->decl, result);
    return follow_reference(e, expr->decl->type, result);
}

static bool require_object(Evaluator *e, const Address *address) {
    if (!e->is_strict) return true;
    if (!address_has_base(address)) return eval_fail(e, "a null pointer is dereferenced");
    return address->offset < address->within.high ||
           eval_fail(e, "a pointer past the end of an object is dereferenced");
}

static bool enter_member(Evaluator *e, const Decl *field, int64_t adjustment, Value *result) {
    if (!require_object(e, &result->address)) return false;
    result->address.offset += adjustment;
    result->address = address_of_field(result->address, field);
    return follow_reference(e, field->type, result);
}

bool eval_subobject(Evaluator *e, const Expr *expr, Value *result) {
    result->kind = CONSTANT_ADDRESS;
    bool is_pointer = expr->kind == EXPR_DEREFERENCE;
    if (!(is_pointer ? eval(e, expr->left, result) : eval_into_temporary(e, expr->left, &result->address)))
        return false;
    Value pointer;
    switch (expr->kind) {
    case EXPR_MEMBER: return enter_member(e, expr->decl, 0, result);
    case EXPR_MEMBER_AT:
        if (!eval(e, expr->right, &pointer)) return false;
        if (!pointer.member) return eval_fail(e, "a null pointer to member is dereferenced");
        return enter_member(e, pointer.member, pointer.adjustment, result);
    case EXPR_DECAY:
        if (!require_object(e, &result->address)) return false;
        result->address = address_of_part(result->address, 0, expr->left->type);
        return true;
    default: return address_has_base(&result->address) || require_object(e, &result->address);
    }
}

// The object that `expr` names a member, a base or an element of; or null.
static const Expr *enclosing_object(const Expr *expr) {
    if (expr->kind == EXPR_MEMBER) return type_is_reference(expr->decl->type) ? NULL : expr->left;
    if (expr->kind == EXPR_RELABEL || (expr->kind == EXPR_TO_BASE && !expr->base->is_virtual))
        return expr->left;
    const Expr *sum = expr->kind == EXPR_DEREFERENCE ? expr->left : NULL;
    return sum && sum->kind == EXPR_BINARY && sum->op == TOKEN_PLUS && sum->left->kind == EXPR_DECAY
               ? sum->left->left
               : NULL;
}

static bool names_variant(const Expr *expr) {
    for (const Expr *outer; (outer = enclosing_object(expr)); expr = outer)
        if (expr->kind == EXPR_MEMBER && expr->decl->parent->record->is_union) return true;
    return false;
}

// [class.union]/6: an assignment makes active each member of a union that its left operand names.
bool eval_assigned(Evaluator *e, const Expr *expr, Value *result) {
    if (!is_cplusplus20(e->sema->dialect) || !names_variant(expr)) return eval(e, expr, result);
    const Expr *outer = enclosing_object(expr);
    if (!eval_assigned(e, outer, result) || !require_object(e, &result->address)) return false;
    Address *address = &result->address;
    if (expr->kind == EXPR_MEMBER) return begin_field(e, address, expr->decl);
    if (expr->kind == EXPR_TO_BASE)
        *address = address_of_part(*address, (int64_t)expr->base->offset, expr->type);
    if (expr->kind != EXPR_DEREFERENCE) return true;
    *address = address_of_part(*address, 0, outer->type);
    Value index;
    return eval(e, expr->left->right, &index) &&
           address_binary(e, TOKEN_PLUS, expr->left->type, result, &index);
}

// ---- Conversions between a class and its bases ----

const Type *complete_type_at(Evaluator *e, const Address *address) {
    const Object *object = object_at(e, address);
    if (object) return object->type;
    return address->decl && address->decl->kind == DECL_VARIABLE ? address->decl->type : NULL;
}

// Looks in the object at `start` for one of the class at the address, and gives the address that one's
// bounds.
static bool find_class(const Type *type, int64_t start, const Decl *class, bool accepts_base,
                       Address *address) {
    const Type *element = type_element((Type *)type);
    int64_t size = (int64_t)type_size(element), offset = address->offset - start;
    if (element->kind != TYPE_RECORD || !size || offset < 0 || offset >= whole_bounds(type).high)
        return false;
    if (type->kind == TYPE_ARRAY && type->base != element) {
        int64_t row = (int64_t)type_size(type->base);
        return row && find_class(type->base, start + offset / row * row, class, accepts_base, address);
    }
    if (element->decl == class && offset % size == 0) {
        address->within.low = start;
        address->within.high = type_size(type) ? start + (int64_t)type_size(type) : INT64_MAX;
        return true;
    }
    start += offset / size * size;
    const Record *record = element->decl->record;
    list_each(field, record->fields) {
        if (find_class(field->type, start + (int64_t)field->field.bit_offset / 8, class, accepts_base,
                       address))
            return true;
    }
    list_each(base, record->bases) {
        if (accepts_base && !base.is_virtual &&
            find_class(base.record->type, start + (int64_t)base.offset, class, true, address))
            return true;
    }
    return false;
}

static const Decl *class_of(const Type *type) {
    return (type->kind == TYPE_POINTER ? type->base : type)->decl;
}

static bool convert_to_base(Evaluator *e, const Expr *expr, Address *address) {
    uint64_t offset = expr->base->offset;
    if (expr->base->is_virtual) {
        const Type *whole = complete_type_at(e, address);
        const Decl *derived = class_of(expr->left->type);
        if (!whole || !find_class(whole, 0, derived, false, address))
            return eval_fail(e, "the place of a virtual base is not known");
        offset = layout_virtual_base_offset(derived, expr->base->record);
    }
    *address = address_of_part(*address, (int64_t)offset, expr->base->record->type);
    return true;
}

static bool convert_to_derived(Evaluator *e, const Expr *expr, Address *address) {
    const Decl *derived = class_of(expr->type);
    const Type *whole = complete_type_at(e, address);
    *address = address_of_part(*address, -(int64_t)expr->base->offset, derived->type);
    if ((whole && find_class(whole, 0, derived, true, address)) || !e->is_strict) return true;
    return eval_fail_on(e, "an object is cast to '%T', which is not its type", derived->type);
}

bool eval_class_conversion(Evaluator *e, const Expr *expr, Value *result) {
    if (!eval(e, expr->left, result)) return false;
    if (result->kind == CONSTANT_MEMBER_POINTER) {
        int64_t offset = (int64_t)expr->base->offset;
        if (result->member) result->adjustment += expr->kind == EXPR_TO_DERIVED ? offset : -offset;
        return true;
    }
    Address *address = &result->address;
    bool is_null = !address_has_base(address) && !address->offset;
    if (is_null && expr->category == PRVALUE && !expr->is_non_null) return true;
    if (!require_object(e, address)) return false;
    return expr->kind == EXPR_TO_BASE ? convert_to_base(e, expr, address)
                                      : convert_to_derived(e, expr, address);
}

// ---- Arithmetic and comparison ----

bool have_one_base(const Address *left, const Address *right) {
    if (left->string && right->string) return left->string->string == right->string->string;
    return left->decl == right->decl && left->string == right->string &&
           left->type_info == right->type_info && left->within.serial == right->within.serial;
}

static bool is_weak(const Address *address) {
    return address->decl && (address->decl->attributes & ATTRIBUTE_WEAK);
}

static bool is_past_whole(Evaluator *e, const Address *address) {
    const Type *whole = address->string ? address->string->type : complete_type_at(e, address);
    return whole && address->offset == whole_bounds(whole).high;
}

static bool may_coincide(Evaluator *e, const Address *left, const Address *right) {
    if (!address_has_base(right)) return right->offset || is_weak(left);
    return is_weak(left) || (is_past_whole(e, left) && !right->offset);
}

static bool compare(Evaluator *e, TokenKind op, Value *left, const Address *right) {
    const Address *own = &left->address;
    if (have_one_base(own, right)) {
        bool is_less = address_has_base(own) ? own->offset < right->offset
                                             : (uint64_t)own->offset < (uint64_t)right->offset;
        return set_integer(left, comparison_holds(op, is_less, own->offset == right->offset));
    }
    if ((op != TOKEN_EQUAL && op != TOKEN_NOT_EQUAL) || may_coincide(e, own, right) ||
        may_coincide(e, right, own))
        return eval_fail(e, "the result of comparing unrelated pointers is unspecified");
    return set_integer(left, op == TOKEN_NOT_EQUAL);
}

static bool advance(Evaluator *e, Address *address, __int128 distance) {
    __int128 offset = address->offset + distance;
    if (e->is_strict && distance && (offset < address->within.low || offset > address->within.high))
        return eval_fail(e, "pointer arithmetic leaves the bounds of the array");
    address->offset = (int64_t)offset;
    return true;
}

static bool subtract(Evaluator *e, Value *left, const Address *right, int64_t stride) {
    const Address *own = &left->address;
    if (!have_one_base(own, right) || (e->is_strict && own->within.low != right->within.low) || !stride)
        return eval_fail(e, "pointers into different arrays are subtracted");
    return set_integer(left, (Bits)(((__int128)own->offset - right->offset) / stride));
}

bool address_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, const Value *right) {
    Value other = *right;
    if (left->kind == CONSTANT_INTEGER && op == TOKEN_PLUS) {
        other = *left;
        *left = *right;
    }
    if (left->kind == CONSTANT_INTEGER) set_address(left, (Address){.offset = (int64_t)left->integer});
    if (is_comparison(op)) {
        if (other.kind == CONSTANT_INTEGER) set_address(&other, (Address){.offset = (int64_t)other.integer});
        return compare(e, op, left, &other.address);
    }
    if (type->kind == TYPE_POINTER && type_is_variable_length(type->base))
        return eval_fail(e, "a variable-length array is not constant");
    int64_t stride = type->kind == TYPE_POINTER ? (int64_t)type_size(type->base) : 1;
    if (other.kind == CONSTANT_ADDRESS && op == TOKEN_MINUS) return subtract(e, left, &other.address, stride);
    if (other.kind == CONSTANT_ADDRESS || (op != TOKEN_PLUS && op != TOKEN_MINUS))
        return eval_fail(e, "the linker can't compute this from an address");
    __int128 distance = (__int128)(int64_t)other.integer * stride;
    return advance(e, &left->address, op == TOKEN_PLUS ? distance : -distance);
}

// ---- Casts ----

// [conv.qual]: the same but for qualifiers, a function's noexcept, and an array's bound.
static bool are_similar(const Type *left, const Type *right) {
    for (; left->unqualified != right->unqualified; left = left->base, right = right->base) {
        if (left->kind != right->kind || !left->base) return false;
        if (left->kind == TYPE_FUNCTION)
            return left->base == right->base && left->list.count == right->list.count;
    }
    return true;
}

bool address_convert(Evaluator *e, Value *value, const Type *from, const Type *to) {
    const char *reinterprets = "a cast that reinterprets a pointer is not constant";
    if (value->kind == CONSTANT_INTEGER) {
        if (e->is_strict && value->integer) return eval_fail(e, reinterprets);
        return set_address(value, (Address){.offset = (int64_t)value->integer});
    }
    const Address *address = &value->address;
    bool has_base = address_has_base(address);
    if (to->kind == TYPE_BOOL) {
        if (is_weak(address)) return eval_fail_on(e, "the weak symbol '%D' may be null", address->decl);
        return set_integer(value, has_base || address->offset);
    }
    if (to->kind == TYPE_MEMBER_POINTER) return tree_to_value(&(Constant){.kind = CONSTANT_ZERO}, to, value);
    if (!type_is_integral(to) && !type_is_floating(to)) {
        bool is_plain = from->kind != TYPE_POINTER || to->kind != TYPE_POINTER ||
                        (to->base->kind == TYPE_VOID && from->base->kind != TYPE_FUNCTION) ||
                        are_similar(from->base, to->base) ||
                        (from->base->kind == TYPE_VOID && (!has_base || runs_standard_library(e)));
        return is_plain || !e->is_strict || eval_fail(e, reinterprets);
    }
    if (e->is_strict || type_is_floating(to)) return eval_fail(e, reinterprets);
    if (!has_base) return set_integer(value, bits_normalized(to, (uint64_t)address->offset));
    return type_size(to) == type_size(from) ||
           eval_fail(e, "an address is cast to an integer of another size");
}
