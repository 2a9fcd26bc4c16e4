//===- Controls.h - Pairs the elements that a user operates with handlers -===//

#ifndef VETSC_UI_EXTRACT_WIDGETS_CONTROLS_H
#define VETSC_UI_EXTRACT_WIDGETS_CONTROLS_H

#include "ui-extract/Flow/Follower.h"
#include "ui-extract/Widgets/Dom.h"

namespace vetsc::extract {

/// An element, and what follows when it is operated.
struct Control {
  Term element;
  /// The attribute or argument that holds the handler.
  const Node *handler;
  Followed followed;
  /// A dialog's button, which has no element: the attributes that name it.
  bool isDialog = false;
  /// It counts only for the calls that no other control makes: a key, a form
  /// that has no button, or a description of one that the project may draw
  /// itself.
  bool isLastResort = false;
  /// Other buttons submit its form too, so its text may not be about the call.
  bool sharesForm = false;
};

class ControlFinder {
public:
  ControlFinder(Evaluator &evaluator, Dom &dom)
      : evaluator(evaluator), dom(dom), follower(evaluator) {}

  /// The controls whose handlers reach a possible call, or get lost.
  std::vector<Control> find();

private:
  // Controls.cpp
  void addAttribute(const Node *element, const Node *attribute);
  void add(Term element, StringRef event, const Node *handler,
           const Followed &followed);
  void addDescribed();
  SmallVector<Term, 1> submittersOf(Term form);

  // Listeners.cpp
  void addListeners();
  void addListener(const Node *target, StringRef event, const Node *selector,
                   const Node *handler);
  bool addDelegated(Term handler, StringRef event);

  Evaluator &evaluator;
  Dom &dom;
  Follower follower;
  std::vector<Control> controls;
};

/// Whether a user raises this event, named in lower case, to have something
/// done.
bool isDeliberate(StringRef event);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGETS_CONTROLS_H
