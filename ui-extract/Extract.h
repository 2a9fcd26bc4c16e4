//===- Extract.h - Reads the widgets of a front end -----------------------===//

#ifndef VETSC_UI_EXTRACT_EXTRACT_H
#define VETSC_UI_EXTRACT_EXTRACT_H

#include "lib/Input/Artifact.h"
#include "lib/Spec/Spec.h"
#include "ui-extract/Widget.h"

namespace vetsc::extract {

/// A contract that the front end may call. Where only its code is known, its
/// functions have selectors and input types, and no names.
struct Target {
  std::string name;
  std::vector<AbiFunction> functions;
  /// The files that hold it.
  std::vector<std::string> paths;
};

/// Whether a front end is a deployed site, which has no source to read.
inline bool isUrl(llvm::StringRef path) { return path.contains("://"); }

/// Reads the source of a front end, which is a folder or one page or script.
/// Nothing in it is run. Without `targets`, calls are tied to the ABIs that the
/// front end holds. What a browser has `rendered` of it is merged in.
llvm::Expected<FrontEnd> readFrontEnd(llvm::StringRef path,
                                      llvm::ArrayRef<Target> targets,
                                      const Spec &spec,
                                      const FrontEnd *rendered = nullptr);

/// The same for one file in memory. `file` must have the extension of a page, a
/// component or a script.
FrontEnd readSource(llvm::StringRef text, llvm::StringRef file,
                    llvm::ArrayRef<Target> targets, const Spec &spec);

/// An element of a running page that was seen to send transactions.
struct Operated {
  /// The value of its `data-vetsc` attribute.
  std::string mark;
  std::vector<Call> calls;
};

/// Gives those elements of a browser's HTML their text, context and action.
FrontEnd readRenderedPage(llvm::StringRef html, llvm::StringRef file,
                          llvm::ArrayRef<Operated> operated, const Spec &spec);

/// Adds the widgets of `from` that `into` lacks, by text and function called.
/// One whose text or selector `into` does not know is replaced.
void merge(FrontEnd &into, FrontEnd from);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_EXTRACT_H
