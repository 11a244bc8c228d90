// From characters to tokens, and from literals to their values.
#pragma once

#include "frontend/lex/lexer.h"
#include "frontend/lex/literal.h"
#include "frontend/lex/scanner.h"
