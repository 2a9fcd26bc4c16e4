//===- Flags.cpp - The command line of vetsc-eval -------------------------===//

#include "tools/vetsc-eval/Flags.h"

#include "lib/Report/Version.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

static cl::SubCommand run("run", "Put a suite's cases to a detector");
static cl::OptionCategory category("Options");

namespace {
/// An option of `run`.
template <typename Option>
struct Flag : Option {
  template <typename... Modifiers>
  Flag(const char *name, const char *value, const char *help,
       const Modifiers &...modifiers)
      : Option(StringRef(name), cl::value_desc(value), cl::desc(help),
               cl::sub(run), cl::cat(category), modifiers...) {}
};

using TextFlag = Flag<cl::opt<std::string>>;
using NumberFlag = Flag<cl::opt<unsigned>>;
using ListFlag = Flag<cl::list<std::string>>;
} // namespace

static Flag<cl::opt<DetectorKind>> detector(
    "detector", "kind", "What is measured", cl::Required,
    cl::values(clEnumValN(DetectorKind::Vetsc, "vetsc", "vetsc check"),
               clEnumValN(DetectorKind::Command, "command", "any --command"),
               clEnumValN(DetectorKind::OpenAI, "openai",
                          "a --model at an --endpoint")));
static TextFlag command("command", "shell",
                        "Reads a case, and prints yes or no");
static TextFlag endpoint("endpoint", "url",
                         "An OpenAI-compatible API, up to /chat/completions");
static TextFlag model("model", "name", "The model that is measured");
static TextFlag judgeModel("judge-model", "name",
                           "The model that votes on reasons");
static TextFlag embeddingModel("embedding-model", "name",
                               "The model whose embeddings vote on reasons");
static ListFlag promptNames("prompts", "list",
                            "Prompt designs, or all (default: the first)",
                            cl::CommaSeparated);
static TextFlag promptFile("prompt-file", "file", "Prompt designs of your own");
static Flag<cl::list<double>>
    temperatures("temperatures", "list",
                 "Temperatures to sweep (default: the model's own)",
                 cl::CommaSeparated);
static NumberFlag rate("rate", "n", "The most requests a minute");
static NumberFlag retries("retries", "n", "Retries of a request (default: 6)",
                          cl::init(EndpointOptions().retries));
static TextFlag suiteFolder("suite", "folder", "Cases of your own");
static TextFlag
    only("only", "regex",
         "Take the pairs whose rule, difficulty or faulty file matches");
static ListFlag augmentationNames(
    "augment", "list",
    "Augmentations, or trivial, non-trivial, compiler, all (default) or none",
    cl::CommaSeparated);
static NumberFlag seed("seed", "n", "Seeds the augmentations (default: 1)",
                       cl::init(1));
static NumberFlag runs("runs", "n",
                       "How often each case is asked (default: 10)",
                       cl::init(10));
static NumberFlag jobs("jobs", "n",
                       "Questions at a time (default: one a core)");
static NumberFlag timeout("timeout", "seconds", "For one answer (default: 300)",
                          cl::init(EndpointOptions().timeout));
static TextFlag
    cache("cache", "folder",
          "Keeps replies and compiled code (default: ~/.cache/vetsc-eval)");
static TextFlag keep("keep", "folder", "Leave the samples here");
static ListFlag required("require", "figure=least",
                         "Exit with 1 if a figure falls short",
                         cl::CommaSeparated);
static Flag<cl::opt<Format>> reportFormat(
    "format", "format", "The form of the report",
    cl::values(clEnumValN(Format::Text, "text", "for a terminal (default)"),
               clEnumValN(Format::Json, "json", "every figure"),
               clEnumValN(Format::Html, "html", "one page")));
static TextFlag output("o", "file",
                       "Write to this file instead of standard output",
                       cl::init("-"));

static cl::extrahelp examples(R"(
EXAMPLES:
  vetsc-eval run --detector vetsc
  vetsc-eval run --detector command --command ./detect.sh --format html -o eval.html
  vetsc-eval run --detector openai --endpoint URL --model NAME --prompts all

The endpoint's key is read from VETSC_EVAL_API_KEY.
)");

bool eval::parseCommandLine(int argc, char **argv) {
  cl::SetVersionPrinter(
      [](raw_ostream &os) { os << "vetsc-eval " << version << '\n'; });
  cl::HideUnrelatedOptions(category);
  cl::HideUnrelatedOptions(category, run);
  return cl::ParseCommandLineOptions(
      argc, argv, "measures whether a detector of faults can be trusted\n",
      &errs());
}

static Error checkUsage() {
  bool isChat = detector == DetectorKind::OpenAI;
  std::pair<bool, StringRef> mistakes[] = {
      {!run, "no subcommand; try `vetsc-eval run --detector vetsc`"},
      {(detector == DetectorKind::Command) == command.empty(),
       "--detector command and --command go together"},
      {isChat && (endpoint.empty() || model.empty()),
       "--detector openai needs --endpoint and --model"},
      {!isChat &&
           !(model.empty() && promptNames.empty() && temperatures.empty()),
       "--model, --prompts and --temperatures are for --detector openai"},
      {judgeModel.empty() != embeddingModel.empty(),
       "--judge-model and --embedding-model go together"},
      {!judgeModel.empty() && endpoint.empty(),
       "--judge-model needs --endpoint"},
      {!isChat && judgeModel.empty() && !endpoint.empty(),
       "--endpoint needs --detector openai or --judge-model"},
      {runs == 0, "--runs must be at least 1"}};
  for (auto [isMade, message] : mistakes)
    if (isMade)
      return createStringError(message);
  return Error::success();
}

/// The entries of `table` that a name or a group in `names` stands for.
template <typename T>
static Expected<std::vector<const T *>>
select(ArrayRef<T> table, ArrayRef<std::string> names, StringRef what,
       function_ref<StringRef(const T &)> groupOf) {
  auto matches = [&](const T &entry, StringRef name) {
    return name == "all" || name == entry.name || name == groupOf(entry);
  };
  for (StringRef name : names)
    if (none_of(table, [&](const T &entry) { return matches(entry, name); }))
      return createStringError(
          "there is no " + what + " '" + name + "'; there are " +
          join(map_range(table, [](const T &e) { return StringRef(e.name); }),
               ", "));
  std::vector<const T *> selected;
  for (const T &entry : table)
    if (any_of(names, [&](StringRef name) { return matches(entry, name); }))
      selected.push_back(&entry);
  return selected;
}

static Error selectPairs(Request &request) {
  Regex pattern(only.empty() ? StringRef(".") : StringRef(only));
  if (std::string cause; !pattern.isValid(cause))
    return createStringError("--only: " + cause);
  for (const Pair &pair : request.suite.pairs)
    if (pattern.match(pair.rule.id) || pattern.match(pair.difficulty) ||
        pattern.match(pair.faulty.file))
      request.pairs.push_back(&pair);
  if (request.pairs.empty())
    return createStringError("--only matches no pair");
  if (detector == DetectorKind::Vetsc && !request.suite.isSolidity())
    return createStringError("vetsc cannot vet a suite in " +
                             request.suite.language);
  return Error::success();
}

static Error selectAugmentations(Request &request) {
  SampleOptions &options = request.samples;
  std::vector<std::string> names = augmentationNames;
  if (names.empty())
    names = {"all"};
  options.takeGivenVariants = is_contained(names, "all");
  erase(names, "none");
  auto kindOf = [](const Augmentation &augmentation) -> StringRef {
    return std::array{"trivial", "non-trivial",
                      "compiler"}[int(augmentation.kind)];
  };
  if (Error error = select<Augmentation>(Augmentation::all(), names,
                                         "augmentation", kindOf)
                        .moveInto(options.augmentations))
    return error;
  // A language model is shown the source, which the compiler does not change.
  erase_if(options.augmentations, [](const Augmentation *augmentation) {
    return detector == DetectorKind::OpenAI &&
           augmentation->kind == Augmentation::Kind::Compiler;
  });
  return Error::success();
}

static Error selectSettings(Request &request) {
  if (detector != DetectorKind::OpenAI) {
    request.settings.emplace_back();
    return Error::success();
  }
  std::vector<std::string> names = promptNames;
  if (names.empty())
    names = {request.prompts.prompts.front().name};
  auto prompts = select<Prompt>(
      request.prompts.prompts, names, "prompt",
      [](const Prompt &p) { return StringRef(p.name).take_front(); });
  if (!prompts)
    return prompts.takeError();
  for (const Prompt *prompt : *prompts) {
    if (!prompt->example.empty() && request.suite.pairs.size() < 2)
      return createStringError(
          "prompt " + prompt->name +
          " needs a second pair in the suite as its example");
    if (temperatures.empty())
      request.settings.push_back({prompt});
    for (double temperature : temperatures)
      request.settings.push_back({prompt, temperature});
  }
  return Error::success();
}

static Error readRequirements(Request &request) {
  constexpr StringLiteral figures[] = {
      "accuracy",     "determinism",     "robustness", "identicalOutput",
      "responseRate", "faithfulReasons", "score"};
  for (StringRef requirement : required) {
    auto [name, text] = requirement.split('=');
    double least = 0;
    if (!is_contained(figures, name) || text.empty() || !to_float(text, least))
      return createStringError(
          "--require takes FIGURE=NUMBER, where FIGURE is one of " +
          join(ArrayRef(figures), ", "));
    request.required.emplace_back(name, least);
  }
  return Error::success();
}

static Error connect(Request &request, StringRef cacheFolder) {
  if (endpoint.empty())
    return Error::success();
  if (Error error =
          Endpoint::create(
              {endpoint, sys::Process::GetEnv(keyVariable).value_or(""),
               (cacheFolder + "/replies").str(), retries, rate, timeout})
              .moveInto(request.endpoint))
    return error;
  if (!judgeModel.empty())
    request.judge = {request.endpoint.get(), embeddingModel, judgeModel,
                     request.prompts.judge};
  return Error::success();
}

static std::string findCacheFolder() {
  SmallString<128> folder(cache);
  if (folder.empty() && sys::path::cache_directory(folder))
    sys::path::append(folder, "vetsc-eval");
  sys::fs::make_absolute(folder);
  return std::string(folder);
}

Expected<Request> eval::readRequest(const char *argv0) {
  if (Error error = checkUsage())
    return error;
  std::string self = sys::fs::getMainExecutable(argv0, &category);
  std::string bin = sys::path::parent_path(self).str();
  auto orBundled = [&](const std::string &path, const char *name) {
    return path.empty() ? bin + "/../share/vetsc/eval/" + name : path;
  };
  std::string cacheFolder = findCacheFolder();

  Request request{
      .detector = detector,
      .vetsc = bin + "/vetsc",
      .command = command,
      .model = model,
      .samples = {.seed = seed,
                  .folder = keep,
                  .solc = orBundled("", "solc.mjs"),
                  .solcCache = cacheFolder + "/solc",
                  .jobs = hardware_concurrency(jobs).compute_thread_count()},
      .runs = runs,
      .timeout = timeout,
      .format = reportFormat,
      .output = output};
  if (Error error =
          Suite::load(orBundled(suiteFolder, "suite")).moveInto(request.suite))
    return error;
  if (Error error = PromptSet::load(orBundled(promptFile, "prompts.json"))
                        .moveInto(request.prompts))
    return error;
  for (auto *step :
       {selectPairs, selectAugmentations, selectSettings, readRequirements})
    if (Error error = step(request))
      return error;
  if (Error error = connect(request, cacheFolder))
    return error;
  return request;
}
