// The code that initialises and destroys variables with static or thread storage (Itanium 3.3).
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/symbol/symbol.h"

static bool is_per_thread(const Decl *variable) { return variable->variable.storage == STORAGE_THREAD; }

static bool has_dynamic_initializer(const Decl *variable) {
    const Expr *initializer = variable->variable.initializer;
    return initializer && !variable->variable.value &&
           (initializer->kind != EXPR_CONSTRUCT || initializer->decl);
}

// What a device holds is set when its image is loaded: sema allows it only constructors that do nothing.
static bool needs_running_code(Codegen *g, const Decl *variable) {
    return !g->target->is_device && variable->variable.space == SPACE_HOST &&
           (has_dynamic_initializer(variable) || type_destructor(variable->type));
}

static LLVMTypeRef procedure_type(Codegen *g) { return LLVMFunctionType(g->void_type, NULL, 0, false); }

static LLVMValueRef destroyer_of(Codegen *g, Type *type) {
    if (type->kind == TYPE_RECORD) return global_function(g, type_destructor(type));
    LLVMValueRef function =
        global_helper_function(g, "__destroy_array", LLVMFunctionType(g->void_type, &g->ptr, 1, false));
    frame_begin(g, function);
    emit_destroy(g, place_at(LLVMGetParam(function, 0), type));
    frame_end(g);
    return function;
}

static void register_destructor(Codegen *g, const Decl *variable) {
    LLVMValueRef library = symbol_import(g, "__dso_handle");
    LLVMSetVisibility(library, LLVMHiddenVisibility);
    LLVMValueRef arguments[] = {destroyer_of(g, variable->type), NULL, library};
    arguments[1] = static_variable_storage(g, variable).pointer;
    ir_call(g, is_per_thread(variable) ? "__cxa_thread_atexit" : "__cxa_atexit", g->i32, arguments,
            ARRAY_LENGTH(arguments));
}

void emit_static_initialization(Codegen *g, const Decl *variable) {
    if (has_dynamic_initializer(variable))
        emit_initialize(g, static_variable_storage(g, variable), variable->variable.initializer);
    if (type_destructor(variable->type) && !g->target->is_device) register_destructor(g, variable);
}

static void initialize_fully(Codegen *g, const Decl *variable) {
    FullExpression full = full_expression_begin(g);
    emit_static_initialization(g, variable);
    full_expression_end(g, full);
}

// ---- Guards, whose first byte says that the work is done ----

static LLVMValueRef create_guard(Codegen *g, const char *name, Linkage linkage, const Decl *variable) {
    LLVMValueRef guard = LLVMAddGlobal(g->module, g->i64, name);
    LLVMSetInitializer(guard, LLVMConstNull(g->i64));
    LLVMSetAlignment(guard, 8);
    LLVMSetThreadLocal(guard, is_per_thread(variable));
    symbol_set_linkage(g, guard, linkage, NULL);
    return guard;
}

static LLVMValueRef guard_address(Codegen *g, LLVMValueRef guard) {
    return LLVMIsThreadLocal(guard) ? ir_intrinsic(g, "llvm.threadlocal.address", g->ptr, &guard, 1) : guard;
}

// A constructor's body is emitted for each of its variants, and they share their guards.
static LLVMValueRef guard_of(Codegen *g, const Decl *variable) {
    LLVMValueRef guard = map_get(&g->cxx->guards, variable);
    if (!guard) {
        guard =
            create_guard(g, mangle_guard(g->arena, variable), decl_linkage(g->dialect, variable), variable);
        LLVMSetVisibility(guard, LLVMGetVisibility(global_variable(g, variable)));
        map_put(g->arena, &g->cxx->guards, variable, guard);
    }
    return guard_address(g, guard);
}

// Goes on only if `value` is zero, or with `if_zero` false only if it is not.
static void proceed(Codegen *g, LLVMValueRef value, bool if_zero, LLVMBasicBlockRef otherwise) {
    LLVMBasicBlockRef next = block_create(g);
    emit_branch_on(g, (if_zero ? LLVMBuildIsNull : LLVMBuildIsNotNull)(g->builder, value, ""), next,
                   otherwise);
    block_enter(g, next);
}

static void set_guard(Codegen *g, LLVMValueRef guard) {
    ir_store(g, LLVMConstInt(g->i8, 1, false), guard, 8);
}

static void abort_guard(Codegen *g, const Cleanup *cleanup) {
    LLVMValueRef guard = cleanup->value;
    ir_call(g, "__cxa_guard_abort", g->void_type, &guard, 1);
}

// [stmt.dcl]/4: other threads wait meanwhile, and after an exception it is tried again.
void emit_local_static(Codegen *g, const Decl *variable) {
    if (!needs_running_code(g, variable) || decl_linkage(g->dialect, variable) == LINKAGE_IMPORTED) return;
    LLVMValueRef guard = guard_of(g, variable);
    LLVMBasicBlockRef done = block_create(g);
    LLVMValueRef state = ir_load(g, g->i8, guard, 8);
    // Arm's ABI leaves the other bits to the library.
    bool is_one_bit = g->dialect->machine->has_arm_cxx_abi;
    proceed(g, is_one_bit ? LLVMBuildTrunc(g->builder, state, g->i1, "") : state, true, done);
    if (is_per_thread(variable)) {
        initialize_fully(g, variable);
        set_guard(g, guard);
    } else {
        Cleanup *mark = g->frame->cleanups;
        LLVMSetOrdering(state, LLVMAtomicOrderingAcquire);
        proceed(g, ir_call(g, "__cxa_guard_acquire", g->i32, &guard, 1), false, done);
        cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = abort_guard, .value = guard});
        initialize_fully(g, variable);
        cleanup_pop_to(g, mark);
        ir_call(g, "__cxa_guard_release", g->void_type, &guard, 1);
    }
    block_enter(g, done);
}

// ---- Variables outside functions ----

// Every object that defines an inline or instantiated variable has the code for it, and the first one runs
// it.
static void initialize_outer_variable(Codegen *g, const Decl *variable) {
    Linkage linkage = decl_linkage(g->dialect, variable);
    if (linkage != LINKAGE_ONCE && linkage != LINKAGE_KEPT) {
        initialize_fully(g, variable);
        return;
    }
    LLVMValueRef guard = guard_of(g, variable);
    LLVMBasicBlockRef done = block_create(g);
    proceed(g, ir_load(g, g->i8, guard, 8), true, done);
    set_guard(g, guard);
    initialize_fully(g, variable);
    block_enter(g, done);
}

static void call_procedure(Codegen *g, LLVMValueRef function) {
    emit_throwing_call(g, procedure_type(g), function, NULL, 0);
}

// Code in other objects calls this before it uses the variable.
static void export_thread_initializer(Codegen *g, const Decl *variable) {
    Linkage linkage = decl_linkage(g->dialect, variable);
    if (linkage == LINKAGE_INTERNAL) return;
    const char *name = mangle_thread_initializer(g->arena, variable);
    frame_begin(g, function_create(g, name, procedure_type(g),
                                   linkage == LINKAGE_ONCE ? LINKAGE_KEPT : linkage, NULL));
    call_procedure(g, g->cxx->thread_initializer);
    frame_end(g);
}

static void define_thread_initializer(Codegen *g, DeclList variables) {
    g->cxx->thread_initializer = global_helper_function(g, "__tls_init", procedure_type(g));
    frame_begin(g, g->cxx->thread_initializer);
    LLVMValueRef guard =
        guard_address(g, create_guard(g, "__tls_guard", LINKAGE_INTERNAL, variables.items[0]));
    LLVMBasicBlockRef done = block_create(g);
    proceed(g, ir_load(g, g->i8, guard, 8), true, done);
    set_guard(g, guard);
    list_each(variable, variables) initialize_outer_variable(g, variable);
    block_enter(g, done);
    frame_end(g);
    list_each(variable, variables) export_thread_initializer(g, variable);
}

// Whether another object's variable needs any code is known only from that object, so the reference is weak.
void emit_thread_initialization(Codegen *g, const Decl *variable) {
    if (g->target->is_device || decl_is_local(variable)) return;
    if (decl_linkage(g->dialect, variable) != LINKAGE_IMPORTED) {
        if (g->cxx->thread_initializer && needs_running_code(g, variable))
            call_procedure(g, g->cxx->thread_initializer);
        return;
    }
    LLVMValueRef function = ir_declare(g, mangle_thread_initializer(g->arena, variable), procedure_type(g));
    LLVMSetLinkage(function, LLVMExternalWeakLinkage);
    Merge check = null_check_begin(g, function);
    call_procedure(g, function);
    null_check_end(g, &check, NULL);
}

static uint32_t priority_of(const Decl *variable) {
    return variable->values ? variable->values->priority : 0;
}

// Initialises those of one priority, and gives the others.
static DeclList define_constructor(Codegen *g, DeclList variables, uint32_t priority) {
    DeclList others = {0};
    LLVMValueRef function = global_helper_function(g, "__static_initialization", procedure_type(g));
    frame_begin(g, function);
    list_each(variable, variables) {
        if (priority_of(variable) == priority)
            initialize_outer_variable(g, variable);
        else
            list_push(g->arena, &others, variable);
    }
    frame_end(g);
    global_add_constructor(g, function, priority);
    return others;
}

void emit_static_initializers(Codegen *g) {
    DeclList shared = {0};
    DeclList per_thread = {0};
    list_each(variable, g->program->initialized) {
        if (!needs_running_code(g, variable) || decl_linkage(g->dialect, variable) == LINKAGE_IMPORTED)
            continue;
        list_push(g->arena, is_per_thread(variable) ? &per_thread : &shared, variable);
    }
    if (per_thread.count) define_thread_initializer(g, per_thread);
    while (shared.count) shared = define_constructor(g, shared, priority_of(shared.items[0]));
}
