// x86-64 Linux.
#include "frontend/base/base.h"
#include "frontend/machine/machine.h"

#include <string.h>

// System V ABI 3.5.7.
static const VaListField va_list_fields[] = {{"gp_offset", FIELD_UNSIGNED},
                                             {"fp_offset", FIELD_UNSIGNED},
                                             {"overflow_arg_area", FIELD_POINTER},
                                             {"reg_save_area", FIELD_POINTER},
                                             {0}};

// __SSE2__ and its kin are left out, since code takes them as a promise of the intrinsics headers.
static const MacroDefinition macros[] = {
    {"__x86_64", "1"},     {"__x86_64__", "1"},           {"__amd64", "1"},
    {"__amd64__", "1"},    {"__SSE_MATH__", "1"},         {"__SSE2_MATH__", "1"},
    {"__FLOAT128__", "1"}, {"__SIZEOF_FLOAT128__", "16"}, {0}};

// ---- Builtins ----

// The words of libgcc's record.
enum { WORD_VENDOR, WORD_TYPE, WORD_SUBTYPE, WORD_FEATURES };

// clang-format off
// In the order of their bits.
static const char *const detected_features[] = {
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

static bool find_feature(const char *name, ProcessorTest *test) {
    enum { WORD_BITS = 32 };
    for (int i = 0; i < (int)ARRAY_LENGTH(detected_features); i++) {
        *test = (ProcessorTest){WORD_FEATURES + i / WORD_BITS, 1U << i % WORD_BITS, true};
        if (!strcmp(name, detected_features[i])) return true;
    }
    return false;
}

static bool find_model(const char *name, ProcessorTest *test) {
    for (size_t i = 0; i < ARRAY_LENGTH(models); i++) {
        *test = (ProcessorTest){models[i].word, models[i].value, false};
        if (!strcmp(name, models[i].name)) return true;
    }
    return false;
}

static const MachineBuiltin builtins[] = {
    {"__builtin_ia32_pause", "v", "llvm.x86.sse2.pause", NULL},
    {"__builtin_ia32_rdtsc", "y", "llvm.readcyclecounter", NULL},
    {"__builtin_cpu_init", "v", "__cpu_indicator_init", NULL},
    {"__builtin_cpu_supports", "iPKc", NULL, find_feature},
    {"__builtin_cpu_is", "iPKc", NULL, find_model},
    {0},
};

// ---- Options ----

static const struct ProcessorGroup processors[] = {
    {"x86-64 x86-64-v2 nocona core2 penryn nehalem corei7 westmere sandybridge corei7-avx ivybridge "
     "core-avx-i bonnell atom silvermont slm goldmont goldmont-plus tremont k8 k8-sse3 opteron opteron-sse3 "
     "athlon64 athlon64-sse3 athlon-fx amdfam10 barcelona bdver1 bdver2 bdver3 btver1 btver2",
     ""},
    {"x86-64-v3 x86-64-v4 haswell core-avx2 broadwell skylake skylake-avx512 skx cannonlake icelake-client "
     "rocketlake icelake-server cascadelake tigerlake cooperlake sapphirerapids emeraldrapids graniterapids "
     "graniterapids-d diamondrapids alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake "
     "pantherlake novalake wildcatlake gracemont sierraforest grandridge clearwaterforest knl knm bdver4 "
     "znver1 znver2 znver3 znver4 znver5",
     ",+avx2"},
    {0},
};

static const char features[] =
    "mmx sse3 ssse3 sse4.1 sse4.2 sse4a avx avx2 avxvnni avx512f avx512cd avx512vl avx512bw avx512dq "
    "avx512ifma avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 avx512fp16 fma "
    "fma4 f16c bmi bmi2 popcnt lzcnt aes pclmul sha gfni vaes vpclmulqdq adx movbe cx16 rdrnd rdseed xsave";

static const struct FeatureAlias feature_aliases[] = {{"sse4", "sse4.2", "sse4.1"}, {0}};

const Machine machine_x86_64 = {
    .name = "x86_64",
    .triple = "x86_64-pc-linux-gnu",
    .char_is_unsigned = false,
    .wchar_is_unsigned = false,
    .long_double = FORMAT_EXTENDED,
    .va_list_tag = "__va_list_tag",
    .va_list_fields = va_list_fields,
    .macros = macros,
    .builtins = builtins,
    .intrinsics = {"*@(mm|x86|avx*)intrin.h",
                   "minicc has no x86 intrinsics; compile this file with gcc or g++"},
    .processors = {.baseline = "x86-64",
                   .groups = processors,
                   .examples = "an x86-64 processor such as haswell or x86-64-v3",
                   .features = features,
                   .always_on = "sse sse2 fpmath=sse", // the calling convention needs them
                   .aliases = feature_aliases},
    .multiarch = "x86_64-linux-gnu",
    .linker_emulation = "elf_x86_64",
    .dynamic_linker = "/lib64/ld-linux-x86-64.so.2",
};
