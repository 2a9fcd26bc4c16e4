//===- Escape.cpp - Keeping other people's text as text -------------------===//

#include "lib/Report/Escape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

static bool isControl(UTF32 c) {
  bool separatesOrReorders =
      (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || separatesOrReorders;
}

std::string vetsc::printable(StringRef text) {
  std::string valid = json::isUTF8(text) ? text.str() : json::fixUTF8(text);
  std::string result;
  raw_string_ostream os(result);
  const auto *next = reinterpret_cast<const UTF8 *>(valid.data());
  const UTF8 *end = next + valid.size();
  while (next != end) {
    const UTF8 *start = next;
    UTF32 c = 0;
    convertUTF8Sequence(&next, end, &c, strictConversion);
    if (isControl(c))
      os << format("\\u%04x", c);
    else
      os << toStringRef(ArrayRef(start, next));
  }
  return result;
}

std::string vetsc::escapeHtml(StringRef text) {
  std::string result;
  raw_string_ostream os(result);
  printHTMLEscaped(printable(text), os);
  return result;
}
