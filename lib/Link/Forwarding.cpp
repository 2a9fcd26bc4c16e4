//===- Forwarding.cpp - Recognises proxies, and deploys them --------------===//

#include "lib/Link/Forwarding.h"

#include "lib/EVM/Abi.h"
#include "lib/Link/Inliner.h"
#include "lib/Witness/Replayer.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;

static bool isInputSize(Value size) {
  auto env = size.getDefiningOp<evm::EnvOp>();
  return env && env.getOpcode() == Opcode::CallDataSize;
}

static bool passesInput(evm::CallOp call, evm::FuncOp function) {
  return isInputSize(call.getInSize()) &&
         llvm::any_of(function.getOps<evm::CopyOp>(), [&](evm::CopyOp copy) {
           const Word *source = evm::getConstant(copy.getSource());
           return copy.getOpcode() == Opcode::CallDataCopy && source &&
                  source->isZero() && isInputSize(copy.getSize());
         });
}

SmallVector<Operation *, 1> link::findForwarding(evm::FuncOp function) {
  SmallVector<Operation *, 1> calls;
  bool isEmpty = function.getKind() == evm::EntryKind::Receive;
  for (Operation &op : function.getOps()) {
    if (auto call = dyn_cast<evm::CallOp>(op);
        call && call.getOpcode() == Opcode::DelegateCall &&
        passesInput(call, function))
      calls.push_back(call);
    if (auto call = dyn_cast<evm::InvokeOp>(op);
        call && call.getOpcode() == Opcode::DelegateCall && isEmpty &&
        !call.getSelector() && call.getArgs().empty())
      calls.push_back(call);
  }
  return calls;
}

static Pointer tracePointer(Value address) {
  address = stripAddressMask(address);
  if (const Word *word = evm::getConstant(address))
    return {Pointer::Kind::Constant, toAddress(*word)};
  if (address.getDefiningOp<evm::ImmutableOp>())
    return {Pointer::Kind::Immutable};
  if (auto load = address.getDefiningOp<evm::SLoadOp>())
    if (const Word *slot = evm::getConstant(load.getAddress()))
      return {Pointer::Kind::Slot, *slot};
  auto ask = address.getDefiningOp<evm::InvokeOp>();
  if (!ask || ask.getSelector() != beaconSelector)
    return {};
  Pointer beacon = tracePointer(ask.getCallee());
  return std::exchange(beacon.isBeacon, true) ? Pointer() : beacon;
}

std::optional<Pointer> link::findPointer(evm::ContractOp contract) {
  evm::FuncOp fallback = findEntry(contract, evm::EntryKind::Fallback);
  if (!fallback)
    return std::nullopt;
  SmallVector<Operation *, 1> calls = findForwarding(fallback);
  if (calls.empty())
    return std::nullopt;
  return calls.size() == 1
             ? tracePointer(cast<evm::CallOp>(calls[0]).getCallee())
             : Pointer();
}

Bytes link::assembleBeacon(const Address &implementation) {
  Stub beacon;
  appendWord(beacon.answers[beaconSelector], implementation);
  return beacon.assemble();
}

/// Arguments that most constructors accept. `target` is the first address.
static Bytes makeArguments(evm::ContractOp contract, Address target,
                           BytesRef data) {
  evm::FuncOp constructor = findEntry(contract, evm::EntryKind::Constructor);
  AbiType types =
      llvm::expectedToStdOptional(
          AbiType::parseList(constructor.getArguments().value_or("")))
          .value_or(AbiType());
  AbiValue values;
  for (const AbiType &type : types.elements) {
    AbiValue &value = values.elements.emplace_back();
    if (type.kind == AbiType::Kind::Address)
      value.word = std::exchange(target, addressOf("proxy admin"));
    else if (type.kind == AbiType::Kind::Uint)
      value.word = 1;
    else if (type.isByteString())
      value.bytes = data.vec();
  }
  return abiEncode(types, values);
}

static const BlockHeader firstBlock{startTimestamp, startBlockNumber};

std::optional<DeployedProxy> link::deployProxy(evm::ContractOp proxy,
                                               World world,
                                               const Address &target,
                                               BytesRef data) {
  if (!findEntry(proxy, evm::EntryKind::Constructor))
    return std::nullopt;
  DeployedProxy deployed{makeArguments(proxy, target, data)};
  Transaction creation{addressOf(deployerName), std::nullopt, 0,
                       proxy.getCreationBytes()};
  llvm::append_range(creation.data, deployed.arguments);
  Receipt receipt = execute(world, firstBlock, creation);
  if (!receipt.succeeded())
    return std::nullopt;
  deployed.runtime = world.codeBytes(receipt.created).vec();
  const World::Storage &storage = world.storage(receipt.created);
  deployed.storage.insert(storage.begin(), storage.end());
  return deployed;
}

Bytes link::deployImplementation(evm::ContractOp implementation,
                                 const Address &address) {
  if (!findEntry(implementation, evm::EntryKind::Constructor))
    return implementation.getRuntimeBytes();
  Bytes code = implementation.getCreationBytes();
  llvm::append_range(code,
                     makeArguments(implementation, addressOf("owner"), {}));
  World world;
  world.setCode(address, std::move(code));
  Receipt receipt =
      execute(world, firstBlock, {addressOf(deployerName), address});
  return receipt.succeeded() ? receipt.output
                             : implementation.getRuntimeBytes();
}
