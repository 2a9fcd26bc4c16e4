//===- BMGOps.cpp - Syntax and verifiers of the bmg ops -------------------===//

#include "lib/Dialect/BMG/BMGOps.h"

#include "mlir/IR/DialectImplementation.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::bmg;

// NOLINTBEGIN(misc-unused-using-decls): the generated syntax uses these.
using evm::parseSelector;
using evm::parseWordCount;
using evm::printSelector;
using evm::printWordCount;
// NOLINTEND(misc-unused-using-decls)

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

static Attribute parseStep(AsmParser &parser) {
  FailureOr<StepKind> kind = FieldParser<StepKind>::parse(parser);
  uint64_t stride = 1, offset = 0;
  unsigned packedBits = 0;
  if (failed(kind) ||
      (!parser.parseOptionalStar() && parser.parseInteger(stride)) ||
      (!parser.parseOptionalKeyword("packed") &&
       parser.parseInteger(packedBits)) ||
      (!parser.parseOptionalPlus() && parser.parseInteger(offset)))
    return {};
  return StepAttr::get(parser.getContext(), *kind, stride, packedBits, offset);
}

static void printStep(AsmPrinter &printer, StepAttr step) {
  printer << stringifyStepKind(step.getKind());
  if (step.getStride() != 1)
    printer << " * " << step.getStride();
  if (step.getPackedBits())
    printer << " packed " << step.getPackedBits();
  if (step.getOffset())
    printer << " + " << step.getOffset();
}

Attribute StepAttr::parse(AsmParser &parser, Type) {
  Attribute step = parser.parseLess() ? Attribute() : parseStep(parser);
  return step && !parser.parseGreater() ? step : Attribute();
}

void StepAttr::print(AsmPrinter &printer) const {
  printer << "<";
  printStep(printer, *this);
  printer << ">";
}

static ParseResult parseSteps(OpAsmParser &parser, ArrayAttr &steps) {
  SmallVector<Attribute> list;
  ParseResult result =
      parser.parseCommaSeparatedList(AsmParser::Delimiter::OptionalSquare, [&] {
        return failure(!list.emplace_back(parseStep(parser)));
      });
  if (succeeded(result))
    steps = parser.getBuilder().getArrayAttr(list);
  return result;
}

static void printSteps(OpAsmPrinter &printer, Operation *, ArrayAttr steps) {
  if (steps.empty())
    return;
  printer << " [";
  llvm::interleaveComma(steps.getAsRange<StepAttr>(), printer,
                        [&](StepAttr step) { printStep(printer, step); });
  printer << "]";
}

bool VarOp::isHashed() {
  return getKind() == VarKind::StringContent || !getSlot().fitsIn64() ||
         llvm::any_of(getSteps().getAsRange<StepAttr>(), [](StepAttr step) {
           return step.getKind() != StepKind::FixedArray;
         });
}

LogicalResult VarOp::verify() {
  if (getBits() == 0 || uint64_t(getLowBit()) + getBits() > Word::numBits)
    return emitOpError("must have between 1 and 256 bits, all in one slot");
  if (getPlace() == Place::Immutable && getNumKeys() &&
      getStep(0).getKind() != StepKind::Account)
    return emitOpError("cannot be immutable and have keys");
  for (unsigned i = 0; i < getNumKeys(); ++i) {
    StepAttr step = getStep(i);
    if (step.getStride() == 0 || (!step.isArray() && step.getStride() != 1))
      return emitOpError("may have a stride only in an array, and above zero");
    if (step.getPackedBits() && (!step.isArray() || i + 1 != getNumKeys() ||
                                 step.getPackedBits() != getBits()))
      return emitOpError("may be packed only in its last step, an array of "
                         "elements as wide as itself");
  }
  return success();
}

/// Checks that `name` is a variable and that `numKeys` suit it. A range of
/// elements is given by the keys that come before an array's index.
static LogicalResult verifyAccess(Operation *op, FlatSymbolRefAttr name,
                                  unsigned numKeys,
                                  SymbolTableCollection &symbols) {
  auto var = symbols.lookupNearestSymbolFrom<VarOp>(op, name);
  if (!var)
    return op->emitOpError() << name << " is not a variable";
  if (isa<ClearOp>(op)) {
    if (numKeys >= var.getNumKeys() || !var.getStep(numKeys).isArray())
      return op->emitOpError("keys must lead to an array in ") << name;
  } else if (numKeys != var.getNumKeys()) {
    return op->emitOpError("has ")
           << numKeys << " keys, but " << name << " takes " << var.getNumKeys();
  }
  return success();
}

LogicalResult LoadOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyAccess(*this, getVarAttr(), getKeys().size(), symbols);
}

LogicalResult StoreOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyAccess(*this, getVarAttr(), getKeys().size(), symbols);
}

LogicalResult ClearOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyAccess(*this, getVarAttr(), getKeys().size(), symbols);
}

void LoadOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  StringRef name = getVar();
  name.consume_front("var.");
  setName(getResult(), name);
}

LogicalResult OverflowsOp::verify() {
  if (getOpcode() != Opcode::Add && getOpcode() != Opcode::Mul)
    return emitOpError("must be of 'add' or 'mul'");
  return success();
}

LogicalResult CallOp::verify() {
  if (bool(getCallee()) == (getKind() == CallKind::Create))
    return emitOpError("must have a callee unless it is a create");
  return success();
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

YieldOp LoopOp::getYield() { return cast<YieldOp>(getBody()->back()); }

ParseResult LoopOp::parse(OpAsmParser &parser, OperationState &result) {
  Type word = parser.getBuilder().getIntegerType(Word::numBits);
  SmallVector<OpAsmParser::UnresolvedOperand> predicate, inits;
  SmallVector<OpAsmParser::Argument> arguments;
  if ((!parser.parseOptionalKeyword("if") &&
       parser.parseOperand(predicate.emplace_back())) ||
      parser.parseAssignmentList(arguments, inits) ||
      parser.resolveOperands(inits, word, result.operands) ||
      parser.resolveOperands(predicate, word, result.operands))
    return failure();
  for (OpAsmParser::Argument &argument : arguments)
    argument.type = word;
  result.getOrAddProperties<Properties>().operandSegmentSizes = {
      int32_t(inits.size()), int32_t(predicate.size())};

  Region &body = *result.addRegion();
  if (parser.parseRegion(body, arguments) ||
      parser.parseOptionalAttrDict(result.attributes))
    return failure();
  if (!body.empty() && !body.front().empty())
    if (auto yield = dyn_cast<YieldOp>(body.front().back()))
      result.types.assign(yield.getResults().size(), word);
  return success();
}

void LoopOp::print(OpAsmPrinter &printer) {
  if (getPredicate())
    printer << " if " << getPredicate();
  printer << " (";
  llvm::interleaveComma(llvm::zip(getBody()->getArguments(), getInits()),
                        printer, [&](auto pair) {
                          printer << std::get<0>(pair) << " = "
                                  << std::get<1>(pair);
                        });
  printer << ") ";
  printer.printRegion(getBodyRegion(), /*printEntryBlockArgs=*/false);
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
}

LogicalResult LoopOp::verifyRegions() {
  if (!isa<YieldOp>(getBody()->back()))
    return emitOpError("must end with 'bmg.yield'");
  size_t numCarried = getInits().size();
  if (getBody()->getNumArguments() != numCarried ||
      getYield().getNext().size() != numCarried)
    return emitOpError("must have as many arguments and next values as inits");
  if (getYield().getResults().size() != getNumResults())
    return emitOpError("must have as many results as it yields");
  return success();
}

#define GET_OP_CLASSES
#include "lib/Dialect/BMG/BMGOps.cpp.inc"
