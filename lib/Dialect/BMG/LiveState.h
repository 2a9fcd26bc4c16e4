//===- LiveState.h - What was read of a deployed contract -----------------===//

#ifndef VETSC_LIB_DIALECT_BMG_LIVESTATE_H
#define VETSC_LIB_DIALECT_BMG_LIVESTATE_H

#include "lib/Dialect/BMG/BMGOps.h"

#include <map>

namespace vetsc::bmg {

/// A part of a contract's state at one block, from which witnesses start. The
/// contract keeps it as its attribute `vetsc.live`.
struct LiveState {
  /// A variable at some keys.
  struct Cell {
    mutable VarOp var;
    llvm::SmallVector<Word, 2> keys;
  };

  static std::optional<LiveState> of(evm::ContractOp contract);
  void attachTo(evm::ContractOp contract) const;

  Word valueOf(const Cell &cell) const;

  Word number, timestamp, ether;
  /// The slots that were read and are not zero, and the cells that they hold.
  std::map<Word, Word> slots;
  std::vector<Cell> cells;
};

} // namespace vetsc::bmg

#endif // VETSC_LIB_DIALECT_BMG_LIVESTATE_H
