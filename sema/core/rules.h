// What a dialect adds to the language that it extends. sema/cuda/ and sema/opencl/ each fill in one table,
// and the rest of sema knows them by nothing else. Any member may be left out.
#pragma once

#include "sema/core/scope.h"

typedef struct Candidate Candidate;
typedef struct Resolution Resolution;

// How well a function suits a call from the current context. Without the rule, all are PREFER_NATIVE.
typedef enum Preference {
    PREFER_NEVER,
    PREFER_WRONG_SIDE,
    PREFER_HOST_DEVICE,
    PREFER_SAME_SIDE,
    PREFER_NATIVE,
} Preference;

typedef struct Rules {
    void (*unit_started)(Sema *sema);
    void (*unit_finished)(Sema *sema); // the program's roots are listed, and may be changed

    // ---- Types ----
    Type *(*builtin_type)(Sema *sema, Identifier *name); // once lookup has failed; or null
    Type *(*specified_type)(Sema *sema, Type *type, const SyntaxSpecifiers *specifiers);
    Type *(*pointee_type)(Sema *sema, Type *written);

    // ---- Declarations, each hook in the order of its moment ----
    // Any function, a lambda's or an implicit one too, once it has its attributes. `name` may be null, and so
    // may the type of the function that stands for a template.
    void (*function_made)(Sema *sema, Decl *function, const Token *name);
    void (*builtin_made)(Sema *sema, Decl *function);
    // A function, a variable, a parameter or a field as written, before it meets earlier declarations.
    void (*declared)(Sema *sema, Decl *decl, const SyntaxSpecifiers *specifiers);
    // Whether two functions of one name and signature are the same. Reports a clash.
    bool (*is_redeclaration)(Sema *sema, Decl *later, Decl *earlier);
    void (*definition_unmatched)(Sema *sema, const Decl *function, Scope *home); // after the error
    void (*specialization_matched)(Sema *sema, const Decl *written, const Decl *instance);
    void (*function_typed)(Sema *sema, Decl *function);                   // and merged, or instantiated
    void (*member_settled)(Sema *sema, Decl *function, DeclList callees); // a defaulted one
    void (*initializer_walked)(Sema *sema, Decl *variable, ExprList arguments);
    void (*variable_defined)(Sema *sema, Decl *variable, bool has_written_initializer);

    // ---- Overloads ----
    Preference (*preference)(Sema *sema, const Decl *function); // the last tie-breaker
    bool (*is_out_of_reach)(Sema *sema, const Decl *function);  // for the address of an overload set
    // Why a candidate that C++ finds viable is not, or null. Only a resolution that explains reads it.
    const char *(*candidate_obstacle)(Sema *sema, const Resolution *resolution, Candidate *candidate);
    void (*exclude_candidates)(Sema *sema, Resolution *resolution); // before they are ranked
    // Whether the dialect takes over the report of a failure, with the resolution's `refusals` as its notes.
    bool (*defers_failure)(Sema *sema, const Resolution *resolution, const char *message);
    // In C, among the declarations of an `overloadable` function; null after an error.
    Decl *(*choose_overloadable)(Sema *sema, DeclList functions, ExprList arguments, Location location);

    // ---- Uses ----
    void (*function_used)(Sema *sema, Decl *function, Location location); // named or called, evaluated or not
    void (*function_called)(Sema *sema, Decl *function, Location location); // other than by a launch
    void (*variable_used)(Sema *sema, Decl *variable, Location location);   // one with static storage
    void (*object_accessed)(Sema *sema, const Expr *glvalue, bool is_write);
    // What needs the host's run time or stack: a keyword such as "throw", a builtin, "variable-length array".
    void (*feature_used)(Sema *sema, const char *feature, Location location);

    // ---- Expressions ----
    Expr *(*walk_launch)(Sema *sema, const SyntaxExpr *syntax);
    // These two give null if the form, or the name, is not the dialect's own.
    Expr *(*walk_cast)(Sema *sema, Type *type, const SyntaxExpr *syntax);
    Expr *(*call_undeclared)(Sema *sema, Identifier *name, ExprList arguments, Location location);
    Expr *(*expression_walked)(Sema *sema, Expr *expr); // gives it back, or another in its place
    // These two report why not. The first is asked of the pointers' targets.
    bool (*pointer_converts)(Sema *sema, Type *from, Type *to, bool is_cast, Location location);
    bool (*scalar_widens)(Sema *sema, Type *scalar, const Type *vector, Location location);
    bool (*tolerates_narrowing)(Sema *sema, const Decl *function); // even of a constant, in its body

    // ---- Lambdas and statements ----
    void (*number_closure)(Sema *sema, Decl *closure, const Token *body); // in place of the ABI's count
    void (*captured)(Sema *sema, Decl *closure, const Capture *capture);
    // What a lambda names instead of capturing this local variable; or null.
    Decl *(*fixed_referent)(Sema *sema, const Decl *variable);
    void (*asm_walked)(Sema *sema, Asm *assembly, Location location);
    bool (*skips_body)(Sema *sema, const Decl *function);   // which is then taken to be empty
    bool (*ignores_body)(Sema *sema, const Decl *function); // so nothing in it earns a warning

    // A dependent operator sees all the functions of the namespaces around it, wherever they are declared.
    bool binds_operators_late;

    // ---- What C allows, and the dialect doesn't ----
    bool needs_prototypes;    // `()` means no parameters, and a call declares nothing
    bool refuses_mismatches;  // of a `return` and its function, and of the pointers in `?:`
    bool has_strict_vectors;  // no mixed signs, reinterpreting casts, short braces or `scalar << vector`
    bool has_one_signed_char; // which is `char`
    bool has_own_formats;     // -Wformat doesn't know its printf's
} Rules;

// Calls a hook if the dialect has it. The second gives its answer, or else `otherwise`.
#define apply_rule(sema, hook, ...) ask_rule(sema, (void)0, hook, __VA_ARGS__)
#define ask_rule(sema, otherwise, hook, ...) \
    ((sema)->rules.hook ? (sema)->rules.hook(sema, __VA_ARGS__) : (otherwise))
