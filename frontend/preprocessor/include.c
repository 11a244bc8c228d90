// Finding headers, and the stack of open files.
#include "frontend/base/base.h"
#include "frontend/preprocessor/state.h"

#include <errno.h>
#include <limits.h>

typedef struct FoundFile {
    const FileContents *contents; // null if there is none
    const char *path;
    uint32_t next_folder;
    bool is_system;
    bool is_toolkit;
} FoundFile;

static bool look_in(Preprocessor *pp, const char *folder, size_t length, const char *name, FoundFile *found) {
    char path[PATH_MAX];
    if (length + strlen(name) + 2 > sizeof path) return false;
    if (length == 0 && !strcmp(name, "-")) return look_in(pp, ".", 1, name, found);
    char *end = mempcpy(path, folder, length);
    if (length && end[-1] != '/') *end++ = '/';
    end = stpcpy(end, name);
    const FileContents *contents = file_store_read(pp->options->files, path);
    if (contents->error == ENOENT || contents->error == ENOTDIR || contents->error == EISDIR) return false;
    found->contents = contents;
    found->path = intern_bytes(pp->unit, path, end - path)->text;
    return true;
}

static FoundFile search_folders(Preprocessor *pp, const HeaderName *name, uint32_t first) {
    const IncludeFolders *folders = &pp->options->folders;
    for (uint32_t i = first; i < folders->count; i++) {
        const IncludeFolder *folder = &folders->items[i];
        if (folder->is_quoted_only && name->is_angled) continue;
        FoundFile found = {
            .next_folder = i + 1, .is_system = folder->is_system, .is_toolkit = folder->is_toolkit};
        if (look_in(pp, folder->path, strlen(folder->path), name->text, &found)) return found;
    }
    return (FoundFile){0};
}

static bool look_beside_includer(Preprocessor *pp, const char *name, FoundFile *found) {
    const char *own = pp->options->own_headers, *slash = strrchr(pp->file.path, '/');
    if (pp->file.is_toolkit && look_in(pp, own, strlen(own), name, found)) return true;
    found->is_toolkit = pp->file.is_toolkit;
    return look_in(pp, pp->file.path, slash ? slash + 1 - pp->file.path : 0, name, found);
}

static FoundFile find_header(Preprocessor *pp, const HeaderName *name) {
    FoundFile found = {0};
    if (name->text[0] == '/')
        look_in(pp, "", 0, name->text, &found);
    else if (name->is_angled || name->is_next || !look_beside_includer(pp, name->text, &found))
        found = search_folders(pp, name, name->is_next ? pp->file.next_folder : 0);
    return found;
}

static const char *why_unusable(const Preprocessor *pp, const FoundFile *found, const char *name) {
    bool is_in_doubt = !found->contents || found->is_toolkit;
    return is_in_doubt && pp->options->explain_header
               ? pp->options->explain_header(pp->unit->dialect.machine, name)
               : NULL;
}

bool header_exists(Preprocessor *pp, const HeaderName *name) {
    FoundFile found = find_header(pp, name);
    return found.contents && !why_unusable(pp, &found, name->text);
}

// One file is one SourceFile, through whatever links and paths it is reached.
static SourceFile *source_file_of(Preprocessor *pp, const FoundFile *found) {
    Unit *unit = pp->unit;
    const void *key =
        (const void *)(uintptr_t)(hash_mix(hash_mix(0, found->contents->device), found->contents->inode) | 1);
    SourceFile *file = map_get(&pp->files_by_identity, key);
    if (file) return file;
    file = arena_new(unit->arena, SourceFile);
    *file = (SourceFile){.contents = found->contents, .path = found->path, .is_system = found->is_system};
    map_put(unit->arena, &pp->files_by_identity, key, file);
    list_push(unit->arena, &unit->sources->files, file);
    return file;
}

// A file that isn't included from anywhere takes the place of the current one.
static bool enter(Preprocessor *pp, SourceFile *file, const FoundFile *found, Location included_at) {
    Unit *unit = pp->unit;
    Region region = {.name = strcmp(found->path, "-") ? found->path : "<stdin>",
                     .is_system = found->is_system,
                     .warnings = pp->pragmas.warnings};
    Inclusion *inclusion = source_add_inclusion(unit, file, included_at, region);
    if (!inclusion || unit->sources->inclusions.count > MAX_INCLUSIONS)
        report_fatal(unit, included_at, "the translation unit is too large");
    if (should_stop(unit)) return false;
    pp->file.lexer.in_directive = false;
    if (included_at) list_push(unit->arena, &pp->includers, pp->file);
    pp->file = (OpenFile){.lexer = lexer_create(unit, file->contents->text, inclusion->start),
                          .inclusion = inclusion,
                          .path = found->path,
                          .next_folder = found->next_folder,
                          .is_toolkit = found->is_toolkit,
                          .outer_conditionals = pp->conditionals.count};
    pp->file.lexer.records_comments = pp->options->records_comments && !found->is_system;
    note_file_change(pp);
    lexer_peek(&pp->file.lexer);
    pp->file.first_token = lexer_location(&pp->file.lexer);
    return true;
}

static bool enter_found(Preprocessor *pp, const FoundFile *found, const char *name, Location included_at) {
    const char *reason = why_unusable(pp, found, name);
    if (reason) {
        report_fatal(pp->unit, included_at, "cannot use '%s': %s", name, reason);
        return false;
    }
    if (!found->contents) {
        report_fatal(pp->unit, included_at, "'%s' file not found", name);
        return false;
    }
    if (found->contents->problem) {
        report_fatal(pp->unit, included_at, "cannot read '%s': %s", found->path, found->contents->problem);
        return false;
    }
    SourceFile *file = source_file_of(pp, found);
    return !file->is_once && !(file->guard && file->guard->macro) && enter(pp, file, found, included_at);
}

bool enter_main_file(Preprocessor *pp, const char *path) {
    return enter_found(pp, &(FoundFile){.contents = file_store_read(pp->options->files, path), .path = path},
                       path, 0);
}

bool enter_forced_include(Preprocessor *pp, const char *path, bool is_system) {
    FoundFile found = {.is_system = is_system};
    if (!look_in(pp, "", 0, path, &found)) found = search_folders(pp, &(HeaderName){.text = path}, 0);
    return enter_found(pp, &found, path, 0);
}

bool enter_text(Preprocessor *pp, const char *name, const char *text) {
    FileContents *contents = arena_new(pp->unit->arena, FileContents);
    *contents = (FileContents){.text = text, .length = (uint32_t)strlen(text)};
    SourceFile *file = arena_new(pp->unit->arena, SourceFile);
    *file = (SourceFile){.contents = contents, .path = name};
    return enter(pp, file, &(FoundFile){.contents = contents, .path = name}, 0);
}

void leave_file(Preprocessor *pp) {
    close_conditionals(pp);
    pp->file = pp->includers.items[--pp->includers.count];
    if (current_region(pp)->warnings != pp->pragmas.warnings)
        begin_region(pp)->warnings = pp->pragmas.warnings;
    note_file_change(pp);
}

// Between `<` and `>` in a file there are no tokens, comments or macros.
static bool read_written_header_name(Preprocessor *pp, HeaderName *name) {
    Lexer *lexer = &pp->file.lexer;
    if (pp->contexts.count) return false;
    char open = lexer_peek(lexer);
    if (open != '<' && open != '"') return false;
    size_t length = strcspn(lexer->cursor + 1, open == '<' ? ">\n" : "\"\n");
    if (lexer->cursor[length + 1] != (open == '<' ? '>' : '"')) return false;
    name->text = intern_bytes(pp->unit, lexer->cursor + 1, length)->text;
    name->is_angled = open == '<';
    name->location = lexer_location(lexer);
    lexer->cursor += length + 2;
    return true;
}

bool read_header_name(Preprocessor *pp, HeaderName *name) {
    if (read_written_header_name(pp, name)) return true;
    Token token = next_expanded(pp);
    name->location = token.location;
    if (token.kind == TOKEN_STRING && token.identifier->text[0] == '"') {
        name->text = intern_bytes(pp->unit, token.identifier->text + 1, token.identifier->length - 2)->text;
        return true;
    }
    name->is_angled = token.kind == TOKEN_LESS;
    Text text = {.arena = pp->unit->arena};
    while (name->is_angled && (token = next_expanded(pp)).kind != TOKEN_END && token.kind != TOKEN_GREATER)
        text_format(&text, "%s%s", text.length && (token.flags & TOKEN_AFTER_SPACE) ? " " : "",
                    spelling_of(&token));
    name->text = text_string(&text);
    if (name->is_angled && token.kind == TOKEN_GREATER) return true;
    report_error(pp->unit, name->location, "expected \"FILENAME\" or <FILENAME>");
    return false;
}

void include_directive(Preprocessor *pp, const Token *directive) {
    HeaderName name = {.is_next = token_is_word(directive, "include_next")};
    if (!read_header_name(pp, &name)) return;
    Token extra = next_expanded(pp);
    if (extra.kind != TOKEN_END)
        report_warning(pp->unit, WARNING_EXTRA_TOKENS, extra.location,
                       "extra tokens at end of #include directive");
    while (extra.kind != TOKEN_END) extra = next_unexpanded(pp);

    if (pp->includers.count >= MAX_INCLUDE_DEPTH) {
        report_fatal(pp->unit, name.location, "#include is nested more than %d deep", MAX_INCLUDE_DEPTH);
        return;
    }
    FoundFile found = find_header(pp, &name);
    found.is_system |= current_region(pp)->is_system;
    enter_found(pp, &found, name.text, name.location);
}
