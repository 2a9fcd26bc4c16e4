//===- Primitives.h - the names that C++ gives to specs -------------------===//

#ifndef VETSC_LIB_SPEC_PRIMITIVES_H
#define VETSC_LIB_SPEC_PRIMITIVES_H

#include "llvm/ADT/StringRef.h"

namespace vetsc {

enum class Primitive {
#define PRIMITIVE(GROUP, ID, NAME, ARITY, MEANING) ID,
#include "lib/Spec/Primitives.def"
};

/// What a primitive is about: nothing in particular, the subject as a function,
/// an effect, a value or a place, or the transaction being checked.
enum class PrimitiveGroup { General, Function, Effect, Value, Place, Step };

struct PrimitiveInfo {
  PrimitiveGroup group;
  Primitive id;
  llvm::StringLiteral name;
  unsigned arity;
  llvm::StringLiteral meaning;
};

inline constexpr PrimitiveInfo primitives[] = {
#define PRIMITIVE(GROUP, ID, NAME, ARITY, MEANING)                             \
  {PrimitiveGroup::GROUP, Primitive::ID, NAME, ARITY, MEANING},
#include "lib/Spec/Primitives.def"
};

/// The primitive called `name`, or null.
inline const PrimitiveInfo *findPrimitive(llvm::StringRef name) {
  for (const PrimitiveInfo &info : primitives)
    if (info.name == name)
      return &info;
  return nullptr;
}

} // namespace vetsc

#endif // VETSC_LIB_SPEC_PRIMITIVES_H
