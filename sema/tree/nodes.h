// The typed tree. Every conversion and call target is spelled out, so that its readers look nothing up.
//
// - No expression has a reference type. A name or a call whose declared type is a reference is a glvalue for
//   the referent; what initialises a reference (a variable, a field, a parameter, a result) is a glvalue.
// - A prvalue of class or array type initialises the object that its context provides ([basic.lval]).
// - Each expression that a statement, a variable or a member initialiser holds is a full-expression, and its
//   temporaries die at its end.
// - Whatever needs destroying is destroyed by type_destructor(), which sema has made ready.
#pragma once

#include "sema/tree/decl.h"

typedef enum Category { PRVALUE, LVALUE, XVALUE } Category;

typedef enum ExprKind {
    EXPR_ERROR,
    EXPR_INTEGER,        // `integer`, extended to 128 bits as its type's sign demands
    EXPR_FLOATING,       // `floating`
    EXPR_STRING,         // an lvalue array with the contents `string`
    EXPR_ZERO,           // zero-initialises any type: null pointers, and null member pointers too
    EXPR_VARIABLE,       // `decl`
    EXPR_FUNCTION,       // `decl`
    EXPR_MEMBER_POINTER, // to `decl`, in the class that declares it
    EXPR_LABEL_ADDRESS,  // of `decl`

    EXPR_MEMBER, // the field `decl` of the glvalue `left`
    // One step along `base`, a direct non-virtual base or any virtual one, of a glvalue or a pointer `left`.
    // A null pointer stays null unless `is_non_null`. Also converts member pointers between the two classes.
    EXPR_TO_BASE,
    EXPR_TO_DERIVED,
    EXPR_MEMBER_AT, // `left.*right` for a data member
    EXPR_DEREFERENCE,
    EXPR_ADDRESS, // of a glvalue, functions included
    EXPR_DECAY,   // from a glvalue array to its first element
    EXPR_LOAD,    // reads the glvalue `left`; a class or an array is copied trivially
    // Converts the prvalue `left`, as the two types imply, among arithmetic types, enums, pointers and member
    // pointers (bits unchanged), to bool, from a scalar to each element of a vector, or element by element.
    EXPR_CONVERT,
    EXPR_RELABEL,  // the same glvalue or class prvalue with other qualifiers or another category
    EXPR_BIT_CAST, // the bytes of the prvalue `left` as another type of that size
    EXPR_DISCARD,  // evaluates `left`, which is a glvalue, a scalar or void

    EXPR_UNARY, // `op` is `-`, `~` (which conjugates a complex) or `!` (of a bool, or a vector)
    // Both operands have one type, but for shifts and for pointer `+` or `-` long, with the pointer left.
    // A comparison gives bool, or for vectors signed integers that are 0 or -1.
    EXPR_BINARY,
    EXPR_LOGICAL,     // `op` is `&&` or `||`; operands and result are bool
    EXPR_COMMA,       // `left` is void
    EXPR_CONDITIONAL, // `condition` is bool; an arm may be a THROW, of type void
    // Evaluates `right` first. A class is copied trivially, and in C++ only its data_size. The result is the
    // lvalue in C++, and the value stored in C; the category says which.
    EXPR_ASSIGN,
    // left = (T)((computation)left op right), with the result as ASSIGN's, or the old value if `is_postfix`.
    // Increments come here too. Atomic if `left` is; `op` may then be `=`, and `in_reverse` swaps the
    // operands.
    EXPR_MODIFY,

    // `decl` is the function, or else `left` is a pointer to one or a pointer to a member function. The
    // `arguments` are already converted and complete, and begin with the pointer `this` if there is one.
    // A destructor may be called too. `is_virtual` dispatches through the vtable.
    EXPR_CALL,
    // Runs the constructor `decl` with `arguments` (without `this`), after zeroing if `zeroes_first`. A
    // glvalue for a class that is taken by value becomes the parameter itself. With no `decl` it is trivial
    // default initialisation, of any type, and does nothing.
    EXPR_CONSTRUCT,
    EXPR_AGGREGATE, // `aggregate`: a record, an array, a vector or a complex number
    // A glvalue for the hidden variable `decl`, initialised here from its initialiser. If its storage is
    // automatic it dies with the full-expression, or if `is_extended` with the enclosing block.
    EXPR_TEMPORARY,
    EXPR_STATEMENTS, // runs the BLOCK `statements`, and within its scope evaluates `left`, if that is set
    EXPR_BUILTIN,    // `builtin` with `arguments`
    EXPR_VA_ARG,     // `left` points to the va_list's record
    EXPR_PART,       // of the complex `left`: real if `integer` is 0; a glvalue if `left` is one
    EXPR_ELEMENT,    // `left[right]` of a vector; a glvalue if `left` is one
    EXPR_SWIZZLE,    // the lanes `swizzle` of the vector `left`; a glvalue if `left` is one

    EXPR_NEW,          // `allocation`
    EXPR_DELETE,       // destroys what `left` points to, or runs `right`; frees it with `decl`; `is_array`,
                       // `is_virtual`
    EXPR_THROW,        // initialises the exception from `left`, or rethrows if that is null
    EXPR_TYPEID,       // of the polymorphic glvalue `left`, or else of `operand_type`
    EXPR_DYNAMIC_CAST, // of the pointer or glvalue `left`; never to a base

    // Suspends the coroutine, and then evaluates `left`, which names nothing local but the awaiter `decl` and
    // the Coroutine's `frame`. It gives void, a bool that is false to go on at once, or the frame to run
    // next.
    EXPR_AWAIT,

    // Sema resolves these before they reach the tree.
    EXPR_OVERLOADS,
    EXPR_BRACES,
    EXPR_DESIGNATED,
} ExprKind;

typedef struct Element {
    // In an array, a vector or a complex, the position. In a record, a direct base's position, or the number
    // of direct bases plus a field's index. An OpenCL vector's element may be a vector, filling several.
    uint64_t index;
    Expr *value; // for an array of characters this, like any initialiser, may be a STRING of another length
} Element;

// Elements are in rising order. What they omit is zero, or in an array is initialised from `filler`.
typedef struct Aggregate {
    LIST(Element) elements;
    Expr *filler;
    Decl *position; // if set, a hidden size_t that holds the index while `filler` is evaluated
    Decl *self;     // if set, a hidden pointer that holds the address of the object
} Aggregate;

// Calls `allocator` with the size (cookie included) and then `placement`, which begins with the alignment if
// the allocator takes one. The result is checked for null if the allocator is noexcept.
typedef struct Allocation {
    Type *type;  // of the object, or of each element
    Expr *count; // a size_t, for an array
    Decl *allocator;
    Decl *deallocator; // for when initialisation throws; may be null
    ExprList placement;
    Expr *initializer; // or null; for an array an AGGREGATE, whose filler serves up to `count`
} Allocation;

typedef struct Swizzle {
    uint8_t count;
    uint8_t lanes[16];
} Swizzle;

struct Expr {
    uint8_t kind;     // an ExprKind
    uint8_t category; // a Category
    uint8_t op;       // a TokenKind: the plain operator, also for a MODIFY
    bool is_postfix : 1;
    bool is_virtual : 1;
    bool is_array : 1;
    bool is_non_null : 1;
    bool is_extended : 1;
    bool is_final : 1; // the AWAIT at a coroutine's end
    bool zeroes_first : 1;
    bool is_parenthesized : 1;
    bool is_named : 1;         // written as a name or a member access, which decltype treats apart
    bool is_null_constant : 1; // a literal 0, or `__null`
    bool in_reverse : 1; // operands go from right to left: an assignment operator's, or `index[pointer]`
    uint16_t builtin;    // a Builtin
    Location location;
    Type *type;
    Expr *left;
    Expr *right;
    Decl *decl;
    union {
        Bits integer;
        Quad floating;
        StringLiteral *string;
        const Base *base;
        Expr *condition;
        Type *computation;
        Type *operand_type;
        ExprList arguments;
        Aggregate *aggregate;
        Allocation *allocation;
        Stmt *statements;
        Swizzle *swizzle;
        struct Overloads *overloads;
        const struct SyntaxDesignator *designator;
    };
};

typedef enum SMALL StmtKind {
    STMT_EXPRESSION, // `value` is void
    STMT_VARIABLE,   // declares `decl`, of any storage; static ones are initialised on first passing
    STMT_BLOCK,      // `statements`, in a scope of their own
    STMT_IF,         // `value` is bool; `body`, and `otherwise` or null
    // Each turn declares `decl` if set, tests `value` if set, runs `body`, then evaluates `step` if set.
    STMT_LOOP,
    STMT_DO,
    STMT_SWITCH, // on the promoted `value`; `statements` lists the CASEs that lie inside `body`
    STMT_CASE,   // marks a place, for `low` to `high` or as the default
    STMT_LABEL,  // marks the place `decl`
    STMT_GOTO,   // to `decl`, or to the address `value`
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN, // `value` initialises the result, or is void, or null
    STMT_TRY,    // `body`, with CATCHes in `statements`
    // Catches `caught` (unqualified and no reference; null for `...`) and runs `body`. The hidden reference
    // `decl`, if set, is bound to the exception as a `caught`; the body declares the user's variable from it.
    STMT_CATCH,
    STMT_ASM,
    STMT_COROUTINE, // a function's whole `body`, in which a RETURN goes to the final suspension; `coroutine`
    STMT_OUTLINED,  // makes `body` a function, and evaluates `value`, which has it run; `outlined`
} StmtKind;

typedef struct AsmOperand {
    Identifier *name;
    const char *constraint;
    Expr *value; // an lvalue for an output or a memory operand; an INTEGER where a constant is demanded
} AsmOperand;

typedef struct Asm {
    const char *text;
    bool is_volatile;
    bool is_basic; // it has no colon, so `%` is plain
    LIST(AsmOperand) outputs;
    LIST(AsmOperand) inputs;
    LIST(const char *) clobbers;
    LIST(Stmt *) jumps; // a GOTO for each label of an `asm goto`
} Asm;

typedef LIST(Stmt *) StmtList;

// What [dcl.fct.def.coroutine] puts around a body. The variables are hidden ones.
typedef struct Coroutine {
    Decl *size;  // of the frame
    Decl *frame; // its address
    Expr *allocation;
    Stmt *failure; // if set, the RETURN for when the allocation gives null
    Expr *deallocation;
    DeclList copies; // one for each parameter, which from then on names its copy
    Decl *promise;
    // The caller's result is either `result` itself, or converted from `holder` by the RETURN `conversion`.
    Expr *result;
    Decl *holder;
    Stmt *conversion;
    Decl *has_started; // if the initial suspension may throw, a bool that says that it is over
    Stmt *final_suspension;
} Coroutine;

// The function takes a pointer to a record of the addresses of the variables that it shares.
typedef struct Outlined {
    Decl *function; // hidden variables for `value`: the function, the record and its size
    Decl *record;
    Decl *size;
    DeclList copies;  // initialised now, and destroyed by the function, which then runs only once
    DeclList lengths; // of variable-length arrays, whose present values it takes along
} Outlined;

enum { UNROLL_DEFAULT = 0, UNROLL_FULLY = -1 };

struct Stmt {
    StmtKind kind;
    Location location;
    Expr *value;
    Decl *decl;
    Stmt *body;
    StmtList statements;
    union {
        Stmt *otherwise;
        struct {
            Expr *step;
            int32_t unroll; // or a count, of which 1 forbids unrolling
            bool is_simd;   // its turns may run at once, and add in any order
        };
        struct {
            Expr *low; // INTEGERs of the switch's type; null for the default
            Expr *high;
        };
        Type *caught;
        Asm *assembly;
        Coroutine *coroutine;
        Outlined *outlined;
        Location end; // of a BLOCK
    };
};
