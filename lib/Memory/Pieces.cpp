//===- Pieces.cpp - Runs of bytes taken from words ------------------------===//

#include "lib/Memory/Pieces.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::memory;

static Word getBytes(const Word &word, const Piece &piece) {
  return (word >> piece.getShift()) & Word::lowBits(piece.size * 8);
}

/// The same bytes as part of an operand of the piece's word.
std::optional<Piece> Splicer::lookThrough(const Piece &piece) {
  Operation *op = piece.word.getDefiningOp();
  if (!isa_and_present<evm::AndOp, evm::OrOp, evm::ShlOp>(op)) {
    Value canonical = values.resolve(piece.word);
    if (canonical == piece.word)
      return std::nullopt;
    return Piece{canonical, piece.skip, piece.size};
  }
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (isa<evm::ShlOp>(op)) {
    const Word *amount = values.constantOf(lhs);
    if (!amount || *amount > piece.getShift() || amount->low64() % 8 != 0)
      return std::nullopt;
    return Piece{rhs, piece.skip + int64_t(amount->low64() / 8), piece.size};
  }
  for (auto [kept, other] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    const Word *mask = values.constantOf(other);
    bool isNeutral =
        isa<evm::AndOp>(op)
            ? mask && getBytes(~*mask, piece).isZero()
            : getBytes(evm::getPossibleBits(values.resolve(other)), piece) == 0;
    if (isNeutral)
      return Piece{kept, piece.skip, piece.size};
  }
  return std::nullopt;
}

bool Splicer::isSame(Piece a, Piece b) {
  for (Piece *piece : {&a, &b})
    while (std::optional<Piece> inner = lookThrough(*piece))
      *piece = *inner;
  return a.skip == b.skip && values.resolve(a.word) == values.resolve(b.word);
}

bool Splicer::extend(Piece &last, const Piece &next) {
  if (!last.word || !next.word)
    return false;
  const Word *high = values.constantOf(last.word);
  const Word *low = values.constantOf(next.word);
  if (high && low && last.size + next.size <= wordSize) {
    Word both = getBytes(*high, last) << (next.size * 8) | getBytes(*low, next);
    last = Piece::low(values.builder.constant(both), last.size + next.size);
    return true;
  }
  // The two may have been traced back to different depths.
  Piece after{last.word, last.skip + last.size, next.size};
  Piece before{next.word, next.skip - last.size, last.size};
  if (after.skip + after.size > wordSize || !isSame(after, next)) {
    if (before.skip < 0 || !isSame(before, last))
      return false;
    last = before;
  }
  last.size += next.size;
  return true;
}

void Splicer::append(Pieces &pieces, Piece piece) {
  // A whole word is left as the code computed it.
  while (piece.word && piece.size < wordSize) {
    if (auto known = loaded.find(piece.word); known != loaded.end()) {
      int64_t position = 0;
      for (const Piece &part : known->second) {
        int64_t begin = std::max(position, piece.skip);
        int64_t end = std::min(position + part.size, piece.skip + piece.size);
        if (begin < end)
          append(pieces,
                 {part.word, part.skip + begin - position, end - begin});
        position += part.size;
      }
      return;
    }
    std::optional<Piece> inner = lookThrough(piece);
    if (!inner)
      break;
    piece = *inner;
  }
  if (pieces.empty() || !extend(pieces.back(), piece))
    pieces.push_back(piece);
}

Value Splicer::join(ArrayRef<Piece> pieces, Operation *at) {
  if (pieces.size() == 1 && pieces[0].size == wordSize)
    return pieces[0].word;
  evm::FoldingBuilder &builder = values.builder;
  builder.moveTo(at);
  Value word = builder.constant(0);
  for (const Piece &piece : pieces) {
    Value bytes = values.resolve(piece.word);
    bytes = builder.shift(Opcode::Shr, piece.getShift(), bytes);
    bytes = builder.mask(bytes, Word::lowBits(piece.size * 8));
    word = builder.shift(Opcode::Shl, piece.size * 8, word);
    word = builder.build(Opcode::Or, {word, bytes});
  }
  return word;
}
