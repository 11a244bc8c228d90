// What the files of CUDA's rules share. docs/cuda-rules.md states the rules.
#pragma once

#include "sema/cuda/cuda.h"

typedef struct CudaState {
    Map deferred;                  // from a function or a closure to its DeferredMessages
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

// ---- deferred.c ----

// A kind of error that is reported at once where it is certain, and in shared code only if that is emitted.
typedef enum Timing { TIMING_NEVER, TIMING_NOW, TIMING_DEFERRED } Timing;

// For what is an error in the code of one side, seen from the current function.
Timing timing_for(const Sema *sema, Side side);
void error_with_timing(Sema *sema, Timing timing, Location location, const char *message);
void note_with_timing(Sema *sema, Timing timing, Location location, const char *message);
void defer_error_in(Sema *sema, const Decl *owner, Location location, const char *message);
void defer_warning_in(Sema *sema, const Decl *owner, Location location, const char *message);
// The same for the current function, but -fpermissive makes it a warning.
void defer_wrong_side_call(Sema *sema, Location location, const char *message);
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
