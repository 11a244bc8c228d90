// The built-in unary operators ([expr.unary.op], C17 6.5.3).
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

static Expr *invalid_operand(Sema *sema, const Expr *operand, Location location) {
    return expr_error(sema, location, "invalid argument type '%T' to unary expression", operand->type);
}

static Expr *address_of_overloads(Sema *sema, const Expr *operand) {
    Expr *address = arena_copy(sema->arena, operand, sizeof *operand);
    address->overloads = arena_copy(sema->arena, operand->overloads, sizeof(Overloads));
    address->overloads->is_address = true;
    address->is_parenthesized = false;
    // With one function that is no template, nothing is left for the context to choose.
    const Lookup *lookup = &address->overloads->lookup;
    each_overload(binding, lookup) {
        if (binding->decl != lookup->decl || binding->decl->kind == DECL_TEMPLATE) return address;
    }
    return resolved(sema, address);
}

static Expr *address_of(Sema *sema, Expr *operand, Location location) {
    if (operand->kind == EXPR_OVERLOADS && !operand->overloads->is_address)
        return address_of_overloads(sema, operand);
    operand = resolved(sema, operand);
    if (is_invalid(operand)) return operand;
    if (operand->category != LVALUE)
        return expr_error(sema, location, "cannot take the address of an rvalue of type '%T'", operand->type);
    if (bit_field_of(operand)) return expr_error(sema, location, "address of bit-field requested");
    return expr_address(sema, operand);
}

static Expr *dereference(Sema *sema, Expr *pointer, Location location) {
    if (!is_pointer(pointer) || (sema->dialect->cplusplus && pointer->type->base->kind == TYPE_VOID))
        return expr_error(sema, location, "indirection requires a pointer to an object ('%T' invalid)",
                          pointer->type);
    return expr_dereference(sema, pointer);
}

static Expr *complex_part(Sema *sema, TokenKind op, Expr *operand, Location location) {
    Type *type = operand->type;
    if (!is_arithmetic_operand(type)) return invalid_operand(sema, operand, location);
    if (type->kind != TYPE_COMPLEX)
        return op == TOKEN_REAL ? operand
                                : expr_comma(sema, operand,
                                             expr_new(sema, EXPR_ZERO, type->unqualified, PRVALUE, location));
    Expr *part = expr_wrap(sema, EXPR_PART, type_qualified(sema->types, type->base, type->qualifiers),
                           operand->category, operand);
    part->integer = op == TOKEN_IMAG;
    return part;
}

static Expr *unary_node(Sema *sema, TokenKind op, Expr *operand) {
    Expr *result = expr_wrap(sema, EXPR_UNARY, operand->type, PRVALUE, operand);
    if (!is_invalid(result)) result->op = op;
    return result;
}

static Expr *arithmetic_unary(Sema *sema, TokenKind op, Expr *operand, Location location) {
    Type *type = operand->type;
    if (op == TOKEN_PLUS && is_pointer(operand) && sema->dialect->cplusplus) return operand;
    if (!is_arithmetic_operand(type) || (op == TOKEN_TILDE && type_is_floating(type)))
        return invalid_operand(sema, operand, location);
    operand = to_promoted(sema, operand);
    return op == TOKEN_PLUS ? anonymized(sema, operand) : unary_node(sema, op, operand);
}

static Expr *unary_by_operator(Sema *sema, TokenKind op, Expr *operand, Location location) {
    if (op == TOKEN_AMPERSAND) return address_of(sema, operand, location);
    operand = resolved(sema, operand);
    if (is_invalid(operand)) return operand;
    if (op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS)
        return builtin_increment(sema, op, operand, false, location);
    if (op == TOKEN_REAL || op == TOKEN_IMAG) return complex_part(sema, op, operand, location);
    if (operand->type->kind == TYPE_VECTOR)
        return vector_unary(sema, op, to_prvalue(sema, operand), location);
    if (op == TOKEN_NOT) return as_truth_value(sema, unary_node(sema, op, to_bool(sema, operand)));
    if (!is_class(operand)) operand = to_prvalue(sema, operand);
    if (is_invalid(operand)) return operand;
    return op == TOKEN_STAR ? dereference(sema, operand, location)
                            : arithmetic_unary(sema, op, operand, location);
}

Expr *builtin_unary(Sema *sema, TokenKind op, Expr *operand, Location location) {
    Expr *result = unary_by_operator(sema, op, operand, location);
    if (!is_invalid(result)) result->location = location;
    return result;
}
