//===- Listing.h - A transition as the lines that a person reads ----------===//

#ifndef VETSC_LIB_INSPECT_LISTING_H
#define VETSC_LIB_INSPECT_LISTING_H

#include "lib/Dialect/BMG/Tags.h"
#include "lib/Inspect/Notation.h"

namespace vetsc::inspect {

/// A line of a listing, which is also a node of the graph that is drawn.
struct Line {
  enum class Kind {
    /// A property of the transaction, or a variable. It is not in the flow.
    Read,
    Let,
    Require,
    If,
    Loop,
    /// Goes back to the start of its loop if its condition is true.
    Repeat,
    Effect,
    Commit,
    Revert
  };
  static constexpr unsigned none = ~0U;

  bool isTest() const { return ifFalse != none; }
  /// The text after its keyword, if it has one.
  std::string str() const;

  Kind kind;
  std::string text;
  /// How many `if`s and loops it is in.
  unsigned depth = 0;
  bmg::Tags tags = bmg::Tags::None;
  mlir::Operation *op = nullptr;
  /// It is the first of what runs when the `if` before it is false.
  bool startsElse = false;
  /// The lines whose values it uses.
  llvm::SmallVector<unsigned, 4> inputs;
  /// The lines that run next. Only a test has the second.
  unsigned next = none, ifFalse = none;
};

llvm::StringRef nameOf(Line::Kind kind);

/// Empty for a transition that checks and changes nothing.
std::vector<Line> buildListing(bmg::TransitionOp transition,
                               const VariableNames &variables);

/// Such as "cancel(uint256)", or without an ABI, "0x40e58ee5(uint256)".
std::string getTitle(bmg::TransitionOp transition);

} // namespace vetsc::inspect

#endif // VETSC_LIB_INSPECT_LISTING_H
