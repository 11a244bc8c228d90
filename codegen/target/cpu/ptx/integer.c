// PTX's integer arithmetic, logic and comparisons.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

static bool is(const PtxInstruction *in, const char *opcode) { return strcmp(in->opcode, opcode) == 0; }

static bool is_signed(const PtxInstruction *in) { return in->type->kind == 's'; }

static LLVMValueRef operate(PtxInstruction *in, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    return LLVMBuildBinOp(in->builder, opcode, a, b, "");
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
    LLVMValueRef carry = resize(in, ptx_with(in, sum, LLVMLShr, width), 1, false);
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
        product = ptx_with(in, operate(in, LLVMMul, factors[0], factors[1]), LLVMLShr, is_24_bit ? 16 : 0);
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
            resize(in, resize(in, ptx_with(in, ptx_word(in, 4), LLVMLShr, row), 1, false), 32, true);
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
    if (!ptx_take(in, "clamp") && ptx_take(in, "wrap")) count = ptx_with(in, count, LLVMAnd, 31);
    ptx_result(in, ptx_operate(in, ptx_operation(in, DEVICE_FUNNEL_SHIFT),
                               VALUES(ptx_word(in, 1), ptx_word(in, 2), count)));
}

static LLVMValueRef low_byte(PtxInstruction *in, unsigned position) {
    return ptx_with(in, ptx_word(in, position), LLVMAnd, 0xff);
}

static LLVMValueRef low_bits_set(PtxInstruction *in, LLVMValueRef count) {
    LLVMValueRef ones = LLVMConstAllOnes(ptx_integer_type(in, in->type->width));
    return LLVMBuildNot(in->builder, cpu_clamped_shift(in->g, LLVMShl, ones, count), "");
}

static LLVMValueRef low_field(PtxInstruction *in, LLVMValueRef moved, LLVMValueRef length) {
    LLVMValueRef mask = low_bits_set(in, length);
    LLVMValueRef field = operate(in, LLVMAnd, moved, mask);
    if (is_signed(in)) {
        LLVMValueRef sign = operate(in, LLVMXor, mask, ptx_with(in, mask, LLVMLShr, 1));
        field = operate(in, LLVMSub, operate(in, LLVMXor, field, sign), sign);
    }
    return field;
}

static void translate_extract(PtxInstruction *in) {
    LLVMValueRef moved =
        cpu_clamped_shift(in->g, is_signed(in) ? LLVMAShr : LLVMLShr, ptx_source(in, 1), low_byte(in, 2));
    ptx_result(in, low_field(in, moved, low_byte(in, 3)));
}

// Shifts clamp their counts by themselves.
static int64_t take_count_mask(PtxInstruction *in) {
    return !ptx_take(in, "clamp") && ptx_take(in, "wrap") ? 31 : -1;
}

static void translate_extension(PtxInstruction *in) {
    ptx_result(in,
               low_field(in, ptx_source(in, 1), ptx_with(in, ptx_word(in, 2), LLVMAnd, take_count_mask(in))));
}

static void translate_mask(PtxInstruction *in) {
    int64_t mask = take_count_mask(in);
    ptx_result(in, cpu_clamped_shift(in->g, LLVMShl,
                                     low_bits_set(in, ptx_with(in, ptx_word(in, 2), LLVMAnd, mask)),
                                     ptx_with(in, ptx_word(in, 1), LLVMAnd, mask)));
}

// A mode is four selectors of the plain form, of which the operand picks one.
static void translate_permutation(PtxInstruction *in) {
    static const int64_t selectors[] = {0x6543543243213210, 0x0123701267015670, 0x3333222211110000,
                                        0x3333322232113210, 0x3210221011100000, 0x3232101032321010};
    int mode = ptx_take_any(in, (const char *const[]){"f4e", "b4e", "rc8", "ecl", "ecr", "rc16", NULL});
    LLVMValueRef selector = ptx_word(in, 3);
    if (mode >= 0)
        selector =
            operate(in, LLVMLShr, ir_i64(in->g, selectors[mode]),
                    resize(in, ptx_with(in, ptx_with(in, selector, LLVMAnd, 3), LLVMShl, 4), 64, false));
    ptx_result(in, ptx_operate(in, ptx_operation(in, DEVICE_PERMUTE),
                               VALUES(ptx_word(in, 1), ptx_word(in, 2), selector)));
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
    if (is_signed(in)) a = operate(in, LLVMXor, a, ptx_with(in, a, LLVMAShr, last));
    LLVMValueRef above =
        resize(in, ir_intrinsic_on(in->g, "llvm.ctlz", VALUES(a, LLVMConstNull(in->g->i1))), 32, false);
    LLVMValueRef found = ptx_take(in, "shiftamt") ? above : operate(in, LLVMSub, ir_i32(in->g, last), above);
    ptx_result(in, choose(in, LLVMBuildIsNull(in->builder, a, ""), ir_i32(in->g, -1), found));
}

// ---- Comparisons and choices ----

static LLVMValueRef truth_as_number(PtxInstruction *in, LLVMValueRef holds, unsigned width) {
    LLVMValueRef ones = resize(in, holds, width, true);
    if (in->type->kind != 'f') return ones;
    // The bits of 1.0 are all of the exponent but its highest.
    unsigned fraction_bits = in->type->width - 1 - in->type->exponent_bits;
    return ptx_with(in, ones, LLVMAnd, ((INT64_C(1) << (in->type->exponent_bits - 1)) - 1) << fraction_bits);
}

void ptx_finish_comparison(PtxInstruction *in, LLVMValueRef holds, LLVMValueRef upper) {
    static const LLVMOpcode opcodes[] = {LLVMAnd, LLVMOr, LLVMXor};
    LLVMValueRef second = upper ? upper : LLVMBuildNot(in->builder, holds, "");
    int combination = ptx_take_any(in, (const char *const[]){"and", "or", "xor", NULL});
    if (combination >= 0) {
        LLVMValueRef other = ptx_predicate(in, 3);
        holds = operate(in, opcodes[combination], holds, other);
        second = operate(in, opcodes[combination], second, other);
    }
    if (is(in, "setp"))
        ptx_result_pair(in, holds, second);
    else if (upper)
        ptx_result(in,
                   cpu_join_halves(in->g, truth_as_number(in, holds, 16), truth_as_number(in, second, 16)));
    else
        ptx_result(in, truth_as_number(in, holds, in->type->width));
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
    ptx_finish_comparison(in,
                          compare(in, predicates[relation], ptx_read(in, ptx_operand(in, 1), type),
                                  ptx_read(in, ptx_operand(in, 2), type)),
                          NULL);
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
    {"prmt", translate_permutation, "b", 0},
    {"bmsk", translate_mask, "b", 0},
    {"szext", translate_extension, "us", 0},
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
