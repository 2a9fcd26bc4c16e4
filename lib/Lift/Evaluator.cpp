//===- Evaluator.cpp - Runs instructions on what is known -----------------===//

#include "lib/Lift/Evaluator.h"

using namespace vetsc;
using namespace vetsc::lift;
using llvm::ArrayRef;

static bool isConstant(const Term *term) { return term && term->isConstant(); }
static bool isZero(const Term *term) {
  return isConstant(term) && term->bits.isZero();
}

uint64_t State::hashLabels(uint32_t pc, bool bySlot) const {
  auto mix = [](uint64_t place, uint64_t label) {
    uint64_t hash = (place << 32 | label) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  };
  // A sum, so that the order of the cells does not matter.
  uint64_t hash = mix(bySlot ? ~stack.size() : ~0U, pc), count = 0;
  for (auto [slot, term] : llvm::enumerate(stack))
    if (isLabel(term))
      hash += mix(bySlot ? slot : count++, term->bits.low64());
  for (const KnownMemory::Cell &cell : memory.getCells())
    if (isLabel(cell.value))
      hash += mix(maxStackDepth + cell.offset, cell.value->bits.low64());
  return hash >> 1;
}

Evaluator::Evaluator(const Program &program, const Input &input,
                     bool followsMemory)
    : program(program), input(input), followsMemory(followsMemory),
      graph(program), terms(graph, input),
      head(graph.create(Term::Kind::Symbol)) {
  head->fromSelector = true;
  head = terms.getHead(head);
}

State Evaluator::getInitialState() {
  State state;
  if (followsMemory)
    state.memory.store(graph, graph.constant(0), Word::numBytes,
                       graph.constant(0));
  return state;
}

Term *Evaluator::push(const Instruction &instruction) {
  const Word &word = program.getConstants()[instruction.constant];
  if (instruction.pushesLabel && !llvm::binary_search(numbers, word.low64()))
    return graph.label(word.low64());
  return instruction.pushesImmutable ? nullptr : graph.constant(instruction);
}

Term *Evaluator::compute(const Instruction &instruction,
                         ArrayRef<Term *> operands) {
  Opcode opcode = instruction.opcode;
  bool hasLabel = llvm::any_of(operands, isLabel);
  if (hasLabel && ((opcode != Opcode::And && opcode != Opcode::Add) ||
                   !llvm::all_of(operands, isConstant)))
    for (Term *operand : operands)
      noteEscape(operand);
  if (llvm::is_contained(operands, nullptr))
    return opcode == Opcode::And && llvm::any_of(operands, isZero)
               ? graph.constant(0)
               : nullptr;

  Term *result = terms.build(opcode, operands);
  if (result->isConstant()) {
    // Solidity masks a function's address, and Vyper adds to the counter.
    bool isAddress = hasLabel && program.getJumpTarget(result->bits) &&
                     (opcode == Opcode::And || opcode == Opcode::Add);
    return isAddress ? graph.label(result->bits.low64()) : result;
  }
  if (!result->fromSelector)
    return nullptr;
  // A selector that is in no bucket leaves the table alike from each of them.
  if (input.unmatched &&
      llvm::is_contained(input.unmatched->bucketPcs, instruction.pc))
    return graph.constant(0);
  return result;
}

Term *Evaluator::read(const State &state, Opcode opcode,
                      ArrayRef<Term *> operands) {
  switch (opcode) {
  case Opcode::CallDataSize:
    return terms.getSize();
  case Opcode::CallDataLoad:
    return isZero(operands[0]) ? head : nullptr;
  case Opcode::MLoad:
    return followsMemory ? state.memory.load(graph, operands[0]) : nullptr;
  default:
    return nullptr;
  }
}

Term *Evaluator::readCopied(Opcode opcode, const Term *source, unsigned size) {
  if (opcode == Opcode::CallDataCopy && isZero(source))
    return graph.shift(Opcode::Shr, Word::numBits - 8 * size, head);
  // Arguments and Vyper's immutables lie past the end of the code.
  BytesRef code = program.getCode();
  if (opcode == Opcode::CodeCopy && isConstant(source) &&
      source->bits.limitedTo(code.size()) + size <= code.size())
    return graph.constant(readWord(code, source->bits.low64(), size));
  return nullptr;
}

void Evaluator::write(KnownMemory &memory, Opcode opcode,
                      ArrayRef<Term *> operands) {
  using enum Opcode;
  switch (opcode) {
  case MStore:
  case MStore8:
    return memory.store(graph, operands[0],
                        opcode == MStore ? Word::numBytes : 1, operands[1]);
  case CallDataCopy:
  case CodeCopy:
  case ReturnDataCopy:
  case MCopy:
    if (Term *size = operands[2];
        isConstant(size) && !isZero(size) && size->bits <= Word::numBytes)
      return memory.store(graph, operands[0], size->bits.low64(),
                          readCopied(opcode, operands[1], size->bits.low64()));
    return memory.clobber(graph, operands[0], operands[2]);
  case ExtCodeCopy:
    return memory.clobber(graph, operands[1], operands[3]);
  case Call:
  case CallCode:
  case DelegateCall:
  case StaticCall:
    return memory.clobber(graph, operands.end()[-2], operands.back());
  default:
    return;
  }
}

void Evaluator::step(State &state, const Instruction &instruction) {
  Opcode opcode = instruction.opcode;
  const OpcodeTraits &info = traits(opcode);
  if (isPush(opcode))
    return state.stack.push_back(push(instruction));
  if (opcode == Opcode::Pc)
    return state.stack.push_back(graph.label(instruction.pc));
  if (info.kind == OpcodeKind::Stack)
    return shuffle(state.stack, opcode);

  auto operands = popOperands(state.stack, opcode);
  if (info.kind == OpcodeKind::Pure)
    return state.stack.push_back(compute(instruction, operands));
  for (const Term *operand : operands)
    noteEscape(operand);
  if (followsMemory)
    write(state.memory, opcode, operands);
  if (info.outputs)
    state.stack.push_back(read(state, opcode, operands));
}

llvm::SmallVector<KnownLoad, 0>
Evaluator::run(State &state, ArrayRef<Instruction> instructions) {
  llvm::SmallVector<KnownLoad, 0> loads;
  for (const Instruction &instruction : instructions) {
    step(state, instruction);
    // A label in memory is only taken to be intact.
    if (instruction.opcode == Opcode::MLoad && isConstant(state.stack.back()) &&
        !isLabel(state.stack.back()))
      loads.push_back({instruction.pc, state.stack.back()->bits});
  }
  return loads;
}
