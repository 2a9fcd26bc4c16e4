//===- Program.cpp - The code of a front end that is in use, indexed ------===//

#include "ui-extract/Flow/Program.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

namespace vetsc::extract {

void forEachTarget(const Node *pattern,
                   llvm::function_ref<void(const Node *)> visit) {
  if (pattern->is(Kind::Name))
    visit(pattern);
  else if (pattern->is(Kind::Default))
    forEachTarget(pattern->kids[0], visit);
  else if (llvm::is_contained(
               {Kind::Object, Kind::Array, Kind::Property, Kind::Spread},
               pattern->kind))
    for (const Node *kid : pattern->kids)
      forEachTarget(kid, visit);
}

const Node *definitionOf(const Node *target) {
  while (!llvm::is_contained({Kind::Declare, Kind::Assign, Kind::Function},
                             target->parent->kind))
    target = target->parent;
  return target->parent->is(Kind::Function) ? target : target->parent;
}

StringRef nameOf(const Node *function) {
  const Node *holder = function->parent;
  // `const bid = useCallback(() => ...)`, but not `promise.then(() => ...)`.
  if (holder && holder->is(Kind::Call) && holder->kids[0]->is(Kind::Name))
    holder = holder->parent;
  if (holder && (holder->is(Kind::Declare) || holder->is(Kind::Assign)))
    return holder->kids[0]->lastName();
  if (holder && (holder->is(Kind::Property) || holder->is(Kind::Export)))
    return holder->text;
  return function->text;
}

static const Node *scopeOf(const Node *declare) {
  const Node *scope = declare->parent;
  while (!scope->is(Kind::Function) &&
         (declare->isHoisted || !scope->is(Kind::Block)))
    scope = scope->parent;
  return scope;
}

static bool isImported(const Node *value) {
  return value->is(Kind::Import) ||
         (value->is(Kind::Member) && value->kids[0]->is(Kind::Import));
}

/// A declaration of a module that does nothing until it is used.
static bool isLazy(const Node *node) {
  if (node->is(Kind::Export))
    return !node->file->isComponent();
  if (!node->is(Kind::Declare) || !node->kid(1) || !node->file->isModule ||
      node->file->isComponent() || scopeOf(node)->parent)
    return false;
  const Node *value = node->kids[1];
  return value->is(Kind::Function) || value->is(Kind::Class) ||
         isImported(value);
}

Program::Program(Project &project, Reach reach)
    : project(project), reach(reach) {
  for (SourceFile *file : project.entries(reach))
    if (load(file))
      useExports(file, "*");
  for (; !pending.empty(); pending.pop_front()) {
    const Node *top = pending.front();
    top->walk([&](const Node *node) {
      return (node == top || !isLazy(node)) && index(node);
    });
  }
}

bool Program::load(SourceFile *file) {
  if (!file || !project.parse(*file, reach))
    return false;
  if (used.contains(file->root))
    return true;
  declare(file->root);
  use(file->root);
  if (file->language == Language::Page) {
    pages[file].push_back(file);
    scripts[file].push_back(file);
  }
  for (StringRef source : file->loads)
    if (SourceFile *script = project.resolve(*file, source); load(script)) {
      pages[script].push_back(file);
      scripts[file].push_back(script);
      useExports(script, "*");
    }
  return true;
}

void Program::bind(const Node *pattern, const Node *scope) {
  forEachTarget(pattern, [&](const Node *target) {
    if (!scope->parent && !target->file->isModule)
      return globals[target->text].add(target);
    Binding *&binding = scopes[{scope, target->text}];
    if (!binding)
      binding = &bindings.emplace_back();
    binding->targets.push_back(target);
  });
}

void Program::declare(const Node *root) {
  root->walk([&](const Node *node) {
    if (node->is(Kind::Function))
      bind(node->kids[0], node);
    else if (node->is(Kind::Declare))
      bind(node->kids[0], scopeOf(node));
    else if (node->is(Kind::Export))
      exports[root->file].push_back(node);
    return root->file->language != Language::Json || !node->is(Kind::Export);
  });
}

const Binding *Program::bindingOf(const Node *name) const {
  for (const Node *scope = name->parent; scope; scope = scope->parent)
    if (scope->is(Kind::Function) || scope->is(Kind::Block))
      if (const Binding *binding = scopes.lookup({scope, name->text}))
        return binding;
  return nullptr;
}

Nodes Program::near(const Namesakes &nodes, const SourceFile *file) const {
  Nodes found(find(nodes.byFile, file));
  llvm::SmallPtrSet<const SourceFile *, 8> seen{file};
  for (const SourceFile *page : find(pages, file))
    for (const SourceFile *other : find(scripts, page)) {
      if (found.size() == nodes.all.size())
        return found;
      if (seen.insert(other).second)
        llvm::append_range(found, find(nodes.byFile, other));
    }
  return found;
}

void Program::use(const Node *node) {
  if (used.insert(node).second && node->file->language != Language::Json)
    pending.push_back(node);
}

void Program::useExports(const SourceFile *file, StringRef name) {
  if (!file || !usedExports.insert({file, name}).second)
    return;
  // Loading a file grows the table, so the list is copied.
  for (const Node *entry : Nodes(exportsOf(file))) {
    if (entry->text == "*" && entry->kids[0]->is(Kind::Import))
      useExports(import(entry->kids[0]), name);
    else if (name == "*" || entry->text == name || entry->text == "*")
      use(entry);
  }
}

const SourceFile *Program::import(const Node *node) {
  if (auto known = modules.find(node); known != modules.end())
    return known->second;
  SourceFile *file = project.resolve(*node->file, node->text);
  if (!file && node->text.starts_with(".") &&
      !llvm::sys::path::filename(node->text).contains('.'))
    missingImports.push_back(node);
  bool loaded = load(file);
  return modules[node] = loaded ? file : nullptr;
}

void Program::indexName(const Node *name) {
  if (const Binding *binding = bindingOf(name)) {
    const Node *definition = definitionOf(binding->targets.front());
    if (isLazy(definition))
      use(definition);
    return;
  }
  // Nuxt imports composables by the names of their files.
  if (!name->text.starts_with("use") || name->file->language != Language::Vue)
    return;
  for (Language language : {Language::Js, Language::Ts})
    if (SourceFile *file = project.findByStem(name->text, language);
        load(file)) {
      modules[name] = file;
      useExports(file, "*");
    }
}

void Program::indexAssignment(const Node *assign) {
  auto assignTo = [&](const Node *name, const Node *target) {
    if (const Binding *binding = bindingOf(name))
      const_cast<Binding *>(binding)->targets.push_back(target);
    else
      globals[name->text].add(target);
  };
  const Node *target = assign->kids[0];
  if (!target->is(Kind::Member))
    return forEachTarget(target,
                         [&](const Node *name) { assignTo(name, name); });
  const Node *object = target->kids[0];
  stores[target->text].push_back({object, assign->kids[1]});
  if (object->is(Kind::Name, "window") || object->is(Kind::Name, "globalThis"))
    globals[target->text].add(target);
  // A Vue or React ref stands for what it holds.
  if (object->is(Kind::Name) &&
      (target->text == "current" || target->text == "value"))
    assignTo(object, target);
}

void Program::indexCall(const Node *call) {
  StringRef name = call->calleeName();
  if (!name.empty())
    calls[name].push_back(call);
  if (call->kids[0]->is(Kind::Name))
    if (const Binding *binding = bindingOf(call->kids[0]))
      if (const Node *value = definitionOf(binding->targets[0])->kid(1);
          value && isImported(value) && !name.starts_with("use"))
        calls[""].push_back(call);

  const Node *first = call->kid(1), *second = call->kid(2);
  if (name == "setState" && first && first->is(Kind::Object))
    for (const Node *entry : first->kids)
      if (entry->is(Kind::Property))
        stores[entry->text].push_back({nullptr, entry->kids[0]});
  if (name == "component" && second && first->is(Kind::String))
    components[attributeKey(first->text)] = second;
  // An artifact that the page fetches while it runs.
  if (first && first->is(Kind::String) && first->text.ends_with(".json")) {
    SourceFile *file =
        project.findByStem(llvm::sys::path::stem(first->text), Language::Json);
    if (load(file))
      modules[first] = file;
  }
}

static bool isPattern(const Node *node) {
  while (llvm::is_contained({Kind::Object, Kind::Array, Kind::Property},
                            node->parent->kind))
    node = node->parent;
  return llvm::is_contained(
             {Kind::Declare, Kind::Assign, Kind::Function, Kind::Default},
             node->parent->kind) &&
         node->position() == 0;
}

void Program::indexProperty(const Node *property) {
  const Node *value = property->kids[0], *holder = property->parent->parent;
  if (!value->is(Kind::String) && !value->is(Kind::Literal) &&
      !holder->is(Kind::Element) && !isPattern(property))
    properties[property->text].push_back(property);
  if (property->text != "@Component")
    return;
  const Node *type = property->parent;
  if (const Node *selector = value->property("selector"))
    components[attributeKey(selector->text)] = type;
  const Node *url = value->property("templateUrl");
  if (!url)
    return;
  if (SourceFile *file = project.resolve(*url->file, ("./" + url->text).str()))
    project.attachTemplate(*file, *type);
  if (const Node *markup = type->property("@template")) {
    declare(markup);
    use(markup);
  }
}

void Program::indexElement(const Node *element) {
  elements.push_back(element);
  const Node *tag = element->kids[0];
  if (element->file->language != Language::Vue || !tag->is(Kind::Name) ||
      bindingOf(tag))
    return;
  if (SourceFile *file = project.findByStem(tag->text, Language::Vue);
      load(file))
    components.try_emplace(attributeKey(tag->text), file->root);
}

/// Returns whether to go on to the node's children.
bool Program::index(const Node *node) {
  ++size;
  switch (node->kind) {
  case Kind::Name:
    indexName(node);
    break;
  case Kind::Export:
    properties[node->text].push_back(node);
    break;
  case Kind::Member:
    if (!node->kids[0]->is(Kind::Import))
      break;
    useExports(import(node->kids[0]), node->text);
    return false;
  case Kind::Import:
    useExports(import(node), "*");
    break;
  case Kind::Assign:
    indexAssignment(node);
    break;
  case Kind::Call:
  case Kind::New:
    indexCall(node);
    break;
  case Kind::Property:
    indexProperty(node);
    return node->text != "@template";
  case Kind::Element:
    indexElement(node);
    break;
  default:
    break;
  }
  return true;
}

} // namespace vetsc::extract
