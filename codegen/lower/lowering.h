// One lowering: one Program becomes one LLVM module, for one target.
#pragma once

#include "codegen/lower/target.h"

Codegen *lowering_create(const Program *program, const CodegenOptions *options, LoweringSettings settings);
// Emits the roots, the static constructors, and all that they reach.
void lowering_emit_program(Codegen *g);
// Emits the bodies of the functions that were reached since.
void lowering_emit_pending(Codegen *g);
// Completes llvm.used and the debug information, and verifies the module if the options
// ask. No emit_ or global_ function may be called afterwards.
void lowering_finish(Codegen *g);
void lowering_destroy(Codegen *g);

void lowering_add_module_flag(Codegen *g, const char *name, unsigned value);
// Reports an error in the user's program. Two lowerings may do so at once.
void lowering_error(Codegen *g, Location location, const char *format, ...) PRINTF_LIKE(3);
void lowering_remark(Codegen *g, Location location, const char *text);
// location_position and recorded_path, which are not themselves safe in two lowerings at once.
Position lowering_position(Codegen *g, Location location);
const char *lowering_recorded_path(Codegen *g, const char *path);
