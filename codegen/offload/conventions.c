// How kernels, device variables and inline assembly are lowered on both devices alike, and as with nvcc.
#include "codegen/offload/offload.h"

#include <string.h>

ParameterLayout *kernel_parameter_layout(Codegen *g, const Decl *kernel) {
    TypeList types = kernel->type->list;
    ParameterLayout *layout = arena_array(g->arena, ParameterLayout, types.count);
    uint32_t end = 0;
    list_each(type, types) {
        uint32_t align = type_alignment(type);
        uint32_t offset = (end + align - 1) / align * align;
        layout[type_index] = (ParameterLayout){offset, (uint32_t)type_size(type), align};
        end = offset + layout[type_index].size;
    }
    return layout;
}

uint32_t kernel_maximum_threads(const Decl *kernel) {
    return kernel->values ? kernel->values->launch_bounds[0] : 0;
}

void kernel_classify(Signature *signature) {
    signature->result.kind = PASS_NOTHING;
    // A launch copies bytes, whatever constructors the type has.
    for (unsigned i = 0; i < signature->count; i++) {
        Passing *parameter = &signature->parameters[i];
        const Type *type = parameter->type;
        // The GPU computes a long double as a double, but receives it in the host's format.
        bool has_parts = is_built_in_place(type) || type->kind == TYPE_COMPLEX ||
                         type->kind == TYPE_LONG_DOUBLE || type_is_method_pointer(type);
        parameter->kind = has_parts ? PASS_COPY : PASS_VALUE;
    }
}

// cudaMemcpyToSymbol may change any variable, but a constant's initialiser is taken at its word.
bool is_written_by_host(const Decl *variable) {
    const Variable *facts = &variable->variable;
    bool has_initializer = facts->initializer && facts->initializer->kind != EXPR_CONSTRUCT;
    return !((variable->type->qualifiers & QUALIFIER_CONST) && (has_initializer || variable->is_constexpr));
}

static const struct {
    char letter;
    unsigned size;
    const char *holds;
} register_classes[] = {
    {'b', 1, "a bool"},
    {'c', 1, "an 8-bit integer"},
    {'h', 2, "a 16-bit integer"},
    {'r', 4, "a 32-bit integer"},
    {'l', 8, "a 64-bit integer or a pointer"},
    {'q', 16, "a 128-bit integer"},
    {'f', 4, "a float"},
    {'d', 8, "a double"},
};

// LLVM would drop the bits that don't fit, leave the spare ones undefined, or give up.
static bool check_ptx_operand(Codegen *g, const AsmOperand *operand) {
    const char *constraint = operand->constraint + strspn(operand->constraint, "=+&%");
    const Type *type = operand->value->type;
    bool is_real = type_is_floating(type) && type->kind != TYPE_HALF;
    bool is_bits = type_is_integral(type) || type->kind == TYPE_ENUM || type->kind == TYPE_POINTER ||
                   type->kind == TYPE_NULLPTR || type->kind == TYPE_HALF;
    const char *problem = *constraint == 'm' ? "memory, which PTX reaches only through an address" : NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(register_classes); i++) {
        if (*constraint != register_classes[i].letter) continue;
        if (!(strchr("fd", *constraint) ? is_real : is_bits) || type_size(type) != register_classes[i].size)
            problem = arena_format(g->arena, "%s, and the operand is not one", register_classes[i].holds);
    }
    // Both devices come here, and one message is enough.
    if (problem && (g->target->assembles_ptx || !g->options->for_gpu))
        lowering_error(g, operand->value->location, "the asm constraint '%s' is for %s", operand->constraint,
                       problem);
    return !problem;
}

void emit_ptx_statement(Codegen *g, const Stmt *statement) {
    bool is_valid = true;
    list_each(output, statement->assembly->outputs) is_valid &= check_ptx_operand(g, &output);
    list_each(input, statement->assembly->inputs) is_valid &= check_ptx_operand(g, &input);
    if (is_valid) emit_inline_asm(g, statement, &(AsmDialect){0});
}

void lower_device_program(Codegen *g) {
    lowering_emit_program(g);
    list_each(kernel, g->program->kernels) global_function(g, kernel);
    list_each(variable, g->program->device_variables) global_variable(g, variable);
    lowering_emit_pending(g);
    lowering_finish(g);
    operations_bind_symbols(g);
    restrict_withdraw_across_barriers(g);
    machine_exempt_extreme_functions(g);
}
