// What the options for stages, languages, messages and linking do to Options.
#include "tools/minicc/options/table.h"
#include "tools/minicc/process/process.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void reject_value(const OptionUse *use, const char *expected) {
    fail("invalid value '%s' for '%.*s'; expected %s", use->value, (int)strcspn(use->written, "="),
         use->written, expected);
}

int choose(const OptionUse *use, const char *value, const Choice *choices, const char *expected) {
    for (; choices->name; choices++)
        if (!strcasecmp(value, choices->name)) return choices->value;
    reject_value(use, expected);
}

int number_value(const OptionUse *use) {
    char *end;
    long number = strtol(use->value, &end, 10);
    if (end == use->value || *end || number < 0 || number > INT32_MAX) reject_value(use, "a number");
    return (int)number;
}

static void *field(Options *options, const OptionUse *use) { return (char *)options + use->option->datum; }

void set_true(Options *options, const OptionUse *use) { *(bool *)field(options, use) = true; }

void set_false(Options *options, const OptionUse *use) { *(bool *)field(options, use) = false; }

void set_yes(Options *options, const OptionUse *use) { *(Answer *)field(options, use) = ANSWER_YES; }

void set_no(Options *options, const OptionUse *use) { *(Answer *)field(options, use) = ANSWER_NO; }

static bool boolean_value(const OptionUse *use) {
    static const Choice choices[] = {{"true", 1}, {"false", 0}, {"1", 1}, {"0", 0}, {0}};
    return choose(use, use->value, choices, "true or false");
}

void set_boolean(Options *options, const OptionUse *use) {
    *(bool *)field(options, use) = boolean_value(use);
}

void set_opposite(Options *options, const OptionUse *use) {
    *(bool *)field(options, use) = !boolean_value(use);
}

void set_answer(Options *options, const OptionUse *use) {
    (boolean_value(use) ? set_yes : set_no)(options, use);
}

void set_string(Options *options, const OptionUse *use) { *(const char **)field(options, use) = use->value; }

void set_number(Options *options, const OptionUse *use) { *(int *)field(options, use) = number_value(use); }

void add_string(Options *options, const OptionUse *use) {
    list_push(options->arena, (Strings *)field(options, use), use->value);
}

void ignore_option(Options *options, const OptionUse *use) { (void)options, (void)use; }

// For an option of which only some values ask for what minicc does anyway. The row lists those.
void ignore_values(Options *options, const OptionUse *use) {
    (void)options;
    if (!is_listed(use->value, (const char *)use->option->datum))
        fail("'%s' is not supported for '%.*s'", use->value, (int)strcspn(use->written, "="), use->written);
}

void refuse_option(Options *options, const OptionUse *use) {
    (void)options;
    fail("option '%s' is not supported", use->written);
}

static void reach_stage(Options *options, Stage stage) {
    if (stage > options->stage) options->stage = stage;
}

void set_stage(Options *options, const OptionUse *use) { reach_stage(options, (Stage)use->option->datum); }

void set_query(Options *options, const OptionUse *use) {
    options->query = (Query)use->option->datum;
    options->builtin_name = use->value;
}

// nvcc's own -v prints other things than the one that it hands to gcc.
void set_verbose(Options *options, const OptionUse *use) {
    (void)use;
    *(options->as_nvcc && !options->is_for_host_compiler ? &options->shows_nvcc_steps : &options->verbose) =
        true;
}

void set_language(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"c", LANGUAGE_C},
                                     {"c++", LANGUAGE_CPLUSPLUS},
                                     {"cuda", LANGUAGE_CUDA},
                                     {"cu", LANGUAGE_CUDA},
                                     {"cl", LANGUAGE_OPENCL},
                                     {"none", LANGUAGE_UNKNOWN},
                                     {0}};
    options->language = choose(use, use->value, choices, "c, c++, cuda, cl or none");
}

void set_opencl_standard(Options *options, const OptionUse *use) {
    static const Choice choices[] = {
        {"CL", 120}, {"CL1.0", 120}, {"CL1.1", 120}, {"CL1.2", 120}, {"CL2.0", 300}, {"CL3.0", 300}, {0}};
    options->opencl_standard = choose(use, use->value, choices, "CL1.2 or CL3.0");
}

void set_standard(Options *options, const OptionUse *use) {
    static const Choice of_c[] = {{"89", 1989}, {"90", 1989}, {"99", 1999}, {"9x", 1999},
                                  {"11", 2011}, {"1x", 2011}, {"17", 2017}, {"18", 2017},
                                  {"2x", 2023}, {"23", 2023}, {0}};
    static const Choice of_cplusplus[] = {
        {"98", 2011}, {"03", 2011}, {"11", 2011}, {"0x", 2011}, {"14", 2014}, {"1y", 2014}, {"17", 2017},
        {"1z", 2017}, {"20", 2020}, {"2a", 2020}, {"23", 2023}, {"2b", 2023}, {0}};
    if (!strncasecmp(use->value, "cl", 2)) {
        set_opencl_standard(options, use);
        return;
    }
    const char *level = use->value;
    bool strict = take_prefix(&level, "c");
    if (!strict && !take_prefix(&level, "gnu")) level = "";
    bool is_cplusplus = take_prefix(&level, "++");
    int year = choose(use, level, is_cplusplus ? of_cplusplus : of_c, "c89 to c17, or c++11 to c++20");
    int newest = is_cplusplus ? 2020 : 2017;
    if (year > newest)
        warn("-std=%s is not supported; compiling as %s", use->value, is_cplusplus ? "C++20" : "C17");
    *(is_cplusplus ? &options->cplusplus_standard : &options->c_standard) =
        (Standard){year > newest ? newest : year, strict};
}

void set_ansi(Options *options, const OptionUse *use) {
    (void)use;
    options->c_standard = (Standard){1989, true};
    options->cplusplus_standard = (Standard){2011, true};
}

// What nvcc hands to the host's compiler leaves device code as it is.
void set_char_sign(Options *options, const OptionUse *use) {
    bool is_for_host = options->is_for_host_compiler || options->as_nvcc;
    options->host_unsigned_char = use->option->datum ? ANSWER_YES : ANSWER_NO;
    if (!is_for_host) options->device_unsigned_char = options->host_unsigned_char;
}

// The blank line ends a value whose last character is a backslash.
void define_macro(Options *options, const OptionUse *use) {
    int name_length = (int)strcspn(use->value, "=\n");
    const char *value = use->value[name_length] == '=' ? use->value + name_length + 1 : "1";
    text_format(&options->definitions, "#define %.*s %.*s\n\n", name_length, use->value,
                (int)strcspn(value, "\r\n"), value);
}

void undefine_macro(Options *options, const OptionUse *use) {
    text_format(&options->definitions, "#undef %.*s\n\n", (int)strcspn(use->value, "\n"), use->value);
}

void add_macro(Options *options, const OptionUse *use) {
    define_macro(options, &(OptionUse){.value = (const char *)use->option->datum});
}

void add_prefix_map(Options *options, const OptionUse *use) {
    if (!strchr(use->value, '=')) reject_value(use, "OLD=NEW");
    list_push(options->arena, &options->prefix_maps, use->value);
}

void set_color(Options *options, const OptionUse *use) {
    static const Choice choices[] = {
        {"auto", COLOR_ON_TERMINAL}, {"always", COLOR_ALWAYS}, {"never", COLOR_NEVER}, {0}};
    options->color =
        use->value ? choose(use, use->value, choices, "auto, always or never") : (int)use->option->datum;
}

// The name of a warning that only another compiler has is accepted.
void set_warning(Options *options, const OptionUse *use) {
    DiagnosticOptions *diagnostics = &options->diagnostics;
    const char *name = use->value;
    if (take_prefix(&name, "p,")) {
        apply_arguments(options, split_list(options->arena, name, ","));
        return;
    }
    if (take_prefix(&name, "a,") && strcmp(name, "--noexecstack") != 0) refuse_option(options, use);
    bool is_on = !take_prefix(&name, "no-");
    if (!strcmp(name, "error") || !strcmp(name, "error=all-warnings"))
        diagnostics->warnings_are_errors = is_on;
    if (!strcmp(name, "system-headers")) diagnostics->warn_in_system_headers = is_on;
    bool is_promotion = take_prefix(&name, "error="), is_group = !strcmp(name, "all");
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (!warning_has_name(warning, name) || (is_group && options->warning_was_named[warning])) continue;
        if (is_promotion) diagnostics->warnings.promotion[warning] = is_on ? PROMOTE_ALWAYS : PROMOTE_NEVER;
        if (is_promotion && !is_on) continue;
        diagnostics->warnings.enabled[warning] = is_on;
        options->warning_was_named[warning] = !is_group;
    }
}

void set_verify(Options *options, const OptionUse *use) {
    Strings prefixes = split_list(options->arena, use->value ? use->value : "expected", ",");
    if (!prefixes.count) reject_value(use, "a prefix");
    list_each(prefix, prefixes) list_push(options->arena, &options->verify.prefixes, prefix);
}

void set_verify_ignored(Options *options, const OptionUse *use) {
    static const Choice choices[] = {{"note", SEVERITY_NOTE},
                                     {"remark", SEVERITY_REMARK},
                                     {"warning", SEVERITY_WARNING},
                                     {"error", SEVERITY_ERROR},
                                     {0}};
    Strings kinds = split_list(options->arena, use->value ? use->value : "note,warning,error", ",");
    list_each(kind, kinds)
        options->verify.ignores_unexpected[choose(use, kind, choices, "note, warning or error")] = true;
}

void set_dependencies(Options *options, const OptionUse *use) {
    options->dependencies.omits_system_headers = use->option->datum & DEPENDENCIES_OF_USER_ONLY;
    options->dependencies.beside_output = use->option->datum & DEPENDENCIES_BESIDE_OUTPUT;
    if (!options->dependencies.beside_output) reach_stage(options, STAGE_DEPENDENCIES);
}

void add_dependency_target(Options *options, const OptionUse *use) {
    list_push(options->arena, &options->dependencies.targets, quote_for_make(options->arena, use->value));
}

static void pass_to_linker(Options *options, const char *word) {
    list_push(options->arena, &options->inputs, {word, LANGUAGE_LINKER_FLAG});
}

void add_library(Options *options, const OptionUse *use) {
    pass_to_linker(options, arena_format(options->arena, "-l%s", use->value));
}

void add_linker_flag(Options *options, const OptionUse *use) {
    pass_to_linker(options, (const char *)use->option->datum);
}

void add_linker_pair(Options *options, const OptionUse *use) {
    pass_to_linker(options, arena_format(options->arena, "%.2s", use->written));
    pass_to_linker(options, use->value);
}

// nvcc leaves the value to a shell, which also cuts it at spaces.
void add_linker_list(Options *options, const OptionUse *use) {
    bool is_from_nvcc = options->as_nvcc && use->option->form != TAKES_SUFFIX;
    Strings words = split_list(options->arena, use->value, is_from_nvcc ? ", " : ",");
    list_each(word, words) pass_to_linker(options, word);
}

void add_run_arguments(Options *options, const OptionUse *use) {
    Strings words = split_forwarded(options->arena, use->value);
    list_each(word, words) list_push(options->arena, &options->run_arguments, word);
}

void add_options_files(Options *options, const OptionUse *use) {
    Strings paths = split_list(options->arena, use->value, ","), words = {0};
    list_each(path, paths) list_push(options->arena, &words, arena_format(options->arena, "@%s", path));
    apply_arguments(options, words);
}
