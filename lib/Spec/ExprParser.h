//===- ExprParser.h - parses the expressions of a spec file ---------------===//

#ifndef VETSC_LIB_SPEC_EXPRPARSER_H
#define VETSC_LIB_SPEC_EXPRPARSER_H

#include "lib/Spec/Lexer.h"

namespace vetsc {

/// Parses the expression at the lexer's token. Errors go to the lexer.
ExprRef parseExpr(SpecLexer &lexer);

} // namespace vetsc

#endif // VETSC_LIB_SPEC_EXPRPARSER_H
