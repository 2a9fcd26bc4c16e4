//===- Answer.h - What a detector says about a sample ---------------------===//

#ifndef VETSC_LIB_EVAL_ANSWER_H
#define VETSC_LIB_EVAL_ANSWER_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace vetsc::eval {

/// Whether the sample has the fault.
enum class Verdict { Yes, No, NotAnswered };

/// "yes", "no" or "n/a".
llvm::StringRef nameOf(Verdict verdict);

struct Answer {
  Verdict verdict = Verdict::NotAnswered;
  std::string reason;
  /// The hash of all that the detector printed.
  uint64_t fingerprint = 0;

  /// Reads free text. The last line "Verdict: ..." decides, or else a yes or a
  /// no that opens the text. The reason is the last "Reason: ..." paragraph, or
  /// else the whole text.
  static Answer parse(llvm::StringRef reply);
};

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_ANSWER_H
