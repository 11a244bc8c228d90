// PTX's integer arithmetic, logic and comparisons.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

static bool is(const PtxInstruction *in, const char *opcode) { return strcmp(in->opcode, opcode) == 0; }

static bool is_signed(const PtxInstruction *in) { return in->type->kind == 's'; }

static LLVMValueRef operate(PtxInstruction *in, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    return LLVMBuildBinOp(in->builder, opcode, a, b, "");
}

static LLVMValueRef with_number(PtxInstruction *in, LLVMOpcode opcode, LLVMValueRef a, int64_t number) {
    return operate(in, opcode, a, ir_constant_like(a, number));
}

static LLVMValueRef resize(PtxInstruction *in, LLVMValueRef value, unsigned width, bool by_sign) {
    return LLVMBuildIntCast2(in->builder, value, ptx_integer_type(in, width), by_sign, "");
}

static LLVMValueRef choose(PtxInstruction *in, LLVMValueRef condition, LLVMValueRef a, LLVMValueRef b) {
    return LLVMBuildSelect(in->builder, condition, a, b, "");
}

static LLVMValueRef compare(PtxInstruction *in, LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b) {
    return LLVMBuildICmp(in->builder, predicate, a, b, "");
}

// ---- Sums and products ----

// The flag outlives an asm statement, since programs put `add.cc` and `addc` in separate ones.
static LLVMValueRef carry_flag(PtxInstruction *in) {
    return cpu_thread_local(in->g, CPU_CARRY_SYMBOL, in->g->i8, true);
}

static LLVMValueRef add_with_carry(PtxInstruction *in, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    bool takes_carry = is(in, "addc") || is(in, "subc") || is(in, "madc");
    bool gives_carry = ptx_take(in, "cc");
    if (ptx_take(in, "sat"))
        return ir_intrinsic_on(in->g, opcode == LLVMAdd ? "llvm.sadd.sat" : "llvm.ssub.sat", VALUES(a, b));
    if (!takes_carry && !gives_carry) return operate(in, opcode, a, b);

    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(a));
    LLVMValueRef sum = operate(in, opcode, resize(in, a, 2 * width, false), resize(in, b, 2 * width, false));
    if (takes_carry)
        sum = operate(in, opcode, sum,
                      resize(in, ir_load(in->g, in->g->i8, carry_flag(in), 1), 2 * width, false));
    LLVMValueRef carry = resize(in, with_number(in, LLVMLShr, sum, width), 1, false);
    if (gives_carry) ir_store(in->g, resize(in, carry, 8, false), carry_flag(in), 1);
    return resize(in, sum, width, false);
}

static void translate_sum(PtxInstruction *in) {
    LLVMOpcode opcode = in->opcode[0] == 'a' ? LLVMAdd : LLVMSub;
    ptx_result(in, add_with_carry(in, opcode, ptx_source(in, 1), ptx_source(in, 2)));
}

static void translate_product(PtxInstruction *in) {
    bool is_24_bit = strstr(in->opcode, "24");
    unsigned width = in->type->width;
    LLVMValueRef factors[] = {ptx_source(in, 1), ptx_source(in, 2)}, product;
    in->has_failed |= is_24_bit && width != 32;
    if (ptx_take(in, is_24_bit ? "lo" : "hi")) {
        product = ptx_operate(in, ptx_operation(in, is_24_bit ? DEVICE_MULTIPLY_24 : DEVICE_MULTIPLY_HIGH),
                              factors, 2);
    } else {
        for (unsigned i = 0; i < 2; i++)
            factors[i] =
                resize(in, resize(in, factors[i], is_24_bit ? 24 : width, false), 2 * width, is_signed(in));
        product = with_number(in, LLVMLShr, operate(in, LLVMMul, factors[0], factors[1]), is_24_bit ? 16 : 0);
        if (ptx_take(in, "wide"))
            width *= 2;
        else
            in->has_failed |= !ptx_take(in, is_24_bit ? "hi" : "lo");
    }
    product = resize(in, product, width, false);
    if (after_prefix(in->opcode, "mad")) {
        Format sum_type = {.kind = in->type->kind, .width = width, .lanes = 1};
        product = add_with_carry(in, LLVMAdd, product, ptx_read(in, ptx_operand(in, 3), &sum_type));
    }
    ptx_result(in, product);
}

// What a division by zero gives is unspecified, but it doesn't trap. Nor can the wider type overflow.
static void translate_division(PtxInstruction *in) {
    unsigned width = in->type->width;
    LLVMValueRef a = resize(in, ptx_source(in, 1), 2 * width, is_signed(in));
    LLVMValueRef b = resize(in, ptx_source(in, 2), 2 * width, is_signed(in));
    b = choose(in, LLVMBuildIsNull(in->builder, b, ""), ir_constant_like(b, 1), b);
    ptx_result(in, resize(in, operate(in, is(in, "div") ? LLVMSDiv : LLVMSRem, a, b), width, false));
}

static void translate_extreme(PtxInstruction *in) {
    static const char *const names[2][2] = {{"llvm.umax", "llvm.umin"}, {"llvm.smax", "llvm.smin"}};
    ptx_result(in, ir_intrinsic_on(in->g, names[is_signed(in)][is(in, "min")],
                                   VALUES(ptx_source(in, 1), ptx_source(in, 2))));
}

// ---- Bits ----

static void translate_unary(PtxInstruction *in) {
    LLVMValueRef a = ptx_source(in, 1);
    LLVMValueRef always_defined = LLVMConstNull(in->g->i1);
    if (is(in, "neg")) a = LLVMBuildNeg(in->builder, a, "");
    if (is(in, "not")) a = LLVMBuildNot(in->builder, a, "");
    if (is(in, "cnot")) a = LLVMBuildIsNull(in->builder, a, "");
    if (is(in, "abs")) a = ir_intrinsic_on(in->g, "llvm.abs", VALUES(a, always_defined));
    if (is(in, "clz")) a = ir_intrinsic_on(in->g, "llvm.ctlz", VALUES(a, always_defined));
    if (is(in, "popc")) a = ir_intrinsic_on(in->g, "llvm.ctpop", VALUES(a));
    if (is(in, "brev")) a = ir_intrinsic_on(in->g, "llvm.bitreverse", VALUES(a));
    ptx_result(in, a);
}

static void translate_logic(PtxInstruction *in) {
    LLVMOpcode opcode = is(in, "and") ? LLVMAnd : is(in, "or") ? LLVMOr : LLVMXor;
    ptx_result(in, operate(in, opcode, ptx_source(in, 1), ptx_source(in, 2)));
}

// Each bit of the table enables one combination of the three inputs.
static void translate_lookup_logic(PtxInstruction *in) {
    LLVMValueRef result = ir_i32(in->g, 0);
    for (unsigned row = 0; row < 8; row++) {
        LLVMValueRef term =
            resize(in, resize(in, with_number(in, LLVMLShr, ptx_word(in, 4), row), 1, false), 32, true);
        for (unsigned input = 0; input < 3; input++) {
            LLVMValueRef bits = ptx_word(in, 1 + input);
            term =
                operate(in, LLVMAnd, term, row & (4U >> input) ? bits : LLVMBuildNot(in->builder, bits, ""));
        }
        result = operate(in, LLVMOr, result, term);
    }
    ptx_result(in, result);
}

static void translate_shift(PtxInstruction *in) {
    LLVMOpcode opcode = is(in, "shl") ? LLVMShl : is_signed(in) ? LLVMAShr : LLVMLShr;
    ptx_result(in, cpu_clamped_shift(in->g, opcode, ptx_source(in, 1), ptx_word(in, 2)));
}

static void translate_funnel_shift(PtxInstruction *in) {
    LLVMValueRef count = ptx_word(in, 3);
    if (!ptx_take(in, "clamp") && ptx_take(in, "wrap")) count = with_number(in, LLVMAnd, count, 31);
    ptx_result(in, ptx_operate(in, ptx_operation(in, DEVICE_FUNNEL_SHIFT),
                               VALUES(ptx_word(in, 1), ptx_word(in, 2), count)));
}

static LLVMValueRef low_byte(PtxInstruction *in, unsigned position) {
    return with_number(in, LLVMAnd, ptx_word(in, position), 0xff);
}

static LLVMValueRef low_bits_set(PtxInstruction *in, LLVMValueRef count) {
    LLVMValueRef ones = LLVMConstAllOnes(ptx_integer_type(in, in->type->width));
    return LLVMBuildNot(in->builder, cpu_clamped_shift(in->g, LLVMShl, ones, count), "");
}

static void translate_extract(PtxInstruction *in) {
    LLVMValueRef length = low_byte(in, 3);
    LLVMValueRef moved =
        cpu_clamped_shift(in->g, is_signed(in) ? LLVMAShr : LLVMLShr, ptx_source(in, 1), low_byte(in, 2));
    LLVMValueRef mask = low_bits_set(in, length);
    LLVMValueRef field = operate(in, LLVMAnd, moved, mask);
    if (is_signed(in)) {
        LLVMValueRef sign = operate(in, LLVMXor, mask, with_number(in, LLVMLShr, mask, 1));
        field = operate(in, LLVMSub, operate(in, LLVMXor, field, sign), sign);
    }
    ptx_result(in, field);
}

static void translate_insert(PtxInstruction *in) {
    LLVMValueRef start = low_byte(in, 3);
    LLVMValueRef mask = cpu_clamped_shift(in->g, LLVMShl, low_bits_set(in, low_byte(in, 4)), start);
    LLVMValueRef field =
        operate(in, LLVMAnd, cpu_clamped_shift(in->g, LLVMShl, ptx_source(in, 1), start), mask);
    LLVMValueRef kept = operate(in, LLVMAnd, ptx_source(in, 2), LLVMBuildNot(in->builder, mask, ""));
    ptx_result(in, operate(in, LLVMOr, kept, field));
}

// The highest bit that differs from the sign.
static void translate_find_highest(PtxInstruction *in) {
    int64_t last = in->type->width - 1;
    LLVMValueRef a = ptx_source(in, 1);
    if (is_signed(in)) a = operate(in, LLVMXor, a, with_number(in, LLVMAShr, a, last));
    LLVMValueRef above =
        resize(in, ir_intrinsic_on(in->g, "llvm.ctlz", VALUES(a, LLVMConstNull(in->g->i1))), 32, false);
    LLVMValueRef found = ptx_take(in, "shiftamt") ? above : operate(in, LLVMSub, ir_i32(in->g, last), above);
    ptx_result(in, choose(in, LLVMBuildIsNull(in->builder, a, ""), ir_i32(in->g, -1), found));
}

// ---- Comparisons and choices ----

void ptx_finish_comparison(PtxInstruction *in, LLVMValueRef holds) {
    static const LLVMOpcode opcodes[] = {LLVMAnd, LLVMOr, LLVMXor};
    LLVMValueRef fails = LLVMBuildNot(in->builder, holds, "");
    int combination = ptx_take_any(in, (const char *const[]){"and", "or", "xor", NULL});
    if (combination >= 0) {
        LLVMValueRef other = ptx_predicate(in, 3);
        holds = operate(in, opcodes[combination], holds, other);
        fails = operate(in, opcodes[combination], fails, other);
    }
    if (is(in, "setp")) {
        ptx_result_pair(in, holds, fails);
        return;
    }
    LLVMValueRef ones = resize(in, holds, in->type->width, true);
    if (in->type->kind != 'f') {
        ptx_result(in, ones);
        return;
    }
    // The bits of 1.0 are all of the exponent but its highest.
    unsigned fraction_bits = in->type->width - 1 - in->type->exponent_bits;
    in->has_failed |= in->type->lanes > 1;
    ptx_result(in, with_number(in, LLVMAnd, ones,
                               ((INT64_C(1) << (in->type->exponent_bits - 1)) - 1) << fraction_bits));
}

static void translate_comparison(PtxInstruction *in) {
    static const char *const names[] = {"eq", "ne", "lo", "ls", "hi", "hs", "lt", "le", "gt", "ge", NULL};
    static const LLVMIntPredicate predicates[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntULT, LLVMIntULE, LLVMIntUGT,
                                                  LLVMIntUGE, LLVMIntSLT, LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
    const Format *type = is(in, "set") ? in->types[1] : in->type;
    int relation = ptx_take_any(in, names);
    if (relation < 0) {
        in->has_failed = true;
        return;
    }
    if (relation >= 6 && type->kind != 's') relation -= 4;
    ptx_finish_comparison(in, compare(in, predicates[relation], ptx_read(in, ptx_operand(in, 1), type),
                                      ptx_read(in, ptx_operand(in, 2), type)));
}

static void translate_select(PtxInstruction *in) {
    ptx_result(in, choose(in, ptx_predicate(in, 3), ptx_source(in, 1), ptx_source(in, 2)));
}

static void translate_select_by_sign(PtxInstruction *in) {
    const Format *type = in->types[1] ? in->types[1] : in->type;
    LLVMValueRef c = ptx_read(in, ptx_operand(in, 3), type);
    LLVMValueRef is_positive = compare(in, LLVMIntSGE, c, ir_constant_like(c, 0));
    if (type->kind == 'f') {
        c = ptx_read_exactly(in, 3, type, false);
        is_positive = LLVMBuildFCmp(in->builder, LLVMRealOGE, c, LLVMConstNull(LLVMTypeOf(c)), "");
    }
    ptx_result(in, choose(in, is_positive, ptx_source(in, 1), ptx_source(in, 2)));
}

const PtxOpcode ptx_integer_opcodes[] = {
    {"mov", translate_unary, "busfp", 0},
    {"add", translate_sum, "us", 0},
    {"addc", translate_sum, "us", 0},
    {"sub", translate_sum, "us", 0},
    {"subc", translate_sum, "us", 0},
    {"mul", translate_product, "us", 0},
    {"mul24", translate_product, "us", 0},
    {"mad", translate_product, "us", 0},
    {"madc", translate_product, "us", 0},
    {"mad24", translate_product, "us", 0},
    {"div", translate_division, "us", 0},
    {"rem", translate_division, "us", 0},
    {"min", translate_extreme, "us", 0},
    {"max", translate_extreme, "us", 0},
    {"sad", ptx_translate_plainly, "us", DEVICE_ADD_DISTANCE},
    {"dp2a", ptx_translate_plainly, "us", DEVICE_DOT_PRODUCT_2},
    {"dp4a", ptx_translate_plainly, "us", DEVICE_DOT_PRODUCT_4},
    {"abs", translate_unary, "s", 0},
    {"neg", translate_unary, "s", 0},
    {"not", translate_unary, "bp", 0},
    {"cnot", translate_unary, "b", 0},
    {"clz", translate_unary, "b", 0},
    {"popc", translate_unary, "b", 0},
    {"brev", translate_unary, "b", 0},
    {"and", translate_logic, "bp", 0},
    {"or", translate_logic, "bp", 0},
    {"xor", translate_logic, "bp", 0},
    {"lop3", translate_lookup_logic, "b", 0},
    {"shl", translate_shift, "b", 0},
    {"shr", translate_shift, "bus", 0},
    {"shf", translate_funnel_shift, "b", 0},
    {"prmt", ptx_translate_plainly, "b", DEVICE_PERMUTE},
    {"bfe", translate_extract, "us", 0},
    {"bfi", translate_insert, "b", 0},
    {"bfind", translate_find_highest, "us", 0},
    {"fns", ptx_translate_plainly, "b", DEVICE_FIND_NTH_SET},
    {"setp", translate_comparison, "bus", 0},
    {"set", translate_comparison, "bus", 0},
    {"selp", translate_select, "busf", 0},
    {"slct", translate_select_by_sign, "busf", 0},
    {0},
};
