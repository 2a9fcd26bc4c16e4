//===- Hex.cpp - Bytecode as text, and solc's listings of it --------------===//

#include "lib/Input/Hex.h"

#include "lib/Input/AbiJson.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace vetsc;

constexpr size_t addressDigits = 40;

static Error notHex(StringRef text, size_t offset) {
  StringRef before = text.take_front(offset);
  size_t column = offset - (before.rfind('\n') + 1) + 1;
  char c = text[offset];
  std::string what = isPrint(c) ? formatv("'{0}'", c).str()
                                : formatv("byte {0:x2}", uint8_t(c)).str();
  return createStringError(
      formatv("not hexadecimal bytecode: {0} at line {1}, column {2}", what,
              before.count('\n') + 1, column));
}

/// Leaves out what surrounds code that was copied from a program or a page.
static StringRef stripWrapping(StringRef text) {
  StringRef code = text.trim();
  if (code.size() >= 2 && StringRef("\"'`").contains(code.front()) &&
      code.back() == code.front())
    code = code.drop_front().drop_back().trim();
  code.consume_front_insensitive("0x");
  return code;
}

/// The offset after the placeholder at `offset`, which a line break may split.
static size_t skipPlaceholder(StringRef code, size_t offset) {
  size_t left = addressDigits;
  for (; left && offset < code.size(); ++offset)
    left -= code[offset] != '\n' && code[offset] != '\r';
  return left ? StringRef::npos : offset;
}

Expected<Bytes> vetsc::parseCode(StringRef text) {
  StringRef code = stripWrapping(text);
  size_t base = code.data() - text.data();
  Bytes bytes;
  bytes.reserve(std::min(code.size() / 2, maxCodeSize));
  bool half = false;
  for (size_t i = 0; i < code.size() && bytes.size() <= maxCodeSize;) {
    if (unsigned digit = hexDigitValue(code[i]); digit < 16) {
      if (half)
        bytes.back() |= digit;
      else
        bytes.push_back(digit << 4);
      half = !half;
      ++i;
    } else if (isSpace(code[i])) {
      ++i;
    } else if (code.substr(i).starts_with("//")) {
      // solc explains each placeholder in a comment.
      i = code.find('\n', i);
    } else if (size_t end = skipPlaceholder(code, i);
               code[i] == '_' && !half && end != StringRef::npos) {
      appendWord(bytes, Word(unlinkedLibraryAddress), addressDigits / 2);
      i = end;
    } else {
      return notHex(text, base + i);
    }
  }
  if (bytes.size() > maxCodeSize)
    return createStringError(
        formatv("the code is longer than {0} bytes", maxCodeSize));
  if (half)
    return createStringError(
        "the code has an odd number of hexadecimal digits; is it cut short?");
  return bytes;
}

bool vetsc::isSolcListing(StringRef text) {
  return text.contains("Binary:") ||
         text.contains("Binary of the runtime part:");
}

/// The lines under `heading`, up to the next heading of the listing.
static StringRef sectionOf(StringRef entry, StringRef heading) {
  StringRef body = entry.split(heading).second;
  for (size_t end = body.find('\n'); end != StringRef::npos;
       end = body.find('\n', end + 1)) {
    // Headings are words, such as "Opcodes:" or "Contract JSON ABI".
    StringRef line = body.substr(end + 1).split('\n').first.trim();
    if (!line.empty() && isUpper(line.front()) &&
        (line.ends_with(":") || line.contains(' ')))
      return body.take_front(end);
  }
  return body;
}

static Expected<Artifact> parseListingEntry(StringRef title, StringRef entry) {
  Artifact artifact;
  artifact.setQualifiedName(title.trim());
  if (Error error =
          parseCode(sectionOf(entry, "Binary:")).moveInto(artifact.code))
    return error;
  if (Error error = parseCode(sectionOf(entry, "Binary of the runtime part:"))
                        .moveInto(artifact.deployedCode))
    return error;
  if (StringRef abi = sectionOf(entry, "Contract JSON ABI"); !abi.empty())
    if (Error error = parseAbi(abi).moveInto(artifact.abi))
      return error;
  return artifact;
}

Expected<std::vector<Artifact>> vetsc::parseSolcListing(StringRef text) {
  // Titles and entries alternate, after whatever precedes the first title.
  SmallVector<StringRef> parts{""};
  text.split(parts, "=======");
  std::vector<Artifact> artifacts;
  for (size_t i = 0; i + 1 < parts.size(); i += 2)
    if (Error error = parseListingEntry(parts[i], parts[i + 1])
                          .moveInto(artifacts.emplace_back()))
      return error;
  if (artifacts.front().code.empty() && artifacts.front().deployedCode.empty())
    artifacts.erase(artifacts.begin());
  return artifacts;
}
