//===- Controls.cpp - Finds the handlers that markup gives its elements ---===//

#include "ui-extract/Widgets/Controls.h"

#include "ui-extract/Widgets/Forms.h"
#include "ui-extract/Widgets/Uses.h"

namespace vetsc::extract {

static bool submits(StringRef event) {
  return event == "submit" || event == "finish" || event == "validsubmit";
}

/// The events of dialogs whose buttons a library draws.
static bool confirms(StringRef event) {
  return llvm::is_contained({"ok", "confirm", "positiveclick", "search"},
                            event);
}

static bool edits(StringRef event) {
  return event == "change" || event.starts_with("key");
}

bool isDeliberate(StringRef event) {
  return submits(event) || confirms(event) || edits(event) ||
         llvm::is_contained({"click", "press", "tap", "dblclick", "doubleclick",
                             "mousedown", "mouseup", "pointerdown", "touchend",
                             "select"},
                            event);
}

/// The buttons that submit a form.
SmallVector<Term, 1> ControlFinder::submittersOf(Term form) {
  SmallVector<Term, 1> stated, implied, busy;
  forEachInside(evaluator, form, [&](Term part) {
    const Node *node = part.node;
    if (!isButton(node))
      return true;
    StringRef type = node->plainAttribute("type");
    if (type == "submit" || node->plainAttribute("htmltype") == "submit" ||
        node->plainAttribute("nativetype") == "submit")
      stated.push_back(part);
    else if (isOwnComponent(evaluator, part) && node->content().empty())
      return true;
    else if (type != "button" && type != "reset" && !node->attribute("href") &&
             !node->attribute("to"))
      (node->attribute("onclick") ? busy : implied).push_back(part);
    return false;
  });
  // A library's button may or may not submit; HTML's own does.
  for (Term button : implied)
    if (stated.empty() || button.node->text == "button")
      stated.push_back(button);
  if (StringRef id = form.node->plainAttribute("id");
      stated.empty() && !id.empty())
    for (const Node *button :
         dom.select(("[form=" + id + "]").str(), form.node->file))
      stated.push_back({button, form.env});
  // One with a handler of its own is mostly not meant to, unless no other does.
  return stated.empty() ? busy : stated;
}

void ControlFinder::add(Term element, StringRef event, const Node *handler,
                        const Followed &followed) {
  if (followed.calls.empty() && followed.gaps.empty())
    return;
  if (!submits(event) || !element.node->is(Kind::Element) ||
      isButton(element.node))
    return controls.push_back(
        {element, handler, followed,
         confirms(event) && !isTag(element.node, {"popconfirm"}),
         element.node->is(Kind::Object) || event.starts_with("key")});
  SmallVector<Term, 1> buttons = submittersOf(element);
  for (Term button : buttons)
    controls.push_back({.element = button,
                        .handler = handler,
                        .followed = followed,
                        .sharesForm = buttons.size() > 1});
  if (buttons.empty())
    controls.push_back(
        {element, handler, followed, /*isDialog=*/true, /*isLastResort=*/true});
}

/// The event that an attribute handles, or nothing.
static StringRef eventOf(const Node *element, const Node *attribute) {
  StringRef key = attribute->text;
  if (!attribute->is(Kind::Property) || attribute->kids[0]->is(Kind::String))
    return {};
  // React's form actions, and thirdweb's buttons.
  if (key == "action" || key == "formaction" || key == "transaction")
    return isTag(element, {"form"}) ? "submit"
           : isButton(element)      ? "click"
                                    : "";
  return key.consume_front("on") && isDeliberate(key) ? key : "";
}

void ControlFinder::addAttribute(const Node *element, const Node *attribute) {
  StringRef event = eventOf(element, attribute);
  if (event.empty())
    return;
  const Node *handler = attribute->kids[0];
  for (const Frame *env : usesOf(evaluator, element)) {
    Followed followed = follower.follow({handler, env}, !edits(event));
    // Most fields only keep what is typed, and Formik's handler is followed
    // from where Formik is given it.
    if (edits(event) || (handler->is(Kind::Member, "handleSubmit") &&
                         handler->kids[0]->is(Kind::Name)))
      followed.gaps.clear();
    add({element, env}, event, handler, followed);
  }
}

/// Menus, toolbars and dialogs of libraries take `{label, onClick}`.
void ControlFinder::addDescribed() {
  for (StringRef key : {"onClick", "command", "handler", "onPress"})
    for (const Node *property : evaluator.program.propertiesNamed(key))
      if (const Node *object = property->parent;
          object->is(Kind::Object) && captionOf(object))
        for (const Frame *env : usesOf(evaluator, object))
          add({object, env}, "click", property,
              follower.follow({property->kids[0], env}, true));
}

std::vector<Control> ControlFinder::find() {
  for (const Node *element : evaluator.program.elements) {
    for (const Node *attribute : element->attributes()->kids)
      addAttribute(element, attribute);
    if (element->text == "ContractForm")
      add({element}, "ok", element, follower.followForm(element, nullptr));
  }
  addListeners();
  addDescribed();
  // A handler that a component takes as a prop belongs to the element inside.
  llvm::erase_if(controls, [&](const Control &control) {
    return evaluator.wasRead(control.handler);
  });
  return std::move(controls);
}

} // namespace vetsc::extract
