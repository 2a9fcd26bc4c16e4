//===- Augmentations.h - Changes that keep a case's answer ----------------===//

#ifndef VETSC_LIB_EVAL_AUGMENTATIONS_H
#define VETSC_LIB_EVAL_AUGMENTATIONS_H

#include "lib/Eval/Suite.h"
#include "lib/Input/Json.h"

namespace vetsc::eval {

/// What solc is given.
struct Program {
  std::string source;
  /// A version such as "0.8"; if empty, the pragma picks one.
  std::string compiler;
  bool optimize = false, viaIR = false;

  bool operator==(const Program &) const = default;
};

struct Augmenter;

struct Augmentation {
  enum class Kind { Trivial, NonTrivial, Compiler };
  /// A misleading change goes only where it points to the wrong answer.
  enum class Target { Both, Faulty, Patched };

  llvm::StringLiteral name;
  Kind kind;
  Target target;
  void (*run)(Augmenter &);

  static llvm::ArrayRef<Augmentation> all();

  /// Alters `original`, the program of `own` whose syntax tree is `ast`. The
  /// result depends on `seed` and on nothing outside the pair. There is none
  /// if the augmentation does not apply.
  std::optional<Program> apply(const Pair &pair, const Case &own,
                               const Program &original, Json ast,
                               uint64_t seed) const;
};

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_AUGMENTATIONS_H
