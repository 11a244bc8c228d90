// Inline wrappers, such as those of _FORTIFY_SOURCE. Each call gets a copy of the body under a name of its
// own, since the wrapper shares its symbol with the function that it checks. The copy takes the call's
// variadic arguments as further parameters.
#include "codegen/lower/expr/expr.h"

bool function_is_wrapper(Codegen *g, const Decl *function) {
    const unsigned inlined = ATTRIBUTE_ALWAYS_INLINE | ATTRIBUTE_GNU_INLINE;
    return function->function->forwards_arguments ||
           ((function->attributes & inlined) == inlined && function->function->kind == FUNCTION_PLAIN &&
            !(function->type->count & FUNCTION_VARIADIC) &&
            decl_linkage(g->dialect, function) == LINKAGE_AVAILABLE);
}

static bool is_being_emitted(const Codegen *g, const Decl *function) {
    for (const Frame *frame = g->frame; frame; frame = frame->outer)
        if (frame->decl && frame->decl->function->body == function->function->body) return true;
    return false;
}

static const Decl *copy_for_call(Codegen *g, const Expr *site, Prototype *prototype) {
    Decl *copy = arena_copy(g->arena, site->decl, sizeof(Decl));
    copy->function = arena_copy(g->arena, copy->function, sizeof(Function));
    copy->function->parameters = (DeclList){0};
    list_each(parameter, site->decl->function->parameters)
        list_push(g->arena, &copy->function->parameters, parameter);
    for (uint32_t i = prototype->parameters.count; i < site->arguments.count; i++) {
        Decl *further = arena_new(g->arena, Decl);
        *further = (Decl){.kind = DECL_VARIABLE,
                          .location = copy->location,
                          .type = site->arguments.items[i]->type->unqualified,
                          .parent = copy};
        list_push(g->arena, &copy->function->parameters, further);
        list_push(g->arena, &prototype->parameters, further->type);
    }
    prototype->is_variadic = false;
    prototype->fixed_count = prototype->parameters.count;
    return copy;
}

bool prepare_wrapper_call(Codegen *g, const Expr *site, Call *call) {
    if (!function_is_wrapper(g, site->decl) || is_being_emitted(g, site->decl)) return false;
    Prototype prototype = prototype_of(g, site->decl->type, site->decl, VARIANT_COMPLETE, false);
    const Decl *copy = copy_for_call(g, site, &prototype);
    call->signature = signature_create(g, &prototype);
    call->callee = global_helper_function(g, "__wrapper", call->signature->type);
    signature_add_attributes(g, call->signature, call->callee);
    ir_add_attribute(g, call->callee, LLVMAttributeFunctionIndex, "alwaysinline", 0);
    g->has_always_inline = true;
    emit_function_body(g, copy, VARIANT_COMPLETE, call->callee, call->signature);
    return true;
}

DeclList forwarded_arguments(Codegen *g) {
    const Decl *wrapper = current_function_decl(g);
    DeclList all = wrapper->function->parameters;
    uint32_t named = wrapper->type->list.count;
    return (DeclList){all.items + named, all.count - named, all.count - named};
}

const Expr *with_pack_expanded(Codegen *g, const Expr *site) {
    const Expr *last = site->arguments.count ? site->arguments.items[site->arguments.count - 1] : NULL;
    if (!last || last->kind != EXPR_BUILTIN || last->builtin != BUILTIN_ARGUMENT_PACK) return site;
    Expr *expanded = arena_copy(g->arena, site, sizeof *site);
    expanded->arguments = (ExprList){0};
    list_each(argument, site->arguments) if (argument != last)
        list_push(g->arena, &expanded->arguments, argument);
    DeclList forwarded = forwarded_arguments(g);
    list_each(parameter, forwarded) {
        Expr *nodes = arena_array(g->arena, Expr, 2);
        nodes[0] =
            (Expr){.kind = EXPR_LOAD, .location = last->location, .type = parameter->type, .left = nodes + 1};
        nodes[1] =
            (Expr){.kind = EXPR_VARIABLE, .category = LVALUE, .type = parameter->type, .decl = parameter};
        list_push(g->arena, &expanded->arguments, nodes);
    }
    return expanded;
}
