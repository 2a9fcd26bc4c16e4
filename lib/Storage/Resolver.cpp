//===- Resolver.cpp - Reads slot arithmetic as paths ----------------------===//

#include "lib/Storage/Resolver.h"

#include "lib/Storage/Bounds.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;
using bmg::StepKind;

/// Far beyond any compiler's output; these keep hostile code cheap.
constexpr unsigned maxDepth = 32;
constexpr unsigned maxSummands = 32;
constexpr unsigned maxStrideBits = 32;

Value storage::buildSum(evm::FoldingBuilder &builder, const Sum &sum) {
  Value total;
  for (const Term &term : sum.terms) {
    Value scaled = term.index;
    if (term.stride != 1)
      scaled =
          builder.build(Opcode::Mul, {scaled, builder.constant(term.stride)});
    total = total ? builder.build(Opcode::Add, {total, scaled}) : scaled;
  }
  if (!total)
    return builder.constant(sum.offset);
  return sum.offset.isZero() ? total : builder.add(total, sum.offset);
}

/// An argument that is met again is on a cycle, which its other inputs decide.
static bool isNearHash(Value slot, SmallVectorImpl<Value> &arguments,
                       unsigned &fuel) {
  if (!fuel ||
      isa_and_present<evm::HashOp, evm::KeccakOp>(slot.getDefiningOp()))
    return fuel;
  --fuel;
  auto recurse = [&](Value part) { return isNearHash(part, arguments, fuel); };
  if (auto sum = slot.getDefiningOp<evm::AddOp>())
    return llvm::any_of(sum.getOperands(), recurse);
  auto argument = dyn_cast<BlockArgument>(slot);
  if (!argument || llvm::is_contained(arguments, slot))
    return bool(argument);
  arguments.push_back(slot);
  bool isNear =
      llvm::all_of(llvm::make_second_range(getIncoming(argument)), recurse);
  arguments.pop_back();
  return isNear;
}

bool storage::isNearHash(Value slot) {
  SmallVector<Value> arguments;
  unsigned fuel = maxSummands * maxDepth;
  return ::isNearHash(slot, arguments, fuel);
}

static Term getTerm(Value value) {
  if (auto product = value.getDefiningOp<evm::MulOp>())
    if (const Word *factor = evm::getConstant(product.getRhs());
        factor && !factor->isZero() && factor->activeBits() <= maxStrideBits &&
        !isCheckedIndex(value))
      return {product.getLhs(), factor->low64()};
  if (auto shift = value.getDefiningOp<evm::ShlOp>())
    if (const Word *amount = evm::getConstant(shift.getAmount());
        amount && *amount < maxStrideBits && !isCheckedIndex(value))
      return {shift.getInput(), uint64_t(1) << amount->low64()};
  return {value};
}

/// Whether a hash flows into `argument`, through other arguments and sums.
bool Resolver::isPointer(BlockArgument argument) {
  auto [known, isNew] = pointers.try_emplace(argument, false);
  if (!isNew)
    return known->second;
  llvm::SmallSetVector<Value, 8> sources;
  sources.insert(argument);
  for (unsigned i = 0; i < sources.size() && i < maxSummands * maxDepth; ++i) {
    Value value = sources[i];
    const Word *word = evm::getConstant(value);
    if (value.getDefiningOp<evm::HashOp>() || (word && looksHashed(*word)))
      return known->second = true;
    if (auto sum = value.getDefiningOp<evm::AddOp>())
      sources.insert_range(sum.getOperands());
    if (auto other = dyn_cast<BlockArgument>(value))
      sources.insert_range(llvm::make_second_range(getIncoming(other)));
  }
  return false;
}

/// `value / stride`, if `value` is evidently a number of whole elements.
static Value divide(evm::FoldingBuilder &builder, Value value,
                    uint64_t stride) {
  if (const Word *word = evm::getConstant(value))
    return word->fitsIn64() && word->low64() % stride == 0
               ? builder.constant(*word / stride)
               : Value();
  if (auto difference = value.getDefiningOp<evm::SubOp>()) {
    Value end = divide(builder, difference.getLhs(), stride);
    Value start = divide(builder, difference.getRhs(), stride);
    return end && start ? builder.build(Opcode::Sub, {end, start}) : Value();
  }
  Term term = getTerm(value);
  return term.stride == stride ? term.index : Value();
}

/// If `counter` runs through an array's slots from zero, several at a step, its
/// loop is made to count elements, and the term is in those.
Term Resolver::countElements(BlockArgument counter) {
  auto [known, isNew] = counters.try_emplace(counter, Term{counter});
  if (!isNew || isCheckedIndex(counter))
    return known->second;
  uint64_t stride = 0;
  for (auto [edge, value] : getIncoming(counter)) {
    auto next = value.getDefiningOp<evm::AddOp>();
    const Word *word = evm::getConstant(next ? next.getRhs() : value);
    if (!word || (next ? next.getLhs() != counter || stride : !word->isZero()))
      return known->second;
    stride += word->limitedTo(UINT32_MAX);
  }
  if (stride < 2 || stride == UINT32_MAX)
    return known->second;

  Block *header = counter.getOwner();
  Value index = header->addArgument(counter.getType(), counter.getLoc());
  for (auto [edge, value] : getIncoming(counter)) {
    builder.moveTo(edge->getOwner());
    cast<BranchOpInterface>(edge->getOwner())
        .getSuccessorOperands(edge->getOperandNumber())
        .append(evm::getConstant(value) ? value : builder.add(index, 1));
  }
  for (Operation *user : llvm::to_vector(counter.getUsers())) {
    builder.moveTo(user);
    if (isa<evm::LtOp>(user) && user->getOperand(0) == counter)
      if (Value end = divide(builder, user->getOperand(1), stride))
        user->setOperands({index, end});
  }
  return known->second = {index, stride, 0, /*staysInArray=*/true};
}

Resolver::Address Resolver::decompose(Value slot) {
  Address address;
  SmallVector<Value, 4> pending = {slot};
  for (unsigned seen = 0; !pending.empty(); ++seen) {
    Value value = pending.pop_back_val();
    auto argument = dyn_cast<BlockArgument>(value);
    auto sum = value.getDefiningOp<evm::AddOp>();
    if (const Word *word = evm::getConstant(value))
      address.offset += *word;
    else if (sum && seen < maxSummands && !isCheckedIndex(value))
      llvm::append_range(pending, sum.getOperands());
    else if (!address.base && (value.getDefiningOp<evm::HashOp>() ||
                               (argument && isPointer(argument))))
      address.base = value;
    else
      address.terms.push_back(argument ? countElements(argument)
                                       : getTerm(value));
  }
  // With no hash in sight, an argument that is no index points to declared
  // slots.
  if (!address.base && !looksHashed(address.offset)) {
    auto *pointer = llvm::find_if(address.terms, [](const Term &term) {
      return term.stride == 1 && isa<BlockArgument>(term.index) &&
             !isCheckedIndex(term.index);
    });
    if (pointer != address.terms.end()) {
      address.base = pointer->index;
      address.terms.erase(pointer);
    }
  }
  return address;
}

Path Resolver::resolveConstant(const Word &slot) {
  std::optional<Preimages::Preimage> preimage = preimages.find(slot);
  if (!preimage)
    return {Level{{slot}}};
  Path path = resolveConstant(preimage->parent);
  Level &level = path.emplace_back(Level{{preimage->offset}, StepKind::Array});
  if (preimage->key) {
    level.hash = isVyper ? StepKind::VyperMap : StepKind::Map;
    level.key = builder.constant(*preimage->key);
  }
  return path;
}

/// The word that `parts` make together; null if they are more or less than one.
static Value joinWord(evm::FoldingBuilder &builder, ValueRange parts,
                      ArrayRef<int32_t> sizes) {
  if (llvm::is_contained(sizes, evm::HashOp::kDynamic) ||
      llvm::sum_of(sizes) != Word::numBytes)
    return {};
  if (parts.size() == 1)
    return parts.front();
  Value word = builder.constant(0);
  for (auto [part, size] : llvm::zip(parts, sizes))
    word = builder.build(Opcode::Or,
                         {builder.shift(Opcode::Shl, 8 * size, word),
                          builder.mask(part, Word::lowBits(8 * size))});
  return word;
}

Choices Resolver::resolveHash(evm::HashOp hash) {
  ValueRange parts = hash.getParts();
  ArrayRef<int32_t> sizes = hash.getSizes();
  auto isWord = [](int32_t size) { return size == Word::numBytes; };
  if (parts.empty() || !isWord(sizes.back()))
    return {};

  Level level{{}, StepKind::Array};
  Value parent = parts.back();
  builder.moveTo(hash);
  if (Value key = joinWord(builder, parts.drop_back(), sizes.drop_back())) {
    level = {{}, isVyper ? StepKind::VyperMap : StepKind::Map, key};
    if (isVyper)
      std::swap(parent, level.key);
  } else if (parts.size() == 2 && sizes.front() == evm::HashOp::kDynamic) {
    level = {{}, StepKind::StringMap, parts.front()};
  } else if (parts.size() > 1) {
    level = {{},
             StepKind::StringMap,
             evm::HashOp::create(builder, hash.getLoc(), hash.getType(),
                                 parts.drop_back(), sizes.drop_back())};
  }
  Choices choices = resolve(parent);
  for (Choice &choice : choices)
    choice.path.push_back(level);
  return choices;
}

Choices Resolver::resolveBase(Value base) {
  if (auto [known, isNew] = bases.try_emplace(base); !isNew)
    return known->second;
  if (depth == maxDepth)
    return {};
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (auto argument = dyn_cast<BlockArgument>(base)) {
    Web(*this, argument).resolve();
    return bases[base];
  }
  Choices choices = resolveHash(base.getDefiningOp<evm::HashOp>());
  return bases[base] = choices;
}

Choices Resolver::resolve(const Address &address) {
  Choices choices = address.base
                        ? resolveBase(address.base)
                        : Choices{{{}, resolveConstant(address.offset)}};
  for (Choice &choice : choices) {
    Level &level = choice.path.back();
    if (address.base)
      level.offset += address.offset;
    llvm::append_range(level.terms, address.terms);
  }
  return choices;
}

Choices Resolver::resolve(Value slot) {
  Address address = decompose(slot);
  Choices choices = resolve(address);
  // The argument was an index after all, whose check was optimised away.
  if (choices.empty() && isa_and_present<BlockArgument>(address.base) &&
      !isPointer(cast<BlockArgument>(address.base))) {
    address.terms.push_back({std::exchange(address.base, {})});
    return resolve(address);
  }
  return choices;
}

/// Makes a loop that compares a moving pointer with the end of its array
/// compare indices instead, so that nothing needs the hash any more.
void Resolver::rewriteComparisons(Value pointer) {
  SmallVector<evm::LtOp> comparisons;
  auto collect = [&](Value value) {
    for (Operation *user : value.getUsers())
      if (auto less = dyn_cast<evm::LtOp>(user); less && less.getLhs() == value)
        comparisons.push_back(less);
  };
  collect(pointer);
  for (Operation *user : pointer.getUsers())
    if (isa<evm::AddOp>(user))
      collect(user->getResult(0));

  for (evm::LtOp less : comparisons) {
    Choices left = resolve(less.getLhs()), right = resolve(less.getRhs());
    if (left.size() != 1 || right.size() != 1)
      continue;
    Level &low = left[0].path.back(), &high = right[0].path.back();
    if (ArrayRef(left[0].path).drop_back() !=
            ArrayRef(right[0].path).drop_back() ||
        low.hash != high.hash || low.key != high.key)
      continue;
    while (low.terms.size() > 1 && !high.terms.empty() &&
           low.terms.front() == high.terms.front()) {
      low.terms.erase(low.terms.begin());
      high.terms.erase(high.terms.begin());
    }
    // A sum of declared slots could be any number, and so could wrap around.
    if (left[0].path.size() == 1 &&
        (!high.terms.empty() || low.terms.size() != 1 ||
         high.offset < low.offset))
      continue;

    Word common =
        (high.offset - low.offset).isNegative() ? high.offset : low.offset;
    low.offset -= common;
    high.offset -= common;
    if (!low.offset.fitsIn64() || !high.offset.fitsIn64())
      continue;
    uint64_t unit = std::gcd(low.offset.low64(), high.offset.low64());
    for (const Term &term : llvm::concat<Term>(low.terms, high.terms))
      unit = std::gcd(unit, term.stride);
    for (Term &term : llvm::concat<Term>(low.terms, high.terms))
      term.stride /= unit;
    low.offset = low.offset / unit;
    high.offset = high.offset / unit;
    builder.moveTo(less);
    less->setOperands({buildSum(builder, low), buildSum(builder, high)});
  }
}
