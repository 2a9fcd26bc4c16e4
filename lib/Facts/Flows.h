//===- Flows.h - what a value depends on ----------------------------------===//

#ifndef VETSC_LIB_FACTS_FLOWS_H
#define VETSC_LIB_FACTS_FLOWS_H

#include "lib/Facts/Facts.h"

namespace vetsc {

/// The addresses up to this one are precompiles, and no contracts of anybody's.
inline constexpr uint8_t lastPrecompile = 17;

struct FlowOptions {
  /// Whether keys and conditions count, as well as data.
  bool throughControl = false;
  /// Whether a load depends on all that any function stores in its variable.
  bool throughState = false;
};

/// Whether `term` depends on a term of which `isSource` holds.
bool dependsOn(const Facts &facts, Term term, FlowOptions options,
               llvm::function_ref<bool(Term)> isSource);

/// The loads that `term` is computed from.
Terms loadsOf(const Facts &facts, Term term);

/// Whether `term` is an answer that another contract is free to choose.
bool isAnswer(const Facts &facts, Term term);
/// Whether `term` is a hash, by Keccak, by a precompile, or of unknown memory.
bool isHash(const Facts &facts, Term term);
/// Whether `term` is what contracts use for a random number.
bool isChance(const Facts &facts, Term term);

} // namespace vetsc

#endif // VETSC_LIB_FACTS_FLOWS_H
