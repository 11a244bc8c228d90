// The builtins that ask about the host's processor. libgcc finds the answers as the program starts.
#include "sema/builtin/table.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"

#include <string.h>

// The words of libgcc's record.
enum { WORD_VENDOR, WORD_TYPE, WORD_SUBTYPE, WORD_FEATURES, WORD_BITS = 32 };

// clang-format off
// In the order of their bits.
static const char *const features[] = {
    "cmov", "mmx", "popcnt", "sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2", "avx", "avx2", "sse4a",
    "fma4", "xop", "fma", "avx512f", "bmi", "bmi2", "aes", "pclmul", "avx512vl", "avx512bw", "avx512dq",
    "avx512cd", "avx512er", "avx512pf", "avx512vbmi", "avx512ifma", "avx5124vnniw", "avx5124fmaps",
    "avx512vpopcntdq", "avx512vbmi2", "gfni", "vpclmulqdq", "avx512vnni", "avx512bitalg", "avx512bf16",
    "avx512vp2intersect", "3dnow", "3dnowp", "adx", "abm", "cldemote", "clflushopt", "clwb", "clzero",
    "cmpxchg16b", "cmpxchg8b", "enqcmd", "f16c", "fsgsbase", "fxsave", "hle", "ibt", "lahf_lm", "lm", "lwp",
    "lzcnt", "movbe", "movdir64b", "movdiri", "mwaitx", "osxsave", "pconfig", "pku", "prefetchwt1",
    "prfchw", "ptwrite", "rdpid", "rdrnd", "rdseed", "rtm", "serialize", "sgx", "sha", "shstk", "tbm",
    "tsxldtrk", "vaes", "waitpkg", "wbnoinvd", "xsave", "xsavec", "xsaveopt", "xsaves", "amx-tile",
    "amx-int8", "amx-bf16", "uintr", "hreset", "kl", "aeskle", "widekl", "avxvnni", "avx512fp16", "x86-64",
    "x86-64-v2", "x86-64-v3", "x86-64-v4",
};

static const struct { const char *name; int word, value; } models[] = {
    {"intel", WORD_VENDOR, 1}, {"amd", WORD_VENDOR, 2}, {"atom", WORD_TYPE, 1}, {"bonnell", WORD_TYPE, 1},
    {"core2", WORD_TYPE, 2}, {"corei7", WORD_TYPE, 3}, {"amdfam10h", WORD_TYPE, 4},
    {"amdfam15h", WORD_TYPE, 5}, {"silvermont", WORD_TYPE, 6}, {"slm", WORD_TYPE, 6}, {"knl", WORD_TYPE, 7},
    {"btver1", WORD_SUBTYPE, 7}, {"btver2", WORD_TYPE, 9}, {"amdfam17h", WORD_TYPE, 10},
    {"knm", WORD_TYPE, 11}, {"goldmont", WORD_TYPE, 12}, {"goldmont-plus", WORD_TYPE, 13},
    {"tremont", WORD_TYPE, 14}, {"amdfam19h", WORD_TYPE, 15}, {"nehalem", WORD_SUBTYPE, 1},
    {"westmere", WORD_SUBTYPE, 2}, {"sandybridge", WORD_SUBTYPE, 3}, {"barcelona", WORD_SUBTYPE, 4},
    {"shanghai", WORD_TYPE, 5}, {"istanbul", WORD_TYPE, 6}, {"bdver1", WORD_TYPE, 7},
    {"bdver2", WORD_TYPE, 8}, {"bdver3", WORD_SUBTYPE, 9}, {"bdver4", WORD_SUBTYPE, 10},
    {"znver1", WORD_SUBTYPE, 11}, {"ivybridge", WORD_SUBTYPE, 12}, {"haswell", WORD_SUBTYPE, 13},
    {"broadwell", WORD_SUBTYPE, 14}, {"skylake", WORD_SUBTYPE, 15}, {"skylake-avx512", WORD_SUBTYPE, 16},
    {"cannonlake", WORD_SUBTYPE, 17}, {"icelake-client", WORD_SUBTYPE, 18},
    {"icelake-server", WORD_SUBTYPE, 19}, {"znver2", WORD_SUBTYPE, 20}, {"cascadelake", WORD_SUBTYPE, 21},
    {"tigerlake", WORD_SUBTYPE, 22}, {"cooperlake", WORD_SUBTYPE, 23}, {"sapphirerapids", WORD_SUBTYPE, 24},
    {"alderlake", WORD_SUBTYPE, 25}, {"znver3", WORD_SUBTYPE, 26}, {"rocketlake", WORD_SUBTYPE, 27},
};
// clang-format on

// Gives `word op operand` as a truth value.
static Expr *test_word(BuiltinCall *call, int word, TokenKind op, Bits operand) {
    Sema *sema = call->sema;
    Type *type = call->function->type->base;
    call->arguments.items[0] = expr_integer(sema, type, word, call->location);
    Expr *test = build_binary(sema, op, check_host_only(call),
                              expr_integer(sema, type, operand, call->location), call->location);
    return to_type(sema, to_bool(sema, test), type);
}

static Expr *refuse_name(const BuiltinCall *call, const char *name) {
    return name ? expr_error(call->sema, call->location, "'%D' does not know '%s'", call->function, name)
                : builtin_refuse(call, 0, "a string literal");
}

Expr *check_processor_feature(BuiltinCall *call) {
    const char *name = text_of_constant(call->sema, call->arguments.items[0]);
    for (int i = 0; name && i < (int)ARRAY_LENGTH(features); i++)
        if (!strcmp(name, features[i]))
            return test_word(call, WORD_FEATURES + i / WORD_BITS, TOKEN_AMPERSAND, 1U << i % WORD_BITS);
    return refuse_name(call, name);
}

Expr *check_processor_model(BuiltinCall *call) {
    const char *name = text_of_constant(call->sema, call->arguments.items[0]);
    for (size_t i = 0; name && i < ARRAY_LENGTH(models); i++)
        if (!strcmp(name, models[i].name))
            return test_word(call, models[i].word, TOKEN_EQUAL, models[i].value);
    return refuse_name(call, name);
}
