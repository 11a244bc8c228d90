// -verify: comments in the source say which diagnostics are due, in clang's notation.
//
//     PREFIX-(error|warning|note)[-re][@PLACE] [COUNT] {{text}}        PREFIX-no-diagnostics
//     PLACE: +N  -N  N  *  file:N  file:*  *:*  #marker                COUNT: N  N+  N-M  +
#include "tools/minicc/verify/verify.h"
#include "frontend/source/source.h"

#include <ctype.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

typedef struct Expectation {
    Severity severity;
    Position written;
    const char *file; // null for any
    bool names_file;  // so that it need only be the end of the path
    uint32_t line;    // 0 for any
    const char *marker;
    unsigned long least, most;
    const char *text;
    bool is_regex;
} Expectation;

typedef struct SourceComment {
    Position position;
    const char *text;
} SourceComment;

typedef struct Verifier {
    Arena *arena;
    const VerifyOptions *options;
    LIST(SourceComment) comments;
    LIST(Expectation) expectations;
    bool expects_nothing;
    bool failed;
} Verifier;

static void complain(Verifier *v, Position at, const char *format, ...) PRINTF_LIKE(3);

static void complain(Verifier *v, Position at, const char *format, ...) {
    v->failed = true;
    fprintf(stderr, "%s:%u:%u: error: ", at.file, at.line, at.column);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

static bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte == '-'; }

static bool take(const char **cursor, const char *text) {
    bool is_there = !strncmp(*cursor, text, strlen(text));
    if (is_there) *cursor += strlen(text);
    return is_there;
}

static unsigned long take_number(const char **cursor) { return strtoul(*cursor, (char **)cursor, 10); }

static void skip_spaces(const char **cursor) { *cursor += strspn(*cursor, " \t\n"); }

static void parse_place(Verifier *v, const char **cursor, Expectation *expectation) {
    int length = (int)strcspn(*cursor, ": \t\n{");
    if (**cursor == '#') {
        expectation->marker = arena_format(v->arena, "%.*s", length, *cursor);
        *cursor += length;
        return;
    }
    if ((*cursor)[length] == ':') {
        expectation->file = **cursor == '*' ? NULL : arena_format(v->arena, "%.*s", length, *cursor);
        expectation->names_file = true;
        *cursor += length + 1;
    }
    if (take(cursor, "+"))
        expectation->line += take_number(cursor);
    else if (take(cursor, "-"))
        expectation->line -= take_number(cursor);
    else
        expectation->line = take(cursor, "*") ? 0 : take_number(cursor);
}

static void parse_count(const char **cursor, Expectation *expectation) {
    skip_spaces(cursor);
    expectation->least = expectation->most = isdigit((unsigned char)**cursor) ? take_number(cursor) : 1;
    if (take(cursor, "+"))
        expectation->most = ULONG_MAX;
    else if (take(cursor, "-"))
        expectation->most = take_number(cursor);
    skip_spaces(cursor);
}

static bool parse_text(Verifier *v, const char **cursor, Expectation *expectation) {
    if (!take(cursor, "{{")) return false;
    const char *start = *cursor;
    for (int depth = 1; depth;) {
        if (!**cursor) return false;
        if (take(cursor, "{{"))
            depth++;
        else if (take(cursor, "}}"))
            depth--;
        else
            ++*cursor;
    }
    expectation->text = arena_format(v->arena, "%.*s", (int)(*cursor - 2 - start), start);
    return true;
}

// `cursor` is after "PREFIX-".
static void parse_directive(Verifier *v, const char *cursor, Position at) {
    v->expects_nothing |= take(&cursor, "no-diagnostics");
    Severity severity = SEVERITY_NOTE;
    while (severity < SEVERITY_FATAL && !take(&cursor, severity_name(severity))) severity++;
    Expectation expectation = {.severity = severity,
                               .written = at,
                               .file = at.file,
                               .line = at.line,
                               .is_regex = take(&cursor, "-re")};
    if (severity == SEVERITY_FATAL || is_word_byte(*cursor)) return;
    skip_spaces(&cursor);
    if (take(&cursor, "@")) parse_place(v, &cursor, &expectation);
    parse_count(&cursor, &expectation);
    if (parse_text(v, &cursor, &expectation))
        list_push(v->arena, &v->expectations, expectation);
    else
        complain(v, at, "cannot find the {{text}} of the expected %s", severity_name(severity));
}

static void parse_comment(Verifier *v, SourceComment comment) {
    for (const char *word = comment.text + 2; *word; word++) {
        if (is_word_byte(word[-1])) continue;
        list_each(prefix, v->options->prefixes) {
            const char *cursor = word;
            if (!take(&cursor, prefix) || !take(&cursor, "-")) continue;
            parse_directive(v, cursor, comment.position);
        }
    }
}

static bool same_position(Position a, Position b) {
    return a.line == b.line && a.column == b.column && !strcmp(a.file, b.file);
}

// A comment that both sides read counts once.
static void collect_comments(Verifier *v, Unit *unit) {
    uint32_t earlier_count = v->comments.count;
    list_each(comment, unit->sources->comments) {
        SourcePoint point = location_point(unit, comment.location);
        Position position = location_position(unit, comment.location);
        bool is_known = false;
        for (uint32_t i = 0; i < earlier_count && !is_known; i++)
            is_known = same_position(v->comments.items[i].position, position);
        if (is_known) continue;
        const char *text = point.inclusion->file->contents->text + point.offset;
        list_push(v->arena, &v->comments,
                  {position, arena_format(v->arena, "%.*s", (int)comment.length, text)});
    }
}

static void resolve_marker(Verifier *v, Expectation *expectation) {
    list_each(comment, v->comments) {
        for (const char *found = comment.text; (found = strstr(found + 1, expectation->marker));) {
            if (found[-1] == '@' || is_word_byte(found[strlen(expectation->marker)])) continue;
            expectation->file = comment.position.file;
            expectation->line = comment.position.line;
            return;
        }
    }
    complain(v, expectation->written, "use of undefined marker '%s'", expectation->marker);
}

// In a regular expectation, only what is between `{{` and `}}` is a pattern.
static bool matches_pattern(Verifier *v, const Expectation *expectation, const char *message) {
    Text pattern = {.arena = v->arena};
    bool is_inside = false;
    for (const char *cursor = expectation->text; *cursor;) {
        if (take(&cursor, is_inside ? "}}" : "{{")) {
            text_append_char(&pattern, is_inside ? ')' : '(');
            is_inside = !is_inside;
            continue;
        }
        if (!is_inside && strchr("\\^$.|?*+()[]{}", *cursor)) text_append_char(&pattern, '\\');
        text_append_char(&pattern, *cursor++);
    }
    regex_t regex;
    if (regcomp(&regex, text_string(&pattern), REG_EXTENDED | REG_NOSUB)) {
        complain(v, expectation->written, "invalid regular expression");
        return false;
    }
    bool matches = regexec(&regex, message, 0, NULL, 0) == 0;
    regfree(&regex);
    return matches;
}

static Severity kind_of(const Report *report) {
    return report->diagnostic.severity == SEVERITY_FATAL ? SEVERITY_ERROR : report->diagnostic.severity;
}

static bool is_in_file(const Expectation *expectation, const char *path) {
    if (!expectation->file || !strcmp(path, expectation->file)) return true;
    size_t length = strlen(path), wanted = strlen(expectation->file);
    return expectation->names_file && length > wanted && path[length - wanted - 1] == '/' &&
           !strcmp(path + length - wanted, expectation->file);
}

static bool is_expected(Verifier *v, const Expectation *expectation, const Report *report) {
    if (kind_of(report) != expectation->severity || !is_in_file(expectation, report->position.file) ||
        (expectation->line && expectation->line != report->position.line))
        return false;
    const char *message = report->diagnostic.message;
    return expectation->is_regex ? matches_pattern(v, expectation, message)
                                 : strstr(message, expectation->text) != NULL;
}

static void check_expectation(Verifier *v, Expectation expectation, Reports reports, bool *is_claimed) {
    if (expectation.marker) resolve_marker(v, &expectation);
    unsigned long count = 0;
    for (uint32_t i = 0; i < reports.count && count < expectation.most; i++) {
        if (is_claimed[i] || !is_expected(v, &expectation, &reports.items[i])) continue;
        is_claimed[i] = true;
        count++;
    }
    if (count < expectation.least)
        complain(v, expectation.written, "%s expected but not seen: %s", severity_name(expectation.severity),
                 expectation.text);
}

bool verify_reports(const Compilation *compilation, Reports reports) {
    Verifier v = {.arena = compilation->options->arena, .options = &compilation->options->verify};
    for (int i = 0; i < compilation->side_count; i++) collect_comments(&v, compilation->sides[i].unit);
    list_each(comment, v.comments) parse_comment(&v, comment);

    Position start = {compilation->input.text, 1, 1};
    if (v.expects_nothing && v.expectations.count)
        complain(&v, start, "no-diagnostics contradicts the other directives");
    if (!v.expects_nothing && !v.expectations.count)
        complain(&v, start, "no expected directives found: consider use of '%s-no-diagnostics'",
                 v.options->prefixes.items[0]);

    bool *is_claimed = arena_array(v.arena, bool, reports.count);
    list_each(expectation, v.expectations) check_expectation(&v, expectation, reports, is_claimed);
    list_each(report, reports) {
        if (!is_claimed[report_index] && !v.options->ignores_unexpected[kind_of(&report)])
            complain(&v, report.position.line ? report.position : start, "%s seen but not expected: %s",
                     severity_name(kind_of(&report)), report.diagnostic.message);
    }
    return !v.failed;
}
