// Unrolling leaves each copy of an access to work out its own address, and what of that a loop doesn't change
// then waits in registers. Here an address is found from an earlier access's, by a constant or by one stride.
#include "codegen/target/nvptx/linear.h"
#include "codegen/target/nvptx/nvptx.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANCHORS_TRIED = 32 };

// The address of an access. It isn't poison once the access has run.
typedef struct Anchor {
    LLVMValueRef pointer;
    LinearAddress form;
    const FlowNode *node;
    struct Anchor *earlier; // with the same base
} Anchor;

typedef struct Sharing {
    Codegen *g;
    Flow flow;
    Map latest; // anchors, by their base
} Sharing;

static LLVMValueRef offset_constant(LLVMTypeRef type, uint64_t value) {
    return LLVMConstInt(type, LLVMGetIntTypeWidth(type) == 32 ? (uint32_t)value : value, false);
}

// The step is worked out before the outermost loop that doesn't change it.
static LLVMValueRef build_step(Sharing *sharing, LLVMValueRef access, Summand step, LLVMTypeRef type) {
    Codegen *g = sharing->g;
    LLVMValueRef value = step.first.value, place = access;
    const FlowNode *home = LLVMIsAInstruction(value) ? flow_node_of(&sharing->flow, value) : NULL;
    for (const FlowNode *loop = flow_node_of(&sharing->flow, access)->loop;
         loop && (!home || flow_dominates(home, loop->dominator)); loop = loop->outer_loop)
        place = LLVMGetBasicBlockTerminator(loop->dominator->block);
    LLVMPositionBuilderBefore(g->builder, place);
    value = LLVMBuildIntCast2(g->builder, value, type, step.first.widening == WIDEN_SIGNED, "");
    return LLVMBuildMul(g->builder, value, offset_constant(type, step.scale), "");
}

static LLVMValueRef build_offset(Codegen *g, LLVMValueRef access, LLVMValueRef pointer, LLVMValueRef offset) {
    LLVMPositionBuilderBefore(g->builder, access);
    if (LLVMIsNull(offset)) return pointer;
    if (ir_is_type(pointer, LLVMIntegerTypeKind)) return LLVMBuildAdd(g->builder, pointer, offset, "");
    return LLVMBuildGEP2(g->builder, g->i8, pointer, &offset, 1, "");
}

static void add_anchor(Sharing *sharing, Anchor anchor) {
    Anchor *kept = arena_new(sharing->g->arena, Anchor);
    *kept = anchor;
    kept->earlier = map_get(&sharing->latest, anchor.form.base);
    map_put(sharing->g->arena, &sharing->latest, anchor.form.base, kept);
}

// The latest that is a constant away, in which case the step's scale is 0, or else a stride.
static const Anchor *nearest_anchor(const Sharing *sharing, const Anchor *own, Summand *step) {
    const Anchor *nearest = NULL, *anchor = map_get(&sharing->latest, own->form.base);
    for (int tried = 0; anchor && tried < MOST_ANCHORS_TRIED; anchor = anchor->earlier, tried++) {
        if (LLVMTypeOf(anchor->pointer) != LLVMTypeOf(own->pointer)) continue;
        Summand found = {0};
        unsigned differences = linear_difference(&anchor->form, &own->form, &found);
        bool is_stride = differences == 1 && !found.second.value && anchor->form.count;
        if ((differences && (nearest || !is_stride)) || !flow_dominates(anchor->node, own->node)) continue;
        nearest = anchor, *step = found;
        if (!differences) break;
    }
    return nearest;
}

// ---- Accesses that each have a guard of their own ----

static bool is_known_in(const Sharing *sharing, LLVMValueRef value, const FlowNode *node) {
    return !value || !LLVMIsAInstruction(value) || flow_dominates(flow_node_of(&sharing->flow, value), node);
}

static bool is_cheap_in(const Sharing *sharing, const LinearAddress *form, const FlowNode *node) {
    enum { MOST_RAISED_SUMMANDS = 3 };
    for (const Summand *summand = form->summands; summand < form->summands + form->count; summand++) {
        if (!is_known_in(sharing, summand->first.value, node) ||
            !is_known_in(sharing, summand->second.value, node))
            return false;
    }
    return form->count <= MOST_RAISED_SUMMANDS && is_known_in(sharing, form->base, node);
}

static LLVMValueRef build_factor(Codegen *g, Factor factor, LLVMTypeRef type) {
    return LLVMBuildIntCast2(g->builder, factor.value, type, factor.widening == WIDEN_SIGNED, "");
}

// Unlike the program's own arithmetic, this is exact where the guard fails too.
static LLVMValueRef build_address(Codegen *g, const LinearAddress *form, LLVMTypeRef pointer_type) {
    LLVMTypeRef type = form->offset_type;
    LLVMValueRef pointer = LLVMBuildPointerCast(g->builder, form->base, pointer_type, "");
    for (const Summand *summand = form->summands; summand < form->summands + form->count; summand++) {
        LLVMValueRef offset = build_factor(g, summand->first, type);
        if (summand->second.value)
            offset = LLVMBuildMul(g->builder, offset, build_factor(g, summand->second, type), "");
        offset = LLVMBuildMul(g->builder, offset, offset_constant(type, summand->scale), "");
        pointer = LLVMBuildGEP2(g->builder, g->i8, pointer, &offset, 1, "");
    }
    return pointer;
}

// Moves an anchor that is a constant away to where it serves both. A generic address must lie in its space.
static void raise_anchor(Sharing *sharing, const Anchor *own) {
    Codegen *g = sharing->g;
    LLVMTypeRef type = LLVMTypeOf(own->pointer);
    if (!ir_is_type(own->pointer, LLVMPointerTypeKind) || type == g->ptr) return;
    Anchor *anchor = map_get(&sharing->latest, own->form.base);
    if (!anchor || LLVMTypeOf(anchor->pointer) != type ||
        linear_difference(&anchor->form, &own->form, &(Summand){0}) ||
        is_known_in(sharing, anchor->pointer, own->node))
        return;
    const FlowNode *common = anchor->node;
    while (!flow_dominates(common, own->node)) common = common->dominator;
    if (common->loop != own->node->loop || !is_cheap_in(sharing, &anchor->form, common)) return;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(common->block);
    LLVMPositionBuilderBefore(g->builder, end);
    LLVMValueRef pointer = build_address(g, &anchor->form, type);
    LLVMReplaceAllUsesWith(anchor->pointer,
                           build_offset(g, anchor->pointer, pointer,
                                        offset_constant(anchor->form.offset_type, anchor->form.constant)));
    anchor->pointer = pointer, anchor->form.constant = 0, anchor->node = common;
}

// ---- Each access ----

static void share_address(Sharing *sharing, const FlowNode *node, LLVMValueRef access, unsigned operand) {
    Codegen *g = sharing->g;
    LLVMValueRef pointer = LLVMGetOperand(access, operand);
    Anchor own = {.pointer = pointer, .form = linear_address(g, pointer), .node = node};
    if (!own.form.base || !own.form.count) return;
    Summand step;
    raise_anchor(sharing, &own);
    const Anchor *anchor = nearest_anchor(sharing, &own, &step);
    if (anchor) {
        LLVMTypeRef type = own.form.offset_type;
        LLVMValueRef rest = offset_constant(type, own.form.constant - anchor->form.constant);
        own.pointer = anchor->pointer, own.form.constant = anchor->form.constant;
        if (step.scale)
            own.pointer = build_offset(g, access, own.pointer, build_step(sharing, access, step, type));
        LLVMSetOperand(access, operand, build_offset(g, access, own.pointer, rest));
    }
    if (!anchor || step.scale) add_anchor(sharing, own);
}

// A short address is made generic only once it is whole; see spaces.c.
static void share_assembly_address(Sharing *sharing, const FlowNode *node, LLVMValueRef call,
                                   unsigned operand) {
    Codegen *g = sharing->g;
    LLVMValueRef address = LLVMGetOperand(call, operand);
    LLVMTypeRef type = LLVMTypeOf(address);
    if (LLVMIsAAddrSpaceCastInst(address) && ir_size_of(g, LLVMTypeOf(LLVMGetOperand(address, 0))) == 4) {
        LLVMPositionBuilderBefore(g->builder, call);
        LLVMValueRef cast = LLVMInstructionClone(address);
        LLVMInsertIntoBuilder(g->builder, cast);
        LLVMSetOperand(call, operand, cast);
        share_address(sharing, node, cast, 0);
    } else if (ir_is_type(address, LLVMPointerTypeKind) || type == g->i32 || type == g->i64) {
        share_address(sharing, node, call, operand);
    }
}

// Its addresses are the operands that stand in brackets. The results are numbered before the arguments.
static void share_in_assembly(Sharing *sharing, const FlowNode *node, LLVMValueRef call) {
    LLVMTypeRef type = LLVMTypeOf(call);
    unsigned results = ir_is_type(call, LLVMStructTypeKind) ? LLVMCountStructElementTypes(type)
                                                            : type != sharing->g->void_type;
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length);
    for (const char *end = text + length; (text = memmem(text, end - text, "[$", 2)); text += 2) {
        unsigned long number = strtoul(text + 2 + (text[2] == '{'), NULL, 10);
        if (number >= results && number - results < LLVMGetNumArgOperands(call))
            share_assembly_address(sharing, node, call, number - results);
    }
}

static bool may_wrap_around(LLVMValueRef index) {
    if (LLVMIsASExtInst(index)) index = LLVMGetOperand(index, 0);
    return LLVMGetInstructionOpcode(index) == LLVMAdd && !LLVMGetNSW(index) &&
           LLVMIsConstant(LLVMGetOperand(index, 1)) && LLVMGetIntTypeWidth(LLVMTypeOf(index)) < 64;
}

// The back end takes an index that is in bounds to be positive, and so widens x + 1 to be more than x.
void gpu_protect_wrapping_indices(Codegen *g, LLVMValueRef function) {
    each_instruction(offset, function) {
        if (!LLVMIsAGetElementPtrInst(offset) || ir_size_of(g, LLVMTypeOf(offset)) < 8) continue;
        for (int i = 1; i < LLVMGetNumOperands(offset); i++)
            if (may_wrap_around(LLVMGetOperand(offset, i))) LLVMGEPSetNoWrapFlags(offset, 0);
    }
}

void gpu_share_addresses(Codegen *g, LLVMValueRef function) {
    Sharing sharing = {.g = g, .flow = flow_build(g, function)};
    flow_order(&sharing.flow);
    const FlowNode *loop = NULL;
    list_each(node, sharing.flow.ordered) {
        // An address would take up registers all through a loop that it was kept across.
        if (node->loop != loop) sharing.latest = (Map){0};
        loop = node->loop;
        each_in_block(access, node->block) {
            if (LLVMIsALoadInst(access) || LLVMIsAAtomicRMWInst(access))
                share_address(&sharing, node, access, 0);
            if (LLVMIsAStoreInst(access)) share_address(&sharing, node, access, 1);
            if (LLVMIsACallInst(access) && LLVMIsAInlineAsm(LLVMGetCalledValue(access)))
                share_in_assembly(&sharing, node, access);
        }
    }
}
