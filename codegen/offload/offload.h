// What the two devices and the host side of a CUDA program share.
#pragma once

#include "codegen/lower/operation/operation.h"

// A device's `target_state`.
typedef struct DeviceState {
    LIST(struct Import) imports;
    Map index_copies[4]; // from a function's entry block to its copy of each index variable
} DeviceState;

// ---- conventions.c ----

typedef struct ParameterLayout {
    uint32_t offset;
    uint32_t size;
    uint32_t align;
} ParameterLayout;

// One for each parameter: where it lies in the buffer that a launch passes.
ParameterLayout *kernel_parameter_layout(Codegen *g, const Decl *kernel);
uint32_t kernel_maximum_threads(const Decl *kernel); // or 0
void kernel_classify(Signature *signature);
bool is_written_by_host(const Decl *variable);
void emit_ptx_statement(Codegen *g, const Stmt *statement);
// Emits all that the image lists, and finishes the lowering.
void lower_device_program(Codegen *g);

// ---- symbols.c ----

// Whether this unit's kernel or variable is another than any other unit's of that name.
bool is_private_to_unit(Codegen *g, const Decl *decl);
// What the host's object calls a kernel's stub or a variable's shadow, for the device object's sake.
const char *symbol_on_host(Codegen *g, const Decl *decl);
// What PTX calls a kernel or a variable that the image lists.
const char *symbol_in_ptx(Codegen *g, const Decl *decl);
const char *symbol_fit_for_ptx(Codegen *g, const char *name);

// Remembers the declaration behind a symbol that may stay undefined.
void imports_note(Codegen *g, const Decl *decl, const char *symbol);
const Decl *imported_decl(Codegen *g, LLVMValueRef global); // or null
// The name that the user knows a function or a variable by.
const char *imports_source_name(Codegen *g, LLVMValueRef global);
void imports_report_undefined(Codegen *g, LLVMValueRef global);

// ---- stub_names.c ----

// The symbol of the stub for a kernel with that symbol.
const char *stub_symbol(Codegen *g, const char *name);

// ---- restrict.c ----

// Emits the body, and gives the kernel's parameters the promises of its `__restrict__` variables.
void restrict_emit_kernel_body(Codegen *g, const Decl *kernel);
// LLVM takes `noalias` to mean that nothing else writes the memory, not even other threads before a barrier
// or an acquiring load. This withdraws it where that could matter.
void restrict_withdraw_across_barriers(Codegen *g);

// ---- index_variables.c ----

// If the variable is threadIdx or one of its kin, emits a copy of it and gives the address. Otherwise null.
LLVMValueRef emit_index_variable(Codegen *g, const Decl *variable);
bool is_dynamic_shared(const Decl *variable);

// ---- portable.c, packed.c ----

// Lowers the operations that are the same instructions on every device.
void lower_portable_operations(Codegen *g);
OperationLowering lower_packed;

// ---- conversions.c ----

// Builds PTX's `cvt.rzi`, from a type other than half to one of at least 32 bits.
typedef LLVMValueRef IntegerConverter(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed);
void conversions_define(Codegen *g, IntegerConverter *convert);

// ---- c_library.c ----

// How a device provides the C library.
typedef struct DeviceLibrary {
    const char *print; // as vprintf
    const char *allocate, *allocate_aligned;
    const char *release;
    CallExpander *fail_assertion; // given a call of __assert_fail
    // Given a call and the name of a function that is more than an instruction, such as "sinf" or "memcmp".
    CallExpander *call_function;
} DeviceLibrary;

void c_library_bind(Codegen *g, const DeviceLibrary *library);
// Gives the functions of the runtime API the device's own names, in which a prefix takes the place of "cuda".
// Without -rdc only those about graphs are there.
void c_library_bind_runtime(Codegen *g, const char *prefix, const char *prefix_for_graphs);
// Reports the calls that are still unbound. They may be left in dead code.
void c_library_report_runtime_calls(Codegen *g);
bool c_library_has_math(const char *name); // whether libm has it

// ---- The devices ----

// The side for the oldest architecture holds the image, and the CPU's kernels.
static inline bool is_first_side(const Dialect *dialect) {
    return !architecture_compare(dialect_architecture(dialect), dialect->architectures[0]);
}

// ---- image.c ----

// Adds the side, and for the first one the image and the constructor that registers it. The side's binary is
// a global that holds nothing yet.
void image_emit(Codegen *g, LLVMValueRef cpu_image);
Output image_wrap_ptx(Output ptx, unsigned flags);                                 // takes over `ptx`
Output image_append_cubin(Output binary, Output cubin, Architecture architecture); // takes over `binary`
void image_set_binary(Codegen *g, Output binary);
// The same for a finished object, so that generating it needn't wait for the GPU's code.
Output image_object_with_binary(Output object, Output binary);
// Passes the table to `callee` among the constructors or destructors that the section lists.
void image_call_from_list(Codegen *g, const char *list, const char *callee, LLVMValueRef table);
// A private constant; a null pointer if there are no elements.
LLVMValueRef image_array(Codegen *g, ValueList elements);

// ---- host_side.c ----

// A host's target, with stubs for kernels and stand-ins for device variables.
CodegenTarget cuda_host_target(CodegenTarget plain);
// Adds what the device object and the runtime need to the host's module, after lowering_emit_program.
void cuda_host_finish(Codegen *g);

// ---- opencl_stub.c ----

// Defines, in the image's module, the host function that launches the kernel and by which it is known.
LLVMValueRef opencl_build_stub(Codegen *g, const Decl *kernel);

// ---- fusion.c ----

// Once functions are inlined and their variables are values.
void fusion_choose_products(Codegen *g);
