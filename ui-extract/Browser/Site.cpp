//===- Site.cpp - Where the page comes from, and what it may reach --------===//

#include "ui-extract/Browser/Site.h"

#include "lib/Input/Text.h"
#include "ui-extract/Extract.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <deque>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::browser;

/// A secure context, as a deployed site is.
constexpr StringRef folderOrigin = "http://localhost";

std::optional<std::string> browser::endpointOf(StringRef url) {
  // The host goes into the resolver's rules, so it holds no comma or wildcard.
  static const Regex pattern(R"(^(http|ws)(s?)://([a-z0-9._-]+|\[[0-9a-f:]+\]))"
                             R"((:[0-9]{1,5})?($|[/?#]))",
                             Regex::IgnoreCase);
  SmallVector<StringRef> parts;
  if (!pattern.match(url.take_front(300), &parts))
    return std::nullopt;
  StringRef defaultPort = parts[2].empty() ? ":80" : ":443";
  return parts[3].lower() + (parts[4].empty() ? defaultPort : parts[4]).str();
}

StringRef browser::mediaTypeOf(StringRef path) {
  return StringSwitch<StringRef>(sys::path::extension(path).lower())
      .Cases({".html", ".htm"}, "text/html; charset=utf-8")
      .Cases({".js", ".mjs", ".cjs"}, "text/javascript")
      .Case(".css", "text/css")
      .Case(".json", "application/json")
      .Case(".svg", "image/svg+xml")
      .Case(".txt", "text/plain")
      .Case(".wasm", "application/wasm")
      .Default("application/octet-stream");
}

/// The index.html that a bundler wrote, or else the one nearest the top.
static std::optional<std::string> findFirstPage(StringRef root) {
  constexpr StringRef outputFolders[] = {"dist", "build", "out", "browser"};
  constexpr StringRef otherFolders[] = {"node_modules", "coverage",
                                        "artifacts"};
  std::optional<std::string> nearest;
  std::deque<std::pair<std::string, unsigned>> folders{{root.str(), 0}};
  for (; !folders.empty(); folders.pop_front()) {
    const auto &[folder, depth] = folders.front();
    if (std::string page = folder + "/index.html"; sys::fs::exists(page)) {
      if (is_contained(outputFolders, sys::path::filename(folder)))
        return page;
      nearest = nearest.value_or(page);
    }
    std::vector<std::string> children;
    std::error_code error;
    for (sys::fs::directory_iterator entry(folder, error, false), end;
         depth < 4 && !error && entry != end; entry.increment(error))
      if (StringRef name = sys::path::filename(entry->path());
          entry->type() == sys::fs::file_type::directory_file &&
          !name.starts_with(".") && !is_contained(otherFolders, name))
        children.push_back(entry->path());
    sort(children);
    for (const std::string &child : children)
      folders.emplace_back(child, depth + 1);
  }
  return nearest;
}

Error Site::openFolder(StringRef path) {
  SmallString<128> real;
  if (std::error_code error = sys::fs::real_path(path, real))
    return fileError(path, StringRef(error.message()).lower());
  start = folderOrigin.str() + "/";
  if (!sys::fs::is_directory(real)) {
    if (!mediaTypeOf(real).starts_with("text/html"))
      return fileError(path, "--browser needs a folder, an HTML page or a URL");
    root = sys::path::parent_path(real);
    firstPage = real.str();
    return Error::success();
  }
  root = real.str();
  firstPage = findFirstPage(root).value_or("");
  if (firstPage.empty())
    return fileError(path, "no index.html to open; build the front end, or "
                           "name its page or its URL");
  return Error::success();
}

Expected<Site> Site::open(StringRef frontEnd,
                          ArrayRef<std::string> allowedOrigins,
                          ArrayRef<Artifact> artifacts) {
  Site site;
  std::vector<std::string> origins = allowedOrigins;
  if (extract::isUrl(frontEnd))
    origins.push_back(site.start = frontEnd);
  else if (Error error = site.openFolder(frontEnd))
    return error;
  for (const std::string &origin : origins) {
    std::optional<std::string> endpoint = endpointOf(origin);
    if (!endpoint)
      return createStringError("'" + withoutQuery(origin) +
                               "' is not of the form http[s]://HOST[:PORT]");
    site.reachable.push_back(*endpoint);
  }
  for (const Artifact &artifact : artifacts)
    append_range(site.artifactPaths, artifact.paths);
  return site;
}

bool Site::mayReach(StringRef url) const {
  return is_contained(reachable, endpointOf(url));
}

bool Site::serves(StringRef url) const {
  return !root.empty() && url.consume_front(folderOrigin) &&
         url.starts_with("/");
}

static std::string percentDecoded(StringRef text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = text[i];
    // A NUL would cut the path short.
    if (byte == '%' && i + 2 < text.size() && text.substr(i, 3) != "%00" &&
        tryGetHexFromNibbles(text[i + 1], text[i + 2], byte))
      i += 2;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// Looks beside the page, then from the root. Links out of the root are not
/// followed, and hidden files such as .env are not there.
std::optional<std::string> Site::findFile(const Twine &path) const {
  for (StringRef folder :
       {sys::path::parent_path(firstPage), StringRef(root)}) {
    SmallString<128> real;
    if (sys::fs::real_path(folder + path, real))
      continue;
    if (StringRef inner = real;
        inner.consume_front(root) && inner.starts_with("/") &&
        !inner.contains("/.") && sys::fs::is_regular_file(real))
      return real.str().str();
  }
  return std::nullopt;
}

std::optional<std::string> Site::fileFor(StringRef url, bool isPage) const {
  std::string path =
      percentDecoded(withoutQuery(url).drop_front(folderOrigin.size()));
  if (isPage && path == "/")
    return findFile("/" + sys::path::filename(firstPage));
  if (isPage) {
    for (StringRef suffix : {"", ".html", "/index.html"})
      if (std::optional<std::string> file = findFile(path + suffix))
        return file;
    return fileFor(start, isPage);
  }
  // An app may be built for a base such as /app/.
  for (StringRef rest = path; !rest.empty();
       rest = rest.substr(rest.find('/', 1)))
    if (std::optional<std::string> file = findFile(rest))
      return file;
  // Truffle's server puts the artifacts beside the page.
  for (const std::string &artifact : artifactPaths)
    if (sys::path::filename(artifact) == sys::path::filename(path))
      return artifact;
  return std::nullopt;
}

std::string Site::pageAt(StringRef route) const {
  if (root.empty()) {
    size_t host = start.find("://") + 3;
    return start.substr(0, start.find_first_of("/?#", host)) +
           withoutQuery(route).str();
  }
  return fileFor(folderOrigin.str() + route.str(), /*isPage=*/true)
      .value_or(firstPage)
      .substr(root.size() + 1);
}
