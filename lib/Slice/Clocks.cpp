//===- Clocks.cpp - The clock that an argument is compared with -----------===//

#include "lib/Slice/Clocks.h"

#include "lib/Dialect/EVM/EVMOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace vetsc;

namespace {
using Carriers = llvm::SetVector<Value>;
using Loads = llvm::StringMap<SmallVector<Value>>;
} // namespace

/// Adds the values that are in the same unit as one of `carriers`: sums,
/// differences, truncations and copies in storage.
static void spread(Carriers &carriers, const Loads &loads) {
  for (size_t i = 0; i < carriers.size(); ++i) {
    Value value = carriers[i];
    for (Operation *user : value.getUsers()) {
      auto store = dyn_cast<bmg::StoreOp>(user);
      auto select = dyn_cast<bmg::SelectOp>(user);
      if (store && store.getValue() == value)
        carriers.insert_range(loads.lookup(store.getVar()));
      else if (isa<evm::AddOp, evm::SubOp, evm::AndOp>(user) ||
               (select && select.getCondition() != value))
        carriers.insert(user->getResult(0));
    }
  }
}

/// The products of `values` with 1,000, or their quotients by it.
template <typename ScaleOp>
static Carriers scaled(const Carriers &values, const Loads &loads) {
  Carriers results;
  for (Value value : values)
    for (Operation *user : value.getUsers())
      if (isa<ScaleOp>(user) &&
          llvm::any_of(user->getOperands(), [](Value operand) {
            const Word *factor = evm::getConstant(operand);
            return factor && *factor == Word(1000);
          }))
        results.insert(user->getResult(0));
  spread(results, loads);
  return results;
}

static bool areCompared(const Carriers &times, const Carriers &clock) {
  for (Value time : times)
    for (Operation *user : time.getUsers())
      if (isa<evm::LtOp, evm::GtOp, evm::SLtOp, evm::SGtOp>(user) &&
          clock.contains(user->getOperand(user->getOperand(0) == time)))
        return true;
  return false;
}

Clock vetsc::findClock(bmg::TransitionOp transition, unsigned word) {
  Loads loads;
  Carriers given, seconds, blocks;
  transition->getParentOp()->walk([&](Operation *op) {
    if (auto load = dyn_cast<bmg::LoadOp>(op))
      loads[load.getVar()].push_back(load);
    else if (auto env = dyn_cast<evm::EnvOp>(op);
             env && env.getOpcode() == Opcode::Timestamp)
      seconds.insert(env);
    else if (env && env.getOpcode() == Opcode::Number)
      blocks.insert(env);
  });
  transition.walk([&](evm::ArgOp argument) {
    if (argument.getPart() == evm::ArgPart::Value &&
        argument.getPath().size() == 1 &&
        argument.getPath()[0] == int32_t(word))
      given.insert(argument);
  });
  for (Carriers *carriers : {&given, &seconds, &blocks})
    spread(*carriers, loads);

  bool inSeconds = areCompared(given, seconds),
       inBlocks = areCompared(given, blocks);
  bool inMilliseconds =
      areCompared(given, scaled<evm::MulOp>(seconds, loads)) ||
      areCompared(scaled<evm::DivOp>(given, loads), seconds);
  if (inSeconds + inBlocks + inMilliseconds != 1)
    return Clock::None;
  return inSeconds  ? Clock::Seconds
         : inBlocks ? Clock::Blocks
                    : Clock::Milliseconds;
}
