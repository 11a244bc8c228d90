// DWARF for lines, functions, scopes and variables.
#include "codegen/lower/debug/describe.h"

#include <stdlib.h>
#include <unistd.h>

static bool describes_variables(const Codegen *g) { return g->settings.debug == DEBUG_FULL; }

static bool is_in_described_function(const Codegen *g) { return g->debug && g->frame->debug_scope; }

static LLVMMetadataRef describe_file(Codegen *g, const char *name) {
    DebugInfo *debug = g->debug;
    LLVMMetadataRef file = map_get(&debug->files, name);
    if (!file) {
        const char *path = lowering_recorded_path(g, name);
        file = LLVMDIBuilderCreateFile(debug->builder, WITH_LENGTH(path), WITH_LENGTH(debug->directory));
        map_put(g->arena, &debug->files, name, file);
    }
    return file;
}

SourceLine debug_source_line(Codegen *g, Location location) {
    Position position = lowering_position(g, location);
    return (SourceLine){describe_file(g, position.line ? position.file : g->options->source_name),
                        position.line, position.column};
}

void debug_start(Codegen *g) {
    // A kind that the C API has no name for. With any other, ptxas would not optimise.
    enum { ONLY_DIRECTIVES = 3 };
    if (g->settings.debug == DEBUG_NONE) return;
    DebugInfo *debug = g->debug = arena_new(g->arena, DebugInfo);
    char *directory = getcwd(NULL, 0);
    debug->directory = arena_format(g->arena, "%s", directory ? lowering_recorded_path(g, directory) : ".");
    free(directory);
    debug->builder = LLVMCreateDIBuilder(g->module);
    debug->unit = LLVMDIBuilderCreateCompileUnit(
        debug->builder,
        g->dialect->cplusplus ? LLVMDWARFSourceLanguageC_plus_plus_14 : LLVMDWARFSourceLanguageC11,
        describe_file(g, g->options->source_name), WITH_LENGTH("minicc " MINICC_VERSION),
        g->settings.optimizes, "", 0, 0, "", 0,
        describes_variables(g) ? LLVMDWARFEmissionFull : (LLVMDWARFEmissionKind)ONLY_DIRECTIVES, 0, false,
        false, "", 0, "", 0);
    lowering_add_module_flag(g, "Debug Info Version", LLVMDebugMetadataVersion());
    lowering_add_module_flag(g, "Dwarf Version", target_has(g, CAPABILITY_DWARF_5) ? 5 : 2);
}

void debug_finish(Codegen *g) {
    if (!g->debug) return;
    debug_define_records(g);
    LLVMDIBuilderFinalize(g->debug->builder);
    LLVMDisposeDIBuilder(g->debug->builder);
    g->debug = NULL;
}

static void set_line(Codegen *g, unsigned line, unsigned column) {
    LLVMSetCurrentDebugLocation2(
        g->builder, LLVMDIBuilderCreateDebugLocation(g->context, line, column, g->frame->debug_scope, NULL));
}

// What comes before the first location is the prologue, which a debugger steps over.
void debug_begin_function(Codegen *g) {
    if (!g->debug) return;
    Frame *frame = g->frame;
    const Decl *decl = frame->decl;
    const Function *function = decl->function;
    SourceLine start = debug_source_line(g, function->body ? function->body->location : decl->location);
    bool is_full = describes_variables(g);
    const Type *this_type = function->this_parameter ? function->this_parameter->type : NULL;
    LLVMMetadataRef type =
        is_full ? debug_function_type(g, decl->type, this_type)
                : LLVMDIBuilderCreateSubroutineType(g->debug->builder, NULL, NULL, 0, LLVMDIFlagZero);
    const char *name = debug_name(g, decl);
    const char *symbol = decl->is_extern_c ? "" : ir_name(frame->function);
    frame->debug_file = start.file;
    frame->debug_scope = LLVMDIBuilderCreateFunction(
        g->debug->builder, is_full ? debug_context(g, decl) : start.file, WITH_LENGTH(name),
        WITH_LENGTH(symbol), start.file, start.line, type,
        LLVMGetLinkage(frame->function) == LLVMInternalLinkage, true, start.line,
        LLVMDIFlagPrototyped | (decl->is_implicit ? LLVMDIFlagArtificial : 0), g->settings.optimizes);
    LLVMSetSubprogram(frame->function, frame->debug_scope);
}

void debug_end_prologue(Codegen *g) {
    if (!is_in_described_function(g)) return;
    // These have no storage for a debugger to find, so each of the user's device functions has copies.
    list_each(variable, g->program->index_variables) {
        if (describes_variables(g) && !g->frame->decl->in_system_header)
            debug_declare_local(g, variable, variable_place(g, variable), 0);
    }
    set_line(g, LLVMDISubprogramGetLine(g->frame->debug_scope), 0);
}

void debug_move_to(Codegen *g, Location location) {
    if (!is_in_described_function(g) || !location) return;
    Frame *frame = g->frame;
    SourceLine at = debug_source_line(g, location);
    if (at.file != frame->debug_file) {
        frame->debug_scope =
            LLVMDIBuilderCreateLexicalBlockFile(g->debug->builder, frame->debug_scope, at.file, 0);
        frame->debug_file = at.file;
    }
    set_line(g, at.line, at.column);
}

DebugScope debug_begin_block(Codegen *g, const Stmt *block) {
    Frame *frame = g->frame;
    DebugScope outer = {frame->debug_scope, frame->debug_file};
    if (!is_in_described_function(g) || !describes_variables(g) || block == frame->decl->function->body)
        return outer;
    SourceLine at = debug_source_line(g, block->location);
    frame->debug_scope =
        LLVMDIBuilderCreateLexicalBlock(g->debug->builder, frame->debug_scope, at.file, at.line, at.column);
    frame->debug_file = at.file;
    return outer;
}

void debug_end_block(Codegen *g, DebugScope outer) {
    g->frame->debug_scope = outer.scope;
    g->frame->debug_file = outer.file;
}

void debug_declare_local(Codegen *g, const Decl *variable, Place place, unsigned position) {
    if (!is_in_described_function(g) || !describes_variables(g) || (!variable->name && !position)) return;
    LLVMDIBuilderRef builder = g->debug->builder;
    LLVMMetadataRef scope = g->frame->debug_scope;
    SourceLine at = debug_source_line(g, variable->location);
    const char *name = variable->name ? variable->name->text : "";
    LLVMMetadataRef type = debug_type(g, variable->type);
    bool is_this = variable == g->frame->decl->function->this_parameter;
    LLVMDIFlags flags = is_this ? LLVMDIFlagArtificial | LLVMDIFlagObjectPointer : LLVMDIFlagZero;
    LLVMMetadataRef node =
        position ? LLVMDIBuilderCreateParameterVariable(builder, scope, WITH_LENGTH(name), position, at.file,
                                                        at.line, type, true, flags)
                 : LLVMDIBuilderCreateAutoVariable(builder, scope, WITH_LENGTH(name), at.file, at.line, type,
                                                   true, flags, 0);
    // An address that arrived in a register is soon lost, unless a slot keeps it.
    enum { DW_OP_DEREF = 6 };
    uint64_t operation = DW_OP_DEREF;
    bool is_indirect =
        !g->settings.optimizes && !(LLVMIsAAllocaInst(place.pointer) && !type_is_variable_length(place.type));
    LLVMValueRef storage = is_indirect ? ir_alloca(g, g->ptr, 8) : place.pointer;
    if (is_indirect) LLVMBuildStore(g->builder, place.pointer, storage);
    LLVMDIBuilderInsertDeclareRecordAtEnd(
        builder, storage, node, LLVMDIBuilderCreateExpression(builder, &operation, is_indirect),
        LLVMDIBuilderCreateDebugLocation(g->context, at.line, at.column, scope, NULL),
        LLVMGetInsertBlock(g->builder));
}

void debug_declare_global(Codegen *g, const Decl *variable, LLVMValueRef global) {
    if (!g->debug || !describes_variables(g) || !variable->name) return;
    LLVMDIBuilderRef builder = g->debug->builder;
    SourceLine at = debug_source_line(g, variable->location);
    bool is_own_local = g->frame && g->frame->debug_scope && g->frame->decl == variable->parent;
    LLVMMetadataRef scope = is_own_local ? LLVMGetSubprogram(g->frame->function) : debug_context(g, variable);
    const char *name = debug_name(g, variable);
    const char *symbol = variable->is_extern_c || is_own_local ? "" : ir_name(global);
    LLVMMetadataRef node = LLVMDIBuilderCreateGlobalVariableExpression(
        builder, scope, WITH_LENGTH(name), WITH_LENGTH(symbol), at.file, at.line,
        debug_type(g, variable->type), LLVMGetLinkage(global) == LLVMInternalLinkage,
        LLVMDIBuilderCreateExpression(builder, NULL, 0), NULL, 0);
    LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(g->context, WITH_LENGTH("dbg")), node);
}
