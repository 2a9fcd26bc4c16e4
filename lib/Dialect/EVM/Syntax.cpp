//===- Syntax.cpp - Textual forms shared by operations --------------------===//

#include "lib/Dialect/EVM/EVMOps.h"

using namespace mlir;

namespace vetsc::evm {

Attribute getWordAttr(MLIRContext *context, const Word &word) {
  return IntegerAttr::get(getWordType(context), word.toAPInt());
}

LogicalResult readWordAttr(Word &word, Attribute attr, EmitError emitError) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  if (!integer)
    return emitError() << "expected an integer";
  word = Word(integer.getValue());
  return success();
}

ParseResult parseWord(AsmParser &parser, Word &word) {
  SMLoc start = parser.getCurrentLocation();
  APInt value;
  if (parser.parseInteger(value))
    return failure();
  if (value.abs().getActiveBits() > Word::numBits)
    return parser.emitError(start, "a word must fit in 256 bits");
  word = Word(value.sextOrTrunc(Word::numBits));
  return success();
}

void printWord(AsmPrinter &printer, const Word &word) {
  printer.getStream() << word;
}

Attribute getOpcodeAttr(MLIRContext *context, Opcode opcode) {
  return StringAttr::get(context, traits(opcode).name);
}

LogicalResult readOpcodeAttr(Opcode &opcode, Attribute attr,
                             EmitError emitError) {
  auto name = dyn_cast<StringAttr>(attr);
  std::optional<Opcode> named = name ? vetsc::parseOpcode(name) : std::nullopt;
  if (!named)
    return emitError() << "unknown opcode " << attr;
  opcode = *named;
  return success();
}

ParseResult parseOpcode(AsmParser &parser, Opcode &opcode) {
  SMLoc start = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return failure();
  return readOpcodeAttr(opcode, parser.getBuilder().getStringAttr(name),
                        [&] { return parser.emitError(start); });
}

void printOpcode(AsmPrinter &printer, Opcode opcode) {
  printer << traits(opcode).name;
}

IntegerAttr getSelectorAttr(MLIRContext *context, uint32_t selector) {
  return Builder(context).getUI32IntegerAttr(selector);
}

OptionalParseResult parseSelector(OpAsmParser &parser, IntegerAttr &selector) {
  uint32_t value = 0;
  OptionalParseResult result = parser.parseOptionalInteger(value);
  if (result.has_value() && succeeded(*result))
    selector = getSelectorAttr(parser.getContext(), value);
  return result;
}

void printSelector(OpAsmPrinter &printer, Operation *, IntegerAttr selector) {
  printer << Word(selector.getUInt()).toHex(8);
}

ParseResult parseWordCount(OpAsmParser &parser, SmallVectorImpl<Type> &types) {
  uint16_t count = 0;
  if (succeeded(parser.parseOptionalArrow()) && parser.parseInteger(count))
    return failure();
  types.assign(count, getWordType(parser.getContext()));
  return success();
}

void printWordCount(OpAsmPrinter &printer, Operation *, TypeRange types) {
  if (!types.empty())
    printer << " -> " << types.size();
}

ParseResult parseHashParts(OpAsmParser &parser, UnresolvedOperands &parts,
                           DenseI32ArrayAttr &sizes) {
  SmallVector<int32_t> list;
  auto parsePart = [&]() -> ParseResult {
    int32_t &size = list.emplace_back(Word::numBytes);
    if (parser.parseOperand(parts.emplace_back()))
      return failure();
    if (failed(parser.parseOptionalColon()))
      return success();
    if (failed(parser.parseOptionalKeyword("dynamic")))
      return parser.parseInteger(size);
    size = HashOp::kDynamic;
    return success();
  };
  if (parser.parseCommaSeparatedList(parsePart))
    return failure();
  sizes = parser.getBuilder().getDenseI32ArrayAttr(list);
  return success();
}

void printHashParts(OpAsmPrinter &printer, Operation *, OperandRange parts,
                    ArrayRef<int32_t> sizes) {
  llvm::ListSeparator comma;
  for (auto [part, size] : llvm::zip_equal(parts, sizes)) {
    printer << StringRef(comma) << part;
    if (size == HashOp::kDynamic)
      printer << " : dynamic";
    else if (size != Word::numBytes)
      printer << " : " << size;
  }
}

ParseResult parseArgPath(OpAsmParser &parser, UnresolvedOperands &indices,
                         DenseI32ArrayAttr &path) {
  SmallVector<int32_t> steps;
  auto parseStep = [&]() -> ParseResult {
    OptionalParseResult number =
        parser.parseOptionalInteger(steps.emplace_back(ArgOp::kIndex));
    return number.has_value() ? *number
                              : parser.parseOperand(indices.emplace_back());
  };
  if (parser.parseCommaSeparatedList(parseStep))
    return failure();
  path = parser.getBuilder().getDenseI32ArrayAttr(steps);
  return success();
}

void printArgPath(OpAsmPrinter &printer, Operation *, OperandRange indices,
                  ArrayRef<int32_t> path) {
  auto index = indices.begin();
  llvm::interleaveComma(path, printer, [&](int32_t step) {
    if (step == ArgOp::kIndex)
      printer << *index++;
    else
      printer << step;
  });
}

} // namespace vetsc::evm
