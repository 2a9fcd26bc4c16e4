//===- Records.h - What toolchains record of deployments ------------------===//

#ifndef VETSC_LIB_LINK_RECORDS_H
#define VETSC_LIB_LINK_RECORDS_H

#include "lib/EVM/World.h"
#include "llvm/ADT/StringSet.h"

namespace vetsc::link {

/// One contract on one chain.
struct Record {
  std::string name;
  Address address;
  /// The constructor's arguments, with zero for those that are no addresses.
  std::vector<Address> arguments;
};

/// Records only add knowledge, so a file that cannot be read is passed over.
/// Each is read once.
class Records {
public:
  /// Truffle's `networks`, or a deployment by hardhat-deploy.
  void readArtifact(llvm::StringRef path, llvm::StringRef name);
  /// The latest broadcasts of the Foundry project that holds `path`.
  void readBroadcastsAbove(llvm::StringRef path);

  /// Empty if nothing is recorded there, or several things are: local chains
  /// give out the same addresses each time that they start.
  llvm::StringRef nameOf(const Address &address) const;
  /// The contract that `name` was given as argument `index` of its constructor.
  llvm::StringRef nameOfArgument(llvm::StringRef name, size_t index) const;

private:
  void readBroadcast(llvm::StringRef path);

  std::vector<Record> records;
  llvm::StringSet<> paths;
};

} // namespace vetsc::link

#endif // VETSC_LIB_LINK_RECORDS_H
