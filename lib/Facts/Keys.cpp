//===- Keys.cpp - which keys name the same kind of thing ------------------===//

#include "lib/Facts/Keys.h"

#include "lib/Solver/Rewriter.h"

using namespace llvm;
using namespace vetsc;

/// The fields of one record share the positions that lead to the record.
void KeyDomains::numberPositions(const Program &program) {
  StringMap<unsigned> numbers;
  for (const Variable &variable : program.variables) {
    SmallVector<unsigned, 2> &own = positions.emplace_back();
    std::string path =
        variable.op ? variable.op.getSlot().toHex() : variable.name;
    if (variable.member)
      path += variable.member.getName();
    for (unsigned i = 0; i < variable.numKeys; ++i) {
      path += "[]";
      own.push_back(
          numbers.try_emplace(path, numbers.size() + 1).first->second);
      if (variable.op)
        path += std::to_string(variable.op.getStep(i).getOffset());
    }
  }
  classes.grow(numbers.size() + 1);
}

KeyDomains::KeyDomains(const Facts &facts) {
  numberPositions(facts.program);
  SmallVector<unsigned> addresses = {accounts};
  for (const Function &function : facts.functions) {
    DenseMap<Term, unsigned> firstFed = {{facts.caller, accounts}};
    for (const Effect &access : function.shape.effects) {
      if (!access.variable || !access.variable->op)
        continue;
      for (auto [key, position] :
           zip_equal(access.keys, positions[access.variable->index])) {
        if (key.isConstant() || key == facts.self)
          continue;
        classes.join(firstFed.try_emplace(key, position).first->second,
                     position);
        if (key.range().high.getActiveBits() == addressBits)
          addresses.push_back(position);
      }
    }
  }
  for (unsigned position : addresses)
    addressDomains.insert(classes.findLeader(position));
  // The contracts that a factory creates are lots, and no users' accounts.
  for (const Variable &variable : facts.program.variables)
    if (variable.is(bmg::Place::Exists) && of(variable, 0) != accounts)
      addressDomains.erase(of(variable, 0));
}

bool Focus::chooseLots(const Function &function, const Effect &access,
                       Term only) {
  for (auto [position, key] : enumerate(access.keys)) {
    unsigned domain = domains.of(*access.variable, position);
    bool canBe = access.variable->op && domain != KeyDomains::accounts &&
                 !key.isConstant() && !contains(key, facts.caller) &&
                 !findCounter(function, key) && !is_contained(lots, domain);
    // A second key is the caller's choice too, and no index that the code
    // finds.
    if (canBe && (!only || key == only) && lots.size() < lot.size() &&
        (lots.empty() || facts.is(key, Origin::Kind::Argument)))
      lots.push_back(domain);
  }
  return hasLots();
}

Term Focus::lotKeyAt(const Variable &variable, unsigned position) const {
  for (auto [domain, key] : zip(lots, lot))
    if (domain == domains.of(variable, position))
      return key;
  return {};
}

SmallVector<LotAccess, 2> Focus::findLotKeys(const Function &function) const {
  auto find = [&](unsigned level) -> std::optional<LotAccess> {
    for (bool inLoop : {false, true})
      for (const Effect *access :
           concat<const Effect *const>(function.writes, function.reads))
        for (unsigned i = 0; i < access->keys.size(); ++i)
          if (access->inLoop == inLoop &&
              lotKeyAt(*access->variable, i) == lot[level])
            return LotAccess{access, i, level};
    return std::nullopt;
  };
  SmallVector<LotAccess, 2> found;
  for (unsigned level = 0; level < lots.size(); ++level)
    if (std::optional<LotAccess> access = find(level))
      found.push_back(*access);
  return found;
}

Term Focus::generalise(Term term) const {
  auto isGeneral = [&](Term candidate) {
    return !anySubterm(candidate, [&](Term part) {
      return part.symbol() && !is_contained(lot, part) && part != account &&
             part != facts.self && !facts.isClock(part) &&
             !facts.variableOf(part) && !facts.is(part, Origin::Kind::Holder);
    });
  };
  Rewriter rewriter([&](const Symbol *symbol, ArrayRef<Term> operands) {
    const Variable *variable = facts.program.originOf(symbol).variable;
    if (!variable || !variable->op)
      return Term();
    Terms keys(operands);
    for (auto [position, key] : enumerate(keys))
      if (isLot(*variable, position))
        key = lotKeyAt(*variable, position);
      else if (isAccount(*variable, position) && !isGeneral(key))
        key = account;
    return facts.pool.apply(symbol, keys);
  });
  Term general = rewriter.replace(facts.caller, account)(term);
  return isGeneral(general) ? general : Term();
}

Term Focus::generalise(const Function &function, const Effect &write) const {
  Terms keys = write.keys;
  for (Term &key : keys)
    if (findCounter(function, key))
      key = key - facts.pool.number(1);
  return generalise(facts.state.read(*write.variable, keys));
}

Term Focus::cellOf(const Variable &variable) const {
  Terms keys;
  for (unsigned i = 0; i < variable.numKeys; ++i) {
    Term key = isLot(variable, i)       ? lotKeyAt(variable, i)
               : isAccount(variable, i) ? account
                                        : Term();
    if (!key || is_contained(keys, key))
      return {};
    keys.push_back(key);
  }
  return facts.state.read(variable, keys);
}
