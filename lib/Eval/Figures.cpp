//===- Figures.cpp - What the answers add up to ---------------------------===//

#include "lib/Eval/Figures.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

namespace {
struct Fraction {
  void add(bool hit) {
    hits += hit;
    ++total;
  }
  double orZero() const { return total ? double(hits) / total : 0; }
  Figures toJson() const { return total ? Figures(orZero()) : Figures(); }

  unsigned hits = 0, total = 0;
};

/// The figures of some group of questions.
struct Tally {
  void addOriginal(ArrayRef<Trial> runs);
  void addVariant(const Trial &trial, const Trial &original);
  Figures toJson() const;

  Fraction right, faulty, patched, answered, faithful;
  Fraction steady, identical, stillRight, variantsRight;
};

/// Tallies under names, in the order of their first use.
struct Breakdown {
  Tally &operator[](const std::string &name) { return tallies[name]; }
  Figures toJson() const {
    Figures json = Figures::object();
    for (const auto &[name, tally] : tallies)
      json[name] = tally.toJson();
    return json;
  }

  MapVector<std::string, Tally, std::map<std::string, unsigned>> tallies;
};
} // namespace

void Tally::addOriginal(ArrayRef<Trial> runs) {
  for (const Trial &trial : runs) {
    right.add(trial.isRight());
    (trial.sample->origin->isFaulty ? faulty : patched).add(trial.isRight());
    answered.add(trial.answer.verdict != Verdict::NotAnswered);
    if (trial.isRight())
      faithful.add(trial.isFaithful);
  }
  auto agreeOn = [&](auto Answer::*member) {
    return all_of(runs, [&](const Trial &trial) {
      return trial.answer.*member == runs.front().answer.*member;
    });
  };
  if (runs.size() > 1) {
    steady.add(agreeOn(&Answer::verdict));
    identical.add(agreeOn(&Answer::fingerprint));
  }
}

void Tally::addVariant(const Trial &trial, const Trial &original) {
  variantsRight.add(trial.isRight());
  if (original.isRight())
    stillRight.add(trial.isRight());
}

Figures Tally::toJson() const {
  Figures json = {{"robustness", stillRight.toJson()},
                  {"augmentedAccuracy", variantsRight.toJson()},
                  {"augmented", variantsRight.total}};
  if (!right.total)
    return json;
  Figures ofOriginals = {
      {"accuracy", right.toJson()},
      {"faulty", faulty.toJson()},
      {"patched", patched.toJson()},
      {"responseRate", answered.toJson()},
      {"faithfulReasons", faithful.toJson()},
      {"score", (answered.orZero() + right.orZero() + faithful.orZero()) / 3},
      {"determinism", steady.toJson()},
      {"identicalOutput", identical.toJson()}};
  ofOriginals.update(json);
  return ofOriginals;
}

static Figures describeMiss(const Trial &trial) {
  const Sample &sample = *trial.sample;
  Figures json = {{"file", sample.origin->file},
                  {"rule", sample.pair->rule.id},
                  {"sample", sys::path::filename(sample.folder).str()},
                  {"expected", nameOf(trial.expected()).str()},
                  {"answer", nameOf(trial.answer.verdict).str()},
                  {"reason", trial.answer.reason}};
  if (!sample.isOriginal())
    json["augmentation"] = sample.augmentation;
  if (trial.setting->prompt)
    json["prompt"] = trial.setting->prompt->name;
  if (trial.setting->temperature)
    json["temperature"] = *trial.setting->temperature;
  return json;
}

namespace {
struct Tallies {
  SmallVector<Tally *> groupsOf(const Trial &trial);

  Tally overall;
  Breakdown rules, difficulties, prompts, temperatures, augmentations;
};
} // namespace

SmallVector<Tally *> Tallies::groupsOf(const Trial &trial) {
  const Pair &pair = *trial.sample->pair;
  SmallVector<Tally *> groups = {&overall, &rules[pair.rule.id],
                                 &difficulties[pair.difficulty]};
  if (trial.setting->prompt)
    groups.push_back(&prompts[trial.setting->prompt->name]);
  if (trial.setting->temperature)
    groups.push_back(
        &temperatures[Figures(*trial.setting->temperature).dump()]);
  if (!trial.sample->isOriginal())
    groups.push_back(&augmentations[trial.sample->augmentation]);
  return groups;
}

/// The runs of the first question of `trials`.
static ArrayRef<Trial> takeRuns(ArrayRef<Trial> trials) {
  auto isRepeat = [](const Trial &trial) { return trial.run > 0; };
  return trials.take_front(1 + trials.drop_front().take_while(isRepeat).size());
}

Figures eval::computeFigures(ArrayRef<Trial> trials) {
  Tallies tallies;
  DenseMap<std::pair<const Case *, const Setting *>, const Trial *> originals;
  Figures answers = {{"yes", 0}, {"no", 0}, {"n/a", 0}};
  Figures misses = Figures::array();
  for (ArrayRef<Trial> runs; !trials.empty();
       trials = trials.drop_front(runs.size())) {
    runs = takeRuns(trials);
    const Trial &first = runs.front();
    const Trial &original =
        *originals.try_emplace({first.sample->origin, first.setting}, &first)
             .first->second;
    for (Tally *tally : tallies.groupsOf(first))
      first.sample->isOriginal() ? tally->addOriginal(runs)
                                 : tally->addVariant(first, original);
    for (const Trial &trial : runs) {
      Figures &count = answers[nameOf(trial.answer.verdict).str()];
      count = count.get<unsigned>() + trial.sample->isOriginal();
    }
    // The copies of a case that was missed add nothing to the list.
    const Trial *miss = find_if_not(runs, std::mem_fn(&Trial::isRight));
    if (miss != runs.end() && (&first == &original || original.isRight()))
      misses.push_back(describeMiss(*miss));
  }

  Figures figures = tallies.overall.toJson();
  figures.update({{"answers", answers},
                  {"byDifficulty", tallies.difficulties.toJson()},
                  {"byPrompt", tallies.prompts.toJson()},
                  {"byTemperature", tallies.temperatures.toJson()},
                  {"byAugmentation", tallies.augmentations.toJson()},
                  {"byRule", tallies.rules.toJson()},
                  {"misses", misses}});
  return figures;
}
