//===- Figures.h - What the answers add up to -----------------------------===//

#ifndef VETSC_LIB_EVAL_FIGURES_H
#define VETSC_LIB_EVAL_FIGURES_H

#include "lib/Eval/Trials.h"

#include <nlohmann/json.hpp>

namespace vetsc::eval {

using Figures = nlohmann::ordered_json;

/// The figures that docs/evaluation.md defines. A fraction of nothing is null.
Figures computeFigures(llvm::ArrayRef<Trial> trials);

void writeText(llvm::raw_ostream &os, const Figures &figures);
void writeHtml(llvm::raw_ostream &os, const Figures &figures);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_FIGURES_H
