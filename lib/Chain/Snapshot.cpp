//===- Snapshot.cpp - The live state that witnesses start from ------------===//

#include "lib/Chain/Snapshot.h"

#include "lib/Dialect/BMG/LiveState.h"
#include "lib/Dialect/BMG/Variables.h"
#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Link/Forwarding.h"
#include "lib/Link/Members.h"
#include "lib/Witness/Replayer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"

#include <set>

using namespace llvm;
using namespace vetsc;

/// Each slot is a request, and public nodes allow few.
constexpr size_t maxSlots = 400;
constexpr size_t maxKeys = 8;

namespace {
class StateReader {
public:
  StateReader(evm::ContractOp contract, const Address &address, Node &node);

  Error read();

  bmg::LiveState state;

private:
  void readAll(bmg::VarOp var, SmallVectorImpl<Word> &keys);
  void readCell(bmg::VarOp var, ArrayRef<Word> keys);
  void noteKeys(bmg::VarOp var, const Word &value);

  Address address;
  Node &node;
  Error failure = Error::success();
  /// The variables that are loaded, and which of their keys are addresses.
  MapVector<bmg::VarOp, SmallBitVector> variables;
  SmallSetVector<Word, 8> numbers, accounts;
  std::set<std::pair<std::string, SmallVector<Word, 2>>> done;
};
} // namespace

StateReader::StateReader(evm::ContractOp contract, const Address &address,
                         Node &node)
    : state{node.number, node.timestamp}, address(address), node(node) {
  mlir::SymbolTable symbols(contract);
  auto isAccount = [&](mlir::Value key) {
    auto load = key.getDefiningOp<bmg::LoadOp>();
    return (load ? symbols.lookup<bmg::VarOp>(load.getVar()).getBits()
                 : evm::getPossibleBits(key).activeBits()) == 8 * addressBytes;
  };
  contract.walk([&](bmg::LoadOp load) {
    auto var = symbols.lookup<bmg::VarOp>(load.getVar());
    if (var.getPlace() != bmg::Place::Storage)
      return;
    SmallBitVector &isAddress = variables[var];
    isAddress.resize(var.getNumKeys());
    for (auto [position, key] : enumerate(load.getKeys()))
      if (isAccount(key) && !var.getStep(position).isArray())
        isAddress.set(position);
  });
  numbers.insert_range(ArrayRef<Word>{0, 1});
}

/// An address may own entries, and a small number may count them: the latest
/// are the likeliest to be open.
void StateReader::noteKeys(bmg::VarOp var, const Word &value) {
  constexpr unsigned countBits = 20, numLatest = 3;
  if (var.getBits() == 8 * addressBytes) {
    if (accounts.size() < maxKeys)
      accounts.insert(value);
  } else if (var.getNumKeys() == 0 && var.getBits() > CHAR_BIT &&
             value.activeBits() <= countBits &&
             var.getKind() != bmg::VarKind::StringLength) {
    for (unsigned back = 0; back < numLatest && value >= back; ++back)
      if (numbers.size() < 2 * maxKeys)
        numbers.insert(value - back);
  }
}

void StateReader::readCell(bmg::VarOp var, ArrayRef<Word> keys) {
  if (!done.emplace(var.getSymName(), keys).second)
    return;
  bool isWhole = true;
  Word value = bmg::readVariable(
      var, keys, [](const Word &) { return Bytes(); },
      [&](const Word &slot) {
        Word word;
        isWhole &= !failure && (node.slotsOf(address).size() < maxSlots ||
                                node.slotsOf(address).contains(slot));
        if (isWhole)
          failure = node.load(address, slot).moveInto(word);
        return word;
      });
  if (!isWhole || value == bmg::getInitialValue(var.getKind()))
    return;
  state.cells.push_back({var, SmallVector<Word, 2>(keys)});
  noteKeys(var, value);
}

void StateReader::readAll(bmg::VarOp var, SmallVectorImpl<Word> &keys) {
  size_t position = keys.size();
  if (position == var.getNumKeys())
    return readCell(var, keys);
  if (var.getStep(position).getKind() == bmg::StepKind::StringMap ||
      node.slotsOf(address).size() >= maxSlots)
    return;
  for (const Word &key :
       to_vector(variables[var].test(position) ? accounts : numbers)) {
    keys.push_back(key);
    readAll(var, keys);
    keys.pop_back();
  }
}

Error StateReader::read() {
  // Plain variables come first, and what each round finds gives keys to the
  // next.
  for (unsigned numKeys : {0, 1, 1, 2}) {
    for (bmg::VarOp var : make_first_range(variables))
      if (SmallVector<Word, 2> keys; var.getNumKeys() == numKeys)
        readAll(var, keys);
  }
  if (failure)
    return std::move(failure);
  for (const auto &[slot, word] : node.slotsOf(address))
    if (!word.isZero())
      state.slots[slot] = word;
  return node.balance(address).moveInto(state.ether);
}

Error vetsc::readLiveState(evm::ContractOp contract, const Address &address,
                           Node &node) {
  StateReader reader(contract, address, node);
  if (Error error = reader.read())
    return error;
  reader.state.attachTo(contract);
  if (auto found = node.beacons.find(address); found != node.beacons.end()) {
    auto [beacon, implementation] = found->second;
    link::addMember(contract, "beacon", bmg::MemberKind::Code, beacon,
                    link::assembleBeacon(implementation), "");
  }
  return Error::success();
}

/// The slots that the steps of `witness` load, in any account.
static std::set<Word> findLoads(const Witness &witness) {
  std::set<Word> slots;
  auto onStep = [&](unsigned, uint32_t, Opcode opcode, ArrayRef<Word> stack) {
    if (opcode == Opcode::SLoad && !stack.empty())
      slots.insert(stack.back());
  };
  consumeError(replay({}, witness, {.onStep = onStep}).takeError());
  return slots;
}

Error vetsc::confirmWitnesses(evm::ContractOp contract, const Address &address,
                              Node &node) {
  std::optional<bmg::LiveState> state = bmg::LiveState::of(contract);
  for (auto verdict : contract.getOps<bmg::VerdictOp>()) {
    if (!state || !verdict.getWitness())
      continue;
    Expected<Witness> witness = Witness::fromJson(*verdict.getWitness());
    if (!witness)
      return witness.takeError();
    for (const Word &slot : findLoads(*witness)) {
      Expected<Word> word = node.load(address, slot);
      if (!word)
        return word.takeError();
      if (word->isZero() || state->slots.contains(slot))
        continue;
      verdict.setOutcome(bmg::Outcome::Unknown);
      verdict.setReason("a witness was found, but needs slot " + slot.toHex() +
                        " to be zero, which it is not");
      verdict.removeWitnessAttr();
      break;
    }
  }
  return Error::success();
}
