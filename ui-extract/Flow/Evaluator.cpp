//===- Evaluator.cpp - Evaluates names, patterns and operators ------------===//

#include "ui-extract/Flow/Evaluator.h"

#include "llvm/Support/SaveAndRestore.h"

namespace vetsc::extract {

/// How many evaluations may wait on each other.
static constexpr unsigned maxDepth = 160;
/// How often a result is worked out, if cycles keep cutting it short.
static constexpr unsigned maxAttempts = 3;
/// How many results are worked out in all.
static constexpr size_t baseWork = 300'000, workPerNode = 3;
/// How many spellings a string is given.
static constexpr size_t maxSpellings = 8;

Evaluator::Evaluator(const Program &program) : program(program) {
  resolveSites("<elements>", program.elements);
  for (const Node *call : program.callsOf("connect"))
    if (call->parent->is(Kind::Call) && call->position() == 0)
      for (const Value &component : eval(call->parent->kid(1), nullptr))
        connections[component.node].push_back(call);
}

Evaluator::Link::Link(Evaluator &evaluator, const void *holder, StringRef name)
    : evaluator(evaluator) {
  if (!evaluator.chain)
    evaluator.chain = &own;
  isNew = ++evaluator.depth <= maxDepth &&
          evaluator.chain->insert({holder, name.data()}).second;
}

Evaluator::Link::~Link() {
  --evaluator.depth;
  if (evaluator.chain == &own)
    evaluator.chain = nullptr;
}

bool Evaluator::isExhausted() const {
  return work > baseWork + workPerNode * program.size;
}

bool Evaluator::isDue(Progress &progress) {
  request += depth == 0;
  if (progress.isFinal)
    return false;
  if (progress.request == request || progress.attempts == maxAttempts) {
    isCut |= progress.request == request;
    return false;
  }
  progress.request = request;
  ++progress.attempts;
  return true;
}

bool Evaluator::attempt(llvm::function_ref<void()> compute) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  llvm::SaveAndRestore<Link::Seen *> anew(chain, nullptr);
  ++work;
  bool wasCut = std::exchange(isCut, false);
  compute();
  return !std::exchange(isCut, isCut || wasCut);
}

Values Evaluator::eval(const Node *node, const Frame *env) {
  if (!node)
    return {};
  if (node->is(Kind::String) || node->is(Kind::Literal))
    return Value{Sort::Constant, node, nullptr, node->text};
  // Frames that the node cannot see would only keep equal results apart.
  while (env && !env->function->contains(node))
    env = env->outer;
  if (depth > maxDepth || isExhausted()) {
    isCut = true;
    return Value{Sort::Unknown, node};
  }
  auto &[progress, earlier] = known[{node, env}];
  if (!isDue(progress))
    return earlier;
  Values values;
  bool isFinal = attempt([&] { values = compute(node, env); });
  // The table may have grown since.
  auto &entry = known[{node, env}];
  entry.first.isFinal = isFinal;
  return entry.second = values;
}

Values Evaluator::compute(const Node *node, const Frame *env) {
  switch (node->kind) {
  case Kind::Name:
    return name(node, env);
  case Kind::This:
    return self(node, env);
  case Kind::Template:
    return concatenate(node, env);
  case Kind::Member:
    return member(eval(node->kids[0], env), node->text, node);
  case Kind::Index:
    return index(node, env);
  case Kind::Call:
  case Kind::New:
    return call(node, env);
  case Kind::Function:
    return Value{Sort::Function, node, env};
  case Kind::Class:
    return Value{Sort::Class, node, env};
  case Kind::Object:
  case Kind::Array:
    return Value{Sort::Object, node, env};
  case Kind::Element:
    return Value{Sort::Element, node, env};
  case Kind::Markup:
  case Kind::Spread:
    return eval(node->kids[0], env);
  case Kind::Assign:
    return eval(node->kids[1], env);
  case Kind::Binary:
    return binary(node, env);
  case Kind::Unary:
    if (node->text == "+" && eval(node->kids[0], env).has(Sort::Date))
      return Value{Sort::Millis};
    return node->text == "+" ? eval(node->kids[0], env)
                             : Value{Sort::Unknown, node};
  case Kind::Choice: {
    std::optional<bool> taken = truth(node->kids[0], env);
    Values values = taken == false ? Values() : eval(node->kids[1], env);
    if (taken != true)
      values.add(eval(node->kid(2), env));
    return values;
  }
  case Kind::Import:
    if (const SourceFile *file = program.moduleOf(node))
      return Value{Sort::Module, file->root};
    return Value{node->text.starts_with(".") ? Sort::Unknown : Sort::Library,
                 node};
  default:
    return Value{Sort::Unknown, node};
  }
}

/// Svelte's `export let name` declares a prop.
static bool isSvelteProp(const Program &program, const Node *name) {
  return name->file->language == Language::Svelte &&
         llvm::any_of(program.exportsOf(name->file), [&](const Node *entry) {
           return entry->text == name->text;
         });
}

Values Evaluator::name(const Node *node, const Frame *env) {
  // scaffold-eth copies its hooks into each project, but they are a library.
  if (node->text.starts_with("useScaffold"))
    return Value{Sort::Library, node, nullptr, node->text};
  bool isTag = node->parent->is(Kind::Element) && node->position() == 0;
  Values values;
  if (const Binding *binding = program.bindingOf(node)) {
    for (const Node *place : binding->targets)
      values.add(target(place, env));
    if (isSvelteProp(program, node))
      values.add(prop(node->file->root, env, node->text));
  } else if (const Node *component =
                 isTag ? program.registered(node->text) : nullptr) {
    return eval(component, nullptr);
  } else if (const SourceFile *file = program.moduleOf(node)) {
    values = exported(file, node->text);
    values.add(exported(file, "default"));
  } else if (node->inTemplate && !program.globalTargets(node->text)) {
    return member(self(node, env), node->text, node);
  } else {
    return global(node->text, node);
  }
  // What is not understood goes by the name that the program gives it.
  Values named;
  for (const Value &value : values)
    named.add(value.isOpaque() &&
                      (value.text.empty() || value.text == "default")
                  ? value.with(value.sort, node->text)
                  : value);
  if (named.empty() || (named.size() == 1 && named.begin()->text == "null"))
    named.add(Value{Sort::Unknown, node, nullptr, node->text});
  return named;
}

Values Evaluator::global(StringRef name, const Node *at) {
  if (name == "window" || name == "globalThis")
    return Value{Sort::Window};
  const Namesakes *targets = program.globalTargets(name);
  if (!targets)
    return Value{Sort::Library, at, nullptr, name};
  // Two pages may each define the name in a script of their own.
  Nodes places =
      targets->all.size() > 1 ? program.near(*targets, at->file) : Nodes();
  Values values;
  for (const Node *place : places.empty() ? targets->all : places)
    for (const Value &value : target(place, nullptr))
      values.add(value.is(Sort::Unknown) && value.text.empty()
                     ? value.with(value.sort, name)
                     : value);
  return values.empty() ? Value{Sort::Unknown, at, nullptr, name} : values;
}

/// The value that a part of a pattern receives.
Values Evaluator::target(const Node *node, const Frame *env) {
  const Node *holder = node->parent;
  switch (holder->kind) {
  case Kind::Declare:
    return eval(holder->kid(1), env);
  case Kind::Assign:
    if (holder->text == "/=")
      return Value{Sort::Seconds};
    return eval(holder->kids[1], env);
  case Kind::Default: {
    Values values = target(holder, env);
    if (values.size() == 1 && values.begin()->text == "undefined")
      values = {};
    if (values.empty() || values.has(Sort::Unknown))
      values.add(eval(holder->kids[1], env));
    return values;
  }
  case Kind::Property:
    return member(target(holder->parent, env), holder->text, node);
  case Kind::Spread:
    if (holder->parent->parent->is(Kind::Function))
      return Value{Sort::Rest, holder, env};
    return target(holder->parent, env);
  default:
    if (holder->parent->is(Kind::Function))
      return parameter(holder->parent, node->position(), env);
    return item(target(holder, env), node->position());
  }
}

static bool isVueSection(const Node *object) {
  static constexpr StringRef names[] = {"methods", "computed", "watch",
                                        "actions"};
  return object->parent->is(Kind::Property) &&
         is_contained(names, object->parent->text);
}

Values Evaluator::self(const Node *node, const Frame *env) {
  for (const Node *at = node; at->parent; at = at->parent) {
    if (at->is(Kind::Class))
      return Value{Sort::Instance, at, env};
    if (at->is(Kind::Property, "template") && !at->enclosing(Kind::Class))
      return eval(at->parent, env);
    if (!at->is(Kind::Function) || at->isArrow)
      continue;
    const Node *owner =
        at->parent->is(Kind::Property) ? at->parent->parent : nullptr;
    if (!owner)
      return Value{Sort::Unknown, node};
    if (owner->is(Kind::Object))
      return eval(isVueSection(owner) ? owner->parent->parent : owner, env);
  }
  if (!node->file->isComponent())
    return Value{Sort::Unknown, node};
  for (const Node *entry : program.exportsOf(node->file))
    if (entry->text == "default")
      return member(eval(entry->kids[0], env), "@instance", node);
  return Value{Sort::Props, node->file->root, env};
}

/// The unit of time that arithmetic on these values leaves.
static void addTimes(Values &result, const Values &operand) {
  for (const Value &value : operand)
    if (value.is(Sort::Millis) || value.is(Sort::Seconds))
      result.add(value);
}

Values Evaluator::binary(const Node *node, const Frame *env) {
  StringRef op = node->text;
  const Node *left = node->kids[0], *right = node->kids[1];
  if (op == "," || op == "&&")
    return op == "&&" && truth(left, env) == false ? Values()
                                                   : eval(right, env);
  Values values = eval(left, env);
  if (op == "||" || op == "??") {
    if (truth(left, env) != true)
      values.add(eval(right, env));
    return values;
  }
  // A pipe of Angular, or a filter of Vue 2.
  if (op == "|")
    return right->lastName().starts_with("transl") ? translate({left, env})
                                                   : values;
  values.add(eval(right, env));
  Values result = Value{Sort::Unknown, node};
  if (values.has(Sort::Date))
    values.add(Value{Sort::Millis});
  bool scales = op == "/" || (op == "*" && right->text.starts_with("0."));
  if (scales && (values.has(Sort::Millis) || values.has(Sort::Seconds)))
    result.add(
        Value{.sort = Sort::Seconds,
              .guessed = right->text != "1000" || values.has(Sort::Seconds)});
  else if (op == "-" || op == "*")
    addTimes(result, values);
  return result;
}

Values Evaluator::concatenate(const Node *node, const Frame *env) {
  Values result;
  std::vector<std::string> spellings{""};
  bool isText = node->text.empty(), guessed = false;
  for (const Node *part : node->kids) {
    Values values = eval(part, env);
    addTimes(result, values);
    SmallVector<StringRef> pieces;
    for (const Value &value : values) {
      isText |= value.isString() && !value.text.empty() && values.size() == 1;
      guessed |= value.guessed || !value.is(Sort::Constant);
      if (value.is(Sort::Constant) && (value.isString() || values.size() == 1))
        pieces.push_back(value.text);
    }
    if (llvm::all_of(pieces, [](StringRef piece) { return piece.empty(); }) &&
        !part->is(Kind::String))
      pieces.assign({"?"});
    std::vector<std::string> longer;
    for (const std::string &start : spellings)
      for (StringRef piece : pieces)
        if (longer.size() < maxSpellings)
          longer.push_back(
              (start + piece.take_front(200)).str().substr(0, 400));
    spellings = std::move(longer);
  }
  if (!isText)
    result.add(Value{Sort::Unknown, node});
  else
    for (const std::string &text : spellings)
      result.add(Value{Sort::Constant, node, nullptr, save(text), {}, guessed});
  return result;
}

} // namespace vetsc::extract
