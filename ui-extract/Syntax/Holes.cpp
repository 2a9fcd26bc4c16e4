//===- Holes.cpp - Cuts embedded expressions out of markup ----------------===//

#include "ui-extract/Syntax/Markup.h"

#include "llvm/ADT/StringExtras.h"

namespace vetsc::extract {

/// A hole is an identifier, so that it also parses inside an inline handler.
static constexpr StringRef holeOpen = "__hole", holeClose = "__";

void HoledMarkup::addHole(Hole hole) {
  text += (holeOpen + llvm::Twine(holes.size()) + holeClose).str();
  holes.push_back(hole);
}

/// Svelte's blocks are written as the elements that Vue has for them.
void HoledMarkup::addSvelteTag(StringRef code) {
  if (code.consume_front("#each")) {
    text += "<template v-for=";
    addHole({code});
    text += ">";
  } else if (code.starts_with("#")) {
    text += "<template v-if>";
  } else if (code.starts_with(":")) {
    text += "</template><template v-else>";
  } else if (code.starts_with("/")) {
    text += "</template>";
  } else if (code.consume_front("@render") || !code.starts_with("@")) {
    addHole({code});
  }
}

/// The length of the braced text at the start, or npos.
static size_t bracedLength(StringRef source) {
  unsigned depth = 0;
  for (auto [i, c] : llvm::enumerate(source)) {
    depth += (c == '{') - (c == '}');
    if (depth == 0)
      return i + 1;
  }
  return StringRef::npos;
}

/// Handles the embedded code at the start of `source`, and returns its length:
/// zero if there is none, and npos if it never ends.
size_t HoledMarkup::cut(StringRef source, bool isSvelte, bool inScript) {
  auto through = [&](StringRef close) {
    size_t end = source.find(close, 2);
    return end == StringRef::npos ? end : end + close.size();
  };
  if (source.starts_with("<%") || source.starts_with("<?php")) {
    if (source.starts_with("<%="))
      addHole({});
    return through(source[1] == '%' ? "%>" : "?>");
  }
  if (inScript || source.front() != '{')
    return 0;
  if (source.starts_with("{%"))
    return through("%}");
  if (!isSvelte && !source.starts_with("{{"))
    return 0;
  size_t length = bracedLength(source);
  if (length == StringRef::npos)
    return length;
  StringRef code = source.slice(1, length - 1).trim();
  if (isSvelte) {
    addSvelteTag(code);
    return length;
  }
  while (code.starts_with("{") && code.ends_with("}"))
    code = code.drop_front().drop_back().trim();
  // Handlebars' blocks, partials and comments show no text of their own.
  if (code != "else" && code.find_first_of("#/>^") != 0 &&
      !code.starts_with("! ") && !code.starts_with("!--"))
    addHole({code});
  return length;
}

HoledMarkup::HoledMarkup(StringRef source, bool isSvelte) {
  StringRef rawUntil;
  while (!source.empty()) {
    size_t next = std::min(source.find_first_of("<{-"), source.size());
    text += source.take_front(next);
    source = source.drop_front(next);
    if (source.empty())
      break;
    if (!rawUntil.empty()) {
      if (source.starts_with_insensitive(rawUntil))
        rawUntil = {};
    } else if (source.starts_with_insensitive("<script")) {
      rawUntil = "</script";
    } else if (source.starts_with_insensitive("<style")) {
      rawUntil = "</style";
    } else if (source.starts_with("<!--")) {
      rawUntil = "-->";
    }
    size_t length = cut(source, isSvelte, !rawUntil.empty());
    if (length == StringRef::npos) {
      text += source;
      break;
    }
    if (length)
      text.append(source.take_front(length).count('\n'), '\n');
    else
      text += source.front();
    source = source.drop_front(std::max<size_t>(length, 1));
  }
}

HoledMarkup::HoledMarkup(ArrayRef<const Node *> parts) {
  unsigned line = parts.front()->line;
  for (const Node *part : parts) {
    if (!part->is(Kind::String)) {
      addHole({.expression = part});
      continue;
    }
    // Between tags a line break is harmless, and keeps the lines in step.
    if (part->line > line && part->text.ltrim().starts_with("<")) {
      text.append(part->line - line, '\n');
      line = part->line;
    }
    text += part->text;
    line += part->text.count('\n');
  }
}

void HoledMarkup::split(StringRef piece,
                        llvm::function_ref<void(StringRef)> literal,
                        llvm::function_ref<void(const Hole &)> hole) const {
  while (!piece.empty()) {
    auto [before, after] = piece.split(holeOpen);
    if (!before.empty())
      literal(before);
    size_t number = 0;
    if (!after.consumeInteger(10, number) && after.consume_front(holeClose) &&
        number < holes.size())
      hole(holes[number]);
    piece = after;
  }
}

/// Gumbo compares each attribute of a tag with all those before it.
static bool hasFewAttributes(StringRef tag) {
  unsigned words = 0;
  char quote = 0;
  for (size_t i = 1; i < tag.size() && (quote || tag[i] != '>'); ++i) {
    if (tag[i] == quote ||
        (!quote && tag[i - 1] == '=' && (tag[i] == '"' || tag[i] == '\'')))
      quote = quote ? 0 : tag[i];
    words += !quote && llvm::isSpace(tag[i - 1]) && !llvm::isSpace(tag[i]);
  }
  return words <= maxNesting;
}

/// Keeps `open` at least as deep as a parser's stack would be.
static void openElement(std::vector<std::string> &open, std::string name) {
  static constexpr StringRef voids[] = {
      "area",  "base", "br",   "col",   "embed",  "hr",    "img",
      "input", "link", "meta", "param", "source", "track", "wbr"};
  static constexpr StringRef endedByNext[] = {"p", "td", "th", "option"};
  if (is_contained(voids, name))
    return;
  if (name == "dt")
    name = "dd";
  bool endsItsLike = is_contained(endedByNext, name) || name == "li" ||
                     name == "tr" || name == "dd";
  while (endsItsLike && !open.empty() && is_contained(endedByNext, open.back()))
    open.pop_back();
  if (!endsItsLike || open.empty() || open.back() != name)
    open.push_back(std::move(name));
}

bool HoledMarkup::isShallow(bool selfCloses) const {
  std::vector<std::string> open;
  for (StringRef tag : llvm::drop_begin(llvm::split(text, '<'))) {
    bool closes = tag.consume_front("/");
    std::string name =
        tag.take_while([](char c) { return llvm::isAlnum(c) || c == '-'; })
            .lower();
    // In a script or a style, `<` opens nothing.
    bool isRaw =
        !open.empty() && (open.back() == "script" || open.back() == "style");
    if (name.empty() || (isRaw && !closes))
      continue;
    if (closes) {
      auto match = llvm::find(llvm::reverse(open), name == "dt" ? "dd" : name);
      // The end of a list or a table also ends its items.
      bool endsItems =
          llvm::is_contained({"ul", "ol", "dl", "table", "select"}, name);
      if (match != open.rend())
        open.erase(std::prev(match.base()),
                   endsItems ? open.end() : match.base());
    } else if (!hasFewAttributes(tag)) {
      return false;
    } else if (!tag.contains("/>") ||
               !(selfCloses || llvm::is_contained(open, "svg"))) {
      openElement(open, name);
    }
    if (open.size() > maxNesting)
      return false;
  }
  return true;
}

} // namespace vetsc::extract
