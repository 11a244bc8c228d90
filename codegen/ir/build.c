#include "codegen/ir/build.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <string.h>

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
    while (block && !LLVMGetFirstInstruction(block)) block = LLVMGetNextBasicBlock(block);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef ir_first_instruction(LLVMValueRef function) {
    return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction) {
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

size_t ir_instruction_count(LLVMValueRef function) {
    size_t count = 0;
    each_instruction(instruction, function) count++;
    return count;
}

LLVMValueRef ir_first_after_phis(LLVMBasicBlockRef block) {
    LLVMValueRef instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction)) instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

LLVMValueRef ir_function_of(LLVMValueRef instruction) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

const char *ir_name(LLVMValueRef value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

void ir_rename(LLVMValueRef value, const char *name) { LLVMSetValueName2(value, name, strlen(name)); }

const char *after_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool ir_is_type(LLVMValueRef value, LLVMTypeKind kind) { return LLVMGetTypeKind(LLVMTypeOf(value)) == kind; }

LLVMValueRef ir_callee(LLVMValueRef instruction) {
    return LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

const char *ir_callee_name(LLVMValueRef instruction) {
    LLVMValueRef callee = ir_callee(instruction);
    return callee ? ir_name(callee) : "";
}

ValueList ir_calls_of(Codegen *g, LLVMValueRef function) {
    ValueList calls = {0};
    each_use(use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user) && use == LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1))
            list_push(g->arena, &calls, user);
    }
    return calls;
}

bool ir_is_address_taken(Codegen *g, LLVMValueRef function) {
    uint32_t count = 0;
    each_use(use, function) count++;
    return count > ir_calls_of(g, function).count;
}

void ir_add_callers(Codegen *g, ValueList *functions) {
    Map known = {0};
    list_each(function, *functions) set_add(g, &known, function);
    list_each(function, *functions) {
        ValueList calls = ir_calls_of(g, function);
        list_each(call, calls) {
            if (set_add(g, &known, ir_function_of(call)))
                list_push(g->arena, functions, ir_function_of(call));
        }
    }
}

uint64_t ir_size_of(Codegen *g, LLVMTypeRef type) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(g->module), type);
}

ValueList ir_arguments(Codegen *g, LLVMValueRef call) {
    ValueList arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        list_push(g->arena, &arguments, LLVMGetOperand(call, i));
    return arguments;
}

LLVMTypeRef ir_function_type(Codegen *g, LLVMTypeRef result, LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, types, count, false);
}

LLVMValueRef ir_base_object(LLVMValueRef pointer) {
    for (;;) {
        LLVMOpcode opcode =
            LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer) : LLVMGetInstructionOpcode(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast) return pointer;
        pointer = LLVMGetOperand(pointer, 0);
    }
}

LLVMValueRef ir_find(Codegen *g, const char *name) {
    LLVMValueRef global = LLVMGetNamedFunction(g->module, name);
    return global ? global : LLVMGetNamedGlobal(g->module, name);
}

LLVMValueRef ir_find_external(Codegen *g, const char *name) {
    LLVMValueRef global = ir_find(g, name);
    if (!global ||
        (LLVMGetLinkage(global) != LLVMInternalLinkage && LLVMGetLinkage(global) != LLVMPrivateLinkage))
        return global;
    ir_rename(global, arena_format(g->arena, "%s.local", name));
    return NULL;
}

LLVMValueRef ir_declare(Codegen *g, const char *name, LLVMTypeRef type) {
    LLVMValueRef function = ir_find_external(g, name);
    return function ? function : LLVMAddFunction(g->module, name, type);
}

LLVMValueRef ir_call_function(Codegen *g, LLVMValueRef function, LLVMValueRef *arguments, unsigned count) {
    return LLVMBuildCall2(g->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

LLVMValueRef ir_call(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                     unsigned count) {
    LLVMTypeRef type = ir_function_type(g, result, arguments, count);
    LLVMValueRef call = LLVMBuildCall2(g->builder, type, ir_declare(g, name, type), arguments, count, "");
    ir_mark(g, call, "nounwind");
    return call;
}

LLVMValueRef ir_call_with_bits(Codegen *g, LLVMValueRef function, LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef *cast = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        cast[i] = LLVMBuildBitCast(g->builder, arguments[i], LLVMTypeOf(LLVMGetParam(function, i)), "");
    return ir_call_function(g, function, cast, count);
}

LLVMValueRef ir_declare_intrinsic(Codegen *g, const char *name, LLVMTypeRef *overloads, unsigned count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id) internal_error(g->unit, g->unit->progress, "LLVM has no intrinsic %s", name);
    return LLVMGetIntrinsicDeclaration(g->module, id, overloads, count);
}

LLVMValueRef ir_intrinsic_over(Codegen *g, const char *name, LLVMTypeRef *overloads, unsigned overload_count,
                               LLVMValueRef *arguments, unsigned count) {
    return ir_call_function(g, ir_declare_intrinsic(g, name, overloads, overload_count), arguments, count);
}

LLVMValueRef ir_intrinsic(Codegen *g, const char *name, LLVMTypeRef overload, LLVMValueRef *arguments,
                          unsigned count) {
    return ir_intrinsic_over(g, name, &overload, overload != NULL, arguments, count);
}

LLVMValueRef ir_intrinsic_on(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count) {
    return ir_intrinsic(g, name, LLVMTypeOf(arguments[0]), arguments, count);
}

LLVMValueRef ir_constant(Codegen *g, LLVMValueRef contents) {
    LLVMValueRef global = LLVMAddGlobal(g->module, LLVMTypeOf(contents), "constant");
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

LLVMValueRef ir_string(Codegen *g, const char *string) {
    return ir_constant(g, LLVMConstStringInContext2(g->context, string, strlen(string), false));
}

LLVMValueRef ir_alloca(Codegen *g, LLVMTypeRef type, unsigned align) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(LLVMGetInsertBlock(g->builder)));
    LLVMPositionBuilderBeforeDbgRecords(g->slot_builder, entry, LLVMGetFirstInstruction(entry));
    LLVMSetCurrentDebugLocation2(g->slot_builder, NULL); // it has taken that of its neighbour
    LLVMValueRef slot = LLVMBuildAlloca(g->slot_builder, type, "");
    LLVMSetAlignment(slot, align);
    return slot;
}

LLVMValueRef ir_offset(Codegen *g, LLVMValueRef pointer, uint64_t offset) {
    if (!offset) return pointer;
    return LLVMBuildInBoundsGEP2(g->builder, g->i8, pointer, VALUES(ir_i64(g, (int64_t)offset)), "");
}

LLVMValueRef ir_load(Codegen *g, LLVMTypeRef type, LLVMValueRef pointer, unsigned align) {
    LLVMValueRef load = LLVMBuildLoad2(g->builder, type, pointer, "");
    LLVMSetAlignment(load, align);
    return load;
}

LLVMValueRef ir_store(Codegen *g, LLVMValueRef value, LLVMValueRef pointer, unsigned align) {
    LLVMValueRef store = LLVMBuildStore(g->builder, value, pointer);
    LLVMSetAlignment(store, align);
    return store;
}

LLVMValueRef ir_constant_like(LLVMValueRef value, int64_t number) {
    return LLVMConstInt(LLVMTypeOf(value), (uint64_t)number, number < 0);
}

void ir_replace(LLVMValueRef instruction, LLVMValueRef value) {
    if (LLVMGetFirstUse(instruction)) LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
}

void ir_begin_body(Codegen *g, LLVMValueRef function) {
    LLVMPositionBuilderAtEnd(g->builder, LLVMAppendBasicBlockInContext(g->context, function, ""));
    LLVMSetCurrentDebugLocation2(g->builder, NULL);
}

LLVMBasicBlockRef ir_append_block(Codegen *g) {
    return LLVMAppendBasicBlockInContext(g->context, LLVMGetBasicBlockParent(LLVMGetInsertBlock(g->builder)),
                                         "");
}

void ir_make_internal(LLVMValueRef global) {
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage) return;
    LLVMSetVisibility(global, LLVMDefaultVisibility);
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

unsigned ir_attribute_kind(const char *name) { return LLVMGetEnumAttributeKindForName(name, strlen(name)); }

void ir_mark(Codegen *g, LLVMValueRef holder, const char *attribute) {
    ir_add_attribute(g, holder, LLVMAttributeFunctionIndex, attribute, 0);
}

bool ir_has_mark(LLVMValueRef function, const char *attribute) {
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, ir_attribute_kind(attribute));
}

void ir_unmark(LLVMValueRef function, unsigned index, const char *attribute) {
    LLVMRemoveEnumAttributeAtIndex(function, index, ir_attribute_kind(attribute));
}

void ir_mark_pure(Codegen *g, LLVMValueRef holder) {
    ir_mark(g, holder, "memory"); // with the value 0: none
    ir_mark(g, holder, "nounwind");
    ir_mark(g, holder, "willreturn");
}

LLVMMetadataRef ir_loop_metadata(Codegen *g, LLVMMetadataRef *properties, unsigned count) {
    // A node becomes distinct by holding itself.
    LLVMMetadataRef *operands = arena_array(g->arena, LLVMMetadataRef, count + 1);
    operands[0] = LLVMTemporaryMDNode(g->context, NULL, 0);
    for (unsigned i = 0; i < count; i++) operands[i + 1] = properties[i];
    LLVMMetadataRef loop = LLVMMDNodeInContext2(g->context, operands, count + 1);
    LLVMMetadataReplaceAllUsesWith(operands[0], loop);
    return loop;
}

LLVMMetadataRef ir_property(Codegen *g, const char *name, LLVMMetadataRef value) {
    LLVMMetadataRef operands[] = {LLVMMDStringInContext2(g->context, name, strlen(name)), value};
    return LLVMMDNodeInContext2(g->context, operands, value ? 2 : 1);
}

// Defines a function as a call of itself, for the expander to replace.
static void define_by_own_call(Codegen *g, LLVMValueRef function) {
    unsigned count = LLVMCountParams(function);
    LLVMValueRef *parameters = arena_array(g->arena, LLVMValueRef, count);
    LLVMGetParams(function, parameters);
    ir_make_internal(function);
    ir_begin_body(g, function);
    LLVMValueRef call = ir_call_function(g, function, parameters, count);
    LLVMBuildRet(g->builder, ir_is_type(call, LLVMVoidTypeKind) ? NULL : call);
}

static void expand_present_calls(Codegen *g, LLVMValueRef function, CallExpander *expand,
                                 const void *detail) {
    ValueList calls = ir_calls_of(g, function);
    list_each(call, calls) {
        LLVMPositionBuilderBefore(g->builder, call);
        ir_replace(call, expand(g, call, detail));
    }
}

void ir_expand_calls(Codegen *g, LLVMValueRef function, CallExpander *expand, const void *detail) {
    expand_present_calls(g, function, expand, detail);
    // A variadic function can't pass its arguments on, so it stays undefined.
    if (!LLVMGetFirstUse(function) || LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function))) return;
    define_by_own_call(g, function);
    expand_present_calls(g, function, expand, detail);
    ir_rename(function, "__minicc_expanded");
}

LLVMValueRef ir_i32(Codegen *g, int64_t value) { return LLVMConstInt(g->i32, (uint32_t)value, false); }

LLVMValueRef ir_i64(Codegen *g, int64_t value) { return LLVMConstInt(g->i64, (uint64_t)value, false); }

void ir_attach_attribute(LLVMValueRef holder, unsigned index, LLVMAttributeRef attribute) {
    if (LLVMIsAFunction(holder))
        LLVMAddAttributeAtIndex(holder, index, attribute);
    else
        LLVMAddCallSiteAttribute(holder, index, attribute);
}

void ir_add_attribute(Codegen *g, LLVMValueRef holder, unsigned index, const char *name, uint64_t value) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    ir_attach_attribute(holder, index, LLVMCreateEnumAttribute(g->context, kind, value));
}

void ir_add_string_attribute(Codegen *g, LLVMValueRef function, const char *name, const char *value) {
    LLVMAttributeRef attribute =
        LLVMCreateStringAttribute(g->context, name, (unsigned)strlen(name), value, (unsigned)strlen(value));
    ir_attach_attribute(function, LLVMAttributeFunctionIndex, attribute);
}

void ir_set_metadata(Codegen *g, LLVMValueRef instruction, const char *kind, LLVMMetadataRef node) {
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(g->context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(g->context, node));
}

LLVMMetadataRef ir_metadata_string(Codegen *g, const char *string) {
    return LLVMMDStringInContext2(g->context, string, strlen(string));
}

LLVMValueRef ir_with_float_flags(Codegen *g, LLVMValueRef value) {
    if (g->settings.float_flags && LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(value))
        LLVMSetFastMathFlags(value, g->settings.float_flags);
    return value;
}
