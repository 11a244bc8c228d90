// x86-64's builtins: those that ask about the processor, and those behind the intrinsics headers.
#include "frontend/machine/x86_64/x86_64.h"

#include <fnmatch.h>
#include <string.h>

// ---- Asking about the processor ----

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

// ---- Behind the intrinsics ----

#define ROW(pattern, signature, form, callee) {pattern, signature, callee, X86_##form, NULL}
#define CALL(pattern, signature, callee) ROW(pattern, signature, CALL, "llvm.x86." callee)
#define OWN(pattern, signature, form) ROW(pattern, signature, form, NULL)
#define OF_MASK(letter, lane)                                         \
    OWN("cvtmask2" #letter "128", "V16" lane ".", LANES_OF_MASK),     \
        OWN("cvtmask2" #letter "256", "V32" lane ".", LANES_OF_MASK), \
        OWN("cvtmask2" #letter "512", "V64" lane ".", LANES_OF_MASK)
#define SCATTERED(name, callee)                                     \
    CALL("gather" name, "0.", "avx512.mask.gather." callee ".512"), \
        CALL("scatter" name, "v.", "avx512.mask.scatter." callee ".512")

// Those that are one of LLVM's intrinsics under another name. The build lists them from LLVM's own tables.
static const MachineBuiltin plain_builtins[] = {
#include "x86_64_intrinsics.def"
};

// The first that matches counts. Those named `each_` and `all_` stand for clang's generic builtins.
static const MachineBuiltin families[] = {
    CALL("load_mxcsr", "vPj", "sse.ldmxcsr"),
    CALL("store_mxcsr", "vPj", "sse.stmxcsr"),
    CALL("xgetbv", "yj", "xgetbv"),
    ROW("rdtscp", "yPj", CALL_STORING_SECOND, "llvm.x86.rdtscp"),
    ROW("addcarryx_u32", "hhjjPj", CALL_STORING_SECOND, "llvm.x86.addcarry.32"),
    ROW("addcarryx_u64", "hhyyPy", CALL_STORING_SECOND, "llvm.x86.addcarry.64"),
    ROW("subborrow_u32", "hhjjPj", CALL_STORING_SECOND, "llvm.x86.subborrow.32"),
    ROW("subborrow_u64", "hhyyPy", CALL_STORING_SECOND, "llvm.x86.subborrow.64"),
    ROW("rdrand16_step", "jPt", CALL_STORING_FIRST, "llvm.x86.rdrand.16"),
    ROW("rdrand32_step", "jPj", CALL_STORING_FIRST, "llvm.x86.rdrand.32"),
    ROW("rdrand64_step", "jPy", CALL_STORING_FIRST, "llvm.x86.rdrand.64"),
    ROW("rdseed16_step", "jPt", CALL_STORING_FIRST, "llvm.x86.rdseed.16"),
    ROW("rdseed32_step", "jPj", CALL_STORING_FIRST, "llvm.x86.rdseed.32"),
    ROW("rdseed64_step", "jPy", CALL_STORING_FIRST, "llvm.x86.rdseed.64"),
    ROW("lzcnt_u16", "tt", CALL_WITH_FALSE, "llvm.ctlz"),
    ROW("lzcnt_u32", "jj", CALL_WITH_FALSE, "llvm.ctlz"),
    ROW("lzcnt_u64", "yy", CALL_WITH_FALSE, "llvm.ctlz"),
    ROW("tzcnt_u16", "tt", CALL_WITH_FALSE, "llvm.cttz"),
    ROW("tzcnt_u32", "jj", CALL_WITH_FALSE, "llvm.cttz"),
    ROW("tzcnt_u64", "yy", CALL_WITH_FALSE, "llvm.cttz"),

    ROW("each_abs", "0.", CALL_WITH_FALSE, "llvm.abs"),
    ROW("each_clz", "0.", CALL_WITH_FALSE, "llvm.ctlz"),
    ROW("each_add_sat", "0.", CALL_BY_SIGN, "llvm.%tadd.sat"),
    ROW("each_sub_sat", "0.", CALL_BY_SIGN, "llvm.%tsub.sat"),
    ROW("each_max", "0.", CALL_BY_SIGN, "llvm.%tmax"),
    ROW("each_min", "0.", CALL_BY_SIGN, "llvm.%tmin"),
    ROW("each_fma", "0.", CALL_ON, "llvm.fma"),
    ROW("each_sqrt", "0.", CALL_ON, "llvm.sqrt"),
    ROW("each_fshl", "0.", CALL_ON, "llvm.fshl"),
    ROW("each_fshr", "0.", CALL_ON, "llvm.fshr"),
    ROW("each_popcount", "0.", CALL_ON, "llvm.ctpop"),
    ROW("all_add", "E.", CALL_ON, "llvm.vector.reduce.add"),
    ROW("all_mul", "E.", CALL_ON, "llvm.vector.reduce.mul"),
    ROW("all_and", "E.", CALL_ON, "llvm.vector.reduce.and"),
    ROW("all_or", "E.", CALL_ON, "llvm.vector.reduce.or"),
    ROW("all_max", "E.", CALL_BY_SIGN, "llvm.vector.reduce.%tmax"),
    ROW("all_min", "E.", CALL_BY_SIGN, "llvm.vector.reduce.%tmin"),
    ROW("reduce_fmax_p[sd]512", "E.", CALL_ON, "llvm.vector.reduce.fmax"),
    ROW("reduce_fmin_p[sd]512", "E.", CALL_ON, "llvm.vector.reduce.fmin"),
    ROW("reduce_fadd_ps512", "ff.", REDUCE_FLOATING, "llvm.vector.reduce.fadd"),
    ROW("reduce_fadd_pd512", "dd.", REDUCE_FLOATING, "llvm.vector.reduce.fadd"),
    ROW("reduce_fmul_ps512", "ff.", REDUCE_FLOATING, "llvm.vector.reduce.fmul"),
    ROW("reduce_fmul_pd512", "dd.", REDUCE_FLOATING, "llvm.vector.reduce.fmul"),

    CALL("cmpps", "0.", "sse.cmp.ps"),
    CALL("cmppd", "0.", "sse2.cmp.pd"),
    CALL("cmpp[sd]256", "0.", "avx.cmp.%t.256"),
    CALL("cmpp[sd]???_mask", "M.", "avx512.mask.cmp.%t.%w"),
    ROW("cmp?*ps", "0.", FIXED_COMPARE, "llvm.x86.sse.cmp.ps"),
    ROW("cmp?*ss", "0.", FIXED_COMPARE, "llvm.x86.sse.cmp.ss"),
    ROW("cmp?*pd", "0.", FIXED_COMPARE, "llvm.x86.sse2.cmp.pd"),
    ROW("cmp?*sd", "0.", FIXED_COMPARE, "llvm.x86.sse2.cmp.sd"),
    OWN("?(u)cmp[bwdq]???_mask", "M.", COMPARE),
    CALL("roundp[sd]", "0.", "sse41.round.%t"),
    CALL("roundp[sd]256", "0.", "avx.round.%t.256"),
    CALL("roundss", "0.", "sse41.round.ss"),
    CALL("roundsd", "0.", "sse41.round.sd"),
    CALL("sqrtp[sd]512", "0.", "avx512.sqrt.%t.512"),
    CALL("sqrtss_round_mask", "0.", "avx512.mask.sqrt.ss"),
    CALL("sqrtsd_round_mask", "0.", "avx512.mask.sqrt.sd"),
    ROW("fpclassp[sd]???_mask", "M.", CLASSIFY, "llvm.x86.avx512.fpclass.%t.%w"),
    ROW("pternlog[dq]???_mask?(z)", "0.", TERNARY, "llvm.x86.avx512.pternlog.%t.%w"),
    ROW("vfm@(add|sub)p[sd]512_mask?([3z])", "0.", FUSED, "llvm.x86.avx512.vfmadd.%t.512"),
    ROW("vfm@(addsub|subadd)p[sd]512_mask?([3z])", "0.", FUSED, "llvm.x86.avx512.vfmaddsub.%t.512"),
    ROW("vfm@(add|sub)ss3_mask?([3z])", "0.", FUSED, "llvm.x86.avx512.vfmadd.f32"),
    ROW("vfm@(add|sub)sd3_mask?([3z])", "0.", FUSED, "llvm.x86.avx512.vfmadd.f64"),
    CALL("vcvtph2ps512_mask", "1.", "avx512.mask.vcvtph2ps.512"),
    OWN("vcvtph2ps?(256)_mask", "1.", CONVERT),
    OWN("pmov[wdq][bwd]512_mask", "1.", CONVERT),
    ROW("cvt[dq]q2p[sd]512_mask", "1.", CONVERT, "llvm.x86.avx512.sitofp.round"),
    ROW("cvtu[dq]q2p[sd]512_mask", "1.", CONVERT, "llvm.x86.avx512.uitofp.round"),
    OWN("pmul?(u)dq???", "L.", MULTIPLY_EVEN),
    ROW("prol[dq]???", "0.", ROTATE, "llvm.fshl"),
    ROW("pror[dq]???", "0.", ROTATE, "llvm.fshr"),

    OWN("@(blendp[sd]?(256)|pblend[wd]@(128|256))", "0.", BLEND),
    OWN("@(pshufd|vpermilps|permd[fi]|shufps)?(256|512)", "0.", SHUFFLE_FOURS),
    OWN("@(vpermilpd|shufpd)?(256|512)", "0.", SHUFFLE_PAIRS),
    OWN("pshuflw?(256|512)", "0.", SHUFFLE_LOW_WORDS),
    OWN("pshufhw?(256|512)", "0.", SHUFFLE_HIGH_WORDS),
    OWN("pslldqi???_byteshift", "0.", SHIFT_BYTES_LEFT),
    OWN("psrldqi???_byteshift", "0.", SHIFT_BYTES_RIGHT),
    OWN("palignr???", "0.", ALIGN_BYTES),
    OWN("align[dq]???", "0.", ALIGN_LANES),
    OWN("@(vperm2f128_??|permti)256", "0.", SHUFFLE_HALVES),
    OWN("shuf_[fi]??x[24]?(_256)", "0.", SHUFFLE_QUARTERS),
    OWN("@(vextractf128_??|extract128i)256", "Q.", EXTRACT_PART),
    OWN("extract[fi]??x*_mask", "2.", EXTRACT_PART),
    OWN("@(vinsertf128_??256|insert128i256|insert[fi]??x*)", "0.", INSERT_PART),
    OWN("vec_ext_v*", "E.", GET_LANE),
    OWN("vec_set_v*", "0.", SET_LANE),

    OWN("selects[sd]_128", "1.", SELECT_FIRST_LANE),
    OWN("select@([bwdq]|p[sd])_???", "1.", SELECT),
    OWN("cvt[bwdq]2mask???", "M.", MASK_OF_SIGNS),
    OF_MASK(b, "c"),
    OF_MASK(w, "s"),
    OF_MASK(d, "i"),
    OF_MASK(q, "x"),
    OWN("k?(or)test[cz][qhsd]i", "i.", OF_MASKS),
    OWN("k@(mov[bwdq]|@(add|and|andn|not|or|xor|xnor|shift[lr]i|unpck)[qhsd]i)", "0.", OF_MASKS),
    ROW("compress[sd][fi]???_mask", "0.", CALL_ON, "llvm.x86.avx512.mask.compress"),
    ROW("expand[sd][fi]???_mask", "0.", CALL_ON, "llvm.x86.avx512.mask.expand"),

    ROW("@(load[aus]*|loaddqu*|movdqa??load*)_mask", "1.", MASKED_LOAD, "llvm.masked.load"),
    ROW("@(store[aus]*|storedqu*|movdqa??store*)_mask", "v.", MASKED_STORE, "llvm.masked.store"),
    ROW("expandload*_mask", "1.", MASKED_LOAD, "llvm.masked.expandload"),
    ROW("compressstore*_mask", "v.", MASKED_STORE, "llvm.masked.compressstore"),
    SCATTERED("siv16sf", "dps"),
    SCATTERED("siv8df", "dpd"),
    SCATTERED("siv16si", "dpi"),
    SCATTERED("siv8di", "dpq"),
    SCATTERED("div16sf", "qps"),
    SCATTERED("div8df", "qpd"),
    SCATTERED("div16si", "qpi"),
    SCATTERED("div8di", "qpq"),
    CALL("gather3[sd]iv[248][sd][fi]", "0.", "avx512.mask.%n"),
    CALL("scatter[sd]iv[248][sd][fi]", "v.", "avx512.mask.%n"),
    OWN("stream_load", "E.", STREAM_LOAD),
    OWN("stream_store", "v.", STREAM_STORE),
};

static const MachineBuiltin detection[] = {
    {"__builtin_cpu_init", "v", "__cpu_indicator_init", X86_CALL, NULL},
    {"__builtin_cpu_supports", "iPKc", NULL, X86_CALL, find_feature},
    {"__builtin_cpu_is", "iPKc", NULL, X86_CALL, find_model},
};

static const MachineBuiltin *find_named(const MachineBuiltin *rows, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(rows[i].pattern, name)) return &rows[i];
    return NULL;
}

const MachineBuiltin *x86_64_find_builtin(const char *name) {
    if (strncmp(name, X86_PREFIX, strlen(X86_PREFIX)) != 0)
        return find_named(detection, ARRAY_LENGTH(detection), name);
    name += strlen(X86_PREFIX);
    const MachineBuiltin *found = find_named(plain_builtins, ARRAY_LENGTH(plain_builtins), name);
    for (size_t i = 0; !found && i < ARRAY_LENGTH(families); i++)
        if (!fnmatch(families[i].pattern, name, FNM_EXTMATCH)) found = &families[i];
    return found;
}
