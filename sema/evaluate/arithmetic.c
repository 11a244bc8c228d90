// Operators and conversions on scalar constants.
#include "sema/evaluate/state.h"

typedef __int128 SignedBits;

enum { BITS_WIDTH = 128 };

static const char *const overflow = "a signed integer overflows";

Bits bits_cut(Bits value, unsigned width, bool is_signed) {
    unsigned excess = BITS_WIDTH - width;
    return is_signed ? (Bits)((SignedBits)(value << excess) >> excess) : value << excess >> excess;
}

Bits bits_normalized(const Type *type, Bits value) {
    switch (type->kind) {
    case TYPE_INT: return (Bits)(int32_t)value;
    case TYPE_UNSIGNED_LONG: return (uint64_t)value;
    default:
        return type_is_integral(type) ? bits_cut(value, type_size(type) * 8, type_is_signed(type))
                                      : (uint64_t)value;
    }
}

bool comparison_holds(TokenKind op, bool is_less, bool is_equal) {
    switch (op) {
    case TOKEN_LESS: return is_less;
    case TOKEN_GREATER: return !is_less && !is_equal;
    case TOKEN_LESS_EQUAL: return is_less || is_equal;
    case TOKEN_GREATER_EQUAL: return !is_less;
    case TOKEN_EQUAL: return is_equal;
    default: return !is_equal;
    }
}

// ---- Integers ----

static bool shift(Evaluator *e, TokenKind op, const Type *type, Value *left, Bits count) {
    unsigned width = type_size(type) * 8;
    if (e->sema->unit->semantics.masks_shift_counts) count %= width;
    if (count >= width)
        return eval_fail(e, "the shift count is negative, or not less than the width of the type");
    Bits value = left->integer;
    bool is_signed = type_is_signed(type);
    if (op == TOKEN_SHIFT_RIGHT)
        return set_integer(left, is_signed ? (Bits)((SignedBits)value >> count) : value >> count);
    // [expr.shift]/2: before C++20, a one may be shifted into the sign bit, but not past it.
    if (is_signed && e->is_strict && !is_cplusplus20(e->sema->dialect)) {
        if ((SignedBits)value < 0) return eval_fail(e, "a negative value is shifted left");
        if (count && value >> (width - count)) return eval_fail(e, overflow);
    }
    return set_integer(left, bits_normalized(type, value << count));
}

static bool divide(Evaluator *e, TokenKind op, const Type *type, Value *left, Bits divisor) {
    Bits value = left->integer;
    if (!divisor) return eval_fail(e, "division by zero");
    if (!type_is_signed(type))
        return set_integer(left, op == TOKEN_SLASH ? value / divisor : value % divisor);
    if ((SignedBits)divisor == -1) {
        Bits negated = bits_normalized(type, -value);
        if (value && negated == value && e->is_strict) return eval_fail(e, overflow);
        return set_integer(left, op == TOKEN_SLASH ? negated : 0);
    }
    SignedBits quotient = (SignedBits)value / (SignedBits)divisor;
    return set_integer(left, op == TOKEN_SLASH ? (Bits)quotient : value - (Bits)quotient * divisor);
}

static bool integer_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, Bits right) {
    SignedBits a = (SignedBits)left->integer, b = (SignedBits)right, exact = 0;
    bool overflows = false;
    switch (op) {
    case TOKEN_PLUS: overflows = __builtin_add_overflow(a, b, &exact); break;
    case TOKEN_MINUS: overflows = __builtin_sub_overflow(a, b, &exact); break;
    case TOKEN_STAR: overflows = __builtin_mul_overflow(a, b, &exact); break;
    case TOKEN_SLASH:
    case TOKEN_PERCENT: return divide(e, op, type, left, right);
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return shift(e, op, type, left, right);
    case TOKEN_AMPERSAND: return set_integer(left, left->integer & right);
    case TOKEN_BAR: return set_integer(left, left->integer | right);
    case TOKEN_CARET: return set_integer(left, left->integer ^ right);
    case TOKEN_AND: return set_integer(left, a && b);
    case TOKEN_OR: return set_integer(left, a || b);
    default:
        return set_integer(
            left, comparison_holds(op, type_is_signed(type) ? a < b : left->integer < right, a == b));
    }
    Bits result = bits_normalized(type, (Bits)exact);
    if ((overflows || result != (Bits)exact) && e->is_strict && type_is_signed(type))
        return eval_fail(e, overflow);
    return set_integer(left, result);
}

// ---- Floating types ----

static bool set_floating(Value *value, Quad floating) {
    value->kind = CONSTANT_FLOATING;
    value->floating = floating;
    return true;
}

static Quad sum(Quad a, Quad b) { return a + b; }
static Quad difference(Quad a, Quad b) { return a - b; }
static Quad product(Quad a, Quad b) { return a * b; }
static Quad quotient(Quad a, Quad b) { return a / b; }

static FloatOperation *const operations[] = {
    [TOKEN_PLUS] = sum, [TOKEN_MINUS] = difference, [TOKEN_STAR] = product, [TOKEN_SLASH] = quotient};

static bool floating_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, Quad b) {
    Quad a = left->floating;
    bool is_unordered = __builtin_isunordered(a, b);
    if (is_comparison(op))
        return set_integer(left, is_unordered ? op == TOKEN_NOT_EQUAL : comparison_holds(op, a < b, a == b));
    if (op == TOKEN_AND || op == TOKEN_OR)
        return set_integer(left, op == TOKEN_AND ? a != 0 && b != 0 : a != 0 || b != 0);
    if (op == TOKEN_SLASH && b == 0 && e->is_strict) return eval_fail(e, "division by zero");
    Quad result = float_apply(type_float_format(type), operations[op], a, b);
    if (!__builtin_isnan(result) || is_unordered) return set_floating(left, result);
    return e->is_strict ? eval_fail(e, "the result is not a number") : set_floating(left, __builtin_nan(""));
}

static bool floating_to_integer(Evaluator *e, Value *value, const Type *to) {
    bool is_signed = type_is_signed(to);
    Bits maximum = ~(Bits)0 >> (BITS_WIDTH - type_size(to) * 8 + is_signed);
    Quad real = value->floating, limit = (Quad)((maximum >> 1) + 1) * 2;
    if (real < limit && (is_signed ? real + limit > -1 : real > -1))
        return set_integer(value, is_signed ? (Bits)(SignedBits)real : (Bits)real);
    if (e->is_strict) return eval_fail_on(e, "the value is out of the range of '%T'", to);
    // gcc folds to the nearest value.
    if (real > 0) return set_integer(value, maximum);
    return set_integer(value, real < 0 && is_signed ? ~maximum : 0);
}

// ---- Any scalar ----

bool scalar_unary(Evaluator *e, TokenKind op, const Type *type, Value *value) {
    if (value->kind == CONSTANT_FLOATING)
        return op == TOKEN_NOT ? set_integer(value, value->floating == 0)
                               : set_floating(value, -value->floating);
    if (value->kind != CONSTANT_INTEGER) return eval_fail(e, "the linker can't compute this from an address");
    Bits operand = value->integer;
    if (op == TOKEN_NOT) return set_integer(value, !operand);
    if (op == TOKEN_TILDE) return set_integer(value, bits_normalized(type, ~operand));
    value->integer = 0;
    return integer_binary(e, TOKEN_MINUS, type, value, operand);
}

bool scalar_binary(Evaluator *e, TokenKind op, const Type *type, Value *left, const Value *right) {
    if (left->kind == CONSTANT_INTEGER && right->kind == CONSTANT_INTEGER)
        return integer_binary(e, op, type, left, right->integer);
    if (left->kind == CONSTANT_FLOATING) return floating_binary(e, op, type, left, right->floating);
    if (left->kind != CONSTANT_MEMBER_POINTER) return address_binary(e, op, type, left, right);
    bool is_equal = left->member == right->member && left->adjustment == right->adjustment;
    return set_integer(left, comparison_holds(op, false, is_equal));
}

static bool is_boolean(const Type *type) { return type_underlying((Type *)type)->kind == TYPE_BOOL; }

bool scalar_convert(Evaluator *e, Value *value, const Type *from, const Type *to) {
    switch (value->kind) {
    case CONSTANT_INTEGER:
        if (type_is_integral(to))
            return set_integer(value,
                               is_boolean(to) ? value->integer != 0 : bits_normalized(to, value->integer));
        if (type_is_floating(to))
            return set_floating(
                value, float_from_integer(type_float_format(to), value->integer, type_is_signed(from)));
        if (to->kind == TYPE_MEMBER_POINTER)
            return tree_to_value(&(Constant){.kind = CONSTANT_ZERO}, to, value);
        return address_convert(e, value, from, to);
    case CONSTANT_FLOATING:
        if (type_is_floating(to))
            return set_floating(value, float_rounded(type_float_format(to), value->floating));
        return is_boolean(to) ? set_integer(value, value->floating != 0) : floating_to_integer(e, value, to);
    case CONSTANT_MEMBER_POINTER: return to->kind != TYPE_BOOL || set_integer(value, value->member != NULL);
    default: return address_convert(e, value, from, to);
    }
}
