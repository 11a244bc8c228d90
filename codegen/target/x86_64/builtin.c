// The builtins behind x86's intrinsics: the checks of their arguments, and those that are little more than a
// call.
#include "codegen/target/x86_64/builtin.h"
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/symbol/symbol.h"

#include <fnmatch.h>
#include <string.h>

// libgcc fills them in as the program starts.
static LLVMValueRef emit_processor_word(Codegen *g, int64_t index) {
    enum { MODEL_WORDS = 4 };
    bool is_further = index >= MODEL_WORDS;
    LLVMValueRef words = symbol_import(g, is_further ? "__cpu_features2" : "__cpu_model");
    int64_t offset = 4 * (is_further ? index - MODEL_WORDS : index);
    return ir_load(g, g->i32, constant_byte_offset(g, words, offset), 4);
}

// ---- Making values fit ----

static bool is_flags(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
           LLVMGetElementType(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

LLVMValueRef x86_fit(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
    LLVMTypeRef own = LLVMTypeOf(value);
    if (own == type) return value;
    if (is_flags(own))
        return x86_fit(
            g, LLVMBuildBitCast(g->builder, value, LLVMIntTypeInContext(g->context, lanes_of(value)), ""),
            type, false);
    bool is_integer = ir_is_type(value, LLVMIntegerTypeKind);
    if (is_integer && is_flags(type)) return x86_mask_lanes(g, value, LLVMGetVectorSize(type));
    if (is_integer && LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return LLVMBuildIntCast2(g->builder, value, type, is_signed, "");
    bool are_vectors = ir_is_type(value, LLVMVectorTypeKind) && LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    return are_vectors && ir_size_of(g, own) == ir_size_of(g, type)
               ? LLVMBuildBitCast(g->builder, value, type, "")
               : NULL;
}

LLVMValueRef x86_mask_lanes(Codegen *g, LLVMValueRef mask, unsigned count) {
    mask = LLVMBuildIntCast2(g->builder, mask, LLVMIntTypeInContext(g->context, count), false, "");
    return LLVMBuildBitCast(g->builder, mask, LLVMVectorType(g->i1, count), "");
}

LLVMValueRef x86_select(Codegen *g, LLVMValueRef mask, LLVMValueRef chosen, LLVMValueRef other) {
    other = LLVMBuildBitCast(g->builder, other, LLVMTypeOf(chosen), "");
    return LLVMBuildSelect(g->builder, x86_mask_lanes(g, mask, lanes_of(chosen)), chosen, other, "");
}

// ---- Calls ----

static void refuse(const BuiltinSite *site, const char *problem) {
    lowering_error(site->g, site->call->location, "%s '%s'", problem, site->call->decl->name->text);
}

static const char *name_part(const BuiltinSite *site, char letter) {
    Arena *arena = site->g->arena;
    size_t length = strlen(site->name);
    if (letter == 'n')
        return arena_format(arena, "%.*s.%s", (int)length - 2, site->name, site->name + length - 2);
    const Type *first = site->count ? site->call->arguments.items[0]->type : site->call->type;
    const Type *lane = first->kind == TYPE_VECTOR ? first->base : first;
    if (letter == 'w') return arena_format(arena, "%d", (int)type_size(first) * 8);
    if (site->row->form == X86_CALL_BY_SIGN) return type_is_signed(lane) ? "s" : "u";
    if (type_is_floating(lane)) return type_size(lane) == 4 ? "ps" : "pd";
    return type_size(lane) == 4 ? "d" : "q";
}

static const char *callee_name(const BuiltinSite *site) {
    Text name = {.arena = site->g->arena};
    for (const char *next = site->row->callee; *next; next++)
        text_append(&name, *next == '%' ? name_part(site, *++next) : (char[]){*next, 0});
    return text_string(&name);
}

// LLVM gives up, without a location, on an instruction that the function may not use.
static bool has_features(const BuiltinSite *site, const char *callee) {
    static const struct {
        const char *features, *patterns[5];
    } needs[] = {{"+sse3", {"sse3.*"}},
                 {"+ssse3", {"ssse3.*"}},
                 {"+sse4.1", {"sse41.*"}},
                 {"+sse4.2", {"sse42.p*"}},
                 {"+crc32", {"sse42.crc*"}},
                 {"+avx", {"avx.*"}},
                 {"+avx2", {"avx2.*"}},
                 {"+avx512f", {"avx512.*"}},
                 {"+avx512vl", {"avx512.*.128", "avx512.*.256", "avx512.*3[ds]iv*"}},
                 {"+avx512dq", {"avx512.*range.*", "avx512.*reduce.*", "avx512.*fpclass.*", "avx512.*qq*"}},
                 {"+avx512bw", {"avx512.*.[bw].*", "avx512.*.wb.*", "avx512.*sad*", "avx512.pack*"}},
                 {"+avx512cd", {"avx512.conflict.*"}},
                 {"+fma", {"fma.*"}},
                 {"+f16c", {"vcvtps2ph*"}},
                 {"+aes", {"aesni.*"}},
                 {"+pclmul", {"pclmulqdq*"}},
                 {"+sha", {"sha*"}},
                 {"+bmi", {"bmi.bextr*"}},
                 {"+bmi2", {"bmi.bzhi*", "bmi.p*"}}};
    const char *rest = after_prefix(callee, "llvm.x86.");
    if (!rest || after_prefix(rest, "avx512.vpdp")) return true; // AVX-VNNI has these too
    FeatureSet needed = 0;
    for (size_t i = 0; i < ARRAY_LENGTH(needs); i++) {
        for (const char *const *pattern = needs[i].patterns; *pattern; pattern++)
            if (fnmatch(*pattern, rest, 0) == 0) needed |= features_of(&machine_x86_64, needs[i].features);
    }
    return require_features(site->g, needed, site->call->decl->name->text, site->call->location);
}

static bool must_be_constant(LLVMValueRef function, unsigned index) {
    return LLVMGetEnumAttributeAtIndex(function, index + 1, ir_attribute_kind("immarg"));
}

LLVMValueRef x86_call(const BuiltinSite *site, LLVMTypeRef *overloads, unsigned overload_count,
                      LLVMValueRef *values, unsigned count) {
    Codegen *g = site->g;
    const char *name = callee_name(site);
    if (!LLVMLookupIntrinsicID(name, strlen(name))) return refuse(site, "invalid arguments to"), NULL;
    LLVMValueRef function = ir_declare_intrinsic(g, name, overloads, overload_count);
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (LLVMCountParams(function) != count) return refuse(site, "wrong number of arguments to"), NULL;
    LLVMValueRef *fitted = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        bool is_signed = values == site->values && i < site->count &&
                         type_is_integral(site->call->arguments.items[i]->type) &&
                         type_is_signed(site->call->arguments.items[i]->type);
        fitted[i] = x86_fit(g, values[i], LLVMTypeOf(LLVMGetParam(function, i)), is_signed);
        if (!fitted[i]) return refuse(site, "invalid arguments to"), NULL;
        if (must_be_constant(function, i) && !LLVMIsAConstantInt(fitted[i]))
            return refuse(site, "a constant integer must be passed to"), NULL;
    }
    return has_features(site, name) ? LLVMBuildCall2(g->builder, type, function, fitted, count, "") : NULL;
}

static LLVMValueRef call_plainly(const BuiltinSite *site) {
    return x86_call(site, NULL, 0, site->values, site->count);
}

static LLVMValueRef call_on_first(const BuiltinSite *site) {
    return x86_call(site, (LLVMTypeRef[]){LLVMTypeOf(site->values[0])}, 1, site->values, site->count);
}

static LLVMValueRef call_with_false(const BuiltinSite *site) {
    return x86_call(site, (LLVMTypeRef[]){LLVMTypeOf(site->values[0])}, 1,
                    VALUES(site->values[0], LLVMConstNull(site->g->i1)));
}

static LLVMValueRef call_storing(const BuiltinSite *site) {
    Codegen *g = site->g;
    unsigned stored = site->row->form == X86_CALL_STORING_SECOND;
    LLVMValueRef pair = x86_call(site, NULL, 0, site->values, site->count - 1);
    if (!pair) return NULL;
    ir_store(g, LLVMBuildExtractValue(g->builder, pair, stored, ""), site->values[site->count - 1], 1);
    return LLVMBuildExtractValue(g->builder, pair, !stored, "");
}

// Intel defines these as a tree of halves, which is what LLVM makes of them once it may reorder.
static LLVMValueRef reduce_floating(const BuiltinSite *site) {
    LLVMValueRef value = x86_call(site, (LLVMTypeRef[]){LLVMTypeOf(site->values[1])}, 1, site->values, 2);
    if (value) LLVMSetFastMathFlags(value, LLVMFastMathAllowReassoc);
    return value;
}

static LLVMValueRef compare_as_named(const BuiltinSite *site) {
    static const char *const predicates[] = {"eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"};
    for (int i = 0; i < (int)ARRAY_LENGTH(predicates); i++) {
        if (after_prefix(site->name + strlen("cmp"), predicates[i]))
            return x86_call(site, NULL, 0, VALUES(site->values[0], site->values[1], ir_i32(site->g, i)));
    }
    return refuse(site, "there is no builtin"), NULL;
}

// ---- Plain operations on vectors ----

static LLVMValueRef lane_number(const BuiltinSite *site) {
    return ir_i32(site->g, (int64_t)(LLVMConstIntGetZExtValue(site->values[site->count - 1]) %
                                     lanes_of(site->values[0])));
}

static LLVMValueRef get_lane(const BuiltinSite *site) {
    return LLVMBuildExtractElement(site->g->builder, site->values[0], lane_number(site), "");
}

static LLVMValueRef set_lane(const BuiltinSite *site) {
    Expr *const *arguments = site->call->arguments.items;
    LLVMValueRef lane = emit_convert(site->g, site->values[1], arguments[1]->type, arguments[0]->type->base);
    return LLVMBuildInsertElement(site->g->builder, site->values[0], lane, lane_number(site), "");
}

static LLVMValueRef select_lanes(const BuiltinSite *site) {
    LLVMValueRef mask = site->values[0];
    if (site->row->form == X86_SELECT_FIRST_LANE)
        mask = LLVMBuildOr(site->g->builder, mask, ir_constant_like(mask, ~1), "");
    return x86_select(site->g, mask, site->values[1], site->values[2]);
}

// Not `<` on the lanes' own type, which may be unsigned.
static LLVMValueRef mask_of_signs(const BuiltinSite *site) {
    return LLVMBuildICmp(site->g->builder, LLVMIntSLT, site->values[0],
                         LLVMConstNull(LLVMTypeOf(site->values[0])), "");
}

static LLVMValueRef lanes_of_mask(const BuiltinSite *site) {
    Codegen *g = site->g;
    return LLVMBuildSExt(g->builder, x86_mask_lanes(g, site->values[0], (unsigned)site->call->type->count),
                         llvm_value_type(g, site->call->type), "");
}

static LLVMValueRef multiply_even(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMTypeRef wide = llvm_value_type(g, site->call->type);
    LLVMValueRef half = emit_splat(g, ir_i64(g, 32), LLVMGetVectorSize(wide)), factors[2];
    for (int i = 0; i < 2; i++) {
        LLVMValueRef raised =
            LLVMBuildShl(g->builder, LLVMBuildBitCast(g->builder, site->values[i], wide, ""), half, "");
        factors[i] =
            (after_prefix(site->name, "pmulu") ? LLVMBuildLShr : LLVMBuildAShr)(g->builder, raised, half, "");
    }
    return LLVMBuildMul(g->builder, factors[0], factors[1], "");
}

static LLVMValueRef rotate(const BuiltinSite *site) {
    LLVMValueRef vector = site->values[0];
    LLVMTypeRef type = LLVMTypeOf(vector);
    LLVMValueRef count =
        LLVMBuildIntCast2(site->g->builder, site->values[1], LLVMGetElementType(type), false, "");
    return x86_call(site, &type, 1, VALUES(vector, vector, emit_splat(site->g, count, lanes_of(vector))));
}

static LLVMValueRef stream(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef pointer = site->values[site->count - 1], one = ir_i32(g, 1);
    LLVMTypeRef type = site->count == 1 ? llvm_value_type(g, site->call->type) : LLVMTypeOf(site->values[0]);
    // Of these instructions, only those for whole vector registers demand alignment.
    unsigned size = (unsigned)ir_size_of(g, type), align = size >= 16 ? size : 1;
    LLVMValueRef access =
        site->count == 1 ? ir_load(g, type, pointer, align) : ir_store(g, site->values[0], pointer, align);
    ir_set_metadata(g, access, "nontemporal",
                    LLVMMDNodeInContext2(g->context, (LLVMMetadataRef[]){LLVMValueAsMetadata(one)}, 1));
    return access;
}

// ---- The table ----

// The arguments that a form takes: v a vector, w one as wide as the first, i an integer, k a constant one, p
// a pointer, x anything. They may end at a `|`. Null leaves it all to the callee.
static const struct {
    FormLowering *lower;
    const char *arguments, *other_arguments;
} forms[X86_FORM_COUNT] = {
    [X86_CALL] = {call_plainly, NULL, NULL},
    [X86_CALL_ON] = {call_on_first, "x|x|x", NULL},
    [X86_CALL_BY_SIGN] = {call_on_first, "v|w", NULL},
    [X86_CALL_WITH_FALSE] = {call_with_false, "x", NULL},
    [X86_CALL_STORING_FIRST] = {call_storing, NULL, NULL},
    [X86_CALL_STORING_SECOND] = {call_storing, NULL, NULL},
    [X86_REDUCE_FLOATING] = {reduce_floating, "xv", NULL},
    [X86_FIXED_COMPARE] = {compare_as_named, "vw", NULL},
    [X86_BLEND] = {x86_rearrange, "vwk", NULL},
    [X86_SHUFFLE_FOURS] = {x86_rearrange, "vk", "vwk"},
    [X86_SHUFFLE_PAIRS] = {x86_rearrange, "vk", "vwk"},
    [X86_SHUFFLE_LOW_WORDS] = {x86_rearrange, "vk", NULL},
    [X86_SHUFFLE_HIGH_WORDS] = {x86_rearrange, "vk", NULL},
    [X86_SHIFT_BYTES_LEFT] = {x86_rearrange, "vk", NULL},
    [X86_SHIFT_BYTES_RIGHT] = {x86_rearrange, "vk", NULL},
    [X86_ALIGN_BYTES] = {x86_rearrange, "vwk", NULL},
    [X86_ALIGN_LANES] = {x86_rearrange, "vwk", NULL},
    [X86_SHUFFLE_HALVES] = {x86_rearrange, "vwk", NULL},
    [X86_SHUFFLE_QUARTERS] = {x86_rearrange, "vwk", NULL},
    [X86_EXTRACT_PART] = {x86_extract_part, "vk|vi", NULL},
    [X86_INSERT_PART] = {x86_insert_part, "vvk", NULL},
    [X86_GET_LANE] = {get_lane, "vk", NULL},
    [X86_SET_LANE] = {set_lane, "vik", NULL},
    [X86_SELECT] = {select_lanes, "ivv", NULL},
    [X86_SELECT_FIRST_LANE] = {select_lanes, "ivv", NULL},
    [X86_COMPARE] = {x86_compare, "vwki", NULL},
    [X86_CLASSIFY] = {x86_classify, "vki", NULL},
    [X86_TERNARY] = {x86_ternary, "vwwki", NULL},
    [X86_CONVERT] = {x86_convert, "vvi|k", NULL},
    [X86_FUSED] = {x86_fused, "vwwik", NULL},
    [X86_MASK_OF_SIGNS] = {mask_of_signs, "v", NULL},
    [X86_LANES_OF_MASK] = {lanes_of_mask, "i", NULL},
    [X86_OF_MASKS] = {x86_of_masks, "i|i", NULL},
    [X86_MULTIPLY_EVEN] = {multiply_even, "vw", NULL},
    [X86_ROTATE] = {rotate, "vi", NULL},
    [X86_MASKED_LOAD] = {x86_masked_access, "pvi", NULL},
    [X86_MASKED_STORE] = {x86_masked_access, "pvi", NULL},
    [X86_STREAM_LOAD] = {stream, "p", NULL},
    [X86_STREAM_STORE] = {stream, "xp", NULL},
};

static bool is_of_kind(const BuiltinSite *site, LLVMValueRef value, char kind) {
    switch (kind) {
    case 'v': return ir_is_type(value, LLVMVectorTypeKind);
    case 'w':
        return is_of_kind(site, value, 'v') &&
               ir_size_of(site->g, LLVMTypeOf(value)) == ir_size_of(site->g, LLVMTypeOf(site->values[0]));
    case 'i': return ir_is_type(value, LLVMIntegerTypeKind);
    case 'k': return LLVMIsAConstantInt(value);
    case 'p': return ir_is_type(value, LLVMPointerTypeKind);
    default: return kind == 'x';
    }
}

static bool takes(const BuiltinSite *site, const char *kinds) {
    for (unsigned i = 0; kinds && i < site->count; i++) {
        kinds += *kinds == '|';
        if (!is_of_kind(site, site->values[i], *kinds++)) return false;
    }
    return kinds && (!*kinds || *kinds == '|');
}

LLVMValueRef x86_64_emit_builtin(Codegen *g, const Expr *call, LLVMValueRef *values) {
    const char *name = call->decl->name->text;
    BuiltinSite site = {
        g, call, x86_64_find_builtin(name), after_prefix(name, X86_PREFIX), values, call->arguments.count};
    if (site.row->find_test) return emit_processor_word(g, LLVMConstIntGetSExtValue(values[0]));
    if (!site.name) return ir_call(g, site.row->callee, g->i32, NULL, 0);
    const char *kinds = forms[site.row->form].arguments;
    LLVMValueRef result = NULL;
    if (!kinds || takes(&site, kinds) || takes(&site, forms[site.row->form].other_arguments))
        result = forms[site.row->form].lower(&site);
    else
        refuse(&site, strchr(kinds, 'k') ? "a constant integer must be passed to" : "invalid arguments to");
    if (call->type->kind == TYPE_VOID) return NULL;
    LLVMTypeRef type = llvm_value_type(g, call->type);
    result = result ? x86_fit(g, result, type, false) : NULL;
    return result ? result : LLVMGetPoison(type);
}
