// x86-64 Linux.
#include "frontend/machine/x86_64/x86_64.h"

// System V ABI 3.5.7.
static const VaListField va_list_fields[] = {{"gp_offset", FIELD_UNSIGNED},
                                             {"fp_offset", FIELD_UNSIGNED},
                                             {"overflow_arg_area", FIELD_POINTER},
                                             {"reg_save_area", FIELD_POINTER},
                                             {0}};

static const MacroDefinition macros[] = {
    {"__x86_64", "1"},     {"__x86_64__", "1"},           {"__amd64", "1"},
    {"__amd64__", "1"},    {"__SSE_MATH__", "1"},         {"__SSE2_MATH__", "1"},
    {"__FLOAT128__", "1"}, {"__SIZEOF_FLOAT128__", "16"}, {0}};

#define LEVEL_2 ",+sse4.2,+popcnt,+cx16"
#define LEVEL_3 LEVEL_2 ",+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+movbe,+xsave"
#define AVX512_BASICS ",+avx512cd,+avx512vl,+avx512bw,+avx512dq"
#define HASWELL LEVEL_3 ",+pclmul,+rdrnd,+fsgsbase"
#define SKYLAKE HASWELL ",+aes,+adx,+rdseed,+prfchw,+clflushopt"

static const struct ProcessorGroup processors[] = {
    {"x86-64 k8 opteron athlon64 athlon-fx", ""},
    {"nocona k8-sse3 opteron-sse3 athlon64-sse3 amdfam10 barcelona", ",+sse3"},
    {"core2 bonnell atom btver1", ",+ssse3"},
    {"penryn", ",+sse4.1"},
    {"x86-64-v2 nehalem corei7", LEVEL_2},
    {"westmere silvermont slm goldmont goldmont-plus tremont", LEVEL_2 ",+pclmul"},
    {"sandybridge corei7-avx bdver1", LEVEL_2 ",+pclmul,+avx,+xsave"},
    {"ivybridge core-avx-i bdver2 bdver3 btver2", LEVEL_2 ",+pclmul,+avx,+xsave,+f16c"},
    {"x86-64-v3", LEVEL_3},
    {"x86-64-v4", LEVEL_3 AVX512_BASICS},
    {"haswell core-avx2 bdver4", HASWELL},
    {"broadwell", HASWELL ",+adx,+rdseed,+prfchw"},
    {"knl knm", HASWELL ",+aes,+adx,+rdseed,+prfchw,+avx512cd"},
    {"skylake", SKYLAKE},
    {"znver1 znver2 znver3", SKYLAKE ",+sha"},
    {"alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake pantherlake novalake wildcatlake "
     "gracemont sierraforest grandridge clearwaterforest",
     SKYLAKE ",+sha,+clwb,+avxvnni"},
    {"skylake-avx512 skx", SKYLAKE AVX512_BASICS ",+clwb"},
    {"cannonlake", SKYLAKE AVX512_BASICS ",+sha,+avx512vbmi"},
    {"cascadelake cooperlake", SKYLAKE AVX512_BASICS ",+clwb,+avx512vnni"},
    {"icelake-client rocketlake icelake-server tigerlake znver4",
     SKYLAKE AVX512_BASICS ",+sha,+avx512vbmi,+avx512vnni,+avx512vpopcntdq"},
    {"sapphirerapids emeraldrapids graniterapids graniterapids-d diamondrapids znver5",
     SKYLAKE AVX512_BASICS ",+sha,+clwb,+avx512vbmi,+avx512vnni,+avx512vpopcntdq,+avxvnni"},
    {0},
};

static const char features[] =
    "sse3 ssse3 sse4.1 sse4.2 sse4a avx avx2 avxvnni avx512f avx512cd avx512vl avx512bw avx512dq "
    "avx512ifma avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 avx512fp16 fma "
    "fma4 f16c bmi bmi2 popcnt lzcnt aes pclmul sha gfni vaes vpclmulqdq adx movbe cx16 rdrnd rdseed xsave "
    "crc32 prfchw rdpid fsgsbase clflushopt clwb";

// No row needs a feature of a row before it.
static const struct FeatureNeeds feature_needs[] = {
    {"avx512vbmi avx512vbmi2 avx512bitalg avx512bf16 avx512fp16", "avx512bw"},
    {"avx512cd avx512vl avx512bw avx512dq avx512ifma avx512vnni avx512vpopcntdq", "avx512f"},
    {"avx512f", "avx2 fma f16c"},
    {"avxvnni", "avx2"},
    {"vaes", "avx2 aes"},
    {"vpclmulqdq", "avx pclmul"},
    {"fma4", "avx sse4a"},
    {"avx2 fma f16c", "avx"},
    {"avx", "sse4.2 xsave"},
    {"sse4.2", "sse4.1 popcnt crc32"},
    {"sse4.1", "ssse3"},
    {"ssse3 sse4a", "sse3"},
    {0}};

static const struct FeatureAlias feature_aliases[] = {
    {"sse4", "sse4.2", "sse4.1"}, {"abm", "lzcnt", "lzcnt"}, {0}};

const Machine machine_x86_64 = {
    .name = "x86_64",
    .triple = "x86_64-pc-linux-gnu",
    .char_is_unsigned = false,
    .wchar_is_unsigned = false,
    .long_double = FORMAT_EXTENDED,
    .va_list = {.tag = "__va_list_tag", .fields = va_list_fields, .is_array = true},
    .macros = macros,
    .find_builtin = x86_64_find_builtin,
    .intrinsics = {"@(*@(mm|x86|avx*)intrin|cpuid).h",
                   "minicc lacks these x86 intrinsics; compile this file with gcc or g++"},
    .processors = {.baseline = "x86-64",
                   .baseline_features = "",
                   .groups = processors,
                   .examples = "an x86-64 processor such as haswell or x86-64-v3",
                   .features = features,
                   .unannounced = "sse4a avx512ifma avx512vbmi2 avx512bitalg avx512bf16 avx512fp16 fma4 gfni "
                                  "vaes vpclmulqdq cx16 fpmath=sse",
                   .needs = feature_needs,
                   .always_on = "mmx sse sse2 fpmath=sse", // the calling convention needs them
                   .aliases = feature_aliases},
    .has_code_models = true,
    .multiarch = "x86_64-linux-gnu",
    .cross_package = "g++-x86-64-linux-gnu",
    .toolkit_target = "x86_64-linux",
    .linker_emulation = "elf_x86_64",
    .dynamic_linker = "/lib64/ld-linux-x86-64.so.2",
};
