//===- Collector.cpp - Makes widgets of a program's controls --------------===//

#include "ui-extract/Widgets/Collector.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

/// A widget's text and call say more about the topic than the prose around it.
static constexpr unsigned widgetWeight = 8;

static Place placeOf(const Node *node) {
  return {node->file->path, node->line};
}

static TimeUnit unitOf(const Values &values) {
  // `end = end / 1000` leaves a variable with both, and the division counts.
  if (const Value *divided = values.find(Sort::Seconds))
    return divided->guessed ? TimeUnit::None : TimeUnit::Seconds;
  return values.has(Sort::Millis) ? TimeUnit::Milliseconds : TimeUnit::None;
}

/// The function's name, then those of the handlers from the outermost in.
static std::vector<std::string> namesOf(const Call &call,
                                        ArrayRef<StringRef> trail) {
  std::vector<std::string> names{splitIdentifier(call.function)};
  for (StringRef name : trail)
    names.push_back(splitIdentifier(name));
  return names;
}

void Collector::addGap(const Node *node, StringRef reason) {
  const Node *named =
      node->is(Kind::Call) && node->kid(1) && node->kids[1]->is(Kind::String)
          ? node->kids[1]
      : node->is(Kind::Call) ? node->kids[0]
                             : node;
  gaps.push_back(
      {placeOf(node),
       named->text.empty() ? "a handler" : named->text.take_front(80).str(),
       reason.str()});
}

Collector::Draft Collector::start(const Control &control) {
  Term element = control.element;
  TextReader::Caption caption{"", element.node};
  if (!control.isDialog)
    caption = reader.caption(element);
  else
    caption.text = reader.attribute(
        element, {"oktext", "oktitle", "confirmtext", "confirmbuttontext",
                  "positivetext", "enterbutton", "submittext"});
  if (control.isDialog && caption.text.empty())
    caption.text = isTag(element.node, {"form"}) ? "Submit" : "OK";
  Draft draft{{placeOf(caption.place), caption.text, forms.contextOf(element)}};
  if (std::string title =
          control.isDialog ? reader.attribute(element, {"title"}) : "";
      !title.empty())
    draft.widget.context.insert(draft.widget.context.begin(), title);
  return draft;
}

void Collector::addControl(const Control &control, Linker &linker) {
  for (auto [node, reason] : control.followed.gaps)
    addGap(node, reason);
  std::optional<Draft> draft;
  for (const CallSite &site : control.followed.calls) {
    std::optional<Call> call = linker.link(site);
    if (!call || (!call->transacts && call->fault.empty()))
      continue;
    if (!draft)
      draft = start(control);
    Widget &widget = draft->widget;
    if (!seen.emplace(widget.place.file, widget.place.line, widget.text,
                      call->contract + call->function + call->selector +
                          call->fault)
             .second)
      continue;
    call->place = placeOf(site.node);
    for (Term term : site.arguments.terms)
      call->arguments.push_back(
          {.field = forms.fieldOf(term, control.element.node),
           .unit = unitOf(evaluator.eval(term))});
    draft->names.push_back(namesOf(*call, site.trail));
    widget.calls.push_back(std::move(*call));
  }
  if (draft && !draft->widget.calls.empty())
    drafts.push_back(std::move(*draft));
}

void Collector::addFromSource(ArrayRef<Target> targets) {
  std::vector<Control> controls = ControlFinder(evaluator, dom).find();
  Linker linker(evaluator, targets);
  for (const Control &control : controls)
    for (const CallSite &site : control.followed.calls)
      linker.observe(site);
  for (const Control &control : controls)
    addControl(control, linker);
  addFileGaps();
}

void Collector::addOperated(ArrayRef<Operated> operated) {
  for (const Operated &one : operated)
    for (const Node *element :
         dom.select("[data-vetsc=" + one.mark + "]", nullptr)) {
      Draft &draft = drafts.emplace_back(start({{element}}));
      draft.widget.calls = one.calls;
      for (const Call &call : one.calls)
        draft.names.push_back(namesOf(call, {}));
    }
}

void Collector::addFileGaps() {
  for (const Node *import : program.missingImports)
    addGap(import, "no file has that name");
  for (const SourceFile &file : program.project.allFiles())
    for (auto [line, reason] : file.skipped)
      gaps.push_back({{file.path, line}, "this code", reason.str()});
}

void Collector::observePages(Interpreter &interpreter) {
  for (const Node *element : program.elements)
    for (const Node *part : element->content())
      if (part->is(Kind::String))
        interpreter.observe(part->text.take_front(400), 1);
  llvm::StringSet<> said;
  for (const Draft &draft : drafts) {
    said.insert(draft.widget.text);
    for (const Call &call : draft.widget.calls)
      said.insert_range(ArrayRef{splitIdentifier(call.function),
                                 splitIdentifier(call.contract)});
  }
  for (StringRef text : said.keys())
    interpreter.observe(text, widgetWeight);
}

/// The one of a widget's alternative texts that goes with a call, if only one
/// does.
static StringRef textFor(const Interpreter &interpreter, StringRef text,
                         StringRef name) {
  Reading named = interpreter.read(name);
  SmallVector<StringRef> fitting;
  for (StringRef alternative : llvm::split(text, textSeparator))
    if (!named.promise().empty() &&
        interpreter.read(alternative, name).allows(named.promise()))
      fitting.push_back(alternative);
  return fitting.size() == 1 ? fitting[0] : text;
}

FrontEnd Collector::finish(const Spec &spec) {
  FrontEnd result;
  Interpreter interpreter(spec);
  observePages(interpreter);
  result.topics = interpreter.topics();
  for (Draft &draft : drafts) {
    // A button that says "Deposit" or "Withdraw" by turns is two widgets.
    std::vector<Call> calls = std::exchange(draft.widget.calls, {});
    std::map<StringRef, Draft> parts;
    for (auto [call, names] : llvm::zip_equal(calls, draft.names)) {
      for (Argument &argument : call.arguments)
        argument.meaning = interpreter.fieldMeaning(argument.field);
      StringRef text = draft.widget.text;
      if (calls.size() > 1)
        text = textFor(interpreter, text, names[0]);
      Draft &part = parts.try_emplace(text, Draft{draft.widget}).first->second;
      part.widget.text = text;
      part.widget.calls.push_back(call);
      // An approval comes first, and the call that it prepares tells more.
      if (part.names.empty() ||
          (call.transacts && !interpreter.read(names[0]).promise().empty()))
        part.names = {names};
    }
    for (Draft &part : llvm::make_second_range(parts)) {
      interpreter.interpret(part.widget, part.names[0]);
      result.widgets.push_back(std::move(part.widget));
    }
  }

  llvm::sort(result.widgets, [](const Widget &a, const Widget &b) {
    return std::tie(a.place, a.text, a.calls[0].function) <
           std::tie(b.place, b.text, b.calls[0].function);
  });
  llvm::sort(gaps, [](const Gap &a, const Gap &b) {
    return std::tie(a.place, a.what) < std::tie(b.place, b.what);
  });
  for (Gap &gap : gaps)
    if (result.gaps.empty() || result.gaps.back().place != gap.place)
      result.gaps.push_back(std::move(gap));
  return result;
}

} // namespace vetsc::extract
