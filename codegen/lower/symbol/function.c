// Declaring the module's functions, and queueing those that it defines.
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

static bool is_alias(const Decl *function) { return function->values && function->values->alias; }

static bool has_variants(const Decl *function) {
    return function->function->kind == FUNCTION_CONSTRUCTOR ||
           function->function->kind == FUNCTION_DESTRUCTOR;
}

// Without virtual bases, the complete-object variant does just what the base-object one does.
static bool has_twin_variants(const Decl *function) {
    return has_variants(function) && !function->parent->record->virtual_bases.count;
}

static bool is_defined_for_others(Linkage linkage) {
    return linkage == LINKAGE_EXPORTED || linkage == LINKAGE_KEPT;
}

// Shared code may call across under -fpermissive, and a table may hold such a function's address. What stands
// in for the function here is a trap.
static bool is_of_other_side(const Codegen *g, const Decl *decl) {
    const Function *function = decl->function;
    return g->unit->semantics.has_two_sides &&
           function->target == (g->target->is_device ? TARGET_HOST : TARGET_DEVICE) &&
           (function->body || !function->has_implicit_target) && !decl->is_constexpr;
}

bool function_is_intrinsic(const Codegen *g, const Decl *function) {
    static const char prefix[] = "llvm.";
    return function->values && function->values->symbol &&
           !strncmp(function->values->symbol, prefix, sizeof prefix - 1) && !is_of_other_side(g, function);
}

static Linkage linkage_here(Codegen *g, const Decl *function) {
    if (is_of_other_side(g, function)) return LINKAGE_INTERNAL;
    Linkage linkage = decl_linkage(g->dialect, function);
    bool is_inlined = (g->settings.optimizes || function->attributes & ATTRIBUTE_ALWAYS_INLINE) &&
                      !function_is_wrapper(g, function);
    return (linkage == LINKAGE_AVAILABLE && !is_inlined) || is_alias(function) ? LINKAGE_IMPORTED : linkage;
}

static const char *target_name(Codegen *g, const Decl *decl, const char *name) {
    return g->target->function_symbol ? g->target->function_symbol(g, decl, name) : name;
}

static void prepare(Codegen *g, const Decl *decl, LLVMValueRef function) {
    if (g->target->prepare_function) g->target->prepare_function(g, decl, function);
}

static void describe(Codegen *g, const FunctionEntry *entry) {
    const Decl *decl = entry->decl;
    LLVMValueRef function = entry->symbol->value;
    if (entry->linkage == LINKAGE_IMPORTED) {
        symbol_set_imported(function, decl);
    } else {
        symbol_set_linkage(g, function, entry->linkage, decl);
        function_add_definition_attributes(g, function);
        // The lowest bit of a pointer to a member function says whether it is virtual.
        unsigned align = function_has_this(decl) && decl->alignment < 2 ? 2 : decl->alignment;
        if (align && target_has(g, CAPABILITY_ALIGNED_FUNCTIONS)) LLVMSetAlignment(function, align);
    }
    if (has_variants(decl)) LLVMSetUnnamedAddress(function, LLVMGlobalUnnamedAddr);
    function_add_attributes(g, entry);
    prepare(g, decl, function);
}

static void declare(Codegen *g, FunctionEntry *entry) {
    const Decl *decl = entry->decl;
    const char *name = target_name(g, decl, mangle_name(g->arena, decl, entry->variant));
    if (is_of_other_side(g, decl)) name = "__on_other_side";
    Prototype prototype = prototype_of(g, decl->type, decl, entry->variant, false);
    entry->signature = signature_create(g, &prototype);
    LLVMValueRef known = entry->linkage == LINKAGE_INTERNAL ? NULL : ir_find_external(g, name);
    entry->symbol = symbol_of(g, known ? known : LLVMAddFunction(g->module, name, entry->signature->type));
    entry->is_described = !known;
    if (!known) describe(g, entry);
    if (entry->symbol->is_claimed) return;
    entry->symbol->is_claimed = entry->linkage != LINKAGE_IMPORTED || is_alias(decl);
    if (is_alias(decl)) list_push(g->arena, &g->globals->aliases, (Alias){decl, entry->symbol});
    if (entry->linkage != LINKAGE_IMPORTED) list_push(g->arena, &g->globals->pending, entry);
}

FunctionEntry *function_entry(Codegen *g, const Decl *function, Variant variant) {
    const char *key = (const char *)function + variant;
    FunctionEntry *entry = map_get(&g->globals->functions, key);
    if (entry) return entry;
    Linkage linkage = linkage_here(g, function);
    bool is_defined_here = linkage != LINKAGE_IMPORTED && linkage != LINKAGE_AVAILABLE;
    if (variant == VARIANT_COMPLETE && has_twin_variants(function) &&
        (is_defined_here || g->target->is_device)) {
        entry = function_entry(g, function, VARIANT_BASE);
    } else {
        entry = arena_new(g->arena, FunctionEntry);
        *entry = (FunctionEntry){.decl = function, .variant = variant, .linkage = linkage};
        declare(g, entry);
    }
    map_put(g->arena, &g->globals->functions, key, entry);
    return entry;
}

LLVMValueRef global_function_variant(Codegen *g, const Decl *function, Variant variant) {
    return function_entry(g, function, variant)->symbol->value;
}

LLVMValueRef global_function(Codegen *g, const Decl *function) {
    return global_function_variant(g, function, VARIANT_COMPLETE);
}

LLVMValueRef function_create(Codegen *g, const char *name, LLVMTypeRef type, Linkage linkage,
                             const Decl *owner) {
    LLVMValueRef function = LLVMAddFunction(g->module, name, type);
    symbol_set_linkage(g, function, linkage, owner);
    function_add_definition_attributes(g, function);
    prepare(g, NULL, function);
    return function;
}

LLVMValueRef global_helper_function(Codegen *g, const char *name, LLVMTypeRef type) {
    return function_create(g, name, type, LINKAGE_INTERNAL, NULL);
}

void function_emit_root(Codegen *g, const Decl *function) {
    LLVMValueRef value = global_function(g, function);
    if (has_variants(function)) function_entry(g, function, VARIANT_BASE);
    if (function->function->kind == FUNCTION_DESTRUCTOR && function->function->is_virtual)
        function_entry(g, function, VARIANT_DELETING);
    if (!function->function->body) return;
    unsigned priority = function->values ? function->values->priority : 0;
    if (function->attributes & ATTRIBUTE_USED) global_keep(g, value);
    if (g->target->is_device) return;
    if (function->attributes & ATTRIBUTE_CONSTRUCTOR) global_add_constructor(g, value, priority);
    if (function->attributes & ATTRIBUTE_DESTRUCTOR) global_add_destructor(g, value, priority);
}

static void redeclare(Codegen *g, FunctionEntry *entry) {
    symbol_replace(g, entry->symbol, LLVMAddFunction(g->module, "", entry->signature->type));
    describe(g, entry);
}

static bool calls_itself(LLVMValueRef function) {
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user) && LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) == function)
            return true;
    }
    return false;
}

// Other objects may ask for entry points that this one never uses.
static void add_other_entry_points(Codegen *g, const FunctionEntry *entry) {
    const Decl *decl = entry->decl;
    bool has_twin = entry->variant == VARIANT_BASE && has_twin_variants(decl);
    if (has_twin) {
        const char *name = mangle_name(g->arena, decl, VARIANT_COMPLETE);
        symbol_set_linkage(g, LLVMAddAlias2(g->module, entry->signature->type, 0, entry->symbol->value, name),
                           entry->linkage, decl);
    }
    if (decl->function->is_virtual && (entry->variant != VARIANT_BASE || has_twin))
        vtable_emit_thunks(g, decl, has_twin ? VARIANT_COMPLETE : entry->variant);
}

void function_define(Codegen *g, FunctionEntry *entry) {
    if (is_of_other_side(g, entry->decl)) {
        frame_begin(g, entry->symbol->value);
        emit_trap(g);
        frame_end(g);
        return;
    }
    if (!entry->is_described) redeclare(g, entry);
    emit_function_body(g, entry->decl, entry->variant, entry->symbol->value, entry->signature);
    // An inline wrapper may call the real function, which has the same symbol. Only that one is of use.
    if (entry->linkage == LINKAGE_AVAILABLE && calls_itself(entry->symbol->value)) {
        entry->linkage = LINKAGE_IMPORTED;
        redeclare(g, entry);
    }
    if (is_defined_for_others(entry->linkage) && !g->target->is_device) add_other_entry_points(g, entry);
}
