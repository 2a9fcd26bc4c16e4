//===- Callback.h - stages a payee that calls back in ---------------------===//

#ifndef VETSC_LIB_CHECK_CALLBACK_H
#define VETSC_LIB_CHECK_CALLBACK_H

#include "lib/Check/Script.h"

namespace vetsc {

/// Runs `script`, in whose last step the payee of `out` calls one of
/// `intruders`. Gives a witness if more leaves the contract, or comes to be
/// owed by it, than when that call is made just before or just after the step.
std::optional<Witness> callBack(Binding &binding, const Script &script,
                                const Effect &out,
                                llvm::ArrayRef<const Function *> intruders);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_CALLBACK_H
