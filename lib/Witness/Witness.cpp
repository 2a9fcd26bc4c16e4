//===- Witness.cpp - accounts, and the code that witnesses install --------===//

#include "lib/Witness/Witness.h"

#include "lib/EVM/Assembler.h"
#include "lib/EVM/Keccak.h"

using namespace llvm;
using namespace vetsc;

Address vetsc::addressOf(StringRef account) {
  if (account.starts_with("0x"))
    if (std::optional<Word> address = Word::parse(account))
      return toAddress(*address);
  account.consume_front("@");
  return keccak(account) >> (Word::numBits - 8 * addressBytes);
}

Bytes Stub::assemble() const {
  // Every branch and every answer is 16 bytes of code. The layout is that of
  // other replayers, so that the code's size and hash agree with theirs.
  constexpr size_t partSize = 16;
  size_t count = answers.size() + otherwise.has_value();
  size_t answersAt = count * partSize + 3;
  size_t dataAt = answersAt + count * partSize;
  Assembler branches, bodies, data;
  auto answerWith = [&](BytesRef answer) {
    branches.push(answersAt + bodies.size(), 2).op(Opcode::JumpI);
    bodies.op(Opcode::JumpDest).push(answer.size(), 2);
    bodies.push(dataAt + data.size(), 2).push(0, 1).op(Opcode::CodeCopy);
    bodies.push(answer.size(), 2).push(0, 1).op(Opcode::Return);
    data.append(answer);
  };
  for (const auto &[selector, answer] : answers) {
    branches.push(0, 1).op(Opcode::CallDataLoad).push(224, 1).op(Opcode::Shr);
    branches.push(selector, 4).op(Opcode::Eq);
    answerWith(answer);
  }
  if (otherwise) {
    branches.push(1, 11);
    answerWith(*otherwise);
  }
  branches.op(Opcode::Push0).op(Opcode::Push0).op(Opcode::Revert);
  return branches.append(bodies.bytes()).append(data.bytes()).bytes();
}

Bytes vetsc::assembleDeployer(BytesRef runtime,
                              const std::map<Word, Word> &storage) {
  Assembler code;
  for (const auto &[slot, value] : storage)
    code.push(value).push(slot).op(Opcode::SStore);
  code.push(runtime.size()).op(Opcode::Dup1).op(Opcode::Dup1);
  code.op(Opcode::CodeSize).op(Opcode::Sub).push(0).op(Opcode::CodeCopy);
  return code.push(0).op(Opcode::Return).append(runtime).bytes();
}
