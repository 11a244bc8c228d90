// The values of builtins and of the C library's pure functions, for constant arguments.
#include "sema/builtin/table.h"
#include "sema/evaluate/evaluate.h"

#include <string.h>

typedef struct Folding {
    Sema *sema;
    const Expr *call;
    Constant *const *arguments;
} Folding;

static Constant *constant_new(const Folding *folding, Constant value) {
    return arena_copy(folding->sema->arena, &value, sizeof value);
}

static Constant *integer_result(const Folding *folding, Bits value) {
    return constant_new(folding, (Constant){.kind = CONSTANT_INTEGER,
                                            .integer = bits_normalized(folding->call->type, value)});
}

static Constant *floating_result(const Folding *folding, Quad value) {
    return constant_new(folding, (Constant){.kind = CONSTANT_FLOATING, .floating = value});
}

static Bits integer_at(const Folding *folding, uint32_t index) {
    return folding->arguments[index]->kind == CONSTANT_INTEGER ? folding->arguments[index]->integer : 0;
}

static Quad floating_at(const Folding *folding, uint32_t index) {
    return folding->arguments[index]->kind == CONSTANT_FLOATING ? folding->arguments[index]->floating : 0;
}

static Type *type_at(const Folding *folding, uint32_t index) {
    return folding->call->arguments.items[index]->type;
}

static bool takes_only_numbers(const Folding *folding) {
    for (uint32_t i = 0; i < folding->call->arguments.count; i++) {
        ConstantKind kind = folding->arguments[i]->kind;
        if (kind != CONSTANT_INTEGER && kind != CONSTANT_FLOATING && kind != CONSTANT_ZERO) return false;
    }
    return true;
}

// ---- Bits ----

// Reverses the order of the groups of `size` bits.
static Bits reversed(Bits value, unsigned width, unsigned size) {
    Bits result = 0;
    for (unsigned done = 0; done < width; done += size)
        result = result << size | (value >> done & ((1U << size) - 1));
    return result;
}

static unsigned significant_bits(uint64_t value) { return value ? 64 - __builtin_clzll(value) : 0; }

static Constant *fold_bits(const Folding *folding) {
    unsigned width = 8 * (unsigned)type_size(type_at(folding, 0));
    Bits whole = integer_at(folding, 0);
    uint64_t value = (uint64_t)whole & (width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX);
    switch (folding->call->builtin) {
    case BUILTIN_LEADING_ZEROS:
        return value ? integer_result(folding, width - significant_bits(value)) : NULL;
    case BUILTIN_TRAILING_ZEROS: return value ? integer_result(folding, __builtin_ctzll(value)) : NULL;
    case BUILTIN_LEADING_SIGN_BITS:
        return integer_result(folding,
                              width - 1 - significant_bits((uint64_t)((__int128)whole < 0 ? ~whole : whole)));
    case BUILTIN_FIRST_SET: return integer_result(folding, __builtin_ffsll((long long)value));
    case BUILTIN_POPULATION: return integer_result(folding, __builtin_popcountll(value));
    case BUILTIN_PARITY: return integer_result(folding, __builtin_parityll(value));
    case BUILTIN_SWAP_BYTES: return integer_result(folding, reversed(whole, width, 8));
    case BUILTIN_REVERSE_BITS: return integer_result(folding, reversed(whole, width, 1));
    default: {
        unsigned count = (unsigned)(integer_at(folding, 1) % width);
        if (folding->call->op == TOKEN_SHIFT_RIGHT) count = width - count;
        return integer_result(folding, whole << count | whole >> (width - count));
    }
    }
}

// ---- Floating-point numbers ----

static bool has_sign(Quad value) { return float_encode(FORMAT_QUAD, value) >> 127; }

static FloatClass class_at(const Folding *folding, uint32_t index) {
    Quad value = floating_at(folding, index);
    if (__builtin_isnan(value)) return FLOAT_CLASS_NAN;
    if (__builtin_isinf(value)) return FLOAT_CLASS_INFINITE;
    if (value == 0) return FLOAT_CLASS_ZERO;
    FloatFormat format = type_float_format(type_at(folding, index));
    bool has_leading_digit =
        float_encode(format, value < 0 ? -value : value) >> (float_facts[format].digits - 1);
    return has_leading_digit ? FLOAT_CLASS_NORMAL : FLOAT_CLASS_SUBNORMAL;
}

static bool compares(TokenKind op, Quad left, Quad right) {
    switch (op) {
    case TOKEN_LESS: return left < right;
    case TOKEN_LESS_EQUAL: return left <= right;
    case TOKEN_GREATER: return left > right;
    case TOKEN_GREATER_EQUAL: return left >= right;
    case TOKEN_NOT_EQUAL: return left < right || left > right;
    default: return __builtin_isunordered(left, right);
    }
}

static Constant *fold_classify(const Folding *folding) {
    static const FloatClass classes[] = {FLOAT_CLASS_NAN, FLOAT_CLASS_INFINITE, FLOAT_CLASS_NORMAL,
                                         FLOAT_CLASS_SUBNORMAL, FLOAT_CLASS_ZERO};
    uint32_t index = 0;
    while (classes[index] != class_at(folding, 5)) index++;
    return integer_result(folding, integer_at(folding, index));
}

static Constant *fold_builtin(const Folding *folding, Evaluation mode) {
    Builtin builtin = folding->call->builtin;
    if (!takes_only_numbers(folding)) return NULL;
    if (builtin >= BUILTIN_LEADING_ZEROS && builtin <= BUILTIN_ROTATE) return fold_bits(folding);
    switch (builtin) {
    case BUILTIN_IS_CLASS:
        return integer_result(folding, (class_at(folding, 0) & integer_at(folding, 1)) != 0);
    case BUILTIN_CLASSIFY: return fold_classify(folding);
    case BUILTIN_INFINITY_SIGN:
        return integer_result(folding, class_at(folding, 0) != FLOAT_CLASS_INFINITE ? 0
                                       : floating_at(folding, 0) < 0                ? -1
                                                                                    : 1);
    case BUILTIN_SIGN_BIT: return integer_result(folding, has_sign(floating_at(folding, 0)));
    case BUILTIN_QUIET_COMPARE:
        return integer_result(folding,
                              compares(folding->call->op, floating_at(folding, 0), floating_at(folding, 1)));
    case BUILTIN_EXPECT:
    case BUILTIN_ASSUME: return constant_new(folding, *folding->arguments[0]);
    case BUILTIN_IS_CONSTANT_EVALUATED: return integer_result(folding, mode == EVALUATE_STRICT);
    default: return NULL;
    }
}

// ---- The math library ----

// clang-format off
#define MATH_FUNCTIONS(ONE, TWO) \
    ONE(acos) ONE(acosh) ONE(asin) ONE(asinh) ONE(atan) TWO(atan2) ONE(atanh) ONE(cbrt) ONE(ceil) TWO(copysign) \
    ONE(cos) ONE(cosh) ONE(erf) ONE(erfc) ONE(exp) ONE(exp2) ONE(expm1) ONE(fabs) TWO(fdim) ONE(floor) TWO(fmax) \
    TWO(fmin) TWO(fmod) TWO(hypot) ONE(log) ONE(log10) ONE(log1p) ONE(log2) ONE(logb) TWO(pow) TWO(remainder) \
    ONE(round) ONE(sin) ONE(sinh) ONE(sqrt) ONE(tan) ONE(tanh) ONE(tgamma) ONE(trunc)

// glibc has them for a Quad, but declares them only to gcc.
#define DECLARE_ONE(name) \
    Quad name##_of_one(Quad value) __asm__(#name "f128"); \
    static Quad name##_of_quads(Quad value, Quad unused) { return (void)unused, name##_of_one(value); }
#define DECLARE_TWO(name) Quad name##_of_quads(Quad left, Quad right) __asm__(#name "f128");
#define MATH_ROW(name) {#name, name##_of_quads},
// clang-format on

MATH_FUNCTIONS(DECLARE_ONE, DECLARE_TWO)

static const struct {
    const char *name;
    FloatOperation *compute;
} math_functions[] = {MATH_FUNCTIONS(MATH_ROW, MATH_ROW)};

static Constant *fold_math(const Folding *folding, const char *family) {
    Quad left = floating_at(folding, 0), right = floating_at(folding, folding->call->arguments.count - 1);
    for (size_t i = 0; i < ARRAY_LENGTH(math_functions); i++) {
        if (strcmp(family, math_functions[i].name) != 0) continue;
        Quad result =
            float_apply(type_float_format(folding->call->type), math_functions[i].compute, left, right);
        // An error of range or domain is left to set errno.
        return __builtin_isfinite(result) || !__builtin_isfinite(left) ? floating_result(folding, result)
                                                                       : NULL;
    }
    return NULL;
}

// ---- Strings ----

// The bytes from an address to the end of the literal that it is in, terminator included.
typedef struct Span {
    const char *bytes;
    size_t size;
} Span;

static Span span_of(const Constant *pointer) {
    if (pointer->kind != CONSTANT_ADDRESS || !pointer->address->string) return (Span){0};
    const Expr *string = pointer->address->string;
    size_t size = type_size(string->type), offset = (size_t)pointer->address->offset;
    return offset <= size ? (Span){string->string->bytes + offset, size - offset} : (Span){0};
}

// Null unless the characters end in a zero.
static const char *text_of_elements(Sema *sema, const Constant *array, uint64_t length, uint64_t start) {
    char *text = arena_array(sema->arena, char, array->count + 1);
    for (uint64_t i = 0; i < array->count; i++)
        text[i] = (char)(array->elements[i].kind == CONSTANT_INTEGER ? array->elements[i].integer : 0);
    return start <= array->count && !array->filler && start + strlen(text + start) < length ? text + start
                                                                                            : NULL;
}

const char *text_of_constant(Sema *sema, Expr *pointer) {
    const Constant *value = evaluate(sema, pointer, EVALUATE_FOLD, NULL);
    if (!value || value->kind != CONSTANT_ADDRESS) return NULL;
    const Decl *array = value->address->decl;
    if (!array) return span_of(value).size ? span_of(value).bytes : NULL;
    const Constant *contents = array->kind == DECL_VARIABLE ? array->variable.value : NULL;
    if (contents && contents->kind == CONSTANT_AGGREGATE && array->type->kind == TYPE_ARRAY &&
        array->type->base->kind == TYPE_CHAR && array->type->qualifiers & QUALIFIER_CONST)
        return text_of_elements(sema, contents, (uint64_t)array->type->count,
                                (uint64_t)value->address->offset);
    bool is_text = contents && contents->kind == CONSTANT_STRING &&
                   array->type->qualifiers & QUALIFIER_CONST &&
                   (uint64_t)value->address->offset <= contents->string->length;
    return is_text ? contents->string->bytes + value->address->offset : NULL;
}

typedef enum StringTask { MEASURE, COMPARE, SEARCH } StringTask;

typedef struct StringFunction {
    const char *name;
    StringTask task;
    uint8_t unit_size;
    bool stops_at_zero;
    bool has_limit; // its last argument
} StringFunction;

static const StringFunction string_functions[] = {
    {"strlen", MEASURE, 1, true, false}, {"wcslen", MEASURE, 4, true, false},
    {"strcmp", COMPARE, 1, true, false}, {"strncmp", COMPARE, 1, true, true},
    {"memcmp", COMPARE, 1, false, true}, {"wmemcmp", COMPARE, 4, false, true},
    {"strchr", SEARCH, 1, true, false},  {"memchr", SEARCH, 1, false, true},
    {"wmemchr", SEARCH, 4, false, true},
};

static bool read_unit(Span span, size_t index, size_t unit_size, int32_t *unit) {
    if ((index + 1) * unit_size > span.size) return false;
    *unit = 0;
    memcpy(unit, span.bytes + index * unit_size, unit_size);
    return true;
}

static Constant *address_within(const Folding *folding, size_t offset) {
    ConstantAddress address = *folding->arguments[0]->address;
    address.offset += (int64_t)offset;
    address.designation = NULL;
    return constant_new(folding,
                        (Constant){.kind = CONSTANT_ADDRESS,
                                   .address = arena_copy(folding->sema->arena, &address, sizeof address)});
}

static Constant *fold_string(const Folding *folding, const StringFunction *function) {
    size_t limit = function->has_limit ? (size_t)integer_at(folding, 2) : SIZE_MAX;
    size_t size = function->unit_size;
    int32_t unit, other = 0;
    if (function->task == SEARCH)
        other = size == 1 ? (uint8_t)integer_at(folding, 1) : (int32_t)integer_at(folding, 1);
    for (size_t i = 0; i < limit; i++) {
        if (!read_unit(span_of(folding->arguments[0]), i, size, &unit)) return NULL;
        if (function->task == COMPARE && !read_unit(span_of(folding->arguments[1]), i, size, &other))
            return NULL;
        if (function->task == COMPARE && unit != other) return integer_result(folding, unit < other ? -1 : 1);
        if (function->task == MEASURE && !unit) return integer_result(folding, i);
        if (function->task == SEARCH && unit == other) return address_within(folding, i * size);
        if (function->stops_at_zero && !unit) break;
    }
    return function->task == SEARCH ? constant_new(folding, (Constant){.kind = CONSTANT_ZERO})
                                    : integer_result(folding, 0);
}

static Constant *fold_library_call(const Folding *folding) {
    const char *name = library_name(folding->sema->dialect, folding->call->decl);
    TypeKind real;
    const LibraryFunction *function = name ? find_library_function(name, &real) : NULL;
    if (!function || !folding->call->arguments.count) return NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(string_functions); i++)
        if (!strcmp(name, string_functions[i].name)) return fold_string(folding, &string_functions[i]);
    if (!takes_only_numbers(folding)) return NULL;
    if (type_is_floating(folding->call->type)) return fold_math(folding, function->name);
    if (strcmp(name, "abs") != 0 && strcmp(name, "labs") != 0 && strcmp(name, "llabs") != 0) return NULL;
    Bits value = integer_at(folding, 0);
    return integer_result(folding, (__int128)value < 0 ? -value : value);
}

Constant *builtin_fold(Sema *sema, const Expr *call, Constant *const *arguments, Evaluation mode) {
    for (uint32_t i = 0; i < call->arguments.count; i++)
        if (!arguments[i]) return NULL;
    Folding folding = {sema, call, arguments};
    return call->kind == EXPR_BUILTIN ? fold_builtin(&folding, mode) : fold_library_call(&folding);
}
