// Implicit conversion sequences, overload resolution and initialisation.
#pragma once

#include "sema/core/core.h"

// ---- Conversions ----

typedef enum Rank { RANK_EXACT, RANK_PROMOTION, RANK_CONVERSION, RANK_USER, RANK_ELLIPSIS, RANK_NONE } Rank;

// All that [over.ics.rank] asks about a conversion. For a user-defined one, `second_rank` and what follows
// describe the standard conversion after the function.
typedef struct Conversion {
    Rank rank;
    Rank second_rank;
    Decl *function;
    Type *from;
    Type *to; // the referent, for a reference
    bool binds_reference;
    bool binds_rvalue_reference;
    bool is_plain_object; // the object of a member function without a ref-qualifier
    bool is_ignored;      // the object of a static member function
    bool makes_initializer_list;
    bool adjusts_qualifiers; // or drops a noexcept
    uint32_t
        array_length;   // of the array that a list initialises, doubled, and 1 more if it has no bound; or 0
    bool is_deprecated; // from a string literal to a pointer that could change it
} Conversion;

Conversion standard_conversion(Sema *sema, const Expr *from, Type *to);
Conversion implicit_conversion(Sema *sema, Expr *from, Type *to, bool allows_user);
bool is_reference_related(Sema *sema, Type *referent, Type *from);
bool is_reference_compatible(Sema *sema, Type *referent, Type *from);
bool is_unscoped_integral(const Type *type);
Type *promoted_type(Sema *sema, Type *type);
// The conversion functions of a class and its bases that no derived class hides.
DeclList visible_conversions(Sema *sema, Decl *record);
// The best conversion function whose result the reference binds directly.
Candidate *find_reference_conversion(Resolution *resolution, Expr *from, Type *reference, bool is_direct);

// ---- Overload sets ----

// An EXPR_OVERLOADS. Its `left`, if set, is the object.
typedef struct Overloads {
    Identifier *name;
    Lookup lookup;
    ArgumentList *written; // template arguments, or null
    const Token *horizon;  // as a Resolution's
    bool is_qualified;
    bool is_address;     // after `&`
    bool implies_object; // a member that is named without one
} Overloads;

Expr *expr_overloads(Sema *sema, Identifier *name, const Lookup *lookup, Expr *object, Location location);
// The function in the set that has the type wanted (a function, pointer, reference or member pointer); with
// no type, the only one. Null if there is none.
Decl *select_overload(Sema *sema, const Expr *overloads, Type *wanted);
Expr *overload_as_value(Sema *sema, Expr *overloads, Decl *function);

// ---- Resolution ----

typedef struct Candidate {
    Decl *function; // null for a built-in operator
    Access access;
    Decl *holder;            // the class in which it was found, or null
    Type *operands[2];       // of a built-in operator
    Decl *surrogate;         // the conversion to a function pointer, through which it is called
    Conversion *conversions; // for the object, if there is one, and each argument
    Conversion result;       // of a conversion function
    bool is_excluded;        // by the dialect, in favour of another
    bool needs_permission;   // for one of its conversions
    bool is_last_resort;     // the dialect takes it only if the others leave no best one
    bool takes_left_operand; // as its object
    bool is_rewritten;       // [over.match.oper]/3.4: it is `<=>` or `==`, in the place of another operator
    bool is_reversed; // and takes the operands in the other order; `conversions` are in the written one
    bool is_invoker;  // of a generic lambda: `function` is what the closure converts to
} Candidate;

typedef struct Refusal {
    Location location;
    const char *text;
    bool in_system_header;
    bool is_for_count; // of the arguments
} Refusal;

// What is being called, and the viable candidates so far.
typedef struct Resolution {
    Sema *sema;
    Location location;
    Expr *object; // or null
    ExprList arguments;
    const ArgumentList *written;
    const Token *horizon; // the arguments find no function that comes later; null if the call was dependent
    bool is_operator;     // `arguments` begin with the left operand, which members take as their object
    bool forbids_user_conversion; // for the first argument ([over.best.ics]/4)
    Decl *constructed;            // the class, among constructors
    Type *target;                 // among conversion functions
    LIST(Candidate) viable;
    bool explains;        // notes why each candidate is refused
    DeclList *considered; // gathers every candidate, if set
    bool is_ambiguous;
    bool ignores_targets;        // a function of the wrong side is still viable
    bool is_direct;              // [over.match.copy]: explicit conversions may feed a copy constructor
    bool forbids_own_conversion; // as forbids_user_conversion, but only to the class that is constructed
    bool refuses_explicit;       // a template may prove explicit only once it is deduced
    bool is_strict;              // -fpermissive doesn't apply
    bool has_perfect_candidate;  // no template could be better
    DeclList tried;              // the templates, and while it explains the functions too
    LIST(Refusal) refusals;
} Resolution;

static inline uint32_t conversion_count(const Resolution *resolution) {
    return resolution->arguments.count + (resolution->object != NULL);
}

void add_candidate(Resolution *resolution, Decl *function_or_template, Access access, Decl *holder);
void add_lookup_candidates(Resolution *resolution, const Lookup *lookup);
void add_builtin_candidate(Resolution *resolution, Type *left, Type *right);
void add_surrogate_candidate(Resolution *resolution, Decl *conversion, Type *function_type);
Candidate *best_candidate(Resolution *resolution); // null if there is none, or `is_ambiguous`
// Reports the failure, with a note for each candidate, which `gather` adds again.
void report_resolution(Resolution *resolution, const char *message,
                       void (*gather)(Resolution *, const void *), const void *source);

// ---- Calls ----

// [expr.const]/13: the value of a call of a consteval function; any other expression as it is.
Expr *immediately(Sema *sema, Expr *call);
bool check_not_immediate(Sema *sema, const Decl *function, Location location); // before its address is taken

ExprList one_expr(Sema *sema, Expr *expr);
Expr *default_value_of(Sema *sema, Decl *function, uint32_t index, Location location);
bool convert_arguments(Sema *sema, Decl *function, Type *type, ExprList *arguments, Location location);
Expr *call_result(Sema *sema, Type *result, Location location);
// Converts the arguments and adds the default ones. `object` is null unless it has `this`.
Expr *build_function_call(Sema *sema, Decl *function, Expr *object, ExprList arguments, Location location);
Expr *call_candidate(Sema *sema, const Candidate *candidate, Decl *naming_class, Expr *object,
                     ExprList arguments, Location location);
Expr *call_member(Sema *sema, Expr *object, Identifier *name, ExprList arguments, Location location);
// Calls what the arguments alone bring into view.
Expr *call_by_arguments(Sema *sema, Identifier *name, ArgumentList *written, ExprList arguments,
                        Location location);

// ---- Initialisation ----

// As an argument or `T x = value` would be.
Expr *copy_initialize(Sema *sema, Type *type, Expr *value);
// As `T x(arguments)` would be; with none, value-initialises.
Expr *direct_initialize(Sema *sema, Type *type, ExprList arguments, Location location);
Expr *initialize_from(Sema *sema, Type *type, Expr *value, bool is_direct);
Expr *initialize_with(Sema *sema, Type *type, InitializerKind kind, ExprList arguments, Location location);
Expr *default_initialize(Sema *sema, Type *type, Location location);
Expr *value_initialize(Sema *sema, Type *type, Location location);
// Copies or moves a glvalue, element by element if it is an array.
Expr *copy_object(Sema *sema, Type *type, Expr *source);
Expr *copy_elements(Sema *sema, Type *type, Expr *source,
                    bool is_direct);         // the same, or by copy-initialisation
Expr *fit_for_base(Sema *sema, Expr *value); // of a prvalue that initialises one
Expr *expr_braces(Sema *sema, ExprList elements, Location location);
Expr *expr_aggregate(Sema *sema, Type *type, Location location);
bool is_aggregate(const Type *type);
bool narrows(Sema *sema, const Type *to, Expr *value); // to another arithmetic type
void check_narrowing(Sema *sema, Type *type, Expr *value);
void extend_temporaries(Sema *sema, Expr *initializer, const Decl *variable);
// The array of which `*pointer` is an element, if that is plain to see.
Expr *subscripted_array(const Expr *pointer);
