//===- Config.cpp - What vetsc.toml says ----------------------------------===//

#include "lib/Triage/Config.h"

#include "lib/Input/Text.h"
#include "lib/Spec/Catalogue.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <toml++/toml.h>

using namespace llvm;
using namespace vetsc;

Error Setting::error(const Twine &message) const {
  return fileError(place, message);
}

Error Setting::expectOneOf(ArrayRef<std::string> known,
                           const Twine &what) const {
  if (is_contained(known, text))
    return Error::success();
  std::string message = ("unknown " + what + " '" + text + "'").str();
  StringRef start = StringRef(text).take_front(100);
  const auto *nearest = min_element(known, [&](StringRef a, StringRef b) {
    return start.edit_distance(a) < start.edit_distance(b);
  });
  if (nearest != known.end())
    message += "; did you mean '" + *nearest + "'?";
  return error(message);
}

namespace {
/// Reads a whole file, and keeps its first mistake.
class ConfigReader {
public:
  ConfigReader(StringRef path, const Spec &spec);

  Expected<Config> read(StringRef text);

private:
  Setting at(const toml::source_region &source, StringRef text = "") const;
  void note(Error error);
  const toml::table &table(const toml::node &node,
                           ArrayRef<std::string> keys = {});
  const toml::array &array(const toml::node *node);
  Setting string(const toml::node *node);
  Argument argument(const toml::node &node);
  std::vector<std::pair<Setting, Setting>>
  pairs(const toml::node *node, const std::string &prefix = "");
  Waiver readWaiver(const toml::node &node);
  ContractConfig readContract(Setting name, const toml::node &node);

  StringRef path;
  std::vector<std::string> rules;
  std::vector<std::string> actions{"none"};
  std::vector<std::string> roles;
  std::string mistake;
};
} // namespace

ConfigReader::ConfigReader(StringRef path, const Spec &spec) : path(path) {
  for (const CatalogueEntry &entry : listRules(spec))
    rules.push_back(entry.id);
  for (const Model &model : spec.models) {
    for (const Action &action : model.actions)
      actions.push_back(model.name + "." + action.name);
    for (const Model *owner : {&model, spec.common()})
      for (const Role &role : owner->roles)
        roles.push_back(model.name + "." + role.name);
  }
}

Setting ConfigReader::at(const toml::source_region &source,
                         StringRef text) const {
  return {text.str(),
          formatv("{0}:{1}:{2}", path, source.begin.line, source.begin.column)};
}

void ConfigReader::note(Error error) {
  std::string message = toString(std::move(error));
  if (mistake.empty())
    mistake = message;
}

const toml::table &ConfigReader::table(const toml::node &node,
                                       ArrayRef<std::string> keys) {
  static const toml::table empty;
  if (!node.is_table()) {
    note(at(node.source()).error("expected a table"));
    return empty;
  }
  if (!keys.empty())
    for (const auto &[key, value] : *node.as_table())
      note(at(key.source(), key.str()).expectOneOf(keys, "key"));
  return *node.as_table();
}

const toml::array &ConfigReader::array(const toml::node *node) {
  static const toml::array empty;
  if (node && !node->is_array())
    note(at(node->source()).error("expected a list"));
  return node && node->is_array() ? *node->as_array() : empty;
}

Setting ConfigReader::string(const toml::node *node) {
  if (!node)
    return {};
  if (!node->is_string())
    note(at(node->source()).error("expected a string"));
  return at(node->source(), node->value_or(std::string_view()));
}

Argument ConfigReader::argument(const toml::node &node) {
  if (const auto *integer = node.as_integer())
    return {at(node.source(), itostr(integer->get()))};
  if (const auto *boolean = node.as_boolean())
    return {at(node.source(), toStringRef(boolean->get()))};
  if (!node.is_array())
    return {string(&node)};
  Argument list{at(node.source()), std::vector<Argument>()};
  for (const toml::node &element : *node.as_array())
    list.elements->push_back(argument(element));
  return list;
}

/// TOML makes a table of a key with a dot and no quotes, such as
/// auction.seller.
std::vector<std::pair<Setting, Setting>>
ConfigReader::pairs(const toml::node *node, const std::string &prefix) {
  std::vector<std::pair<Setting, Setting>> result;
  if (!node)
    return result;
  for (const auto &[key, value] : table(*node)) {
    std::string name = prefix + std::string(key.str());
    if (value.is_table() && prefix.empty())
      append_range(result, pairs(&value, name + "."));
    else
      result.emplace_back(at(key.source(), name), string(&value));
  }
  return result;
}

Waiver ConfigReader::readWaiver(const toml::node &node) {
  const toml::table &fields =
      table(node, {"rule", "reason", "contract", "function", "fingerprint"});
  Waiver waiver{string(fields.get("rule")), string(fields.get("reason")).text,
                string(fields.get("contract")).text,
                string(fields.get("function")).text,
                string(fields.get("fingerprint")).text};
  if (waiver.rule.text.empty() || StringRef(waiver.reason).trim().empty())
    note(at(node.source()).error("a waiver needs a rule and a reason"));
  note(waiver.rule.expectOneOf(rules, "rule"));
  return waiver;
}

ContractConfig ConfigReader::readContract(Setting name,
                                          const toml::node &node) {
  const toml::table &fields =
      table(node, {"constructor-args", "actions", "roles"});
  ContractConfig contract{.name = std::move(name),
                          .actions = pairs(fields.get("actions")),
                          .roles = pairs(fields.get("roles"))};
  if (const toml::node *arguments = fields.get("constructor-args"))
    contract.constructorArguments = argument(*arguments);
  for (const auto &[function, action] : contract.actions)
    note(action.expectOneOf(actions, "action"));
  for (const auto &[role, variable] : contract.roles) {
    note(role.expectOneOf(roles, "role"));
    note(parseSpecExpression(variable.text, variable.place + ": role")
             .takeError());
  }
  return contract;
}

Expected<Config> ConfigReader::read(StringRef text) {
  toml::table document;
  try {
    document = toml::parse(std::string_view(text));
  } catch (const toml::parse_error &error) {
    return at(error.source())
        .error("not valid TOML: " + StringRef(error.what()));
  }

  Config config;
  table(document, {"disable", "waiver", "contract"});
  for (const toml::node &node : array(document.get("disable"))) {
    Setting rule = string(&node);
    note(rule.expectOneOf(rules, "rule"));
    config.disabledRules.push_back(rule.text);
  }
  for (const toml::node &node : array(document.get("waiver")))
    config.waivers.push_back(readWaiver(node));
  if (const toml::node *contracts = document.get("contract"))
    for (const auto &[name, node] : table(*contracts))
      config.contracts.push_back(
          readContract(at(name.source(), name.str()), node));
  if (!mistake.empty())
    return createStringError(mistake);
  return config;
}

Expected<Config> Config::parse(StringRef text, StringRef path,
                               const Spec &spec) {
  return ConfigReader(path, spec).read(text);
}
