// The text that -E writes.
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/state.h"

#include <string.h>

enum { MAX_BLANK_LINES = 8 };

typedef struct Printer {
    Unit *unit;
    Text *out;
    bool with_line_markers;
    const char *file; // where the output's current line belongs
    uint32_t line;
    bool is_system;
    const Token *previous; // on this line
} Printer;

static void end_line(Printer *printer) {
    if (!printer->previous) return;
    text_append_char(printer->out, '\n');
    printer->line++;
    printer->previous = NULL;
}

static void move_to(Printer *printer, Location location) {
    end_line(printer);
    if (!printer->with_line_markers) return;
    Position position = location_position(printer->unit, location);
    bool is_system = location_point(printer->unit, location).region->is_system;
    if (position.file == printer->file && is_system == printer->is_system &&
        position.line - printer->line <= MAX_BLANK_LINES) {
        for (; printer->line < position.line; printer->line++) text_append_char(printer->out, '\n');
        return;
    }
    text_format(printer->out, "# %u ", position.line);
    text_append_quoted(printer->out, position.file);
    text_append(printer->out, is_system ? " 3\n" : "\n");
    printer->file = position.file;
    printer->line = position.line;
    printer->is_system = is_system;
}

// Whether the two would be read back as something else, with no space between them.
static bool would_merge(Unit *unit, const Token *left, const Token *right) {
    if (!location_expansion(unit, left->location) && !location_expansion(unit, right->location) &&
        left->location + strlen(spelling_of(left)) == right->location)
        return false;
    char first = spelling_of(right)[0];
    if (left->kind == TOKEN_SLASH && (first == '/' || first == '*')) return true;
    if (left->kind == TOKEN_DOT && first == '.') return true;
    const char *joined = arena_format(unit->arena, "%s%s", spelling_of(left), spelling_of(right));
    return scan_token(unit, joined).end != joined + strlen(spelling_of(left));
}

static void print_token(Printer *printer, const Token *token) {
    if (!printer->previous || (token->flags & TOKEN_STARTS_LINE)) {
        move_to(printer, token->location);
        // The indentation keeps columns, and keeps a `#` from a macro from looking like a directive.
        int indent = (int)location_position(printer->unit, token->location).column - 1;
        text_format(printer->out, "%*s", indent + (token->kind == TOKEN_HASH), "");
    } else if ((token->flags & TOKEN_AFTER_SPACE) || would_merge(printer->unit, printer->previous, token)) {
        text_append_char(printer->out, ' ');
    }
    text_append(printer->out, spelling_of(token));
    if (token->kind == TOKEN_STRING)
        for (const char *byte = spelling_of(token); *byte; byte++) printer->line += *byte == '\n';
    printer->previous = token;
}

void print_tokens(Preprocessor *pp, bool with_line_markers, Text *out) {
    Printer printer = {.unit = pp->unit, .out = out, .with_line_markers = with_line_markers};
    if (with_line_markers) {
        text_append(out, "# 1 ");
        text_append_quoted(out, pp->file.inclusion->regions.items[0].name);
        text_append_char(out, '\n');
    }
    for (const Token *token = pp->output.items; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_FILE_CHANGE) {
            move_to(&printer, token->location);
        } else if (token->kind == TOKEN_PRAGMA) {
            move_to(&printer, token->location);
            text_format(out, "#pragma %s\n", token->identifier->text);
            printer.line++;
        } else {
            print_token(&printer, token);
        }
    }
    end_line(&printer);
}

static void print_macro(const Preprocessor *pp, const Macro *macro, Text *out) {
    text_format(out, "#define %s%s", macro->name->text, macro->is_function ? "(" : "");
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        text_format(out, "%s%s", i ? "," : "",
                    macro->parameters[i] == pp->names.va_args ? "" : macro->parameters[i]->text);
    text_format(out, "%s%s ", macro->is_variadic ? "..." : "", macro->is_function ? ")" : "");
    for (const Token *token = macro->body; token < macro->body + macro->body_length; token++) {
        if (token->flags & TOKEN_AFTER_SPACE) text_append_char(out, ' ');
        text_append(out, token->kind == TOKEN_MACRO_PARAMETER ? macro->parameters[token->partner]->text
                                                              : spelling_of(token));
    }
    text_append_char(out, '\n');
}

void print_macros(Preprocessor *pp, Text *out) {
    list_each(site, pp->unit->sources->macro_sites) {
        const Macro *macro = site.name->macro;
        if (macro && macro->location == site.location) print_macro(pp, macro, out);
    }
}
