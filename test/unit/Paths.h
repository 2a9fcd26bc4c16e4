//===- Paths.h - Where unit tests find their files ------------------------===//

#ifndef VETSC_TEST_UNIT_PATHS_H
#define VETSC_TEST_UNIT_PATHS_H

#include <string>

namespace vetsc::test {

/// The absolute path of a file named from the repository's root.
std::string sourcePath(const std::string &path);

/// The absolute path of a file named from the build folder.
std::string buildPath(const std::string &path);

} // namespace vetsc::test

#endif // VETSC_TEST_UNIT_PATHS_H
