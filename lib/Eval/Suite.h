//===- Suite.h - Faulty and patched programs, with their labels -----------===//

#ifndef VETSC_LIB_EVAL_SUITE_H
#define VETSC_LIB_EVAL_SUITE_H

#include "lib/Input/Json.h"

#include <vector>

namespace vetsc::eval {

struct Rule {
  std::string id;
  /// What breaks the rule, as a noun phrase such as "late bidding".
  std::string fault;
  std::string definition;
};

/// An altered copy of a case that the suite itself supplies.
struct GivenVariant {
  std::string augmentation, source;
};

struct Case {
  /// As the manifest names it. This gives the answer away, so no detector may
  /// see it.
  std::string file;
  std::string source;
  /// Why the case breaks its rule, or does not.
  std::string reason;
  bool isFaulty = false;
  std::vector<GivenVariant> variants;
};

struct Pair {
  Rule rule;
  std::string difficulty;
  /// The versions of solc that compile both cases, the usual one first.
  std::vector<std::string> compilers;
  Case faulty, patched;

  /// The lines of `own`, trimmed, that the pair's other case lacks.
  std::vector<llvm::StringRef> linesOnlyIn(const Case &own) const;
  const Case &twinOf(const Case &own) const {
    return own.isFaulty ? patched : faulty;
  }
};

struct Suite {
  std::string language;
  /// Who or what made the labels.
  std::string labels;
  std::vector<Pair> pairs;

  /// Reads manifest.json in `folder`, and the files that it names.
  static llvm::Expected<Suite> load(llvm::StringRef folder);

  bool isSolidity() const {
    return llvm::StringRef(language).equals_insensitive("solidity");
  }
};

/// An error names the file.
llvm::Expected<JsonDocument> readJson(llvm::StringRef path);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_SUITE_H
