// How a host, the GPU and the CPU device differ. A hook may be null unless it says otherwise.
#pragma once

#include "codegen/ir/ir.h"
#include "codegen/lower/atomic.h"
#include "sema/tree/tree.h"

typedef enum PassingKind {
    PASS_NOTHING,
    PASS_VALUE,   // as one value of llvm_value_type(); not for records
    PASS_PIECES,  // its bytes, as one or two values; two that are returned form a struct
    PASS_COPY,    // `byval`; not for results
    PASS_ADDRESS, // the address of the caller's object; `sret` for a result
} PassingKind;

typedef struct Passing {
    Type *type; // `this` and other hidden pointers have the type nullptr_t
    PassingKind kind;
    LLVMTypeRef pieces[2]; // the second may be null; either may be an array, to fill more registers
    uint8_t offsets[2];
    bool is_in_wide_register; // which only some processors have
    unsigned align;           // on the stack, of a PASS_COPY or of one piece; 0 for the usual
    unsigned index;           // of its first LLVM parameter; not the target's to set
} Passing;

// How one function is called. For a variadic call it covers the arguments beyond `fixed_count` too.
typedef struct Signature {
    Passing result;
    Passing *parameters;
    unsigned count;
    unsigned fixed_count;
    bool is_variadic;
    bool is_kernel;
    FeatureSet features;   // of the processor, which both ends of the call may use
    bool extends_integers; // to 32 bits, on the giver's side; for the target to set
    LLVMTypeRef type;      // not the target's to set
} Signature;

// How a variable with static storage is about to be declared or defined.
typedef struct VariablePlan {
    const char *name;
    Linkage linkage; // LINKAGE_IMPORTED only declares it
    unsigned address_space;
    unsigned align;
    bool is_thread_local;
    bool is_read_only;
    bool is_undefined;            // its initialiser is dropped for `undef`
    bool is_zero;                 // its initialiser is dropped for zeros, so that nothing it names is reached
    bool is_written_from_outside; // `externally_initialized`
} VariablePlan;

// What the lowering takes for granted, unless a target says otherwise.
typedef enum Capability {
    CAPABILITY_LONG_DOUBLE = 1 << 0, // without it, one keeps its size but is computed as a double
    CAPABILITY_COMPUTED_GOTO = 1 << 1,
    CAPABILITY_TAIL_CALLS = 1 << 2,
    CAPABILITY_PREFETCH = 1 << 3,
    CAPABILITY_ALIGNED_FUNCTIONS = 1 << 4,
    CAPABILITY_STACK_FRAMES = 1 << 5, // that are ours to shape, and to describe in unwind tables
    CAPABILITY_DWARF_5 = 1 << 6,
} Capability;

typedef struct CodegenTarget {
    const char *code_name; // for messages about what it lacks, as in "GPU code"
    unsigned lacks;        // Capability
    // Device code has no exceptions, RTTI, aliases, comdats, guards or static constructors, and the vtable
    // slots of host functions are null.
    bool is_device;
    bool has_quiet_division;   // an integer division must not trap
    bool has_approximate_math; // instructions that LLVM's `afn` selects
    bool has_device_library;   // its math functions keep to OpenCL's bounds, which the host's do not
    bool assembles_ptx;

    // Required. Sets `kind` and what goes with it, for the result and each parameter.
    void (*classify)(Codegen *g, Signature *signature);
    // The symbol to use in place of a function's own.
    const char *(*function_symbol)(Codegen *g, const Decl *decl, const char *name);
    // Adds attributes and a calling convention to each new function but the intrinsics. `decl` is null for
    // those that codegen makes up. It may queue no work, and comes after the linkage has been set.
    void (*prepare_function)(Codegen *g, const Decl *decl, LLVMValueRef function);
    // If set, emits the body of every kernel in Program.kernels. The parameters already have their places
    // (see variable_place), and the return is added afterwards.
    void (*emit_kernel_body)(Codegen *g, const Decl *kernel);

    // Adjusts the plan for any variable with static storage, whatever its MemorySpace.
    void (*plan_variable)(Codegen *g, const Decl *variable, VariablePlan *plan);
    // Emits the generic address by which code reaches such a variable, or gives null for the usual one.
    LLVMValueRef (*emit_variable_address)(Codegen *g, const Decl *variable);

    // May take over an EXPR_CALL that has a `decl` and whose result is a scalar or void: true if it did.
    bool (*emit_call)(Codegen *g, const Expr *call, LLVMValueRef *result);
    // The address of the next variadic argument, given that of the va_list.
    struct Place (*next_argument)(Codegen *g, LLVMValueRef list, Type *type);
    // LLVM's name for a scope wider than a thread. Without it a block is one thread, and the rest the system.
    const char *(*scope_name)(Codegen *g, AtomicScope scope);
    // Required.
    void (*emit_asm)(Codegen *g, const Stmt *statement);
} CodegenTarget;

static inline bool target_has(const Codegen *g, Capability capability) {
    return !(g->target->lacks & capability);
}

// How code is made for one Machine's processor, be it host code or the CPU device's.
typedef struct HostTarget {
    const Machine *machine;
    void (*start)(void);    // initialises LLVM's back end
    CodegenTarget lowering; // of plain host code; the CPU device borrows `classify` and `next_argument`
    // Does what the options ask of a whole module of host code, once it is lowered, and only this machine
    // offers.
    void (*finish_module)(Codegen *g);
    // For a BUILTIN_OF_MACHINE, whose arguments have these values. Null if it has none.
    LLVMValueRef (*emit_builtin)(Codegen *g, const Expr *call, LLVMValueRef *values);
    const char *profiling_function; // what -pg calls

    // LLVM's features for the CPU device's vectors, which runtime/NAME/ looks for; and one that implies them.
    const char *warp_features, *warp_hallmark;
    bool moves_vectors_at_once; // an aligned access of 16 bytes is never seen half done
    // From here on, the thread takes subnormal operands and results as zeros.
    void (*emit_flushing_mode)(Codegen *g);
} HostTarget;
