//===- Directory.h - Which contract an address in a page stands for -------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_DIRECTORY_H
#define VETSC_UI_EXTRACT_BROWSER_DIRECTORY_H

#include "ui-extract/Browser/Chain.h"

namespace vetsc::browser {

/// A page names a contract by its address on some real chain. This learns which
/// artifact each such address stands for, from the selectors sent to it.
class Directory {
public:
  explicit Directory(llvm::ArrayRef<Artifact> artifacts)
      : artifacts(artifacts) {}

  struct Target {
    Address address;
    /// Null for a contract that is not being vetted, or for a user.
    const Artifact *artifact = nullptr;
  };

  /// Who in `chain` receives `data` that the page sends to `named`.
  Target resolve(const Chain &chain, const Address &named, BytesRef data);
  /// The likeliest owner of the code, ether or logs that are asked for.
  Address guess(const Chain &chain, const Address &named) const;
  /// What the page calls the account at `address`.
  Address nameOf(const Chain &chain, const Address &address) const;
  /// Whether a function that `named` lacks is the page's fault, rather than a
  /// sign that some other contract is meant.
  bool isCertain(const Address &named) const;

private:
  struct Entry {
    Address named;
    size_t artifact;
    /// The selectors sent there that the artifact has.
    std::vector<Bytes> evidence;
  };

  const Entry *find(const Address &named) const;
  bool isNamed(size_t artifact) const;
  bool accepts(size_t artifact, BytesRef data) const;

  llvm::ArrayRef<Artifact> artifacts;
  std::vector<Entry> entries;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_DIRECTORY_H
