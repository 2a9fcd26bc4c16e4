//===- Tokens.cpp - recognises calls to standard tokens -------------------===//

#include "lib/Symbolic/Tokens.h"

using namespace llvm;
using namespace vetsc;

namespace {

enum class Standard { Either, Fungible, Items };

struct TokenFunction {
  uint32_t selector;
  unsigned numArguments;
  TokenCall call;
  Standard standard;
};

constexpr TokenFunction tokenFunctions[] = {
    {0xa9059cbb, 2, TokenCall::Transfer, Standard::Fungible},
    {0xdd62ed3e, 2, TokenCall::Allowance, Standard::Fungible},
    {0x23b872dd, 3, TokenCall::TransferFrom, Standard::Either},
    {0x70a08231, 1, TokenCall::BalanceOf, Standard::Either},
    {0x095ea7b3, 2, TokenCall::Approval, Standard::Either}, // approve
    {0xe985e9c5, 2, TokenCall::Approval, Standard::Items},  // isApprovedForAll
    {0x42842e0e, 3, TokenCall::MoveItem, Standard::Items},  // safeTransferFrom
    {0xb88d4fde, 3, TokenCall::MoveItem, Standard::Items},  // ... with data
    {0x6352211e, 1, TokenCall::OwnerOf, Standard::Items},
    {0x081812fc, 1, TokenCall::GetApproved, Standard::Items},
};

} // namespace

static const TokenFunction *findFunction(bmg::CallOp call) {
  if (call.getKind() == bmg::CallKind::Delegate)
    return nullptr;
  for (const TokenFunction &function : tokenFunctions)
    if (call.getSelector() == function.selector &&
        call.getArgs().size() >= function.numArguments)
      return &function;
  return nullptr;
}

/// Names where a callee's address is kept, if it is kept in a variable.
static mlir::Attribute homeOf(mlir::Value callee) {
  if (auto load = callee.getDefiningOp<bmg::LoadOp>())
    return load.getVarAttr();
  for (mlir::Operation *user : callee.getUsers())
    if (auto store = dyn_cast<bmg::StoreOp>(user);
        store && store.getValue() == callee)
      return store.getVarAttr();
  return {};
}

static bool isComputedWith(mlir::Value value) {
  auto isArithmetic = [](mlir::Operation *op) {
    return isa_and_present<evm::AddOp, evm::SubOp, evm::MulOp, evm::DivOp>(op);
  };
  return isArithmetic(value.getDefiningOp()) ||
         any_of(value.getUsers(), isArithmetic);
}

/// What one `transferFrom` betrays: only ERC-20's answers and has an amount to
/// compute with, and only for ERC-721 does a holder name itself as the source.
static Standard judgeTransferFrom(bmg::CallOp call) {
  if (!call.getAnswers().empty())
    return Standard::Fungible;
  auto source = call.getArgs()[0].getDefiningOp<evm::EnvOp>();
  if (source && source.getOpcode() == Opcode::Address)
    return Standard::Items;
  if (isComputedWith(call.getArgs()[2]))
    return Standard::Fungible;
  return source ? Standard::Either : Standard::Items;
}

TokenCalls::TokenCalls(evm::ContractOp contract) {
  SmallVector<std::pair<bmg::CallOp, const TokenFunction *>> found;
  contract.walk([&](bmg::CallOp call) {
    if (const TokenFunction *function = findFunction(call))
      found.emplace_back(call, function);
  });

  // Selectors that only one standard has outweigh guesses, so they go first.
  DenseMap<mlir::Attribute, Standard> standards;
  for (auto [call, function] : found)
    if (function->standard != Standard::Either)
      standards.try_emplace(homeOf(call.getCallee()), function->standard);
  for (auto [call, function] : found)
    if (function->call == TokenCall::TransferFrom)
      if (Standard guess = judgeTransferFrom(call); guess != Standard::Either)
        standards.try_emplace(homeOf(call.getCallee()), guess);

  for (auto [call, function] : found) {
    TokenCall kind = function->call;
    if (standards.lookup(homeOf(call.getCallee())) == Standard::Items) {
      if (kind == TokenCall::TransferFrom && call.getAnswers().empty())
        kind = TokenCall::MoveItem;
      else if (kind == TokenCall::BalanceOf)
        kind = TokenCall::None;
    }
    calls[call] = kind;
  }
}
