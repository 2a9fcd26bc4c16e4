//===- UI.cpp - vetsc ui --------------------------------------------------===//

#include "lib/Input/Text.h"
#include "tools/vetsc/BrowserFlags.h"
#include "tools/vetsc/WidgetList.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace vetsc;

static Expected<ExitStatus> runUI();

static Command command("ui",
                       "List the widgets of a front end, and what they call",
                       R"(
  vetsc ui web/                                  a folder, as it lies in the repository
  vetsc ui index.html --artifact Auction.json    one page, against a contract's ABI
  vetsc ui dist/ --browser --artifact out/       also as it runs in Chromium
)",
                       runUI);

namespace {
enum class Format { Text, Json };
} // namespace

static cl::opt<std::string> path(cl::Positional,
                                 cl::desc("<folder, page or script>"),
                                 cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string> artifacts(
    "artifact", cl::value_desc("path"),
    cl::desc("The contracts called (default: the front end's own ABIs)"),
    cl::sub(command), cl::cat(flagCategory()));
static cl::list<std::string> specs("spec", cl::value_desc("file"),
                                   cl::desc("Add the words of a spec file"),
                                   cl::sub(command), cl::cat(flagCategory()));
static cl::opt<Format> listFormat(
    "format", cl::desc("The form of the list"),
    cl::values(clEnumValN(Format::Text, "text", "for a terminal (default)"),
               clEnumValN(Format::Json, "json", "with context and arguments")),
    cl::sub(command), cl::cat(flagCategory()));
static OutputFlag output(command);
static BrowserFlags browserFlags(command);

static Expected<std::vector<extract::Target>> targetsOf(const Inputs &inputs) {
  std::vector<extract::Target> targets;
  for (const Artifact &artifact : inputs.artifacts) {
    if (!artifact.abi)
      return fileError(artifact.paths.front(),
                       "it has no ABI; `vetsc check --ui` reads a front end "
                       "against bare code");
    targets.push_back({artifact.name, *artifact.abi, artifact.paths});
  }
  return targets;
}

/// A page needs code to run against, which an ABI in its source cannot give.
static Expected<browser::Visit> visit(Inputs inputs, const Spec &spec) {
  if (artifacts.empty() && sys::fs::is_directory(path))
    inputs = expectedToOptional(readInputs({path})).value_or(Inputs());
  auto result = browserFlags.visit(path, inputs.artifacts, {}, spec);
  if (result && inputs.artifacts.empty())
    warn("no contract was found, so the page read only zeros; name it with "
         "--artifact");
  return result;
}

static Expected<ExitStatus> runUI() {
  if (path.empty())
    return createStringError("no input: name a folder, a page or a script");
  Expected<Spec> spec = Spec::load(specs);
  if (!spec)
    return spec.takeError();
  Inputs inputs;
  if (!artifacts.empty())
    if (Error error = readInputs(artifacts).moveInto(inputs))
      return error;
  auto targets = targetsOf(inputs);
  if (!targets)
    return targets.takeError();
  std::optional<browser::Visit> visited;
  if (browserFlags.isOn)
    if (Error error = visit(inputs, *spec).moveInto(visited))
      return error;
  Expected<extract::FrontEnd> frontEnd = extract::readFrontEnd(
      path, *targets, *spec, visited ? &visited->frontEnd : nullptr);
  if (!frontEnd)
    return frontEnd.takeError();
  if (Error error = output.write([&](raw_ostream &os) {
        (listFormat == Format::Json ? writeWidgetsJson
                                    : writeWidgetsText)(os, *frontEnd);
      }))
    return error;
  return visited && !visited->failure.empty() ? ExitStatus::Incomplete
                                              : ExitStatus::Clean;
}
