//===- Improviser.cpp - makes up transactions at random -------------------===//

#include "lib/Check/Improviser.h"

#include "lib/Dialect/BMG/Parameters.h"
#include "lib/EVM/Keccak.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;
using TypeKind = AbiType::Kind;

constexpr StringLiteral people[] = {"deployer", "alice", "bob", "carol"};
constexpr StringLiteral contracts[] = {"token", "token2", "collection",
                                       "service", "refuser"};
/// A whole run then stays within the ether and tokens that proofs allow for.
constexpr unsigned moneyBits = etherBits - 12;

static bool looksLikeAddress(const Word &word) {
  return word.activeBits() > etherBits + 32 &&
         word.activeBits() <= addressBits && word != Word::lowBits(addressBits);
}

Improviser::Improviser(Binder &binder) : binder(binder) {
  for (StringRef name : concat<const StringLiteral>(people, contracts))
    blank.names[addressOf(name)] = name;

  std::set<Word> found = {1, 100};
  binder.program.contract.walk([&](mlir::Operation *op) {
    for (mlir::Value operand : op->getOperands())
      if (const Word *constant = evm::getConstant(operand))
        found.insert(*constant);
    if (!isa<bmg::CallOp>(op))
      return;
    TokenCall kind = binder.program.tokenCalls.lookup(op);
    if (kind != TokenCall::Approval)
      (kind == TokenCall::None      ? usesServices
       : kind < TokenCall::MoveItem ? usesCoins
                                    : usesItems) = true;
  });
  for (const Word &constant : found)
    if (looksLikeAddress(constant))
      fixedAccounts.push_back(blank.nameOf(constant));
    else if (constant.activeBits() <= moneyBits)
      constants.push_back(constant);
}

Word Improviser::pickNumber() {
  Word base = recent.empty() || !below(3) ? pick(constants) : pick(recent);
  switch (below(12)) {
  case 0:
    return base + 1;
  case 1:
    return base.isZero() ? base : base - 1;
  case 2:
    return base * (2 + below(3));
  case 3:
    return base + pick(constants);
  case 4:
  case 5:
    return below(4);
  case 6:
    return below(1000);
  default:
    return base;
  }
}

/// Often a price that the code states, or what was accepted before.
Word Improviser::pickPayment(const Function &function) {
  if (const SetVector<Word> &earlier = accepted[&function];
      !earlier.empty() && !below(3))
    return pick(earlier);
  Term comparison =
      function.comparisons.empty() ? Term() : pick(function.comparisons);
  if (comparison && contains(comparison, function.shape.callValue()))
    for (Term side : comparison.operands())
      if (side.isConstant())
        return side.toWord() + !below(4);
  return pickNumber();
}

Word Improviser::pickWord(const AbiType &type, bool isDeployment) {
  if (type.kind == TypeKind::Bool)
    return below(2);
  if (type.kind == TypeKind::Address) {
    bool usesContracts = usesCoins || usesItems || usesServices;
    if (!isDeployment && !below(24))
      return {};
    return addressOf(below(usesContracts ? 2 : 12) ? pick(people)
                                                   : pick(contracts));
  }
  // The hash of a small number may be a commitment that a later call opens.
  if (type.kind == TypeKind::FixedBytes) {
    Bytes secret;
    appendWord(secret, below(3));
    return type.size == Word::numBits && below(2)
               ? keccak(secret)
               : Word(below(3)) << (Word::numBits - type.size);
  }
  Word number = !below(8)                   ? block.timestamp + pickNumber()
                : !isDeployment && below(2) ? Word(below(2) + !below(4))
                                            : pickNumber();
  if (!isDeployment && !below(40))
    number = Word::allOnes() - below(3);
  number = number & Word::lowBits(type.size - (type.kind == TypeKind::Int));
  // A contract is deployed with sensible arguments.
  return isDeployment && type.size > CHAR_BIT && number.isZero() ? 1 : number;
}

AbiValue Improviser::pickValue(const AbiType &type, bool isDeployment) {
  AbiValue value;
  if (type.isWord()) {
    value.word = pickWord(type, isDeployment);
  } else if (type.isByteString()) {
    append_range(value.bytes, SearchInputs::texts[below(2)]);
  } else {
    constexpr size_t maxElements = 32;
    size_t count = type.kind == TypeKind::Tuple ? type.elements.size()
                   : type.kind == TypeKind::Array
                       ? 2 + !below(4) - !below(4)
                       : std::min<size_t>(type.size, maxElements);
    for (size_t i = 0; i < count; ++i)
      value.elements.push_back(pickValue(type.element(i), isDeployment));
  }
  return value;
}

/// Mostly no later, and else near a moment that the run has met.
Word Improviser::pickLater(const Word &present) {
  constexpr uint64_t tenYears = 10 * 365 * 86400;
  Word moment = below(5) ? present : pickNumber();
  if (moment < present)
    moment = moment + present;
  return moment - present < tenYears ? moment : present;
}

Stub Improviser::makeService() {
  Bytes answer;
  Word word = below(4) ? Word(1 + below(3)) : pickNumber();
  for (unsigned i = 0; i < 12; ++i)
    appendWord(answer, word);
  return {{}, answer};
}

Scene Improviser::makeScene(const Function &function, StringRef from) {
  bmg::TransitionOp transition = function.transition();
  AbiType parameters = parametersOf(transition);
  AbiValue arguments = pickValue(parameters, function.isConstructor);
  for (const AbiValue &argument : arguments.elements)
    if (argument.word.activeBits() <= moneyBits)
      recent.push_back(argument.word);

  Scene scene = {&function, {.from = from.str()}};
  scene.values = arguments;
  scene.step.data = encodeCall(function, parameters, arguments);
  scene.arguments =
      formatAbiValue(parameters, arguments,
                     [&](const Word &word) { return blank.nameOf(word); });
  if (!function.shape.callValue().isZero())
    scene.step.value = pickPayment(function) & Word::lowBits(moneyBits);
  return scene;
}

Scene Improviser::makeDeployment() {
  recent.clear();
  block = {startTimestamp, startBlockNumber};
  Scene scene = makeScene(binder.facts.functions.front(), "deployer");
  WitnessStep &step = scene.step;
  step.timestamp = block.timestamp;
  step.number = block.number;
  step.stubs = {{"refuser", {}}, {"service", makeService()}};
  if (usesCoins)
    step.code["token"] = step.code["token2"] = tokenCode(TokenStandard::Erc20);
  if (usesItems)
    step.code["collection"] = tokenCode(TokenStandard::Erc721);
  for (const std::string &account : fixedAccounts)
    if (!step.code.empty() && (!usesServices || below(2)))
      step.code[account] =
          std::next(step.code.begin(), below(step.code.size()))->second;
    else
      step.stubs[account] = makeService();
  return scene;
}

void Improviser::recall(const Rehearsal &rehearsal) {
  const RealRun &last = rehearsal.played().back().run;
  block = last.replayed.block;
  accepted[rehearsal.played().back().scene->function].insert(
      last.transaction.value);
  recent = {last.replayed.after.balance(last.contract)};
  for (const Rehearsal::Played &play : rehearsal.played())
    for (const Effect &effect : play.step.effects)
      if (is_contained({Effect::Kind::Store, Effect::Kind::Payment},
                       effect.kind) &&
          effect.value.isConstant() && !effect.value.isZero() &&
          effect.value.toWord().activeBits() <= moneyBits)
        recent.push_back(effect.value.toWord());
}

/// Each token that the caller might need, and some for the contract.
void Improviser::handOutTokens(Scene &scene, const Rehearsal &rehearsal) {
  Address caller = addressOf(scene.step.from);
  const Rehearsal::Played &deployment = rehearsal.played().front();
  for (const auto &[name, code] : deployment.scene->step.code) {
    Address token = addressOf(name);
    if (code == tokenCode(TokenStandard::Erc721)) {
      if (!below(3))
        scene.holdings.push_back({token, caller, true, below(3)});
      continue;
    }
    scene.holdings.push_back({token, caller, false, Word::lowBits(moneyBits)});
    if (!below(4))
      scene.holdings.push_back({token, deployment.run.contract, false,
                                pickNumber() & Word::lowBits(moneyBits)});
  }
}

bool Improviser::callsTokens(const Function &function) const {
  return any_of(
      function.shape.effectsOf(Effect::Kind::Call), [&](const Effect &call) {
        return binder.program.tokenCalls.lookup(call.op) != TokenCall::None;
      });
}

StringRef Improviser::pickCaller(const Rehearsal &rehearsal) {
  if (below(2))
    return rehearsal.played()[below(rehearsal.played().size())]
        .scene->step.from;
  if (!below(4) && usesServices)
    return "service";
  if (!below(4) && !fixedAccounts.empty())
    return fixedAccounts[below(fixedAccounts.size())];
  return below(12) ? pick(people) : StringLiteral("refuser");
}

Scene Improviser::makeTransaction(const Rehearsal &rehearsal) {
  recall(rehearsal);
  Word time = pickLater(block.timestamp), number = pickLater(block.number);
  number = std::max(number, block.number + (time > block.timestamp));
  time = std::max(time, block.timestamp + (number > block.number));
  block = {time, number};

  const std::deque<Function> &functions = binder.facts.functions;
  const std::deque<Rehearsal::Played> &plays = rehearsal.played();
  Scene scene = makeScene(functions[1 + below(functions.size() - 1)],
                          pickCaller(rehearsal));
  // Many faults show when a step is repeated, by the same caller or another.
  if (plays.size() > 1 && !below(5)) {
    std::string other = scene.step.from;
    scene =
        *plays[plays.size() - 1 - below(std::min<size_t>(plays.size() - 1, 3))]
             .scene;
    scene.holdings.clear();
    if (below(2))
      scene.step.from = other;
  }
  scene.step.timestamp = time;
  scene.step.number = number;
  scene.step.prevRandao = number;
  if (!scene.function->calls.empty() && below(2))
    scene.step.stubs["service"] = makeService();
  if (callsTokens(*scene.function))
    handOutTokens(scene, rehearsal);
  return scene;
}
