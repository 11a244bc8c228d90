// The System V calling convention.
#include "codegen/target/x86_64/classes.h"

enum { LARGEST_IN_REGISTERS = 16 };

static bool is_x87_class(RegisterClass class) { return class == CLASS_X87 || class == CLASS_X87_UPPER; }

static RegisterClass merged(RegisterClass first, RegisterClass second) {
    RegisterClass high = first > second ? first : second;
    RegisterClass low = first > second ? second : first;
    return is_x87_class(high) && low != CLASS_NONE && low != high ? CLASS_MEMORY : high;
}

static void mark(Classes *classes, uint64_t offset, uint64_t size, RegisterClass class, TypeKind kind) {
    for (uint64_t i = offset / 8; i < 2 && i * 8 < offset + size; i++) {
        Eightbyte *part = &classes->parts[i];
        uint64_t used = offset + size - i * 8 < 8 ? offset + size - i * 8 : 8;
        part->class = merged(part->class, class);
        part->kind = (uint8_t)kind;
        if (used > part->used) part->used = (uint8_t)used;
    }
}

static RegisterClass scalar_class(const Type *type) {
    if (type->kind == TYPE_LONG_DOUBLE) return CLASS_X87;
    if (type->kind != TYPE_VECTOR) return type_is_floating(type) ? CLASS_SSE : CLASS_INTEGER;
    if (type->count == 1 && type_is_floating(type->base)) return CLASS_MEMORY;
    return type_size(type) >= 8 || type_is_floating(type->base) ? CLASS_SSE : CLASS_INTEGER;
}

static void add_scalar(Classes *classes, const Type *type, uint64_t offset) {
    uint64_t size = type_size(type);
    RegisterClass class = offset % type_alignment(type) ? CLASS_MEMORY : scalar_class(type);
    if (size > 8 && (class == CLASS_SSE || class == CLASS_X87)) {
        mark(classes, offset, 8, class, type->kind);
        mark(classes, offset + 8, 8, class == CLASS_SSE ? CLASS_SSE_UPPER : CLASS_X87_UPPER, type->kind);
    } else {
        mark(classes, offset, size, class, type->kind);
    }
}

static void add_object(Classes *classes, const Type *type, uint64_t offset);

static void add_record(Classes *classes, const Record *record, uint64_t offset) {
    list_each(base, record->bases) add_record(classes, base.record->record, offset + base.offset);
    list_each(field, record->fields) {
        uint64_t bit = field->field.bit_offset;
        if (field->field.width < 0)
            add_object(classes, field->type, offset + bit / 8);
        else if (field->field.width)
            mark(classes, offset + bit / 8, (bit % 8 + (uint64_t)field->field.width + 7) / 8, CLASS_INTEGER,
                 TYPE_INT);
    }
}

static void add_elements(Classes *classes, const Type *type, uint64_t offset) {
    uint64_t stride = type_size(type->base);
    int64_t count = type->kind == TYPE_COMPLEX ? 2 : type->count;
    for (int64_t i = 0; stride && i < count; i++)
        add_object(classes, type->base, offset + (uint64_t)i * stride);
}

// Merging is not associative, so an aggregate is classified by itself before it meets its neighbours.
static void add_object(Classes *classes, const Type *type, uint64_t offset) {
    Classes own = {0};
    if (type->kind == TYPE_RECORD)
        add_record(&own, type->decl->record, offset);
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX)
        add_elements(&own, type, offset);
    else
        add_scalar(&own, type, offset);
    if (own.parts[1].class == CLASS_X87_UPPER && own.parts[0].class != CLASS_X87)
        own.parts[1].class = CLASS_MEMORY;
    for (uint64_t i = 0; i < 2; i++)
        mark(classes, 8 * i, own.parts[i].used, own.parts[i].class, own.parts[i].kind);
}

Classes x86_64_classes(const Type *type) {
    Classes classes = {0};
    if (type_size(type) > LARGEST_IN_REGISTERS) return (Classes){.is_in_memory = true};
    add_object(&classes, type, 0);
    Eightbyte *parts = classes.parts;
    if (parts[1].class == CLASS_SSE_UPPER && parts[0].class != CLASS_SSE) parts[1].class = CLASS_SSE;
    classes.is_x87 = parts[0].class == CLASS_X87 && parts[1].class == CLASS_X87_UPPER;
    for (unsigned i = 0; i < 2; i++) {
        classes.is_in_memory |= parts[i].class == CLASS_MEMORY || is_x87_class(parts[i].class);
        classes.integer_count += parts[i].class == CLASS_INTEGER;
        classes.sse_count += parts[i].class == CLASS_SSE;
    }
    return classes;
}

bool x86_64_is_indirect(const Type *type) {
    return type->kind == TYPE_RECORD && type->decl->record->is_passed_in_memory;
}

// Whether LLVM's own rules for a value of the type are the ABI's. Kernels call no outside code with a vector.
static bool is_plain_value(Codegen *g, const Type *type) {
    if (type->kind == TYPE_VECTOR) return g->target->is_device || (type_size(type) == 16 && type->count > 1);
    return !is_built_in_place(type) && type->kind != TYPE_COMPLEX && !type_is_method_pointer(type);
}

static LLVMTypeRef piece_type(Codegen *g, Eightbyte part) {
    if (part.class == CLASS_INTEGER)
        return part.kind == TYPE_POINTER ? g->ptr : LLVMIntTypeInContext(g->context, part.used * 8U);
    LLVMTypeRef single = LLVMFloatTypeInContext(g->context);
    if (part.used <= 4) return single;
    return part.kind == TYPE_FLOAT ? LLVMVectorType(single, 2) : LLVMDoubleTypeInContext(g->context);
}

static void pass_in_registers(Codegen *g, Passing *passing, const Classes *classes) {
    if (classes->parts[1].class == CLASS_SSE_UPPER) {
        passing->kind = PASS_PIECES;
        passing->pieces[0] = LLVMVectorType(g->i64, 2);
        return;
    }
    unsigned count = 0;
    for (unsigned i = 0; i < 2; i++) {
        if (classes->parts[i].class == CLASS_NONE) continue;
        passing->offsets[count] = (uint8_t)(8 * i);
        passing->pieces[count++] = piece_type(g, classes->parts[i]);
    }
    passing->kind = count ? PASS_PIECES : PASS_NOTHING;
}

static void classify_result(Codegen *g, Passing *result) {
    Type *type = result->type;
    LLVMTypeRef extended = LLVMX86FP80TypeInContext(g->context);
    if (is_plain_value(g, type)) {
        result->kind = type->kind == TYPE_VOID ? PASS_NOTHING : PASS_VALUE;
    } else if (x86_64_is_indirect(type)) {
        result->kind = PASS_ADDRESS;
    } else if (type->kind == TYPE_COMPLEX && type->base->kind == TYPE_LONG_DOUBLE) {
        *result =
            (Passing){.type = type, .kind = PASS_PIECES, .pieces = {extended, extended}, .offsets = {0, 16}};
    } else {
        Classes classes = x86_64_classes(type);
        if (classes.is_x87)
            *result = (Passing){.type = type, .kind = PASS_PIECES, .pieces = {extended}};
        else if (classes.is_in_memory)
            result->kind = PASS_ADDRESS;
        else
            pass_in_registers(g, result, &classes);
    }
}

typedef struct Registers {
    unsigned integer;
    unsigned sse;
} Registers;

// An argument goes wholly in registers, or wholly on the stack.
static void classify_parameter(Codegen *g, Passing *parameter, Registers *left) {
    bool is_indirect = x86_64_is_indirect(parameter->type);
    Classes classes = is_indirect ? (Classes){.integer_count = 1} : x86_64_classes(parameter->type);
    bool fits =
        !classes.is_in_memory && classes.integer_count <= left->integer && classes.sse_count <= left->sse;
    if (fits) {
        left->integer -= classes.integer_count;
        left->sse -= classes.sse_count;
    }
    if (is_indirect) {
        parameter->kind = PASS_ADDRESS;
    } else if (is_plain_value(g, parameter->type)) {
        parameter->kind = PASS_VALUE;
    } else if (fits) {
        pass_in_registers(g, parameter, &classes);
    } else {
        uint32_t align = type_alignment(parameter->type);
        parameter->kind = PASS_COPY;
        parameter->align = align < 8 ? 8 : align;
    }
}

// Whether it is one vector of this size, or holds nothing else.
static bool is_one_vector(const Type *type, uint64_t size) {
    if (type_size(type) != size) return false;
    if (type->kind == TYPE_ARRAY) return is_one_vector(type->base, size);
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_VECTOR;
    const Record *record = type->decl->record;
    list_each(base, record->bases) if (!base.record->record->is_empty) return is_one_vector(base.record->type,
                                                                                            size);
    bool has_vector = false;
    list_each(field, record->fields) {
        has_vector |= is_one_vector(field->type, size);
        if (!is_one_vector(field->type, size) && !(record->is_union && field->type->kind == TYPE_VECTOR))
            return false;
    }
    return has_vector;
}

// With AVX a register holds 32 bytes, and with AVX-512 64.
static bool pass_in_wide_register(Codegen *g, const Signature *signature, Passing *passing) {
    const Type *type = passing->type;
    if (!signature->features || (type->kind != TYPE_VECTOR && type->kind != TYPE_RECORD) ||
        x86_64_is_indirect(type))
        return false;
    uint64_t size = type_size(type);
    if ((size != 32 && size != 64) || !is_one_vector(type, size) ||
        features_of(&machine_x86_64, size == 32 ? "+avx" : "+avx512f") & ~signature->features)
        return false;
    passing->kind = type->kind == TYPE_VECTOR ? PASS_VALUE : PASS_PIECES;
    passing->pieces[0] = LLVMVectorType(g->i64, (unsigned)size / 8);
    return passing->is_in_wide_register = true;
}

void x86_64_classify(Codegen *g, Signature *signature) {
    signature->extends_integers = true;
    if (!pass_in_wide_register(g, signature, &signature->result)) classify_result(g, &signature->result);
    Registers left = {INTEGER_REGISTERS - (signature->result.kind == PASS_ADDRESS), SSE_REGISTERS};
    for (unsigned i = 0; i < signature->count; i++) {
        if (i < signature->fixed_count && left.sse &&
            pass_in_wide_register(g, signature, &signature->parameters[i]))
            left.sse--;
        else
            classify_parameter(g, &signature->parameters[i], &left);
    }
}
