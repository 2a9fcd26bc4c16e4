//===- Timeline.cpp - Who holds what after each step of a witness ---------===//

#include "lib/Html/Timeline.h"

#include "lib/Report/Messages.h"
#include "lib/Witness/Replayer.h"

using namespace llvm;
using namespace vetsc;

static std::vector<std::string> accountsThatMove(const Witness &witness,
                                                 ArrayRef<ReplayedStep> steps) {
  std::vector<std::string> named{witness.deploy.from};
  for (const WitnessStep &step : witness.steps) {
    named.push_back(step.from);
    append_range(named, make_first_range(step.gains));
    append_range(named, make_first_range(step.code));
  }
  std::vector<std::string> accounts;
  for (const std::string &name : named) {
    Address address = addressOf(name);
    if (address != contractAddress(witness) && !is_contained(accounts, name) &&
        any_of(steps, [&](auto &step) { return !step.gain(address).isZero(); }))
      accounts.push_back(name);
  }
  return accounts;
}

Expected<Timeline> Timeline::replay(const ContractReport &contract,
                                    const Witness &witness) {
  Bytes creation = evm::ContractOp(contract.op).getCreationBytes();
  Expected<std::vector<ReplayedStep>> steps = vetsc::replay(creation, witness);
  if (!steps)
    return steps.takeError();

  Timeline timeline{accountsThatMove(witness, *steps)};
  std::vector<Word> gains(timeline.accounts.size());
  for (auto [index, step] : enumerate(*steps)) {
    for (auto [account, gain] : zip_equal(timeline.accounts, gains))
      gain = gain + step.gain(addressOf(account));
    timeline.rows.push_back(
        {index ? storyOf(witness.steps[index - 1]) : storyOfDeployment(witness),
         step.block.timestamp - steps->front().block.timestamp,
         step.after.balance(contractAddress(witness)), gains});
  }
  return timeline;
}
