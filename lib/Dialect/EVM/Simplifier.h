//===- Simplifier.h - Algebraic identities of the EVM's arithmetic --------===//
//
// The rules are written once, over any graph of values: the lifter's own, and
// the IR. They leave these normal forms:
//
//  - a constant is the last operand of a commutative instruction;
//  - a sum has one constant, outermost, and `x - c` is `x + (-c)`;
//  - `gt` and `sgt` are `lt` and `slt`, and `x == 0` is `iszero x`;
//  - scaling by a power of two is a shift, and a remainder by one is a mask.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_DIALECT_EVM_SIMPLIFIER_H
#define VETSC_LIB_DIALECT_EVM_SIMPLIFIER_H

#include "lib/EVM/Arithmetic.h"

namespace vetsc::evm {

/// What is known of a word: the bits that may be set, and whether all are.
struct PossibleBits {
  Word bits = Word::allOnes();
  bool isConstant = false;
};

/// The bits that may be set in the result of a pure or environment opcode.
Word getPossibleBits(Opcode opcode, llvm::ArrayRef<PossibleBits> operands);

/// `Graph` derives from this class, and provides for values that are false when
/// null:
///
///   const Word *constantOf(Value);     // or null; stays valid
///   bool is(Value, Opcode);
///   Value operandOf(Value, unsigned);
///   Word possibleBitsOf(Value);
///   Value constant(const Word &);
///   Value make(Opcode, ArrayRef<Value>);  // with no rule applied
template <typename Graph, typename Value>
class Simplifier {
  using enum Opcode;

public:
  /// The value of the pure `opcode`, in normal form.
  Value build(Opcode opcode, llvm::ArrayRef<Value> operands) {
    Value simpler = simplify(opcode, operands);
    return simpler ? simpler : graph().make(opcode, operands);
  }

  /// A simpler form of the pure `opcode`, or null if it is in normal form.
  Value simplify(Opcode opcode, llvm::ArrayRef<Value> operands) {
    if (llvm::all_of(operands, [&](Value v) { return wordOf(v); })) {
      llvm::SmallVector<Word, 3> words;
      for (Value operand : operands)
        words.push_back(*wordOf(operand));
      return number(evaluate(opcode, words));
    }
    if (operands.size() == 2)
      return simplifyBinary(opcode, operands[0], operands[1]);
    if (opcode == IsZero)
      return simplifyIsZero(operands[0]);
    return opcode == Not && is(operands[0], Not) ? lhs(operands[0]) : Value();
  }

  /// A branch on `value`, or on its negation.
  struct Condition {
    Value value;
    bool negated = false;
  };

  /// The plainest condition that is true exactly when `value` is not zero.
  Condition getCondition(Value value) {
    bool negated = false;
    for (;; negated = !negated) {
      if (is(value, IsZero))
        value = lhs(value);
      else if (Value equal = getEqualityIfZero(value))
        value = equal;
      else
        return {value, negated};
    }
  }

  Value add(Value value, const Word &offset) {
    return build(Add, {value, number(offset)});
  }
  Value mask(Value value, const Word &bits) {
    return build(And, {value, number(bits)});
  }
  Value shift(Opcode opcode, unsigned amount, Value value) {
    return build(opcode, {number(amount), value});
  }

private:
  Graph &graph() { return static_cast<Graph &>(*this); }
  const Word *wordOf(Value value) { return graph().constantOf(value); }
  Word bitsOf(Value value) { return graph().possibleBitsOf(value); }
  Value number(const Word &word) { return graph().constant(word); }
  bool is(Value value, Opcode opcode) { return graph().is(value, opcode); }
  Value lhs(Value value) { return graph().operandOf(value, 0); }
  Value rhs(Value value) { return graph().operandOf(value, 1); }

  /// The c of `x opcode c`, or null.
  const Word *rightConstant(Value value, Opcode opcode) {
    return is(value, opcode) ? wordOf(rhs(value)) : nullptr;
  }
  /// The constant amount by which `value` is shifted, or 0.
  unsigned shiftAmount(Value value, Opcode opcode) {
    const Word *amount = is(value, opcode) ? wordOf(lhs(value)) : nullptr;
    return amount ? amount->limitedTo(Word::numBits) : 0;
  }

  Value simplifyBinary(Opcode opcode, Value a, Value b) {
    if (isCommutative(opcode) && wordOf(a))
      return build(opcode, {b, a});
    switch (opcode) {
    case Add:
      return simplifyAdd(a, b);
    case Sub:
      return simplifySub(a, b);
    case Mul:
    case Div:
    case Mod:
    case Exp:
      return wordOf(b) ? simplifyScaling(opcode, a, *wordOf(b)) : Value();
    case Gt:
      return build(Lt, {b, a});
    case SGt:
      return build(SLt, {b, a});
    case Lt:
      return simplifyLess(a, b);
    case SLt:
      if (a == b || !(bitsOf(a) | bitsOf(b)).isNegative())
        return build(Lt, {a, b});
      return {};
    case Eq:
      return simplifyEqual(a, b);
    case And:
      return wordOf(b) ? simplifyMask(a, *wordOf(b)) : a == b ? a : Value();
    case Or:
    case Xor:
      if (wordOf(b) && wordOf(b)->isZero())
        return a;
      return a != b ? Value() : opcode == Or ? a : number(0);
    case Shl:
    case Shr:
      if (!wordOf(a))
        return {};
      return simplifyShift(opcode, wordOf(a)->limitedTo(Word::numBits), b);
    case SignExtend:
      return is(b, SignExtend) && lhs(b) == a ? b : Value();
    default:
      return {};
    }
  }

  Value simplifyAdd(Value a, Value b) {
    const Word *offset = rightConstant(a, Add);
    if (const Word *word = wordOf(b)) {
      if (word->isZero())
        return a;
      if (is(a, Sub) && wordOf(lhs(a)))
        return build(Sub, {number(*wordOf(lhs(a)) + *word), rhs(a)});
      return offset ? add(lhs(a), *offset + *word) : Value();
    }
    if (offset)
      return add(build(Add, {lhs(a), b}), *offset);
    if ((offset = rightConstant(b, Add)))
      return add(build(Add, {a, lhs(b)}), *offset);
    if (is(a, Sub) && rhs(a) == b)
      return lhs(a);
    return is(b, Sub) && rhs(b) == a ? lhs(b) : Value();
  }

  Value simplifySub(Value a, Value b) {
    if (a == b)
      return number(0);
    if (const Word *word = wordOf(b))
      return add(a, -*word);
    if (const Word *offset = rightConstant(a, Add))
      return add(build(Sub, {lhs(a), b}), *offset);
    if (const Word *offset = rightConstant(b, Add))
      return add(build(Sub, {a, lhs(b)}), -*offset);
    if (is(a, Add) && (lhs(a) == b || rhs(a) == b))
      return lhs(a) == b ? rhs(a) : lhs(a);
    return {};
  }

  Value simplifyScaling(Opcode opcode, Value a, const Word &word) {
    if (opcode == Exp)
      return word.isZero() ? number(1) : word == 1 ? a : Value();
    if (word.isZero())
      return number(0);
    if (!word.isPowerOf2())
      return {};
    if (opcode == Mod)
      return mask(a, word - 1);
    return shift(opcode == Mul ? Shl : Shr, word.countTrailingZeros(), a);
  }

  Value simplifyLess(Value a, Value b) {
    if (a == b)
      return number(0);
    if (const Word *limit = wordOf(b)) {
      if (limit->isZero() || bitsOf(a) < *limit)
        return number(!limit->isZero());
      return *limit == 1 ? build(IsZero, a) : Value();
    }
    if (const Word *limit = wordOf(a)) {
      if (bitsOf(b) <= *limit)
        return number(0);
      return limit->isZero() ? build(IsZero, build(IsZero, b)) : Value();
    }
    return {};
  }

  Value simplifyEqual(Value a, Value b) {
    const Word *word = wordOf(b);
    if (!word)
      return a == b ? number(1) : Value();
    if (word->isZero())
      return build(IsZero, a);
    Word bits = bitsOf(a);
    if (!(*word & ~bits).isZero())
      return number(0);
    return bits == 1 ? a : Value();
  }

  /// Optimisers test a difference where the source compares for equality.
  Value getEqualityIfZero(Value value) {
    if (is(value, Sub) || is(value, Xor))
      return build(Eq, {lhs(value), rhs(value)});
    if (const Word *offset = rightConstant(value, Add))
      return build(Eq, {lhs(value), number(-*offset)});
    return {};
  }

  Value simplifyIsZero(Value a) {
    if (is(a, IsZero) && bitsOf(lhs(a)) == 1)
      return lhs(a);
    return getEqualityIfZero(a);
  }

  Value simplifyMask(Value a, const Word &kept) {
    Word bits = bitsOf(a);
    if ((bits & kept).isZero())
      return number(0);
    if ((bits & kept) == bits)
      return a;
    if (const Word *inner = rightConstant(a, And))
      return mask(lhs(a), *inner & kept);
    if (is(a, Or) && (bitsOf(lhs(a)) & kept).isZero())
      return mask(rhs(a), kept);
    if (is(a, Or) && (bitsOf(rhs(a)) & kept).isZero())
      return mask(lhs(a), kept);
    return {};
  }

  Value simplifyShift(Opcode opcode, unsigned amount, Value a) {
    auto apply = [&](const Word &word) {
      return opcode == Shl ? word << amount : word >> amount;
    };
    if (amount == 0)
      return a;
    if (apply(bitsOf(a)).isZero())
      return number(0);
    if (unsigned inner = shiftAmount(a, opcode))
      return shift(opcode, inner + amount, rhs(a));
    if (shiftAmount(a, opcode == Shl ? Shr : Shl) == amount)
      return mask(rhs(a), apply(Word::allOnes()));
    if (is(a, Or) && apply(bitsOf(lhs(a))).isZero())
      return shift(opcode, amount, rhs(a));
    if (is(a, Or) && apply(bitsOf(rhs(a))).isZero())
      return shift(opcode, amount, lhs(a));
    return {};
  }
};

} // namespace vetsc::evm

#endif // VETSC_LIB_DIALECT_EVM_SIMPLIFIER_H
