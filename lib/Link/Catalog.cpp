//===- Catalog.cpp - The contracts that a call may be linked to -----------===//

#include "lib/Link/Catalog.h"

#include "lib/EVM/Assembler.h"
#include "lib/Input/ProjectFiles.h"
#include "lib/Lift/Lifter.h"
#include "lib/Memory/Recovery.h"
#include "lib/Storage/Storage.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;
using llvm::createStringError;
using llvm::Expected;

Expected<Directive> Directive::parse(StringRef text) {
  auto [caller, callee] = text.split('=');
  Directive directive{text.str()};
  directive.callee = callee.trim() == "none" ? "" : callee.trim();
  directive.address = parseAddress(caller.trim());
  // A proxy that was read from a chain is named by its address.
  if (directive.address)
    directive.contract = caller.trim().lower();
  else
    std::tie(directive.contract, directive.variable) = caller.trim().split('.');
  if (caller.trim().empty() || callee.trim().empty() ||
      (!directive.address && caller.starts_with("0x")))
    return createStringError(
        "cannot link '" + text +
        "': expected CONTRACT=CALLEE, CONTRACT.VARIABLE=CALLEE or "
        "0xADDRESS=CALLEE");
  return directive;
}

Expected<Catalog> Catalog::create(ModuleOp module, Stage stage,
                                  ArrayRef<Artifact> others,
                                  ArrayRef<std::string> links) {
  Catalog catalog(module.getContext(), stage);
  for (auto contract : module.getOps<evm::ContractOp>()) {
    StringRef runtime = contract.getRuntime().value_or("");
    constexpr size_t guardDigits = 48;
    catalog.all.push_back(
        {contract.getSymName().str(), contract, nullptr, false,
         isLibrary(
             parseHexText(runtime.take_front(guardDigits)).value_or(Bytes()))});
  }
  for (const Artifact &artifact : others)
    catalog.all.push_back({artifact.name, nullptr, &artifact,
                           isSupportContract(artifact),
                           isLibrary(artifact.deployedCode)});

  for (const std::string &text : links) {
    Expected<Directive> directive = Directive::parse(text);
    if (!directive)
      return directive.takeError();
    // By the later stage, an implementation has been merged into its proxy.
    for (const std::string &name :
         {directive->address ? "" : directive->contract, directive->callee})
      if (stage == Stage::Memory && !name.empty() && !catalog.findByName(name))
        return createStringError(
            "cannot link '" + text + "': the inputs hold no contract named '" +
            name + "', only " +
            llvm::join(
                llvm::map_range(catalog.all, std::mem_fn(&Candidate::name)),
                ", "));
    catalog.directives.push_back(std::move(*directive));
  }
  return catalog;
}

const Candidate *Catalog::findByName(StringRef name) const {
  auto found = llvm::find_if(all, [&](const Candidate &candidate) {
    return candidate.name == name && !name.empty();
  });
  return found == all.end() ? nullptr : &*found;
}

const Records &Catalog::getRecords(evm::ContractOp user) {
  for (const Candidate &candidate : all) {
    if (candidate.artifact && !candidate.isSupport)
      for (const std::string &path : candidate.artifact->paths)
        records.readArtifact(path, candidate.name);
    if (!candidate.op || !candidate.op.getArtifacts())
      continue;
    for (StringRef path :
         candidate.op.getArtifactsAttr().getAsValueRange<StringAttr>()) {
      records.readArtifact(path, candidate.name);
      if (candidate.op == user)
        records.readBroadcastsAbove(path);
    }
  }
  return records;
}

const Candidate *Catalog::findByAddress(const Address &address,
                                        evm::ContractOp user) {
  for (const Directive &directive : directives)
    if (directive.address == address)
      return findByName(directive.callee);
  // Code that came from a node is named by its address.
  for (const Candidate &candidate : all)
    if (parseAddress(candidate.name) == address)
      return &candidate;
  return all.size() > 1 ? findByName(getRecords(user).nameOf(address))
                        : nullptr;
}

const Candidate &Catalog::findByCode(BytesRef creation, const Twine &name) {
  std::string text = toHexText(creation);
  for (const Candidate &candidate : all)
    if (candidate.op ? candidate.op.getCreation() == text
                     : BytesRef(candidate.artifact->code) == creation)
      return candidate;
  Artifact &artifact = embedded.emplace_back(name.str());
  artifact.code = creation.vec();
  return all.emplace_back(artifact.name, nullptr, &artifact, true);
}

SmallVector<const Directive *, 1>
Catalog::findDirectives(StringRef contract, StringRef variable) const {
  SmallVector<const Directive *, 1> found;
  for (const Directive &directive : directives)
    if (directive.contract == contract && directive.variable == variable)
      found.push_back(&directive);
  return found;
}

bool Catalog::isDirected(const std::optional<Address> &address) const {
  return address && llvm::any_of(directives, [&](const Directive &directive) {
           return directive.address == address;
         });
}

void Catalog::erase(const Candidate &candidate) {
  candidate.op.erase();
  // Others point into the list, so an entry with no name and no code stays.
  *llvm::find_if(all, [&](const Candidate &entry) {
    return &entry == &candidate;
  }) = {"", nullptr, &embedded.emplace_back(), true};
}

bool Catalog::hasFunction(const Candidate &candidate, uint32_t selector) const {
  if (candidate.op)
    return llvm::any_of(
        candidate.op.getOps<evm::FuncOp>(),
        [&](evm::FuncOp entry) { return entry.getSelector() == selector; });
  if (candidate.artifact->findFunction(selector))
    return true;
  // A library's ABI leaves out the functions that write to storage.
  if (candidate.artifact->abi && !candidate.isLibrary)
    return false;
  Assembler push;
  push.push(selector);
  return !std::ranges::search(candidate.artifact->code, push.bytes()).empty();
}

OwningOpRef<evm::ContractOp> Catalog::load(const Candidate &candidate) const {
  if (candidate.op)
    return candidate.op.clone();
  // Source maps are only read for the artifacts that turn out to be needed.
  const Artifact *artifact = candidate.artifact;
  std::optional<std::vector<Artifact>> detailed;
  if (!artifact->paths.empty() && artifact->paths[0].ends_with(".json"))
    detailed = llvm::expectedToStdOptional(
        readArtifacts(artifact->paths[0], [&](const Artifact &other) {
          return other.code == artifact->code;
        }));
  OwningOpRef<evm::ContractOp> contract = liftContract(
      *context, detailed && !detailed->empty() ? detailed->front() : *artifact);
  memory::recoverMemory(*contract);
  if (stage == Stage::Storage)
    recoverStorage(*contract);
  return contract;
}
