// Allocation and deallocation functions ([basic.stc.dynamic], [expr.new]/9, [expr.delete]/9).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"

enum { DEFAULT_NEW_ALIGNMENT = 16 };

static void declare_implicitly(Sema *sema, Identifier *name, Type *type) {
    Decl *function = function_new(sema, name, type, FUNCTION_PLAIN, 0);
    function->parent = sema->global;
    function->is_implicit = function->in_system_header = true;
    function->function->is_noexcept = type->count & FUNCTION_NOEXCEPT;
    apply_rule(sema, function_made, function, NULL);
    scope_bind(sema, sema->global->scope, name, function, NULL);
}

void declare_allocation_functions(Sema *sema) {
    Type *nothing = basic_type(sema, TYPE_VOID);
    Type *parameters[] = {type_pointer(sema->types, nothing), size_type(sema)};
    Type *allocator = type_function(sema->types, parameters[0], (TypeList){parameters + 1, 1, 1}, 0);
    declare_implicitly(sema, sema->names.new_object, allocator);
    declare_implicitly(sema, sema->names.new_array, allocator);
    for (uint32_t count = 1; count <= (sema->dialect->standard >= 2014 ? 2 : 1); count++) {
        Type *deallocator =
            type_function(sema->types, nothing, (TypeList){parameters, count, count}, FUNCTION_NOEXCEPT);
        declare_implicitly(sema, sema->names.delete_object, deallocator);
        declare_implicitly(sema, sema->names.delete_array, deallocator);
    }
}

static Lookup lookup_allocation(Sema *sema, Type *type, Identifier *name, bool is_global) {
    const Decl *record = record_of(type_element(type));
    Lookup lookup = {0};
    if (record && record->scope && !is_global)
        lookup = lookup_in(sema, record->scope, name, LOOKUP_ORDINARY, NULL);
    return lookup.decl ? lookup : lookup_in(sema, sema->global->scope, name, LOOKUP_ORDINARY, NULL);
}

// std::align_val_t, or null where it is not declared or not in use.
static Type *alignment_type(Sema *sema) {
    const Decl *decl = sema->dialect->aligned_new ? lookup_std(sema, "align_val_t") : NULL;
    return decl ? decl->type : sema->unnamed_alignment_type;
}

// [basic.stc.dynamic]/2: the aligned forms exist without <new>, although their type can't be named then.
static void declare_aligned_functions(Sema *sema) {
    Decl *std = decl_new(sema, DECL_NAMESPACE, sema->names.std, NULL, 0);
    Decl *tag = decl_new(sema, DECL_ENUM, intern(sema->unit, "align_val_t"), NULL, 0);
    std->parent = sema->global;
    tag->parent = std;
    tag->enumeration.underlying = size_type(sema);
    tag->enumeration.is_scoped = tag->enumeration.is_fixed = tag->enumeration.is_complete = true;
    sema->unnamed_alignment_type = tag->type =
        type_intern(sema->types, (Type){.kind = TYPE_ENUM, .decl = tag});
    Type *nothing = basic_type(sema, TYPE_VOID), *pointer = type_pointer(sema->types, nothing);
    Type *allocator =
        type_function(sema->types, pointer, (TypeList){(Type *[]){size_type(sema), tag->type}, 2, 2}, 0);
    Type *deallocator = type_function(sema->types, nothing, (TypeList){(Type *[]){pointer, tag->type}, 2, 2},
                                      FUNCTION_NOEXCEPT);
    declare_implicitly(sema, sema->names.new_object, allocator);
    declare_implicitly(sema, sema->names.new_array, allocator);
    declare_implicitly(sema, sema->names.delete_object, deallocator);
    declare_implicitly(sema, sema->names.delete_array, deallocator);
}

static bool is_overaligned(const Sema *sema, Type *type) {
    return sema->dialect->aligned_new && type_alignment(type) > DEFAULT_NEW_ALIGNMENT;
}

static void provide_for_alignment(Sema *sema, Type *type) {
    if (is_overaligned(sema, type) && !alignment_type(sema)) declare_aligned_functions(sema);
}

// ---- Deallocation ----

typedef struct Wish {
    bool wants_alignment;
    bool wants_size;
    bool may_destroy;
} Wish;

bool is_destroying_delete(const Decl *function) {
    TypeList parameters = function->type->list;
    const Decl *tag = parameters.count > 1 ? record_of(parameters.items[1]) : NULL;
    return tag && tag->name && !strcmp(tag->name->text, "destroying_delete_t");
}

// How well a usual deallocation function suits; 0 for any other function.
static int deallocator_score(Sema *sema, const Decl *function, Wish wish) {
    if (function->kind != DECL_FUNCTION || function->type->count & FUNCTION_VARIADIC) return 0;
    TypeList parameters = function->type->list;
    bool is_destroying = is_destroying_delete(function);
    uint32_t next = 1 + is_destroying;
    bool has_size = next < parameters.count && parameters.items[next] == size_type(sema);
    next += has_size;
    bool has_alignment = next < parameters.count && parameters.items[next] == alignment_type(sema);
    if (next + has_alignment != parameters.count || (is_destroying && !wish.may_destroy)) return 0;
    int preference = (int)preference_for(sema, function);
    bool is_callable = preference > PREFER_WRONG_SIDE;
    return 1 + preference + 8 * (has_size == wish.wants_size) + 16 * (has_alignment == wish.wants_alignment) +
           32 * (is_destroying && wish.may_destroy) + 64 * is_callable;
}

static Binding *usual_deallocator(Sema *sema, const Lookup *lookup, Wish wish) {
    Binding *best = NULL;
    int best_score = 0;
    each_overload(binding, lookup) {
        int score = deallocator_score(sema, binding->decl, wish);
        if (score <= best_score) continue;
        best = binding;
        best_score = score;
    }
    return best;
}

static Decl *use_found(Sema *sema, const Lookup *lookup, Decl *function, Access access, Location location) {
    if (lookup->naming_class &&
        !check_access(sema, lookup->naming_class, lookup->scope->owner, function, access, location))
        return NULL;
    return use_function(sema, function, location) ? function : NULL;
}

static Lookup lookup_deallocation(Sema *sema, Type *type, bool is_array, bool is_global) {
    return lookup_allocation(sema, type, is_array ? sema->names.delete_array : sema->names.delete_object,
                             is_global);
}

// Itanium 2.7: the class alone decides whether its arrays have a cookie, whichever functions are called.
static void settle_array_cookie(Sema *sema, Type *type) {
    Lookup lookup = lookup_deallocation(sema, type, true, false);
    const Binding *usual =
        lookup.naming_class
            ? usual_deallocator(sema, &lookup, (Wish){.wants_alignment = is_overaligned(sema, type)})
            : NULL;
    if (!usual) return;
    TypeList parameters = usual->decl->type->list;
    type_element(type)->decl->record->deletes_arrays_with_size =
        parameters.count > 1 && parameters.items[1] == size_type(sema);
}

Decl *find_deallocator(Sema *sema, Type *type, bool is_array, bool is_global, Location location) {
    bool is_complete = complete_type(sema, type, location);
    if (is_complete) provide_for_alignment(sema, type);
    Lookup lookup = lookup_deallocation(sema, type, is_array, is_global);
    if (is_array && is_complete) settle_array_cookie(sema, type);
    Wish wish = {is_complete && is_overaligned(sema, type),
                 is_complete && !lookup.naming_class && (!is_array || type_destructor(type)), !is_array};
    const Binding *best = usual_deallocator(sema, &lookup, wish);
    if (best) return use_found(sema, &lookup, best->decl, best->access, location);
    sema_error(sema, location, "no suitable '%I' for '%T'", lookup.decl->name, type);
    return NULL;
}

Decl *find_unsized_deallocator(Sema *sema, Type *type, Location location) {
    Lookup lookup = lookup_deallocation(sema, type, false, true);
    const Binding *best = usual_deallocator(sema, &lookup, (Wish){0});
    return use_found(sema, &lookup, best->decl, best->access, location);
}

static Binding *placement_deallocator(Sema *sema, const Lookup *lookup, const Decl *allocator) {
    TypeList wanted = allocator->type->list;
    each_overload(binding, lookup) {
        const Decl *function = binding->decl;
        if (function->kind != DECL_FUNCTION || function->type->list.count != wanted.count) continue;
        bool matches = preference_for(sema, function) > PREFER_WRONG_SIDE;
        for (uint32_t index = 1; index < wanted.count; index++)
            matches &= function->type->list.items[index] == wanted.items[index];
        if (matches) return binding;
    }
    return NULL;
}

// [expr.new]/22: what frees the storage if initialisation throws.
static void choose_cleanup(Sema *sema, Allocation *allocation, bool is_global, Location location) {
    Lookup lookup = lookup_deallocation(sema, allocation->type, allocation->count, is_global);
    const Binding *found = allocation->placement.count
                               ? placement_deallocator(sema, &lookup, allocation->allocator)
                               : usual_deallocator(sema, &lookup, (Wish){0});
    if (found && !found->decl->function->is_deleted)
        allocation->deallocator = use_found(sema, &lookup, found->decl, found->access, location);
}

// ---- Allocation ----

static void gather_allocators(Resolution *resolution, const void *lookup) {
    add_lookup_candidates(resolution, lookup);
}

static Resolution resolve_allocator(Sema *sema, const Lookup *lookup, Expr *alignment, ExprList placement,
                                    Location location) {
    Resolution resolution = {.sema = sema, .location = location};
    list_push(sema->arena, &resolution.arguments, expr_integer(sema, size_type(sema), 1, location));
    if (alignment) list_push(sema->arena, &resolution.arguments, alignment);
    list_each(argument, placement) list_push(sema->arena, &resolution.arguments, argument);
    gather_allocators(&resolution, lookup);
    return resolution;
}

bool choose_allocator(Sema *sema, Allocation *allocation, bool is_global, Location location) {
    Type *type = allocation->type;
    Identifier *name = allocation->count ? sema->names.new_array : sema->names.new_object;
    provide_for_alignment(sema, type);
    Lookup lookup = lookup_allocation(sema, type, name, is_global);
    Resolution resolution = {0};
    if (is_overaligned(sema, type)) {
        Expr *alignment = expr_integer(sema, alignment_type(sema), type_alignment(type), location);
        resolution = resolve_allocator(sema, &lookup, alignment, allocation->placement, location);
    }
    if (!resolution.viable.count)
        resolution = resolve_allocator(sema, &lookup, NULL, allocation->placement, location);
    const Candidate *best = best_candidate(&resolution);
    if (!best) {
        const char *format =
            resolution.is_ambiguous ? "call to '%I' is ambiguous" : "no matching function for call to '%I'";
        report_resolution(&resolution, sema_format(sema, format, name), gather_allocators, &lookup);
        return false;
    }
    Decl *allocator = allocation->allocator =
        use_found(sema, &lookup, best->function, best->access, location);
    ExprList arguments = resolution.arguments;
    if (!allocator || !convert_arguments(sema, allocator, allocator->type, &arguments, location))
        return false;
    allocation->placement = (ExprList){arguments.items + 1, arguments.count - 1, arguments.count - 1};
    if (allocation->count) settle_array_cookie(sema, type);
    if (is_evaluated(sema) &&
        (allocation->count || (allocation->initializer && expr_can_throw(sema, allocation->initializer))))
        choose_cleanup(sema, allocation, is_global, location);
    return true;
}
