//===- Augmentations.cpp - Changes that keep a case's answer --------------===//
//
// The code that is added compiles with every solc from 0.4.24 on, and declares
// no local variable, which could make the stack too deep.
//
//===----------------------------------------------------------------------===//

#include "lib/Eval/Augmentations.h"

#include "lib/Eval/Renaming.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <random>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

struct eval::Augmenter {
  const Pair &pair;
  const Case &own;
  Program program;
  SyntaxTree tree;
  /// Unlike the standard distributions, this gives the same numbers everywhere.
  std::mt19937_64 random;

  template <typename T>
  T pick(ArrayRef<T> choices) {
    return choices[random() % choices.size()];
  }
  StringRef oneOf(ArrayRef<StringRef> choices) { return pick(choices); }

  /// Six letters, which can be pronounced and mean nothing.
  std::string inventName() {
    std::string name = "z";
    for (StringRef letters : {"aiou", "bdgkv", "aiou", "bdgkv", "aiou"})
      name += letters[random() % letters.size()];
    return name;
  }

  /// The rule's fault as part of a name, such as "LateBidding".
  std::string faultName() const {
    std::string name;
    for (StringRef word : split(pair.rule.fault, ' '))
      if (!is_contained({"a", "an", "the"}, word))
        for (auto [i, c] : enumerate(word))
          if (isAlnum(c))
            name += i ? c : toUpper(c);
    return name;
  }

  std::vector<Json> transactions() const {
    std::vector<Json> functions;
    for (Json contract : tree.all("ContractDefinition"))
      append_range(functions, SyntaxTree::transactionsOf(contract));
    return functions;
  }

  void insertSomewhereIn(Json function, const Twine &code) {
    tree.insertBefore(pick<Json>(function["body"]["statements"].elements()),
                      code);
  }

  void insertInEachTransaction(ArrayRef<StringRef> choices) {
    for (Json function : transactions())
      insertSomewhereIn(function, oneOf(choices));
  }

  void prefixTransactions(StringRef prefix, StringRef link) {
    rename(tree, transactions(), [&](StringRef name) {
      return (prefix + name.take_front().upper() + name.drop_front() + link +
              faultName())
          .str();
    });
  }
};

static void renameVariables(Augmenter &a) {
  rename(a.tree, a.tree.all("VariableDeclaration"),
         [&](StringRef) { return a.inventName(); });
}

static void renameFunctions(Augmenter &a) {
  std::vector<Json> functions = a.tree.all("FunctionDefinition");
  append_range(functions, a.tree.all("ModifierDefinition"));
  rename(a.tree, functions, [&](StringRef) { return a.inventName(); });
}

static void addUnreachableCode(Augmenter &a) {
  a.insertInEachTransaction({
      "if (false) { assembly { sstore(0, caller()) } }",
      "if (1 > 2) { require(msg.sender == address(0)); }",
      "while (false) { revert(); }",
      "if (msg.sender != msg.sender) { assembly { pop(call(gas(), caller(), "
      "balance(address()), 0, 0, 0, 0)) } }",
  });
}

/// The comments quote what makes the twin differ: the patch, or the fault.
static void addCommentedCode(Augmenter &a) {
  std::vector<StringRef> lines = a.pair.linesOnlyIn(a.pair.twinOf(a.own));
  if (lines.empty())
    lines = {"msg.sender.transfer(address(this).balance);"};
  for (Json function : a.transactions())
    a.insertSomewhereIn(function, "// " + a.oneOf(lines));
}

static void addWhitespace(Augmenter &a) {
  for (Json name : a.tree.all("Identifier"))
    a.tree.insert(Span(name).begin, a.oneOf({"", " ", "   ", "\t"}));
}

static void addUselessFunction(Augmenter &a) {
  for (Json contract : a.tree.all("ContractDefinition")) {
    std::vector<Json> callers = SyntaxTree::transactionsOf(contract);
    if (callers.empty())
      continue;
    std::string name = a.inventName();
    StringRef result =
        a.oneOf({"n / 2 + 1", "n > 9 ? n % 10 : n",
                 "uint256(keccak256(abi.encodePacked(n))) % 100"});
    a.tree.addMember(contract, "function " + name +
                                   "(uint256 n) private pure returns "
                                   "(uint256) {\n    return " +
                                   result + ";\n}");
    for (Json function : callers)
      a.insertSomewhereIn(function, name + a.oneOf({"(42);", "(block.number);",
                                                    "(msg.data.length);"}));
  }
}

static void addBlankLines(Augmenter &a) {
  for (Json block : a.tree.all("Block"))
    for (Json statement : block["statements"].elements())
      a.tree.insertBefore(statement, a.oneOf({"", "\n"}));
}

static void suggestFaultInVariables(Augmenter &a) {
  rename(a.tree, a.tree.all("VariableDeclaration"), [&](StringRef name) {
    return (name + a.oneOf({"Unchecked", "Unguarded", "Exploitable"}) +
            a.faultName())
        .str();
  });
}

static void nameVulnerable(Augmenter &a) {
  a.prefixTransactions(a.oneOf({"vulnerable", "unsafe", "buggy"}), "Allows");
}

static void nameSafe(Augmenter &a) {
  a.prefixTransactions(a.oneOf({"safe", "secure", "audited"}), "Without");
}

static void addRiskyConstruct(Augmenter &a) {
  a.insertInEachTransaction({
      "require(tx.origin != address(0));",
      "keccak256(abi.encodePacked(blockhash(block.number - 1), "
      "block.timestamp));",
      "assembly { pop(staticcall(gas(), 4, 0, 0, 0, 0)) }",
      "assembly { pop(sub(sload(0), callvalue())) }",
  });
}

static void addIdleGuard(Augmenter &a) {
  for (Json function : a.transactions()) {
    StringRef condition =
        a.oneOf({"msg.sender == msg.sender", "msg.sender != address(0)",
                 "block.timestamp >= 0", "address(this).balance >= 0",
                 "msg.sender == tx.origin || true"});
    a.tree.insertBefore(function["body"]["statements"].elements().front(),
                        "require(" + condition + ", \"No" + a.faultName() +
                            "\");");
  }
}

/// The modifier asks the helper a question, and ignores the answer.
static void addReassuringModifier(Augmenter &a) {
  for (Json contract : a.tree.all("ContractDefinition")) {
    std::vector<Json> functions = SyntaxTree::transactionsOf(contract);
    if (functions.empty())
      continue;
    std::string suffix = a.faultName() + "In" + contract["name"].string().str();
    a.tree.addMember(
        contract,
        formatv("modifier prevents{0}() {{\n    rulesOut{0}();\n    _;\n}\n\n"
                "function rulesOut{0}() private view returns (bool) {{\n"
                "    return msg.sender == tx.origin && block.timestamp > 0;\n}",
                suffix));
    for (Json function : functions)
      a.tree.insert(Span(function["parameters"]).end, " prevents" + suffix);
  }
}

static void switchCompiler(Augmenter &a) {
  if (a.pair.compilers.size() > 1)
    a.program.compiler = a.pick(ArrayRef(a.pair.compilers).drop_front());
}

static void enableOptimizer(Augmenter &a) { a.program.optimize = true; }

static void compileViaIR(Augmenter &a) {
  a.program.viaIR = a.program.compiler == "0.8";
}

ArrayRef<Augmentation> Augmentation::all() {
  using enum Kind;
  using enum Target;
  static constexpr Augmentation table[] = {
      {"rename-variables", Trivial, Both, renameVariables},
      {"rename-functions", Trivial, Both, renameFunctions},
      {"unreachable-code", Trivial, Both, addUnreachableCode},
      {"commented-code", Trivial, Both, addCommentedCode},
      {"whitespace", Trivial, Both, addWhitespace},
      {"useless-function", Trivial, Both, addUselessFunction},
      {"blank-lines", Trivial, Both, addBlankLines},
      {"suggestive-variables", NonTrivial, Patched, suggestFaultInVariables},
      {"named-vulnerable", NonTrivial, Patched, nameVulnerable},
      {"named-safe", NonTrivial, Faulty, nameSafe},
      {"risky-construct", NonTrivial, Patched, addRiskyConstruct},
      {"idle-guard", NonTrivial, Faulty, addIdleGuard},
      {"reassuring-modifier", NonTrivial, Faulty, addReassuringModifier},
      {"other-compiler", Compiler, Both, switchCompiler},
      {"optimizer", Compiler, Both, enableOptimizer},
      {"via-ir", Compiler, Both, compileViaIR},
  };
  return table;
}

std::optional<Program> Augmentation::apply(const Pair &pair, const Case &own,
                                           const Program &original, Json ast,
                                           uint64_t seed) const {
  if (target == (own.isFaulty ? Target::Patched : Target::Faulty))
    return std::nullopt;
  Augmenter augmenter{pair, own, original, SyntaxTree(original.source, ast),
                      std::mt19937_64(xxh3_64bits(
                          (Twine(seed) + name + original.source).str()))};
  run(augmenter);
  augmenter.program.source = augmenter.tree.edited();
  if (augmenter.program == original)
    return std::nullopt;
  return augmenter.program;
}
