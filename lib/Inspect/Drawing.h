//===- Drawing.h - A transition's graph, as DOT and as SVG ----------------===//

#ifndef VETSC_LIB_INSPECT_DRAWING_H
#define VETSC_LIB_INSPECT_DRAWING_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "llvm/Support/Error.h"

namespace vetsc::inspect {

/// The BMG of `transition` in Graphviz's language; empty if it has no nodes.
/// Variables carry the names of the contract's `bmg.role`s.
///
/// With `violation`, the location of a verdict, the path from the entry to the
/// node at that place is marked, or if there is none, the path that commits.
/// Marked nodes and edges have the class "violating".
std::string drawDot(bmg::TransitionOp transition,
                    std::optional<mlir::Location> violation = {});

struct Picture {
  /// An `<svg>` element with no script or link, fit to stand in HTML.
  std::string svg;
  /// In points.
  unsigned width = 0, height = 0;
};

/// Lays out what `drawDot` gave. Threads take turns.
llvm::Expected<Picture> renderSvg(const std::string &dot);

/// One SVG file with the pictures below each other.
void writeSheet(llvm::raw_ostream &os, llvm::ArrayRef<Picture> pictures);

} // namespace vetsc::inspect

#endif // VETSC_LIB_INSPECT_DRAWING_H
