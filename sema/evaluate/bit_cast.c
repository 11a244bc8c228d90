// Constants as bytes, and back again.
#include "sema/evaluate/state.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_CAST = 1 << 24 };

// One pass over an object, in either direction.
typedef struct Transfer {
    Evaluator *evaluator;
    uint8_t *bytes;
    uint8_t *known; // which of their bits have a value: padding has none
    bool is_writing_object;
} Transfer;

static bool scalar_to_bits(const Transfer *t, Address address, Type *type, uint64_t position,
                           unsigned width) {
    Value value;
    Constant scratch;
    const Constant *leaf = memory_read(t->evaluator, &address, type, &scratch);
    if (!leaf || !tree_to_value(leaf, type, &value)) return leaf;
    if (value.kind == CONSTANT_ADDRESS)
        return eval_fail(t->evaluator, "the bits of an address are not known");
    Bits bits = value.kind == CONSTANT_FLOATING ? float_encode(type_float_format(type), value.floating)
                                                : value.integer;
    for (unsigned i = 0; i < width; i++, position++) {
        t->bytes[position / 8] |= (bits >> i & 1) << position % 8;
        t->known[position / 8] |= 1 << position % 8;
    }
    return true;
}

static bool scalar_from_bits(const Transfer *t, Address address, Type *type, uint64_t position,
                             unsigned width) {
    Bits bits = 0;
    bool is_known = true;
    for (unsigned i = 0; i < width; i++, position++) {
        bits |= (Bits)(t->bytes[position / 8] >> position % 8 & 1) << i;
        is_known = is_known && t->known[position / 8] >> position % 8 & 1;
    }
    // [bit.cast]/2: only a byte may be left without a value.
    if (!is_known && t->evaluator->is_strict)
        return (type_size(type) == 1 && !type_is_signed(type) && type->kind != TYPE_BOOL) ||
               eval_fail_on(t->evaluator, "a '%T' is made of bits that have no value", type);
    Value value = {.kind = CONSTANT_INTEGER, .integer = bits_cut(bits, width, type_is_signed(type))};
    if (type_is_floating(type)) {
        FloatFormat format = type_float_format(type);
        value = (Value){.kind = CONSTANT_FLOATING, .floating = float_decode(format, bits)};
        if (float_encode(format, value.floating) != bits)
            return eval_fail_on(t->evaluator, "the bits are not those of a '%T'", type);
    }
    if (type->kind == TYPE_BOOL && bits > 1)
        return eval_fail(t->evaluator, "the bits are not those of a bool");
    return memory_store(t->evaluator, &address, type, &value, INTENT_INITIALIZE);
}

static bool transfer(const Transfer *t, Address address, Type *type, uint64_t position);

static bool transfer_record(const Transfer *t, Address address, const Record *record, uint64_t position) {
    list_each(base, record->bases) {
        Type *type = base.record->type;
        if (!transfer(t, address_of_part(address, (int64_t)base.offset, type), type,
                      position + base.offset * 8))
            return false;
    }
    list_each(field, record->fields) {
        if (!field->name && field->field.width >= 0) continue;
        if (!transfer(t, address_of_field(address, field), field->type, position + field->field.bit_offset))
            return false;
    }
    return true;
}

static bool transfer(const Transfer *t, Address address, Type *type, uint64_t position) {
    if (type->kind == TYPE_RECORD && !type->decl->record->is_union)
        return transfer_record(t, address, type->decl->record, position);
    if (type->kind == TYPE_ARRAY || has_lanes(type)) {
        int64_t size = (int64_t)type_size(type->base), count = type->kind == TYPE_COMPLEX ? 2 : type->count;
        for (int64_t i = 0; i < count; i++)
            if (!transfer(t, address_of_part(address, i * size, type->base), type->base,
                          position + i * size * 8))
                return false;
        return true;
    }
    if (!type_is_integral(type) && !type_is_floating(type))
        return eval_fail_on(t->evaluator, "the bits of a '%T' are not constant", type);
    unsigned width =
        type_is_floating(type) ? (unsigned)float_facts[type_float_format(type)].width : type_size(type) * 8;
    if (address.field && (unsigned)address.field->field.width < width) width = address.field->field.width;
    return (t->is_writing_object ? scalar_from_bits : scalar_to_bits)(t, address, type, position, width);
}

bool eval_bit_cast(Evaluator *e, const Expr *expr, Value *result) {
    Type *type = expr->type->unqualified;
    size_t size = type_size(type);
    if (size > LARGEST_CAST) return eval_fail(e, "the object is too large to cast as a constant");
    Address from, to;
    if (!eval_into_temporary(e, expr->left, &from)) return false;
    if (is_composite(type))
        to = result->address;
    else if (!object_create(e, type, NULL, &to))
        return false;
    uint8_t *bytes = memset(eval_reallocate(NULL, 2 * size), 0, 2 * size);
    bool is_constant = transfer(&(Transfer){e, bytes, bytes + size, false}, from, expr->left->type, 0) &&
                       transfer(&(Transfer){e, bytes, bytes + size, true}, to, type, 0);
    free(bytes);
    return is_constant && (is_composite(type) || memory_load(e, &to, type, result));
}
