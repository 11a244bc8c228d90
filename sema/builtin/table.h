// The tables of builtins and of library functions, and what the files that check their calls share.
//
// A signature is the result and then the parameters, one letter each, with `.` last for an ellipsis:
//   v void   b bool   c char   w wchar_t   i int   l long   x long long   n __int128
//   s short   h unsigned char   t unsigned short   j unsigned   m unsigned long   y unsigned long long
//   o unsigned __int128   H _Float16   f float   d double   e long double   g __float128
//   r the real type of a family: double, or with the suffix `f` or `l` float or long double
//   z signed char   F Arm's __fp16   a a va_list, as a parameter
// A letter may follow P (pointer to), K (const), C (complex), and V with a vector's size in bytes. The result
// of a machine's builtin may depend on its arguments:
//   0, 1, 2 that argument's type   and of the first one:   E a lane, or what it points to   Q 16 bytes of it
//   L as many bytes, in long longs   M the smallest unsigned type with a bit for each lane
#pragma once

#include "sema/builtin/builtin.h"

#define LIBRARY_PREFIX "__builtin_"

typedef struct BuiltinRow BuiltinRow;

typedef struct BuiltinCall {
    Sema *sema;
    const BuiltinRow *row;
    Decl *function;
    ExprList arguments; // those that the signature names are converted
    Location location;
} BuiltinCall;

typedef Expr *BuiltinChecker(BuiltinCall *call);

struct BuiltinRow {
    const char *name;
    const char *signature;
    Builtin builtin;
    BuiltinChecker *check; // or null, if the signature says it all
    int detail;            // for the checker; without one, the expression's `op`
};

typedef struct LibraryFunction {
    const char *name;
    const char *signature;
    bool is_on_device;
    uint8_t format_index;
} LibraryFunction;

bool is_trait_name(const char *name);
const BuiltinRow *find_builtin(const char *name);
const BuiltinRow *find_atomic_builtin(const char *name);
const BuiltinRow *find_machine_builtin(Unit *unit, const char *name);
// `real` is set to the type that the name's suffix selects in a family.
const LibraryFunction *find_library_function(const char *name, TypeKind *real);
// The library's name for a function that is declared but not defined here; or null, as under -fno-builtin.
const char *library_name(const Dialect *dialect, const Decl *function);

// An EXPR_BUILTIN of the row's kind with the call's arguments; invalid if one of them is.
Expr *builtin_expr(const BuiltinCall *call, Type *type);
// These report what is wrong. Those that convert or fold an argument replace it.
bool builtin_takes(const BuiltinCall *call, uint32_t least, uint32_t most);
bool builtin_convert(BuiltinCall *call, uint32_t index, Type *type);
Expr *builtin_operand(BuiltinCall *call, uint32_t index); // as a prvalue of its own type
Expr *builtin_refuse(const BuiltinCall *call, uint32_t index, const char *wanted);
bool builtin_fold_argument(BuiltinCall *call, uint32_t index, int least, int most); // to an int
bool expr_has_effect(const Expr *expr);

BuiltinChecker check_host_only, check_object_size, check_argument_pack;
BuiltinChecker check_line, check_file, check_function, check_source_location;
