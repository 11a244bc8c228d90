// The evaluator's constants as LLVM's.
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

static const Constant zero = {.kind = CONSTANT_ZERO};

LLVMValueRef llvm_integer(LLVMTypeRef type, Bits value) {
    unsigned width = LLVMGetIntTypeWidth(type);
    if (width > 64)
        return LLVMConstIntOfArbitraryPrecision(type, 2,
                                                (uint64_t[]){(uint64_t)value, (uint64_t)(value >> 64)});
    return LLVMConstInt(type, (uint64_t)value & UINT64_MAX >> (64 - width), false);
}

LLVMValueRef constant_floating(Codegen *g, Quad value, const Type *type) {
    Bits bits = float_encode(computed_format(g, type), value);
    return LLVMConstFPFromBits(llvm_value_type(g, type),
                               (uint64_t[]){(uint64_t)bits, (uint64_t)(bits >> 64)});
}

LLVMValueRef constant_byte_offset(Codegen *g, LLVMValueRef pointer, int64_t offset) {
    LLVMValueRef index = ir_i64(g, offset);
    return offset ? LLVMConstGEP2(g->i8, pointer, &index, 1) : pointer;
}

static LLVMValueRef address_base(Codegen *g, const ConstantAddress *address) {
    const Decl *decl = address->decl;
    if (address->string) return global_string_literal(g, address->string);
    if (address->type_info) return type_info_address(g, address->type_info);
    if (!decl) return LLVMConstNull(g->ptr);
    if (decl->kind == DECL_FUNCTION) return global_function(g, decl);
    if (decl->kind == DECL_LABEL) return label_address(g, decl);
    return global_generic_address(g, global_variable(g, decl));
}

static LLVMValueRef address_value(Codegen *g, const ConstantAddress *address, LLVMTypeRef type) {
    LLVMValueRef pointer = constant_byte_offset(g, address_base(g, address), address->offset);
    if (type == g->i1) return LLVMConstAllOnes(type);
    return type == g->ptr ? pointer : LLVMConstPtrToInt(pointer, type);
}

static const Constant *element_at(const Constant *aggregate, uint64_t index) {
    if (aggregate->kind != CONSTANT_AGGREGATE) return aggregate;
    if (index < aggregate->count) return &aggregate->elements[index];
    return aggregate->filler ? aggregate->filler : &zero;
}

static LLVMValueRef lanes_value(Codegen *g, const Constant *constant, const Type *type) {
    unsigned count = type->kind == TYPE_VECTOR ? (unsigned)type->count : 2;
    LLVMValueRef *lanes = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) lanes[i] = constant_as_value(g, element_at(constant, i), type->base);
    return type->kind == TYPE_VECTOR ? LLVMConstVector(lanes, count)
                                     : LLVMConstStructInContext(g->context, lanes, count, false);
}

LLVMValueRef constant_as_value(Codegen *g, const Constant *constant, Type *type) {
    LLVMTypeRef llvm_type = llvm_value_type(g, type);
    switch (constant->kind) {
    case CONSTANT_INTEGER:
        if (type->kind == TYPE_MEMBER_POINTER) break;
        if (llvm_type == g->ptr) return LLVMConstIntToPtr(llvm_integer(g->i64, constant->integer), llvm_type);
        return llvm_integer(llvm_type, constant->integer);
    case CONSTANT_FLOATING: return constant_floating(g, constant->floating, type);
    case CONSTANT_ADDRESS: return address_value(g, constant->address, llvm_type);
    case CONSTANT_MEMBER_POINTER:
        if (!constant->member) break;
        return member_pointer_constant(g, constant->member, constant->adjustment);
    case CONSTANT_AGGREGATE: return lanes_value(g, constant, type);
    default: break;
    }
    if (type->kind == TYPE_VOID) return NULL;
    return type->kind == TYPE_MEMBER_POINTER ? member_pointer_null(g, type) : LLVMConstNull(llvm_type);
}

LLVMValueRef constant_string(Codegen *g, const StringLiteral *string, const Type *array) {
    uint64_t unit = type_size(array->base);
    uint64_t count = array->count < 0 ? string->length + 1 : (uint64_t)array->count;
    LLVMTypeRef type = llvm_memory_type(g, array->base);
    if (!count || !string->length) return LLVMConstNull(LLVMArrayType2(type, count));
    if (count <= string->length + 1) return LLVMConstDataArray(type, string->bytes, count * unit);
    LLVMValueRef parts[] = {LLVMConstDataArray(type, string->bytes, string->length * unit),
                            LLVMConstNull(LLVMArrayType2(type, count - string->length))};
    return LLVMConstStructInContext(g->context, parts, 2, true);
}

static bool record_zero_is_all_zero_bits(const Record *record) {
    list_each(base, record->bases) if (!record_zero_is_all_zero_bits(base.record->record)) return false;
    list_each(field, record->fields) {
        if (!type_zero_is_all_zero_bits(field->type)) return false;
        if (record->is_union) break;
    }
    return true;
}

bool type_zero_is_all_zero_bits(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->base;
    if (type->kind == TYPE_RECORD) return record_zero_is_all_zero_bits(type->decl->record);
    return type->kind != TYPE_MEMBER_POINTER || type_is_method_pointer(type);
}

// ---- Records: a packed struct of the parts that aren't zero, with zeros between ----

typedef struct Part {
    uint64_t offset;
    LLVMValueRef value; // or null for a byte that bit-fields share
    uint8_t bits;
} Part;

typedef LIST(Part) PartList;

static uint64_t size_of(Codegen *g, LLVMValueRef value) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(g->module), LLVMTypeOf(value));
}

// Keeps the parts in order. They nearly are already.
static void add_part(Codegen *g, PartList *parts, Part part) {
    uint32_t position = parts->count;
    while (position && parts->items[position - 1].offset > part.offset) position--;
    if (!part.value && position && parts->items[position - 1].offset == part.offset) {
        parts->items[position - 1].bits |= part.bits;
        return;
    }
    list_push(g->arena, parts, part);
    memmove(parts->items + position + 1, parts->items + position,
            (parts->count - 1 - position) * sizeof part);
    parts->items[position] = part;
}

static void add_bit_field(Codegen *g, PartList *parts, const Decl *field, Bits value, uint64_t offset) {
    for (uint32_t i = 0; i < bit_field_value_bits(field); i++) {
        uint64_t bit = field->field.bit_offset + i;
        if (value >> i & 1) add_part(g, parts, (Part){offset + bit / 8, NULL, (uint8_t)(1 << bit % 8)});
    }
}

static void add_record(Codegen *g, PartList *parts, const Constant *constant, const Record *record,
                       uint64_t offset);

static void add_field(Codegen *g, PartList *parts, const Decl *field, const Constant *value,
                      uint64_t offset) {
    if (field->field.width >= 0) {
        if (value->kind == CONSTANT_INTEGER) add_bit_field(g, parts, field, value->integer, offset);
        return;
    }
    offset += field->field.bit_offset / 8;
    bool is_open = field->type->kind == TYPE_ARRAY && field->type->count <= 0;
    if (field->type->kind == TYPE_RECORD && !field->type->decl->record->is_dynamic) {
        add_record(g, parts, value, field->type->decl->record, offset);
        return;
    }
    LLVMValueRef contents = constant_in_memory(g, value, field->type);
    if (is_open ? size_of(g, contents) > 0 : !LLVMIsNull(contents))
        add_part(g, parts, (Part){offset, contents, 0});
}

static void add_record(Codegen *g, PartList *parts, const Constant *constant, const Record *record,
                       uint64_t offset) {
    if (record->is_union) {
        const Decl *active = record->fields.count ? record->fields.items[0] : NULL;
        if (constant->kind == CONSTANT_AGGREGATE) active = constant->active;
        if (active) add_field(g, parts, active, element_at(constant, 0), offset);
        return;
    }
    list_each(base, record->bases) {
        if (!base.is_virtual)
            add_record(g, parts, element_at(constant, base_index), base.record->record, offset + base.offset);
    }
    list_each(field, record->fields)
        add_field(g, parts, field, element_at(constant, record->bases.count + field_index), offset);
}

static void add_vtable_pointers(Codegen *g, PartList *parts, const Decl *record) {
    const VtableGroup *group = vtable_group(g->vtables, record);
    list_each(point, group->address_points)
        add_part(g, parts, (Part){(uint64_t)point.offset, vtable_address_point(g, group, point.entry), 0});
}

static void pad(Codegen *g, ValueList *values, uint64_t from, uint64_t to) {
    if (to > from) list_push(g->arena, values, LLVMConstNull(LLVMArrayType2(g->i8, to - from)));
}

static LLVMValueRef record_in_memory(Codegen *g, const Constant *constant, Type *type) {
    const Record *record = type->decl->record;
    PartList parts = {0};
    if (record->is_dynamic && constant->kind == CONSTANT_AGGREGATE)
        add_vtable_pointers(g, &parts, type->decl);
    add_record(g, &parts, constant, record, 0);
    if (constant->kind != CONSTANT_AGGREGATE)
        list_each(base, record->virtual_bases)
            add_record(g, &parts, constant, base.record->record, base.offset);
    if (!parts.count) return LLVMConstNull(llvm_memory_type(g, type));
    ValueList values = {0};
    uint64_t end = 0;
    list_each(part, parts) {
        if (part.offset < end) continue; // a vtable pointer that two bases share
        LLVMValueRef value = part.value ? part.value : LLVMConstInt(g->i8, part.bits, false);
        pad(g, &values, end, part.offset);
        list_push(g->arena, &values, value);
        end = part.offset + size_of(g, value);
    }
    pad(g, &values, end, record->size);
    return LLVMConstStructInContext(g->context, values.items, values.count, true);
}

// ---- Arrays ----

static LLVMValueRef sequence(Codegen *g, LLVMValueRef *values, uint64_t count) {
    for (uint64_t i = 1; i < count; i++)
        if (LLVMTypeOf(values[i]) != LLVMTypeOf(values[0]))
            return LLVMConstStructInContext(g->context, values, (unsigned)count, true);
    return LLVMConstArray2(LLVMTypeOf(values[0]), values, count);
}

// A flexible array member has as many elements as were given. A long tail of zeros is kept as one part.
static LLVMValueRef array_in_memory(Codegen *g, const Constant *constant, Type *type) {
    enum { LONGEST_LISTED_TAIL = 16 };
    uint64_t given = constant->kind == CONSTANT_AGGREGATE ? constant->count : 0;
    uint64_t count = type->count < 0 ? given : (uint64_t)type->count;
    if (given > count) given = count;
    LLVMValueRef filler =
        given < count ? constant_in_memory(g, element_at(constant, given), type->base) : NULL;
    uint64_t listed =
        filler && LLVMIsNull(filler) && (!given || count - given > LONGEST_LISTED_TAIL) ? given : count;
    if (!listed) return LLVMConstNull(llvm_memory_type(g, type));
    LLVMValueRef *values = arena_array(g->arena, LLVMValueRef, listed);
    for (uint64_t i = 0; i < listed; i++)
        values[i] = i < given ? constant_in_memory(g, &constant->elements[i], type->base) : filler;
    LLVMValueRef head = sequence(g, values, listed);
    if (listed == count) return head;
    LLVMValueRef parts[] = {head, LLVMConstNull(LLVMArrayType2(LLVMTypeOf(filler), count - listed))};
    return LLVMConstStructInContext(g->context, parts, 2, true);
}

LLVMValueRef constant_in_memory(Codegen *g, const Constant *constant, Type *type) {
    bool is_blank = constant->kind == CONSTANT_ZERO || constant->kind == CONSTANT_UNSET;
    if (is_blank && type_zero_is_all_zero_bits(type)) return LLVMConstNull(llvm_memory_type(g, type));
    if (constant->kind == CONSTANT_STRING) return constant_string(g, constant->string, type);
    if (type->kind == TYPE_RECORD) return record_in_memory(g, constant, type);
    if (type->kind == TYPE_ARRAY) return array_in_memory(g, constant, type);
    LLVMValueRef value = constant_as_value(g, constant, type);
    if (LLVMTypeOf(value) == g->i1) return LLVMConstInt(g->i8, !LLVMIsNull(value), false);
    if (!is_demoted_to_double(g, type)) return value;
    return LLVMConstStructInContext(g->context, (LLVMValueRef[]){value, ir_i64(g, 0)}, 2, true);
}

LLVMValueRef constant_zero(Codegen *g, Type *type) { return constant_in_memory(g, &zero, type); }
