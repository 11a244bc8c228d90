// The tables of runtime/include/minicc/image.h. They refer weakly to the host's stubs and shadows, since
// `#ifdef __CUDA_ARCH__` may hide a kernel from that side.
#include "runtime/include/minicc/image.h"
#include "codegen/lower/opencl/opencl.h"
#include "codegen/offload/offload.h"
#include "runtime/include/minicc/cpu_kernel.h"

#include <elf.h>
#include <llvm-c/Comdat.h>
#include <stdlib.h>
#include <string.h>

#define BINARY_SYMBOL "__minicc_binary"
#define BINARY_SECTION ".rodata.minicc_binary"
#define DEVICE_RUNTIME_SYMBOL "__minicc_device_runtime"

static LLVMValueRef record(Codegen *g, LLVMValueRef *fields, unsigned count) {
    return LLVMConstStructInContext(g->context, fields, count, false);
}

LLVMValueRef image_array(Codegen *g, ValueList elements) {
    if (!elements.count) return LLVMConstNull(g->ptr);
    return ir_constant(g, LLVMConstArray2(LLVMTypeOf(elements.items[0]), elements.items, elements.count));
}

static LLVMValueRef host_address(Codegen *g, const Decl *decl) {
    const char *name = symbol_on_host(g, decl);
    LLVMValueRef symbol =
        decl->kind == DECL_FUNCTION
            ? LLVMAddFunction(g->module, name, LLVMFunctionType(g->void_type, NULL, 0, false))
            : LLVMAddGlobal(g->module, g->i8, name);
    LLVMSetLinkage(symbol, LLVMExternalWeakLinkage);
    return symbol;
}

static int parameter_kind(const Type *type) {
    return opencl_is_local_offset(type) ? MINICC_PARAMETER_LOCAL : MINICC_PARAMETER_VALUE;
}

static LLVMValueRef parameter_row(Codegen *g, uint32_t offset, uint32_t size, int kind) {
    return record(g, VALUES(ir_i32(g, offset), ir_i32(g, size), ir_i32(g, kind)));
}

static ValueList parameter_rows(Codegen *g, const Decl *kernel) {
    const ParameterLayout *layout = kernel_parameter_layout(g, kernel);
    ValueList rows = {0};
    uint32_t end = 0;
    list_each(type, kernel->type->list) {
        ParameterLayout own = layout[type_index];
        list_push(g->arena, &rows, parameter_row(g, own.offset, own.size, parameter_kind(type)));
        end = own.offset + own.size;
    }
    if (!g->dialect->opencl) return rows;
    bool is_sliced = opencl_takes_slices(g);
    uint32_t size = (is_sliced ? sizeof(MiniccSlice) : sizeof(MiniccRange)) +
                    (g->dialect->is_for_opencl_driver ? sizeof(MiniccWholeRange) : 0);
    list_push(g->arena, &rows,
              parameter_row(g, aligned_up(end, _Alignof(MiniccRange)), size,
                            is_sliced ? MINICC_PARAMETER_SLICE : MINICC_PARAMETER_RANGE));
    return rows;
}

// A size that doesn't fit is one that no device has.
static LLVMValueRef cluster_facts(Codegen *g, const Decl *kernel) {
    const AttributeValues *values = kernel->values ? kernel->values : &(const AttributeValues){0};
    const uint32_t *size = values->cluster_size,
                   given[] = {size[0], size[1], size[2], values->launch_bounds[2]};
    char bytes[ARRAY_LENGTH(given)];
    for (size_t i = 0; i < ARRAY_LENGTH(given); i++)
        bytes[i] = (char)(given[i] < INT8_MAX ? given[i] : INT8_MAX);
    if (values->needs_cluster) bytes[3] = (char)(bytes[3] | MINICC_NEEDS_CLUSTER);
    return LLVMConstStringInContext2(g->context, bytes, sizeof bytes, true);
}

// The OpenCL driver launches kernels itself, so there any address of their own will do.
static LLVMValueRef kernel_handle(Codegen *g, const Decl *kernel) {
    if (g->dialect->is_for_opencl_driver) return ir_constant(g, LLVMConstNull(g->i8));
    return g->dialect->opencl ? opencl_build_stub(g, kernel) : host_address(g, kernel);
}

static LLVMValueRef kernel_row(Codegen *g, const Decl *kernel) {
    ValueList parameters = parameter_rows(g, kernel);
    LLVMValueRef handle = kernel_handle(g, kernel);
    LLVMValueRef block[3];
    for (int axis = 0; axis < 3; axis++)
        block[axis] = ir_i32(g, kernel->values ? kernel->values->work_group_size[axis] : 0);
    return record(g, VALUES(handle, ir_string(g, symbol_in_ptx(g, kernel)), image_array(g, parameters),
                            ir_i32(g, parameters.count), ir_i32(g, kernel_maximum_threads(kernel)),
                            LLVMConstArray2(g->i32, block, 3), cluster_facts(g, kernel)));
}

static LLVMValueRef variable_row(Codegen *g, const Decl *variable) {
    MemorySpace space = variable->variable.space;
    int kind = space == SPACE_CONSTANT  ? MINICC_VARIABLE_CONSTANT
               : space == SPACE_MANAGED ? MINICC_VARIABLE_MANAGED
                                        : MINICC_VARIABLE_DEVICE;
    return record(g, VALUES(host_address(g, variable), ir_string(g, symbol_in_ptx(g, variable)),
                            ir_i64(g, (int64_t)type_size(variable->type)), ir_i32(g, kind), ir_i32(g, 0)));
}

static LLVMValueRef binary_global(Codegen *g, Output binary) {
    LLVMValueRef global =
        ir_constant(g, LLVMConstStringInContext2(g->context, binary.bytes, binary.size, false));
    ir_rename(global, BINARY_SYMBOL);
    LLVMSetSection(global, BINARY_SECTION);
    LLVMSetAlignment(global, _Alignof(MiniccBinary));
    return global;
}

void image_call_from_list(Codegen *g, const char *list, const char *callee, LLVMValueRef table) {
    const char *name = arena_format(g->arena, "%s.caller", callee);
    LLVMValueRef function = ir_declare(g, name, LLVMFunctionType(g->void_type, NULL, 0, false));
    ir_make_internal(function);
    ir_begin_body(g, function);
    ir_call(g, callee, g->void_type, VALUES(table));
    LLVMBuildRetVoid(g->builder);

    // Through the C API, LLVM would put its own lists in the obsolete `.ctors`, which mold doesn't run.
    LLVMValueRef entry = ir_constant(g, function);
    LLVMSetGlobalConstant(entry, false);
    LLVMSetSection(entry, arena_format(g->arena, "%s.%05d", list, MINICC_IMAGE_PRIORITY));
}

static LLVMValueRef side_record(Codegen *g, LLVMValueRef cpu_image) {
    ValueList kernels = {0};
    ValueList variables = {0};
    list_each(kernel, g->program->kernels) list_push(g->arena, &kernels, kernel_row(g, kernel));
    list_each(variable, g->program->device_variables)
        list_push(g->arena, &variables, variable_row(g, variable));
    LLVMValueRef binary = g->options->for_gpu ? binary_global(g, (Output){"", 0}) : LLVMConstNull(g->ptr);
    return ir_constant(
        g, record(g, VALUES(ir_i32(g, g->dialect->gpu_arch), ir_i32(g, g->dialect->gpu_arch_suffix), binary,
                            cpu_image, image_array(g, kernels), image_array(g, variables),
                            ir_i32(g, kernels.count), ir_i32(g, variables.count))));
}

// Each side has an object of its own, so that none waits for another. The first knows the rest by name.
static LLVMValueRef share_side(Codegen *g, LLVMValueRef global, Architecture architecture) {
    ir_rename(global, arena_format(g->arena, "__minicc_side.%s.%d%.1s", g->options->unit_tag,
                                   architecture.number, &architecture.variant));
    LLVMSetLinkage(global, LLVMExternalLinkage);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    return global;
}

// Any of the linked units may define it.
static LLVMValueRef device_runtime_reference(Codegen *g) {
    if (!g->dialect->relocatable_device_code) return LLVMConstNull(g->ptr);
    LLVMValueRef global = LLVMAddGlobal(g->module, g->i8, DEVICE_RUNTIME_SYMBOL);
    LLVMSetLinkage(global, LLVMExternalWeakLinkage);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    return global;
}

static void register_image(Codegen *g, LLVMValueRef first_side) {
    const Dialect *dialect = g->dialect;
    ValueList sides = {0};
    list_push(g->arena, &sides, first_side);
    for (unsigned i = 1; g->options->for_gpu && i < dialect->architecture_count; i++)
        list_push(g->arena, &sides,
                  share_side(g, LLVMAddGlobal(g->module, g->i8, ""), dialect->architectures[i]));
    int flags = dialect->relocatable_device_code ? MINICC_IMAGE_RELOCATABLE : 0;
    LLVMValueRef image =
        ir_constant(g, record(g, VALUES(ir_i32(g, MINICC_IMAGE_VERSION), ir_i32(g, flags),
                                        ir_string(g, g->options->source_name), image_array(g, sides),
                                        ir_i32(g, sides.count), ir_i32(g, 0), device_runtime_reference(g))));
    if (dialect->is_for_opencl_driver) {
        ir_rename(image, "__minicc_image"); // by which its loader finds it
        LLVMSetLinkage(image, LLVMInternalLinkage);
        return;
    }
    image_call_from_list(g, ".init_array", "__minicc_register_image_v2", image);
    image_call_from_list(g, ".fini_array", "__minicc_unregister_image_v2", image);
}

void image_emit(Codegen *g, LLVMValueRef cpu_image) {
    LLVMValueRef side = side_record(g, cpu_image);
    if (is_first_side(g->dialect))
        register_image(g, side);
    else
        share_side(g, side, dialect_architecture(g->dialect));
}

Output image_wrap_ptx(Output ptx, unsigned flags) {
    MiniccBinary header = {MINICC_BINARY_PTX, flags, .size = ptx.size};
    Output binary = {realloc(ptx.bytes, sizeof header + ptx.size + 1), sizeof header + ptx.size};
    if (!binary.bytes) abort();
    memmove(binary.bytes + sizeof header, binary.bytes, ptx.size + 1);
    memcpy(binary.bytes, &header, sizeof header);
    return binary;
}

Output image_append_cubin(Output binary, Output cubin, Architecture architecture) {
    MiniccBinary header = {MINICC_BINARY_CUBIN, 0, architecture.number, architecture.variant, cubin.size};
    size_t start = aligned_up(binary.size + 1, _Alignof(MiniccBinary));
    Output joined = {.size = start + sizeof header + cubin.size};
    joined.bytes = realloc(binary.bytes, joined.size + 1);
    if (!joined.bytes) abort();
    memset(joined.bytes + binary.size, 0, joined.size + 1 - binary.size);
    memcpy(joined.bytes + start, &header, sizeof header);
    memcpy(joined.bytes + start + sizeof header, cubin.bytes, cubin.size);
    for (size_t offset = 0; offset < start;) {
        MiniccBinary *earlier = (MiniccBinary *)(joined.bytes + offset);
        earlier->flags |= MINICC_BINARY_HAS_NEXT;
        offset += sizeof *earlier + aligned_up(earlier->size + 1, _Alignof(MiniccBinary));
    }
    return joined;
}

static LLVMValueRef archive_binary(Codegen *g, LLVMMemoryBufferRef file) {
    MiniccBinary header = {MINICC_BINARY_ARCHIVE, .size = LLVMGetBufferSize(file)};
    return record(
        g, VALUES(LLVMConstStringInContext2(g->context, (char *)&header, sizeof header, true),
                  LLVMConstStringInContext2(g->context, LLVMGetBufferStart(file), header.size, false)));
}

// The driver links it with the PTX, on a machine that may have no toolkit.
static void embed_device_runtime(Codegen *g, const char *path) {
    LLVMMemoryBufferRef file;
    char *problem;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &problem)) {
        lowering_error(g, 0, "cannot read '%s': %s", path, problem);
        LLVMDisposeMessage(problem);
        return;
    }
    LLVMValueRef value = archive_binary(g, file), global = LLVMAddGlobal(g->module, LLVMTypeOf(value), "");
    LLVMValueRef reference = LLVMGetNamedGlobal(g->module, DEVICE_RUNTIME_SYMBOL);
    LLVMDisposeMemoryBuffer(file);
    if (reference) {
        LLVMReplaceAllUsesWith(reference, global);
        LLVMDeleteGlobal(reference);
    }
    ir_rename(global, DEVICE_RUNTIME_SYMBOL);
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
    LLVMSetAlignment(global, _Alignof(MiniccBinary));
    LLVMSetLinkage(global, LLVMWeakODRLinkage);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    LLVMSetComdat(global, LLVMGetOrInsertComdat(g->module, DEVICE_RUNTIME_SYMBOL));
}

void image_set_binary(Codegen *g, Output binary) {
    LLVMValueRef empty = LLVMGetNamedGlobal(g->module, BINARY_SYMBOL);
    LLVMReplaceAllUsesWith(empty, binary_global(g, binary));
    LLVMDeleteGlobal(empty);
    if (((const MiniccBinary *)binary.bytes)->flags & MINICC_BINARY_NEEDS_DEVICE_RUNTIME &&
        g->options->device_runtime)
        embed_device_runtime(g, g->options->device_runtime);
}

// The binary has a section to itself, so it is enough to append it and point the section's header at it.
Output image_object_with_binary(Output object, Output binary) {
    Output joined = {.size = object.size + binary.size + 1};
    joined.bytes = realloc(object.bytes, joined.size);
    if (!joined.bytes) abort();
    memcpy(joined.bytes + object.size, binary.bytes, binary.size + 1);

    const Elf64_Ehdr *header = (const Elf64_Ehdr *)joined.bytes;
    Elf64_Shdr *sections = (Elf64_Shdr *)(joined.bytes + header->e_shoff);
    const char *names = joined.bytes + sections[header->e_shstrndx].sh_offset;
    for (unsigned i = 0; i < header->e_shnum; i++) {
        if (strcmp(names + sections[i].sh_name, BINARY_SECTION) != 0) continue;
        sections[i].sh_offset = object.size;
        sections[i].sh_size = binary.size + 1;
    }
    return joined;
}
