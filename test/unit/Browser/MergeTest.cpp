//===- MergeTest.cpp - Rendered widgets beside those of the source --------===//

#include "ui-extract/Extract.h"

#include <gtest/gtest.h>

using namespace vetsc::extract;

/// Merges a rendered "Cancel" into a widget on line 7 of the source. Each
/// result is "LINE TEXT SELECTOR".
static std::vector<std::string> mergedWith(const char *text,
                                           const char *selector) {
  FrontEnd source{{{.place = {"App.jsx", 7},
                    .text = text,
                    .calls = {{.function = "f", .selector = selector}}}}};
  merge(source, {{{.text = "Cancel",
                   .calls = {{.selector = "0x01", .checked = true}}}}});
  std::vector<std::string> lines;
  for (const Widget &widget : source.widgets)
    lines.push_back(std::to_string(widget.place.line) + " " + widget.text +
                    " " + widget.calls[0].selector);
  return lines;
}

TEST(Merge, KeepsThePlaceInTheSource) {
  std::vector<std::string> one{"7 Cancel 0x01"};
  EXPECT_EQ(mergedWith("Cancel", "0x01"), one);
  EXPECT_EQ(mergedWith("?", "0x01"), one);
  EXPECT_EQ(mergedWith("Cancel", ""), one);
}

TEST(Merge, AddsAWidgetWithAnotherTextOrFunction) {
  EXPECT_EQ(mergedWith("Bid", "0x01").back(), "0 Cancel 0x01");
  EXPECT_EQ(mergedWith("Cancel", "0x02").back(), "0 Cancel 0x01");
  EXPECT_EQ(mergedWith("?", "0x02").size(), 2u);
}
