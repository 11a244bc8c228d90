// One lowering, from its start to its end.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/symbol/symbol.h"

#include <llvm-c/Analysis.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// The two lowerings of the device side share a unit, whose diagnostics and line tables grow on demand.
static pthread_mutex_t unit_lock = PTHREAD_MUTEX_INITIALIZER;

void lowering_error(Codegen *g, Location location, const char *format, ...) {
    Text text = {.arena = g->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    g->has_failed = true;
    pthread_mutex_lock(&unit_lock);
    report_error(g->unit, location, "%s", text_string(&text));
    pthread_mutex_unlock(&unit_lock);
}

void lowering_remark(Codegen *g, Location location, const char *text) {
    pthread_mutex_lock(&unit_lock);
    report_remark(g->unit, location, "%s", text);
    pthread_mutex_unlock(&unit_lock);
}

Position lowering_position(Codegen *g, Location location) {
    pthread_mutex_lock(&unit_lock);
    Position position = location_position(g->unit, location);
    pthread_mutex_unlock(&unit_lock);
    return position;
}

const char *lowering_recorded_path(Codegen *g, const char *path) {
    pthread_mutex_lock(&unit_lock);
    path = recorded_path(g->unit, path);
    pthread_mutex_unlock(&unit_lock);
    return path;
}

// It is the back end that finds the faults in inline assembly.
static void handle_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    Codegen *g = context;
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
    char *description = LLVMGetDiagInfoDescription(diagnostic);
    // What LLVM takes for a line is the statement's Location.
    static const char marker[] = " at line ";
    const char *end = strchrnul(description, '\n'), *line = strstr(description, marker);
    bool is_placed = line && line < end;
    Location location =
        is_placed ? (Location)strtoul(line + sizeof marker - 1, NULL, 10) : g->assembly_location;
    lowering_error(g, location, "%.*s", (int)((is_placed ? line : end) - description), description);
    LLVMDisposeMessage(description);
}

void lowering_add_module_flag(Codegen *g, const char *name, unsigned value) {
    LLVMAddModuleFlag(g->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(ir_i32(g, value)));
}

static void create_module(Codegen *g) {
    g->context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(g->context, handle_diagnostic, g);
    LLVMContextSetDiscardValueNames(g->context, true);
    g->module = LLVMModuleCreateWithNameInContext(g->options->source_name, g->context);
    char *triple = LLVMGetTargetMachineTriple(g->settings.machine);
    LLVMSetTarget(g->module, triple);
    LLVMDisposeMessage(triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(g->settings.machine);
    LLVMSetModuleDataLayout(g->module, layout);
    LLVMDisposeTargetData(layout);
    g->builder = LLVMCreateBuilderInContext(g->context);
    g->void_type = LLVMVoidTypeInContext(g->context);
    g->i1 = LLVMInt1TypeInContext(g->context);
    g->i8 = LLVMInt8TypeInContext(g->context);
    g->i16 = LLVMInt16TypeInContext(g->context);
    g->i32 = LLVMInt32TypeInContext(g->context);
    g->i64 = LLVMInt64TypeInContext(g->context);
    g->ptr = LLVMPointerTypeInContext(g->context, 0);
}

Codegen *lowering_create(const Program *program, const CodegenOptions *options, LoweringSettings settings) {
    unsigned restraints = program->unit->restraints;
    if (restraints & RESTRAIN_FAST_MATH) settings.float_flags &= LLVMFastMathAllowContract;
    if (restraints & RESTRAIN_CONTRACTION) settings.float_flags &= ~LLVMFastMathAllowContract;
    Arena first = {0};
    Arena *arena = arena_new(&first, Arena);
    *arena = first;
    Codegen *g = arena_new(arena, Codegen);
    *g = (Codegen){.arena = arena,
                   .program = program,
                   .unit = program->unit,
                   .dialect = &program->unit->dialect,
                   .options = options,
                   .target = settings.target,
                   .settings = settings};
    heap_prepare(options);
    create_module(g);
    g->globals = arena_new(arena, Globals);
    g->slot_builder = LLVMCreateBuilderInContext(g->context);
    g->cxx = arena_new(arena, CxxState);
    g->vtables = arena_new(arena, Vtables);
    g->vtables->arena = arena;
    if (settings.optimizes && options->strict_aliasing && !(restraints & RESTRAIN_ALIASING)) alias_start(g);
    debug_start(g);
    return g;
}

void lowering_emit_pending(Codegen *g) {
    Globals *globals = g->globals;
    while (globals->emitted_count < globals->pending.count)
        function_define(g, globals->pending.items[globals->emitted_count++]);
}

static void emit_root(Codegen *g, const Decl *root) {
    if (root->kind == DECL_FUNCTION)
        function_emit_root(g, root);
    else if (root->kind == DECL_RECORD)
        vtable_emit_root(g, root);
    else if (!decl_is_local(root)) // its initialiser may need its function's labels
        global_variable(g, root);
}

void lowering_emit_program(Codegen *g) {
    list_each(root, g->program->roots) emit_root(g, root);
    if (!g->target->is_device) {
        list_each(text, g->program->assembly) LLVMAppendModuleInlineAsm(g->module, text, strlen(text));
        emit_static_initializers(g);
    }
    lowering_emit_pending(g);
}

void lowering_finish(Codegen *g) {
    lowering_emit_pending(g);
    symbol_define_aliases(g);
    symbol_finish_lists(g);
    debug_finish(g);
    if (!g->options->verify || g->has_failed) return;
    char *problems = NULL;
    if (LLVMVerifyModule(g->module, LLVMReturnStatusAction, &problems))
        internal_error(g->unit, 0, "the module for %s is invalid:\n%s", LLVMGetTarget(g->module), problems);
    LLVMDisposeMessage(problems);
}

void lowering_destroy(Codegen *g) {
    LLVMDisposeBuilder(g->slot_builder);
    LLVMDisposeBuilder(g->builder);
    LLVMContextDispose(g->context);
    LLVMDisposeTargetMachine(g->settings.machine);
    Arena arena = *g->arena;
    arena_release(&arena);
}
