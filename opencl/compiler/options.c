// The options of clBuildProgram, clCompileProgram and clLinkProgram (OpenCL 5.8.6 and 5.8.7).
#include "opencl/compiler/parts.h"

#include <ctype.h>

typedef LIST(const char *) Words;

#define SETS(field) offsetof(BuildOptions, field)
enum { HAS_NO_EFFECT = 0, FOR_BOTH = FOR_COMPILING | FOR_LINKING };

// Those without effect are permissions that the compiler doesn't use, or ask for what it does anyway.
static const struct {
    const char *name;
    unsigned stages;
    size_t field;
} switches[] = {
    {"-cl-single-precision-constant", FOR_COMPILING, SETS(has_single_constants)},
    {"-cl-fp32-correctly-rounded-divide-sqrt", FOR_COMPILING, SETS(rounds_correctly)},
    {"-cl-opt-disable", FOR_COMPILING, SETS(is_unoptimized)},
    {"-cl-uniform-work-group-size", FOR_COMPILING, SETS(has_uniform_groups)},
    {"-w", FOR_COMPILING, SETS(has_no_warnings)},
    {"-Werror", FOR_COMPILING, SETS(warnings_are_errors)},
    {"-cl-denorms-are-zero", FOR_BOTH, SETS(flushes_denormals)},
    {"-cl-unsafe-math-optimizations", FOR_BOTH, SETS(is_unsafe)},
    {"-cl-finite-math-only", FOR_BOTH, SETS(is_finite)},
    {"-cl-fast-relaxed-math", FOR_BOTH, SETS(is_relaxed)},
    {"-create-library", FOR_LINKING, SETS(makes_library)},
    {"-enable-link-options", FOR_LINKING, SETS(enables_link_options)},
    {"-cl-kernel-arg-info", FOR_BOTH, HAS_NO_EFFECT},
    {"-cl-no-signed-zeros", FOR_BOTH, HAS_NO_EFFECT},
    {"-cl-no-signed-zeroes", FOR_BOTH, HAS_NO_EFFECT},
    {"-cl-no-subgroup-ifp", FOR_BOTH, HAS_NO_EFFECT},
    {"-cl-mad-enable", FOR_COMPILING, HAS_NO_EFFECT},
    {"-cl-strict-aliasing", FOR_COMPILING, HAS_NO_EFFECT},
    {"-g", FOR_COMPILING, HAS_NO_EFFECT},
};

static const struct {
    const char *name;
    int version;
} standards[] = {{"-cl-std=CL1.0", 100},
                 {"-cl-std=CL1.1", 110},
                 {"-cl-std=CL1.2", 120},
                 {"-cl-std=CL2.0", 300},
                 {"-cl-std=CL3.0", 300}};

// Double quotes hold a word together, and a backslash takes the meaning from a quote or a space.
static Words split_words(Arena *arena, const char *text) {
    Words words = {0};
    for (;;) {
        while (isspace((unsigned char)*text)) text++;
        if (!*text) return words;
        Text word = {.arena = arena};
        for (bool is_quoted = false; *text && (is_quoted || !isspace((unsigned char)*text)); text++) {
            if (*text == '"') {
                is_quoted = !is_quoted;
                continue;
            }
            if (*text == '\\' && (text[1] == '"' || text[1] == ' ')) text++;
            text_append_char(&word, *text);
        }
        list_push(arena, &words, text_string(&word));
    }
}

static bool apply_switch(BuildOptions *options, const char *word, OptionStage stage) {
    for (size_t i = 0; i < ARRAY_LENGTH(switches); i++) {
        if (strcmp(word, switches[i].name) != 0 || !(switches[i].stages & stage)) continue;
        if (switches[i].field != HAS_NO_EFFECT) *(bool *)((char *)options + switches[i].field) = true;
        return true;
    }
    for (size_t i = 0; stage == FOR_COMPILING && i < ARRAY_LENGTH(standards); i++) {
        if (strcasecmp(word, standards[i].name) != 0) continue;
        options->version = standards[i].version;
        return true;
    }
    return false;
}

static void apply_value(BuildOptions *options, char letter, const char *value) {
    int name_length = (int)strcspn(value, "=\n");
    const char *body = value[name_length] == '=' ? value + name_length + 1 : "1";
    if (letter == 'I')
        list_push(options->definitions.arena, &options->folders, {.path = value});
    else if (letter == 'U')
        text_format(&options->definitions, "#undef %.*s\n\n", name_length, value);
    else
        text_format(&options->definitions, "#define %.*s %.*s\n\n", name_length, value,
                    (int)strcspn(body, "\r\n"), body);
}

const char *build_options_read(BuildOptions *options, Arena *arena, const char *text, OptionStage stage) {
    *options = (BuildOptions){.version = 120, .definitions = {.arena = arena}};
    Words words = split_words(arena, text ? text : "");
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (apply_switch(options, word, stage)) continue;
        if (stage != FOR_COMPILING || word[0] != '-' || !word[1] || !strchr("DUI", word[1]))
            return arena_format(arena, "unknown option '%s'", word);
        if (!word[2] && i + 1 == words.count) return arena_format(arena, "option '%s' needs a value", word);
        apply_value(options, word[1], word[2] ? word + 2 : words.items[++i]);
    }
    options->is_unsafe |= options->is_relaxed;
    options->is_finite |= options->is_relaxed;
    return options->enables_link_options && !options->makes_library
               ? "-enable-link-options needs -create-library"
               : NULL;
}

static bool are_valid(BuildOptions *options, const char *text, OptionStage stage) {
    Arena arena = {0};
    bool is_valid = !build_options_read(options, &arena, text, stage);
    arena_release(&arena);
    return is_valid;
}

bool compiler_accepts_options(const char *options) {
    return are_valid(&(BuildOptions){0}, options, FOR_COMPILING);
}

bool compiler_read_link_options(const char *options, bool *makes_library) {
    BuildOptions read;
    bool is_valid = are_valid(&read, options, FOR_LINKING);
    *makes_library = read.makes_library;
    return is_valid;
}
