//===- Parse.cpp - Picks the parser for a file ----------------------------===//

#include "ui-extract/Syntax/Parse.h"

namespace vetsc::extract {

static Node *parseBody(Builder &builder, StringRef text) {
  switch (builder.file.language) {
  case Language::Json:
    return parseJson(builder, text);
  case Language::Page:
    return parsePage(builder, text);
  case Language::Vue:
  case Language::Svelte:
    builder.file.isModule = true;
    return parseTemplate(builder, text, 1);
  default:
    return parseScript(builder, text, builder.file.language, 1);
  }
}

void parseFile(Builder &builder, StringRef text) {
  builder.file.root = builder.arrow({}, parseBody(builder, text));
}

} // namespace vetsc::extract
