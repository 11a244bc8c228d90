// The notes that gcov reads, and the counters that libgcov writes, in the layouts of gcc 12 and later. LLVM's
// own pass writes older ones.
#include "codegen/instrument/instrument.h"
#include "codegen/lower/symbol/symbol.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum {
    NOTES_MAGIC = 0x67636e6f,
    TAG_FUNCTION = 0x01000000,
    TAG_BLOCKS = 0x01410000,
    TAG_ARCS = 0x01430000,
    TAG_LINES = 0x01450000,
    ARC_FALLS_THROUGH = 4,
    LIBRARY_PRIORITY = 100,
};

// A function's graph has these two nodes, and then its blocks.
enum { ENTRY_NODE, EXIT_NODE, FIRST_NODE };

typedef struct Counted {
    Codegen *g;
    Text *notes;
    Map nodes; // of the blocks
    LLVMValueRef counters;
    unsigned arc_count; // so far
} Counted;

// ---- The notes ----

static void add_word(Text *notes, uint32_t word) {
    text_append_bytes(notes, (const char *)&word, sizeof word);
}

static void add_string(Text *notes, const char *bytes, size_t length) {
    add_word(notes, (uint32_t)length + 1);
    text_append_bytes(notes, bytes, length);
    text_append_char(notes, 0);
}

// Returns where the record's contents start.
static size_t begin_record(Text *notes, uint32_t tag) {
    add_word(notes, tag);
    add_word(notes, 0);
    return notes->length;
}

static void end_record(Text *notes, size_t start) {
    uint32_t length = (uint32_t)(notes->length - start);
    memcpy(notes->bytes + start - sizeof length, &length, sizeof length);
}

static void add_file_name(Text *notes, LLVMMetadataRef scope) {
    unsigned length;
    const char *name = LLVMDIFileGetFilename(LLVMDIScopeGetFile(scope), &length);
    add_string(notes, name, length);
}

static uint32_t node_of(const Counted *counted, LLVMBasicBlockRef block) {
    return (uint32_t)(uintptr_t)map_get(&counted->nodes, block);
}

static unsigned last_line(LLVMValueRef function) {
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    unsigned last = LLVMDISubprogramGetLine(subprogram);
    each_instruction(instruction, function) {
        LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction);
        if (place && LLVMDIScopeGetFile(LLVMDILocationGetScope(place)) == LLVMDIScopeGetFile(subprogram) &&
            LLVMDILocationGetLine(place) > last)
            last = LLVMDILocationGetLine(place);
    }
    return last;
}

static void note_function(Text *notes, LLVMValueRef function, uint32_t identity) {
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    size_t start = begin_record(notes, TAG_FUNCTION);
    add_word(notes, identity);
    add_word(notes, 0); // two checksums, for which the unit's stamp serves
    add_word(notes, 0);
    add_string(notes, ir_name(function), strlen(ir_name(function)));
    add_word(notes, false); // whether it is artificial
    add_file_name(notes, subprogram);
    const uint32_t extent[] = {LLVMDISubprogramGetLine(subprogram), 1, last_line(function), 1};
    for (size_t i = 0; i < ARRAY_LENGTH(extent); i++) add_word(notes, extent[i]);
    end_record(notes, start);
    start = begin_record(notes, TAG_BLOCKS);
    add_word(notes, FIRST_NODE + LLVMCountBasicBlocks(function));
    end_record(notes, start);
}

// A jump says nothing of where the program is: it has the line of whatever came last.
static void note_lines(const Counted *counted, LLVMBasicBlockRef block) {
    Text *notes = counted->notes;
    size_t start = begin_record(notes, TAG_LINES);
    add_word(notes, node_of(counted, block));
    LLVMMetadataRef file = NULL;
    unsigned line = 0;
    each_in_block(instruction, block) {
        LLVMMetadataRef place = LLVMInstructionGetDebugLoc(instruction);
        bool is_jump = LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction);
        if (!place || !LLVMDILocationGetLine(place) || (is_jump && file) ||
            LLVMIsAUnreachableInst(instruction))
            continue;
        LLVMMetadataRef scope = LLVMDILocationGetScope(place);
        if (LLVMDIScopeGetFile(scope) != file) {
            add_word(notes, line = 0);
            add_file_name(notes, scope);
            file = LLVMDIScopeGetFile(scope);
        }
        if (LLVMDILocationGetLine(place) != line) add_word(notes, line = LLVMDILocationGetLine(place));
    }
    add_word(notes, 0);
    add_word(notes, 0);
    end_record(notes, start);
}

static void note_arcs(const Counted *counted, LLVMBasicBlockRef block) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    size_t start = begin_record(counted->notes, TAG_ARCS);
    add_word(counted->notes, node_of(counted, block));
    unsigned count = LLVMGetNumSuccessors(last);
    for (unsigned i = 0; i < (count ? count : 1); i++) {
        add_word(counted->notes, count ? node_of(counted, LLVMGetSuccessor(last, i)) : EXIT_NODE);
        add_word(counted->notes, i ? 0 : ARC_FALLS_THROUGH);
    }
    end_record(counted->notes, start);
}

// ---- The counters ----

static unsigned arcs_from(LLVMBasicBlockRef block) {
    unsigned count = LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block));
    return count ? count : 1;
}

static void count_arc(const Counted *counted, LLVMValueRef index, int amount) {
    Codegen *g = counted->g;
    LLVMValueRef counter = LLVMBuildGEP2(g->builder, g->i64, counted->counters, &index, 1, "");
    LLVMBuildAtomicRMW(g->builder, LLVMAtomicRMWBinOpAdd, counter, ir_i64(g, amount),
                       LLVMAtomicOrderingMonotonic, false);
}

// Whether the terminator will go to that successor, which is not its first.
static LLVMValueRef goes_to(Codegen *g, LLVMValueRef last, unsigned successor) {
    if (LLVMIsABranchInst(last)) return LLVMBuildNot(g->builder, LLVMGetCondition(last), "");
    LLVMValueRef match = LLVMIsASwitchInst(last)
                             ? LLVMGetSwitchCaseValue(last, successor)
                             : LLVMBlockAddress(ir_function_of(last), LLVMGetSuccessor(last, successor));
    return LLVMBuildICmp(g->builder, LLVMIntEQ, LLVMGetOperand(last, 0), match, "");
}

static void build_at_start(Codegen *g, LLVMBasicBlockRef block) {
    LLVMValueRef first = ir_first_after_phis(block);
    while (LLVMIsALandingPadInst(first) || LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
    LLVMPositionBuilderBefore(g->builder, first);
}

// No arc needs a block of its own. A call is taken to throw until it has returned.
static void count_arcs(Counted *counted, LLVMBasicBlockRef block) {
    Codegen *g = counted->g;
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block), index = ir_i32(g, counted->arc_count);
    unsigned first = counted->arc_count, count = arcs_from(block);
    counted->arc_count += count;
    if (count == 1 || LLVMIsAInvokeInst(last))
        build_at_start(g, block);
    else
        LLVMPositionBuilderBefore(g->builder, last);
    if (LLVMIsAInvokeInst(last)) {
        count_arc(counted, ir_i32(g, first + 1), 1);
        build_at_start(g, LLVMGetNormalDest(last));
        count_arc(counted, ir_i32(g, first + 1), -1);
    } else if (!LLVMIsACallBrInst(last)) {
        for (unsigned i = 1; i < count; i++)
            index = LLVMBuildSelect(g->builder, goes_to(g, last, i), ir_i32(g, first + i), index, "");
    }
    count_arc(counted, index, 1);
}

static LLVMValueRef add_variable(Codegen *g, LLVMValueRef contents) {
    LLVMValueRef variable = LLVMAddGlobal(g->module, LLVMTypeOf(contents), "__gcov");
    LLVMSetInitializer(variable, contents);
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    return variable;
}

static void count_function(Counted *counted, LLVMValueRef function) {
    Codegen *g = counted->g;
    uintptr_t node = FIRST_NODE, arc_count = 1;
    each_block(block, function) {
        map_put(g->arena, &counted->nodes, block, (void *)node++);
        arc_count += arcs_from(block);
    }
    const uint32_t entry[] = {TAG_ARCS, 3 * sizeof(uint32_t), ENTRY_NODE, FIRST_NODE, ARC_FALLS_THROUGH};
    text_append_bytes(counted->notes, (const char *)entry, sizeof entry);
    each_block(block, function) note_arcs(counted, block);
    each_block(block, function) note_lines(counted, block);

    counted->counters = add_variable(g, LLVMConstNull(LLVMArrayType2(g->i64, arc_count)));
    build_at_start(g, LLVMGetEntryBasicBlock(function));
    count_arc(counted, ir_i32(g, counted->arc_count++), 1);
    each_block(block, function) count_arcs(counted, block);
}

// ---- The unit's record for libgcov ----

static LLVMValueRef record(Codegen *g, LLVMValueRef *fields, unsigned count) {
    return LLVMConstStructInContext(g->context, fields, count, false);
}

// "B22*" for 12.2.
static uint32_t version_word(const Coverage *coverage) {
    return (uint32_t)(('A' + coverage->gcc_major / 10) << 24 | ('0' + coverage->gcc_major % 10) << 16 |
                      ('0' + coverage->gcc_minor) << 8 | '*');
}

// A function for each kind of counter, of which only arcs are used. gcc 14 and 15 each added a kind.
static LLVMValueRef merging_functions(Codegen *g, int gcc_major) {
    LLVMValueRef none = LLVMConstNull(LLVMArrayType2(g->ptr, 7 + (gcc_major >= 14) + (gcc_major >= 15)));
    return record(
        g, VALUES(ir_declare(g, "__gcov_merge_add", LLVMFunctionType(g->void_type, NULL, 0, false)), none));
}

static LLVMValueRef function_that_calls(Codegen *g, const char *name, LLVMValueRef *arguments,
                                        unsigned count) {
    LLVMValueRef function =
        LLVMAddFunction(g->module, "coverage", LLVMFunctionType(g->void_type, NULL, 0, false));
    ir_make_internal(function);
    ir_begin_body(g, function);
    LLVMSetCurrentDebugLocation2(g->builder, NULL);
    ir_call(g, name, g->void_type, arguments, count);
    LLVMBuildRetVoid(g->builder);
    return function;
}

static LLVMValueRef unit_record(Codegen *g, const Coverage *coverage, uint32_t stamp, ValueList functions) {
    LLVMValueRef table = ir_constant(g, LLVMConstArray2(g->ptr, functions.items, functions.count));
    return record(g, VALUES(ir_i32(g, version_word(coverage)), LLVMConstNull(g->ptr), ir_i32(g, stamp),
                            ir_i32(g, stamp), ir_string(g, coverage->data_path),
                            merging_functions(g, coverage->gcc_major), ir_i32(g, functions.count), table));
}

void coverage_add_counters(Codegen *g, Coverage *coverage) {
    Text body = {.arena = g->arena};
    ValueList functions = {0};
    LLVMValueRef forward = LLVMAddGlobal(g->module, g->i8, "");
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function) || !LLVMGetSubprogram(function) ||
            LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage)
            continue;
        uint32_t identity = functions.count + 1;
        Counted counted = {.g = g, .notes = &body};
        note_function(&body, function, identity);
        count_function(&counted, function);
        LLVMValueRef arcs = record(g, VALUES(ir_i32(g, counted.arc_count), counted.counters));
        list_push(g->arena, &functions,
                  add_variable(
                      g, record(g, VALUES(forward, ir_i32(g, identity), ir_i32(g, 0), ir_i32(g, 0), arcs))));
    }
    uint32_t stamp = (uint32_t)hash_bytes(text_string(&body), body.length);
    LLVMValueRef unit = add_variable(g, unit_record(g, coverage, stamp, functions));
    LLVMReplaceAllUsesWith(forward, unit);
    LLVMDeleteGlobal(forward);
    global_add_constructor(g, function_that_calls(g, "__gcov_init", &unit, 1), LIBRARY_PRIORITY);
    global_add_destructor(g, function_that_calls(g, "__gcov_exit", NULL, 0), LIBRARY_PRIORITY);

    Text *notes = &coverage->notes;
    const uint32_t header[] = {NOTES_MAGIC, version_word(coverage), stamp, stamp};
    text_append_bytes(notes, (const char *)header, sizeof header);
    add_string(notes, coverage->directory, strlen(coverage->directory));
    add_word(notes, true); // that blocks which never ran may be marked
    text_append_bytes(notes, text_string(&body), body.length);
}
