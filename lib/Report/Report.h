//===- Report.h - What a run found, as every format tells it --------------===//

#ifndef VETSC_LIB_REPORT_REPORT_H
#define VETSC_LIB_REPORT_REPORT_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Witness/Witness.h"
#include "mlir/IR/BuiltinOps.h"

namespace vetsc {

using bmg::Outcome;

enum class Severity { Low, Medium, High };

llvm::StringRef nameOf(Severity severity);
std::optional<Severity> parseSeverity(llvm::StringRef name);

/// A line of source, an offset in the code, or both.
struct Place {
  /// The source file, or without one the artifact.
  std::string file;
  /// Zero where `file` is not a source file.
  unsigned line = 0;
  unsigned column = 0;
  std::optional<unsigned> pc;
};

/// Why a violation does not fail the run.
struct Suppression {
  enum class Kind { Waiver, Baseline };
  Kind kind;
  std::string reason;
};

struct Verdict {
  std::string rule;
  Outcome outcome = Outcome::Unknown;
  Severity severity = Severity::Medium;
  std::string message;
  /// Why the outcome is unknown.
  std::string reason;
  std::vector<std::string> assumes;
  /// Names in `ContractReport::roles`.
  std::vector<std::string> roles;
  std::optional<Witness> witness;
  Place place;
  /// Names the rule and its subject, and nothing that an edit elsewhere moves.
  std::string fingerprint;
  std::optional<Suppression> suppression;
  /// The op that states the verdict.
  mlir::Operation *op = nullptr;

  /// Whether this is a violation that the user has not set aside.
  bool isFinding() const {
    return outcome == Outcome::Violated && !suppression;
  }
};

struct FunctionReport {
  /// "0x96b5a755", "receive", "fallback" or "constructor".
  std::string selector;
  std::optional<std::string> signature;
  Place place;
  bool changesState = false;
  std::vector<std::string> actions;
  std::vector<Verdict> verdicts;
  bmg::TransitionOp op;

  const std::string &name() const { return signature ? *signature : selector; }
};

struct RoleBinding {
  std::string name;
  /// As a spec file writes it, such as "@var3.2[lot]".
  std::string variable;
  /// The same with the names that getters give, such as "lots.seller[lot]".
  std::string label;
  std::string evidence;
};

struct Remark {
  std::string message;
  /// The name of the function concerned, if there is one.
  std::string function;
  Place place;
  mlir::Operation *op = nullptr;
};

struct VerdictRef;

struct ContractReport {
  std::string name;
  std::vector<std::string> artifacts;
  std::vector<FunctionReport> functions;
  std::vector<RoleBinding> roles;
  std::vector<Remark> remarks;
  /// A reason for each part that was not analysed.
  std::vector<std::string> unanalysed;
  evm::ContractOp op;

  /// The file that the contract was read from.
  const std::string &path() const {
    return artifacts.empty() ? name : artifacts.front();
  }
  /// The models of its functions' actions, such as "auction".
  std::vector<std::string> models() const;
  std::vector<VerdictRef> verdicts() const;
  /// The function that a step calls; null if it goes to another account.
  const FunctionReport *findCalled(const WitnessStep &step) const;
  const RoleBinding *findRole(llvm::StringRef role) const;
};

struct WidgetReport {
  struct Call {
    std::string contract;
    std::string selector;
  };

  Place place;
  std::string text;
  std::optional<std::string> action;
  std::vector<Call> calls;
  std::vector<Verdict> verdicts;
};

/// A part of the front end that could not be followed.
struct UIGap {
  Place place;
  std::string what;
  std::string reason;
};

/// A verdict with what it is about: a function of a contract, or a widget.
struct VerdictRef {
  const Verdict &verdict;
  const ContractReport *contract = nullptr;
  const FunctionReport *function = nullptr;
  const WidgetReport *widget = nullptr;

  /// Such as "Auction.cancel(uint256)".
  std::string subject() const;
};

struct Coverage {
  /// Entry points that can change state, and those of them with an action.
  unsigned functions = 0;
  unsigned withAction = 0;
  unsigned violated = 0;
  unsigned suppressed = 0;
  unsigned proved = 0;
  unsigned unknown = 0;

  void add(llvm::ArrayRef<Verdict> verdicts);
  void add(const ContractReport &contract);
};

/// It refers to the ops of its module, which must outlive it.
struct Report {
  std::vector<ContractReport> contracts;
  std::vector<std::string> frontEnds;
  std::vector<WidgetReport> widgets;
  std::vector<UIGap> gaps;
  /// About the inputs and the configuration, such as a stale artifact.
  std::vector<std::string> warnings;
  /// Files that may hold contracts and could not be read, and pages that could
  /// not be explored.
  std::vector<std::string> unreadable;
  /// Sources that were edited after they were compiled.
  std::vector<std::string> changedSources;

  /// Reads the result ops of a module that has been through the pipeline.
  static llvm::Expected<Report> build(mlir::ModuleOp module);

  /// Every verdict: those of functions, then those of widgets.
  std::vector<VerdictRef> verdicts() const;
  std::vector<VerdictRef> widgetVerdicts() const;
  std::vector<const WidgetReport *>
  widgetsCalling(const ContractReport &contract,
                 const FunctionReport &function) const;
  Coverage coverage() const;
  /// Whether every part of every contract was analysed.
  bool isComplete() const;
};

/// How reports and configuration files name an entry point: its selector, or
/// its kind.
std::string selectorText(evm::EntryKind kind, std::optional<uint32_t> selector);

/// What a user may call a function: its selector, its signature or its name.
std::vector<std::string> namesOfFunction(llvm::StringRef selector,
                                         llvm::StringRef signature);

} // namespace vetsc

#endif // VETSC_LIB_REPORT_REPORT_H
