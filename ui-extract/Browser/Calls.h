//===- Calls.h - Reads captured transactions as a widget's calls ----------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_CALLS_H
#define VETSC_UI_EXTRACT_BROWSER_CALLS_H

#include "ui-extract/Browser/Explorer.h"
#include "ui-extract/Widget.h"

namespace vetsc::browser {

/// Names the function that `sent` calls, traces its arguments to the fields of
/// `operation`, and judges whether the contract can take it.
extract::Call describeCall(const Captured &sent, const Operation &operation,
                           const Directory &directory);

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_CALLS_H
