//===- Uses.h - The places where a piece of markup is put to use

#ifndef VETSC_UI_EXTRACT_WIDGETS_USES_H
#define VETSC_UI_EXTRACT_WIDGETS_USES_H

#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

/// One button in a wrapper component, a helper or a loop over a table is many
/// buttons on the page. Returns the frames of each; a null one at least.
std::vector<const Frame *> usesOf(Evaluator &evaluator, const Node *node);

/// Whether an element's tag is one of the project's own components.
bool isOwnComponent(Evaluator &evaluator, Term element);

/// Visits the elements inside `element` in the page's order, and goes into
/// those for which `visit` is true. It stops after a few hundred.
void forEachInside(Evaluator &evaluator, Term element,
                   llvm::function_ref<bool(Term)> visit);

/// The element around this one, which may be in a component's user.
Term parentOf(Term element);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_USES_H
