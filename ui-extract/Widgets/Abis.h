//===- Abis.h - What a front end says about the contract that it calls ----===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_ABIS_H
#define VETSC_UI_EXTRACT_WIDGETS_ABIS_H

#include "ui-extract/Extract.h"
#include "ui-extract/Flow/Evaluator.h"

namespace vetsc::extract {

struct Identity {
  /// The front end's own ABIs for the contract.
  SmallVector<const Target *, 1> abis;
  /// The names of the files, variables and factories that it comes from.
  SmallVector<StringRef> names;
  /// The call that makes it, which all its uses share; or null.
  const Node *maker = nullptr;
};

class AbiReader {
public:
  explicit AbiReader(Evaluator &evaluator) : evaluator(evaluator) {}

  /// `hints` are a contract, its ABI, its artifact or its name.
  Identity identify(const Values &hints);
  /// Every ABI in the files that are in use.
  std::vector<const Target *> all();
  /// Whether an ABI that was read has an event of this name.
  bool isEvent(StringRef name) const { return events.contains(name); }

private:
  void gather(const Values &hints, Identity &identity, unsigned depth);
  void gatherFromMaker(const Value &contract, Identity &identity,
                       unsigned depth);
  const Target *read(const Node *abi);

  Evaluator &evaluator;
  std::map<const Node *, Target> abis;
  llvm::StringSet<> events;
};

/// Reads "bid(uint256)" or "function bid(uint lot) external payable".
std::optional<AbiFunction> parseHumanSignature(StringRef text);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_ABIS_H
