//===- Catalogue.h - every rule that a report can name --------------------===//

#ifndef VETSC_LIB_SPEC_CATALOGUE_H
#define VETSC_LIB_SPEC_CATALOGUE_H

#include "lib/Spec/Spec.h"

namespace vetsc {

struct CatalogueEntry {
  /// Such as "auction.bid.higher".
  std::string id;
  llvm::StringRef severity;
  /// Each finishes a sentence: "It holds when ...", "It applies when ...". The
  /// second is empty for a rule that always applies.
  llvm::StringRef holds, applies;
  /// Both are null for the rules that span models, which no spec states.
  const Model *model = nullptr;
  const Rule *rule = nullptr;
};

/// The rules of `spec`, model by model, and then those that span models.
std::vector<CatalogueEntry> listRules(const Spec &spec);

} // namespace vetsc

#endif // VETSC_LIB_SPEC_CATALOGUE_H
