//===- Survey.h - The flow graphs of all of a program's entry points ------===//

#ifndef VETSC_LIB_LIFT_SURVEY_H
#define VETSC_LIB_LIFT_SURVEY_H

#include "lib/Lift/Explorer.h"
#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/SetVector.h"

namespace vetsc::lift {

/// Entry points are explored apart, but which functions recurse, and which a
/// pointer can hold, is known only from all of them. They are explored again
/// until that has settled.
class Survey {
public:
  /// What helpers know of the input: only whether this is a deployment.
  Survey(mlir::MLIRContext &context, const Program &program,
         const Input &helperInput, bool followsMemory)
      : context(context), program(program), helperInput(helperInput),
        followsMemory(followsMemory) {}

  /// A flow graph for each of `inputs`. They point into this object.
  std::vector<FlowGraph> explore(llvm::ArrayRef<Input> inputs);

  /// Notes code that another program may have stored a pointer to.
  void addPointers(llvm::ArrayRef<uint32_t> offsets) {
    escaped.insert(offsets.begin(), offsets.end());
  }

  const Program &getProgram() const { return program; }
  const Input &getHelperInput() const { return helperInput; }
  const Callees::Signatures &getHelpers() const { return callees.helpers; }
  const FlowGraph &getHelperGraph(const CodeBlock *entry) const {
    return helpers.at(entry).graph;
  }
  /// The program's blocks that can run, by index.
  const llvm::BitVector &getReached() const { return reached; }

private:
  void exploreSome(llvm::ArrayRef<Input> inputs, llvm::ArrayRef<size_t> indices,
                   std::vector<Exploration> &results);
  void absorb(const Exploration &found);
  bool addPointedTo();
  bool settleHelpers();

  mlir::MLIRContext &context;
  const Program &program;
  Input helperInput;
  bool followsMemory;
  Callees callees;
  std::map<const CodeBlock *, Exploration> helpers;
  llvm::SetVector<const CodeBlock *> unsettled;
  llvm::SetVector<uint32_t> escaped;
  /// How many of `escaped` have been tried as functions.
  size_t numTried = 0;
  size_t steps = 0;
  bool hasComputedJump = false;
  llvm::BitVector reached;
};

} // namespace vetsc::lift

#endif // VETSC_LIB_LIFT_SURVEY_H
