// What LLVM is told about a function.
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

// The argument of `memory` has two bits for each kind of location, of which the lower allows reading.
enum { MEMORY_NONE = 0, MEMORY_READ = 0x555, UNWIND_TABLE_ASYNCHRONOUS = 2 };

static void add(Codegen *g, LLVMValueRef function, const char *name) {
    ir_add_attribute(g, function, LLVMAttributeFunctionIndex, name, 0);
}

// gcc knows these by name, so libraries don't mark them.
static bool returns_twice(const Decl *decl) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext"};
    if (decl->attributes & ATTRIBUTE_RETURNS_TWICE) return true;
    if (!decl->is_extern_c || !decl->name) return false;
    const char *name = decl->name->text + strspn(decl->name->text, "_");
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
        if (!strcmp(name, names[i])) return true;
    return false;
}

static bool uses_memory_to_pass(const Signature *signature) {
    for (unsigned i = 0; i < signature->count; i++)
        if (signature->parameters[i].kind == PASS_COPY || signature->parameters[i].kind == PASS_ADDRESS)
            return true;
    return signature->result.kind == PASS_ADDRESS;
}

static void add_reference_facts(Codegen *g, LLVMValueRef function, unsigned index, Type *referent) {
    if (g->dialect->keeps_null_checks) return;
    ir_add_attribute(g, function, index, "nonnull", 0);
    // A record may be a base, with less room than its size says.
    uint64_t size = type_is_scalar(referent) ? type_size(referent) : 0;
    if (referent->kind == TYPE_RECORD) size = place_size((Place){.type = referent, .is_base = true});
    if (!size) return;
    ir_add_attribute(g, function, index, "dereferenceable", size);
    ir_add_attribute(g, function, index, "align", place_at(NULL, referent).align);
}

// Kernels pass lanes' unset variables to shuffles, and name elements before they check the bounds. So device
// code promises only what it says with `restrict`.
static void add_parameter_facts(Codegen *g, const FunctionEntry *entry) {
    const Signature *signature = entry->signature;
    LLVMValueRef function = entry->symbol->value;
    DeclList parameters = entry->decl->function->parameters;
    for (unsigned i = 0; i < signature->count; i++) {
        const Passing *passing = &signature->parameters[i];
        unsigned index = passing->index + 1;
        if (passing->kind != PASS_VALUE) continue;
        if (i + parameters.count >= signature->count && llvm_value_type(g, passing->type) == g->ptr &&
            parameters.items[i + parameters.count - signature->count]->type->qualifiers & QUALIFIER_RESTRICT)
            ir_add_attribute(g, function, index, "noalias", 0);
        if (g->target->is_device) continue;
        if (passing->type->kind != TYPE_VECTOR) ir_add_attribute(g, function, index, "noundef", 0);
        if (type_is_reference(passing->type)) add_reference_facts(g, function, index, passing->type->base);
        if (!i && function_has_this(entry->decl))
            add_reference_facts(g, function, index, entry->decl->parent->type);
    }
}

static void add_optimizer_facts(Codegen *g, const FunctionEntry *entry) {
    const Decl *decl = entry->decl;
    const Passing *result = &entry->signature->result;
    LLVMValueRef function = entry->symbol->value;
    add_parameter_facts(g, entry);
    if (result->kind == PASS_ADDRESS && !g->dialect->cplusplus)
        ir_add_attribute(g, function, 1, "noalias", 0);
    if (decl->attributes & ATTRIBUTE_MALLOC && result->type->kind == TYPE_POINTER)
        ir_add_attribute(g, function, LLVMAttributeReturnIndex, "noalias", 0);
    if (decl->attributes & ATTRIBUTE_COLD) add(g, function, "cold");
    if (decl->is_inline && !(decl->attributes & ATTRIBUTE_NOINLINE)) add(g, function, "inlinehint");
    // A body speaks for itself, and may use a cache that the attribute doesn't own up to.
    if (decl->attributes & (ATTRIBUTE_CONST | ATTRIBUTE_PURE) && !decl->function->body &&
        !uses_memory_to_pass(entry->signature)) {
        ir_add_attribute(g, function, LLVMAttributeFunctionIndex, "memory",
                         decl->attributes & ATTRIBUTE_CONST ? MEMORY_NONE : MEMORY_READ);
        add(g, function, "willreturn");
    }
}

void function_add_attributes(Codegen *g, const FunctionEntry *entry) {
    const Decl *decl = entry->decl;
    LLVMValueRef function = entry->symbol->value;
    signature_add_attributes(g, entry->signature, function);
    if (!function_may_throw(g, decl)) add(g, function, "nounwind");
    if (decl->attributes & ATTRIBUTE_NORETURN) add(g, function, "noreturn");
    if (decl->attributes & ATTRIBUTE_UNSANITIZED) add(g, function, "disable_sanitizer_instrumentation");
    if (returns_twice(decl)) add(g, function, "returns_twice");
    if (decl->attributes & ATTRIBUTE_NOINLINE) {
        add(g, function, "noinline");
    } else if (decl->attributes & ATTRIBUTE_ALWAYS_INLINE && entry->linkage != LINKAGE_IMPORTED) {
        add(g, function, "alwaysinline");
        // On the host at -O0 it costs a pass, which only a body that exists nowhere else makes necessary.
        g->has_always_inline |= !decl->in_system_header || has_own_features(decl) ||
                                entry->linkage == LINKAGE_AVAILABLE || g->target->is_device;
    }
    if (entry->linkage != LINKAGE_IMPORTED && decl->in_system_header)
        set_add(g, &g->library_functions, function);
    if (entry->linkage != LINKAGE_IMPORTED) function_add_features(g, decl, function);
    if (g->settings.optimizes) add_optimizer_facts(g, entry);
}

static void add_host_options(Codegen *g, LLVMValueRef function) {
    static const char *const protectors[] = {
        [PROTECT_BUFFERS] = "ssp", [PROTECT_STRONG] = "sspstrong", [PROTECT_ALL] = "sspreq"};
    const Dialect *dialect = g->dialect;
    const HostCodeOptions *host = &g->options->host;
    if (host->stack_protector) add(g, function, protectors[host->stack_protector]);
    if (host->probes_stack) ir_add_string_attribute(g, function, "probe-stack", "inline-asm");
    if (host->counts_calls)
        ir_add_string_attribute(g, function, "instrument-function-entry-inlined",
                                g->settings.host->profiling_function);
    if (host->keeps_frame_pointer || host->counts_calls)
        ir_add_string_attribute(g, function, "frame-pointer", "all");
    if (dialect->keeps_null_checks) add(g, function, "null_pointer_is_valid");
    if (dialect->no_builtin) ir_add_string_attribute(g, function, "no-builtins", "");
    for (unsigned i = 0; i < dialect->no_builtin_name_count; i++)
        ir_add_string_attribute(g, function,
                                arena_format(g->arena, "no-builtin-%s", dialect->no_builtin_names[i]), "");
}

void function_add_definition_attributes(Codegen *g, LLVMValueRef function) {
    if (!target_has(g, CAPABILITY_STACK_FRAMES)) return;
    if (!g->target->is_device) add_host_options(g, function);
    ir_add_attribute(g, function, LLVMAttributeFunctionIndex, "uwtable", UNWIND_TABLE_ASYNCHRONOUS);
    if (!g->options->optimization) ir_add_string_attribute(g, function, "frame-pointer", "all");
    if (g->options->optimize_size) add(g, function, "optsize");
}
