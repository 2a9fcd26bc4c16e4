//===- Canonicalization.cpp - The simplifier's rules as rewrite patterns --===//

#include "lib/Dialect/EVM/FoldingBuilder.h"

using namespace mlir;
using namespace vetsc::evm;

/// A builder whose operations `rewriter` hears of.
static FoldingBuilder getBuilder(Operation *op, PatternRewriter &rewriter) {
  FoldingBuilder builder(op->getParentRegion()->front());
  builder.setListener(rewriter.getListener());
  builder.moveTo(op);
  return builder;
}

namespace {
struct SimplifyArithmetic : OpInterfaceRewritePattern<ArithmeticOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(ArithmeticOp op,
                                PatternRewriter &rewriter) const override {
    Value simpler = getBuilder(op, rewriter).refold(op);
    if (!simpler)
      return failure();
    rewriter.replaceOp(op, simpler);
    return success();
  }
};
} // namespace

void EVMDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  patterns.add<SimplifyArithmetic>(getContext());
}

LogicalResult CondBranchOp::canonicalize(CondBranchOp op,
                                         PatternRewriter &rewriter) {
  auto operands = [&](unsigned index) {
    return op.getSuccessorOperands(index).getForwardedOperands();
  };
  if (const Word *word = getConstant(op.getCondition())) {
    unsigned taken = word->isZero();
    rewriter.replaceOpWithNewOp<BranchOp>(op, operands(taken),
                                          op->getSuccessor(taken));
    return success();
  }
  auto [condition, negated] =
      getBuilder(op, rewriter).getCondition(op.getCondition());
  if (condition == op.getCondition())
    return failure();
  rewriter.replaceOpWithNewOp<CondBranchOp>(
      op, condition, operands(negated), operands(!negated),
      op->getSuccessor(negated), op->getSuccessor(!negated));
  return success();
}
