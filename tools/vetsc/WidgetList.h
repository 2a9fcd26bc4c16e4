//===- WidgetList.h - The output of vetsc ui ------------------------------===//

#ifndef VETSC_TOOLS_VETSC_WIDGETLIST_H
#define VETSC_TOOLS_VETSC_WIDGETLIST_H

#include "ui-extract/Widget.h"
#include "llvm/Support/raw_ostream.h"

namespace vetsc {

void writeWidgetsText(llvm::raw_ostream &os, const extract::FrontEnd &frontEnd);
void writeWidgetsJson(llvm::raw_ostream &os, const extract::FrontEnd &frontEnd);

} // namespace vetsc

#endif // VETSC_TOOLS_VETSC_WIDGETLIST_H
