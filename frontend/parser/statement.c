// The heads of statements.
#include "frontend/parser/grammar.h"

// asm-operand: ('[' identifier ']')? strings '(' expression ')'
static SyntaxAsmOperand parse_asm_operand(Parser *parser) {
    SyntaxAsmOperand operand = {0};
    if (take(parser, TOKEN_LEFT_BRACKET)) {
        operand.name = parse_plain_name(parser)->identifier;
        parser_expect(parser, TOKEN_RIGHT_BRACKET);
    }
    operand.constraint = parse_strings(parser);
    parser_expect(parser, TOKEN_LEFT_PAREN);
    operand.value = parse_expression(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return operand;
}

enum { SECTION_OUTPUTS = 1, SECTION_INPUTS, SECTION_CLOBBERS, SECTION_LABELS };

// asm-sections: (':' operands? (':' operands? (':' clobbers? (':' labels?)?)?)?)?, where `::` is two colons
static void parse_asm_sections(Parser *parser, SyntaxAsm *assembly, bool may_jump) {
    int section = 0;
    while (at(parser, TOKEN_COLON) || at(parser, TOKEN_SCOPE)) {
        section += at(parser, TOKEN_SCOPE) ? 2 : 1;
        if (section > (may_jump ? SECTION_LABELS : SECTION_CLOBBERS)) break;
        advance(parser);
        if (section == SECTION_LABELS && at(parser, TOKEN_IDENTIFIER)) {
            do syntax_push(parser, &assembly->labels, parser_expect_identifier(parser));
            while (take(parser, TOKEN_COMMA));
        }
        if (section == SECTION_LABELS) break;
        if (!at(parser, TOKEN_STRING) && !at(parser, TOKEN_LEFT_BRACKET)) continue;
        do {
            if (section == SECTION_OUTPUTS)
                syntax_push(parser, &assembly->outputs, parse_asm_operand(parser));
            else if (section == SECTION_INPUTS)
                syntax_push(parser, &assembly->inputs, parse_asm_operand(parser));
            else
                syntax_push(parser, &assembly->clobbers, parse_strings(parser));
        } while (take(parser, TOKEN_COMMA) || at(parser, TOKEN_STRING)); // nvcc needs no comma
    }
    assembly->is_basic = section == 0;
}

// asm: 'asm' ('volatile' | 'inline' | 'goto')* '(' strings asm-sections ')' ';'
static SyntaxAsm *parse_asm(Parser *parser) {
    SyntaxAsm *assembly = syntax_new(parser, SyntaxAsm);
    bool may_jump = false;
    do {
        may_jump |= at(parser, TOKEN_GOTO);
        assembly->is_volatile |= may_jump || at(parser, TOKEN_VOLATILE);
    } while (take(parser, TOKEN_VOLATILE) || take(parser, TOKEN_INLINE) || take(parser, TOKEN_GOTO));
    parser_expect(parser, TOKEN_LEFT_PAREN);
    assembly->text = parse_strings(parser);
    parse_asm_sections(parser, assembly, may_jump);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    parser_expect_semicolon(parser, "after asm statement");
    return assembly;
}

// Takes the `(` after the keyword, and says whether an init-statement comes before the condition.
static bool parse_opening(Parser *parser, const SyntaxStatement *statement) {
    if (!at(parser, TOKEN_LEFT_PAREN)) {
        parser_error(parser, parser->token, "expected '(' after '%s'", token_spelling(statement->token));
        return false;
    }
    const Token *opening = advance(parser);
    return in_cplusplus(parser) && find_in_brackets(opening, TOKEN_SEMICOLON);
}

// if: 'if' ('constexpr'? '(' | '!'? 'consteval')
static void parse_if(Parser *parser, SyntaxStatement *statement) {
    statement->is_negated = peek_second(parser) == TOKEN_CONSTEVAL && take(parser, TOKEN_NOT);
    if (take(parser, TOKEN_CONSTEVAL)) {
        statement->kind = STATEMENT_IF_CONSTEVAL;
        if (!at(parser, TOKEN_LEFT_BRACE))
            parser_error(parser, parser->token, "expected '{' after 'consteval'");
        return;
    }
    statement->is_constexpr = take(parser, TOKEN_CONSTEXPR);
    statement->has_initializer = parse_opening(parser, statement);
}

// for: 'for' '('
static void parse_for(Parser *parser, SyntaxStatement *statement) {
    const Token *opening = parser->token;
    bool has_semicolon = parse_opening(parser, statement);
    if (!in_cplusplus(parser) || parser->failed) return;
    // What follows an init-statement is searched as if its semicolon were the bracket.
    const Token *start = has_semicolon ? find_in_brackets(opening, TOKEN_SEMICOLON) : opening;
    if (find_in_brackets(start, TOKEN_SEMICOLON) || !find_in_brackets(start, TOKEN_COLON)) return;
    statement->kind = STATEMENT_RANGE_FOR;
    statement->has_initializer = has_semicolon;
}

// case: 'case' conditional ('...' conditional)? ':' | 'default' ':'
static void parse_case(Parser *parser, SyntaxStatement *statement) {
    if (statement->token->kind == TOKEN_CASE) {
        statement->value = parse_conditional(parser);
        if (take(parser, TOKEN_ELLIPSIS)) statement->last = parse_conditional(parser);
    }
    if (!take(parser, TOKEN_COLON))
        parser_error(parser, parser->token, "expected ':' after '%s'", token_spelling(statement->token));
}

// goto: 'goto' (identifier | '*' expression) ';'
static void parse_goto(Parser *parser, SyntaxStatement *statement) {
    if (take(parser, TOKEN_STAR))
        statement->value = parse_expression(parser);
    else
        statement->token = parser_expect_identifier(parser);
    parser_expect_semicolon(parser, "after goto statement");
}

// return: ('return' | 'co_return') (expression | braces)? ';'
static void parse_return(Parser *parser, SyntaxStatement *statement) {
    if (at(parser, TOKEN_LEFT_BRACE) && in_cplusplus(parser))
        statement->value = parse_braces(parser);
    else if (!at(parser, TOKEN_SEMICOLON))
        statement->value = parse_expression(parser);
    parser_expect_semicolon(parser, "after return statement");
}

// local-labels: '__label__' identifier (',' identifier)* ';'
static void parse_local_labels(Parser *parser, SyntaxStatement *statement) {
    do syntax_push(parser, &statement->labels, parser_expect_identifier(parser));
    while (take(parser, TOKEN_COMMA));
    parser_expect_semicolon(parser, "after label declaration");
}

// The kind of statement that each keyword begins; STATEMENT_EMPTY for every other token.
static const uint8_t keyword_statements[TOKEN_KIND_COUNT] = {
    [TOKEN_IF] = STATEMENT_IF,
    [TOKEN_SWITCH] = STATEMENT_SWITCH,
    [TOKEN_WHILE] = STATEMENT_WHILE,
    [TOKEN_DO] = STATEMENT_DO,
    [TOKEN_FOR] = STATEMENT_FOR,
    [TOKEN_CASE] = STATEMENT_CASE,
    [TOKEN_DEFAULT] = STATEMENT_CASE,
    [TOKEN_GOTO] = STATEMENT_GOTO,
    [TOKEN_BREAK] = STATEMENT_BREAK,
    [TOKEN_CONTINUE] = STATEMENT_CONTINUE,
    [TOKEN_RETURN] = STATEMENT_RETURN,
    [TOKEN_TRY] = STATEMENT_TRY,
    [TOKEN_CO_RETURN] = STATEMENT_RETURN,
    [TOKEN_PRAGMA_OPENMP] = STATEMENT_OPENMP,
    [TOKEN_ASM] = STATEMENT_ASM,
    [TOKEN_LOCAL_LABEL] = STATEMENT_LOCAL_LABELS,
};

static void parse_keyword_statement(Parser *parser, SyntaxStatement *statement) {
    statement->kind = keyword_statements[advance(parser)->kind];
    switch (statement->kind) {
    case STATEMENT_IF: parse_if(parser, statement); break;
    case STATEMENT_SWITCH: statement->has_initializer = parse_opening(parser, statement); break;
    case STATEMENT_WHILE: parse_opening(parser, statement); break;
    case STATEMENT_FOR: parse_for(parser, statement); break;
    case STATEMENT_CASE: parse_case(parser, statement); break;
    case STATEMENT_GOTO: parse_goto(parser, statement); break;
    case STATEMENT_BREAK: parser_expect_semicolon(parser, "after break statement"); break;
    case STATEMENT_CONTINUE: parser_expect_semicolon(parser, "after continue statement"); break;
    case STATEMENT_RETURN: parse_return(parser, statement); break;
    case STATEMENT_OPENMP: move_to(parser, skip_token(parser->token)); break;
    case STATEMENT_ASM: statement->assembly = parse_asm(parser); break;
    case STATEMENT_LOCAL_LABELS: parse_local_labels(parser, statement); break;
    default: break;
    }
}

// unroll-count: '(' conditional? ')'
static void parse_unroll_count(Parser *parser, SyntaxStatement *statement) {
    parser_expect(parser, TOKEN_LEFT_PAREN);
    if (!at(parser, TOKEN_RIGHT_PAREN)) statement->unroll = parse_conditional(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
}

// Of a statement's attributes only OpenCL's unrolling hint means anything.
static void parse_statement_attributes(Parser *parser, SyntaxStatement *statement) {
    while (take(parser, TOKEN_EXTENSION)) continue;
    for (const SyntaxAttribute *attribute = parse_attributes(parser); attribute;
         attribute = attribute->next) {
        if (parser->failed || strcmp(attribute->name->text, "opencl_unroll_hint") != 0) continue;
        statement->has_unroll = true;
        if (!attribute->arguments.begin) continue;
        const Token *next = parser->token;
        move_to(parser, attribute->arguments.begin - 1);
        parse_unroll_count(parser, statement);
        move_to(parser, next);
    }
}

static bool begins_declaration(Parser *parser) {
    TokenKind kind = peek(parser);
    if (kind == TOKEN_USING || kind == TOKEN_NAMESPACE || kind == TOKEN_STATIC_ASSERT ||
        kind == TOKEN_TEMPLATE)
        return true;
    return parser_at_declaration(parser);
}

// expression-statement: expression ';'
static SyntaxExpr *parse_expression_statement(Parser *parser) {
    SyntaxExpr *value = parse_expression(parser);
    TokenKind next = peek(parser);
    bool is_followed = next == TOKEN_NUMBER || next == TOKEN_STRING || next == TOKEN_LEFT_BRACE;
    if (next == TOKEN_SHIFT_RIGHT && parser->unit->grammar.has_launches)
        parser_error(parser, parser->token, "'>>>' without '<<<' before it");
    // A misspelt keyword is reported as the undeclared name that it is.
    if (is_followed && value->kind == SYNTAX_NAME && parser_classify(parser, value->name) == CLASS_UNDECLARED)
        move_to(parser, next == TOKEN_LEFT_BRACE ? skip_token(parser->token) : skip_statement(parser->token));
    else
        parser_expect_semicolon(parser, "after expression");
    return value;
}

static void parse_unattributed_statement(Parser *parser, SyntaxStatement *statement) {
    statement->token = parser->token;
    if (keyword_statements[peek(parser)] != STATEMENT_EMPTY) {
        parse_keyword_statement(parser, statement);
    } else if (at(parser, TOKEN_LEFT_BRACE)) {
        statement->kind = STATEMENT_BLOCK;
        move_to(parser, skip_token(parser->token));
    } else if (at(parser, TOKEN_IDENTIFIER) && peek_second(parser) == TOKEN_COLON) {
        statement->kind = STATEMENT_LABEL;
        move_to(parser, parser->token + 2);
        if (skip_attributes(parser->token)->kind == TOKEN_SEMICOLON) parse_attributes(parser);
    } else if (at(parser, TOKEN_ELSE)) {
        parser_error(parser, parser->token, "'else' without a previous 'if'");
    } else if (take(parser, TOKEN_SEMICOLON) || (statement->has_unroll && at(parser, TOKEN_RIGHT_BRACE))) {
        statement->kind = STATEMENT_EMPTY;
    } else if (begins_declaration(parser)) {
        statement->kind = STATEMENT_DECLARATION;
    } else {
        statement->kind = STATEMENT_EXPRESSION;
        statement->value = parse_expression_statement(parser);
    }
}

// statement: ('#pragma unroll' unroll-count)* attributes unattributed-statement
SyntaxStatement parse_statement_head(Parser *parser) {
    SyntaxStatement statement = {0};
    const Token *start = parser->token;
    while (take(parser, TOKEN_PRAGMA_UNROLL)) {
        statement.has_unroll = true;
        parse_unroll_count(parser, &statement);
    }
    const Token *attributes = parser->token;
    parse_statement_attributes(parser, &statement);
    parse_unattributed_statement(parser, &statement);
    if (parser->failed) {
        parser_recover(parser, start);
        return (SyntaxStatement){.kind = STATEMENT_EMPTY, .token = start};
    }
    if (statement.kind == STATEMENT_DECLARATION) move_to(parser, attributes);
    return statement;
}
