//===- Renaming.h - Renames declarations and their uses -------------------===//

#ifndef VETSC_LIB_EVAL_RENAMING_H
#define VETSC_LIB_EVAL_RENAMING_H

#include "lib/Eval/SyntaxTree.h"

namespace vetsc::eval {

/// Gives each of `declarations` the name that `makeName` makes of its present
/// one, with a number added if that is taken. Whatever shares its name is
/// renamed with it, so overloading, overriding and shadowing stay as they were.
/// A name that other contracts may depend on is kept.
void rename(SyntaxTree &tree, llvm::ArrayRef<Json> declarations,
            llvm::function_ref<std::string(llvm::StringRef)> makeName);

} // namespace vetsc::eval

#endif // VETSC_LIB_EVAL_RENAMING_H
