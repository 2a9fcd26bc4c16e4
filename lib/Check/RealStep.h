//===- RealStep.h - reads a transaction that really ran as a step ---------===//

#ifndef VETSC_LIB_CHECK_REALSTEP_H
#define VETSC_LIB_CHECK_REALSTEP_H

#include "lib/Symbolic/Step.h"
#include "lib/Witness/Replayer.h"

namespace vetsc {

/// The bytes of the strings that a run has met, by their identity.
using KnownStrings = std::map<Word, Bytes>;

/// A transaction on the concrete EVM.
struct RealRun {
  Transaction transaction;
  ReplayedStep replayed;
  Address contract;
  /// The latest result of the instructions that the BMG does not model, by
  /// program counter.
  llvm::DenseMap<uint32_t, Word> results;
};

/// The program counters whose results `RealRun::results` should hold.
llvm::DenseSet<uint32_t> unmodelledIn(bmg::TransitionOp transition);

/// The contract, and the contracts in `world` that are linked into it.
llvm::SmallVector<Address, 1> findInsiders(const Program &program,
                                           const World &world,
                                           const Address &contract);

/// The first word that `account` answers to `data`, or zero. Changes nothing.
Word ask(World world, const Address &account, const Bytes &data);

/// Runs `transition` on the inputs and the storage of `run`, so that rules can
/// be evaluated on constants. Gives nothing if the two disagree on a store or a
/// payment. `earlier` is the state after the previous step, and supplies what
/// is not in storage. `run` and `strings` must outlive the result.
std::optional<Step> readRealStep(Program &program, bmg::TransitionOp transition,
                                 const RealRun &run, const State &earlier,
                                 KnownStrings &strings);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_REALSTEP_H
