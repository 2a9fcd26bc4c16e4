//===- Json.cpp - A forgiving view of large JSON documents ----------------===//

#include "lib/Input/Json.h"

#include "lib/Input/Text.h"
#include "llvm/Support/FileSystem.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace vetsc;

/// Syntax trees of long expressions nest deeply.
constexpr size_t maxDepth = 4096;

bool Json::isTrue() const {
  bool value = false;
  return element && !element->get(value) && value;
}

Json Json::operator[](StringRef key) const {
  simdjson::dom::element value;
  return element && !element->at_key(key).get(value) ? Json(value) : Json();
}

Json Json::firstOf(std::initializer_list<StringRef> keys) const {
  for (StringRef key : keys)
    if (Json value = (*this)[key])
      return value;
  return {};
}

StringRef Json::string() const {
  std::string_view value;
  return element && !element->get(value) ? StringRef(value) : "";
}

std::optional<int64_t> Json::integer() const {
  int64_t value = 0;
  return element && !element->get(value) ? std::optional(value) : std::nullopt;
}

std::vector<Json> Json::elements() const {
  std::vector<Json> result;
  if (simdjson::dom::array array; element && !element->get(array))
    for (simdjson::dom::element value : array)
      result.emplace_back(value);
  return result;
}

std::vector<std::pair<StringRef, Json>> Json::members() const {
  std::vector<std::pair<StringRef, Json>> result;
  if (simdjson::dom::object object; element && !element->get(object))
    for (simdjson::dom::key_value_pair member : object)
      result.emplace_back(member.key, Json(member.value));
  return result;
}

simdjson::error_code JsonDocument::load(StringRef text) {
  simdjson::dom::parser parser;
  if (auto error = parser.allocate(text.size(), maxDepth))
    return error;
  auto parsed = std::make_unique<simdjson::dom::document>();
  auto error =
      parser.parse_into_document(*parsed, text.data(), text.size()).error();
  if (!error)
    document = std::move(parsed);
  return error;
}

/// simdjson does not say where a document goes wrong.
static std::string describeSyntaxError(StringRef text,
                                       simdjson::error_code code) {
  auto discard = [](size_t depth, auto &&...) {
    if (depth >= maxDepth)
      throw std::length_error("nested more than " + std::to_string(maxDepth) +
                              " deep");
    return false;
  };
  try {
    std::ignore = nlohmann::json::parse(text, discard);
  } catch (const std::length_error &error) {
    return error.what();
  } catch (const nlohmann::json::exception &error) {
    StringRef message = StringRef(error.what()).split("] ").second;
    return message.split("; last read").first.take_front(200).str();
  }
  return StringRef(simdjson::error_message(code)).rtrim('.').lower();
}

Expected<JsonDocument> JsonDocument::parse(StringRef text) {
  JsonDocument result;
  if (auto code = result.load(text))
    return createStringError("not valid JSON: " +
                             describeSyntaxError(text, code));
  return result;
}

JsonDocument JsonDocument::parseIfValid(StringRef text) {
  JsonDocument result;
  result.load(text);
  return result;
}

Json JsonCache::read(StringRef path) {
  auto [entry, isNew] = documents.try_emplace(path);
  if (isNew && sys::fs::is_regular_file(path))
    if (auto buffer = expectedToOptional(readText(path)))
      entry->second = JsonDocument::parseIfValid((*buffer)->getBuffer());
  return entry->second.root();
}
