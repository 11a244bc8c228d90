#include "codegen/target/nvptx/isa.h"
#include "frontend/base/base.h"

#include <ctype.h>
#include <string.h>

static const char opcodes[] = "abs activemask add addc alloca and applypriority atom bar barrier bfe bfi "
                              "bfind bmsk bra brev brkpt brx call "
                              "clusterlaunchcontrol clz cnot copysign cos cp createpolicy cvt cvta discard "
                              "div dp2a dp4a elect ex2 exit fence fma "
                              "fns getctarank griddepcontrol isspacep istypep ld ldmatrix ldu lg2 lop3 mad "
                              "mad24 madc mapa match max mbarrier "
                              "membar min mma mov movmatrix mul mul24 multimem nanosleep neg not or pmevent "
                              "popc prefetch prefetchu prmt rcp red "
                              "redux rem ret rsqrt sad selp set setmaxnreg setp shf shfl shl shr sin slct "
                              "sqrt st stackrestore stacksave "
                              "stmatrix sub subc suld suq sured sust szext tanh tcgen05 tensormap testp tex "
                              "tld4 trap txq vabsdiff vabsdiff2 "
                              "vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 "
                              "vmin4 vote vset vset2 vset4 vshl vshr "
                              "vsub vsub2 vsub4 wgmma wmma xor";

// Of a modifier such as `L2::cache_hint`, the part before the colons. Shapes are known by their form.
static const char modifiers[] =
    // types and vectors
    "b1 b8 b16 b32 b64 b128 b1024 s2 s4 s8 s16 s32 s64 u2 u4 u8 u16 u32 u64 s16x2 u16x2 f16 f16x2 bf16 "
    "bf16x2 tf32 f32 "
    "f32x2 f64 pred e4m3 e5m2 e3m2 e2m3 e2m1 e4m3x2 e5m2x2 e3m2x2 e2m3x2 e2m1x2 e4m3x4 e5m2x4 e3m2x4 e2m3x4 "
    "e2m1x4 "
    "ue8m0 ue8m0x2 ue4m3 b8x16 b6x16_p32 b4x16_p64 v2 v4 v8 texref samplerref surfref "
    // arithmetic
    "rn rz rm rp rna rs rni rzi rmi rpi ftz noftz sat satfinite relu oob approx full NaN xorsign abs hi lo "
    "wide cc po "
    "shr7 shr15 shiftamt clamp wrap l r pack f4e b4e rc8 ecl ecr rc16 finite infinite number notanumber "
    "normal "
    "subnormal eq ne lt le gt ge ls hs equ neu ltu leu gtu geu num nan and or xor add inc dec min max exch "
    "cas popc "
    // memory
    "global shared local const param to weak relaxed acquire release acq_rel sc volatile mmio unified cta "
    "cluster gpu "
    "sys gl ca cg cs lu cv wb wt nc L1 L2 level async bulk bulk_group tensor tile im2col im2col_no_offs "
    "multicast "
    "cp_mask reduce prefetch commit_group wait_group wait_all read proxy alias tensormap mbarrier "
    "mbarrier_init "
    "sync_restrict range fractional cvt ld_reduce st red acc replace cp_fenceproxy global_address rank "
    "box_dim "
    "global_dim global_stride element_stride elemtype interleave_layout swizzle_mode swizzle_atomicity "
    "fill_mode "
    // threads
    "sync aligned warp arrive arrive_drop wait uni all any ballot up down bfly idx mask init inval expect_tx "
    "complete_tx "
    "test_wait try_wait parity pending_count noComplete noinc launch_dependents try_cancel query_cancel "
    "is_canceled "
    "get_first_ctaid "
    // matrices
    "load store mma mma_async fence a b c d row col trans sp block_scale scale_vec block16 block32 kind "
    "alloc dealloc "
    "relinquish_alloc_permit ld cp shift commit cta_group unpack ws ashift collector warpx2 warpx4 "
    // textures and surfaces
    "1d 2d 3d 4d 5d a1d a2d cube acube 2dms a2dms base grad g p trap zero width height depth "
    "channel_data_type "
    "channel_order normalized_coords force_unnormalized_coords filter_mode addr_mode_0 addr_mode_1 "
    "addr_mode_2 "
    "array_size num_mipmap_levels num_samples memory_layout";

static const char special_registers[] =
    "tid ntid laneid warpid nwarpid ctaid nctaid smid nsmid gridid is_explicit_cluster clusterid nclusterid "
    "cluster_ctaid cluster_nctaid cluster_ctarank cluster_nctarank lanemask_eq lanemask_le lanemask_lt "
    "lanemask_ge "
    "lanemask_gt clock clock_hi globaltimer globaltimer_lo globaltimer_hi reserved_smem_offset_begin "
    "reserved_smem_offset_end reserved_smem_offset_cap total_smem_size aggr_smem_size dynamic_smem_size "
    "current_graph_exec";

static const char with_uniform_operands[] = "add addc sub subc min max and or xor not neg abs div rem fma "
                                            "sqrt rsqrt rcp sin cos ex2 lg2 brev lop3 prmt";

// A row holds for an instruction with one of its opcodes (or any, if it gives none) that has a modifier from
// each of its groups, and none from a group that starts with `!`. Versions up to 7.8 are left out, since none
// older is written.
static const struct {
    const char *opcodes;
    const char *groups;
    IsaNeed need;
} needs[] = {
    {"dp2a|dp4a", "", {.architecture = 61}},
    {"match|nanosleep|wmma|mma|fence|bmsk|szext", "", {.architecture = 70}},
    {"ld|st|atom|red", "relaxed|acquire|release|acq_rel", {.architecture = 70}},
    {"shfl|vote", "!sync", {.gone_from = 70}},
    {"tanh|ldmatrix|movmatrix", "", {.architecture = 75}},
    {"mma", "m16n8k8|m8n8k16|m8n8k32|m8n8k128", {.architecture = 75}},

    {"cp|mbarrier|redux|createpolicy|applypriority|discard", "", {.architecture = 80}},
    {"", "bf16|bf16x2|tf32|NaN|relu|L2::cache_hint|L2::256B", {.architecture = 80}},
    {"min|max", "f16|f16x2", {.architecture = 80}},
    {"cvt", "f16x2 f32", {.architecture = 80}},
    {"mma|wmma", "f64", {.architecture = 80}},
    {"mma", "m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256", {.architecture = 80}},
    {"", "xorsign", {.architecture = 86}},
    {"", "e4m3|e5m2|e4m3x2|e5m2x2", {.architecture = 89}},

    {"stmatrix|mapa|getctarank|griddepcontrol", "", {.architecture = 90}},
    {"%is_explicit_cluster|%clusterid|%nclusterid|%cluster_ctaid|%cluster_nctaid|%cluster_ctarank|%cluster_"
     "nctarank",
     "",
     {.architecture = 90}},
    {"", "cluster|shared::cluster", {.architecture = 90}},
    {"add|sub|mul|set|setp|tanh|ex2|atom|red", "bf16|bf16x2 !f32", {.architecture = 90}},
    {"mbarrier", "try_wait", {.architecture = 90}},
    {"mma", "f64 !m8n8k4", {.architecture = 90}},

    {"%current_graph_exec", "", {.version = 80}},
    {"elect", "", {80, 90, false, 0}},
    {"wgmma", "", {80, 90, true, 100}},
    {"setmaxnreg", "", {80, 90, true, 0}},
    {"", "s16x2|u16x2|expect_tx|complete_tx|mbarrier_init", {80, 90, false, 0}},
    {"min|max", "relu", {80, 90, false, 0}},
    {"cp", "bulk", {80, 90, false, 0}},
    {"fence|membar", "async|async::generic", {80, 90, false, 0}},
    {"prefetch", "tensormap", {80, 90, false, 0}},
    {"barrier", "acquire|release|relaxed", {80, 90, false, 0}},
    {"mbarrier", "acquire|release|cta|cluster|shared::cluster", {.version = 80}},
    {"cvt", "satfinite !e4m3x2|e5m2x2", {.version = 81}},
    {"multimem|%aggr_smem_size", "", {81, 90, false, 0}},
    {"st|red", "async", {81, 90, false, 0}},
    {"atom|red", "v2|v4|v8", {81, 90, false, 0}},
    {"fma", "oob", {81, 90, false, 0}},
    {"", "mmio", {82, 70, false, 0}},
    {"multimem", "acc::f32", {.version = 82}},
    {"wgmma", "sp", {.version = 82}},
    {"", "b128", {83, 70, false, 0}},
    {"atom", "b128", {.architecture = 90}},
    {"", "param::entry|param::func", {.version = 83}},
    {"", "tensormap::generic", {83, 90, false, 0}},
    {"tensormap", "replace", {83, 90, true, 0}},
    {"", "b128 sys", {.version = 84}},
    {"mma", "e4m3|e5m2", {.version = 84}},
    {"wgmma", "s8 u8", {.version = 84}},
    {"mma", "sp::ordered_metadata", {85, 80, false, 0}},
    {"tcgen05", "", {86, 100, true, 120}},
    {"clusterlaunchcontrol", "", {86, 100, false, 0}},
    {"", "f32x2|cp_mask|tile::gather4|tile::scatter4|im2col::w|im2col::w::128", {86, 100, false, 0}},
    {"st", "bulk", {86, 100, false, 0}},
    {"add|sub|fma", "f32 f16|bf16", {86, 100, false, 0}},
    {"cvt", "tf32 satfinite rn|rz", {86, 100, false, 0}},
    {"redux", "f32", {86, 100, true, 0}},
    {"",
     "e2m1x2|e2m3x2|e3m2x2|ue8m0x2|b8x16|cta_group::1|cta_group::2|swizzle_atomicity",
     {86, 100, true, 0}},
    {"ldmatrix|stmatrix", "b8", {86, 100, true, 0}},
    {"multimem", "e4m3|e5m2|e4m3x2|e5m2x2|e4m3x4|e5m2x4|acc::f16", {86, 100, true, 0}},
    {"fence", "acquire|release !mbarrier_init|tensormap::generic", {.version = 86}},
    {"mbarrier", "relaxed !expect_tx|complete_tx", {86, 90, false, 0}},
    {"mbarrier", "relaxed arrive|arrive_drop", {86, 90, false, 0}},
    {"cp", "bulk shared::cta global mbarrier::complete_tx::bytes", {.version = 86}},
    {"cvt", "rs", {87, 100, true, 0}},
    {"st|red", "async release|mmio|global", {87, 100, false, 0}},
    {"mma", "e4m3|e5m2 f16|m16n8k16", {.version = 87}},
    {"mma", "kind::f8f6f4|block_scale", {87, 120, true, 0}},
    {"tcgen05", "kind::mxf4nvf4", {.version = 87}},
    {"tcgen05", "block16|block32|red", {.version = 88}},
    {"ld|st", "v8", {88, 100, false, 0}},
    {"ld|st", "v4 b64|s64|u64|f64", {88, 100, false, 0}},
};

bool word_is_among(Word word, const char *list, char separator) {
    for (const char *end; *list; list = end + (*end != 0)) {
        end = strchrnul(list, separator);
        if ((size_t)(end - list) == word.length && !memcmp(list, word.text, word.length)) return true;
    }
    return false;
}

bool isa_is_opcode(Word word) { return word_is_among(word, opcodes, ' '); }

// m16n8k16, x4 or 32x32b.
static bool is_shape(Word word) {
    return word.length > 1 && strspn(word.text, "0123456789mnkxb") >= word.length &&
           isdigit((unsigned char)word.text[1]) + isdigit((unsigned char)word.text[0]) && word.text[0] != 'b';
}

bool isa_is_modifier(Word word) {
    const char *colon = memchr(word.text, ':', word.length);
    return is_shape(word) ||
           word_is_among(colon ? (Word){word.text, colon - word.text} : word, modifiers, ' ');
}

bool isa_is_special_register(Word word) { return word_is_among(word, special_registers, ' '); }

bool isa_has_uniform_operands(Word opcode) { return word_is_among(opcode, with_uniform_operands, ' '); }

static bool has_one_of(const char *instruction, Word group) {
    for (const char *start = group.text, *end = start + group.length; start < end;) {
        Word choice = {start, strcspn(start, "| ")};
        if (word_is_among(choice, instruction + strcspn(instruction, "."), '.')) return true;
        start += choice.length + 1;
    }
    return false;
}

static bool has_groups(const char *instruction, const char *groups) {
    while (*groups) {
        bool is_excluded = *groups == '!';
        Word group = {groups + is_excluded, strcspn(groups + is_excluded, " ")};
        if (has_one_of(instruction, group) == is_excluded) return false;
        groups = group.text + group.length + (group.text[group.length] != 0);
    }
    return true;
}

IsaNeed isa_need_of(const char *instruction, int architecture) {
    enum { ADA = 89, FIRST_WITH_FP8_ON_ADA = 81 };
    Word opcode = {instruction, strcspn(instruction, ".")};
    IsaNeed sum = {0};
    for (size_t i = 0; i < ARRAY_LENGTH(needs); i++) {
        if (*needs[i].opcodes && !word_is_among(opcode, needs[i].opcodes, '|')) continue;
        if (!has_groups(instruction, needs[i].groups)) continue;
        IsaNeed need = needs[i].need;
        if (need.version > sum.version) sum.version = need.version;
        if (need.architecture > sum.architecture) sum.architecture = need.architecture;
        if (need.gone_from) sum.gone_from = need.gone_from;
        sum.is_specific |= need.is_specific;
    }
    if (architecture == ADA && sum.architecture == ADA && sum.version < FIRST_WITH_FP8_ON_ADA)
        sum.version = FIRST_WITH_FP8_ON_ADA;
    return sum;
}
