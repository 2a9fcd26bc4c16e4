//===- Calls.cpp - Inlines calls and creations of known contracts ---------===//

#include "lib/Dialect/EVM/FoldingBuilder.h"
#include "lib/EVM/Abi.h"
#include "lib/Link/Absorb.h"
#include "lib/Link/Callees.h"
#include "lib/Link/Inliner.h"
#include "lib/Link/Link.h"
#include "lib/Link/Members.h"
#include "lib/Link/Plan.h"
#include "lib/Memory/Recovery.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::link;
using bmg::MemberKind;
using evm::EntryKind;

/// Past this size a function takes in no more callees.
constexpr size_t maxBlocks = 4000;

namespace {
class SystemLinker {
public:
  explicit SystemLinker(Plan &plan) : plan(plan), host(*plan.host().code) {}

  void run();

private:
  bool expand(evm::FuncOp function);
  void linkCreation(evm::CreateOp create, Member &member);
  void linkCall(evm::InvokeOp call, evm::FuncOp entry, Member &member);
  void prependConstructor(Member &member);

  Plan &plan;
  evm::ContractOp host;
  /// For each function that has been reached, whether it is finished.
  DenseMap<Operation *, bool> expanded;
};
} // namespace

void SystemLinker::linkCreation(evm::CreateOp create, Member &member) {
  auto words = cast<evm::WordsOp>(create->getPrevNode());
  evm::FoldingBuilder builder(create->getParentRegion()->front());
  Frame frame{builder.constant(member.address), builder.env(Opcode::Address),
              create.getValue(), words.getWords()};
  words.erase();
  if (member.kind == MemberKind::Instances)
    frame.self = buildInstance(create, member.op, plan.firstNonce);
  inlineBefore(create, findEntry(*member.code, EntryKind::Constructor), frame);
  assumeCode(create, create->getParentOfType<evm::FuncOp>());
  create.replaceAllUsesWith(frame.self);
  create.erase();
}

/// It is by calls of tokens that the checker sees money move, so a copy of
/// `call` goes before `at`. It runs only if the token's code has said that it
/// moved them.
static void markTransfer(evm::InvokeOp call, Operation *at, const Frame &frame,
                         const Answer &answer) {
  Block *before = at->getBlock();
  evm::FoldingBuilder builder(before->getParent()->front());
  Block *after = before->splitBlock(at);
  Block *marking = builder.createBlock(after);
  auto marker = cast<evm::InvokeOp>(builder.clone(*call));
  marker.getCalleeMutable().assign(frame.self);
  marker.getValueMutable().assign(builder.constant(0));
  requireBefore(
      evm::BranchOp::create(builder, call.getLoc(), ValueRange(), after),
      marker.getOk());

  builder.setInsertionPointToEnd(before);
  builder.setLoc(call.getLoc());
  Value moved = frame.runs ? frame.runs : builder.constant(1);
  if (!answer.words.empty()) {
    Value refused = builder.build(
        Opcode::And,
        {builder.build(Opcode::Lt, {builder.constant(0), answer.size}),
         builder.build(Opcode::IsZero, answer.words[0])});
    moved = builder.build(Opcode::And,
                          {moved, builder.build(Opcode::IsZero, refused)});
  }
  evm::CondBranchOp::create(builder, call.getLoc(), moved, ValueRange(),
                            ValueRange(), marking, after);
}

/// Likewise, it is by `ownerOf` that the checker knows who holds an item. A
/// copy of `call` takes the place of its `answer`, and has to agree with it.
static void markHolder(evm::InvokeOp call, Operation *at, const Frame &frame,
                       Value answer) {
  evm::FoldingBuilder builder(at->getParentRegion()->front());
  builder.moveTo(at);
  auto marker = cast<evm::InvokeOp>(builder.clone(*call));
  marker.getCalleeMutable().assign(frame.self);
  answer.replaceAllUsesWith(marker.getAnswers()[0]);
  Value agrees = builder.build(Opcode::Eq, {marker.getAnswers()[0], answer});
  requireBefore(at, marker.getOk());
  requireBefore(at, agrees);
}

void SystemLinker::linkCall(evm::InvokeOp call, evm::FuncOp entry,
                            Member &member) {
  auto function = call->getParentOfType<evm::FuncOp>();
  evm::FoldingBuilder builder(function.getBody().front());
  Value self = builder.env(Opcode::Address);
  Frame frame{stripAddressMask(call.getCallee()), self, call.getValue(),
              call.getArgs()};
  assumeCode(frame.self, function);
  if (frame.self != self && member.op) {
    requireMemberAt(call, frame.self, member.op);
    if (member.kind != MemberKind::Instances)
      frame.self = builder.constant(member.address);
  }

  builder.moveTo(call);
  if (!mustSucceed(call))
    frame.runs = builder.mask(
        buildUnknown(builder, call.getLoc(), "success of a linked call"), 1);
  Operation *next = call->getNextNode();
  Answer answer = inlineCall(call, entry, frame);
  if (movesTokens(call) && evm::getConstant(frame.self))
    markTransfer(call, next, frame, answer);
  constexpr uint32_t ownerOf = 0x6352211e;
  if (call.getSelector() == ownerOf && evm::getConstant(frame.self) &&
      !frame.runs && !answer.words.empty())
    markHolder(call, next, frame, answer.words[0]);
  call.erase();
}

/// Inlines what `function` calls. Returns false if it is calling itself.
bool SystemLinker::expand(evm::FuncOp function) {
  if (auto [known, isNew] = expanded.try_emplace(function, false); !isNew)
    return known->second;
  SmallVector<std::pair<Operation *, Member *>> sites;
  for (Operation &op : function.getOps())
    if (Member *member = plan.targets.lookup(&op))
      sites.emplace_back(&op, member);
  for (auto [op, member] : sites) {
    plan.targets.erase(op);
    auto create = dyn_cast<evm::CreateOp>(op);
    auto call = dyn_cast<evm::InvokeOp>(op);
    evm::FuncOp entry = create
                            ? findEntry(*member->code, EntryKind::Constructor)
                        : call ? findEntry(*member->code, call.getSelector())
                               : nullptr;
    // With no entry point to run, the call can only fail.
    if (call && !entry)
      continue;
    if (!entry || !expand(entry) ||
        function.getBody().getBlocks().size() > maxBlocks) {
      OpBuilder builder(op);
      bmg::ClobberOp::create(builder, op->getLoc(),
                             "a linked call that is not followed", Value());
    } else if (create) {
      linkCreation(create, *member);
    } else {
      linkCall(call, entry, *member);
    }
  }
  if (!sites.empty())
    memory::simplify(function.getBody());
  return expanded[function] = true;
}

/// Runs the member's constructor before the host's, which takes the arguments
/// of both.
void SystemLinker::prependConstructor(Member &member) {
  evm::FuncOp constructor = findEntry(host, EntryKind::Constructor);
  evm::FuncOp first = findEntry(*member.code, EntryKind::Constructor);
  StringRef own = constructor.getArguments().value_or("");
  StringRef added = first.getArguments().value_or("");
  Block &start = constructor.getBody().front();
  evm::FoldingBuilder builder(start);
  Frame frame{builder.constant(member.address), nullptr, builder.constant(0)};
  if (auto types = llvm::expectedToStdOptional(AbiType::parseList(own)))
    for (const AbiType &type : types->elements)
      frame.skippedWords += int32_t(type.headWords());
  inlineBefore(getFirstInstruction(start), first, frame);
  memory::simplify(constructor.getBody());

  std::string all =
      (own + (own.empty() || added.empty() ? "" : ",") + added).str();
  member.op.setArguments(added);
  constructor.setArguments(all);
  if (constructor.getSignature())
    constructor.setSignature("constructor(" + all + ")");
}

void SystemLinker::run() {
  auto guests = llvm::drop_begin(plan.members);
  for (Member &guest : guests) {
    guest.op = addMember(host, guest.candidate->name, guest.kind, guest.address,
                         guest.code->getCreationBytes(), guest.assumption);
    absorbState(*guest.code, guest.op);
  }
  for (Member &member : plan.members)
    for (auto function : member.code->getOps<evm::FuncOp>())
      expand(function);
  for (Member &guest : guests) {
    absorbEntries(*guest.code, guest.op);
    if (guest.kind == MemberKind::Deployed)
      prependConstructor(guest);
  }
  separateBalances(host);
}

/// A directive that is misspelt would otherwise be passed over in silence.
static llvm::Error verifyVariable(const Directive &given,
                                  const Catalog &catalog) {
  const Candidate *caller = catalog.findByName(given.contract);
  auto isNamed = [&](const Holder &holder) {
    return holder.var && (holder.var.getDisplayName() == given.variable ||
                          holder.var.getSymName() == given.variable);
  };
  if (given.variable.empty() || !caller || !caller->op ||
      llvm::any_of(findHolders(caller->op), isNamed))
    return llvm::Error::success();
  return llvm::createStringError(
      "cannot link '" + given.text + "': " + given.contract +
      " calls no contract through '" + given.variable + "'");
}

llvm::Error link::linkCalls(Catalog &catalog) {
  for (const Directive &given : catalog.getDirectives())
    if (llvm::Error error = verifyVariable(given, catalog))
      return error;
  // Each plan copies what it needs before any contract has changed.
  std::deque<Plan> plans;
  for (size_t i = 0; i < catalog.candidates().size(); ++i)
    if (const Candidate &host = catalog.candidates()[i]; host.op)
      if (std::optional<Plan> plan = makePlan(host, catalog))
        plans.push_back(std::move(*plan));
  for (Plan &plan : plans) {
    SystemLinker(plan).run();
    evm::ContractOp original = plan.host().candidate->op;
    original.getBodyRegion().takeBody(plan.host().code->getBodyRegion());
    copyUnanalysed(*plan.host().code, original);
  }
  return llvm::Error::success();
}
