// The preprocessor's outermost loop, which turns expanded tokens into the parser's.
#include "frontend/preprocessor/state.h"

// What the pragmas in force and the file put on each token.
static Token current_marks(const Preprocessor *pp) {
    return (Token){.pack = pp->pragmas.pack,
                   .flags = pp->pragmas.token_flags |
                            (current_region(pp)->is_system ? TOKEN_IN_SYSTEM_HEADER : 0)};
}

static inline void mark(Token *token, Token marks) {
    if (token->kind == TOKEN_IDENTIFIER) token->kind = (uint8_t)token->identifier->keyword;
    token->flags |= marks.flags;
    token->pack = marks.pack;
}

static void add_to_output(Preprocessor *pp, Token token) {
    Token *emitted = buffer_add(pp, &pp->output, &token);
    if (pp->is_for_printing) return;
    mark(emitted, current_marks(pp));
    if (token.kind == TOKEN_LEFT_BRACE || token.kind == TOKEN_SEMICOLON)
        pp->pragmas.token_flags &= ~TOKEN_UNCHECKED_CALLS;
}

static inline bool is_plain(const Preprocessor *pp, const Token *token) {
    static const bool is_special[TOKEN_KIND_COUNT] = {
        [TOKEN_END] = true, [TOKEN_HASH] = true, [TOKEN_PRAGMA] = true, [TOKEN_STRAY] = true};
    if (token->kind != TOKEN_IDENTIFIER) return !is_special[token->kind];
    return !token->identifier->macro && token->identifier != pp->names.pragma_operator;
}

// Most tokens go to the output as they are, and take the same marks as the one before.
static void copy_plain_tokens(Preprocessor *pp) {
    Token marks = current_marks(pp);
    if (pp->is_for_printing || pp->pending_flags || (marks.flags & TOKEN_UNCHECKED_CALLS)) return;
    for (; pp->contexts.count; pop_context(pp)) {
        Context *context = &pp->contexts.items[pp->contexts.count - 1];
        for (; context->next < context->end; context->next++) {
            if (!is_plain(pp, context->next)) return;
            mark(buffer_add(pp, &pp->output, context->next), marks);
        }
    }
    Token token = lexer_next(&pp->file.lexer);
    for (; is_plain(pp, &token); token = lexer_next(&pp->file.lexer))
        mark(buffer_add(pp, &pp->output, &token), marks);
    pp->ahead = token;
    pp->has_ahead = true;
}

void emit_token(Preprocessor *pp, Token token) {
    if (token.kind == TOKEN_STRAY && !pp->is_for_printing)
        report_stray_token(pp->unit, &token);
    else
        add_to_output(pp, token);
}

// Tools such as ccache learn from line markers which files were read, even those that yield no token.
void note_file_change(Preprocessor *pp) {
    if (pp->is_for_printing)
        emit_token(pp, (Token){.kind = TOKEN_FILE_CHANGE, .location = lexer_location(&pp->file.lexer)});
}

// Returns the location of the file's end.
static Location read_whole_file(Preprocessor *pp) {
    for (;;) {
        copy_plain_tokens(pp);
        Token token = next_expanded(pp);
        while (token.kind == TOKEN_HASH && token.flags & TOKEN_STARTS_LINE &&
               pp->unit->grammar.obeys_expanded_pragmas)
            token = run_expanded_pragma(pp, token);
        if (token.kind == TOKEN_END) break;
        if (token.kind == TOKEN_PRAGMA)
            run_pragma(pp, token);
        else if (token.kind == TOKEN_IDENTIFIER && token.identifier == pp->names.pragma_operator)
            run_pragma_operator(pp, token);
        else if (token.kind == TOKEN_STRAY)
            emit_token(pp, token);
        else
            add_to_output(pp, token);
    }
    close_conditionals(pp);
    const Lexer *lexer = &pp->file.lexer;
    return lexer_location(lexer) - (lexer->cursor > lexer->text && lexer->cursor[-1] == '\n');
}

static void run(Preprocessor *pp) {
    Unit *unit = pp->unit;
    const PreprocessOptions *options = pp->options;
    pp->names.defined = intern(unit, "defined");
    pp->names.va_args = intern(unit, "__VA_ARGS__");
    pp->names.va_opt = intern(unit, "__VA_OPT__");
    pp->names.pragma_operator = intern(unit, "_Pragma");
    register_directives(pp);
    define_builtin_macros(pp);

    if (enter_text(pp, "<built-in>", predefined_macros(unit))) read_whole_file(pp);
    if (options->definitions && enter_text(pp, "<command-line>", options->definitions)) read_whole_file(pp);
    if (options->implicit_header && enter_forced_include(pp, options->implicit_header, true))
        read_whole_file(pp);
    list_each(path, options->forced_includes) {
        if (enter_forced_include(pp, path, false)) read_whole_file(pp);
    }
    Location end = enter_main_file(pp, pp->main_path) ? read_whole_file(pp) : 0;
    buffer_push(pp, &pp->output, (Token){.kind = TOKEN_END, .flags = SPACING_FLAGS, .location = end});
}

TokenRange preprocess(Unit *unit, const PreprocessOptions *options, const char *path) {
    Preprocessor pp = {.unit = unit, .options = options, .main_path = path};
    run(&pp);
    if (!should_stop(unit)) match_brackets(unit, pp.output.items, pp.output.count);
    unit->tokens = pp.output.items;
    return (TokenRange){pp.output.items, pp.output.items + pp.output.count};
}

void preprocess_to_text(Unit *unit, const PreprocessOptions *options, const char *path, PreprocessedForm form,
                        Text *out) {
    Preprocessor pp = {.unit = unit, .options = options, .main_path = path, .is_for_printing = true};
    run(&pp);
    if (should_stop(unit)) return;
    if (form == FORM_MACROS)
        print_macros(&pp, out);
    else
        print_tokens(&pp, form == FORM_WITH_LINE_MARKERS, out);
}
