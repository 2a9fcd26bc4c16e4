//===- Json.h - A forgiving view of large JSON documents ------------------===//

#ifndef VETSC_LIB_INPUT_JSON_H
#define VETSC_LIB_INPUT_JSON_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <simdjson.h>
#include <vector>

namespace vetsc {

/// A value in a JsonDocument, or nothing. What is missing or has another type
/// reads as empty, so that `json["evm"]["bytecode"].string()` needs no checks.
class Json {
public:
  Json() = default;
  explicit Json(simdjson::dom::element element) : element(element) {}

  explicit operator bool() const { return element && !element->is_null(); }
  bool isString() const { return element && element->is_string(); }
  bool isArray() const { return element && element->is_array(); }
  bool isTrue() const;

  Json operator[](llvm::StringRef key) const;
  /// The first of `keys` that is present.
  Json firstOf(std::initializer_list<llvm::StringRef> keys) const;
  llvm::StringRef string() const;
  std::optional<int64_t> integer() const;
  std::vector<Json> elements() const;
  std::vector<std::pair<llvm::StringRef, Json>> members() const;

private:
  std::optional<simdjson::dom::element> element;
};

/// Artifacts carry megabytes of syntax trees that vetsc does not need, and
/// simdjson gets past them many times faster than a parser that allocates.
class JsonDocument {
public:
  /// An error gives the cause but not the file.
  static llvm::Expected<JsonDocument> parse(llvm::StringRef text);
  /// For text that only adds detail: what is not JSON is empty.
  static JsonDocument parseIfValid(llvm::StringRef text);

  Json root() const { return document ? Json(document->root()) : Json(); }

private:
  simdjson::error_code load(llvm::StringRef text);

  std::unique_ptr<simdjson::dom::document> document;
};

/// Files that many artifacts refer to, such as build-info, each parsed once.
class JsonCache {
public:
  /// Empty if the file cannot be read.
  Json read(llvm::StringRef path);

private:
  llvm::StringMap<JsonDocument> documents;
};

} // namespace vetsc

#endif // VETSC_LIB_INPUT_JSON_H
