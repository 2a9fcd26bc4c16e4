//===- Paths.cpp - Where unit tests find their files ----------------------===//

#include "test/unit/Paths.h"

std::string vetsc::test::sourcePath(const std::string &path) {
  return VETSC_SOURCE_DIR "/" + path;
}

std::string vetsc::test::buildPath(const std::string &path) {
  return VETSC_BUILD_DIR "/" + path;
}
