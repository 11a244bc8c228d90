// The parser's entries, for code that may be read again. A valid template parses alike whatever its arguments
// are, so its instantiations share the syntax that the first of them got.
#pragma once

#include "frontend/parser/parser.h"

SyntaxDeclaration read_declaration_head(Parser *parser, DeclarationPlace place);
SyntaxDeclarator read_declarator(Parser *parser, DeclarationPlace place);
SyntaxTemplateParameter read_template_parameter(Parser *parser);
SyntaxStatement read_statement_head(Parser *parser);
SyntaxInitializer read_initializer(Parser *parser);
SyntaxListedName read_base(Parser *parser);
SyntaxListedName read_member_initializer(Parser *parser);
SyntaxEnumerator read_enumerator(Parser *parser);
SyntaxType *read_type_id(Parser *parser);
SyntaxExpr *read_expression(Parser *parser);
// For an expression that has been walked.
void finish_reading(Parser *parser, SyntaxExpr *syntax);
