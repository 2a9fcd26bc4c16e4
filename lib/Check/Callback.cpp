//===- Callback.cpp - stages a payee that calls back in -------------------===//

#include "lib/Check/Callback.h"

#include "lib/Bind/RoleText.h"
#include "lib/Check/Rehearsal.h"
#include "lib/Check/Staging.h"
#include "lib/Dialect/BMG/Members.h"
#include "lib/Dialect/BMG/Variables.h"
#include "lib/EVM/Assembler.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;

static constexpr StringLiteral accomplice = "mallory";

/// Code that makes `call` when it is first called, and then answers with the
/// selector that it was given, as a token's hook must.
static Bytes assemblePayee(const Address &target, const WitnessStep &call) {
  constexpr unsigned labelBytes = 2, selectorBytes = 4;
  auto assemble = [&](size_t done, size_t data) {
    Assembler code;
    code.op(Opcode::TLoad, {0}).push(done, labelBytes).op(Opcode::JumpI);
    code.op(Opcode::TStore, {0, 1});
    code.push(call.data.size())
        .push(data, labelBytes)
        .op(Opcode::CodeCopy, {32});
    for (const Word &operand :
         {Word(), Word(), Word(call.data.size()), Word(32), call.value, target})
      code.push(operand);
    code.op(Opcode::Gas).op(Opcode::Call);
    return code;
  };
  Assembler answer;
  answer.op(Opcode::JumpDest).op(Opcode::CallDataCopy, {0, 0, selectorBytes});
  answer.op(Opcode::Return, {0, Word::numBytes});
  size_t done = assemble(0, 0).size();
  return assemble(done, done + answer.size())
      .append(answer.bytes())
      .append(call.data)
      .bytes();
}

namespace {
class Stager {
public:
  Stager(Binding &binding, const Script &script, const Rehearsal &rehearsal,
         const Effect &paid);

  std::optional<Witness> attempt(const Function &inner);

private:
  SmallVector<Scene, 3> improvise(const Function &inner) const;
  /// What the contract has given away or owes after `steps`, of which any but
  /// the last witness step may fail. The scale has an arbitrary zero.
  std::optional<Word> lossAfter(ArrayRef<WitnessStep> steps,
                                ReplayedStep *first = nullptr) const;
  Word measure(const World &world) const;

  const Program &program;
  const Script &script;
  Address payee;
  Word amount;
  /// All but the last step, which is `outer`, and the chain after them.
  Witness witness;
  WitnessStep outer;
  Bytes creation;
  Replayer replayer;
  SmallVector<const Variable *> ledgers;
  /// The accounts and the lots that ledgers are read at.
  SmallSetVector<Word, 8> keys;
  SmallSetVector<Address, 2> purses, tokens;
};
} // namespace

Stager::Stager(Binding &binding, const Script &script,
               const Rehearsal &rehearsal, const Effect &paid)
    : program(binding.binder.program), script(script), payee(paid.to.toWord()),
      amount(paid.value && paid.value.isConstant() ? paid.value.toWord() : 1),
      witness(rehearsal.finish()),
      creation(program.constructor ? program.contract.getCreationBytes()
                                   : Bytes()),
      replayer(creation) {
  for (WitnessStep &step : witness.steps)
    step.gains.clear(), step.storage.clear();
  outer = witness.steps.back();
  witness.steps.pop_back();
  replayer.fund(script.nameOf(payee));
  for (const WitnessStep &step :
       concat<const WitnessStep>(ArrayRef(witness.deploy), witness.steps))
    consumeError(replayer.run(step).takeError());

  if (Expected<ExprRef> name = parseSpecExpression("ledger", "call.reentry"))
    for (Term place : termsOf(binding.evaluate(**name)))
      if (const Variable *ledger = binding.facts.variableOf(place);
          ledger && !ledger->member && !is_contained(ledgers, ledger))
        ledgers.push_back(ledger);
  keys.insert_range(make_first_range(script.names));
  keys.insert(addressOf(accomplice));
  for (const LotKeys &lot : rehearsal.lastLots(binding))
    keys.insert(lot[0].toWord());
  purses.insert_range(
      findInsiders(program, replayer.world(), replayer.contract()));
  for (const Effect &payment :
       rehearsal.played().back().step.effectsOf(Effect::Kind::Payment))
    if (payment.asset.isConstant() && !payment.asset.isZero())
      tokens.insert(payment.asset.toWord());
}

Word Stager::measure(const World &world) const {
  Word loss = Word(1) << (Word::numBits - 2);
  for (const Address &purse : purses) {
    loss = loss - world.balance(purse);
    for (const Address &token : tokens)
      loss = loss -
             ask(world, token, holdingCall(TokenStandard::Erc20, purse, {}));
  }
  auto owed = [&](const Variable &ledger, ArrayRef<Word> at) {
    return bmg::readVariable(
        ledger.op, at, [](const Word &) { return Bytes(); },
        [&](const Word &slot) {
          return world.load(replayer.contract(), slot);
        });
  };
  for (const Variable *ledger : ledgers)
    for (const Word &key : keys) {
      if (ledger->numKeys == 1)
        loss += owed(*ledger, key);
      for (const Word &second : keys)
        if (ledger->numKeys == 2)
          loss += owed(*ledger, {key, second});
    }
  return loss;
}

std::optional<Word> Stager::lossAfter(ArrayRef<WitnessStep> steps,
                                      ReplayedStep *first) const {
  Replayer copy = replayer;
  for (const WitnessStep &step : steps) {
    std::optional<ReplayedStep> ran = expectedToOptional(copy.run(step));
    if (!ran)
      return std::nullopt;
    if (first)
      *std::exchange(first, nullptr) = std::move(*ran);
  }
  return measure(copy.world());
}

/// Calls of `inner` that are worth trying: as it was last called, and with the
/// amount just paid or the lot for each number.
SmallVector<Scene, 3> Stager::improvise(const Function &inner) const {
  SmallVector<Scene, 3> scenes;
  for (const Scene &scene : reverse(script.scenes))
    if (scene.function == &inner && scenes.empty())
      scenes.push_back({&inner,
                        {.data = scene.step.data, .value = scene.step.value},
                        scene.arguments,
                        {},
                        scene.values});
  AbiType parameters = parametersOf(inner.transition());
  for (const Word &number : {amount, keys.back()}) {
    Scene &scene = scenes.emplace_back(&inner);
    for (const AbiType &type : parameters.elements)
      scene.values.elements.push_back({type.kind == AbiType::Kind::Address
                                           ? addressOf(accomplice)
                                           : number});
    scene.step.data = encodeCall(inner, parameters, scene.values);
    scene.arguments =
        formatAbiValue(parameters, scene.values,
                       [](const Word &) { return accomplice.str(); });
  }
  return scenes;
}

std::optional<Witness> Stager::attempt(const Function &inner) {
  std::string name = script.nameOf(payee);
  for (const Scene &scene : improvise(inner)) {
    WitnessStep call = stage(program, script, scene).steps.front();
    call.from = name;
    call.timestamp = outer.timestamp;
    call.number = outer.number;
    call.prevRandao = outer.prevRandao;
    WitnessStep nested = outer;
    nested.code[name] = assemblePayee(
        call.to ? addressOf(*call.to) : replayer.contract(), call);
    ReplayedStep ran;
    std::optional<Word> loss = lossAfter(nested, &ran);
    std::optional<Word> early = lossAfter({call, outer});
    std::optional<Word> late = lossAfter({outer, call});
    if (!loss || !early || !late || !ran.receipt.succeeded() ||
        *loss <= std::max(*early, *late))
      continue;

    nested.story = StringRef(nested.story).split(';').first.str() + "; " +
                   name + " is a contract, and calls " +
                   displayName(inner.transition()) + scene.arguments +
                   " while being paid, which costs the contract " +
                   (*loss - std::max(*early, *late)).toDecimal() + " more";
    claimEffects(
        nested,
        {Transaction(), ran, replayer.contract(), DenseMap<uint32_t, Word>()},
        script);
    Witness whole = witness;
    whole.steps.push_back(std::move(nested));
    if (expectedToOptional(replay(creation, whole)))
      return whole;
  }
  return std::nullopt;
}

/// Whether `function` could tell that its caller is a contract.
static bool tellsContractsApart(const Function &function) {
  return function.transition() &&
         function.transition()
             .walk([](mlir::Operation *op) {
               auto env = dyn_cast<evm::EnvOp>(op);
               auto size = dyn_cast<bmg::CodeSizeOp>(op);
               if (size)
                 env = size.getAccount().getDefiningOp<evm::EnvOp>();
               return env && env.getOpcode() ==
                                  (size ? Opcode::Caller : Opcode::Origin)
                          ? mlir::WalkResult::interrupt()
                          : mlir::WalkResult::advance();
             })
             .wasInterrupted();
}

std::optional<Witness> vetsc::callBack(Binding &binding, const Script &script,
                                       const Effect &out,
                                       ArrayRef<const Function *> intruders) {
  Rehearsal rehearsal(binding.binder, script);
  for (const Scene &scene : script.scenes)
    if (!rehearsal.play(scene))
      return std::nullopt;
  for (const Effect &paid : rehearsal.played().back().step.effects) {
    if (paid.op != out.op || paid.kind != out.kind ||
        !paid.condition.isTrue() || !paid.to.isConstant())
      continue;
    // The payee sends its own steps, which a real contract could not.
    auto isUnfair = [&](const Scene &scene) {
      return addressOf(scene.step.from) == paid.to.toWord() &&
             tellsContractsApart(*scene.function);
    };
    if (any_of(script.scenes, isUnfair))
      continue;
    Stager stager(binding, script, rehearsal, paid);
    for (const Function *inner : intruders)
      if (!tellsContractsApart(*inner))
        if (std::optional<Witness> witness = stager.attempt(*inner))
          return witness;
  }
  return std::nullopt;
}
