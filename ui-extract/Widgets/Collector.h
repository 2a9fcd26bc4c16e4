//===- Collector.h - Makes widgets of a program's controls ----------------===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H
#define VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H

#include "ui-extract/Meaning/Drafts.h"
#include "ui-extract/Widgets/Controls.h"
#include "ui-extract/Widgets/Forms.h"
#include "ui-extract/Widgets/Linker.h"

namespace vetsc::extract {

class Collector {
public:
  Collector(Project &project, Reach reach)
      : program(project, reach), evaluator(program), dom(evaluator),
        reader(evaluator, dom), forms(evaluator, dom, reader) {}

  /// Adds the widgets whose handlers reach a contract.
  void addFromSource(ArrayRef<Target> targets);
  void addOperated(ArrayRef<Operated> operated);

  bool empty() const { return drafts.empty(); }
  /// Whether there is a component, or a handler that may call a contract.
  bool sawSource() const;
  /// Gives the widgets their meanings, which depend on the pages as a whole.
  FrontEnd finish(const Spec &spec);

private:
  void addControl(const Control &control, Linker &linker);
  Draft start(const Control &control);
  void addGap(const Node *node, StringRef reason);
  void addStrayCalls(ArrayRef<Control> controls, const Linker &linker);
  void addFileGaps();
  void observePages(Interpreter &interpreter);

  Program program;
  Evaluator evaluator;
  Dom dom;
  TextReader reader;
  Forms forms;
  bool hasCalls = false;
  std::vector<Draft> drafts;
  std::vector<Gap> gaps;
  /// The calls that were added, each with its text and with its file.
  llvm::StringSet<> seen;
  llvm::DenseSet<std::pair<const Node *, StringRef>> reached;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H
