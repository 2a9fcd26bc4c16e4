//===- SearchInputs.h - the few inputs that a search chooses among --------===//

#ifndef VETSC_LIB_CHECK_SEARCHINPUTS_H
#define VETSC_LIB_CHECK_SEARCHINPUTS_H

#include "lib/Bind/Binder.h"

namespace vetsc {

/// In a search, an address is one of these small numbers or a constant of the
/// code. A witness gives each a name.
enum Cast : uint8_t {
  Nobody,
  Deployer,
  FirstUser,
  LastUser = FirstUser + 2,
  /// An account that refuses ether.
  Refuser,
  Contract,
  FirstToken,
  LastToken,
  Collection,
  FirstOther,
  LastOther,
  /// What the contract has created.
  Child,
};

/// A value of an ABI type. `term` is a word, an array's length, or for a string
/// an index into `SearchInputs::texts`.
struct SearchValue {
  Term term;
  std::vector<SearchValue> elements;
};

/// The latest block that any step has asked about.
struct SearchClock {
  Term time, number;
};

/// The block of the deployment.
SearchClock firstClock(Program &program);

class SearchInputs : public StepInputs {
public:
  static constexpr llvm::StringLiteral texts[] = {"alpha", "bravo", "delta",
                                                  "gamma"};

  SearchInputs(Binder &binder, const Function &function, SearchClock earlier,
               unsigned numberBits = etherBits);

  Term environment(Opcode opcode) override;
  Term argument(evm::ArgOp op, llvm::ArrayRef<Term> indices) override;
  Term hash(evm::HashOp op, llvm::ArrayRef<Term> parts) override;
  Term codeSize(Term account) override;
  Term accepts(mlir::Operation *op, Term account) override;
  Term answer(mlir::OpResult result, Term callee,
              llvm::ArrayRef<Term> arguments) override;
  Term holder(Term token, Term id) override;

  /// That `step` calls only contracts of the right kinds, and pays only people.
  Term isStageable(const Step &step) const;
  /// A free member of the cast, from `first` to `last`.
  Term member(Cast first, Cast last);
  /// Whether an answer is used as an address.
  static bool isAddress(mlir::Value answer);

  struct HashUse {
    evm::HashOp op;
    Terms parts;
    Term result;
  };

  const AbiType parameters;
  SearchValue arguments;
  SearchClock clock;
  std::vector<HashUse> hashes;
  /// What the inputs must satisfy, and what makes for a more natural story.
  Terms constraints, preferences;

private:
  struct Position {
    llvm::SmallVector<int32_t, 4> path;
    Terms indices;
  };

  SearchValue makeValue(const AbiType &type, const Position &position);
  SearchValue makeElements(const AbiType &type, size_t count,
                           const Position &position);
  Term makeWord(const AbiType &type);
  Term makeCaller();
  /// `term`, or one of `constants`.
  Term orOneOf(Term term, llvm::ArrayRef<Term> constants);
  Term preferModest(Term number);
  Term advance(Term &latest, Term earlier);

  Binder &binder;
  const Function &function;
  const SearchClock earlier;
  /// Arguments that are numbers stay below 2^numberBits.
  const unsigned numberBits;
  Term sender;
  /// By `nameOf` a part and a path: the indices, and the value found there.
  llvm::StringMap<std::vector<std::pair<Terms, Term>>> words;
};

} // namespace vetsc

#endif // VETSC_LIB_CHECK_SEARCHINPUTS_H
