//===- RealStep.cpp - reads a transaction that really ran as a step -------===//

#include "lib/Check/RealStep.h"

#include "lib/Dialect/BMG/Variables.h"
#include "lib/Dialect/EVM/Locations.h"
#include "lib/EVM/Keccak.h"
#include "lib/Witness/Tokens.h"

using namespace llvm;
using namespace vetsc;

static constexpr unsigned selectorBytes = 4;

static bool areConstant(ArrayRef<Term> terms) {
  return all_of(terms, std::mem_fn(&Term::isConstant));
}

DenseSet<uint32_t> vetsc::unmodelledIn(bmg::TransitionOp transition) {
  DenseSet<uint32_t> counters;
  if (transition)
    transition.walk([&](bmg::UnknownOp op) {
      // Only an instruction's last result is kept, which is wrong for a loop.
      if (op->getParentOfType<bmg::LoopOp>())
        return;
      if (std::optional<unsigned> pc = evm::getProgramCounter(op.getLoc()))
        counters.insert(*pc);
    });
  return counters;
}

SmallVector<Address, 1> vetsc::findInsiders(const Program &program,
                                            const World &world,
                                            const Address &contract) {
  SmallSetVector<Address, 1> insiders;
  insiders.insert(contract);
  for (bmg::MemberOp member : program.members)
    if (member.getKind() == bmg::MemberKind::Instances)
      for (uint64_t nonce = 1; nonce < world.nonce(contract); ++nonce)
        insiders.insert(createdAddress(contract, nonce));
    else if (member.getKind() != bmg::MemberKind::Code)
      insiders.insert(member.getAddress());
  return insiders.takeVector();
}

Word vetsc::ask(World world, const Address &account, const Bytes &data) {
  Receipt receipt = execute(world, {}, {addressOf("asker"), account, {}, data});
  return receipt.succeeded() ? readWord(receipt.output, 0) : Word();
}

namespace {
class RealInputs : public StepInputs {
public:
  RealInputs(Program &program, const RealRun &run, KnownStrings &strings)
      : StepInputs(program), run(run), strings(strings) {}

  Term environment(Opcode opcode) override {
    const BlockHeader &block = run.replayed.block;
    switch (opcode) {
    case Opcode::Caller:
    case Opcode::Origin:
      return pool.word(run.transaction.from);
    case Opcode::Address:
      return pool.word(run.contract);
    case Opcode::CallValue:
      return pool.word(run.transaction.value);
    case Opcode::CallDataSize:
      return pool.word(run.transaction.to ? run.transaction.data.size() : 0);
    case Opcode::Timestamp:
      return pool.word(block.timestamp);
    case Opcode::Number:
      return pool.word(block.number);
    case Opcode::PrevRandao:
      return pool.word(block.prevRandao);
    default:
      return fixedEnvironment(opcode);
    }
  }

  Term argument(evm::ArgOp op, ArrayRef<Term> indices) override {
    if (!areConstant(indices))
      return StepInputs::argument(op, indices);
    BytesRef data = run.transaction.data;
    if (run.transaction.to)
      data = data.drop_front(std::min<size_t>(selectorBytes, data.size()));
    auto wordAt = [&](const Word &offset) {
      return readWord(data, offset.limitedTo(UINT32_MAX));
    };
    Word base, position = Word(op.getPath().front()) * Word::numBytes;
    for (int32_t step : op.getPath().drop_front()) {
      bool isIndex = step == evm::ArgOp::kIndex;
      base = base + wordAt(position) + (isIndex ? Word::numBytes : 0);
      position =
          base + (isIndex ? indices.consume_front().toWord() : Word(step)) *
                     Word::numBytes;
    }
    Word value = wordAt(position), start = base + value;
    if (op.getPart() != evm::ArgPart::Value)
      value = wordAt(start);
    if (op.getPart() == evm::ArgPart::Content) {
      Bytes text(value.limitedTo(data.size()));
      copyPadded(text, data, (start + Word::numBytes).limitedTo(UINT32_MAX));
      value = keccak(text);
      strings[value] = text;
    }
    return pool.word(value & Word::lowBits(op.getBits()));
  }

  Term hash(evm::HashOp op, ArrayRef<Term> parts) override {
    // A hash that is only partly modelled was watched as a whole.
    if (std::optional<unsigned> pc = evm::getProgramCounter(op.getLoc());
        pc && run.results.contains(*pc))
      return pool.word(run.results.at(*pc));
    Bytes bytes;
    for (auto [part, size] : zip_equal(parts, op.getSizes())) {
      bool isString = size == evm::HashOp::kDynamic;
      if (!part.isConstant() || (isString && !strings.contains(part.toWord())))
        return StepInputs::hash(op, parts);
      if (isString)
        append_range(bytes, strings[part.toWord()]);
      else
        appendWord(bytes, part.toWord(), size);
    }
    strings[keccak(bytes)] = bytes;
    return pool.word(keccak(bytes));
  }

  Term blockHash(Term number) override {
    return number.isConstant()
               ? pool.word(run.replayed.block.hashOfBlock(number.toWord()))
               : StepInputs::blockHash(number);
  }

  Term codeSize(Term account) override {
    return account.isConstant()
               ? pool.word(
                     run.replayed.before.codeBytes(account.toWord()).size())
               : StepInputs::codeSize(account);
  }

  Term accepts(mlir::Operation *op, Term account) override {
    if (!account.isConstant())
      return StepInputs::accepts(op, account);
    const CallRecord *record = findRecord(op, account, {});
    return pool.truth(record && record->success);
  }

  Term answer(mlir::OpResult result, Term callee,
              ArrayRef<Term> arguments) override {
    bool creates = result.getResultNumber() == 0;
    const CallRecord *record =
        findRecord(result.getOwner(), creates ? Term() : callee, arguments);
    if (!record)
      return pool.zero();
    return pool.word(
        creates ? record->to
                : readWord(record->output, uint64_t(Word::numBytes) *
                                               (result.getResultNumber() - 1)));
  }

  Term holder(Term token, Term id) override {
    if (!areConstant({token, id}))
      return StepInputs::holder(token, id);
    return pool.word(ask(run.replayed.before, token.toWord(),
                         holdingCall(TokenStandard::Erc721, {}, id.toWord())));
  }

  Term unknown(mlir::Value value, ArrayRef<Term> operands) override {
    if (auto op = value.getDefiningOp<bmg::BalanceOfOp>();
        op && operands[0].isConstant())
      return pool.word(run.replayed.before.balance(operands[0].toWord()));
    std::optional<unsigned> pc = evm::getProgramCounter(value.getLoc());
    if (pc && run.results.contains(*pc))
      return pool.word(run.results.at(*pc));
    return StepInputs::unknown(value, operands);
  }

private:
  /// The call that `op` made: that with the same arguments, or else the first.
  const CallRecord *findRecord(mlir::Operation *op, Term callee,
                               ArrayRef<Term> arguments) const {
    auto call = dyn_cast<bmg::CallOp>(op);
    const CallRecord *first = nullptr;
    auto insiders = findInsiders(program, run.replayed.after, run.contract);
    for (const CallRecord &record : run.replayed.receipt.calls) {
      bool creates =
          is_contained({Opcode::Create, Opcode::Create2}, record.kind);
      if (!is_contained(insiders, record.from) ||
          (callee ? pool.word(record.to) != callee : !creates) ||
          (call && call.getSelector() &&
           readWord(record.input, 0, selectorBytes) != *call.getSelector()))
        continue;
      if (all_of(enumerate(arguments), [&](const auto &argument) {
            return pool.word(readWord(record.input,
                                      selectorBytes +
                                          argument.index() * Word::numBytes)) ==
                   argument.value();
          }))
        return &record;
      first = first ? first : &record;
    }
    return first;
  }

  const RealRun &run;
  KnownStrings &strings;
};
} // namespace

/// The contract as it is in `world`.
static State realState(Program &program, const World &world, Address contract,
                       const State &otherwise, const KnownStrings &strings) {
  return State(program, [&program, &world, &strings, contract, otherwise](
                            const Variable &variable, ArrayRef<Term> keys) {
    TermPool &pool = program.pool;
    if (!areConstant(keys))
      return pool.fresh("unread", variable.range);
    // What a live contract has received is not known, but is at least this.
    if (&variable == program.ether ||
        (&variable == program.received && program.live)) {
      Word total;
      for (const Address &insider : findInsiders(program, world, contract))
        total += world.balance(insider);
      return pool.word(total);
    }
    if (&variable == program.custody)
      return pool.zero();
    if (&variable == program.tokens) {
      Bytes question = holdingCall(TokenStandard::Erc20, contract, {});
      return pool.word(ask(world, keys[0].toWord(), question));
    }
    Address account = contract;
    if (bmg::MemberOp member = variable.member)
      account = member.getKind() == bmg::MemberKind::Instances
                    ? keys[0].toWord()
                    : member.getAddress();
    if (variable.is(bmg::Place::Ether))
      return pool.word(world.balance(account));
    if (!variable.is(bmg::Place::Storage))
      return otherwise.read(variable, keys);
    bool isKnown = true;
    Word value = bmg::readVariable(
        variable.op, map_to_vector(keys, std::mem_fn(&Term::toWord)),
        [&](const Word &identity) {
          isKnown &= strings.contains(identity);
          return isKnown ? strings.at(identity) : Bytes();
        },
        [&](const Word &slot) { return world.load(account, slot); });
    return isKnown ? pool.word(value) : pool.fresh("unread", variable.range);
  });
}

static bool storesAgree(Step &step, const State &real) {
  for (Effect &store : step.effects) {
    if (store.kind != Effect::Kind::Store || !store.condition.isTrue() ||
        !store.variable->is(bmg::Place::Storage))
      continue;
    Term expected = step.after.read(*store.variable, store.keys);
    Term found = real.read(*store.variable, store.keys);
    if (equal(expected, found).isFalse())
      return false;
    if (!store.value.isConstant())
      store.value = found;
  }
  return true;
}

static bool paymentsAgree(const Program &program, const Step &step,
                          const RealRun &run) {
  auto insiders = findInsiders(program, run.replayed.after, run.contract);
  TermPool &pool = step.succeeds.pool();
  MapVector<Term, Term> unexplained;
  auto add = [&](Term payee, Term amount) {
    Term &sum = unexplained[payee];
    sum = sum ? sum + amount : amount;
  };
  for (const Transfer &transfer : run.replayed.receipt.transfers)
    if (is_contained(insiders, transfer.from) &&
        !is_contained(drop_begin(insiders), transfer.to) &&
        (transfer.from == run.contract || transfer.to != run.contract))
      add(pool.word(transfer.to), pool.word(transfer.amount));
  for (const Effect &payment : step.effectsOf(Effect::Kind::Payment))
    if (payment.asset.isZero() && payment.from == step.inputs->self())
      add(payment.to,
          choose(payment.condition, pool.zero() - payment.value, pool.zero()));
  return all_of(make_second_range(unexplained), std::mem_fn(&Term::isZero));
}

std::optional<Step> vetsc::readRealStep(Program &program,
                                        bmg::TransitionOp transition,
                                        const RealRun &run,
                                        const State &earlier,
                                        KnownStrings &strings) {
  const ReplayedStep &replayed = run.replayed;
  Step step = execute(
      program, transition,
      realState(program, replayed.before, run.contract, earlier, strings),
      std::make_shared<RealInputs>(program, run, strings), Purpose::Witness);
  State real =
      realState(program, replayed.after, run.contract, step.after, strings);
  bool isDestroyed = is_contained(replayed.receipt.destroyed, run.contract);
  if (step.succeeds.isFalse() || !paymentsAgree(program, step, run) ||
      (!isDestroyed && !storesAgree(step, real)))
    return std::nullopt;
  if (!isDestroyed)
    step.after = real;
  return step;
}
