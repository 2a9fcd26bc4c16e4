//===- WidgetList.cpp - The output of vetsc ui ----------------------------===//

#include "tools/vetsc/WidgetList.h"

#include "lib/Report/Escape.h"
#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::extract;
using Json = nlohmann::ordered_json;

static raw_ostream &operator<<(raw_ostream &os, const Place &place) {
  os << printable(place.file);
  if (place.line)
    os << ':' << place.line;
  return os << ": ";
}

static StringRef nameOf(TimeUnit unit) {
  return unit == TimeUnit::Seconds ? "seconds" : "milliseconds";
}

static void writeCall(raw_ostream &os, const Call &call) {
  os << (call.transacts ? "  calls " : "  reads ");
  if (!call.contract.empty())
    os << printable(call.contract) << '.';
  os << printable(!call.function.empty()   ? call.function
                  : !call.selector.empty() ? call.selector
                                           : "receive");
  if (StringRef(call.selector).starts_with("0x") && !call.function.empty())
    os << ' ' << call.selector;
  os << (call.sendsEther ? " with ether\n" : "\n");
  for (auto [i, argument] : enumerate(call.arguments)) {
    if (argument.field.empty() && argument.unit == TimeUnit::None)
      continue;
    os << "    argument " << i + 1;
    if (!argument.field.empty())
      os << " from \"" << printable(argument.field) << '"';
    if (!argument.meaning.empty())
      os << " (" << argument.meaning << ')';
    if (argument.unit != TimeUnit::None)
      os << " in " << nameOf(argument.unit);
    os << '\n';
  }
  if (!call.fault.empty())
    os << "    ui.wired: " << printable(call.fault) << '\n';
}

void vetsc::writeWidgetsText(raw_ostream &os, const FrontEnd &frontEnd) {
  for (const Widget &widget : frontEnd.widgets) {
    os << widget.place << '"' << printable(widget.text) << "\" "
       << widget.action.value_or("no action")
       << (widget.inferred ? " (inferred)\n" : "\n");
    for (const Call &call : widget.calls)
      writeCall(os, call);
  }
  for (const Gap &gap : frontEnd.gaps)
    os << gap.place << "could not follow " << printable(gap.what) << ": "
       << gap.reason << '\n';
  size_t count = frontEnd.widgets.size();
  os << count << (count == 1 ? " widget, " : " widgets, ")
     << frontEnd.gaps.size() << " not followed\n";
}

static Json orNull(const std::string &text) {
  return text.empty() ? Json() : Json(text);
}

static Json callJson(const Call &call) {
  Json arguments = Json::array();
  for (const Argument &argument : call.arguments)
    arguments.push_back({{"field", orNull(argument.field)},
                         {"meaning", orNull(argument.meaning)},
                         {"unit", argument.unit == TimeUnit::None
                                      ? Json()
                                      : Json(nameOf(argument.unit).str())}});
  return {
      {"contract", orNull(call.contract)}, {"selector", orNull(call.selector)},
      {"function", orNull(call.function)}, {"file", call.place.file},
      {"line", call.place.line},           {"transacts", call.transacts},
      {"sendsEther", call.sendsEther},     {"arguments", arguments},
      {"fault", orNull(call.fault)}};
}

void vetsc::writeWidgetsJson(raw_ostream &os, const FrontEnd &frontEnd) {
  Json widgets = Json::array(), gaps = Json::array();
  for (const Widget &widget : frontEnd.widgets) {
    Json calls = Json::array();
    for (const Call &call : widget.calls)
      calls.push_back(callJson(call));
    widgets.push_back({{"file", widget.place.file},
                       {"line", widget.place.line},
                       {"text", widget.text},
                       {"action", orNull(widget.action.value_or(""))},
                       {"inferred", widget.inferred},
                       {"context", widget.context},
                       {"calls", calls}});
  }
  for (const Gap &gap : frontEnd.gaps)
    gaps.push_back({{"file", gap.place.file},
                    {"line", gap.place.line},
                    {"what", gap.what},
                    {"reason", gap.reason}});
  Json list = {{"version", 1},
               {"widgets", widgets},
               {"topics", frontEnd.topics},
               {"gaps", gaps}};
  os << list.dump(2, ' ', /*ensure_ascii=*/false,
                  Json::error_handler_t::replace)
     << '\n';
}
