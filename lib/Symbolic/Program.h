//===- Program.h - a contract's BMG, indexed for execution ----------------===//

#ifndef VETSC_LIB_SYMBOLIC_PROGRAM_H
#define VETSC_LIB_SYMBOLIC_PROGRAM_H

#include "lib/Dialect/BMG/LiveState.h"
#include "lib/Solver/Term.h"
#include "lib/Symbolic/Tokens.h"

namespace vetsc {

/// All the ether ever sent is assumed to stay below 2^etherBits wei.
inline constexpr unsigned etherBits = 96;

/// No payment of tokens is assumed to reach 2^amountBits.
inline constexpr unsigned amountBits = 128;

/// A variable of the contract, or a piece of the world that it depends on.
struct Variable {
  /// Null for the world's variables.
  mutable bmg::VarOp op;
  unsigned index;
  std::string name;
  unsigned numKeys;
  unsigned bits;
  Range range;
  Term initial;
  /// The linked contract that it belongs to, if any.
  mutable bmg::MemberOp member;

  bool is(bmg::VarKind kind) const { return op && op.getKind() == kind; }
  bool is(bmg::Place place) const { return op && op.getPlace() == place; }
};

/// What a symbol stands for.
struct Origin {
  enum class Kind {
    Other,
    Load,        ///< Of `variable`, at the operands.
    Environment, ///< Of `opcode`.
    Argument,
    Hash,
    BlockHash,
    Answer,  ///< From another contract.
    Holder,  ///< Of the item that the operands name: a token and an id.
    Unknown, ///< Computed, in a way that is not modelled, from the operands.
    Carried, ///< By a loop, from the operands.
  };

  Kind kind = Kind::Other;
  /// The value in the BMG, if there is one.
  mlir::Value value;
  const Variable *variable = nullptr;
  Opcode opcode = Opcode::Stop;
};

class Program {
public:
  explicit Program(evm::ContractOp contract);

  const Variable &variable(mlir::FlatSymbolRefAttr name) const {
    return *variablesByName.lookup(name.getAttr());
  }
  /// Whether `account` is certain to be a linked contract with state of its
  /// own.
  bool isMember(Term account) const;
  const Variable *findVariable(llvm::StringRef name) const;

  const Symbol *declare(const Origin &origin, const llvm::Twine &name,
                        Range range);
  /// The same symbol for each use of `name`.
  const Symbol *function(const llvm::Twine &name, const Origin &origin,
                         Range range);
  const Origin &originOf(const Symbol *symbol) const;
  const Origin &originOf(Term term) const { return originOf(term.symbol()); }

  TermPool pool;
  mutable evm::ContractOp contract;
  std::deque<Variable> variables;
  /// Null where only the runtime code is known.
  bmg::TransitionOp constructor;
  /// The entry points, other than the constructor, that can change something.
  std::vector<bmg::TransitionOp> transitions;
  TokenCalls tokenCalls;
  /// The contracts that are linked in. Their ether counts as this one's.
  std::vector<bmg::MemberOp> members;
  /// What witnesses start from, if the contract was read from a chain.
  std::optional<bmg::LiveState> live;

  /// The contract's ether, and all the ether that was ever sent to it.
  const Variable *ether, *received;
  /// How much it has of each fungible token, by the token's address.
  const Variable *tokens;
  /// Whether it holds an item, by the token's address and the item's id.
  const Variable *custody;
  const Variable *destroyed;

private:
  const Variable *add(bmg::VarOp op, llvm::StringRef name, unsigned numKeys,
                      unsigned bits);

  llvm::DenseMap<mlir::StringAttr, const Variable *> variablesByName;
  llvm::DenseMap<const Symbol *, Origin> origins;
  llvm::StringMap<const Symbol *> functions;
};

} // namespace vetsc

#endif // VETSC_LIB_SYMBOLIC_PROGRAM_H
