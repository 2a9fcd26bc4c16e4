//===- Records.h - Blocks, receipts and logs as a node reports them -------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_RECORDS_H
#define VETSC_UI_EXTRACT_BROWSER_RECORDS_H

#include "lib/Input/Json.h"
#include "ui-extract/Browser/Directory.h"

#include <nlohmann/json.hpp>

namespace vetsc::browser {

/// A quantity or an address of JSON-RPC; zero if it is malformed.
Word wordIn(Json value);

inline std::string addressText(const Address &address) {
  return address.toHex(2 * addressBytes);
}

/// A chain's history in the form of Ethereum's JSON-RPC, with each contract
/// under the address that the page knows it by.
class Records {
public:
  Records(const Chain &chain, const Directory &directory, const Word &chainId)
      : chain(chain), directory(directory), chainId(chainId) {}

  /// The result of a method that asks for a record, else nothing.
  std::optional<nlohmann::json> lookUp(llvm::StringRef method,
                                       Json parameter) const;

  /// The hash of a transaction, by its position in the history.
  static std::string hashOf(size_t position);

private:
  nlohmann::json block(const Word &number) const;
  nlohmann::json placeOf(size_t position) const;
  nlohmann::json transaction(size_t position) const;
  nlohmann::json receipt(size_t position) const;
  nlohmann::json log(size_t position, size_t index) const;
  nlohmann::json logs(Json filter) const;
  Word blockNumber(Json tag) const;

  const Chain &chain;
  const Directory &directory;
  Word chainId;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_RECORDS_H
