// Where a variable lives, how it may be initialised there, and which code may use it.
#include "sema/class/class.h"
#include "sema/cuda/state.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"

// Such a variable is on the device without saying so, and the host keeps its settings in the shadow.
static bool is_texture_reference(Sema *sema, const Decl *variable, bool is_extern) {
    const Decl *record = record_of(variable->type);
    if (record && record->template && variable->parent->kind == DECL_NAMESPACE && !is_extern)
        complete_type(sema, variable->type, variable->location);
    return record && record->attributes & ATTRIBUTE_DEVICE_BUILTIN_TYPE;
}

static MemorySpace written_space(const Decl *variable) {
    if (variable->attributes & ATTRIBUTE_SHARED) return SPACE_SHARED;
    if (variable->attributes & ATTRIBUTE_MANAGED) return SPACE_MANAGED;
    if (variable->attributes & ATTRIBUTE_CONSTANT) return SPACE_CONSTANT;
    return variable->attributes & ATTRIBUTE_DEVICE ? SPACE_DEVICE : SPACE_HOST;
}

// ---- Placement ----

static void check_one_space(Sema *sema, const Decl *variable) {
    static const struct {
        AttributeFlag flag;
        const char *name;
    } spaces[] = {
        {ATTRIBUTE_CONSTANT, "constant"}, {ATTRIBUTE_SHARED, "shared"}, {ATTRIBUTE_MANAGED, "managed"}};
    const char *first = NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(spaces); i++) {
        if (!(variable->attributes & spaces[i].flag)) continue;
        if (first)
            sema_error(sema, variable->location, "'%s' and '%s' attributes are not compatible", first,
                       spaces[i].name);
        first = spaces[i].name;
    }
}

static void check_extern_shared(Sema *sema, Decl *variable) {
    if (variable->type->kind == TYPE_ARRAY && variable->type->count == ARRAY_UNBOUNDED) return;
    if (sema->dialect->relocatable_device_code) return;
    if (sema->dialect->permissive) {
        sema_warning(sema, WARNING_PERMISSIVE, variable->location,
                     "extern __shared__ variable '%D' is taken as a definition", variable);
        variable->variable.is_defined = true;
        return;
    }
    sema_error(sema, variable->location, "__shared__ variable '%D' cannot be 'extern' [-fpermissive]",
               variable);
    sema_note(sema, variable->location, "only an array of unknown bound takes its size from the launch");
}

static void place_automatic(Sema *sema, Decl *variable) {
    if (variable->variable.space == SPACE_SHARED) {
        variable->variable.storage = STORAGE_STATIC;
        error_with_timing(sema, timing_for(sema, SIDE_HOST), variable->location,
                          sema_format(sema, "__shared__ local variables not allowed in %s functions",
                                      target_spelling(current_target(sema))));
        return;
    }
    sema_error(sema, variable->location,
               "__constant__, __device__, and __managed__ are not allowed on non-static local variables");
    variable->variable.space = SPACE_HOST;
}

// Whether the current function's own static variables live on the device.
static bool keeps_statics_on_device(const Sema *sema) {
    return timing_for(sema, SIDE_DEVICE) != TIMING_NEVER;
}

void cuda_place_variable(Sema *sema, Decl *variable, const SyntaxSpecifiers *specifiers) {
    if (variable->kind != DECL_VARIABLE || variable->variable.is_parameter) return;
    bool is_extern = specifiers->flags & SPECIFIER_EXTERN;
    Variable *facts = &variable->variable;
    facts->space = written_space(variable);
    if (facts->space == SPACE_HOST && facts->storage == STORAGE_STATIC &&
        is_texture_reference(sema, variable, is_extern))
        facts->space = SPACE_DEVICE;
    if (facts->space == SPACE_HOST) {
        bool is_local = variable->parent && variable->parent->kind == DECL_FUNCTION;
        if (!is_local || is_extern || facts->storage == STORAGE_AUTOMATIC || !keeps_statics_on_device(sema))
            return;
        if (facts->storage == STORAGE_THREAD)
            cuda_check_host_feature(sema, "thread_local", variable->location);
        facts->space = SPACE_DEVICE;
        return;
    }
    check_one_space(sema, variable);
    if (facts->storage == STORAGE_THREAD && on_device_side(sema))
        sema_error(sema, variable->location,
                   "thread-local storage is not supported for device-side variables");
    if (facts->space == SPACE_SHARED && is_extern)
        check_extern_shared(sema, variable);
    else if (facts->storage == STORAGE_AUTOMATIC)
        place_automatic(sema, variable);
}

// ---- Constants that both sides have ----

// The values being searched, so that a cycle of addresses ends.
typedef struct Search {
    const Decl *variable;
    const struct Search *outer;
} Search;

static const Decl *unreachable_address(const Constant *value, const Search *search);

static bool is_constant_for_both_sides(const Decl *variable, const Search *outer) {
    for (const Search *search = outer; search; search = search->outer)
        if (search->variable == variable) return true;
    // A temporary has no name, and lives wherever the reference that is bound to it does.
    bool is_constant =
        variable->is_constexpr || variable->type->qualifiers & QUALIFIER_CONST || !variable->name;
    return is_constant && variable->variable.value &&
           !unreachable_address(variable->variable.value, &(Search){variable, outer});
}

// A variable whose address is in the value, but which has no fixed address on the device; or null.
static const Decl *unreachable_address(const Constant *value, const Search *search) {
    if (value->kind == CONSTANT_ADDRESS) {
        const Decl *decl = value->address->decl;
        if (!decl || decl->kind != DECL_VARIABLE) return NULL;
        MemorySpace space = decl->variable.space;
        return space == SPACE_SHARED || (space == SPACE_HOST && !is_constant_for_both_sides(decl, search))
                   ? decl
                   : NULL;
    }
    if (value->kind != CONSTANT_AGGREGATE) return NULL;
    const Decl *found = value->filler ? unreachable_address(value->filler, search) : NULL;
    for (uint64_t i = 0; i < value->count && !found; i++)
        found = unreachable_address(&value->elements[i], search);
    return found;
}

// ---- Initialisation ----

static const char *refusal_for(MemorySpace space) {
    if (space == SPACE_SHARED) return "initialization is not supported for __shared__ variables.";
    if (space == SPACE_MANAGED)
        return "dynamic initialization is not supported for __device__, __constant__, __shared__, and "
               "__managed__ variables";
    return "dynamic initialization is not supported for __device__, __constant__, and __shared__ variables.";
}

static void refuse_initialization(Sema *sema, const Decl *variable, Obstacle obstacle) {
    MemorySpace space = variable->variable.space;
    Timing timing = written_space(variable) == SPACE_HOST ? timing_for(sema, SIDE_DEVICE) : TIMING_NOW;
    error_with_timing(sema, timing, variable->location, refusal_for(space));
    const char *cure =
        space == SPACE_SHARED
            ? "; assign to the variable in the kernel instead"
            : "; no code runs on the device before a kernel, so copy the value there with cudaMemcpyToSymbol";
    note_with_timing(sema, timing, obstacle.location ? obstacle.location : variable->location,
                     sema_format(sema, "%s%s", obstacle.reason, cure));
}

// Programs silence nvcc's warning with a pragma, as for a cuda::barrier, which they then initialise by hand.
static bool is_meant_to_be_unconstructed(Sema *sema, const Decl *variable) {
    const Binding *binding =
        variable->name ? lookup_unqualified(sema, variable->name, LOOKUP_ORDINARY, NULL).binding : NULL;
    return binding && binding->position && binding->position->flags & TOKEN_ALLOWS_SHARED_CONSTRUCTORS;
}

static void check_shared(Sema *sema, Decl *variable, bool is_written) {
    Obstacle obstacle = construction_obstacle(sema, variable->variable.initializer, false);
    if (!obstacle.reason) obstacle = destruction_obstacle(sema, variable->type, variable->location);
    bool nvcc_accepts = obstacle.reason && !is_written && decl_is_local(variable);
    if (nvcc_accepts && is_meant_to_be_unconstructed(sema, variable)) return;
    // A program can't change a library's class.
    const Type *element = type_element(variable->type);
    bool is_of_library = element->kind == TYPE_RECORD && element->decl->in_system_header;
    if (nvcc_accepts && (sema->dialect->permissive || is_of_library)) {
        sema_warning(sema, WARNING_PERMISSIVE, variable->location,
                     "__shared__ variable '%D' is neither constructed nor destroyed", variable);
    } else if (obstacle.reason) {
        if (nvcc_accepts)
            obstacle.reason = sema_format(sema, "%s (-fpermissive leaves it out)", obstacle.reason);
        refuse_initialization(sema, variable, obstacle);
    }
    variable->variable.initializer = NULL;
    variable->variable.value = NULL;
}

static Obstacle value_obstacle(Sema *sema, Decl *variable) {
    Variable *facts = &variable->variable;
    if (facts->value) {
        const Decl *target = on_device_side(sema) ? unreachable_address(facts->value, NULL) : NULL;
        if (!target) return (Obstacle){0};
        return (Obstacle){target->location,
                          sema_format(sema, "'%D' has no constant address on the device", target)};
    }
    Obstacle obstacle = construction_obstacle(sema, facts->initializer, false);
    if (!obstacle.reason) {
        facts->initializer = NULL;
    } else if (obstacle.location == facts->initializer->location) {
        EvaluationFailure failure = {0};
        evaluate_initializer(sema, variable, EVALUATE_FOLD, &failure);
        if (failure.reason) obstacle = (Obstacle){failure.location, failure.reason};
    }
    return obstacle;
}

// In `T v = T()` the temporary counts as something to destroy, even if the destructor is empty.
void cuda_check_arguments(Sema *sema, Decl *variable, ExprList arguments) {
    if (variable->variable.space == SPACE_HOST || arguments.count != 1) return;
    const Expr *value = arguments.items[0];
    if (value->category != PRVALUE || value->type->kind != TYPE_RECORD || !type_destructor(value->type))
        return;
    refuse_initialization(sema, variable, (Obstacle){value->location, "this temporary has a destructor"});
    variable->is_invalid = true;
}

void cuda_check_variable(Sema *sema, Decl *variable, bool is_written) {
    if (variable->variable.space == SPACE_HOST || variable->is_invalid || variable->type->kind == TYPE_ERROR)
        return;
    if (variable->variable.space == SPACE_SHARED) {
        check_shared(sema, variable, is_written);
        return;
    }
    Obstacle obstacle = value_obstacle(sema, variable);
    if (!obstacle.reason) obstacle = destruction_obstacle(sema, variable->type, variable->location);
    if (obstacle.reason) refuse_initialization(sema, variable, obstacle);
}

// ---- Use ----

static bool is_usable_on_device(Sema *sema, Decl *variable, Location location) {
    if (!variable->name) return true;
    if (!variable->is_constexpr && !(variable->type->qualifiers & QUALIFIER_CONST)) return false;
    if (!variable->variable.value && variable->instantiation) require_definition(sema, variable, location);
    return is_constant_for_both_sides(variable, NULL);
}

void cuda_use_variable(Sema *sema, Decl *variable, Location location) {
    if (!on_device_side(sema) || sema->context.usage != USAGE_EVALUATED || sema->context.trial) return;
    Timing timing = timing_for(sema, SIDE_DEVICE);
    if (timing == TIMING_NEVER || variable->is_invalid) return;
    if (variable->variable.space != SPACE_HOST || is_usable_on_device(sema, variable, location)) return;
    error_with_timing(sema, timing, location,
                      sema_format(sema, "reference to __host__ variable '%D' in %s function", variable,
                                  target_spelling(current_target(sema))));
    const char *cure = variable->type->qualifiers & QUALIFIER_CONST
                           ? "const variable cannot be emitted on device side without a constant "
                             "initializer; pass it as an argument"
                           : "host variable declared here; mark it __device__, __constant__ or __managed__, "
                             "or pass it as an argument";
    note_with_timing(sema, timing, variable->location, cure);
}

// The variable of which the glvalue is a part, if that is plain to see.
static const Decl *enclosing_variable(const Expr *glvalue) {
    while (glvalue && glvalue->kind != EXPR_VARIABLE) {
        bool is_part = glvalue->kind == EXPR_TO_BASE || glvalue->kind == EXPR_RELABEL ||
                       (glvalue->kind == EXPR_MEMBER && !type_is_reference(glvalue->decl->type));
        glvalue = glvalue->kind == EXPR_DEREFERENCE ? subscripted_array(glvalue->left)
                  : is_part                         ? glvalue->left
                                                    : NULL;
    }
    return glvalue ? glvalue->decl : NULL;
}

// The host has only a shadow of the variable, which holds its value if that is constant.
void cuda_check_access(Sema *sema, const Expr *glvalue, bool is_write) {
    if (on_device_side(sema) || sema->context.usage != USAGE_EVALUATED || sema->context.trial) return;
    const Decl *variable = enclosing_variable(glvalue);
    MemorySpace space = variable ? written_space(variable) : SPACE_HOST;
    if (space == SPACE_HOST || space == SPACE_MANAGED || !is_on_this_side(sema, current_target(sema))) return;
    if (variable->variable.value && type_element(variable->type)->qualifiers & QUALIFIER_CONST) return;
    const char *message = sema_format(
        sema, "host code cannot %s the device-side variable '%D' directly; use %s",
        is_write ? "write" : "read", variable, is_write ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
    if (current_target(sema) == TARGET_HOST)
        sema_warning(sema, WARNING_CUDA, glvalue->location, "%s", message);
    else
        defer_warning_in(sema, sema->context.function, glvalue->location, message);
}

// The variable on the device to which a local reference is bound.
Decl *cuda_fixed_referent(Sema *sema, const Decl *variable) {
    (void)sema;
    const Expr *bound = type_is_reference(variable->type) ? variable->variable.initializer : NULL;
    while (bound && bound->kind == EXPR_RELABEL) bound = bound->left;
    if (!bound || bound->kind != EXPR_VARIABLE || bound->decl->variable.storage != STORAGE_STATIC)
        return NULL;
    return bound->decl->variable.space != SPACE_HOST || is_constant_for_both_sides(bound->decl, NULL)
               ? bound->decl
               : NULL;
}
