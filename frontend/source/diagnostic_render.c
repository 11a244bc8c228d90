// How a diagnostic looks.
#include "frontend/base/base.h"
#include "frontend/source/diagnostic_log.h"
#include "frontend/source/locations.h"

#include <string.h>

enum { EXCERPT_REACH = 120, TAB_WIDTH = 8, MAX_MACRO_NOTES = 6, MAX_INCLUDE_LINES = 10 };

typedef struct Renderer {
    Unit *unit;
    Text *out;
    bool use_color;
} Renderer;

static const struct {
    const char *name;
    const char *color;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "1;36"},         [SEVERITY_REMARK] = {"remark", "1;34"},
    [SEVERITY_WARNING] = {"warning", "1;35"},   [SEVERITY_ERROR] = {"error", "1;31"},
    [SEVERITY_FATAL] = {"fatal error", "1;31"},
};

const char *severity_name(Severity severity) { return severities[severity].name; }

static void set_color(const Renderer *renderer, const char *color) {
    if (renderer->use_color) text_format(renderer->out, "\033[0;%sm", color);
}

// Appends source text so that it is safe on a terminal, and returns the column after it.
static int append_visible(Text *out, const char *begin, const char *end, int column) {
    while (begin < end) {
        uint32_t code_point;
        int length = utf8_decode(begin, &code_point);
        bool is_control = code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
        bool is_wide = (code_point >= 0x2E80 && code_point <= 0xD7A3) || code_point >= 0xFF00;
        int width = *begin == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1 + is_wide;
        if (!length)
            text_append_char(out, '?');
        else if (is_control)
            text_format(out, "%*s", width, "");
        else
            text_append_bytes(out, begin, length);
        begin += length ? length : 1;
        column += width;
    }
    return column;
}

static void render_excerpt(const Renderer *renderer, SourcePoint point, uint32_t line) {
    const char *text = point.inclusion->file->contents->text, *caret = text + point.offset;
    const char *begin = caret, *end = caret;
    while (begin > text && begin[-1] != '\n' && caret - begin < EXCERPT_REACH) begin--;
    while (*end && *end != '\n' && end - caret < EXCERPT_REACH) end++;
    Text *out = renderer->out;
    size_t margin_start = out->length;
    text_format(out, " %4u ", line);
    int margin = (int)(out->length - margin_start);
    text_append(out, "| ");
    int column = append_visible(out, begin, caret, 0);
    append_visible(out, caret, end, column);
    text_format(out, "\n%*s| %*s", margin, "", column, "");
    set_color(renderer, "1;32");
    text_append_char(out, '^');
    set_color(renderer, "0");
    text_append_char(out, '\n');
}

static void render_message(const Renderer *renderer, const Diagnostic *diagnostic) {
    Text *out = renderer->out;
    SourcePoint point = location_point(renderer->unit, diagnostic->location);
    Position position = location_position(renderer->unit, diagnostic->location);
    set_color(renderer, "1");
    if (point.inclusion)
        text_format(out, "%s:%u:%u: ", position.file, position.line, position.column);
    else
        text_append(out, "minicc: ");
    set_color(renderer, severities[diagnostic->severity].color);
    text_format(out, "%s: ", severity_name(diagnostic->severity));
    set_color(renderer, diagnostic->severity == SEVERITY_NOTE ? "0" : "1");
    text_append(out, diagnostic->message);
    if (diagnostic->flag)
        text_format(out, " [-W%s%s]", diagnostic->severity == SEVERITY_ERROR ? "error=" : "",
                    diagnostic->flag);
    set_color(renderer, "0");
    text_append_char(out, '\n');
    if (point.inclusion) render_excerpt(renderer, point, position.line);
}

static void render_includers(const Renderer *renderer, Location location, int depth) {
    const Inclusion *inclusion = location_point(renderer->unit, location).inclusion;
    if (!inclusion || !inclusion->included_at || depth == MAX_INCLUDE_LINES) return;
    render_includers(renderer, inclusion->included_at, depth + 1);
    Position position = location_position(renderer->unit, inclusion->included_at);
    text_format(renderer->out, "In file included from %s:%u:\n", position.file, position.line);
}

// Outermost first. Of a long chain, the innermost macros are left out.
static void render_macros(const Renderer *renderer, Location location) {
    Unit *unit = renderer->unit;
    Location spellings[MAX_MACRO_NOTES];
    size_t count = 0;
    for (const MacroExpansion *step; (step = location_expansion(unit, location)); location = step->parent)
        spellings[count++ % MAX_MACRO_NOTES] = step->spelling;
    for (size_t shown = 0; count && shown < MAX_MACRO_NOTES; shown++) {
        Location spelling = spellings[--count % MAX_MACRO_NOTES];
        const char *message =
            arena_format(unit->arena, "expanded from macro '%s'", location_macro_name(unit, spelling));
        render_message(renderer, &(Diagnostic){SEVERITY_NOTE, spelling, message, NULL});
    }
}

void diagnostic_render(Unit *unit, const Diagnostic *diagnostic, bool use_color, Text *out) {
    Renderer renderer = {unit, out, use_color};
    if (diagnostic->severity != SEVERITY_NOTE) render_includers(&renderer, diagnostic->location, 0);
    render_message(&renderer, diagnostic);
    if (diagnostic->severity != SEVERITY_NOTE) render_macros(&renderer, diagnostic->location);
}
