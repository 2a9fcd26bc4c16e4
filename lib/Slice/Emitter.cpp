//===- Emitter.cpp - Turns the live nodes into operations -----------------===//

#include "lib/Slice/Emitter.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::slice;

namespace {
class Emitter {
public:
  Emitter(Graph &graph, Block *block)
      : graph(graph), builder(block, block->end()),
        word(evm::getWordType(builder.getContext())) {}

  void emitConstants();
  void emitScope(Scope &scope);

private:
  Operation *emitValue(Node *node, ValueRange operands);
  Operation *emitEffect(Node *node, ValueRange operands);
  Operation *emitCall(Node *node, ValueRange operands);
  Operation *emitLoop(Node *node);
  Value getPredicate(Node *node) {
    return node->predicate == graph.always ? Value() : node->predicate->emitted;
  }

  Graph &graph;
  OpBuilder builder;
  Type word;
  bmg::Tagger tagger;
};
} // namespace

Operation *Emitter::emitValue(Node *node, ValueRange operands) {
  Location loc = node->origin->getLoc();
  switch (node->kind) {
  case Kind::Arithmetic:
    return builder.create(OperationState(
        loc, evm::getArithmeticName(loc.getContext(), Opcode(node->number)),
        operands, word));
  case Kind::Copy: {
    Operation *op = node->origin->clone();
    for (auto [use, operand] : llvm::zip(op->getOpOperands(), operands))
      use.set(operand);
    return builder.insert(op);
  }
  case Kind::Select:
    return bmg::SelectOp::create(builder, loc, word, operands[0], operands[1],
                                 operands[2]);
  case Kind::All:
    return bmg::AllOp::create(builder, loc, word, operands);
  case Kind::Any:
    return bmg::AnyOp::create(builder, loc, word, operands);
  case Kind::Overflows:
    return bmg::OverflowsOp::create(builder, loc, word, Opcode(node->number),
                                    operands[0], operands[1]);
  case Kind::BlockHash:
    return bmg::BlockHashOp::create(builder, loc, word, operands[0]);
  case Kind::Load:
    return bmg::LoadOp::create(
        builder, loc, word, cast<FlatSymbolRefAttr>(node->attribute), operands);
  case Kind::Balance:
    return bmg::BalanceOp::create(builder, loc, word);
  case Kind::BalanceOf:
    return bmg::BalanceOfOp::create(builder, loc, word, operands[0]);
  case Kind::CodeSize:
    return bmg::CodeSizeOp::create(builder, loc, word, operands[0]);
  case Kind::Unknown:
    return bmg::UnknownOp::create(builder, loc, word,
                                  cast<StringAttr>(node->attribute), operands);
  default:
    llvm_unreachable("not a value with an operation of its own");
  }
}

Operation *Emitter::emitCall(Node *node, ValueRange operands) {
  auto kind = bmg::CallKind(node->number);
  bool hasCallee = kind != bmg::CallKind::Create;
  SmallVector<Type> answers(node->origin->getNumResults() - 1, word);
  return bmg::CallOp::create(builder, node->origin->getLoc(), word, answers,
                             kind, hasCallee ? operands[1] : Value(),
                             cast_if_present<IntegerAttr>(node->attribute),
                             operands.drop_front(1 + hasCallee),
                             node->operands[0] == graph.never ? Value()
                                                              : operands[0],
                             getPredicate(node));
}

Operation *Emitter::emitEffect(Node *node, ValueRange operands) {
  Location loc = node->origin->getLoc();
  Value predicate = getPredicate(node);
  auto var = dyn_cast_if_present<FlatSymbolRefAttr>(node->attribute);
  switch (node->kind) {
  case Kind::Store:
    return bmg::StoreOp::create(builder, loc, var, operands.drop_back(),
                                operands.back(), predicate);
  case Kind::Clear:
    return bmg::ClearOp::create(builder, loc, var, operands.drop_back(2),
                                operands.drop_back().back(), operands.back(),
                                predicate);
  case Kind::Require:
    return bmg::RequireOp::create(builder, loc, operands[0], predicate);
  case Kind::Pay:
    return bmg::PayOp::create(builder, loc, word, operands[0], operands[1],
                              node->number != 0, predicate);
  case Kind::Call:
    return emitCall(node, operands);
  case Kind::SelfDestruct:
    return bmg::SelfDestructOp::create(builder, loc, operands[0], predicate);
  case Kind::Clobber:
    return bmg::ClobberOp::create(builder, loc,
                                  cast<StringAttr>(node->attribute),
                                  node->number != 0, predicate);
  default:
    llvm_unreachable("not an effect");
  }
}

Operation *Emitter::emitLoop(Node *node) {
  Scope &body = *node->body;
  auto isLive = [](Node *other) { return other->live; };
  Nodes carried(llvm::make_filter_range(body.carried, isLive));
  Nodes results(llvm::make_filter_range(body.results, isLive));
  auto getEmitted = [&](NodesRef list) {
    return llvm::map_to_vector(
        carried, [&](Node *other) { return list[other->number]->emitted; });
  };

  Location loc = node->origin->getLoc();
  auto loop =
      bmg::LoopOp::create(builder, loc, SmallVector<Type>(results.size(), word),
                          getEmitted(body.inits), getPredicate(node));
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(&loop.getBodyRegion());
  for (Node *argument : carried)
    argument->emitted = block->addArgument(word, loc);
  emitScope(body);

  SmallVector<Value> yielded;
  for (auto [result, value] : llvm::zip(results, loop.getResults())) {
    yielded.push_back(result->operands[0]->emitted);
    result->emitted = value;
  }
  bmg::YieldOp::create(builder, loc, body.again->emitted, getEmitted(body.next),
                       yielded);
  return loop;
}

void Emitter::emitConstants() {
  for (Node *node : graph.getRoot().nodes)
    if (node->live && node->kind == Kind::Constant)
      node->emitted = evm::ConstantOp::create(builder, builder.getUnknownLoc(),
                                              word, node->bits);
}

void Emitter::emitScope(Scope &scope) {
  SmallVector<Value> operands;
  for (Node *node : scope.nodes) {
    if (!node->live || node->emitted)
      continue;
    operands.clear();
    for (Node *operand : node->operands)
      operands.push_back(operand->emitted);
    if (node->kind == Kind::Answer) {
      node->emitted = operands[0].getDefiningOp()->getResult(1 + node->number);
      continue;
    }
    Operation *op = node->kind == Kind::Loop ? emitLoop(node)
                    : node->isEffect()       ? emitEffect(node, operands)
                                             : emitValue(node, operands);
    if (op->getNumResults())
      node->emitted = op->getResult(0);
    if (node->tags != bmg::Tags::None)
      tagger.set(op, node->tags);
  }
}

void slice::emit(Graph &graph, bmg::TransitionOp transition) {
  Emitter emitter(graph, transition.getBody());
  emitter.emitConstants();
  emitter.emitScope(graph.getRoot());
}
