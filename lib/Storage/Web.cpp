//===- Web.cpp - Storage pointers that pass through block arguments -------===//
//
// A pointer is passed as the keys and indices of its path instead. If its paths
// have several shapes, each shape also gets a flag that says whether it is
// meant.
//
//===----------------------------------------------------------------------===//

#include "lib/Storage/Resolver.h"

#include <numeric>

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;

constexpr unsigned maxArguments = 64;
constexpr unsigned maxShapes = 8;

Resolver::Web::Web(Resolver &resolver, BlockArgument start)
    : resolver(resolver) {
  // All the arguments that flow into `start` and are not resolved yet.
  inputs[start];
  for (unsigned i = 0; i < inputs.size() && i < maxArguments; ++i) {
    auto argument = cast<BlockArgument>(inputs.begin()[i].first);
    for (auto [edge, value] : getIncoming(argument)) {
      Input input{edge, resolver.decompose(value)};
      Value base = input.address.base;
      if (isa_and_present<BlockArgument>(base) &&
          !resolver.bases.contains(base))
        inputs[base];
      inputs[argument].push_back(std::move(input));
    }
  }

  // Of those, the ones that `start` flows back into.
  SmallPtrSet<Value, 8> cycle = {start};
  for (bool grew = true; std::exchange(grew, false);)
    for (auto &[argument, list] : inputs)
      for (Input &input : list)
        if (input.address.base && cycle.contains(input.address.base))
          grew |= cycle.insert(argument).second;
  inputs.remove_if([&](auto &entry) { return !cycle.contains(entry.first); });

  for (auto &[argument, list] : inputs) {
    resolver.bases.try_emplace(argument);
    for (Input &input : list) {
      if (!input.address.base || !cycle.contains(input.address.base))
        continue;
      input.inner = cast<BlockArgument>(input.address.base);
      moves |= input.address != Sum();
    }
  }
}

bool Resolver::Web::hasShape(const Path &path, const Shape &shape) const {
  auto sameStride = [](const Term &a, const Term &b) {
    return a.stride == b.stride;
  };
  return llvm::equal(path, shape.path, [&](const Level &a, const Level &b) {
    return a.hash == b.hash && ((moves && &a == &path.back()) ||
                                (a.offset == b.offset &&
                                 llvm::equal(a.terms, b.terms, sameStride)));
  });
}

/// A shape keeps the keys and indices on which all its paths agree.
bool Resolver::Web::collectShapes() {
  for (auto &[argument, list] : inputs) {
    for (Input &input : list) {
      if (input.inner)
        continue;
      input.choices = resolver.resolve(input.address);
      if (input.choices.empty())
        return false;
      for (Choice &choice : input.choices) {
        auto *shape = llvm::find_if(
            shapes, [&](const Shape &s) { return hasShape(choice.path, s); });
        if (shape == shapes.end())
          shape = &shapes.emplace_back(Shape{choice.path});
        for (auto [known, level] : llvm::zip(shape->path, choice.path)) {
          if (known.key != level.key)
            known.key = {};
          for (auto [a, b] : llvm::zip(known.terms, level.terms))
            if (a.index != b.index)
              a.index = {};
        }
      }
    }
  }
  // With other shapes about, even a key that is agreed on may not be at hand.
  if (shapes.size() > 1) {
    for (Shape &shape : shapes) {
      for (Level &level : shape.path) {
        if (level.key && !evm::getConstant(level.key))
          level.key = {};
        for (Term &term : level.terms)
          term.index = {};
      }
    }
  }
  return !shapes.empty() && shapes.size() <= maxShapes;
}

/// Writes the last level of a moving pointer as a start and one counter.
void Resolver::Web::settleMotion(Shape &shape) {
  Level &last = shape.path.back();
  auto addSteps = [&](const Sum &sum) {
    Word distance = sum.offset.isNegative() ? -sum.offset : sum.offset;
    shape.stride =
        std::gcd(shape.stride, distance.fitsIn64() ? distance.low64() : 1);
    for (const Term &term : sum.terms)
      shape.stride = std::gcd(shape.stride, term.stride);
  };
  bool countsUp = true;
  SmallVector<const Level *> starts;
  for (auto &[argument, list] : inputs) {
    for (Input &input : list) {
      if (input.inner) {
        addSteps(input.address);
        countsUp &= !input.address.offset.isNegative();
      }
      for (const Choice &choice : input.choices)
        if (hasShape(choice.path, shape))
          starts.push_back(&choice.path.back());
    }
  }

  if (shapes.size() == 1 && starts.size() == 1 && !last.terms.empty() &&
      llvm::all_of(last.terms, [&](const Term &term) {
        return term.stride > shape.stride;
      })) {
    shape.numFixedTerms = last.terms.size();
  } else {
    for (const Level *start : starts) {
      Word distance = start->offset - last.offset;
      addSteps({distance, start->terms});
      if (distance.isNegative())
        last.offset += distance;
    }
    // In a dynamic array, the counter is then the element's index.
    if (last.hash == bmg::StepKind::Array && !last.offset.isNegative())
      last.offset = last.offset % shape.stride;
    last.terms.clear();
  }
  last.terms.push_back({{}, shape.stride, 0, countsUp});
}

/// The parts of `choice` that `shape` leaves open, and that so need arguments.
SmallVector<Value *> Resolver::Web::getVarying(Choice &choice,
                                               const Shape &shape) {
  SmallVector<Value *> varying;
  if (shapes.size() > 1)
    varying.push_back(&choice.guard);
  for (auto [i, known, level] : llvm::enumerate(shape.path, choice.path)) {
    if (i > 0 && known.hash != bmg::StepKind::Array && !known.key)
      varying.push_back(&level.key);
    for (auto [a, b] : llvm::zip(known.terms, level.terms))
      if (!a.index)
        varying.push_back(&b.index);
  }
  return varying;
}

/// The values for the new arguments of `shape`, built before the branch.
/// `inner` is the choice of that shape, if the input starts from within the
/// web.
SmallVector<Value> Resolver::Web::getPassed(const Input &input,
                                            const Shape &shape,
                                            const Choice *inner) {
  evm::FoldingBuilder &builder = resolver.builder;
  builder.moveTo(input.edge->getOwner());
  auto getValues = [&](Choice choice) {
    if (inner) {
      choice.path.back().offset += input.address.offset;
      llvm::append_range(choice.path.back().terms, input.address.terms);
    }
    if (moves) {
      Level &last = choice.path.back();
      Sum moved{evaluate(Opcode::SDiv, {last.offset - shape.path.back().offset,
                                        shape.stride})};
      for (const Term &term : llvm::drop_begin(last.terms, shape.numFixedTerms))
        moved.terms.push_back({term.index, term.stride / shape.stride});
      last.terms.truncate(shape.numFixedTerms);
      last.terms.push_back({buildSum(builder, moved)});
    }
    if (!choice.guard)
      choice.guard = builder.constant(1);
    return llvm::to_vector(llvm::make_pointee_range(getVarying(choice, shape)));
  };
  if (inner)
    return getValues(*inner);

  SmallVector<Value> passed;
  for (const Choice &choice : input.choices) {
    if (!hasShape(choice.path, shape))
      continue;
    SmallVector<Value> values = getValues(choice);
    for (auto [value, otherwise] : llvm::zip(values, passed))
      value = bmg::SelectOp::create(builder, builder.getLoc(), choice.guard,
                                    value, otherwise);
    passed = values;
  }
  if (passed.empty()) {
    Choice none{{}, shape.path};
    passed.assign(getVarying(none, shape).size(), builder.constant(0));
  }
  return passed;
}

void Resolver::Web::addArguments(const Shape &shape) {
  for (auto &[argument, list] : inputs) {
    Choice choice{{}, shape.path};
    for (Value *value : getVarying(choice, shape))
      *value = argument.getParentBlock()->addArgument(argument.getType(),
                                                      argument.getLoc());
    resolver.bases[argument].push_back(choice);
  }
  for (auto &[argument, list] : inputs) {
    for (Input &input : list) {
      SmallVector<Value> passed = getPassed(
          input, shape,
          input.inner ? &resolver.bases[input.inner].back() : nullptr);
      cast<BranchOpInterface>(input.edge->getOwner())
          .getSuccessorOperands(input.edge->getOperandNumber())
          .append(passed);
    }
  }
}

void Resolver::Web::resolve() {
  if (!collectShapes())
    return;
  for (Shape &shape : shapes) {
    if (moves)
      settleMotion(shape);
    addArguments(shape);
  }
  if (moves)
    for (auto &[argument, list] : inputs)
      resolver.rewriteComparisons(argument);
}
