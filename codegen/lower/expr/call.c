// Calls: direct, through pointers, virtual, and of LLVM's intrinsics.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

LLVMValueRef emit_throwing_call(Codegen *g, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                                unsigned count) {
    LLVMBasicBlockRef landing_pad = current_landing_pad(g);
    if (!landing_pad) return LLVMBuildCall2(g->builder, type, callee, arguments, count, "");
    LLVMBasicBlockRef next = block_create(g);
    LLVMValueRef invoke = LLVMBuildInvoke2(g->builder, type, callee, arguments, count, next, landing_pad, "");
    block_enter(g, next);
    return invoke;
}

// Where an argument lies, once it has been put in memory if it wasn't.
static Place argument_in_memory(Codegen *g, const Passing *passing, LLVMValueRef argument) {
    if (is_built_in_place(passing->type)) return place_at(argument, passing->type);
    Place slot = place_temporary(g, passing->type);
    slot.may_alias = true;
    emit_store(g, slot, argument);
    return slot;
}

// `byval` promises the alignment of the copy for its source too.
static LLVMValueRef aligned_for_copy(Codegen *g, const Passing *passing, Place source) {
    if (source.align >= passing->align) return source.pointer;
    if (LLVMIsAAllocaInst(source.pointer)) {
        if (LLVMGetAlignment(source.pointer) < passing->align)
            LLVMSetAlignment(source.pointer, passing->align);
        return source.pointer;
    }
    Place copy = place_temporary(g, passing->type);
    emit_copy(g, copy, source);
    return aligned_for_copy(g, passing, copy);
}

static void lower_argument(Codegen *g, const Passing *passing, LLVMValueRef argument, LLVMValueRef *lowered) {
    switch (passing->kind) {
    case PASS_NOTHING: break;
    case PASS_VALUE: *lowered = argument; break;
    case PASS_PIECES:
        passing_load_pieces(g, passing, argument_in_memory(g, passing, argument), lowered);
        break;
    case PASS_COPY: *lowered = aligned_for_copy(g, passing, argument_in_memory(g, passing, argument)); break;
    case PASS_ADDRESS: *lowered = argument_in_memory(g, passing, argument).pointer; break;
    }
}

// The callee may write the whole of its result, so one that shares its padding is built apart if it can be.
static Place result_place(Codegen *g, const Passing *result, const Place *destination) {
    if (destination) {
        bool is_copyable =
            result->type->kind == TYPE_RECORD && !result->type->decl->record->is_passed_in_memory;
        bool is_unfit = place_size(*destination) < type_size(result->type) ||
                        destination->align < type_alignment(result->type);
        if (result->kind != PASS_ADDRESS || !is_copyable || !is_unfit) return *destination;
    }
    Place slot = place_temporary(g, result->type->unqualified);
    slot.may_alias = true;
    return slot;
}

static void store_result_pieces(Codegen *g, const Passing *result, Place place, LLVMValueRef value) {
    LLVMValueRef pieces[2] = {value};
    if (passing_piece_count(result) == 2)
        for (unsigned i = 0; i < 2; i++) pieces[i] = LLVMBuildExtractValue(g->builder, value, i, "");
    passing_store_pieces(g, result, place, pieces);
}

static LLVMValueRef emit_call_instruction(Codegen *g, const Call *call, LLVMValueRef *lowered,
                                          unsigned count) {
    LLVMTypeRef type = call->signature->type;
    LLVMValueRef instruction = call->may_throw
                                   ? emit_throwing_call(g, type, call->callee, lowered, count)
                                   : LLVMBuildCall2(g->builder, type, call->callee, lowered, count, "");
    signature_add_attributes(g, call->signature, instruction);
    if (LLVMIsAFunction(call->callee)) return instruction;
    if (!call->may_throw) ir_add_attribute(g, instruction, LLVMAttributeFunctionIndex, "nounwind", 0);
    if (g->target->is_device) ir_add_attribute(g, instruction, LLVMAttributeFunctionIndex, "convergent", 0);
    return instruction;
}

LLVMValueRef emit_prepared_call(Codegen *g, const Call *call) {
    const Signature *signature = call->signature;
    const Passing *result = &signature->result;
    LLVMValueRef *lowered = arena_array(g->arena, LLVMValueRef, 2 * signature->count + 1);
    bool is_in_memory = result->kind == PASS_PIECES || result->kind == PASS_ADDRESS;
    Place place = is_in_memory ? result_place(g, result, call->destination) : (Place){0};
    unsigned count = 0;
    if (result->kind == PASS_ADDRESS) lowered[count++] = place.pointer;
    for (unsigned i = 0; i < signature->count; i++) {
        lower_argument(g, &signature->parameters[i], call->arguments[i], lowered + count);
        count += passing_piece_count(&signature->parameters[i]);
    }
    LLVMValueRef value = emit_call_instruction(g, call, lowered, count);
    if (!is_in_memory) return result->kind == PASS_VALUE ? ir_with_float_flags(g, value) : NULL;
    if (result->kind == PASS_PIECES) store_result_pieces(g, result, place, value);
    if (!is_built_in_place(result->type)) return emit_load(g, place);
    if (call->destination && call->destination->pointer != place.pointer)
        emit_copy(g, *call->destination, place);
    return place.pointer;
}

LLVMValueRef emit_library_call(Codegen *g, const char *name, Type *result, Type **types,
                               LLVMValueRef *arguments, unsigned count) {
    Prototype prototype = {.result = result, .parameters = {types, count, count}, .fixed_count = count};
    Call call = {.signature = signature_create(g, &prototype), .arguments = arguments};
    call.callee = ir_declare(g, name, call.signature->type);
    return emit_prepared_call(g, &call);
}

bool function_may_throw(Codegen *g, const Decl *function) {
    return lowering_has_exceptions(g) && !function->function->is_noexcept &&
           !(function->type->count & FUNCTION_NOEXCEPT) && !(function->attributes & ATTRIBUTE_NOTHROW);
}

LLVMValueRef emit_direct_call(Codegen *g, const Decl *function, Variant variant, LLVMValueRef *arguments) {
    const FunctionEntry *entry = function_entry(g, function, variant);
    return emit_prepared_call(
        g, &(Call){entry->signature, entry->symbol->value, arguments, function_may_throw(g, function), NULL});
}

// Whether the arguments are just what the parameters ask for. They aren't in a variadic call, nor in C if
// the call saw no prototype.
static bool arguments_fit(Codegen *g, const Signature *signature, unsigned leading, ExprList arguments) {
    if (leading + arguments.count != signature->count) return false;
    if (g->dialect->cplusplus) return true;
    list_each(argument, arguments) {
        const Type *type = signature->parameters[argument_index].type;
        if (argument->type->kind != type->kind || argument->type->decl != type->decl) return false;
    }
    return true;
}

static const Signature *signature_for_arguments(Codegen *g, const Signature *signature, unsigned leading,
                                                ExprList arguments) {
    if (arguments_fit(g, signature, leading, arguments)) return signature;
    Prototype prototype = {.result = signature->result.type,
                           .is_variadic = signature->is_variadic,
                           .features = signature->features};
    for (unsigned i = 0; i < leading + arguments.count; i++) {
        bool is_declared = i < signature->count && g->dialect->cplusplus;
        list_push(g->arena, &prototype.parameters,
                  is_declared ? signature->parameters[i].type
                              : arguments.items[i - leading]->type->unqualified);
    }
    bool has_fewer = prototype.parameters.count < signature->fixed_count;
    prototype.fixed_count =
        signature->is_variadic && !has_fewer ? signature->fixed_count : prototype.parameters.count;
    return signature_create(g, &prototype);
}

// Evaluates those of the site's arguments whose `values` are still null.
static void evaluate_arguments(Codegen *g, const Expr *site, LLVMValueRef *values) {
    uint32_t count = site->arguments.count;
    for (uint32_t step = 0; step < count; step++) {
        uint32_t i = site->in_reverse ? count - 1 - step : step;
        if (!values[i]) values[i] = emit_argument(g, site->arguments.items[i]);
    }
    debug_move_to(g, site->location);
}

LLVMValueRef emit_call_with(Codegen *g, const Decl *function, Variant variant, ValueList *values,
                            ExprList arguments) {
    unsigned leading = values->count;
    list_each(argument, arguments) list_push(g->arena, values, emit_argument(g, argument));
    const FunctionEntry *entry = function_entry(g, function, variant);
    Call call = {.signature = signature_for_arguments(g, entry->signature, leading, arguments),
                 .callee = entry->symbol->value,
                 .arguments = values->items,
                 .may_throw = function_may_throw(g, function)};
    return emit_prepared_call(g, &call);
}

// A struct stands for an intrinsic's several results: its fields, or the elements of its one array.
static const Type *array_of_results(const Type *type) {
    DeclList fields = type->decl->record->fields;
    return fields.count == 1 && fields.items[0]->type->kind == TYPE_ARRAY ? fields.items[0]->type : NULL;
}

static LLVMTypeRef intrinsic_result_type(Codegen *g, const Type *type) {
    if (type->kind != TYPE_RECORD) return llvm_value_type(g, type);
    const Type *array = array_of_results(type);
    DeclList fields = type->decl->record->fields;
    unsigned count = array ? (unsigned)array->count : fields.count;
    LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = llvm_value_type(g, array ? array->base : fields.items[i]->type);
    return LLVMStructTypeInContext(g->context, types, count, false);
}

static void store_intrinsic_results(Codegen *g, const Type *type, Place whole, LLVMValueRef value) {
    const Type *array = array_of_results(type);
    for (unsigned i = 0; i < LLVMCountStructElementTypes(LLVMTypeOf(value)); i++) {
        Place part = array ? place_offset(g, whole, i * type_size(array->base), array->base)
                           : place_field(g, whole, type->decl->record->fields.items[i]);
        emit_store(g, part, LLVMBuildExtractValue(g->builder, value, i, ""));
    }
}

static LLVMValueRef emit_labelled_intrinsic(Codegen *g, const Expr *site, LLVMValueRef *arguments,
                                            const Place *destination) {
    const char *name = site->decl->values->symbol;
    evaluate_arguments(g, site, arguments);
    LLVMTypeRef type =
        ir_function_type(g, intrinsic_result_type(g, site->type), arguments, site->arguments.count);
    LLVMValueRef function = LLVMGetNamedFunction(g->module, name);
    if (!function) function = LLVMAddFunction(g->module, name, type);
    if (!LLVMGetIntrinsicID(function) || LLVMGlobalGetValueType(function) != type)
        lowering_error(g, site->location, "LLVM has no intrinsic '%s' of this type", name);
    LLVMValueRef value = LLVMBuildCall2(g->builder, type, function, arguments, site->arguments.count, "");
    if (!destination) return site->type->kind == TYPE_VOID ? NULL : ir_with_float_flags(g, value);
    store_intrinsic_results(g, site->type, *destination, value);
    return NULL;
}

static const Signature *pointer_signature(Codegen *g, const Type *pointer) {
    const Signature *signature = map_get(&g->globals->signatures, pointer);
    bool is_special = has_own_features(g->frame->decl);
    if (!signature || is_special) {
        Prototype prototype =
            prototype_of(g, pointer->base, NULL, VARIANT_COMPLETE, pointer->kind == TYPE_MEMBER_POINTER);
        signature = signature_create(g, &prototype);
        if (!is_special) map_put(g->arena, &g->globals->signatures, pointer, (void *)signature);
    }
    return signature;
}

static void prepare_indirect_call(Codegen *g, const Expr *site, Call *call) {
    const Type *pointer = site->left->type;
    bool is_method = pointer->kind == TYPE_MEMBER_POINTER;
    if (is_method) call->arguments[0] = emit_value(g, site->arguments.items[0]);
    call->callee = emit_value(g, site->left);
    if (is_method) call->callee = emit_method_pointer_callee(g, call->callee, &call->arguments[0]);
    evaluate_arguments(g, site, call->arguments);
    call->signature = pointer_signature(g, pointer);
    call->may_throw = lowering_has_exceptions(g) && !(pointer->base->count & FUNCTION_NOEXCEPT);
}

static bool passes_wide_vector(const Signature *signature) {
    for (unsigned i = 0; i <= signature->count; i++) {
        const Passing *passing = i ? &signature->parameters[i - 1] : &signature->result;
        if (passing->is_in_wide_register) return true;
    }
    return false;
}

// A caller needs its callee's features to take in its code, or to use its registers.
static void check_features(Codegen *g, const Expr *site, const Signature *signature) {
    if (has_own_features(site->decl) &&
        (site->decl->attributes & ATTRIBUTE_ALWAYS_INLINE || passes_wide_vector(signature)))
        require_features(g, signature->features, site->decl->name->text, site->location);
}

static void prepare_named_call(Codegen *g, const Expr *site, Call *call) {
    const Decl *function = site->decl;
    evaluate_arguments(g, site, call->arguments);
    call->may_throw = function_may_throw(g, function);
    if (site->is_virtual) {
        call->signature = function_signature(g, function);
        call->callee = emit_virtual_callee(g, call->arguments[0], function, VARIANT_COMPLETE);
    } else if (!prepare_wrapper_call(g, site, call)) {
        const FunctionEntry *entry = function_entry(g, function, VARIANT_COMPLETE);
        call->signature = entry->signature;
        call->callee = entry->symbol->value;
    }
}

const Signature *function_signature(Codegen *g, const Decl *function) {
    Prototype prototype = prototype_of(g, function->type, function, VARIANT_COMPLETE, false);
    return signature_create(g, &prototype);
}

LLVMValueRef emit_call(Codegen *g, const Expr *site, const Place *destination) {
    if (returns_its_argument(g, site)) return emit_place(g, site->arguments.items[0]).pointer;
    site = with_pack_expanded(g, site);
    const Decl *function = site->decl;
    LLVMValueRef result = function && g->target->is_device ? emit_device_search(g, site) : NULL;
    if (result) return result;
    if (function && !destination && g->target->emit_call && g->target->emit_call(g, site, &result))
        return result;
    Call call = {.arguments = arena_array(g->arena, LLVMValueRef, site->arguments.count),
                 .destination = destination};
    if (function && function_is_intrinsic(g, function))
        return emit_labelled_intrinsic(g, site, call.arguments, destination);
    if (function)
        prepare_named_call(g, site, &call);
    else
        prepare_indirect_call(g, site, &call);
    check_features(g, site, call.signature);
    call.signature = signature_for_arguments(g, call.signature, 0, site->arguments);
    result = emit_prepared_call(g, &call);
    if (function && function->attributes & ATTRIBUTE_NORETURN && !site->is_virtual) emit_unreachable(g);
    return destination ? NULL : result;
}
