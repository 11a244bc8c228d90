// Writing, checking and joining the binaries of programs.
#include "opencl/compiler/parts.h"

#include <stdlib.h>

#define MAGIC "miniccCL"

static uint64_t checksum_of(const Binary *binary) {
    return hash_bytes((const char *)&binary->size, binary->size - offsetof(Binary, size));
}

static Binary *allocate_binary(size_t modules_size, uint64_t target, cl_program_binary_type type) {
    Binary *binary = calloc(1, sizeof *binary + modules_size);
    if (!binary) return NULL;
    *binary = (Binary){.size = sizeof *binary + modules_size, .target = target, .type = (uint32_t)type};
    memcpy(binary->magic, MAGIC, sizeof binary->magic);
    return binary;
}

Binary *binary_read(const void *bytes, size_t size, uint64_t target) {
    Binary *binary = size < sizeof *binary ? NULL : malloc(size);
    if (!binary) return NULL;
    memcpy(binary, bytes, size);
    bool is_whole = memcmp(binary->magic, MAGIC, sizeof binary->magic) == 0 &&
                    binary->size >= sizeof *binary && binary->size <= size &&
                    binary->checksum == checksum_of(binary);
    if (is_whole && binary->target == target) return binary;
    free(binary);
    return NULL;
}

Binary *binary_join(const Binary *const *parts, size_t count, cl_program_binary_type type) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += parts[i]->size - sizeof(Binary);
    Binary *binary = allocate_binary(size, parts[0]->target, type);
    if (!binary) return NULL;
    char *end = (char *)(binary + 1);
    for (size_t i = 0; i < count; i++) {
        end = mempcpy(end, parts[i] + 1, parts[i]->size - sizeof(Binary));
        binary->module_count += parts[i]->module_count;
    }
    binary->checksum = checksum_of(binary);
    return binary;
}

// ---- A module ----

typedef struct Writer {
    Text texts;
    size_t texts_offset;
} Writer;

static size_t padded(size_t size) { return size + -size % _Alignof(ModuleRecord); }

static ModuleText add_text(Writer *writer, const char *text) {
    ModuleText offset = (ModuleText)(writer->texts_offset + writer->texts.length);
    if (text) text_append(&writer->texts, text);
    text_append_bytes(&writer->texts, "", 1);
    return offset;
}

static void describe_pointer(ArgumentRecord *argument, const Type *type) {
    unsigned space = opencl_space(type->base), qualifiers = type->base->qualifiers;
    argument->kind = space == QUALIFIER_LOCAL ? ARGUMENT_LOCAL : ARGUMENT_BUFFER;
    argument->address_qualifier = space == QUALIFIER_LOCAL      ? CL_KERNEL_ARG_ADDRESS_LOCAL
                                  : space == QUALIFIER_CONSTANT ? CL_KERNEL_ARG_ADDRESS_CONSTANT
                                                                : CL_KERNEL_ARG_ADDRESS_GLOBAL;
    argument->type_qualifiers = (qualifiers & QUALIFIER_CONST ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                                (qualifiers & QUALIFIER_VOLATILE ? CL_KERNEL_ARG_TYPE_VOLATILE : 0) |
                                (type->qualifiers & QUALIFIER_RESTRICT ? CL_KERNEL_ARG_TYPE_RESTRICT : 0);
}

static void describe_image(ArgumentRecord *argument, const Type *type) {
    static const cl_mem_object_type types[ELEMENT_COUNT] = {
        [ELEMENT_IMAGE_1D] = CL_MEM_OBJECT_IMAGE1D,
        [ELEMENT_IMAGE_1D_BUFFER] = CL_MEM_OBJECT_IMAGE1D_BUFFER,
        [ELEMENT_IMAGE_1D_ARRAY] = CL_MEM_OBJECT_IMAGE1D_ARRAY,
        [ELEMENT_IMAGE_2D] = CL_MEM_OBJECT_IMAGE2D,
        [ELEMENT_IMAGE_2D_ARRAY] = CL_MEM_OBJECT_IMAGE2D_ARRAY,
        [ELEMENT_IMAGE_2D_DEPTH] = CL_MEM_OBJECT_IMAGE2D,
        [ELEMENT_IMAGE_2D_ARRAY_DEPTH] = CL_MEM_OBJECT_IMAGE2D_ARRAY,
        [ELEMENT_IMAGE_3D] = CL_MEM_OBJECT_IMAGE3D,
    };
    static const cl_kernel_arg_access_qualifier accesses[] = {
        [IMAGE_READ_ONLY] = CL_KERNEL_ARG_ACCESS_READ_ONLY,
        [IMAGE_WRITE_ONLY] = CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
        [IMAGE_READ_WRITE] = CL_KERNEL_ARG_ACCESS_READ_WRITE};
    argument->kind = ARGUMENT_IMAGE;
    argument->image_type = types[opencl_image_element(type)];
    argument->address_qualifier = CL_KERNEL_ARG_ADDRESS_GLOBAL;
    argument->access_qualifier = accesses[opencl_image_access(type)];
}

static ArgumentRecord describe_argument(Writer *writer, const Decl *parameter) {
    const Type *type = parameter->values->declared_type;
    ArgumentRecord argument = {.kind =
                                   opencl_is_opaque(type, OPAQUE_SAMPLER) ? ARGUMENT_SAMPLER : ARGUMENT_VALUE,
                               .address_qualifier = CL_KERNEL_ARG_ADDRESS_PRIVATE,
                               .access_qualifier = CL_KERNEL_ARG_ACCESS_NONE};
    argument.name = add_text(writer, parameter->name ? parameter->name->text : NULL);
    argument.type_name = add_text(writer, parameter->values->type_name);
    if (type->kind == TYPE_POINTER) describe_pointer(&argument, type);
    if (opencl_is_image(type)) describe_image(&argument, type);
    return argument;
}

static KernelRecord describe_kernel(Writer *writer, const Decl *kernel, uint32_t first_argument) {
    const char *attributes = kernel->values ? kernel->values->kernel_hints : NULL;
    KernelRecord record = {.first_argument = first_argument,
                           .argument_count = kernel->function->parameters.count,
                           .sub_group_size = opencl_sub_group_size(kernel),
                           .requires_sub_group_size =
                               attributes && strstr(attributes, "intel_reqd_sub_group_size")};
    record.name = add_text(writer, kernel->name->text);
    record.attributes = add_text(writer, attributes);
    return record;
}

Binary *binary_create(const Program *program, Output object, uint64_t target, cl_program_binary_type type) {
    Arena *arena = program->unit->arena;
    size_t argument_count = 0, kernels_size = program->kernels.count * sizeof(KernelRecord);
    list_each(kernel, program->kernels) argument_count += kernel->function->parameters.count;
    Writer writer = {{.arena = arena},
                     sizeof(ModuleRecord) + kernels_size + argument_count * sizeof(ArgumentRecord)};
    ModuleRecord *module = arena_allocate(arena, writer.texts_offset);
    ArgumentRecord *arguments = (ArgumentRecord *)(module->kernels + program->kernels.count);
    uint32_t described = 0;
    list_each(kernel, program->kernels) {
        module->kernels[module->kernel_count++] = describe_kernel(&writer, kernel, described);
        list_each(parameter, kernel->function->parameters) arguments[described++] =
            describe_argument(&writer, parameter);
    }
    module->variables_size = program->global_variables_size;
    module->has_uneven_groups = program->unit->dialect.has_uneven_groups;
    module->object_offset = padded(writer.texts_offset + writer.texts.length);
    module->size = padded(module->object_offset + object.size);

    Binary *binary = allocate_binary(module->size, target, type);
    if (!binary) return NULL;
    char *start = (char *)(binary + 1);
    memcpy(mempcpy(start, module, writer.texts_offset), text_string(&writer.texts), writer.texts.length);
    memcpy(start + module->object_offset, object.bytes, object.size);
    binary->module_count = 1;
    binary->checksum = checksum_of(binary);
    return binary;
}
