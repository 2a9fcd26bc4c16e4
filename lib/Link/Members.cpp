//===- Members.cpp - What all kinds of linking share ----------------------===//

#include "lib/Link/Members.h"

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/EVM/Assembler.h"
#include "lib/Link/Inliner.h"
#include "lib/Link/Link.h"
#include "lib/Memory/Recovery.h"
#include "lib/Witness/Witness.h"

using namespace mlir;
using namespace vetsc;

bmg::MemberOp link::addMember(evm::ContractOp contract, StringRef name,
                              bmg::MemberKind kind, const Address &address,
                              BytesRef code, const Twine &assumption) {
  auto builder = OpBuilder::atBlockEnd(contract.getBody());
  return bmg::MemberOp::create(builder, contract.getLoc(), name, kind, address,
                               assumption.str(), toHexText(code), StringAttr());
}

void link::assumeCode(Value address, evm::FuncOp function) {
  evm::FoldingBuilder builder(function.getBody().front());
  for (auto query : function.getOps<evm::QueryOp>())
    if (query.getOpcode() == Opcode::ExtCodeSize &&
        stripAddressMask(query.getSubject()) == stripAddressMask(address))
      query.replaceAllUsesWith(builder.constant(1));
}

void link::copyUnanalysed(evm::ContractOp from, evm::ContractOp to,
                          const Twine &prefix) {
  if (ArrayAttr reasons = from.getUnanalysedAttr())
    for (StringRef reason : reasons.getAsValueRange<StringAttr>())
      to.addUnanalysed(prefix + reason);
}

Operation *link::getFirstInstruction(Block &entry) {
  return &*llvm::find_if_not(entry, llvm::IsaPred<evm::ConstantOp, evm::EnvOp>);
}

evm::FuncOp link::addEmptyConstructor(evm::ContractOp contract) {
  auto builder = OpBuilder::atBlockBegin(contract.getBody());
  auto constructor = evm::FuncOp::create(
      builder, contract.getLoc(), "constructor", evm::EntryKind::Constructor,
      evm::Mutability::NonPayable, nullptr,
      builder.getStringAttr("constructor()"), builder.getStringAttr(""));
  builder.createBlock(&constructor.getBody());
  evm::StopOp::create(builder, contract.getLoc());
  return constructor;
}

void link::fixConstructorArguments(evm::ContractOp contract) {
  auto given =
      contract->getAttrOfType<StringAttr>(bmg::constructorArgumentsAttrName);
  evm::FuncOp general = findEntry(contract, evm::EntryKind::Constructor);
  if (!given || !general || general.getArguments() == "")
    return;
  evm::FuncOp fixed = addEmptyConstructor(contract);
  fixed.setMutability(general.getMutability());
  fixed->setLoc(general.getLoc());
  Block &entry = fixed.getBody().front();
  evm::FoldingBuilder builder(entry);
  Bytes bytes = parseHexText(given.getValue()).value_or(Bytes());
  Frame frame{.arguments = SmallVector<Value, 4>()};
  for (size_t offset = 0; offset < bytes.size(); offset += Word::numBytes) {
    Word word = readWord(bytes, offset);
    frame.arguments->push_back(word == addressOf(deployerName)
                                   ? builder.env(Opcode::Caller)
                                   : builder.constant(word));
  }
  inlineBefore(&entry.back(), general, frame);
  general.erase();
  memory::simplify(fixed.getBody());
}

Bytes link::assembleForwarding(const Address &address, size_t offset) {
  Assembler code, failure;
  code.op(Opcode::CallDataSize).op(Opcode::CallDataCopy, {0, 0});
  code.push(0).push(0).op(Opcode::CallDataSize).push(0).push(address);
  code.op(Opcode::Gas).op(Opcode::DelegateCall);
  code.op(Opcode::ReturnDataSize).op(Opcode::ReturnDataCopy, {0, 0});
  failure.op(Opcode::JumpI).op(Opcode::Revert, {0, 0});
  constexpr unsigned labelBytes = 2;
  code.push(offset + code.size() + 1 + labelBytes + failure.size(), labelBytes);
  code.append(failure.bytes()).op(Opcode::JumpDest);
  code.op(Opcode::ReturnDataSize).op(Opcode::Return, {0});
  return code.bytes();
}
