// The names by which the host's object, the device object and the PTX know each other's parts.
#include "codegen/offload/offload.h"

#include <ctype.h>
#include <string.h>

typedef struct Import {
    const char *symbol;
    const Decl *decl;
} Import;

bool is_private_to_unit(Codegen *g, const Decl *decl) {
    Linkage linkage = decl_linkage(g->dialect, decl);
    bool is_in_many = linkage == LINKAGE_ONCE || linkage == LINKAGE_KEPT;
    if (linkage == LINKAGE_INTERNAL) return true;
    if (g->dialect->relocatable_device_code) return false;
    // As in nvcc, a header may define a variable, of which each file then has its own.
    return is_in_many ? !g->options->merges_template_stubs : decl->kind != DECL_FUNCTION;
}

const char *symbol_on_host(Codegen *g, const Decl *decl) {
    const char *name = global_symbol_name(g, decl);
    if (decl->kind == DECL_FUNCTION) name = stub_symbol(g, name);
    if (!is_private_to_unit(g, decl)) return name;
    return arena_format(g->arena, "%s.host.%s", name, g->options->unit_tag);
}

const char *symbol_fit_for_ptx(Codegen *g, const char *name) {
    static const char *const reserved[] = {"_", "$", "WARP_SZ", "function_name", "inlined_at"};
    Text text = {.arena = g->arena};
    for (const unsigned char *next = (const unsigned char *)name; *next; next++) {
        if (isalnum(*next) || *next == '_' || *next == '$')
            text_append_char(&text, (char)*next);
        else
            text_format(&text, "_$%02x", *next);
    }
    for (size_t i = 0; i < ARRAY_LENGTH(reserved); i++)
        if (strcmp(name, reserved[i]) == 0) text_append(&text, "_$");
    return text_string(&text);
}

const char *symbol_in_ptx(Codegen *g, const Decl *decl) {
    const char *name = global_symbol_name(g, decl);
    // Relocatable units become one module, where another may have a static kernel of the same name.
    if (g->dialect->relocatable_device_code && is_private_to_unit(g, decl))
        name = arena_format(g->arena, "%s$%s", name, g->options->unit_tag);
    return symbol_fit_for_ptx(g, name);
}

void imports_note(Codegen *g, const Decl *decl, const char *symbol) {
    DeviceState *state = g->settings.target_state;
    list_push(g->arena, &state->imports, (Import){arena_format(g->arena, "%s", symbol), decl});
}

const Decl *imported_decl(Codegen *g, LLVMValueRef global) {
    const DeviceState *state = g->settings.target_state;
    list_each(import, state->imports) {
        if (import.decl->name && strcmp(import.symbol, ir_name(global)) == 0) return import.decl;
    }
    return NULL;
}

const char *imports_source_name(Codegen *g, LLVMValueRef global) {
    const Decl *decl = imported_decl(g, global);
    if (!decl) return ir_name(global);
    FunctionKind kind = decl->kind == DECL_FUNCTION ? decl->function->kind : FUNCTION_PLAIN;
    const Decl *owner = decl->parent;
    if (!owner || owner->kind != DECL_RECORD || !owner->name) return decl->name->text;
    bool is_special = kind == FUNCTION_CONSTRUCTOR || kind == FUNCTION_DESTRUCTOR;
    return arena_format(g->arena, "%s::%s%s", owner->name->text, kind == FUNCTION_DESTRUCTOR ? "~" : "",
                        (is_special ? owner : decl)->name->text);
}

void imports_report_undefined(Codegen *g, LLVMValueRef global) {
    const Decl *decl = imported_decl(g, global);
    lowering_error(g, decl ? decl->location : 0,
                   "device code uses the %s '%s', which this file does not define; if another file does, "
                   "compile both with -rdc=true",
                   LLVMIsAFunction(global) ? "function" : "variable", imports_source_name(g, global));
}
