// What the files of the preprocessor share.
#pragma once

#include "frontend/lex/lex.h"
#include "frontend/preprocessor/preprocessor.h"

enum {
    MAX_INCLUDE_DEPTH = 200,
    MAX_INCLUSIONS = 1 << 20,
    MAX_MACRO_PARAMETERS = 4096,
    MAX_NESTING = 1024, // of macro calls in arguments, and of the expression of an `#if`
    MAX_EXPANDED_TOKENS = 1 << 24,
};

typedef struct Preprocessor Preprocessor;

typedef struct TokenBuffer {
    Token *items;
    uint32_t count;
    uint32_t capacity;
    struct TokenBuffer *next_free;
} TokenBuffer;

typedef struct Macro {
    Identifier *name;
    Location location;
    // In the body, a TOKEN_MACRO_PARAMETER has its index in `partner`.
    const Token *body;
    uint32_t body_length;
    uint32_t parameter_count; // the variadic one included
    Identifier **parameters;
    Token (*builtin)(Preprocessor *pp, Token name); // what replaces the name, if there is no body
    bool is_function;
    bool is_variadic;
    bool is_expanding;
} Macro;

typedef struct MacroArgument {
    uint32_t begin, end; // in the call's tokens
    TokenBuffer *expanded;
} MacroArgument;

typedef struct MacroCall {
    Macro *macro;
    Token name;
    TokenBuffer *tokens;
    MacroArgument *arguments;
    bool omits_variadic; // not even a comma stands for it
} MacroCall;

// Tokens that are read before the file goes on.
typedef struct Context {
    const Token *next, *end;
    Macro *macro;        // null for tokens being expanded in isolation: reading stops at their end
    TokenBuffer *buffer; // recycled afterwards
} Context;

typedef struct Conditional {
    Location location;
    bool was_taken;
    bool has_else;
    Identifier *guard; // if this may be the file's include guard
} Conditional;

typedef struct OpenFile {
    Lexer lexer;
    Inclusion *inclusion;
    const char *path;
    uint32_t next_folder; // where `#include_next` starts
    bool is_toolkit;
    uint32_t outer_conditionals;
    Location first_token;
} OpenFile;

typedef struct PackEntry {
    Identifier *label;
    uint8_t pack;
} PackEntry;

typedef struct SavedMacro {
    Identifier *name;
    Macro *macro;
} SavedMacro;

typedef struct PragmaState {
    uint16_t token_flags;
    uint8_t pack;
    unsigned force_host_device_depth;
    const WarningLevels *warnings;
    LIST(PackEntry) packs;
    LIST(bool) visibilities;
    LIST(const WarningLevels *) saved_warnings;
    LIST(SavedMacro) saved_macros;
    const char *target; // the names from `#pragma GCC target`, or null
    LIST(const char *) saved_targets;
} PragmaState;

struct Preprocessor {
    Unit *unit;
    const PreprocessOptions *options;
    const char *main_path;
    bool is_for_printing; // pragmas and changes of file are kept as tokens
    TokenBuffer output;

    OpenFile file;
    Token ahead; // has been read from the file, and is to be read again
    bool has_ahead;
    LIST(OpenFile) includers;
    uint32_t includer_floor; // reading stops at the end of the file at this depth
    Map files_by_identity;
    LIST(Conditional) conditionals;

    LIST(Context) contexts;
    TokenBuffer *free_buffers;
    uint16_t pending_flags; // of a macro's name, for the token that takes its place
    unsigned nesting;
    size_t expanded_tokens;
    unsigned counter;

    PragmaState pragmas;
    Map directives; // by name
    struct {
        Identifier *defined, *va_args, *va_opt, *pragma_operator;
    } names;
};

enum { SPACING_FLAGS = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE };

// tokens.c
void buffer_grow(Preprocessor *pp, TokenBuffer *buffer);
TokenBuffer *buffer_take(Preprocessor *pp);
void buffer_recycle(Preprocessor *pp, TokenBuffer *buffer);
Token token_like(Preprocessor *pp, Token model, TokenKind kind, const char *spelling);
const char *spelling_of(const Token *token);
bool token_is_word(const Token *token, const char *word);
void append_spellings(Text *text, const Token *begin, const Token *end);
const char *string_token_contents(Preprocessor *pp, const Token *token);
void match_brackets(Unit *unit, Token *tokens, uint32_t count);

// Gives the copy. To change a field there is much cheaper than to take a Token value apart and rebuild it.
static inline Token *buffer_add(Preprocessor *pp, TokenBuffer *buffer, const Token *token) {
    if (buffer->count == buffer->capacity) buffer_grow(pp, buffer);
    Token *copy = &buffer->items[buffer->count++];
    *copy = *token;
    return copy;
}

static inline void buffer_push(Preprocessor *pp, TokenBuffer *buffer, Token token) {
    buffer_add(pp, buffer, &token);
}

static inline Region *current_region(const Preprocessor *pp) {
    return &pp->file.inclusion->regions.items[pp->file.inclusion->regions.count - 1];
}

// preprocess.c
void emit_token(Preprocessor *pp, Token token);
void note_file_change(Preprocessor *pp);

// expand.c
void pop_context(Preprocessor *pp);
Token next_unexpanded(Preprocessor *pp);
Token next_expanded(Preprocessor *pp);
TokenBuffer *expand_in_isolation(Preprocessor *pp, const Token *begin, const Token *end);
bool charge_expansion(Preprocessor *pp, Location location, size_t tokens);

// substitute.c
TokenBuffer *substitute(Preprocessor *pp, MacroCall *call);

// builtin_macros.c, predefined.c
void define_builtin_macros(Preprocessor *pp);
const char *predefined_macros(Unit *unit);

// directive.c
void register_directives(Preprocessor *pp);
bool run_directive(Preprocessor *pp, Token *token);
void finish_directive(Preprocessor *pp, const Token *directive);
Identifier *read_macro_name(Preprocessor *pp, Token *name);
Region *begin_region(Preprocessor *pp);

// define.c
void define_directive(Preprocessor *pp, const Token *directive);
void undef_directive(Preprocessor *pp, const Token *directive);

// conditional.c, condition.c
void if_directive(Preprocessor *pp, const Token *directive);
void else_directive(Preprocessor *pp, const Token *directive);
void endif_directive(Preprocessor *pp, const Token *directive);
void close_conditionals(Preprocessor *pp);
bool evaluate_condition(Preprocessor *pp);

// include.c
typedef struct HeaderName {
    const char *text;
    Location location;
    bool is_angled;
    bool is_next; // `#include_next`
} HeaderName;

bool read_header_name(Preprocessor *pp, HeaderName *name);
bool header_exists(Preprocessor *pp, const HeaderName *name);
void include_directive(Preprocessor *pp, const Token *directive);
bool enter_main_file(Preprocessor *pp, const char *path);
bool enter_forced_include(Preprocessor *pp, const char *path, bool is_system);
bool enter_text(Preprocessor *pp, const char *name, const char *text);
void leave_file(Preprocessor *pp);

// pragma.c
void run_pragma(Preprocessor *pp, Token pragma);
Token run_expanded_pragma(Preprocessor *pp, Token hash); // gives the next token
void run_pragma_operator(Preprocessor *pp, Token name);

// print.c
void print_tokens(Preprocessor *pp, bool with_line_markers, Text *out);
void print_macros(Preprocessor *pp, Text *out);
