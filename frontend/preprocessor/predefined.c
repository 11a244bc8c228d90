// The macros that describe the compiler, the language and the machine.
//
// minicc claims to be gcc, since libraries refuse or cripple a compiler that they take for an old or unknown
// one. The versions are the last for which glibc defines _Float32 and its kin itself: 12 in C++, and 6 in C.
#include "frontend/base/base.h"
#include "frontend/preprocessor/state.h"

#include <string.h>

static const MacroDefinition everywhere[] = {
    {"__STDC__", "1"},
    {"__STDC_UTF_16__", "1"},
    {"__STDC_UTF_32__", "1"},
    {"__VERSION__", "\"minicc " MINICC_VERSION "\""},
    {"__CHAR_BIT__", "8"},
    {"_LP64", "1"},
    {"__LP64__", "1"},
    {"__ORDER_LITTLE_ENDIAN__", "1234"},
    {"__ORDER_BIG_ENDIAN__", "4321"},
    {"__ORDER_PDP_ENDIAN__", "3412"},
    {"__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__"},
    {"__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__"},
    {"__BIGGEST_ALIGNMENT__", "16"},
    {"__SIZEOF_SHORT__", "2"},
    {"__SIZEOF_INT__", "4"},
    {"__SIZEOF_LONG__", "8"},
    {"__SIZEOF_LONG_LONG__", "8"},
    {"__SIZEOF_INT128__", "16"},
    {"__SIZEOF_FLOAT__", "4"},
    {"__SIZEOF_DOUBLE__", "8"},
    {"__SIZEOF_LONG_DOUBLE__", "16"},
    {"__SIZEOF_POINTER__", "8"},
    {"__SIZEOF_SIZE_T__", "8"},
    {"__SIZEOF_PTRDIFF_T__", "8"},
    {"__SIZEOF_WCHAR_T__", "4"},
    {"__SIZEOF_WINT_T__", "4"},
    {"__WINT_MIN__", "0U"},
    {"__SIG_ATOMIC_MIN__", "(-__SIG_ATOMIC_MAX__ - 1)"},
    {"__FLT_RADIX__", "2"},
    {"__FLT_EVAL_METHOD__", "0"},
    {"__ATOMIC_RELAXED", "0"},
    {"__ATOMIC_CONSUME", "1"},
    {"__ATOMIC_ACQUIRE", "2"},
    {"__ATOMIC_RELEASE", "3"},
    {"__ATOMIC_ACQ_REL", "4"},
    {"__ATOMIC_SEQ_CST", "5"},
};

// Both sides of a CUDA file see the host, so that its headers mean the same on both.
static const MacroDefinition on_host[] = {
    {"__STDC_HOSTED__", "1"},
    {"__GNUC_PATCHLEVEL__", "0"},
    {"__linux", "1"},
    {"__linux__", "1"},
    {"__gnu_linux__", "1"},
    {"__unix", "1"},
    {"__unix__", "1"},
    {"__ELF__", "1"},
    {"__PIC__", "2"},
    {"__pic__", "2"},
    {"__USER_LABEL_PREFIX__", ""},
    {"__REGISTER_PREFIX__", ""},
    {"__NO_INLINE__", "1"}, // keeps glibc from defining its functions in its headers
    {"__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", "1"},
};

static const MacroDefinition in_cplusplus[] = {
    {"_GNU_SOURCE", "1"},
    {"__GNUC__", "12"},
    {"__GNUC_MINOR__", "2"},
    {"__GNUG__", "12"},
    {"__GXX_ABI_VERSION", "1017"},
    {"__GXX_WEAK__", "1"},
    {"__GXX_EXPERIMENTAL_CXX0X__", "1"},
    {"__DEPRECATED", "1"},
    {"__STDCPP_THREADS__", "1"},
    {"__STDCPP_DEFAULT_NEW_ALIGNMENT__", "16UL"},
};

// A feature's value from C++11, C++14, C++17 and C++20 on. A 0 keeps the value before it.
static const struct {
    const char *name;
    int values[4];
} cplusplus_features[] = {
    {"alias_templates", {200704}},
    {"attributes", {200809}},
    {"binary_literals", {201304}},
    {"constexpr", {200704, 201304, 201603, 202002}},
    {"constexpr_in_decltype", {0, 0, 0, 201711}},
    {"decltype", {200707}},
    {"delegating_constructors", {200604}},
    {"inheriting_constructors", {201511}},
    {"initializer_lists", {200806}},
    {"lambdas", {200907}},
    {"nsdmi", {200809}},
    {"range_based_for", {200907, 0, 201603}},
    {"raw_strings", {200710}},
    {"ref_qualifiers", {200710}},
    {"rvalue_references", {200610}},
    {"static_assert", {200410, 0, 201411}},
    {"threadsafe_static_init", {200806}},
    {"unicode_characters", {200704}},
    {"unicode_literals", {200710}},
    {"user_defined_literals", {200809}},
    {"variadic_templates", {200704}},
    {"aggregate_nsdmi", {0, 201304}},
    {"decltype_auto", {0, 201304}},
    {"digit_separators", {0, 201309}},
    {"generic_lambdas", {0, 201304, 0, 201707}},
    {"init_captures", {0, 201304, 0, 201803}},
    {"return_type_deduction", {0, 201304}},
    {"sized_deallocation", {0, 201309}},
    {"variable_templates", {0, 201304}},
    {"aggregate_bases", {0, 0, 201603}},
    {"capture_star_this", {0, 0, 201603}},
    {"deduction_guides", {0, 0, 201703, 201907}},
    {"enumerator_attributes", {0, 0, 201411}},
    {"fold_expressions", {0, 0, 201603}},
    {"guaranteed_copy_elision", {0, 0, 201606}},
    {"hex_float", {0, 0, 201603}},
    {"if_constexpr", {0, 0, 201606}},
    {"inline_variables", {0, 0, 201606}},
    {"namespace_attributes", {0, 0, 201411}},
    {"nested_namespace_definitions", {0, 0, 201411}},
    {"noexcept_function_type", {0, 0, 201510}},
    {"nontype_template_args", {0, 0, 201411, 201911}},
    {"nontype_template_parameter_auto", {0, 0, 201606}},
    {"structured_bindings", {0, 0, 201606}},
    {"template_auto", {0, 0, 201606}},
    {"variadic_using", {0, 0, 201611}},
    {"aggregate_paren_init", {0, 0, 0, 201902}},
    {"char8_t", {0, 0, 0, 201811}},
    {"concepts", {0, 0, 0, 202002}},
    {"conditional_explicit", {0, 0, 0, 201806}},
    {"consteval", {0, 0, 0, 201811}},
    {"constexpr_dynamic_alloc", {0, 0, 0, 201907}},
    {"constinit", {0, 0, 0, 201907}},
    {"designated_initializers", {0, 0, 0, 201707}},
    {"impl_coroutine", {0, 0, 0, 201902}},
    {"impl_destroying_delete", {0, 0, 0, 201806}},
    {"impl_three_way_comparison", {0, 0, 0, 201907}},
    {"using_enum", {0, 0, 0, 201907}},
};

typedef enum IntegerType { I8, U8, I16, U16, I32, U32, I64, U64, LONG_LONG } IntegerType;

static const struct {
    const char *spelling, *max, *suffix;
    int width;
} integer_types[] = {
    [I8] = {"signed char", "0x7f", "", 8},
    [U8] = {"unsigned char", "0xff", "", 8},
    [I16] = {"short int", "0x7fff", "", 16},
    [U16] = {"short unsigned int", "0xffff", "", 16},
    [I32] = {"int", "0x7fffffff", "", 32},
    [U32] = {"unsigned int", "0xffffffff", "U", 32},
    [I64] = {"long int", "0x7fffffffffffffff", "L", 64},
    [U64] = {"long unsigned int", "0xffffffffffffffff", "UL", 64},
    [LONG_LONG] = {"long long int", "0x7fffffffffffffff", "LL", 64},
};

enum { MAX = 1, WIDTH = 2, TYPE = 4, CONSTANT = 8, MEASURED = MAX | WIDTH, NAMED = MAX | WIDTH | TYPE };

static const struct Integer {
    const char *name;
    IntegerType type;
    unsigned macros;
} integers[] = {
    {"SCHAR", I8, MEASURED},
    {"SHRT", I16, MEASURED},
    {"INT", I32, MEASURED},
    {"LONG", I64, MEASURED},
    {"LONG_LONG", LONG_LONG, MEASURED},
    {"SIZE", U64, NAMED},
    {"PTRDIFF", I64, NAMED},
    {"WINT", U32, NAMED},
    {"SIG_ATOMIC", I32, NAMED},
    {"CHAR16", U16, TYPE},
    {"CHAR32", U32, TYPE},
    {"INTPTR", I64, NAMED},
    {"UINTPTR", U64, NAMED},
    {"INTMAX", I64, NAMED | CONSTANT},
    {"UINTMAX", U64, NAMED | CONSTANT},
    {"INT8", I8, MAX | TYPE | CONSTANT},
    {"UINT8", U8, MAX | TYPE | CONSTANT},
    {"INT16", I16, MAX | TYPE | CONSTANT},
    {"UINT16", U16, MAX | TYPE | CONSTANT},
    {"INT32", I32, MAX | TYPE | CONSTANT},
    {"UINT32", U32, MAX | TYPE | CONSTANT},
    {"INT64", I64, MAX | TYPE | CONSTANT},
    {"UINT64", U64, MAX | TYPE | CONSTANT},
    {"INT_LEAST8", I8, NAMED},
    {"UINT_LEAST8", U8, NAMED},
    {"INT_LEAST16", I16, NAMED},
    {"UINT_LEAST16", U16, NAMED},
    {"INT_LEAST32", I32, NAMED},
    {"UINT_LEAST32", U32, NAMED},
    {"INT_LEAST64", I64, NAMED},
    {"UINT_LEAST64", U64, NAMED},
    {"INT_FAST8", I8, NAMED},
    {"UINT_FAST8", U8, NAMED},
    {"INT_FAST16", I64, NAMED},
    {"UINT_FAST16", U64, NAMED},
    {"INT_FAST32", I64, NAMED},
    {"UINT_FAST32", U64, NAMED},
    {"INT_FAST64", I64, NAMED},
    {"UINT_FAST64", U64, NAMED},
};

static const struct {
    const char *max_digits;
    int digits, decimal_digits, min_10_exponent, max_10_exponent;
} float_spellings[] = {
    [FORMAT_SINGLE] = {"0x1.fffffe", 6, 9, -37, 38},
    [FORMAT_DOUBLE] = {"0x1.fffffffffffff", 15, 17, -307, 308},
    [FORMAT_EXTENDED] = {"0x1.fffffffffffffffe", 18, 21, -4931, 4932},
    [FORMAT_QUAD] = {"0x1.ffffffffffffffffffffffffffff", 33, 36, -4931, 4932},
};

static void define(Text *text, const char *name, const char *value) {
    text_format(text, "#define %s %s\n", name, value);
}

static void define_all(Text *text, const MacroDefinition *definitions, size_t count) {
    for (size_t i = 0; i < count; i++) define(text, definitions[i].name, definitions[i].value);
}

static void define_integer(Text *text, struct Integer integer) {
    const char *name = integer.name, *suffix = integer_types[integer.type].suffix;
    IntegerType type = integer.type;
    unsigned macros = integer.macros;
    if (macros & MAX) text_format(text, "#define __%s_MAX__ %s%s\n", name, integer_types[type].max, suffix);
    if (macros & WIDTH) text_format(text, "#define __%s_WIDTH__ %d\n", name, integer_types[type].width);
    if (macros & TYPE) text_format(text, "#define __%s_TYPE__ %s\n", name, integer_types[type].spelling);
    if (macros & CONSTANT)
        text_format(text, "#define __%s_C(c) c%s%s\n", name, *suffix ? " ## " : "", suffix);
}

static void define_float(Text *text, const char *name, const char *suffix, FloatFormat format) {
    int digits = float_facts[format].digits, greatest = float_facts[format].max_exponent - 1,
        least = 1 - greatest;
    const struct {
        const char *name;
        const char *digits; // null for an integer
        int value;
    } facts[] = {
        {"MANT_DIG", NULL, digits},
        {"DIG", NULL, float_spellings[format].digits},
        {"DECIMAL_DIG", NULL, float_spellings[format].decimal_digits},
        {"MIN_EXP", NULL, least + 1},
        {"MAX_EXP", NULL, greatest + 1},
        {"MIN_10_EXP", NULL, float_spellings[format].min_10_exponent},
        {"MAX_10_EXP", NULL, float_spellings[format].max_10_exponent},
        {"HAS_DENORM", NULL, 1},
        {"HAS_INFINITY", NULL, 1},
        {"HAS_QUIET_NAN", NULL, 1},
        {"MAX", float_spellings[format].max_digits, greatest},
        {"MIN", "0x1", least},
        {"DENORM_MIN", "0x1", least + 1 - digits},
        {"EPSILON", "0x1", 1 - digits},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(facts); i++) {
        text_format(text, "#define __%s_%s__ ", name, facts[i].name);
        if (facts[i].digits)
            text_format(text, "%sp%d%s\n", facts[i].digits, facts[i].value, suffix);
        else
            text_format(text, facts[i].value < 0 ? "(%d)\n" : "%d\n", facts[i].value);
    }
}

static void define_types(Text *text, const Machine *machine) {
    for (size_t i = 0; i < ARRAY_LENGTH(integers); i++) define_integer(text, integers[i]);
    define_integer(text, (struct Integer){"WCHAR", machine->wchar_is_unsigned ? U32 : I32, NAMED});
    define(text, "__WCHAR_MIN__", machine->wchar_is_unsigned ? "0U" : "(-__WCHAR_MAX__ - 1)");
    define_float(text, "FLT", "F", FORMAT_SINGLE);
    define_float(text, "DBL", "", FORMAT_DOUBLE);
    define_float(text, "LDBL", "L", machine->long_double);
    text_format(text, "#define __DECIMAL_DIG__ %d\n", float_spellings[machine->long_double].decimal_digits);
}

static void define_host(Text *text, const Dialect *dialect) {
    static const char *const atomic_types[] = {"BOOL",  "CHAR", "CHAR16_T", "CHAR32_T", "WCHAR_T",
                                               "SHORT", "INT",  "LONG",     "LLONG",    "POINTER"};
    define_all(text, on_host, ARRAY_LENGTH(on_host));
    for (const MacroDefinition *macro = dialect->machine->macros; macro->name; macro++)
        define(text, macro->name, macro->value);
    for (size_t i = 0; i < ARRAY_LENGTH(atomic_types); i++)
        text_format(text, "#define __GCC_ATOMIC_%s_LOCK_FREE 2\n", atomic_types[i]);
    for (int size = 1; size <= 8; size *= 2)
        text_format(text, "#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_%d 1\n", size);
    text_append(text, dialect->strict ? "#define __STRICT_ANSI__ 1\n" : "#define linux 1\n#define unix 1\n");
    if (dialect->unsigned_char) define(text, "__CHAR_UNSIGNED__", "1");
    if (dialect->cplusplus && dialect->machine->wchar_is_unsigned) define(text, "__WCHAR_UNSIGNED__", "1");
    define(text, dialect->standard < 1999 ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__", "1");
}

static void define_c(Text *text, const Dialect *dialect) {
    define(text, "__GNUC__", "6");
    define(text, "__GNUC_MINOR__", "5");
    if (dialect->standard >= 2017)
        define(text, "__STDC_VERSION__", "201710L");
    else if (dialect->standard >= 1999)
        define(text, "__STDC_VERSION__", dialect->standard >= 2011 ? "201112L" : "199901L");
}

static void define_cplusplus(Text *text, const Dialect *dialect) {
    static const char *const versions[] = {"201103L", "201402L", "201703L", "202002L"};
    int level = (dialect->standard >= 2014) + (dialect->standard >= 2017) + is_cplusplus20(dialect);
    define(text, "__cplusplus", versions[level]);
    define_all(text, in_cplusplus, ARRAY_LENGTH(in_cplusplus));
    for (size_t i = 0; i < ARRAY_LENGTH(cplusplus_features); i++) {
        const int *values = cplusplus_features[i].values, *value = values + level;
        while (value > values && !*value) value--;
        if (*value) text_format(text, "#define __cpp_%s %dL\n", cplusplus_features[i].name, *value);
    }
    if (is_cplusplus20(dialect))
        text_append(text, "#define __CHAR8_TYPE__ unsigned char\n#define __GCC_ATOMIC_CHAR8_T_LOCK_FREE 2\n");
    if (dialect->exceptions) text_append(text, "#define __EXCEPTIONS 1\n#define __cpp_exceptions 199711L\n");
    if (dialect->aligned_new) define(text, "__cpp_aligned_new", "201606L");
    if (dialect->rtti) text_append(text, "#define __GXX_RTTI 1\n#define __cpp_rtti 199711L\n");
    if (dialect->strict) return;
    text_append(text, "#define __GLIBCXX_TYPE_INT_N_0 __int128\n#define __GLIBCXX_BITSIZE_INT_N_0 128\n");
}

static void define_architecture(Text *text, Architecture architecture) {
    int number = architecture.number;
    text_format(text, "#define __CUDA_ARCH__ %d0\n", number);
    if (architecture.variant) text_format(text, "#define __CUDA_ARCH_FAMILY_SPECIFIC__ %d0\n", number);
    if (architecture.variant == 'a')
        text_format(text, "#define __CUDA_ARCH_SPECIFIC__ %d0\n#define __CUDA_ARCH_FEAT_SM%d_ALL 1\n", number,
                    number);
}

static void define_cuda(Text *text, const Dialect *dialect) {
    define(text, "__CUDACC__", "1");
    define(text, "__CUDACC_EXTENDED_LAMBDA__", "1");
    define(text, "__CUDACC_RELAXED_CONSTEXPR__", "1");

    if (dialect->side == SIDE_DEVICE) define_architecture(text, dialect_architecture(dialect));
    if (dialect->relocatable_device_code) define(text, "__CUDACC_RDC__", "1");
}

const char *predefined_macros(Unit *unit) {
    const Dialect *dialect = &unit->dialect;
    Text text = {.arena = unit->arena};
    define(&text, "__MINICC__", "1");
    define_all(&text, everywhere, ARRAY_LENGTH(everywhere));
    define(&text, "__FINITE_MATH_ONLY__", dialect->finite_math ? "1" : "0");
    define_types(&text, dialect->machine);
    if (dialect->opencl) {
        text_format(&text, "#define __STDC_VERSION__ 199901L\n#define __OPENCL_C_VERSION__ %d\n",
                    dialect->standard);
    } else {
        define_host(&text, dialect);
        (dialect->cplusplus ? define_cplusplus : define_c)(&text, dialect);
    }
    if (dialect->cuda) define_cuda(&text, dialect);
    return text_string(&text);
}
