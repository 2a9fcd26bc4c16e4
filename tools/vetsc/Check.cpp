//===- Check.cpp - vetsc check --------------------------------------------===//

#include "lib/Chain/Addresses.h"
#include "lib/Html/Html.h"
#include "lib/Input/Text.h"
#include "lib/Report/Foundry.h"
#include "lib/Report/Writers.h"
#include "lib/Spec/Spec.h"
#include "lib/Triage/Triage.h"
#include "tools/vetsc/Analysis.h"
#include "tools/vetsc/BrowserFlags.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;

static Expected<ExitStatus> runCheck();

static Command command("check",
                       "Vet contracts, and the front end that calls them", R"(
  vetsc check .                                  a project folder
  vetsc check build/Auction.json --ui web/       an artifact and its front end
  vetsc check 0xADDRESS --rpc URL                a deployed contract, as it is now
  vetsc check . --format sarif -o vetsc.sarif    for code scanning
  vetsc check . --baseline known.json            fail on new findings only
  vetsc check . --emit-test test/vetsc           each witness as a Foundry test

EXIT STATUS:
  0 no violation, 1 a violation, 2 bad input, 3 part was not analysed
)",
                       runCheck);

namespace {
enum class Format { Text, Json, Sarif, Html };
} // namespace

static InputFlags inputFlags(command);
static AnalysisFlags analysisFlags(command);
static BrowserFlags browserFlags(command);
static OutputFlag output(command);
static ThreadsFlag threads(command);
static cl::opt<Format> reportFormat(
    "format", cl::desc("The form of the report"),
    cl::values(clEnumValN(Format::Text, "text", "for a terminal (default)"),
               clEnumValN(Format::Json, "json", "every verdict"),
               clEnumValN(Format::Sarif, "sarif", "for code scanning"),
               clEnumValN(Format::Html, "html",
                          "one page, with graphs and timelines")),
    cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string>
    frontEnds("ui", cl::value_desc("path"),
              cl::desc("The front end (default: the project folder)"),
              cl::sub(command), cl::cat(flagCategory()));
static cl::opt<std::string>
    rpcUrl("rpc", cl::value_desc("url"),
           cl::desc("The node to read the contracts at addresses from"),
           cl::sub(command), cl::cat(flagCategory()));
static cl::opt<std::string>
    configPath("config", cl::value_desc("file"),
               cl::desc("Waivers and corrections (default: vetsc.toml)"),
               cl::sub(command), cl::cat(flagCategory()));
static cl::opt<std::string>
    baselinePath("baseline", cl::value_desc("file"),
                 cl::desc("Suppress the findings of an earlier JSON report"),
                 cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string> failOn(
    "fail-on", cl::value_desc("list"), cl::CommaSeparated,
    cl::desc("The least severity that fails (high, medium or low), and whether "
             "unknown or unrecognised do"),
    cl::sub(command), cl::cat(flagCategory()));
static cl::opt<std::string>
    testFolder("emit-test", cl::value_desc("folder"),
               cl::desc("Write each witness as a Foundry test"),
               cl::sub(command), cl::cat(flagCategory()));
static cl::opt<bool>
    verbose("v",
            cl::desc("Also list what was proved, suppressed or not followed"),
            cl::sub(command), cl::cat(flagCategory()));

/// The file named, else the project's own, else the working directory's.
static Expected<Config> readConfig(const Inputs &inputs, const Spec &spec) {
  std::string path = configPath;
  std::vector<std::string> candidates;
  for (StringRef folder : inputs.folders)
    if (folder != ".")
      candidates.push_back((folder.rtrim('/') + "/vetsc.toml").str());
  candidates.emplace_back("vetsc.toml");
  for (const std::string &candidate : candidates)
    if (path.empty() && sys::fs::exists(candidate))
      path = candidate;
  if (path.empty())
    return Config();
  auto buffer = readText(path);
  if (!buffer)
    return buffer.takeError();
  return Config::parse((*buffer)->getBuffer(), path, spec);
}

static Error emitTests(const Report &report) {
  if (std::error_code error = sys::fs::create_directories(testFolder))
    return fileError(testFolder, error);
  for (const VerdictRef &ref : report.verdicts()) {
    if (!ref.verdict.isFinding() || !ref.verdict.witness)
      continue;
    Expected<FoundryTest> test = makeFoundryTest(ref);
    if (!test)
      return test.takeError();
    if (Error error = writeFile(testFolder + "/" + test->fileName,
                                [&](raw_ostream &os) { os << test->source; }))
      return error;
  }
  return Error::success();
}

static void writeReport(raw_ostream &os, const Report &report,
                        const Spec &spec) {
  switch (reportFormat) {
  case Format::Json:
    return writeJson(os, report);
  case Format::Sarif:
    return writeSarif(os, report, spec);
  case Format::Html:
    return writeHtml(os, report);
  case Format::Text:
    return writeText(os, report, verbose);
  }
}

/// Checks the code alone, so that the pages can be shown the states that its
/// witnesses reach, and then again with the widgets that they showed.
static Expected<Analysis> analyseRunning(
    const Inputs &inputs, PipelineOptions options, const Spec &spec,
    function_ref<Expected<Analysis>(const PipelineOptions &)> analyseWith) {
  std::vector<std::string> paths = std::exchange(options.ui, {});
  if (paths.empty())
    return createStringError("--browser needs a front end; name it with --ui");
  Expected<Analysis> first = analyseWith(options);
  if (!first)
    return first;
  const std::vector<ContractReport> &contracts = first->report.contracts;
  std::vector<Artifact> artifacts = inputs.artifacts;
  for (auto [artifact, contract] : zip(artifacts, contracts))
    artifact.name = contract.name;
  std::vector<browser::Lead> leads;
  for (const VerdictRef &ref : first->report.verdicts())
    if (ref.verdict.witness)
      leads.push_back({static_cast<size_t>(ref.contract - contracts.data()),
                       *ref.verdict.witness});

  std::vector<std::string> failures;
  for (const std::string &path : paths) {
    auto visit = browserFlags.visit(path, artifacts, leads, spec);
    if (!visit)
      return visit.takeError();
    options.ui.push_back(nameOfFrontEnd(path));
    options.rendered[options.ui.back()] = std::move(visit->frontEnd);
    if (!visit->failure.empty())
      failures.push_back(visit->failure);
  }
  Expected<Analysis> analysis = analyseWith(options);
  if (analysis)
    append_range(analysis->report.unreadable, failures);
  return analysis;
}

/// Reads everything that can be wrong first, so that a mistake costs no time.
static Expected<ExitStatus> check(const Inputs &inputs, const Spec &spec,
                                  Node *node) {
  Expected<FailPolicy> policy = FailPolicy::parse(failOn);
  if (!policy)
    return policy.takeError();
  Expected<Config> config = readConfig(inputs, spec);
  if (!config)
    return config.takeError();
  StringSet<> baseline;
  if (!baselinePath.empty())
    if (Error error = readBaseline(baselinePath).moveInto(baseline))
      return error;

  PipelineOptions options = analysisFlags.options();
  options.ui = frontEnds.empty() ? inputs.folders : frontEnds;
  options.node = node;
  Session session(threads.count());
  auto analyseWith = [&](const PipelineOptions &chosen) {
    Watchdog watchdog = analysisFlags.watchdog();
    return analyse(session.context(), inputs, chosen, *config, &watchdog);
  };
  Expected<Analysis> analysis =
      browserFlags.isOn ? analyseRunning(inputs, options, spec, analyseWith)
                        : analyseWith(options);
  if (!analysis)
    return analysis.takeError();

  Report &report = analysis->report;
  triage(report, *config, baseline);
  for (const std::string &warning :
       drop_begin(report.warnings, inputs.warnings.size()))
    warn(warning);
  if (Error error =
          output.write([&](raw_ostream &os) { writeReport(os, report, spec); }))
    return error;
  if (!testFolder.empty())
    if (Error error = emitTests(report))
      return error;
  return policy->judge(report);
}

/// Connects `node` if there is an address among the inputs.
static Expected<Inputs> readInputs(std::optional<Node> &node) {
  std::vector<std::string> files;
  SmallSetVector<Address, 1> addresses;
  for (const std::string &path : inputFlags.paths)
    if (std::optional<Address> address = parseAddress(path))
      addresses.insert(*address);
    else if (!rpcUrl.empty() && path.starts_with("0x") &&
             !sys::fs::exists(path))
      return fileError(path, "an address is 0x and 40 hexadecimal digits");
    else
      files.push_back(path);
  if (addresses.empty() != rpcUrl.empty())
    return createStringError(rpcUrl.empty()
                                 ? "an address needs a node: give --rpc URL"
                                 : "--rpc needs an address among the inputs");
  Expected<Inputs> inputs = files.empty() && !addresses.empty()
                                ? Inputs()
                                : inputFlags.read(files, /*mergeCopies=*/true);
  if (!inputs || addresses.empty())
    return inputs;
  // A request gives up first, since it can say more than the watchdog.
  std::chrono::seconds patience = Node::usualPatience;
  if (unsigned limit = analysisFlags.timeout)
    patience = std::min(patience, std::chrono::seconds((limit + 1) / 2));
  if (Error error = Node::connect(rpcUrl, patience).moveInto(node))
    return error;
  for (const Address &address : addresses)
    if (Error error = addAddress(*inputs, address, *node))
      return error;
  return inputs;
}

static Expected<ExitStatus> runCheck() {
  std::optional<Node> node;
  Expected<Inputs> inputs = [&] {
    Watchdog watchdog = analysisFlags.watchdog();
    watchdog.enter("reading the inputs");
    return readInputs(node);
  }();
  if (!inputs)
    return inputs.takeError();
  if (Error error = output.spare(*inputs))
    return error;
  if (analysisFlags.specs.empty())
    return check(*inputs, Spec::builtin(), node ? &*node : nullptr);
  Expected<Spec> spec = Spec::load(analysisFlags.specs);
  if (!spec)
    return spec.takeError();
  return check(*inputs, *spec, node ? &*node : nullptr);
}
