// What a kernel may be, and how it is launched.
#include "sema/class/class.h"
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/template/template.h"

enum { PARAMETER_SPACE = 32764 }; // in bytes

static void check_parameter_space(Sema *sema, const Decl *kernel) {
    uint64_t size = 0;
    list_each(type, kernel->type->list) {
        if (type->is_dependent || !complete_type(sema, type, kernel->location)) return;
        uint64_t alignment = type_alignment(type);
        size = (size + alignment - 1) / alignment * alignment + type_size(type);
    }
    if (size <= PARAMETER_SPACE) return;
    sema_error(sema, kernel->location, "the parameters of kernel '%D' take %u bytes, and the limit is %d",
               kernel, size, PARAMETER_SPACE);
    sema_note(sema, kernel->location, "pass a pointer to device memory instead");
}

static bool holds_long_double(Type *type) {
    type = type_element(type);
    if (type->kind == TYPE_COMPLEX) type = type->base;
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_LONG_DOUBLE;
    list_each(base, type->decl->record->bases) if (holds_long_double(base.record->type)) return true;
    list_each(field, type->decl->record->fields) if (holds_long_double(field->type)) return true;
    return false;
}

void check_passed_from_host(Sema *sema, const Decl *variable) {
    if (holds_long_double(variable->type))
        sema_warning(sema, WARNING_CUDA, variable->location,
                     "'long double' is treated as 'double' in GPU code, where a value that the host stores "
                     "cannot be read");
}

static void check_result(Sema *sema, const Decl *kernel) {
    const Type *result = kernel->type->base;
    if (result->kind != TYPE_VOID && result->kind != TYPE_ERROR && result->kind != TYPE_AUTO &&
        !result->is_dependent) {
        sema_error(sema, kernel->location, "kernel function type '%T' must have void return type",
                   kernel->type);
        sema_note(sema, kernel->location, "a kernel gives its results through pointers");
    }
}

static void check_cluster(Sema *sema, const Decl *function) {
    enum { FIRST_WITH_CLUSTERS = 90 };
    if (!function->values || !function->values->needs_cluster) return;
    if (function->function->target != TARGET_GLOBAL)
        sema_error(sema, function->location, "'__cluster_dims__' is only for kernels, and '%D' is none",
                   function);
    else if (on_device_side(sema) && sema->dialect->gpu_arch < FIRST_WITH_CLUSTERS)
        sema_error(sema, function->location,
                   "'__cluster_dims__' needs sm_%d or later, but this is compiled for sm_%d",
                   FIRST_WITH_CLUSTERS, sema->dialect->gpu_arch);
}

void cuda_check_function(Sema *sema, Decl *function) {
    if (function->function->is_virtual && function->parent == class_being_defined(sema))
        check_virtual_function(sema, function);
    check_cluster(sema, function);
    if (function->function->target != TARGET_GLOBAL) return;
    Location location = function->location;
    Type *type = function->type;
    if (function_has_this(function)) {
        sema_error(sema, location, "kernel function '%D' must be a free function or static member function",
                   function);
        function->function->target = TARGET_DEVICE;
    }
    if (function->name == sema->names.main && function->parent == sema->global)
        sema_error(sema, location, "'main' cannot be a kernel");
    if (!type || type->kind != TYPE_FUNCTION) return;
    check_result(sema, function);
    if (type->count & FUNCTION_VARIADIC)
        sema_error(sema, location, "kernel function '%D' cannot be variadic", function);
}

void check_kernel_definition(Sema *sema, Decl *kernel) {
    if (find_placeholder(kernel->function->declared_type->base)) check_result(sema, kernel);
    check_parameter_space(sema, kernel);
    list_each(parameter, kernel->function->parameters) check_passed_from_host(sema, parameter);
}

// Calls `configure` with what stands between the chevrons.
static Expr *walk_configuration(Sema *sema, const SyntaxExpr *syntax, Expr *configure) {
    Location location = syntax->token->location;
    if (!configure)
        return expr_error(
            sema, location,
            "a launch needs a declaration of '__cudaPushCallConfiguration', from <cuda_runtime.h>");
    ExprList arguments = {0};
    if (!walk_arguments(sema, syntax->placement, &arguments)) return expr_invalid(sema);
    if (arguments.count < 2 || arguments.count > 4)
        return expr_error(sema, location,
                          "too %s execution configuration arguments to kernel function call: expected "
                          "<<<blocks, threads[, shared bytes[, stream]]>>>",
                          arguments.count < 2 ? "few" : "many");
    return build_call(sema, configure, arguments, false, location);
}

static Expr *walk_kernel_call(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxExpr *callee = syntax->left;
    Expr *kernel = callee->kind == SYNTAX_NAME ? walk_name(sema, callee->name, USED_AS_CALLEE)
                                               : walk_expression(sema, callee);
    ExprList arguments = {0};
    if (!walk_arguments(sema, syntax->arguments, &arguments)) return expr_invalid(sema);
    Location location = callee->token->location;
    Expr *call = build_call(sema, kernel, arguments, true, location);
    if (is_invalid(call)) return call;
    const Expr *direct = call->kind == EXPR_COMMA ? call->right : call;
    if (direct->decl && direct->decl->kind == DECL_FUNCTION &&
        direct->decl->function->target != TARGET_GLOBAL) {
        expr_error(sema, location, "kernel call to non-global function '%D'", direct->decl);
        sema_note(sema, direct->decl->location, "'%D' declared here; a kernel is marked __global__",
                  direct->decl);
        return expr_invalid(sema);
    }
    if (call->type->kind == TYPE_VOID) return call;
    return direct->decl ? expr_invalid(sema)
                        : expr_error(sema, location, "a launched function must have void return type");
}

static Expr *library_name(Sema *sema, const char *name, const SyntaxExpr *syntax) {
    return global_name(sema, intern(sema->unit, name), syntax->token->location);
}

// `f<<<c>>>(a)` is `configure(c) ? void() : f(a)`, where `f` is the host's stub.
static Expr *walk_launch_from_host(Sema *sema, const SyntaxExpr *syntax, Usage of_configuration) {
    Location location = syntax->token->location;
    Expr *configure = library_name(sema, "__cudaPushCallConfiguration", syntax);
    if (!configure) configure = library_name(sema, "cudaConfigureCall", syntax);
    Usage usage = sema->context.usage;
    sema->context.usage = of_configuration;
    Expr *has_failed = to_bool(sema, walk_configuration(sema, syntax, configure));
    sema->context.usage = usage;
    Expr *call = walk_kernel_call(sema, syntax);
    if (is_invalid(has_failed) || is_invalid(call)) return expr_invalid(sema);
    Expr *launch = expr_new(sema, EXPR_CONDITIONAL, call->type, PRVALUE, location);
    launch->condition = has_failed;
    launch->left = to_void(sema, expr_integer(sema, basic_type(sema, TYPE_INT), 0, location));
    launch->right = call;
    return launch;
}

static Expr *kernel_pointer(Sema *sema, const Expr *call) {
    if (!call->decl) return call->left;
    Expr *kernel = expr_new(sema, EXPR_FUNCTION, call->decl->type, LVALUE, call->location);
    kernel->decl = call->decl;
    return to_prvalue(sema, kernel);
}

// The call chooses the kernel and converts the arguments, and minicc/device/launch.h does the rest.
static Expr *walk_launch_from_device(Sema *sema, const SyntaxExpr *syntax) {
    Expr *configuration = walk_configuration(sema, syntax, library_name(sema, "__minicc_configure", syntax));
    Expr *whole = walk_kernel_call(sema, syntax);
    if (is_invalid(configuration) || is_invalid(whole)) return expr_invalid(sema);
    Expr **call = whole->kind == EXPR_COMMA ? &whole->right : &whole;
    ExprList arguments = {0};
    list_push(sema->arena, &arguments, kernel_pointer(sema, *call));
    list_push(sema->arena, &arguments, configuration);
    list_each(argument, (*call)->arguments) list_push(sema->arena, &arguments, argument);
    *call = build_call(sema, library_name(sema, "__minicc_launch", syntax), arguments, false,
                       syntax->token->location);
    return is_invalid(*call) ? *call : whole;
}

// The launch is an error if it is emitted, and its configuration has nothing more to say on the device.
static Expr *refuse_launch(Sema *sema, const SyntaxExpr *syntax, Timing timing) {
    error_with_timing(sema, timing, syntax->token->location,
                      "kernel launch from __device__ or __global__ function requires relocatable device "
                      "code; compile with -rdc=true");
    return timing == TIMING_NOW ? walk_kernel_call(sema, syntax)
                                : walk_launch_from_host(sema, syntax, USAGE_UNEVALUATED);
}

Expr *cuda_walk_launch(Sema *sema, const SyntaxExpr *syntax) {
    Timing timing = sema->context.usage == USAGE_EVALUATED ? timing_for(sema, SIDE_DEVICE) : TIMING_NEVER;
    if (timing == TIMING_NEVER) return walk_launch_from_host(sema, syntax, sema->context.usage);
    return library_name(sema, "__minicc_launch", syntax) ? walk_launch_from_device(sema, syntax)
                                                         : refuse_launch(sema, syntax, timing);
}
