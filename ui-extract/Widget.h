//===- Widget.h - What a front end offers its user ------------------------===//

#ifndef VETSC_UI_EXTRACT_WIDGET_H
#define VETSC_UI_EXTRACT_WIDGET_H

#include <optional>
#include <string>
#include <vector>

namespace vetsc::extract {

/// A place in the front end. The file is relative to the front end's root.
struct Place {
  std::string file;
  unsigned line = 0;

  auto operator<=>(const Place &) const = default;
};

/// The unit of a value that comes from JavaScript's clock or from a date.
enum class TimeUnit { None, Seconds, Milliseconds };

/// What the front end passes for one parameter of a contract function.
struct Argument {
  /// The label of the form field that feeds it, or empty.
  std::string field;
  /// What that label names, such as "deadline", or empty.
  std::string meaning;
  TimeUnit unit = TimeUnit::None;
};

/// A contract function that a widget's handler reaches.
struct Call {
  Place place;
  /// The name as the front end spells it; empty for bare ether.
  std::string function;
  /// Empty when no known contract has the function.
  std::string contract;
  /// "0x12345678", "receive" or "fallback"; empty when no ABI gives one.
  std::string selector;
  std::vector<Argument> arguments;
  /// False for a read.
  bool transacts = true;
  bool sendsEther = false;
  /// The outcome of `ui.wired`: whether the callee was known well enough to
  /// judge the call, and if so what is wrong with it, or nothing.
  bool checked = false;
  std::string fault;
};

/// Stands between the texts that a widget shows at different times.
constexpr const char *textSeparator = " / ";

/// An element that a user operates, with the calls that follow.
struct Widget {
  Place place;
  std::string text;
  /// Form labels, then headings from the nearest outward, then the page title.
  std::vector<std::string> context;
  /// The action that the text promises, such as "auction.cancel".
  std::optional<std::string> action;
  /// Every action that the text can be read as, the likeliest first.
  std::vector<std::string> candidates;
  /// The action is a guess: from an icon, from what is around a text such as
  /// "Confirm", or for one of several buttons that submit the same form.
  bool inferred = false;
  std::vector<Call> calls;
};

/// A handler or a file that was not understood, and may hide a call.
struct Gap {
  Place place;
  std::string what;
  std::string reason;
};

struct FrontEnd {
  std::vector<Widget> widgets;
  /// The models that the pages speak of, the likeliest first.
  std::vector<std::string> topics;
  std::vector<Gap> gaps;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_WIDGET_H
