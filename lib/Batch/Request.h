//===- Request.h - One line of a batch's input ----------------------------===//

#ifndef VETSC_LIB_BATCH_REQUEST_H
#define VETSC_LIB_BATCH_REQUEST_H

#include "lib/Input/Project.h"

namespace vetsc {

/// `{"id": ..., "code" | "path" | "address": ...}`, or one of the three bare.
struct Request {
  enum class Kind { Code, Path, Address, Invalid };

  /// Never fails, so that a bad line gets its own answer.
  static Request parse(llvm::StringRef line);

  /// Reads the contracts. An address is looked up at the node `rpcUrl`.
  llvm::Expected<Inputs> load(llvm::StringRef rpcUrl) const;

  Kind kind;
  /// The code, path or address; or what is wrong with the line.
  std::string value;
  /// The one given; else the path, the address, or a hash of the line.
  std::string id;
};

/// Equal for inputs whose reports would be equal.
Word digestOf(const Inputs &inputs);

} // namespace vetsc

#endif // VETSC_LIB_BATCH_REQUEST_H
