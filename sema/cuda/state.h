// What the files of CUDA's rules share.
#pragma once

#include "sema/cuda/cuda.h"

typedef struct CudaState {
    Map deferred;                  // from a function or a closure to its DeferredMessages
    Map device_library;            // see library_device_names
    struct DeferredMessages *open; // where the last deferred error went, for its notes
} CudaState;

static inline bool on_device_side(const Sema *sema) { return sema->dialect->side == SIDE_DEVICE; }
static inline bool is_device_only(Target target) {
    return target == TARGET_DEVICE || target == TARGET_GLOBAL;
}

static inline bool is_marked(const Decl *function) {
    return function->attributes & (ATTRIBUTE_HOST | ATTRIBUTE_DEVICE | ATTRIBUTE_GLOBAL);
}

// ---- calls.c ----

const char *target_spelling(Target target);
// Of the code being analysed. Outside functions and initialisers everything is allowed, as in shared code.
Target current_target(const Sema *sema);
// Whether this side generates code for the bodies of such functions.
bool is_on_this_side(const Sema *sema, Target target);
// As under nvcc's --expt-relaxed-constexpr, a constexpr function of either side does, if it is called.
bool runs_on_this_side(const Sema *sema, const Decl *function);
bool is_for_either_side(const Decl *function);
bool is_implicitly_shared(const Decl *function); // which may be null
// The side that emits the current code judges its calls, and may see other keywords on the callee.
bool is_judged_by_other_side(const Sema *sema);
const Function *facts_of(const Decl *function_or_template);

// ---- deferred.c ----

// A kind of error that is reported at once where it is certain, and in shared code only if that is emitted.
typedef enum Timing { TIMING_NEVER, TIMING_NOW, TIMING_DEFERRED } Timing;

// For what is an error in the code of one side, seen from the current function.
Timing timing_for(const Sema *sema, Side side);
void error_with_timing(Sema *sema, Timing timing, Location location, const char *message);
void note_with_timing(Sema *sema, Timing timing, Location location, const char *message);
void defer_error_in(Sema *sema, const Decl *owner, Location location, const char *message);
void defer_warning_in(Sema *sema, const Decl *owner, Location location, const char *message);
// An error of the current function, which -fpermissive makes a warning.
void defer_wrong_side_call(Sema *sema, Location location, const char *message);
void defer_note(Sema *sema, Location location, const char *message); // to the last deferred message
void report_deferred_errors(Sema *sema);

// ---- emptiness.c ----

// Why an object can't be left without code to construct or destroy it.
typedef struct Obstacle {
    Location location;
    const char *reason; // null if there is no obstacle
} Obstacle;

Obstacle construction_obstacle(Sema *sema, const Expr *initializer, bool is_subobject);
Obstacle destruction_obstacle(Sema *sema, Type *type, Location location);

// ---- targets.c ----

void check_virtual_function(Sema *sema, const Decl *function);

// ---- kernels.c ----

// For a kernel's parameter or a device variable, whose bytes the host writes.
void check_passed_from_host(Sema *sema, const Decl *variable);
// Its result and the room that its parameters take, once their types are known.
void check_kernel_definition(Sema *sema, Decl *kernel);

// ---- The hooks, which sema/core/rules.h describes ----

void cuda_start(Sema *sema);
void cuda_finish(Sema *sema);
void cuda_assign_target(Sema *sema, Decl *function, const Token *name);
void cuda_assign_builtin_target(Sema *sema, Decl *function);
void cuda_place_variable(Sema *sema, Decl *variable, const SyntaxSpecifiers *specifiers);
bool cuda_is_redeclaration(Sema *sema, Decl *later, Decl *earlier);
void cuda_note_unmatched(Sema *sema, const Decl *function, Scope *home);
void cuda_check_specialization(Sema *sema, const Decl *written, const Decl *instance);
void cuda_check_function(Sema *sema, Decl *function);
void cuda_infer_target(Sema *sema, Decl *function, DeclList callees);
void cuda_check_arguments(Sema *sema, Decl *variable, ExprList arguments);
void cuda_check_variable(Sema *sema, Decl *variable, bool is_written);
Preference cuda_preference(Sema *sema, const Decl *callee);
bool cuda_is_out_of_reach(Sema *sema, const Decl *function);
const char *cuda_candidate_obstacle(Sema *sema, const Resolution *resolution, Candidate *candidate);
void cuda_exclude_wrong_side(Sema *sema, Resolution *resolution);
bool cuda_defers_failure(Sema *sema, const Resolution *resolution, const char *message);
void cuda_use_function(Sema *sema, Decl *function, Location location);
void cuda_check_call(Sema *sema, Decl *function, Location location);
void cuda_use_variable(Sema *sema, Decl *variable, Location location);
void cuda_check_access(Sema *sema, const Expr *glvalue, bool is_write);
void cuda_check_host_feature(Sema *sema, const char *feature, Location location);
Expr *cuda_walk_launch(Sema *sema, const SyntaxExpr *syntax);
bool cuda_tolerates_narrowing(Sema *sema, const Decl *function);
void cuda_number_closure(Sema *sema, Decl *closure, const Token *body);
void cuda_check_capture(Sema *sema, Decl *closure, const Capture *capture);
Decl *cuda_fixed_referent(Sema *sema, const Decl *variable);
void cuda_check_asm(Sema *sema, Asm *assembly, Location location);
bool cuda_leaves_body_to_other_side(Sema *sema, const Decl *function);
bool cuda_skips_body(Sema *sema, const Decl *function);
