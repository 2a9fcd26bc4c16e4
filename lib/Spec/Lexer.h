//===- Lexer.h - the tokens of a spec file --------------------------------===//

#ifndef VETSC_LIB_SPEC_LEXER_H
#define VETSC_LIB_SPEC_LEXER_H

#include "lib/Spec/Spec.h"

namespace vetsc {

/// Reads tokens one at a time. After the first error it yields only the end,
/// so that a parser unwinds without checking each call.
class SpecLexer {
public:
  enum class Kind { End, Name, Keyword, Variable, Number, String, Punctuation };

  SpecLexer(llvm::StringRef text, llvm::StringRef fileName);

  bool at(Kind wanted) const { return kind == wanted; }
  /// Whether the token is the keyword or punctuation `wanted`.
  bool at(llvm::StringRef wanted) const {
    return (at(Kind::Keyword) || at(Kind::Punctuation)) && token == wanted;
  }
  /// Passes the keyword or punctuation `wanted`, if it is next.
  bool consume(llvm::StringRef wanted);
  void expect(llvm::StringRef wanted);
  /// Passes a token of kind `wanted`, and returns its text.
  std::string expect(Kind wanted, llvm::StringRef what);

  const SpecLocation &location() const { return start; }
  void fail(const SpecLocation &where, const llvm::Twine &message);
  /// Fails with "expected `what`, found ...".
  void failExpecting(const llvm::Twine &what);
  llvm::Error takeError();

private:
  void advance();
  void skipBlanks();
  void take(Kind taken, size_t size);

  llvm::StringRef rest;
  const char *lineStart;
  Kind kind = Kind::End;
  llvm::StringRef token;
  SpecLocation start;
  SpecLocation errorLocation;
  std::string errorMessage;
};

} // namespace vetsc

#endif // VETSC_LIB_SPEC_LEXER_H
