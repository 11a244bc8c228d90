// What the module's functions and variables have in common: names, linkage, aliases and the special lists.
#include "codegen/lower/symbol/symbol.h"

#include <llvm-c/Comdat.h>
#include <string.h>

const char *global_symbol_name(Codegen *g, const Decl *decl) {
    return mangle_name(g->arena, decl, VARIANT_COMPLETE);
}

Symbol *symbol_of(Codegen *g, LLVMValueRef global) {
    Symbol *symbol = map_get(&g->globals->symbols, global);
    if (!symbol) {
        symbol = arena_new(g->arena, Symbol);
        symbol->value = global;
        map_put(g->arena, &g->globals->symbols, global, symbol);
    }
    return symbol;
}

void symbol_replace(Codegen *g, Symbol *symbol, LLVMValueRef replacement) {
    LLVMValueRef old = symbol->value;
    const char *name = arena_format(g->arena, "%s", ir_name(old));
    LLVMReplaceAllUsesWith(old, replacement);
    if (LLVMIsAFunction(old))
        LLVMDeleteFunction(old);
    else
        LLVMDeleteGlobal(old);
    LLVMSetValueName2(replacement, name, strlen(name));
    symbol->value = replacement;
    map_put(g->arena, &g->globals->symbols, old, NULL);
    map_put(g->arena, &g->globals->symbols, replacement, symbol);
}

static bool has_attribute(const Decl *decl, AttributeFlag flag) { return decl && decl->attributes & flag; }

// The nearest attribute decides, and without one the option does.
static bool is_hidden(const Codegen *g, const Decl *decl) {
    for (const Decl *owner = decl; owner; owner = owner->parent)
        if (owner->attributes & (ATTRIBUTE_HIDDEN | ATTRIBUTE_VISIBLE))
            return !has_attribute(owner, ATTRIBUTE_VISIBLE);
    return g->options->hidden_visibility && decl && !decl->in_system_header;
}

void symbol_set_linkage(Codegen *g, LLVMValueRef global, Linkage linkage, const Decl *decl) {
    static const LLVMLinkage linkages[] = {
        [LINKAGE_AVAILABLE] = LLVMAvailableExternallyLinkage,
        [LINKAGE_INTERNAL] = LLVMInternalLinkage,
        [LINKAGE_ONCE] = LLVMLinkOnceODRLinkage,
        [LINKAGE_KEPT] = LLVMWeakODRLinkage,
        [LINKAGE_EXPORTED] = LLVMExternalLinkage,
    };
    bool is_weak = has_attribute(decl, ATTRIBUTE_WEAK) && linkage == LINKAGE_EXPORTED;
    bool is_object = !LLVMIsAGlobalAlias(global);
    LLVMSetLinkage(global, is_weak ? LLVMWeakAnyLinkage : linkages[linkage]);
    if (is_object && decl && decl->values && decl->values->section)
        LLVMSetSection(global, decl->values->section);
    if (g->target->is_device || linkage == LINKAGE_INTERNAL || linkage == LINKAGE_AVAILABLE) return;
    if (is_hidden(g, decl)) LLVMSetVisibility(global, LLVMHiddenVisibility);
    // A KEPT constructor has an alias, which must not be lost with a group that the linker drops.
    if (linkage == LINKAGE_ONCE && is_object)
        LLVMSetComdat(global, LLVMGetOrInsertComdat(g->module, ir_name(global)));
}

void symbol_set_imported(LLVMValueRef global, const Decl *decl) {
    if (has_attribute(decl, ATTRIBUTE_WEAK)) LLVMSetLinkage(global, LLVMExternalWeakLinkage);
    if (has_attribute(decl, ATTRIBUTE_HIDDEN)) LLVMSetVisibility(global, LLVMHiddenVisibility);
}

LLVMValueRef symbol_import(Codegen *g, const char *name) {
    LLVMValueRef global = ir_find_external(g, name);
    return global ? global : LLVMAddGlobal(g->module, g->i8, name);
}

static LLVMValueRef find_alias_target(Codegen *g, const char *name) {
    LLVMValueRef alias = LLVMGetNamedGlobalAlias(g->module, name, strlen(name));
    return alias ? LLVMAliasGetAliasee(alias) : ir_find(g, name);
}

// An internal alias of something that another object defines is a `weakref`.
static void refer_weakly(Symbol *symbol, LLVMValueRef target, const char *name) {
    if (target) {
        LLVMReplaceAllUsesWith(symbol->value, target);
    } else {
        LLVMSetValueName2(symbol->value, name, strlen(name));
        LLVMSetLinkage(symbol->value, LLVMExternalWeakLinkage);
    }
}

void symbol_define_aliases(Codegen *g) {
    list_each(alias, g->globals->aliases) {
        const char *name = alias.decl->values->alias;
        LLVMValueRef target = find_alias_target(g, name);
        Linkage linkage = decl_linkage(g->dialect, alias.decl);
        if (target && !LLVMIsDeclaration(target)) {
            LLVMValueRef value =
                LLVMAddAlias2(g->module, LLVMGlobalGetValueType(alias.symbol->value), 0, target, "");
            LLVMSetThreadLocal(value, LLVMIsAGlobalVariable(target) && LLVMIsThreadLocal(target));
            symbol_replace(g, alias.symbol, value);
            symbol_set_linkage(g, value, linkage, alias.decl);
        } else if (linkage == LINKAGE_INTERNAL) {
            refer_weakly(alias.symbol, target, name);
        } else {
            lowering_error(g, alias.decl->location,
                           "this is an alias of '%s', which this file does not define", name);
        }
    }
}

LLVMValueRef global_generic_address(Codegen *g, LLVMValueRef global) {
    return LLVMTypeOf(global) == g->ptr ? global : LLVMConstAddrSpaceCast(global, g->ptr);
}

// Code reaches data by 32-bit offsets, and the object would hold every byte.
void symbol_check_size(Codegen *g, LLVMValueRef contents, Location location) {
    if (LLVMABISizeOfType(LLVMGetModuleDataLayout(g->module), LLVMTypeOf(contents)) > INT32_MAX)
        lowering_error(g, location, "an initialized or constant object must be smaller than 2 GiB");
}

LLVMValueRef global_constant(Codegen *g, LLVMValueRef contents, unsigned align) {
    LLVMValueRef global = map_get(&g->globals->constants, contents);
    // A constant that held a replaced function's address is gone, and another may lie where it did.
    if (!global || LLVMGetInitializer(global) != contents) {
        symbol_check_size(g, contents, g->frame && g->frame->decl ? g->frame->decl->location : 0);
        global = ir_constant(g, contents);
        LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
        map_put(g->arena, &g->globals->constants, contents, global);
    }
    if (LLVMGetAlignment(global) < align) LLVMSetAlignment(global, align);
    return global;
}

LLVMValueRef global_string_literal(Codegen *g, const Expr *string) {
    return global_constant(g, constant_string(g, string->string, string->type), type_alignment(string->type));
}

void global_keep(Codegen *g, LLVMValueRef global) {
    list_push(g->arena, &g->globals->kept, symbol_of(g, global));
}

// llvm.global_ctors would land in .ctors, which not every linker runs, and the C API can't ask for better.
static void add_to_section(Codegen *g, const char *section, LLVMValueRef function, unsigned priority) {
    LLVMValueRef entry = LLVMAddGlobal(g->module, g->ptr, "entry");
    LLVMSetInitializer(entry, function);
    LLVMSetLinkage(entry, LLVMPrivateLinkage);
    LLVMSetAlignment(entry, 8);
    LLVMSetSection(entry, priority ? arena_format(g->arena, "%s.%05u", section, priority) : section);
    global_keep(g, entry);
}

void global_add_constructor(Codegen *g, LLVMValueRef function, unsigned priority) {
    add_to_section(g, ".init_array", function, priority);
}

void global_add_destructor(Codegen *g, LLVMValueRef function, unsigned priority) {
    add_to_section(g, ".fini_array", function, priority);
}

void symbol_finish_lists(Codegen *g) {
    ValueList kept = {0};
    list_each(symbol, g->globals->kept) list_push(g->arena, &kept, global_generic_address(g, symbol->value));
    if (!kept.count) return;
    LLVMValueRef array = LLVMConstArray2(g->ptr, kept.items, kept.count);
    LLVMValueRef list = LLVMAddGlobal(g->module, LLVMTypeOf(array), "llvm.compiler.used");
    LLVMSetInitializer(list, array);
    LLVMSetLinkage(list, LLVMAppendingLinkage);
    LLVMSetSection(list, "llvm.metadata");
}
