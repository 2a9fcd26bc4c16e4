//===- Input.h - What an entry point knows of its input -------------------===//

#ifndef VETSC_LIB_LIFT_INPUT_H
#define VETSC_LIB_LIFT_INPUT_H

#include "lib/Lift/Terms.h"

namespace vetsc::lift {

/// What the dispatcher tells apart.
struct Dispatch {
  /// For each selector, the offset of the code that runs once it has matched.
  std::map<uint32_t, uint32_t> entryPcs;
  /// The offsets of instructions that hash the selector to a bucket of a table.
  std::vector<uint32_t> bucketPcs;
  /// Whether the selector passes through memory.
  bool usesMemory = false;
};

/// The inputs for which code is lifted. By default, all.
struct Input {
  static constexpr unsigned selectorBytes = 4;
  static constexpr unsigned selectorShift = Word::numBits - 8 * selectorBytes;

  std::optional<uint32_t> selector;
  /// The selector is none of these.
  const Dispatch *unmatched = nullptr;
  unsigned minSize = 0;
  bool isEmpty = false;
  /// For a constructor, whose arguments follow its code.
  bool isDeployment = false;

  static Input forSelector(uint32_t selector) {
    return {.selector = selector, .minSize = selectorBytes};
  }
};

/// Builds terms under what is known of the input.
class InputTerms {
public:
  InputTerms(TermGraph &graph, const Input &input)
      : graph(graph), input(input) {}

  Term *getSize();
  /// The first word of the input, given a term for when nothing is known of it.
  Term *getHead(Term *unknown);
  /// The result of a pure opcode.
  Term *build(Opcode opcode, llvm::ArrayRef<Term *> operands);
  /// Whether `condition` is not zero, if that is known.
  std::optional<bool> decide(Term *condition);

  /// The selector that `test` compares with the first word of the input.
  static std::optional<uint32_t> matchSelectorTest(const Term *test);

private:
  std::optional<bool> decideSizeTest(const Term *test) const;

  TermGraph &graph;
  const Input &input;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_INPUT_H
