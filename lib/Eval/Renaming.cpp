//===- Renaming.cpp - Renames declarations and their uses -----------------===//

#include "lib/Eval/Renaming.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

static bool isRenamable(Json node) {
  return is_contained(
      {"VariableDeclaration", "FunctionDefinition", "ModifierDefinition"},
      kindOf(node));
}

/// Whether `node` uses `name` in a way that a renaming would break.
static bool pins(const SyntaxTree &tree, Json node, StringRef name) {
  StringRef kind = kindOf(node);
  // The name gives the selector of a function elsewhere, or makes this one a
  // constructor.
  if (kind == "FunctionDefinition")
    return node["name"].string() == name &&
           (!node["body"] || node["isConstructor"].isTrue());
  if (kind == "Literal")
    return node["value"].string().starts_with((name + "(").str());
  if (kind == "FunctionCall")
    return any_of(node["names"].elements(),
                  [&](Json label) { return label.string() == name; });
  if (kind == "InlineAssembly" || kind == "StructuredDocumentation")
    return findWord(tree.textOf(node), name) != StringRef::npos;
  return false;
}

static bool isPinned(const SyntaxTree &tree, StringRef name) {
  // Tokens call their recipient's hook by name.
  return name.empty() || name.starts_with("onERC") ||
         any_of(tree.all(), [&](Json node) { return pins(tree, node, name); });
}

static void replaceNames(SyntaxTree &tree,
                         const StringMap<std::string> &newNames) {
  for (Json node : tree.all()) {
    StringRef name = node.firstOf({"name", "memberName"}).string();
    auto found = newNames.find(name);
    if (found == newNames.end())
      continue;
    if (isRenamable(node))
      tree.replace(tree.findName(node), name.size(), found->second);
    else if (isRenamable(tree.find(node["referencedDeclaration"])))
      tree.replace(Span(node).end - name.size(), name.size(), found->second);
  }
}

void eval::rename(SyntaxTree &tree, ArrayRef<Json> declarations,
                  function_ref<std::string(StringRef)> makeName) {
  StringMap<std::string> newNames;
  StringSet<> taken;
  for (Json declaration : declarations) {
    StringRef name = declaration["name"].string();
    if (newNames.contains(name) || isPinned(tree, name))
      continue;
    std::string stem = makeName(name), fresh = stem;
    for (unsigned n = 2; findWord(tree.text(), fresh) != StringRef::npos ||
                         !taken.insert(fresh).second;
         ++n)
      fresh = stem + utostr(n);
    newNames[name] = fresh;
  }
  replaceNames(tree, newNames);
}
