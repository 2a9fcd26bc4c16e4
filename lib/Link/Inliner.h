//===- Inliner.h - Copies an entry point into a caller --------------------===//

#ifndef VETSC_LIB_LINK_INLINER_H
#define VETSC_LIB_LINK_INLINER_H

#include "lib/Dialect/EVM/EVMOps.h"

namespace vetsc::link {

/// What inlined code sees in place of its own environment and input. A null
/// value leaves that part as it is, as a delegate call does.
struct Frame {
  mlir::Value self, caller, value;
  /// The words after the selector. Without them the input stays the caller's,
  /// less its first `skippedWords` head words.
  std::optional<llvm::SmallVector<mlir::Value, 4>> arguments;
  int32_t skippedWords = 0;
  /// If this is given, the code only runs where it is not zero.
  mlir::Value runs;
};

/// Copies the body of `callee`, whose memory has been recovered, to just before
/// `at`. Where it reverts, the caller does. Gives `answers` the words that it
/// returns, and returns their size in bytes.
mlir::Value inlineBefore(mlir::Operation *at, evm::FuncOp callee,
                         const Frame &frame,
                         llvm::MutableArrayRef<mlir::Value> answers = {});

struct Answer {
  mlir::Value size;
  llvm::SmallVector<mlir::Value, 1> words;
};

/// Replaces the results of `call` by running `callee`. `call` stays in place,
/// to be erased. If its failure may be survived, `frame.runs` must be given.
Answer inlineCall(mlir::Operation *call, evm::FuncOp callee,
                  const Frame &frame);

/// Whether the function is certain to revert if `call` fails.
bool mustSucceed(mlir::Operation *call);

/// Makes the function revert on reaching `op`.
void revertAt(mlir::Operation *op);

/// Makes the function revert before `at` unless `condition` holds.
void requireBefore(mlir::Operation *at, mlir::Value condition);

/// Builds a `bmg.unknown` at the insertion point.
mlir::Value buildUnknown(mlir::OpBuilder &builder, mlir::Location loc,
                         llvm::StringRef reason);

/// `value` without the mask that makes it an address.
mlir::Value stripAddressMask(mlir::Value value);

/// The entry point that input with `selector`, or empty input, runs; or null.
evm::FuncOp findEntry(evm::ContractOp contract,
                      std::optional<uint32_t> selector);
evm::FuncOp findEntry(evm::ContractOp contract, evm::EntryKind kind);

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_INLINER_H
