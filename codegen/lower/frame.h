// The state of the function being emitted, and the stack of what must be done on leaving its scopes.
#pragma once

#include "codegen/itanium/itanium.h"
#include "codegen/lower/emit.h"

typedef struct Cleanup Cleanup;
typedef void CleanupAction(Codegen *g, const Cleanup *cleanup);

typedef enum CleanupKind {
    CLEANUP_ALWAYS,
    CLEANUP_ON_EXIT,   // not worth running for an exception
    CLEANUP_ON_UNWIND, // undoes an initialisation that didn't finish
    CLEANUP_CATCH,     // no action: the handlers of a try block, which are in `data`
    CLEANUP_FILTER,    // no action: only the TypeList in `data` may pass
    CLEANUP_TERMINATE, // no action: no exception may pass
} CleanupKind;

// The block that runs a cleanup and all further ones on the way to `target`.
typedef struct Exit {
    LLVMBasicBlockRef target;
    LLVMBasicBlockRef block;
} Exit;

// A node of the stack. It never changes what lies beneath it, so a pointer to one marks a scope for good, and
// the blocks that it caches stay right.
struct Cleanup {
    CleanupKind kind;
    CleanupAction *action;
    Place place; // these three are the action's operands
    LLVMValueRef value;
    const void *data;
    LLVMValueRef flag; // if set, a slot that says whether the object exists; running clears it
    const void *owner; // for cleanup_cancel
    bool is_extended;  // outlives the full-expression
    bool is_result;    // a return hands the object to the caller instead

    // Set by cleanup_push. The last three are the nearest such node, which may be this one.
    uint32_t depth;
    Cleanup *outer;
    Cleanup *on_exit;
    Cleanup *on_unwind;
    Cleanup *handler;
    LLVMBasicBlockRef landing_pad;
    LLVMBasicBlockRef unwind_block;
    LIST(Exit) exits;
};

typedef struct JumpTarget {
    LLVMBasicBlockRef block;
    Cleanup *scope;
} JumpTarget;

typedef struct Frame {
    struct Frame *outer; // the function that was being emitted when this one began
    LLVMBasicBlockRef outer_block;
    LLVMMetadataRef outer_location;

    LLVMValueRef function;
    const Decl *decl;
    Variant variant;
    const Signature *signature;
    LLVMValueRef self; // `this`
    LLVMValueRef vtt;
    LLVMValueRef base_vtt; // for the base that is being constructed
    Map variables;         // to their Places
    Map fixed_addresses;   // the values of `this` and of reference parameters, where they have no place

    bool is_reachable;
    LLVMBasicBlockRef spare_block; // takes dead code
    Cleanup *cleanups;
    unsigned conditional_depth; // within the current full-expression

    Place result;
    LLVMBasicBlockRef return_block;
    const Decl *result_variable; // in scope, and living in the result's place
    LLVMValueRef result_flag;    // if a destructor may throw after a return: says that the result is built

    struct CoroutineFrame *coroutine; // while its body is emitted
    struct Outline *outline;          // if it is made of a statement of the `outer` function

    JumpTarget break_target;
    JumpTarget continue_target;
    struct Switch *current_switch;
    Map labels;
    LIST(LLVMBasicBlockRef) addressed_labels;
    LLVMValueRef computed_target; // the phi of the one indirect branch
    ValueList bypassed_slots;     // a jump may miss the start of their lifetimes

    LLVMValueRef exception; // slots for what a landing pad gives
    LLVMValueRef selector;
    LLVMBasicBlockRef resume_block;
    Cleanup *terminate_scope;

    LLVMMetadataRef debug_scope;
    LLVMMetadataRef debug_file; // that of `debug_scope`
} Frame;

// ---- frame.c ----

// For a place that a later jump may reach.
void block_enter_reachable(Codegen *g, LLVMBasicBlockRef block);
// Follows an instruction that has ended the block.
void block_enter_dead(Codegen *g);
void emit_branch_on(Codegen *g, LLVMValueRef condition, LLVMBasicBlockRef then, LLVMBasicBlockRef otherwise);
void emit_trap(Codegen *g);
// A slot for an i1 that is false on entering the function.
LLVMValueRef emit_flag_slot(Codegen *g);
void emit_set_flag(Codegen *g, LLVMValueRef slot, bool value);

// The values that reach one block.
typedef struct Merge {
    LLVMBasicBlockRef block;
    LLVMValueRef values[2];
    LLVMBasicBlockRef sources[2];
    unsigned count;
} Merge;

void merge_add(Codegen *g, Merge *merge, LLVMValueRef value);          // and jumps there
LLVMValueRef merge_finish(Codegen *g, Merge *merge, LLVMTypeRef type); // null `type` for no value
// Brackets code that is skipped for a null pointer; the result is then null too.
Merge null_check_begin(Codegen *g, LLVMValueRef pointer);
LLVMValueRef null_check_end(Codegen *g, Merge *check, LLVMValueRef result);

// A loop whose `index` runs from `begin` up to `end`, both i64.
typedef struct CountedLoop {
    LLVMValueRef index;
    LLVMValueRef slot;
    LLVMBasicBlockRef head;
    LLVMBasicBlockRef done;
} CountedLoop;

CountedLoop counted_loop_begin(Codegen *g, LLVMValueRef begin, LLVMValueRef end);
void counted_loop_end(Codegen *g, const CountedLoop *loop);

// ---- cleanup.c ----

Cleanup *cleanup_push(Codegen *g, Cleanup cleanup);
// Runs one cleanup where the builder stands.
void cleanup_run(Codegen *g, const Cleanup *cleanup);
// Leaves the scopes above `mark` by their ends.
void cleanup_pop_to(Codegen *g, Cleanup *mark);
// Drops the cleanups above `mark` that have this owner, without running them.
void cleanup_cancel(Codegen *g, Cleanup *mark, const void *owner);
// Jumps out of scopes, running their cleanups.
void emit_exit(Codegen *g, JumpTarget target);
Cleanup *cleanup_common_scope(Cleanup *first, Cleanup *second);

typedef struct FullExpression {
    Cleanup *mark;
    unsigned outer_conditional_depth;
} FullExpression;

FullExpression full_expression_begin(Codegen *g);
void full_expression_end(Codegen *g, FullExpression full);

// Tells the optimiser that a slot is in use until its scope is left.
void lifetime_begin(Codegen *g, Place place, bool is_extended);
// A jump may arrive here from outside the scopes above `mark`.
void lifetime_note_bypass(Codegen *g, const Cleanup *mark);
void lifetime_drop_bypassed(Codegen *g);

// ---- local.c ----

void local_bind(Codegen *g, const Decl *variable, Place place);
Place local_create(Codegen *g, const Decl *variable);
void local_set(Codegen *g, const Decl *variable, LLVMValueRef value); // in a new slot
void emit_declaration(Codegen *g, const Decl *variable);
Place emit_temporary(Codegen *g, const Expr *temporary);

// ---- statement.c, jump.c ----

void emit_full_expression(Codegen *g, const Expr *expr); // whose value is dropped
void emit_statement(Codegen *g, const Stmt *statement);
// Within the current scope.
void emit_statements(Codegen *g, StmtList statements);
void emit_label(Codegen *g, const Decl *decl);
void emit_goto(Codegen *g, const Stmt *statement);
LLVMValueRef label_address(Codegen *g, const Decl *decl);
void emit_computed_branch(Codegen *g);
void emit_switch(Codegen *g, const Stmt *statement);
void emit_case(Codegen *g, const Stmt *statement);

// ---- coroutine.c ----

void emit_coroutine(Codegen *g, const Stmt *statement);
void emit_coroutine_exit(Codegen *g); // to its final suspension
void emit_await(Codegen *g, const Expr *await);
LLVMValueRef emit_coroutine_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values);

// ---- outline.c ----

void emit_outlined(Codegen *g, const Stmt *statement);
// Where an outlined function finds a variable of the functions around it; null if it is none of theirs.
const Place *shared_place(Codegen *g, const Decl *variable);

// ---- body.c ----

void emit_function_body(Codegen *g, const Decl *decl, Variant variant, LLVMValueRef function,
                        const Signature *signature);
Place emit_result_place(Codegen *g);
// [except.ctor]/2: an exception from here on, after a return, destroys the result as it leaves this scope.
void guard_result(Codegen *g);
void note_result_built(Codegen *g);
// Returns `value`, or if that is null what the result's place holds.
void emit_return_instruction(Codegen *g, LLVMValueRef value);
