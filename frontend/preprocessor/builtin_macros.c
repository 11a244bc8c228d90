// The macros whose value is computed: __LINE__, __has_include and their kin.
#include "frontend/preprocessor/state.h"

#include <string.h>
#include <sys/stat.h>

static Token number_token(Preprocessor *pp, Token name, unsigned value) {
    return token_like(pp, name, TOKEN_NUMBER, arena_format(pp->unit->arena, "%u", value));
}

static Token string_token(Preprocessor *pp, Token name, const char *string) {
    Text text = {.arena = pp->unit->arena};
    text_append_quoted(&text, string);
    return token_like(pp, name, TOKEN_STRING, text.bytes);
}

static Token time_token(Preprocessor *pp, Token name, time_t time, const char *format) {
    char text[64];
    struct tm parts;
    if (!localtime_r(&time, &parts) || !strftime(text, sizeof text, format, &parts)) text[0] = '\0';
    return string_token(pp, name, text);
}

static Token expand_line(Preprocessor *pp, Token name) {
    return number_token(pp, name, location_position(pp->unit, name.location).line);
}

static Token expand_file(Preprocessor *pp, Token name) {
    return string_token(pp, name, recorded_path(pp->unit, current_region(pp)->name));
}

static Token expand_file_name(Preprocessor *pp, Token name) {
    const char *path = current_region(pp)->name, *slash = strrchr(path, '/');
    return string_token(pp, name, slash ? slash + 1 : path);
}

static Token expand_base_file(Preprocessor *pp, Token name) {
    return string_token(pp, name, recorded_path(pp->unit, pp->main_path));
}

static Token expand_counter(Preprocessor *pp, Token name) { return number_token(pp, name, pp->counter++); }

static Token expand_include_level(Preprocessor *pp, Token name) {
    return number_token(pp, name, pp->includers.count);
}

static Token expand_date(Preprocessor *pp, Token name) {
    return time_token(pp, name, pp->options->now, "%b %e %Y");
}

static Token expand_time(Preprocessor *pp, Token name) {
    return time_token(pp, name, pp->options->now, "%T");
}

static Token expand_timestamp(Preprocessor *pp, Token name) {
    struct stat status;
    return time_token(pp, name, stat(pp->file.path, &status) ? pp->options->now : status.st_mtime, "%c");
}

static bool expect_paren(Preprocessor *pp, const Token *name, Token found, TokenKind kind) {
    if (found.kind != kind)
        report_error(pp->unit, found.location, "expected '%s' for '%s'", token_kind_spelling(kind),
                     spelling_of(name));
    return found.kind == kind;
}

static Token expand_has_include(Preprocessor *pp, Token name) {
    HeaderName header = {.is_next = token_is_word(&name, "__has_include_next")};
    bool is_valid = expect_paren(pp, &name, next_unexpanded(pp), TOKEN_LEFT_PAREN) &&
                    read_header_name(pp, &header) &&
                    expect_paren(pp, &name, next_unexpanded(pp), TOKEN_RIGHT_PAREN);
    return number_token(pp, name, is_valid && header_exists(pp, &header));
}

typedef struct QueriedName {
    const char *scope; // or null
    const char *name;  // empty after an error
} QueriedName;

// '(' (identifier '::')? identifier ')'
static QueriedName read_queried_name(Preprocessor *pp, const Token *macro, Token (*next)(Preprocessor *)) {
    QueriedName result = {NULL, NULL};
    if (!expect_paren(pp, macro, next_unexpanded(pp), TOKEN_LEFT_PAREN)) return (QueriedName){NULL, ""};
    Token token = next(pp);
    while (token.kind == TOKEN_IDENTIFIER && !result.scope) {
        result = (QueriedName){result.name, token.identifier->text};
        token = next(pp);
        if (token.kind != TOKEN_SCOPE && token.kind != TOKEN_COLON) break;
        do token = next(pp);
        while (token.kind == TOKEN_COLON);
    }
    if (!result.name) report_error(pp->unit, token.location, "'%s' needs an identifier", spelling_of(macro));
    return result.name && expect_paren(pp, macro, token, TOKEN_RIGHT_PAREN) ? result
                                                                            : (QueriedName){NULL, ""};
}

static const char *without_underscores(Preprocessor *pp, const char *name) {
    size_t length = strlen(name);
    bool has_them = length > 4 && !strncmp(name, "__", 2) && !strcmp(name + length - 2, "__");
    return has_them ? intern_bytes(pp->unit, name + 2, length - 4)->text : name;
}

static Token expand_has_builtin(Preprocessor *pp, Token name) {
    const char *builtin = read_queried_name(pp, &name, next_unexpanded).name;
    bool is_keyword =
        !strncmp(builtin, "__builtin_", 10) && intern(pp->unit, builtin)->keyword != TOKEN_IDENTIFIER;
    return number_token(
        pp, name, is_keyword || (pp->options->has_builtin && pp->options->has_builtin(pp->unit, builtin)));
}

static bool has_gnu_attribute(Preprocessor *pp, QueriedName attribute) {
    if (attribute.scope && strcmp(without_underscores(pp, attribute.scope), "gnu") != 0) return false;
    return pp->options->has_attribute && pp->options->has_attribute(without_underscores(pp, attribute.name));
}

static Token expand_has_attribute(Preprocessor *pp, Token name) {
    return number_token(pp, name, has_gnu_attribute(pp, read_queried_name(pp, &name, next_expanded)));
}

static Token expand_has_standard_attribute(Preprocessor *pp, Token name) {
    static const struct {
        const char *name;
        unsigned version;
    } attributes[] = {{"deprecated", 201309}, {"fallthrough", 201603},      {"maybe_unused", 201603},
                      {"nodiscard", 201907},  {"noreturn", 200809},         {"likely", 201803},
                      {"unlikely", 201803},   {"no_unique_address", 201803}};
    QueriedName attribute = read_queried_name(pp, &name, next_expanded);
    if (attribute.scope) return number_token(pp, name, has_gnu_attribute(pp, attribute));
    const char *plain = without_underscores(pp, attribute.name);
    for (size_t i = 0; i < ARRAY_LENGTH(attributes); i++)
        if (!strcmp(plain, attributes[i].name)) return number_token(pp, name, attributes[i].version);
    return number_token(pp, name, 0);
}

// The list has a space on each side of each word.
static bool is_listed(Preprocessor *pp, const char *word, const char *list) {
    return strstr(list, arena_format(pp->unit->arena, " %s ", word)) != NULL;
}

static bool has_feature(Preprocessor *pp, const char *feature) {
    static const char of_c[] = " alignas alignof atomic generic_selections static_assert thread_local ";
    static const char since_2011[] =
        " access_control_sfinae alias_templates alignas alignof attributes auto_type binary_literals "
        "constexpr decltype decltype_incomplete_return_types default_function_template_args "
        "defaulted_functions delegating_constructors deleted_functions explicit_conversions "
        "generalized_initializers implicit_moves inheriting_constructors inline_namespaces lambdas "
        "local_type_template_args noexcept nonstatic_member_init nullptr override_control range_for "
        "raw_string_literals reference_qualified_functions rvalue_references static_assert strong_enums "
        "thread_local trailing_return unicode_literals unrestricted_unions user_literals variadic_templates ";
    static const char since_2014[] =
        " aggregate_nsdmi contextual_conversions decltype_auto generic_lambdas init_captures "
        "relaxed_constexpr return_type_deduction variable_templates ";
    const Dialect *dialect = &pp->unit->dialect;
    if (!dialect->cplusplus) return !strncmp(feature, "c_", 2) && is_listed(pp, feature + 2, of_c);
    if (strncmp(feature, "cxx_", 4) != 0) return false;
    feature += 4;
    if (!strcmp(feature, "exceptions")) return dialect->exceptions;
    if (!strcmp(feature, "rtti")) return dialect->rtti;
    return is_listed(pp, feature, since_2011) ||
           (dialect->standard >= 2014 && is_listed(pp, feature, since_2014));
}

static Token expand_has_feature(Preprocessor *pp, Token name) {
    const char *feature = without_underscores(pp, read_queried_name(pp, &name, next_unexpanded).name);
    return number_token(pp, name, has_feature(pp, feature));
}

void define_builtin_macros(Preprocessor *pp) {
    static const struct {
        const char *name;
        Token (*expand)(Preprocessor *pp, Token name);
    } builtins[] = {
        {"__LINE__", expand_line},
        {"__FILE__", expand_file},
        {"__FILE_NAME__", expand_file_name},
        {"__BASE_FILE__", expand_base_file},
        {"__COUNTER__", expand_counter},
        {"__INCLUDE_LEVEL__", expand_include_level},
        {"__DATE__", expand_date},
        {"__TIME__", expand_time},
        {"__TIMESTAMP__", expand_timestamp},
        {"__has_include", expand_has_include},
        {"__has_include_next", expand_has_include},
        {"__has_builtin", expand_has_builtin},
        {"__has_attribute", expand_has_attribute},
        {"__has_c_attribute", expand_has_standard_attribute},
        {"__has_cpp_attribute", expand_has_standard_attribute},
        {"__has_feature", expand_has_feature},
        {"__has_extension", expand_has_feature},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(builtins); i++) {
        Macro *macro = arena_new(pp->unit->arena, Macro);
        *macro = (Macro){.name = intern(pp->unit, builtins[i].name), .builtin = builtins[i].expand};
        macro->name->macro = macro;
    }
}
