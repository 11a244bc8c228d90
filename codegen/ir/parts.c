// Emits a module as several objects, each on a thread. A context serves one thread, so the others read their
// functions from bitcode. The parts depend on the module alone, not on the machine that builds it.
#include "codegen/ir/ir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <stdlib.h>

#define each_alias(alias, module) \
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias; alias = LLVMGetNextGlobalAlias(alias))

enum { MOST_PARTS = 1 + ARRAY_LENGTH((ObjectParts){0}.items) };

typedef struct Piece {
    LLVMValueRef function;
    uint32_t index; // in the module
    size_t cost;
} Piece;

typedef struct Plan {
    Codegen *g;
    unsigned part_count;
    uint8_t *part_by_index; // of each function. All else is in the first part
    Map part_by_function;
    LLVMMemoryBufferRef bitcode;
} Plan;

static bool is_local(LLVMValueRef global) {
    return LLVMGetLinkage(global) == LLVMInternalLinkage || LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

// ---- Choosing the parts ----

// In microseconds, roughly.
static size_t cost_of(Codegen *g, LLVMValueRef function) {
    static const struct {
        size_t function, scalar, vector;
    } rates[] = {[false] = {50, 3, 120}, [true] = {150, 30, 250}};
    bool optimizes = g->settings.optimizes && !ir_has_mark(function, "optnone");
    size_t cost = rates[optimizes].function;
    each_instruction(instruction, function) {
        LLVMValueRef value = LLVMIsAStoreInst(instruction) ? LLVMGetOperand(instruction, 0) : instruction;
        bool is_of_warp = g->dialect->side == SIDE_DEVICE && ir_is_type(value, LLVMVectorTypeKind);
        cost += is_of_warp ? rates[optimizes].vector : rates[optimizes].scalar;
    }
    return cost;
}

// Assembly may name any symbol, and a label's address belongs to the object that holds its function.
static bool must_stay_whole(LLVMModuleRef module) {
    size_t length;
    LLVMGetModuleInlineAsm(module, &length);
    each_function(function, module) each_block(block, function) {
        each_use(use, LLVMBasicBlockAsValue(block)) if (!LLVMIsAInstruction(LLVMGetUser(use))) return true;
    }
    each_function(function, module) each_instruction(instruction, function) {
        int count = LLVMGetNumOperands(instruction);
        if (count && LLVMIsAInlineAsm(LLVMGetOperand(instruction, (unsigned)count - 1))) return true;
    }
    return length > 0;
}

static void note_comdat(Codegen *g, Map *members, LLVMValueRef global) {
    LLVMComdatRef comdat = LLVMGetComdat(global);
    if (comdat) map_put(g->arena, members, comdat, (char *)map_get(members, comdat) + 1);
}

// A local function has a comdat only as the key of something else, such as its entry among the constructors.
static bool may_move(const Map *comdat_members, LLVMValueRef function) {
    LLVMComdatRef comdat = LLVMGetComdat(function);
    each_use(use, function) if (LLVMIsAGlobalAlias(LLVMGetUser(use))) return false;
    return !comdat || (!is_local(function) && (uintptr_t)map_get(comdat_members, comdat) == 1);
}

static int compare_pieces(const void *left, const void *right) {
    const Piece *first = left, *second = right;
    if (first->cost != second->cost) return first->cost > second->cost ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

// The costliest function first, each goes to the part that has the least so far.
static void distribute(Plan *plan, Piece *pieces, uint32_t count, size_t fixed_cost) {
    enum { COST_OF_A_PART = 3000 };
    size_t loads[MOST_PARTS] = {fixed_cost};
    for (unsigned part = 1; part < MOST_PARTS; part++) loads[part] = COST_OF_A_PART;
    unsigned most = plan->part_count;
    plan->part_count = 1;
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        unsigned least = 0;
        for (unsigned part = 1; part < most; part++) least = loads[part] < loads[least] ? part : least;
        loads[least] += piece->cost;
        plan->part_by_index[piece->index] = (uint8_t)least;
        map_put(plan->g->arena, &plan->part_by_function, piece->function, (void *)(uintptr_t)least);
        if (least == plan->part_count) plan->part_count++;
    }
}

static Plan plan_parts(Codegen *g) {
    enum { WORTH_TWO_PARTS = 18000, WORTH_ANOTHER = 200000 };
    Plan plan = {.g = g, .part_count = 1};
    Map comdat_members = {0};
    each_function(function, g->module) note_comdat(g, &comdat_members, function);
    each_global(global, g->module) note_comdat(g, &comdat_members, global);
    LIST(Piece) pieces = {0};
    size_t fixed_cost = 0, total = 0, largest = 0;
    uint32_t count = 0;
    each_function(function, g->module) {
        Piece piece = {function, count++, LLVMIsDeclaration(function) ? 0 : cost_of(g, function)};
        total += piece.cost;
        largest = piece.cost > largest ? piece.cost : largest;
        if (piece.cost && may_move(&comdat_members, function))
            list_push(g->arena, &pieces, piece);
        else
            fixed_cost += piece.cost;
    }
    size_t apart = total - (largest > fixed_cost ? largest : fixed_cost);
    if (total < WORTH_TWO_PARTS || apart < WORTH_TWO_PARTS / 3 || must_stay_whole(g->module)) return plan;
    plan.part_count =
        total / WORTH_ANOTHER + 2 < MOST_PARTS ? (unsigned)(total / WORTH_ANOTHER + 2) : MOST_PARTS;
    plan.part_by_index = arena_array(g->arena, uint8_t, count);
    distribute(&plan, pieces.items, pieces.count, fixed_cost);
    return plan;
}

// ---- Symbols that cross between them ----

static unsigned part_of(const Plan *plan, LLVMValueRef global) {
    return (unsigned)(uintptr_t)map_get(&plan->part_by_function, global);
}

static bool is_used_outside(const Plan *plan, LLVMValueRef value, unsigned part) {
    each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user)) user = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
        if (LLVMIsAGlobalValue(user) ? part_of(plan, user) != part : is_used_outside(plan, user, part))
            return true;
    }
    return false;
}

// The two sides of a file have the same tag, and may have the same names.
static void expose(const Plan *plan, LLVMValueRef global) {
    Codegen *g = plan->g;
    if (!is_local(global) || !is_used_outside(plan, global, part_of(plan, global))) return;
    ir_rename(global, arena_format(g->arena, "%s.%c%s", ir_name(global),
                                   g->dialect->side == SIDE_DEVICE ? 'd' : 'h', g->options->unit_tag));
    LLVMSetLinkage(global, LLVMExternalLinkage);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
}

static void keep_functions_of(const Plan *plan, Codegen *g, unsigned part) {
    const uint8_t *owner = plan->part_by_index;
    each_function(function, g->module) {
        if (*owner++ == part || LLVMIsDeclaration(function)) continue;
        LLVMSetComdat(function, NULL);
        LLVMSetLinkage(function, LLVMAvailableExternallyLinkage);
    }
}

static void declare_in_place_of(Codegen *g, LLVMValueRef alias) {
    LLVMTypeRef type = LLVMGlobalGetValueType(alias);
    const char *name = arena_format(g->arena, "%s", ir_name(alias));
    ir_rename(alias, "");
    bool is_function = LLVMGetTypeKind(type) == LLVMFunctionTypeKind;
    LLVMValueRef declaration =
        is_function ? LLVMAddFunction(g->module, name, type) : LLVMAddGlobal(g->module, type, name);
    if (!is_function) LLVMSetThreadLocalMode(declaration, LLVMGetThreadLocalMode(alias));
    LLVMSetVisibility(declaration, LLVMGetVisibility(alias));
    LLVMReplaceAllUsesWith(alias, declaration);
    LLVMSetLinkage(alias, LLVMPrivateLinkage);
}

// ---- The later parts ----

typedef struct Worker {
    const Plan *plan;
    unsigned part;
    Arena arena;
    Codegen g;
    pthread_t thread;
    Output output;
} Worker;

// In the C API, only a run of the old pass manager reads one function's body.
static void read_own_functions(Worker *worker) {
    LLVMPassManagerRef reader = LLVMCreateFunctionPassManagerForModule(worker->g.module);
    each_function(function, worker->g.module) {
        LLVMLinkage linkage = LLVMGetLinkage(function);
        if (LLVMIsDeclaration(function) || linkage == LLVMAvailableExternallyLinkage) continue;
        LLVMRunFunctionPassManager(reader, function);
        // Its callers may all be in other parts.
        if (linkage == LLVMLinkOnceODRLinkage) LLVMSetLinkage(function, LLVMWeakODRLinkage);
        if (linkage == LLVMLinkOnceAnyLinkage) LLVMSetLinkage(function, LLVMWeakAnyLinkage);
    }
    LLVMDisposePassManager(reader);
}

static void *run_worker(void *argument) {
    Worker *worker = argument;
    Codegen *g = &worker->g;
    heap_prepare(g->options);
    LLVMMemoryBufferRef bitcode = worker->plan->bitcode;
    LLVMMemoryBufferRef view = LLVMCreateMemoryBufferWithMemoryRange(LLVMGetBufferStart(bitcode),
                                                                     LLVMGetBufferSize(bitcode), "", false);
    if (LLVMGetBitcodeModuleInContext2(g->context, view, &g->module))
        internal_error(g->unit, 0, "LLVM could not read its own bitcode");
    g->settings.machine = machine_create_for_host(g->dialect->machine, g->options,
                                                  g->settings.optimizes ? g->options->optimization : 0);
    keep_functions_of(worker->plan, g, worker->part);
    read_own_functions(worker);
    each_alias(alias, g->module) declare_in_place_of(g, alias);
    each_global(global, g->module) {
        if (LLVMIsDeclaration(global)) continue;
        LLVMSetComdat(global, NULL);
        LLVMSetInitializer(global, NULL);
        LLVMSetLinkage(global, LLVMExternalLinkage);
    }
    machine_run_passes(g, "elim-avail-extern,globaldce");
    worker->output = machine_output(g, OUTPUT_OBJECT);
    LLVMDisposeModule(g->module);
    LLVMContextDispose(g->context);
    LLVMDisposeTargetMachine(g->settings.machine);
    arena_release(&worker->arena);
    return NULL;
}

static void start_worker(Worker *worker, const Plan *plan, unsigned part) {
    *worker = (Worker){.plan = plan, .part = part, .g = *plan->g};
    worker->g.arena = &worker->arena;
    worker->g.context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(worker->g.context, true);
    LLVMContextSetDiagnosticHandler(worker->g.context, LLVMContextGetDiagnosticHandler(plan->g->context),
                                    &worker->g);
    worker->thread = machine_start_thread(plan->g->unit, run_worker, worker);
}

Output machine_output_in_parts(Codegen *g, OutputForm form, ObjectParts *parts) {
    bool may_split = parts && form == OUTPUT_OBJECT && !g->has_failed && g->settings.debug == DEBUG_NONE &&
                     !g->options->host.counts_calls; // gprof skips renamed functions
    Plan plan = may_split ? plan_parts(g) : (Plan){.part_count = 1};
    if (plan.part_count == 1) return machine_output(g, form);
    each_function(function, g->module) expose(&plan, function);
    each_global(global, g->module) expose(&plan, global);
    each_alias(alias, g->module) expose(&plan, alias);
    plan.bitcode = LLVMWriteBitcodeToMemoryBuffer(g->module);
    Worker *workers = arena_array(g->arena, Worker, plan.part_count);
    for (unsigned part = 1; part < plan.part_count; part++) start_worker(&workers[part], &plan, part);
    keep_functions_of(&plan, g, 0);
    machine_run_passes(g, "elim-avail-extern");
    Output first = machine_output(g, form);
    for (Worker *worker = workers + 1; worker < workers + plan.part_count; worker++) {
        pthread_join(worker->thread, NULL);
        parts->items[parts->count++] = worker->output;
    }
    LLVMDisposeMemoryBuffer(plan.bitcode);
    return first;
}
