//===- Names.h - Symbols and labels for variables -------------------------===//

#ifndef VETSC_LIB_STORAGE_NAMES_H
#define VETSC_LIB_STORAGE_NAMES_H

#include "lib/Storage/Layout.h"
#include "llvm/ADT/StringSet.h"

namespace vetsc::storage {

/// If `function` has a signature and only looks up state, labels what it reads.
void labelFromGetter(evm::FuncOp function, llvm::ArrayRef<Access> accesses);

/// The same for a function that reads one immutable and no slot.
void labelImmutable(evm::FuncOp function, Field &field);

/// Labels the other fields of the maps and arrays that have a label.
void spreadLabels(Layout &layout);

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
