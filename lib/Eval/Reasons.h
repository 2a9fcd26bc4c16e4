//===- Reasons.h - Whether a detector's reason is the labelled one --------===//

#ifndef VETSC_LIB_EVAL_REASONS_H
#define VETSC_LIB_EVAL_REASONS_H

#include "lib/Eval/Endpoint.h"

namespace vetsc::eval {

/// The F-measure of the words that two texts share, whatever their case.
double rouge1(llvm::StringRef a, llvm::StringRef b);

/// Zero for vectors that cannot be compared.
double cosine(llvm::ArrayRef<double> a, llvm::ArrayRef<double> b);

struct ReasonJudge {
  /// Without an endpoint, ROUGE decides alone.
  Endpoint *endpoint = nullptr;
  std::string embeddingModel, judgeModel;
  /// PromptSet::judge.
  std::string prompt;

  /// Takes two votes of three: ROUGE-1, embeddings and a language model.
  llvm::Expected<bool> isFaithful(llvm::StringRef reason,
                                  llvm::StringRef label) const;
};

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_REASONS_H
