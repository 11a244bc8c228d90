// Literals, and the calls that user-defined ones stand for ([lex.literal]).
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

#include <string.h>

static Type *character_type(Sema *sema, Encoding encoding) {
    bool cplusplus = sema->dialect->cplusplus;
    switch (encoding) {
    case ENCODING_UTF8: return basic_type(sema, is_cplusplus20(sema->dialect) ? TYPE_CHAR8 : TYPE_CHAR);
    case ENCODING_UTF16: return basic_type(sema, cplusplus ? TYPE_CHAR16 : TYPE_UNSIGNED_SHORT);
    case ENCODING_UTF32: return basic_type(sema, cplusplus ? TYPE_CHAR32 : TYPE_UNSIGNED);
    case ENCODING_WIDE: return sema->types->wide_character;
    default: return basic_type(sema, TYPE_CHAR);
    }
}

static Expr *expr_string_literal(Sema *sema, const StringLiteral *literal, Location location) {
    Type *element = character_type(sema, literal->encoding);
    if (sema->dialect->cplusplus) element = type_qualified(sema->types, element, QUALIFIER_CONST);
    Type *type = type_array(sema->types, element, (int64_t)literal->length + 1);
    Expr *string = expr_new(sema, EXPR_STRING, type, LVALUE, location);
    string->string = arena_copy(sema->arena, literal, sizeof *literal);
    return string;
}

Expr *expr_string(Sema *sema, const char *text, Location location) {
    return expr_string_literal(sema, &(StringLiteral){.bytes = text, .length = strlen(text)}, location);
}

Expr *string_character(Sema *sema, const Expr *string, uint64_t index) {
    uint64_t size = type_size(string->type->base);
    Bits unit = 0;
    for (uint64_t byte = 0; byte < size; byte++)
        unit |= (Bits)(unsigned char)string->string->bytes[index * size + byte] << 8 * byte;
    return expr_integer(sema, string->type->base, unit, string->location);
}

const char *string_of_tokens(Sema *sema, TokenRange tokens) {
    StringLiteral literal;
    return tokens.begin != tokens.end && literal_string(sema->unit, tokens, &literal) ? literal.bytes : "";
}

// ---- User-defined literals ----

// Null if there is no such operator.
static Expr *literal_operators(Sema *sema, const Identifier *suffix, const Token *token) {
    Identifier *name = intern(sema->unit, sema_format(sema, "operator\"\"%I", suffix));
    Lookup lookup = lookup_unqualified(sema, name, LOOKUP_ORDINARY, token);
    if (!lookup.decl) return NULL;
    Expr *operators = expr_overloads(sema, name, &lookup, NULL, token->location);
    operators->overloads->is_qualified = true;
    return operators;
}

static Expr *unknown_suffix(Sema *sema, const Identifier *suffix, const Token *token) {
    return expr_error(sema, token->location, "no matching literal operator for the suffix '%I'", suffix);
}

static Expr *call_literal_operator(Sema *sema, const Identifier *suffix, const Token *token,
                                   ExprList arguments) {
    Expr *operators = literal_operators(sema, suffix, token);
    if (!operators) return unknown_suffix(sema, suffix, token);
    return build_call(sema, operators, arguments, false, token->location);
}

// The operator whose one parameter is of this kind, or null.
static Decl *operator_taking(const Expr *operators, TypeKind kind) {
    each_overload(binding, &operators->overloads->lookup) {
        Decl *function = binding->decl;
        if (function->kind == DECL_FUNCTION && function->type->list.count == 1 &&
            function->type->list.items[0]->kind == kind)
            return function;
    }
    return NULL;
}

// The characters become template arguments, after their type if `names_type`.
static Expr *call_operator_template(Sema *sema, Expr *operators, const Expr *string, bool names_type) {
    ArgumentList *written = operators->overloads->written = arena_new(sema->arena, ArgumentList);
    Location location = operators->location;
    if (names_type)
        list_push(sema->arena, written,
                  (Argument){.type = string->type->base->unqualified, .location = location});
    for (uint64_t index = 0; index < string->string->length; index++)
        list_push(sema->arena, written,
                  (Argument){.value = string_character(sema, string, index), .location = location});
    return build_call(sema, operators, (ExprList){0}, false, location);
}

static Expr *expr_floating(Sema *sema, TypeKind kind, Quad value, Location location) {
    Expr *expr = expr_new(sema, EXPR_FLOATING, basic_type(sema, kind), PRVALUE, location);
    expr->floating = value;
    return expr;
}

// [lex.ext]/3, 4: the value if an operator takes it; else the digits, as a string or as template arguments.
static Expr *user_number(Sema *sema, const Token *token, const NumberLiteral *number) {
    Location location = token->location;
    Expr *operators = literal_operators(sema, number->user_suffix, token);
    if (!operators) return unknown_suffix(sema, number->user_suffix, token);
    TypeKind kind = number->is_floating ? TYPE_LONG_DOUBLE : TYPE_UNSIGNED_LONG_LONG;
    if (operator_taking(operators, kind)) {
        if (number->overflows) return expr_error(sema, location, "literal is too large for its operator");
        Expr *value = number->is_floating
                          ? expr_floating(sema, kind, number->floating, location)
                          : expr_integer(sema, basic_type(sema, kind), number->integer, location);
        return build_call(sema, operators, one_expr(sema, value), false, location);
    }
    const char *digits =
        arena_format(sema->arena, "%.*s", (int)number->digits_length, token->identifier->text);
    Expr *string = expr_string(sema, digits, location);
    if (!operator_taking(operators, TYPE_POINTER))
        return call_operator_template(sema, operators, string, false);
    return build_call(sema, operators, one_expr(sema, string), false, location);
}

// ---- The built-in ones ----

// [lex.icon]/2: the first type that holds the value. Each unsigned type follows its signed one.
static Type *integer_type(Sema *sema, const NumberLiteral *number) {
    for (TypeKind kind = TYPE_INT + 2 * number->long_count; kind <= TYPE_UNSIGNED_LONG_LONG; kind++) {
        Type *type = basic_type(sema, kind);
        bool is_allowed =
            type_is_signed(type) ? !number->is_unsigned : number->is_unsigned || !number->is_decimal;
        if (is_allowed && bits_normalized(type, number->integer) == number->integer) return type;
    }
    return basic_type(sema, TYPE_UNSIGNED_LONG_LONG);
}

static Expr *real_number(Sema *sema, const NumberLiteral *number, Location location) {
    static const TypeKind floating_kinds[] = {[FLOAT_PLAIN] = TYPE_DOUBLE,
                                              [FLOAT_F] = TYPE_FLOAT,
                                              [FLOAT_L] = TYPE_LONG_DOUBLE,
                                              [FLOAT_HALF] = TYPE_HALF,
                                              [FLOAT_QUAD] = TYPE_FLOAT128};
    if (!number->is_floating) {
        Expr *integer = expr_integer(sema, integer_type(sema, number), number->integer, location);
        integer->is_null_constant = number->integer == 0;
        return integer;
    }
    if (number->float_suffix == FLOAT_PLAIN && sema->dialect->single_precision_constants)
        return expr_floating(sema, TYPE_FLOAT, number->floating, location);
    return expr_floating(sema, floating_kinds[number->float_suffix], number->floating, location);
}

// Where <complex>'s operators are not in view, their suffixes keep their GNU meaning.
static void take_as_imaginary(Sema *sema, const Token *token, NumberLiteral *number) {
    const char *suffix = number->user_suffix->text;
    bool is_float = !strcmp(suffix, "if") && number->is_floating, is_long = !strcmp(suffix, "il");
    if (!is_float && !is_long && strcmp(suffix, "i") != 0) return;
    number->user_suffix = NULL;
    number->is_imaginary = true;
    number->long_count = is_long;
    number->float_suffix = is_float ? FLOAT_F : is_long ? FLOAT_L : FLOAT_PLAIN;
    if (number->is_floating) number->floating = literal_floating(sema->unit, token, number);
}

static Expr *walk_number(Sema *sema, const Token *token) {
    NumberLiteral number;
    if (!literal_number(sema->unit, token, &number)) return expr_invalid(sema);
    if (number.user_suffix && !literal_operators(sema, number.user_suffix, token))
        take_as_imaginary(sema, token, &number);
    if (number.user_suffix) return user_number(sema, token, &number);
    Expr *value = real_number(sema, &number, token->location);
    if (!number.is_imaginary) return value;
    Type *type = type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = value->type});
    Expr *complex = expr_aggregate(sema, type, token->location);
    list_push(sema->arena, &complex->aggregate->elements, (Element){1, value});
    return complex;
}

static Expr *walk_character(Sema *sema, const Token *token) {
    CharacterLiteral character;
    if (!literal_character(sema->unit, token, &character)) return expr_invalid(sema);
    Type *int_type = basic_type(sema, TYPE_INT);
    Type *type = character.is_multiple ? int_type : character_type(sema, character.encoding);
    Expr *value = expr_integer(sema, type, character.value, token->location);
    if (character.user_suffix)
        return call_literal_operator(sema, character.user_suffix, token, one_expr(sema, value));
    return type->kind == TYPE_CHAR && !sema->dialect->cplusplus ? to_type(sema, value, int_type) : value;
}

static bool has_string_operator(const Expr *operators) {
    each_overload(binding, &operators->overloads->lookup) {
        if (binding->decl->kind == DECL_FUNCTION && binding->decl->type->list.count == 2) return true;
    }
    return false;
}

// [lex.ext]/5: an operator template whose one parameter is a class takes the string as its argument.
static bool takes_whole_string(Sema *sema, Expr *operators, Expr *string) {
    ArgumentList *written = arena_new(sema->arena, ArgumentList);
    list_push(sema->arena, written, (Argument){.value = string, .location = string->location});
    each_overload(binding, &operators->overloads->lookup) {
        if (binding->decl->kind != DECL_TEMPLATE) continue;
        const Header *header = binding->decl->pattern->header;
        Trial trial;
        trial_begin(sema, &trial);
        bool fits = header->parameters.count == 1 && !header->parameters.items[0].is_pack &&
                    deduce_call(sema, binding->decl, written, (ExprList){0}, string->location);
        if (trial_end(sema, &trial) && fits) operators->overloads->written = written;
    }
    return operators->overloads->written;
}

static Expr *walk_string(Sema *sema, const SyntaxExpr *syntax) {
    StringLiteral literal;
    if (!literal_string(sema->unit, syntax->range, &literal)) return expr_invalid(sema);
    Location location = syntax->token->location;
    Expr *string = expr_string_literal(sema, &literal, location);
    if (!literal.user_suffix) return string;
    // GNU C++ also has `template <class Character, Character...>` operators for strings.
    Expr *operators = literal_operators(sema, literal.user_suffix, syntax->token);
    if (operators && takes_whole_string(sema, operators, string))
        return build_call(sema, operators, (ExprList){0}, false, location);
    if (operators && !has_string_operator(operators))
        return call_operator_template(sema, operators, string, true);
    ExprList arguments = one_expr(sema, string);
    list_push(sema->arena, &arguments, expr_integer(sema, size_type(sema), literal.length, location));
    return call_literal_operator(sema, literal.user_suffix, syntax->token, arguments);
}

Expr *walk_literal(Sema *sema, const SyntaxExpr *syntax) {
    const Token *token = syntax->token;
    switch (token->kind) {
    case TOKEN_NUMBER: return walk_number(sema, token);
    case TOKEN_CHARACTER: return walk_character(sema, token);
    case TOKEN_STRING: return walk_string(sema, syntax);
    case TOKEN_NULLPTR:
        return expr_new(sema, EXPR_ZERO, basic_type(sema, TYPE_NULLPTR), PRVALUE, token->location);
    case TOKEN_NULL: {
        Expr *null = expr_integer(sema, basic_type(sema, TYPE_LONG), 0, token->location);
        null->is_null_constant = true;
        return null;
    }
    default:
        return expr_integer(sema, basic_type(sema, TYPE_BOOL), token->kind == TOKEN_TRUE, token->location);
    }
}
