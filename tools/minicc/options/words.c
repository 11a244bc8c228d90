// Cuts response files and lists into words.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <ctype.h>
#include <string.h>

bool take_prefix(const char **text, const char *prefix) {
    bool has_prefix = !strncmp(*text, prefix, strlen(prefix));
    if (has_prefix) *text += strlen(prefix);
    return has_prefix;
}

bool is_listed(const char *word, const char *names) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (length == strlen(word) && !strncmp(names, word, length)) return true;
    }
    return false;
}

const char *quote_for_make(Arena *arena, const char *path) {
    Text text = {.arena = arena};
    for (; *path; path++) {
        if (strchr(" \t#", *path)) text_append_char(&text, '\\');
        if (*path == '$') text_append_char(&text, '$');
        text_append_char(&text, *path);
    }
    return text_string(&text);
}

static void finish_word(Strings *words, Text *word) {
    if (word->bytes) list_push(word->arena, words, text_string(word));
    *word = (Text){.arena = word->arena};
}

Strings split_list(Arena *arena, const char *text, const char *separators) {
    Strings words = {0};
    Text word = {.arena = arena};
    int depth = 0;
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted) depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
        if (*text == '\\' && text[1] && strchr(separators, text[1]))
            text_append_char(&word, *++text);
        else if (!is_quoted && depth <= 0 && strchr(separators, *text))
            finish_word(&words, &word);
        else
            text_append_char(&word, *text);
    }
    finish_word(&words, &word);
    return words;
}

// The commas of -Wl, and its kin are their own.
static bool ends_forwarded_word(const Text *word, char next, int depth) {
    bool has_own_list = word->length >= 3 && !strncmp(word->bytes, "-W", 2) &&
                        strchr("lpa", word->bytes[2]) && (word->length == 3 || word->bytes[3] == ',');
    return depth <= 0 && (next == ' ' || (next == ',' && !has_own_list));
}

// Returns false if the text ends inside a quotation.
static bool split_quoted(Arena *arena, const char *text, bool is_forwarded, Strings *words) {
    Text word = {.arena = arena};
    char quote = 0;
    for (int depth = 0; *text; text++) {
        if (*text == '\\' && text[1] && quote != '\'') {
            if (*++text != '\n') text_append_char(&word, *text);
        } else if (quote ? *text == quote : *text == '"' || *text == '\'') {
            quote = (char)(quote ? 0 : *text);
            text_append(&word, "");
        } else if (!quote && (is_forwarded ? ends_forwarded_word(&word, *text, depth)
                                           : isspace((unsigned char)*text))) {
            finish_word(words, &word);
        } else {
            if (!quote) depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
            text_append_char(&word, *text);
        }
    }
    finish_word(words, &word);
    return !quote;
}

Strings split_forwarded(Arena *arena, const char *text) {
    size_t length = strlen(text);
    bool is_wrapped = length >= 2 && text[0] == '"' && strchr(text + 1, '"') == text + length - 1;
    Strings words = {0};
    if (!split_quoted(arena, is_wrapped ? arena_format(arena, "%.*s", (int)length - 2, text + 1) : text, true,
                      &words))
        fail("the options '%s' end inside a quotation", text);
    return words;
}

Strings read_response_file(Arena *arena, const char *path) {
    FileStore store;
    file_store_init(&store);
    const FileContents *file = file_store_read(&store, path);
    if (file->problem) fail("cannot read response file '%s': %s", path, file->problem);
    Strings words = {0};
    if (!split_quoted(arena, file->text, false, &words))
        fail("response file '%s' ends inside a quotation", path);
    file_store_release(&store);
    return words;
}
