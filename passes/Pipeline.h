//===- Pipeline.h - The passes from lifted code to findings ---------------===//

#ifndef VETSC_PASSES_PIPELINE_H
#define VETSC_PASSES_PIPELINE_H

namespace vetsc {

/// Makes every pass available to command lines and textual pipelines.
void registerPasses();

} // namespace vetsc

#endif // VETSC_PASSES_PIPELINE_H
