//===- Site.h - Where the page comes from, and what it may reach ----------===//

#ifndef VETSC_UI_EXTRACT_BROWSER_SITE_H
#define VETSC_UI_EXTRACT_BROWSER_SITE_H

#include "lib/Input/Artifact.h"

namespace vetsc::browser {

/// The "host:port" of an HTTP or WebSocket URL, if it is well formed.
std::optional<std::string> endpointOf(llvm::StringRef url);

/// A URL without its query and fragment.
inline llvm::StringRef withoutQuery(llvm::StringRef url) {
  return url.substr(0, url.find_first_of("?#"));
}

/// The media type of a file, by its extension.
llvm::StringRef mediaTypeOf(llvm::StringRef path);

/// A deployed site, or a folder. A folder appears at http://localhost, but no
/// port is opened: the page's requests are answered through DevTools.
class Site {
public:
  /// `frontEnd` is a URL, a page, or a folder in which to find the built app.
  static llvm::Expected<Site> open(llvm::StringRef frontEnd,
                                   llvm::ArrayRef<std::string> allowedOrigins,
                                   llvm::ArrayRef<Artifact> artifacts);

  llvm::StringRef startUrl() const { return start; }
  /// The "host:port" of everything that the browser may connect to.
  llvm::ArrayRef<std::string> endpoints() const { return reachable; }
  bool mayReach(llvm::StringRef url) const;

  /// Whether `url` is in the folder, be there such a file or not.
  bool serves(llvm::StringRef url) const;
  /// The file for such a URL. A route of the app gives the app's page.
  std::optional<std::string> fileFor(llvm::StringRef url, bool isPage) const;

  /// What to call a route, such as "/lots#/7", in a report: its file from the
  /// front end's root, or its URL.
  std::string pageAt(llvm::StringRef route) const;

private:
  llvm::Error openFolder(llvm::StringRef path);
  std::optional<std::string> findFile(const llvm::Twine &path) const;

  std::string start;
  std::vector<std::string> reachable;
  /// Real paths, all empty for a deployed site.
  std::string root, firstPage;
  std::vector<std::string> artifactPaths;
};

} // namespace vetsc::browser

#endif // VETSC_UI_EXTRACT_BROWSER_SITE_H
