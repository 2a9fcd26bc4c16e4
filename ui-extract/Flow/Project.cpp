//===- Project.cpp - Lists and reads the files of a front end -------------===//

#include "ui-extract/Flow/Project.h"

#include "lib/Input/Text.h"
#include "ui-extract/Syntax/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace vetsc::extract {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

static constexpr size_t maxScriptBytes = 16 << 20, maxPageBytes = 2 << 20;
static constexpr unsigned maxFolderDepth = 32;

std::optional<Language> languageOf(StringRef path) {
  if (path.ends_with(".d.ts"))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Language>>(
             paths::extension(path).lower())
      .Cases({".js", ".jsx", ".mjs", ".cjs"}, Language::Js)
      .Cases({".ts", ".mts"}, Language::Ts)
      .Case(".tsx", Language::Tsx)
      .Cases({".json", ".abi"}, Language::Json)
      .Cases({".html", ".htm", ".ejs", ".hbs", ".handlebars", ".mustache",
              ".njk", ".twig", ".php"},
             Language::Page)
      .Case(".vue", Language::Vue)
      .Case(".svelte", Language::Svelte)
      .Default(std::nullopt);
}

static bool isUnder(StringRef path, ArrayRef<StringRef> folders) {
  return llvm::any_of(
      llvm::split(paths::parent_path(path), '/'),
      [&](StringRef part) { return is_contained(folders, part); });
}

static bool isBuilt(StringRef path) {
  return isUnder(path, {"dist", "build", "out"});
}

static bool isTest(StringRef path) {
  return isUnder(path, {"test", "tests", "__tests__", "e2e", "cypress"}) ||
         path.contains(".test.") || path.contains(".spec.") ||
         path.contains(".stories.");
}

/// A copy of a well-known library. Projects also give these names to the few
/// lines that set one up, so the size decides.
static bool isLibrary(StringRef path, size_t size) {
  static constexpr StringRef names[] = {
      "jquery", "bootstrap", "web3",        "ethers", "truffle-contract",
      "popper", "angular",   "vue",         "react",  "babel",
      "moment", "lodash",    "materialize", "chart",  "bignumber",
      "vendor", "vendors",   "polyfills"};
  std::string name = paths::filename(path).lower();
  auto isCalled = [&](StringRef library) {
    StringRef rest = name;
    return rest.consume_front(library) && rest.find_first_of(".-") == 0;
  };
  return isUnder(path, {"vendor", "vendors"}) ||
         name.starts_with("chunk-vendors") ||
         (size > 30'000 && llvm::any_of(names, isCalled));
}

void Project::add(StringRef path, Language language) {
  SourceFile &file = files[path.str()];
  file.path = path;
  file.language = language;
  StringRef stem = paths::stem(path);
  byStem[attributeKey(stem == "index"
                          ? paths::filename(paths::parent_path(path))
                          : stem)]
      .push_back(&file);
  for (StringRef tail = path; !tail.empty(); tail = tail.split('/').second)
    byTail[tail.lower()].push_back(&file);
}

std::error_code Project::list(StringRef folder, unsigned depth) {
  std::error_code error;
  std::map<std::string, fs::file_type> entries;
  for (fs::directory_iterator entry(root + "/" + folder, error, false), end;
       !error && entry != end; entry.increment(error))
    entries.emplace(paths::filename(entry->path()), entry->type());
  for (const auto &[name, type] : entries) {
    std::string path = (folder + name).str();
    if (name.starts_with(".") || name == "node_modules" ||
        name == "bower_components" || name == "coverage")
      continue;
    if (type == fs::file_type::directory_file && depth < maxFolderDepth)
      list(path + "/", depth + 1);
    else if (StringRef(name).substr(1).starts_with("sconfig.") &&
             name.ends_with(".json"))
      readAliases(path);
    else if (auto language = languageOf(name))
      add(path, *language);
  }
  return error;
}

void Project::readAliases(StringRef path) {
  using nlohmann::json;
  SourceFile file{.path = path.str(), .language = Language::Json};
  json config = json::parse(read(file).value_or(""), nullptr, false, true);
  json::json_pointer where("/compilerOptions/paths");
  if (!config.is_object() || !config.contains(where))
    return;
  for (const auto &[alias, targets] : config[where].items())
    if (targets.is_array() && !targets.empty() && targets[0].is_string())
      aliases.emplace_back(
          StringRef(alias).rtrim('*'),
          StringRef(targets[0].get<std::string>()).rtrim('*').ltrim("./"));
}

llvm::Expected<std::unique_ptr<Project>> Project::open(StringRef path) {
  auto project = std::make_unique<Project>();
  fs::file_status status;
  if (std::error_code error = fs::status(path, status))
    return fileError(path, StringRef(error.message()).lower());
  bool isFolder = fs::is_directory(status);
  project->root = isFolder ? path : paths::parent_path(path);
  if (project->root.empty())
    project->root = ".";
  if (std::error_code error = project->list("", 0))
    return fileError(path, StringRef(error.message()).lower());
  if (!isFolder) {
    auto file = project->files.find(paths::filename(path));
    if (file == project->files.end() || file->second.language == Language::Json)
      return fileError(path, "not a page, a component or a script");
    project->named = &file->second;
  }
  return project;
}

std::unique_ptr<Project> Project::ofText(StringRef path, StringRef text) {
  auto project = std::make_unique<Project>();
  project->add(path, *languageOf(path));
  project->named = &project->files.begin()->second;
  project->texts[path] = llvm::MemoryBuffer::getMemBufferCopy(text);
  return project;
}

std::optional<StringRef> Project::read(SourceFile &file) {
  auto [entry, isNew] = texts.try_emplace(file.path);
  if (isNew) {
    std::string path = root + "/" + file.path;
    if (fs::is_regular_file(path))
      llvm::consumeError(readText(path).moveInto(entry->second));
    if (!entry->second)
      file.skipped.emplace_back(1, "it cannot be read");
  }
  if (!entry->second)
    return std::nullopt;
  return entry->second->getBuffer();
}

bool Project::isBundle(SourceFile &file) {
  if (file.language == Language::Json || &file == named)
    return false;
  if (isBuilt(file.path) && !StringRef(file.path).starts_with("../"))
    return true;
  if (file.language != Language::Js)
    return false;
  // An ABI or bytecode also makes long lines, but has no functions.
  StringRef text = read(file).value_or("");
  return StringRef(file.path).ends_with(".min.js") ||
         text.contains("__webpack_require__") ||
         (text.size() > 500 * (text.count('\n') + 4) &&
          (text.contains("function(") || text.contains("=>")));
}

bool Project::parse(SourceFile &file, Reach reach) {
  if (!file.root)
    file.isBundle = isBundle(file);
  if (reach != Reach::Bundles && file.isBundle)
    return false;
  if (file.root)
    return true;
  std::optional<StringRef> text = read(file);
  if (!text || (file.language == Language::Js && &file != named &&
                isLibrary(file.path, text->size())))
    return false;
  bool isMarkup = file.language == Language::Page || file.isComponent();
  if (file.language != Language::Json) {
    StringRef problem;
    if (text->size() > (isMarkup ? maxPageBytes : maxScriptBytes))
      problem = "it is too large";
    else if (text->take_front(256).contains('\0'))
      problem = "it is not UTF-8 text";
    if (!problem.empty()) {
      file.skipped.assign({{1, problem}});
      return false;
    }
  }
  if (size_t offset = 0;
      file.language != Language::Json && !llvm::json::isUTF8(*text, &offset))
    file.skipped.emplace_back(text->take_front(offset).count('\n') + 1,
                              "it is not UTF-8, so its texts may be misread");
  Builder builder(arena, file);
  parseFile(builder, *text);
  return true;
}

void Project::attachTemplate(SourceFile &file, const Node &component) {
  std::optional<StringRef> text = read(file);
  if (!text || text->size() > maxPageBytes || component.property("@template"))
    return;
  Builder builder(arena, file);
  builder.append(
      const_cast<Node *>(&component),
      builder.property("@template", parseTemplate(builder, *text, 1)));
}

static bool isMainScript(StringRef path) {
  static constexpr StringRef names[] = {"index", "main", "app", "root"};
  static constexpr StringRef folders[] = {
      "", "src", "js", "app", "scripts", "javascripts", "client", "frontend"};
  return is_contained(names, paths::stem(path).lower()) &&
         is_contained(folders, paths::filename(paths::parent_path(path)));
}

std::vector<SourceFile *> Project::entries(Reach reach) {
  if (named)
    return {named};
  // Next, Nuxt, Gatsby and Remix route by folder. Elsewhere `pages` is only a
  // name, and its files are in use if a router imports them.
  bool routesByFolder =
      byStem.contains("_app") || byStem.contains("next.config") ||
      byStem.contains("nuxt.config") || byStem.contains("root") ||
      llvm::none_of(llvm::make_first_range(files), isMainScript);
  std::vector<SourceFile *> found;
  for (auto &[name, file] : files) {
    StringRef path = name, stem = paths::stem(path);
    if (file.language == Language::Json || isTest(path) ||
        path.starts_with("../") || path.ends_with(".component.html"))
      continue;
    bool isRoute =
        is_contained({"page", "layout", "+page", "+layout"}, stem) ||
        (routesByFolder &&
         isUnder(path, {"pages", "routes", "layouts", "plugins", "store"}));
    if (reach != Reach::Entries || file.language == Language::Page || isRoute ||
        isMainScript(path))
      found.push_back(&file);
  }
  return found;
}

std::vector<SourceFile *> Project::catalogues() {
  std::vector<SourceFile *> found;
  for (auto &[path, file] : files) {
    auto mentions = [&](StringRef word) {
      return StringRef(file.path).contains_insensitive(word);
    };
    if (file.language != Language::Page &&
        llvm::any_of<ArrayRef<StringRef>>(
            {"locale", "i18n", "lang", "translation", "messages"}, mentions) &&
        parse(file, Reach::Sources))
      found.push_back(&file);
  }
  return found;
}

} // namespace vetsc::extract
