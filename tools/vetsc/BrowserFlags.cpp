//===- BrowserFlags.cpp - The options of --browser ------------------------===//

#include "tools/vetsc/BrowserFlags.h"

#include "ui-extract/Browser/Site.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace vetsc;

BrowserFlags::BrowserFlags(Command &command)
    : isOn("browser",
           cl::desc("Also run the front end, which may be a URL, in Chromium"),
           cl::sub(command), cl::cat(flagCategory())),
      allowedOrigins("allow-origin", cl::value_desc("url"),
                     cl::desc("Let the running page reach this origin too"),
                     cl::sub(command), cl::cat(flagCategory())),
      program("chromium", cl::value_desc("path"),
              cl::desc("The browser (default: $VETSC_CHROMIUM, else on PATH)"),
              cl::sub(command), cl::cat(flagCategory())),
      chainId("chain-id", cl::value_desc("n"),
              cl::desc("The chain that the page's wallet starts on"),
              cl::sub(command), cl::cat(flagCategory())),
      patience("page-timeout", cl::value_desc("seconds"),
               cl::desc("When a page that does not respond has hung"),
               cl::init(browser::Options().patience), cl::sub(command),
               cl::cat(flagCategory())) {}

std::string vetsc::nameOfFrontEnd(StringRef path) {
  return (extract::isUrl(path) ? browser::withoutQuery(path) : path).str();
}

Expected<browser::Visit> BrowserFlags::visit(StringRef frontEnd,
                                             ArrayRef<Artifact> artifacts,
                                             ArrayRef<browser::Lead> leads,
                                             const Spec &spec) const {
  if (!patience)
    return createStringError("--page-timeout must be at least 1");
  browser::Options options{program,
                           {allowedOrigins.begin(), allowedOrigins.end()},
                           std::nullopt,
                           patience};
  if (program.empty())
    options.program = sys::Process::GetEnv("VETSC_CHROMIUM").value_or("");
  if (chainId.getNumOccurrences())
    options.chainId = chainId;
  Expected<browser::Visit> result =
      browser::visit(frontEnd, artifacts, leads, spec, options);
  if (!result)
    return result;
  auto announce = [&](std::string &message) {
    message = nameOfFrontEnd(frontEnd) + ": " + message;
    warn(message);
  };
  for_each(result->warnings, announce);
  if (!result->failure.empty())
    announce(result->failure);
  return result;
}
