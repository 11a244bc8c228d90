// From text to tokens, and from literal tokens to values.
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/source/source.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

typedef struct Fixture {
    Unit *unit;
    FileStore files;
} Fixture;

static int set_up(void **state) {
    Unit *unit = unit_create(&(Dialect){.machine = NATIVE_MACHINE, .cplusplus = true, .standard = 2017});
    Fixture *fixture = *state = arena_new(unit->arena, Fixture);
    fixture->unit = unit;
    file_store_init(&fixture->files);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    file_store_release(&fixture->files);
    unit_destroy(fixture->unit);
    return 0;
}

// Without the end token.
static TokenRange tokens_of(Fixture *fixture, const char *text) {
    const char *path = arena_format(fixture->unit->arena, "%u.cpp", fixture->files.by_path.count);
    file_store_provide(&fixture->files, path, text);
    TokenRange tokens = preprocess(fixture->unit, &(PreprocessOptions){.files = &fixture->files}, path);
    return (TokenRange){tokens.begin, tokens.end - 1};
}

static const char *spellings_of(Fixture *fixture, const char *text) {
    Text joined = {.arena = fixture->unit->arena};
    TokenRange tokens = tokens_of(fixture, text);
    for (const Token *token = tokens.begin; token < tokens.end; token++)
        text_format(&joined, "%s%s", joined.length ? " " : "", token_spelling(token));
    return text_string(&joined);
}

static const char *last_message(const Fixture *fixture) {
    const Diagnostics *diagnostics = fixture->unit->diagnostics;
    assert_true(diagnostics->log.count > 0);
    return diagnostics->log.items[diagnostics->log.count - 1].message;
}

static void takes_the_longest_token(void **state) {
    assert_string_equal(spellings_of(*state, "a+++++b->*c...d..e"), "a ++ ++ + b ->* c ... d . . e");
    assert_string_equal(spellings_of(*state, "0xe+1 1'000.5e-3f 1..2"), "0xe+1 1'000.5e-3f 1..2");
    assert_string_equal(spellings_of(*state, "v<::t> a<:0:>"), "v < :: t > a [ 0 ]");
    assert_string_equal(spellings_of(*state, "re\\\nturn -\\  \n> R\"x()\")x\"_s"),
                        "return -> R\"x()\")x\"_s");
}

static void reads_files_as_editors_save_them(void **state) {
    Fixture *fixture = *state;
    TokenRange tokens = tokens_of(fixture, "\xEF\xBB\xBF// note\r\none\\\r\n1\r\n  two\rthree\x1A");
    assert_int_equal(tokens.end - tokens.begin, 3);
    assert_string_equal(token_spelling(tokens.begin), "one1");
    assert_int_equal(location_position(fixture->unit, tokens.begin[1].location).line, 4);
    assert_int_equal(location_position(fixture->unit, tokens.begin[1].location).column, 3);
    assert_int_equal(location_position(fixture->unit, tokens.begin[2].location).line, 5);

    tokens_of(fixture, "int\xC2\xA0x;");
    assert_non_null(strstr(last_message(fixture), "non-breaking space"));
}

static void spells_a_name_one_way(void **state) {
    TokenRange tokens = tokens_of(*state, "gr\\u00F6n gr\xC3\xB6n");
    assert_ptr_equal(tokens.begin[0].identifier, tokens.begin[1].identifier);
}

static void matches_brackets(void **state) {
    TokenRange tokens = tokens_of(*state, "{ f(a[1]) }");
    assert_int_equal(tokens.begin[0].partner, 8);
    assert_int_equal(tokens.begin[2].partner, 5);
    assert_int_equal(tokens.begin[6].partner, -2);
}

static void tells_expansions_apart(void **state) {
    Fixture *fixture = *state;
    TokenRange tokens = tokens_of(fixture, "#define TWICE(a) a a\nTWICE(x)");
    assert_int_equal(location_position(fixture->unit, tokens.begin[1].location).line, 2);
    assert_int_not_equal(location_fingerprint(fixture->unit, tokens.begin[0].location),
                         location_fingerprint(fixture->unit, tokens.begin[1].location));
}

static void values_numbers(void **state) {
    Fixture *fixture = *state;
    const Token *token =
        tokens_of(fixture, "0xFFFF'FFFF'FFFF'FFFFull 017 0x1.8p1 1.00000005960464478f 09 0x1p").begin;
    NumberLiteral number;
    assert_true(literal_number(fixture->unit, token++, &number));
    assert_true(number.integer == UINT64_MAX && number.is_unsigned && number.long_count == 2);
    assert_true(literal_number(fixture->unit, token++, &number) && number.integer == 15);
    assert_true(literal_number(fixture->unit, token++, &number) && number.floating == 3);
    // Rounded through double, this would be 1.
    assert_true(literal_number(fixture->unit, token++, &number) && number.floating == 0x1.000002p0);
    assert_false(literal_number(fixture->unit, token++, &number));
    assert_string_equal(last_message(fixture), "invalid digit '9' in octal constant");
    assert_false(literal_number(fixture->unit, token, &number));
}

static void values_strings(void **state) {
    Fixture *fixture = *state;
    StringLiteral string;
    assert_true(
        literal_string(fixture->unit, tokens_of(fixture, "\"\\x4\" \"1\\101\\u00e9\" R\"(\\n)\""), &string));
    assert_string_equal(string.bytes, "\4"
                                      "1A\xC3\xA9\\n");
    assert_true(literal_string(fixture->unit, tokens_of(fixture, "\"a\" u\"\\U0001F600\""), &string));
    assert_int_equal(string.length, 3);
    assert_memory_equal(string.bytes, "a\0\x3D\xD8\0\xDE\0", 8);
    assert_false(literal_string(fixture->unit, tokens_of(fixture, "u\"a\" L\"b\""), &string));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(takes_the_longest_token), TEST(reads_files_as_editors_save_them), TEST(spells_a_name_one_way),
        TEST(matches_brackets),        TEST(tells_expansions_apart),           TEST(values_numbers),
        TEST(values_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
