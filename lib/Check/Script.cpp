//===- Script.cpp - turns a solver's model into transactions --------------===//

#include "lib/Check/Script.h"

#include "lib/Dialect/BMG/Variables.h"
#include "lib/EVM/Keccak.h"
#include "lib/Facts/Flows.h"
#include "lib/Witness/Replayer.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;

std::string Script::nameOf(const Address &address) const {
  auto found = names.find(address);
  return found == names.end() ? address.toHex(2 * addressBytes) : found->second;
}

Bytes vetsc::encodeCall(const Function &function, const AbiType &parameters,
                        const AbiValue &arguments) {
  if (function.isConstructor)
    return abiEncode(parameters, arguments);
  bmg::TransitionOp transition = function.transition();
  if (transition.getSelector())
    return abiEncodeCall(*transition.getSelector(), parameters, arguments);
  bool hasReceive = any_of(
      transition->getBlock()->getOps<bmg::TransitionOp>(),
      [](auto other) { return other.getKind() == evm::EntryKind::Receive; });
  return Bytes(transition.getKind() == evm::EntryKind::Fallback && hasReceive);
}

namespace {
class ScriptWriter {
public:
  ScriptWriter(Binder &binder, Solver &solver, ArrayRef<const Slot *> slots)
      : binder(binder), program(binder.program), solver(solver), slots(slots) {}

  Script write(ArrayRef<std::pair<const Variable *, Term>> assumed) {
    nameCast();
    for (const Slot *slot : slots)
      addScene(*slot);
    script.account = addressFor(binder.account);
    WitnessStep &deployment = script.scenes.front().step;
    if (cast.contains(Cast::Refuser))
      deployment.stubs["refuser"] = {};
    for (auto [token, standard] : realTokens)
      deployment.code[script.nameOf(token)] = tokenCode(standard);
    if (program.live) {
      deployment.value = program.live->ether;
      deployment.bytecode = assembleDeployer(program.contract.getRuntimeBytes(),
                                             program.live->slots);
      script.assumed = "its state at block " + program.live->number.toDecimal();
    } else if (!program.constructor)
      deployment.bytecode = assembleDeployer(program.contract.getRuntimeBytes(),
                                             startingStorage(assumed));
    return std::move(script);
  }

private:
  Word valueOf(Term term) { return solver.valueOf(term).toWord(); }
  bool holds(Term term) { return solver.valueOf(term).isTrue(); }

  template <typename Visit>
  void forEachCall(const Slot &slot, Visit visit) {
    for (const Effect &call : slot.step.effectsOf(Effect::Kind::Call)) {
      auto op = llvm::cast<bmg::CallOp>(call.op);
      bool isOurs = op.getCallee() && !evm::getConstant(op.getCallee())
                        ? valueOf(call.to) != Cast::Child
                        : valueOf(call.to) > lastPrecompile;
      if (isOurs && !program.isMember(call.to) && holds(call.condition))
        visit(call, op, program.tokenCalls.lookup(op));
    }
  }

  void name(const Word &member, const std::string &text) {
    if (member > Cast::Child || script.names.contains(addressOf(text)))
      return;
    if (cast.try_emplace(member.low64(), addressOf(text)).second)
      script.names[addressOf(text)] = text;
  }

  /// An account is named after its part in the story, if it has one. A callee
  /// is a real token if it gets only a token's calls, and else a stub.
  void nameCast() {
    name(Cast::Deployer, "deployer");
    cast[Cast::Nobody] = Address();
    cast[Cast::Contract] = createdAddress(cast[Cast::Deployer], 0);
    cast[Cast::Child] = createdAddress(cast[Cast::Contract], 1);
    for (bmg::MemberOp member : program.members)
      for (StringRef text : {member.getName(), StringRef("implementation")})
        if (addressOf(text) == member.getAddress() && !text.starts_with("0x"))
          script.names[member.getAddress()] = text;
    std::set<Address> stubbed;
    for (const Slot *slot : slots) {
      Word caller = valueOf(slot->inputs->caller());
      for (const Performance &done : binder.performances())
        if (done.function == slot->function && !done.action->actor.empty() &&
            caller < Cast::Refuser)
          name(caller, done.action->actor);
      forEachCall(*slot, [&](const Effect &call, bmg::CallOp, TokenCall kind) {
        Word callee = valueOf(call.to);
        name(callee, callee == Cast::Collection  ? "collection"
                     : callee <= Cast::LastToken ? "token"
                                                 : "service");
        name(callee, callee <= Cast::LastToken ? "token2" : "service2");
        if (kind == TokenCall::None)
          stubbed.insert(addressFor(call.to));
        else if (kind != TokenCall::Approval)
          realTokens[addressFor(call.to)] = kind >= TokenCall::MoveItem
                                                ? TokenStandard::Erc721
                                                : TokenStandard::Erc20;
      });
    }
    for (const Address &address : stubbed)
      realTokens.erase(address);
  }

  Address addressFor(Term term) {
    constexpr StringLiteral people[] = {"alice", "bob",  "carol", "dave",
                                        "erin",  "fred", "gina",  "hank"};
    Word member = valueOf(term);
    if (member > Cast::Child)
      return member;
    if (member == Cast::Refuser)
      name(member, "refuser");
    for (StringRef person : people)
      name(member, person.str());
    return cast.at(member.low64());
  }

  /// The real hash where the model made `term` equal to one, as in a
  /// commitment.
  Word wordFor(Term term, unsigned depth = 0) {
    Word value = valueOf(term);
    if (value.activeBits() <= etherBits || depth > 2)
      return value;
    for (const Slot *slot : slots)
      for (const SearchInputs::HashUse &use : slot->inputs->hashes)
        if (valueOf(use.result) == value)
          return realHash(use, depth);
    return value;
  }

  Word realHash(SearchInputs::HashUse use, unsigned depth) {
    Bytes bytes;
    for (auto [part, size] : zip_equal(use.parts, use.op.getSizes())) {
      if (size != evm::HashOp::kDynamic) {
        bool isMember = size == addressBytes ||
                        (!part.isConstant() && part.range().high > 1 &&
                         part.range().high <= Cast::Child);
        appendWord(bytes,
                   isMember ? addressFor(part) : wordFor(part, depth + 1),
                   size);
        continue;
      }
      for (StringRef text : SearchInputs::texts)
        if (keccak(text) == valueOf(part))
          append_range(bytes, text);
    }
    return keccak(bytes);
  }

  AbiValue concretise(const AbiType &type, const SearchValue &value) {
    if (type.kind == AbiType::Kind::Address)
      return {addressFor(value.term)};
    if (type.isWord())
      return {wordFor(value.term)};
    AbiValue result;
    if (type.isByteString()) {
      append_range(result.bytes,
                   SearchInputs::texts[valueOf(value.term).low64()]);
      return result;
    }
    size_t count =
        value.term ? valueOf(value.term).low64() : value.elements.size();
    for (size_t i = 0; i < count; ++i)
      result.elements.push_back(concretise(type.element(i), value.elements[i]));
    return result;
  }

  void addStub(Scene &scene, const Slot &slot, const Effect &call,
               bmg::CallOp op) {
    // A run of ones decodes as almost any type: a flag that is set, an address,
    // or the offset of a string that fits in this many words.
    constexpr size_t numWords = 24;
    Stub &stub = scene.step.stubs[script.nameOf(addressFor(call.to))];
    Bytes answer;
    for (auto [result, term] : zip_equal(op.getAnswers(), call.answers)) {
      bool isMember = SearchInputs::isAddress(result) ||
                      program.tokenCalls.lookup(op) == TokenCall::OwnerOf ||
                      program.tokenCalls.lookup(op) == TokenCall::GetApproved;
      appendWord(answer, isMember ? addressFor(term) : valueOf(term));
    }
    while (program.tokenCalls.lookup(op) == TokenCall::None &&
           answer.size() < numWords * Word::numBytes)
      appendWord(answer, 1);
    (op.getSelector() ? stub.answers[*op.getSelector()]
                      : stub.otherwise.emplace()) = answer;
    if (program.tokenCalls.lookup(op) == TokenCall::MoveItem) {
      Bytes holder;
      appendWord(holder, addressFor(slot.step.holderOf(program, call.to,
                                                       call.keys[2])));
      stub.answers[selectorOf("ownerOf(uint256)")] = holder;
    }
  }

  void addHolding(Scene &scene, const Slot &slot, const Effect &call,
                  TokenCall kind) {
    Address token = addressFor(call.to);
    auto need = [&](Term holder, bool isItem, Term what) {
      if (isItem || !valueOf(what).isZero())
        scene.holdings.push_back(
            {token, addressFor(holder), isItem, valueOf(what)});
    };
    if (kind == TokenCall::TransferFrom)
      need(call.keys[0], false, call.keys[2]);
    else if (kind == TokenCall::BalanceOf && !call.answers.empty() &&
             call.keys[0] != slot.inputs->self())
      need(call.keys[0], false, call.answers[0]);
    else if (kind == TokenCall::Transfer || kind == TokenCall::BalanceOf)
      need(slot.inputs->self(), false,
           slot.step.before.read(*program.tokens, call.to));
    else if (kind != TokenCall::Allowance && kind != TokenCall::Approval) {
      Term id = call.keys[kind == TokenCall::MoveItem ? 2 : 0];
      need(slot.step.holderOf(program, call.to, id), true, id);
    }
  }

  /// Keeps the time and the block's number in step, where only one is asked
  /// for.
  void setBlock(WitnessStep &step, const SearchClock &clock) {
    Word newTime = std::max(time, valueOf(clock.time));
    Word newNumber = std::max(number, valueOf(clock.number));
    bool timeIsFixed = !slots.back()->inputs->clock.time.isConstant();
    bool numberIsFixed = !slots.back()->inputs->clock.number.isConstant();
    if (newTime > time && !numberIsFixed)
      newNumber = number + 1;
    if (newNumber > number && !timeIsFixed)
      newTime = time + (newNumber - number) * 12;
    step.timestamp = time = newTime;
    step.number = number = newNumber;
  }

  void addScene(const Slot &slot) {
    Scene scene = {slot.function};
    WitnessStep &step = scene.step;
    SearchInputs &inputs = *slot.inputs;
    step.from = script.nameOf(addressFor(inputs.caller()));
    step.value = valueOf(slot.step.callValue());
    AbiValue arguments = concretise(inputs.parameters, inputs.arguments);
    scene.values = arguments;
    step.data = encodeCall(*slot.function, inputs.parameters, arguments);
    scene.arguments =
        formatAbiValue(inputs.parameters, arguments, [&](const Word &word) {
          return word == getWitnessAddress() ? "the contract"
                                             : script.nameOf(word);
        });
    setBlock(step, inputs.clock);
    forEachCall(slot, [&](const Effect &call, bmg::CallOp op, TokenCall kind) {
      if (realTokens.contains(addressFor(call.to)))
        addHolding(scene, slot, call, kind);
      else
        addStub(scene, slot, call, op);
    });
    script.scenes.push_back(std::move(scene));
  }

  std::map<Word, Word>
  startingStorage(ArrayRef<std::pair<const Variable *, Term>> assumed) {
    std::map<Word, Word> storage;
    SmallVector<std::string> told;
    for (auto [variable, term] : assumed) {
      if (none_of(slots, [&](const Slot *slot) {
            return any_of(slot->function->reads, [&](const Effect *read) {
              return read->variable == variable;
            });
          }))
        continue;
      bool isAddress = binder.facts.isAddress(*variable);
      Word value = isAddress ? addressFor(term) : valueOf(term);
      Word &content = storage[variable->op.getSlot()];
      content = content | value << variable->op.getLowBit();
      told.push_back(variable->op.getDisplayName().str() + " = " +
                     (isAddress ? script.nameOf(value) : value.toDecimal()));
    }
    script.assumed = join(told, ", ");
    return storage;
  }

  Binder &binder;
  Program &program;
  Solver &solver;
  ArrayRef<const Slot *> slots;
  Script script;
  std::map<uint64_t, Address> cast;
  std::map<Address, TokenStandard> realTokens;
  Word time = firstClock(program).time.toWord();
  Word number = firstClock(program).number.toWord();
};
} // namespace

Script vetsc::writeScript(Binder &binder, Solver &solver,
                          ArrayRef<const Slot *> slots,
                          ArrayRef<std::pair<const Variable *, Term>> assumed) {
  return ScriptWriter(binder, solver, slots).write(assumed);
}
