//===- Absorb.cpp - Makes a callee's state a part of its caller's ---------===//

#include "lib/Link/Absorb.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/Link/Inliner.h"
#include "lib/Link/Members.h"
#include "lib/Memory/Recovery.h"
#include "lib/Witness/Witness.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;

static bool hasInstances(bmg::MemberOp member) {
  return member.getKind() == bmg::MemberKind::Instances;
}

static FlatSymbolRefAttr qualify(bmg::MemberOp member, StringRef name) {
  return FlatSymbolRefAttr::get(member.getContext(),
                                bmg::qualifyName(member.getName(), name));
}

static bmg::StepAttr getAccountStep(MLIRContext *context) {
  return bmg::StepAttr::get(context, bmg::StepKind::Account, 1, 0, 0);
}

/// A variable for something that the chain keeps for each account.
static FlatSymbolRefAttr getAccountVariable(bmg::MemberOp member,
                                            bmg::Place place, unsigned bits) {
  FlatSymbolRefAttr name = qualify(member, stringifyPlace(place));
  auto host = member->getParentOfType<evm::ContractOp>();
  if (host.lookupSymbol(name))
    return name;
  OpBuilder builder(member);
  SmallVector<Attribute, 1> steps;
  if (hasInstances(member))
    steps.push_back(getAccountStep(member.getContext()));
  bmg::VarOp::create(
      builder, member.getLoc(), name.getValue(),
      builder.getStringAttr(member.getName() + "." + stringifyPlace(place)),
      bmg::VarKind::Value, place, Word(), builder.getArrayAttr(steps), bits, 0);
  return name;
}

static bool readsOwnBalance(evm::QueryOp query) {
  auto subject =
      query.getSubject()
          ? stripAddressMask(query.getSubject()).getDefiningOp<evm::EnvOp>()
          : nullptr;
  return query.getOpcode() == Opcode::SelfBalance ||
         (query.getOpcode() == Opcode::Balance && subject &&
          subject.getOpcode() == Opcode::Address);
}

namespace {
/// Makes one function of the guest use the variables as the host names them.
class Renamer {
public:
  Renamer(evm::FuncOp function, bmg::MemberOp member)
      : function(function), member(member),
        builder(function.getBody().front()) {
    if (hasInstances(member))
      account.push_back(builder.env(Opcode::Address));
  }

  void run();

private:
  FlatSymbolRefAttr getEther() {
    return getAccountVariable(member, bmg::Place::Ether, Word::numBits);
  }
  Value loadEther() {
    return bmg::LoadOp::create(builder, builder.getLoc(), builder.getWordType(),
                               getEther(), account);
  }
  void storeEther(Value amount, Value predicate) {
    bmg::StoreOp::create(builder, builder.getLoc(), getEther(), account, amount,
                         predicate);
  }
  void debit(Operation *call, Value amount);

  evm::FuncOp function;
  bmg::MemberOp member;
  evm::FoldingBuilder builder;
  SmallVector<Value, 1> account;
};
} // namespace

void Renamer::debit(Operation *call, Value amount) {
  if (const Word *word = evm::getConstant(amount); word && word->isZero())
    return;
  Operation *next = call->getNextNode();
  builder.moveTo(next);
  builder.setLoc(call->getLoc());
  Value held = loadEther();
  Value ok =
      builder.build(Opcode::Lt, {builder.constant(0), call->getResult(0)});
  Value overdrawn = builder.build(
      Opcode::And, {ok, builder.build(Opcode::Lt, {held, amount})});
  storeEther(builder.build(Opcode::Sub, {held, amount}), ok);
  requireBefore(next, builder.build(Opcode::IsZero, overdrawn));
}

void Renamer::run() {
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(function.getOps()))) {
    builder.moveTo(op);
    llvm::TypeSwitch<Operation *>(op)
        .Case<bmg::LoadOp, bmg::StoreOp, bmg::ClearOp>([&](auto access) {
          SmallVector<Value, 1> keys = account;
          llvm::append_range(keys, access.getKeys());
          access.getKeysMutable().assign(keys);
          access.setVarAttr(qualify(member, access.getVar()));
        })
        .Case([&](evm::QueryOp query) {
          if (readsOwnBalance(query)) {
            query.replaceAllUsesWith(loadEther());
            query.erase();
          }
        })
        .Case<evm::InvokeOp, evm::CallOp, evm::CreateOp>(
            [&](auto call) { debit(call, call.getValue()); });
  }
  if (function.getMutability() != evm::Mutability::Payable)
    return;
  Value value = builder.env(Opcode::CallValue);
  builder.moveTo(getFirstInstruction(function.getBody().front()));
  storeEther(builder.build(Opcode::Add, {loadEther(), value}), nullptr);
}

static Value loadExists(evm::FoldingBuilder &builder, bmg::MemberOp member,
                        Value address) {
  return bmg::LoadOp::create(builder, builder.getLoc(), builder.getWordType(),
                             getAccountVariable(member, bmg::Place::Exists, 1),
                             address);
}

void link::requireMemberAt(Operation *at, Value address, bmg::MemberOp member) {
  evm::FoldingBuilder builder(at->getParentRegion()->front());
  builder.moveTo(at);
  requireBefore(
      at,
      hasInstances(member)
          ? loadExists(builder, member, address)
          : builder.build(Opcode::Eq,
                          {address, builder.constant(member.getAddress())}));
}

Value link::buildInstance(Operation *at, bmg::MemberOp member,
                          uint64_t firstNonce) {
  // A witness needs the real addresses, and a proof any that is new.
  constexpr unsigned numNamed = 3;
  evm::FoldingBuilder builder(at->getParentRegion()->front());
  builder.moveTo(at);
  Location loc = at->getLoc();
  Value address =
      builder.mask(buildUnknown(builder, loc, "address of a new contract"),
                   toAddress(Word::allOnes()));
  for (uint64_t nonce = firstNonce + numNamed; nonce-- > firstNonce;) {
    Value next = builder.constant(createdAddress(getWitnessAddress(), nonce));
    address =
        bmg::SelectOp::create(builder, loc, builder.getWordType(),
                              loadExists(builder, member, next), address, next);
  }
  Value isNew =
      builder.build(Opcode::IsZero, loadExists(builder, member, address));
  bmg::StoreOp::create(builder, loc,
                       getAccountVariable(member, bmg::Place::Exists, 1),
                       address, builder.constant(1), nullptr);
  requireBefore(at, isNew);
  requireBefore(at, address);
  return address;
}

/// Adds the entry point by which an account calls `entry` directly. For an
/// instance, its address comes before the other arguments.
static void addEntry(evm::FuncOp entry, bmg::MemberOp member) {
  OpBuilder outside(member);
  auto function = cast<evm::FuncOp>(outside.cloneWithoutRegions(*entry));
  function.setSymName(qualify(member, entry.getName()).getValue());
  std::string arguments = entry.getArguments().value_or("").str();
  if (hasInstances(member))
    arguments = (arguments.empty() ? "address" : "address,") + arguments;
  function.setArguments(arguments);
  StringRef name = entry.getSignature().value_or(entry.getName());
  function.setSignature(
      (member.getName() + "." + name.split('(').first + "(" + arguments + ")")
          .str());

  Location loc = entry.getLoc();
  outside.createBlock(&function.getBody());
  auto end = evm::StopOp::create(outside, loc);
  evm::FoldingBuilder builder(function.getBody().front());
  builder.moveTo(end);
  Frame frame{builder.constant(member.getAddress())};
  if (hasInstances(member)) {
    frame.self = evm::ArgOp::create(builder, loc, builder.getWordType(),
                                    evm::ArgPart::Value, ArrayRef<int32_t>{0},
                                    ValueRange(), 8 * addressBytes);
    frame.skippedWords = 1;
    requireMemberAt(end, frame.self, member);
  }
  inlineBefore(end, entry, frame);
  memory::simplify(function.getBody());
}

void link::absorbState(evm::ContractOp guest, bmg::MemberOp member) {
  auto host = member->getParentOfType<evm::ContractOp>();
  for (auto var : llvm::make_early_inc_range(guest.getOps<bmg::VarOp>())) {
    var.setLabel((member.getName() + "." + var.getDisplayName()).str());
    var.setSymName(qualify(member, var.getSymName()).getValue());
    SmallVector<Attribute> steps(var.getSteps().getValue());
    if (hasInstances(member))
      steps.insert(steps.begin(), getAccountStep(host.getContext()));
    var.setStepsAttr(ArrayAttr::get(host.getContext(), steps));
    var->moveBefore(member);
  }
  for (auto function : guest.getOps<evm::FuncOp>())
    Renamer(function, member).run();
  copyUnanalysed(guest, host, member.getName() + ": ");
}

void link::absorbEntries(evm::ContractOp guest, bmg::MemberOp member) {
  for (auto function : guest.getOps<evm::FuncOp>())
    if (function.getKind() != evm::EntryKind::Constructor &&
        function.getMutability() > evm::Mutability::View)
      addEntry(function, member);
}

void link::separateBalances(evm::ContractOp host) {
  SmallVector<bmg::VarOp> purses;
  for (auto var : host.getOps<bmg::VarOp>())
    if (var.getPlace() == bmg::Place::Ether)
      purses.push_back(var);
  if (purses.empty())
    return;
  host.walk([&](evm::QueryOp query) {
    if (!readsOwnBalance(query))
      return;
    evm::FoldingBuilder builder(query->getParentRegion()->front());
    builder.moveTo(query);
    Value own = builder.clone(*query)->getResult(0);
    for (bmg::VarOp purse : purses) {
      Value held = purse.getNumKeys()
                       ? buildUnknown(builder, query.getLoc(),
                                      "ether of created contracts")
                       : bmg::LoadOp::create(builder, query.getLoc(),
                                             builder.getWordType(),
                                             purse.getSymName(), ValueRange());
      own = builder.build(Opcode::Sub, {own, held});
    }
    query.replaceAllUsesWith(own);
    query.erase();
  });
}
