//===- Story.h - tells a witness's steps in words -------------------------===//

#ifndef VETSC_LIB_CHECK_STORY_H
#define VETSC_LIB_CHECK_STORY_H

#include "lib/Check/Script.h"

namespace vetsc {

/// The lots of `binding` that a step of `function` names. A key that it does
/// not name is zero.
llvm::SmallVector<LotKeys, 1> lotsOf(Binding &binding, const Function &function,
                                     const Step &step);

/// A sentence such as "alice bids on lot 0 with 100 wei: bid(0)". `step` is how
/// `scene` really ran, `waited` seconds after the one before.
std::string tellStep(Binder &binder, const Script &script, const Scene &scene,
                     const Step &step, const Word &waited);

} // namespace vetsc

#endif // VETSC_LIB_CHECK_STORY_H
