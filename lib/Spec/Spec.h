//===- Spec.h - business models, as spec files state them -----------------===//

#ifndef VETSC_LIB_SPEC_SPEC_H
#define VETSC_LIB_SPEC_SPEC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace vetsc {

/// Where a construct stands in a spec file.
struct SpecLocation {
  std::shared_ptr<const std::string> file;
  unsigned line = 0;
  unsigned column = 0;

  /// An error that reads "file:line:column: message".
  llvm::Error error(const llvm::Twine &message) const;
};

struct Expr;
using ExprRef = std::shared_ptr<const Expr>;

/// A node of the expression language that docs/specs.md describes.
struct Expr {
  enum class Kind {
    Number,   ///< `text` holds decimal digits.
    String,   ///< `text`
    Name,     ///< `text`, called with the operands
    Variable, ///< `@text[operands]`, a variable of the contract
    Member,   ///< `subjects.expression`
    Where,    ///< `subjects where condition`
    List,     ///< `[operands]`
    If,
    Or,
    And,
    Not,
    Is,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Add,
    Subtract,
    Multiply,
    Divide,
  };

  Kind kind;
  std::string text;
  std::vector<ExprRef> operands;
  SpecLocation location;
};

/// What every named declaration has.
struct Declaration {
  enum class Kind { Model, Definition, Role, Action, Ghost, Rule };

  explicit Declaration(Kind kind) : kind(kind) {}

  Kind kind;
  std::string name;
  SpecLocation location;
};

template <Declaration::Kind ownKind>
struct DeclarationOf : Declaration {
  DeclarationOf() : Declaration(ownKind) {}
  static bool classof(const Declaration *declaration) {
    return declaration->kind == ownKind;
  }
};

/// `let`: an expression that is evaluated where it is used.
struct Definition : DeclarationOf<Declaration::Kind::Definition> {
  std::vector<std::string> parameters;
  ExprRef body;
};

/// `role`: a place in the contract's state, bound once for the contract.
struct Role : DeclarationOf<Declaration::Kind::Role> {
  ExprRef body;
};

/// `action`: the effects by which a function performs a business action.
struct Action : DeclarationOf<Declaration::Kind::Action> {
  /// How a witness tells it, such as "bids on".
  std::string verb;
  /// What a witness calls the account that does it, if that has a name.
  std::string actor;
  ExprRef effects;
};

/// `ghost`: history that the contract need not keep.
struct Ghost : DeclarationOf<Declaration::Kind::Ghost> {
  /// What it is kept for, and so when it starts again.
  enum class Span { Contract, Lot, Epoch };

  Span span = Span::Contract;
  ExprRef initial;
  ExprRef update;
};

/// `rule`: a safety rule of an action.
struct Rule : DeclarationOf<Declaration::Kind::Rule> {
  /// The name is the part of the id after the model, such as "bid.higher".
  llvm::StringRef action() const {
    return llvm::StringRef(name).split('.').first;
  }

  std::string severity;
  std::string holdsText;
  std::string appliesText;
  /// Null if the rule always applies.
  ExprRef applies;
  /// Reasons for which the rule cannot be decided, each with its condition.
  std::vector<std::pair<std::string, ExprRef>> undecided;
  /// The same, where `breach` can be found but its absence proves nothing.
  std::vector<std::pair<std::string, ExprRef>> unproved;
  /// What a proof takes for granted, each with the condition under which it
  /// does.
  std::vector<std::pair<std::string, ExprRef>> assumptions;
  /// Whether `breach` selects offending effects of the code, rather than
  /// stating what no transaction may do.
  bool isDependence = false;
  ExprRef breach;
  std::string message;
  /// If not empty, `--strict` makes it a violation that the rule does not
  /// apply.
  std::string strictMessage;
};

struct Model : DeclarationOf<Declaration::Kind::Model> {
  /// Phrases by subject: an action, or another name that the UI reader knows.
  std::map<std::string, std::vector<std::string>, std::less<>> words;

  /// What the model calls a lot, such as "ballot".
  std::string lotNoun;
  /// The places whose key names a lot. May be null.
  ExprRef lotPlaces;
  /// The effects that create a lot. May be null.
  ExprRef lotCreated;
  /// When else a lot starts afresh. May be null.
  ExprRef lotRenewed;

  std::vector<Definition> definitions;
  std::vector<Role> roles;
  std::vector<Action> actions;
  std::vector<Ghost> ghosts;
  /// Guesses at invariants, which the prover keeps only if they are inductive.
  std::vector<ExprRef> hints;
  std::vector<Rule> rules;

  /// The declarations that an expression can name.
  std::vector<const Declaration *> declarations() const;
  const Declaration *find(llvm::StringRef declared) const;
};

/// The declaration called `name`, or null.
template <typename T>
const T *findByName(const std::vector<T> &declarations, llvm::StringRef name) {
  for (const T &declaration : declarations)
    if (declaration.name == name)
      return &declaration;
  return nullptr;
}

struct Spec {
  /// Every model inherits the declarations of the model of this name.
  static constexpr llvm::StringLiteral commonName = "common";

  /// The models that are embedded in the binary.
  static const Spec &builtin();
  /// The built-in models, extended by the files at `paths` and verified.
  static llvm::Expected<Spec> load(llvm::ArrayRef<std::string> paths);

  /// Adds the declarations in `text`. They may extend an earlier model.
  llvm::Error parse(llvm::StringRef text, llvm::StringRef fileName);
  /// Checks that every name is declared, called rightly, and not circular.
  llvm::Error verify() const;
  llvm::Error verify(const Model &model, const Expr &expr) const;

  const Model *common() const { return findByName(models, commonName); }
  /// The rule with an id such as "auction.bid.higher", or null.
  const Rule *findRule(llvm::StringRef id) const;

  /// The declaration that `name` means in `model`: its own, else the common.
  const Declaration *resolve(const Model &model, llvm::StringRef name) const;

  std::vector<Model> models;
};

/// Parses one expression, as a role is written in the IR.
llvm::Expected<ExprRef> parseSpecExpression(llvm::StringRef text,
                                            llvm::StringRef fileName);

} // namespace vetsc

#endif // VETSC_LIB_SPEC_SPEC_H
