//===- Samples.h - The programs that a detector is shown ------------------===//

#ifndef VETSC_LIB_EVAL_SAMPLES_H
#define VETSC_LIB_EVAL_SAMPLES_H

#include "lib/Eval/Augmentations.h"

namespace vetsc::eval {

/// A case, or an altered copy of one, in a folder whose name gives nothing
/// away.
struct Sample {
  const Pair *pair;
  const Case *origin;
  /// Empty for the case as it was written.
  std::string augmentation;
  Program program;
  /// `file` is the source's name in `folder`.
  std::string folder, file;
  /// For Solidity, the compiled contracts, relative to `folder`.
  std::vector<std::string> artifacts;

  bool isOriginal() const { return augmentation.empty(); }
  std::string path() const { return folder + "/" + file; }
};

struct SampleOptions {
  std::vector<const Augmentation *> augmentations;
  /// Whether to take the variants that the manifest lists.
  bool takeGivenVariants = true;
  uint64_t seed = 0;
  /// Where the samples are written, as an absolute path.
  std::string folder;
  /// The script that compiles, and where it keeps its results.
  std::string solc, solcCache;
  unsigned jobs = 1;
};

struct Samples {
  /// The originals come first.
  std::vector<Sample> all;
  /// The altered copies that were left out, each with the cause.
  std::vector<std::string> dropped;
};

/// Writes out the cases of `pairs` and their altered copies, and compiles them
/// if they are Solidity.
llvm::Expected<Samples> prepareSamples(const Suite &suite,
                                       llvm::ArrayRef<const Pair *> pairs,
                                       const SampleOptions &options);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_SAMPLES_H
