// `#pragma` and `_Pragma`. One that isn't known is ignored (C11 6.10.6).
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/state.h"
#include "frontend/source/source.h"

#include <string.h>

enum { MAX_PACK = 16 };

// Each handler gets what follows the pragma's name, which ends in TOKEN_END.
typedef struct Pragma {
    const char *space; // or null
    const char *name;
    void (*run)(Preprocessor *pp, const Token *token);
    bool expands_macros;
    bool is_for_preprocessor; // it acts under -E too
} Pragma;

static void set_token_flag(Preprocessor *pp, TokenFlag flag, bool is_set) {
    pp->pragmas.token_flags = is_set ? pp->pragmas.token_flags | flag : pp->pragmas.token_flags & ~flag;
}

static void warn_malformed(Preprocessor *pp, const Token *token, const char *name) {
    report_warning(pp->unit, WARNING_PRAGMAS, token->location, "malformed '#pragma %s' is ignored", name);
}

// string+ | '(' string+ ')'. Null if there is none.
static const char *string_operand(Preprocessor *pp, const Token *token) {
    token += token->kind == TOKEN_LEFT_PAREN;
    const Token *end = token;
    while (end->kind == TOKEN_STRING) end++;
    StringLiteral string;
    return end > token && literal_string(pp->unit, (TokenRange){token, end}, &string) ? string.bytes : NULL;
}

static void pragma_once(Preprocessor *pp, const Token *token) {
    (void)token;
    pp->file.inclusion->file->is_once = true;
}

static void pragma_system_header(Preprocessor *pp, const Token *token) {
    (void)token;
    if (pp->file.path != pp->main_path && !current_region(pp)->is_system) begin_region(pp)->is_system = true;
}

static void pragma_push_macro(Preprocessor *pp, const Token *token) {
    const char *name = string_operand(pp, token);
    Identifier *identifier = name ? intern(pp->unit, name) : NULL;
    if (identifier)
        list_push(pp->unit->arena, &pp->pragmas.saved_macros, {identifier, identifier->macro});
    else
        warn_malformed(pp, token, "push_macro");
}

static void pragma_pop_macro(Preprocessor *pp, const Token *token) {
    const char *name = string_operand(pp, token);
    if (!name) warn_malformed(pp, token, "pop_macro");
    SavedMacro *saved = pp->pragmas.saved_macros.items;
    for (uint32_t i = pp->pragmas.saved_macros.count; name && i-- > 0;) {
        if (strcmp(saved[i].name->text, name) != 0) continue;
        saved[i].name->macro = saved[i].macro;
        memmove(&saved[i], &saved[i + 1], (--pp->pragmas.saved_macros.count - i) * sizeof(SavedMacro));
        return;
    }
}

static void pragma_warning(Preprocessor *pp, const Token *token) {
    const char *message = string_operand(pp, token);
    if (message) report_warning(pp->unit, WARNING_CPP, token->location, "%s", message);
}

static void pragma_error(Preprocessor *pp, const Token *token) {
    const char *message = string_operand(pp, token);
    report_error(pp->unit, token->location, "%s", message ? message : "#pragma GCC error");
}

// A message is no warning: -Werror must not make it fail the build.
static void pragma_message(Preprocessor *pp, const Token *token) {
    const char *message = string_operand(pp, token);
    pp->unit->diagnostics->last_was_dropped = pp->unit->diagnostics->options.no_warnings;
    if (message) report_note(pp->unit, token->location, "#pragma message: %s", message);
}

static void pragma_unsupported(Preprocessor *pp, const Token *token) {
    report_error(pp->unit, token->location,
                 "'#pragma %s' is not supported; use the attribute or an asm label", spelling_of(token - 1));
}

static const WarningLevels *changed_warnings(Preprocessor *pp, const Token *action, const char *name) {
    const WarningLevels *current = pp->pragmas.warnings;
    if (!current) current = &pp->unit->diagnostics->options.warnings;
    WarningLevels *levels = arena_copy(pp->unit->arena, current, sizeof *current);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (!warning_has_name(warning, name)) continue;
        levels->enabled[warning] = !token_is_word(action, "ignored");
        levels->promotion[warning] = token_is_word(action, "error") ? PROMOTE_ALWAYS : PROMOTE_NEVER;
    }
    return levels;
}

// 'push' | 'pop' | ('ignored' | 'warning' | 'error') "-Wname"
static void pragma_diagnostic(Preprocessor *pp, const Token *token) {
    PragmaState *state = &pp->pragmas;
    const char *flag = token->kind == TOKEN_IDENTIFIER ? string_operand(pp, token + 1) : NULL;
    if (token_is_word(token, "push"))
        list_push(pp->unit->arena, &state->saved_warnings, state->warnings);
    else if (token_is_word(token, "pop"))
        state->warnings =
            state->saved_warnings.count ? state->saved_warnings.items[--state->saved_warnings.count] : NULL;
    else if (flag && !strncmp(flag, "-W", 2))
        state->warnings = changed_warnings(pp, token, flag + 2);
    if (current_region(pp)->warnings != state->warnings) begin_region(pp)->warnings = state->warnings;
}

// 'push' '(' name ')' | 'pop'
static void pragma_visibility(Preprocessor *pp, const Token *token) {
    PragmaState *state = &pp->pragmas;
    if (token_is_word(token, "push") && token[1].kind == TOKEN_LEFT_PAREN)
        list_push(pp->unit->arena, &state->visibilities,
                  token_is_word(token + 2, "hidden") || token_is_word(token + 2, "internal"));
    else if (token_is_word(token, "pop") && state->visibilities.count)
        state->visibilities.count--;
    else
        warn_malformed(pp, token, "GCC visibility");
    uint32_t count = state->visibilities.count;
    set_token_flag(pp, TOKEN_HIDDEN_VISIBILITY, count && state->visibilities.items[count - 1]);
}

static void pop_pack(PragmaState *state, const Identifier *label) {
    for (uint32_t i = state->packs.count; i-- > 0;) {
        if (label && state->packs.items[i].label != label) continue;
        state->pack = state->packs.items[i].pack;
        state->packs.count = i;
        return;
    }
}

// '(' number? ')' | '(' ('push' | 'pop') (',' label)? (',' number)? ')'
static void pragma_pack(Preprocessor *pp, const Token *token) {
    PragmaState *state = &pp->pragmas;
    bool is_valid = token->kind == TOKEN_LEFT_PAREN;
    token += is_valid;
    bool is_push = token_is_word(token, "push"), is_pop = token_is_word(token, "pop");
    token += is_push || is_pop;
    Identifier *label = NULL;
    if (token->kind == TOKEN_COMMA && token[1].kind == TOKEN_IDENTIFIER) {
        label = token[1].identifier;
        token += 2;
    }
    token += token->kind == TOKEN_COMMA;
    NumberLiteral number = {0};
    bool has_number = token->kind == TOKEN_NUMBER && literal_number(pp->unit, token, &number);
    if (!is_valid || token[has_number].kind != TOKEN_RIGHT_PAREN || number.is_floating ||
        number.integer > MAX_PACK || (number.integer & (number.integer - 1))) {
        warn_malformed(pp, token, "pack");
        return;
    }
    if (is_push) list_push(pp->unit->arena, &state->packs, {label, state->pack});
    if (is_pop) pop_pack(state, label);
    if (has_number || !(is_push || is_pop)) state->pack = (uint8_t)number.integer;
}

static void emit_unroll(Preprocessor *pp, const Token *place, const Token *count, const Token *count_end) {
    emit_token(pp, token_like(pp, *place, TOKEN_PRAGMA_UNROLL, NULL));
    emit_token(pp, token_like(pp, *place, TOKEN_LEFT_PAREN, NULL));
    for (; count < count_end; count++) emit_token(pp, *count);
    emit_token(pp, token_like(pp, *place, TOKEN_RIGHT_PAREN, NULL));
}

static void pragma_unroll(Preprocessor *pp, const Token *token) {
    const Token *end = token;
    while (end->kind != TOKEN_END && end->kind != TOKEN_SEMICOLON) end++;
    emit_unroll(pp, token, token, end);
}

static void pragma_nounroll(Preprocessor *pp, const Token *token) {
    Token one = token_like(pp, *token, TOKEN_NUMBER, "1");
    emit_unroll(pp, token, &one, &one + 1);
}

// (option '(' value ')')*, of which only unrolling is heeded.
static void pragma_loop(Preprocessor *pp, const Token *token) {
    for (; token->kind != TOKEN_END; token++) {
        if (token[1].kind != TOKEN_LEFT_PAREN) continue;
        const Token *end = token + 2;
        for (int depth = 1; depth && end->kind != TOKEN_END; end++)
            depth += (end->kind == TOKEN_LEFT_PAREN) - (end->kind == TOKEN_RIGHT_PAREN);
        if (token_is_word(token, "unroll_count"))
            emit_unroll(pp, token, token + 1, end);
        else if (token_is_word(token, "unroll") && token_is_word(token + 2, "disable"))
            pragma_nounroll(pp, token);
        else if (token_is_word(token, "unroll"))
            emit_unroll(pp, token, end, end);
    }
}

// 'begin' | 'end'
static void pragma_force_host_device(Preprocessor *pp, const Token *token) {
    unsigned *depth = &pp->pragmas.force_host_device_depth;
    if (token_is_word(token, "begin"))
        ++*depth;
    else if (!token_is_word(token, "end"))
        warn_malformed(pp, token, "clang force_cuda_host_device");
    else if (*depth)
        --*depth;
    else
        report_error(pp->unit, token->location,
                     "force_cuda_host_device end pragma without matching force_cuda_host_device begin");
    set_token_flag(pp, TOKEN_FORCE_HOST_DEVICE, *depth > 0);
}

// name ':' ('enable' | 'disable')
static void pragma_extension(Preprocessor *pp, const Token *token) {
    if (!pp->unit->grammar.has_extension_pragma) return;
    if (token->kind != TOKEN_IDENTIFIER || token[1].kind != TOKEN_COLON ||
        token[2].kind != TOKEN_IDENTIFIER) {
        warn_malformed(pp, token, "OPENCL EXTENSION");
        return;
    }
    bool enables = token_is_word(token + 2, "enable"), is_all = token_is_word(token, "all");
    if (is_all || token_is_word(token, "cl_khr_fp16"))
        set_token_flag(pp, TOKEN_OPENCL_HALF_ENABLED, enables);
    else if (enables && !token->identifier->macro)
        report_warning(pp->unit, WARNING_PRAGMAS, token->location,
                       "unsupported OpenCL extension '%s' is ignored", spelling_of(token));
}

// Fusing is never required, so the whole unit gives it up.
static void pragma_contract(Preprocessor *pp, const Token *token) {
    if (token_is_word(token, "OFF")) pp->unit->restraints |= RESTRAIN_CONTRACTION;
}

// (option '(' value ')')*
static void pragma_floating(Preprocessor *pp, const Token *token) {
    for (; token->kind != TOKEN_END; token++) {
        if (token[1].kind == TOKEN_LEFT_PAREN && token_is_word(token + 2, "off"))
            pp->unit->restraints |=
                token_is_word(token, "contract") ? RESTRAIN_CONTRACTION : RESTRAIN_FAST_MATH;
    }
}

// '('? string (',' string)* ')'?
static void pragma_optimize(Preprocessor *pp, const Token *token) {
    for (; token->kind != TOKEN_END; token++)
        if (token->kind == TOKEN_STRING)
            heed_optimize_options(pp->unit, token->location, string_token_contents(pp, token));
}

static void set_target(Preprocessor *pp, const char *names) {
    if (names != pp->pragmas.target)
        list_push(pp->unit->arena, &pp->unit->target_pragmas, {pp->output.count, names});
    pp->pragmas.target = names;
}

// '('? string (',' string)* ')'?
static void pragma_target(Preprocessor *pp, const Token *token) {
    for (; token->kind != TOKEN_END; token++) {
        const char *before = pp->pragmas.target ? pp->pragmas.target : "";
        if (token->kind == TOKEN_STRING)
            set_target(pp, arena_format(pp->unit->arena, "%s,%s", before, string_token_contents(pp, token)));
    }
}

static void pragma_options(Preprocessor *pp, const Token *token) {
    PragmaState *state = &pp->pragmas;
    if (token_is_word(token - 1, "push_options"))
        list_push(pp->unit->arena, &state->saved_targets, state->target);
    else if (token_is_word(token - 1, "reset_options"))
        set_target(pp, NULL);
    else if (state->saved_targets.count)
        set_target(pp, state->saved_targets.items[--state->saved_targets.count]);
}

// For those whose neglect would change what the program does, unless they ask for what holds anyway.
static void pragma_refused(Preprocessor *pp, const Token *token) {
    static const char *const defaults[] = {"default", "little", "reset", "off", "OFF", "DEFAULT", "pop"};
    for (size_t i = 0; i < ARRAY_LENGTH(defaults); i++)
        if (token_is_word(token, defaults[i])) return;
    report_error(pp->unit, token->location, "the pragma '%s' is not supported", spelling_of(token - 1));
}

// gcc doesn't honour it either, so programs that have it must still build.
static void pragma_environment(Preprocessor *pp, const Token *token) {
    if (token_is_word(token, "ON"))
        report_warning(pp->unit, WARNING_PRAGMAS, token->location,
                       "'#pragma STDC FENV_ACCESS ON' is not supported, and is ignored");
}

// It covers the function that comes next.
static void pragma_unchecked_calls(Preprocessor *pp, const Token *token) {
    (void)token;
    set_token_flag(pp, TOKEN_UNCHECKED_CALLS, true);
}

// Of nvcc's diagnostics only one is an error here that programs turn off: for `__shared__ cuda::barrier`.
static void pragma_nvcc_diagnostic(Preprocessor *pp, const Token *token) {
    bool suppresses = strstr(spelling_of(token - 1), "suppress");
    for (; token->kind != TOKEN_END; token++) {
        if (token_is_word(token, "static_var_with_dynamic_init") ||
            (token->kind == TOKEN_NUMBER && !strcmp(spelling_of(token), "20054")))
            set_token_flag(pp, TOKEN_ALLOWS_SHARED_CONSTRUCTORS, suppresses);
    }
}

static void pragma_openmp(Preprocessor *pp, const Token *token) {
    if (!pp->options->openmp || pp->unit->dialect.side != SIDE_HOST) return;
    emit_token(pp, token_like(pp, *token, TOKEN_PRAGMA_OPENMP, NULL));
    emit_token(pp, token_like(pp, *token, TOKEN_LEFT_PAREN, NULL));
    for (; token->kind != TOKEN_END; token++) emit_token(pp, *token);
    emit_token(pp, token_like(pp, *token, TOKEN_RIGHT_PAREN, NULL));
}

static const Pragma pragmas[] = {
    {NULL, "once", pragma_once, false, true},
    {NULL, "push_macro", pragma_push_macro, false, true},
    {NULL, "pop_macro", pragma_pop_macro, false, true},
    {NULL, "message", pragma_message, true, false},
    {NULL, "pack", pragma_pack, true, false},
    {NULL, "unroll", pragma_unroll, true, false},
    {NULL, "omp", pragma_openmp, true, false},
    {NULL, "nounroll", pragma_nounroll, false, false},
    {NULL, "weak", pragma_unsupported, false, false},
    {NULL, "redefine_extname", pragma_unsupported, false, false},
    {NULL, "scalar_storage_order", pragma_refused, false, false},
    {NULL, "nv_exec_check_disable", pragma_unchecked_calls, false, false},
    {NULL, "hd_warning_disable", pragma_unchecked_calls, false, false},
    {NULL, "nv_diag_suppress", pragma_nvcc_diagnostic, false, false},
    {NULL, "nv_diag_default", pragma_nvcc_diagnostic, false, false},
    {NULL, "diag_suppress", pragma_nvcc_diagnostic, false, false},
    {NULL, "diag_default", pragma_nvcc_diagnostic, false, false},
    {NULL, "nv_diag_warning", pragma_nvcc_diagnostic, false, false},
    {NULL, "nv_diag_error", pragma_nvcc_diagnostic, false, false},
    {"GCC", "optimize", pragma_optimize, true, false},
    {"GCC", "target", pragma_target, true, false},
    {"GCC", "push_options", pragma_options, false, false},
    {"GCC", "pop_options", pragma_options, false, false},
    {"GCC", "reset_options", pragma_options, false, false},
    {"GCC", "system_header", pragma_system_header, false, true},
    {"GCC", "warning", pragma_warning, false, true},
    {"GCC", "error", pragma_error, false, true},
    {"GCC", "diagnostic", pragma_diagnostic, false, true},
    {"GCC", "visibility", pragma_visibility, false, false},
    {"GCC", "unroll", pragma_unroll, true, false},
    {"clang", "system_header", pragma_system_header, false, true},
    {"clang", "diagnostic", pragma_diagnostic, false, true},
    {"clang", "loop", pragma_loop, true, false},
    {"clang", "force_cuda_host_device", pragma_force_host_device, false, false},
    {"clang", "fp", pragma_floating, false, false},
    {"clang", "attribute", pragma_refused, false, false},
    {"clang", "section", pragma_refused, false, false},
    {"STDC", "FLOAT_CONST_DECIMAL64", pragma_refused, false, false},
    {"STDC", "FENV_ROUND", pragma_refused, false, false},
    {"STDC", "FENV_ACCESS", pragma_environment, false, false},
    {"STDC", "FP_CONTRACT", pragma_contract, false, false},
    {"OPENCL", "FP_CONTRACT", pragma_contract, false, false},
    {"OPENCL", "EXTENSION", pragma_extension, false, false},
};

static const Pragma *find_pragma(const Token *tokens) {
    for (const Pragma *pragma = pragmas; pragma < pragmas + ARRAY_LENGTH(pragmas); pragma++)
        if (pragma->space ? token_is_word(tokens, pragma->space) && token_is_word(tokens + 1, pragma->name)
                          : token_is_word(tokens, pragma->name))
            return pragma;
    return NULL;
}

static TokenBuffer *lex_pragma(Preprocessor *pp, Token pragma) {
    TokenBuffer *tokens = buffer_take(pp);
    Lexer lexer = lexer_create(pp->unit, pragma.identifier->text, lexer_location(&pp->file.lexer));
    Token token;
    do {
        token = lexer_next(&lexer);
        token.location = pragma.location;
        buffer_push(pp, tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens;
}

// Preprocessed text defines no macros, so the pragma is printed with them expanded.
static void keep_for_printing(Preprocessor *pp, Token pragma, const TokenBuffer *tokens) {
    Text text = {.arena = pp->unit->arena};
    append_spellings(&text, tokens->items, tokens->items + tokens->count - 1);
    emit_token(pp, token_like(pp, pragma, TOKEN_PRAGMA, text_string(&text)));
}

void run_pragma(Preprocessor *pp, Token pragma) {
    TokenBuffer *tokens = lex_pragma(pp, pragma);
    const Pragma *known = find_pragma(tokens->items);
    uint32_t name_length = known && known->space ? 2 : 1;
    if (known && known->expands_macros) {
        Token end = tokens->items[--tokens->count];
        TokenBuffer *expanded =
            expand_in_isolation(pp, tokens->items + name_length, tokens->items + tokens->count);
        tokens->count = name_length;
        list_each(token, *expanded) buffer_push(pp, tokens, token);
        buffer_push(pp, tokens, end);
        buffer_recycle(pp, expanded);
    }
    if (known && (known->is_for_preprocessor || !pp->is_for_printing))
        known->run(pp, tokens->items + name_length);
    bool is_spent = known && (known->run == pragma_once || known->run == pragma_system_header);
    if (pp->is_for_printing && !is_spent) keep_for_printing(pp, pragma, tokens);
    buffer_recycle(pp, tokens);
}

// nvcc compiles preprocessed text, in which a line that macros made `#pragma ...` is a directive.
Token run_expanded_pragma(Preprocessor *pp, Token hash) {
    Token token = next_expanded(pp);
    if (!token_is_word(&token, "pragma")) {
        emit_token(pp, hash);
        return token;
    }
    Text text = {.arena = pp->unit->arena};
    for (token = next_expanded(pp);
         token.kind != TOKEN_END && token.kind != TOKEN_PRAGMA && !(token.flags & TOKEN_STARTS_LINE);
         token = next_expanded(pp))
        text_format(&text, "%s ", spelling_of(&token));
    run_pragma(pp, token_like(pp, hash, TOKEN_PRAGMA, text_string(&text)));
    return token;
}

// '_Pragma' '(' string ')'
void run_pragma_operator(Preprocessor *pp, Token name) {
    Token string = next_expanded(pp).kind == TOKEN_LEFT_PAREN ? next_expanded(pp) : name;
    if (string.kind == TOKEN_STRING && next_expanded(pp).kind == TOKEN_RIGHT_PAREN)
        run_pragma(pp, token_like(pp, name, TOKEN_PRAGMA, string_token_contents(pp, &string)));
    else
        report_error(pp->unit, name.location, "_Pragma takes a parenthesized string literal");
}
