//===- Deployment.cpp - What a constructor deploys ------------------------===//

#include "lib/Lift/Deployment.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;
using Exit = FlowNode::Exit;

/// Vyper's immutables follow the code; EIP-170 bounds the two together.
constexpr uint64_t maxAppendedSize = 24576;

/// The distance from `base` to `address`, if it is constant and below `limit`.
static std::optional<uint32_t> getDistance(TermGraph &graph, Term *base,
                                           Term *address, uint64_t limit) {
  Term *distance = graph.build(Opcode::Sub, {address, base});
  if (!distance->isConstant() || distance->bits >= limit)
    return std::nullopt;
  return distance->bits.low64();
}

/// The copy of code that the node `exit` returns, or null.
static Term *findReturnedCopy(const Program &program, SsaFunction &function,
                              uint32_t exit) {
  ArrayRef<Term *> range = function.blocks[exit].exitOperands;
  if (range.size() != 2 || !range[1]->isConstant())
    return nullptr;
  size_t end = program.getCode().size();
  for (Term *copy : llvm::reverse(function.roots)) {
    if (!copy->is(Opcode::CodeCopy) || copy->home > exit ||
        copy->operands[0] != range[0])
      continue;
    Term *source = copy->operands[1], *size = copy->operands[2];
    bool isPartOfCode = source->isConstant() && source->bits <= end &&
                        size->isConstant() && size->bits != 0;
    return isPartOfCode &&
                   getDistance(function.terms, size, range[1], maxAppendedSize)
               ? copy
               : nullptr;
  }
  return nullptr;
}

/// Turns Solidity's stores into the copied code into writes of immutables.
static void takePatches(SsaFunction &function, const Term *copy, uint32_t exit,
                        Deployment &deployment) {
  llvm::DenseMap<Term *, uint32_t> names;
  std::erase_if(function.roots, [&](Term *store) {
    if (!store->is(Opcode::MStore) || store->number < copy->number ||
        store->home > exit)
      return false;
    std::optional<uint32_t> offset =
        getDistance(function.terms, copy->operands[0], store->operands[0],
                    deployment.runtime.size());
    if (!offset)
      return false;
    if (*offset == 0 ||
        Opcode(deployment.runtime[*offset - 1]) != Opcode::Push32) {
      deployment.isFixed = false;
      return false;
    }
    auto [name, isNew] = names.try_emplace(store->operands[1], *offset);
    store->index =
        deployment.immutables.try_emplace(*offset, name->second).first->second;
    store->kind = Term::Kind::SetImmutable;
    store->opcode = Opcode::Invalid;
    store->operands = store->operands.drop_front();
    return !isNew;
  });
}

/// Makes an immutable of each word that Vyper returns after the code.
static void takeAppendedWords(SsaFunction &function, uint32_t exit,
                              Deployment &deployment) {
  TermGraph &graph = function.terms;
  ArrayRef<Term *> range = function.blocks[exit].exitOperands;
  graph.setHome(exit);
  graph.setPc(function.flow.nodes[exit].block->last.pc);
  for (uint32_t offset = deployment.runtime.size(); offset < range[1]->bits;
       offset += Word::numBytes) {
    Term *word = graph.createEffect(Opcode::MLoad, graph.add(range[0], offset));
    function.roots.push_back(
        graph.create(Term::Kind::SetImmutable, word, offset));
    deployment.immutables[offset] = offset;
  }
}

/// A library's constructor checks the first byte that it copied.
static bool isReadBack(const SsaFunction &function, const Term *copy) {
  return llvm::any_of(function.terms.getTerms().drop_front(copy->number),
                      [&](const Term *term) {
                        return term->is(Opcode::MLoad) &&
                               term->operands[0] == copy->operands[0];
                      });
}

/// Solidity first copies the arguments, from the end of the code that it built
/// to the free memory. A child's code goes there too, but is no ABI encoding.
static size_t findCreationSize(BytesRef code, const SsaFunction &function,
                               BytesRef runtime) {
  auto first = llvm::find_if(function.roots, [](const Term *root) {
    return root->is(Opcode::CodeCopy) || root->is(Opcode::CallDataCopy) ||
           root->is(Opcode::SStore);
  });
  if (first == function.roots.end() || !(*first)->is(Opcode::CodeCopy))
    return code.size();
  ArrayRef<Term *> copy = (*first)->operands;
  size_t start = copy[1]->bits.limitedTo(code.size());
  if (!copy[1]->isConstant() || code.begin() + start < runtime.end())
    return code.size();
  if (copy[2]->is(Opcode::Add) &&
      copy[2]->operands[0]->is(Opcode::CallDataSize))
    return start;
  bool startsLikeCode =
      (readWord(code, start, 5) & 0xff00ffffff) == 0x6000604052;
  bool copiesWords = copy[2]->isConstant() &&
                     copy[2]->bits.low64() % Word::numBytes == 0 &&
                     (code.size() - start) % Word::numBytes == 0;
  return copy[0]->is(Opcode::MLoad) && copiesWords && !startsLikeCode
             ? start
             : code.size();
}

std::optional<Deployment> lift::extractDeployment(const Program &program,
                                                  SsaFunction &function) {
  Deployment deployment;
  llvm::SmallVector<std::pair<uint32_t, Term *>, 1> exits;
  for (auto [exit, node] : llvm::enumerate(function.flow.nodes)) {
    if (node.exit != Exit::Succeed ||
        node.block->last.opcode == Opcode::SelfDestruct)
      continue;
    Term *copy = findReturnedCopy(program, function, exit);
    if (!copy)
      return std::nullopt;
    exits.emplace_back(exit, copy);
    deployment.isFixed &=
        exits[0].second->operands.drop_front() == copy->operands.drop_front();
    const Word &size = copy->operands[2]->bits;
    deployment.runtime = program.getCode()
                             .drop_front(copy->operands[1]->bits.low64())
                             .take_front(size.limitedTo());
    deployment.isFixed &= size == deployment.runtime.size();
  }
  if (exits.empty())
    return std::nullopt;

  deployment.creationSize =
      findCreationSize(program.getCode(), function, deployment.runtime);
  for (auto [exit, copy] : exits) {
    takePatches(function, copy, exit, deployment);
    if (deployment.isFixed)
      takeAppendedWords(function, exit, deployment);
    if (!isReadBack(function, copy))
      std::erase(function.roots, copy);
    function.blocks[exit].exitOperands = {};
  }
  return deployment;
}
