// `__restrict__` speaks of one thread's pointers. Other threads still write what they point to.
#include "codegen/lower/symbol/symbol.h"
#include "codegen/offload/offload.h"

#include <string.h>

// ---- A kernel's variables ----

// The variable whose value the pointer is an offset from, or null.
static LLVMValueRef source_variable(LLVMValueRef pointer) {
    while (LLVMIsAGetElementPtrInst(pointer) && !LLVMGetNextUse(LLVMGetFirstUse(pointer)))
        pointer = LLVMGetOperand(pointer, 0);
    return LLVMIsALoadInst(pointer) && !LLVMGetNextUse(LLVMGetFirstUse(pointer))
               ? LLVMIsAAllocaInst(LLVMGetOperand(pointer, 0))
               : NULL;
}

// The one value that it gets, other than by an offset from its own; or null.
static LLVMValueRef only_value(LLVMValueRef variable, unsigned *reads) {
    LLVMValueRef found = NULL;
    each_use(use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        *reads += LLVMIsALoadInst(user) != NULL;
        if (LLVMIsALoadInst(user) || after_prefix(ir_callee_name(user), "llvm.lifetime.")) continue;
        if (!LLVMIsAStoreInst(user) || LLVMGetOperand(user, 0) == variable) return NULL;
        if (source_variable(LLVMGetOperand(user, 0)) == variable) continue;
        if (found) return NULL;
        found = LLVMGetOperand(user, 0);
    }
    return found;
}

// LLVM has the promise only for parameters. One that serves only to set such a variable of the outermost
// block may make it instead.
static void pass_to_parameter(Codegen *g, const Decl *variable) {
    const Place *place = map_get(&g->frame->variables, variable);
    LLVMValueRef value = place ? only_value(place->pointer, &(unsigned){0}) : NULL;
    LLVMValueRef source = value ? source_variable(value) : NULL;
    unsigned reads = 0;
    LLVMValueRef parameter = source ? only_value(source, &reads) : NULL;
    if (!parameter || reads != 1 || LLVMTypeOf(parameter) != g->ptr) return;
    for (unsigned i = 0; i < LLVMCountParams(g->frame->function); i++)
        if (LLVMGetParam(g->frame->function, i) == parameter)
            ir_add_attribute(g, g->frame->function, i + 1, "noalias", 0);
}

void restrict_emit_kernel_body(Codegen *g, const Decl *kernel) {
    const Stmt *body = kernel->function->body;
    emit_statement(g, body);
    while (body->statements.count == 1 && body->statements.items[0]->kind == STMT_BLOCK)
        body = body->statements.items[0];
    list_each(statement, body->statements) {
        const Type *type = statement->kind == STMT_VARIABLE ? statement->decl->type : NULL;
        if (type && type->kind == TYPE_POINTER && type->qualifiers & QUALIFIER_RESTRICT)
            pass_to_parameter(g, statement->decl);
    }
}

// ---- Barriers ----

// A program's own PTX, which the GPU's side never decodes.
static bool is_synchronizing_assembly(LLVMValueRef assembly) {
    static const char *const words[] = {"bar", "fence", ".acq", ".release"};
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
    for (size_t i = 0; i < ARRAY_LENGTH(words); i++)
        if (memmem(text, length, words[i], strlen(words[i]))) return true;
    return false;
}

// Operations and intrinsics have a dot in their symbols.
static bool is_in_another_unit(Codegen *g, LLVMValueRef function) {
    const char *name = ir_name(function);
    return g->dialect->relocatable_device_code && LLVMIsDeclaration(function) && !strchr(name, '.') &&
           !after_prefix(name, "__minicc_math_") && !c_library_has_math(name);
}

static bool synchronizes(Codegen *g, LLVMValueRef instruction) {
    if (LLVMIsAFenceInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)) return true;
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) || LLVMIsAAtomicRMWInst(instruction))
        return LLVMGetOrdering(instruction) > LLVMAtomicOrderingMonotonic;
    if (!LLVMIsACallInst(instruction)) return false;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    if (LLVMIsAInlineAsm(callee)) return is_synchronizing_assembly(callee);
    const DeviceOperation *operation = operation_of(g, instruction);
    if (operation) return operation_rows[operation->code].effects & SYNCHRONIZES;
    return !LLVMIsAFunction(callee) || is_in_another_unit(g, callee);
}

static bool loads_atomically(Codegen *g, LLVMValueRef instruction) {
    if (LLVMIsALoadInst(instruction)) return LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    const DeviceOperation *operation = operation_of(g, instruction);
    return operation && operation->code == DEVICE_ORDERED_LOAD;
}

static Map functions_that_reach(Codegen *g, bool (*test)(Codegen *, LLVMValueRef)) {
    ValueList functions = {0};
    each_function(function, g->module) {
        bool has_one = false;
        each_instruction(instruction, function) has_one = has_one || test(g, instruction);
        if (has_one) list_push(g->arena, &functions, function);
    }
    ir_add_callers(g, &functions);
    Map set = {0};
    list_each(function, functions) set_add(g, &set, function);
    return set;
}

static void withdraw(const FunctionEntry *entry, bool spares_constants) {
    const Signature *signature = entry->signature;
    for (unsigned i = 0; i < signature->count; i++) {
        const Passing *passing = &signature->parameters[i];
        if (passing->kind != PASS_VALUE || passing->type->kind != TYPE_POINTER) continue;
        if (!spares_constants || !(passing->type->base->qualifiers & QUALIFIER_CONST))
            ir_unmark(entry->symbol->value, passing->index + 1, "noalias");
    }
}

// What a kernel reads through a pointer to const stays as it is, and may come through the read-only cache.
// But an atomic load expects a change, whatever its pointer says.
void restrict_withdraw_across_barriers(Codegen *g) {
    Map synchronizing = functions_that_reach(g, synchronizes);
    Map polling = functions_that_reach(g, loads_atomically);
    list_each(entry, g->globals->pending) {
        if (map_get(&polling, entry->symbol->value))
            withdraw(entry, false);
        else if (map_get(&synchronizing, entry->symbol->value))
            withdraw(entry, entry->signature->is_kernel);
    }
}
