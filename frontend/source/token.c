#include "frontend/source/token.h"

const char *token_kind_spelling(TokenKind kind) {
    static const char *const spellings[] = {
#define TOKEN(name, description) description,
#include "frontend/source/tokens.def"
    };
    return spellings[kind];
}

const char *token_spelling(const Token *token) {
    bool is_bracket = token->kind >= TOKEN_LEFT_PAREN && token->kind <= TOKEN_RIGHT_BRACE;
    return is_bracket || !token->identifier ? token_kind_spelling(token->kind) : token->identifier->text;
}
