// Addresses with their facts, and the reading and writing of what they hold.
#include "codegen/lower/lower.h"

uint32_t alignment_at_offset(uint32_t align, uint64_t offset) {
    uint64_t lowest = offset & -offset;
    return offset && lowest < align ? (uint32_t)lowest : align;
}

// What any pointer to the type promises. It may be incomplete, or a base without its virtual bases.
static uint32_t promised_alignment(Type *type) {
    Type *element = type_element(type);
    if (element->kind == TYPE_ENUM && !element->decl->enumeration.underlying) return 1;
    if (element->kind != TYPE_RECORD) return type_alignment(element);
    const Record *record = element->decl->record;
    if (!record->is_complete) return 1;
    return record->virtual_bases.count ? record->base_alignment : type_alignment(element);
}

Place place_at(LLVMValueRef pointer, Type *type) {
    return (Place){.pointer = pointer, .type = type, .align = promised_alignment(type)};
}

LLVMValueRef emit_byte_offset(Codegen *g, LLVMValueRef pointer, LLVMValueRef offset) {
    if (LLVMIsNull(offset)) return pointer;
    // The offsetof idiom steps from a null pointer, where there is no object to stay inside.
    if (LLVMIsNull(pointer)) return LLVMBuildGEP2(g->builder, g->i8, pointer, &offset, 1, "");
    return LLVMBuildInBoundsGEP2(g->builder, g->i8, pointer, &offset, 1, "");
}

Place place_offset(Codegen *g, Place whole, uint64_t offset, Type *type) {
    return (Place){.pointer = emit_byte_offset(g, whole.pointer, ir_i64(g, (int64_t)offset)),
                   .type = type,
                   .align = alignment_at_offset(whole.align, offset),
                   .may_alias = whole.may_alias};
}

Place place_element(Codegen *g, Place first, LLVMValueRef index) {
    uint64_t size = type_size(first.type);
    if (LLVMIsAConstantInt(index))
        return place_offset(g, first, LLVMConstIntGetZExtValue(index) * size, first.type);
    LLVMTypeRef stride = LLVMArrayType2(g->i8, size);
    return (Place){.pointer = LLVMBuildInBoundsGEP2(g->builder, stride, first.pointer, &index, 1, ""),
                   .type = first.type,
                   .align = alignment_at_offset(first.align, size),
                   .may_alias = first.may_alias};
}

// Only the bytes that hold the field are touched, since those around it may be another thread's.
static Place place_bit_field(Codegen *g, Place record, const Decl *field) {
    Place place = place_offset(g, record, field->field.bit_offset / 8, field->type);
    place.kind = PLACE_BIT_FIELD;
    place.shift = (uint16_t)(field->field.bit_offset % 8);
    place.width = (uint16_t)bit_field_value_bits(field);
    place.storage_bits = (uint16_t)((place.shift + place.width + 7) / 8 * 8);
    return place;
}

Place place_field(Codegen *g, Place record, const Decl *field) {
    if (field->field.width >= 0) return place_bit_field(g, record, field);
    uint64_t offset = field->field.bit_offset / 8;
    const Decl *owner = field->parent;
    Place place = place_offset(g, record, offset, field->type);
    place.may_alias |=
        owner->record->is_union || (owner->attributes | field->attributes) & ATTRIBUTE_MAY_ALIAS;
    place.may_overlap = field->attributes & ATTRIBUTE_NO_UNIQUE_ADDRESS;
    if (field->type->kind != TYPE_ARRAY) {
        place.whole = record.whole ? record.whole : owner->type;
        place.offset = (record.whole ? record.offset : 0) + offset;
    }
    return place;
}

Place place_temporary(Codegen *g, Type *type) {
    uint32_t align = type_alignment(type);
    return (Place){.pointer = ir_alloca(g, llvm_memory_type(g, type), align), .type = type, .align = align};
}

uint64_t place_size(Place place) {
    if (place.type->kind != TYPE_RECORD) return type_size(place.type);
    const Record *record = place.type->decl->record;
    if (record->is_empty) return 0;
    if (place.is_base) return record->base_size < record->data_size ? record->base_size : record->data_size;
    return place.may_overlap ? record->data_size : record->size;
}

LLVMValueRef emit_to_memory(Codegen *g, LLVMValueRef value, const Type *type) {
    return LLVMTypeOf(value) == g->i1 ? LLVMBuildZExt(g->builder, value, llvm_memory_type(g, type), "")
                                      : value;
}

LLVMValueRef emit_from_memory(Codegen *g, LLVMValueRef value, const Type *type) {
    if (LLVMTypeOf(value) != g->i8 || llvm_value_type(g, type) != g->i1) return value;
    return LLVMBuildICmp(g->builder, LLVMIntNE, value, LLVMConstNull(g->i8), "");
}

static LLVMValueRef with_volatility(LLVMValueRef access, Place place) {
    if (place.type->qualifiers & QUALIFIER_VOLATILE) LLVMSetVolatile(access, true);
    return access;
}

// Takes the field's bits out of an integer in which they begin at `shift`.
static LLVMValueRef extract_bits(Codegen *g, Place place, LLVMValueRef bits, unsigned shift) {
    LLVMTypeRef type = LLVMTypeOf(bits);
    unsigned size = LLVMGetIntTypeWidth(type);
    bool is_signed = type_is_signed(place.type);
    bits = LLVMBuildShl(g->builder, bits, LLVMConstInt(type, size - shift - place.width, false), "");
    bits = LLVMBuildBinOp(g->builder, is_signed ? LLVMAShr : LLVMLShr, bits,
                          LLVMConstInt(type, size - place.width, false), "");
    return LLVMBuildIntCast2(g->builder, bits, llvm_value_type(g, place.type), is_signed, "");
}

static LLVMValueRef load_bit_field_storage(Codegen *g, Place place) {
    LLVMTypeRef storage = LLVMIntTypeInContext(g->context, place.storage_bits);
    return with_volatility(ir_load(g, storage, place.pointer, place.align), place);
}

static void store_bit_field(Codegen *g, Place place, LLVMValueRef value) {
    LLVMBuilderRef builder = g->builder;
    LLVMTypeRef storage = LLVMIntTypeInContext(g->context, place.storage_bits);
    LLVMValueRef bits = LLVMBuildIntCast2(builder, value, storage, false, "");
    if (place.width != place.storage_bits) {
        LLVMValueRef shift = LLVMConstInt(storage, place.shift, false);
        LLVMValueRef spare = LLVMConstInt(storage, place.storage_bits - place.width, false);
        LLVMValueRef mask =
            LLVMBuildShl(builder, LLVMBuildLShr(builder, LLVMConstAllOnes(storage), spare, ""), shift, "");
        LLVMValueRef kept = LLVMBuildAnd(builder, load_bit_field_storage(g, place), LLVMConstNot(mask), "");
        bits = LLVMBuildOr(builder, kept,
                           LLVMBuildAnd(builder, LLVMBuildShl(builder, bits, shift, ""), mask, ""), "");
    }
    with_volatility(ir_store(g, bits, place.pointer, place.align), place);
}

LLVMValueRef emit_as_stored(Codegen *g, Place place, LLVMValueRef value) {
    if (place.kind != PLACE_BIT_FIELD || LLVMTypeOf(value) == g->i1) return value;
    return extract_bits(g, place, value, 0);
}

static bool is_pair(const Type *type) { return type->kind == TYPE_COMPLEX || type_is_method_pointer(type); }

// LLVM does better with two scalars than with one access to a struct.
static LLVMValueRef load_pair(Codegen *g, Place place) {
    LLVMTypeRef type = llvm_value_type(g, place.type);
    LLVMValueRef parts[2];
    for (unsigned i = 0; i < 2; i++) {
        Place part = place_offset(g, place, i * type_size(place.type) / 2, place.type);
        parts[i] =
            with_volatility(ir_load(g, LLVMStructGetTypeAtIndex(type, i), part.pointer, part.align), place);
    }
    return emit_pair(g, type, parts[0], parts[1]);
}

static void store_pair(Codegen *g, Place place, LLVMValueRef value) {
    for (unsigned i = 0; i < 2; i++) {
        Place part = place_offset(g, place, i * type_size(place.type) / 2, place.type);
        LLVMValueRef half = LLVMBuildExtractValue(g->builder, value, i, "");
        with_volatility(ir_store(g, half, part.pointer, part.align), place);
    }
}

LLVMValueRef emit_load(Codegen *g, Place place) {
    if (place.kind == PLACE_BIT_FIELD)
        return extract_bits(g, place, load_bit_field_storage(g, place), place.shift);
    if (place.kind == PLACE_CHOICE) return emit_choice_access(g, place, NULL);
    if (place.kind != PLACE_OBJECT) return emit_vector_part_load(g, place);
    if (place.type->qualifiers & QUALIFIER_ATOMIC) return emit_atomic_load(g, place);
    if (is_pair(place.type)) return load_pair(g, place);
    LLVMValueRef load = ir_load(g, llvm_memory_type(g, place.type), place.pointer, place.align);
    alias_tag_access(g, load, place);
    return emit_from_memory(g, with_volatility(load, place), place.type);
}

void emit_store(Codegen *g, Place place, LLVMValueRef value) {
    if (place.kind == PLACE_BIT_FIELD) {
        store_bit_field(g, place, value);
    } else if (place.kind == PLACE_CHOICE) {
        emit_choice_access(g, place, value);
    } else if (place.kind != PLACE_OBJECT) {
        emit_vector_part_store(g, place, value);
    } else if (place.type->qualifiers & QUALIFIER_ATOMIC) {
        emit_atomic_store(g, place, value);
    } else if (is_pair(place.type)) {
        store_pair(g, place, value);
    } else {
        LLVMValueRef store = ir_store(g, emit_to_memory(g, value, place.type), place.pointer, place.align);
        alias_tag_access(g, with_volatility(store, place), place);
    }
}

static LLVMValueRef emit_place_size(Codegen *g, Place place) {
    return type_is_variable_length(place.type) ? emit_size_of(g, place.type)
                                               : ir_i64(g, (int64_t)place_size(place));
}

static void set_volatile_argument(Codegen *g, LLVMValueRef call, unsigned qualifiers) {
    enum { IS_VOLATILE = 3 };
    if (qualifiers & QUALIFIER_VOLATILE) LLVMSetOperand(call, IS_VOLATILE, LLVMConstAllOnes(g->i1));
}

void emit_copy(Codegen *g, Place to, Place from) {
    unsigned qualifiers = to.type->qualifiers | from.type->qualifiers;
    if (qualifiers & QUALIFIER_ATOMIC && to.type->kind != TYPE_ARRAY) {
        emit_atomic_copy(g, to, from);
        return;
    }
    LLVMValueRef size = emit_place_size(g, to);
    if (LLVMIsNull(size)) return;
    set_volatile_argument(
        g, LLVMBuildMemCpy(g->builder, to.pointer, to.align, from.pointer, from.align, size), qualifiers);
}

void emit_zero(Codegen *g, Place place) {
    if (!is_built_in_place(place.type)) {
        emit_store(g, place, constant_as_value(g, &(Constant){.kind = CONSTANT_ZERO}, place.type));
    } else if (!type_zero_is_all_zero_bits(place.type) && !type_is_variable_length(place.type)) {
        emit_copy(g, place,
                  place_at(global_constant(g, constant_zero(g, place.type), type_alignment(place.type)),
                           place.type));
    } else {
        LLVMValueRef size = emit_place_size(g, place);
        if (LLVMIsNull(size)) return;
        LLVMValueRef call =
            LLVMBuildMemSet(g->builder, place.pointer, LLVMConstNull(g->i8), size, place.align);
        set_volatile_argument(g, call, place.type->qualifiers);
    }
}

LLVMValueRef emit_size_of(Codegen *g, const Type *type) {
    if (!type_is_variable_length(type)) return ir_i64(g, (int64_t)type_size(type));
    LLVMValueRef length = type->decl ? emit_load(g, variable_place(g, type->decl)) : ir_i64(g, type->count);
    return LLVMBuildMul(g->builder, length, emit_size_of(g, type->base), "");
}
