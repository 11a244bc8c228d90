// What the parts of codegen offer each other.
//
// A *value* is an LLVMValueRef of llvm_value_type(): bool is i1, a complex number or a pointer to a member
// function is a struct of two, a reference is a pointer, void is null. Records and arrays are never values;
// they are built in a Place. Every pointer is generic, and records are addressed by byte offsets.
#pragma once

#include "codegen/lower/lowering.h"

typedef enum PlaceKind { PLACE_OBJECT, PLACE_BIT_FIELD, PLACE_SWIZZLE, PLACE_CHOICE } PlaceKind;

// An address with its facts. For a swizzle, `pointer` and `align` are those of the whole.
typedef struct Place {
    LLVMValueRef pointer;
    Type *type; // its qualifiers say whether it is volatile or atomic
    uint32_t align;
    uint8_t kind;     // a PlaceKind
    bool may_alias;   // its type says nothing about what else it may be
    bool is_base;     // a base subobject that is being initialised
    bool may_overlap; // others may live in its tail padding
    Type *whole;      // the vector that it is part of, or the outermost record that it is known to be in
    union {
        uint64_t offset; // of an OBJECT within `whole`
        const Swizzle *swizzle;
        const struct Choice *choice;
        struct {
            uint16_t shift; // from the lowest bit at `pointer`
            uint16_t width;
            uint16_t storage_bits; // how much is read and written
        };
    };
} Place;

// ---- types.c ----

LLVMTypeRef llvm_value_type(Codegen *g, const Type *type);
LLVMTypeRef llvm_memory_type(Codegen *g, const Type *type); // bool is i8, a record an array of bytes
bool is_built_in_place(const Type *type);                   // a record or an array
Type *codegen_basic_type(Codegen *g, TypeKind kind);
// Whether it is a long double on a target that lacks them.
bool is_demoted_to_double(const Codegen *g, const Type *type);
FloatFormat computed_format(const Codegen *g, const Type *type); // of a floating type, on this target

// ---- place.c ----

Place place_at(LLVMValueRef pointer, Type *type); // naturally aligned
Place place_offset(Codegen *g, Place whole, uint64_t offset, Type *type);
Place place_field(Codegen *g, Place record, const Decl *field);
Place place_temporary(Codegen *g, Type *type); // a new slot in the function's frame
LLVMValueRef emit_byte_offset(Codegen *g, LLVMValueRef pointer, LLVMValueRef offset);
LLVMValueRef emit_load(Codegen *g, Place place);
void emit_store(Codegen *g, Place place, LLVMValueRef value);
void emit_copy(Codegen *g, Place to, Place from); // the bytes of `to.type`
void emit_zero(Codegen *g, Place place);          // zero-initialises
// Between a value and its llvm_memory_type().
LLVMValueRef emit_to_memory(Codegen *g, LLVMValueRef value, const Type *type);
LLVMValueRef emit_from_memory(Codegen *g, LLVMValueRef value, const Type *type);
uint32_t alignment_at_offset(uint32_t align, uint64_t offset);
uint64_t place_size(Place place); // of the bytes that are the object's alone
Place place_element(Codegen *g, Place first, LLVMValueRef index);
// What a bit-field holds after `value` was stored in it; the value itself for any other place.
LLVMValueRef emit_as_stored(Codegen *g, Place place, LLVMValueRef value);

// ---- features.c: what of the host's processor a function may use ----

static inline bool has_own_features(const Decl *function) {
    return function && function->values && function->values->target;
}
FeatureSet function_features(Codegen *g, const Decl *function); // for null, those of the command line
void function_add_features(Codegen *g, const Decl *decl, LLVMValueRef function);
// Reports it if the current function lacks what `user` needs.
bool require_features(Codegen *g, FeatureSet needed, const char *user, Location location);

// ---- alias.c ----

void alias_start(Codegen *g);
void alias_tag_access(Codegen *g, LLVMValueRef instruction, Place place);
void alias_tag_vtable_pointer(Codegen *g, LLVMValueRef instruction);

// ---- Expressions ----

LLVMValueRef emit_value(Codegen *g, const Expr *expr); // of a prvalue that is no record or array
Place emit_place(Codegen *g, const Expr *expr);        // of a glvalue; a prvalue is put in a temporary
// Initialises an object of any type from a prvalue, or a reference from a glvalue.
void emit_initialize(Codegen *g, Place place, const Expr *expr);
void emit_discarded(Codegen *g, const Expr *expr);
LLVMValueRef emit_convert(Codegen *g, LLVMValueRef value, Type *from, Type *to); // as EXPR_CONVERT
LLVMValueRef emit_size_of(Codegen *g, const Type *type); // an i64; also for variable-length arrays
Place variable_place(Codegen *g, const Decl *variable);  // of the variable itself, even if it is a reference

// The hook for EXPR_BUILTIN, in expr/builtin.c. Returns the value, or the address for a glvalue. If the
// result is a record, it initialises `*destination`, which is otherwise null.
LLVMValueRef emit_builtin(Codegen *g, const Expr *expr, const Place *destination);

// ---- frame.c: control flow ----

LLVMBasicBlockRef block_create(Codegen *g);
// Goes on in `block`. If the current block is still open, it falls through.
void block_enter(Codegen *g, LLVMBasicBlockRef block);
// These two end the current block. What is emitted before the next block_enter is dead, but harmless.
// emit_jump returns the block that it left, for a phi, or null if that was dead and so has no such edge.
LLVMBasicBlockRef emit_jump(Codegen *g, LLVMBasicBlockRef target);
void emit_unreachable(Codegen *g);
LLVMValueRef current_function(Codegen *g);
const Decl *current_function_decl(Codegen *g); // null in a function that codegen made up

// Starts and ends the body of a function that codegen makes up. They may be nested in another body.
// An open last block returns void.
void frame_begin(Codegen *g, LLVMValueRef function);
void frame_end(Codegen *g);

// ---- call.c ----

// Calls a C function that doesn't throw, under the target's convention. An argument or a result that is
// a record is given by its address.
LLVMValueRef emit_library_call(Codegen *g, const char *name, Type *result, Type **types,
                               LLVMValueRef *arguments, unsigned count);
// A call, or an invoke if an exception would need anything done.
LLVMValueRef emit_throwing_call(Codegen *g, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                                unsigned count);
const Signature *function_signature(Codegen *g, const Decl *function);

// ---- asm.c ----

// What differs between the assemblers. Both take gcc's syntax and give LLVM's.
typedef struct AsmDialect {
    // LLVM's spelling of the constraint letter at `*letter`, which it may advance; null to keep the letter.
    const char *(*translate_constraint)(const char **letter);
    const char *implied_clobbers; // or null
    const char *memory_letters;   // the constraints that stand for memory; null for the usual ones
    const char *
        register_prefixes; // pairs of letters: gcc's at the start of a numbered register, and LLVM's; or null
    bool is_for_host;      // an operand may have a modifier, and a `%` before a name must be doubled
    bool has_alternatives; // `{a|b}` chooses by syntax
} AsmDialect;

LLVMValueRef emit_inline_asm(Codegen *g, const Stmt *statement, const AsmDialect *dialect); // gives the call

// ---- Globals. Naming one is what gets it emitted. ----

// A function may be replaced while bodies are emitted: ask again rather than keep the result.
LLVMValueRef global_function(Codegen *g, const Decl *function);
// A new internal function, with the attributes that every definition gets.
LLVMValueRef global_helper_function(Codegen *g, const char *name, LLVMTypeRef type);
LLVMValueRef global_variable(Codegen *g, const Decl *variable); // in its own address space
LLVMValueRef global_variable_if_emitted(Codegen *g, const Decl *variable);
LLVMValueRef global_constant(Codegen *g, LLVMValueRef contents, unsigned align); // private and read-only
const char *global_symbol_name(Codegen *g, const Decl *decl); // before any hook of the target renames it
void global_keep(Codegen *g, LLVMValueRef global);            // llvm.used
void global_add_constructor(Codegen *g, LLVMValueRef function, unsigned priority); // 0 is the default
void global_add_destructor(Codegen *g, LLVMValueRef function, unsigned priority);

// ---- constant.c ----

LLVMValueRef constant_as_value(Codegen *g, const Constant *constant, Type *type);
// Of some LLVM type that has the right bytes.
LLVMValueRef constant_in_memory(Codegen *g, const Constant *constant, Type *type);
LLVMValueRef constant_floating(Codegen *g, Quad value, const Type *type);
LLVMValueRef llvm_integer(LLVMTypeRef type, Bits value);
bool type_zero_is_all_zero_bits(const Type *type);  // false where a pointer to a data member is -1
LLVMValueRef constant_zero(Codegen *g, Type *type); // as constant_in_memory
LLVMValueRef constant_string(Codegen *g, const StringLiteral *string, const Type *array);
LLVMValueRef constant_byte_offset(Codegen *g, LLVMValueRef pointer, int64_t offset);
