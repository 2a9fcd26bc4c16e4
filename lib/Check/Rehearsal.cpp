//===- Rehearsal.cpp - runs transactions on the real code, under a monitor ===//

#include "lib/Check/Rehearsal.h"

#include "lib/Check/Staging.h"
#include "lib/Check/Story.h"
#include "lib/Dialect/BMG/Members.h"
#include "lib/EVM/Keccak.h"
#include "lib/Facts/Flows.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;

Rehearsal::Rehearsal(Binder &binder, const Script &script)
    : binder(binder), script(script),
      creationCode(binder.program.constructor
                       ? binder.program.contract.getCreationBytes()
                       : Bytes()),
      isProxy(binder.program.contract->hasAttr(bmg::proxyAttrName)),
      onStep([this](unsigned depth, uint32_t pc, Opcode, ArrayRef<Word> stack) {
        // Behind a proxy, the code that was lifted runs one call down.
        if (watched.empty() || depth != (isProxy && !plays.empty() ? 1 : 0))
          return;
        if (awaited && !stack.empty())
          results[*awaited] = stack.back();
        awaited = watched.contains(pc) ? std::optional(pc) : std::nullopt;
      }),
      replayer(creationCode, {.keepPreimages = true, .onStep = onStep}) {
  for (const Scene &scene : script.scenes)
    replayer.fund(scene.step.from);
}

void Rehearsal::provide(const Holding &holding, const WitnessStep &next) {
  TokenStandard standard =
      holding.isItem ? TokenStandard::Erc721 : TokenStandard::Erc20;
  Word held = ask(replayer.world(), holding.token,
                  holdingCall(standard, holding.holder, holding.what));
  if (holding.isItem ? held == holding.holder : held >= holding.what)
    return;
  WitnessStep step = {.from = "deployer",
                      .to = script.nameOf(holding.token),
                      .timestamp = next.timestamp,
                      .number = next.number};
  std::string receiver = holding.holder == replayer.contract()
                             ? "the contract"
                             : script.nameOf(holding.holder);
  if (!holding.isItem) {
    step.data = mintCall(standard, holding.holder, {}, holding.what - held);
    step.story = receiver + " gets " + (holding.what - held).toDecimal() +
                 " of " + *step.to;
  } else if (held.isZero()) {
    step.data = mintCall(standard, holding.holder, holding.what, 1);
    step.story = receiver + " gets item " + holding.what.toDecimal();
  } else {
    // Nobody but the contract can move what the contract holds.
    if (held == replayer.contract())
      return;
    step.from = script.nameOf(held);
    appendWord(step.data, selectorOf("transferFrom(address,address,uint256)"),
               4);
    for (const Word &word : {held, holding.holder, holding.what})
      appendWord(step.data, word);
    step.story = step.from + " hands item " + holding.what.toDecimal() +
                 " to " + receiver;
  }
  if (std::optional<ReplayedStep> ran = expectedToOptional(replayer.run(step)))
    step.reverts = !ran->receipt.succeeded();
  steps.push_back(std::move(step));
}

/// A string that was hashed, alone or before a slot, may come back as a key.
static void learnStrings(KnownStrings &strings, const Receipt &receipt) {
  for (const auto &[hash, input] : receipt.preimages) {
    strings.try_emplace(hash, input);
    if (input.size() > Word::numBytes) {
      BytesRef key = BytesRef(input).drop_back(Word::numBytes);
      strings.try_emplace(keccak(key), key.vec());
    }
  }
}

std::optional<ReplayedStep> Rehearsal::runAll(ArrayRef<WitnessStep> parts) {
  std::optional<ReplayedStep> whole =
      expectedToOptional(replayer.run(parts[0]));
  watched.clear();
  if (!whole || !whole->receipt.succeeded())
    return std::nullopt;
  for (const WitnessStep &part : parts.drop_front()) {
    std::optional<ReplayedStep> ran = expectedToOptional(replayer.run(part));
    if (!ran || !ran->receipt.succeeded())
      return std::nullopt;
    whole->after = ran->after;
    append_range(whole->receipt.preimages, ran->receipt.preimages);
    append_range(whole->receipt.calls, ran->receipt.calls);
  }
  return whole;
}

bool Rehearsal::play(const Scene &scene) {
  Replayer checkpoint = replayer;
  size_t numSteps = steps.size();
  if (!plays.empty())
    for (const Holding &holding : scene.holdings)
      provide(holding, scene.step);
  bmg::TransitionOp transition = scene.function->transition();
  watched = unmodelledIn(transition);
  results.clear();
  Staging staging = stage(binder.program, script, scene);
  if (plays.size() == 1)
    staging.steps[0].code.insert(pendingCode.begin(), pendingCode.end());
  std::optional<ReplayedStep> ran = runAll(staging.steps);
  if (ran) {
    learnStrings(strings, ran->receipt);
    State earlier = plays.empty() ? State::initial(binder.program)
                                  : plays.back().step.after;
    Transaction transaction = {
        addressOf(scene.step.from),
        plays.empty() ? std::nullopt : std::optional(replayer.contract()),
        scene.step.value, scene.step.data};
    Played &play = plays.emplace_back(Played{
        &scene, {transaction, std::move(*ran), replayer.contract(), results}});
    if (std::optional<Step> step = readRealStep(binder.program, transition,
                                                play.run, earlier, strings)) {
      play.step = std::move(*step);
      play.index = steps.size();
      append_range(steps, staging.steps);
      if (plays.size() == 1)
        pendingCode = std::move(staging.pendingCode);
      return true;
    }
    misread.push_back(std::move(play));
    plays.pop_back();
  }
  replayer = checkpoint;
  steps.resize(numSteps);
  return false;
}

bool Rehearsal::reaches(Monitor &monitor, const Goal &goal,
                        Subjects subjects) const {
  History history = monitor.resume(plays.front().step, subjects);
  for (const Played &play : drop_begin(plays)) {
    Observation seen =
        monitor.observe(*play.scene->function, play.step, history, subjects);
    if (&play == &plays.back())
      return seen.breaches.contains(&goal) && seen.breaches.at(&goal).isTrue();
    if (seen.isOrdinary.isFalse())
      return false;
    history = seen.after;
  }
  return false;
}

SmallVector<LotKeys, 1> Rehearsal::lastLots(Binding &binding) const {
  for (const Played &play : reverse(plays))
    if (auto lots = lotsOf(binding, *play.scene->function, play.step);
        !lots.empty())
      return lots;
  return {{binding.pool.zero(), binding.pool.zero()}};
}

void vetsc::claimEffects(WitnessStep &step, const RealRun &run,
                         const Script &script) {
  constexpr size_t maxSlots = 4;
  const Receipt &receipt = run.replayed.receipt;
  for (const Transfer &transfer : receipt.transfers)
    for (const Address &account : {transfer.from, transfer.to})
      if (account != run.contract)
        step.gains[script.nameOf(account)] = run.replayed.gain(account);
  if (is_contained(receipt.destroyed, run.contract))
    return;
  for (const StorageWrite &write : receipt.writes) {
    Word now = run.replayed.after.load(run.contract, write.slot);
    if (write.account == run.contract && step.storage.size() < maxSlots &&
        now != run.replayed.before.load(run.contract, write.slot))
      step.storage[write.slot] = now;
  }
}

/// A step that shows the tokens which the last one paid, if it did nothing
/// else.
std::optional<WitnessStep> Rehearsal::askHolding() const {
  const Played &last = plays.back();
  WitnessStep claims;
  claimEffects(claims, last.run, script);
  if (!claims.gains.empty() || !claims.storage.empty())
    return std::nullopt;
  for (const Effect &payment : reverse(last.step.effects)) {
    if (payment.kind != Effect::Kind::Payment || !payment.condition.isTrue() ||
        !payment.asset.isConstant() || payment.asset.isZero() ||
        !payment.to.isConstant())
      continue;
    Address token = payment.asset.toWord(), payee = payment.to.toWord();
    WitnessStep step = {.from = "deployer",
                        .to = script.nameOf(token),
                        .data = holdingCall(TokenStandard::Erc20, payee, {})};
    Word held = ask(replayer.world(), token, step.data);
    if (held.isZero())
      continue;
    appendWord(step.returns.emplace(), held);
    step.story =
        (payee == last.run.contract ? "the contract" : script.nameOf(payee)) +
        " now has " + held.toDecimal() + " of " + *step.to;
    return step;
  }
  return std::nullopt;
}

Witness Rehearsal::finish() const {
  std::vector<WitnessStep> all = steps;
  Word time = firstClock(binder.program).time.toWord();
  for (const Played &play : plays) {
    const BlockHeader &block = play.run.replayed.block;
    all[play.index].story = tellStep(binder, script, *play.scene, play.step,
                                     block.timestamp - time);
    time = block.timestamp;
  }
  for (const Played &play : reverse(drop_begin(plays))) {
    WitnessStep &step = all[play.index];
    claimEffects(step, play.run, script);
    if (!step.gains.empty() || !step.storage.empty())
      break;
  }
  if (std::optional<WitnessStep> question = askHolding())
    all.push_back(std::move(*question));
  return {all.front(), {all.begin() + 1, all.end()}};
}

static std::optional<Witness> attempt(Monitor &monitor, const Goal &goal,
                                      const Script &script) {
  Rehearsal rehearsal(monitor.binder, script);
  for (const Scene &scene : script.scenes)
    if (!rehearsal.play(scene) &&
        (&scene == &script.scenes.front() || &scene == &script.scenes.back()))
      return std::nullopt;
  Term account = monitor.binding.pool.word(script.account);
  for (const LotKeys &lot : rehearsal.lastLots(monitor.binding))
    if (rehearsal.reaches(monitor, goal, {lot, account})) {
      // What is reported is what was replayed, from its first step to its last.
      Witness witness = rehearsal.finish();
      Program &program = monitor.binder.program;
      Bytes code =
          program.constructor ? program.contract.getCreationBytes() : Bytes();
      if (expectedToOptional(replay(code, witness)))
        return witness;
    }
  return std::nullopt;
}

std::optional<Witness> vetsc::confirm(Monitor &monitor, const Goal &goal,
                                      Script script) {
  const Facts &facts = monitor.binding.facts;
  auto firstLucky = find_if(script.scenes, [&](const Scene &scene) {
    return any_of(scene.function->symbols,
                  [&](Term term) { return isChance(facts, term); }) ||
           any_of(scene.function->comparisons, [&](Term comparison) {
             return anySubterm(
                 comparison, [&](Term term) { return isChance(facts, term); });
           });
  });
  // The solver takes a hash to be whatever suits it, so try some blocks.
  constexpr unsigned maxBlocks = 32;
  for (unsigned i = 0; i < maxBlocks; ++i) {
    if (std::optional<Witness> witness = attempt(monitor, goal, script))
      return witness;
    if (firstLucky == script.scenes.end())
      break;
    for (Scene &scene : make_range(firstLucky, script.scenes.end())) {
      scene.step.prevRandao = i + 1;
      scene.step.timestamp = scene.step.timestamp.value_or(0) + i % 2;
      scene.step.number = scene.step.number.value_or(0) + i % 2;
    }
  }
  return std::nullopt;
}
