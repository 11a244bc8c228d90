// Types and template arguments. All are canonical and interned, so two are the same if their addresses are.
#pragma once

#include "frontend/lex/lex.h"

typedef struct Decl Decl;
typedef struct Type Type;
typedef LIST(Type *) TypeList;

typedef enum TypeKind {
// The `count` of these, unless it is 0, limits the alignment of gcc's vectors of them.
#define BASIC_TYPE(name, spelling, size, class, rank, code) TYPE_##name,
#include "sema/tree/basic_types.def"
#undef BASIC_TYPE
    TYPE_COMPLEX,          // of `base`
    TYPE_VECTOR,           // `count` elements of `base`; three take the room of four
    TYPE_POINTER,          // to `base`
    TYPE_LVALUE_REFERENCE, // to `base`
    TYPE_RVALUE_REFERENCE, // to `base`
    TYPE_MEMBER_POINTER,   // to a `base` in the class `other`
    // Of `base`. The length is `count`, or ARRAY_UNBOUNDED; or it is held at run time by the size_t variable
    // `decl`; or it is the dependent value `other`.
    TYPE_ARRAY,
    // Takes `list` and returns `base`. `count` holds FunctionFlags, `other` a dependent noexcept operand.
    TYPE_FUNCTION,
    TYPE_RECORD, // `decl`
    TYPE_ENUM,   // `decl`
    TYPE_HANDLE, // an OpenCL image, sampler or event, spelt `name`: 64 bits whose meaning `count` gives

    // Template arguments that are not types.
    // Of type `base`: the integer `count`, or the address of `decl`, or a null pointer. The upper half of a
    // 128-bit integer is the VALUE `other`, unless it only extends the sign. A floating number is the bits of
    // its Quad, in the same two halves. A class or an array has its parts in `list`, less any zeros at its
    // end; a union has one, for the field `decl`.
    TYPE_VALUE,
    TYPE_TEMPLATE, // the class or alias template `decl`
    TYPE_PACK,     // the arguments in `list`

    // These occur only in the signatures of templates, and so reach only the mangler.
    // `auto`; `decltype(auto)` if `count` is 1; the deduced class template `decl`. The concept `other`, if
    // set, must hold for what is deduced and `list`.
    TYPE_AUTO,
    // Template parameter number `count`, be it a type, a value or a template. Its depth, `variant`, counts
    // the templates around its own that have no arguments.
    TYPE_PARAMETER,
    TYPE_SPECIALIZATION, // the template `base` (TEMPLATE, PARAMETER or MEMBER) applied to `list`
    TYPE_MEMBER,         // `typename base::name`
    TYPE_DECLTYPE,       // of the term `base`, which is in parentheses if `count` is 1
    TYPE_EXPANSION,      // `base...`
    TYPE_TERM,           // a dependent expression: see TermKind

    // The types of expressions that sema has yet to resolve. They never reach the typed tree.
    TYPE_OVERLOADS,
    TYPE_BRACES,
} TypeKind;

enum { ARRAY_UNBOUNDED = -1, BASIC_TYPE_COUNT = TYPE_COMPLEX };

typedef enum Qualifier {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_RESTRICT = 1 << 2,
    QUALIFIER_ATOMIC = 1 << 3,
    QUALIFIER_CV = QUALIFIER_CONST | QUALIFIER_VOLATILE,
    // OpenCL's address spaces; at most one is set. Every pointer is still lowered as a generic one.
    QUALIFIER_GLOBAL = 1 << 4,
    QUALIFIER_LOCAL = 1 << 5,
    QUALIFIER_CONSTANT = 1 << 6,
    QUALIFIER_GENERIC = 1 << 7,
    QUALIFIER_PRIVATE = 1 << 8,
    QUALIFIER_SPACES = 0x1f << 4,
} Qualifier;

typedef enum FunctionFlag {
    FUNCTION_CONST = QUALIFIER_CONST,
    FUNCTION_VOLATILE = QUALIFIER_VOLATILE,
    FUNCTION_LVALUE = 1 << 2, // the ref-qualifiers
    FUNCTION_RVALUE = 1 << 3,
    FUNCTION_VARIADIC = 1 << 4,
    FUNCTION_NOEXCEPT = 1 << 5,
    FUNCTION_NO_PROTOTYPE = 1 << 6, // C's `int f()`
} FunctionFlag;

// The `count` of a TYPE_VECTOR is its length; this marks, in `variant`, the kind with swizzles.
enum { VECTOR_GNU, VECTOR_OPENCL };

// The `variant` of a TYPE_TERM. Operands are in `list`, and each is a TERM, a VALUE, a PARAMETER or an
// EXPANSION unless it is said to be a type.
typedef enum TermKind {
    // `base::name<other>`; the class `base` and the PACK `other` may be null. `decl` is the namespace that
    // qualifies it, or else the variable template or the concept that it names. A destructor's or a
    // conversion
    // function's type is in `list`. `count` is 1 for a callee in parentheses.
    TERM_NAME,
    TERM_ENTITY,   // the variable or function `decl`
    TERM_ARGUMENT, // function parameter number `count`; `other`, if set, counts the parameter lists around
                   // its own
    TERM_THIS,
    TERM_LITERAL, // spelt `name`; integers are VALUEs instead
    TERM_PREFIX,  // `count` is the operator's TokenKind: also sizeof, alignof, noexcept and throw
    TERM_POSTFIX, // `count` is `++` or `--`
    TERM_BINARY,  // `count` is the operator; `[` is a subscript, and `.` and `->` have a NAME on the right
    TERM_CONDITIONAL,
    TERM_CALL,   // the callee, then the arguments
    TERM_CAST,   // to `base`; `count` is the keyword, or `(` or `{` for the other spellings
    TERM_NEW,    // of `base`, with the placement in the PACK `other`; `count` holds AllocationFlags
    TERM_DELETE, // `count` holds AllocationFlags
    TERM_BRACES,
    TERM_OF_TYPE,   // `count` is sizeof, alignof or typeid, applied to the type `base`
    TERM_PACK_SIZE, // `sizeof...`
    TERM_FOLD,  // `count` is the operator; a null operand is the `...`; `other` is set if the pack is before
                // it
    TERM_OTHER, // what `name` says, such as a builtin or a requirement, of types and terms
} TermKind;

typedef enum AllocationFlag {
    ALLOCATION_GLOBAL = 1 << 0,
    ALLOCATION_ARRAY = 1 << 1,
    ALLOCATION_PARENTHESES = 1 << 2, // around the initialiser
    ALLOCATION_BRACES = 1 << 3,
} AllocationFlag;

struct Type {
    uint8_t kind; // a TypeKind
    uint8_t variant;
    uint16_t qualifiers; // an array has those of its element
    bool is_dependent;
    uint32_t hash;
    Type *unqualified; // itself if there are no qualifiers
    Type *base;
    Type *other;
    Decl *decl;
    Identifier *name;
    int64_t count;
    TypeList list;
};

// What interns the types of one unit. Not for use from two threads, so codegen creates no types.
typedef struct TypeTable {
    Arena *arena;
    Type **slots;
    uint32_t *hashes; // of each slot's type, so that a probe need not visit it; 0 if there is none
    uint32_t count;
    uint32_t capacity;
    Type *basic[BASIC_TYPE_COUNT];
    Type *wide_character; // wchar_t, or the integer type that C has in its place
} TypeTable;

void type_table_start(TypeTable *types, Arena *arena, const Dialect *dialect);
// The one unqualified type with these fields.
Type *type_intern(TypeTable *types, Type shape);
Type *type_with_qualifiers(TypeTable *types, Type *type, unsigned qualifiers); // replaces them
Type *type_qualified(TypeTable *types, Type *type, unsigned qualifiers);       // adds them
Type *type_pointer(TypeTable *types, Type *pointee);
Type *type_reference(TypeTable *types, Type *referent, bool is_rvalue); // collapses references
Type *type_array(TypeTable *types, Type *element, int64_t length);
Type *type_function(TypeTable *types, Type *result, TypeList parameters, unsigned flags);
Type *type_vector(TypeTable *types, Type *element, int64_t length, int variant);
// A machine's own vector or half, which is like the plain one but another type.
Type *type_named(TypeTable *types, const Type *plain, Identifier *name);
Type *type_value(TypeTable *types, Type *type, int64_t value);
Type *type_pack(TypeTable *types, TypeList elements);
// Arrays and functions become pointers, and qualifiers are dropped.
Type *type_decayed(TypeTable *types, Type *type);

bool type_is_integer(const Type *type);      // with bool and the character types, without enums
bool type_is_integral(const Type *type);     // an integer or an enum
bool type_is_signed(const Type *type);       // looks through enums
bool type_is_floating(const Type *type);     // real ones only
bool type_is_storage_half(const Type *type); // Arm's __fp16, which is computed as a float
bool type_is_arithmetic(const Type *type);   // an integer, a floating or a complex type
bool type_is_scalar(const Type *type);       // also enums, pointers, member pointers and nullptr_t
bool type_is_reference(const Type *type);
bool type_is_method_pointer(const Type *type);
bool type_is_variable_length(const Type *type);   // its size is known only at run time
bool type_is_variably_modified(const Type *type); // such an array is somewhere in it
int type_rank(const Type *type);                  // orders the integers, and above them the floating types
FloatFormat type_float_format(const Type *type);  // of a floating type

Bits value_bits(const Type *value); // of a VALUE that is an integer or a floating number
Quad value_as_floating(const Type *value);

Type *type_without_reference(Type *type);
Type *type_element(Type *type);    // beneath all array levels
Type *type_underlying(Type *type); // of an enum; any other type is returned unqualified
// The function that destroys an object of this type, or each element of it; null if that is trivial.
Decl *type_destructor(Type *type);

// For complete types of fixed size. A reference takes the room of a pointer; void and functions count as 1.
uint64_t type_size(const Type *type);
uint32_t type_alignment(const Type *type);
