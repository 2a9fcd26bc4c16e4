//===- Addresses.cpp - Deployed contracts as inputs -----------------------===//

#include "lib/Chain/Addresses.h"

#include "lib/Lift/Lifter.h"
#include "lib/Link/Forwarding.h"
#include "lib/Memory/Recovery.h"

using namespace llvm;
using namespace vetsc;
using link::Pointer;

/// Whether `live` is `built`, but for the immutables, which are zeros there.
static bool isDeploymentOf(BytesRef live, BytesRef built) {
  return std::ranges::equal(live, built,
                            [](uint8_t a, uint8_t b) { return a == b || !b; });
}

static Expected<Artifact> fetch(Inputs &inputs, const Address &address,
                                Node &node) {
  Artifact artifact{address.toHex(2 * addressBytes)};
  if (Error error = node.code(address).moveInto(artifact.code))
    return error;
  if (artifact.code.empty())
    return createStringError(artifact.name + ": has no code at block " +
                             node.number.toDecimal() +
                             "; is it a contract, and on this node's chain?");
  artifact.paths = {artifact.name};
  auto built = find_if(inputs.artifacts, [&](const Artifact &other) {
    return isDeploymentOf(artifact.code, other.deployedCode);
  });
  if (built != inputs.artifacts.end()) {
    artifact.abi = built->abi;
    artifact.deployedMap = built->deployedMap;
    inputs.artifacts.erase(built);
  }
  return artifact;
}

/// Zero if the implementation is chosen at run time, or is not set.
static Expected<Address>
findImplementation(const Address &proxy, const Pointer &pointer, Node &node) {
  Word target = pointer.kind == Pointer::Kind::Constant ? pointer.word : Word();
  if (pointer.kind == Pointer::Kind::Slot)
    if (Error error = node.load(proxy, pointer.word).moveInto(target))
      return error;
  target = toAddress(target);
  if (!pointer.isBeacon || target.isZero())
    return target;
  Expected<Word> answer = node.ask(target, link::beaconSelector);
  if (!answer)
    return answer.takeError();
  node.beacons[proxy] = {target, toAddress(*answer)};
  return toAddress(*answer);
}

Error vetsc::addAddress(Inputs &inputs, const Address &address, Node &node) {
  constexpr size_t maxContracts = 16;
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<evm::EVMDialect>();
  SmallSetVector<Address, 4> needed;
  needed.insert(address);
  for (size_t i = 0; i < std::min(needed.size(), maxContracts); ++i) {
    Expected<Artifact> artifact = fetch(inputs, needed[i], node);
    if (!artifact)
      return artifact.takeError();
    mlir::OwningOpRef<evm::ContractOp> code = liftContract(context, *artifact);
    memory::recoverMemory(*code);
    std::optional<Pointer> pointer = link::findPointer(*code);
    if (pointer && i == 0) {
      Expected<Address> found = findImplementation(address, *pointer, node);
      if (!found)
        return found.takeError();
      if (!found->isZero() && needed.insert(*found))
        inputs.links.push_back(artifact->name + "=" +
                               found->toHex(2 * addressBytes));
    }
    code->walk([&](evm::InvokeOp call) {
      if (const Word *library = evm::getConstant(call.getCallee());
          library && call.getOpcode() == Opcode::DelegateCall &&
          call.getSelector())
        needed.insert(toAddress(*library));
    });
    (i == 0 ? inputs.artifacts : inputs.others).push_back(std::move(*artifact));
  }
  return Error::success();
}
