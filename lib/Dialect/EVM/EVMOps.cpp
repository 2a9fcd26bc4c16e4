//===- EVMOps.cpp - Verifiers, names and branches of the evm dialect ------===//

#include "lib/Dialect/EVM/EVMOps.h"
#include "lib/EVM/Bytes.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::evm;

OperationName evm::getArithmeticName(MLIRContext *context, Opcode opcode) {
  SmallString<16> name({"evm.", traits(opcode).name});
  return OperationName(name, context);
}

bool evm::isQuery(Opcode opcode) {
  using enum Opcode;
  return llvm::is_contained({Gas, MSize, ReturnDataSize, SelfBalance, Balance,
                             ExtCodeSize, ExtCodeHash, BlockHash, BlobHash},
                            opcode);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

OpFoldResult ConstantOp::fold(FoldAdaptor) {
  return getWordAttr(getContext(), getValue());
}

void ConstantOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  constexpr unsigned readableBits = 30;
  Word word = getValue();
  if (word.activeBits() <= readableBits)
    setName(*this, "c" + word.toDecimal());
  else if ((-word).activeBits() <= readableBits)
    setName(*this, "c-" + (-word).toDecimal());
  else if (word.isMask())
    setName(*this, "mask" + std::to_string(word.activeBits()));
  else
    setName(*this, "c" + word.toHex().substr(0, 10));
}

void EnvOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(*this, traits(getOpcode()).name);
}

static LogicalResult verifyOpcode(Operation *op, Opcode opcode, bool fits) {
  if (fits)
    return success();
  return op->emitOpError("cannot stand for '") << traits(opcode).name << "'";
}

static LogicalResult verifyCallOpcode(Operation *op, Opcode opcode) {
  using enum Opcode;
  return verifyOpcode(
      op, opcode,
      llvm::is_contained({Call, CallCode, DelegateCall, StaticCall}, opcode));
}

LogicalResult EnvOp::verify() {
  return verifyOpcode(*this, getOpcode(), isEnvironment(getOpcode()));
}

LogicalResult QueryOp::verify() {
  if (failed(verifyOpcode(*this, getOpcode(), isQuery(getOpcode()))))
    return failure();
  if ((*this)->getNumOperands() != traits(getOpcode()).inputs)
    return emitOpError(getSubject() ? "takes no subject" : "needs a subject");
  return success();
}

LogicalResult CopyOp::verify() {
  using enum Opcode;
  bool copies = llvm::is_contained(
      {CallDataCopy, CodeCopy, ReturnDataCopy, MCopy, ExtCodeCopy},
      getOpcode());
  if (failed(verifyOpcode(*this, getOpcode(), copies)))
    return failure();
  if ((*this)->getNumOperands() != traits(getOpcode()).inputs)
    return emitOpError(getAccount() ? "takes no account" : "needs an account");
  return success();
}

LogicalResult CallOp::verify() { return verifyCallOpcode(*this, getOpcode()); }

LogicalResult InvokeOp::verify() {
  return verifyCallOpcode(*this, getOpcode());
}

LogicalResult LogOp::verify() {
  if (getTopics().size() > logTopics(Opcode::Log4))
    return emitOpError("takes at most four topics");
  return success();
}

LogicalResult HashOp::verify() {
  if (getParts().empty() || getSizes().size() != getParts().size())
    return emitOpError("needs one or more parts, and a size for each");
  for (int32_t size : getSizes())
    if (size != kDynamic && (size < 1 || size > int32_t(Word::numBytes)))
      return emitOpError("parts must be dynamic or have 1 to 32 bytes");
  return success();
}

LogicalResult ArgOp::verify() {
  if (getPath().empty() || getPath().front() < 0)
    return emitOpError("path must start with the number of a head word");
  if (size_t(llvm::count(getPath(), kIndex)) != getIndices().size())
    return emitOpError("needs an operand for each index in its path");
  if (getBits() < 1 || getBits() > Word::numBits)
    return emitOpError("must have 1 to 256 bits");
  return success();
}

//===----------------------------------------------------------------------===//
// Contracts and functions
//===----------------------------------------------------------------------===//

void ContractOp::build(OpBuilder &builder, OperationState &state,
                       StringRef name) {
  state.getOrAddProperties<Properties>().setSymName(
      builder.getStringAttr(name));
  state.addRegion()->emplaceBlock();
}

LogicalResult ContractOp::verify() {
  for (StringRef code : {getCreation().value_or(""), getRuntime().value_or("")})
    if (!parseHexText(code))
      return emitOpError("code must be pairs of hexadecimal digits");
  return success();
}

Bytes ContractOp::getCreationBytes() {
  return *parseHexText(getCreation().value_or(""));
}

Bytes ContractOp::getRuntimeBytes() {
  return *parseHexText(getRuntime().value_or(""));
}

void ContractOp::addUnanalysed(const Twine &reason) {
  SmallVector<Attribute> reasons;
  if (ArrayAttr known = getUnanalysedAttr())
    llvm::append_range(reasons, known);
  auto added = StringAttr::get(getContext(), reason);
  if (!llvm::is_contained(reasons, added))
    reasons.push_back(added);
  setUnanalysedAttr(ArrayAttr::get(getContext(), reasons));
}

LogicalResult FuncOp::verify() {
  if (getSelector().has_value() != (getKind() == EntryKind::Function))
    return emitOpError(getSelector() ? "takes no selector"
                                     : "needs a selector");
  return success();
}

LogicalResult CallHelperOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto helper =
      symbols.lookupNearestSymbolFrom<HelperOp>(*this, getCalleeAttr());
  if (!helper)
    return emitOpError() << getCalleeAttr() << " is not a helper";
  if (helper.getBody().getNumArguments() != getArgs().size())
    return emitOpError("must pass ")
           << helper.getBody().getNumArguments() << " arguments";
  for (LeaveOp leave : helper.getBody().getOps<LeaveOp>())
    if (leave.getValues().size() != getNumResults())
      return emitOpError("must have ")
             << leave.getValues().size() << " results";
  return success();
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

SuccessorOperands BranchOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(getDestOperandsMutable());
}

SuccessorOperands CondBranchOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getTrueOperandsMutable()
                                      : getFalseOperandsMutable());
}
