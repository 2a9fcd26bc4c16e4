//===- Journal.h - A batch's output, which survives a kill ----------------===//

#ifndef VETSC_LIB_BATCH_JOURNAL_H
#define VETSC_LIB_BATCH_JOURNAL_H

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace vetsc {

/// Lines go to PATH.partial as they come, and that becomes PATH at the end. So
/// PATH is never half written, and a killed run can be taken up again.
class Journal {
public:
  /// Checks a line of an earlier run.
  using Visitor = llvm::function_ref<llvm::Error(llvm::StringRef line)>;

  /// "-" is standard output. With `earlier`, the whole lines of PATH.partial
  /// are kept and shown to it; without, the file starts afresh.
  static llvm::Expected<Journal> open(llvm::StringRef path,
                                      Visitor earlier = {});

  llvm::Error append(llvm::StringRef line);
  llvm::Error commit();

private:
  std::string path;
  std::string partialPath;
  std::unique_ptr<llvm::raw_fd_ostream> os;
};

} // namespace vetsc

#endif // VETSC_LIB_BATCH_JOURNAL_H
