// The value of the expression of an `#if` (C11 6.10.1).
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/state.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *pp;
    Token token;
    unsigned depth;
    unsigned unevaluated; // how many `&&`, `||` and `?:` around here don't need the value
    bool failed;
} Evaluator;

enum { PRECEDENCE_COMMA = 1, PRECEDENCE_CONDITIONAL };

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_QUESTION] = PRECEDENCE_CONDITIONAL,
    [TOKEN_OR] = 3,
    [TOKEN_AND] = 4,
    [TOKEN_BAR] = 5,
    [TOKEN_CARET] = 6,
    [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8,
    [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9,
    [TOKEN_GREATER] = 9,
    [TOKEN_LESS_EQUAL] = 9,
    [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10,
    [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11,
    [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12,
    [TOKEN_SLASH] = 12,
    [TOKEN_PERCENT] = 12,
};

static Value parse_binary(Evaluator *e, int least_precedence);

static Value truth(bool holds) { return (Value){holds, false}; }

static void advance(Evaluator *e) {
    e->token = next_expanded(e->pp);
    // `and`, `not` and the like are operators even here.
    if (e->token.kind == TOKEN_IDENTIFIER && e->token.identifier->keyword < TOKEN_HASH)
        e->token.kind = (uint8_t)e->token.identifier->keyword;
}

// Passes the rest of the line, so that every rule returns. A null message was reported already.
static Value fail(Evaluator *e, Location location, const char *message) {
    if (message && !e->failed) report_error(e->pp->unit, location, "%s in preprocessor expression", message);
    e->failed = true;
    while (e->token.kind != TOKEN_END) e->token = next_unexpanded(e->pp);
    return truth(false);
}

// 'defined' identifier | 'defined' '(' identifier ')'
static Value parse_defined(Evaluator *e) {
    e->token = next_unexpanded(e->pp);
    bool has_parens = e->token.kind == TOKEN_LEFT_PAREN;
    if (has_parens) e->token = next_unexpanded(e->pp);
    if (e->token.kind != TOKEN_IDENTIFIER)
        return fail(e, e->token.location, "expected a name after 'defined'");
    bool is_defined = e->token.identifier->macro != NULL;
    if (has_parens && (e->token = next_unexpanded(e->pp)).kind != TOKEN_RIGHT_PAREN)
        return fail(e, e->token.location, "expected ')' after 'defined'");
    advance(e);
    return truth(is_defined);
}

static Value parse_name(Evaluator *e) {
    Token name = e->token;
    if (name.identifier == e->pp->names.defined) return parse_defined(e);
    advance(e);
    if (e->token.kind != TOKEN_LEFT_PAREN) return truth(name.identifier->keyword == TOKEN_TRUE);
    return fail(
        e, name.location,
        arena_format(e->pp->unit->arena, "undefined function-like macro '%s'", name.identifier->text));
}

static Value parse_number(Evaluator *e) {
    NumberLiteral number;
    if (!literal_number(e->pp->unit, &e->token, &number)) return fail(e, 0, NULL);
    if (number.is_floating || number.is_imaginary || number.user_suffix)
        return fail(e, e->token.location, "expected an integer");
    advance(e);
    return (Value){number.integer, number.is_unsigned || number.integer > INT64_MAX};
}

static Value parse_character(Evaluator *e) {
    CharacterLiteral character;
    if (!literal_character(e->pp->unit, &e->token, &character)) return fail(e, 0, NULL);
    advance(e);
    bool is_signed_wide =
        character.encoding == ENCODING_WIDE && !e->pp->unit->dialect.machine->wchar_is_unsigned;
    if (character.is_multiple || is_signed_wide) return (Value){(int32_t)character.value, false};
    if (character.encoding == ENCODING_PLAIN && !e->pp->unit->dialect.unsigned_char)
        return (Value){(int8_t)character.value, false};
    return (Value){character.value, true};
}

static Value parse_unary(Evaluator *e);

static Value parse_prefixed(Evaluator *e) {
    TokenKind kind = e->token.kind;
    advance(e);
    Value value = kind == TOKEN_LEFT_PAREN ? parse_binary(e, PRECEDENCE_COMMA) : parse_unary(e);
    switch (kind) {
    case TOKEN_MINUS: return (Value){-value.bits, value.is_unsigned};
    case TOKEN_TILDE: return (Value){~value.bits, value.is_unsigned};
    case TOKEN_NOT: return truth(!value.bits);
    case TOKEN_LEFT_PAREN:
        if (e->token.kind != TOKEN_RIGHT_PAREN) return fail(e, e->token.location, "expected ')'");
        advance(e);
        return value;
    default: return value;
    }
}

static Value nested(Evaluator *e, Value (*parse)(Evaluator *)) {
    Value value = ++e->depth > MAX_NESTING ? fail(e, e->token.location, "too deep a nesting") : parse(e);
    e->depth--;
    return value;
}

static Value parse_unary(Evaluator *e) {
    switch (e->token.kind) {
    case TOKEN_IDENTIFIER: return parse_name(e);
    case TOKEN_NUMBER: return parse_number(e);
    case TOKEN_CHARACTER: return parse_character(e);
    case TOKEN_LEFT_PAREN:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_NOT: return nested(e, parse_prefixed);
    default: return fail(e, e->token.location, "expected a value");
    }
}

static Value shift(Value value, Value count, bool to_left) {
    if (!count.is_unsigned && (int64_t)count.bits < 0)
        return shift(value, (Value){-count.bits, true}, !to_left);
    Bits wide = value.is_unsigned ? (Bits)value.bits : (Bits)(int64_t)value.bits;
    unsigned distance = count.bits > 64 ? 64 : (unsigned)count.bits;
    return (Value){(uint64_t)(to_left ? wide << distance : wide >> distance), value.is_unsigned};
}

static Value apply(Evaluator *e, const Token *sign, Value left, Value right) {
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    __int128 a = is_unsigned ? (__int128)left.bits : (int64_t)left.bits;
    __int128 b = is_unsigned ? (__int128)right.bits : (int64_t)right.bits;
    switch (sign->kind) {
    case TOKEN_STAR: return (Value){left.bits * right.bits, is_unsigned};
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        if (b == 0)
            return e->unevaluated ? (Value){0, is_unsigned} : fail(e, sign->location, "division by zero");
        return (Value){(uint64_t)(sign->kind == TOKEN_SLASH ? a / b : a % b), is_unsigned};
    case TOKEN_PLUS: return (Value){left.bits + right.bits, is_unsigned};
    case TOKEN_MINUS: return (Value){left.bits - right.bits, is_unsigned};
    case TOKEN_SHIFT_LEFT: return shift(left, right, true);
    case TOKEN_SHIFT_RIGHT: return shift(left, right, false);
    case TOKEN_LESS: return truth(a < b);
    case TOKEN_GREATER: return truth(a > b);
    case TOKEN_LESS_EQUAL: return truth(a <= b);
    case TOKEN_GREATER_EQUAL: return truth(a >= b);
    case TOKEN_EQUAL: return truth(a == b);
    case TOKEN_NOT_EQUAL: return truth(a != b);
    case TOKEN_AMPERSAND: return (Value){left.bits & right.bits, is_unsigned};
    case TOKEN_CARET: return (Value){left.bits ^ right.bits, is_unsigned};
    case TOKEN_BAR: return (Value){left.bits | right.bits, is_unsigned};
    case TOKEN_AND: return truth(a && b);
    case TOKEN_OR: return truth(a || b);
    default: return right;
    }
}

static Value parse_operand(Evaluator *e, int least_precedence, bool is_needed) {
    if (e->depth >= MAX_NESTING) return fail(e, e->token.location, "too deep a nesting");
    e->depth++;
    e->unevaluated += !is_needed;
    Value value = parse_binary(e, least_precedence);
    e->unevaluated -= !is_needed;
    e->depth--;
    return value;
}

// What follows the '?': expression ':' conditional-expression
static Value parse_choice(Evaluator *e, bool condition) {
    Value first = parse_operand(e, PRECEDENCE_COMMA, condition);
    if (e->token.kind != TOKEN_COLON) return fail(e, e->token.location, "expected ':'");
    advance(e);
    Value second = parse_operand(e, PRECEDENCE_CONDITIONAL, !condition);
    return (Value){condition ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

static Value parse_binary(Evaluator *e, int least_precedence) {
    Value left = parse_unary(e);
    while (precedences[e->token.kind] >= least_precedence) {
        Token sign = e->token;
        advance(e);
        bool is_decided = (sign.kind == TOKEN_AND && !left.bits) || (sign.kind == TOKEN_OR && left.bits);
        left = sign.kind == TOKEN_QUESTION
                   ? parse_choice(e, left.bits != 0)
                   : apply(e, &sign, left, parse_operand(e, precedences[sign.kind] + 1, !is_decided));
    }
    return left;
}

// Reads the rest of the line.
bool evaluate_condition(Preprocessor *pp) {
    Evaluator e = {.pp = pp};
    advance(&e);
    Value value = parse_binary(&e, PRECEDENCE_COMMA);
    if (e.token.kind != TOKEN_END) fail(&e, e.token.location, "expected an operator");
    return !e.failed && value.bits;
}
