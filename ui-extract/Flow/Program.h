//===- Program.h - The code of a front end that is in use, indexed --------===//

#ifndef VETSC_UI_EXTRACT_FLOW_PROGRAM_H
#define VETSC_UI_EXTRACT_FLOW_PROGRAM_H

#include "ui-extract/Flow/Project.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace vetsc::extract {

using Nodes = SmallVector<const Node *, 1>;

/// A variable. A target is a place that gives it a value: its name in a
/// declaration, a parameter list or an assignment.
struct Binding {
  Nodes targets;
};

/// `object.name = value`. The object is null for `setState({name: value})`.
struct Store {
  const Node *object;
  const Node *value;
};

/// Nodes that have a name in common, as the globals and ids of pages may.
struct Namesakes {
  void add(const Node *node) {
    all.push_back(node);
    byFile[node->file].push_back(node);
  }

  Nodes all;
  llvm::SmallDenseMap<const SourceFile *, Nodes, 2> byFile;
};

/// Marks what the entry files lead to, a top-level declaration at a time, so
/// that a component which nothing renders adds no widgets.
class Program {
public:
  Program(Project &project, Reach reach);

  /// The variable that a Name means, or null for a global.
  const Binding *bindingOf(const Node *name) const;
  /// The file that an Import names, or null for a package.
  const SourceFile *moduleOf(const Node *import) const {
    return modules.lookup(import);
  }
  ArrayRef<const Node *> exportsOf(const SourceFile *file) const {
    return find(exports, file);
  }
  /// Those in `file`, or in a file that a page runs together with it.
  Nodes near(const Namesakes &nodes, const SourceFile *file) const;

  /// The targets of a global, or null.
  const Namesakes *globalTargets(StringRef name) const {
    auto entry = globals.find(name);
    return entry == globals.end() ? nullptr : &entry->second;
  }
  ArrayRef<Store> storesTo(StringRef name) const { return find(stores, name); }
  /// The Exports, and the Properties that hold more than a literal.
  ArrayRef<const Node *> propertiesNamed(StringRef name) const {
    return find(properties, name);
  }
  /// By the callee's last name. Calls of imports are under "" too, since an
  /// import can rename a function.
  ArrayRef<const Node *> callsOf(StringRef name) const {
    return find(calls, name);
  }
  /// The component that templates know by this tag without an import, or null.
  const Node *registered(StringRef tag) const {
    return components.lookup(attributeKey(tag));
  }

  Project &project;
  /// How many nodes are in use.
  size_t size = 0;
  std::vector<const Node *> elements;
  /// Imports of the project's own code that name no file.
  Nodes missingImports;

private:
  template <typename Map, typename Key>
  static auto find(const Map &map, const Key &key)
      -> ArrayRef<typename Map::mapped_type::value_type> {
    auto entry = map.find(key);
    if (entry == map.end())
      return {};
    return entry->second;
  }

  bool load(SourceFile *file);
  void declare(const Node *root);
  void bind(const Node *pattern, const Node *scope);
  void use(const Node *node);
  void useExports(const SourceFile *file, StringRef name);
  const SourceFile *import(const Node *node);
  bool index(const Node *node);
  void indexName(const Node *name);
  void indexAssignment(const Node *assign);
  void indexCall(const Node *call);
  void indexProperty(const Node *property);
  void indexElement(const Node *element);

  Reach reach;
  std::deque<const Node *> pending;
  llvm::DenseSet<const Node *> used;
  llvm::DenseSet<std::pair<const SourceFile *, StringRef>> usedExports;

  std::deque<Binding> bindings;
  llvm::DenseMap<std::pair<const Node *, StringRef>, Binding *> scopes;
  llvm::DenseMap<const Node *, const SourceFile *> modules;
  llvm::DenseMap<const SourceFile *, Nodes> exports;
  /// The pages that run each file, and the files that each page runs.
  llvm::DenseMap<const SourceFile *, SmallVector<const SourceFile *, 1>> pages,
      scripts;
  llvm::DenseMap<StringRef, Namesakes> globals;
  llvm::DenseMap<StringRef, Nodes> properties, calls;
  llvm::DenseMap<StringRef, SmallVector<Store, 1>> stores;
  llvm::StringMap<const Node *> components;
};

/// Calls `visit` for each Name that a pattern binds.
void forEachTarget(const Node *pattern,
                   llvm::function_ref<void(const Node *)> visit);

/// The Declare, Assign or parameter list that a target belongs to.
const Node *definitionOf(const Node *target);

/// The name that a function or class is known by, or nothing.
StringRef nameOf(const Node *function);

} // namespace vetsc::extract

#endif // VETSC_UI_EXTRACT_FLOW_PROGRAM_H
