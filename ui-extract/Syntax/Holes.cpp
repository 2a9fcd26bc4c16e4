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

bool HoledMarkup::isShallow() const {
  static constexpr StringRef needNoEnd[] = {
      "br", "hr",     "img", "input", "meta", "link", "p",   "li",
      "td", "option", "th",  "tr",    "dd",   "dt",   "col", "source"};
  unsigned depth = 0;
  for (StringRef tag : llvm::drop_begin(llvm::split(text, '<'))) {
    bool closes = tag.consume_front("/");
    StringRef name = tag.take_while(llvm::isAlnum);
    if (name.empty() || llvm::is_contained(needNoEnd, name.lower()))
      continue;
    if (closes)
      depth -= depth > 0;
    else if (!tag.rtrim().ends_with("/>") && ++depth > maxNesting)
      return false;
  }
  return true;
}

} // namespace vetsc::extract
