// AArch64 Linux.
#include "frontend/machine/machine.h"

// AAPCS64 10.1.5.
static const VaListField va_list_fields[] = {{"__stack", FIELD_POINTER},  {"__gr_top", FIELD_POINTER},
                                             {"__vr_top", FIELD_POINTER}, {"__gr_offs", FIELD_INT},
                                             {"__vr_offs", FIELD_INT},    {0}};

// From 2.38 on, glibc's <math.h> declares functions with those of SVE.
static const MachineType types[] = {
    {"__fp16", "F"},           {"__Int8x8_t", "V8z"},     {"__Int8x16_t", "V16z"},
    {"__Int16x4_t", "V8s"},    {"__Int16x8_t", "V16s"},   {"__Int32x2_t", "V8i"},
    {"__Int32x4_t", "V16i"},   {"__Int64x1_t", "V8l"},    {"__Int64x2_t", "V16l"},
    {"__Uint8x8_t", "V8h"},    {"__Uint8x16_t", "V16h"},  {"__Uint16x4_t", "V8t"},
    {"__Uint16x8_t", "V16t"},  {"__Uint32x2_t", "V8j"},   {"__Uint32x4_t", "V16j"},
    {"__Uint64x1_t", "V8m"},   {"__Uint64x2_t", "V16m"},  {"__Poly8x8_t", "V8h"},
    {"__Poly8x16_t", "V16h"},  {"__Poly16x4_t", "V8t"},   {"__Poly16x8_t", "V16t"},
    {"__Poly64x1_t", "V8m"},   {"__Poly64x2_t", "V16m"},  {"__Float16x4_t", "V8F"},
    {"__Float16x8_t", "V16F"}, {"__Float32x2_t", "V8f"},  {"__Float32x4_t", "V16f"},
    {"__Float64x1_t", "V8d"},  {"__Float64x2_t", "V16d"}, {"__SVFloat32_t", NULL},
    {"__SVFloat64_t", NULL},   {"__SVBool_t", NULL},      {0}};

static const MacroDefinition macros[] = {{"__aarch64__", "1"},
                                         {"__AARCH64EL__", "1"},
                                         {"__AARCH64_CMODEL_SMALL__", "1"},
                                         {"__ARM_64BIT_STATE", "1"},
                                         {"__ARM_ALIGN_MAX_PWR", "28"},
                                         {"__ARM_ALIGN_MAX_STACK_PWR", "16"},
                                         {"__ARM_ARCH", "8"},
                                         {"__ARM_ARCH_8A", "1"},
                                         {"__ARM_ARCH_ISA_A64", "1"},
                                         {"__ARM_ARCH_PROFILE", "65"},
                                         {"__ARM_FEATURE_FMA", "1"},
                                         {"__ARM_FEATURE_IDIV", "1"},
                                         {"__ARM_FEATURE_NUMERIC_MAXMIN", "1"},
                                         {"__ARM_FEATURE_UNALIGNED", "1"},
                                         {"__ARM_FP", "14"},
                                         {"__ARM_FP16_ARGS", "1"},
                                         {"__ARM_FP16_FORMAT_IEEE", "1"},
                                         {"__ARM_NEON", "1"},
                                         {"__ARM_PCS_AAPCS64", "1"},
                                         {"__ARM_SIZEOF_MINIMAL_ENUM", "4"},
                                         {"__ARM_SIZEOF_WCHAR_T", "4"},
                                         {"__FP_FAST_FMA", "1"},
                                         {"__FP_FAST_FMAF", "1"},
                                         {0}};

static const struct ProcessorGroup architectures[] = {{"armv8-a", ""},
                                                      {"armv8.1-a", ",+v8.1a"},
                                                      {"armv8.2-a", ",+v8.2a"},
                                                      {"armv8.3-a", ",+v8.3a"},
                                                      {"armv8.4-a", ",+v8.4a"},
                                                      {"armv8.5-a", ",+v8.5a"},
                                                      {"armv8.6-a", ",+v8.6a"},
                                                      {"armv8.7-a", ",+v8.7a"},
                                                      {"armv8.8-a", ",+v8.8a"},
                                                      {"armv9-a", ",+v9a"},
                                                      {"armv9.1-a", ",+v9.1a"},
                                                      {"armv9.2-a", ",+v9.2a"},
                                                      {0}};

#define CORTEX_A55 ",+v8.2a,+fullfp16,+dotprod,+rcpc"

static const struct ProcessorGroup processors[] = {
    {"generic", ""},
    {"cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 thunderx", ",+crc"},
    {"thunderx2t99", ",+v8.1a"},
    {"carmel a64fx", ",+v8.2a,+fullfp16"},
    {"tsv110", ",+v8.2a,+fp16fml,+dotprod"},
    {"cortex-a55 cortex-a65 cortex-a75 cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae "
     "cortex-a78c "
     "cortex-x1 cortex-x1c neoverse-e1 neoverse-n1",
     CORTEX_A55},
    {"apple-m1", ",+v8.4a,+fp16fml"},
    {"neoverse-v1 neoverse-512tvb", ",+v8.4a,+fp16fml,+sve,+i8mm,+bf16"},
    {"ampere1 ampere1a apple-m2 apple-m3 apple-m4 oryon-1", ",+v8.6a,+fullfp16"},
    {"cortex-a510 cortex-a710 cortex-a715 cortex-x2 cortex-x3 neoverse-n2 neoverse-v2 cobalt-100 grace",
     ",+v9a,+i8mm,+bf16"},
    {"cortex-a520 cortex-a720 cortex-a725 cortex-x4 cortex-x925 neoverse-n3 neoverse-v3 neoverse-v3ae gb10 "
     "olympus",
     ",+v9.2a"},
    {0},
};

static const char features[] =
    "v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v9a v9.1a v9.2a crc lse rdm rcpc dotprod fullfp16 "
    "fp16fml "
    "aes sha2 sha3 sm4 crypto i8mm bf16 sve sve2 sve2-aes sve2-sha3 sve2-sm4 sve2-bitperm f32mm f64mm sme "
    "rand mte spe sb ssbs predres flagm pauth ls64 mops outline-atomics strict-align fix-cortex-a53-835769";

// No row needs a feature of a row before it.
static const struct FeatureNeeds feature_needs[] = {{"v9.2a", "v9.1a v8.7a"},
                                                    {"v9.1a", "v9a v8.6a"},
                                                    {"v9a", "v8.5a sve2"},
                                                    {"v8.8a", "v8.7a"},
                                                    {"v8.7a", "v8.6a"},
                                                    {"v8.6a", "v8.5a i8mm bf16"},
                                                    {"v8.5a", "v8.4a"},
                                                    {"v8.4a", "v8.3a dotprod"},
                                                    {"v8.3a", "v8.2a rcpc"},
                                                    {"v8.2a", "v8.1a"},
                                                    {"v8.1a", "crc lse rdm"},
                                                    {"sve2-aes sve2-sha3 sve2-sm4 sve2-bitperm", "sve2"},
                                                    {"sve2 f32mm f64mm", "sve"},
                                                    {"sve fp16fml", "fullfp16"},
                                                    {"crypto", "aes sha2"},
                                                    {"sha3", "sha2"},
                                                    {0}};

static const struct FeatureAlias feature_aliases[] = {
    {"fp16", "fullfp16", "fullfp16"}, {"rdma", "rdm", "rdm"},    {"rng", "rand", "rand"},
    {"memtag", "mte", "mte"},         {"profile", "spe", "spe"}, {0}};

static const MacroDefinition feature_names[] = {{"lse", "__ARM_FEATURE_ATOMICS"},
                                                {"crc", "__ARM_FEATURE_CRC32"},
                                                {"rdm", "__ARM_FEATURE_QRDMX"},
                                                {"dotprod", "__ARM_FEATURE_DOTPROD"},
                                                {"fullfp16", "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC"},
                                                {"i8mm", "__ARM_FEATURE_MATMUL_INT8"},
                                                {"aes", "__ARM_FEATURE_AES"},
                                                {"sha2", "__ARM_FEATURE_SHA2"},
                                                {"crypto", "__ARM_FEATURE_CRYPTO"},
                                                {0}};

static const MachineBuiltin *find_builtin(const char *name) {
    (void)name;
    return NULL;
}

const Machine machine_aarch64 = {
    .name = "aarch64",
    .triple = "aarch64-unknown-linux-gnu",
    .char_is_unsigned = true,
    .wchar_is_unsigned = true,
    .long_double = FORMAT_QUAD,
    .largest_vector_alignment = 16,
    .unnamed_bit_fields_align = true,
    .has_arm_cxx_abi = true,
    .va_list = {.tag = "__va_list", .fields = va_list_fields, .is_in_std = true},
    .types = types,
    .macros = macros,
    .find_builtin = find_builtin,
    .intrinsics = {"arm_*.h", "minicc lacks these Arm intrinsics; compile this file with gcc or g++"},
    .processors = {.baseline = "generic",
                   .baseline_features = ",+neon,+outline-atomics,+fix-cortex-a53-835769",
                   .architectures = architectures,
                   .groups = processors,
                   .examples = "an Arm architecture such as armv8.2-a+fp16; -mcpu takes a processor such as "
                               "neoverse-v2",
                   .features = features,
                   .macros = feature_names,
                   .needs = feature_needs,
                   .always_on = "fp simd little-endian abi=lp64",
                   .aliases = feature_aliases},
    .multiarch = "aarch64-linux-gnu",
    .cross_package = "g++-aarch64-linux-gnu",
    .toolkit_target = "sbsa-linux",
    .linker_emulation = "aarch64linux",
    .linker_option = "--fix-cortex-a53-843419",
    .dynamic_linker = "/lib/ld-linux-aarch64.so.1",
};
