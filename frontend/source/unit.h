// What one side of one translation unit owns: its memory, spellings, locations and diagnostics.
#pragma once

#include "frontend/source/dialect.h"
#include "frontend/source/token.h"

// -ffile-prefix-map: each item is OLD=NEW.
typedef struct PrefixMaps {
    const char *const *items;
    uint32_t count;
} PrefixMaps;

// Liberties that a pragma or an attribute takes from the compiler.
typedef enum Restraint {
    RESTRAIN_CONTRACTION = 1 << 0,
    RESTRAIN_FAST_MATH = 1 << 1,
    RESTRAIN_OVERFLOW = 1 << 2,
    RESTRAIN_ALIASING = 1 << 3,
} Restraint;

// What a dialect changes in the grammar that it extends, its keywords apart.
typedef struct Grammar {
    bool has_launches;           // `kernel<<<...>>>(...)`
    bool has_space_keywords;     // `__device__` and its kin, which are spelt as attributes
    bool obeys_expanded_pragmas; // a line that macros made `#pragma ...` is a directive
    bool has_extension_pragma;   // `#pragma OPENCL EXTENSION`
    bool has_half_suffix;        // `1.0h`
    bool has_vector_literals;    // `(float2)(a, b)`
    bool lacks_identifier_lists; // K&R's
} Grammar;

// What a dialect changes in the meaning of checked code, for the evaluator and for codegen.
typedef struct Semantics {
    bool has_two_sides;        // a function may exist only on the host, or only on the device
    bool defines_conversions;  // in kernels, those from floating types to integers are PTX's `cvt`
    bool guarantees_flushing;  // an option to flush subnormal numbers is more than a permission
    bool has_loose_math;       // its library may err by a few units in the last place
    bool masks_shift_counts;   // OpenCL C 6.3j: only their low bits are used
    bool reads_const_integers; // in constant expressions
} Semantics;

// `#pragma GCC target`, which holds from a token on.
typedef struct TargetPragma {
    uint32_t first_token;
    const char *names;
} TargetPragma;

// A template's tokens are read more than once.
typedef enum Reporting {
    REPORT_ALL,
    REPORT_NEW_ERRORS, // no warning, and no second error at one place
    REPORT_NOTHING,
} Reporting;

typedef struct Unit {
    Arena *arena;  // what diagnostics need: spellings, locations and messages
    Arena *syntax; // what only the analysis needs: tokens, syntax and scopes
    Arena *tree;   // the typed tree
    Dialect dialect;
    Grammar grammar;
    Semantics semantics;
    PrefixMaps prefix_maps;
    struct IdentifierTable *identifiers;
    struct SourceMap *sources;
    struct Diagnostics *diagnostics;
    const Token *tokens;
    struct SyntaxExpr *spare_expressions; // the parser's own, chained
    struct SyntaxName *spare_names;
    LIST(TargetPragma) target_pragmas;
    unsigned restraints; // those that are asked for anywhere in it
    Reporting reporting;
    Location progress; // what is being compiled now, for the message if the compiler itself fails
} Unit;

Unit *unit_create(const Dialect *dialect);
void unit_destroy(Unit *unit);

// Most spellings fit in two words, with zeros after them, and are hashed and compared without a loop.
enum { SHORT_SPELLING = 16 };
typedef struct ShortSpelling {
    uint64_t words[2];
} ShortSpelling;

Identifier *intern_short(Unit *unit, ShortSpelling spelling, size_t length);
Identifier *intern_bytes(Unit *unit, const char *bytes, size_t length);
Identifier *intern(Unit *unit, const char *string);

// A location as the user sees it: the outermost macro use, with `#line` applied.
typedef struct Position {
    const char *file;
    uint32_t line;
    uint32_t column;
} Position;

Position location_position(Unit *unit, Location location);
// The path as it is written into the output: in __FILE__ and in debugging information.
const char *recorded_path(Unit *unit, const char *path);
// Tells apart every place in the source, each macro expansion included, and is the same on both sides.
uint64_t location_fingerprint(Unit *unit, Location location);
