//===- Text.cpp - What the user reads on an element -----------------------===//

#include "ui-extract/Widgets/Text.h"

#include "ui-extract/Meaning/Lexicon.h"
#include "ui-extract/Syntax/Parse.h"
#include "ui-extract/Widgets/Uses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

namespace vetsc::extract {

static constexpr unsigned maxTextDepth = 24, maxTextSteps = 400;
static constexpr size_t maxAlternatives = 6, maxTextBytes = 200;

static constexpr StringRef textProps[] = {
    "children",    "text",       "label",         "buttontext", "btntext",
    "buttonlabel", "content",    "caption",       "btnname",    "oktext",
    "confirmtext", "submittext", "defaultmessage"};

bool isTag(const Node *element, ArrayRef<StringRef> kinds) {
  return llvm::any_of(kinds, [&](StringRef kind) {
    return element->text.ends_with_insensitive(kind);
  });
}

const Node *captionOf(const Node *object) {
  for (StringRef key :
       {"label", "text", "content", "title", "okText", "tooltip", "name"})
    if (const Node *value = object->property(key))
      return value;
  return nullptr;
}

static bool saysSomething(StringRef text) {
  return !text.trim("? /\t\r\n").empty();
}

/// On one line, in valid UTF-8, and not too long to show.
static std::string tidy(StringRef text) {
  std::string spaced = text.str();
  for (size_t at; (at = spaced.find("\u00a0")) != spaced.npos;)
    spaced.replace(at, 2, " ");
  SmallVector<StringRef> words;
  llvm::SplitString(spaced, words);
  std::string line = llvm::join(words, " ").substr(0, maxTextBytes);
  if (!saysSomething(line))
    return {};
  return llvm::json::isUTF8(line) ? line : llvm::json::fixUTF8(line);
}

/// "Sending..." is what a button says while it cannot be pressed.
static bool isProgress(StringRef text) {
  static constexpr StringRef signs[] = {
      "please wait", "loading", "processing", "pending",
      "confirming",  "success", "failed"};
  return text.ends_with("...") || text.ends_with("…") ||
         llvm::any_of(signs, [&](StringRef sign) {
           return text.contains_insensitive(sign) && text.size() < 24;
         });
}

static std::string either(ArrayRef<std::string> texts) {
  SmallVector<StringRef> kept;
  for (StringRef text : texts)
    if (saysSomething(text) && !llvm::is_contained(kept, text.trim()))
      kept.push_back(text.trim());
  if (!llvm::all_of(kept, isProgress))
    llvm::erase_if(kept, isProgress);
  // A choice of ticks and crosses.
  if (kept.size() > 1 && llvm::all_of(kept, [](StringRef text) {
        return text.size() <= 4 && text[0] == '\xe2';
      }))
    return " ";
  if (kept.size() < 2)
    for (const std::string &text : texts)
      if (kept.empty() ? !text.empty() : StringRef(text).trim() == kept[0])
        return text;
  return llvm::join(ArrayRef(kept).take_front(maxAlternatives), textSeparator);
}

static std::string withoutTags(StringRef html) {
  std::string text;
  while (html.contains('<') && html.contains('>')) {
    text += html.split('<').first.str() + " ";
    html = html.split('<').second.split('>').second;
  }
  return decodeEntities(text + html.str());
}

static bool isIcon(const Node *element) {
  if (!element->is(Kind::Element))
    return false;
  return isTag(element, {"icon", "svg", "img"}) ||
         element->plainAttribute("class").contains("material-") ||
         (element->text == "i" && element->attribute("class") &&
          element->content().empty());
}

std::string TextReader::showValues(const Values &values) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxTextDepth || ++steps > maxTextSteps)
    return {};
  SmallVector<std::string> texts;
  for (const Value &value : values) {
    if (value.isString() || (value.is(Sort::Constant) && values.size() == 1 &&
                             llvm::isDigit(value.text.front()))) {
      sources.push_back(value.node);
      texts.push_back(withoutTags(value.text));
    } else if (value.is(Sort::Element)) {
      texts.push_back(value.text == "children"
                          ? showAll(value.node->content(), value.env)
                          : show(value.term()));
    } else if (value.is(Sort::Function)) {
      texts.push_back(showValues(evaluator.result(value)));
    } else if (value.isOpaque()) {
      texts.push_back("?");
    }
  }
  return either(texts);
}

std::string TextReader::showAll(ArrayRef<Node *> parts, const Frame *env) {
  std::string text;
  for (const Node *part : parts)
    text += show({part, env});
  return text;
}

std::string TextReader::showElement(Term element) {
  const Node *node = element.node;
  if (isIcon(node) ||
      isTag(node, {"spinner", "loader", "select", "textarea"}) ||
      node->plainAttribute("class").contains("spinner"))
    return " ";
  if (isTag(node, {"slot", "ng-content"}))
    if (Values given = evaluator.prop(Evaluator::componentAround(node),
                                      element.env, "children");
        !given.empty())
      return showValues(given);
  for (StringRef key : {"datai18n", "i18nkey", "translate", "vt", "id"})
    if (const Node *name = node->attribute(key);
        name && (key != "id" || node->text == "FormattedMessage")) {
      if (name->is(Kind::String, "") && node->content().size() == 1)
        name = node->content()[0];
      Values texts = evaluator.translate({name, element.env});
      if (!texts.empty() && texts.begin()->text != name->text)
        return showValues(texts);
    }
  std::string text = showAll(node->content(), element.env);
  if (saysSomething(text))
    return " " + text + " ";
  for (StringRef key : textProps)
    if (std::string given = show({node->attribute(key), element.env});
        saysSomething(given))
      return given;
  // A wrapper that spreads its props passes its children on with them.
  for (const Node *entry : node->attributes()->kids)
    if (entry->is(Kind::Spread) && node->content().empty())
      return showValues(evaluator.member(evaluator.eval(entry, element.env),
                                         "children", entry));
  return text;
}

std::string TextReader::show(Term term) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  auto [node, env] = term;
  if (!node || depth > maxTextDepth || ++steps > maxTextSteps)
    return {};
  switch (node->kind) {
  case Kind::String:
    sources.push_back(node);
    return node->text.take_front(4 * maxTextBytes).str();
  case Kind::Element:
    return showElement(term);
  case Kind::Template:
  case Kind::Other:
    return showAll(node->kids, env);
  case Kind::Choice: {
    std::optional<bool> taken = evaluator.truth(node->kids[0], env);
    return either({show({taken == false ? nullptr : node->kids[1], env}),
                   show({taken == true ? nullptr : node->kid(2), env})});
  }
  case Kind::Binary:
    if (node->text != "&&")
      break;
    if (evaluator.truth(node->kids[0], env) == false)
      return {};
    if (std::string text = show({node->kids[1], env});
        !isProgress(StringRef(text).trim()))
      return " " + text + " ";
    return {};
  default:
    break;
  }
  return showValues(evaluator.eval(term));
}

std::string TextReader::text(Term term) {
  steps = 0;
  return tidy(withoutTags(show(term)));
}

std::string TextReader::attribute(Term element, ArrayRef<StringRef> keys) {
  for (StringRef key : keys)
    if (std::string given = text({element.node->attribute(key), element.env});
        !given.empty())
      return given;
  return {};
}

/// "fa fa-gavel", `<FaGavel>` and `<DeleteIcon>` name "gavel" and "Delete".
static std::string iconWords(StringRef name) {
  static constexpr StringRef noise[] = {
      "fa",    "fas",  "far",    "fab",       "fi",      "bi",
      "bs",    "md",   "mdi",    "ai",        "hi",      "io",
      "ri",    "icon", "icons",  "glyphicon", "outline", "outlined",
      "solid", "fill", "filled", "alt"};
  std::string spaced = splitIdentifier(name);
  SmallVector<StringRef> words;
  llvm::SplitString(spaced, words);
  llvm::erase_if(words, [](StringRef word) {
    return llvm::is_contained(noise, word.lower());
  });
  return llvm::join(words, " ");
}

std::string TextReader::iconName(Term element) {
  std::string name;
  auto look = [&](Term inner) {
    const Node *node = inner.node;
    const Node *icon = node->attribute("icon");
    if (name.empty())
      name = attribute(inner, {"alt", "arialabel", "title"});
    if (name.empty() && icon && !icon->is(Kind::Literal))
      name = iconWords(icon->text);
    if (!name.empty() || node == element.node)
      return false;
    if (isIcon(node) && node->text != "svg")
      name = iconWords(tidy(showAll(node->content(), inner.env)) + " " +
                       node->plainAttribute("name").str());
    if (name.empty() && node->text == "img")
      name = iconWords(llvm::sys::path::stem(node->plainAttribute("src")));
    if (name.empty() && node->text == "i")
      name = iconWords(node->plainAttribute("class"));
    if (name.empty() && !node->kids[0]->is(Kind::Other) &&
        node->content().empty())
      name = iconWords(node->text);
    return name.empty();
  };
  look(element);
  forEachInside(evaluator, element, look);
  return tidy(name);
}

/// The user of a wrapper that gives it its text, or else the element.
static const Node *supplierOf(Term element, Nodes sources) {
  llvm::erase_if(sources, [](const Node *source) {
    return source->is(Kind::String) &&
           (!saysSomething(source->text) || isProgress(source->text.trim()));
  });
  if (sources.empty() || sources[0]->parent == element.node)
    return element.node;
  const Node *inSameFile = nullptr;
  for (const Frame *frame = element.env; frame;
       frame = frame->siteIsItem || !frame->caller ? frame->outer
                                                   : frame->caller) {
    if (frame->siteIsItem)
      continue;
    if (llvm::any_of(sources, [&](const Node *source) {
          return frame->site->contains(source);
        }))
      return frame->site;
    if (!inSameFile && frame->site->file == sources[0]->file)
      inSameFile = frame->site;
  }
  return inSameFile && sources[0]->file != element.node->file ? inSameFile
                                                              : element.node;
}

TextReader::Caption TextReader::caption(Term element) {
  sources.clear();
  bool isElement = element.node->is(Kind::Element);
  std::string shown = isElement ? text(element) : "";
  if (shown.empty() && isElement &&
      isTag(element.node, {"input", "button", "btn"}))
    shown = attribute(element, {"value", "title", "placeholder"});
  if (element.node->is(Kind::Object))
    shown = text({captionOf(element.node), element.env});
  const Node *place =
      shown.empty() ? element.node : supplierOf(element, sources);
  if (shown.empty()) {
    SmallVector<std::string> assigned;
    for (const Node *value : Nodes(dom.assignedTexts(element.node)))
      assigned.push_back(text({value, element.env}));
    shown = either(assigned);
  }
  if (std::string icon = shown.empty() && isElement ? iconName(element) : "";
      !icon.empty())
    return {icon, place, attribute(element, {"arialabel", "title"}).empty()};
  if (shown.empty() && isElement && element.node->text == "input" &&
      element.node->plainAttribute("type") == "submit")
    shown = "Submit";
  return {shown, place};
}

} // namespace vetsc::extract
