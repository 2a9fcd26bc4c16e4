//===- Spec.cpp - loads the built-in models and the user's ----------------===//

#include "lib/Spec/Spec.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace vetsc;

namespace {
struct EmbeddedFile {
  StringLiteral name;
  StringLiteral text;
};
} // namespace

static constexpr EmbeddedFile embeddedFiles[] = {
#include "lib/Spec/Embedded.inc"
};

Error SpecLocation::error(const Twine &message) const {
  return createStringError(*file + ":" + Twine(line) + ":" + Twine(column) +
                           ": " + message);
}

const Spec &Spec::builtin() {
  static const Spec spec = [] {
    Spec parsed;
    for (const EmbeddedFile &file : embeddedFiles)
      if (Error error = parsed.parse(file.text, file.name))
        reportFatalInternalError(std::move(error));
    return parsed;
  }();
  return spec;
}

Expected<Spec> Spec::load(ArrayRef<std::string> paths) {
  Spec spec = builtin();
  for (const std::string &path : paths) {
    auto buffer = MemoryBuffer::getFile(path);
    if (!buffer)
      return createStringError(path + ": " + buffer.getError().message());
    if (Error error = spec.parse((*buffer)->getBuffer(), path))
      return error;
  }
  if (!paths.empty())
    if (Error error = spec.verify())
      return error;
  return spec;
}

const Rule *Spec::findRule(StringRef id) const {
  auto [modelName, ruleName] = id.split('.');
  const Model *model = findByName(models, modelName);
  return model ? findByName(model->rules, ruleName) : nullptr;
}

std::vector<const Declaration *> Model::declarations() const {
  std::vector<const Declaration *> all;
  append_range(all, make_pointer_range(definitions));
  append_range(all, make_pointer_range(roles));
  append_range(all, make_pointer_range(actions));
  append_range(all, make_pointer_range(ghosts));
  return all;
}

const Declaration *Model::find(StringRef declared) const {
  for (const Declaration *declaration : declarations())
    if (declaration->name == declared)
      return declaration;
  return nullptr;
}

const Declaration *Spec::resolve(const Model &model, StringRef name) const {
  if (const Declaration *own = model.find(name))
    return own;
  const Model *base = common();
  return base ? base->find(name) : nullptr;
}
