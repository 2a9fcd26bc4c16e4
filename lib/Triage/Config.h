//===- Config.h - What vetsc.toml says ------------------------------------===//

#ifndef VETSC_LIB_TRIAGE_CONFIG_H
#define VETSC_LIB_TRIAGE_CONFIG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace vetsc {

struct Spec;

/// A text from the file, with its place, so that an error can point at it.
struct Setting {
  std::string text;
  /// "vetsc.toml:3:7"
  std::string place;

  llvm::Error error(const llvm::Twine &message) const;
  /// An error that suggests the nearest of `known`, unless `text` is one.
  llvm::Error expectOneOf(llvm::ArrayRef<std::string> known,
                          const llvm::Twine &what) const;
};

/// A constructor argument: a scalar as text, or a list.
struct Argument : Setting {
  std::optional<std::vector<Argument>> elements;
};

struct Waiver {
  Setting rule;
  std::string reason;
  /// Each of these narrows the waiver, unless it is empty.
  std::string contract;
  std::string function;
  std::string fingerprint;
};

struct ContractConfig {
  Setting name;
  /// A list of values, or their encoding in hex.
  std::optional<Argument> constructorArguments;
  /// Functions, each with its action or "none".
  std::vector<std::pair<Setting, Setting>> actions;
  /// Roles, each with the place in storage that plays it.
  std::vector<std::pair<Setting, Setting>> roles;
};

struct Config {
  std::vector<std::string> disabledRules;
  std::vector<Waiver> waivers;
  std::vector<ContractConfig> contracts;

  /// Keys, rules, actions and roles that `spec` does not know are errors.
  static llvm::Expected<Config> parse(llvm::StringRef text,
                                      llvm::StringRef path, const Spec &spec);
};

} // namespace vetsc

#endif // VETSC_LIB_TRIAGE_CONFIG_H
