// Integer and floating literals.
#include "frontend/base/base.h"
#include "frontend/lex/literal.h"
#include "frontend/source/source.h"

#include <string.h>
#include <strings.h>

static const char *skip_digits(const char *cursor, unsigned base) {
    const char *start = cursor;
    while (digit_value(*cursor) < base ||
           (*cursor == '\'' && cursor > start && digit_value(cursor[1]) < base))
        cursor++;
    return cursor;
}

static bool is_letter(char character, char lower_case) { return (character | 0x20) == lower_case; }

static bool is_imaginary_mark(char character) {
    return is_letter(character, 'i') || is_letter(character, 'j');
}

static bool read_integer_suffix(const char *suffix, NumberLiteral *number) {
    for (; *suffix; suffix++) {
        if (is_letter(*suffix, 'u') && !number->is_unsigned) {
            number->is_unsigned = true;
        } else if (is_letter(*suffix, 'l') && !number->long_count) {
            number->long_count = suffix[1] == suffix[0] ? 2 : 1;
            suffix += number->long_count - 1;
        } else if (is_imaginary_mark(*suffix) && !number->is_imaginary) {
            number->is_imaginary = true;
        } else {
            return false;
        }
    }
    return true;
}

static bool read_float_suffix(const Grammar *grammar, const char *suffix, NumberLiteral *number) {
    static const struct {
        const char *spelling;
        FloatSuffix suffix;
    } suffixes[] = {{"", FLOAT_PLAIN}, {"f", FLOAT_F},       {"l", FLOAT_L},      {"d", FLOAT_PLAIN},
                    {"q", FLOAT_QUAD}, {"f128", FLOAT_QUAD}, {"f16", FLOAT_HALF}, {"h", FLOAT_HALF}};
    size_t length = strlen(suffix);
    if (length && (is_imaginary_mark(suffix[0]) || is_imaginary_mark(suffix[length - 1]))) {
        number->is_imaginary = true;
        suffix += is_imaginary_mark(suffix[0]);
        length--;
    }
    if (length == 1 && is_letter(*suffix, 'h') && !grammar->has_half_suffix) return false;
    for (size_t i = 0; i < ARRAY_LENGTH(suffixes); i++) {
        if (strlen(suffixes[i].spelling) != length || strncasecmp(suffix, suffixes[i].spelling, length) != 0)
            continue;
        number->float_suffix = suffixes[i].suffix;
        return true;
    }
    return false;
}

// From C++14 on, these GNU suffixes belong to <complex>.
static bool is_library_suffix(const Dialect *dialect, const char *suffix) {
    return dialect->cplusplus && dialect->standard >= 2014 &&
           (!strcmp(suffix, "i") || !strcmp(suffix, "if") || !strcmp(suffix, "il"));
}

static bool read_suffix(Unit *unit, const Token *token, const char *suffix, NumberLiteral *number) {
    if (!*suffix) return true;
    NumberLiteral with_suffix = *number;
    bool is_builtin = number->is_floating ? read_float_suffix(&unit->grammar, suffix, &with_suffix)
                                          : read_integer_suffix(suffix, &with_suffix);
    if (is_builtin && !is_library_suffix(&unit->dialect, suffix)) {
        *number = with_suffix;
        return true;
    }
    if (unit->dialect.cplusplus && digit_value(*suffix) >= 10 && !strpbrk(suffix, ".+-'")) {
        number->user_suffix = intern(unit, suffix);
        return true;
    }
    report_error(unit, token->location, "invalid suffix '%s' on %s constant", suffix,
                 number->is_floating ? "floating" : "integer");
    return false;
}

static bool read_integer(Unit *unit, const Token *token, const char *digits, unsigned base,
                         NumberLiteral *number) {
    for (; digits < token->identifier->text + number->digits_length; digits++) {
        if (*digits == '\'') continue;
        if (digit_value(*digits) >= base) {
            report_error(unit, token->location, "invalid digit '%c' in %s constant", *digits,
                         base == 8 ? "octal" : "binary");
            return false;
        }
        Bits wide = (Bits)number->integer * base + digit_value(*digits);
        number->overflows |= wide > UINT64_MAX;
        number->integer = (uint64_t)wide;
    }
    if (!number->overflows || number->user_suffix) return true;
    report_error(unit, token->location, "integer literal is too large to be represented in any integer type");
    return false;
}

static FloatFormat format_of(const Dialect *dialect, const NumberLiteral *number) {
    switch (number->user_suffix ? FLOAT_L : number->float_suffix) {
    case FLOAT_F: return FORMAT_SINGLE;
    case FLOAT_L: return dialect->machine->long_double;
    case FLOAT_HALF: return FORMAT_HALF;
    case FLOAT_QUAD: return FORMAT_QUAD;
    default: return dialect->single_precision_constants ? FORMAT_SINGLE : FORMAT_DOUBLE;
    }
}

Quad literal_floating(Unit *unit, const Token *token, const NumberLiteral *number) {
    char *digits = arena_allocate(unit->arena, number->digits_length + 1), *out = digits;
    for (size_t i = 0; i < number->digits_length; i++)
        if (token->identifier->text[i] != '\'') *out++ = token->identifier->text[i];
    return float_from_text(format_of(&unit->dialect, number), digits);
}

static void read_floating(Unit *unit, const Token *token, NumberLiteral *number) {
    number->floating = literal_floating(unit, token, number);
    bool is_infinite = number->floating != 0 && number->floating / 2 == number->floating;
    if (is_infinite && !number->user_suffix)
        report_warning(unit, WARNING_LITERAL, token->location, "floating constant is too large for its type");
}

// Returns the end of the fraction and the exponent, or null after an error.
static const char *skip_floating_part(Unit *unit, const Token *token, const char *cursor, unsigned base) {
    const char *start = cursor;
    if (*cursor == '.') cursor = skip_digits(cursor + 1, base);
    if (!is_letter(*cursor, base == 16 ? 'p' : 'e')) {
        if (base != 16 || cursor == start) return cursor;
        report_error(unit, token->location, "hexadecimal floating constant requires an exponent");
        return NULL;
    }
    cursor += 1 + (cursor[1] == '+' || cursor[1] == '-');
    if (digit_value(*cursor) < 10) return skip_digits(cursor, 10);
    report_error(unit, token->location, "exponent has no digits");
    return NULL;
}

static unsigned prefixed_base(const char *text) {
    if (text[0] != '0') return 10;
    if (is_letter(text[1], 'x') && digit_value(text[2 + (text[2] == '.')]) < 16) return 16;
    return is_letter(text[1], 'b') && digit_value(text[2]) < 10 ? 2 : 10;
}

bool literal_number(Unit *unit, const Token *token, NumberLiteral *result) {
    *result = (NumberLiteral){0};
    const char *text = token->identifier->text;
    unsigned base = prefixed_base(text);
    const char *digits = base == 10 ? text : text + 2;
    const char *integer_end = skip_digits(digits, base == 16 ? 16 : 10);
    const char *end = base == 2 ? integer_end : skip_floating_part(unit, token, integer_end, base);
    if (!end) return false;
    result->is_floating = end != integer_end;
    result->digits_length = end - text;
    if (base == 10 && text[0] == '0' && !result->is_floating) base = 8;
    result->is_decimal = base == 10;
    if (!read_suffix(unit, token, end, result)) return false;
    if (!result->is_floating) return read_integer(unit, token, digits, base, result);
    read_floating(unit, token, result);
    return true;
}
