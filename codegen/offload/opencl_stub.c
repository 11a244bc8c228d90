// The host functions that launch OpenCL kernels, as a CUDA file's `extern "C" __global__` declarations
// expect.
#include "codegen/offload/offload.h"

static Type *type_on_host(Codegen *g, Type *type);

static Decl *record_on_host(Codegen *g, const Decl *record) {
    Decl *copy = arena_copy(g->arena, record, sizeof *record);
    copy->record = arena_copy(g->arena, record->record, sizeof *record->record);
    copy->record->fields = (DeclList){0};
    list_each(field, record->record->fields) {
        Decl *own = arena_copy(g->arena, field, sizeof *field);
        own->type = type_on_host(g, field->type);
        list_push(g->arena, &copy->record->fields, own);
    }
    return copy;
}

static Type *new_type(Codegen *g, Type shape) {
    Type *type = arena_copy(g->arena, &shape, sizeof shape);
    return type->unqualified = type;
}

static Type *array_on_host(Codegen *g, const Type *type) {
    return new_type(g, (Type){.kind = TYPE_ARRAY, .base = type_on_host(g, type->base), .count = type->count});
}

// The host's float4 is an aligned struct of four floats.
static Decl *vector_on_host(Codegen *g, const Type *vector) {
    enum { LARGEST_HOST_ALIGNMENT = 16 };
    Decl *decl = arena_new(g->arena, Decl), *lanes = arena_new(g->arena, Decl);
    *lanes = (Decl){.kind = DECL_FIELD, .parent = decl, .type = array_on_host(g, vector), .field.width = -1};
    uint32_t align = type_alignment(vector->count == 3 ? lanes->type : vector);
    decl->record = arena_new(g->arena, Record);
    *decl->record = (Record){.size = type_size(lanes->type),
                             .alignment = align < LARGEST_HOST_ALIGNMENT ? align : LARGEST_HOST_ALIGNMENT};
    list_push(g->arena, &decl->record->fields, lanes);
    return decl;
}

static Type *type_on_host(Codegen *g, Type *type) {
    switch (type->kind) {
    case TYPE_HALF: return codegen_basic_type(g, TYPE_UNSIGNED_SHORT);
    case TYPE_ARRAY: return array_on_host(g, type);
    case TYPE_VECTOR: return new_type(g, (Type){.kind = TYPE_RECORD, .decl = vector_on_host(g, type)});
    case TYPE_RECORD: return new_type(g, (Type){.kind = TYPE_RECORD, .decl = record_on_host(g, type->decl)});
    default: return type;
    }
}

static const Signature *stub_signature(Codegen *g, const Decl *kernel) {
    TypeList types = kernel->type->list;
    Prototype prototype = {.result = kernel->type->base, .fixed_count = types.count};
    list_each(type, types) list_push(g->arena, &prototype.parameters, type_on_host(g, type));
    return signature_create(g, &prototype);
}

// Gives the address of the argument, with all the room that the kernel's own type takes.
static LLVMValueRef receive(Codegen *g, LLVMValueRef stub, const Passing *passing, const Type *type) {
    enum { WORD = 8 };
    LLVMValueRef slot = ir_alloca(g, LLVMArrayType2(g->i8, type_size(type) + WORD), WORD);
    if (passing->kind == PASS_COPY || passing->kind == PASS_ADDRESS) {
        LLVMValueRef size = ir_i64(g, (int64_t)type_size(passing->type));
        LLVMBuildMemCpy(g->builder, slot, 1, LLVMGetParam(stub, passing->index), 1, size);
        return slot;
    }
    for (unsigned i = 0; i < passing_piece_count(passing); i++)
        ir_store(g, LLVMGetParam(stub, passing->index + i), ir_offset(g, slot, passing->offsets[i]), WORD);
    return slot;
}

LLVMValueRef opencl_build_stub(Codegen *g, const Decl *kernel) {
    const Signature *signature = stub_signature(g, kernel);
    LLVMValueRef stub = LLVMAddFunction(g->module, stub_symbol(g, kernel->name->text), signature->type);
    signature_add_attributes(g, signature, stub);
    ir_begin_body(g, stub);
    LLVMValueRef arguments = ir_alloca(g, LLVMArrayType2(g->ptr, signature->count + 1), sizeof(void *));
    list_each(type, kernel->type->list) {
        LLVMValueRef address = receive(g, stub, &signature->parameters[type_index], type);
        ir_store(g, address, ir_offset(g, arguments, type_index * sizeof(void *)), sizeof(void *));
    }
    ir_call(g, "__minicc_launch_v1", g->void_type, VALUES(stub, arguments));
    LLVMBuildRetVoid(g->builder);
    return stub;
}
