//===- SyntaxTree.cpp - solc's syntax tree, and edits through it ----------===//

#include "lib/Eval/SyntaxTree.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace vetsc;
using namespace vetsc::eval;

Span::Span(Json node) {
  auto [start, rest] = node["src"].string().split(':');
  size_t length = 0;
  if (!start.getAsInteger(10, begin) && !rest.consumeInteger(10, length))
    end = begin + length;
}

size_t eval::findWord(StringRef text, StringRef word, size_t from) {
  auto isNamePart = [&](size_t at) {
    return at < text.size() &&
           (isAlnum(text[at]) || text[at] == '_' || text[at] == '$');
  };
  size_t at = text.find(word, from);
  while (at != StringRef::npos &&
         (isNamePart(at - 1) || isNamePart(at + word.size())))
    at = text.find(word, at + 1);
  return at;
}

SyntaxTree::SyntaxTree(StringRef source, Json root) : source(source) {
  collect(root);
  std::ranges::sort(nodes, {}, [](Json node) {
    return std::pair(Span(node).begin, node["id"].integer());
  });
}

void SyntaxTree::collect(Json json) {
  // The nodes of inline assembly have no id.
  if (std::optional<int64_t> id = json["id"].integer(); id && json["src"]) {
    nodes.push_back(json);
    nodesById[*id] = json;
  }
  for (Json element : json.elements())
    collect(element);
  for (auto [key, member] : json.members())
    collect(member);
}

std::vector<Json> SyntaxTree::all(StringRef kind) const {
  std::vector<Json> result;
  copy_if(nodes, std::back_inserter(result),
          [&](Json node) { return kindOf(node) == kind; });
  return result;
}

Json SyntaxTree::find(Json id) const {
  auto found = nodesById.find(id.integer().value_or(-1));
  return found == nodesById.end() ? Json() : found->second;
}

std::vector<Json> SyntaxTree::transactionsOf(Json contract) {
  std::vector<Json> functions;
  if (contract["contractKind"].string() != "contract")
    return functions;
  for (Json member : contract["nodes"].elements())
    if (kindOf(member) == "FunctionDefinition" &&
        !member["name"].string().empty() && !member["isConstructor"].isTrue() &&
        !member["body"]["statements"].elements().empty() &&
        is_contained({"public", "external"}, member["visibility"].string()) &&
        member["stateMutability"].string().ends_with("payable"))
      functions.push_back(member);
  return functions;
}

StringRef SyntaxTree::textOf(Json node) const {
  Span span(node);
  return source.slice(span.begin, span.end);
}

StringRef SyntaxTree::indentOf(Json node) const {
  size_t lineStart = source.rfind('\n', Span(node).begin) + 1;
  return source.substr(lineStart).take_while(
      [](char c) { return c == ' ' || c == '\t'; });
}

size_t SyntaxTree::findName(Json declaration) const {
  // Old compilers do not say where the name is, and a type may contain it.
  Json type = declaration["typeName"];
  return findWord(source.take_front(Span(declaration).end),
                  declaration["name"].string(),
                  type ? Span(type).end : Span(declaration).begin);
}

void SyntaxTree::replace(size_t offset, size_t length, const Twine &text) {
  edits.insert({offset, length, text.str()});
}

void SyntaxTree::insertBefore(Json node, const Twine &code) {
  insert(Span(node).begin, code + "\n" + indentOf(node));
}

void SyntaxTree::addMember(Json contract, const Twine &code) {
  std::string text = "\n", lines = code.str();
  for (StringRef line : split(lines, '\n'))
    text += ("    " + line + "\n").str();
  insert(Span(contract).end - 1, text);
}

std::string SyntaxTree::edited() const {
  std::string result;
  size_t done = 0;
  for (const Edit &edit : edits) {
    result += source.slice(done, edit.offset);
    result += edit.text;
    done = edit.offset + edit.length;
  }
  return result + source.substr(done).str();
}
