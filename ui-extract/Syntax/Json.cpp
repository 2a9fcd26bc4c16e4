//===- Json.cpp - JSON files as modules -----------------------------------===//

#include "ui-extract/Syntax/Parse.h"

#include <nlohmann/json.hpp>

namespace vetsc::extract {

using nlohmann::json;

/// Translations and settings are smaller; larger files are data.
static constexpr size_t maxJsonBytes = 1 << 20;

static Node *lower(Builder &builder, const json &value, unsigned depth) {
  if (value.is_string())
    return builder.make(Kind::String, 1,
                        builder.save(value.get_ref<const std::string &>()));
  if (value.is_discarded() || depth > maxNesting)
    return builder.make(Kind::Other, 1);
  if (value.is_primitive())
    return builder.make(Kind::Literal, 1, builder.save(value.dump()));
  SmallVector<Node *> kids;
  for (const auto &[key, item] : value.items()) {
    Node *kid = lower(builder, item, depth + 1);
    kids.push_back(value.is_array() ? kid
                                    : builder.property(builder.save(key), kid));
  }
  return builder.make(value.is_array() ? Kind::Array : Kind::Object, 1, {},
                      kids);
}

static Node *parseValue(Builder &builder, StringRef text) {
  return lower(builder, json::parse(text, nullptr, false, true), 0);
}

/// The string or array under the first `key`. An artifact has megabytes of
/// syntax trees after its ABI, and they need not be scanned.
static StringRef valueUnder(StringRef text, StringRef key) {
  text = text.split(key).second.ltrim();
  if (!text.consume_front(":"))
    return {};
  text = text.ltrim();
  unsigned depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\')
      ++i;
    else if (text[i] == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (text[i] == '[') - (text[i] == ']');
    if (!quoted && depth == 0)
      return text.take_front(i + 1);
  }
  return {};
}

static Node *parseArtifact(Builder &builder, StringRef text) {
  StringRef abi = valueUnder(text, "\"abi\"");
  // A table of deployments has several ABIs, but no code.
  if (!abi.starts_with("[") || !text.contains("ytecode\""))
    return nullptr;
  StringRef name = valueUnder(text.take_front(4096), "\"contractName\"");
  return builder.make(
      Kind::Object, 1, {},
      {builder.property("abi", parseValue(builder, abi)),
       builder.property("contractName", parseValue(builder, name))});
}

Node *parseJson(Builder &builder, StringRef text) {
  builder.file.isModule = true;
  Node *value = parseArtifact(builder, text);
  if (!value)
    value = parseValue(builder, text.size() > maxJsonBytes ? "" : text);
  return builder.make(Kind::Export, 1, "*", value);
}

} // namespace vetsc::extract
