//===- Names.h - Symbols and labels for variables -------------------------===//

#ifndef VETSC_LIB_STORAGE_NAMES_H
#define VETSC_LIB_STORAGE_NAMES_H

#include "lib/Storage/Layout.h"
#include "lib/Storage/Pieces.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace vetsc::storage {

/// Labels variables after the getters that return them.
class Labeller {
public:
  void learn(evm::FuncOp function, llvm::ArrayRef<Access> accesses,
             PieceAnalysis &pieces);
  void apply(Layout &layout) const;

private:
  /// A getter that the compiler wrote beats one with a verb, which beats a
  /// function that returns several variables.
  struct Name {
    void offer(std::string candidate, unsigned candidateRank);

    std::string text;
    unsigned rank = 0;
  };

  /// Of the maps and arrays, by slot.
  std::map<Word, Name> roots;
  /// Of a variable without keys, or of a field in an element.
  llvm::DenseMap<const Field *, Name> fields;
};

/// Labels an immutable after a function that reads it and no other state.
void labelImmutable(evm::FuncOp function, Field &field);

/// Gives out symbols that are unique in a contract.
class SymbolNamer {
public:
  explicit SymbolNamer(evm::ContractOp contract);

  /// Such as `var.lots.seller`, or without a label, `var3.2`.
  mlir::FlatSymbolRefAttr getSymbol(const Cell &cell, const Field &field);

private:
  mlir::MLIRContext *context;
  llvm::StringSet<> taken;
};

} // namespace vetsc::storage

#endif // VETSC_LIB_STORAGE_NAMES_H
