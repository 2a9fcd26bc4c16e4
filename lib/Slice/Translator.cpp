//===- Translator.cpp - Turns operations into nodes -----------------------===//

#include "lib/Slice/Translator.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Dialect/EVM/Gas.h"
#include "lib/EVM/Bytes.h"
#include "lib/EVM/Keccak.h"
#include "lib/EVM/World.h"
#include "lib/Slice/Counters.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

constexpr Word addressMask = toAddress(Word::allOnes());

void slice::addChanges(Operation *op, Changes &changes) {
  auto addCall = [&](auto call) {
    if (call.getOpcode() == Opcode::StaticCall)
      return;
    changes.variables.insert(State::accounts());
    changes.everything |=
        call.getOpcode() != Opcode::Call || !evm::isStipend(call.getGas());
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<bmg::StoreOp, bmg::ClearOp>(
          [&](auto write) { changes.variables.insert(write.getVarAttr()); })
      .Case<evm::InvokeOp, evm::CallOp>(addCall)
      .Case([&](evm::CallHelperOp call) {
        changes.everything |= !call.getView();
      })
      .Case<evm::CreateOp, evm::SStoreOp, evm::TStoreOp, evm::SetImmutableOp,
            evm::SelfDestructOp, evm::UnresolvedOp, bmg::ClobberOp>(
          [&](auto) { changes.everything = true; });
}

/// Whether `op` is translated only when its result is needed. Most such results
/// never are, and one that is needed only after a loop is computed there.
static bool isDeferred(Operation *op) {
  return op->getNumResults() == 1 &&
         op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>();
}

/// Keeps its own stack, since a chain of operations may be as long as the code.
void Translator::translateDeferred(Operation *root) {
  Operation *origin = graph.getOrigin();
  SmallVector<Operation *> pending = {root};
  while (!pending.empty()) {
    Operation *op = pending.back();
    auto missing = llvm::find_if(op->getOperands(), [&](Value operand) {
      return !nodes.contains(operand) && operand.getDefiningOp() &&
             isDeferred(operand.getDefiningOp());
    });
    if (missing != op->operand_end()) {
      pending.push_back((*missing).getDefiningOp());
      continue;
    }
    pending.pop_back();
    graph.setOrigin(op);
    Node *node = translateValue(op);
    define(op->getResult(0),
           node ? node : unknown(op->getName().stripDialect(), 0));
  }
  graph.setOrigin(origin);
}

Node *Translator::lookup(Value value) {
  Node *node = nodes.lookup(value);
  if (!node) {
    // Anything else is defined in code that cannot run.
    if (!value.getDefiningOp() || !isDeferred(value.getDefiningOp()))
      return graph.never;
    translateDeferred(value.getDefiningOp());
    node = nodes.lookup(value);
  }
  return state.refine(graph.import(node), graph.always);
}

Nodes Translator::lookupAll(ValueRange values) {
  return llvm::map_to_vector<4>(values, [&](Value v) { return lookup(v); });
}

Node *Translator::lookupHere(Value value) {
  return state.refine(lookup(value), guard.context);
}

Nodes Translator::lookupHere(ValueRange values) {
  return llvm::map_to_vector<4>(values, [&](Value v) { return lookupHere(v); });
}

Node *Translator::unknown(StringRef reason, uint8_t sources, NodesRef inputs) {
  Node *node =
      graph.append({Kind::Unknown, inputs, StringAttr::get(context, reason)});
  node->sources |= sources;
  return node;
}

Node *Translator::copy(Operation *op, Attribute attribute, unsigned number,
                       const Word &bits) {
  Node *node = graph.share(
      {Kind::Copy, lookupAll(op->getOperands()), attribute, number});
  node->bits = bits;
  if (!isa<evm::HashOp>(op))
    node->sources = Business;
  return node;
}

Node *Translator::translateHash(evm::HashOp hash) {
  Bytes bytes;
  for (auto [part, size] : llvm::zip(hash.getParts(), hash.getSizes())) {
    const Word *word = Graph::constantOf(lookup(part));
    if (!word || size == evm::HashOp::kDynamic)
      return copy(hash, hash.getSizesAttr(), 0, Word::allOnes());
    appendWord(bytes, *word, size);
  }
  // The text of a literal stays, so that a witness can pass an equal string.
  return bytes.empty() ? graph.constant(keccak(bytes))
                       : copy(hash, hash.getSizesAttr(), 0, Word::allOnes());
}

Node *Translator::translateQuery(evm::QueryOp query) {
  Nodes subject = lookupAll(query->getOperands());
  switch (query.getOpcode()) {
  case Opcode::Balance:
    if (auto env = dyn_cast_if_present<evm::EnvOp>(subject[0]->origin);
        subject[0]->kind != Kind::Copy || !env ||
        env.getOpcode() != Opcode::Address)
      return state.readAccount(Kind::BalanceOf, subject);
    [[fallthrough]];
  case Opcode::SelfBalance:
    return state.readAccount(Kind::Balance, {});
  case Opcode::ExtCodeSize:
    return state.readAccount(Kind::CodeSize, subject);
  case Opcode::ExtCodeHash: {
    // Code has a hash, and an account without any has that of no bytes or none.
    Node *hash = unknown("hash of code", Business, subject);
    hash->number = Node::hashOfCode;
    Node *exists = unknown("account exists", Business, subject);
    return graph.select(
        state.readAccount(Kind::CodeSize, subject), hash,
        graph.select(exists, graph.constant(keccak(BytesRef())), graph.never));
  }
  case Opcode::BlockHash: {
    Node *node = graph.share({Kind::BlockHash, subject});
    node->sources |= Business;
    return node;
  }
  default:
    if (!subject.empty())
      return unknown(traits(query.getOpcode()).name, Business, subject);
    Node *size = unknown(traits(query.getOpcode()).name, Plumbing);
    size->bits = Word::lowBits(gasBoundBits);
    return size;
  }
}

/// The node for an operation with one result and no effect; else null.
Node *Translator::translateValue(Operation *op) {
  return llvm::TypeSwitch<Operation *, Node *>(op)
      .Case(
          [&](evm::ConstantOp word) { return graph.constant(word.getValue()); })
      .Case([&](evm::ArithmeticOp pure) {
        Nodes operands = lookupAll(op->getOperands());
        Node *plain = isa<evm::LtOp>(op)
                          ? cancelCommonTerms(graph, operands[0], operands[1])
                          : nullptr;
        return plain ? plain : graph.compute(pure.getOpcode(), operands);
      })
      .Case([&](bmg::LoadOp load) {
        return state.load(load.getVarAttr(), lookupHere(load.getKeys()), guard);
      })
      .Case([&](evm::EnvOp env) {
        Node *node =
            copy(op, {}, unsigned(env.getOpcode()), evm::getPossibleBits(env));
        if (env.getOpcode() == Opcode::CallDataSize) {
          node->sources = InputSize;
          node->bits = Word::lowBits(gasBoundBits);
        }
        return node;
      })
      .Case([&](evm::ArgOp arg) {
        return copy(op, arg.getPathAttr(),
                    arg.getBits() << 8 | (1 + unsigned(arg.getPart())),
                    Word::lowBits(arg.getBits()));
      })
      .Case([&](evm::HashOp hash) { return translateHash(hash); })
      .Case([&](evm::QueryOp query) { return translateQuery(query); })
      .Case([&](evm::MLoadOp load) {
        constexpr unsigned freeMemoryPointer = 64;
        const Word *address = evm::getConstant(load.getAddress());
        bool allocates = address && *address == freeMemoryPointer;
        return unknown("memory", allocates ? Plumbing : 0);
      })
      .Case([&](evm::KeccakOp) { return unknown("hash of memory", Business); })
      .Case([&](evm::CallDataLoadOp) { return unknown("calldata", 0); })
      .Case<evm::SLoadOp, evm::TLoadOp, evm::LoadStringOp, evm::ImmutableOp>(
          [&](auto) { return unknown("storage", Business); })
      .Case([&](bmg::UnknownOp other) {
        return unknown(other.getReason(), 0, lookupAll(other.getInputs()));
      })
      .Case([&](bmg::SelectOp select) {
        Nodes operands = lookupAll(select.getOperands());
        return graph.select(graph.truth(operands[0]), operands[1], operands[2]);
      })
      .Default(nullptr);
}

Node *Translator::clobber(StringRef reason, bool isHashed) {
  return graph.append(
      {Kind::Clobber, {}, StringAttr::get(context, reason), isHashed},
      guard.predicate);
}

Node *Translator::pay(Value to, Value amount, Value gas) {
  Node *payee = graph.mask(lookupHere(to), addressMask);
  Node *node = graph.append(
      {Kind::Pay, {payee, lookupHere(amount)}, {}, evm::isStipend(gas)},
      guard.predicate);
  node->bits = 1;
  node->sources = Business;
  return node;
}

/// The operands are the value, then the callee if there is one, then `args`.
Node *Translator::call(Opcode opcode, Value callee, Value value,
                       Attribute selector, ValueRange args) {
  bmg::CallKind kind = opcode == Opcode::Call         ? bmg::CallKind::Call
                       : opcode == Opcode::StaticCall ? bmg::CallKind::Static
                       : opcode == Opcode::Create     ? bmg::CallKind::Create
                                                      : bmg::CallKind::Delegate;
  Nodes operands = {lookup(value)};
  if (callee)
    operands.push_back(graph.mask(lookup(callee), addressMask));
  llvm::append_range(operands, lookupHere(args));
  Node *node = graph.append({Kind::Call, operands, selector, unsigned(kind)},
                            guard.predicate);
  node->bits = callee ? 1 : addressMask;
  node->sources = Business;
  if (kind == bmg::CallKind::Delegate)
    clobber("delegate call");
  return node;
}

void Translator::translateEffect(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](evm::InvokeOp invoke) {
        bool isPayment = invoke.getOpcode() == Opcode::Call &&
                         !invoke.getSelector() && invoke.getArgs().empty() &&
                         !invoke.getPartial() && invoke.getAnswers().empty();
        Node *ok = isPayment ? pay(invoke.getCallee(), invoke.getValue(),
                                   invoke.getGas())
                             : call(invoke.getOpcode(), invoke.getCallee(),
                                    invoke.getValue(), invoke.getSelectorAttr(),
                                    invoke.getArgs());
        define(invoke.getOk(), ok);
        for (auto [i, answer] : llvm::enumerate(invoke.getAnswers()))
          define(answer, graph.append({Kind::Answer, ok, {}, unsigned(i)}));
      })
      .Case([&](evm::CallOp raw) {
        bool isPayment = raw.getOpcode() == Opcode::Call &&
                         lookup(raw.getInSize()) == graph.never;
        define(raw, isPayment
                        ? pay(raw.getCallee(), raw.getValue(), raw.getGas())
                        : call(raw.getOpcode(), raw.getCallee(), raw.getValue(),
                               {}, {}));
      })
      .Case([&](evm::CreateOp create) {
        define(create, call(Opcode::Create, {}, create.getValue(), {}, {}));
      })
      .Case([&](evm::SelfDestructOp end) {
        graph.append({Kind::SelfDestruct, lookup(end.getBeneficiary())},
                     guard.predicate);
      })
      .Case([&](bmg::ClearOp clear) {
        Nodes operands = lookupAll(clear.getKeys());
        operands.append({lookup(clear.getFrom()), lookup(clear.getTo())});
        graph.append({Kind::Clear, operands, clear.getVarAttr()},
                     guard.predicate);
      })
      .Case([&](evm::CallHelperOp helper) {
        StringRef reason = "internal function that is not inlined";
        if (!helper.getView())
          clobber(reason);
        for (Value result : helper.getResults())
          define(result,
                 unknown(reason, Business, lookupAll(helper.getArgs())));
      })
      .Case([&](evm::UnresolvedOp lost) { clobber(lost.getReason()); })
      .Case([&](bmg::ClobberOp other) {
        clobber(other.getReason(), other.getHashed());
      })
      .Case<evm::SStoreOp, evm::TStoreOp, evm::SetImmutableOp>(
          [&](auto) { clobber("store to an unknown slot"); })
      .Default([&](Operation *) {
        for (Value result : op->getResults())
          define(result, unknown(op->getName().stripDialect(), 0));
      });
}

void Translator::translate(Operation *op, Guard opGuard) {
  if (isDeferred(op) ||
      isa<evm::MStoreOp, evm::BranchOp, evm::CondBranchOp>(op))
    return;
  graph.setOrigin(op);
  guard = opGuard;
  if (Node *node = translateValue(op))
    return define(op->getResult(0), node);

  if (auto effect = dyn_cast<bmg::Predicated>(op);
      effect && effect.getPredicate()) {
    Node *own = graph.truth(lookup(effect.getPredicate()));
    guard = {graph.all({guard.predicate, own}),
             graph.all({guard.context, own})};
    if (guard.context == graph.never)
      return;
  }
  if (auto store = dyn_cast<bmg::StoreOp>(op))
    return state.store(store.getVarAttr(), lookupHere(store.getKeys()),
                       lookupHere(store.getValue()), guard);
  translateEffect(op);
  Changes changes;
  addChanges(op, changes);
  if (changes.everything || !changes.variables.empty())
    state.forget(changes);
}
