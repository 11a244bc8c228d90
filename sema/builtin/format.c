// -Wformat: the arguments of printf and its kin, against a constant format (C17 7.21.6.1).
#include "sema/builtin/table.h"

#include <string.h>

typedef struct FormatCheck {
    Sema *sema;
    Location location; // of the format
    ExprList arguments;
    uint32_t next;
} FormatCheck;

static uint32_t format_position(const Sema *sema, const Decl *function) {
    if (function->values && function->values->format_index) return function->values->format_index;
    const char *name = library_name(sema->dialect, function);
    TypeKind real;
    const LibraryFunction *library = name ? find_library_function(name, &real) : NULL;
    return library ? library->format_index : 0;
}

// Of a promoted integer with this length modifier.
static TypeKind integer_kind(const char *modifier) {
    if ((modifier[0] == 'l' && modifier[1] == 'l') || modifier[0] == 'q' || modifier[0] == 'L')
        return TYPE_LONG_LONG;
    return strchr("ljztZ", modifier[0]) ? TYPE_LONG : TYPE_INT;
}

// Null for a conversion that doesn't exist.
static Type *wanted_type(Sema *sema, const char *modifier, char letter) {
    if (strchr("di", letter)) return basic_type(sema, integer_kind(modifier));
    // Each unsigned type follows its signed one.
    if (strchr("ouxXbB", letter)) return basic_type(sema, integer_kind(modifier) + 1);
    if (strchr("aAeEfFgG", letter))
        return basic_type(sema, *modifier == 'L' ? TYPE_LONG_DOUBLE : TYPE_DOUBLE);
    if (strchr("cC", letter)) return basic_type(sema, TYPE_INT);
    if (strchr("pn", letter)) return type_pointer(sema->types, basic_type(sema, TYPE_VOID));
    if (!strchr("sS", letter)) return NULL;
    return type_pointer(sema->types,
                        basic_type(sema, *modifier == 'l' || letter == 'S' ? TYPE_WCHAR : TYPE_CHAR));
}

// Signedness may differ.
static bool suits(Type *given, const Type *wanted) {
    if (type_is_integer(wanted))
        return type_is_integral(given) && type_rank(type_underlying(given)) == type_rank(wanted);
    if (wanted->kind != TYPE_POINTER) return given->kind == wanted->kind;
    if (wanted->base->kind == TYPE_VOID) return given->kind == TYPE_POINTER || given->kind == TYPE_NULLPTR;
    return given->kind == TYPE_POINTER && type_is_integer(given->base) &&
           type_size(given->base) == type_size(wanted->base);
}

static bool take_argument(FormatCheck *check, Type *wanted) {
    if (check->next == check->arguments.count) {
        sema_warning(check->sema, WARNING_FORMAT, check->location,
                     "more '%%' conversions than data arguments");
        return false;
    }
    const Expr *argument = check->arguments.items[check->next++];
    if (!is_invalid(argument) && !suits(argument->type, wanted))
        sema_warning(check->sema, WARNING_FORMAT, argument->location,
                     "format specifies type '%T' but the argument has type '%T'", wanted, argument->type);
    return true;
}

// conversion: '%' flags width? ('.' precision)? modifier letter. Returns what follows, or null to stop.
static const char *check_conversion(FormatCheck *check, const char *next) {
    for (; *next && strchr("-+ #'I0123456789.*", *next); next++)
        if (*next == '*' && !take_argument(check, basic_type(check->sema, TYPE_INT))) return NULL;
    const char *letter = next + strspn(next, "hlqLjztZ");
    if (*letter == '$') return NULL; // arguments that are taken by position aren't followed
    if (*letter == '%' || *letter == 'm') return letter + 1;
    Type *wanted = *letter ? wanted_type(check->sema, next, *letter) : NULL;
    if (wanted) return take_argument(check, wanted) ? letter + 1 : NULL;
    if (*letter)
        sema_warning(check->sema, WARNING_FORMAT, check->location, "invalid conversion specifier '%s'",
                     (char[]){*letter, 0});
    else
        sema_warning(check->sema, WARNING_FORMAT, check->location, "incomplete format specifier");
    return NULL;
}

void check_format(Sema *sema, const Decl *function, ExprList arguments) {
    if (!(function->type->count & FUNCTION_VARIADIC) || sema->rules.has_own_formats) return;
    uint32_t position = format_position(sema, function);
    // The attribute counts `this`, which may not be among the arguments yet.
    bool has_object = arguments.count && function_has_this(function) &&
                      arguments.items[0]->type->kind == TYPE_POINTER &&
                      arguments.items[0]->type->base->unqualified == function->parent->type;
    if (position && function_has_this(function) && !has_object) position--;
    uint32_t first = function->type->list.count + has_object;
    if (!position || position > first || first > arguments.count) return;
    Expr *format = arguments.items[position - 1];
    FormatCheck check = {sema, format->location, arguments, first};
    const char *next = is_invalid(format) ? NULL : text_of_constant(sema, format);
    while (next && strchr(next, '%')) next = check_conversion(&check, strchr(next, '%') + 1);
    if (next && check.next < arguments.count)
        sema_warning(sema, WARNING_FORMAT, arguments.items[check.next]->location,
                     "data argument not used by format string");
}
