//===- Project.h - The files of a front end -------------------------------===//

#ifndef VETSC_UI_EXTRACT_FLOW_PROJECT_H
#define VETSC_UI_EXTRACT_FLOW_PROJECT_H

#include "ui-extract/Syntax/Node.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <memory>

namespace vetsc::extract {

/// How much of a front end is taken to be in use.
enum class Reach {
  Entries, ///< What its pages, routes and main scripts lead to.
  Sources, ///< Every source file.
  Bundles, ///< Minified and built files too.
};

/// By the extension; none for a file of no interest.
std::optional<Language> languageOf(StringRef path);

/// Lists a front end's files, and parses each when it is first asked for.
class Project {
public:
  /// `path` is a folder, or one page or script.
  static llvm::Expected<std::unique_ptr<Project>> open(StringRef path);

  /// A project of one file that is in memory. Its extension must be known.
  static std::unique_ptr<Project> ofText(StringRef path, StringRef text);

  std::vector<SourceFile *> entries(Reach reach);

  /// The file that an import or a `src` names, or null.
  SourceFile *resolve(const SourceFile &from, StringRef specifier);
  /// The file with that name in any folder, for what a framework or a server
  /// finds by convention. Case, dashes and the extension do not count.
  SourceFile *findByStem(StringRef stem, Language language);
  /// The files in folders that hold translations.
  std::vector<SourceFile *> catalogues();

  /// False for a file that is not read at this reach, or cannot be.
  bool parse(SourceFile &file, Reach reach);
  /// Parses an Angular template and makes it a member of its component.
  void attachTemplate(SourceFile &file, const Node &component);

  /// In the order of their paths.
  auto allFiles() const { return llvm::make_second_range(files); }

private:
  void add(StringRef path, Language language);
  std::error_code list(StringRef folder, unsigned depth);
  void readAliases(StringRef path);
  std::optional<StringRef> read(SourceFile &file);
  bool isBundle(SourceFile &file);
  SourceFile *withExtension(StringRef path);
  SourceFile *bySuffix(const SourceFile &from, StringRef suffix);

  std::string root;
  /// The one file that the user named, if they did.
  SourceFile *named = nullptr;
  std::map<std::string, SourceFile, std::less<>> files;
  llvm::StringMap<SmallVector<SourceFile *, 1>> byStem;
  /// By each tail of the path, in lower case.
  llvm::StringMap<SmallVector<SourceFile *, 1>> byTail;
  /// The `paths` of tsconfig.json: prefixes and what they stand for.
  std::vector<std::pair<std::string, std::string>> aliases;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> texts;
  llvm::BumpPtrAllocator arena;
};

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_PROJECT_H
