// AVX-512's builtins that take or give masks.
#include "codegen/target/x86_64/builtin.h"

#include <string.h>

static LLVMValueRef within_mask(Codegen *g, LLVMValueRef flags, LLVMValueRef mask) {
    return flags ? LLVMBuildAnd(g->builder, flags, x86_mask_lanes(g, mask, lanes_of(flags)), "") : NULL;
}

LLVMValueRef x86_compare(const BuiltinSite *site) {
    enum { NEVER = 3, ALWAYS = 7 };
    static const LLVMIntPredicate predicates[2][8] = {
        {LLVMIntEQ, LLVMIntSLT, LLVMIntSLE, LLVMIntNE, LLVMIntNE, LLVMIntSGE, LLVMIntSGT, LLVMIntEQ},
        {LLVMIntEQ, LLVMIntULT, LLVMIntULE, LLVMIntNE, LLVMIntNE, LLVMIntUGE, LLVMIntUGT, LLVMIntEQ}};
    Codegen *g = site->g;
    LLVMValueRef left = site->values[0];
    unsigned control = LLVMConstIntGetZExtValue(site->values[2]) % 8;
    LLVMValueRef right =
        control == NEVER || control == ALWAYS ? left : x86_fit(g, site->values[1], LLVMTypeOf(left), false);
    return within_mask(g, LLVMBuildICmp(g->builder, predicates[*site->name == 'u'][control], left, right, ""),
                       site->values[3]);
}

LLVMValueRef x86_classify(const BuiltinSite *site) {
    return within_mask(site->g, x86_call(site, NULL, 0, site->values, 2), site->values[2]);
}

// What the lanes outside the mask keep is told by the name's last letter.
static LLVMValueRef kept_lanes(const BuiltinSite *site) {
    char last = site->name[strlen(site->name) - 1];
    return last == 'z' ? LLVMConstNull(LLVMTypeOf(site->values[0])) : site->values[last == '3' ? 2 : 0];
}

LLVMValueRef x86_ternary(const BuiltinSite *site) {
    LLVMValueRef result = x86_call(site, NULL, 0, site->values, 4);
    return result ? x86_select(site->g, site->values[4], result, kept_lanes(site)) : NULL;
}

static LLVMValueRef widen_halves(Codegen *g, LLVMValueRef bits, LLVMTypeRef type) {
    unsigned lanes = LLVMGetVectorSize(type);
    LLVMValueRef numbers[] = {ir_i32(g, 0), ir_i32(g, 1), ir_i32(g, 2), ir_i32(g, 3)};
    if (lanes < lanes_of(bits))
        bits = LLVMBuildShuffleVector(g->builder, bits, bits, LLVMConstVector(numbers, ARRAY_LENGTH(numbers)),
                                      "");
    return LLVMBuildFPExt(
        g->builder,
        LLVMBuildBitCast(g->builder, bits, LLVMVectorType(LLVMHalfTypeInContext(g->context), lanes), ""),
        type, "");
}

LLVMValueRef x86_convert(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef source = site->values[0], result;
    LLVMTypeRef types[] = {LLVMTypeOf(site->values[1]), LLVMTypeOf(source)};
    if (site->row->callee)
        result = x86_call(site, types, 2, VALUES(source, site->values[site->count - 1]));
    else
        result = *site->name == 'v' ? widen_halves(g, source, types[0])
                                    : LLVMBuildTrunc(g->builder, source, types[0], "");
    return result ? x86_select(g, site->values[2], result, site->values[1]) : NULL;
}

// A scalar form takes its other lanes from the operand that a clear mask would keep, or else from the first.
LLVMValueRef x86_fused(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef *values = site->values, zero = ir_i32(g, 0), kept = kept_lanes(site);
    LLVMValueRef operands[] = {values[0], values[1], values[2], values[4]};
    bool is_scalar = strstr(site->name, "3_mask");
    for (int i = 0; is_scalar && i < 3; i++)
        operands[i] = LLVMBuildExtractElement(g->builder, operands[i], zero, "");
    if (after_prefix(site->name, "vfmsub")) operands[2] = LLVMBuildFNeg(g->builder, operands[2], "");
    LLVMValueRef result = x86_call(site, NULL, 0, operands, ARRAY_LENGTH(operands));
    if (!result || !is_scalar) return result ? x86_select(g, values[3], result, kept) : NULL;
    result = LLVMBuildSelect(g->builder, LLVMBuildTrunc(g->builder, values[3], g->i1, ""), result,
                             LLVMBuildExtractElement(g->builder, kept, zero, ""), "");
    return LLVMBuildInsertElement(g->builder, kept == values[2] ? kept : values[0], result, zero, "");
}

static LLVMValueRef shift_mask(const BuiltinSite *site) {
    LLVMBuilderRef builder = site->g->builder;
    LLVMValueRef mask = site->values[0],
                 count = LLVMBuildIntCast2(builder, site->values[site->count - 1], site->g->i8, false, "");
    LLVMValueRef fits = LLVMBuildICmp(builder, LLVMIntULT, count,
                                      ir_constant_like(count, LLVMGetIntTypeWidth(LLVMTypeOf(mask))), "");
    LLVMValueRef shifted = (after_prefix(site->name, "kshiftl") ? LLVMBuildShl : LLVMBuildLShr)(
        builder, mask, x86_fit(site->g, count, LLVMTypeOf(mask), false), "");
    return LLVMBuildSelect(builder, fits, shifted, ir_constant_like(mask, 0), "");
}

// These are operations on integers, which LLVM leaves in the mask registers where that pays.
LLVMValueRef x86_of_masks(const BuiltinSite *site) {
    static const struct {
        const char *name;
        LLVMOpcode operation;
        bool inverts_first, inverts_result, tests_zero;
    } rows[] = {{"kadd", LLVMAdd, false, false, false},   {"kandn", LLVMAnd, true, false, false},
                {"kand", LLVMAnd, false, false, false},   {"kortestc", LLVMOr, false, true, true},
                {"kortestz", LLVMOr, false, false, true}, {"kor", LLVMOr, false, false, false},
                {"ktestc", LLVMAnd, true, false, true},   {"ktestz", LLVMAnd, false, false, true},
                {"kxor", LLVMXor, false, false, false},   {"kxnor", LLVMXor, false, true, false},
                {"knot", LLVMAnd, false, true, false},    {"kmov", LLVMAnd, false, false, false}};
    LLVMBuilderRef builder = site->g->builder;
    LLVMValueRef first = site->values[0],
                 last = x86_fit(site->g, site->values[site->count - 1], LLVMTypeOf(first), false);
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) {
        if (!after_prefix(site->name, rows[i].name)) continue;
        LLVMValueRef result =
            LLVMBuildBinOp(builder, rows[i].operation,
                           rows[i].inverts_first ? LLVMBuildNot(builder, first, "") : first, last, "");
        if (rows[i].inverts_result) result = LLVMBuildNot(builder, result, "");
        return rows[i].tests_zero ? LLVMBuildIsNull(builder, result, "") : result;
    }
    if (after_prefix(site->name, "kshift")) return shift_mask(site);
    unsigned half = LLVMGetIntTypeWidth(LLVMTypeOf(first)) / 2;
    LLVMValueRef low = LLVMBuildAnd(builder, last, ir_constant_like(last, (INT64_C(1) << half) - 1), "");
    return LLVMBuildOr(builder, LLVMBuildShl(builder, first, ir_constant_like(first, half), ""), low, "");
}

LLVMValueRef x86_masked_access(const BuiltinSite *site) {
    Codegen *g = site->g;
    LLVMValueRef pointer = site->values[0], vector = site->values[1], mask = site->values[2];
    LLVMTypeRef types[] = {LLVMTypeOf(vector), g->ptr};
    bool loads = site->row->form == X86_MASKED_LOAD,
         is_packed = after_prefix(site->name, "expand") || after_prefix(site->name, "compress");
    LLVMValueRef access = loads ? x86_call(site, types, is_packed ? 1 : 2, VALUES(pointer, mask, vector))
                                : x86_call(site, types, is_packed ? 1 : 2, VALUES(vector, pointer, mask));
    if (access) ir_add_attribute(g, access, loads ? 1 : 2, "align", 1);
    return access;
}
