//===- RoleText.h - writes a role for the IR, and says why it was chosen --===//

#ifndef VETSC_LIB_BIND_ROLETEXT_H
#define VETSC_LIB_BIND_ROLETEXT_H

#include "lib/Bind/Binder.h"

namespace vetsc {

/// `place` as an expression of the spec language, such as `@var3.2[lot]`. Empty
/// if that language cannot say it.
std::string printRole(const Binder &binder, Term place);

/// What is stored in the variables of `place`, and by which functions.
std::string describeEvidence(const Facts &facts, Term place);

/// A function's name without its parameters, or else its selector.
std::string displayName(bmg::TransitionOp transition);

} // namespace vetsc

#endif // VETSC_LIB_BIND_ROLETEXT_H
