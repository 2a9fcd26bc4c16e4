//===- Main.cpp - Compares lifted code with the bytecode it came from -----===//
//
// Sends seeded random transactions to each contract. The IR, as it is lifted
// and once it is canonicalised, must agree with the concrete EVM on the
// outcome, the output, and each store, log, payment and call.
//
//===----------------------------------------------------------------------===//

#include "lib/Dialect/EVM/Locations.h"
#include "lib/Input/Project.h"
#include "lib/Lift/Input.h"
#include "lib/Lift/Lifter.h"
#include "lib/Memory/Recovery.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "test/Lift/Differential/Follower.h"
#include "test/Lift/Differential/Generator.h"
#include "test/Support/Scenario.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;
using namespace vetsc::test;
namespace cl = llvm::cl;
using Outcome = Follower::Outcome;

static cl::list<std::string> paths(cl::Positional, cl::desc("<contract>..."));
static cl::opt<unsigned> rounds("rounds", cl::init(16),
                                cl::desc("Calls of each function"));
static cl::opt<unsigned> generated("generated",
                                   cl::desc("Random programs to add"));
static cl::opt<bool> thorough("thorough",
                              cl::desc("Also report what was not analysed, and "
                                       "functions that never succeeded"));

constexpr unsigned selectorBytes = lift::Input::selectorBytes;

namespace {
struct Tally {
  unsigned contracts = 0, succeeded = 0, reverted = 0, undecided = 0,
           faults = 0;
};

class Tester : Scenario {
public:
  Tester(MLIRContext &context, const Artifact &artifact, Tally &tally);
  void run();

private:
  Transaction pickTransaction(FuncOp function);
  void seedStorage(const Transaction &transaction);
  Outcome follow(ContractOp contract, const Transaction &transaction,
                 const Trace &trace);
  bool send(const Transaction &transaction);
  void report(StringRef function, const Twine &problem);

  const Artifact &artifact;
  Tally &tally;
  /// The last has the types of its arguments, and is not run.
  OwningOpRef<ContractOp> lifted, canonical, typed;
  Bytes creation;
  Address address = 0xdead;
  llvm::StringSet<> reported;
};
} // namespace

Tester::Tester(MLIRContext &context, const Artifact &artifact, Tally &tally)
    : artifact(artifact), tally(tally), lifted(liftContract(context, artifact)),
      canonical(lifted->clone()), typed(lifted->clone()),
      creation(lifted->getCreationBytes()) {}

void Tester::report(StringRef function, const Twine &problem) {
  if (!reported.insert(function).second)
    return;
  ++tally.faults;
  llvm::outs() << artifact.paths.front() << ": " << function << ": " << problem
               << '\n';
}

/// The entry point that stands for `transaction`; null if it must revert.
static FuncOp findEntry(ContractOp contract, const Transaction &transaction) {
  BytesRef input = transaction.data;
  for (FuncOp function : contract.getOps<FuncOp>()) {
    EntryKind kind = function.getKind();
    if (!transaction.to ? kind == EntryKind::Constructor
        : kind == EntryKind::Function
            ? input.size() >= selectorBytes &&
                  readWord(input, 0, selectorBytes) == *function.getSelector()
            : kind == EntryKind::Fallback ||
                  (kind == EntryKind::Receive && input.empty()))
      return function;
  }
  return nullptr;
}

Outcome Tester::follow(ContractOp contract, const Transaction &transaction,
                       const Trace &trace) {
  Outcome expected =
      trace.receipt.succeeded() ? Outcome::Succeeded : Outcome::Reverted;
  FuncOp function = findEntry(contract, transaction);
  if (!function) {
    if (expected == Outcome::Succeeded)
      report("fallback", "is missing");
    return expected;
  }
  BytesRef deployed =
      world.codeBytes(transaction.to.value_or(trace.receipt.created));
  BytesRef input = transaction.data;
  Follower follower(trace,
                    transaction.to ? input : input.drop_front(creation.size()),
                    transaction.to ? deployed : BytesRef(creation), deployed);
  Outcome outcome = follower.run(function);
  if (Operation *last = follower.getLast();
      outcome != expected && outcome != Outcome::Undecided)
    report(function.getSymName(),
           "differs by " + last->getName().getStringRef() + " at pc " +
               Twine(getProgramCounter(last->getLoc()).value_or(0)));
  return outcome;
}

/// Returns whether the transaction succeeded.
bool Tester::send(const Transaction &transaction) {
  World before = world;
  Trace trace = Trace::record(world, block, transaction);
  const Receipt &receipt = trace.receipt;
  if (!transaction.to && receipt.succeeded())
    address = receipt.created;
  if (!receipt.destroyed.empty())
    world = before;
  // The IR does not model gas, nor a read past the end of an answer.
  bool isModelled = receipt.isConclusive() &&
                    (receipt.status != RunStatus::Failed ||
                     traits(trace.last).kind == OpcodeKind::Jump ||
                     trace.last == Opcode::Invalid || !isDefined(trace.last));
  Outcome outcome = Outcome::Undecided;
  if (isModelled) {
    outcome = follow(*lifted, transaction, trace);
    follow(*canonical, transaction, trace);
  }
  tally.succeeded += outcome == Outcome::Succeeded;
  tally.reverted += outcome == Outcome::Reverted;
  tally.undecided += outcome == Outcome::Undecided;
  return outcome == Outcome::Succeeded;
}

/// Fills in empty slots that are about to be read, so that calls get past
/// guards which only a long history would satisfy.
void Tester::seedStorage(const Transaction &transaction) {
  World scratch = world;
  for (const Event &event : Trace::record(scratch, block, transaction).events)
    if (event.opcode == Opcode::SLoad && event.result.isZero() && below(2))
      world.store(address, event.operands[0],
                  pickWord(below(3) ? 64 : 8 * addressBytes));
}

Transaction Tester::pickTransaction(FuncOp function) {
  bool pays = function.getMutability() == Mutability::Payable || !below(16);
  Transaction transaction{accounts[below(accounts.size() - 1)], address,
                          pays ? pickWord(64) : 0};
  block.timestamp += below(3);
  block.number += 1;
  if (function.getKind() == EntryKind::Constructor) {
    transaction.to.reset();
    transaction.data = creation;
  } else if (std::optional<uint32_t> selector = function.getSelector()) {
    appendWord(transaction.data, *selector, selectorBytes);
  } else if (function.getKind() == EntryKind::Fallback) {
    appendWord(transaction.data, 0xfeedf00d + below(256), below(6));
  }
  Bytes arguments = pickArguments(function.getArguments().value_or(""));
  if (!arguments.empty() && !below(16))
    arguments[below(arguments.size())] ^= 1 << below(8);
  if (!arguments.empty() && !below(16))
    arguments.pop_back();
  llvm::append_range(transaction.data, arguments);
  return transaction;
}

void Tester::run() {
  constexpr unsigned maxDeployments = 64;
  ++tally.contracts;
  auto passes = PassManager::on<ContractOp>(lifted->getContext());
  passes.addPass(createCanonicalizerPass());
  if (failed(verify(*lifted)) || failed(passes.run(*canonical)))
    return report("contract", "the IR is invalid");
  if (thorough && lifted->getUnanalysed())
    report("contract", "is not wholly analysed");
  memory::recoverMemory(*typed);

  SmallVector<FuncOp> functions(typed->getOps<FuncOp>());
  bool isDeployed = false;
  if (!creation.empty()) {
    for (unsigned i = 0; i < maxDeployments && !isDeployed; ++i)
      isDeployed = send(pickTransaction(functions.front()));
    functions.erase(functions.begin());
    if (thorough && !isDeployed)
      report("constructor", "never succeeded");
  }
  if (!isDeployed)
    world.setCode(address, lifted->getRuntimeBytes());
  world.setBalance(address, Word(1) << 70);

  send({accounts[0], address});
  send({accounts[0], address, 0, {0xfe, 0xed, 0xf0, 0x0d}});
  DenseSet<Operation *> succeeded;
  for (unsigned i = 0; i < rounds * functions.size(); ++i) {
    FuncOp function = functions[below(functions.size())];
    Transaction transaction = pickTransaction(function);
    if (!thorough && !below(4))
      seedStorage(transaction);
    if (send(transaction))
      succeeded.insert(function);
  }
  for (FuncOp function : functions)
    if (thorough && !succeeded.contains(function))
      report(function.getSymName(), "never succeeded");
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<EVMDialect>();
  Tally tally;
  std::vector<Artifact> artifacts;
  if (!paths.empty())
    artifacts = llvm::ExitOnError()(readInputs(paths)).artifacts;
  for (unsigned seed = 0; seed < generated; ++seed)
    artifacts.push_back({.name = "Generated",
                         .paths = {"seed " + std::to_string(seed)},
                         .code = generateProgram(seed)});
  for (const Artifact &artifact : artifacts)
    Tester(context, artifact, tally).run();
  llvm::outs() << tally.contracts << " contracts: " << tally.succeeded
               << " succeeded alike, " << tally.reverted << " reverted alike, "
               << tally.undecided << " undecided, " << tally.faults
               << " faults\n";
  return tally.faults != 0;
}
