// Finds the handler of each directive, and holds the small ones.
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Directive {
    const char *name;
    void (*run)(Preprocessor *pp, const Token *directive);
} Directive;

// For a directive that has read all that it takes, without expanding macros.
void finish_directive(Preprocessor *pp, const Token *directive) {
    Token extra = lexer_next(&pp->file.lexer);
    if (extra.kind != TOKEN_END)
        report_warning(pp->unit, WARNING_EXTRA_TOKENS, extra.location, "extra tokens at end of #%s directive",
                       spelling_of(directive));
    lexer_skip_line(&pp->file.lexer);
}

// Null after an error.
Identifier *read_macro_name(Preprocessor *pp, Token *name) {
    *name = lexer_next(&pp->file.lexer);
    if (name->kind == TOKEN_IDENTIFIER) return name->identifier;
    report_error(pp->unit, name->location,
                 name->kind == TOKEN_END ? "macro name missing" : "macro name must be an identifier");
    return NULL;
}

// Starts a region at the cursor, as a copy of the last one, for the caller to change.
Region *begin_region(Preprocessor *pp) {
    Region region = *current_region(pp);
    region.offset = (uint32_t)(pp->file.lexer.cursor - pp->file.lexer.text);
    list_push(pp->unit->arena, &pp->file.inclusion->regions, region);
    return current_region(pp);
}

static const char *rest_of_line(Preprocessor *pp) {
    TokenBuffer *tokens = buffer_take(pp);
    for (Token token; (token = lexer_next(&pp->file.lexer)).kind != TOKEN_END;)
        buffer_push(pp, tokens, token);
    Text text = {.arena = pp->unit->arena};
    append_spellings(&text, tokens->items, tokens->items + tokens->count);
    buffer_recycle(pp, tokens);
    return text_string(&text);
}

static void error_directive(Preprocessor *pp, const Token *directive) {
    const char *message = rest_of_line(pp);
    report_error(pp->unit, directive->location, "%s", *message ? message : "#error");
}

static void warning_directive(Preprocessor *pp, const Token *directive) {
    report_warning(pp->unit, WARNING_CPP, directive->location, "%s", rest_of_line(pp));
}

static void ignore_directive(Preprocessor *pp, const Token *directive) { (void)pp, (void)directive; }

// `#line number "file"?`, and gcc's marker `# number "file" flag*`, in which 3 means a system header.
static void line_directive(Preprocessor *pp, const Token *directive) {
    bool is_marker = directive->kind == TOKEN_NUMBER;
    Token number = is_marker ? *directive : next_expanded(pp);
    char *end = NULL;
    unsigned long line = number.kind == TOKEN_NUMBER ? strtoul(number.identifier->text, &end, 10) : 0;
    if (!end || *end || line > INT32_MAX) {
        report_error(pp->unit, number.location, "#line needs a line number in plain digits");
        return;
    }
    Token token = next_expanded(pp);
    StringLiteral name = {0};
    if (token.kind != TOKEN_END && (token.kind != TOKEN_STRING || token.identifier->text[0] != '"')) {
        report_error(pp->unit, token.location, "invalid file name for #line");
        return;
    }
    if (token.kind == TOKEN_STRING && !literal_string(pp->unit, (TokenRange){&token, &token + 1}, &name))
        return;
    bool is_system = false;
    while ((token = next_expanded(pp)).kind != TOKEN_END) is_system |= !strcmp(spelling_of(&token), "3");

    Region *region = begin_region(pp);
    region->line_shift =
        (int64_t)line - 1 - source_line_number(pp->unit, pp->file.inclusion->file, region->offset);
    if (name.bytes) region->name = name.bytes;
    if (name.bytes && is_marker) region->is_system = is_system;
}

void register_directives(Preprocessor *pp) {
    static const Directive directives[] = {
        {"define", define_directive},   {"undef", undef_directive},
        {"include", include_directive}, {"include_next", include_directive},
        {"if", if_directive},           {"ifdef", if_directive},
        {"ifndef", if_directive},       {"elif", else_directive},
        {"elifdef", else_directive},    {"elifndef", else_directive},
        {"else", else_directive},       {"endif", endif_directive},
        {"line", line_directive},       {"error", error_directive},
        {"warning", warning_directive}, {"ident", ignore_directive},
        {"sccs", ignore_directive},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(directives); i++)
        map_put(pp->unit->arena, &pp->directives, intern(pp->unit, directives[i].name),
                (void *)&directives[i]);
}

// `token` is the `#`. A pragma must act in its place among the tokens, even in a macro's argument, so it
// becomes a token itself: then the result is true.
bool run_directive(Preprocessor *pp, Token *token) {
    pp->file.lexer.in_directive = true;
    Token name = lexer_next(&pp->file.lexer);
    const Directive *directive =
        name.kind == TOKEN_IDENTIFIER ? map_get(&pp->directives, name.identifier) : NULL;
    bool is_pragma = !directive && token_is_word(&name, "pragma");
    uint16_t pending_flags = pp->pending_flags;
    pp->pending_flags = 0;
    if (directive)
        directive->run(pp, &name);
    else if (is_pragma)
        *token = token_like(pp, name, TOKEN_PRAGMA, rest_of_line(pp));
    else if (name.kind == TOKEN_NUMBER)
        line_directive(pp, &name);
    else if (name.kind != TOKEN_END)
        report_error(pp->unit, name.location, "invalid preprocessing directive '#%.40s'", spelling_of(&name));

    // After `#include`, the lexer is that of the new file.
    if (pp->file.lexer.in_directive) {
        while (pp->contexts.count && next_unexpanded(pp).kind != TOKEN_END) continue;
        lexer_skip_line(&pp->file.lexer);
        pp->file.lexer.in_directive = false;
    }
    pp->pending_flags = pending_flags;
    return is_pragma;
}
