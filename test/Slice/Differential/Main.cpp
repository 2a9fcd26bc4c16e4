//===- Main.cpp - Compares transitions with the bytecode they came from ---===//
//
// Sends seeded random transactions to each contract, on the concrete EVM and on
// its BMG, and compares the outcome, the storage, the payments and the calls.
//
//===----------------------------------------------------------------------===//

#include "lib/Dialect/EVM/Locations.h"
#include "lib/EVM/Keccak.h"
#include "lib/Input/Project.h"
#include "passes/Pipeline.h"
#include "test/Slice/Differential/Machine.h"
#include "test/Support/Scenario.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::test;
namespace cl = llvm::cl;
using Status = Machine::Status;

static cl::list<std::string> paths(cl::Positional, cl::desc("<contract>..."));
static cl::opt<unsigned> rounds("rounds", cl::init(24),
                                cl::desc("Calls of each function"));
static cl::opt<bool>
    exact("exact", cl::desc("Also report what the BMG leaves unknown, and "
                            "functions that never committed"));

namespace {
struct Tally {
  unsigned committed = 0, reverted = 0, undecided = 0, faults = 0;
};

class Tester : Scenario {
public:
  Tester(evm::ContractOp contract, StringRef path, Tally &tally);
  void run();

private:
  void seed(bmg::VarOp var, ArrayRef<Word> keys);
  bool send(bmg::TransitionOp transition);
  bool compare(bmg::TransitionOp transition, const Transaction &transaction,
               BytesRef arguments);
  std::string compareStorage(Machine &machine, const World &before,
                             const Receipt &receipt);
  void report(bmg::TransitionOp transition, const Twine &problem);

  evm::ContractOp contract;
  StringRef path;
  Tally &tally;
  Deployment deployment;
  DenseSet<Operation *> reported;
};
} // namespace

Tester::Tester(evm::ContractOp contract, StringRef path, Tally &tally)
    : contract(contract), path(path), tally(tally),
      deployment{SymbolTable(contract), 0xdead} {
  deployment.intern({});
}

/// Fills in a variable that is about to be read, so that calls get past guards
/// which only a long history would satisfy.
void Tester::seed(bmg::VarOp var, ArrayRef<Word> keys) {
  constexpr unsigned maxBoolBits = 8;
  auto isArray = [](Attribute step) {
    return cast<bmg::StepAttr>(step).isArray();
  };
  // What lies past the end of an array stays zero.
  if (var.getKind() != bmg::VarKind::Value ||
      llvm::any_of(var.getSteps(), isArray) ||
      !deployment.read(world, var, keys).isZero() || below(2))
    return;
  bmg::SlotRange range = deployment.locate(var, keys);
  Word word = range.bits <= maxBoolBits ? 1 : pickWord(range.bits);
  world.store(deployment.address, range.slot,
              world.load(deployment.address, range.slot) | word
                                                               << range.lowBit);
}

/// Calls `visit` with the keys that `write` reaches, or with the first few.
static void forEachPlace(Write write,
                         function_ref<void(ArrayRef<Word>)> visit) {
  constexpr unsigned maxElements = 80;
  if (write.keys.size() == write.var.getNumKeys())
    return visit(write.keys);
  auto [from, to] = write.range.value_or(std::pair<Word, Word>(0, maxElements));
  write.range.reset();
  Word &key = write.keys.emplace_back(from);
  for (unsigned i = 0; key < to && i < maxElements; ++i, key += 1)
    forEachPlace(write, visit);
}

std::string Tester::compareStorage(Machine &machine, const World &before,
                                   const Receipt &receipt) {
  constexpr unsigned maxStringWords = 256;
  std::string problem;
  DenseMap<Word, Word> written;
  SmallVector<Word> strings;
  for (Write write : machine.writes) {
    if (write.var.getPlace() == bmg::Place::Immutable)
      deployment.immutables[write.var] = write.value;
    if (write.var.getPlace() != bmg::Place::Storage)
      continue;
    forEachPlace(write, [&](ArrayRef<Word> keys) {
      MaybeWord ours = machine.load(write.var, keys);
      Word real = deployment.read(world, write.var, keys);
      if (ours ? ours != real : exact)
        problem = (write.var.getSymName() + " is " + real.toHex() + ", not " +
                   (ours ? ours->toHex() : "unknown"))
                      .str();
      bmg::SlotRange range = deployment.locate(write.var, keys);
      written[range.slot] |= Word::lowBits(range.bits) << range.lowBit;
      if (write.var.getKind() == bmg::VarKind::StringContent)
        strings.push_back(keccakOfWords({range.slot}));
    });
  }
  for (const StorageWrite &write : receipt.writes) {
    Word changed = before.load(deployment.address, write.slot) ^
                   world.load(deployment.address, write.slot);
    if (!(changed & ~written.lookup(write.slot)).isZero() &&
        llvm::none_of(strings, [&](const Word &data) {
          return write.slot - data < maxStringWords;
        }))
      problem = "slot " + write.slot.toHex() + " changes unseen";
  }
  return problem;
}

void Tester::report(bmg::TransitionOp transition, const Twine &problem) {
  if (!reported.insert(transition).second)
    return;
  ++tally.faults;
  llvm::outs() << path << ": " << transition.getSymName() << ": " << problem
               << '\n';
}

static std::string describe(Operation *op) {
  return op ? (op->getName().getStringRef() + " at pc " +
               Twine(evm::getProgramCounter(op->getLoc()).value_or(0)))
                  .str()
            : "the start";
}

/// Returns whether the transaction committed.
bool Tester::compare(bmg::TransitionOp transition,
                     const Transaction &transaction, BytesRef arguments) {
  World before = world;
  Receipt receipt = execute(world, block, transaction, {.stepLimit = 200'000});
  Machine machine(deployment, before, block, transaction, arguments, receipt);
  Status status =
      receipt.isConclusive() ? machine.run(transition) : Status::Undecided;

  std::string problem;
  bool commits = receipt.succeeded();
  if (status == Status::Undecided) {
    ++tally.undecided;
    if (exact && commits)
      problem = "undecided by " + describe(machine.last);
  } else if (status == Status::WrongCall) {
    problem = "the calls differ by " + describe(machine.last);
  } else if (status == Status::Reverted) {
    ++tally.reverted;
    if (commits)
      problem = "only the BMG reverts, by " + describe(machine.last);
  } else if (!commits) {
    // The BMG may let more through: it leaves out gas and the decoder's checks.
    ++tally.undecided;
    if (exact)
      problem =
          "only the code reverts, at pc " + std::to_string(receipt.haltPc);
  } else if (machine.destroyed !=
             llvm::is_contained(receipt.destroyed, deployment.address)) {
    problem = "only one of the two destroys the contract";
  } else {
    ++tally.committed;
    if (!machine.destroyed)
      problem = compareStorage(machine, before, receipt);
  }
  if (!problem.empty())
    report(transition, problem);
  if (!receipt.destroyed.empty())
    world = before;
  return commits;
}

bool Tester::send(bmg::TransitionOp transition) {
  Bytes arguments = pickArguments(transition.getArguments().value_or(""));
  bool isPayable = transition.getMutability() == evm::Mutability::Payable;
  Transaction transaction{accounts[below(accounts.size() - 1)],
                          deployment.address, isPayable ? pickWord(64) : 0};
  block.timestamp += below(3);
  block.number += 1;
  if (transition.getKind() == evm::EntryKind::Constructor) {
    transaction.from = accounts.front();
    transaction.to.reset();
    transaction.data = contract.getCreationBytes();
    deployment.address =
        createdAddress(transaction.from, world.nonce(transaction.from));
  } else if (transition.getKind() != evm::EntryKind::Receive) {
    appendWord(transaction.data, transition.getSelector().value_or(0xfeedf00d),
               4);
  }
  llvm::append_range(transaction.data, arguments);

  if (transaction.to && !below(3)) {
    Receipt none{.status = RunStatus::Reverted};
    Machine scout(deployment, world, block, transaction, arguments, none);
    scout.onRead = [&](bmg::VarOp var, ArrayRef<Word> keys) {
      seed(var, keys);
    };
    scout.run(transition);
  }
  return compare(transition, transaction, arguments);
}

void Tester::run() {
  constexpr unsigned maxDeployments = 64;
  SmallVector<bmg::TransitionOp> functions;
  bool isDeployed = false;
  for (auto transition : contract.getOps<bmg::TransitionOp>()) {
    if (transition.getKind() == evm::EntryKind::Constructor)
      for (unsigned i = 0; i < maxDeployments && !isDeployed; ++i)
        isDeployed = send(transition);
    else if (transition.getMutability() > evm::Mutability::View)
      functions.push_back(transition);
  }
  if (!isDeployed)
    world.setCode(deployment.address, contract.getRuntimeBytes());
  world.setBalance(deployment.address, Word(1) << 70);

  DenseSet<Operation *> committed;
  for (unsigned i = 0; i < rounds * functions.size(); ++i)
    if (bmg::TransitionOp transition = functions[below(functions.size())];
        send(transition))
      committed.insert(transition);
  for (bmg::TransitionOp transition : functions)
    if (exact && !committed.contains(transition))
      report(transition, "never committed");
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  Inputs inputs =
      llvm::ExitOnError()(readInputs(paths, {.mergeCopies = false}));
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Tally tally;
  for (const Artifact &artifact : inputs.artifacts) {
    OwningOpRef<ModuleOp> module = liftModule(context, artifact);
    auto passes = PassManager::on<ModuleOp>(&context);
    buildBMGPipeline(passes);
    if (succeeded(passes.run(*module))) {
      Tester(*module->getOps<evm::ContractOp>().begin(), artifact.paths.front(),
             tally)
          .run();
    } else {
      ++tally.faults;
      llvm::outs() << artifact.paths.front() << ": the IR is invalid\n";
    }
  }
  llvm::outs() << tally.committed << " committed alike, " << tally.reverted
               << " reverted alike, " << tally.undecided << " undecided, "
               << tally.faults << " faults\n";
  return tally.faults != 0;
}
