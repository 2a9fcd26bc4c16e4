//===- Samples.cpp - The programs that a detector is shown ----------------===//

#include "lib/Eval/Samples.h"

#include "lib/Eval/Process.h"
#include "lib/Input/Text.h"
#include "lib/Report/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

static Sample makeSample(const Pair &pair, const Case &origin,
                         StringRef augmentation, Program program,
                         const SampleOptions &options) {
  uint64_t hash = xxh3_64bits(
      (pair.rule.id + origin.file + augmentation + program.source).str());
  return {&pair,
          &origin,
          augmentation.str(),
          std::move(program),
          formatv("{0}/{1:x-16}", options.folder, hash),
          ("source" + sys::path::extension(origin.file)).str()};
}

static Error writeSources(ArrayRef<Sample> samples) {
  for (const Sample &sample : samples) {
    if (std::error_code error = sys::fs::create_directories(sample.folder))
      return fileError(sample.folder, error);
    if (Error error = writeFile(sample.path(), [&](raw_ostream &os) {
          os << sample.program.source;
        }))
      return error;
  }
  return Error::success();
}

static json::Object describeJob(const Sample &sample) {
  json::Object job{{"file", sample.path()},
                   {"output", sample.folder + "/build"},
                   {"optimize", sample.program.optimize},
                   {"viaIR", sample.program.viaIR},
                   {"ast", sample.isOriginal()}};
  if (!sample.program.compiler.empty())
    job["solc"] = sample.program.compiler;
  return job;
}

static void findArtifacts(Sample &sample) {
  std::error_code error;
  for (sys::fs::directory_iterator entry(sample.folder + "/build", error), end;
       !error && entry != end; entry.increment(error))
    sample.artifacts.push_back(entry->path().substr(sample.folder.size() + 1));
  sort(sample.artifacts);
}

/// Compiles in one process a thread, since a compiler takes a second to load.
/// A sample that fails has no artifacts, and the result says why.
static Expected<std::string> compile(MutableArrayRef<Sample> samples,
                                     const SampleOptions &options) {
  std::vector<std::string> errors(
      std::min<size_t>(options.jobs, samples.size()));
  auto compileShare = [&](size_t share) -> Error {
    json::Array jobs;
    for (size_t i = share; i < samples.size(); i += errors.size())
      jobs.push_back(describeJob(samples[i]));
    std::string list = formatv("{0}/jobs-{1}.json", options.folder, share);
    if (Error error = writeFile(
            list, [&](raw_ostream &os) { os << json::Value(std::move(jobs)); }))
      return error;
    Expected<ProcessResult> result =
        runProcess({{"node", options.solc, "--jobs", list},
                    {"VETSC_SOLC_CACHE=" + options.solcCache}});
    sys::fs::remove(list);
    if (!result)
      return result.takeError();
    errors[share] = result->errors;
    return Error::success();
  };
  if (Error error = forEachIndex(errors.size(), options.jobs, compileShare))
    return error;
  for_each(samples, findArtifacts);
  return join(errors, "");
}

static std::string explainFailure(const Sample &sample, StringRef errors) {
  StringRef cause = errors.split(sample.path() + ": ").second.split('\n').first;
  return formatv("{0}{1}{2} does not compile: {3}", sample.origin->file,
                 sample.isOriginal() ? "" : " with ", sample.augmentation,
                 cause.empty() ? "solc gave no deployable contract" : cause);
}

static void addAugmented(const Sample &original, const SampleOptions &options,
                         std::vector<Sample> &variants) {
  JsonCache files;
  Json artifact = files.read(original.folder + "/" + original.artifacts[0]);
  for (const Augmentation *augmentation : options.augmentations)
    if (std::optional<Program> program = augmentation->apply(
            *original.pair, *original.origin, original.program, artifact["ast"],
            options.seed))
      variants.push_back(makeSample(*original.pair, *original.origin,
                                    augmentation->name, *program, options));
}

static void addGiven(const Sample &original, const SampleOptions &options,
                     std::vector<Sample> &variants) {
  for (const GivenVariant &given : original.origin->variants)
    variants.push_back(
        makeSample(*original.pair, *original.origin, given.augmentation,
                   {given.source, original.program.compiler}, options));
}

/// Writes and compiles `batch`, and moves it into `samples`.
static Error admit(std::vector<Sample> batch, const Suite &suite,
                   const SampleOptions &options, Samples &samples) {
  if (Error error = writeSources(batch))
    return error;
  Expected<std::string> errors =
      suite.isSolidity() ? compile(batch, options) : std::string();
  if (!errors)
    return errors.takeError();
  for (Sample &sample : batch) {
    if (!suite.isSolidity() || !sample.artifacts.empty())
      samples.all.push_back(std::move(sample));
    else if (sample.isOriginal())
      return createStringError(explainFailure(sample, *errors));
    else
      samples.dropped.push_back(explainFailure(sample, *errors));
  }
  return Error::success();
}

Expected<Samples> eval::prepareSamples(const Suite &suite,
                                       ArrayRef<const Pair *> pairs,
                                       const SampleOptions &options) {
  std::vector<Sample> originals, variants;
  for (const Pair *pair : pairs)
    for (const Case *origin : {&pair->faulty, &pair->patched})
      originals.push_back(makeSample(
          *pair, *origin, "",
          {origin->source, pair->compilers.empty() ? "" : pair->compilers[0]},
          options));

  Samples samples;
  if (Error error = admit(std::move(originals), suite, options, samples))
    return error;
  for (const Sample &original : samples.all) {
    if (suite.isSolidity())
      addAugmented(original, options, variants);
    if (options.takeGivenVariants)
      addGiven(original, options, variants);
  }
  if (Error error = admit(std::move(variants), suite, options, samples))
    return error;
  return samples;
}
