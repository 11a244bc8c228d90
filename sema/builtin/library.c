// The C library's functions that have a `__builtin_` form, and which of them device code may call.
#include "sema/builtin/table.h"

#include <string.h>

#define BOTH(name, signature) {name, signature, true, 0}
#define HOST(name, signature) {name, signature, false, 0}

// clang-format off
static const LibraryFunction library[] = {
    BOTH("acos", "rr"), BOTH("acosh", "rr"), BOTH("asin", "rr"), BOTH("asinh", "rr"), BOTH("atan", "rr"),
    BOTH("atan2", "rrr"), BOTH("atanh", "rr"), BOTH("cbrt", "rr"), BOTH("ceil", "rr"),
    BOTH("copysign", "rrr"), BOTH("cos", "rr"), BOTH("cosh", "rr"), BOTH("erf", "rr"), BOTH("erfc", "rr"),
    BOTH("exp", "rr"), BOTH("exp10", "rr"), BOTH("exp2", "rr"), BOTH("expm1", "rr"), BOTH("fabs", "rr"),
    BOTH("fdim", "rrr"), BOTH("floor", "rr"), BOTH("fma", "rrrr"), BOTH("fmax", "rrr"), BOTH("fmin", "rrr"),
    BOTH("fmod", "rrr"), BOTH("frexp", "rrPi"), BOTH("hypot", "rrr"), BOTH("ilogb", "ir"), BOTH("j0", "rr"),
    BOTH("j1", "rr"), BOTH("jn", "rir"), BOTH("ldexp", "rri"), BOTH("lgamma", "rr"), BOTH("llrint", "xr"),
    BOTH("llround", "xr"), BOTH("log", "rr"), BOTH("log10", "rr"), BOTH("log1p", "rr"), BOTH("log2", "rr"),
    BOTH("logb", "rr"), BOTH("lrint", "lr"), BOTH("lround", "lr"), BOTH("modf", "rrPr"), BOTH("nan", "rPKc"),
    BOTH("nearbyint", "rr"), BOTH("nextafter", "rrr"), HOST("nexttoward", "rre"), BOTH("pow", "rrr"),
    BOTH("remainder", "rrr"), BOTH("remquo", "rrrPi"), BOTH("rint", "rr"), BOTH("round", "rr"),
    BOTH("scalbln", "rrl"), BOTH("scalbn", "rri"), BOTH("sin", "rr"), BOTH("sincos", "vrPrPr"),
    BOTH("sinh", "rr"), BOTH("sqrt", "rr"), BOTH("tan", "rr"), BOTH("tanh", "rr"), BOTH("tgamma", "rr"),
    BOTH("trunc", "rr"), BOTH("y0", "rr"), BOTH("y1", "rr"), BOTH("yn", "rir"),

    HOST("cabs", "rCr"), HOST("cacos", "CrCr"), HOST("cacosh", "CrCr"), HOST("carg", "rCr"),
    HOST("casin", "CrCr"), HOST("casinh", "CrCr"), HOST("catan", "CrCr"), HOST("catanh", "CrCr"),
    HOST("ccos", "CrCr"), HOST("ccosh", "CrCr"), HOST("cexp", "CrCr"), HOST("cimag", "rCr"),
    HOST("clog", "CrCr"), HOST("conj", "CrCr"), HOST("cpow", "CrCrCr"), HOST("cproj", "CrCr"),
    HOST("creal", "rCr"), HOST("csin", "CrCr"), HOST("csinh", "CrCr"), HOST("csqrt", "CrCr"),
    HOST("ctan", "CrCr"), HOST("ctanh", "CrCr"),

    BOTH("abs", "ii"), BOTH("labs", "ll"), BOTH("llabs", "xx"),
    BOTH("malloc", "Pvm"), BOTH("free", "vPv"), HOST("calloc", "Pvmm"), HOST("realloc", "PvPvm"),
    HOST("abort", "v"), HOST("exit", "vi"), HOST("_exit", "vi"), BOTH("__assert_fail", "vPKcPKcjPKc"),

    BOTH("memcpy", "PvPvPKvm"), BOTH("memmove", "PvPvPKvm"), BOTH("memset", "PvPvim"),
    BOTH("memcmp", "iPKvPKvm"), HOST("memchr", "PvPKvim"), HOST("mempcpy", "PvPvPKvm"),
    HOST("bcmp", "iPKvPKvm"), HOST("bzero", "vPvm"), HOST("index", "PcPKci"), HOST("rindex", "PcPKci"),
    HOST("stpcpy", "PcPcPKc"), HOST("strcasecmp", "iPKcPKc"), HOST("strcat", "PcPcPKc"),
    HOST("strchr", "PcPKci"), HOST("strcmp", "iPKcPKc"), HOST("strcpy", "PcPcPKc"), HOST("strcspn", "mPKcPKc"),
    HOST("strdup", "PcPKc"), HOST("strlen", "mPKc"), HOST("strncasecmp", "iPKcPKcm"),
    HOST("strncat", "PcPcPKcm"), HOST("strncmp", "iPKcPKcm"), HOST("strncpy", "PcPcPKcm"),
    HOST("strnlen", "mPKcm"), HOST("strpbrk", "PcPKcPKc"), HOST("strrchr", "PcPKci"),
    HOST("strspn", "mPKcPKc"), HOST("strstr", "PcPKcPKc"),
    HOST("wcslen", "mPKw"), HOST("wmemchr", "PwPKwwm"), HOST("wmemcmp", "iPKwPKwm"),

    {"printf", "iPKc.", true, 1}, {"fprintf", "iPvPKc.", false, 2}, {"dprintf", "iiPKc.", false, 2},
    {"sprintf", "iPcPKc.", false, 2}, {"snprintf", "iPcmPKc.", false, 3},
    HOST("vprintf", "iPKca"), HOST("vsprintf", "iPcPKca"), HOST("vsnprintf", "iPcmPKca"),
    HOST("putchar", "ii"), HOST("puts", "iPKc"),

    // What _FORTIFY_SOURCE calls.
    HOST("__memcpy_chk", "PvPvPKvmm"), HOST("__memmove_chk", "PvPvPKvmm"), HOST("__mempcpy_chk", "PvPvPKvmm"),
    HOST("__memset_chk", "PvPvimm"), HOST("__stpcpy_chk", "PcPcPKcm"), HOST("__stpncpy_chk", "PcPcPKcmm"),
    HOST("__strcat_chk", "PcPcPKcm"), HOST("__strcpy_chk", "PcPcPKcm"), HOST("__strncat_chk", "PcPcPKcmm"),
    HOST("__strncpy_chk", "PcPcPKcmm"), HOST("__vsnprintf_chk", "iPcmimPKca"),
    HOST("__vsprintf_chk", "iPcimPKca"),
    {"__snprintf_chk", "iPcmimPKc.", false, 5}, {"__sprintf_chk", "iPcimPKc.", false, 4},
};
// clang-format on

const LibraryFunction *find_library_function(const char *name, TypeKind *real) {
    for (const LibraryFunction *function = library; function < library + ARRAY_LENGTH(library); function++) {
        if (function->name[0] != name[0] || function->name[1] != name[1]) continue;
        size_t length = strlen(function->name);
        if (strncmp(function->name, name, length) != 0) continue;
        char suffix = name[length];
        bool is_of_family =
            (suffix == 'f' || suffix == 'l') && !name[length + 1] && strchr(function->signature, 'r');
        if (suffix && !is_of_family) continue;
        *real = suffix == 'f' ? TYPE_FLOAT : suffix == 'l' ? TYPE_LONG_DOUBLE : TYPE_DOUBLE;
        return function;
    }
    return NULL;
}

Map library_device_names(Sema *sema) {
    Map names = {0};
    for (const LibraryFunction *function = library; function < library + ARRAY_LENGTH(library); function++) {
        if (!function->is_on_device) continue;
        Text name = {.arena = sema->arena};
        text_append(&name, function->name);
        map_put(sema->arena, &names, intern(sema->unit, text_string(&name)), (void *)function);
        if (!strchr(function->signature, 'r')) continue;
        text_append_char(&name, 'f');
        map_put(sema->arena, &names, intern(sema->unit, text_string(&name)), (void *)function);
    }
    return names;
}

static bool is_disowned(const Dialect *dialect, const char *name) {
    for (unsigned i = 0; i < dialect->no_builtin_name_count; i++)
        if (!strcmp(dialect->no_builtin_names[i], name)) return true;
    return dialect->no_builtin && strncmp(name, LIBRARY_PREFIX, strlen(LIBRARY_PREFIX)) != 0;
}

const char *library_name(const Dialect *dialect, const Decl *function) {
    if (!function->is_extern_c || function->is_static || !function->in_system_header ||
        function->function->body || is_disowned(dialect, function->name->text))
        return NULL;
    return function->values && function->values->symbol ? function->values->symbol : function->name->text;
}
