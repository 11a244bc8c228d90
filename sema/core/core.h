// The state of the walk that turns syntax into the typed tree, how it reports errors, and a dialect's rules.
#pragma once

#include "frontend/base/base.h"
#include "frontend/parser/parser.h"
#include "frontend/source/source.h"
#include "sema/core/names.h"
#include "sema/core/parsed.h"
#include "sema/core/rules.h"
#include "sema/core/scope.h"
#include "sema/tree/tree.h"

// The peers name these of each other's, without including each other's headers.
typedef struct Declaring Declaring;
typedef struct Header Header;
typedef struct OutsideDefinition OutsideDefinition;
typedef struct Pattern Pattern;
typedef struct Suspension Suspension;
typedef struct Template Template;
typedef struct Templating Templating;

// How something depended on template parameters where it was written ([temp.dep]).
typedef enum Dependence {
    DEPENDS_ON_VALUE = 1 << 0,
    DEPENDS_ON_TYPE = 1 << 1,
    DEPENDENCE_IS_KNOWN = 1 << 2, // without it, whatever a template declares counts as dependent
} Dependence;

typedef enum SMALL Progress { NOT_STARTED, IN_PROGRESS, FINISHED } Progress;

// A template argument as written: an expression waits for its parameter's type.
typedef struct Argument {
    Type *type;
    Expr *value;
    Location location;
    bool may_be_injected; // written as the bare name of its own template
    uint32_t element;     // its place in a pack
} Argument;
typedef LIST(Argument) ArgumentList;
enum { FEW_ARGUMENTS = 8 }; // for a list that starts on the stack

// Why an expression is not constant, for a note.
typedef struct EvaluationFailure {
    Location location;
    const char *reason;
} EvaluationFailure;

// While a trial is open, an error only marks it failed: SFINAE, type traits.
typedef struct Trial {
    bool failed;
    bool wants_reason;
    const char *reason; // the first error's text
    struct Trial *outer;
} Trial;

typedef enum Usage {
    USAGE_EVALUATED,
    USAGE_CONSTANT,    // a template argument, an array bound: evaluated, but only by the compiler
    USAGE_UNEVALUATED, // sizeof, decltype, noexcept
} Usage;

// Where the walk stands. An instantiation saves it, and starts from a fresh one.
typedef struct Context {
    Scope *scope;
    Decl *owner;       // the namespace, class or function whose rights of access apply
    Decl *function;    // whose body or signature this is, or null
    Decl *initialized; // the variable with static storage whose initialiser this is, or null
    struct Body *body; // null outside a function body
    Type *this_type;   // the class, as qualified, that `this` would point to; or null
    Decl *this_holder; // the variable that holds `this`, if it isn't the function's own
    Trial *trial;
    Location call_site; // of the outermost call whose default argument this is, or 0
    Usage usage;
    bool is_extern_c;
    bool ignores_access;
    bool checks_access;      // of types, though this is no body
    bool is_binding;         // a template is being read without its arguments
    ExprList *array_lengths; // where a variable-length array leaves the assignment of its length; or null
} Context;

// One step in the chain of instantiations that led here.
typedef struct Activity {
    Decl *decl;
    Location location;
    unsigned depth;
    struct Activity *outer;
    struct Activity *lasting; // its copy in the arena, once one is needed
} Activity;

// Something that is used, and so to be defined by the end of the unit. For a class this means its vtable.
typedef struct Wanted {
    Decl *decl;
    Location location;
    Activity *activity;
} Wanted;

// The declarations of system headers that have not been walked in their place; see lookup/postponed.c.
typedef struct Backlog {
    struct Postponed *latest;
    struct Postponed *due; // those whose names have been sought, in the order of the file
    const Token *horizon;  // the start of the one that is being walked, or null
    unsigned depth;
} Backlog;

struct Sema {
    Unit *unit;
    Arena *arena;
    Arena *scratch; // for what codegen never sees
    const Dialect *dialect;
    Rules rules;
    TypeTable *types;
    Names names;
    Program *program;
    Context context;
    Activity *activity;
    Backlog backlog;
    Decl *global; // the namespace
    Type *va_list_record;
    Type *unnamed_alignment_type; // std::align_val_t, if it was needed before any header declared it
    Expr *invalid;
    DeclList definitions; // every function and variable with static storage whose definition was analysed
    LIST(Wanted) wanted;
    DeclList aliases; // defined by the attribute

    DeclList dynamic_classes;
    Map c_symbols;         // the functions and variables with C linkage, by name
    Map parsed;            // see parsed.h
    Map signatures;        // a hash of the name and parameters of each function that was ever bound
    Map parameter_objects; // by the VALUE of class type that each holds
    Map derived_hosts;     // for each friend, the classes with bases that befriend it
    Map local_counts;      // for discriminators
    unsigned depth;        // of the walk's recursion
    unsigned evaluation_depth;
    unsigned dependence; // of what has been walked; see dependence_begin
    struct Binder *binder;
    bool notes_are_dropped;
    struct Builtins *builtins;
    struct CudaState *cuda;
    struct OpenclState *opencl;
};

// Formats take %s, %d (int), %u (uint64_t), %T (Type), %E (Expr: its type in quotes, by its typedef if it has
// one), %I (Identifier), %D (Decl: its name with template arguments), %Q (Decl: qualified) and %%. An error
// in a trial costs no formatting. Outside one it is followed by the chain of instantiations.
void sema_error(Sema *sema, Location location, const char *format, ...);
void sema_note(Sema *sema, Location location, const char *format, ...);
void sema_warning(Sema *sema, Warning warning, Location location, const char *format, ...);
const char *sema_format(Sema *sema, const char *format, ...);
// Reports, and returns an expression of the error type, about which nothing more is said.
Expr *expr_error(Sema *sema, Location location, const char *format, ...);
Expr *expr_invalid(Sema *sema);

void trial_begin(Sema *sema, Trial *trial);
bool trial_end(Sema *sema, Trial *trial); // true if there was no error

// These enclose the walk of something, and the second says how that was dependent.
static inline unsigned dependence_begin(Sema *sema) {
    unsigned outer = sema->dependence;
    sema->dependence = 0;
    return outer;
}
static inline unsigned dependence_end(Sema *sema, unsigned outer) {
    unsigned own = sema->dependence;
    sema->dependence |= outer;
    return own;
}
// The same, for what passes on any dependence as this kind.
static inline unsigned dependence_end_as(Sema *sema, unsigned outer, Dependence kind) {
    if (sema->dependence) sema->dependence = kind;
    return dependence_end(sema, outer);
}

static inline Type *basic_type(const Sema *sema, TypeKind kind) { return sema->types->basic[kind]; }
static inline bool is_invalid(const Expr *expr) { return expr->type->kind == TYPE_ERROR; }
static inline Preference preference_for(Sema *sema, const Decl *function) {
    return ask_rule(sema, PREFER_NATIVE, preference, function);
}
static inline bool trial_has_failed(const Sema *sema) {
    return sema->context.trial && sema->context.trial->failed;
}
static inline Parser sema_parser(Sema *sema, const Token *token) {
    return parser_at(sema->unit, sema, token);
}
