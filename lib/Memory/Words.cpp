//===- Words.cpp - The words that leave a function through memory ---------===//

#include "lib/Memory/Words.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

Words memory::readWords(Analysis &analysis, Reader &reader, const Range &range,
                        const Version *version, Operation *at) {
  // With dynamic parts, this much of the range is there at the least.
  int64_t size = range.end.offset - range.begin.offset, done = 0;
  Words words;
  for (; done + wordSize <= std::min(size, maxWords * wordSize);
       done += wordSize) {
    Range part = range.slice(range.begin + done, wordSize);
    Value word = reader.readNumber(part, version, at);
    if (!word && !range.hasConstantSize())
      break;
    words.values.push_back(word ? word : analysis.keepLoad(part, at));
  }
  words.isPartial = !range.hasConstantSize() || done != size;
  return words;
}

/// The copy of code that `range` starts with, or null.
static const Write *findCode(Reader &reader, const Range &range,
                             const Version *version) {
  Range first = range.slice(range.begin, 1);
  auto touches = [&](const Write *write) {
    return mayOverlap(write->range, first);
  };
  for (; version && reader.step(); version = version->previous) {
    if (const auto *span = dyn_cast<Span>(version)) {
      const auto *loop = dyn_cast<Loop>(span);
      if (llvm::any_of(span->writes, touches) ||
          (loop && !loop->isSealed && !reader.guessUnchanged(*loop, first)))
        return nullptr;
    } else if (const auto *write = cast<Write>(version); touches(write)) {
      bool isCode = write->source == Write::Source::Code &&
                    write->range.begin == range.begin &&
                    write->range.hasConstantSize() &&
                    write->from.begin.isConstant();
      return isCode ? write : nullptr;
    }
  }
  return nullptr;
}

void memory::markOutput(Analysis &analysis, Reader &reader, Operation *op,
                        Range range, const Version *version) {
  Output output{op};
  if (isa<evm::CreateOp>(op)) {
    const Write *code = findCode(reader, range, version);
    if (!code)
      return;
    output.code = {int32_t(code->from.begin.offset),
                   int32_t(code->range.getConstantSize())};
    range.begin = code->range.end;
  } else if (range.begin == range.end) {
    return;
  }
  output.words = readWords(analysis, reader, range, version, op);
  analysis.outputs.push_back(std::move(output));
}
