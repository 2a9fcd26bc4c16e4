//===- Callees.cpp - Which contract a call reaches ------------------------===//

#include "lib/Link/Callees.h"

#include "lib/Dialect/EVM/Gas.h"
#include "lib/Link/Inliner.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;

std::string Holder::getName() const {
  return var ? var.getDisplayName().str()
             : address.value_or(0).toHex(2 * addressBytes);
}

StringRef link::describe(Evidence evidence) {
  switch (evidence) {
  case Evidence::Directive:
    return "as --link says";
  case Evidence::Record:
    return "as it was deployed";
  case Evidence::Selectors:
    return "the only input with the functions that are called";
  }
}

bool link::movesTokens(evm::InvokeOp call) {
  return llvm::is_contained(
      {0xa9059cbbU, 0x23b872ddU, 0x42842e0eU, 0xb88d4fdeU},
      call.getSelector().value_or(0));
}

/// The callee of `op`, if that runs in a frame of its own; else null.
static Value getCallee(Operation &op) {
  auto ofCall = [](auto call) {
    bool isOwn = call.getOpcode() == Opcode::Call ||
                 call.getOpcode() == Opcode::StaticCall;
    return isOwn ? stripAddressMask(call.getCallee()) : Value();
  };
  if (auto invoke = dyn_cast<evm::InvokeOp>(op)) {
    // A transfer to itself is a payment, and can change nothing.
    bool isIdle =
        !invoke.getSelector() && evm::isStipend(invoke.getGas()) &&
        stripAddressMask(invoke.getCallee()).getDefiningOp<evm::EnvOp>();
    return isIdle ? Value() : ofCall(invoke);
  }
  auto call = dyn_cast<evm::CallOp>(op);
  return call ? ofCall(call) : Value();
}

std::vector<Holder> link::findHolders(evm::ContractOp contract) {
  llvm::MapVector<const void *, Holder> holders;
  for (auto function : contract.getOps<evm::FuncOp>()) {
    for (Operation &op : function.getOps()) {
      Value callee = getCallee(op);
      Operation *source = callee ? callee.getDefiningOp() : nullptr;
      Holder *holder = nullptr;
      if (auto load = dyn_cast_if_present<bmg::LoadOp>(source)) {
        holder = &holders[load.getVarAttr().getAsOpaquePointer()];
        holder->var = contract.lookupSymbol<bmg::VarOp>(load.getVarAttr());
      } else if (auto constant = dyn_cast_if_present<evm::ConstantOp>(source)) {
        Attribute key = evm::getWordAttr(op.getContext(), constant.getValue());
        holder = &holders[key.getAsOpaquePointer()];
        holder->address = constant.getValue();
      } else if (auto env = dyn_cast_if_present<evm::EnvOp>(source);
                 env ? env.getOpcode() == Opcode::Address
                     : isa_and_present<evm::CreateOp>(source)) {
        holder = &holders[source];
        holder->sources = {callee};
      }
      if (holder)
        holder->calls.push_back(&op);
    }
  }
  if (!holders.empty())
    contract.walk([&](bmg::StoreOp store) {
      auto *holder = holders.find(store.getVarAttr().getAsOpaquePointer());
      const Word *word = evm::getConstant(store.getValue());
      if (holder != holders.end() && !(word && word->isZero()))
        holder->second.sources.push_back(stripAddressMask(store.getValue()));
    });
  std::vector<Holder> found;
  for (Holder &holder : llvm::make_second_range(holders))
    found.push_back(std::move(holder));
  return found;
}

Bytes link::getCreatedCode(evm::CreateOp create, evm::ContractOp contract) {
  auto words = dyn_cast_if_present<evm::WordsOp>(create->getPrevNode());
  if (!words || !words.getCode() || words.getCode()->size() != 2)
    return {};
  bool deploys = create->getParentOfType<evm::FuncOp>().getKind() ==
                 evm::EntryKind::Constructor;
  Bytes code =
      deploys ? contract.getCreationBytes() : contract.getRuntimeBytes();
  size_t offset = (*words.getCode())[0], size = (*words.getCode())[1];
  if (offset > code.size() || size > code.size() - offset)
    return {};
  return BytesRef(code).slice(offset, size).vec();
}

static SmallVector<uint32_t> getSelectors(const Holder &holder) {
  SmallVector<uint32_t> selectors;
  for (Operation *call : holder.calls)
    if (auto invoke = dyn_cast<evm::InvokeOp>(call);
        invoke && invoke.getSelector())
      selectors.push_back(*invoke.getSelector());
  return selectors;
}

/// The contract that the constructor was given for the variable when it was
/// deployed.
static const Candidate *findRecorded(const Holder &holder, StringRef caller,
                                     evm::ContractOp host, Catalog &catalog) {
  for (Value source : holder.sources)
    if (auto argument = source.getDefiningOp<evm::ArgOp>();
        argument && argument.getPath().size() == 1 &&
        argument->getParentOfType<evm::FuncOp>().getKind() ==
            evm::EntryKind::Constructor)
      return catalog.findByName(catalog.getRecords(host).nameOfArgument(
          caller, argument.getPath()[0]));
  for (Value source : holder.sources)
    if (const Word *address = evm::getConstant(source))
      return catalog.findByAddress(*address, host);
  return nullptr;
}

Callee link::findCallee(const Holder &holder, const Candidate &caller,
                        evm::ContractOp host, Catalog &catalog) {
  bmg::VarOp var = holder.var;
  if (var)
    for (StringRef name : {var.getDisplayName(), var.getSymName()})
      for (const Directive *given : catalog.findDirectives(caller.name, name))
        return {catalog.findByName(given->callee), Evidence::Directive};

  SmallVector<uint32_t> selectors = getSelectors(holder);
  if (selectors.empty() || (var ? var.getNumKeys() > 0 : !holder.address))
    return {};
  auto fits = [&](const Candidate *candidate) {
    return candidate && llvm::all_of(selectors, [&](uint32_t selector) {
             return catalog.hasFunction(*candidate, selector);
           });
  };
  for (const Directive *given : catalog.findDirectives(caller.name, ""))
    if (const Candidate *named = catalog.findByName(given->callee); fits(named))
      return {named, Evidence::Directive};

  SmallVector<const Candidate *> fitting;
  for (const Candidate &candidate : catalog.candidates())
    if (!candidate.isLibrary && fits(&candidate))
      fitting.push_back(&candidate);
  if (fitting.empty())
    return {};
  const Candidate *recorded =
      holder.address ? catalog.findByAddress(*holder.address, host)
                     : findRecorded(holder, caller.name, host, catalog);
  if (recorded || holder.address)
    return {fits(recorded) ? recorded : nullptr,
            catalog.isDirected(holder.address) ? Evidence::Directive
                                               : Evidence::Record};
  // What has the caller's own functions is another of its kind.
  llvm::erase_if(fitting, [&](const Candidate *candidate) {
    return candidate->isSupport || candidate == &caller;
  });
  return {fitting.size() == 1 ? fitting[0] : nullptr, Evidence::Selectors};
}
