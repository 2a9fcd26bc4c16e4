//===- SiteTest.cpp - Origins, and the files of a folder ------------------===//

#include "ui-extract/Browser/Site.h"
#include "test/unit/Paths.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

using namespace vetsc;
using namespace vetsc::browser;

TEST(Site, NamesEndpoints) {
  EXPECT_EQ(endpointOf("https://App.invalid"), "app.invalid:443");
  EXPECT_EQ(endpointOf("http://app.invalid/a:1?b"), "app.invalid:80");
  EXPECT_EQ(endpointOf("wss://app.invalid:8443#x"), "app.invalid:8443");
  EXPECT_EQ(endpointOf("http://[::1]:3000/"), "[::1]:3000");
}

TEST(Site, RefusesWhatCouldWidenTheResolverRules) {
  for (const char *url :
       {"http://*", "http://*.invalid", "http://a,MAP * b", "http://a:*",
        "http://a:80@b/", "file:///a", "app.invalid", "http://"})
    EXPECT_EQ(endpointOf(url), std::nullopt) << url;
}

TEST(Site, ReachesItsOwnPortOnly) {
  Site site = llvm::cantFail(
      Site::open("http://app.invalid:81/x?key", {"https://cdn.invalid"}, {}));
  EXPECT_TRUE(site.mayReach("ws://app.invalid:81/live"));
  EXPECT_TRUE(site.mayReach("https://cdn.invalid/a.js"));
  EXPECT_FALSE(site.mayReach("http://app.invalid/"));
  EXPECT_FALSE(site.mayReach("https://cdn.invalid.other.invalid/"));
  EXPECT_FALSE(site.serves("http://localhost/"));
  EXPECT_EQ(site.pageAt("/lots#/7"), "http://app.invalid:81/lots");
}

/// A fresh folder of empty files, named after the test.
static std::string folderOf(std::initializer_list<const char *> files) {
  std::filesystem::path root =
      test::buildPath("test/sites/") +
      testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::remove_all(root);
  for (const char *file : files) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream created(root / file);
  }
  return std::filesystem::canonical(root);
}

TEST(Site, PrefersTheBuiltApp) {
  std::string root =
      folderOf({"index.html", "node_modules/dist/index.html",
                "web/dist/index.html", "web/dist/faq.html", "web/index.html"});
  Site site = llvm::cantFail(Site::open(root, {}, {}));
  EXPECT_EQ(site.pageAt("/"), "web/dist/index.html");
  EXPECT_EQ(site.pageAt("/faq"), "web/dist/faq.html");
  EXPECT_EQ(site.pageAt("/lots/7"), "web/dist/index.html");
}

TEST(Site, ServesATruffleProject) {
  std::string root = folderOf({"src/index.html", "src/app.js", "build/A.json"});
  Artifact artifact{.paths = {root + "/build/A.json"}};
  Site site = llvm::cantFail(Site::open(root, {}, {artifact}));
  auto fileAt = [&](const std::string &path) {
    return site.fileFor("http://localhost" + path, /*isPage=*/false);
  };
  EXPECT_EQ(fileAt("/app.js?v=2"), root + "/src/app.js");
  EXPECT_EQ(fileAt("/build/A.json"), root + "/build/A.json");
  EXPECT_EQ(fileAt("/A.json"), root + "/build/A.json");
  EXPECT_EQ(fileAt("/missing.js"), std::nullopt);
  EXPECT_FALSE(site.serves("http://localhost:8545/"));
}
