// Turns a checked unit into a program: its kernels are the only way in.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"
#include "sema/operator/operator.h"

Expr *opencl_local_memory(Sema *sema, Decl **variable, const char *name, int64_t size, Location location) {
    if (!*variable) {
        Type *byte = type_qualified(sema->types, basic_type(sema, TYPE_CHAR), QUALIFIER_LOCAL);
        Decl *decl = decl_new(sema, DECL_VARIABLE, intern(sema->unit, name),
                              type_array(sema->types, byte, size), location);
        decl->parent = sema->global;
        decl->is_extern_c = decl->is_implicit = true;
        decl->is_static = decl->variable.is_defined = size != ARRAY_UNBOUNDED;
        decl->alignment = size == ARRAY_UNBOUNDED ? 128 : sizeof(uint64_t); // a long16, or any scalar
        decl->variable.storage = STORAGE_STATIC;
        decl->variable.space = SPACE_SHARED;
        *variable = decl;
    }
    return to_prvalue(sema, expr_variable(sema, *variable, location));
}

// A name of its own keeps a definition apart from its overloads, and from the C library that builtins call.
static void make_internal(Sema *sema, Decl *decl, uint32_t number) {
    decl->is_static = true;
    decl_values(sema, decl)->symbol = arena_format(sema->arena, "%s$%u", decl->name->text, number);
}

Decl *opencl_kernel_body(Sema *sema, Decl *kernel) {
    Map *bodies = &opencl_state(sema)->kernel_bodies;
    Decl *body = map_get(bodies, kernel);
    if (body) return body;
    body = decl_new(sema, DECL_FUNCTION, kernel->name, kernel->type, kernel->location);
    body->parent = kernel->parent;
    body->is_extern_c = true;
    body->function->target = TARGET_DEVICE;
    decl_values(sema, body)->symbol = arena_format(sema->arena, "%s$body", kernel->name->text);
    map_put(sema->arena, bodies, kernel, body);
    return body;
}

static bool is_local_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && opencl_space(type->base) == QUALIFIER_LOCAL;
}

static bool has_local_pointer(const Decl *kernel) {
    list_each(parameter, kernel->type->list) {
        if (is_local_pointer(parameter)) return true;
    }
    return false;
}

// What the entry passes on for one of its parameters, which it gives the type that the host supplies.
static Expr *forwarded(Sema *sema, Decl *parameter) {
    Location location = parameter->location;
    Type *declared = parameter->type->unqualified;
    if (!is_local_pointer(declared)) return to_prvalue(sema, expr_variable(sema, parameter, location));
    OpenclState *state = opencl_state(sema);
    parameter->type = opencl_opaque_type(&state->types, OPAQUE_LOCAL_OFFSET);
    Expr *start =
        opencl_local_memory(sema, &state->dynamic_local, "__opencl_dynamic_local", ARRAY_UNBOUNDED, location);
    return to_type(sema,
                   build_binary(sema, TOKEN_PLUS, start, expr_variable(sema, parameter, location), location),
                   declared);
}

static Stmt *block_of(Sema *sema, Expr *value) {
    Stmt *statement = arena_new(sema->arena, Stmt), *block = arena_new(sema->arena, Stmt);
    *statement = (Stmt){.kind = STMT_EXPRESSION, .location = value->location, .value = value};
    *block = (Stmt){.kind = STMT_BLOCK, .location = value->location, .end = value->location};
    list_push(sema->arena, &block->statements, statement);
    return block;
}

// Moves the kernel's work to a plain function, which other functions can call, and leaves an entry that calls
// it.
static void split_kernel(Sema *sema, Decl *kernel, uint32_t number) {
    Decl *body = opencl_kernel_body(sema, kernel);
    *body->function = *kernel->function;
    body->function->target = TARGET_DEVICE;
    body->type = kernel->type;
    body->attributes = ATTRIBUTE_ALWAYS_INLINE;
    decl_values(sema, body)->sub_group_size = opencl_sub_group_size(kernel);
    if (sema->dialect->relocatable_device_code)
        list_push(sema->arena, &sema->program->roots, body);
    else
        make_internal(sema, body, number);

    Expr *call = expr_new(sema, EXPR_CALL, kernel->type->base, PRVALUE, kernel->location);
    call->decl = body;
    TypeList types = {0};
    kernel->function->parameters = (DeclList){0};
    list_each(original, body->function->parameters) {
        Decl *parameter = arena_copy(sema->arena, original, sizeof *original);
        list_push(sema->arena, &call->arguments, forwarded(sema, parameter));
        list_push(sema->arena, &kernel->function->parameters, parameter);
        list_push(sema->arena, &types, parameter->type->unqualified);
    }
    kernel->type = type_function(sema->types, kernel->type->base, types, 0);
    kernel->function->body = block_of(sema, call);
}

// 6.9.i. `states` holds each function itself while it is being searched, and the map's address afterwards.
static void reject_recursion(Sema *sema, Decl *function, Map *states) {
    map_put(sema->arena, states, function, function);
    list_each(use, function->function->uses) {
        void *state = map_get(states, use.decl);
        if (state == use.decl)
            sema_error(sema, use.location, "recursive call of '%D': recursion is not supported in OpenCL",
                       use.decl);
        else if (!state && use.decl->kind == DECL_FUNCTION)
            reject_recursion(sema, use.decl, states);
    }
    map_put(sema->arena, states, function, states);
}

static void add_kernel(Sema *sema, Decl *kernel, uint32_t number) {
    kernel->function->target = TARGET_GLOBAL;
    kernel->is_inline = false;
    bool may_be_called =
        sema->dialect->relocatable_device_code || map_get(&opencl_state(sema)->kernel_bodies, kernel);
    if (may_be_called || has_local_pointer(kernel)) split_kernel(sema, kernel, number);
    list_push(sema->arena, &sema->program->kernels, kernel);
    list_push(sema->arena, &sema->program->roots, kernel);
}

bool opencl_is_exported(const Sema *sema, const Decl *decl) {
    return sema->dialect->relocatable_device_code && !decl->is_static && !decl->is_inline &&
           !(decl->attributes & ATTRIBUTE_OVERLOADABLE);
}

void opencl_finish(Sema *sema) {
    Map states = {0};
    list_each(decl, sema->definitions) {
        if (decl->kind == DECL_FUNCTION && !map_get(&states, decl)) reject_recursion(sema, decl, &states);
    }
    if (error_count(sema->unit)) return;
    opencl_spread_sub_group_sizes(sema);
    sema->program->roots = (DeclList){0};
    list_each(decl, sema->definitions) {
        if (decl_is_local(decl)) continue;
        if (decl->kind == DECL_FUNCTION && decl->attributes & ATTRIBUTE_GLOBAL)
            add_kernel(sema, decl, decl_index);
        else if (opencl_is_exported(sema, decl))
            list_push(sema->arena, &sema->program->roots, decl);
        else
            make_internal(sema, decl, decl_index);
    }
}
