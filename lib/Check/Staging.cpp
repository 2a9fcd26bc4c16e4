//===- Staging.cpp - the transactions behind a step of linked contracts ---===//

#include "lib/Check/Staging.h"

#include "lib/Dialect/BMG/Members.h"
#include "lib/Witness/Replayer.h"

using namespace llvm;
using namespace vetsc;
using bmg::MemberKind;

namespace {
/// A list of arguments, which is handed out from its end.
struct Arguments {
  Arguments takeBack(size_t count) {
    Arguments taken;
    count = std::min(count, types.elements.size());
    taken.types.elements = ArrayRef(types.elements).take_back(count).vec();
    values.elements.resize(types.elements.size());
    taken.values.elements = ArrayRef(values.elements).take_back(count).vec();
    types.elements.resize(types.elements.size() - count);
    values.elements.resize(types.elements.size());
    return taken;
  }

  AbiType types;
  AbiValue values;
};
} // namespace

/// A witness deploys one contract. Any other is put in place by running its
/// creation code at its address, which then gets the code that this returned.
static void deployMember(Staging &staging, bmg::MemberOp member,
                         const Arguments &arguments, const Script &script) {
  WitnessStep &deployment = staging.steps.front();
  std::string account = script.nameOf(member.getAddress());
  Bytes creation = parseHexText(member.getCode()).value_or(Bytes());
  append_range(creation, abiEncode(arguments.types, arguments.values));
  World world;
  world.setCode(member.getAddress(), creation);
  BlockHeader block{deployment.timestamp.value_or(startTimestamp),
                    deployment.number.value_or(startBlockNumber)};
  Bytes runtime =
      execute(world, block, {addressOf(deployment.from), member.getAddress()})
          .output;

  WitnessStep step{
      .from = deployment.from, .to = account, .wait = 0, .blocks = 0};
  step.code = std::exchange(staging.pendingCode, {{account, runtime}});
  step.code[account] = creation;
  step.story =
      step.from + " deploys " + member.getName().str() +
      formatAbiValue(arguments.types, arguments.values,
                     [&](const Word &word) { return script.nameOf(word); });
  deployment.code[account] = runtime;
  staging.steps.push_back(std::move(step));
}

static void stageDeployment(Staging &staging, const Program &program,
                            const Script &script, Arguments arguments) {
  SmallVector<std::pair<bmg::MemberOp, Arguments>> deployed;
  for (bmg::MemberOp member : reverse(program.members)) {
    if (member.getKind() == MemberKind::Code)
      staging.steps[0].code[script.nameOf(member.getAddress())] =
          parseHexText(member.getCode()).value_or(Bytes());
    if (member.getKind() == MemberKind::Deployed) {
      AbiType own = expectedToStdOptional(
                        AbiType::parseList(member.getArguments().value_or("")))
                        .value_or(AbiType());
      deployed.emplace_back(member, arguments.takeBack(own.elements.size()));
    }
  }
  WitnessStep &step = staging.steps.front();
  if (auto fixed = program.contract->getAttrOfType<mlir::StringAttr>(
          bmg::constructorArgumentsAttrName))
    step.data = parseHexText(fixed.getValue()).value_or(Bytes());
  else if (!deployed.empty())
    step.data = abiEncode(arguments.types, arguments.values);
  if (program.contract->hasAttr(bmg::standInAttrName))
    step.bytecode = program.contract.getCreationBytes();
  for (const auto &[member, own] : reverse(deployed))
    deployMember(staging, member, own, script);
}

Staging vetsc::stage(const Program &program, const Script &script,
                     const Scene &scene) {
  Staging staging{{scene.step}};
  bmg::TransitionOp transition = scene.function->transition();
  Arguments arguments{parametersOf(transition), scene.values};
  if (scene.function->isConstructor) {
    stageDeployment(staging, program, script, std::move(arguments));
    return staging;
  }
  bmg::MemberOp member = bmg::getMember(transition);
  if (!member)
    return staging;
  WitnessStep &step = staging.steps.front();
  step.to = script.nameOf(member.getAddress());
  if (member.getKind() == MemberKind::Instances) {
    Arguments own = arguments.takeBack(arguments.types.elements.size() - 1);
    step.to = script.nameOf(arguments.values.elements[0].word);
    step.data = encodeCall(*scene.function, own.types, own.values);
  }
  return staging;
}
