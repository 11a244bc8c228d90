// Cuts response files and lists into words.
#include "tools/minicc/option_table.h"
#include "tools/minicc/process.h"

#include <ctype.h>
#include <string.h>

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

Strings read_response_file(Arena *arena, const char *path) {
    FileStore store;
    file_store_init(&store);
    const FileContents *file = file_store_read(&store, path);
    if (file->problem) fail("cannot read response file '%s': %s", path, file->problem);

    Strings words = {0};
    Text word = {.arena = arena};
    char quote = 0;
    for (const char *text = file->text; *text; text++) {
        if (*text == '\\' && text[1] && quote != '\'') {
            if (*++text != '\n') text_append_char(&word, *text);
        } else if (quote ? *text == quote : *text == '"' || *text == '\'') {
            quote = (char)(quote ? 0 : *text);
            text_append(&word, "");
        } else if (!quote && isspace((unsigned char)*text)) {
            finish_word(&words, &word);
        } else {
            text_append_char(&word, *text);
        }
    }
    if (quote) fail("response file '%s' ends inside a quotation", path);
    finish_word(&words, &word);
    file_store_release(&store);
    return words;
}
