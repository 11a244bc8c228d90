// Tokens as the parser sees them: one array for the whole translation unit, with brackets matched.
#pragma once

#include "frontend/base/base.h"

typedef enum SMALL TokenKind {
#define TOKEN(name, description) TOKEN_##name,
#define KEYWORD(name, spelling, dialects) TOKEN_##name, // pasted at once, since NULL is a macro
#include "frontend/source/tokens.def"
    TOKEN_KIND_COUNT
} TokenKind;

// A place in a file or in a macro expansion. Zero is nowhere.
typedef uint32_t Location;

// An interned spelling: two are equal if their addresses are.
typedef struct Identifier {
    struct Macro *macro;
    struct Postponed *postponed; // sema's: the declarations that wait until this name is sought
    uint32_t length;
    uint16_t keyword; // the TokenKind in this dialect; TOKEN_IDENTIFIER for an ordinary name
    bool is_sought;
    char text[]; // terminated
} Identifier;

typedef enum TokenFlag {
    TOKEN_AFTER_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_NO_EXPANSION = 1 << 2,
    TOKEN_IN_SYSTEM_HEADER = 1 << 3,    // where it was expanded, if it comes from a macro
    TOKEN_FORCE_HOST_DEVICE = 1 << 4,   // under `#pragma clang force_cuda_host_device`
    TOKEN_HIDDEN_VISIBILITY = 1 << 5,   // under `#pragma GCC visibility push(hidden)`
    TOKEN_OPENCL_HALF_ENABLED = 1 << 6, // under `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`
    TOKEN_UNCHECKED_CALLS = 1 << 7,     // from `#pragma nv_exec_check_disable` to the next `{` or `;`
    TOKEN_ALLOWS_SHARED_CONSTRUCTORS = 1
                                       << 8, // under `#pragma nv_diag_suppress static_var_with_dynamic_init`
} TokenFlag;

// A pragma that sets a mode marks the tokens under it, so that the mode is still known when a body is
// parsed long after.
typedef struct Token {
    uint8_t kind; // a TokenKind
    uint8_t pack; // the `#pragma pack` in force, in bytes, or 0
    uint16_t flags;
    Location location;
    union {
        Identifier *identifier; // the spelling of an identifier, a keyword or a literal
        int32_t partner;        // from a bracket of `()[]{}` to its match, in tokens
    };
} Token;

typedef struct TokenRange {
    const Token *begin;
    const Token *end; // one past the last
} TokenRange;

const char *token_kind_spelling(TokenKind kind);
const char *token_spelling(const Token *token);

static inline bool is_comparison(TokenKind op) { return op >= TOKEN_LESS && op <= TOKEN_NOT_EQUAL; }
