// Where OpenCL C departs from C. Clauses are those of 1.2.
#include "sema/opencl/state.h"

static void check_asm(Sema *sema, Asm *assembly, Location location) {
    if (assembly->jumps.count) sema_error(sema, location, "cannot use 'asm goto' in OpenCL");
}

const Rules opencl_rules = {
    .unit_finished = opencl_finish,
    .builtin_type = opencl_lookup_type,
    .specified_type = opencl_specified_type,
    .pointee_type = opencl_pointee,
    .builtin_made = opencl_adapt_builtin,
    .declared = opencl_check_declaration,
    .variable_defined = opencl_check_variable,
    .choose_overloadable = opencl_choose_overload,
    .walk_cast = opencl_walk_vector_literal,
    .call_undeclared = opencl_call_builtin,
    .expression_walked = opencl_check_expression,
    .pointer_converts = opencl_check_pointer_conversion,
    .scalar_widens = opencl_scalar_widens,
    .asm_walked = check_asm,
    .needs_prototypes = true,
    .refuses_mismatches = true,
    .has_strict_vectors = true, // 6.2.1, 6.2.2
    .has_one_signed_char = true,
    .has_own_formats = true, // 6.12.13
};
