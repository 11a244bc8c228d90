// Builds a run_block from a run_thread. Each stretch between barriers is copied into a loop over the block's
// threads, and ends by saying which stretch comes next. If the threads disagree in a vote, one more loop
// takes each of them alone to where the branch's arms meet.
#include "codegen/target/cpu/simt/splitter.h"

#include <llvm-c/IRReader.h>
#include <string.h>

// The C API can make no distinct node that is empty, but it can read one.
static LLVMMetadataRef create_access_group(Codegen *g) {
    static const char text[] = "!group = !{!0}\n!0 = distinct !{}\n";
    LLVMModuleRef module;
    LLVMValueRef group;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true);
    LLVMContextSetDiscardValueNames(g->context, false);
    LLVMParseIRInContext2(g->context, buffer, &module, NULL);
    LLVMContextSetDiscardValueNames(g->context, true);
    LLVMGetNamedMetadataOperands(module, "group", &group);
    LLVMDisposeModule(module);
    LLVMDisposeMemoryBuffer(buffer);
    return LLVMValueAsMetadata(group);
}

static Stretch gather_stretch(const Splitter *s, NodeList starts, const FlowNode *stop) {
    Codegen *g = s->g;
    Stretch stretch = {.stop = stop, .exits = arena_array(g->arena, LLVMBasicBlockRef, stretch_count(s) + 1)};
    list_each(start, starts) {
        set_add(g, &stretch.members, start);
        list_push(g->arena, &stretch.nodes, start);
    }
    list_each(node, stretch.nodes) {
        if (!stop && map_get(&s->stretches.votes, LLVMGetBasicBlockTerminator(node->block)))
            stretch.vote = node;
        list_each(successor, node->successors) {
            if (!stretch_ends_at(&stretch, successor) && set_add(g, &stretch.members, successor))
                list_push(g->arena, &stretch.nodes, successor);
        }
    }
    return stretch;
}

// ---- Values at the edges of a stretch ----

static bool is_made_in(const Stretch *stretch, const Crossing *crossing) {
    return map_get(&stretch->members, crossing->origin);
}

// In a vote even a uniform value is kept for each thread, since only some may get to compute it.
static bool leaves_in_array(const Stretch *stretch, const Crossing *crossing) {
    return !crossing->is_uniform || (stretch->vote && is_made_in(stretch, crossing));
}

static LLVMValueRef load_slot(const Splitter *s, const Crossing *crossing) {
    return LLVMBuildLoad2(s->g->builder, crossing->type, copy_of(s, crossing->slot), "");
}

// Read before the loop, in which the first thread may already replace them.
static LLVMValueRef *read_common_values(const Splitter *s) {
    LLVMValueRef *values = arena_array(s->g->arena, LLVMValueRef, s->stretches.crossings.count);
    list_each(crossing, s->stretches.crossings) {
        if (crossing.is_uniform)
            values[crossing_index] = LLVMBuildLoad2(s->g->builder, crossing.type, crossing.common, "");
    }
    return values;
}

static void restore_values(const Splitter *s, const Stretch *stretch, unsigned start,
                           const LLVMValueRef *common, const Stretch *previous) {
    list_each(crossing, s->stretches.crossings) {
        LLVMValueRef value = LLVMGetUndef(crossing.type);
        if (crossing.is_live[start] && leaves_in_array(previous, &crossing))
            value = scratch_load(s, crossing.array, stretch->loop.rank, crossing.type);
        else if (crossing.is_live[start])
            value = common[crossing_index];
        if (crossing.is_live[start] || is_made_in(stretch, &crossing))
            LLVMBuildStore(s->g->builder, value, copy_of(s, crossing.slot));
    }
}

static void build_exits(Splitter *s, Stretch *stretch) {
    Codegen *g = s->g;
    stretch->latch = ir_append_block(g);
    LLVMPositionBuilderAtEnd(g->builder, stretch->latch);
    stretch->next = LLVMGetPoison(g->i32);
    for (unsigned next = 0; next <= stretch_count(s); next++) {
        if (!stretch->exits[next]) continue;
        if (!LLVMIsAPHINode(stretch->next)) stretch->next = LLVMBuildPhi(g->builder, g->i32, "");
        LLVMPositionBuilderAtEnd(g->builder, stretch->exits[next]);
        list_each(crossing, s->stretches.crossings) {
            bool is_needed =
                next < stretch_count(s) && crossing.is_live[next] && is_made_in(stretch, &crossing);
            if (is_needed && leaves_in_array(stretch, &crossing))
                scratch_store(s, crossing.array, stretch->loop.rank, load_slot(s, &crossing));
        }
        LLVMBuildBr(g->builder, stretch->latch);
        LLVMAddIncoming(stretch->next, (LLVMValueRef[]){ir_i32(g, next)}, &stretch->exits[next], 1);
    }
    LLVMPositionBuilderAtEnd(g->builder, stretch->latch);
}

static void update_common_values(const Splitter *s, const Stretch *stretch) {
    list_each(crossing, s->stretches.crossings) {
        if (!crossing.is_uniform || !is_made_in(stretch, &crossing)) continue;
        LLVMValueRef value = stretch->vote ? scratch_load(s, crossing.array, ir_i64(s->g, 0), crossing.type)
                                           : load_slot(s, &crossing);
        LLVMBuildStore(s->g->builder, value, crossing.common);
    }
}

// ---- The loops ----

// Blocks are often narrow, so a turn of the loop takes one vector and no more.
static void end_loop(const Splitter *s, const Stretch *stretch) {
    Codegen *g = s->g;
    LLVMMetadataRef properties[] = {
        ir_property(g, "llvm.loop.unroll.disable", NULL),
        ir_property(g, "llvm.loop.interleave.count", LLVMValueAsMetadata(ir_i32(g, 1))),
        ir_property(g, "llvm.loop.parallel_accesses", s->access_group),
    };
    ir_set_metadata(g, cpu_end_thread_loop(g, &stretch->loop), "llvm.loop",
                    ir_loop_metadata(g, properties, ARRAY_LENGTH(properties) - !s->access_group));
}

static void go_to_next(const Splitter *s, const Stretch *stretch, LLVMValueRef number) {
    LLVMValueRef choice = NULL;
    for (unsigned next = 0; next <= stretch_count(s); next++) {
        if (!stretch->exits[next]) continue;
        if (choice)
            LLVMAddCase(choice, ir_i32(s->g, next), s->entries[next]);
        else
            choice = LLVMBuildSwitch(s->g->builder, number, s->entries[next], 1);
    }
    if (!choice) LLVMBuildUnreachable(s->g->builder);
}

// A barrier follows the phis of the node where the arms meet, unless they meet only by returning.
static const FlowNode *meeting_of(const FlowNode *vote) {
    return vote->join->block ? vote->join->successors.items[0] : vote->join;
}

static void build_parting(Splitter *s, const Stretch *voting) {
    Codegen *g = s->g;
    const FlowNode *stop = meeting_of(voting->vote);
    unsigned last = stop->block ? stop->stretch : stretch_count(s);
    NodeList starts = {0};
    list_each(start, s->stretches.starts) {
        if (voting->exits[start_index] && start != stop) list_push(g->arena, &starts, start);
    }
    Stretch stretch = gather_stretch(s, starts, stop);
    LLVMValueRef *common = read_common_values(s);
    stretch.loop = cpu_begin_thread_loop(g, s->block_size);
    scratch_place_private_variables(s, &stretch);
    LLVMBasicBlockRef done = ir_append_block(g);
    LLVMValueRef choice = LLVMBuildSwitch(g->builder, scratch_load(s, s->choices, stretch.loop.rank, g->i32),
                                          done, starts.count);
    copy_stretch(s, &stretch);
    list_each(start, starts) {
        LLVMPositionBuilderAtEnd(g->builder, ir_append_block(g));
        LLVMAddCase(choice, ir_i32(g, start->stretch), LLVMGetInsertBlock(g->builder));
        restore_values(s, &stretch, start->stretch, common, voting);
        LLVMBuildBr(g->builder, copy_of_block(s, start->block));
    }
    build_exits(s, &stretch);
    LLVMBuildBr(g->builder, done);
    LLVMPositionBuilderAtEnd(g->builder, done);
    end_loop(s, &stretch);
    LLVMBuildBr(g->builder, s->entries[last]);
}

static void accumulate(Codegen *g, LLVMOpcode operation, LLVMValueRef total, LLVMValueRef value) {
    ir_store(g, LLVMBuildBinOp(g->builder, operation, ir_load(g, g->i32, total, 4), value, ""), total, 4);
}

// The threads agree if each bit that is set in any one's choice is set in all.
static void end_vote(Splitter *s, const Stretch *stretch, LLVMValueRef loop_start) {
    Codegen *g = s->g;
    LLVMValueRef in_all = ir_alloca(g, g->i32, 4), in_any = ir_alloca(g, g->i32, 4);
    LLVMPositionBuilderBefore(g->builder, loop_start);
    ir_store(g, ir_i32(g, -1), in_all, 4);
    ir_store(g, ir_i32(g, 0), in_any, 4);
    LLVMPositionBuilderAtEnd(g->builder, stretch->latch);
    scratch_store(s, s->choices, stretch->loop.rank, stretch->next);
    accumulate(g, LLVMAnd, in_all, stretch->next);
    accumulate(g, LLVMOr, in_any, stretch->next);
    end_loop(s, stretch);
    update_common_values(s, stretch);

    LLVMBasicBlockRef agreed = ir_append_block(g), parted = ir_append_block(g);
    LLVMValueRef next = ir_load(g, g->i32, in_all, 4);
    LLVMBuildCondBr(g->builder, LLVMBuildICmp(g->builder, LLVMIntEQ, next, ir_load(g, g->i32, in_any, 4), ""),
                    agreed, parted);
    LLVMPositionBuilderAtEnd(g->builder, agreed);
    go_to_next(s, stretch, next);
    LLVMPositionBuilderAtEnd(g->builder, parted);
    build_parting(s, stretch);
}

static void build_stretch(Splitter *s, unsigned number) {
    Codegen *g = s->g;
    Stretch stretch =
        gather_stretch(s, (NodeList){.items = &s->stretches.starts.items[number], .count = 1}, NULL);
    LLVMPositionBuilderAtEnd(g->builder, s->entries[number]);
    LLVMValueRef *common = read_common_values(s);
    stretch.loop = cpu_begin_thread_loop(g, s->block_size);
    restore_values(s, &stretch, number, common, &(Stretch){0});
    scratch_place_private_variables(s, &stretch);
    LLVMBasicBlockRef top = LLVMGetInsertBlock(g->builder);
    copy_stretch(s, &stretch);
    LLVMPositionBuilderAtEnd(g->builder, top);
    LLVMBuildBr(g->builder, copy_of_block(s, stretch.nodes.items[0]->block));
    build_exits(s, &stretch);
    if (stretch.vote) {
        end_vote(s, &stretch, LLVMGetBasicBlockTerminator(s->entries[number]));
        return;
    }
    // All threads agree on the next stretch and on the uniform values, so the last one speaks for them.
    update_common_values(s, &stretch);
    end_loop(s, &stretch);
    go_to_next(s, &stretch, stretch.next);
}

static bool has_plain_variables(LLVMValueRef thread) {
    each_instruction(instruction, thread) {
        if (LLVMIsAAllocaInst(instruction) && (!LLVMIsConstant(LLVMGetOperand(instruction, 0)) ||
                                               LLVMGetAlignment(instruction) > SCRATCH_ALIGNMENT))
            return false;
    }
    return true;
}

void cpu_split_kernel(Codegen *g, CpuKernel *kernel) {
    if (!has_plain_variables(kernel->thread)) return;
    Splitter s = {.g = g, .kernel = kernel, .stretches = stretches_cut(g, kernel->thread)};
    if (!stretch_count(&s)) return;
    if (stretch_count(&s) > 1 || !s.stretches.private_variables.count)
        s.access_group = create_access_group(g);

    kernel->block = cpu_begin_block_entry(g, kernel->thread);
    map_put(g->arena, &s.copies, LLVMGetParam(kernel->thread, 0), LLVMGetParam(kernel->block, 0));
    cpu_read_block_size(g, s.block_size);
    for (int axis = 0; axis < 3; axis++) s.state[STATE_OFFSET(block_size) / 4 + axis] = s.block_size[axis];
    scratch_lay_out(&s);
    s.entries = arena_array(g->arena, LLVMBasicBlockRef, stretch_count(&s) + 1);
    for (unsigned i = 0; i <= stretch_count(&s); i++) s.entries[i] = ir_append_block(g);
    LLVMBuildBr(g->builder, s.entries[0]);
    LLVMPositionBuilderAtEnd(g->builder, s.entries[stretch_count(&s)]);
    LLVMBuildRetVoid(g->builder);

    for (unsigned i = 0; i < stretch_count(&s); i++) build_stretch(&s, i);
    LLVMDeleteFunction(kernel->thread);
    kernel->thread = NULL;
}
