//===- Collector.h - Makes widgets of a program's controls

#ifndef VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H
#define VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H

#include "ui-extract/Meaning/Interpreter.h"
#include "ui-extract/Widgets/Controls.h"
#include "ui-extract/Widgets/Forms.h"
#include "ui-extract/Widgets/Linker.h"

#include <set>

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
  /// Gives the widgets their meanings, which depend on the pages as a whole.
  FrontEnd finish(const Spec &spec);

private:
  /// A widget, with what the code calls each of its calls.
  struct Draft {
    Widget widget;
    std::vector<std::vector<std::string>> names;
  };

  void addControl(const Control &control, Linker &linker);
  Draft start(const Control &control);
  void addGap(const Node *node, StringRef reason);
  void addFileGaps();
  void observePages(Interpreter &interpreter);

  Program program;
  Evaluator evaluator;
  Dom dom;
  TextReader reader;
  Forms forms;
  std::vector<Draft> drafts;
  std::vector<Gap> gaps;
  /// The place, text and function of each call that was added.
  std::set<std::tuple<std::string, unsigned, std::string, std::string>> seen;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_COLLECTOR_H
