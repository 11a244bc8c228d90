// From a function's type to its LLVM type, by way of the target's classification.
#include "codegen/lower/lower.h"

#include <string.h>

static Type *promoted(Codegen *g, Type *type) {
    Type *integer = codegen_basic_type(g, TYPE_INT);
    if (type->kind == TYPE_FLOAT) return codegen_basic_type(g, TYPE_DOUBLE);
    return type_is_integral(type) && type_rank(type) < type_rank(integer) ? integer : type->unqualified;
}

Prototype prototype_of(Codegen *g, const Type *function_type, const Decl *decl, Variant variant,
                       bool has_this) {
    Type *hidden = codegen_basic_type(g, TYPE_NULLPTR);
    Prototype prototype = {.result = function_type->base,
                           .is_variadic = function_type->count & FUNCTION_VARIADIC,
                           .is_kernel = decl && decl->function->target == TARGET_GLOBAL};
    // As with gcc, a function of which nothing more is known is called with the caller's features.
    bool is_known = decl && (decl->function->body || has_own_features(decl));
    prototype.features = function_features(g, is_known ? decl : g->frame ? g->frame->decl : NULL);
    if (!prototype.result) prototype.result = codegen_basic_type(g, TYPE_VOID);
    if (decl ? function_has_this(decl) : has_this) list_push(g->arena, &prototype.parameters, hidden);
    if (decl && function_takes_vtt(decl, variant)) list_push(g->arena, &prototype.parameters, hidden);
    if (!(function_type->count & FUNCTION_NO_PROTOTYPE)) {
        list_each(parameter, function_type->list) list_push(g->arena, &prototype.parameters, parameter);
    } else if (decl && decl->function->body) {
        list_each(parameter, decl->function->parameters)
            list_push(g->arena, &prototype.parameters, promoted(g, parameter->type));
    } else {
        prototype.is_variadic = true; // it may be, and a convention may ask more of such a call
    }
    prototype.fixed_count = prototype.parameters.count;
    return prototype;
}

unsigned passing_piece_count(const Passing *passing) {
    if (passing->kind == PASS_NOTHING) return 0;
    return passing->kind == PASS_PIECES && passing->pieces[1] ? 2 : 1;
}

LLVMTypeRef passing_result_type(Codegen *g, const Passing *result) {
    if (result->kind == PASS_VALUE) return llvm_value_type(g, result->type);
    if (result->kind != PASS_PIECES) return g->void_type;
    LLVMTypeRef pieces[] = {result->pieces[0], result->pieces[1]};
    return pieces[1] ? LLVMStructTypeInContext(g->context, pieces, 2, false) : pieces[0];
}

static LLVMTypeRef piece_type(Codegen *g, const Passing *passing, unsigned piece) {
    if (passing->kind == PASS_VALUE) return llvm_value_type(g, passing->type);
    return passing->kind == PASS_PIECES ? passing->pieces[piece] : g->ptr;
}

const Signature *signature_create(Codegen *g, const Prototype *prototype) {
    Signature *signature = arena_new(g->arena, Signature);
    *signature = (Signature){.result.type = prototype->result,
                             .parameters = arena_array(g->arena, Passing, prototype->parameters.count),
                             .count = prototype->parameters.count,
                             .fixed_count = prototype->fixed_count,
                             .is_variadic = prototype->is_variadic,
                             .is_kernel = prototype->is_kernel,
                             .features = prototype->features};
    list_each(type, prototype->parameters) signature->parameters[type_index].type = type;
    g->target->classify(g, signature);

    LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, 2 * signature->count + 1);
    unsigned count = 0;
    if (signature->result.kind == PASS_ADDRESS) types[count++] = g->ptr;
    unsigned fixed_count = count;
    for (unsigned i = 0; i < signature->count; i++) {
        Passing *parameter = &signature->parameters[i];
        parameter->index = count;
        if (parameter->kind == PASS_COPY && !parameter->align)
            parameter->align = type_alignment(parameter->type);
        for (unsigned piece = 0; piece < passing_piece_count(parameter); piece++)
            types[count++] = piece_type(g, parameter, piece);
        if (i < signature->fixed_count) fixed_count = count;
    }
    signature->type = LLVMFunctionType(passing_result_type(g, &signature->result), types, fixed_count,
                                       signature->is_variadic);
    return signature;
}

static void add_memory_attribute(Codegen *g, LLVMValueRef holder, unsigned index, const char *name,
                                 const Type *type, unsigned align) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    ir_attach_attribute(holder, index,
                        LLVMCreateTypeAttribute(g->context, kind, LLVMArrayType2(g->i8, type_size(type))));
    ir_add_attribute(g, holder, index, "align", align ? align : 1);
}

static void add_extension(Codegen *g, LLVMValueRef holder, unsigned index, const Passing *passing) {
    if (passing->kind == PASS_VALUE && type_is_integral(passing->type) && type_size(passing->type) < 4)
        ir_add_attribute(g, holder, index, type_is_signed(passing->type) ? "signext" : "zeroext", 0);
}

void signature_add_attributes(Codegen *g, const Signature *signature, LLVMValueRef holder) {
    const Passing *result = &signature->result;
    if (result->kind == PASS_ADDRESS)
        add_memory_attribute(g, holder, 1, "sret", result->type, type_alignment(result->type));
    if (signature->extends_integers) add_extension(g, holder, LLVMAttributeReturnIndex, result);
    for (unsigned i = 0; i < signature->count; i++) {
        const Passing *parameter = &signature->parameters[i];
        if (parameter->kind == PASS_COPY)
            add_memory_attribute(g, holder, parameter->index + 1, "byval", parameter->type, parameter->align);
        if (parameter->kind == PASS_PIECES && parameter->align)
            ir_add_attribute(g, holder, parameter->index + 1, "alignstack", parameter->align);
        if (signature->extends_integers) add_extension(g, holder, parameter->index + 1, parameter);
    }
}

// Pieces may reach beyond the object, and must then go by way of a slot that has room for them.
static Place with_room_for_pieces(Codegen *g, const Passing *passing, Place place) {
    unsigned last = passing_piece_count(passing) - 1;
    uint64_t end = passing->offsets[last] +
                   LLVMStoreSizeOfType(LLVMGetModuleDataLayout(g->module), passing->pieces[last]);
    if (end <= place_size(place)) return place;
    uint64_t size = end > type_size(place.type) ? end : type_size(place.type);
    Place slot = place;
    slot.align = 8;
    slot.pointer = ir_alloca(g, LLVMArrayType2(g->i8, size), slot.align);
    return slot;
}

void passing_load_pieces(Codegen *g, const Passing *passing, Place place, LLVMValueRef *pieces) {
    Place source = with_room_for_pieces(g, passing, place);
    if (source.pointer != place.pointer) emit_copy(g, source, place);
    for (unsigned i = 0; i < passing_piece_count(passing); i++) {
        Place piece = place_offset(g, source, passing->offsets[i], source.type);
        pieces[i] = ir_load(g, passing->pieces[i], piece.pointer, piece.align);
    }
}

void passing_store_pieces(Codegen *g, const Passing *passing, Place place, const LLVMValueRef *pieces) {
    Place target = with_room_for_pieces(g, passing, place);
    for (unsigned i = 0; i < passing_piece_count(passing); i++) {
        Place piece = place_offset(g, target, passing->offsets[i], target.type);
        ir_store(g, pieces[i], piece.pointer, piece.align);
    }
    if (target.pointer != place.pointer) emit_copy(g, place, target);
}
