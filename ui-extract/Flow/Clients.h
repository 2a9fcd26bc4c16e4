//===- Clients.h - How each client library spells a call ------------------===//

#ifndef VETSC_UI_EXTRACT_FLOW_CLIENTS_H
#define VETSC_UI_EXTRACT_FLOW_CLIENTS_H

#include "ui-extract/Flow/Value.h"

namespace vetsc::extract {

/// A function of a client library that is told which contract function to call.
/// The name is under `functionName` or `method` in an object of options, or is
/// a positional argument.
struct ClientFunction {
  enum class Effect {
    Send, ///< Sends, or encodes data that is there to be sent.
    Read,
    Prepare, ///< Returns a request for another function to send.
    Hook,    ///< Returns a function that sends, or an object that holds one.
    Factory, ///< Returns such a hook.
    Raw,     ///< Sends ether or data to an address.
  };

  StringRef name;
  Effect effect;
  /// The position of the function's name, if it may be positional. The list of
  /// arguments then follows it.
  int namePosition = -1;
  /// The hook's function takes the contract's arguments as its own.
  bool spreadsArguments = false;
};

ArrayRef<ClientFunction> allClientFunctions();
const ClientFunction *findClientFunction(StringRef name);

/// Whether a method of a contract, such as `connect`, returns it again.
bool isContractKeeper(StringRef name);

/// Whether a value is a list of ABI entries, in JSON or as signatures.
bool isAbi(const Value &value);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_CLIENTS_H
