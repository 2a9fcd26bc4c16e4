//===- Improviser.h - makes up transactions at random ---------------------===//

#ifndef VETSC_LIB_CHECK_IMPROVISER_H
#define VETSC_LIB_CHECK_IMPROVISER_H

#include "lib/Check/Rehearsal.h"

#include <random>

namespace vetsc {

/// Makes up scenes without a solver. Their numbers come from the code and from
/// the run so far, so that they often meet a price or fall on a deadline. The
/// same contract always gets the same scenes.
class Improviser {
public:
  explicit Improviser(Binder &binder);

  /// A script with no scene yet, which names every account that may occur.
  const Script &cast() const { return blank; }

  void learnNames(const Script &other) {
    blank.names.insert(other.names.begin(), other.names.end());
  }

  Scene makeDeployment();
  /// A transaction to follow those of `rehearsal`.
  Scene makeTransaction(const Rehearsal &rehearsal);

  bool callsTokens(const Function &function) const;
  size_t below(size_t limit) { return random() % limit; }

private:
  template <typename Range>
  auto pick(const Range &choices) {
    return choices[below(std::size(choices))];
  }

  void recall(const Rehearsal &rehearsal);
  Word pickNumber();
  Word pickPayment(const Function &function);
  llvm::StringRef pickCaller(const Rehearsal &rehearsal);
  Word pickWord(const AbiType &type, bool isDeployment);
  AbiValue pickValue(const AbiType &type, bool isDeployment);
  Word pickLater(const Word &present);
  Stub makeService();
  Scene makeScene(const Function &function, llvm::StringRef from);
  void handOutTokens(Scene &scene, const Rehearsal &rehearsal);

  Binder &binder;
  Script blank;
  std::mt19937_64 random;

  /// The constants of the code, and those of them that are addresses.
  std::vector<Word> constants;
  std::vector<std::string> fixedAccounts;
  /// The kinds of token that the contract calls, and whether it calls others.
  bool usesCoins = false, usesItems = false, usesServices = false;

  /// What the run so far has stored, paid or asked for.
  std::vector<Word> recent;
  BlockHeader block;
  /// The ether that each function has accepted, in any run.
  llvm::DenseMap<const Function *, llvm::SetVector<Word>> accepted;
};

} // namespace vetsc

#endif // VETSC_LIB_CHECK_IMPROVISER_H
