// Narrowing conversions ([dcl.init.list]/7).
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/overload/internal.h"

static unsigned width_of(const Type *type) {
    return type->kind == TYPE_BOOL ? 1 : (unsigned)type_size(type) * 8;
}

static bool holds_range(const Type *to, unsigned width, bool is_signed) {
    if (is_signed && !type_is_signed(to)) return false;
    return width_of(to) >= width + (type_is_signed(to) && !is_signed);
}

static bool holds_every_integer(Sema *sema, const Type *to, const Expr *value) {
    Type *from = value->type;
    const Decl *field = bit_field_of(value);
    if (field && holds_range(to, bit_field_value_bits(field), type_is_signed(from))) return true;
    if (from->kind == TYPE_ENUM && !from->decl->enumeration.is_fixed) {
        const Type *promoted = promoted_type(sema, from);
        if (holds_range(to, width_of(promoted), type_is_signed(promoted))) return true;
    }
    return holds_range(to, width_of(type_underlying(from)), type_is_signed(from));
}

static bool integer_fits(Bits value, const Type *from, const Type *to) {
    bool is_negative = type_is_signed(from) && (__int128)value < 0;
    if (to->kind == TYPE_BOOL) return value <= 1;
    if (type_is_integer(to))
        return bits_normalized(to, value) == value &&
               is_negative == (type_is_signed(to) && (__int128)value < 0);
    Bits magnitude = is_negative ? -value : value;
    while (magnitude && !(magnitude & 1)) magnitude >>= 1;
    return !(magnitude >> float_facts[type_float_format(to)].digits);
}

// It need only be in range. An infinity or a NaN stays what it is.
static bool floating_fits(Quad value, const Type *to) {
    enum { LARGEST_HALF = 65504 };
    if (__builtin_isinf(value) || __builtin_isnan(value)) return true;
    if (to->kind == TYPE_HALF) return value <= LARGEST_HALF && value >= -LARGEST_HALF;
    return !__builtin_isinf(float_rounded(type_float_format(to), value));
}

bool narrows(Sema *sema, const Type *to, Expr *value) {
    const Type *from = value->type;
    if (from->kind == TYPE_POINTER || from->kind == TYPE_MEMBER_POINTER || from->kind == TYPE_ARRAY ||
        from->kind == TYPE_FUNCTION)
        return to->kind == TYPE_BOOL;
    if (type_is_floating(from)) {
        if (type_is_integer(to)) return true;
        if (type_rank(to) >= type_rank(from)) return false;
        const Constant *constant = evaluate(sema, to_prvalue(sema, value), EVALUATE_STRICT, NULL);
        return !constant || (constant->kind == CONSTANT_FLOATING && !floating_fits(constant->floating, to));
    }
    if (!is_unscoped_integral(from) || (type_is_integer(to) && holds_every_integer(sema, to, value)))
        return false;
    Bits integer;
    return !evaluate_integer(sema, value, EVALUATE_STRICT, &integer, NULL) ||
           !integer_fits(integer, from, to);
}

// g++ refuses only a constant that doesn't fit.
static bool is_tolerated(Sema *sema, Expr *value) {
    return sema->dialect->permissive || ask_rule(sema, false, tolerates_narrowing, sema->context.function) ||
           !evaluate(sema, to_prvalue(sema, value), EVALUATE_STRICT, NULL);
}

void check_narrowing(Sema *sema, Type *type, Expr *value) {
    type = type_without_reference(type)->unqualified;
    if (type == value->type->unqualified || !(type_is_integer(type) || type_is_floating(type)) ||
        !narrows(sema, type, value))
        return;
    if (sema->context.trial || !is_tolerated(sema, value))
        sema_error(sema, value->location, "narrowing conversion from '%T' to '%T' in an initializer list%s",
                   value->type->unqualified, type, sema->context.trial ? "" : " [-fpermissive]");
    else
        sema_warning(sema, WARNING_NARROWING, value->location,
                     "narrowing conversion from '%T' to '%T' in an initializer list",
                     value->type->unqualified, type);
}
