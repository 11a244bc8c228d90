// OpenMP's host constructs, spelt out as ordinary statements around calls of gcc's library, libgomp.
#pragma once

#include "sema/core/core.h"

// The parser stands after the directive's parentheses, and takes the statement that it governs.
void walk_openmp_statement(Sema *sema, Parser *parser, const Token *pragma);
// Outside a function, where the parser stands at the directive.
void walk_openmp_declaration(Sema *sema, Parser *parser);
