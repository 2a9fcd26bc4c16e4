//===- AttachUI.h - Attaching widgets that were seen in a browser ---------===//

#ifndef VETSC_PASSES_ATTACHUI_H
#define VETSC_PASSES_ATTACHUI_H

#include "passes/Passes.h"
#include "ui-extract/Widget.h"

#include <map>

namespace vetsc {

/// What a browser saw of each front end, by its path or URL.
using RenderedFrontEnds = std::map<std::string, extract::FrontEnd>;

/// `--ui-attach`, with `rendered` merged into what it reads from the source.
std::unique_ptr<mlir::Pass> createAttachUI(AttachUIOptions options,
                                           RenderedFrontEnds rendered);

} // namespace vetsc

#endif // VETSC_PASSES_ATTACHUI_H
