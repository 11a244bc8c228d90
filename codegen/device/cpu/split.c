// Builds a run_block from a run_thread. Each stretch between barriers is copied into a loop over the block's
// threads, and ends by saying which stretch comes next.
#include "codegen/device/cpu/split.h"

#include <llvm-c/IRReader.h>
#include <string.h>

enum {
    // More than a block can have, so that the arrays of kept values don't all fall in the same cache sets.
    THREADS_PER_ARRAY = 1024 + 64,
    SCRATCH_ALIGNMENT = 128,
};

typedef struct Splitter {
    Codegen *g;
    CpuKernel *kernel;
    Stretches stretches;
    LLVMValueRef block_size[3];
    LLVMBasicBlockRef *entries;                     // of each stretch; the last one returns
    LLVMValueRef state[sizeof(MiniccCpuState) / 4]; // the fields that were read on entry
    Map copies;                   // from the values and blocks of run_thread to those of the present stretch
    LLVMMetadataRef access_group; // or null, if the threads share more than the kernel says
} Splitter;

// The stretch that is being built.
typedef struct Stretch {
    unsigned number;
    NodeList nodes;
    Map members;
    ThreadLoop loop;
    LLVMBasicBlockRef *exits; // towards each stretch, or null
    LLVMBasicBlockRef latch;
    LLVMValueRef next; // the phi of the next stretch's number
} Stretch;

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

static void mark_independent(const Splitter *s, LLVMValueRef access) {
    if (s->access_group) llvm_set_metadata(s->g, access, "llvm.access.group", s->access_group);
}

static LLVMValueRef copy_of(const Splitter *s, LLVMValueRef value) {
    LLVMValueRef copy = map_get(&s->copies, value);
    return copy ? copy : value;
}

static LLVMBasicBlockRef copy_of_block(const Splitter *s, LLVMBasicBlockRef block) {
    return LLVMValueAsBasicBlock(copy_of(s, LLVMBasicBlockAsValue(block)));
}

static unsigned stretch_count(const Splitter *s) { return s->stretches.starts.count; }

// ---- Where values wait for the next stretch ----

static void give_homes(Splitter *s) {
    Codegen *g = s->g;
    for (uint32_t i = 0; i < s->stretches.crossings.count; i++) {
        Crossing *crossing = &s->stretches.crossings.items[i];
        map_put(g->arena, &s->copies, crossing->slot, ir_alloca(g, crossing->type, SCRATCH_ALIGNMENT));
        if (crossing->is_uniform) {
            crossing->home = ir_alloca(g, crossing->type, SCRATCH_ALIGNMENT);
            continue;
        }
        crossing->home = ir_offset(g, LLVMGetParam(s->kernel->block, 1), s->kernel->scratch_per_block);
        s->kernel->scratch_per_block +=
            aligned_up(THREADS_PER_ARRAY * ir_size_of(g, crossing->type), SCRATCH_ALIGNMENT);
    }
}

// LLVM won't vectorise arrays of single bits.
static LLVMTypeRef kept_type(const Splitter *s, const Crossing *crossing) {
    return crossing->type == s->g->i1 ? s->g->i8 : crossing->type;
}

static LLVMValueRef own_element(const Splitter *s, const Stretch *stretch, const Crossing *crossing) {
    return LLVMBuildInBoundsGEP2(s->g->builder, kept_type(s, crossing), crossing->home,
                                 VALUES(stretch->loop.rank), "");
}

static void restore(const Splitter *s, const Stretch *stretch, const Crossing *crossing) {
    LLVMBuilderRef builder = s->g->builder;
    LLVMValueRef value =
        LLVMBuildLoad2(builder, kept_type(s, crossing), own_element(s, stretch, crossing), "");
    mark_independent(s, value);
    LLVMBuildStore(builder, LLVMBuildTruncOrBitCast(builder, value, crossing->type, ""),
                   copy_of(s, crossing->slot));
}

static void save(const Splitter *s, const Stretch *stretch, const Crossing *crossing) {
    LLVMBuilderRef builder = s->g->builder;
    LLVMValueRef value = LLVMBuildLoad2(builder, crossing->type, copy_of(s, crossing->slot), "");
    value = LLVMBuildZExtOrBitCast(builder, value, kept_type(s, crossing), "");
    mark_independent(s, LLVMBuildStore(builder, value, own_element(s, stretch, crossing)));
}

static uint64_t variable_size(Codegen *g, LLVMValueRef variable) {
    return ir_size_of(g, LLVMGetAllocatedType(variable)) *
           LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0));
}

// Without a barrier the threads can use the same variables in turn. With one, each has a frame in the
// scratch.
static void place_private_variables(Splitter *s, const Stretch *stretch) {
    Codegen *g = s->g;
    uint64_t size = 0, align = 1;
    list_each(variable, s->stretches.private_variables) {
        size = aligned_up(size, LLVMGetAlignment(variable)) + variable_size(g, variable);
        if (LLVMGetAlignment(variable) > align) align = LLVMGetAlignment(variable);
    }
    uint64_t frame_size = aligned_up(size, align), offset = 0;
    if (stretch_count(s) > 1) s->kernel->scratch_per_thread = frame_size;
    LLVMValueRef frames = ir_offset(g, LLVMGetParam(s->kernel->block, 1), s->kernel->scratch_per_block);
    LLVMValueRef frame = LLVMBuildInBoundsGEP2(g->builder, LLVMArrayType2(g->i8, frame_size), frames,
                                               VALUES(stretch->loop.rank), "");
    list_each(variable, s->stretches.private_variables) {
        offset = aligned_up(offset, LLVMGetAlignment(variable));
        LLVMTypeRef bytes = LLVMArrayType2(g->i8, variable_size(g, variable));
        map_put(g->arena, &s->copies, variable,
                stretch_count(s) > 1 ? ir_offset(g, frame, offset)
                                     : ir_alloca(g, bytes, LLVMGetAlignment(variable)));
        offset += variable_size(g, variable);
    }
}

// ---- Copying a stretch ----

static LLVMBasicBlockRef exit_towards(Splitter *s, Stretch *stretch, unsigned next) {
    if (!stretch->exits[next]) stretch->exits[next] = ir_append_block(s->g);
    return stretch->exits[next];
}

static LLVMValueRef read_state_once(Splitter *s, LLVMValueRef load, uint64_t offset) {
    Codegen *g = s->g;
    LLVMValueRef *known = &s->state[offset / 4];
    if (*known && LLVMTypeOf(*known) == LLVMTypeOf(load)) return *known;
    LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
    LLVMPositionBuilderBefore(g->builder,
                              LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(s->kernel->block)));
    *known = cpu_read_state(g, offset, LLVMTypeOf(load));
    LLVMPositionBuilderAtEnd(g->builder, current);
    return *known;
}

// These speak of one thread's run, and would be untrue of the block's.
static bool is_left_out(LLVMValueRef instruction) {
    const char *callee = ir_callee_name(instruction);
    return LLVMIsAAllocaInst(instruction) || after_prefix(callee, "llvm.lifetime.") ||
           after_prefix(callee, "llvm.experimental.noalias.");
}

static void remove_metadata(Codegen *g, LLVMValueRef instruction, const char *kind) {
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(g->context, kind, strlen(kind)), NULL);
}

static LLVMValueRef copy_instruction(Splitter *s, Stretch *stretch, LLVMValueRef instruction) {
    Codegen *g = s->g;
    int64_t offset = cpu_state_offset(g, instruction);
    if (cpu_reads_thread_index(g, instruction)) return stretch->loop.index[offset / 4];
    if (offset >= 0) return read_state_once(s, instruction, (uint64_t)offset);
    if (LLVMIsAPHINode(instruction)) return LLVMBuildPhi(g->builder, LLVMTypeOf(instruction), "");
    if (LLVMIsAReturnInst(instruction))
        return LLVMBuildBr(g->builder, exit_towards(s, stretch, stretch_count(s)));

    bool is_call = LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction);
    if (is_call) cpu_publish_thread_index(g, &stretch->loop);
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMInsertIntoBuilder(g->builder, copy);
    remove_metadata(g, copy, "alias.scope");
    remove_metadata(g, copy, "noalias");
    if (is_call) LLVMSetTailCall(copy, false);
    if (LLVMIsALoadInst(copy) || LLVMIsAStoreInst(copy) || LLVMIsAIntrinsicInst(copy))
        mark_independent(s, copy);
    return copy;
}

static void connect_phi(Splitter *s, const Stretch *stretch, LLVMValueRef phi) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef source = LLVMGetIncomingBlock(phi, i);
        if (!map_get(&stretch->members, flow_node(&s->stretches.flow, source))) continue;
        LLVMValueRef value = copy_of(s, LLVMGetIncomingValue(phi, i));
        source = copy_of_block(s, source);
        LLVMAddIncoming(copy_of(s, phi), &value, &source, 1);
    }
}

static void connect(Splitter *s, Stretch *stretch, LLVMValueRef original) {
    if (is_left_out(original) || LLVMIsAReturnInst(original) || cpu_state_offset(s->g, original) >= 0) return;
    if (LLVMIsAPHINode(original)) {
        connect_phi(s, stretch, original);
        return;
    }
    for (int i = 0; i < LLVMGetNumOperands(original); i++) {
        LLVMValueRef operand = LLVMGetOperand(original, i);
        const FlowNode *target = flow_node(&s->stretches.flow, (LLVMBasicBlockRef)operand);
        bool leaves = target && target->stretch;
        LLVMSetOperand(copy_of(s, original), i,
                       leaves ? LLVMBasicBlockAsValue(exit_towards(s, stretch, target->stretch))
                              : copy_of(s, operand));
    }
}

static void copy_body(Splitter *s, Stretch *stretch) {
    Codegen *g = s->g;
    list_each(node, stretch->nodes) map_put(g->arena, &s->copies, node->block, ir_append_block(g));
    LLVMBuildBr(g->builder, copy_of_block(s, stretch->nodes.items[0]->block));
    list_each(node, stretch->nodes) {
        LLVMPositionBuilderAtEnd(g->builder, copy_of_block(s, node->block));
        each_in_block(instruction, node->block) {
            if (!is_left_out(instruction))
                map_put(g->arena, &s->copies, instruction, copy_instruction(s, stretch, instruction));
        }
    }
    list_each(node, stretch->nodes) {
        each_in_block(instruction, node->block) connect(s, stretch, instruction);
    }
}

// ---- The loop around it ----

static Stretch gather_stretch(const Splitter *s, unsigned number) {
    Codegen *g = s->g;
    Stretch stretch = {.number = number,
                       .exits = arena_array(g->arena, LLVMBasicBlockRef, stretch_count(s) + 1)};
    list_push(g->arena, &stretch.nodes, s->stretches.starts.items[number]);
    set_add(g, &stretch.members, stretch.nodes.items[0]);
    list_each(node, stretch.nodes) {
        list_each(successor, node->successors) {
            if (!successor->stretch && set_add(g, &stretch.members, successor))
                list_push(g->arena, &stretch.nodes, successor);
        }
    }
    return stretch;
}

static void begin_stretch(Splitter *s, Stretch *stretch) {
    Codegen *g = s->g;
    LLVMValueRef *common = arena_array(g->arena, LLVMValueRef, s->stretches.crossings.count);
    LLVMPositionBuilderAtEnd(g->builder, s->entries[stretch->number]);
    list_each(crossing, s->stretches.crossings) {
        if (!crossing.is_uniform) continue;
        common[crossing_index] = crossing.is_live[stretch->number]
                                     ? LLVMBuildLoad2(g->builder, crossing.type, crossing.home, "")
                                     : LLVMGetUndef(crossing.type);
    }
    stretch->loop = cpu_begin_thread_loop(g, s->block_size);
    list_each(crossing, s->stretches.crossings) {
        if (crossing.is_uniform)
            LLVMBuildStore(g->builder, common[crossing_index], copy_of(s, crossing.slot));
        else if (crossing.is_live[stretch->number])
            restore(s, stretch, &crossing);
    }
    place_private_variables(s, stretch);
}

static void build_exit(Splitter *s, const Stretch *stretch, unsigned next) {
    Codegen *g = s->g;
    LLVMPositionBuilderAtEnd(g->builder, stretch->exits[next]);
    list_each(crossing, s->stretches.crossings) {
        bool is_needed = next < stretch_count(s) && crossing.is_live[next];
        if (is_needed && !crossing.is_uniform && map_get(&stretch->members, crossing.origin))
            save(s, stretch, &crossing);
    }
    LLVMBuildBr(g->builder, stretch->latch);
    LLVMAddIncoming(stretch->next, (LLVMValueRef[]){llvm_i32(g, next)}, &stretch->exits[next], 1);
}

// Blocks are often narrow, so a turn of the loop takes one vector and no more.
static void describe_loop(const Splitter *s, LLVMValueRef branch) {
    Codegen *g = s->g;
    LLVMMetadataRef properties[] = {
        ir_property(g, "llvm.loop.unroll.disable", NULL),
        ir_property(g, "llvm.loop.interleave.count", LLVMValueAsMetadata(llvm_i32(g, 1))),
        ir_property(g, "llvm.loop.parallel_accesses", s->access_group),
    };
    llvm_set_metadata(g, branch, "llvm.loop",
                      ir_loop_metadata(g, properties, ARRAY_LENGTH(properties) - !s->access_group));
}

// All threads agree on the next stretch and on the uniform values, so the last one speaks for them.
static void end_stretch(Splitter *s, Stretch *stretch) {
    Codegen *g = s->g;
    stretch->latch = ir_append_block(g);
    LLVMPositionBuilderAtEnd(g->builder, stretch->latch);
    stretch->next = LLVMBuildPhi(g->builder, g->i32, "");
    list_each(crossing, s->stretches.crossings) {
        if (!crossing.is_uniform || !map_get(&stretch->members, crossing.origin)) continue;
        LLVMBuildStore(g->builder, LLVMBuildLoad2(g->builder, crossing.type, copy_of(s, crossing.slot), ""),
                       crossing.home);
    }
    describe_loop(s, cpu_end_thread_loop(g, &stretch->loop));
    LLVMValueRef choice = NULL;
    for (unsigned next = 0; next <= stretch_count(s); next++) {
        if (!stretch->exits[next]) continue;
        if (choice)
            LLVMAddCase(choice, llvm_i32(g, next), s->entries[next]);
        else
            choice = LLVMBuildSwitch(g->builder, stretch->next, s->entries[next], 1);
        build_exit(s, stretch, next);
    }
    if (choice) return;
    LLVMBuildUnreachable(g->builder);
    LLVMInstructionEraseFromParent(stretch->next);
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
    give_homes(&s);
    s.entries = arena_array(g->arena, LLVMBasicBlockRef, stretch_count(&s) + 1);
    for (unsigned i = 0; i <= stretch_count(&s); i++) s.entries[i] = ir_append_block(g);
    LLVMBuildBr(g->builder, s.entries[0]);
    LLVMPositionBuilderAtEnd(g->builder, s.entries[stretch_count(&s)]);
    LLVMBuildRetVoid(g->builder);

    for (unsigned i = 0; i < stretch_count(&s); i++) {
        Stretch stretch = gather_stretch(&s, i);
        begin_stretch(&s, &stretch);
        copy_body(&s, &stretch);
        end_stretch(&s, &stretch);
    }
    LLVMDeleteFunction(kernel->thread);
    kernel->thread = NULL;
}
