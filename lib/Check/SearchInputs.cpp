//===- SearchInputs.cpp - the few inputs that a search chooses among ------===//

#include "lib/Check/SearchInputs.h"

#include "lib/EVM/Keccak.h"
#include "lib/Witness/Replayer.h"

using namespace llvm;
using namespace vetsc;
using TypeKind = AbiType::Kind;

static constexpr unsigned maxElements = 3;
/// Hashes are above, and all other numbers that a search picks below, 2^this.
static constexpr unsigned hashFloorBits = 200;

SearchClock vetsc::firstClock(Program &program) {
  return {program.pool.word(program.live ? program.live->timestamp
                                         : startTimestamp),
          program.pool.word(program.live ? program.live->number
                                         : startBlockNumber)};
}

/// The addresses that the contract starts with, whose owners may act.
static Terms findKnownAccounts(const Binder &binder) {
  const Facts &facts = binder.facts;
  SmallSetVector<Term, 8> accounts;
  auto add = [&](const Variable &variable, Term value) {
    if (value.isConstant() && value.value() > Cast::Child &&
        variable.bits == addressBits &&
        none_of(facts.program.members, [&](bmg::MemberOp member) {
          return member.getAddress() == value.toWord();
        }))
      accounts.insert(value);
  };
  for (const Effect *write : facts.functions.front().writes)
    add(*write->variable, write->value);
  if (const std::optional<bmg::LiveState> &live = facts.program.live)
    for (const bmg::LiveState::Cell &cell : live->cells)
      add(facts.program.variable(mlir::FlatSymbolRefAttr::get(cell.var)),
          facts.pool.word(live->valueOf(cell)));
  return Terms(accounts.getArrayRef());
}

/// The addresses that linked contracts have, or the first instances get.
static Terms findMemberAccounts(Program &program) {
  constexpr uint64_t numInstances = 3;
  SmallSetVector<Term, 8> accounts;
  for (bmg::MemberOp member : program.members) {
    if (Term address = program.pool.word(member.getAddress());
        program.isMember(address))
      accounts.insert(address);
    if (member.getKind() == bmg::MemberKind::Instances)
      for (uint64_t nonce = 1; nonce < numInstances + program.members.size();
           ++nonce)
        accounts.insert(
            program.pool.word(createdAddress(getWitnessAddress(), nonce)));
  }
  return Terms(accounts.getArrayRef());
}

SearchInputs::SearchInputs(Binder &binder, const Function &function,
                           SearchClock earlier, unsigned numberBits)
    : StepInputs(binder.program),
      parameters(parametersOf(function.transition())), clock(earlier),
      binder(binder), function(function), earlier(earlier),
      numberBits(numberBits), sender(makeCaller()) {
  if (!function.stake.empty())
    preferModest(StepInputs::environment(Opcode::CallValue));
  arguments = makeElements(parameters, parameters.elements.size(), {{0}});
}

Term SearchInputs::member(Cast first, Cast last) {
  return pool.fresh("member", Range::between(first, last));
}

Term SearchInputs::orOneOf(Term term, ArrayRef<Term> constants) {
  for (Term constant : constants)
    term = choose(pool.freshBool("known"), constant, term);
  return term;
}

Term SearchInputs::makeCaller() {
  if (function.isConstructor || &function == binder.trust.initialiser)
    return pool.number(Cast::Deployer);
  Term caller = member(Cast::Deployer, Cast::Refuser);
  preferences.push_back(caller < pool.number(Cast::Refuser));
  if (!binder.trust.isRestricted(function))
    preferences.push_back(caller > pool.number(Cast::Deployer));
  for (Term other : comparedWithCaller(binder.facts, function)) {
    // The constructor may store an address that is written in the code.
    if (const Variable *variable = binder.facts.variableOf(other))
      for (const Site &writer : binder.facts.writersOf(*variable))
        if (Term value = writer.effect->value;
            value.isConstant() && value.value() > Cast::Child)
          other = value;
    if (other.isConstant() && other.value() > Cast::Child)
      caller = choose(pool.freshBool("named"), other, caller);
    // An oracle is both called and a caller.
    else if (binder.facts.variableOf(other) && other.operands().empty() &&
             binder.trust.isCallee(other))
      caller = choose(pool.freshBool("oracle"),
                      member(Cast::FirstOther, Cast::LastOther), caller);
  }
  return orOneOf(caller, findKnownAccounts(binder));
}

Term SearchInputs::makeWord(const AbiType &type) {
  bool setsUp = function.isConstructor || &function == binder.trust.initialiser;
  if (type.kind == TypeKind::Bool)
    return pool.fresh("bool", Range::ofBits(1));
  if (type.kind == TypeKind::FixedBytes)
    return pool.fresh("bytes", Range::ofBits(type.size)) *
           pool.number(powerOfTwo(Word::numBits - type.size));
  if (type.kind == TypeKind::Address) {
    Term address =
        member(setsUp ? Cast::Deployer : Cast::Nobody, Cast::LastOther);
    preferences.push_back(differ(address, pool.number(Cast::Contract)));
    preferences.push_back(asCondition(address) &
                          differ(address, pool.number(Cast::Refuser)));
    return orOneOf(orOneOf(address, findMemberAccounts(program)),
                   findKnownAccounts(binder));
  }
  Range range = Range::ofBits(
      std::min(type.size - (type.kind == TypeKind::Int), numberBits));
  // A contract is deployed with sensible arguments.
  constexpr unsigned enumBits = 8;
  if (setsUp && type.size > enumBits)
    range.low = toInteger(1);
  return preferModest(pool.fresh("number", range));
}

Term SearchInputs::preferModest(Term number) {
  constexpr unsigned etherAmountBits = 72;
  append_values(preferences, number < pool.number(powerOfTwo(etherAmountBits)),
                (pool.zero() < number) & (number <= pool.number(1000)));
  return number;
}

/// The elements lie side by side, from the last step of `position` on.
SearchValue SearchInputs::makeElements(const AbiType &type, size_t count,
                                       const Position &first) {
  SearchValue value;
  Position position = first;
  for (size_t i = 0; i < count; ++i) {
    value.elements.push_back(makeValue(type.element(i), position));
    auto size = static_cast<int32_t>(type.element(i).headWords());
    if (position.path.back() == evm::ArgOp::kIndex)
      position.indices.back() = position.indices.back() + pool.number(size);
    else
      position.path.back() += size;
  }
  return value;
}

SearchValue SearchInputs::makeValue(const AbiType &type,
                                    const Position &position) {
  auto provide = [&](evm::ArgPart part, Term term) {
    words[nameOf(part, position.path)].emplace_back(position.indices, term);
    return term;
  };
  if (type.isWord())
    return {provide(evm::ArgPart::Value, makeWord(type))};
  if (type.isByteString()) {
    Term index = pool.fresh("text", Range::between(0, std::size(texts) - 1));
    Term identity;
    for (auto [number, text] : enumerate(texts)) {
      Term own = pool.word(keccak(text));
      identity = identity
                     ? choose(equal(index, pool.number(number)), own, identity)
                     : own;
    }
    provide(evm::ArgPart::Length, pool.number(texts[0].size()));
    provide(evm::ArgPart::Content, identity);
    return {index};
  }
  Position inner = position;
  if (type.kind == TypeKind::Array) {
    inner.path.push_back(evm::ArgOp::kIndex);
    inner.indices.push_back(pool.zero());
    SearchValue array = makeElements(type, maxElements, inner);
    array.term = provide(evm::ArgPart::Length,
                         pool.fresh("length", Range::between(0, maxElements)));
    return array;
  }
  if (type.isDynamic())
    inner.path.push_back(0);
  constexpr size_t maxFixedElements = 32;
  return makeElements(type,
                      type.kind == TypeKind::Tuple
                          ? type.elements.size()
                          : std::min<size_t>(type.size, maxFixedElements),
                      inner);
}

Term SearchInputs::argument(evm::ArgOp op, ArrayRef<Term> indices) {
  auto found = words.find(nameOf(op.getPart(), op.getPath()));
  if (found == words.end())
    return StepInputs::argument(op, indices);
  Term value;
  for (const auto &[own, term] : reverse(found->second))
    value = value ? choose(equalKeys(pool, own, indices), term, value) : term;
  return wrap(value, op.getBits());
}

Term SearchInputs::advance(Term &latest, Term earlier) {
  if (latest == earlier) {
    constexpr unsigned clockBits = 40;
    latest = pool.fresh("clock",
                        {earlier.range().low, Range::ofBits(clockBits).high});
    constraints.push_back(earlier <= latest);
    constexpr int64_t year = 365 * 24 * 3600L;
    append_values(preferences, latest <= earlier + pool.number(year),
                  latest <= earlier);
  }
  return latest;
}

Term SearchInputs::environment(Opcode opcode) {
  switch (opcode) {
  case Opcode::Caller:
  case Opcode::Origin:
    return sender;
  case Opcode::Address:
    return pool.number(Cast::Contract);
  case Opcode::Timestamp:
    return function.isConstructor ? clock.time
                                  : advance(clock.time, earlier.time);
  case Opcode::Number:
    return function.isConstructor ? clock.number
                                  : advance(clock.number, earlier.number);
  default:
    return fixedEnvironment(opcode);
  }
}

Term SearchInputs::hash(evm::HashOp op, ArrayRef<Term> parts) {
  if (Term folded = foldHash(op, parts))
    return folded;
  Term result = StepInputs::hash(op, parts);
  hashes.push_back({op, Terms(parts), result});
  constraints.push_back(pool.number(powerOfTwo(hashFloorBits)) <= result);
  // A hash has an inverse, so that different parts give different results.
  for (auto [index, part] : enumerate(parts)) {
    const Symbol *inverse = program.function(
        result.symbol()->name + ".part" + Twine(index), {}, Range::all());
    constraints.push_back(equal(pool.apply(inverse, result), part));
  }
  return result;
}

Term SearchInputs::codeSize(Term account) {
  return asNumber(account >= pool.number(Cast::Refuser));
}

Term SearchInputs::accepts(mlir::Operation *op, Term account) {
  return isa<bmg::PayOp>(op) ? differ(account, pool.number(Cast::Refuser))
                             : pool.truth(true);
}

bool SearchInputs::isAddress(mlir::Value answer) {
  return any_of(answer.getUsers(), [](mlir::Operation *user) {
    return isa<evm::AndOp>(user) && any_of(user->getOperands(), [](auto other) {
             const Word *mask = evm::getConstant(other);
             return mask && *mask == Word::lowBits(addressBits);
           });
  });
}

Term SearchInputs::answer(mlir::OpResult result, Term, ArrayRef<Term>) {
  if (result.getResultNumber() == 0)
    return pool.number(Cast::Child);
  switch (program.tokenCalls.lookup(result.getOwner())) {
  case TokenCall::Allowance:
    return pool.word(Word::allOnes());
  case TokenCall::Approval:
    return pool.number(1);
  case TokenCall::GetApproved:
    return self();
  default:
    return isAddress(result) ? member(Cast::Deployer, Cast::LastOther)
                             : pool.fresh("answer", Range::ofBits(etherBits));
  }
}

Term SearchInputs::holder(Term token, Term id) {
  return pool.apply(input("holder", {Origin::Kind::Holder},
                          Range::between(Cast::Deployer, Cast::Contract)),
                    {token, id});
}

Term SearchInputs::isStageable(const Step &step) const {
  auto isAmong = [&](Term account, Cast first, Cast last) {
    return ((pool.number(first) <= account) & (account <= pool.number(last))) |
           (account >= pool.number(Cast::Child));
  };
  Terms parts;
  for (const Effect &payment : step.effectsOf(Effect::Kind::Payment))
    if (isa<bmg::PayOp>(payment.op))
      parts.push_back(
          implies(payment.condition,
                  isAmong(payment.to, Cast::Nobody, Cast::Contract)));
  for (const Effect &call : step.effectsOf(Effect::Kind::Call)) {
    mlir::Value callee = cast<bmg::CallOp>(call.op).getCallee();
    if (!callee || evm::getConstant(callee))
      continue;
    TokenCall kind = program.tokenCalls.lookup(call.op);
    Term fits = kind == TokenCall::None || kind == TokenCall::Approval
                    ? isAmong(call.to, Cast::FirstToken, Cast::LastOther)
                : kind >= TokenCall::MoveItem
                    ? isAmong(call.to, Cast::Collection, Cast::Collection)
                    : isAmong(call.to, Cast::FirstToken, Cast::LastToken);
    parts.push_back(implies(call.condition, fits));
  }
  return allOf(pool, parts);
}
