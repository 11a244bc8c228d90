// new and delete, and the cookie before an array that says how many elements it has (Itanium 2.7).
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"

static bool is_member(const Decl *function) { return function->parent->kind == DECL_RECORD; }

// [new.delete.placement]: it can't be replaced, and only returns its argument.
static bool is_standard_placement(const Decl *allocator) {
    TypeList parameters = allocator->type->list;
    return !is_member(allocator) && parameters.count == 2 && parameters.items[1]->kind == TYPE_POINTER &&
           parameters.items[1]->base->kind == TYPE_VOID && !parameters.items[1]->base->qualifiers;
}

static uint64_t cookie_size(Type *type) {
    const Type *element = type_element(type);
    bool wants_size = element->kind == TYPE_RECORD && element->decl->record->deletes_arrays_with_size;
    if (!type_destructor(type) && !wants_size) return 0;
    return type_alignment(type) < 8 ? 8 : type_alignment(type);
}

static LLVMValueRef cookie_address(Codegen *g, LLVMValueRef first) {
    return emit_byte_offset(g, first, ir_i64(g, -8));
}

// A usual operator delete may take the size, which is the cleanup's `value` if that is set, and the
// alignment. A destroying one takes its tag first.
static void deallocate(Codegen *g, const Cleanup *cleanup) {
    const Decl *deallocator = cleanup->data;
    Type *type = cleanup->place.type;
    TypeList parameters = deallocator->type->list;
    LLVMValueRef *arguments = arena_array(g->arena, LLVMValueRef, parameters.count);
    list_each(parameter, parameters) {
        if (!parameter_index)
            arguments[0] = cleanup->place.pointer;
        else if (parameter->kind == TYPE_RECORD)
            arguments[parameter_index] = place_temporary(g, parameter).pointer;
        else if (parameter->kind == TYPE_ENUM)
            arguments[parameter_index] = ir_i64(g, type_alignment(type));
        else
            arguments[parameter_index] = cleanup->value ? cleanup->value : emit_size_of(g, type);
    }
    emit_direct_call(g, deallocator, VARIANT_COMPLETE, arguments);
}

Cleanup cleanup_deallocating(Place object, const Decl *deallocator) {
    return (Cleanup){.kind = CLEANUP_ALWAYS, .action = deallocate, .place = object, .data = deallocator};
}

// ---- new ----

typedef struct NewObject {
    const Allocation *allocation;
    LLVMValueRef count; // for an array
    uint64_t cookie;
    ValueList arguments; // the allocator's
    LLVMValueRef storage;
} NewObject;

static LLVMValueRef emit_array_size(Codegen *g, const NewObject *new) {
    LLVMBuilderRef builder = g->builder;
    const Expr *initializer = new->allocation->initializer;
    uint64_t stride = type_size(new->allocation->type);
    uint64_t most = ((uint64_t)INT64_MAX - new->cookie) / (stride ? stride : 1);
    uint64_t least =
        initializer && initializer->kind == EXPR_AGGREGATE ? initializer->aggregate->elements.count : 0;
    if (initializer && initializer->kind == EXPR_STRING) least = initializer->string->length + 1;
    LLVMValueRef spare = LLVMBuildSub(builder, new->count, ir_i64(g, (int64_t)least), "");
    emit_runtime_throw_if(g,
                          LLVMBuildICmp(builder, LLVMIntUGT, spare, ir_i64(g, (int64_t)(most - least)), ""),
                          "__cxa_throw_bad_array_new_length");
    LLVMValueRef size = LLVMBuildMul(builder, new->count, ir_i64(g, (int64_t)stride), "");
    return new->cookie ? LLVMBuildAdd(builder, size, ir_i64(g, (int64_t)new->cookie), "") : size;
}

static bool takes_same_arguments(const Decl *allocator, const Decl *deallocator) {
    TypeList others = deallocator->type->list;
    if (allocator->type->list.count != others.count) return false;
    list_each(type, allocator->type->list) if (type_index && type != others.items[type_index]) return false;
    return true;
}

static void undo_allocation(Codegen *g, const Cleanup *cleanup) {
    const NewObject *new = cleanup->data;
    const Allocation *allocation = new->allocation;
    if (!takes_same_arguments(allocation->allocator, allocation->deallocator)) {
        Place storage = place_at(new->storage, allocation->type);
        deallocate(
            g,
            &(Cleanup){.place = storage, .value = new->arguments.items[0], .data = allocation->deallocator});
        return;
    }
    LLVMValueRef *arguments =
        arena_copy(g->arena, new->arguments.items, new->arguments.count * sizeof(LLVMValueRef));
    arguments[0] = new->storage;
    emit_direct_call(g, allocation->deallocator, VARIANT_COMPLETE, arguments);
}

static void initialize_array(Codegen *g, const NewObject *new, Place first) {
    const Expr *initializer = new->allocation->initializer;
    if (new->cookie) {
        uint64_t row = type_size(first.type) / type_size(type_element(first.type));
        LLVMValueRef total = LLVMBuildMul(g->builder, new->count, ir_i64(g, (int64_t)row), "");
        ir_store(g, total, cookie_address(g, first.pointer), 8);
    }
    if (!initializer) return;
    if (initializer->kind != EXPR_STRING) {
        emit_array_elements(g, first, new->count, initializer);
        return;
    }
    LLVMBuildMemSet(g->builder, first.pointer, LLVMConstNull(g->i8),
                    LLVMBuildMul(g->builder, new->count, emit_size_of(g, first.type), ""), first.align);
    emit_string_copy(g, place_at(first.pointer, initializer->type), initializer->string);
}

static LLVMValueRef initialize_storage(Codegen *g, const NewObject *new) {
    const Allocation *allocation = new->allocation;
    Cleanup *mark = g->frame->cleanups;
    if (allocation->deallocator && lowering_has_exceptions(g) &&
        !is_standard_placement(allocation->allocator))
        cleanup_push(
            g, (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = undo_allocation, .data = new, .owner = new});
    Place object =
        place_at(emit_byte_offset(g, new->storage, ir_i64(g, (int64_t)new->cookie)), allocation->type);
    if (new->count)
        initialize_array(g, new, object);
    else if (allocation->initializer)
        emit_initialize(g, object, allocation->initializer);
    cleanup_cancel(g, mark, new);
    return object.pointer;
}

LLVMValueRef emit_new(Codegen *g, const Expr *expr) {
    const Allocation *allocation = expr->allocation;
    const Decl *allocator = allocation->allocator;
    NewObject new = {.allocation = allocation,
                     .count = allocation->count ? emit_value(g, allocation->count) : NULL};
    if (is_standard_placement(allocator)) {
        new.storage = emit_value(g, allocation->placement.items[0]);
        return initialize_storage(g, &new);
    }
    if (new.count) new.cookie = cookie_size(allocation->type);
    list_push(g->arena, &new.arguments,
              new.count ? emit_array_size(g, &new) : emit_size_of(g, allocation->type));
    new.storage = emit_call_with(g, allocator, VARIANT_COMPLETE, &new.arguments, allocation->placement);
    // Without exceptions, as on a device, every allocator can only fail with a null pointer.
    if (function_may_throw(g, allocator)) return initialize_storage(g, &new);
    Merge check = null_check_begin(g, new.storage);
    g->frame->conditional_depth++;
    LLVMValueRef object = initialize_storage(g, &new);
    g->frame->conditional_depth--;
    return null_check_end(g, &check, object);
}

// ---- delete. The storage is given back even if a destructor throws. ----

static void delete_array(Codegen *g, Place first, const Decl *deallocator) {
    first.type = type_element(first.type);
    int64_t cookie = (int64_t)cookie_size(first.type);
    Cleanup release = cleanup_deallocating(first, deallocator);
    LLVMValueRef count = NULL;
    if (cookie) {
        count = ir_load(g, g->i64, cookie_address(g, first.pointer), 8);
        LLVMValueRef size = LLVMBuildMul(g->builder, count, emit_size_of(g, first.type), "");
        release.value = LLVMBuildAdd(g->builder, size, ir_i64(g, cookie), "");
        release.place.pointer = emit_byte_offset(g, first.pointer, ir_i64(g, -cookie));
    }
    cleanup_push(g, release);
    if (type_destructor(first.type)) emit_destroy_elements(g, first, count);
}

// The deleting destructor would use the class's own operator delete, which `::delete` passes over.
static void delete_virtually(Codegen *g, Place object) {
    const Decl *destructor = object.type->decl->record->destructor;
    Call call = {.signature = function_signature(g, destructor),
                 .callee = emit_virtual_callee(g, object.pointer, destructor, VARIANT_DELETING),
                 .arguments = &object.pointer,
                 .may_throw = function_may_throw(g, destructor)};
    emit_prepared_call(g, &call);
}

void emit_delete(Codegen *g, const Expr *expr) {
    Place object = place_at(emit_value(g, expr->left), expr->left->type->base);
    debug_move_to(g, expr->location);
    Cleanup *mark = g->frame->cleanups;
    Merge check = null_check_begin(g, object.pointer);
    if (expr->is_array) {
        delete_array(g, object, expr->decl);
    } else if (expr->is_virtual) {
        delete_virtually(g, object);
    } else {
        cleanup_push(g, cleanup_deallocating(object, expr->decl));
        if (type_destructor(object.type)) emit_destroy(g, object);
        if (expr->right) emit_discarded(g, expr->right);
    }
    cleanup_pop_to(g, mark);
    null_check_end(g, &check, NULL);
}
