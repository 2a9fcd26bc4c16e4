//===- UI.cpp - vetsc ui --------------------------------------------------===//

#include "lib/Input/Text.h"
#include "tools/vetsc/Command.h"
#include "tools/vetsc/WidgetList.h"
#include "ui-extract/Extract.h"

using namespace llvm;
using namespace vetsc;

static Expected<ExitStatus> runUI();

static Command command("ui",
                       "List the widgets of a front end, and what they call",
                       R"(
  vetsc ui web/                                  a folder, as it lies in the repository
  vetsc ui index.html --artifact Auction.json    one page, against a contract's ABI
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

static Expected<std::vector<extract::Target>> readTargets() {
  std::vector<extract::Target> targets;
  if (artifacts.empty())
    return targets;
  Expected<Inputs> inputs = readInputs(artifacts);
  if (!inputs)
    return inputs.takeError();
  for (Artifact &artifact : inputs->artifacts) {
    if (!artifact.abi)
      return fileError(artifact.paths.front(),
                       "it has no ABI; `vetsc check --ui` reads a front end "
                       "against bare code");
    targets.push_back({artifact.name, std::move(*artifact.abi)});
  }
  return targets;
}

static Expected<ExitStatus> runUI() {
  if (path.empty())
    return createStringError("no input: name a folder, a page or a script");
  Expected<Spec> spec = Spec::load(specs);
  if (!spec)
    return spec.takeError();
  auto targets = readTargets();
  if (!targets)
    return targets.takeError();
  Expected<extract::FrontEnd> frontEnd =
      extract::readFrontEnd(path, *targets, *spec);
  if (!frontEnd)
    return frontEnd.takeError();
  if (Error error = output.write([&](raw_ostream &os) {
        (listFormat == Format::Json ? writeWidgetsJson
                                    : writeWidgetsText)(os, *frontEnd);
      }))
    return error;
  return ExitStatus::Clean;
}
