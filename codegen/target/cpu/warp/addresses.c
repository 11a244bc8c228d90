// Takes each varying address apart into what all lanes share and a pattern of offsets. Nothing is assumed of
// a pattern: the code tests whether it has the stride that was guessed.
#include "codegen/target/cpu/warp/warp.h"

#include <llvm-c/Target.h>

enum { MOST_TERMS = 8 };

typedef struct Analysis {
    Widener *w;
    Map sequence; // each instruction's place in the warp's order, from 1
    Map strides;
    Map element_sizes; // of the private arrays whose lanes lie side by side
    Address address;
    Terms varying;
} Analysis;

int address_position(LLVMValueRef instruction) {
    if (LLVMIsAStoreInst(instruction)) return 1;
    return LLVMIsALoadInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
                   LLVMIsAAtomicCmpXchgInst(instruction)
               ? 0
               : -1;
}

// Addresses wrap.
static int64_t product(int64_t left, int64_t right) { return (int64_t)((uint64_t)left * (uint64_t)right); }
static int64_t sum(int64_t left, int64_t right) { return (int64_t)((uint64_t)left + (uint64_t)right); }

static unsigned width_of(LLVMValueRef value) {
    return ir_is_type(value, LLVMPointerTypeKind) ? 64 : LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

static int64_t extended(LLVMValueRef constant, bool is_unsigned) {
    return is_unsigned ? (int64_t)LLVMConstIntGetZExtValue(constant) : LLVMConstIntGetSExtValue(constant);
}

// ---- Taking apart ----

// Whether the operation gives the same on operands that are extended first.
static bool is_exact(Term term) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(term.value);
    if (opcode == LLVMOr) return LLVMGetIsDisjoint(term.value);
    if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMShl) return false;
    return width_of(term.value) == 64 || (term.is_unsigned ? LLVMGetNUW(term.value) : LLVMGetNSW(term.value));
}

static void add_term(Analysis *analysis, Term term);

static bool add_operands(Analysis *analysis, Term term) {
    const WarpPlan *plan = analysis->w->plan;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(term.value);
    bool is_full = width_of(term.value) == 64;
    if (opcode == LLVMZExt || (opcode == LLVMSExt && (is_full || !term.is_unsigned))) {
        add_term(analysis, (Term){LLVMGetOperand(term.value, 0), term.scale,
                                  .is_unsigned = opcode == LLVMZExt && !LLVMGetNNeg(term.value)});
        return true;
    }
    if (!is_exact(term) || analysis->varying.count > MOST_TERMS) return false;
    Term left = {LLVMGetOperand(term.value, 0), term.scale, .is_unsigned = term.is_unsigned}, right = left;
    right.value = LLVMGetOperand(term.value, 1);
    if (opcode == LLVMMul || opcode == LLVMShl) {
        if (!LLVMIsAConstantInt(right.value)) return false;
        int64_t factor = extended(right.value, term.is_unsigned);
        left.scale = product(left.scale, opcode == LLVMMul ? factor : (int64_t)(1ULL << (factor & 63)));
    } else {
        if (!is_full && is_varying(plan, left.value) && is_varying(plan, right.value)) return false;
        if (opcode == LLVMSub) right.scale = product(right.scale, -1);
        add_term(analysis, right);
    }
    add_term(analysis, left);
    return true;
}

static void add_term(Analysis *analysis, Term term) {
    Arena *arena = analysis->w->g->arena;
    Address *address = &analysis->address;
    bool is_ordinary = width_of(term.value) <= 64;
    if (is_ordinary && LLVMIsAConstantInt(term.value))
        address->constant =
            sum(address->constant, product(extended(term.value, term.is_unsigned), term.scale));
    else if (!is_varying(analysis->w->plan, term.value))
        list_push(arena, &address->uniform, term);
    else if (!is_ordinary || !add_operands(analysis, term))
        list_push(arena, &analysis->varying, term);
}

static void add_indexes(Analysis *analysis, LLVMValueRef step, int64_t scale) {
    Codegen *g = analysis->w->g;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(step);
    for (int i = 1; i < LLVMGetNumOperands(step); i++) {
        LLVMValueRef index = LLVMGetOperand(step, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned field = (unsigned)LLVMConstIntGetZExtValue(index);
            index = ir_i64(g, (int64_t)LLVMOffsetOfElement(LLVMGetModuleDataLayout(g->module), type, field));
            add_term(analysis, (Term){index, scale, .is_unsigned = false});
            type = type_of_part(type, field);
            continue;
        }
        if (i > 1) type = type_of_part(type, 0);
        add_term(analysis, (Term){index, product(scale, (int64_t)ir_size_of(g, type)), .is_unsigned = false});
    }
}

// ---- Private arrays ----

// Whether the pointer serves only for loads and stores of one size, each aligned to that.
static bool has_one_element_size(Codegen *g, LLVMValueRef pointer, uint64_t *size) {
    each_use(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        if (after_prefix(ir_callee_name(user), "llvm.lifetime.")) continue;
        if (LLVMIsAGetElementPtrInst(user) && has_one_element_size(g, user, size)) continue;
        if (!LLVMIsALoadInst(user) && (!LLVMIsAStoreInst(user) || LLVMGetOperand(user, 0) == pointer))
            return false;
        uint64_t own = ir_size_of(g, LLVMTypeOf(LLVMIsALoadInst(user) ? user : LLVMGetOperand(user, 0)));
        if ((*size && own != *size) || !own || LLVMGetAlignment(user) % own) return false;
        *size = own;
    }
    return true;
}

// Those of other arrays lie one after another.
static void note_private_array(Analysis *analysis, LLVMValueRef array) {
    uint64_t size = 0;
    if (has_one_element_size(analysis->w->g, array, &size))
        map_put(analysis->w->g->arena, &analysis->element_sizes, array, (void *)(uintptr_t)size);
}

static void take_apart(Analysis *analysis, LLVMValueRef pointer) {
    Codegen *g = analysis->w->g;
    const WarpPlan *plan = analysis->w->plan;
    int64_t element = (int64_t)(uintptr_t)map_get(&analysis->element_sizes, ir_base_object(pointer));
    for (; is_varying(plan, pointer) && LLVMIsAGetElementPtrInst(pointer);
         pointer = LLVMGetOperand(pointer, 0))
        add_indexes(analysis, pointer, element ? LANES : 1);
    if (LLVMIsAAllocaInst(pointer)) {
        analysis->address.is_own = element && !analysis->varying.count;
        list_push(g->arena, &analysis->varying,
                  (Term){NULL, element ? element : private_size(g, pointer), .is_unsigned = false});
    } else if (is_varying(plan, pointer)) {
        list_push(g->arena, &analysis->varying, (Term){pointer, 1, .is_unsigned = false});
        return;
    }
    analysis->address.base = pointer;
}

// ---- Patterns ----

static bool are_same_terms(Terms first, Terms second) {
    if (first.count != second.count) return false;
    list_each(term, first) {
        Term other = second.items[term_index];
        if (term.value != other.value || term.scale != other.scale || term.is_unsigned != other.is_unsigned)
            return false;
    }
    return true;
}

static Pattern *find_pattern(Analysis *analysis) {
    Widener *w = analysis->w;
    LLVMValueRef last = w->plan->flow.function;
    list_each(term, analysis->varying) {
        if (term.value && map_get(&analysis->sequence, term.value) > map_get(&analysis->sequence, last))
            last = term.value;
    }
    Pattern *first = map_get(&w->patterns, last);
    for (Pattern *pattern = first; pattern; pattern = pattern->next)
        if (are_same_terms(pattern->terms, analysis->varying)) return pattern;
    Pattern *pattern = arena_new(w->g->arena, Pattern);
    *pattern = (Pattern){.next = first, .terms = analysis->varying};
    for (uint32_t i = 0; i < pattern->terms.count; i++) {
        Term *term = &pattern->terms.items[i];
        term->stride = term->value ? likely_stride(w->plan, &analysis->strides, term->value) : 1;
        bool is_known = term->stride != UNKNOWN_STRIDE && pattern->stride != UNKNOWN_STRIDE;
        pattern->stride =
            is_known ? sum(pattern->stride, product(term->stride, term->scale)) : UNKNOWN_STRIDE;
    }
    map_put(w->g->arena, &w->patterns, last, pattern);
    return pattern;
}

void addresses_analyze(Widener *w) {
    Codegen *g = w->g;
    Analysis analysis = {.w = w};
    list_each(node, w->plan->flow.ordered) {
        each_in_block(instruction, node->block) {
            map_put(g->arena, &analysis.sequence, instruction,
                    (void *)(uintptr_t)(analysis.sequence.count + 1));
            if (LLVMIsAAllocaInst(instruction)) note_private_array(&analysis, instruction);
            int position = address_position(instruction);
            if (position < 0 || !is_varying(w->plan, LLVMGetOperand(instruction, position))) continue;
            analysis.address = (Address){0};
            analysis.varying = (Terms){0};
            take_apart(&analysis, LLVMGetOperand(instruction, position));
            Address *address = arena_new(g->arena, Address);
            *address = analysis.address;
            address->pattern = find_pattern(&analysis);
            map_put(g->arena, &w->addresses, instruction, address);
        }
    }
}
