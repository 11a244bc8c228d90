// Operators, conversions and literals of vectors. Those of `vector_size` follow gcc's manual, under "Vector
// Extensions"; those of `ext_vector_type`, in any dialect, the cited clauses of OpenCL C 1.2.
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

static bool is_vector(const Type *type) { return type->kind == TYPE_VECTOR; }
static bool is_real(const Type *type) { return type_is_integral(type) || type_is_floating(type); }
static bool is_shift(TokenKind op) { return op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT; }
static bool has_integers(const Type *type) { return type_is_integral(is_vector(type) ? type->base : type); }

static bool needs_integers(TokenKind op) {
    return is_shift(op) || op == TOKEN_PERCENT || op == TOKEN_AMPERSAND || op == TOKEN_BAR ||
           op == TOKEN_CARET;
}

// The signed integers of the same shape, which is what a comparison gives.
static Type *mask_type(Sema *sema, const Type *vector) {
    uint64_t size = type_size(vector->base);
    TypeKind smallest = sema->rules.has_one_signed_char ? TYPE_CHAR : TYPE_SIGNED_CHAR;
    TypeKind kind = size == 1 ? smallest : size == 2 ? TYPE_SHORT : size == 4 ? TYPE_INT : TYPE_LONG;
    return type_vector(sema->types, basic_type(sema, kind), vector->count, vector->variant);
}

static Expr *reinterpreted(Sema *sema, Expr *value, Type *type) {
    return value->type == type ? value : expr_wrap(sema, EXPR_BIT_CAST, type, PRVALUE, value);
}

static Expr *splat(Sema *sema, Expr *scalar, Type *vector) {
    return expr_wrap(sema, EXPR_CONVERT, vector, PRVALUE, to_type(sema, scalar, vector->base));
}

static Expr *splat_integer(Sema *sema, uint64_t value, Type *vector, Location location) {
    return splat(sema, expr_integer(sema, basic_type(sema, TYPE_INT), value, location), vector);
}

static Expr *operation(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    Type *type = is_comparison(op) ? mask_type(sema, left->type) : left->type;
    Expr *result = expr_new(sema, EXPR_BINARY, type, PRVALUE, location);
    result->op = op;
    result->left = left;
    result->right = right;
    return result;
}

static Expr *compared_with_zero(Sema *sema, TokenKind op, Expr *vector) {
    return operation(sema, op, vector, splat_integer(sema, 0, vector->type, vector->location),
                     vector->location);
}

// In GNU C, vectors that differ only in their kind or in the sign of their elements mix freely.
static bool vectors_mix(const Sema *sema, const Type *left, const Type *right) {
    if (left->count != right->count) return false;
    if (left->base == right->base) return true;
    return !sema->rules.has_strict_vectors && has_integers(left) && has_integers(right) &&
           type_size(left->base) == type_size(right->base);
}

// 6.2.6: an unsigned type outranks the signed one of its size.
bool outranks(Type *scalar, const Type *element) {
    scalar = type_underlying(scalar);
    if (type_rank(scalar) != type_rank(element)) return type_rank(scalar) > type_rank(element);
    return type_is_integer(scalar) && !type_is_signed(scalar) && type_is_signed(element);
}

// GNU C takes a scalar whose value the elements can hold.
static bool fits_element(Sema *sema, Expr *scalar, Type *element) {
    if (type_is_floating(scalar->type) && !type_is_floating(element)) return false;
    if (type_size(scalar->type) <= type_size(element)) return true;
    Constant *constant = evaluate(sema, scalar, EVALUATE_FOLD, NULL);
    if (!constant) return false;
    if (constant->kind != CONSTANT_INTEGER || type_is_floating(element)) return true;
    __int128 value = (__int128)constant->integer, limit = (__int128)1 << (8 * type_size(element));
    return value >= -limit / 2 && value < limit;
}

// An operand as a value of the vector type beside it.
static Expr *matched(Sema *sema, Expr *operand, Type *vector, Location location) {
    if (operand->type == vector) return operand;
    if (is_vector(operand->type) && vectors_mix(sema, operand->type, vector))
        return reinterpreted(sema, operand, vector);
    if (!is_real(operand->type))
        return expr_error(sema, location, "cannot convert between operands of types '%T' and '%T'", vector,
                          operand->type);
    if (!ask_rule(sema, true, scalar_widens, operand->type, vector, location)) return expr_invalid(sema);
    if (vector->variant == VECTOR_GNU && !fits_element(sema, operand, vector->base))
        return expr_error(sema, location, "conversion of scalar '%T' to vector '%T' involves truncation",
                          operand->type, vector);
    return splat(sema, operand, vector);
}

// 6.3.j: the count has any integer type.
static Expr *shift_count(Sema *sema, Expr *count, Type *vector, Location location) {
    if (is_vector(count->type) && count->type->count != vector->count)
        return expr_error(sema, location,
                          "vector operands do not have the same number of elements ('%T' and '%T')", vector,
                          count->type);
    return is_vector(count->type) ? vector_convert_elements(sema, count, vector) : splat(sema, count, vector);
}

static Expr *invalid_vector_operands(Sema *sema, const Type *left, const Type *right, Location location) {
    return expr_error(sema, location, "invalid operands to binary expression ('%T' and '%T')", left, right);
}

static Expr *right_operand(Sema *sema, TokenKind op, Type *vector, Expr *right, Location location) {
    if (needs_integers(op) && !(has_integers(vector) && has_integers(right->type)))
        return invalid_vector_operands(sema, vector, right->type, location);
    return is_shift(op) ? shift_count(sema, right, vector, location) : matched(sema, right, vector, location);
}

Expr *vector_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    if (!is_vector(left->type)) {
        if (is_shift(op) && sema->rules.has_strict_vectors)
            return invalid_vector_operands(sema, left->type, right->type, location);
        left = matched(sema, left, right->type, location);
        if (is_invalid(left)) return left;
    }
    right = right_operand(sema, op, left->type, right, location);
    if (is_invalid(right)) return right;
    if (op != TOKEN_AND && op != TOKEN_OR) return operation(sema, op, left, right, location);
    // 6.3.g: both operands are always evaluated.
    return operation(sema, op == TOKEN_AND ? TOKEN_AMPERSAND : TOKEN_BAR,
                     compared_with_zero(sema, TOKEN_NOT_EQUAL, left),
                     compared_with_zero(sema, TOKEN_NOT_EQUAL, right), location);
}

Expr *vector_unary(Sema *sema, TokenKind op, Expr *operand, Location location) {
    if (is_invalid(operand) || op == TOKEN_PLUS) return operand;
    if (op == TOKEN_NOT) return compared_with_zero(sema, TOKEN_EQUAL, operand);
    if (op != TOKEN_MINUS && !(op == TOKEN_TILDE && has_integers(operand->type)))
        return expr_error(sema, location, "invalid argument type '%T' to unary expression", operand->type);
    Expr *result = expr_new(sema, EXPR_UNARY, operand->type, PRVALUE, location);
    result->op = op;
    result->left = operand;
    return result;
}

Expr *vector_modify(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    Type *vector = left->type->unqualified;
    if (!is_vector(vector)) return invalid_vector_operands(sema, vector, right->type, location);
    // Increments arrive with the int 1, which must not outrank narrow elements.
    bool is_step =
        (op == TOKEN_PLUS || op == TOKEN_MINUS) && right->kind == EXPR_INTEGER && right->integer == 1;
    right = is_step ? splat(sema, right, vector) : right_operand(sema, op, vector, right, location);
    if (is_invalid(right)) return right;
    bool is_lvalue = sema->dialect->cplusplus;
    Expr *result =
        expr_new(sema, EXPR_MODIFY, is_lvalue ? left->type : vector, is_lvalue ? LVALUE : PRVALUE, location);
    result->op = op;
    result->left = left;
    result->right = right;
    result->computation = vector;
    return result;
}

// Both arms are evaluated, and their bits are merged as `right ^ ((left ^ right) & mask)`.
static Expr *merged(Sema *sema, Expr *mask, Expr *left, Expr *right, Location location) {
    Type *bits = mask->type;
    Decl *kept = hidden_variable(sema, bits, location);
    Expr *keep = expr_new(sema, EXPR_ASSIGN, bits, sema->dialect->cplusplus ? LVALUE : PRVALUE, location);
    keep->left = expr_variable(sema, kept, location);
    keep->right = reinterpreted(sema, right, bits);
    Expr *difference =
        operation(sema, TOKEN_CARET, reinterpreted(sema, left, bits), to_prvalue(sema, keep), location);
    Expr *chosen = operation(sema, TOKEN_AMPERSAND, mask, difference, location);
    Expr *again = to_prvalue(sema, expr_variable(sema, kept, location));
    return reinterpreted(sema, operation(sema, TOKEN_CARET, chosen, again, location), left->type);
}

static Type *scalar_arms_type(Sema *sema, const Type *condition, Type *left, Type *right) {
    if (!is_real(left) || !is_real(right)) return NULL;
    // 6.3.i: the arms are not promoted.
    Type *element = left == right ? left : outranks(left, type_underlying(right)) ? left : right;
    return type_vector(sema->types, type_underlying(element), condition->count, condition->variant);
}

Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location) {
    if (is_invalid(condition) || is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    Type *type = is_vector(left->type)    ? left->type
                 : is_vector(right->type) ? right->type
                                          : scalar_arms_type(sema, condition->type, left->type, right->type);
    if (!type)
        return expr_error(sema, location, "incompatible operand types ('%T' and '%T')", left->type,
                          right->type);
    left = matched(sema, left, type, location);
    right = matched(sema, right, type, location);
    if (!is_vector(condition->type)) condition = to_bool(sema, condition);
    if (is_invalid(condition) || is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    if (!is_vector(condition->type)) {
        Expr *result = expr_new(sema, EXPR_CONDITIONAL, type, PRVALUE, location);
        result->condition = condition;
        result->left = left;
        result->right = right;
        return result;
    }
    if (!has_integers(condition->type))
        return expr_error(sema, location, "used type '%T' where floating point type is not allowed",
                          condition->type);
    if (condition->type->count != type->count || type_size(condition->type->base) != type_size(type->base))
        return expr_error(
            sema, location,
            "vector condition type '%T' and result type '%T' do not have the same number and size "
            "of elements",
            condition->type, type);
    // OpenCL tests the highest bit of each element.
    TokenKind test = condition->type->variant == VECTOR_OPENCL ? TOKEN_LESS : TOKEN_NOT_EQUAL;
    Expr *mask =
        compared_with_zero(sema, test, reinterpreted(sema, condition, mask_type(sema, condition->type)));
    return merged(sema, mask, left, right, location);
}

bool vector_converts(Sema *sema, const Expr *value, Type *type) {
    if (!is_vector(type)) return false;
    if (is_vector(value->type)) return vectors_mix(sema, value->type, type);
    return type->variant == VECTOR_OPENCL && is_real(value->type);
}

// GNU C reinterprets between vectors and integers of one size.
static bool casts_bits(const Sema *sema, const Type *from, const Type *to) {
    return !sema->rules.has_strict_vectors && (is_vector(from) || type_is_integral(from)) &&
           (is_vector(to) || type_is_integral(to)) && type_size(from) == type_size(to);
}

Expr *vector_convert(Sema *sema, Expr *value, Type *type, bool is_cast) {
    if (is_invalid(value)) return value;
    type = type->unqualified;
    bool converts = vector_converts(sema, value, type);
    if (converts && !is_vector(value->type)) {
        // 6.2.2: `true` sets every bit.
        if (value->type->kind == TYPE_BOOL)
            return vector_unary(sema, TOKEN_MINUS, splat(sema, value, type), value->location);
        return splat(sema, value, type);
    }
    if (converts || (is_cast && casts_bits(sema, value->type, type))) return reinterpreted(sema, value, type);
    return expr_error(sema, value->location,
                      is_cast ? "invalid conversion from '%T' to '%T'"
                              : "cannot convert '%T' to incompatible type '%T'",
                      value->type, type);
}

// 6.1.6: a vector among the operands of a literal gives all its elements.
static Expr *literal_operand(Sema *sema, Type *vector, Expr *operand) {
    if (!is_vector(operand->type) || vector->variant != VECTOR_OPENCL)
        return copy_initialize(sema, vector->base, operand);
    if (operand->type->base == vector->base) return to_prvalue(sema, operand);
    return expr_error(sema, operand->location,
                      "initializing '%T' with an expression of incompatible type '%T'", vector->base,
                      operand->type->unqualified);
}

Expr *vector_literal(Sema *sema, Type *type, ExprList elements, bool in_braces, Location location) {
    type = type->unqualified;
    if (elements.count == 1 &&
        (is_vector(elements.items[0]->type) ? elements.items[0]->type->count == type->count : !in_braces)) {
        Expr *only = to_prvalue(sema, elements.items[0]);
        return only->type == type ? only : vector_convert(sema, only, type, !in_braces);
    }
    Expr *result = expr_new(sema, EXPR_AGGREGATE, type, PRVALUE, location);
    result->aggregate = arena_new(sema->arena, Aggregate);
    uint64_t filled = 0;
    list_each(element, elements) {
        Expr *value = literal_operand(sema, type, element);
        if (is_invalid(value)) return value;
        list_push(sema->arena, &result->aggregate->elements, (Element){filled, value});
        filled += is_vector(value->type) ? (uint64_t)value->type->count : 1;
    }
    uint64_t length = (uint64_t)type->count;
    bool may_omit = in_braces && (!sema->rules.has_strict_vectors || filled <= 1);
    if (filled > length || (filled < length && !may_omit))
        return expr_error(sema, location,
                          "too %s elements in vector initialization (expected %u elements, have %u)",
                          filled > length ? "many" : "few", length, filled);
    return result;
}

Expr *vector_convert_elements(Sema *sema, Expr *value, Type *type) {
    if (is_invalid(value)) return value;
    type = type->unqualified;
    if (!is_vector(value->type) || !is_vector(type) || value->type->count != type->count)
        return expr_error(sema, value->location,
                          "'%T' and '%T' must be vectors with the same number of elements", value->type,
                          type);
    return value->type == type ? value : expr_wrap(sema, EXPR_CONVERT, type, PRVALUE, value);
}
