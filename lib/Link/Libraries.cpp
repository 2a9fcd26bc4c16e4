//===- Libraries.cpp - Inlines the functions of linked libraries ----------===//

#include "lib/Dialect/BMG/BMGOps.h"
#include "lib/EVM/Assembler.h"
#include "lib/Link/Inliner.h"
#include "lib/Link/Link.h"
#include "lib/Link/Members.h"
#include "lib/Memory/Recovery.h"
#include "lib/Witness/Witness.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;

/// Libraries may call libraries, but not without end.
constexpr unsigned maxDepth = 4;

namespace {
struct Library {
  OwningOpRef<evm::ContractOp> code;
  Address address;
  /// The selectors that were called.
  llvm::SmallSetVector<uint32_t, 4> selectors;
};

class LibraryLinker {
public:
  LibraryLinker(evm::ContractOp contract, Catalog &catalog)
      : contract(contract), catalog(catalog) {}

  void run();

private:
  bool inlineCalls(evm::FuncOp function);
  const Candidate *findLibrary(const Address &address, uint32_t selector);
  void addMembers();

  evm::ContractOp contract;
  Catalog &catalog;
  llvm::MapVector<const Candidate *, Library> libraries;
};
} // namespace

/// The address of the library that `op` calls, or null.
static const Word *getLibraryAddress(evm::InvokeOp op) {
  return op.getOpcode() == Opcode::DelegateCall && op.getSelector()
             ? evm::getConstant(op.getCallee())
             : nullptr;
}

const Candidate *LibraryLinker::findLibrary(const Address &address,
                                            uint32_t selector) {
  auto fits = [&](const Candidate *candidate) {
    return candidate && candidate->op != contract &&
           catalog.hasFunction(*candidate, selector);
  };
  if (address != unlinkedLibraryAddress)
    if (const Candidate *named = catalog.findByAddress(address, contract))
      return fits(named) ? named : nullptr;
  for (const Directive *given : catalog.findDirectives(contract.getName(), ""))
    if (const Candidate *named = catalog.findByName(given->callee); fits(named))
      return named;
  const Candidate *only = nullptr;
  for (const Candidate &candidate : catalog.candidates())
    if (candidate.isLibrary && fits(&candidate) &&
        (!only || only->name != candidate.name) &&
        std::exchange(only, &candidate))
      return nullptr;
  return only;
}

/// Returns whether anything was inlined.
bool LibraryLinker::inlineCalls(evm::FuncOp function) {
  bool changed = false;
  for (evm::InvokeOp call : llvm::to_vector(function.getOps<evm::InvokeOp>())) {
    const Word *address = getLibraryAddress(call);
    const Candidate *candidate =
        address ? findLibrary(*address, *call.getSelector()) : nullptr;
    if (!candidate || !mustSucceed(call))
      continue;
    Library &library = libraries[candidate];
    if (!library.code)
      library = {catalog.load(*candidate), *address};
    evm::FuncOp callee = findEntry(*library.code, call.getSelector());
    if (!callee)
      continue;
    library.selectors.insert(*call.getSelector());
    assumeCode(call.getCallee(), function);
    inlineCall(call, callee, {.arguments = call.getArgs()});
    call.erase();
    changed = true;
  }
  return changed;
}

/// Appends code that passes input with `selector` on to `address`.
static void appendCase(Assembler &code, uint32_t selector,
                       const Address &address) {
  constexpr unsigned selectorShift = 224, labelBytes = 2;
  code.op(Opcode::CallDataLoad, {0}).op(Opcode::Shr, {selectorShift});
  code.op(Opcode::Sub, {selector});
  size_t start = code.size() + labelBytes + 2;
  Bytes forwarding = assembleForwarding(address, start);
  code.push(start + forwarding.size(), labelBytes).op(Opcode::JumpI);
  code.append(forwarding).op(Opcode::JumpDest);
}

/// Every unlinked library has one address, so a switch goes there.
void LibraryLinker::addMembers() {
  auto isUnlinked = [](const auto &entry) {
    return entry.second.address == unlinkedLibraryAddress;
  };
  bool needsSwitch = llvm::count_if(libraries, isUnlinked) > 1;
  Assembler router;
  for (auto &entry : libraries) {
    auto &[candidate, library] = entry;
    if (needsSwitch && isUnlinked(entry)) {
      library.address = addressOf(candidate->name);
      for (uint32_t selector : library.selectors)
        appendCase(router, selector, library.address);
    }
    addMember(contract, candidate->name, bmg::MemberKind::Code, library.address,
              library.code->getRuntimeBytes(),
              "the library is " + candidate->name);
  }
  if (needsSwitch)
    addMember(contract, "libraries", bmg::MemberKind::Code,
              unlinkedLibraryAddress, router.bytes(), "");
}

void LibraryLinker::run() {
  for (auto function : contract.getOps<evm::FuncOp>()) {
    for (unsigned depth = 0; depth < maxDepth && inlineCalls(function); ++depth)
      memory::simplify(function.getBody());
    for (auto call : function.getOps<evm::InvokeOp>())
      if (getLibraryAddress(call))
        contract.addUnanalysed(
            function.getSymName() +
            ": calls a library that is not among the inputs; add its artifact");
  }
  addMembers();
}

void link::linkLibraries(evm::ContractOp contract, Catalog &catalog) {
  LibraryLinker(contract, catalog).run();
}
