//===- Plan.cpp - The contracts that make up a system ---------------------===//

#include "lib/Link/Plan.h"

#include "lib/Link/Callees.h"
#include "lib/Link/Inliner.h"
#include "lib/Witness/Witness.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;
using bmg::MemberKind;
using evm::EntryKind;

/// Each member adds its entry points to every search and every proof.
constexpr unsigned maxMembers = 6;

namespace {
class Planner {
public:
  Planner(const Candidate &host, Catalog &catalog) : catalog(catalog) {
    plan.members.emplace_back(&host, catalog.load(host));
  }

  Plan run();

private:
  void addChildren(std::vector<Holder> &holders);
  void addChild(const Candidate &child, ArrayRef<evm::CreateOp> sites,
                std::vector<Holder> &holders);
  void addStrayCalls(Member &child);
  void addCallees(Member &caller, ArrayRef<Holder> holders);
  Member *findKnown(Member &caller, const Holder &holder);
  Member *addDeployed(const Holder &holder, const Callee &callee);
  Member *add(const Candidate &candidate);
  void aim(const Holder &holder, Member *member);

  Catalog &catalog;
  Plan plan;
  /// The creations of the host's constructor, in order.
  SmallVector<evm::CreateOp> firstCreations;
};
} // namespace

/// Null unless the candidate has a constructor, which gives its first state.
Member *Planner::add(const Candidate &candidate) {
  if (plan.members.size() >= maxMembers)
    return nullptr;
  OwningOpRef<evm::ContractOp> code = catalog.load(candidate);
  if (!findEntry(*code, EntryKind::Constructor))
    return nullptr;
  return &plan.members.emplace_back(&candidate, std::move(code));
}

void Planner::aim(const Holder &holder, Member *member) {
  if (member)
    for (Operation *call : holder.calls)
      plan.targets[call] = member;
}

void Planner::addChild(const Candidate &child, ArrayRef<evm::CreateOp> sites,
                       std::vector<Holder> &holders) {
  auto holdsChild = [&](const Holder &holder) {
    return !holder.sources.empty() &&
           llvm::all_of(holder.sources, [&](Value source) {
             return llvm::is_contained(sites,
                                       source.getDefiningOp<evm::CreateOp>());
           });
  };
  evm::CreateOp site = sites[0];
  const auto *first = llvm::find(firstCreations, site);
  bool isSingle = sites.size() == 1 && first != firstCreations.end() &&
                  !site.getSalt() &&
                  !site->getBlock()->isReachable(site->getBlock());
  bool isCalled = false;
  plan.host().code->walk([&](evm::InvokeOp call) {
    isCalled |= call.getOpcode() == Opcode::Call && call.getSelector() &&
                !movesTokens(call) &&
                catalog.hasFunction(child, *call.getSelector());
  });
  // What the host never calls has no bearing on it. It is linked only so that
  // it is vetted at all.
  bool isNeeded =
      llvm::any_of(holders, holdsChild) || isCalled || (!isSingle && !child.op);
  Member *member =
      isNeeded && llvm::all_of(sites, mustSucceed) ? add(child) : nullptr;
  if (!member)
    return;
  member->kind = isSingle ? MemberKind::Created : MemberKind::Instances;
  if (isSingle)
    member->address =
        createdAddress(getWitnessAddress(), first - firstCreations.begin() + 1);
  for (evm::CreateOp create : sites)
    plan.targets[create] = member;
  for (const Holder &holder : llvm::make_filter_range(holders, holdsChild))
    aim(holder, member);
  llvm::erase_if(holders, holdsChild);
}

void Planner::addChildren(std::vector<Holder> &holders) {
  evm::ContractOp host = *plan.host().code;
  llvm::MapVector<const Candidate *, SmallVector<evm::CreateOp>> children;
  for (auto function : host.getOps<evm::FuncOp>()) {
    for (auto create : function.getOps<evm::CreateOp>()) {
      if (function.getKind() == EntryKind::Constructor)
        firstCreations.push_back(create);
      std::string name = host.getName().str() + "Child";
      if (!children.empty())
        name += std::to_string(children.size() + 1);
      if (Bytes code = getCreatedCode(create, host); !code.empty())
        children[&catalog.findByCode(code, name)].push_back(create);
    }
  }
  plan.firstNonce += firstCreations.size();
  for (auto &[child, sites] : children)
    addChild(*child, sites, holders);
}

/// The member that the code itself shows `holder` to reach, or null.
Member *Planner::findKnown(Member &caller, const Holder &holder) {
  auto allAre = [&](Opcode opcode, bool inConstructor) {
    return !holder.sources.empty() &&
           llvm::all_of(holder.sources, [&](Value source) {
             auto env = source.getDefiningOp<evm::EnvOp>();
             return env && env.getOpcode() == opcode &&
                    (!inConstructor ||
                     env->getParentOfType<evm::FuncOp>().getKind() ==
                         EntryKind::Constructor);
           });
  };
  if (allAre(Opcode::Address, false))
    return &caller;
  if (caller.kind != MemberKind::Deployed && allAre(Opcode::Caller, true))
    return &plan.host();
  return nullptr;
}

Member *Planner::addDeployed(const Holder &holder, const Callee &callee) {
  for (Member &member : plan.members)
    if (member.candidate == callee.candidate)
      return member.kind == MemberKind::Instances ? nullptr : &member;
  const std::string &name = callee.candidate->name;
  Member *member = findEntry(*plan.host().code, EntryKind::Constructor)
                       ? add(*callee.candidate)
                       : nullptr;
  if (member) {
    member->address = holder.address.value_or(addressOf(name));
    member->assumption = holder.getName() + " is " + name + ", " +
                         describe(callee.evidence).str();
  } else if (callee.evidence == Evidence::Directive) {
    plan.host().candidate->op.addUnanalysed(
        "cannot link " + holder.getName() + " to " + name +
        ": that takes the creation code of both, and at most " +
        Twine(maxMembers) + " contracts");
  }
  return member;
}

void Planner::addCallees(Member &caller, ArrayRef<Holder> holders) {
  auto callees = llvm::map_to_vector(holders, [&](const Holder &holder) {
    return findCallee(holder, *caller.candidate, plan.host().candidate->op,
                      catalog);
  });
  for (auto [holder, callee] : llvm::zip_equal(holders, callees)) {
    // Two variables with one interface hold two contracts, as a rule.
    auto isRival = [&](const Callee &other) {
      return &other != &callee && other.candidate == callee.candidate;
    };
    if (Member *known = findKnown(caller, holder))
      aim(holder, known);
    else if (callee.candidate && (callee.evidence != Evidence::Selectors ||
                                  llvm::none_of(callees, isRival)))
      aim(holder, addDeployed(holder, callee));
  }
}

/// The host may also reach what it created through an argument or a copy. Left
/// out, such a call would seem to leave the child as it was.
void Planner::addStrayCalls(Member &child) {
  plan.host().code->walk([&](evm::InvokeOp call) {
    evm::FuncOp entry = findEntry(*child.code, call.getSelector());
    if (call.getOpcode() == Opcode::Call && entry && entry.getSelector() &&
        entry.getMutability() > evm::Mutability::View && !movesTokens(call) &&
        !evm::getConstant(call.getCallee()) &&
        plan.targets.try_emplace(call, &child).second)
      child.assumption = "each call of a function of " + child.candidate->name +
                         " goes to one that the contract created";
  });
}

Plan Planner::run() {
  for (size_t i = 0; i < plan.members.size(); ++i) {
    std::vector<Holder> holders = findHolders(*plan.members[i].code);
    if (i == 0)
      addChildren(holders);
    addCallees(plan.members[i], holders);
  }
  for (Member &member : plan.members)
    if (member.kind != MemberKind::Deployed)
      addStrayCalls(member);
  return std::move(plan);
}

/// Most contracts have nothing to link, and need not be copied to show it.
static bool mayLink(const Candidate &host, Catalog &catalog) {
  for (auto function : host.op.getOps<evm::FuncOp>())
    if (!function.getOps<evm::CreateOp>().empty())
      return true;
  return llvm::any_of(findHolders(host.op), [&](const Holder &holder) {
    return (!holder.var && !holder.address) ||
           findCallee(holder, host, host.op, catalog).candidate;
  });
}

std::optional<Plan> link::makePlan(const Candidate &host, Catalog &catalog) {
  auto isNone = [](const Directive *given) { return given->callee.empty(); };
  if (llvm::any_of(catalog.findDirectives(host.name, ""), isNone) ||
      !mayLink(host, catalog))
    return std::nullopt;
  Plan plan = Planner(host, catalog).run();
  return plan.targets.empty() ? std::nullopt : std::optional(std::move(plan));
}
