// Declared things. All declarations of one entity share one Decl.
#pragma once

#include "sema/tree/type.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Constant Constant;
typedef struct Scope Scope;
typedef LIST(Decl *) DeclList;
typedef LIST(Expr *) ExprList;

typedef enum SMALL DeclKind {
    DECL_NAMESPACE, // the global one has no parent; an unnamed one no name
    DECL_RECORD,
    DECL_ENUM,
    DECL_ENUMERATOR,
    DECL_VARIABLE, // also parameters, static members and the hidden variables that sema makes
    DECL_FIELD,
    DECL_FUNCTION,
    DECL_LABEL,
    DECL_TYPEDEF,
    DECL_TEMPLATE,
    DECL_PACK, // a function parameter pack
} DeclKind;

typedef enum SMALL Access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE, ACCESS_NONE } Access;

// Where a function runs. Outside CUDA it is TARGET_HOST, or in OpenCL TARGET_DEVICE or TARGET_GLOBAL.
typedef enum SMALL Target {
    TARGET_HOST,
    TARGET_DEVICE,
    TARGET_GLOBAL,
    TARGET_HOST_DEVICE,
    TARGET_INVALID
} Target;

// Where a variable with static storage lives. OpenCL's global, constant and local map to these.
typedef enum SMALL MemorySpace {
    SPACE_HOST,
    SPACE_DEVICE,
    SPACE_CONSTANT,
    SPACE_SHARED,
    SPACE_MANAGED
} MemorySpace;

// How a function, a variable or a class's vtable and type information appear in this object.
typedef enum Linkage {
    LINKAGE_IMPORTED,  // defined elsewhere
    LINKAGE_AVAILABLE, // defined elsewhere, but the body here may be inlined: C99 inline, extern template
    LINKAGE_INTERNAL,
    LINKAGE_ONCE, // in every object that uses it: inline, implicitly instantiated
    LINKAGE_KEPT, // the same, but even if unused: explicitly instantiated
    LINKAGE_EXPORTED,
} Linkage;

typedef enum SMALL Instantiation {
    INSTANTIATION_NONE, // not from a template, or explicitly specialised
    INSTANTIATION_IMPLICIT,
    INSTANTIATION_EXTERN,
    INSTANTIATION_EXPLICIT,
} Instantiation;

typedef enum AttributeFlag {
    ATTRIBUTE_HOST = 1 << 0,
    ATTRIBUTE_DEVICE = 1 << 1,
    ATTRIBUTE_GLOBAL = 1 << 2, // also OpenCL's `kernel`
    ATTRIBUTE_SHARED = 1 << 3,
    ATTRIBUTE_CONSTANT = 1 << 4,
    ATTRIBUTE_MANAGED = 1 << 5,
    ATTRIBUTE_GRID_CONSTANT = 1 << 6,
    ATTRIBUTE_DEVICE_BUILTIN_TYPE = 1 << 7, // device_builtin_texture_type and _surface_type
    ATTRIBUTE_PACKED = 1 << 8,
    ATTRIBUTE_WEAK = 1 << 9,
    ATTRIBUTE_USED = 1 << 10,
    ATTRIBUTE_UNUSED = 1 << 11,
    ATTRIBUTE_NORETURN = 1 << 12,
    ATTRIBUTE_NOINLINE = 1 << 13,
    ATTRIBUTE_ALWAYS_INLINE = 1 << 14,
    ATTRIBUTE_GNU_INLINE = 1 << 15,
    ATTRIBUTE_NOTHROW = 1 << 16,
    ATTRIBUTE_CONST = 1 << 17,
    ATTRIBUTE_PURE = 1 << 18,
    ATTRIBUTE_MALLOC = 1 << 19,
    ATTRIBUTE_COLD = 1 << 20,
    ATTRIBUTE_RETURNS_TWICE = 1 << 21,
    ATTRIBUTE_CONSTRUCTOR = 1 << 22,
    ATTRIBUTE_DESTRUCTOR = 1 << 23,
    ATTRIBUTE_HIDDEN = 1 << 24,
    ATTRIBUTE_MAY_ALIAS = 1 << 25,
    ATTRIBUTE_TRANSPARENT_UNION = 1 << 26,
    ATTRIBUTE_NO_UNIQUE_ADDRESS = 1 << 27,
    ATTRIBUTE_OVERLOADABLE = 1 << 28,
    ATTRIBUTE_VISIBLE = 1 << 29, // visibility("default"), which overrules -fvisibility=hidden
    ATTRIBUTE_DEVICE_BUILTIN = 1 << 30,
    ATTRIBUTE_UNSANITIZED = 1U << 31,
} AttributeFlag;

// The attributes with arguments, which few declarations have.
typedef struct AttributeValues {
    const char *symbol; // from an asm label
    const char *alias;
    const char *section;
    const char *target; // the strings of that attribute, joined by commas
    const char *nodiscard_reason;
    const char *deprecation; // its message, which may be empty; null if it isn't deprecated
    LIST(const char *) abi_tags;
    Decl *cleanup;
    bool is_unmangled;           // a namespace that the symbols of its members leave out
    int8_t commonness;           // 1 for `common`, -1 for `nocommon`
    uint32_t priority;           // of a constructor, a destructor or init_priority; 0 is the default
    uint32_t launch_bounds[3];   // threads in a block, blocks on a multiprocessor and in a cluster; or 0
    uint32_t cluster_size[3];    // from __cluster_dims__, or 0
    bool needs_cluster;          // it has __cluster_dims__, with a size or without
    uint32_t maximum_registers;  // or 0
    uint32_t work_group_size[3]; // reqd_work_group_size, or 0
    uint32_t sub_group_size;     // of a kernel that asks for one, and of the functions that follow it; or 0
    const char *kernel_hints;    // an OpenCL kernel's attributes as written, or null
    const char *type_name;       // an OpenCL parameter's, as written
    const Type *declared_type;   // and its type before a kernel's entry changes it
    uint32_t format_index;       // the printf format's position from 1, or 0
} AttributeValues;

typedef struct Base {
    Decl *record;
    Access access;
    bool is_virtual;
    bool is_dependent; // unqualified lookup passes it over
    Location location;
    uint64_t offset; // for a virtual base, valid only in `virtual_bases` of the complete object
} Base;

typedef struct Record {
    LIST(Base) bases;           // the direct ones, as written
    DeclList fields;            // with unnamed bit-fields; an anonymous struct or union is one unnamed field
    DeclList virtual_functions; // those declared here, in order, with an implicit destructor last
    Decl *destructor;           // set when it is declared; see type_destructor
    bool is_union;
    bool is_class;     // the keyword
    bool is_anonymous; // its members belong to the enclosing scope
    bool is_final;
    bool is_complete;
    bool is_dynamic; // has virtual functions or virtual bases, of its own or inherited
    bool is_polymorphic;
    bool is_abstract;
    bool is_aggregate;
    bool is_pod_for_layout;   // C++03's POD, whose tail padding is never reused
    bool is_passed_in_memory; // "non-trivial for the purposes of calls"
    bool has_trivial_destructor;
    bool deletes_arrays_with_size; // its own operator delete[] takes one; set by new[] and delete[]
    uint8_t pack;                  // from `#pragma pack`, or 0

    // Set by layout_record.
    bool is_empty;
    uint64_t size;
    uint64_t data_size; // without tail padding that others may reuse
    uint64_t base_size; // without virtual bases
    uint32_t alignment;
    uint32_t base_alignment;
    LIST(Base) virtual_bases; // direct or not, in order of construction
    struct LayoutDetail *layout;

    struct Closure *closure;  // if it is a lambda's
    Identifier *linkage_name; // of the typedef that names an unnamed one
    struct ClassState *state; // sema's own
} Record;

typedef struct Closure {
    Type *signature; // the call operator's type; with PARAMETERs if it is generic
    Decl *call;      // the operator, or its template
    Decl *context;   // the variable or field whose initialiser holds it outside any function, or null
    LIST(struct Capture) captures;
    struct LambdaState *state; // sema's own
} Closure;

typedef struct Capture {
    Decl *variable; // null for `this`
    Decl *field;
    Expr *initializer;
    bool by_reference;
    Location location;
} Capture;

typedef struct Field {
    uint32_t index;      // in the record's fields
    int32_t width;       // in bits; -1 if it is no bit-field
    uint64_t bit_offset; // set by layout_record
    bool is_mutable;
    struct Deferred *initializer; // sema's own
} Field;

typedef enum SMALL Storage { STORAGE_AUTOMATIC, STORAGE_STATIC, STORAGE_THREAD } Storage;

// An automatic variable that no statement declares gets its storage where it is first mentioned.
typedef struct Variable {
    Storage storage;
    MemorySpace space;
    bool is_parameter;
    bool is_result;  // every return in its scope returns it, so it may live in the result's place
    bool is_defined; // with static storage and neither of the next two, it is zero
    Expr *initializer;
    Constant *value; // set if the initialiser is constant: for static storage, constexpr and const integers
    Decl *previous_local; // the automatic variable that was innermost in scope where this one was declared
    Type *binding_type;   // what decltype says of a structured binding
    struct Deferred *deferred; // sema's own
} Variable;

typedef enum SMALL FunctionKind {
    FUNCTION_PLAIN, // also static members
    FUNCTION_METHOD,
    FUNCTION_CONVERSION,
    FUNCTION_CONSTRUCTOR,
    FUNCTION_DESTRUCTOR,
} FunctionKind;

// With neither `base` nor `field` the constructor delegates.
typedef struct MemberInitializer {
    const Base *base; // in the class's `virtual_bases` or `bases`
    Decl *field;
    Expr *value;
} MemberInitializer;

typedef struct Use {
    Decl *decl;
    Location location;
} Use;

typedef struct Function {
    FunctionKind kind;
    Target target;
    bool has_implicit_target;
    bool is_virtual;
    bool is_pure;
    bool is_final;
    bool is_explicit;
    bool is_deleted;
    bool is_defaulted;
    bool is_ineligible;      // a special member whose constraints fail, or lose to another's
    bool is_trivial;         // such a special member is never called: sema spells out what it does
    bool is_noexcept;        // settled for every function that is used or defined
    bool has_other_frames;   // it has a STMT_COROUTINE or a STMT_OUTLINED
    bool forwards_arguments; // by __builtin_va_arg_pack, so its body has a meaning only at a call
    uint16_t builtin;        // a Builtin, or 0
    Type *declared_type;     // as the mangler wants it: with `auto` where the result was deduced
    Decl *this_parameter;
    DeclList parameters;                  // of the definition
    LIST(MemberInitializer) initializers; // in order of execution; virtual bases come first
    Stmt *body;                           // null if there is none, or none was needed
    Stmt *handlers;              // a constructor's or destructor's function-try-block: a TRY without a body
    TypeList allowed_exceptions; // of a definition with `throw(types)`, as its handlers would name them
    DeclList overridden;         // the nearest function that it overrides along each direct base
    Decl *inherited;             // the base's constructor that this one inherits
    Decl *deallocator;           // a virtual destructor's operator delete
    LIST(Use) uses;              // the functions that its evaluated code calls or names
    struct FunctionState *state; // sema's own
} Function;

struct Decl {
    DeclKind kind;
    Access access;
    Instantiation instantiation; // also set for the members of an instantiated class
    uint8_t dependence;          // the Dependence that it had in its template; sema's own
    Location location;
    // Operators are named "operator+", "operator new[]", `operator""_x`.
    Identifier *name;
    Type *type;
    const Decl *alias; // the typedef by which its type, or its element's, was written; or null
    Decl *parent;      // a namespace, a record, an enum or a function
    Scope *scope;      // its members, if it can have any

    bool is_static : 1;    // the keyword, at namespace scope: internal linkage. Also const variables in C++
    bool is_extern_c : 1;  // its symbol is its name. Set for all of C, for `main`, and for OpenCL
    bool is_inline : 1;    // also namespaces
    bool is_constexpr : 1; // also if it is consteval
    bool is_consteval : 1;
    bool is_constinit : 1;
    bool is_nodiscard : 1;
    bool is_implicit : 1;
    bool is_used : 1;
    bool is_invalid : 1;
    bool is_pattern : 1; // it is declared by the binding pass, in terms of template parameters
    bool in_system_header : 1;
    uint32_t attributes;     // AttributeFlags
    uint32_t alignment;      // asked for, or 0
    AttributeValues *values; // or null
    // Tells apart local entities of one name, and unnamed types or lambdas of one scope: 0 for the first.
    // In CUDA a lambda's comes from its place in the source, on which both sides agree.
    uint64_t discriminator;

    Decl *template;     // the primary template that it specialises, or null
    TypeList arguments; // one for each of its parameters

    union {
        Record *record;
        Variable variable;
        Function *function;
        Field field;
        struct {
            Type *underlying;
            Type *promoted; // unless it is fixed
            DeclList enumerators;
            bool is_scoped;
            bool is_fixed;
            bool is_complete;
            Identifier *linkage_name;
        } enumeration;
        Bits enumerator;
        struct {
            bool is_defined;
            Decl *innermost_local; // as Variable.previous_local
        } label;
        struct { // a DECL_TEMPLATE; a function template's `type` is its signature
            struct Template *pattern;
            LIST(bool) takes_values; // for each parameter
        };
        DeclList pack;
    };
};

Linkage decl_linkage(const Dialect *dialect, const Decl *decl); // of a function, a variable or a record
bool decl_is_local(const Decl *decl);                           // somewhere inside a function
uint32_t bit_field_value_bits(const Decl *field); // [class.bit]/1: those beyond its type's are padding
uint32_t decl_alignment(const Decl *decl);        // of a variable or a field
bool function_has_this(const Decl *function);
