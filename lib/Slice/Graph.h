//===- Graph.h - A transition's values and effects, before they are ops ---===//
//
// Most of a function is sliced away, and conditions are rewritten many times on
// the way. Nodes are far cheaper than operations, so only the survivors become
// operations.
//
//===----------------------------------------------------------------------===//

#ifndef VETSC_LIB_SLICE_GRAPH_H
#define VETSC_LIB_SLICE_GRAPH_H

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/Dialect/BMG/Tags.h"
#include "lib/Dialect/EVM/Simplifier.h"

#include <deque>

namespace vetsc::slice {

struct Node;
using Nodes = llvm::SmallVector<Node *, 4>;
using NodesRef = llvm::ArrayRef<Node *>;

/// The body of a loop, or of the whole transition.
struct Scope {
  Scope *parent = nullptr;
  unsigned depth = 0;
  /// In the order in which they run.
  std::vector<Node *> nodes;

  /// The `Loop` node; null until the body is complete.
  Node *loop = nullptr;
  Node *again = nullptr;
  /// Parallel lists. A `Carried` node's `number` is its place in them.
  Nodes carried, inits, next;
  Nodes results;
};

enum class Kind : uint8_t {
  Constant,
  Arithmetic,
  /// An `evm.env`, `evm.arg` or `evm.hash`, copied from `origin`.
  Copy,
  Select,
  All,
  Any,
  /// `number` is the opcode.
  Overflows,
  BlockHash,
  Load,
  Balance,
  BalanceOf,
  CodeSize,
  Unknown,
  /// An argument of a loop's body.
  Carried,
  /// What its operand was in the last run of a loop.
  Result,
  /// The word `number` that its operand, a call, returned.
  Answer,
  /// A moment after which what was known of the state no longer counts.
  Marker,
  Loop,
  // Effects.
  Store,
  Clear,
  Require,
  Pay,
  Call,
  SelfDestruct,
  Clobber,
};

/// What a value is computed from.
enum Source : uint8_t {
  /// State, arguments, the environment or another contract.
  Business = 1,
  /// Addresses in memory, the size of an answer, or gas.
  Plumbing = 2,
  InputSize = 4,
};

/// What makes two values the same.
struct Identity {
  Kind kind;
  NodesRef operands;
  /// A variable, a reason, a selector, or the attribute of a copied operation.
  mlir::Attribute attribute;
  /// An opcode, a moment, a position, or a kind of call.
  unsigned number = 0;

  bool operator==(const Identity &) const = default;
};

struct Node : Identity {
  /// Counts up, so that order never depends on addresses.
  unsigned id = 0;
  uint8_t sources = 0;
  /// An effect that was found to be needless.
  bool dropped = false;
  bool live = false;
  bool feedsCondition = false;
  bmg::Tags tags = bmg::Tags::None;
  /// The bits that may be set; all of a constant's are.
  Word bits = Word::allOnes();
  /// The outermost scope in which the node can be computed.
  Scope *scope = nullptr;
  mlir::Operation *origin = nullptr;
  Node *predicate = nullptr;
  /// A loop's body.
  Scope *body = nullptr;
  /// Caches of `Graph::truth` and `Graph::negate`.
  Node *truth = nullptr, *negation = nullptr;
  mlir::Value emitted;

  /// The `number` of an `Unknown` that is the hash of at least one byte.
  static constexpr unsigned hashOfCode = 1;

  bool isEffect() const { return kind >= Kind::Store && !dropped; }
  /// Whether it is a Keccak hash, or a slot near one.
  bool isHash() const {
    if (kind == Kind::Arithmetic && number == unsigned(Opcode::Add))
      return operands[1]->kind == Kind::Constant &&
             operands[1]->bits.fitsIn64() && operands[0]->isHash();
    if (kind == Kind::Unknown)
      return number == hashOfCode;
    return kind == Kind::Copy && mlir::isa<evm::HashOp>(origin);
  }
  bool isBoolean() const { return bits <= 1; }
};

/// Makes nodes, simplified and shared.
///
/// A *condition* is a node of which only being zero or not matters. Conditions
/// are kept in negation normal form.
class Graph : public evm::Simplifier<Graph, Node *> {
public:
  Graph();

  Scope &getRoot() { return scopes.front(); }
  Scope &getScope() { return *scope; }
  Scope &enterScope();
  /// Ends the current scope, as the body of a loop that runs if `predicate`.
  void leaveScope(Node *predicate);
  /// The operation that new nodes stand for.
  void setOrigin(mlir::Operation *op) { origin = op; }
  mlir::Operation *getOrigin() const { return origin; }

  /// A node unlike any other, at this point of the current scope.
  Node *append(const Identity &identity, Node *predicate = nullptr);
  /// The one node with this identity. It is computed no earlier than `after`.
  Node *share(const Identity &identity, const Node *after = nullptr);
  Node *find(const Identity &identity) const;
  /// `node` as seen from the current scope, outside any loop that has ended.
  Node *import(Node *node);

  Node *compute(Opcode opcode, NodesRef operands);
  Node *select(Node *condition, Node *ifTrue, Node *ifFalse);

  /// The plainest condition that is true when `value` is not zero.
  Node *truth(Node *value);
  Node *negate(Node *condition);
  Node *all(NodesRef conditions) { return join(Kind::All, conditions, 0); }
  Node *any(NodesRef conditions) { return join(Kind::Any, conditions, 0); }
  /// Whether `conclusion` evidently follows from `premise`.
  bool implies(Node *premise, Node *conclusion);
  /// The operands of `condition` if it is of this kind, or else itself alone.
  static NodesRef partsOf(Kind kind, Node *const &condition) {
    return condition->kind == kind ? condition->operands : NodesRef(condition);
  }

  Node *always = nullptr, *never = nullptr;

  // The graph, for Simplifier.
  Node *constant(const Word &word);
  static const Word *constantOf(Node *node) {
    return node->kind == Kind::Constant ? &node->bits : nullptr;
  }
  static bool is(Node *node, Opcode opcode) {
    return node->kind == Kind::Arithmetic && node->number == unsigned(opcode);
  }
  static Node *operandOf(Node *node, unsigned i) { return node->operands[i]; }
  static Word possibleBitsOf(Node *node) { return node->bits; }
  Node *make(Opcode opcode, NodesRef operands);

private:
  struct IdentityInfo : llvm::DenseMapInfo<Node *> {
    static unsigned getHashValue(const Identity &identity);
    static unsigned getHashValue(const Node *node) {
      return getHashValue(*node);
    }
    using DenseMapInfo::isEqual;
    static bool isEqual(const Identity &identity, const Node *node) {
      return node != getEmptyKey() && node != getTombstoneKey() &&
             identity == *node;
    }
  };

  Node *allocate(const Identity &identity, Scope &home);
  Node *asBoolean(Node *condition);
  Node *compareSides(Opcode opcode, NodesRef operands, unsigned i,
                     unsigned depth = 0);
  Node *simplifyEquality(Node *a, Node *b);
  Node *selectAsLogic(Node *condition, Node *ifTrue, Node *ifFalse);
  Node *join(Kind kind, NodesRef conditions, unsigned depth);
  Node *reduce(Kind kind, NodesRef parts, unsigned depth);
  Node *factor(Kind kind, NodesRef parts, unsigned depth);
  Node *makeJunction(Kind kind, NodesRef parts);

  llvm::BumpPtrAllocator allocator;
  std::deque<Scope> scopes;
  Scope *scope;
  mlir::Operation *origin = nullptr;
  unsigned numNodes = 0;
  llvm::DenseSet<Node *, IdentityInfo> shared;
  llvm::DenseMap<Word, Node *> constants;
};

} // namespace vetsc::slice

#endif // VETSC_LIB_SLICE_GRAPH_H
