//===- Parse.h - From text to syntax trees --------------------------------===//

#ifndef VETSC_UI_EXTRACT_SYNTAX_PARSE_H
#define VETSC_UI_EXTRACT_SYNTAX_PARSE_H

#include "ui-extract/Syntax/Node.h"

namespace vetsc::extract {

/// Sets the root of the builder's file. Trees point into the text, so it must
/// outlive them, here and below.
void parseFile(Builder &builder, StringRef text);

/// The statements of a script, in an Other node.
Node *parseScript(Builder &builder, StringRef text, Language language,
                  unsigned line);

/// The statement that exports a JSON file's value. Of a compiler's artifact
/// only the name and the ABI are read.
Node *parseJson(Builder &builder, StringRef text);

/// The scripts and elements of an HTML page or a server's template.
Node *parsePage(Builder &builder, StringRef text);

/// The elements of HTML that a script puts together from `parts`, which are
/// strings and other expressions; null if it has nothing to operate.
Node *parseHtmlString(Builder &builder, ArrayRef<const Node *> parts);

/// The scripts and elements of a Vue, Svelte or Angular template.
Node *parseTemplate(Builder &builder, StringRef text, unsigned line);

/// Replaces the character references of HTML.
std::string decodeEntities(StringRef text);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_SYNTAX_PARSE_H
