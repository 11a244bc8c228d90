// OpenCL's printf (6.12.13) becomes C's: a vector conversion turns into one conversion for each element.
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"

#include <stdlib.h>
#include <string.h>

typedef struct Rewrite {
    Sema *sema;
    Location location;
    ExprList given;
    uint32_t next; // in `given`
    Text format;
    ExprList arguments;
} Rewrite;

typedef struct Specification {
    const char *start;    // the `%`
    size_t prefix_length; // through the flags, the width and the precision
    long width;           // of the vector, or 0
    const char *modifier;
    size_t modifier_length;
    char letter;
} Specification;

// The text of a string literal or of a constant array, or null.
static const char *constant_text(Sema *sema, Expr *pointer) {
    Constant *value = evaluate(sema, pointer, EVALUATE_FOLD, NULL);
    if (!value || value->kind != CONSTANT_ADDRESS) return NULL;
    const ConstantAddress *address = value->address;
    const StringLiteral *string = address->string ? address->string->string : NULL;
    if (address->decl && address->decl->kind == DECL_VARIABLE) {
        const Constant *contents = address->decl->variable.value;
        if (contents && contents->kind == CONSTANT_STRING) string = contents->string;
    }
    return string && (uint64_t)address->offset <= string->length ? string->bytes + address->offset : NULL;
}

static Specification parse_conversion(const char *start) {
    Specification conversion = {.start = start, .prefix_length = 1 + strspn(start + 1, "-+ #0123456789.*")};
    char *next = (char *)start + conversion.prefix_length;
    if (*next == 'v') conversion.width = strtol(next + 1, &next, 10);
    conversion.modifier = next;
    conversion.modifier_length = strspn(next, "hlzjt");
    conversion.letter = next[conversion.modifier_length];
    return conversion;
}

static void pass_scalar(Rewrite *r, Expr *argument) {
    if (argument->type->kind == TYPE_HALF)
        argument = to_type(r->sema, argument, basic_type(r->sema, TYPE_DOUBLE));
    if (argument->type->kind == TYPE_VECTOR)
        argument = expr_error(r->sema, argument->location,
                              "printing '%T' needs a vector conversion such as '%%v%dhlf'", argument->type,
                              (int)argument->type->count);
    list_push(r->sema->arena, &r->arguments, to_variadic_argument(r->sema, argument));
}

// The GPU's printf knows no `hh`, so narrow integers are cut to size here.
static Type *printed_type(Sema *sema, Specification conversion, uint64_t size) {
    bool is_signed = conversion.letter == 'd' || conversion.letter == 'i';
    if (size == 1) return basic_type(sema, is_signed ? TYPE_CHAR : TYPE_UNSIGNED_CHAR);
    return basic_type(sema, is_signed ? TYPE_SHORT : TYPE_UNSIGNED_SHORT);
}

static void convert_one(Rewrite *r, Specification conversion, Expr *value, uint64_t size) {
    bool is_integer = strchr("diouxX", conversion.letter);
    if (is_integer && size < 4 && type_is_integral(value->type))
        value = to_type(r->sema, value, printed_type(r->sema, conversion, size));
    text_append_bytes(&r->format, conversion.start, conversion.prefix_length);
    text_format(&r->format, "%s%c", is_integer && size == 8 ? "ll" : "", conversion.letter);
    pass_scalar(r, value);
}

static bool convert_vector(Rewrite *r, Specification conversion, Expr *vector) {
    Sema *sema = r->sema;
    Type *type = vector->type;
    const char *letters = type->kind == TYPE_VECTOR && type_is_floating(type->base) ? "aAeEfFgG" : "diouxX";
    if (type->kind != TYPE_VECTOR || type->count != conversion.width || !strchr(letters, conversion.letter)) {
        sema_error(sema, vector->location, "the argument of type '%T' does not match its vector conversion",
                   type);
        return false;
    }
    // Arguments are evaluated in order, so the first element can store the vector for the others.
    Decl *kept = hidden_variable(sema, type, r->location);
    Expr *store =
        build_binary(sema, TOKEN_ASSIGN, expr_variable(sema, kept, r->location), vector, r->location);
    for (int lane = 0; lane < type->count; lane++) {
        Expr *element = expr_new(sema, EXPR_ELEMENT, type->base, PRVALUE, r->location);
        element->left = lane ? to_prvalue(sema, expr_variable(sema, kept, r->location)) : store;
        element->right = expr_integer(sema, basic_type(sema, TYPE_LONG), (Bits)lane, r->location);
        if (lane) text_append_char(&r->format, ',');
        convert_one(r, conversion, element, type_size(type->base));
    }
    return true;
}

static Expr *next_argument(Rewrite *r) {
    if (r->next < r->given.count) return to_prvalue(r->sema, r->given.items[r->next++]);
    return expr_error(r->sema, r->location, "more '%%' conversions than data arguments");
}

static bool convert(Rewrite *r, Specification conversion) {
    for (size_t i = 0; i < conversion.prefix_length; i++)
        if (conversion.start[i] == '*') pass_scalar(r, next_argument(r));
    Expr *value = next_argument(r);
    if (is_invalid(value)) return false;
    if (conversion.width) return convert_vector(r, conversion, value);
    size_t length = conversion.modifier_length;
    convert_one(r, conversion, value, !length ? 4 : conversion.modifier[0] != 'h' ? 8 : length == 1 ? 2 : 1);
    return true;
}

static bool rewrite(Rewrite *r, const char *format) {
    for (const char *percent; (percent = strchr(format, '%'));) {
        text_append_bytes(&r->format, format, (size_t)(percent - format));
        Specification conversion = parse_conversion(percent);
        if (!conversion.letter || !strchr("%diouxXaAeEfFgGcsp", conversion.letter)) {
            sema_error(r->sema, r->given.items[0]->location,
                       "invalid conversion specifier in the format of 'printf'");
            return false;
        }
        if (conversion.letter == '%')
            text_append(&r->format, "%%");
        else if (!convert(r, conversion))
            return false;
        format = conversion.modifier + conversion.modifier_length + 1;
    }
    text_append(&r->format, format);
    return true;
}

static Decl *c_printf(Sema *sema, Type *format_type, Location location) {
    TypeList parameters = {0};
    list_push(sema->arena, &parameters, format_type);
    Type *type = type_function(sema->types, basic_type(sema, TYPE_INT), parameters, FUNCTION_VARIADIC);
    return declare_c_function(sema, intern(sema->unit, "printf"), type, location);
}

Expr *opencl_call_printf(Sema *sema, ExprList arguments, Location location) {
    if (!arguments.count) return expr_error(sema, location, "too few arguments to 'printf'");
    Type *text =
        type_qualified(sema->types, basic_type(sema, TYPE_CHAR), QUALIFIER_CONST | QUALIFIER_CONSTANT);
    Expr *pointer = copy_initialize(sema, type_pointer(sema->types, text), arguments.items[0]);
    if (is_invalid(pointer)) return pointer;
    Rewrite r = {sema, location, arguments, .next = 1, .format = {.arena = sema->arena}};
    list_push(sema->arena, &r.arguments, pointer);
    const char *format = constant_text(sema, pointer);
    if (format) {
        if (!rewrite(&r, format)) return expr_invalid(sema);
        Expr *string = to_prvalue(sema, expr_string(sema, text_string(&r.format), location));
        r.arguments.items[0] = to_type(sema, string, pointer->type);
    }
    while (r.next < arguments.count) pass_scalar(&r, next_argument(&r));
    Type *integer = basic_type(sema, TYPE_INT);
    Expr *call = expr_new(sema, EXPR_CALL, integer, PRVALUE, location);
    call->decl = c_printf(sema, pointer->type, location);
    call->arguments = r.arguments;
    // It returns 0, or -1 after a failure: the sign of what C's returns.
    return build_binary(sema, TOKEN_SHIFT_RIGHT, call, expr_integer(sema, integer, 31, location), location);
}
