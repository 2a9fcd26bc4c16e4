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

Draft Collector::start(const Control &control) {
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
  draft.widget.inferred = caption.isIcon || control.sharesForm;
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
    hasCalls = true;
    // A minifier reuses its few names, which mixes objects up.
    if (call && site.node->file->isBundle && !call->fault.empty()) {
      if (call->selector.empty())
        continue;
      call->fault.clear();
      call->checked = false;
    }
    if (!call || (!call->transacts && call->fault.empty()))
      continue;
    if (!control.isLastResort)
      reached.insert({site.node, site.function});
    else if (reached.contains({site.node, site.function}))
      continue;
    if (!draft)
      draft = start(control);
    Widget &widget = draft->widget;
    // Copies of a button, as in two templates for one row, count once.
    std::string deed = widget.text + "\n" + call->contract + "." +
                       call->function + call->selector + call->fault;
    for (Term term : site.arguments.terms)
      if (Values values = evaluator.eval(term);
          values.size() == 1 && values.has(Sort::Constant))
        deed += "\n" + values.begin()->text.str();
    if (!seen.insert(widget.place.file + "\n" + deed).second)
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
  for (bool lastResorts : {false, true})
    for (const Control &control : controls)
      if (control.isLastResort == lastResorts)
        addControl(control, linker);
  addStrayCalls(controls, linker);
  addFileGaps();
}

bool Collector::sawSource() const {
  return hasCalls || llvm::any_of(program.elements, [](const Node *element) {
           return element->file->language != Language::Page &&
                  !element->enclosing(Kind::Markup);
         });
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

/// A transaction that no handler led to may be sent on loading, or by a widget
/// that was missed.
void Collector::addStrayCalls(ArrayRef<Control> controls,
                              const Linker &linker) {
  static constexpr StringRef reason =
      "no widget was found that leads to this call";
  llvm::StringSet<> unreached(llvm::from_range, linker.transactionNames());
  for (const Control &control : controls)
    for (const CallSite &site : control.followed.calls)
      unreached.erase(site.function.split('(').first);
  for (StringRef name : unreached.keys())
    for (const Node *call : program.callsOf(name))
      if (evaluator.eval(call->kids[0], nullptr).has(Sort::Method))
        addGap(call->kids[0], reason);
  for (const ClientFunction &row : allClientFunctions())
    for (const Node *call : program.callsOf(row.name))
      call->walk([&](const Node *node) {
        if (node->is(Kind::String) && unreached.contains(node->text))
          addGap(node, reason);
        return true;
      });
}

void Collector::addFileGaps() {
  if (evaluator.isExhausted())
    gaps.push_back({{".", 1},
                    "some handlers",
                    "the code is too tangled to follow in full"});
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

FrontEnd Collector::finish(const Spec &spec) {
  Interpreter interpreter(spec);
  observePages(interpreter);
  FrontEnd result{interpretAll(drafts, interpreter), interpreter.topics()};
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
