//===- StringRewriter.cpp - Keeps a string as a length and an identity ----===//

#include "lib/Storage/Rewriter.h"
#include "lib/Storage/Strings.h"
#include "lib/Storage/Uses.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::storage;
using bmg::VarKind;

/// Whether every target of `access` is the head of a string.
static bool isHead(const Access &access) {
  return access.isUnderstood() &&
         llvm::all_of(access.targets, [](const Target &target) {
           return target.cell->isString() && !target.isStringData;
         });
}

/// Whether `store` changes only some bytes of its slot.
static bool keepsOldContent(const Access &store) {
  return llvm::any_of(findByteSources(store.stored), [&](Operation *source) {
    return isOldContent(source->getResult(0), store);
  });
}

Value Rewriter::loadString(const Access &load, VarKind half) {
  unsigned part = half == VarKind::StringContent;
  return choose(load, [&](const Target &target) {
    return loadPart(target, target.cell->fields[part].symbol, part);
  });
}

void Rewriter::rewriteStringLoad(const Access &load) {
  if (auto content = dyn_cast<evm::LoadStringOp>(load.op)) {
    replacements[content] = isHead(load)
                                ? loadString(load, VarKind::StringContent)
                                : unknown("bytes of a string");
    return;
  }
  if (!isHead(load))
    return;
  Decoding decoding = findDecoding(load.op->getResult(0));
  if (decoding.lengths.empty() && decoding.longFlags.empty())
    return;
  Value length = loadString(load, VarKind::StringLength);
  for (Value decoded : decoding.lengths)
    if (decoding.isCertain)
      replacements[decoded] = length;
  Value isShort =
      builder.build(Opcode::Lt, {length, builder.constant(Word::numBytes)});
  for (Value flag : decoding.longFlags)
    replacements[flag] = builder.build(Opcode::IsZero, isShort);
}

Value Rewriter::findHalf(const Access &store, VarKind half) {
  bool isLength = half == VarKind::StringLength;
  if (evm::StoreStringOp assignment = store.getAssignment())
    return isLength ? assignment.getLength() : assignment.getContent();
  // A short string is copied by copying its head.
  if (const Access *source = loads.lookup(store.stored.getDefiningOp());
      source && isHead(*source))
    return loadString(*source, half);
  return isLength ? getEncodedLength(store.stored, builder)
                  : getEncodedLiteral(store.stored, builder);
}

void Rewriter::rewriteStringStore(const Access &store) {
  Location loc = builder.getLoc();
  auto put = [&](const Target &target, VarKind half, Value value) {
    unsigned part = half == VarKind::StringContent;
    bmg::StoreOp::create(
        builder, loc, target.cell->fields[part].symbol, buildKeys(target),
        value ? value : unknown("bytes of a string"), target.guard);
  };
  if (isHead(store)) {
    Value length = findHalf(store, VarKind::StringLength);
    Value content = findHalf(store, VarKind::StringContent);
    for (const Target &target : store.targets) {
      put(target, VarKind::StringLength, length);
      put(target, VarKind::StringContent, content);
    }
    return;
  }

  // The data that go with an assigned head need no store of their own.
  bool isData =
      llvm::all_of(store.targets,
                   [](const Target &target) { return target.isStringData; }) &&
      !keepsOldContent(store);
  for (const Target &target : store.targets) {
    auto assigns = [&](const Access &other) {
      return other.stored && isHead(other) &&
             llvm::any_of(other.targets, [&](const Target &head) {
               return head.cell == target.cell;
             });
    };
    if (!target.cell->isString())
      storeParts(store, target);
    else if (!isData || llvm::none_of(accesses, assigns))
      put(target, VarKind::StringContent, {});
  }
}
