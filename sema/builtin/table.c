// The `__builtin_` functions that are not the C library's, and the checks of those that no signature
// describes.
#include "sema/builtin/table.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"

#include <stdlib.h>
#include <string.h>

static Type *result_type(const BuiltinCall *call) { return call->function->type->base; }

static Expr *integer_result(const BuiltinCall *call, Bits value) {
    return expr_integer(call->sema, result_type(call), value, call->location);
}

static Expr *with_operator(const BuiltinCall *call) {
    Expr *expr = builtin_expr(call, result_type(call));
    if (!is_invalid(expr)) expr->op = (uint8_t)call->row->detail;
    return expr;
}

static void add_integer(BuiltinCall *call, int value) {
    Sema *sema = call->sema;
    list_push(sema->arena, &call->arguments,
              expr_integer(sema, basic_type(sema, TYPE_INT), value, call->location));
}

// ---- Arithmetic ----

static Expr *check_overflow(BuiltinCall *call) {
    if (!builtin_takes(call, 3, 3)) return expr_invalid(call->sema);
    for (uint32_t i = 0; i < 2; i++)
        if (!type_is_integral(builtin_operand(call, i)->type)) return builtin_refuse(call, i, "an integer");
    const Type *pointer = builtin_operand(call, 2)->type;
    if (pointer->kind != TYPE_POINTER || !type_is_integer(pointer->base) ||
        pointer->base->kind == TYPE_BOOL || pointer->base->qualifiers & QUALIFIER_CONST)
        return builtin_refuse(call, 2, "a pointer to a modifiable integer");
    return with_operator(call);
}

// For those whose last argument has any floating type. The detail is the classes to test for, if any.
static Expr *check_classification(BuiltinCall *call) {
    uint32_t count = call->row->builtin == BUILTIN_CLASSIFY ? 6 : 1;
    if (!builtin_takes(call, count, count)) return expr_invalid(call->sema);
    if (!type_is_floating(builtin_operand(call, count - 1)->type))
        return builtin_refuse(call, count - 1, "a floating-point number");
    if (call->row->detail) add_integer(call, call->row->detail);
    return builtin_expr(call, result_type(call));
}

static Expr *check_comparison(BuiltinCall *call) {
    if (!builtin_takes(call, 2, 2)) return expr_invalid(call->sema);
    for (uint32_t i = 0; i < 2; i++) {
        const Type *type = builtin_operand(call, i)->type;
        if (!type_is_floating(type) && !type_is_integer(type))
            return builtin_refuse(call, i, "a real number");
    }
    Expr **operands = call->arguments.items;
    Type *common = common_arithmetic_type(call->sema, operands[0]->type, operands[1]->type);
    if (!type_is_floating(common)) return builtin_refuse(call, 0, "a floating-point number");
    for (uint32_t i = 0; i < 2; i++) operands[i] = to_type(call->sema, operands[i], common);
    return with_operator(call);
}

static Expr *floating_result(const BuiltinCall *call, Bits fraction) {
    enum { EXPONENT_SHIFT = 112 };
    Bits bits = (Bits)0x7fff << EXPONENT_SHIFT | fraction;
    Expr *expr = expr_new(call->sema, EXPR_FLOATING, result_type(call), PRVALUE, call->location);
    memcpy(&expr->floating, &bits, sizeof bits);
    return expr;
}

static Expr *check_infinity(BuiltinCall *call) { return floating_result(call, 0); }

// The detail says whether it is quiet. The payload is kept where narrowing the Quad will leave it
// lowest.
static Expr *check_nan(BuiltinCall *call) {
    int digits = float_facts[type_float_format(result_type(call))].digits;
    const char *text = text_of_constant(call->sema, call->arguments.items[0]);
    if (!text) return builtin_refuse(call, 0, "a string literal");
    Bits quiet = (Bits)1 << 111;
    Bits payload = ((Bits)strtoull(text, NULL, 0) << (113 - digits)) & (quiet - 1);
    return floating_result(call, call->row->detail ? quiet | payload : payload ? payload : quiet >> 1);
}

static Expr *check_complex(BuiltinCall *call) {
    Sema *sema = call->sema;
    if (!builtin_takes(call, 2, 2)) return expr_invalid(sema);
    Type *part = builtin_operand(call, 0)->type->unqualified;
    if (!type_is_floating(part)) return builtin_refuse(call, 0, "a floating-point number");
    if (builtin_operand(call, 1)->type->unqualified != part)
        return builtin_refuse(call, 1, "of the first one's type");
    Expr *expr = expr_aggregate(sema, type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = part}),
                                call->location);
    list_each(argument, call->arguments)
        list_push(sema->arena, &expr->aggregate->elements, (Element){argument_index, argument});
    return expr;
}

static Expr *check_shuffle(BuiltinCall *call) {
    if (!builtin_takes(call, 3, UINT16_MAX)) return expr_invalid(call->sema);
    Type *vector = builtin_operand(call, 0)->type->unqualified;
    if (vector->kind != TYPE_VECTOR) return builtin_refuse(call, 0, "a vector");
    if (builtin_operand(call, 1)->type->unqualified != vector)
        return builtin_refuse(call, 1, "of the first one's type");
    for (uint32_t i = 2; i < call->arguments.count; i++)
        if (!builtin_fold_argument(call, i, -1, 2 * (int)vector->count - 1)) return expr_invalid(call->sema);
    return builtin_expr(
        call, type_vector(call->sema->types, vector->base, call->arguments.count - 2, vector->variant));
}

static Expr *check_permutation(BuiltinCall *call) {
    if (!builtin_takes(call, 2, 3)) return expr_invalid(call->sema);
    uint32_t last = call->arguments.count - 1;
    Type *vector = builtin_operand(call, 0)->type->unqualified;
    if (vector->kind != TYPE_VECTOR) return builtin_refuse(call, 0, "a vector");
    if (last == 2 && builtin_operand(call, 1)->type->unqualified != vector)
        return builtin_refuse(call, 1, "of the first one's type");
    const Type *lanes = builtin_operand(call, last)->type;
    if (lanes->kind != TYPE_VECTOR || lanes->count != vector->count || !type_is_integer(lanes->base))
        return builtin_refuse(call, last, "a vector of as many integers");
    return builtin_expr(call, vector);
}

// ---- Questions that sema answers ----

static Expr *check_is_constant(BuiltinCall *call) {
    if (!builtin_takes(call, 1, 1)) return expr_invalid(call->sema);
    Expr *operand = builtin_operand(call, 0);
    if (is_invalid(operand)) return operand;
    const Constant *value =
        type_is_scalar(operand->type) ? evaluate(call->sema, operand, EVALUATE_FOLD, NULL) : NULL;
    // In a constexpr function the answer may depend on the arguments.
    const Decl *function = call->sema->context.function;
    if (!value && function && function->is_constexpr && type_is_scalar(operand->type) &&
        !expr_has_effect(operand))
        return builtin_expr(call, result_type(call));
    return integer_result(call, value && (value->kind != CONSTANT_ADDRESS || value->address->string));
}

static Expr *check_choice(BuiltinCall *call) {
    Bits condition;
    if (!builtin_takes(call, 3, 3) || !constant_integer(call->sema, builtin_operand(call, 0), &condition))
        return expr_invalid(call->sema);
    return call->arguments.items[condition ? 1 : 2];
}

// gcc's numbers.
static Expr *check_type_class(BuiltinCall *call) {
    if (!builtin_takes(call, 1, 1)) return expr_invalid(call->sema);
    const Type *type = builtin_operand(call, 0)->type;
    if (type_is_integral(type)) return integer_result(call, 1);
    if (type_is_floating(type)) return integer_result(call, 8);
    if (type->kind == TYPE_RECORD) return integer_result(call, type->decl->record->is_union ? 13 : 12);
    return integer_result(call, type->kind == TYPE_POINTER ? 5 : type->kind == TYPE_COMPLEX ? 9 : (Bits)-1);
}

// ---- Addresses and hints ----

static Expr *check_address(BuiltinCall *call) {
    if (!builtin_takes(call, 1, 1)) return expr_invalid(call->sema);
    Expr *object = resolved(call->sema, call->arguments.items[0]);
    if (object->category != LVALUE || bit_field_of(object))
        return builtin_refuse(call, 0, "an lvalue with an address");
    return expr_address(call->sema, object);
}

// Nothing assumes that an object's constant members or its vtable stay the same, so there is nothing to
// forget.
static Expr *check_launder(BuiltinCall *call) {
    if (!builtin_takes(call, 1, 1)) return expr_invalid(call->sema);
    Expr *pointer = builtin_operand(call, 0);
    return pointer->type->kind == TYPE_POINTER ? pointer : builtin_refuse(call, 0, "a pointer");
}

static Expr *check_first_argument(BuiltinCall *call) { return call->arguments.items[0]; }

static bool has_effect(void *state, const Expr *expr) {
    bool is_call = expr->kind == EXPR_CALL &&
                   !(expr->decl && expr->decl->attributes & (ATTRIBUTE_CONST | ATTRIBUTE_PURE));
    return is_call || expr->kind == EXPR_ASSIGN || expr->kind == EXPR_MODIFY ||
           expr->kind == EXPR_STATEMENTS || expr->kind == EXPR_BUILTIN || expr->kind == EXPR_NEW ||
           expr->kind == EXPR_DELETE || expr->kind == EXPR_THROW || expr->kind == EXPR_TEMPORARY ||
           expr_any_operand(expr, has_effect, state);
}

bool expr_has_effect(const Expr *expr) { return has_effect(NULL, expr); }

// The condition is not to be evaluated, so one that would leave a trace is dropped.
static Expr *check_assumption(BuiltinCall *call) {
    Expr **condition = &call->arguments.items[0];
    if (expr_has_effect(*condition))
        *condition = expr_integer(call->sema, (*condition)->type, true, call->location);
    return builtin_expr(call, result_type(call));
}

static bool is_alignment(const BuiltinCall *call, uint32_t index) {
    const Expr *argument = call->arguments.items[index];
    if (!(argument->integer & (argument->integer - 1))) return true;
    sema_error(call->sema, argument->location, "requested alignment is not a power of 2");
    return false;
}

static Expr *check_assume_aligned(BuiltinCall *call) {
    if (!builtin_takes(call, 2, 3) || !builtin_fold_argument(call, 1, 1, INT32_MAX))
        return expr_invalid(call->sema);
    if (!is_alignment(call, 1)) return expr_invalid(call->sema);
    if (call->arguments.count == 2) add_integer(call, 0);
    builtin_convert(call, 2, basic_type(call->sema, TYPE_UNSIGNED_LONG));
    return builtin_expr(call, result_type(call));
}

static Expr *check_prefetch(BuiltinCall *call) {
    if (call->arguments.count == 1) add_integer(call, 0);
    if (call->arguments.count == 2) add_integer(call, 3);
    bool is_valid = builtin_takes(call, 1, 3) && builtin_fold_argument(call, 1, 0, 1) &&
                    builtin_fold_argument(call, 2, 0, 3);
    return is_valid ? builtin_expr(call, result_type(call)) : expr_invalid(call->sema);
}

// ---- The stack ----

Expr *check_host_only(BuiltinCall *call) {
    apply_rule(call->sema, feature_used, call->row->name, call->location);
    return builtin_expr(call, result_type(call));
}

static Expr *check_aligned_allocation(BuiltinCall *call) {
    if (!builtin_fold_argument(call, 1, 8, INT32_MAX) || !is_alignment(call, 1))
        return expr_invalid(call->sema);
    return builtin_expr(call, result_type(call));
}

static Expr *check_promise(BuiltinCall *call) {
    bool is_valid = builtin_fold_argument(call, 1, 0, INT32_MAX) && is_alignment(call, 1) &&
                    builtin_fold_argument(call, 2, 0, 1);
    return is_valid ? check_host_only(call) : expr_invalid(call->sema);
}

static Expr *check_frame_level(BuiltinCall *call) {
    return builtin_fold_argument(call, 0, 0, UINT16_MAX) ? check_host_only(call) : expr_invalid(call->sema);
}

Expr *va_list_address(Sema *sema, Expr *list, const char *user) {
    list = resolved(sema, list);
    if (is_invalid(list)) return list;
    Location location = list->location;
    const Type *given = list->type;
    if (sema->dialect->machine->va_list.is_array)
        list = to_prvalue(sema, list);
    else
        list = list->category == LVALUE ? expr_address(sema, list) : NULL;
    if (list && list->type->kind == TYPE_POINTER && list->type->base->unqualified == sema->va_list_record)
        return list;
    return expr_error(sema, location, "the argument to '%s' is of type '%T' and not 'va_list'", user, given);
}

static Expr *check_va_lists(BuiltinCall *call) {
    uint32_t count = (uint32_t)call->row->detail;
    if (!builtin_takes(call, count, count)) return expr_invalid(call->sema);
    for (uint32_t i = 0; i < count; i++)
        call->arguments.items[i] =
            va_list_address(call->sema, call->arguments.items[i], call->function->name->text);
    return call->row->builtin == BUILTIN_VA_END ? builtin_expr(call, call->function->type->base)
                                                : check_host_only(call);
}

static Expr *check_va_start(BuiltinCall *call) {
    const Decl *function = call->sema->context.function;
    if (!function || !(function->type->count & FUNCTION_VARIADIC))
        return expr_error(call->sema, call->location, "'va_start' used in a function with fixed arguments");
    if (!builtin_takes(call, 1, 2)) return expr_invalid(call->sema);
    call->arguments.count = 1;
    return check_va_lists(call);
}

// ---- The table ----

#define ROW(name, signature, kind, check, detail) \
    {"__builtin_" name, signature, BUILTIN_##kind, check, detail}
#define PLAIN(name, signature, kind) ROW(name, signature, kind, NULL, 0)
#define IN_SEMA(name, signature, check, detail) ROW(name, signature, RESOLVED_BY_SEMA, check, detail)
#define OF_UNSIGNED(name, kind) \
    PLAIN(name, "ij", kind), PLAIN(name "l", "im", kind), PLAIN(name "ll", "iy", kind)
#define OF_SIGNED(name, kind) \
    PLAIN(name, "ii", kind), PLAIN(name "l", "il", kind), PLAIN(name "ll", "ix", kind)
#define ROTATIONS(name, op)                                                          \
    ROW(name "8", "hhh", ROTATE, NULL, op), ROW(name "16", "ttt", ROTATE, NULL, op), \
        ROW(name "32", "jjj", ROTATE, NULL, op), ROW(name "64", "mmm", ROTATE, NULL, op)
#define OVERFLOWS(name, op)                                       \
    ROW(name "_overflow", "b.", OVERFLOW, check_overflow, op),    \
        ROW("s" name "_overflow", "biiPi", OVERFLOW, NULL, op),   \
        ROW("u" name "_overflow", "bjjPj", OVERFLOW, NULL, op),   \
        ROW("s" name "l_overflow", "bllPl", OVERFLOW, NULL, op),  \
        ROW("u" name "l_overflow", "bmmPm", OVERFLOW, NULL, op),  \
        ROW("s" name "ll_overflow", "bxxPx", OVERFLOW, NULL, op), \
        ROW("u" name "ll_overflow", "byyPy", OVERFLOW, NULL, op)
#define CLASSIFIERS(name, kind, classes)                          \
    ROW(name, "i.", kind, check_classification, classes),         \
        ROW(name "f", "if", kind, check_classification, classes), \
        ROW(name "l", "ie", kind, check_classification, classes)
#define CONSTANTS(name, parameters, check, detail)                                                          \
    IN_SEMA(name, "d" parameters, check, detail), IN_SEMA(name "f", "f" parameters, check, detail),         \
        IN_SEMA(name "l", "e" parameters, check, detail), IN_SEMA(name "q", "g" parameters, check, detail), \
        IN_SEMA(name "f16", "H" parameters, check, detail),                                                 \
        IN_SEMA(name "f128", "g" parameters, check, detail)
#define COMPARISON(name, op) ROW(name, "i.", QUIET_COMPARE, check_comparison, op)

static const BuiltinRow builtins[] = {
    OF_UNSIGNED("clz", LEADING_ZEROS),
    OF_UNSIGNED("ctz", TRAILING_ZEROS),
    OF_UNSIGNED("popcount", POPULATION),
    OF_UNSIGNED("parity", PARITY),
    OF_SIGNED("ffs", FIRST_SET),
    OF_SIGNED("clrsb", LEADING_SIGN_BITS),
    PLAIN("bswap16", "tt", SWAP_BYTES),
    PLAIN("bswap32", "jj", SWAP_BYTES),
    PLAIN("bswap64", "mm", SWAP_BYTES),
    PLAIN("bswap128", "oo", SWAP_BYTES),
    PLAIN("bitreverse8", "hh", REVERSE_BITS),
    PLAIN("bitreverse16", "tt", REVERSE_BITS),
    PLAIN("bitreverse32", "jj", REVERSE_BITS),
    PLAIN("bitreverse64", "mm", REVERSE_BITS),
    ROTATIONS("rotateleft", TOKEN_SHIFT_LEFT),
    ROTATIONS("rotateright", TOKEN_SHIFT_RIGHT),
    OVERFLOWS("add", TOKEN_PLUS),
    OVERFLOWS("sub", TOKEN_MINUS),
    OVERFLOWS("mul", TOKEN_STAR),

    CLASSIFIERS("isnan", IS_CLASS, FLOAT_CLASS_NAN),
    CLASSIFIERS("isinf", IS_CLASS, FLOAT_CLASS_INFINITE),
    CLASSIFIERS("finite", IS_CLASS, FLOAT_CLASS_FINITE),
    CLASSIFIERS("signbit", SIGN_BIT, 0),
    ROW("isfinite", "i.", IS_CLASS, check_classification, FLOAT_CLASS_FINITE),
    ROW("isnormal", "i.", IS_CLASS, check_classification, FLOAT_CLASS_NORMAL),
    ROW("isinf_sign", "i.", INFINITY_SIGN, check_classification, 0),
    ROW("fpclassify", "iiiiii.", CLASSIFY, check_classification, 0),
    COMPARISON("isgreater", TOKEN_GREATER),
    COMPARISON("isgreaterequal", TOKEN_GREATER_EQUAL),
    COMPARISON("isless", TOKEN_LESS),
    COMPARISON("islessequal", TOKEN_LESS_EQUAL),
    COMPARISON("islessgreater", TOKEN_NOT_EQUAL),
    COMPARISON("isunordered", TOKEN_QUESTION),
    CONSTANTS("inf", "", check_infinity, 0),
    CONSTANTS("huge_val", "", check_infinity, 0),
    CONSTANTS("nan", "PKc", check_nan, true),
    CONSTANTS("nans", "PKc", check_nan, false),
    PLAIN("powi", "ddi", INTEGER_POWER),
    PLAIN("powif", "ffi", INTEGER_POWER),
    PLAIN("powil", "eei", INTEGER_POWER),
    IN_SEMA("complex", "v.", check_complex, 0),
    ROW("shufflevector", "v.", SHUFFLE, check_shuffle, 0),
    ROW("shuffle", "v.", PERMUTE, check_permutation, 0),

    ROW("constant_p", "i.", IS_CONSTANT, check_is_constant, 0),
    IN_SEMA("choose_expr", "v.", check_choice, 0),
    IN_SEMA("classify_type", "i.", check_type_class, 0),
    ROW("object_size", "mPKvi", OBJECT_SIZE, check_object_size, false),
    ROW("dynamic_object_size", "mPKvi", OBJECT_SIZE, check_object_size, true),
    IN_SEMA("source_location", "PKv", check_source_location, 0),
    IN_SEMA("LINE", "i", check_line, 0),
    IN_SEMA("FILE", "PKc", check_file, 0),
    IN_SEMA("FUNCTION", "PKc", check_function, 0),
    PLAIN("is_constant_evaluated", "b", IS_CONSTANT_EVALUATED),
    PLAIN("target_is_gpu", "b", TARGET_IS_GPU),

    IN_SEMA("addressof", "v.", check_address, 0),
    IN_SEMA("launder", "v.", check_launder, 0),
    IN_SEMA("extract_return_addr", "PvPv", check_first_argument, 0),
    PLAIN("expect", "lll", EXPECT),
    PLAIN("expect_with_probability", "llld", EXPECT),
    ROW("assume", "vb", ASSUME, check_assumption, 0),
    ROW("assume_aligned", "PvPKv.", ASSUME_ALIGNED, check_assume_aligned, 0),
    ROW("prefetch", "vPKv.", PREFETCH, check_prefetch, 0),
    PLAIN("unreachable", "v", UNREACHABLE),
    PLAIN("trap", "v", TRAP),

    ROW("coro_resume", "vPv", COROUTINE_RESUME, check_host_only, 0),
    ROW("coro_destroy", "vPv", COROUTINE_DESTROY, check_host_only, 0),
    ROW("coro_done", "bPv", COROUTINE_DONE, check_host_only, 0),
    ROW("coro_promise", "PvPvib", COROUTINE_PROMISE, check_promise, 0),

    PLAIN("alloca", "Pvm", ALLOCA),
    ROW("alloca_with_align", "Pvmm", ALLOCA, check_aligned_allocation, 0),
    ROW("frame_address", "Pvj", FRAME_ADDRESS, check_frame_level, 0),
    ROW("return_address", "Pvj", RETURN_ADDRESS, check_frame_level, 0),
    ROW("va_start", "v.", VA_START, check_va_start, 1),
    ROW("va_arg_pack", "i", ARGUMENT_PACK, check_argument_pack, 0),
    ROW("va_arg_pack_len", "i", ARGUMENT_COUNT, check_argument_pack, 0),
    ROW("va_end", "v.", VA_END, check_va_lists, 1),
    ROW("va_copy", "v.", VA_COPY, check_va_lists, 2),
};

const BuiltinRow *find_builtin(const char *name) {
    for (size_t i = 0; i < ARRAY_LENGTH(builtins); i++)
        if (!strcmp(builtins[i].name, name)) return &builtins[i];
    return NULL;
}
