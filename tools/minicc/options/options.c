// Matches the words of the command line against the table of options.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RESPONSE_FILES = 1000, MAX_SUGGESTED_LENGTH = 64, HELP_COLUMN = 30 };

typedef struct Name {
    const char *text;
    size_t length;
} Name;

// Steps through a row's names, starting from one of length 0.
static bool next_name(Name *name) {
    name->text += name->length + (name->text[name->length] == ' ');
    name->length = strcspn(name->text, " ");
    return name->length > 0;
}

static bool allows_joined(OptionForm form) {
    return form == TAKES_JOINED_VALUE || form == TAKES_JOINED_LIST || form == TAKES_SUFFIX;
}

static const char *without_dashes(const char *word) { return word + 1 + (word[1] == '-'); }

// The longest name that the word starts with, and that may be followed by the rest of the word.
static OptionUse match_option(const Option *table, const char *word) {
    const char *bare = without_dashes(word);
    OptionUse best = {.written = word};
    size_t best_length = 0;
    for (const Option *option = table; option->names; option++) {
        for (Name name = {option->names, 0}; next_name(&name);) {
            if (name.length <= best_length || strncmp(bare, name.text, name.length) != 0) continue;
            const char *rest = bare + name.length;
            bool is_joined =
                allows_joined(option->form) && (bare == word + 1 || option->form == TAKES_SUFFIX);
            if (*rest && !is_joined && (*rest != '=' || option->form == TAKES_NOTHING)) continue;
            best.option = option;
            best.value = *rest || option->form == TAKES_SUFFIX ? rest + (*rest == '=') : NULL;
            best_length = name.length;
        }
    }
    return best;
}

static size_t edit_distance(Name a, Name b) {
    size_t row[MAX_SUGGESTED_LENGTH + 1];
    for (size_t j = 0; j <= b.length; j++) row[j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.length; j++) {
            size_t replaced = diagonal + (a.text[i - 1] != b.text[j - 1]);
            size_t inserted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < inserted ? replaced : inserted;
        }
    }
    return row[b.length];
}

static _Noreturn void reject_unknown(const char *word) {
    Name given = {without_dashes(word), strcspn(without_dashes(word), "=")}, nearest = {0};
    size_t least = given.length / 3 + 2;
    for (const Option *option = option_table; option->names && given.length <= MAX_SUGGESTED_LENGTH;
         option++) {
        for (Name name = {option->names, 0}; next_name(&name);) {
            size_t distance = edit_distance(name, given);
            if (distance >= least) continue;
            least = distance;
            nearest = name;
        }
    }
    if (!nearest.text) fail("unknown option '%s'; --help lists the options", word);
    fail("unknown option '%s'; did you mean '%.*s%.*s%s'?", word, (int)(given.text - word), word,
         (int)nearest.length, nearest.text, least ? given.text + given.length : "");
}

Language language_of_path(const char *path) {
    static const struct {
        const char *extensions;
        Language language;
    } table[] = {{"c i h", LANGUAGE_C},
                 {"cpp cc cxx c++ C CPP cp ii hpp", LANGUAGE_CPLUSPLUS},
                 {"cu cuh", LANGUAGE_CUDA},
                 {"cl", LANGUAGE_OPENCL},
                 {"o obj a so lo", LANGUAGE_LINKER_FILE}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < ARRAY_LENGTH(table); i++)
        for (Name name = {table[i].extensions, 0}; next_name(&name);)
            if (strlen(dot + 1) == name.length && !strncmp(dot + 1, name.text, name.length))
                return table[i].language;
    return strstr(path, ".so.") ? LANGUAGE_LINKER_FILE : LANGUAGE_UNKNOWN;
}

// nvcc's -Werror is followed by the kinds of warning, and gcc's by nothing.
static bool is_werror_list(const char *word, const char *next) {
    static const char *const kinds[] = {
        "all-warnings",           "cross-execution-space-call", "reorder",
        "default-stream-launch",  "missing-launch-bounds",      "ext-lambda-captures-this",
        "deprecated-declarations"};
    if (strcmp(without_dashes(word), "Werror") != 0) return false;
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++)
        if (strcspn(next, ",") == strlen(kinds[i]) && !strncmp(next, kinds[i], strlen(kinds[i]))) return true;
    return false;
}

// Returns whether the next word was used too.
static bool apply_option(Options *options, OptionUse use, const char *next) {
    const char *word = use.written;
    OptionForm form = use.option->form;
    bool takes_next = !use.value && form != TAKES_NOTHING && form != TAKES_OPTIONAL_VALUE;
    if (takes_next && !next) fail("option '%s' needs a value", word);
    if (takes_next) use.value = next;
    if (next && is_werror_list(word, next)) {
        use.value = arena_format(options->arena, "error=%s", next);
        takes_next = true;
    }
    if (form == TAKES_JOINED_LIST && options->as_nvcc) {
        Strings values = split_list(options->arena, use.value, ",");
        list_each(value, values) use.option->handler(options, &(OptionUse){use.option, word, value});
    } else {
        use.option->handler(options, &use);
    }
    return takes_next;
}

void apply_forwarded(Options *options, const Option *table, const OptionUse *use) {
    Strings words = split_forwarded(options->arena, use->value);
    // A value may also come in a use of its own, or be the next of a list.
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        OptionUse inner = word[0] == '-'
                              ? match_option(table, word)
                              : (OptionUse){.option = options->last_forwarded, .written = use->written};
        if (!inner.option)
            fail("option '%s' of '%.*s' is not supported", word, (int)strcspn(use->written, "="),
                 use->written);
        if (word[0] != '-') inner.value = word;
        bool takes_value = inner.option->form != TAKES_NOTHING;
        options->last_forwarded = takes_value ? inner.option : NULL;
        if (inner.value || !takes_value) inner.option->handler(options, &inner);
    }
}

static void expand_response_files(Arena *arena, Strings words, Strings *result, unsigned *count) {
    list_each(word, words) {
        if (word[0] != '@' || !word[1])
            list_push(arena, result, word);
        else if (++*count > MAX_RESPONSE_FILES)
            fail("response file '%s' includes itself", word + 1);
        else
            expand_response_files(arena, read_response_file(arena, word + 1), result, count);
    }
}

// A cache that reads the command as gcc's would take a separate value for an input. It adds -keep to a dry
// run only to learn the names of nvcc's temporary files.
static void record_option(Options *options, Strings *record, OptionUse use, const char *value) {
    if (is_listed("dryrun", use.option->names) || !strncmp(use.option->names, "keep ", 5) ||
        is_listed("keep-dir", use.option->names))
        return;
    bool joins = value && use.option->form == TAKES_VALUE;
    list_push(options->arena, record,
              joins ? arena_format(options->arena, "%s=%s", use.written, value) : use.written);
    if (value && !joins) list_push(options->arena, record, value);
}

Strings apply_arguments(Options *options, Strings arguments) {
    Strings words = {0}, record = {0};
    expand_response_files(options->arena, arguments, &words, &options->response_file_count);
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] == '-' && word[1]) {
            OptionUse use = match_option(option_table, word);
            if (!use.option) reject_unknown(word);
            bool takes_next = apply_option(options, use, i + 1 < words.count ? words.items[i + 1] : NULL);
            record_option(options, &record, use, takes_next ? words.items[++i] : NULL);
        } else if (word[0]) {
            list_push(options->arena, &record, word);
            list_push(options->arena, &options->inputs,
                      {word, language_of_path(word) == LANGUAGE_LINKER_FILE ? LANGUAGE_LINKER_FILE
                                                                            : options->language});
        }
    }
    return record;
}

// As in nvcc, an -x that no source follows holds for those before it.
static void settle_languages(Options *options) {
    bool is_language_used = false;
    list_each(input, options->inputs) is_language_used |= input.language == options->language;
    for (Input *input = options->inputs.items; input < options->inputs.items + options->inputs.count;
         input++) {
        if (!input->language && (options->as_nvcc || !is_language_used)) input->language = options->language;
        if (!input->language) input->language = language_of_path(input->text);
        if (!input->language && !strcmp(input->text, "-") && options->stage >= STAGE_PREPROCESS)
            input->language = LANGUAGE_C;
    }
}

static void add_environment_options(Arena *arena, Strings *words, const char *variable) {
    const char *value = getenv(variable);
    Strings added = split_list(arena, value ? value : "", " ");
    list_each(word, added) list_push(arena, words, word);
}

void parse_command_line(Options *options, Arena *arena, int count, char **arguments) {
    bool is_named_nvcc = count > 0 && !strcmp(base_name(arguments[0]), "nvcc"), as_nvcc = is_named_nvcc;
    for (int i = 1; i < count; i++) as_nvcc |= !strcmp(arguments[i], "--as-nvcc");
    *options = (Options){
        .arena = arena,
        .as_nvcc = as_nvcc,
        .dialect = {.machine = NATIVE_MACHINE, .permissive = as_nvcc, .exceptions = true, .rtti = true},
        .c_standard = {.year = 2017},
        .cplusplus_standard = {.year = 2017},
        .opencl_standard = 120,
        .definitions = {.arena = arena},
        .diagnostics = diagnostic_default_options(),
        .codegen = {.strict_aliasing = true, .for_gpu = true, .for_cpu = true},
    };
    Strings words = {0};
    if (is_named_nvcc) add_environment_options(arena, &words, "NVCC_PREPEND_FLAGS");
    for (int i = 1; i < count; i++) list_push(arena, &words, arguments[i]);
    if (is_named_nvcc) add_environment_options(arena, &words, "NVCC_APPEND_FLAGS");
    options->words = apply_arguments(options, words);
    settle_languages(options);
    if (options->emit_llvm && options->stage < STAGE_ASSEMBLY) options->stage = STAGE_ASSEMBLY;
    if (options->verify.prefixes.count) options->diagnostics.error_limit = 0;
    if (options->verify.prefixes.count && options->stage < STAGE_OBJECT) options->stage = STAGE_SYNTAX;
    if (options->stage == STAGE_PTX) options->device_only = true;
    settle_machine(options);
    settle_host_options(options);
    settle_device_options(options);
}

void print_help(FILE *stream) {
    fputs("Usage: minicc [options] file...\n\n"
          "Compiles CUDA C++ (.cu), OpenCL C (.cl), C++ (.cpp) and C (.c), and links them with objects and\n"
          "libraries. Kernels are built for NVIDIA GPUs and for the CPU; when the program runs,\n"
          "MINICC_DEVICE=gpu or cpu chooses. nvcc's and gcc's spellings of the options work too.\n",
          stream);
    for (const Option *option = option_table; option->names; option++) {
        if (option->usage)
            fprintf(stream, "  %-*s  %s\n", HELP_COLUMN, option->usage, option->help);
        else if (option->help)
            fprintf(stream, "\n%s\n", option->help);
    }
}
