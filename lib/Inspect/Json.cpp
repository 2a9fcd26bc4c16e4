//===- Json.cpp - A contract's layout and BMG as a line of JSON -----------===//

#include "llvm/Support/JSON.h"
#include "lib/Dialect/EVM/Locations.h"
#include "lib/Inspect/Listing.h"
#include "lib/Inspect/Writers.h"
#include "lib/Report/Report.h"

using namespace mlir;
using namespace vetsc;
using namespace vetsc::inspect;
using llvm::json::OStream;

template <typename Range>
static void writeArray(OStream &json, StringRef key, Range &&values) {
  json.attributeArray(key, [&] {
    for (const auto &value : values)
      json.value(value);
  });
}

/// Paths and names come from files, which may be in any encoding.
static llvm::json::Value asText(StringRef text) {
  if (llvm::json::isUTF8(text))
    return text;
  return llvm::json::fixUTF8(text);
}

static void writeLine(OStream &json, const Line &line) {
  json.attribute("kind", nameOf(line.kind));
  if (!line.text.empty())
    json.attribute("text", StringRef(line.text));
  if (line.tags != bmg::Tags::None)
    json.attribute("tags", bmg::formatTags(line.tags));
  if (!line.inputs.empty())
    writeArray(json, "inputs", line.inputs);
  if (line.next != Line::none)
    json.attribute(line.isTest() ? "true" : "next", line.next);
  if (line.isTest())
    json.attribute("false", line.ifFalse);
  if (line.op && line.kind != Line::Kind::Read)
    if (std::optional<unsigned> pc = evm::getProgramCounter(line.op->getLoc()))
      json.attribute("pc", *pc);
}

static void writeFunction(OStream &json, bmg::TransitionOp transition,
                          const VariableNames &names) {
  json.attribute("selector",
                 selectorText(transition.getKind(), transition.getSelector()));
  std::optional<StringRef> signature = transition.getSignature();
  json.attribute("signature", signature ? asText(*signature) : nullptr);
  json.attribute("arguments", asText(transition.getArguments().value_or("")));
  json.attribute("mutability", stringifyMutability(transition.getMutability()));
  json.attributeArray("bmg", [&] {
    for (const Line &line : buildListing(transition, names))
      json.object([&] { writeLine(json, line); });
  });
}

static void writeVariable(OStream &json, bmg::VarOp var,
                          const VariableNames &names) {
  json.attribute("name", names.getPattern(var));
  json.attribute("kind", stringifyVarKind(var.getKind()));
  json.attribute("place", stringifyPlace(var.getPlace()));
  json.attribute("slot", var.getSlot().toHex());
  json.attributeArray("path", [&] {
    for (auto step : var.getSteps().getAsRange<bmg::StepAttr>()) {
      json.object([&] {
        json.attribute("kind", stringifyStepKind(step.getKind()));
        if (step.getPackedBits())
          json.attribute("packed", true);
        if (step.isArray())
          json.attribute("stride", step.getStride());
        json.attribute("offset", step.getOffset());
      });
    }
  });
  json.attribute("lowBit", var.getLowBit());
  json.attribute("bits", var.getBits());
}

static void writeTexts(OStream &json, StringRef key, ArrayAttr texts) {
  json.attributeArray(key, [&] {
    if (texts)
      for (StringRef text : texts.getAsValueRange<StringAttr>())
        json.value(asText(text));
  });
}

void inspect::writeJson(raw_ostream &os, evm::ContractOp contract,
                        unsigned unresolvedJumps) {
  VariableNames names(contract);
  OStream json(os);
  json.object([&] {
    ArrayAttr paths = contract.getArtifactsAttr();
    json.attribute("input", paths && !paths.empty()
                                ? asText(cast<StringAttr>(paths[0]))
                                : nullptr);
    json.attribute("name", asText(contract.getSymName()));
    json.attributeArray("functions", [&] {
      for (auto transition : contract.getOps<bmg::TransitionOp>())
        json.object([&] { writeFunction(json, transition, names); });
    });
    json.attributeArray("storage", [&] {
      for (auto var : contract.getOps<bmg::VarOp>())
        json.object([&] { writeVariable(json, var, names); });
    });
    writeArray(json, "reached",
               contract.getReached().value_or(ArrayRef<int32_t>()));
    json.attribute("unresolvedJumps", unresolvedJumps);
    json.attribute("complete", isComplete(contract));
    writeTexts(json, "unanalysed", contract.getUnanalysedAttr());
  });
  os << '\n';
}

unsigned inspect::countUnresolvedJumps(evm::ContractOp contract) {
  DenseSet<Location> places;
  for (Operation &function : *contract.getBody())
    for (Region &region : function.getRegions())
      for (Block &block : region)
        if (!block.empty() && isa<evm::UnresolvedOp>(block.back()))
          places.insert(block.back().getLoc());
  return places.size();
}
