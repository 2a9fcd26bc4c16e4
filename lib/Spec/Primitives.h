//===- Primitives.h - the names that C++ gives to specs -------------------===//

#ifndef VETSC_LIB_SPEC_PRIMITIVES_H
#define VETSC_LIB_SPEC_PRIMITIVES_H

#include "llvm/ADT/StringRef.h"

namespace vetsc {

enum class Primitive {
#define PRIMITIVE(ID, NAME, ARITY, MEANING) ID,
#include "lib/Spec/Primitives.def"
};

struct PrimitiveInfo {
  Primitive id;
  llvm::StringLiteral name;
  unsigned arity;
  llvm::StringLiteral meaning;
};

inline constexpr PrimitiveInfo primitives[] = {
#define PRIMITIVE(ID, NAME, ARITY, MEANING)                                    \
  {Primitive::ID, NAME, ARITY, MEANING},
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
