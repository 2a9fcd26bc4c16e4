//===- Program.cpp - a contract's BMG, indexed for execution --------------===//

#include "lib/Symbolic/Program.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/Dialect/BMG/Variables.h"

using namespace llvm;
using namespace vetsc;

static bool changesSomething(bmg::TransitionOp transition) {
  if (transition.getMutability() == evm::Mutability::Payable)
    return true;
  auto visit = [](mlir::Operation *op) {
    auto call = dyn_cast<bmg::CallOp>(op);
    bool changes = call ? call.getKind() != bmg::CallKind::Static
                        : isa<bmg::Predicated>(op) &&
                              !isa<bmg::RequireOp, bmg::LoopOp>(op);
    return changes ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
  };
  return transition.walk(visit).wasInterrupted();
}

Program::Program(evm::ContractOp contract)
    : contract(contract), tokenCalls(contract),
      live(bmg::LiveState::of(contract)) {
  append_range(members, contract.getOps<bmg::MemberOp>());
  for (auto var : contract.getOps<bmg::VarOp>())
    variablesByName[var.getSymNameAttr()] =
        add(var, var.getSymName(), var.getNumKeys(), var.getBits());
  ether = add({}, "ether", 0, etherBits);
  received = add({}, "received", 0, etherBits);
  tokens = add({}, "tokens", 1, Word::numBits);
  custody = add({}, "custody", 2, 1);
  destroyed = add({}, "destroyed", 0, 1);

  for (auto transition : contract.getOps<bmg::TransitionOp>())
    if (transition.getKind() == evm::EntryKind::Constructor)
      constructor = transition;
    else if (changesSomething(transition))
      transitions.push_back(transition);
}

const Variable *Program::add(bmg::VarOp op, StringRef name, unsigned numKeys,
                             unsigned bits) {
  unsigned index = variables.size();
  Term initial = pool.word(op ? bmg::getInitialValue(op.getKind()) : Word());
  return &variables.emplace_back(
      Variable{op, index, name.str(), numKeys, bits, Range::ofBits(bits),
               initial, op && !members.empty() ? bmg::getMember(op) : nullptr});
}

bool Program::isMember(Term account) const {
  return account.isConstant() && any_of(members, [&](bmg::MemberOp member) {
           return member.getKind() != bmg::MemberKind::Code &&
                  member.getKind() != bmg::MemberKind::Instances &&
                  member.getAddress() == account.toWord();
         });
}

const Variable *Program::findVariable(StringRef name) const {
  for (const Variable &candidate : variables)
    if (candidate.name == name)
      return &candidate;
  return nullptr;
}

const Symbol *Program::declare(const Origin &origin, const Twine &name,
                               Range range) {
  const Symbol *symbol = pool.declare(name, std::move(range));
  origins[symbol] = origin;
  return symbol;
}

const Symbol *Program::function(const Twine &name, const Origin &origin,
                                Range range) {
  const Symbol *&symbol = functions[name.str()];
  if (!symbol)
    symbol = declare(origin, name, std::move(range));
  return symbol;
}

const Origin &Program::originOf(const Symbol *symbol) const {
  static const Origin other;
  auto found = origins.find(symbol);
  return found == origins.end() ? other : found->second;
}
